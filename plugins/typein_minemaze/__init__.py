"""Mine Maze, after Stephen Vermeulen (1981). A variant subclasses `MineMaze`."""

from pathlib import Path

from typein import Game, hookimpl
from typein_minemaze._bots import BOTS
from typein_minemaze._engine import MineMaze
from typein_minemaze._view import MineMazeView

__all__ = ["MineMaze"]


@hookimpl
def typein_games() -> list[Game]:
    here = Path(__file__).parent
    return [
        Game(
            config=here / "config.toml",
            glyphs=here / "glyphs.toml",
            engine=MineMaze,
            view=MineMazeView,
            bots=BOTS,
            listing=here / "listing",
        )
    ]
