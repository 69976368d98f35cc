"""Dialogs for sharing: copying a share code, and saving a variant to send to a friend."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from typein._base.i18n import tr
from typein._base.paths import VARIANT_FILE
from typein._play import share_code
from typein._play.round import Challenge
from typein._plugins.loaded_game import LoadedGame
from typein._screens.file_picker import export_file, write_and_report
from typein._store.arcade import Arcade
from typein._store.variants import portable_text, save_variant, unused_title
from typein._ui.dialogs import Message, Prompt
from typein._ui.node import Callback
from typein._ui.rows import Button, Row, gap
from typein._ui.screen import Ui

MAX_SHOWN_CHARACTERS = 200


class CodeDialog(Message):
    """A message that shows a share code, and copies it to the clipboard as it opens."""

    def __init__(self, ui: Ui, shared: share_code.Shared, *more_buttons: Button) -> None:
        text = tr(
            "Paste it into a message. Your friend copies it, and presses Ctrl+V in the arcade."
        )
        super().__init__(ui, tr("Share code copied"), text, Button(tr("OK")), *more_buttons)
        self._code = share_code.write(shared)
        self._has_result = isinstance(shared, Challenge) and shared.to_beat is not None

    def open(self) -> None:
        self.ui.copy(self._code)
        super().open()

    def rows(self) -> Sequence[Row]:
        code = self._code
        if len(code) > MAX_SHOWN_CHARACTERS:
            code = f"{code[:MAX_SHOWN_CHARACTERS]}…"
        rows = [Row(code, ink="accent"), gap(), Row(self.text)]
        if self._has_result:
            rows.append(Row(tr("It carries your result, for them to beat.")))
        return rows


def ask_to_save_variant(
    ui: Ui, arcade: Arcade, game: LoadedGame, options: Mapping[str, Any], on_saved: Callback
) -> None:
    """Ask for a title, and save the options under it. `on_saved` must reload the plugins."""

    def save(title: str) -> None:
        name = save_variant(arcade.registry, game, title, options).stem
        on_saved()
        share = partial(share_variant, ui, arcade, arcade.registry.game(name))
        text = tr("'{title}' has a card on the first screen now.", title=title)
        Message(ui, tr("Saved"), text, Button(tr("OK")), Button(tr("Share it"), share)).open()

    text = tr("A variant is this game under a title of your own, with its own card and scores.")
    # Translators: the name suggested for a copy of a game or a theme, of any gender.
    suggested = unused_title(arcade.registry, tr("My {title}", title=game.title))
    Prompt(ui, tr("Save as variant"), text, tr("Title"), suggested, save).open()


def share_variant(ui: Ui, arcade: Arcade, game: LoadedGame) -> None:
    """Offer a variant as a share code or as a file."""
    toml = portable_text(arcade.registry, game)
    write = partial(write_and_report, ui, data=toml.encode())
    answers = (
        Button(tr("Copy a share code"), lambda: CodeDialog(ui, toml).open()),
        Button(tr("Export a file"), partial(export_file, ui, game.id + VARIANT_FILE, write)),
        Button(tr("Cancel")),
    )
    text = tr("A share code goes into a chat message. A file can be opened with a double click.")
    Message(ui, game.title, text, *answers).open()
