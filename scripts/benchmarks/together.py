"""Whole games between two computers, through servers and a poor network on loopback."""

import random
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from itertools import cycle, islice
from multiprocessing import get_context

from benchmarks.computing import add_examples
from benchmarks.timing import percentile, report, spread
from network.loopback import local_server
from network.proxy import Proxy
from typein._base.paths import Paths
from typein._net import meeting
from typein._play import record
from typein._play.bots import match_options
from typein._play.round import Round
from typein._plugins.registry import Registry
from typein._together.bot_side import played_by_bot
from typein._together.guest import Guest
from typein._together.host import Host
from typein._together.messages import GREETING, Played
from typein._together.party import Party
from typein._together.shared_round import POLL_SECONDS, SharedRound

GAMES = 200
AT_ONCE = 8  # meeting again after a cut needs a tenth of a core
DELAY = 0.15  # seconds, each way
JITTER = 0.05
MAZE_SECONDS = 40  # of play at each speed
SHORT_MAZE = {"step_limit": 120}  # 15 s


def together() -> None:
    """Play 200 games across all the games for two, and cut each once."""
    add_examples(Paths.find())
    games = Registry.load(Paths.find()).games.values()
    ids = [game.id for game in games if game.config.options_for_two is not None]
    agreed = cuts = 0
    # In one process, so many links would keep its network's thread too busy to hear any of them.
    with get_context("spawn").Pool(AT_ONCE) as pool:
        tasks = enumerate(islice(cycle(ids), GAMES))
        for has_agreed, was_cut in pool.imap_unordered(_play_with_a_cut, tasks):
            agreed += has_agreed
            cuts += was_cut
            print(f"{agreed} agreed", end="\r", file=sys.stderr)
    figure = f"{agreed} of {GAMES}, with {cuts} cuts"
    report(f"Games with the same replay on both sides, of {len(ids)} kinds", figure, "all")


def rollback() -> None:
    """Measure Mine Maze between two bots, at its usual speed and at its highest."""
    for speed in (8, 30):
        _measure_maze(speed)


@cache
def _registry() -> Registry:
    return Registry.load(Paths.find())


@contextmanager
def _meeting(round_: Round) -> Iterator[tuple[list[Party], Proxy]]:
    """Yield a host and a guest who have the round, and the proxy that lies between them."""
    _, seat = round_.players
    round_.elsewhere = frozenset([seat])
    host = Host(_registry(), round_)
    with local_server() as server, Proxy(server, DELAY, JITTER, round_.seed) as proxy:
        host.invite(seat, meeting.invite(GREETING, server))
        friend = host.friends[seat]
        parties: list[Party] = [host]
        while not all(party.round for party in parties):
            if problem := friend.problem or parties[-1].ending:
                raise RuntimeError(problem)
            if friend.code and len(parties) == 1:
                link = meeting.join(friend.code, GREETING, proxy.address)
                parties.append(Guest(_registry(), link, ""))
            time.sleep(POLL_SECONDS)
            for party in parties:
                party.poll()
        yield parties, proxy
        for party in parties:
            party.leave()
        time.sleep(1)  # for the goodbyes to pass through the proxy


def _play_with_a_cut(task: tuple[int, str]) -> tuple[bool, bool]:
    """Play one game. Return whether both sides have the same replay, and whether it was cut."""
    seed, game_id = task
    chance = random.Random(seed)
    game = _registry().games[game_id]
    options = match_options(game) | (game.config.options_for_two or {})
    if "minemaze" in game.lineage:
        options |= SHORT_MAZE
    cut_step = chance.randrange(1, 15)
    mend_at = None
    with _meeting(Round.deal(game, options, seed=seed)) as (parties, proxy):
        sides = [played_by_bot(party, "random") for party in parties]
        for _ in _advance_to_the_end(sides):
            if mend_at is None and sides[0].round.step >= cut_step:
                proxy.cut(silently=chance.random() < 0.5)
                mend_at = time.monotonic() + chance.uniform(0, 3)
            if mend_at and time.monotonic() > mend_at:
                proxy.mend()
        proxy.mend()
        endings = [party.ending for party in parties if party.ending]
        has_agreed = not endings and len({record.dumps(side.round) for side in sides}) == 1
    if not has_agreed:
        print(f"{game_id}, seed {seed}: {endings or 'the replays differ'}", flush=True)
    return has_agreed, mend_at is not None


def _advance_to_the_end(sides: list[SharedRound]) -> Iterator[None]:
    """Play both sides against the real clock, and yield after each look at them."""
    while not all(side.timeline.confirmed.result or side.is_over for side in sides):
        for side in sides:
            side.skip()
        time.sleep(min(side.advance() or 0 for side in sides))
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
            state = timeline.shown.state
            ms = _processor_ms(roll_back)
            if timeline.shown.state is not state:
                self.rollbacks.append(ms)

        vars(party).update(play=timed_play)
        vars(timeline).update(add=measured_add, roll_back_if_stale=timed_roll_back)


def _processor_ms(work: Callable[[], object]) -> float:
    """Return this thread's own time for some work, since the servers run in this process too."""
    start = time.thread_time()
    work()
    return 1000 * (time.thread_time() - start)


def _measure_maze(speed: int) -> None:
    gauge = _Gauge()
    ticks = seconds = 0.0
    options = {"speed": speed, "lives": 99, "step_limit": MAZE_SECONDS * speed // 2}
    while seconds < MAZE_SECONDS:
        round_ = Round.deal(_registry().games["minemaze"], options, seed=random.getrandbits(32))
        with _meeting(round_) as (parties, _proxy):
            sides = [played_by_bot(party, "random") for party in parties]
            for party in parties:
                gauge.watch(party)
            ticked_at: dict[int, float] = {}  # by beat
            for _ in _advance_to_the_end(sides):
                if sides[0].round.is_real_time:
                    ticked_at.setdefault(sides[0].timeline.beat, time.perf_counter())
        ticks += max(ticked_at) - 1
        seconds += ticked_at[max(ticked_at)] - ticked_at[1]
    name = f"Mine Maze at speed {speed}"
    depths = gauge.depths
    figure = f"{percentile(depths, 0.5)} / {max(depths)} ticks, n={len(depths)}"
    report(f"{name}: rollback (median / most)", figure, "")
    report(f"{name}: time for a rollback", spread(gauge.rollbacks), "p99 16 ms")
    report(f"{name}: own move until shown", spread(gauge.own_moves), "p99 16 ms")
    report(f"{name}: steps a second", f"{ticks / seconds:.1f}", str(speed))
