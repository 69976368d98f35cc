"""A walk through every screen of the launcher, with something to show on each.

Each part of the walk is a generator, which yields a screen's name while that screen is on show.
"""

import shutil
from collections.abc import Callable, Iterator
from pathlib import Path

from network.switchboard import meeting_in_memory
from pilots.pilot import Pilot
from typein._base import disk
from typein._base.i18n import tr
from typein._base.paths import Paths
from typein._play import share_code
from typein._play.bots import LocalBots, match_options, play_out
from typein._play.championship import Championship, Leg
from typein._play.pack import Pack
from typein._play.round import Challenge, Player, ResultToBeat, Round
from typein._plugins.listing_pages import starting_pages
from typein._plugins.loaded_game import LoadedGame
from typein._plugins.registry import Registry
from typein._screens.play.casual import ask_about_earlier_games
from typein._screens.play.game import GameScreen
from typein._screens.play.handover import HandoverScreen
from typein._screens.settings.theme_draft import ThemeDraft
from typein._screens.settings.theme_editor import ThemeEditor
from typein._screens.shop.catalogues import CataloguesPage
from typein._store.storage import Storage
from typein._together.guest import Guest
from typein._together.host import Host
from typein._together.messages import GREETING
from typein._together.party import Party
from typein._ui.dialogs import Progress, show_message
from typein._ui.form import Form
from typein._ui.screen_keyboard import ScreenKeyboard

EXAMPLES = Path(__file__).parent.parent / "plugins" / "examples"
ENTRANTS = [Player("Player 1"), Player("Player 2"), Player("Hard computer", "hard")]
ARENA = """
######################## #......................# #..####..........####..# #..#................#..#
#..#...*........*...#..# #......................# #.........####.........# #..B................C..#
#.........####.........# #......................# #..#...*........*...#..# #..#................#..#
#..####..........####..# #......................# ########################
"""
LARGE_BOARDS = {"bomber": {"rows": 16, "columns": 30, "bombs": 99}, "explosion": {"size": 8}}


def add_sample_data() -> None:
    """Give the user's folder scores, replays, saves, a theme, and a good and a bad variant."""
    paths = Paths.find()
    storage = Storage(paths)
    for game in Registry.load(paths).games.values():
        for seed in range(4):
            storage.finish(_finished_round(game, seed), None)
        unfinished = round_in_progress(game)
        storage.save(unfinished, storage.new_save_file(unfinished))
        if len(game.config.seats) == 2:
            championship = Championship([Leg.of(game, {})], ENTRANTS, seed=2)
            while not championship.over:
                championship.finish(next(iter(game.config.seats)))
            storage.finish_championship(championship, storage.new_save_file(championship))
    storage.close()
    disk.write(paths.themes / "night.toml", b'title = "Night"\nextends = "dos"')
    disk.write(paths.variants / "typo.toml", b'id = "typo"\nextends = "bombr"')
    shutil.copy(EXAMPLES / "colosseum.toml", paths.variants)


def _finished_round(game: LoadedGame, seed: int) -> Round:
    """Return a round that bots have played to its end, under the names of people."""
    bots = dict.fromkeys(game.config.seats, Player("", game.config.bots["demo"]))
    round_ = play_out(Round.deal(game, match_options(game), bots, seed))
    round_.players = {key: Player(seat.name) for key, seat in game.config.seats.items()}
    round_.ms = 31_400 + 2_700 * (3 - seed) ** 2
    return round_


def round_in_progress(game: LoadedGame, **options: object) -> Round:
    """Return a round in which a bot has made the first nine moves."""
    round_ = Round.deal(game, options, seed=11)
    for _ in range(9):
        LocalBots(round_).move(round_.active[0], game.config.bots["demo"])
        if round_.is_real_time:
            round_.tick()
        else:
            round_.settle()
    return round_


