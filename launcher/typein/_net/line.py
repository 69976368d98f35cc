"""One wormhole to the friend, and the channel through it. A link uses another after each cut."""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import wormhole
from twisted.internet.defer import Deferred
from twisted.internet.protocol import Factory
from twisted.protocols.basic import Int32StringReceiver

from typein._net.addresses import Server
from typein._net.link import LARGEST_MESSAGE, Message
from typein._net.reactor import reactor
from typein._net.sockets import Sockets

APPLICATION = "typein-arcade/play"  # keeps our codes apart from other programs' on a server
CHANNEL = "play"
LARGEST_FRAME = LARGEST_MESSAGE + 16  # bytes, with room for a header
PIECE = 16 * 1024  # bytes that are written at once, so that a slow line is not taken for a dead one
CLOSING_SECONDS = 1.5


class Line(Int32StringReceiver):
    """Carries frames of bytes to and from the friend, until it breaks."""

    MAX_LENGTH = LARGEST_FRAME
    transport: Any

    def __init__(
        self,
        server: Server,
        greeting: Message,
        *,
        on_open: Callable[["Line"], None],
        on_frame: Callable[["Line", bytes], None],
        on_bytes: Callable[[int], None],
        on_excess: Callable[[], None],
    ) -> None:
        self.next_number = 0  # of the message to be sent next on this line
        self.heard_at: float | None = None
        self.made_at = time.monotonic()
        self._on_open = on_open
        self._on_frame = on_frame
        self._on_excess = on_excess
        self._sockets = Sockets(server, on_bytes)
        self.wormhole = wormhole.create(
            APPLICATION,
            f"ws://{server.mailbox}/v1",
            self._sockets,
            versions=greeting,
            dilation=True,
        )
        # Listening would open a port on every interface, and wake the firewall.
        self._dilated = self.wormhole.dilate(f"tcp:{server.relay}", no_listen=True)

    @property
    def is_broken(self) -> bool:
        """Whether the channel was open, and the connection beneath it is known to be lost."""
        return bool(self.connected) and not self._sockets.reaches_relay

    def open(self, as_host: bool) -> None:
        """Open the channel once both sides have the key. If they never do, it stays silent."""
        factory = Factory.forProtocol(lambda: self)
        if as_host:
            opening = self._dilated.listener_for(CHANNEL).listen(factory)
        else:
            opening = self._dilated.connector_for(CHANNEL).connect(factory)
        opening.addErrback(lambda failure: None)

    def send(self, frame: bytes) -> None:
        """Send a frame, if the channel is open."""
        data = len(frame).to_bytes(self.prefixLength) + frame
        if self.connected:
            for start in range(0, len(data), PIECE):
                self.transport.write(data[start : start + PIECE])

    def close(self) -> Deferred[None]:
        """Give the code back to the server, if it can be reached, and drop the connections."""
        self.connected = False
        return Deferred.fromCoroutine(self._close())

    def connectionMade(self) -> None:
        self._on_open(self)

    def connectionLost(self, reason: Any = None) -> None:
        self.connected = False

    def dataReceived(self, data: bytes) -> None:
        self.heard_at = time.monotonic()
        super().dataReceived(data)

    def stringReceived(self, string: bytes) -> None:
        self._on_frame(self, string)

    def lengthLimitExceeded(self, length: int) -> None:
        self._on_excess()

    async def _close(self) -> None:
        with suppress(Exception):  # the library repeats here whatever went wrong before
            await self.wormhole.close().addTimeout(CLOSING_SECONDS, reactor)
        self._sockets.shut()
