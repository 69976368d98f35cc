"""Making an animated GIF of a replay."""

import math
from typing import Self

from PIL import GifImagePlugin, Image

from typein._base.pixel_art import CELL
from typein._graphics.camera import Camera
from typein._graphics.frame import Frame
from typein._graphics.painter import Painter, patches_on_paper
from typein._graphics.replay_pointer import PRESS_SECONDS, TRAVEL_SECONDS, ReplayPointer
from typein._graphics.scene import Box, Patch, box_of, changed_region, compose
from typein._play.round import KEYFRAME_EVERY, Round
from typein._play.timed_playback import TimedPlayback

FEWEST_FRAMES = 20
MOST_FRAMES = 2000  # a longer game is shown speeded up
MOST_GLYPHS = 1_000_000  # in all frames together, so a very large board has fewer frames
LAST_FRAME_MS = 3000
SHORTEST_FRAME_MS = 20  # browsers slow down a shorter frame
LONGEST_FRAME_MS = 655_350  # all that a GIF can store
GLIDE_FRAMES = 8  # at most, in which the pointer goes from one square to the next
GIF_TRAILER = b";"


class Animation:
    """A GIF of a replay, which is made a frame at a time so that it takes little memory."""

    def __init__(
        self, playback: TimedPlayback, camera: Camera, first_frame: Frame, painter: Painter
    ) -> None:
        self._playback = playback
        self._camera = camera
        self._painter = painter
        self._steps_per_frame = _steps_per_frame(playback.recording.step, len(first_frame.stamps))
        self._pointer = ReplayPointer(playback, camera)
        steps_with_glides = playback.recording.step * GLIDE_FRAMES
        has_frames_to_spare = _steps_per_frame(steps_with_glides, len(first_frame.stamps)) == 1
        self._glides = has_frames_to_spare and bool(first_frame.targets)
        self._scale = 2 if max(first_frame.columns, first_frame.rows) <= 64 else 1
        self._patches: list[Patch] = []
        self._bounds = Box(0, 0, 0, 0)  # it grows with the picture, as when a text gets longer
        self._opening: tuple[list[Patch], int] | None = None  # its patches, and its milliseconds
        self._chunks: list[bytes] = []
        self._ms_owed = 0.0

    @classmethod
    def of(cls, recording: Round, painter: Painter) -> Self:
        """Return an animation of a recording, to which no frame has been added yet."""
        playback = TimedPlayback.start(recording)
        camera = Camera.of(playback.round)
        return cls(playback, camera, camera.frame(), painter)

    def add_frame(self) -> float:
        """Add the frames of a step, and return the share of the round that is done."""
        playback = self._playback
        step = playback.round.step
        was_last = playback.at_end
        for seconds in self._frame_lengths():
            self._hold_picture(seconds)
            playback.wait(seconds)
        playback.seek(step + self._steps_per_frame)
        return 1.0 if was_last else step / playback.recording.step

    def gif(self) -> bytes:
        """Return the finished file. The opening is encoded last, once the size is known."""
        assert self._opening
        patches, ms = self._opening
        image = self._image_of(patches, self._bounds)
        header, _ = GifImagePlugin.getheader(image.copy(), info={"loop": 0})
        opening = GifImagePlugin.getdata(image, duration=ms, include_color_table=True)
        return b"".join([*header, *opening, *self._chunks, GIF_TRAILER])

    def _frame_lengths(self) -> list[float]:
        """Divide the wait for the next step into frames, most of which show the pointer glide."""
        if self._playback.at_end:
            return [LAST_FRAME_MS / 1000]
        seconds = self._playback.seconds_to_next_step
        is_between_moves = self._playback.last_move and self._playback.round.delay is None
        if not (self._glides and is_between_moves):
            return [seconds]
        travel = min(seconds, TRAVEL_SECONDS)
        pressed = min(seconds - travel, PRESS_SECONDS)
        resting = seconds - travel - pressed
        return [pressed, resting, *[travel / GLIDE_FRAMES] * GLIDE_FRAMES]

    def _hold_picture(self, seconds: float) -> None:
        self._ms_owed += 1000 * seconds
        ms = self._next_duration()
        while ms >= SHORTEST_FRAME_MS:
            self._write_frame(ms)
            self._ms_owed -= ms
            ms = self._next_duration()

    def _next_duration(self) -> int:
        """Return as much of the time owed as a frame can last, in whole hundredths of a second."""
        return min(10 * round(self._ms_owed / 10), LONGEST_FRAME_MS)

    def _write_frame(self, ms: int) -> None:
        """Encode the part of the picture that has changed, to be shown for this long."""
        previous_patches = self._patches
        frame = self._camera.frame()
        paper, *self._patches = patches_on_paper(self._painter, frame, self._scale)
        sheet = box_of(paper)
        self._bounds = Box(0, 0, max(self._bounds.w, sheet.w), max(self._bounds.h, sheet.h))
        pointer = self._pointer.place(frame, may_glide=self._glides)
        if pointer and not self._playback.at_end:  # it would cover the last move
            margin = CELL * self._scale
            press_color = self._painter.rgb("accent")
            self._patches += pointer.patches(margin, margin, self._scale, press_color)
        if not self._opening:
            self._opening = self._patches, ms
            return
        changed = changed_region(previous_patches, self._patches, self._bounds)
        if not changed.area:
            changed = Box(0, 0, 1, 1)  # a frame cannot be empty
        image = self._image_of(self._patches, changed)
        self._chunks += GifImagePlugin.getdata(
            image, (changed.x, changed.y), duration=ms, include_color_table=True
        )

    def _image_of(self, patches: list[Patch], region: Box) -> Image.Image:
        paper: Patch = (*region, self._painter.rgb("paper"), None)
        return compose([paper, *patches], region).quantize()


def _steps_per_frame(last_step: int, glyph_count: int) -> int:
    """Return by how many steps each frame moves on, for a board with this many glyphs."""
    affordable_frames = MOST_GLYPHS // max(1, glyph_count)
    frames = max(FEWEST_FRAMES, min(MOST_FRAMES, affordable_frames))
    steps = math.ceil((last_step + 1) / frames)
    if frames < MOST_FRAMES and steps > KEYFRAME_EVERY // 20:
        # On a large board the moves are slow too, and a keyframe is reached without playing any.
        return math.ceil(steps / KEYFRAME_EVERY) * KEYFRAME_EVERY
    return steps
