"""What every pilot can do: open the launcher, work it as a player does, and read its screen."""

import os
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from pathlib import Path
from typing import Any, Self

from PIL import Image

from pilots.fakes import RecordingVoice, SilentSpeaker
from typein import Result
from typein._base.paths import Paths
from typein._graphics.scene import Box
from typein._play.round import Round
from typein._screens import startup
from typein._screens.gallery.gallery import Gallery
from typein._screens.launcher import Launcher
from typein._screens.play.game import GameScreen
from typein._screens.play.mode import PauseMenu
from typein._screens.play.result import ResultDialog
from typein._store.arcade import Arcade
from typein._ui.code_editor import CodeEditor
from typein._ui.events import Action, Intent
from typein._ui.node import Node, Role
from typein._ui.screen import Screen
from typein._ui.viewport import Viewport

PATIENCE = int(os.environ.get("PATIENCE", 120))  # real seconds
Condition = Callable[[], object]


def has_role(node: Node, role: str) -> bool:
    """Say whether a node has the role of this name. An unknown name is an error."""
    return node.role is Role[role.upper()]


class Pilot(ABC):
    """A simulated player of the launcher.

    Keys have X's names, such as "Return" and "ctrl+z". Positions are in screen pixels.
    """

    launcher: Launcher

    def __init__(self) -> None:
        self.speaker = SilentSpeaker()
        self.voice = RecordingVoice()
        self.crashes: list[BaseException] = []
        self.expects_crashes = False  # otherwise the first is raised again

    @abstractmethod
    def start(self, arcade: Arcade) -> Launcher:
        """Build a launcher on this pilot's driver."""

    @abstractmethod
    def key(self, key: str) -> None:
        """Press and release one key. Unlike `keys`, it need not wait for the launcher."""

    @abstractmethod
    def click_at(self, x: int, y: int, button: int = 1) -> None: ...

    @abstractmethod
    def resize(self, width: int, height: int) -> None: ...

    @abstractmethod
    def put_on_clipboard(self, text: str) -> None: ...

    @abstractmethod
    def pixels(self) -> Image.Image: ...

    @abstractmethod
    def wait(self, seconds: float = 0.0) -> None:
        """Let the launcher do all that is due in this time."""

    @abstractmethod
    def advance_clock(self) -> None:
        """Put the launcher's clock forward a little, so that nobody need sit through a pause."""

    def launch(self, safe_mode: bool = False) -> Self:
        """Start the launcher at the gallery."""
        return self._restart(lambda: startup.open_gallery(self.start, Paths.find(), safe_mode))

    def play(
        self, game: str, seed: int | None = None, theme: str | None = None, **options: object
    ) -> Self:
        """Start the launcher in a game, as `typein play` does."""
        return self._restart(
            lambda: startup.open_game(self.start, Paths.find(), game, options, seed, theme)
        )

    def open(self, path: Path) -> Self:
        """Start the launcher with a saved game or a replay."""
        return self._restart(lambda: startup.open_round_file(self.start, Paths.find(), path))

    def quit(self) -> None:
        if self.is_open:
            self.launcher.quit()

    def to_gallery(self) -> None:
        for screen in self.screens[1:2]:
            screen.close()

    def open_game_page(self, game_id: str) -> Self:
        """Close every screen above the gallery, and open a game's page."""
        self.to_gallery()
        self.launcher.routes.open_game_page(self.arcade.registry.game(game_id))
        self.wait()
        return self

    def open_replays(self) -> None:
        """Open the list of every game's saves and replays."""
        self.launcher.routes.open_replays()
        self.wait()

    def show_round(self, round_: Round) -> GameScreen:
        """Close every screen above the gallery, and play on from this round."""
        self.to_gallery()
        self.launcher.routes.casual_play(round_.game).play(round_)
        screen = self.game
        self.wait()
        return screen

    def keys(self, *keys: str) -> None:
        for key in keys:
            self.key(key)
            self.wait()

    def type(self, text: str) -> None:
        """Enter text by pasting it, since a keyboard has no key for most of the world's letters."""
        self.put_on_clipboard(text)
        self.keys("ctrl+v")

    def click(self, label: str, nth: int = -1) -> None:
        self.click_at(*self.place_of(label, nth))

    def click_cell(self, move: str, button: int = 1) -> None:
        """Click the cell of the board that offers this move."""
        board = self.game.board
        box = board.box_of(board.frame.cell_by_move[move])
        self.click_at(box.x + box.w // 2, box.y + box.h // 2, button)

    def choose(self, label: str) -> None:
        """Reach a row or a button by keyboard, and leave the focus there."""
        for _ in range(60):
            if any(node.has_focus and node.label == label for node in self.nodes):
                return
            self.keys("Tab")
        raise LookupError(f"no {label!r} in {self.text}")

    def send_action(self, action: str) -> None:
        """Give the top screen an action, such as "back", that no key or button made."""
        with self.launcher.shell.handling():
            self.top.on_intent(Intent(Action[action.upper()]))
        self.wait()

    def until(self, condition: Condition, *, hurry: bool = False) -> None:
        """Wait for a condition to hold. With `hurry`, the launcher's clock runs fast meanwhile."""
        deadline = time.monotonic() + PATIENCE
        self.wait()
        while not condition():
            if time.monotonic() > deadline or not self.is_open:
                raise TimeoutError(f"gave up at: {self.text}")
            if hurry:
                self.advance_clock()
            self.wait(0.004)

    def until_running(self) -> None:
        self.until(lambda: self.top is self.game and self.is_running, hurry=True)

    def until_result(self) -> Result | None:
        self.until(lambda: isinstance(self.top, ResultDialog) and self.top.is_ready, hurry=True)
        return self.round.result

    def sees(self, words: str) -> bool:
        """Say whether these words are on the screen now."""
        return words in self.text

    def expect(self, words: str) -> None:
        """Wait for these words to appear. If they never do, fail and show what is there."""
        try:
            self.until(lambda: self.sees(words))
        except TimeoutError:
            screen = "\n".join(self.lines)
            raise AssertionError(f"{words!r} never appeared. The screen reads:\n{screen}") from None

    def box_of(self, label: str, nth: int = -1) -> Box:
        """Wait for a text with this label, and return its box. The topmost is the default."""
        self.until(lambda: label in self.lines)
        matches = [node for node in self.texts if node.label == label]
        return matches[nth].box.scaled(self.view.scale)

    def place_of(self, label: str, nth: int = -1) -> tuple[int, int]:
        """Return a point at which to click the text with this label."""
        box = self.box_of(label, nth)
        return box.x + min(box.w // 2, 20), box.y + box.h // 2

    def find_all(self, role: str, within: Node | None = None) -> list[Node]:
        """Return the nodes with this role, such as "button", on the screen or within one node."""
        nodes = within.walk() if within else self.nodes
        return [node for node in nodes if has_role(node, role)]

    def colors(self) -> set[str]:
        histogram: Any = self.pixels().getcolors(1 << 24)
        return {f"#{bytes(color).hex()}" for _, color in histogram}

    @property
    def is_open(self) -> bool:
        return hasattr(self, "launcher") and not self.launcher.is_closed

    @property
    def arcade(self) -> Arcade:
        return self.launcher.arcade

    @property
    def view(self) -> Viewport:
        assert self.launcher.shell.display.view
        return self.launcher.shell.display.view

    @property
    def screens(self) -> list[Screen]:
        return self.launcher.shell.stack.screens

    @property
    def top(self) -> Screen:
        return self.screens[-1]

    @property
    def is_at_gallery(self) -> bool:
        return isinstance(self.top, Gallery)

    @property
    def is_at_game(self) -> bool:
        return isinstance(self.top, GameScreen)

    @property
    def is_at_pause_menu(self) -> bool:
        return isinstance(self.top, PauseMenu)

    @property
    def is_at_result(self) -> bool:
        return isinstance(self.top, ResultDialog)

    @property
    def nodes(self) -> list[Node]:
        tree = self.launcher.shell.display.tree
        return list(tree.walk()) if tree else []

    @property
    def focused(self) -> Node | None:
        return self.nodes[0].focused()

    @property
    def editor(self) -> CodeEditor:
        """The editor that is on the screen."""
        return next(node.editor for node in self.nodes if node.editor)

    @property
    def texts(self) -> list[Node]:
        """The nodes whose labels are drawn as text."""
        drawn = (node for node in self.nodes if node.style.ink and node.label)
        return [node for node in drawn if node.role is not Role.SHAPE]

    @property
    def lines(self) -> list[str]:
        return [node.label for node in self.texts]

    @property
    def text(self) -> str:
        return " ".join(self.lines)

    @property
    def game_screens(self) -> list[GameScreen]:
        return [screen for screen in self.screens if isinstance(screen, GameScreen)]

    @property
    def game(self) -> GameScreen:
        return self.game_screens[-1]

    @property
    def is_running(self) -> bool:
        return self.game.session.live_round.running

    @property
    def round(self) -> Round:
        return self.game.round

    @property
    def state(self) -> Any:
        return self.round.engine.summary(self.round.state)

    @property
    def moves(self) -> list[str]:
        return [f"{move.seat} {move.move}" for move in self.round.log]

    @property
    def board_text(self) -> str:
        """The letters that the game's own view drew, without their spaces."""
        glyphs = (glyph for _x, _y, glyph, _ink, _paper in self.game.board.frame.stamps)
        return "".join(glyph for glyph in glyphs if len(glyph) == 1).replace(" ", "")

    def raise_any_crash(self) -> None:
        if self.crashes and not self.expects_crashes:
            raise self.crashes.pop()

    def _restart(self, open_launcher: Callable[[], Launcher]) -> Self:
        self.quit()
        self.launcher = open_launcher()
        self.launcher.pads.is_wanted = lambda: False  # a real pad must not join in
        self.until(self._has_appeared)
        return self

    def _has_appeared(self) -> bool:
        return bool(self.nodes)
