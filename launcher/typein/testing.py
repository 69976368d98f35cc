"""Helpers for a game's own tests, which build its engine, draw its states and check it.

None of them needs a display. Each takes a `Game`, or the id of an installed one.
"""

from typing import Any as _Any

from typein._api.engine import Engine as _Engine
from typein._api.hooks import Game as _Game
from typein._base.errors import UserError as _UserError
from typein._base.paths import Paths as _Paths
from typein._check.conformance import Request as _Request
from typein._check.conformance import check_game as _check_game
from typein._check.loading import load_game as _load_game
from typein._check.loading import parent_of as _parent_of
from typein._check.picture import Picture as _Picture
from typein._graphics.theme_library import ThemeLibrary as _ThemeLibrary

__all__ = ["check", "engine", "picture"]


def check(game: _Game | str) -> None:
    """Check a game by playing it at random, as `typein plugin check` does::

        def test_my_game():
            check("my-game")

    At the first fault it raises AssertionError, with the moves that reproduce it.
    """
    paths = _Paths.find()
    try:
        registry, loaded = _load_game(paths, game)
        library = _ThemeLibrary.load(paths, registry.plugins)
        _check_game(loaded, _parent_of(registry, loaded), library, _Request())
    except _UserError as error:
        raise AssertionError(str(error)) from error


def engine(game: _Game | str, **options: object) -> _Engine[_Any]:
    """Return a game's engine, with these options over its defaults::

        rules = engine("explosion", size=4)
        state = rules.start(Rng(1))

    A wrong id, option or value raises ValueError. The engine's own `OptionError` is passed on.
    """
    try:
        _, loaded = _load_game(_Paths.find(), game)
        given = loaded.config.read_options(options)
    except _UserError as error:
        raise ValueError(str(error)) from error
    return loaded.engine(loaded.config.defaults | given)


def picture(
    game: _Game | str, state: _Any, *, viewer: str | None = None, **options: object
) -> _Picture:
    """Draw a state with the game's view, and return a picture that has `text` and `image()`.

    Give it the same options as the engine that made the state. `viewer` is the seat whose secrets
    may show, or None for an onlooker.
    """
    try:
        registry, loaded = _load_game(_Paths.find(), game)
        return _Picture.draw(registry, loaded, state, options, viewer)
    except _UserError as error:
        raise ValueError(str(error)) from error
