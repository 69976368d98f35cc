"""A round as a file to send: a replay, or an animated GIF."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from typein._draw.animation import Animation
from typein._files.errors import Refusal
from typein._play import record
from typein._play.round import Round
from typein._window.dialogs import Menu
from typein._window.files import export, write_and_tell
from typein._window.progress import Progress
from typein._window.rows import Row

if TYPE_CHECKING:
    from typein._window.app import App


def offer_exports(app: App, recording: Round) -> None:
    def as_file(path: Path) -> None:
        write_and_tell(app, path, record.dumps(recording))

    def as_gif(path: Path) -> None:
        _Filming(app, recording, path).open()

    name = recording.game.id
    entries = [
        Row("As a replay file", act=partial(export, app, name + record.SUFFIX, as_file)),
        Row("As an animated GIF", act=partial(export, app, f"{name}.gif", as_gif)),
    ]
    Menu(app, "Export", entries).open()


class _Filming(Progress):
    status = "Drawing the frames…"

    def __init__(self, app: App, recording: Round, path: Path) -> None:
        super().__init__(app, "Exporting")
        self._path = path
        self._animation = Animation(recording, app.arcade.painter(recording.game))

    def advance(self) -> float | None:
        try:
            self.share = self._animation.film_one()
        except Refusal:
            self.close()
            raise
        if self.share < 1:
            return 0
        self.close()
        write_and_tell(self.app, self._path, self._animation.gif())
        return None
