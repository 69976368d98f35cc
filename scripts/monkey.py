"""Send seeded random keys, clicks, gamepad buttons, pastes, drops and resizes to every screen.

python scripts/monkey.py [EVENTS] [SEED]
"""

import ast
import faulthandler
import json
import os
import random
import shutil
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from multiprocessing import resource_tracker
from pathlib import Path
from types import ModuleType
from typing import NoReturn
from unittest.mock import patch
from urllib.request import OpenerDirector

from network.switchboard import Switchboard, meeting_in_memory
from pilots.real import TkPilot
from scratch_desktop import scratch_desktop
from screen_walk import EXAMPLES
from typein._base import disk, toml
from typein._base.errors import UserError
from typein._base.keys import BUTTON_LABELS
from typein._base.paths import Paths
from typein._desktop import shortcut
from typein._install.job import Job
from typein._play import share_code
from typein._play.round import Challenge, ResultToBeat, Round
from typein._plugins import listing_plugin
from typein._plugins.discovery import RECEIPT
from typein._plugins.listing_pages import starting_pages
from typein._plugins.loaded_game import LoadedGame
from typein._plugins.registry import Registry
from typein._screens.file_picker import FilePicker
from typein._together.bot_side import played_by_bot
from typein._together.guest import Guest
from typein._together.messages import GREETING
from typein._together.shared_round import SharedRound
from typein._ui.events import Device, Drop, Press, Release

KEYS = [
    *["Return"] * 12,
    *["Down", "Right"] * 8,
    *["Up", "Left", "Tab", "space", "Escape"] * 4,
    *["F1", "F2", "F10", "F11", "BackSpace", "Delete", "Home", "End", "Prior", "Next"],
    *["F5", "F5", "F6", "shift+F5", "ctrl+Tab", "ctrl+f"],
    *(["KP_Enter"] if sys.platform == "linux" else []),
    *["at", "equal", "asterisk", "bracketleft", "dollar", "quotedbl", "slash", "Shift_L"],
    *["ctrl+z", "ctrl+y", "ctrl+v", "shift+Right", "shift+Tab"],
    *["ctrl+c", "ctrl+plus", "ctrl+minus", "ctrl+minus"],
    *"123489acefhlmnopty",
]
PAD_BUTTONS = [*BUTTON_LABELS, *["pad-a", "pad-down", "pad-right"] * 4]
TEXTS_TO_PASTE = [
    share_code.write(Challenge("minemaze", seed=1)),
    share_code.write(
        Challenge("bomber", seed=2, opening=("reveal 1 1",), to_beat=ResultToBeat("A", 9))
    ),
    share_code.write('id = "tiny"\nextends = "explosion"'),
    "TYPEIN1-AAAA",
    "7-indigo-wallet",
    "*...\n....\n..*.",
    "some words",
]
WINDOW_SIZES = [(640, 480), (960, 600), (1280, 720), (1600, 1000), (961, 777), (1500, 601)]
EVENT_WEIGHTS = {
    "key": 46,
    "click": 26,
    "pad": 14,
    "half click": 4,
    "move": 6,
    "wait": 3,
    "focus": 1,
    "resize": 1,
    "paste": 0.4,
    "drop": 0.3,
}
BUTTON_NUMBERS = [*[1] * 9, 2, 3, 4, 5]
EVENTS_PER_JUMP = 60
EVENTS_PER_RESET = 1000
EVENTS_PER_REPORT = 10_000
HANG_SECONDS = 30  # seconds for one event, after which the window counts as hung


def main(events: int = 100_000, seed: int = 1) -> None:
    faulthandler.enable()  # so that a crash inside Tk names our line
    with scratch_desktop() as scratch:
        install_examples(scratch)
        resource_tracker.ensure_running()  # multiprocessing keeps this one until the program ends
        processes_before = child_processes()
        with confined_to(scratch), only_supplied_rules(), meeting_in_memory() as switchboard:
            rng = random.Random(seed)
            events_by_screen = send_events(events, rng, scratch / "arcade", switchboard)
        if left_behind := child_processes() - processes_before:
            sys.exit(f"processes left behind: {left_behind}")
    print(f"{events} events, no fault. Events by screen: {dict(events_by_screen.most_common())}")


