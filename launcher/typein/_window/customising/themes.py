"""Choosing themes, with live previews, and the way to making and sharing them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from typein._draw.scene import Box
from typein._draw.theme_library import MACHINE
from typein._files import toml
from typein._games.loaded_game import LoadedGame
from typein._user.schema import FOLLOW, GENERAL
from typein._window.customising.theme_editor import ThemeEditor
from typein._window.dialogs import Prompt, confirm
from typein._window.files import FilePicker, export, write_and_tell
from typein._window.page import Page
from typein._window.pen import Pen
from typein._window.previews import Preview
from typein._window.rows import Button, Row, choice_row, gap, option_row

if TYPE_CHECKING:
    from typein._window.app import App

MOST_PREVIEWS = 4


class ThemesPage(Page):
    title = "Themes"
    has_aside = True

    def __init__(self, app: App, game: LoadedGame | None = None) -> None:
        super().__init__(app, game)
        self._previews: dict[str, Preview] = {}
        self.focus = 1 + list(self._choices).index(self._chosen)

    def rows(self) -> Sequence[Row]:
        games, settings = self.app.arcade.registry.games, self.app.arcade.settings
        wearers = {"": "Everything", **{name: game.title for name, game in games.items()}}
        chosen = self.game.id if self.game else ""
        wearer = choice_row("A theme for", wearers, chosen, self._choose_wearer)
        themes = [self._row(name, title) for name, title in self._choices.items()]
        scanlines = option_row(GENERAL["scanlines"], settings.get("scanlines"), self._set_scanlines)
        return [wearer, gap(), *themes, gap(), scanlines._replace(help="")]

    def buttons(self) -> Sequence[Button]:
        name = self._name_for(self.game)
        buttons = [*super().buttons(), Button("Copy and edit", partial(self._ask_name, name))]
        if self.app.arcade.themes.is_users(name):
            actions = {"Edit": self._edit, "Export": self._export, "Remove": self._ask_to_remove}
            buttons += [Button(label, partial(act, name)) for label, act in actions.items()]
        return [*buttons, Button("Install from a file", self._pick_file)]

    def draw_aside(self, pen: Pen, box: Box) -> None:
        names = list(self._choices)
        on_a_theme = 1 <= self.focus <= len(names)
        pointed = names[self.focus - 1] if on_a_theme else self._chosen
        everything = list(self.app.arcade.registry.games.values())
        games = [self.game] if self.game else everything[:MOST_PREVIEWS]
        across = 1 if len(games) == 1 else 2
        width = (box.w + 6) // across
        height = min((box.h + 6) // across, width * 4 // 5 + 2)
        for number, game in enumerate(games):
            if game.id not in self._previews:
                self._previews[game.id] = Preview(game).show_mid_game()
            row, column = divmod(number, across)
            room = Box(box.x + column * width, box.y + row * height, width - 6, height - 6)
            theme = self.app.arcade.themes.get(self._name_for(game, pointed))
            self._previews[game.id].draw_framed(pen, room, theme)

    @property
    def _path(self) -> tuple[str, ...]:
        return ("games", self.game.id, "theme") if self.game else ("theme",)

    @property
    def _chosen(self) -> str:
        return self.app.arcade.forced_theme or str(self.app.arcade.settings.get(*self._path))

    @property
    def _choices(self) -> dict[str, str]:
        library = self.app.arcade.themes
        special = {MACHINE: "Each game's own machine"}
        if self.game:
            special = {FOLLOW: "The same as everything", MACHINE: "Its own machine"}
        return special | {name: library.get(name).title for name in library.files}

    def _row(self, name: str, title: str) -> Row:
        library = self.app.arcade.themes
        origin = "yours" if name in library.files and library.is_users(name) else ""
        bullet = "●" if name == self._chosen else "○"
        return Row(f"{bullet}  {title}", origin, partial(self._wear, name))

    def _name_for(self, game: LoadedGame | None, choice: str | None = None) -> str:
        return self.app.arcade.settings.theme(game, choice or self._chosen)

    def _set_scanlines(self, on: bool) -> None:
        self.app.store({("scanlines",): on})

    def _choose_wearer(self, name: str) -> None:
        self.game = self.app.arcade.registry.games[name] if name else None

    def _wear(self, name: str) -> None:
        self.app.arcade.forced_theme = None
        self.app.store({self._path: name})

    def _ask_name(self, parent: str) -> None:
        title = self.app.arcade.themes.get(parent).title
        text = f"Your theme starts as a copy of {title}."
        create = partial(self._create, parent)
        Prompt(self.app, "A new theme", text, "Name", f"My {title}", create).open()

    def _create(self, parent: str, title: str) -> None:
        name = self.app.arcade.themes.create(title, parent)
        self._wear(name)
        self._edit(name)

    def _edit(self, name: str) -> None:
        ThemeEditor(self.app, name, self.game).open()

    def _export(self, name: str) -> None:
        library = self.app.arcade.themes
        data = toml.dumps(library.portable(library.files[name]).table())
        title = re.sub(r"[^\w ]+", "-", library.get(name).title)
        export(self.app, f"{title}.toml", lambda path: write_and_tell(self.app, path, data))

    def _ask_to_remove(self, name: str) -> None:
        text = "Whatever wears it goes back to its own look."
        remove = partial(self.app.arcade.remove_theme, name)
        confirm(self.app, "Remove this theme?", text, "Remove", remove)

    def _pick_file(self) -> None:
        FilePicker(self.app, "Install a theme", (".toml",), self._install).open()

    def _install(self, file: Path) -> None:
        name, problems = self.app.arcade.themes.install(file)
        self._wear(name)
        if not problems:  # else they are told as soon as it is worn
            self.app.notices.toast(f"Installed {self._choices[name]}.")
