"""The form for a game's options."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from typein._games.config import PERSON
from typein._games.loaded_game import LoadedGame
from typein._user.variants import save_variant
from typein._window.customising.setup import SetupPage
from typein._window.dialogs import Prompt, confirm
from typein._window.rows import Button, Row, choice_row, gap, heading

if TYPE_CHECKING:
    from typein._window.app import App


class OptionsPage(SetupPage):
    def __init__(self, app: App, game: LoadedGame, in_play: bool = False) -> None:
        super().__init__(app, game)
        self.title = f"{game.title}: options"
        self._in_play = in_play
        self._as_found = self.options

    def rows(self) -> Sequence[Row]:
        config = self.loaded.config
        rows = [Row("Changes apply from the next game.", ink="dim"), gap()] * self._in_play
        if config.presets:
            rows.append(self._preset_row())
        rows += [*map(self.option_row, config.options), gap(), heading("Who plays")]
        for seat, chosen in self.seats.items():
            rows += [self.player_row(seat), *[self.name_row(seat)] * (chosen["player"] == PERSON)]
        return rows

    def buttons(self) -> Sequence[Button]:
        text = "The options and seats go back to the game's own."
        reset = partial(confirm, self.app, "Reset?", text, "Reset", self._reset)
        return [
            *super().buttons(),
            Button("Reset", reset),
            Button("Save as variant", self._ask_title),
        ]

    def _preset_row(self) -> Row:
        config = self.loaded.config
        # A preset decides every option that any preset names, and lifts a board of the player's.
        covered = {name for preset in config.presets.values() for name in preset}
        covered |= {name for name, option in config.options.items() if option.board}
        presets: dict[str, Mapping[str, Any]] = {
            title: {name: preset.get(name, config.defaults[name]) for name in covered}
            for title, preset in config.presets.items()
        }
        matching = (title for title, one in presets.items() if one.items() <= self.options.items())
        titles, current = {title: title for title in presets}, next(matching, "Your own")
        return choice_row("Preset", titles, current, lambda title: self.choose_all(presets[title]))

    def _reset(self) -> None:
        leaves = partial(self.app.arcade.settings.leaves, "games", self.loaded.id)
        self.app.store(dict.fromkeys([*leaves("options"), *leaves("seats")]))

    def _ask_title(self) -> None:
        self.insist_on_mending()
        text = "A variant is these options under their own title, with its own card and scores."
        title = f"My {self.loaded.title}"
        Prompt(self.app, "Save as variant", text, "Title", title, self._save).open()

    def _save(self, title: str) -> None:
        path = save_variant(self.app.arcade.registry, self.loaded, title, self.options)
        self.choose_all(self._as_found)  # the changes are the variant's, and not its parent's
        self.app.reload_plugins()
        text = f"'{title}' has a card now. To share it, send a friend this file:\n\n{path}"
        self.app.tell("Saved", text)
