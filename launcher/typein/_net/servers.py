"""The library's two servers, run in this process for a club or for a friend nearby."""

import time
from typing import Any

from twisted.internet.error import CannotListenError
from twisted.internet.protocol import Factory
from twisted.internet.task import LoopingCall
from twisted.protocols.policies import WrappingFactory
from wormhole_mailbox_server.database import create_or_upgrade_channel_db
from wormhole_mailbox_server.server import make_server
from wormhole_mailbox_server.web import make_web_server
from wormhole_transit_relay.transit_server import Transit, TransitConnection
from wormhole_transit_relay.usage import create_usage_tracker

from typein._base.errors import UserError, error_reason
from typein._base.i18n import tr
from typein._net.addresses import Server
from typein._net.reactor import reactor

FORGET_SECONDS = 600  # after which a code is free again, unless its host is still waiting
LARGEST_LETTER = 64 * 1024  # bytes in one message to the mailbox


class RunningServer:
    """A mailbox and a relay, which keep nothing on disk. Use it in the network's thread."""

    def __init__(self, server: Server) -> None:
        """Start listening, or raise UserError."""
        self.server = server
        database = create_or_upgrade_channel_db(":memory:")
        self._mailbox = make_server(database, allow_list=False)
        limits = [("maxMessagePayloadSize", LARGEST_LETTER)]
        site = make_web_server(self._mailbox, False, limits)
        self._factories = [WrappingFactory(site), WrappingFactory(_relay())]
        self._ports: list[Any] = []
        self._sweeper = LoopingCall(self._forget_old_codes)
        self._sweeper.start(FORGET_SECONDS, now=False)
        try:
            for (host, port), factory in zip(server, self._factories, strict=True):
                self._ports.append(reactor.listenTCP(port, factory, interface=host))
        except CannotListenError as error:
            self.stop()
            raise UserError(
                tr(
                    "This computer cannot listen on {address}: {reason}",
                    address=f"{error.interface}:{error.port}",
                    reason=error_reason(error.socketError),
                )
            ) from None

    def stop(self) -> None:
        """Stop listening, and close each connection once it has sent what it holds."""
        self._sweeper.stop()
        for port in self._ports:
            port.stopListening()
        for factory in self._factories:
            for connection in list(factory.protocols):
                connection.loseConnection()

    def _forget_old_codes(self) -> None:
        now = time.time()
        self._mailbox.prune_all_apps(now, now - FORGET_SECONDS)


class _PromptConnection(TransitConnection):  # type: ignore[misc]
    """A connection to the relay that passes on a move at once, however small."""

    def connectionMade(self) -> None:
        self.transport.setTcpNoDelay(True)
        super().connectionMade()


def _relay() -> Any:
    factory: Any = Factory.forProtocol(_PromptConnection)
    usage = create_usage_tracker(blur_usage=None, log_file=None, usage_db=None)
    factory.transit = Transit(usage, reactor.seconds)
    factory.log_requests = False
    return factory
