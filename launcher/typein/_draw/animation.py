"""A replay as an animated GIF, a frame at a time, so that it takes little memory."""

from PIL import GifImagePlugin, Image, ImageChops

from typein._draw.camera import Camera
from typein._draw.painter import Painter
from typein._draw.pictures import picture
from typein._play.playback import Playback
from typein._play.round import Round

MOST_FRAMES = 2000  # a longer game is shown speeded up
LAST_FRAME_MS = 3000


class Animation:
    def __init__(self, recording: Round, painter: Painter) -> None:
        self._playback = Playback(recording)
        self._camera = Camera(self._playback.round)
        self._painter = painter
        self._stride = -(-(recording.step + 1) // MOST_FRAMES)
        first = self._camera.frame()
        self._scale = 2 if max(first.columns, first.rows) <= 64 else 1
        self._last: Image.Image | None = None
        self._chunks: list[bytes] = []

    def film_one(self) -> float:
        """Add a frame, and give the share of the round that is done."""
        playback = self._playback
        step, was_last = playback.round.step, playback.at_end
        ms = LAST_FRAME_MS if was_last else round(1000 * playback.pause)
        if ms or self._stride > 1:
            self._add(picture(self._painter, self._camera.frame(), self._scale), max(20, ms))
        playback.seek(step + self._stride)
        return 1.0 if was_last else step / playback.recording.step

    def gif(self) -> bytes:
        return b"".join([*self._chunks, b";"])

    def _add(self, image: Image.Image, ms: int) -> None:
        if self._last is None:
            self._chunks += GifImagePlugin.getheader(image.quantize(), info={"loop": 0})[0]
            changed = 0, 0, *image.size
        else:
            image = image.crop((0, 0, *self._last.size))
            changed = ImageChops.difference(image, self._last).getbbox() or (0, 0, 1, 1)
        self._last = image
        part = image.crop(changed).quantize()
        self._chunks += GifImagePlugin.getdata(
            part, changed[:2], duration=ms, include_color_table=True
        )
