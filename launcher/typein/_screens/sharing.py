"""Dialogs for saving a variant, and for sending a variant or a theme."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from typein._base.i18n import tr, untranslated
from typein._base.paths import THEME_FILE, VARIANT_FILE
from typein._graphics.theme_library import ThemeLibrary
from typein._install.packing import has_own_theme, own_keys, pack_theme, pack_variant
from typein._play import share_code
from typein._play.pack import Extras, Pack, file_bytes
from typein._plugins.loaded_game import LoadedGame
from typein._screens.code_dialog import CodeDialog
from typein._screens.file_picker import export_file, write_and_report
from typein._store.arcade import Arcade
from typein._store.controls import Keys, all_keys
from typein._store.variants import save_variant, unused_title
from typein._ui.dialogs import Message, Prompt
from typein._ui.node import Callback
from typein._ui.rows import Button, Row, choice_row, gap
from typein._ui.screen import Ui

_CODE_OR_FILE = untranslated(
    "A share code goes into a chat message. A file can be opened with a double click."
)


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


class _Switch(NamedTuple):
    label: str
    details: str


class ExtrasDialog(Message):
    """A message with a switch for each extra that a variant has. `chosen` is those that are on."""

    def __init__(self, ui: Ui, title: str, text: str, chosen: Extras, *answers: Button) -> None:
        super().__init__(ui, title, text, *answers)
        self.chosen = chosen
        self._switches: dict[Extras, _Switch] = {}

    def offer_theme(self, title: str) -> None:
        self._offer(Extras.THEME, tr("With the theme {theme}", theme=tr(title)), "")

    def offer_keys(self, game: LoadedGame, keys: Keys, buttons: Keys) -> None:
        """Offer some keys, and list those that differ from the game's usual ones."""
        controls = game.config.controls
        changed = [
            f"{control.label}: {all_keys(keys[name])}"
            for name, control in controls.items()
            if keys.get(name, control.keys) != control.keys
        ]
        if buttons:
            changed.append(tr("Gamepad"))
        self._offer(Extras.KEYS, tr("With the keys"), " · ".join(changed))

    def rows(self) -> Sequence[Row]:
        rows = list(super().rows())
        if self._switches:
            rows.append(gap())
        for extra, switch in self._switches.items():
            toggle = partial(self._toggle, extra)
            choices = {False: tr("No"), True: tr("Yes")}
            rows.append(choice_row(switch.label, choices, extra in self.chosen, toggle))
            if switch.details:
                rows.append(Row(switch.details, ink="dim"))
        return rows

    def _offer(self, extra: Extras, label: str, details: str) -> None:
        self._switches[extra] = _Switch(label, details)
        self.focus = len(self._switches)  # the first button

    def _toggle(self, extra: Extras, is_on: bool) -> None:
        self.chosen = self.chosen | extra if is_on else self.chosen & ~extra


def share_variant(ui: Ui, arcade: Arcade, game: LoadedGame) -> None:
    """Offer a variant as a share code or as a file, with the extras that the player chooses."""

    def pack() -> Pack | str:
        return pack_variant(arcade, game, dialog.chosen)

    answers = _ways_to_send(ui, pack, lambda: file_bytes(pack()), game.id + VARIANT_FILE)
    dialog = ExtrasDialog(ui, game.title, tr(_CODE_OR_FILE), Extras.NONE, *answers)
    if has_own_theme(arcade, game):
        dialog.offer_theme(arcade.themes.get(arcade.settings.theme(game)).title)
    keys = own_keys(arcade, game, on_pad=False)
    buttons = own_keys(arcade, game, on_pad=True)
    if keys or buttons:
        dialog.offer_keys(game, keys, buttons)
    dialog.open()


def share_theme(ui: Ui, library: ThemeLibrary, name: str) -> None:
    """Offer a theme as a share code or as a file."""
    pack = pack_theme(library, name)
    title = library.get(name).title
    file_name = re.sub(r"[^\w ]+", "-", title) + THEME_FILE
    answers = _ways_to_send(ui, lambda: pack, pack.theme.encode, file_name)
    Message(ui, title, tr(_CODE_OR_FILE), *answers).open()


def _ways_to_send(
    ui: Ui, for_code: Callable[[], share_code.Shared], for_file: Callable[[], bytes], file_name: str
) -> list[Button]:
    def export() -> None:
        export_file(ui, file_name, partial(write_and_report, ui, data=for_file()))

    return [
        Button(tr("Copy a share code"), lambda: CodeDialog(ui, for_code()).open()),
        Button(tr("Export a file"), export),
        Button(tr("Cancel")),
    ]
