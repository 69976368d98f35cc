"""Whole games between two computers, through servers and a poor network on loopback."""

import random
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import cycle, islice

from benchmarks.computing import add_examples
from benchmarks.timing import percentile, report, spread
from network.loopback import local_server
from network.proxy import Proxy
from typein._base.paths import Paths
from typein._net import meeting
from typein._play import record
from typein._play.bots import match_options
from typein._play.round import Round
from typein._plugins.loaded_game import LoadedGame
from typein._plugins.registry import Registry
from typein._together.bot_side import played_by_bot
from typein._together.guest import Guest
from typein._together.host import Host
from typein._together.messages import GREETING, Played
from typein._together.party import Party
from typein._together.shared_round import SharedRound

GAMES = 200
AT_ONCE = 20
DELAY = 0.15  # seconds, each way
JITTER = 0.05
MAZE_SECONDS = 40  # of play at each speed
QUICK_MAZE = {"speed": 20, "step_limit": 200}


def together() -> None:
    """Play 200 games across all the games for two, and cut each once."""
    add_examples(Paths.find())
    registry = Registry.load(Paths.find())
    games = [game for game in registry.games.values() if game.config.options_for_two is not None]
    counts: Counter[str] = Counter()
    with local_server() as server:
        waiting = list(enumerate(islice(cycle(games), GAMES)))
        playing: list[Iterator[None]] = []
        next_start = 0.0
        while waiting or playing:
            if waiting and len(playing) < AT_ONCE and time.monotonic() > next_start:
                seed, game = waiting.pop(0)
                playing.append(_play_with_a_cut(registry, server, game, seed, counts))
                next_start = time.monotonic() + 1  # many joining at once would take too long
            playing = [match for match in playing if next(match, True) is None]
            time.sleep(0.02)
    figure = f"{counts['agreed']} of {GAMES}, with {counts['cuts']} cuts"
    report(f"Games with the same replay on both sides, of {len(games)} kinds", figure, "all")


def rollback() -> None:
    """Measure Mine Maze between two bots, at its usual speed and at its highest."""
    registry = Registry.load(Paths.find())
    with local_server() as server:
        for speed in (8, 30):
            _measure_maze(registry, server, speed)


@contextmanager
def _invitation(registry: Registry, server: str, round_: Round) -> Iterator[tuple[Host, Proxy]]:
    _, seat = round_.players
    round_.elsewhere = frozenset([seat])
    host = Host(registry, round_)
    with Proxy(server, DELAY, JITTER, round_.seed) as proxy:
        host.invite(seat, meeting.invite(GREETING, server))
        yield host, proxy


def _seat_guest(
    registry: Registry, host: Host, proxy: Proxy, parties: list[Party]
) -> Iterator[None]:
    """Add a guest to the parties, and yield until both have the round."""
    (friend,) = host.friends.values()
    while not all(party.round for party in parties):
        assert not (friend.problem or parties[-1].ending), (friend.problem, parties[-1].ending)
        if friend.code and len(parties) == 1:
            parties.append(Guest(registry, meeting.join(friend.code, GREETING, proxy.address), ""))
        for party in parties:
            party.poll()
        yield


def _leave(parties: list[Party]) -> Iterator[None]:
    """Yield until the goodbyes have passed through the proxy."""
    for party in parties:
        party.leave()
    yield from _for_seconds(1)


def _for_seconds(seconds: float) -> Iterator[None]:
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        yield


