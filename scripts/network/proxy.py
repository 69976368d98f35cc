"""A poor network in front of a server on loopback: it delays what passes, and can be cut."""

import asyncio
import random
import threading
import time
from collections.abc import Coroutine
from contextlib import suppress
from functools import partial
from typing import Any, Self

from network.loopback import LOOPBACK, neighbouring_sockets
from typein._net.addresses import chosen_server


class Proxy:
    """A context manager. Give its `address` to one side, in place of the server's.

    Each way, data waits for `delay` seconds, give or take up to `jitter`, and stays in order.
    """

    def __init__(self, server: str, delay: float = 0, jitter: float = 0, seed: int = 0) -> None:
        self._ports = [address.port for address in chosen_server(server)]
        self._delay = delay
        self._jitter = jitter
        self._random = random.Random(seed)
        self._sockets = neighbouring_sockets()
        self.address = f"{LOOPBACK}:{self._sockets[0].getsockname()[1]}"
        self._is_cut = False
        self._is_silent = False
        self._writers: set[asyncio.StreamWriter] = set()
        self._silenced: set[asyncio.StreamWriter] = set()
        self._listeners: list[asyncio.Server] = []
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, name="proxy", daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        self._run(self._listen())
        return self

    def __exit__(self, *error: object) -> None:
        self._run(self._stop())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def cut(self, silently: bool = False) -> None:
        """Break every connection for good, and any new one until `mend`.

        After a silent cut they seem to stay open, as when a cable is pulled out.
        """
        self._run(self._cut(silently))

    def mend(self) -> None:
        """Let new connections through again."""
        self._is_cut = False

    def block_relay(self) -> None:
        """Refuse new connections to the relay for good, as a firewall might."""
        self._loop.call_soon_threadsafe(self._listeners[1].close)

    def _run(self, steps: Coroutine[Any, Any, None]) -> None:
        asyncio.run_coroutine_threadsafe(steps, self._loop).result()

    async def _listen(self) -> None:
        for port, bound in zip(self._ports, self._sockets, strict=True):
            listener = await asyncio.start_server(partial(self._serve, port), sock=bound)
            self._listeners.append(listener)

    async def _cut(self, silently: bool) -> None:
        self._is_cut = True
        self._is_silent = silently
        for writer in self._writers:
            self._break(writer)

    async def _stop(self) -> None:
        for listener in self._listeners:
            listener.close()
        await self._cut(silently=False)
        while others := asyncio.all_tasks() - {asyncio.current_task()}:
            await asyncio.wait(others)

    def _break(self, writer: asyncio.StreamWriter) -> None:
        self._silenced.add(writer)
        if not self._is_silent:
            writer.transport.abort()

    async def _serve(
        self, port: int, from_client: asyncio.StreamReader, to_client: asyncio.StreamWriter
    ) -> None:
        try:
            from_server, to_server = await asyncio.open_connection(LOOPBACK, port)
        except OSError:
            to_client.close()
            return
        self._writers |= {to_client, to_server}
        if self._is_cut:
            self._break(to_client)
            self._break(to_server)
        await asyncio.gather(
            self._carry(from_client, to_server), self._carry(from_server, to_client)
        )
        for writer in (to_client, to_server):
            writer.close()
            self._writers.remove(writer)
            self._silenced.discard(writer)

    async def _carry(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        waiting: asyncio.Queue[tuple[float, bytes]] = asyncio.Queue()
        delivery = asyncio.create_task(self._deliver(waiting, writer))
        with suppress(OSError):
            while data := await reader.read(65536):
                delay = self._delay + self._random.uniform(-self._jitter, self._jitter)
                waiting.put_nowait((time.monotonic() + delay, data))
        waiting.put_nowait((0, b""))
        await delivery

    async def _deliver(
        self, waiting: asyncio.Queue[tuple[float, bytes]], writer: asyncio.StreamWriter
    ) -> None:
        """Write each piece when it is due. An empty piece is the end of the connection."""
        while True:
            due, data = await waiting.get()
            await asyncio.sleep(due - time.monotonic())
            if not data:
                break
            if writer not in self._silenced and not writer.is_closing():
                writer.write(data)
        if writer not in self._silenced:
            writer.close()