def install_examples(scratch: Path) -> None:
    """Install copies of the example plugins, so that the originals can come to no harm."""
    shutil.copy(EXAMPLES / "colosseum.toml", scratch)
    for pyproject in EXAMPLES.glob("*/pyproject.toml"):
        project = pyproject.parent
        copy = shutil.copytree(project, scratch / project.name)
        receipt = json.dumps({"version": 1, "source": str(copy), "editable": True})
        disk.write(Paths.find().plugins / project.name / RECEIPT, receipt.encode())


def child_processes() -> set[str]:
    listings = Path(f"/proc/{os.getpid()}/task").glob("*/children")
    return {pid for listing in listings for pid in listing.read_text().split()}


@contextmanager
def confined_to(scratch: Path) -> Iterator[None]:
    """Keep the launcher away from other folders, from pip and from the network."""
    open_folder = FilePicker.open_folder

    def stay_inside(picker: FilePicker, folder: Path) -> None:
        open_folder(picker, folder if folder.resolve().is_relative_to(scratch) else scratch)

    def refuse(*arguments: object, **options: object) -> NoReturn:
        raise UserError("What a monkey types is never given to pip, or to the network.")

    with ExitStack() as patches:
        patches.enter_context(patch.object(FilePicker, "open_folder", stay_inside))
        patches.enter_context(patch.object(Job, "run", refuse))
        patches.enter_context(patch.object(OpenerDirector, "open", refuse))
        if sys.platform != "linux":  # where icons are not kept in the scratch home
            patches.enter_context(patch.multiple(shortcut, install=refuse, remove=refuse))
        yield


@contextmanager
def only_supplied_rules() -> Iterator[None]:
    """Refuse to run a listing's rules unless, comments aside, they are as a game supplies them.

    The bots' process is only ever given rules that the window has run.
    """
    games = [None, *Registry.load(Paths.find()).games.values()]
    supplied = {ast.dump(ast.parse(starting_pages(game).rules)) for game in games}
    run = listing_plugin._run

    def run_if_supplied(file: Path) -> ModuleType:
        if ast.dump(ast.parse(toml.read_text(file), file)) not in supplied:
            raise UserError("What a monkey types is never run.")
        return run(file)

    with patch.object(listing_plugin, "_run", run_if_supplied):
        yield


class Friend:
    """A bot that joins an invitation, and now and then asks, answers, is cut off or leaves."""

    def __init__(self, registry: Registry, switchboard: Switchboard, code: str) -> None:
        self._link = switchboard.join(code, GREETING)
        self._party = Guest(registry, self._link, "Friend")
        self._playing: SharedRound | None = None

    def act(self, rng: random.Random) -> bool:
        """Do what is due, and return whether the game goes on."""
        party = self._party
        party.poll()
        if party.round and not party.ending:
            if not self._playing or self._playing.is_over:
                self._playing = played_by_bot(party, party.round.game.weakest_bot)
            self._playing.advance()
            with suppress(UserError):  # it may be the wrong moment to ask
                self._surprise(rng)
        return not party.ending

    def _surprise(self, rng: random.Random) -> None:
        party = self._party
        chance = rng.random()
        if self._link.is_held:
            if chance < 0.3:
                self._link.mend()
        elif party.must_answer:
            party.answer(is_yes=chance < 0.7)
        elif chance < 0.08:
            party.ask(rng.choice(("undo", "hints", "rematch")))
        elif chance < 0.11:
            self._link.cut()
        elif chance < 0.12:
            party.leave()


def send_events(
    count: int, rng: random.Random, home: Path, switchboard: Switchboard
) -> Counter[str]:
    """Send random events, and return how many each kind of screen received."""
    pilot = TkPilot()
    events_by_screen: Counter[str] = Counter()
    friends: list[Friend] = []
    for number in range(1, count + 1):
        faulthandler.dump_traceback_later(HANG_SECONDS, exit=True)
        if number % EVENTS_PER_RESET == 0:  # whatever it has done to the settings, start afresh
            pilot.quit()
            shutil.rmtree(Paths.find().listings, ignore_errors=True)
            for name in ("settings.toml", "plugins.toml", "window.toml"):
                (home / name).unlink(missing_ok=True)
        if not pilot.is_open:
            pilot.launch()
        if number % EVENTS_PER_REPORT == 0:
            print(f"{number} events", file=sys.stderr)
        if number % EVENTS_PER_JUMP == 0:
            jump_to_a_screen(pilot, rng)
        events_by_screen[type(pilot.top).__name__] += 1
        send_random_event(pilot, rng)
        if rng.random() < 0.5:
            registry = pilot.arcade.registry
            friends += [Friend(registry, switchboard, code) for code in switchboard.waiting]
        friends = [friend for friend in friends if friend.act(rng)]
        pilot.advance_clock()
        pilot.wait()
    pilot.quit()
    faulthandler.cancel_dump_traceback_later()
    return events_by_screen


