"""Explosion, after Robert Gilder (1984). A variant subclasses `Explosion`."""

from pathlib import Path

from typein import Game, hookimpl
from typein_explosion._bots import BOTS
from typein_explosion._daily import daily_puzzle
from typein_explosion._engine import Explosion
from typein_explosion._view import ExplosionView

__all__ = ["Explosion"]


@hookimpl
def typein_games() -> list[Game]:
    here = Path(__file__).parent
    return [
        Game(
            config=here / "config.toml",
            glyphs=here / "glyphs.toml",
            engine=Explosion,
            view=ExplosionView,
            bots=BOTS,
            listing=here / "listing",
            daily=daily_puzzle,
        )
    ]