def _people(pilot: Pilot) -> Iterator[str]:
    pilot.to_gallery()
    pilot.launcher.routes.open_players()
    yield "players"
    pilot.keys("Down", "Return")
    yield "person"
    pilot.keys("Left", "Return")
    yield "person-removing"


def every_screen(pilot: Pilot) -> Iterator[str]:
    """Open each screen in turn, and yield its name while it is on show."""
    for walk in (
        _main_pages,
        _people,
        _notices,
        _plugins,
        _editors,
        _listing,
        _my_game,
        _sharing,
        _by_message,
        _inviting,
        _joining,
        _championship,
    ):
        yield from walk(pilot)
    for game_id in ("bomber", "explosion", "minemaze"):
        for game_walk in (_before_play, _in_play, _after_play):
            for stop in game_walk(pilot, pilot.arcade.registry.game(game_id)):
                yield f"{game_id}-{stop}"
    pilot.to_gallery()


def _press_button(pilot: Pilot, label: str) -> None:
    """Press a form's button without a click, since it may be scrolled out of view."""
    form = pilot.top
    assert isinstance(form, Form)
    next(button for button in form.buttons() if button.label == label).callback()
    pilot.wait()


def _main_pages(pilot: Pilot) -> Iterator[str]:
    pilot.to_gallery()
    pilot.wait(0.4)
    yield "gallery"
    pilot.keys("m", "a", "z")
    yield "find"
    pilot.keys("Escape", "Escape")
    yield "quit"
    pilot.keys("Escape")
    for game_id in ("bomber", "explosion", "minemaze", "colosseum"):
        pilot.open_game_page(game_id)
        yield f"{game_id}-page"
    pilot.keys("End")
    yield "page-end"
    routes = pilot.launcher.routes
    pages: dict[str, Callable[[], object]] = {
        "help": routes.open_help,
        "themes": routes.open_themes,
        "keys": routes.open_keys,
        "replays": routes.open_replays,
        "settings": routes.open_settings,
    }
    for stop, open_page in pages.items():
        pilot.to_gallery()
        open_page()
        yield stop
    pilot.to_gallery()
    routes.open_replays()
    _press_button(pilot, tr("Delete several"))
    pilot.keys("Return")
    yield "replays-ticked"
    pilot.keys("Delete")
    yield "replays-deleting"
    pilot.to_gallery()
    ask_about_earlier_games(pilot.top.ui, "Zoë", 42, pilot.to_gallery, pilot.to_gallery)
    yield "earlier-games"


def _notices(pilot: Pilot) -> Iterator[str]:
    pilot.to_gallery()
    ui = pilot.top.ui
    words = tr("Your games, scores and settings are saved.")
    ui.toast(words)
    yield "toast"
    ui.toast("")
    show_message(ui, tr("Quit the arcade?"), " ".join([words] * 12))
    yield "long-message"
    pilot.to_gallery()
    HandoverScreen(ui, {"one": "Ada", "two": "Grace"}, print, pilot.to_gallery).open()
    yield "pass-the-keyboard"
    pilot.to_gallery()
    ScreenKeyboard(ui, tr("Name"), "Player 1", lambda text: None).open()
    yield "letters"


def _plugins(pilot: Pilot) -> Iterator[str]:
    pilot.to_gallery()
    pilot.launcher.routes.open_plugins()
    yield "plugins"
    pilot.keys("Return")
    yield "picker"
    pilot.keys("Escape", "Down", "Return")
    yield "prompt"
    pilot.keys("Escape", "End", "Return")
    yield "failed-plugin"
    pilot.keys("Escape")
    pilot.launcher.routes.installer().install_from("typein-snake")
    yield "trust"
    pilot.keys("Escape")
    progress = Progress(pilot.top.ui, tr("Installing"))
    progress.status = "Fetching typein-snake…"
    progress.share = 0.4
    progress.open()
    yield "progress"