def _play_with_a_cut(
    registry: Registry, server: str, game: LoadedGame, seed: int, counts: Counter[str]
) -> Iterator[None]:
    """Play one game a little at a time, yielding in between, and count how it went."""
    chance = random.Random(seed)
    options = match_options(game) | (game.config.options_for_two or {})
    if "minemaze" in game.lineage:
        options |= QUICK_MAZE
    with _invitation(registry, server, Round.deal(game, options, seed=seed)) as (host, proxy):
        parties: list[Party] = [host]
        yield from _seat_guest(registry, host, proxy, parties)
        sides = [played_by_bot(party, "random") for party in parties]
        cut_at = chance.randrange(1, 15)
        for _ in _advance_to_the_end(sides):
            if 0 < cut_at <= sides[0].round.step:
                cut_at = 0
                counts["cuts"] += 1
                proxy.cut(silently=chance.random() < 0.5)
                mend_at = time.monotonic() + chance.uniform(0, 3)
            if not cut_at and time.monotonic() > mend_at:
                proxy.mend()
            yield
        endings = [party.ending for party in parties if party.ending]
        if endings or len({record.dumps(side.round) for side in sides}) > 1:
            print(f"{game.id}, seed {seed}: {endings or 'the replays differ'}")
        else:
            counts["agreed"] += 1
            print(f"{counts['agreed']} agreed", end="\r", file=sys.stderr)
        proxy.mend()
        yield from _leave(parties)


def _advance_to_the_end(sides: list[SharedRound]) -> Iterator[None]:
    while not all(side.timeline.confirmed.result or side.is_over for side in sides):
        for side in sides:
            side.skip()
            side.advance()
        yield


class _Gauge:
    """Watches the moves and the rollbacks of any number of sides."""

    def __init__(self) -> None:
        self.own_moves: list[float] = []  # ms until each is in the position that is shown
        self.depths: list[float] = []  # ticks by which each of the friend's moves came late
        self.rollbacks: list[float] = []  # ms

    def watch(self, party: Party) -> None:
        timeline = party.timeline
        assert timeline
        play, add, roll_back = party.play, timeline.add, timeline.roll_back_if_stale

        def timed_play(seat: str, move: str) -> None:
            step = timeline.shown.step
            ms = _processor_ms(lambda: play(seat, move))
            if timeline.shown.step > step:  # else the game is about to end
                self.own_moves.append(ms)

        def measured_add(played: Played) -> None:
            if played.seat in timeline.shown.elsewhere:
                self.depths.append(max(0, timeline.beat - played.beat))
            add(played)

        def timed_roll_back() -> None:
            log = timeline.shown.log
            ms = _processor_ms(roll_back)
            if timeline.shown.log is not log:
                self.rollbacks.append(ms)

        vars(party).update(play=timed_play)
        vars(timeline).update(add=measured_add, roll_back_if_stale=timed_roll_back)


def _processor_ms(work: Callable[[], object]) -> float:
    """Return this thread's own time for some work, since the servers run in this process too."""
    start = time.thread_time()
    work()
    return 1000 * (time.thread_time() - start)


def _measure_maze(registry: Registry, server: str, speed: int) -> None:
    gauge = _Gauge()
    ticks = seconds = 0.0
    while seconds < MAZE_SECONDS:
        options = {"speed": speed, "lives": 99, "step_limit": MAZE_SECONDS * speed // 2}
        round_ = Round.deal(registry.games["minemaze"], options, seed=random.getrandbits(32))
        with _invitation(registry, server, round_) as (host, proxy):
            parties: list[Party] = [host]
            _run(_seat_guest(registry, host, proxy, parties))
            sides = [played_by_bot(party, "random") for party in parties]
            for party in parties:
                gauge.watch(party)
            ticked_at: dict[int, float] = {}  # by beat
            for _ in _advance_to_the_end(sides):
                if sides[0].round.is_real_time:
                    ticked_at.setdefault(sides[0].timeline.beat, time.perf_counter())
                time.sleep(0.002)
            ticks += max(ticked_at) - 1
            seconds += ticked_at[max(ticked_at)] - ticked_at[1]
            _run(_leave(parties))
    name = f"Mine Maze at speed {speed}"
    depths = gauge.depths
    figure = f"{percentile(depths, 0.5)} / {max(depths)} ticks, n={len(depths)}"
    report(f"{name}: rollback (median / most)", figure, "")
    report(f"{name}: time for a rollback", spread(gauge.rollbacks), "p99 16 ms")
    report(f"{name}: own move until shown", spread(gauge.own_moves), "p99 16 ms")
    report(f"{name}: steps a second", f"{ticks / seconds:.1f}", str(speed))


def _run(steps: Iterator[None]) -> None:
    for _ in steps:
        time.sleep(0.005)
