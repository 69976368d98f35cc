"""The Keys page, which rebinds the keys and gamepad buttons of the launcher and of each game."""

from collections.abc import Callable, Sequence
from functools import partial

from typein._base.errors import UserError
from typein._base.i18n import tr, untranslated
from typein._plugins.loaded_game import LoadedGame
from typein._screens.board_view import CURSOR_STEPS
from typein._store.arcade import Arcade
from typein._store.controls import (
    LAUNCHER_CONTROLS,
    LEAVE,
    Keys,
    check_way_out,
    check_way_to_pause,
    control_for_key,
    key_or_button_label,
    pad_rivals,
    with_default_keys,
    with_key,
    without_key,
)
from typein._store.settings_tree import keys_path
from typein._ui.dialogs import Dialog, Message, confirm
from typein._ui.events import Action, Intent, Phase, Pointer, Press
from typein._ui.key_bar import Hint, KeyboardOnly, key_bar
from typein._ui.node import Callback, Node, Role
from typein._ui.page import Page
from typein._ui.rows import Button, Chip, Row, choice_row, gap
from typein._ui.screen import Ui
from typein._ui.viewport import Viewport

PAD_CAPTURE_SECONDS = 8

SWAP_WARNING = untranslated(
    "{key} is the key of '{control}'. If you go on, '{control}' gets {old} in exchange."
)
TAKE_WARNING = untranslated("{key} is the key of '{control}'. If you go on, '{control}' loses it.")
LAUNCHER_NOTE = untranslated("For the cursor, pause, undo and the like, choose The launcher above.")


