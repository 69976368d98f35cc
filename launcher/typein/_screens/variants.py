"""The page that makes or edits a variant, and the dialogs that name, copy and remove one."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from typein._base.errors import UserError
from typein._base.i18n import tr
from typein._graphics.scene import Box
from typein._plugins.loaded_game import LoadedGame
from typein._screens.editor.editor import BoardEditor
from typein._screens.navigator import Navigator
from typein._screens.option_row import OptionGroups, option_row
from typein._screens.preview import Preview
from typein._screens.sharing import ask_to_save_variant
from typein._screens.shop.installing import Installer
from typein._store import variants
from typein._store.arcade import Arcade
from typein._store.drafts import Draft
from typein._ui.dialogs import Message, Prompt, confirm
from typein._ui.node import Node
from typein._ui.page import Page
from typein._ui.rows import Button, Row
from typein._ui.screen import Ui
from typein._ui.viewport import Viewport


class NewVariantPage(Page):
    """A page with a game's options and its board. Nothing is stored until Save is chosen."""

    has_aside = True

    def __init__(self, ui: Ui, arcade: Arcade, game: LoadedGame, navigator: Navigator) -> None:
        super().__init__(ui)
        self._arcade = arcade
        self._game = game
        self._navigator = navigator
        self._options = self._first_options()
        self._groups = OptionGroups(game.config, self._options)
        self._draft: Draft | None = None
        self._preview = Preview(game)

    @property
    def heading(self) -> str:
        return tr("{game}: make a variant", game=self._game.title)

    def rows(self) -> Sequence[Row]:
        config = self._game.config
        board_rows = self._board_rows(config.board.option) if config.board else []
        option_rows = {
            name: option_row(option, self._options[name], partial(self._choose, name))
            for name, option in config.options.items()
            if not (config.is_board_option(name) or option.unlocks)
        }
        rows = self._groups.rows(self._options, option_rows, board_rows)
        return [Row(self._advice(), ink="dim"), *rows]

    def buttons(self) -> Sequence[Button]:
        return [Button(tr("Save"), self._commit_and_save), Button(tr("Cancel"), self.cancel)]

    def cancel(self) -> None:
        if self._options == self._first_options():
            self._finish()
            return
        answers = (
            Button(tr("Save"), self._commit_and_save, "y"),
            Button(tr("Do not save"), self._finish, "n"),
            Button(tr("Cancel")),
        )
        Message(self.ui, self._game.title, tr("Save your changes?"), *answers).open()

    def prepare_layout(self, view: Viewport) -> None:
        super().prepare_layout(view)
        self._preview.show_opening(self._options, self._arcade.settings.players(self._game))

    def aside(self, view: Viewport, box: Box) -> Node:
        return self._preview.layout_with_border(view, box, view.theme)

    def _first_options(self) -> dict[str, Any]:
        config = self._game.config
        options = self._arcade.settings.options(self._game)
        if config.level_option:  # how far the player has got is no part of a variant
            options[config.level_option] = config.defaults[config.level_option]
        return options

    def _advice(self) -> str:
        return tr("A variant is this game under a title of your own, with its own card and scores.")

    def _board_rows(self, option: str) -> list[Row]:
        if not self._options[option]:
            return [Row(tr("Draw a board"), callback=self._open_editor, ink="good")]
        remove = partial(self._choose_all, self._game.config.board_options(option, ""))
        return [
            Row(tr("Edit the board"), callback=self._open_editor, ink="good"),
            Row(tr("Use no drawn board"), callback=remove),
        ]

    def _choose(self, name: str, value: Any) -> None:
        self._choose_all({name: value})

    def _choose_all(self, changes: Mapping[str, Any]) -> None:
        options = self._options | dict(changes)
        if objection := self._game.option_error(options):
            raise UserError(objection.reason)
        self._options = options

    def _open_editor(self) -> None:
        rules = self._game.config.board
        assert rules
        # This draft has a file of its own, so the game's other drawing is left alone.
        self._draft = Draft.load(self._arcade.paths, self._game, rules, is_for_variant=True)
        self._draft.other_options = self._options
        board = self._options[rules.option]
        editor = _VariantBoardEditor(self.ui, self._arcade, self._draft, self._navigator, board)
        editor.preferences = self.preferences
        editor.on_drawn = self._choose_all
        editor.open()

    def _commit_and_save(self) -> None:
        self.commit_all()
        self._save()

    def _save(self) -> None:
        def on_saved() -> None:
            self._finish()
            self._navigator.reload_plugins()

        ask_to_save_variant(self.ui, self._arcade, self._game, self._options, on_saved)

    def _finish(self) -> None:
        if self._draft:
            self._draft.delete()
        self.close()