def _editors(pilot: Pilot) -> Iterator[str]:
    pilot.to_gallery()
    draft = ThemeDraft.load(pilot.arcade.themes, "night")
    ThemeEditor(pilot.top.ui, pilot.arcade, draft, None).open()
    yield "theme-editor"
    pilot.keys("Down", "Return", "Down", "Down")
    yield "glyph-editor"
    pilot.keys("Escape", "Down", "Return")
    yield "colour-picker"
    pilot.to_gallery()
    pilot.launcher.routes.open_keys(pilot.arcade.registry.game("minemaze"))
    pilot.keys("Down", "Return")
    yield "key-capture"
    pilot.keys("equal")
    yield "key-clash"


def _listing(pilot: Pilot) -> Iterator[str]:
    pilot.to_gallery()
    pilot.launcher.routes.open_listing(pilot.arcade.registry.game("bomber"))
    yield "listing"
    pilot.keys("F5")
    yield "listing-run"
    pilot.keys("Escape", "F1")
    yield "listing-help"
    pilot.keys("Escape", "ctrl+Tab", "ctrl+End")
    pilot.type("print(KNIHGT)")
    pilot.keys("F5")
    if isinstance(pilot.top, Form):  # it is given only once
        yield "listing-notice"
        _press_button(pilot, tr("Run"))
    yield "listing-mistake"
    pilot.keys("ctrl+z")


def _my_game(pilot: Pilot) -> Iterator[str]:
    routes = pilot.launcher.routes
    pilot.to_gallery()
    routes.open_listing(None)
    yield "listing-new"
    pages = starting_pages(None)
    routes.save_as_my_game(pages)
    yield "my-game-save"
    _press_button(pilot, tr("OK"))
    pilot.to_gallery()
    routes.save_as_my_game(pages._replace(rules=f"{pages.rules}pass"))
    _press_button(pilot, tr("OK"))
    yield "my-game-replace"
    pilot.to_gallery()
    games = pilot.arcade.registry.games.values()
    game = next(game for game in games if game.title == "Star Catcher")
    routes.share_variant(game)
    yield "my-game-share"
    pilot.to_gallery()
    routes.remove_variant(game)
    yield "my-game-remove"
    _press_button(pilot, tr("Remove"))


def _sharing(pilot: Pilot) -> Iterator[str]:
    routes = pilot.launcher.routes
    games = pilot.arcade.registry.games
    pilot.to_gallery()
    routes.open_shop()
    pilot.wait(0.3)
    yield "get-more"
    CataloguesPage(pilot.top.ui, pilot.arcade.paths).open()
    yield "catalogues"
    routes.opener().ask()
    yield "open"
    pilot.to_gallery()
    routes.open_editor(games["explosion"], "2,0,0/0,-3,0/0,1,0")
    yield "editor-fault"
    pilot.to_gallery()
    routes.open_editor(games["minemaze"], ARENA)
    yield "editor"
    _press_button(pilot, tr("More"))
    yield "editor-menu"
    pilot.keys("Escape", "ctrl+c")
    yield "share-code"
    pilot.to_gallery()
    routes.make_variant(games["bomber"])
    yield "make-variant"
    pilot.to_gallery()
    routes.edit_variant(games["colosseum"])
    yield "edit-variant"
    pilot.to_gallery()
    routes.remove_variant(games["colosseum"])
    yield "remove-variant"
    pilot.to_gallery()
    variant = 'id = "tiny"\ntitle = "Tiny"\nextends = "bomber"'
    pack = Pack(variant, theme_name="pet", keys={"reveal": ("x",)})
    routes.opener().open_all([share_code.write(pack)])
    yield "take-extras"
    pilot.to_gallery()
    themes = pilot.arcade.paths.home / "skies"
    disk.write(themes / "dawn.toml", b'title = "Dawn"\nextends = "dos"')
    disk.write(themes / "dusk.toml", b'title = "Dusk"\nextends = "dawn"')
    routes.opener().open_all([str(themes)])
    yield "theme-pack"
    pilot.to_gallery()
    routes.open_options(games["minemaze"])
    pilot.wait()
    pilot.choose(games["minemaze"].config.options["layout"].label)
    pilot.keys("Return")
    yield "board-menu"
    pilot.to_gallery()
    routes.share_variant(games["colosseum"])
    yield "share-variant"
    _press_button(pilot, tr("Export a file"))
    yield "export"
    pilot.to_gallery()
    routes.open_daily(games["bomber"])
    yield "daily"
    routes.open_daily(games["explosion"])
    pilot.wait()
    pilot.choose(tr("Day"))
    pilot.keys("Left")
    yield "daily-past"
    routes.start_challenge(
        Challenge("bomber", {"layout": "*../.../..."}, to_beat=ResultToBeat("Player 2", 95))
    )
    pilot.wait()
    pilot.click_cell("reveal 3 3")
    pilot.until_result()
    yield "challenge-result"


