"""Works the window as a player does: X key and mouse events in, the text on screen out."""

import subprocess
import time

from stage import WAITS, photograph
from typein._window import entrances
from typein._window.app import App
from typein._window.pen import Pen
from typein._window.playing.game import GameScreen
from typein._window.playing.result import ResultDialog

PATIENCE = 60


class Driver:
    def __init__(self, monkeypatch):
        self.app = None
        self.crashes = []
        self.beeps = []
        draw_text = Pen.text

        def text(pen, box, words, *arguments, **options):
            vars(pen).setdefault("said", []).append((words, box))
            return draw_text(pen, box, words, *arguments, **options)

        monkeypatch.setattr(Pen, "text", text)
        monkeypatch.setattr(App, "crashed", lambda app, error: self.crashes.append(error))
        monkeypatch.setattr(
            "typein._desktop.sound.Speaker.play", lambda _, tune, volume: self.beeps.append(tune)
        )
        for name, seconds in WAITS.items():
            monkeypatch.setattr(name, seconds)

    def launch(self, **options):
        return self._start(lambda: entrances.open_gallery(**options))

    def play(self, game, seed=None, theme=None, **options):
        return self._start(lambda: entrances.open_game(game, options, seed, theme))

    def open(self, path):
        return self._start(lambda: entrances.open_file(path))

    def quit(self):
        if self.app:
            self.app.quit()

    def _start(self, entrance):
        self.quit()
        subprocess.run(["xdotool", "mousemove", "1599", "999"], check=True)
        self.app = entrance()
        self.until(lambda: self.app.pen and self.app.root.focus_get())
        return self

    def xdo(self, *words):
        subprocess.run(["xdotool", *map(str, words)], check=True)
        self.pump()

    def keys(self, *keys):
        for key in keys:
            self.xdo("key", "--delay", 0, key)

    def type(self, text):
        """By pasting, since a keyboard has no key for most of the world's letters."""
        self.app.root.clipboard_clear()
        self.app.root.clipboard_append(text)
        self.keys("ctrl+v")

    def click_at(self, x, y, button=1):
        root = self.app.root
        self.xdo("mousemove", root.winfo_rootx() + x, root.winfo_rooty() + y, "click", button)

    def click(self, label, nth=-1):
        """The topmost text that reads so."""
        self.until(lambda: label in self.lines)
        box = [box for words, box in self.app.pen.said if words == label][nth]
        box = box.scaled(self.app.pen.scale)
        self.click_at(box.x + min(box.w // 2, 20), box.y + box.h // 2)

    def place_of(self, label):
        """The left end of that text, on the screen."""
        box = next(box for words, box in self.app.pen.said if words == label)
        box, root = box.scaled(self.app.pen.scale), self.app.root
        return root.winfo_rootx() + box.x, root.winfo_rooty() + box.y + box.h // 2

    def click_cell(self, move, button=1):
        board = self.game.board
        box = board._box(board.frame.offering[move])
        self.click_at(box.x + box.w // 2, box.y + box.h // 2, button)

    def choose(self, label):
        """Reach a row or a button by keyboard, and leave the focus there."""
        for _ in range(60):
            if self.top.stops()[self.top.focus].label == label:
                return
            self.keys("Tab")
        raise AssertionError(f"no {label!r} in {self.text}")

    def pump(self, seconds=0.0):
        end = time.monotonic() + seconds
        while not self.app.closed:
            self.app.root.update()
            if self.crashes:
                raise self.crashes.pop()
            if time.monotonic() >= end:
                break
            time.sleep(0.002)

    def until(self, condition, patience=PATIENCE):
        end = time.monotonic() + patience
        self.pump()
        while not condition():
            assert time.monotonic() < end and not self.app.closed, f"gave up at: {self.text}"
            self.pump(0.004)

    def until_running(self):
        self.until(lambda: isinstance(self.top, GameScreen) and self.top.live_round.running)

    def until_result(self):
        self.until(lambda: isinstance(self.top, ResultDialog) and self.top.ready)
        return self.round.result

    def sees(self, words):
        self.until(lambda: words in self.text)
        return True

    def pixels(self):
        self.pump()
        return photograph(self.app).convert("RGB")

    def colors(self):
        return {f"#{bytes(color).hex()}" for _, color in self.pixels().getcolors(1 << 24)}

    @property
    def top(self):
        return self.app.top

    @property
    def game(self):
        return next(one for one in reversed(self.app.screens) if isinstance(one, GameScreen))

    @property
    def round(self):
        return self.game.round

    @property
    def state(self):
        return self.round.engine.summary(self.round.state)

    @property
    def moves(self):
        return [f"{move.seat} {move.move}" for move in self.round.log]

    @property
    def lines(self):
        return [words for words, _ in getattr(self.app.pen, "said", [])]

    @property
    def text(self):
        return " ".join(self.lines)

    @property
    def board_text(self):
        """The letters that the game's own view drew, without their spaces."""
        return "".join(
            glyph for _, _, glyph, *_ in self.game.board.frame.stamps if len(glyph) == 1
        ).replace(" ", "")
