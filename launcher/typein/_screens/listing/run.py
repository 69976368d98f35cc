"""Trying a listing out. Its game is known to this run alone, and nothing of the play is stored."""

import re
import shutil
import tempfile
import weakref
from collections.abc import Callable
from pathlib import Path
from typing import Self

from typein._base import disk
from typein._base.document import Document
from typein._base.errors import UserError
from typein._base.i18n import tr, untranslated
from typein._graphics.scene import Box
from typein._play.round import Round
from typein._plugins.config import Lesson
from typein._plugins.draft_faults import DRAFT
from typein._plugins.listing_pages import Pages
from typein._screens.navigator import Navigator
from typein._screens.play import play_layout
from typein._screens.play.game import GameScreen
from typein._screens.play.mode import PauseMenu, PlayMode
from typein._screens.play.result import ResultDetails
from typein._screens.services import Services
from typein._store.arcade import Arcade
from typein._store.controls import LEAVE
from typein._store.new_rounds import round_from_settings
from typein._store.settings import Settings
from typein._ui.dialogs import show_message
from typein._ui.events import Phase, Pointer, Press
from typein._ui.node import Node
from typein._ui.rows import Button, Row
from typein._ui.viewport import Viewport

RUN_KEY = "f5"
LEAST_WIDTH_FOR_BOTH = 440  # font pixels
ID_LINE = re.compile(r"""^[ \t]*["']?id["']?[ \t]*=.*""", re.MULTILINE | re.IGNORECASE)


class DraftScreen(GameScreen):
    """A listing's game, which stands beside the text if there is room, and else covers it."""

    on_run_key: Callable[[], None]

    @property
    def is_floating(self) -> bool:  # type: ignore[override]
        view = self.ui.view_for(self)
        return view is not None and self.text_width(view) > 0

    def text_width(self, view: Viewport) -> int:
        """Return the width that is left to the text, or 0 if the board would then be too small."""
        if view.bounds.w < LEAST_WIDTH_FOR_BOTH or view.is_low:
            return 0
        half = view.bounds.w // 2
        beside = play_layout.arrange_right_of(view, self.board, half).board
        least_scale = min(view.scale, self.board.scale_in(view, view.page))
        is_legible = self.board.scale_in(view, beside) >= least_scale
        return half if is_legible and self.board.fits_in(view, beside) else 0

    def arrange(self, view: Viewport) -> play_layout.PlayAreas:
        if left := self.text_width(view):
            return play_layout.arrange_right_of(view, self.board, left)
        return super().arrange(view)

    def commands(self) -> dict[str, Button]:
        commands = super().commands()
        commands[LEAVE] = commands[LEAVE]._replace(label=tr("Back to the text"))
        return commands

    def advance(self) -> float | None:
        self._arcade.refresh()  # the launcher keeps only its own settings up to date
        return super().advance()

    def on_press(self, press: Press) -> bool:
        if RUN_KEY not in press.names:
            return super().on_press(press)
        if not press.is_repeat:
            self.on_run_key()
        return True

    def on_pointer(self, pointer: Pointer, under: list[Node]) -> None:
        view = self.ui.view_for(self)
        text = Box(0, 0, self.text_width(view), view.page.h).scaled(view.scale) if view else None
        if pointer.phase is Phase.DOWN and text and text.contains(pointer.x, pointer.y):
            self.close()
        else:
            super().on_pointer(pointer, under)


class DraftRun(PlayMode):
    """Plays some pages as a lesson with no words, so that nothing is stored."""

    restart_label = untranslated("Start again")
    screen_class = DraftScreen
    screen: DraftScreen

    def __init__(
        self, services: Services, navigator: Navigator, pages: Pages, folder: Path, round_: Round
    ) -> None:
        super().__init__(services, navigator, round_.game)
        self.pages = pages
        self.end = weakref.finalize(self, shutil.rmtree, folder, ignore_errors=True)  # or at exit
        self._round = round_
        self._has_moved_before = False

    @classmethod
    def load(cls, services: Services, navigator: Navigator, pages: Pages) -> Self:
        """Run the rules in a temporary folder and deal a round, or raise UserError."""
        with disk.writing(Path(tempfile.gettempdir())):
            folder = Path(tempfile.mkdtemp(prefix=DRAFT))
        try:
            arcade = _load(services.arcade, pages, folder)
            game = arcade.registry.games_of(DRAFT)[0]
            round_ = round_from_settings(game, arcade.settings, {})
        except BaseException:
            shutil.rmtree(folder, ignore_errors=True)
            raise
        return cls(services._replace(arcade=arcade), navigator, pages, folder, round_)

    def begin(self) -> None:
        lesson = Lesson(self.game.title, "", seat="", options={}, goal="")
        self.play(self._round, lesson=lesson)
        self.screen.on_run_key = self.restart

    @property
    def has_moved(self) -> bool:
        """Whether the rules have made a step, in this round or an earlier one."""
        return self._has_moved_before or self._round.step > 0

    def restart(self) -> None:
        self._has_moved_before = self.has_moved
        self._round = round_from_settings(self.game, self.arcade.settings, {})
        self.screen.close()
        self.begin()

    def pause(self) -> None:
        back = Row(tr("Back to the text"), callback=self.screen.close)
        PauseMenu(self.ui, self.screen, [back]).open()

    def leave(self) -> None:
        self.screen.close()

    def show_help(self) -> None:
        config = self.game.config
        show_message(self.ui, config.title, config.instructions or config.summary)

    def result_details(self) -> ResultDetails:
        again = Button(tr("Try again"), self.restart)
        back = Button(tr("Back to the text"), self.screen.close)
        return ResultDetails([Row(tr("A test is not scored."))], [again, back])


def _load(arcade: Arcade, pages: Pages, folder: Path) -> Arcade:
    """Return a second arcade that also has these pages' game, or raise UserError."""
    config = ID_LINE.sub(f'id = "{DRAFT}"', pages.config, count=1)  # its own may be taken
    pages._replace(config=config).write(folder)
    registry = arcade.registry.with_draft(folder)
    if error := registry.plugin(DRAFT).error:
        raise UserError(error)
    document = Document.load(arcade.paths, arcade.paths.settings)
    settings = Settings.load(registry, arcade.themes, document)
    registry.translate(arcade.settings.get("language"))
    return Arcade(registry, arcade.themes, settings, translates=False)
