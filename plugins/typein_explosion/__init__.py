"""Explosion, after Robert Gilder (1984). A variant subclasses `Explosion`."""

from pathlib import Path

from typein import Game, hookimpl
from typein_explosion import _ladder, _original, _puzzle, _view
from typein_explosion._engine import Explosion

__all__ = ["Explosion"]


@hookimpl
def typein_games() -> list[Game]:
    here = Path(__file__).parent
    return [
        Game(
            config=here / "config.toml",
            glyphs=here / "glyphs.toml",
            engine=Explosion,
            view=_view.ExplosionView,
            bots={
                "easy": _ladder.easy,
                "1984": _original.original,
                "hard": _ladder.hard,
                "master": _ladder.master,
            },
            daily=_puzzle.puzzle,
        )
    ]