def _let_friend_answer(pilot: Pilot, friend: Party) -> None:
    for _ in range(4):
        friend.poll()
        pilot.wait(0.06)


def _by_message(pilot: Pilot) -> Iterator[str]:
    routes = pilot.launcher.routes
    round_ = Round.deal(pilot.arcade.registry.game("explosion"), {"first": "two"}, seed=1)
    pilot.to_gallery()
    routes.start_by_message(round_, {"two"})
    session = pilot.game.session
    pilot.until(lambda: not pilot.is_at_game, hurry=True)
    yield "message-send"
    pilot.top.close()
    yield "message-board"
    pilot.keys("Return")
    yield "message-waiting"
    pilot.to_gallery()
    routes.paste_code()
    yield "message-own-code"
    pilot.to_gallery()
    pilot.launcher.storage.discard(session.save_file)


def round_with_friend(game: LoadedGame) -> Round:
    own_seat, friends_seat = game.config.seats
    round_ = Round.deal(game, {}, {own_seat: Player("Player 1")}, seed=1)
    round_.elsewhere = frozenset({friends_seat})
    return round_


def _inviting(pilot: Pilot) -> Iterator[str]:
    routes = pilot.launcher.routes
    round_ = round_with_friend(pilot.arcade.registry.game("explosion"))
    with meeting_in_memory() as switchboard:
        pilot.to_gallery()
        routes.play_round(round_, pilot.launcher.storage.new_save_file(round_))
        yield "friend-continue"
        pilot.to_gallery()
        routes.play_round(round_)
        yield "friend-where"
        pilot.keys("Down", "Return")
        yield "friend-code-nearby"
        switchboard.join(switchboard.codes[-1], {"protocol": 0})
        pilot.wait(0.1)
        yield "friend-must-update"
        pilot.keys("Escape", "Up", "Return")
        yield "friend-code"
        link = switchboard.join(switchboard.codes[-1], GREETING)
        friend = Guest(pilot.arcade.registry, link, "Zoë")
        _let_friend_answer(pilot, friend)
        yield "friend-play"
        link.cut()
        pilot.wait(0.1)
        yield "friend-cut"
        link.mend()
        pilot.keys("Return")
        friend.ask("hints")
        _let_friend_answer(pilot, friend)
        yield "friend-asks"
        _press_button(pilot, tr("No"))
        pilot.keys("Escape")
        yield "friend-leaving"
        session = pilot.game.session
        friend.leave()
        pilot.wait(0.1)
        yield "friend-left"
        session.throw_away()


def _joining(pilot: Pilot) -> Iterator[str]:
    registry = pilot.arcade.registry
    with meeting_in_memory() as switchboard:
        pilot.to_gallery()
        pilot.launcher.routes.join_friend()
        yield "friend-join"
        round_ = round_with_friend(registry.game("minemaze"))
        friend = Host(registry, round_)
        friend.invite("circle", switchboard.invite(GREETING))
        pilot.type(switchboard.codes[-1])
        pilot.keys("Return")
        yield "friend-joining"
        _let_friend_answer(pilot, friend)
        yield "friend-paused"


