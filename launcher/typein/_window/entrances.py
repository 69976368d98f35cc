"""The three ways into the window. Each refuses a mistake before any window opens."""

from collections.abc import Mapping
from pathlib import Path

from typein._files.log import complain
from typein._user.arcade import Arcade
from typein._window.app import App
from typein._window.browsing.gallery import Gallery
from typein._window.rows import Button
from typein._window.window import Window


def open_gallery(safe_mode: bool = False, window: Window | None = None) -> App:
    app = App(Arcade(safe_mode), window)
    for failure in app.arcade.registry.failures:
        complain(failure)
    Gallery(app).open()
    return app


def open_game(
    name: str,
    given: Mapping[str, object],
    seed: int | None = None,
    theme: str | None = None,
    safe_mode: bool = False,
) -> App:
    from typein._window.dialogs import Message
    from typein._window.playing.sitting import Sitting

    arcade = Arcade(safe_mode)
    game = arcade.registry.game(name)
    fixed = game.config.read_options(given)
    game.build(arcade.settings.options(game) | fixed)
    arcade.forced_theme = theme and arcade.themes.find(theme)
    app = App(arcade)
    sitting = Sitting(app, game, fixed, seed)
    own = [entry for entry in app.storage.unfinished() if entry.game == game.id]
    saves = [entry.path for entry in own if not entry.is_championship]
    with app.handling():
        if saves and not fixed and seed is None:
            answers = (
                Button("Continue", lambda: sitting.resume(saves[0])),
                Button("New game", sitting.begin),
            )
            offer = Message(app, game.title, "You left a game unfinished.", *answers)
            offer.game = game
            offer.open()
        else:
            sitting.begin()
    return app


def open_file(path: Path, safe_mode: bool = False) -> App:
    from typein._play import record
    from typein._window.playing.replay import open_round

    arcade = Arcade(safe_mode)
    record.load(path, arcade.registry.games)
    app = App(arcade)
    with app.handling():
        open_round(app, *app.storage.open_round(path, arcade.registry.games))
    return app
