"""What can be done with a drawing: checking, testing, sharing, keeping and exporting it."""

from collections.abc import Collection, Iterator
from functools import partial
from typing import Any, NamedTuple

from typein._api.hooks import BoardFormat
from typein._base import values
from typein._base.errors import UserError
from typein._base.i18n import tr
from typein._screens.code_dialog import CodeDialog
from typein._screens.file_picker import export_file, write_and_report
from typein._screens.navigator import Navigator
from typein._screens.sharing import ask_to_save_variant
from typein._store.arcade import Arcade
from typein._store.drafts import Draft, Spot
from typein._store.new_rounds import challenge_for
from typein._ui.dialogs import Menu
from typein._ui.rows import Row
from typein._ui.screen import Ui


class DrawingFault(NamedTuple):
    """Why a drawing cannot be played, and the squares that are to blame."""

    reason: str
    spots: Collection[Spot] = ()


class DrawingActions:
    def __init__(self, ui: Ui, arcade: Arcade, draft: Draft, navigator: Navigator) -> None:
        self._ui = ui
        self._arcade = arcade
        self._draft = draft
        self._game = draft.game
        self._navigator = navigator

    def find_fault(self, level: int) -> DrawingFault | None:
        try:
            objection = self._game.option_error(self._options(level))
        except UserError as error:
            return DrawingFault(str(error))
        if objection is None:
            return None
        sentence = objection.reason[:1].upper() + objection.reason[1:].rstrip(".") + "."
        return DrawingFault(sentence, [(column - 1, row - 1) for row, column in objection.cells])

    def show_first_fault(self) -> DrawingFault | None:
        """Go to the first level that cannot be played, if there is one, and return its fault."""
        for level in range(self._draft.levels):
            if fault := self.find_fault(level):
                self._draft.go_to(level)
                return fault
        return None

    def test(self) -> None:
        """Play the level that is on show."""
        if fault := self.find_fault(self._draft.level):
            raise UserError(fault.reason)
        self._navigator.test_board(self._game, self._options(self._draft.level))

    def share(self) -> None:
        challenge = challenge_for(self._arcade.registry, self._game, self._checked_options())
        CodeDialog(self._ui, challenge).open()

    def open_menu(self) -> None:
        Menu(self._ui, tr("This board"), list(self._menu_rows())).open()

    def _menu_rows(self) -> Iterator[Row]:
        draft = self._draft
        yield Row(tr("Save as variant"), callback=self._save_as_variant)
        for board_format in self._game.formats:
            if board_format.write:
                label = tr("Export: {format}", format=self._game.tr(board_format.title))
                yield Row(label, callback=partial(self._export, board_format))
        if draft.rules.between_levels:
            yield Row(tr("Add a level"), callback=draft.add_level)
        if draft.levels > 1:
            yield Row(tr("Remove this level"), callback=draft.remove_level)
        if board := self._game.config.options[draft.rules.option].default:
            yield Row(tr("Start from this game's board"), callback=partial(draft.start_from, board))
        yield Row(tr("Start a new board"), callback=partial(draft.start_from, ""))

    def _save_as_variant(self) -> None:
        options = self._checked_options()
        reload_plugins = self._navigator.reload_plugins
        ask_to_save_variant(self._ui, self._arcade, self._game, options, reload_plugins)

    def _export(self, board_format: BoardFormat) -> None:
        assert board_format.write
        options = self._checked_options()
        with self._game.guard():
            data = bytes(board_format.write(options))
        suffix = values.identifier(board_format.suffix.lstrip("."))
        write = partial(write_and_report, self._ui, data=data)
        export_file(self._ui, f"{self._game.id}-board.{suffix}", write)

    def _options(self, level: int) -> dict[str, Any]:
        """Return the player's options for the game, with the drawing as its board."""
        board_options = self._game.config.read_options(self._draft.options(level))
        return self._arcade.settings.options(self._game) | board_options

    def _checked_options(self) -> dict[str, Any]:
        """Return the first level's options. If any level has a fault, show that one and raise."""
        if fault := self.show_first_fault():
            raise UserError(fault.reason)
        return self._options(0)