def _championship(pilot: Pilot) -> Iterator[str]:
    game = pilot.arcade.registry.game("minemaze")
    pilot.to_gallery()
    host = pilot.launcher.routes.championship_flow()
    host.ask_for_entrants([game])
    yield "entrants"
    championship = Championship([Leg.of(game, {})], ENTRANTS, seed=1)
    winners_before: dict[str, list[str | None]] = {
        "standings": ["ball", "circle", None, "ball"],
        "champion": ["ball", "ball"],
    }
    for stop, winners in winners_before.items():
        for winner in winners:
            championship.finish(winner)
        pilot.to_gallery()
        host.show_standings(championship, pilot.launcher.storage.new_save_file(championship))
        yield stop
    legs = [Leg.of(game, {}), Leg.of(pilot.arcade.registry.game("explosion"), {})]
    tied = Championship(legs, ENTRANTS[:2], seed=1)
    while not tied.in_decider:
        tied.finish(None)
    missing = Championship([legs[0]._replace(game=None), legs[1]], ENTRANTS, seed=1)
    for stop, evening in {"decider": tied, "game-missing": missing}.items():
        pilot.to_gallery()
        host.show_standings(evening, pilot.launcher.storage.new_save_file(evening))
        yield stop


def _before_play(pilot: Pilot, game: LoadedGame) -> Iterator[str]:
    routes = pilot.launcher.routes
    pages: dict[str, Callable[[LoadedGame], object]] = {
        "options": routes.open_options,
        "keys": routes.open_keys,
        "scores": routes.open_scores,
    }
    for stop, open_page in pages.items():
        pilot.to_gallery()
        open_page(game)
        yield stop
    pilot.click(tr("Statistics"))
    yield "statistics"
    pilot.to_gallery()
    routes.play(game)
    yield "start"
    if not isinstance(pilot.top, GameScreen):
        pilot.show_round(Round.deal(game, {}, seed=1))
        yield "opening"
    for number in range(len(game.config.lessons)):
        pilot.to_gallery()
        routes.start_lessons(game, number)
        yield f"lesson-{number + 1}"


def _in_play(pilot: Pilot, game: LoadedGame) -> Iterator[str]:
    screen = pilot.show_round(round_in_progress(game))
    sessions = [screen.session]
    yield "play"
    advisers = screen.session.advisers
    for key, adviser in (("h", advisers.hint), ("o", advisers.overlay)):
        if adviser.bot:
            pilot.keys(key)
            pilot.until(lambda: adviser.advice)
            yield f"advice-{key}"
    for stop, key in (("pause", "p"), ("help", "F1")):
        pilot.keys(key)
        yield stop
        pilot.keys("Escape")
    if game.id in LARGE_BOARDS:
        sessions.append(pilot.show_round(round_in_progress(game, **LARGE_BOARDS[game.id])).session)
        yield "large"
    pilot.to_gallery()
    for session in sessions:
        session.throw_away()


def _after_play(pilot: Pilot, game: LoadedGame) -> Iterator[str]:
    endings = {"result": _finished_round(game, 5)}
    if len(game.config.seats) == 1:
        endings["loss"] = play_out(round_in_progress(game))
    for stop, round_ in endings.items():
        screen = pilot.show_round(round_)
        pilot.until_result()
        pilot.until(lambda: not screen.session.advisers.review.is_thinking)
        yield stop
    _press_button(pilot, tr("More"))
    yield "result-menu"
    pilot.to_gallery()
    pilot.launcher.routes.watch(endings["result"])
    pilot.keys("space", "Next", "Next", "Next", "Next")
    yield "replay"
    pilot.keys("e")
    yield "export"
    pilot.keys("Escape", "Tab")
    yield "replay-menu"
