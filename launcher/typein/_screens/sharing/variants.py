"""Making a no-code variant in the window, and sending one to a friend."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from typein._files.product import VARIANT_FILE
from typein._games.loaded_game import LoadedGame
from typein._games.registry import Registry
from typein._language.words import tr
from typein._screens.file_picker import export, write_and_tell
from typein._screens.sharing.code import CodeDialog
from typein._toolkit.dialogs import Message, Prompt
from typein._toolkit.node import Callback
from typein._toolkit.rows import Button
from typein._toolkit.screen import Ui
from typein._user.arcade import Arcade
from typein._user.variants import save_variant, variant_text


def ask_to_save_variant(
    ui: Ui, arcade: Arcade, game: LoadedGame, options: Mapping[str, Any], saved: Callback
) -> None:
    """`saved` must load the plugins again."""

    def save(title: str) -> None:
        name = save_variant(arcade.registry, game, title, options).stem
        saved()
        share = partial(share_variant, ui, arcade.registry, arcade.registry.game(name))
        text = tr("'{title}' has a card on the first screen now.", title=title)
        Message(ui, tr("Saved"), text, Button(tr("OK")), Button(tr("Share it"), share)).open()

    text = tr("A variant is this game under a title of your own, with its own card and scores.")
    # Translators: the name suggested for a copy of a game or a theme, of any gender.
    suggested = tr("My {title}", title=game.title)
    Prompt(ui, tr("Save as variant"), text, tr("Title"), suggested, save).open()


def share_variant(ui: Ui, registry: Registry, game: LoadedGame) -> None:
    toml = variant_text(registry, game) or ""
    write = partial(write_and_tell, ui, data=toml.encode())
    answers = (
        Button(tr("Copy a share code"), lambda: CodeDialog(ui, toml).open()),
        Button(tr("Export a file"), partial(export, ui, game.id + VARIANT_FILE, write)),
        Button(tr("Cancel")),
    )
    text = tr("A share code goes into a chat message. A file can be opened with a double click.")
    Message(ui, game.title, text, *answers).open()