class EditVariantPage(NewVariantPage):
    """The same page for a variant of the player's, which is saved in its own file."""

    @property
    def heading(self) -> str:
        return tr("{game}: edit", game=self._game.title)

    def _first_options(self) -> dict[str, Any]:
        return self._game.config.defaults

    def _advice(self) -> str:
        return tr("Daily stars stay. Scores under the old rules stay too, in a list of their own.")

    def _save(self) -> None:
        game = self._game
        variants.set_options(self._arcade.registry, game, self._options)
        # What the player once chose under Options must not hide the edit, or clash with it.
        changed = dict(self._options.items() - game.config.defaults.items())
        clashes = game.option_error(self._arcade.settings.options(game) | changed)
        outdated = list(self._options if clashes else changed)
        if changed and game.config.level_option:  # the levels are to be won under the new rules
            outdated.append(game.config.level_option)
        self._arcade.store({("games", game.id, "options", name): None for name in outdated})
        self._finish()
        self._navigator.reload_plugins()
        self.ui.toast(tr("Saved"))


class _VariantBoardEditor(BoardEditor):
    """The board editor, which hands its drawing to a variant's page as it closes."""

    on_drawn: Callable[[Mapping[str, Any]], None]

    def buttons(self) -> Sequence[Button]:
        *others, back = super().buttons()
        return [*others, back._replace(label=tr("Done"))]

    def cancel(self) -> None:
        if self.draft.is_same_as(self.board_to_edit):
            self.close()
        elif fault := self.actions.show_first_fault():
            title = tr("The drawing is not saved")
            confirm(self.ui, title, fault.reason, tr("Leave anyway"), self.close)
        else:
            self.on_drawn(self.draft.options())
            super().cancel()


def ask_to_rename(ui: Ui, arcade: Arcade, game: LoadedGame, navigator: Navigator) -> None:
    def rename(title: str) -> None:
        variants.rename_variant(arcade.registry, game, title)
        navigator.reload_plugins()

    text = tr("It keeps its scores, stars, saves, replays, keys and theme.")
    Prompt(ui, tr("Rename the variant"), text, tr("Title"), game.title, rename).open()


def ask_to_copy(ui: Ui, arcade: Arcade, game: LoadedGame, navigator: Navigator) -> None:
    def copy(title: str) -> None:
        path = variants.save_variant(arcade.registry, game, title, {})
        navigator.reload_plugins()
        title = arcade.registry.game(path.stem).title
        ui.toast(tr("'{title}' has a card on the first screen now.", title=title))

    text = tr("The copy has the same rules, and starts with no scores or saves.")
    suggested = variants.unused_title(arcade.registry, game.title)
    Prompt(ui, tr("Copy the variant"), text, tr("Title"), suggested, copy).open()


def ask_to_remove(ui: Ui, arcade: Arcade, game: LoadedGame, installer: Installer) -> None:
    """Say what goes with a variant and what stays, and remove it if the player agrees."""
    registry = arcade.registry
    children = [other for other in registry.games.values() if other.lineage[1:2] == (game.id,)]
    if registry.is_variant(game):
        what_goes = tr(
            "Its card goes. Its scores, saves and replays stay, and its file is put aside in "
            "{folder}. Open that file to bring it all back.",
            folder=arcade.paths.variants,
        )
    else:
        what_goes = tr(
            "Its card goes. Its scores, saves and replays stay, and you can bring it back "
            "under Get more games, in Plugins."
        )
    lines = [what_goes]
    for child in children:
        if registry.is_variant(game) and registry.is_variant(child):
            lines.append(tr("{game} is built on it, and stays as it is.", game=child.title))
        else:
            lines.append(tr("{game} is built on it, and will stop working.", game=child.title))

    remove = partial(installer.remove, registry.plugin(game.plugin))
    title = tr("Remove {name}?", name=game.title)
    confirm(ui, title, "\n\n".join(lines), tr("Remove"), remove)
