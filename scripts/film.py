"""Recording the window as an animated GIF."""

import time
from pathlib import Path

from PIL import Image

from pilots.pilot import Pilot

FRAME = 0.04  # seconds


class Film:
    """What the window shows, each picture for as long as it was there."""

    def __init__(self, pilot: Pilot) -> None:
        self._pilot = pilot
        self._frames: list[Image.Image] = []
        self._ms: list[int] = []

    def run(self, seconds: float) -> None:
        end = time.monotonic() + seconds
        while (start := time.monotonic()) < end:
            self._pilot.wait(FRAME)
            self._frames.append(self._pilot.pixels())
            self._ms.append(round(1000 * (time.monotonic() - start)))

    def save(self, path: Path) -> None:
        first, *rest = (frame.quantize(dither=Image.Dither.NONE) for frame in self._frames)
        first.save(path, save_all=True, append_images=rest, duration=self._ms, loop=0)
