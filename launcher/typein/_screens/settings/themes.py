"""The Themes page, which chooses, copies, installs, exports and removes themes."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from typein._base.i18n import tr, untranslated
from typein._base.paths import THEME_FILE
from typein._graphics.foreign_themes import FOREIGN_SUFFIXES
from typein._graphics.scene import Box
from typein._graphics.theme_library import MACHINE_CHOICE
from typein._install.classify import classify
from typein._install.file_kinds import ThemeFile, wrong_kind
from typein._install.no_code import install_theme
from typein._plugins.loaded_game import LoadedGame
from typein._screens.file_picker import FilePicker
from typein._screens.option_row import setting_row
from typein._screens.preferences import PlayerPreferences
from typein._screens.preview import Preview
from typein._screens.settings.theme_draft import ThemeDraft
from typein._screens.settings.theme_editor import ThemeEditor
from typein._screens.sharing import share_theme
from typein._store.arcade import Arcade
from typein._store.settings_tree import FOLLOW, theme_path
from typein._ui.dialogs import Prompt, confirm, show_message
from typein._ui.node import Node
from typein._ui.page import Page
from typein._ui.rows import Button, Row, choice_row, gap
from typein._ui.screen import Ui
from typein._ui.viewport import Viewport
from typein._ui.widgets import group, picture, scanlines

MOST_PREVIEWS = 4
PREVIEW_GAP = 6
FIRST_THEME_ROW = 1  # among the rows that take the focus


class ThemesPage(Page):
    """A list of the themes for one game or for everything, beside previews of the focused one."""

    title = untranslated("Themes")
    has_aside = True

    def __init__(self, ui: Ui, arcade: Arcade, game: LoadedGame | None) -> None:
        super().__init__(ui)
        self._arcade = arcade
        self.game = game  # None while the theme for everything is being chosen
        self._previews: dict[str, Preview] = {}

    def open(self) -> None:
        self.focus = FIRST_THEME_ROW + list(self._choices).index(self._chosen)
        super().open()

    def rows(self) -> Sequence[Row]:
        games = {"": tr("Everything")}
        games |= {game.id: game.title for game in self._arcade.registry.games.values()}
        game_id = self.game.id if self.game else ""
        has_scanlines = self._arcade.settings.get("scanlines")
        return [
            choice_row(tr("A theme for"), games, game_id, self._choose_game),
            gap(),
            *[self._theme_row(name, title) for name, title in self._choices.items()],
            gap(),
            setting_row("scanlines", has_scanlines, self._set_scanlines)._replace(help=""),
        ]

    def buttons(self) -> Sequence[Button]:
        name = self._arcade.settings.theme(self.game, self._chosen)
        buttons = [*super().buttons(), Button(tr("Copy and edit"), partial(self._ask_title, name))]
        if self._arcade.themes.is_user_theme(name):
            buttons += [
                Button(tr("Edit"), partial(self._open_editor, name)),
                Button(tr("Share"), partial(share_theme, self.ui, self._arcade.themes, name)),
                Button(tr("Remove"), partial(self._ask_to_remove, name)),
            ]
        return [*buttons, Button(tr("Install from a file"), self._pick_file)]

    def prepare_layout(self, view: Viewport) -> None:
        super().prepare_layout(view)
        if not self.shows_aside:
            return
        for game in self._previewed_games:
            if game.id not in self._previews:
                self._previews[game.id] = Preview(game).show_mid_game()

    def aside(self, view: Viewport, box: Box) -> Node:
        settings = self._arcade.settings
        games = self._previewed_games
        choice = self._focused_choice
        pictures = []
        for game, cell in zip(games, _preview_boxes(box, len(games)), strict=True):
            theme = self._arcade.themes.get(settings.theme(game, choice))
            preview = self._previews[game.id].layout_with_border(view, cell, theme)
            pictures.append(preview)
            if settings.get("scanlines"):
                inside = preview.box.inset(1)
                pictures.append(picture(inside, [scanlines(inside.scaled(view.scale), 3)]))
        return group(box, pictures)

    @property
    def _previewed_games(self) -> list[LoadedGame]:
        if self.game:
            return [self.game]
        return list(self._arcade.registry.games.values())[:MOST_PREVIEWS]

    @property
    def _choices(self) -> dict[str, str]:
        """The title of each choice by its name: first the special ones, and then the themes."""
        if self.game:
            special = {FOLLOW: tr("The same as everything"), MACHINE_CHOICE: tr("Its own machine")}
        else:
            special = {MACHINE_CHOICE: tr("Each game's own machine")}
        library = self._arcade.themes
        return special | {name: tr(library.get(name).title) for name in library.files}

    @property
    def _chosen(self) -> str:
        return self._arcade.forced_theme or str(self._arcade.settings.get(*theme_path(self.game)))

    @property
    def _focused_choice(self) -> str:
        """The choice whose row has the focus, or else the chosen one."""
        names = list(self._choices)
        index = self.focus - FIRST_THEME_ROW
        return names[index] if 0 <= index < len(names) else self._chosen

    def _theme_row(self, name: str, title: str) -> Row:
        library = self._arcade.themes
        owner = tr("yours") if name in library.files and library.is_user_theme(name) else ""
        bullet = "●" if name == self._chosen else "○"
        return Row(f"{bullet}  {title}", owner, partial(self._choose_theme, name))

    def _set_scanlines(self, on: bool) -> None:
        self._arcade.store({("scanlines",): on})

    def _choose_game(self, game_id: str) -> None:
        self.game = self._arcade.registry.games[game_id] if game_id else None
        self.preferences = PlayerPreferences(self._arcade, self.game)

    def _choose_theme(self, name: str) -> None:
        self._arcade.set_theme(name, self.game)

    def _ask_title(self, parent: str) -> None:
        parent_title = tr(self._arcade.themes.get(parent).title)
        text = tr("Your theme starts as a copy of {theme}.", theme=parent_title)
        suggestion = tr("My {title}", title=parent_title)
        create = partial(self._create, parent)
        Prompt(self.ui, tr("A new theme"), text, tr("Name"), suggestion, create).open()

    def _create(self, parent: str, title: str) -> None:
        name = self._arcade.themes.create(title, parent)
        self._choose_theme(name)
        self._open_editor(name)

    def _open_editor(self, name: str) -> None:
        draft = ThemeDraft.load(self._arcade.themes, name)
        ThemeEditor(self.ui, self._arcade, draft, self.game).open()

    def _ask_to_remove(self, name: str) -> None:
        text = tr("Whatever uses it goes back to its own look.")
        remove = partial(self._arcade.remove_theme, name)
        confirm(self.ui, tr("Remove this theme?"), text, tr("Remove"), remove)

    def _pick_file(self) -> None:
        title = tr("Install a theme, palette or tileset")
        FilePicker(self.ui, title, (THEME_FILE, ".toml", *FOREIGN_SUFFIXES), self._install).open()

    def _install(self, file: Path) -> None:
        item = classify(file, self._arcade.registry.games)
        if not isinstance(item, ThemeFile):
            raise wrong_kind(item, file)
        result = install_theme(item, self._arcade.themes)
        self._choose_theme(result.theme)
        if result.problems:
            show_message(self.ui, tr("Installed, with some mistakes"), "\n".join(result.problems))
        else:
            self.ui.toast(tr("Installed {theme}.", theme=self._choices[result.theme]))


def _preview_boxes(area: Box, count: int) -> list[Box]:
    """Return a box for each preview: one across if it is alone, and otherwise two."""
    columns = 1 if count == 1 else 2
    width = (area.w + PREVIEW_GAP) // columns
    height = min((area.h + PREVIEW_GAP) // columns, width * 4 // 5 + 2)
    boxes = []
    for index in range(count):
        row, column = divmod(index, columns)
        left = area.x + column * width
        top = area.y + row * height
        boxes.append(Box(left, top, width - PREVIEW_GAP, height - PREVIEW_GAP))
    return boxes