class KeysPage(Page):
    """A page with a row of keys for each control of one game, or of the launcher."""

    title = untranslated("Keys")

    def __init__(self, ui: Ui, arcade: Arcade, game: LoadedGame | None) -> None:
        super().__init__(ui)
        self._arcade = arcade
        self._game = game  # None while the launcher's controls are listed
        self._on_pad = ui.on_pad

    @property
    def heading(self) -> str:
        return tr("Gamepad buttons") if self._on_pad else super().heading

    def rows(self) -> Sequence[Row]:
        choices = {"": tr("The launcher")}
        choices |= {game.id: game.title for game in self._arcade.registry.games.values()}
        chosen = self._game.id if self._game else ""
        rows = [choice_row(tr("Controls of"), choices, chosen, self._choose_game), gap()]
        rows += [self._control_row(control) for control in self._bindings]
        if self._game:
            rows += [gap(8), Row(tr(LAUNCHER_NOTE), ink="dim")]
        return rows

    def buttons(self) -> Sequence[Button]:
        other_device = tr("Show the keyboard's") if self._on_pad else tr("Show the gamepad's")
        return [
            *super().buttons(),
            Button(tr("Reset all"), self._ask_to_reset_all),
            Button(other_device, self._switch_device),
        ]

    def hints(self, row: Row | None) -> Sequence[Hint]:
        remove = Hint(Action.DELETE if row and row.chips else "", tr("Remove"))
        return [*super().hints(row), remove]

    @property
    def _bindings(self) -> Keys:
        return self._arcade.settings.keys(self._game, self._on_pad)

    @property
    def _defaults(self) -> Keys:
        defaults = self._arcade.settings.default(*keys_path(self._game, self._on_pad))
        return {control: defaults[control] for control in self._bindings}

    def _exclusive_bindings(self, control: str) -> Keys:
        """Return the keys of a control, and of each control that may not share one with it."""
        if not (self._on_pad and self._game):
            return self._bindings
        exclusive = {control, *pad_rivals(self._game.config, control)}
        return {name: keys for name, keys in self._bindings.items() if name in exclusive}

    def _label(self, control: str) -> str:
        if self._game:
            return self._game.config.controls[control].label
        return tr(LAUNCHER_CONTROLS[control].label)

    def _choose_game(self, game_id: str) -> None:
        self._game = self._arcade.registry.games[game_id] if game_id else None

    def _switch_device(self) -> None:
        self._on_pad = not self._on_pad

    def _control_row(self, control: str) -> Row:
        keys = self._bindings[control]
        capture = partial(self._capture, control)
        chips = [
            Chip(
                key_or_button_label(key),
                partial(capture, key),
                remove=partial(self._remove, control, key),
            )
            for key in keys
        ]
        chips.append(Chip(tr("Add…"), partial(capture, None)))
        if keys != self._defaults[control]:
            chips.append(Chip(tr("Reset"), partial(self._reset, control)))
        ink = "ink"
        if self._on_pad:
            advice = tr("Choose a gamepad's button to change it, or Add for another.")
        elif keys:
            advice = tr("Choose a key to change it, or Add for another.")
        else:
            advice = tr("This control has no key.")
            ink = "danger"
        return Row(self._label(control), chips=chips, help=advice, ink=ink)

    def _capture(self, control: str, old_key: str | None) -> None:
        """Ask for a key to bind to a control, in place of `old_key` if there is one."""
        buttons = []
        if old_key:
            remove = partial(self._remove, control, old_key)
            buttons.append(Button(tr("Remove {key}", key=key_or_button_label(old_key)), remove))
        label = self._label(control)
        bind = partial(self._bind, control, old_key)
        if self._on_pad:
            PadCapture(self.ui, label, bind, buttons).open()
        else:
            is_leave = control == LEAVE and not self._game
            KeyCapture(self.ui, label, bind, buttons, takes_escape=is_leave).open()

    def _bind(self, control: str, old_key: str | None, key: str) -> None:
        """Bind a key, after asking if another control has it."""
        self._refuse_exit_key(key)
        bindings = self._exclusive_bindings(control)
        store = partial(self._store, with_key(bindings, control, key, old_key))
        rival = control_for_key(bindings, key)
        if rival and rival != control:
            blanks = {"key": key_or_button_label(key), "control": self._label(rival)}
            if old_key:
                self._warn(
                    tr(SWAP_WARNING, old=key_or_button_label(old_key), **blanks), tr("Swap"), store
                )
            else:
                self._warn(tr(TAKE_WARNING, **blanks), tr("Take it"), store)
        elif warning := self._overlap_warning(control, key):
            self._warn(warning, tr("Use it anyway"), store)
        else:
            store()

    def _refuse_exit_key(self, key: str) -> None:
        """Refuse to give a game the key that the player needs in order to get out of it."""
        if not self._game:
            return
        launcher_keys = self._arcade.settings.keys(None, self._on_pad)
        if self._on_pad and key in launcher_keys["pause"]:
            raise UserError(
                tr("{key} pauses the game. Choose another button.", key=key_or_button_label(key))
            )
        if not self._on_pad and key in launcher_keys[LEAVE]:
            raise UserError(
                tr("{key} leaves the game. Choose another key.", key=key_or_button_label(key))
            )

    def _overlap_warning(self, control: str, key: str) -> str | None:
        """Return a warning if a game and the launcher would share a key. Only one gets it."""
        if self._game:
            return self._launcher_overlap(self._game, key)
        return self._game_overlap(control, key)

    def _launcher_overlap(self, game: LoadedGame, key: str) -> str | None:
        rival = control_for_key(self._arcade.settings.keys(None, self._on_pad), key)
        if rival is None or rival == "skip":
            return None
        if rival in CURSOR_STEPS and not game.config.uses_cursor:
            return None
        return tr(
            "{key} is the launcher's key for '{control}'. In this game it would no longer do that.",
            key=key_or_button_label(key),
            control=tr(LAUNCHER_CONTROLS[rival].label),
        )

    def _game_overlap(self, control: str, key: str) -> str | None:
        if control == "skip":
            return None
        exit_control = "pause" if self._on_pad else LEAVE
        for game in self._arcade.registry.games.values():
            rival = control_for_key(self._arcade.settings.keys(game, self._on_pad), key)
            if not rival:
                continue
            label = game.config.controls[rival].label
            blanks = {"game": game.title, "key": key_or_button_label(key), "control": label}
            if control == exit_control:
                return tr(
                    "In {game}, {key} is '{control}'. There it would leave the game.", **blanks
                )
            return tr("In {game}, {key} is '{control}'. There it would still do that.", **blanks)
        return None

    def _warn(self, warning: str, verb: str, go_on: Callback) -> None:
        answers = [Button(verb, go_on, "y"), Button(tr("Cancel"), letter="n")]
        Message(self.ui, tr("That key is taken"), warning, *answers).open()

    def _remove(self, control: str, key: str) -> None:
        self._store(without_key(self._bindings, control, key))

    def _reset(self, control: str) -> None:
        self._store(with_default_keys(self._exclusive_bindings(control), control, self._defaults))

    def _ask_to_reset_all(self) -> None:
        text = tr("Every control on this list gets its own keys back.")
        confirm(self.ui, tr("Reset all?"), text, tr("Reset"), partial(self._store, self._defaults))

    def _store(self, bindings: Keys) -> None:
        if not self._game and self._on_pad:
            check_way_to_pause(bindings["pause"])
        elif not self._game:
            check_way_out(bindings[LEAVE])
        path = keys_path(self._game, self._on_pad)
        self._arcade.store({(*path, control): keys for control, keys in bindings.items()})


