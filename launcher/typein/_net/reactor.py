"""Twisted's reactor, which runs every link and server in one thread."""

import logging
import threading
from collections.abc import Callable
from typing import Any, TypeVar

from automat import NoTransition
from twisted.internet import reactor as installed_reactor
from twisted.internet.threads import blockingCallFromThread
from twisted.logger import LogEvent, globalLogBeginner

from typein._base.clock import uptime

T = TypeVar("T")

logger = logging.getLogger(__name__)

reactor: Any = installed_reactor  # its methods are known only once it is installed
# Twisted goes by the wall clock, so putting that back would hold up every timer.
reactor.seconds = uptime
_starting = threading.Lock()
_thread = threading.Thread(
    target=reactor.run, kwargs={"installSignalHandlers": False}, name="network", daemon=True
)


def call_soon(function: Callable[..., object], *arguments: object) -> None:
    """Have the network's thread call a function."""
    _start_thread()
    reactor.callFromThread(function, *arguments)


def call_and_wait(function: Callable[[], T]) -> T:
    """Have the network's thread call a function, and return its result or raise its error."""
    _start_thread()
    result: T = blockingCallFromThread(reactor, function)
    return result


def _start_thread() -> None:
    with _starting:
        if not _thread.is_alive():
            observers: list[Any] = [_log_errors]
            globalLogBeginner.beginLoggingTo(observers, redirectStandardIO=False)
            _thread.start()


def _log_errors(event: LogEvent) -> None:
    """Put Twisted's errors in our log. It would print them on the terminal."""
    failure = event.get("log_failure")
    # A wormhole that is closed while its server fails trips over its own states, harmlessly.
    if failure and not failure.check(NoTransition):
        logger.error("error in the network's thread\n%s", failure.getTraceback())
