"""Keeping up a conversation with a friend, over one line after another.

The library takes a minute or more to mend a cut. So both sides send a beat, and when the beats stop
they meet again by codes that only they can work out. Messages are numbered, and are kept until a
beat says that they have arrived.
"""

import hmac
import struct
import time
from collections import deque
from collections.abc import Callable
from enum import IntEnum

from twisted.internet.defer import Deferred, DeferredList
from twisted.internet.task import LoopingCall

from typein._base.clock import uptime
from typein._base.i18n import tr
from typein._net.addresses import Server
from typein._net.line import Line
from typein._net.link import (
    Back,
    Cut,
    Ended,
    Event,
    Joined,
    Message,
    Received,
    decode,
    friend_left,
    unreadable,
)

BEAT_SECONDS = 0.25
CUT_SECONDS = 2.5  # of silence, before the connection counts as cut
LINE_SECONDS = 10  # of silence, before a line is given up
REJOIN_SECONDS = 1.5  # between one code for rejoining and the next
LONGEST_CUT_SECONDS = 600  # since trying again is work for the server
LEAVING_SECONDS = 5  # for the last messages to arrive

RATE = 2 * 1024 * 1024  # bytes a second that a friend may send
BURST_SECONDS = 6  # more than our own half rate can pile up on a stalled line
FRAME_COST = 1024  # bytes that each frame counts as, besides its own
MOST_WAITING = 20_000  # messages; a friend who takes none could have us answer without end

HEADER = struct.Struct(">BI")  # a frame's kind and number


class Kind(IntEnum):
    """What a frame is."""

    BEAT = 0  # its number is how many messages have arrived
    MESSAGE = 1
    GOODBYE = 2


class Allowance:
    """An amount that is spent, and fills up again at a steady rate."""

    def __init__(self, rate: float, seconds: float) -> None:
        self._rate = rate
        self._most = rate * seconds
        self._left = self._most
        self._counted_at = time.monotonic()

    def spend(self, amount: int) -> None:
        self._left -= amount

    def is_spent(self) -> bool:
        now = time.monotonic()
        self._left = min(self._most, self._left + (now - self._counted_at) * self._rate)
        self._counted_at = now
        return self._left < 0


