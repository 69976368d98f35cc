"""Rebinding the keys and mouse buttons of the launcher and of every game."""

from collections.abc import Sequence
from functools import partial

from typein._files.errors import Refusal
from typein._formats.keys import shown
from typein._games.loaded_game import LoadedGame
from typein._screens.board import DIRECTIONS
from typein._screens.customising.capture import Capture
from typein._toolkit.dialogs import Message, confirm
from typein._toolkit.intent import Action
from typein._toolkit.key_bar import Hint
from typein._toolkit.page import Page
from typein._toolkit.rows import Button, Chip, Row, choice_row, gap
from typein._toolkit.screen import Ui
from typein._user.arcade import Arcade
from typein._user.controls import (
    LAUNCHER,
    LEAVE,
    Keys,
    check_way_out,
    holder,
    rebound,
    restored,
    without,
)
from typein._user.settings import keys_path

SHARED = "For the cursor, pause, undo and the like, choose The launcher above."


class KeysPage(Page):
    title = "Keys"

    def __init__(self, ui: Ui, arcade: Arcade, game: LoadedGame | None) -> None:
        super().__init__(ui)
        self._arcade = arcade
        self._owner = game  # whose controls are listed; None for the launcher's

    def rows(self) -> Sequence[Row]:
        games = self._arcade.registry.games
        owners = {"": "The launcher", **{name: game.title for name, game in games.items()}}
        chosen = self._owner.id if self._owner else ""
        rows = [choice_row("Controls of", owners, chosen, self._show), gap()]
        rows += map(self._row, self._controls)
        return [*rows, gap(8), Row(SHARED, ink="dim")] if self._owner else rows

    def buttons(self) -> Sequence[Button]:
        return [*super().buttons(), Button("Reset all", self._ask_to_reset)]

    def hints(self, row: Row | None) -> Sequence[Hint]:
        return [
            *super().hints(row),
            Hint(Action.DELETE if row and row.chips else "", "Remove the key"),
        ]

    @property
    def _controls(self) -> dict[str, str]:
        controls = self._owner.config.controls if self._owner else LAUNCHER
        return {name: controls[name].label for name in self._keys}

    @property
    def _defaults(self) -> Keys:
        defaults = self._arcade.settings.default(*keys_path(self._owner))
        return {name: defaults[name] for name in self._keys}

    @property
    def _keys(self) -> Keys:
        return self._arcade.settings.keys(self._owner)

    def _show(self, name: str) -> None:
        self._owner = self._arcade.registry.games[name] if name else None

    def _row(self, control: str) -> Row:
        bound, capture = self._keys[control], partial(self._capture, control)
        chips = [
            Chip(shown(key), partial(capture, key), remove=partial(self._remove, control, key))
            for key in bound
        ]
        chips.append(Chip("Add…", partial(capture, None)))
        if bound != self._defaults[control]:
            chips.append(Chip("Reset", partial(self._reset, control)))
        row = Row(self._controls[control], chips=chips)
        if not bound:
            return row._replace(help="This control has no key.", ink="danger")
        return row._replace(help="Choose a key to change it, or Add for another.")

    def _capture(self, control: str, replacing: str | None) -> None:
        extra = []
        if replacing:
            remove = partial(self._remove, control, replacing)
            extra = [Button(f"Remove {shown(replacing)}", remove)]
        label, bind = self._controls[control], partial(self._bind, control, replacing)
        is_leave = control == LEAVE and not self._owner
        Capture(self.ui, label, bind, extra, takes_escape=is_leave).open()

    def _bind(self, control: str, replacing: str | None, key: str) -> None:
        launcher = self._arcade.settings.keys(None)
        if self._owner and key in launcher[LEAVE]:
            raise Refusal(f"{shown(key)} leaves the game. Choose another key.")
        apply = partial(self._store, rebound(self._keys, control, key, replacing))

        def ask(text: str, verb: str) -> None:
            answers = Button(verb, apply, "y"), Button("Cancel", letter="n")
            Message(self.ui, "That key is taken", text, *answers).open()

        if (rival := holder(self._keys, key)) and rival != control:
            label = self._controls[rival]
            clash = f"{shown(key)} is the key of '{label}'."
            if replacing:
                ask(f"{clash} If you go on, '{label}' gets {shown(replacing)} in exchange.", "Swap")
            else:
                ask(f"{clash} If you go on, '{label}' loses it.", "Take it")
        elif overlap := self._overlap(control, key):
            ask(overlap, "Use it anyway")
        else:
            apply()

    def _overlap(self, control: str, key: str) -> str | None:
        """A game and the launcher may share a key, but then only one of them gets it."""
        settings = self._arcade.settings
        if self._owner:
            rival, uses_cursor = holder(settings.keys(None), key), self._owner.config.uses_cursor
            if rival and rival != "skip" and (rival not in DIRECTIONS or uses_cursor):
                return (
                    f"{shown(key)} is the launcher's key for '{LAUNCHER[rival].label}'. "
                    "In this game it would no longer do that."
                )
        elif control != "skip":
            for game in self._arcade.registry.games.values():
                if rival := holder(settings.keys(game), key):
                    use = f"In {game.title}, {shown(key)} is '{game.config.controls[rival].label}'."
                    if control == LEAVE:
                        return f"{use} There it would leave the game."
                    return f"{use} There it would still do that."
        return None

    def _remove(self, control: str, key: str) -> None:
        self._store(without(self._keys, control, key))

    def _reset(self, control: str) -> None:
        self._store(restored(self._keys, control, self._defaults))

    def _ask_to_reset(self) -> None:
        text = "Every control on this list gets its own keys back."
        confirm(self.ui, "Reset all?", text, "Reset", partial(self._store, self._defaults))

    def _store(self, keys: Keys) -> None:
        if not self._owner:
            check_way_out(keys[LEAVE])
        path = keys_path(self._owner)
        self._arcade.store({(*path, control): bound for control, bound in keys.items()})
