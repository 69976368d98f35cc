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
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from multiprocessing import resource_tracker
from pathlib import Path
from types import ModuleType
from typing import NoReturn
from unittest.mock import patch
from urllib.request import OpenerDirector

from network.memory import MemoryLink
from network.switchboard import Switchboard, meeting_in_memory
from pilots.real import TkPilot
from scratch_desktop import scratch_desktop
from screen_walk import EXAMPLES, add_sample_data
from typein._base import disk, toml
from typein._base.document import WindowMemory
from typein._base.errors import UserError
from typein._base.i18n import tr
from typein._base.keys import BUTTON_LABELS
from typein._base.paths import Paths
from typein._desktop import shortcut
from typein._install.job import Job
from typein._play import share_code
from typein._play.bots import LocalBots
from typein._play.championship import Championship, Leg
from typein._play.pack import Pack
from typein._play.round import Challenge, Player, ResultToBeat, Round
from typein._plugins import listing_plugin
from typein._plugins.discovery import RECEIPT
from typein._plugins.listing_pages import starting_pages
from typein._plugins.loaded_game import LoadedGame
from typein._plugins.registry import Registry
from typein._screens.file_picker import FilePicker
from typein._screens.play.by_message import MessageScreen
from typein._screens.settings.theme_draft import ThemeDraft
from typein._screens.settings.theme_editor import ThemeEditor
from typein._screens.together.joining import JoinPage
from typein._store import by_message
from typein._store.arcade import Arcade
from typein._store.roster import Roster
from typein._store.storage import Storage
from typein._together.bot_side import played_by_bot
from typein._together.guest import Guest
from typein._together.host import Host
from typein._together.messages import GREETING
from typein._together.party import Party
from typein._together.shared_round import SharedRound
from typein._ui.events import Device, Drop, Press, Release
from typein._ui.screen import Screen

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
NAMES = ["Ann", "ann", "Zoë", "[$x] {"]
PACK = Pack('id = "packed"\nextends = "bomber"', "sky", 'extends = "pet"', {"reveal": ("x",)})
TEXTS_TO_PASTE = [
    *NAMES,
    share_code.write(PACK),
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
    "rename": 0.2,
}
BUTTON_NUMBERS = [*[1] * 9, 2, 3, 4, 5]
EVENTS_PER_JUMP = 40
EVENTS_PER_RESET = 1000
EVENTS_PER_REPORT = 10_000
HANG_SECONDS = 30  # seconds for one event, after which the window counts as hung


def main(events: int = 100_000, seed: int = 1) -> None:
    faulthandler.enable()  # so that a crash inside Tk names our line
    with scratch_desktop() as scratch:
        add_sample_data()
        install_examples(scratch)
        if sys.platform != "win32":
            resource_tracker.ensure_running()  # multiprocessing keeps it until the program ends
        processes_before = child_processes()
        with confined_to(scratch), only_supplied_rules(), meeting_in_memory() as switchboard:
            rng = random.Random(seed)
            events_by_screen = send_events(events, rng, scratch / "arcade", switchboard)
        if left_behind := child_processes() - processes_before:
            sys.exit(f"processes left behind: {left_behind}")
    print(f"{events} events, no fault. Events by screen: {dict(events_by_screen.most_common())}")
    print(f"Screens that had none: {sorted(kinds_of(Screen) - events_by_screen.keys())}")


def kinds_of(screen: type[Screen]) -> set[str]:
    """Return the names of the imported screens that come from this one, and have no subclass."""
    subclasses = screen.__subclasses__()
    return set().union(*map(kinds_of, subclasses)) if subclasses else {screen.__name__}


def install_examples(scratch: Path) -> None:
    """Install copies of the example plugins, so that the originals can come to no harm."""
    shutil.copy(EXAMPLES / "colosseum.toml", scratch)
    disk.write(scratch / "skies/dawn.toml", b'extends = "dos"')  # a pack of themes
    disk.write(scratch / "skies/dusk.toml", b'extends = "dawn"')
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
    """A bot at another computer, which now and then asks, answers, is cut off or leaves."""

    def __init__(self, party: Party, link: MemoryLink) -> None:
        self._party = party
        self._link = link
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


def round_for_two(game: LoadedGame, rng: random.Random) -> Round:
    return Round.deal(game, game.config.options_for_two or {}, seed=rng.getrandbits(32))


def games_for_two(pilot: TkPilot) -> list[LoadedGame]:
    games = pilot.arcade.registry.games.values()
    return [game for game in games if game.config.options_for_two is not None]


def new_friends(pilot: TkPilot, rng: random.Random, switchboard: Switchboard) -> Iterator[Friend]:
    """Yield a guest for each invitation and, at times, a host whom the window then joins."""
    registry = pilot.arcade.registry
    for code in switchboard.waiting:
        link = switchboard.join(code, GREETING)
        yield Friend(Guest(registry, link, "Friend"), link)
    if isinstance(pilot.top, JoinPage) and games_for_two(pilot) and rng.random() < 0.2:
        round_ = round_for_two(rng.choice(games_for_two(pilot)), rng)
        seat = rng.choice(list(round_.players))
        round_.elsewhere = frozenset([seat])
        host = Host(registry, round_)
        link = switchboard.invite(GREETING)
        host.invite(seat, link)
        with pilot.launcher.shell.handling():
            pilot.to_gallery()
            pilot.launcher.routes.join_friend(switchboard.codes[-1], rng.choice(NAMES))
        pilot.keys("Return")
        yield Friend(host, link)