def random_point(pilot: TkPilot, rng: random.Random) -> tuple[int, int]:
    """Return a point in the window, which half the time lies on something that responds."""
    width, height = pilot.driver.surface.size
    x = rng.randrange(width)
    y = rng.randrange(height)
    targets = [node for node in pilot.nodes if node.callback or node.on_drag]
    if targets and rng.random() < 0.5:
        box = rng.choice(targets).box.scaled(pilot.view.scale)
        x = box.x + rng.randrange(max(1, box.w))
        y = box.y + rng.randrange(max(1, box.h))
    return x, y


def send_random_event(pilot: TkPilot, rng: random.Random) -> None:
    x, y = random_point(pilot, rng)
    match rng.choices(list(EVENT_WEIGHTS), list(EVENT_WEIGHTS.values()))[0]:
        case "pad":
            pad = rng.randint(1, 3)
            names = (rng.choice(PAD_BUTTONS),)
            pilot.launcher.shell.receive(Press(names, device=Device.PAD, pad=pad))
            if pilot.is_open:
                pilot.launcher.shell.receive(Release(names, Device.PAD, pad))
        case "paste":
            pilot.type(rng.choice(TEXTS_TO_PASTE))
        case "drop":
            home = Paths.find().home
            files = sorted(home.parent.glob("*")) + sorted(home.glob("*/*"))
            pilot.launcher.shell.receive(Drop((str(rng.choice(files)),)))
        case "key":
            pilot.keys(rng.choice(KEYS))
        case "click":
            pilot.click_at(x, y, rng.choice(BUTTON_NUMBERS))
        case "half click":
            pilot.generate(rng.choice(["<ButtonPress-1>", "<ButtonRelease-1>"]), x=x, y=y)
        case "move":
            pilot.generate("<Motion>", x=x, y=y)
        case "wait":
            for _ in range(12):
                pilot.advance_clock()
            pilot.wait(0.02)
        case "focus":
            pilot.root.focus_set()
            pilot.wait()
            if pilot.is_open:
                pilot.driver.listener.take_focus()
        case "resize" if sys.platform == "linux":  # elsewhere the system may refuse a size
            pilot.resize(*rng.choice(WINDOW_SIZES))


def jump_to_a_screen(pilot: TkPilot, rng: random.Random) -> None:
    """Go straight to a screen, since chance alone would seldom find the deeper ones."""
    routes = pilot.launcher.routes
    games = list(pilot.arcade.registry.games.values())

    def begin_championship(game: LoadedGame) -> None:
        routes.start_championship(game)

    def invite_friend(game: LoadedGame) -> None:
        round_ = Round.deal(game, game.config.options_for_two or {})
        round_.elsewhere = frozenset([rng.choice(list(round_.players))])
        routes.play_round(round_)

    jumps: list[Callable[[], object]] = [
        routes.open_shop,
        routes.open_plugins,
        routes.open_settings,
        routes.join_friend,
        partial(routes.open_listing, None),
    ]
    if games:  # the monkey may have disabled them all
        chosen = rng.choice(games)
        pages = (
            routes.play,
            routes.open_daily,
            routes.open_scores,
            routes.open_replays,
            routes.open_options,
            routes.open_keys,
            routes.open_themes,
            routes.open_listing,
            routes.open_listing,
        )
        jumps += [partial(page, chosen) for page in pages]
    with_boards = [game for game in games if game.config.board]
    with_lessons = [game for game in games if game.config.lessons]
    for_two = [game for game in games if game.config.options_for_two is not None]
    for suitable_games, page in (
        (with_boards, routes.open_editor),
        (with_lessons, routes.start_lessons),
        (for_two, begin_championship),
        (for_two, invite_friend),
    ):
        if suitable_games:
            jumps += [partial(page, rng.choice(suitable_games))] * 2
    with pilot.launcher.shell.handling():
        pilot.to_gallery()
        rng.choice(jumps)()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
