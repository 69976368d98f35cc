"""Watching a round again."""

from __future__ import annotations

import time
from functools import partial
from typing import TYPE_CHECKING

from typein._draw.scene import Box
from typein._play.playback import Playback
from typein._play.round import Round
from typein._user.controls import LEAVE
from typein._user.slot import Slot
from typein._window.board import Board
from typein._window.key_bar import Hint, draw_key_bar
from typein._window.keyboard import Press
from typein._window.pen import Action, Pen
from typein._window.playing import hud
from typein._window.playing.exporting import offer_exports
from typein._window.playing.result import headline
from typein._window.playing.sitting import Sitting
from typein._window.screen import Screen

if TYPE_CHECKING:
    from typein._window.app import App

SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16)
SLICE = 0.02  # seconds of work between redraws


def open_round(app: App, played: Round, slot: Slot) -> None:
    """Watch it if it is finished, and otherwise play on."""
    if played.result:
        ReplayScreen(app, played).open()
    else:
        Sitting(app, played.game).play(played, slot)


class ReplayScreen(Screen):
    runs_game = True

    def __init__(self, app: App, recording: Round) -> None:
        super().__init__(app, recording.game)
        self.playback = Playback(recording)
        self.speed: float = 1
        self.playing = True
        self._board = Board(self.playback.round)
        self._export = partial(offer_exports, app, recording)
        self._stepped_at = time.monotonic()

    def surfaced(self) -> None:
        self._stepped_at = time.monotonic()

    def advance(self) -> float | None:
        playback, now = self.playback, time.monotonic()
        while self.playing and not playback.at_end:
            due = self._stepped_at + playback.pause / self.speed
            if due > now or time.monotonic() > now + SLICE:
                return max(0.0, due - now)
            self.playing = False  # and stays so, should the step be refused
            playback.seek(playback.round.step + 1)
            self.playing, self._stepped_at = True, max(due, now - 0.25)
        self.playing = False
        return None

    def press(self, press: Press) -> None:
        _, command = self.app.arcade.settings.keymap(None).meaning(press.names)
        step, last = self.playback.round.step, self.playback.recording.step
        actions: dict[str, Action] = {
            "left": partial(self._step, -1),
            "right": partial(self._step, 1),
            "up": partial(self._change_speed, 1),
            "down": partial(self._change_speed, -1),
            "pageup": partial(self._seek, step - max(1, last // 10)),
            "pagedown": partial(self._seek, step + max(1, last // 10)),
            "home": partial(self._seek, 0),
            "end": partial(self._seek, last),
        }
        if not press.repeat:
            actions |= {
                "space": self._toggle,
                "enter": self._toggle,
                "e": self._export,
                "escape": self.close,
            }
        action = next((actions[name] for name in press.names if name in actions), None)
        if action := action or {"pause": self._toggle, LEAVE: self.close}.get(command or ""):
            action()

    def scroll(self, right: int, down: int) -> None:
        self._board.scroll(right, down)

    def draw(self, pen: Pen) -> None:
        played, last, arcade = self.playback.round, self.playback.recording.step, self.app.arcade
        scanlines = arcade.settings.get("scanlines")
        self._board.draw(pen, hud.whole_room(pen), arcade.painter(played.game), scanlines)
        strip = Box(8, pen.page.bottom - hud.MESSAGE, pen.page.w - 16, hud.MESSAGE)
        pen.text(strip._replace(w=136), self._board.frame.status_text, "dim")
        place = headline(played) if played.result else f"{played.step} / {last}"
        pen.text(Box(strip.right - 100, strip.y, 100, strip.h), place, "accent", "right")
        track = Box(strip.x + 140, strip.y + 8, strip.w - 246, 4)
        done = track.w * played.step // max(1, last)
        pen.fill(track, "wall")
        pen.fill(Box(track.x + done - 2, track.y - 4, 4, 12), "ink")
        grip = strip._replace(x=track.x, w=track.w)
        pen.drag(grip, lambda x, y: self._seek(round(x * last / track.w)))
        hints = [
            Hint("Space", "Pause" if self.playing else "Play", self._toggle),
            Hint("←", "Back", partial(self._step, -1)),
            Hint("→", "Step", partial(self._step, 1)),
            Hint("↓", "Slower", partial(self._change_speed, -1)),
            Hint("↑", "Faster", partial(self._change_speed, 1)),
            Hint("PgUp PgDn", "Seek"),
        ]
        last_hints = [Hint("E", "Export", self._export), Hint("Esc", "Leave", self.close)]
        draw_key_bar(pen, hints, last_hints, f"×{self.speed:g}")

    def _toggle(self) -> None:
        self._seek(0 if self.playback.at_end else self.playback.round.step)
        self.playing = not self.playing

    def _step(self, by: int) -> None:
        self.playing = False
        self._seek(self.playback.round.step + by)

    def _seek(self, step: int) -> None:
        self.playback.seek(step)
        self._stepped_at = time.monotonic()

    def _change_speed(self, by: int) -> None:
        self.speed = SPEEDS[max(0, min(SPEEDS.index(self.speed) + by, len(SPEEDS) - 1))]