def send_letter(pilot: TkPilot, round_: Round, seats: Collection[str]) -> None:
    """Let a bot move in these seats of a game by message, and give the window its code."""
    while round_.active and round_.active[0] in seats and not round_.is_real_time:
        LocalBots(round_).move(round_.active[0], round_.game.weakest_bot)
        round_.settle()
    code = share_code.write(by_message.letter_of(pilot.arcade.registry, round_))
    pilot.launcher.routes.opener().open_all([code])


def reply_to_letter(pilot: TkPilot) -> None:
    for screen in pilot.game_screens[-1:]:
        if isinstance(screen, MessageScreen) and screen.session.is_waiting:
            with pilot.launcher.shell.handling():
                send_letter(pilot, screen.round.copy(), screen.round.elsewhere)


def rename_in_another_copy(rng: random.Random) -> None:
    """Rename or merge somebody, as `typein people rename` does while the window is open."""
    paths = Paths.find()
    with closing(Storage(paths)) as storage, suppress(UserError):  # the lock may be held
        roster = Roster(Arcade.load(paths), storage, WindowMemory.load(paths))
        if members := roster.members():
            old = rng.choice(members).name
            new, _is_merge = roster.new_name(old, rng.choice(NAMES))
            list(roster.rename_in_steps(old, new))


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
        if pilot.is_open and rng.random() < 0.5:
            friends += new_friends(pilot, rng, switchboard)
        if pilot.is_open and rng.random() < 0.2:
            reply_to_letter(pilot)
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
        case "rename":
            rename_in_another_copy(rng)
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


def mix_championship(pilot: TkPilot, first_game: LoadedGame) -> None:
    """Open the standings of a new championship, which goes on to one more game."""
    others = [game for game in games_for_two(pilot) if game is not first_game]
    games = [first_game, *others[:1]]
    legs = [Leg.of(game, game.config.options_for_two or {}) for game in games]
    championship = Championship(legs, list(map(Player, NAMES[1:])))
    save_file = pilot.launcher.storage.new_save_file(championship)
    pilot.launcher.routes.championship_flow().show_standings(championship, save_file)


def jump_to_a_screen(pilot: TkPilot, rng: random.Random) -> None:
    """Go straight to a screen, since chance alone would seldom find the deeper ones."""
    routes = pilot.launcher.routes
    games = list(pilot.arcade.registry.games.values())

    def invite_friend(game: LoadedGame) -> None:
        round_ = round_for_two(game, rng)
        round_.elsewhere = frozenset([rng.choice(list(round_.players))])
        routes.play_round(round_)

    def play_by_message(game: LoadedGame) -> None:
        round_ = round_for_two(game, rng)
        routes.start_by_message(round_, [rng.choice(list(round_.players))])

    def get_first_letter(game: LoadedGame) -> None:
        round_ = round_for_two(game, rng)
        by_message.give_to_friends(round_, list(round_.players)[1:])
        send_letter(pilot, round_, round_.people)

    def share_the_keyboard(game: LoadedGame) -> None:
        players = dict(zip(game.config.seats, map(Player, NAMES[1:]), strict=False))
        routes.play_round(Round.deal(game, game.config.options_for_two or {}, players))

    def edit_theme(game: LoadedGame) -> None:
        themes = pilot.arcade.themes
        draft = ThemeDraft.load(themes, themes.create(f"Mine {rng.getrandbits(32)}", "dos"))
        ThemeEditor(pilot.launcher.shell.stack, pilot.arcade, draft, game).open()
        downs = rng.choice([1, 2])  # to the glyphs, or to the first colour
        pilot.keys(*["Down"] * downs, "Return")

    def delete_replays() -> None:
        routes.open_replays(None)
        pilot.wait()
        if any(node.label == tr("Delete several") for node in pilot.nodes):
            pilot.click(tr("Delete several"))

    jumps: list[Callable[[], object]] = [
        routes.open_shop,
        routes.open_plugins,
        routes.open_settings,
        routes.open_players,
        routes.open_players,
        routes.start_championship,
        routes.join_friend,
        delete_replays,
        partial(routes.open_listing, None),
        partial(routes.save_as_my_game, starting_pages(None)),
        partial(routes.opener().open_all, [share_code.write(PACK)]),
        partial(routes.opener().open_all, [str(Paths.find().home.with_name("skies"))]),
    ]
    pages_of_any_game = [
        routes.play,
        routes.open_game_page,
        routes.open_daily,
        routes.open_scores,
        routes.open_replays,
        routes.open_options,
        routes.open_keys,
        routes.open_themes,
        edit_theme,
        routes.open_listing,
        routes.open_listing,
        routes.make_variant,
    ]
    registry = pilot.arcade.registry
    pages_by_games: list[tuple[list[LoadedGame], Sequence[Callable[[LoadedGame], object]]]] = [
        (games, pages_of_any_game),
        ([game for game in games if game.config.board], [routes.open_editor] * 2),
        ([game for game in games if game.config.lessons], [routes.start_lessons]),
        ([game for game in games if game.config.hidden_information], [share_the_keyboard]),
        (list(filter(registry.is_variant, games)), [routes.edit_variant]),
        (list(filter(registry.is_own, games)), [routes.open_game_page, routes.share_variant]),
        (games_for_two(pilot), [routes.start_championship, invite_friend, invite_friend]),
        (games_for_two(pilot), [play_by_message, get_first_letter]),
        (games_for_two(pilot), [partial(mix_championship, pilot)]),
    ]
    for suitable_games, pages in pages_by_games:
        if suitable_games:  # the monkey may have disabled them all
            jumps += [partial(page, rng.choice(suitable_games)) for page in pages]
    with pilot.launcher.shell.handling():
        pilot.to_gallery()
        rng.choice(jumps)()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
