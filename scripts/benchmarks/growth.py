"""How the processor's time and the peak of memory grow, from a tenth of a job to all of it."""

import os
import random
import re
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.computing import OPEN_FIELD
from benchmarks.replays import win_games
from benchmarks.timing import report
from network.memory import MemoryLink
from network.parties import seated
from pilots.fakes import InstantBots
from pilots.real import TkPilot
from typein._base.document import WindowMemory
from typein._base.paths import Paths
from typein._play.round import Round
from typein._plugins.listing_pages import starting_pages
from typein._plugins.registry import Registry
from typein._store import my_games
from typein._store.arcade import Arcade
from typein._store.listing import Listing
from typein._store.roster import Roster
from typein._store.storage import Storage
from typein._together.session import SharedSession

Steps = Iterator[str]  # does a job, and yields the name of each step once it is done

GAMES_PER_PERSON = 50
SPEED = 30  # Mine Maze's highest
DELAY_TICKS = 5  # each way, which is about 150 ms
KEYS_PER_SECOND = 4  # of each player
MOVES = ["north", "south"]  # each keeps to its own column, so that the round never ends


def many_replays() -> None:
    """Compare 500 replays of one person's with 5,000."""
    _compare("replays", 5000, partial(win_games, names=["Ann"]), _use_scores)


def many_people() -> None:
    """Compare 10 people with 100, who have each played 50 games."""
    _compare("people", 100, _add_people, _use_scores)


def many_listings() -> None:
    """Compare 10 saved games with 100, which each have a listing that has been typed in."""
    _compare("listings", 100, _save_games, _use_listings)


def long_game() -> None:
    """Play Mine Maze for an hour between two copies, and compare it with games of six minutes.

    They take turns second by second, since a machine's speed drifts by more than they differ.
    """
    registry = Arcade.load(Paths.find()).registry
    long_seconds = short_seconds = 0.0
    peaks = []
    with _shared_game(registry) as play_long_game:
        for _game in range(10):
            with _shared_game(registry) as play_short_game:
                for _second in range(6 * 60):
                    long_seconds += play_long_game()
                    short_seconds += play_short_game()
            peaks.append(_peak_mib())
    mean = short_seconds / 10
    figure = f"{mean:.1f}; {long_seconds:.1f} s, or {long_seconds / mean:.2f}×"
    report("6; 60 minutes between two copies: time", figure, "10×")
    report("... the peak of memory", f"{peaks[0]:.0f}; {peaks[-1]:.0f} MiB", "10×")


@contextmanager
def _shared_game(registry: Registry) -> Iterator[Callable[[], float]]:
    """Yield a function that plays a second of a new game, and returns the processor's time."""
    options = {"speed": SPEED, "layout": OPEN_FIELD, "steering": "direct"}
    round_ = Round.deal(registry.game("minemaze"), options, seed=1)
    round_.elsewhere = frozenset(["circle"])
    clock = _SteppedClock()
    with ExitStack() as stack:
        copies = []
        for party in seated(registry, round_):
            storage = stack.enter_context(closing(Storage(Paths.find())))
            copies.append(_Copy(SharedSession.load(party, storage, InstantBots(), clock=clock)))
        yield partial(_play_a_second, copies, clock)


class _SteppedClock:
    def __init__(self) -> None:
        self.now = 0.0

    def __call__(self) -> float:
        return self.now


class _Copy:
    """One side of a round, whose player steers at random and whose messages come late."""

    def __init__(self, session: SharedSession) -> None:
        self.session = session
        link = session.party.peers[0].link
        assert isinstance(link, MemoryLink)
        self._link = link
        self._sent_by_tick = deque([0] * DELAY_TICKS)
        link.hold()
        session.resume()

    def play_a_tick(self) -> None:
        if random.random() < KEYS_PER_SECOND / SPEED:
            self.session.play(self.session.people[0], random.choice(MOVES))
        self.session.advance()
        self._sent_by_tick.append(len(self._link.on_the_way) - sum(self._sent_by_tick))
        self._link.deliver(self._sent_by_tick.popleft())


def _play_a_second(copies: list[_Copy], clock: _SteppedClock) -> float:
    start = time.process_time()
    for _tick in range(SPEED):
        clock.now += 1 / SPEED
        for copy in copies:
            copy.play_a_tick()
    for copy in copies:  # else saves would be skipped, since this clock outruns the disk
        assert not copy.session.unsaved()
        assert not copy.session.party.ending
    return time.process_time() - start


def _compare(what: str, most: int, fill: Callable[[int], None], use: Callable[[], Steps]) -> None:
    """Report each step of using a home that has a tenth of so many things, and one with all."""
    trials = []
    for count in (most // 10, most):
        with TemporaryDirectory() as home:
            os.environ["TYPEIN_HOME"] = home
            fill(count)
            with get_context("spawn").Pool(1) as pool:  # so that the peak is this trial's own
                trials.append(pool.apply(_measure, [use]))
    few, many = trials
    for step in few:
        figure = f"{few[step]:.0f}; {many[step]:.0f}"
        report(f"{most // 10}; {most} {what}: {step}", figure, "10×")


def _measure(use: Callable[[], Steps]) -> dict[str, float]:
    figures = {}
    start = time.process_time()
    for step in use():
        figures[f"{step} (ms)"] = 1000 * (time.process_time() - start)
        start = time.process_time()
    return figures | {"peak (MiB)": _peak_mib()}


def _peak_mib() -> float:
    status = Path("/proc/self/status").read_text(encoding="utf-8")
    return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) / 1024


def _add_people(count: int) -> None:
    win_games(count * GAMES_PER_PERSON, ["Ann", *(f"Ben {number}" for number in range(1, count))])


def _save_games(count: int) -> None:
    arcade = Arcade.load(Paths.find())
    for number in range(count):
        plan = my_games.plan_save(arcade.registry, starting_pages(None), f"Game {number}")
        my_games.save(arcade, plan)
        listing = Listing.of_saved_game(arcade.paths, arcade.paths.my_games / plan.game_id)
        listing.save(plan.pages._replace(rules=f"{plan.pages.rules}# typed\n"))


def _use_scores() -> Steps:
    pilot = TkPilot().launch()
    launcher = pilot.launcher
    yield "start"
    pilot.open_replays()
    yield "Replays"
    launcher.routes.open_scores(pilot.arcade.registry.game("bomber"))
    pilot.wait()
    yield "Scores"
    launcher.routes.open_players()
    pilot.wait()
    yield "Players"
    pilot.click("Ann")
    pilot.expect("Rename")
    yield "a person's page"
    roster = Roster(pilot.arcade, launcher.storage, WindowMemory.load(Paths.find()))
    list(roster.rename_in_steps("Ann", "Zoë"))
    yield "renaming"
    pilot.quit()


def _use_listings() -> Steps:
    pilot = TkPilot().launch()
    yield "start"
    *_, game = pilot.arcade.registry.games.values()
    assert game.listing
    pilot.launcher.routes.open_listing(game)
    pilot.wait()
    yield "opening one"
    pilot.keys("F5")
    if not pilot.is_at_game:
        pilot.click("Run")
    pilot.until(lambda: pilot.is_at_game)
    yield "running it"
    pilot.quit()
