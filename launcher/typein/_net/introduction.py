"""The first meeting of a host and a guest, and what to say when it fails."""

import logging
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any

from twisted.internet.defer import Deferred
from twisted.internet.defer import TimeoutError as TimedOut
from wormhole.errors import ServerConnectionError, ServerError, WelcomeError, WrongPasswordError

from typein._base.errors import UserError
from typein._base.i18n import tr
from typein._base.safe_text import sanitize_line
from typein._net.addresses import Server, chosen_server
from typein._net.codes import NEARBY_PORTS, Code, read_code, write_code
from typein._net.conversation import Conversation
from typein._net.home_network import nearby_address
from typein._net.line import Line
from typein._net.link import Ended, Event, Invited, Message, decode, encode, unreadable
from typein._net.reactor import reactor
from typein._net.servers import RunningServer

logger = logging.getLogger(__name__)

PATIENCE_SECONDS = 11  # for a server and a friend who are there to answer
WORDS = 2  # in a code


class Introduction:
    """Makes the first line of a conversation, by one of the methods that `start` takes."""

    def __init__(self, greeting: Message, report: Callable[[Event], None], is_host: bool) -> None:
        self.conversation = Conversation(report, is_host)
        self._greeting = greeting
        self._report = report
        self._is_host = is_host
        self._deadline = reactor.seconds() + PATIENCE_SECONDS

    def start(self, steps: Coroutine[Any, Any, None]) -> None:
        """Run `invite`, `invite_nearby` or `join`, and end the conversation if it fails."""
        Deferred.fromCoroutine(self._explain_failure(steps))

    async def invite(self, setting: str) -> None:
        """Get a code from a server, and wait for the guest."""
        await self._host(chosen_server(setting), is_nearby=False)

    async def invite_nearby(self, address: str) -> None:
        """Run a server here for as long as the conversation lasts, and wait for the guest."""
        running = _listen_on_a_free_port(str(nearby_address(address)))
        self.conversation.finished.addCallback(lambda _: running.stop())
        await self._host(running.server, is_nearby=True)

    async def join(self, text: str, setting: str) -> None:
        """Meet the host who has this code."""
        code = read_code(text)
        server = code.server or chosen_server(setting)
        line = self.conversation.add_line(server, self._greeting)
        line.wormhole.set_code(code.words)
        silence = _no_nearby_host() if code.server else _no_server(server)
        await self._wait(line.wormhole.get_welcome(), silence)
        await self._greet(line, server, _no_invitation())

    async def _host(self, server: Server, is_nearby: bool) -> None:
        line = self.conversation.add_line(server, self._greeting)
        line.wormhole.allocate_code(WORDS)
        words = await self._wait(line.wormhole.get_code(), _no_server(server))
        self._report(Invited(write_code(Code(words, server if is_nearby else None))))
        await line.wormhole.get_unverified_key()
        self._deadline = reactor.seconds() + PATIENCE_SECONDS
        silence = tr("Your friend began to join, but was cut off. Invite them again.")
        await self._greet(line, server, silence)

    async def _greet(self, line: Line, server: Server, silence: str) -> None:
        greeting = await self._wait(line.wormhole.get_versions(), silence)
        try:
            greeting = decode(encode(greeting))
        except (ValueError, RecursionError, UserError):
            raise UserError(unreadable().reason) from None
        if not self.conversation.has_ended:
            self.conversation.begin(line, server, greeting)
            await self._wait(self.conversation.joined, _no_relay(server))

    async def _wait(self, answer: Deferred[Any], silence: str) -> Any:
        """Return an answer, or raise UserError with these words if it does not come in time."""
        seconds = max(0, self._deadline - reactor.seconds())
        try:
            return await answer.addTimeout(seconds, reactor)
        except (TimedOut, ServerConnectionError):
            raise UserError(silence) from None

    async def _explain_failure(self, steps: Coroutine[Any, Any, None]) -> None:
        try:
            await steps
        except Exception as error:
            if not self.conversation.has_ended:
                self.conversation.end(Ended(self._reason(error)))

    def _reason(self, error: Exception) -> str:
        match error:
            case UserError():
                return str(error)
            case WrongPasswordError() if self._is_host:
                return tr(
                    "Someone typed the code wrongly, so it no longer works. Invite your friend "
                    "again, and give them the new code."
                )
            case WrongPasswordError():
                return tr(
                    "That code was not quite right, and each has only one try. Ask your friend "
                    "for a new one."
                )
            case ServerError(args=("crowded",)):
                return _no_invitation()
            case ServerError() | WelcomeError():
                return tr(
                    "The server refused, saying: {words}. Try later, or choose another server in "
                    "Settings.",
                    words=sanitize_line(str(error))[:200],
                )
        logger.error("could not meet a friend", exc_info=error)
        return unreadable().reason


def _listen_on_a_free_port(host: str) -> RunningServer:
    *ports, last = NEARBY_PORTS
    for port in ports:
        with suppress(UserError):
            return RunningServer(Server.at(host, port))
    return RunningServer(Server.at(host, last))


def _no_server(server: Server) -> str:
    return tr(
        "The server {server} does not answer. Check that you are online, or choose another "
        "server in Settings.",
        server=server.mailbox,
    )


def _no_relay(server: Server) -> str:
    return tr(
        "You found each other, but could not connect through {server}. You should both check "
        "that no firewall blocks it, and try again.",
        server=server.relay,
    )


def _no_nearby_host() -> str:
    return tr(
        "Your friend's computer does not answer. You must both be on the same network, and they "
        "must keep the invitation open and let the arcade through their firewall."
    )


def _no_invitation() -> str:
    return tr(
        "No one is waiting with that code. Check its number, and that your friend still has the "
        "invitation open and uses the same server."
    )
