"""Control over the sockets that the library opens, by way of the reactor that it is given."""

from collections.abc import Callable
from typing import Any

from twisted.internet.error import ConnectError
from twisted.internet.task import Clock
from twisted.protocols.policies import ProtocolWrapper, WrappingFactory

from typein._net.addresses import Server
from typein._net.reactor import reactor


class Sockets:
    """A reactor for one wormhole, which connects only to one server, and can be shut.

    Left alone, the library would connect wherever the other side suggests, take in any amount
    from it, and keep trying for ever to say goodbye to a server that has gone.
    """

    def __init__(self, server: Server, on_bytes: Callable[[int], None]) -> None:
        self.on_bytes = on_bytes
        self.transports: set[Any] = set()
        self._server = server
        self._hosts = {address.port: address.host for address in server}
        self._clock = reactor

    def __getattr__(self, name: str) -> Any:
        return getattr(reactor, name)

    def callLater(self, *arguments: Any, **keywords: Any) -> Any:
        return self._clock.callLater(*arguments, **keywords)

    def connectTCP(self, host: str, port: int, factory: Any, **keywords: Any) -> Any:
        if port not in self._hosts:
            raise ConnectError(string="not our server")
        return reactor.connectTCP(self._hosts[port], port, _Factory(factory, self), **keywords)

    @property
    def reaches_relay(self) -> bool:
        """Whether a connection to the relay is open."""
        ports = {transport.getPeer().port for transport in self.transports}
        return self._server.relay.port in ports

    def shut(self) -> None:
        """Drop every connection, and allow no more."""
        self._hosts = {}
        self._clock = Clock()  # it never moves, so the library stops trying
        for transport in list(self.transports):
            transport.abortConnection()


class _Connection(ProtocolWrapper):
    """Reports a connection, and all that arrives on it, to its `Sockets`."""

    factory: Any
    transport: Any

    def makeConnection(self, transport: Any) -> None:
        transport.setTcpNoDelay(True)  # or each move would wait some 40 ms for company
        self.factory.sockets.transports.add(transport)
        super().makeConnection(transport)

    def dataReceived(self, data: bytes) -> None:
        self.factory.sockets.on_bytes(len(data))
        super().dataReceived(data)

    def connectionLost(self, reason: Any = None) -> None:
        self.factory.sockets.transports.remove(self.transport)
        super().connectionLost(reason)


class _Factory(WrappingFactory):
    protocol = _Connection

    def __init__(self, wrapped: Any, sockets: Sockets) -> None:
        super().__init__(wrapped)
        self.sockets = sockets
