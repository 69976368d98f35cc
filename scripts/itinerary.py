"""A walk through every screen of the real window, with something to show on each."""

import shutil
from collections.abc import Iterator
from pathlib import Path

from stage import settle, sit_down, tap, to_gallery
from typein._files import disk
from typein._files.folders import home
from typein._games.loaded_game import LoadedGame
from typein._games.registry import Registry
from typein._install.source import Source
from typein._play.bots import LocalBots
from typein._play.championship import Championship
from typein._play.match import match_options, play_out
from typein._play.round import Player, Round
from typein._user.storage import Storage
from typein._window.app import App
from typein._window.browsing.menus import open_place
from typein._window.browsing.scores import ScoresPage
from typein._window.customising.installing import install
from typein._window.customising.keys import KeysPage
from typein._window.customising.options import OptionsPage
from typein._window.customising.theme_editor import ThemeEditor
from typein._window.playing.championship import EntryPage
from typein._window.playing.game import GameScreen
from typein._window.playing.replay import ReplayScreen
from typein._window.playing.result import ResultDialog
from typein._window.playing.sitting import Sitting
from typein._window.playing.standings import StandingsPage
from typein._window.progress import Progress

EXAMPLES = Path(__file__).parent.parent / "plugins" / "examples"
ENTRANTS = [Player("Player 1"), Player("Player 2"), Player("Hard computer", "hard")]
LARGE = {"bomber": {"rows": 16, "columns": 30, "bombs": 99}, "explosion": {"size": 8}}


def furnish() -> None:
    """Give the user's folder scores, replays, saves, a theme, and a good and a bad variant."""
    storage = Storage()
    for game in Registry().games.values():
        for seed in range(4):
            played = finished(game, seed)
            storage.finish(played, None)
        storage.save(played := under_way(game), storage.new_slot(played))
    storage.close()
    disk.write(home() / "themes/night.toml", b'title = "Night"\nextends = "dos"')
    disk.write(home() / "variants/typo.toml", b'id = "typo"\nextends = "bombr"')
    shutil.copy(EXAMPLES / "colosseum.toml", home() / "variants")


def finished(game: LoadedGame, seed: int) -> Round:
    """Bots play it, and then the people who usually sit there take the credit."""
    bots = dict.fromkeys(game.config.seats, Player("", game.config.bots["demo"]))
    played = play_out(Round(game, match_options(game), bots, seed))
    played.players = {key: Player(seat.name) for key, seat in game.config.seats.items()}
    played.ms = 31_400 + 2_700 * seed
    return played


def under_way(game: LoadedGame, **options: object) -> Round:
    played = Round(game, options, seed=11)
    for _ in range(9):
        LocalBots(played).move(played.active[0], game.config.bots["demo"])
        played.tick() if played.live else played.settle()
    return played


def every_screen(app: App) -> Iterator[str]:
    """Each name is given while its screen is on show."""
    for stops in (_launcher, _plugins, _editors, _championship):
        yield from stops(app)
    for name in ("bomber", "explosion", "minemaze"):
        for leg in (_about, _in_play, _afterwards):
            yield from (f"{name}-{stop}" for stop in leg(app, app.arcade.registry.game(name)))
    to_gallery(app)


def _launcher(app: App) -> Iterator[str]:
    to_gallery(app)
    settle(app, 0.4)
    yield "gallery"
    tap(app, "m", "a", "z")
    yield "find"
    tap(app, "Escape", "Escape")
    yield "quit"
    tap(app, "Escape", "Right", "space")
    yield "menu"
    for place in ("Help", "Themes", "Keys", "Replays", "Settings"):
        to_gallery(app)
        open_place(app, place)
        yield place.lower()


def _plugins(app: App) -> Iterator[str]:
    to_gallery(app)
    open_place(app, "Plugins")
    yield "plugins"
    tap(app, "Return")
    yield "picker"
    tap(app, "Escape", "Down", "Return")
    yield "prompt"
    tap(app, "Escape", "End", "Return")
    yield "failed-plugin"
    tap(app, "Escape")
    install(app, Source("name", "typein-snake"))
    yield "trust"
    tap(app, "Escape")
    progress = Progress(app, "Installing")
    progress.status, progress.share = "Fetching typein-snake…", 0.4
    progress.open()
    yield "progress"


def _editors(app: App) -> Iterator[str]:
    to_gallery(app)
    ThemeEditor(app, "night", None).open()
    yield "theme-editor"
    tap(app, "Down", "Return", "Down", "Down")
    yield "glyph-editor"
    tap(app, "Escape", "Down", "Return")
    yield "colour-picker"
    to_gallery(app)
    KeysPage(app, app.arcade.registry.game("minemaze")).open()
    tap(app, "Down", "Return")
    yield "key-capture"
    tap(app, "equal")
    yield "key-clash"


def _championship(app: App) -> Iterator[str]:
    game = app.arcade.registry.game("minemaze")
    to_gallery(app)
    EntryPage(app, game).open()
    yield "entrants"
    contest = Championship(game, {}, ENTRANTS, seed=1)
    for stop, winners in (
        ("standings", ["ball", "circle", None, "ball"]),
        ("champion", ["ball"] * 2),
    ):
        for winner in winners:
            contest.finish(winner)
        to_gallery(app)
        StandingsPage(app, contest, app.storage.new_slot(contest)).open()
        yield stop


def _about(app: App, game: LoadedGame) -> Iterator[str]:
    for stop, page in (("options", OptionsPage), ("keys", KeysPage), ("scores", ScoresPage)):
        to_gallery(app)
        page(app, game).open()
        yield stop
    to_gallery(app)
    Sitting(app, game).begin()
    yield "start"
    if not isinstance(app.top, GameScreen):
        sit_down(app, Round(game, {}, seed=1))
        yield "opening"


def _in_play(app: App, game: LoadedGame) -> Iterator[str]:
    screen = sit_down(app, under_way(game))
    sessions = [screen.session]
    yield "play"
    for key, adviser in (("h", screen.advisers.hint), ("o", screen.advisers.overlay)):
        if adviser.bot:
            tap(app, key)
            settle(app, until=lambda: adviser.advice)
            yield f"advice-{key}"
    for stop, key in (("pause", "p"), ("help", "F1"), ("leave", "Escape")):
        tap(app, key)
        yield stop
        tap(app, "Escape")
    if game.id in LARGE:
        sessions.append(sit_down(app, under_way(game, **LARGE[game.id])).session)
        yield "large"
    to_gallery(app)
    for session in sessions:
        session.throw_away()


def _afterwards(app: App, game: LoadedGame) -> Iterator[str]:
    endings = {"result": finished(game, 5)}
    if len(game.config.seats) == 1:
        endings["loss"] = play_out(under_way(game))
    for stop, played in endings.items():
        screen = sit_down(app, played)
        settle(app, until=lambda: isinstance(app.top, ResultDialog) and app.top.ready)
        settle(app, until=lambda: not screen.advisers.review.is_thinking)
        yield stop
    to_gallery(app)
    ReplayScreen(app, endings["result"]).open()
    tap(app, "space", "Next", "Next", "Next", "Next")
    yield "replay"
    tap(app, "e")
    yield "export"
