"""A round as a file to send: a replay, or an animated GIF."""

from functools import partial
from pathlib import Path

from typein._draw.animation import Animation
from typein._draw.painter import Painter
from typein._files.errors import Refusal
from typein._files.product import ROUND_FILE
from typein._language.words import tr
from typein._play import record
from typein._play.round import Round
from typein._screens.file_picker import export, write_and_tell
from typein._toolkit.dialogs import Menu, Progress
from typein._toolkit.rows import Row
from typein._toolkit.screen import Ui


def offer_exports(ui: Ui, painter: Painter, recording: Round) -> None:
    def as_file(path: Path) -> None:
        write_and_tell(ui, path, record.dumps(recording))

    def as_gif(path: Path) -> None:
        _Filming(ui, Animation(recording, painter), path).open()

    name = recording.game.id
    entries = [
        Row(tr("As a replay file"), act=partial(export, ui, name + ROUND_FILE, as_file)),
        Row(tr("As an animated GIF"), act=partial(export, ui, f"{name}.gif", as_gif)),
    ]
    Menu(ui, tr("Export"), entries).open()


class _Filming(Progress):
    def __init__(self, ui: Ui, animation: Animation, path: Path) -> None:
        super().__init__(ui, tr("Exporting"))
        self.status = tr("Drawing the frames…")
        self._animation, self._path = animation, path

    def advance(self) -> float | None:
        try:
            self.share = self._animation.film_one()
        except Refusal:
            self.close()
            raise
        if self.share < 1:
            return 0
        self.close()
        write_and_tell(self.ui, self._path, self._animation.gif())
        return None
