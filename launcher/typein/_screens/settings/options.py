"""The Options page, which sets up one game's next round."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from typein._base.errors import UserError
from typein._base.i18n import tr
from typein._plugins.config import PERSON
from typein._plugins.loaded_game import LoadedGame
from typein._screens.editor.editor import load_draft
from typein._screens.navigator import Navigator
from typein._screens.option_row import OptionGroups
from typein._screens.setup_page import SetupPage
from typein._screens.sharing import ask_to_save_variant
from typein._store.arcade import Arcade
from typein._store.people import People
from typein._ui.dialogs import Menu, confirm
from typein._ui.rows import Button, Row, choice_row, section
from typein._ui.screen import Ui


class OptionsPage(SetupPage):
    """A page with who plays in each seat, the board and the level, and the rules."""

    def __init__(
        self,
        ui: Ui,
        arcade: Arcade,
        people: People,
        game: LoadedGame,
        navigator: Navigator,
        in_play: bool,
    ) -> None:
        super().__init__(ui, arcade, people, game)
        self._navigator = navigator
        self._in_play = in_play
        self._original_options = self.options
        self._groups = OptionGroups(game.config, self.options)
        self._is_drawing = False

    @property
    def heading(self) -> str:
        return tr("{game}: options", game=self.game.title)

    def on_shown(self) -> None:
        """Put in play what has just been drawn."""
        if not self._is_drawing:
            return
        self._is_drawing = False
        try:
            if drawing := self._drawing():
                self._choose_board(self._drawn_option, drawing)
        except UserError as error:
            self.show_error(error)

    def rows(self) -> Sequence[Row]:
        config = self.game.config
        board_rows = [self._preset_row()] if config.presets else []
        seat_rows = []
        other_rows = {}
        for name, option in config.options_under(self.options).items():
            if config.is_board_option(name):
                board_rows.append(self._board_row(name))
            elif option.counts_seats:
                seat_rows.append(self.option_row(name))
            else:
                other_rows[name] = self.option_row(name)
        for seat, chosen in self.seats.items():
            seat_rows.append(self.player_row(seat))
            if chosen["player"] == PERSON:
                seat_rows.append(self.name_row(seat))
        players = section(tr("Who plays"), seat_rows)
        options = self._groups.rows(self.options, other_rows, board_rows)
        rows = [*players, *options] if len(config.seats) > 1 else [*options, *players]
        if self._in_play:
            return [Row(tr("Changes apply from the next game."), ink="dim"), *rows]
        return rows[1:]  # the first heading needs no gap above it

    def buttons(self) -> Sequence[Button]:
        text = tr("The options and seats go back to the game's own.")
        reset = partial(confirm, self.ui, tr("Reset?"), text, tr("Reset"), self._reset)
        return [
            *super().buttons(),
            Button(tr("Reset"), reset),
            Button(tr("Save as variant"), self._save_as_variant),
        ]

    def _board_row(self, name: str) -> Row:
        option = self.game.config.options[name]
        is_usual = self.options[name] == option.default
        value = tr("The game's own") if is_usual else tr("Your own")
        open_menu = partial(self._open_board_menu, name)
        return Row(option.label, f"{value} ▶", open_menu, help=option.help)

    def _open_board_menu(self, name: str) -> None:
        option = self.game.config.options[name]
        choose = partial(self._choose_board, name)
        rows = [Row(tr("The game's own"), callback=partial(choose, option.default))]
        if name == self._drawn_option:
            if drawing := self._drawing():
                rows.append(Row(tr("Your drawing"), callback=partial(choose, drawing)))
            rows.append(Row(tr("Draw a board"), callback=self._draw_board))
        rows.append(Row(tr("Paste a board"), callback=partial(self._paste_board, name)))
        Menu(self.ui, option.label, rows).open()

    @property
    def _drawn_option(self) -> str:
        """The name of the option that the board editor writes, which is empty if there is none."""
        rules = self.game.config.board
        return rules.option if rules else ""

    def _drawing(self) -> str:
        """Return the board that is in the editor, which is empty if nothing has been drawn."""
        draft = load_draft(self.ui, self._arcade.paths, self.game)
        if draft.notice:
            self.ui.toast(draft.notice)
        return draft.text if draft.would_lose_work("") else ""

    def _draw_board(self) -> None:
        board = self.options[self._drawn_option]
        is_usual = board == self.game.config.defaults[self._drawn_option]
        self._navigator.open_editor(self.game, "" if is_usual else board)
        self._is_drawing = True

    def _paste_board(self, name: str) -> None:
        board = self.ui.clipboard()
        if not board.strip():
            raise UserError(tr("Copy a board first, and then paste it here."))
        self._choose_board(name, board)

    def _choose_board(self, name: str, board: str) -> None:
        config = self.game.config
        self.choose_all(config.read_options(config.board_options(name, board)))
        self.edits.clear()  # they are kept by the places of rows, which have now moved

    def _preset_row(self) -> Row:
        presets = self._presets()
        titles = {title: self.game.tr(title) for title in presets}
        in_force = self.options.items()
        matching = [title for title, options in presets.items() if options.items() <= in_force]
        current = matching[0] if matching else tr("Your own")
        label = tr("Level") if self.game.config.levels else tr("Kind of game")
        return choice_row(label, titles, current, lambda title: self.choose_all(presets[title]))

    def _presets(self) -> dict[str, Mapping[str, Any]]:
        """Return the options that each preset sets, by its title.

        Each sets every option that any preset names, and takes away a board of the player's own.
        """
        config = self.game.config
        covered = {name for preset in config.presets.values() for name in preset}
        covered |= {name for name, option in config.options.items() if option.board}
        return {
            title: {name: preset.get(name, config.defaults[name]) for name in covered}
            for title, preset in config.presets.items()
        }

    def _reset(self) -> None:
        paths_under = partial(self._arcade.settings.leaves, "games", self.game.id)
        paths = [*paths_under("options"), *paths_under("seats")]
        self._arcade.store(dict.fromkeys(paths, None))  # None removes a setting

    def _save_as_variant(self) -> None:
        self.commit_all()
        ask_to_save_variant(self.ui, self._arcade, self.game, self.options, self._on_saved)

    def _on_saved(self) -> None:
        # The changes now belong to the variant, and not to its parent.
        self.choose_all(self._original_options)
        self._navigator.reload_plugins()
