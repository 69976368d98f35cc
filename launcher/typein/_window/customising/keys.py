"""Rebinding the keys and mouse buttons of the launcher and of every game."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from typein._files.errors import Refusal
from typein._files.keys import shown
from typein._games.cartridge import Cartridge
from typein._user.controls import LAUNCHER, LEAVE, Keys, check_way_out, holder, rebound
from typein._user.settings import keys_path
from typein._window.board import DIRECTIONS
from typein._window.dialogs import Dialog, Message, confirm
from typein._window.keyboard import Press
from typein._window.page import Page
from typein._window.pen import Hint, Pen
from typein._window.rows import Button, Chip, Row, choice_row, gap

if TYPE_CHECKING:
    from typein._window.app import App


class KeysPage(Page):
    title = "Keys"

    def __init__(self, app: App, game: Cartridge | None = None) -> None:
        super().__init__(app, game)
        self._owner = game  # whose controls are listed; None for the launcher's

    def rows(self) -> Sequence[Row]:
        games = self.app.arcade.catalog.games
        owners = {"": "The launcher", **{name: game.title for name, game in games.items()}}
        chosen = self._owner.id if self._owner else ""
        return [
            choice_row("Controls of", owners, chosen, self._show),
            gap(),
            *map(self._row, self._controls),
        ]

    def buttons(self) -> Sequence[Button]:
        text = "Every control on this list gets its own keys back."
        reset = partial(
            confirm, self.app, "Reset all?", text, "Reset", lambda: self._store(self._defaults)
        )
        return [*super().buttons(), Button("Reset all", reset)]

    def hints(self, row: Row | None) -> Sequence[Hint]:
        return [*super().hints(row), *[Hint("Delete", "Remove the key")] * bool(row and row.chips)]

    @property
    def _controls(self) -> dict[str, str]:
        controls = self._owner.config.controls if self._owner else LAUNCHER
        return {name: control.label for name, control in controls.items()}

    @property
    def _defaults(self) -> Keys:
        controls = self._owner.config.controls if self._owner else LAUNCHER
        return {name: control.keys for name, control in controls.items()}

    @property
    def _keys(self) -> Keys:
        return self.app.arcade.settings.keys(self._owner)

    def _show(self, name: str) -> None:
        self._owner = self.app.arcade.catalog.games[name] if name else None

    def _row(self, control: str) -> Row:
        bound = self._keys[control]
        chips = [
            Chip(
                shown(key),
                partial(self._capture, control, key),
                remove=partial(self._remove, control, key),
            )
            for key in bound
        ]
        chips.append(Chip("Add…", partial(self._capture, control, None)))
        if bound != self._defaults[control]:
            chips.append(Chip("Reset", partial(self._reset, control)))
        help = (
            "Choose a key to change it, or Add for another."
            if bound
            else "This control has no key."
        )
        return Row(
            self._controls[control], chips=chips, help=help, ink="ink" if bound else "danger"
        )

    def _capture(self, control: str, replacing: str | None) -> None:
        remove = (
            [Button(f"Remove {shown(replacing)}", partial(self._remove, control, replacing))]
            if replacing
            else []
        )
        bind = partial(self._bind, control, replacing)
        _Capture(
            self.app,
            self._controls[control],
            bind,
            remove,
            takes_escape=control == LEAVE and not self._owner,
        ).open()

    def _bind(self, control: str, replacing: str | None, key: str) -> None:
        launcher = self.app.arcade.settings.keys(None)
        if self._owner and key in launcher[LEAVE]:
            raise Refusal(f"{shown(key)} leaves the game. Choose another key.")
        apply = partial(self._store, rebound(self._keys, control, key, replacing))
        cancel = Button("Cancel", lambda: None, "n")
        if (rival := holder(self._keys, key)) and rival != control:
            label = self._controls[rival]
            gets = f"gets {shown(replacing)} in exchange" if replacing else "loses it"
            text = f"{shown(key)} is the key of '{label}'. If you go on, '{label}' {gets}."
            Message(
                self.app,
                "That key is taken",
                text,
                Button("Swap" if replacing else "Take it", apply, "y"),
                cancel,
            ).open()
        elif overlap := self._overlap(control, key):
            Message(
                self.app, "That key is taken", overlap, Button("Use it anyway", apply, "y"), cancel
            ).open()
        else:
            apply()

    def _overlap(self, control: str, key: str) -> str | None:
        """A game and the launcher may share a key, but then only one of them gets it."""
        settings = self.app.arcade.settings
        if self._owner:
            rival, uses_cursor = holder(settings.keys(None), key), self._owner.config.uses_cursor
            if rival and rival != "skip" and (rival not in DIRECTIONS or uses_cursor):
                use = f"{shown(key)} is the launcher's key for '{LAUNCHER[rival].label}'"
                return f"{use}. In this game it would no longer do that."
        elif control != "skip":
            for game in self.app.arcade.catalog.games.values():
                if rival := holder(settings.keys(game), key):
                    winner = "leave the game" if control == LEAVE else "still do that"
                    use = f"{shown(key)} is '{game.config.controls[rival].label}'"
                    return f"In {game.title}, {use}. There it would {winner}."
        return None

    def _remove(self, control: str, key: str) -> None:
        self._store(
            {**self._keys, control: tuple(one for one in self._keys[control] if one != key)}
        )

    def _reset(self, control: str) -> None:
        own = self._defaults[control]
        others = {
            name: tuple(key for key in bound if key not in own)
            for name, bound in self._keys.items()
        }
        keys = {**others, control: own}
        for name, bound in others.items():  # after a swap, the other control gets its own back too
            if name != control and bound != self._keys[name]:
                keys[name] += tuple(key for key in self._defaults[name] if not holder(keys, key))
        self._store(keys)

    def _store(self, keys: Keys) -> None:
        if not self._owner:
            check_way_out(keys[LEAVE])
        self.app.store(
            {(*keys_path(self._owner), control): bound for control, bound in keys.items()}
        )


class _Capture(Dialog):
    takes_every_key = True

    def __init__(
        self,
        app: App,
        label: str,
        bind: Callable[[str], None],
        extra: Sequence[Button],
        *,
        takes_escape: bool,
    ) -> None:
        super().__init__(app, label)
        self._bind, self._extra, self._takes_escape = bind, extra, takes_escape
        self.ready = False  # its buttons are for the mouse: every key is an answer

    def rows(self) -> Sequence[Row]:
        return [Row("Press the key that you want. For a mouse button, press it inside this box.")]

    def buttons(self) -> Sequence[Button]:
        return [
            *(one._replace(act=self.then(one.act)) for one in self._extra),
            Button("Cancel", self.close),
        ]

    def draw_bar(self, pen: Pen) -> None:
        pen.key_bar(
            [Hint("Any key", "Bind it")],
            [Hint("Esc" * (not self._takes_escape), "Cancel", self.close)],
        )

    def press(self, press: Press) -> None:
        if press.names and not press.repeat:
            self.close()
            if self._takes_escape or not press.is_("escape"):
                self._bind(press.names[0])

    def click(self, x: int, y: int, button: str) -> None:
        if self.area.holds(x, y):
            self.press(Press((button,)))
        else:
            self.close()
