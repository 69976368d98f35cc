"""Mad Bomber, after Doug Lowe (1994). A variant subclasses `Bomber`."""

from pathlib import Path

from typein import Game, hookimpl
from typein_bomber._bots import BOTS
from typein_bomber._engine import Bomber
from typein_bomber._formats import FORMATS
from typein_bomber._view import BomberView

__all__ = ["Bomber"]


@hookimpl
def typein_games() -> list[Game]:
    here = Path(__file__).parent
    return [
        Game(
            config=here / "config.toml",
            glyphs=here / "glyphs.toml",
            engine=Bomber,
            view=BomberView,
            formats=FORMATS,
            bots=BOTS,
            listing=here / "listing",
        )
    ]