class KeyCapture(Dialog):
    """A dialog that waits for a key or a mouse button, and passes its name to `bind`."""

    shows_focus = False  # its buttons are for the mouse, since every key is an answer

    def __init__(
        self,
        ui: Ui,
        label: str,
        bind: Callable[[str], None],
        extra_buttons: Sequence[Button],
        *,
        takes_escape: bool = False,
    ) -> None:
        super().__init__(ui, label)
        self._bind = bind
        self._extra_buttons = extra_buttons
        self._takes_escape = takes_escape

    def rows(self) -> Sequence[Row]:
        prompt = tr("Press the key that you want.\nFor a mouse button, press it inside this box.")
        note = tr("Shift, Ctrl and Alt cannot be bound alone, since they go with other keys.")
        return [Row(prompt, centred=True), gap(), Row(note, ink="dim", centred=True)]

    def buttons(self) -> Sequence[Button]:
        buttons = [
            button._replace(callback=self.after_closing(button.callback))
            for button in self._extra_buttons
        ]
        return [*buttons, Button(tr("Cancel"), self.close)]

    def layout_key_bar(self, view: Viewport) -> Node:
        cancel = Hint("" if self._takes_escape else Action.BACK, tr("Cancel"), self.close)
        return key_bar(view, [Hint(tr("A key"), tr("Bind it"))], [cancel])

    def on_press(self, press: Press) -> bool:
        if not press.is_repeat:
            self.close()
            is_back = Intent.of(press, None).action is Action.BACK and not self._takes_escape
            if not (is_back or press.pad):
                self._bind(press.names[0])
        return True

    def on_pointer(self, pointer: Pointer, under: list[Node]) -> None:
        if pointer.phase is Phase.DOWN:
            self.close()
            if any(node.role is Role.DIALOG for node in under):
                self._bind(pointer.button)


class PadCapture(KeyCapture):
    """A dialog that waits for a gamepad's button. Any is an answer, so waiting cancels it."""

    def on_shown(self) -> None:
        self._deadline = self.ui.now() + PAD_CAPTURE_SECONDS

    def advance(self) -> float | None:
        seconds_left = self._deadline - self.ui.now()
        if seconds_left <= 0:
            self.close()
        return max(0.0, seconds_left)

    def rows(self) -> Sequence[Row]:
        prompt = tr("Press the button that you want, on any gamepad.")
        note = tr("To keep things as they are, wait a few seconds.")
        return [Row(prompt, centred=True), gap(), Row(note, ink="dim", centred=True)]

    def layout_key_bar(self, view: Viewport) -> Node:
        return key_bar(view, [], [Hint(KeyboardOnly("Esc"), tr("Cancel"), self.close)])

    def on_press(self, press: Press) -> bool:
        if not press.is_repeat:
            self.close()
            if press.pad:
                self._bind(press.names[0])
        return True

    def on_pointer(self, pointer: Pointer, under: list[Node]) -> None:
        if pointer.phase is Phase.DOWN:
            self.close()
