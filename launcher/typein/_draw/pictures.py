"""Frames as whole images: for cards, screenshots and animations."""

import io
from collections.abc import Iterable

from PIL import Image

from typein._draw.frame import Frame
from typein._draw.painter import Painter
from typein._draw.scene import Box, Patch, compose
from typein._files.art import CELL


def picture(painter: Painter, frame: Frame, scale: int, margin: int = 1) -> Image.Image:
    """The frame with `margin` cells of paper round it."""
    size = CELL * scale
    whole = Box(0, 0, frame.columns + 2 * margin, frame.rows + 2 * margin).scaled(size)
    paper: Patch = (*whole, painter.rgb("paper"), None)
    return compose(
        [paper, *painter.patches(frame, margin * size, margin * size, scale, whole)], whole
    )


def thumbnail(painter: Painter, frame: Frame, width: int, height: int) -> Image.Image:
    """The frame on paper of this size: crisp if a whole scale nearly fills it, else smoothed."""
    fit = min(width / (CELL * frame.columns), height / (CELL * frame.rows))
    if fit >= 1 and int(fit) / fit >= 0.8:
        image = picture(painter, frame, int(fit), margin=0)
    else:
        size = max(1, int(fit * CELL * frame.columns)), max(1, int(fit * CELL * frame.rows))
        image = picture(painter, frame, int(fit) + 1, margin=0).resize(size, Image.Resampling.BOX)
    sheet = Image.new("RGB", (width, height), painter.rgb("paper"))
    sheet.paste(image, ((width - image.width) // 2, (height - image.height) // 2))
    return sheet


def encoded(image: Image.Image, kind: str, **options: object) -> bytes:
    buffer = io.BytesIO()
    image.save(buffer, kind, **options)
    return buffer.getvalue()


def gif_frame(image: Image.Image, ms: int, first: bool) -> bytes:
    """Frames are encoded one by one, so that a long game needs little memory and no long wait."""
    from PIL import GifImagePlugin

    image = image.quantize(64, Image.Quantize.FASTOCTREE)
    header = GifImagePlugin.getheader(image, info={"loop": 0})[0] if first else []
    return b"".join(
        [*header, *GifImagePlugin.getdata(image, duration=ms, include_color_table=True)]
    )


def gif(frames: Iterable[bytes]) -> bytes:
    return b"".join([*frames, b";"])
