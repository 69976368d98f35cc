"""The picture of one state, as a game's tests get it."""

from collections.abc import Mapping
from typing import Any, Self

from PIL import Image

from typein._base.errors import UserError, match_choice
from typein._base.pixel_art import CELL
from typein._graphics.camera import Camera
from typein._graphics.frame import Frame
from typein._graphics.painter import Painter, frame_image
from typein._graphics.shapes import Shape
from typein._graphics.theme_library import BASE_THEME, ThemeLibrary
from typein._play.round import Round
from typein._plugins.loaded_game import LoadedGame
from typein._plugins.registry import Registry


class Picture:
    """What a view drew for a state, which can be had as text or as an image."""

    def __init__(self, game: LoadedGame, frame: Frame, library: ThemeLibrary) -> None:
        self._game = game
        self._frame = frame
        self._library = library

    @classmethod
    def draw(
        cls,
        registry: Registry,
        game: LoadedGame,
        state: Any,
        options: Mapping[str, object],
        viewer: str | None,
    ) -> Self:
        round_ = Round.deal(game, game.config.read_options(options), seed=0)
        round_.enter(state)
        camera = Camera.of(round_)
        if viewer is not None:
            camera.viewer = match_choice(viewer, "{name} is not a seat", round_.players)
        return cls(game, camera.frame(), ThemeLibrary.load(registry.paths, registry.plugins))

    def __str__(self) -> str:
        return self.text

    @property
    def text(self) -> str:
        """A line for each row, one for each shape, and one for any gauges and status.

        A glyph that is drawn as art appears as the first letter of its name. A shape appears as its
        kind and the corners of the box round it, as in "rectangle 0 0 5 3".
        """
        frame = self._frame
        rows = [[" "] * frame.columns for _ in range(frame.rows)]
        for x, y, name, _, _ in frame.stamps:
            glyph = self._game.config.glyphs.get(name)
            rows[y][x] = glyph.char if glyph and glyph.char else name[:1]
        lines = ["".join(row).rstrip() for row in rows]
        lines += [_shape_in_words(shape) for _, shape in frame.shapes]
        return "\n".join([*lines, frame.summary] if frame.summary else lines)

    def image(self, theme: str = BASE_THEME, scale: int = 1) -> Image.Image:
        """Return the canvas as a Pillow image, in which a cell is 8×8 pixels times the scale."""
        try:
            painter = Painter(self._game, self._library.get(self._library.find(theme)))
        except UserError as error:
            raise ValueError(str(error)) from error
        return frame_image(painter, self._frame, scale, margin=0)


def _shape_in_words(shape: Shape) -> str:
    box = shape.box
    corners = [f"{pixels / CELL:g}" for pixels in (box.x, box.y, box.right, box.bottom)]
    return " ".join(["oval" if shape.kind == "ellipse" else shape.kind, *corners])