class Conversation:
    """The network thread's side of a link."""

    def __init__(self, report: Callable[[Event], None], is_host: bool) -> None:
        self.joined: Deferred[None] = Deferred()
        self.finished: Deferred[None] = Deferred()  # fires once every line is closed
        self.has_ended = False
        self._report = report
        self._is_host = is_host
        self._lines: list[Line] = []
        self._ticker = LoopingCall(self._tick)
        self._outbox: deque[bytes] = deque()  # the messages not yet known to have arrived
        self._delivered = 0
        self._received = 0
        self._pace = Allowance(RATE / 2, seconds=0.25)
        self._limit = Allowance(RATE, BURST_SECONDS)
        self._cut_at: float | None = None
        self._leaving_at: float | None = None
        self._last_rejoin = -1

    def add_line(self, server: Server, greeting: Message) -> Line:
        """Return a new line, which still needs a code."""
        line = Line(
            server,
            greeting,
            on_open=self._speak,
            on_frame=self._hear,
            on_bytes=self._count,
            on_excess=self._end_for_excess,
        )
        self._lines.append(line)
        return line

    def begin(self, line: Line, server: Server, their_greeting: Message) -> None:
        """Start talking on the first line, on which both sides now have the key."""
        self._server = server
        self._their_greeting = their_greeting
        self._secret: bytes = line.wormhole.derive_key("rejoin", 32)
        self._began_at = uptime()  # it counts sleep, and so keeps in step with the friend's
        line.made_at = time.monotonic()
        line.open(self._is_host)
        self._ticker.start(BEAT_SECONDS, now=False)

    def send(self, data: bytes) -> None:
        """Send an encoded message, now or when there is a line."""
        if len(self._outbox) >= MOST_WAITING:
            self._end_for_excess()
        if not self.has_ended and self._leaving_at is None:
            self._outbox.append(data)
            for line in self._lines:
                self._send_messages(line)

    def leave(self) -> None:
        """End once the friend has all our messages, or has had time enough."""
        self._leaving_at = time.monotonic()
        if not self._outbox or not self._ticker.running:
            self.end(None)

    def end(self, event: Ended | None) -> None:
        """Report the last event, if any, say goodbye, and close every line."""
        if self.has_ended:
            return
        self.has_ended = True
        if event:
            self._report(event)
        if self._ticker.running:
            self._ticker.stop()
        lines, self._lines = self._lines, []
        for line in lines:
            line.send(HEADER.pack(Kind.GOODBYE, 0))
        closing = DeferredList([line.close() for line in lines])
        closing.addCallback(lambda _: self.finished.callback(None))

    def _tick(self) -> None:
        now = time.monotonic()
        for line in self._lines.copy():
            if line.is_broken or now - (line.heard_at or line.made_at) > LINE_SECONDS:
                self._drop(line)
            else:
                self._speak(line)
        is_heard = any(line.heard_at and now - line.heard_at < CUT_SECONDS for line in self._lines)
        if self.joined.called and not is_heard and self._cut_at is None:
            self._cut_at = now
            self._report(Cut())
        if self._leaving_at and (not self._outbox or now - self._leaving_at > LEAVING_SECONDS):
            self.end(None)
        elif self._cut_at and now - self._cut_at > LONGEST_CUT_SECONDS:
            self.end(Ended(tr("The connection to your friend did not come back.")))
        elif self._cut_at or not self._lines:
            self._rejoin()

    def _rejoin(self) -> None:
        """Try this moment's code. It changes because an attempt that is cut short spoils one."""
        moment = int((uptime() - self._began_at) / REJOIN_SECONDS)
        if moment == self._last_rejoin:
            return
        self._last_rejoin = moment
        digest = hmac.digest(self._secret, str(moment).encode(), "sha256")
        line = self.add_line(self._server, {})
        line.wormhole.set_code(f"{int.from_bytes(digest[:12])}-{digest[12:].hex()}")
        line.open(self._is_host)

    def _drop(self, line: Line) -> None:
        self._lines.remove(line)
        line.close()

    def _speak(self, line: Line) -> None:
        line.send(HEADER.pack(Kind.BEAT, self._received))
        self._send_messages(line)

    def _send_messages(self, line: Line) -> None:
        """Send as many as the pace allows of the messages that this line has not yet carried."""
        line.next_number = max(line.next_number, self._delivered)
        last = self._delivered + len(self._outbox)
        while line.connected and line.next_number < last and not self._pace.is_spent():
            data = self._outbox[line.next_number - self._delivered]
            line.send(HEADER.pack(Kind.MESSAGE, line.next_number) + data)
            line.next_number += 1
            self._pace.spend(len(data) + FRAME_COST)

    def _hear(self, line: Line, frame: bytes) -> None:
        self._count(FRAME_COST)
        if line not in self._lines:
            return
        self._note_contact(line)
        try:
            self._read(frame)
        except (ValueError, struct.error):
            self.end(unreadable())

    def _note_contact(self, line: Line) -> None:
        """Report that the friend is there, if that is news."""
        if not self.joined.called:
            self._report(Joined(self._their_greeting))
            self.joined.callback(None)
        if self._cut_at:
            self._cut_at = None
            self._report(Back())
        if self._is_host:  # if both sides chose, each might drop the other's choice
            for other in [other for other in self._lines if other is not line]:
                self._drop(other)

    def _read(self, frame: bytes) -> None:
        """Act on a frame, or raise ValueError if no arcade would send it."""
        kind, number = HEADER.unpack_from(frame)
        if kind == Kind.BEAT and number <= self._delivered + len(self._outbox):
            while self._delivered < number:
                self._outbox.popleft()
                self._delivered += 1
        elif kind == Kind.MESSAGE and number <= self._received:
            if number == self._received:  # else it came before, on another line
                self._report(Received(decode(frame[HEADER.size :])))
                self._received += 1
        elif kind == Kind.GOODBYE:
            self.end(friend_left())
        else:
            raise ValueError(f"a frame of kind {kind} cannot have the number {number}")

    def _count(self, size: int) -> None:
        self._limit.spend(size)
        if self._limit.is_spent():
            self._end_for_excess()

    def _end_for_excess(self) -> None:
        reason = tr("Your friend's arcade sent more than any game needs, so the match has ended.")
        self.end(Ended(reason))
