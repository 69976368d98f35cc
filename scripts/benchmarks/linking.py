"""How quickly a link joins, carries a message and mends, through servers on loopback."""

import random
import statistics
import time

from benchmarks.timing import report, spread, timed
from network.loopback import local_server
from network.proxy import Proxy
from typein._net import meeting
from typein._net.link import Event, Invited, Link

CUTS = 10
NETWORKS = {"no delay": (0.0, 0.0), "150 ms each way": (0.15, 0.05)}


def link() -> None:
    with local_server() as server:
        for name, (delay, jitter) in NETWORKS.items():
            with Proxy(server, delay, jitter) as proxy:
                _measure(name, server, proxy)


def _measure(name: str, server: str, proxy: Proxy) -> None:
    host = meeting.invite({}, server)
    (invited,) = _next_events(host)
    assert isinstance(invited, Invited)
    guest = meeting.join(invited.code, {}, proxy.address)
    report(f"Joining, {name}", f"{timed(lambda: _next_events(host, guest)):.0f} ms", "")

    def there_and_back() -> None:
        guest.send({})
        _next_events(host)
        host.send({})
        _next_events(guest)

    report(f"There and back, {name}", spread([timed(there_and_back) for _ in range(30)]), "")
    times = []
    for number in range(CUTS):
        proxy.cut(silently=number % 2 == 0)
        _next_events(host, guest)
        time.sleep(random.uniform(0, 3))
        proxy.mend()
        times.append(timed(lambda: _next_events(host, guest)) / 1000)
    figure = f"{statistics.median(times):.1f} / {max(times):.1f} s, n={CUTS}"
    report(f"Back after a cut, {name}: median / worst", figure, "5 s")
    guest.close()
    _next_events(host)


def _next_events(*links: Link) -> list[Event]:
    return [each.events.get(timeout=30) for each in links]
