"""The themes on offer: finding, reading, saving and removing them."""

import re
from collections.abc import Collection, Iterable
from dataclasses import replace
from importlib.resources.abc import Traversable
from itertools import takewhile
from pathlib import Path
from typing import Self

from typein._base import disk, toml, values
from typein._base.disk import file_stamp
from typein._base.errors import UserError, match_choice, normalize_name
from typein._base.i18n import tr
from typein._base.paths import THEME_FILE, TOML, Paths, list_folder, toml_stem
from typein._base.pixel_art import glyph_table
from typein._base.section import Section
from typein._base.zipped import folder_of
from typein._graphics.theme import Theme, read_theme
from typein._plugins.plugin import Plugin

BASE_THEME = "arcade"  # the launcher's own look, and the root of every other theme
MACHINE_CHOICE = "machine"  # not a theme: the choice that gives each game its own machine's theme
DEEPEST_INHERITANCE = 16


class ThemeLibrary:
    """The plugins' themes and the player's. Each is read on first use, and again if it changes."""

    def __init__(self, paths: Paths, plugins: Iterable[Plugin]) -> None:
        self.paths = paths
        self.folder = paths.themes
        self.problems: list[str] = []
        self._plugin_files: dict[str, Traversable] = {}
        self._built_in: set[str] = set()
        for plugin in plugins:
            for file in plugin.themes:
                self._plugin_files.setdefault(_name_of(file), file)
                if plugin.kind == "bundled":
                    self._built_in.add(_name_of(file))
        self._loaded: dict[str, Theme] = {}
        self._last_good: dict[str, Theme] = {}  # for use while an edit has broken the file
        self._user_files: dict[str, Path] = {}
        self._stamps: dict[Path, object] = {}
        self.files = dict(self._plugin_files)

    @classmethod
    def load(cls, paths: Paths, plugins: Iterable[Plugin]) -> Self:
        """Return a library of these plugins' themes and the player's own."""
        library = cls(paths, plugins)
        library._scan()
        return library

    def find(self, name: object) -> str:
        """Return the exact name of a theme that was typed loosely, or raise UserError."""
        return match_choice(name, "{name} is not a theme", self.files)

    def is_user_theme(self, name: str) -> bool:
        return name not in self._plugin_files

    def is_built_in(self, name: str) -> bool:
        return name in self._built_in

    def is_taken(self, name: str) -> bool:
        """Return whether a new theme may not have this name."""
        taken = map(normalize_name, [*self.files, MACHINE_CHOICE])
        return normalize_name(name) in taken or self.path(name).exists()

    def get(self, name: str) -> Theme:
        """Return a theme to draw with, even if its file is bad. Its faults go to `problems`."""
        if name not in self._loaded:
            last_good = self._last_good.get(name)
            try:
                theme, problems = self.resolve_file(self.files[self.find(name)], last_good)
            except UserError as error:
                if name == BASE_THEME:
                    raise
                theme = last_good or replace(self.get(BASE_THEME), title=name)
                problems = [str(error)]
            self.problems += problems
            self._loaded[name] = theme
        return self._loaded[name]

    def resolve_file(
        self, file: Traversable, last_good: Theme | None = None
    ) -> tuple[Theme, list[str]]:
        """Return a file's theme with all that it inherits, and its mistakes.

        Raise UserError if the file cannot be read as a theme. If only some values are bad,
        `last_good` stands in for them.
        """
        layers, problems = self.read_layers(file)
        theme, *parents = layers
        inherited = Theme() if file == self.files.get(BASE_THEME) else self.base_for(layers[-1])
        for parent in reversed(parents):
            inherited = parent.inherit_from(inherited)
        if problems and last_good:
            inherited = last_good
        return theme.inherit_from(inherited), problems

    def base_for(self, theme: Theme) -> Theme:
        """Return the base's colours and font, and its glyphs too if this theme extends it."""
        base = self.get(BASE_THEME)
        return base if normalize_name(theme.extends) == BASE_THEME else replace(base, glyphs={})

    def read_layers(self, file: Traversable) -> tuple[list[Theme], list[str]]:
        """Return what a file says, what its parent says and so on, and the mistakes in them."""
        layers: list[Theme] = []
        problems: list[str] = []
        visited = []
        while True:
            visited.append(file)
            section = Section(toml.load(file, problems), f"{file}: ", problems)
            layer = read_theme(section, _name_of(file), folder_of(file))
            layers.append(layer)
            parent = section.get("extends", self.find, BASE_THEME) if layer.extends else BASE_THEME
            if parent == BASE_THEME:
                return layers, problems
            file = self.files[parent]
            if file in visited:
                raise section.error("extends", tr("'{parent}' goes round in a loop", parent=parent))
            if len(layers) == DEEPEST_INHERITANCE:
                reason = tr("is deeper than the limit of {limit}", limit=DEEPEST_INHERITANCE)
                raise section.error("extends", reason)

    def portable(self, file: Traversable) -> Theme:
        """Return a file's theme, with its sheets and all but its built-in parents folded in."""
        layers, _ = self.read_layers(file)
        theme, *parents = layers
        for parent in parents:
            if self.find(theme.extends) in self._built_in:
                break
            theme = _merge_parent(theme, parent)
        return theme

    def export(self, name: str) -> bytes:
        """Return a theme as one file for a friend. Raise UserError if part of it would be lost."""
        _, problems = self.read_layers(self.files[name])
        if problems:
            raise UserError(tr("This theme would not arrive whole. {problem}", problem=problems[0]))
        return toml.dumps(self.portable(self.files[name]).to_table())

    def refresh(self) -> bool:
        """Notice files that have been added, edited or removed. Return whether there were any."""
        if self._stamps == self._file_stamps():
            return False
        self._last_good |= self._loaded
        self._loaded = {
            name: theme for name, theme in self._loaded.items() if not self.is_user_theme(name)
        }
        self._scan()
        return True

    def unused_name(self, title: str) -> str:
        """Return the name for a new theme with this title, or raise UserError if it is taken."""
        name = values.identifier_for(title)
        if self.is_taken(name):
            raise UserError(
                tr("there is already a theme called '{name}'; choose another name", name=name)
            )
        return name

    def create(self, title: str, parent: str) -> str:
        """Start a theme that lists every colour, and needs no theme that could be removed."""
        name = self.unused_name(title)
        parent = self.find(parent)
        if parent in self._built_in:
            theme = Theme(extends=parent)
        else:
            theme = self.portable(self.files[parent])
        theme = replace(theme, title=values.single_line(title), colors=self.get(parent).colors)
        self.save(name, theme)
        return name

    def save(self, name: str, theme: Theme, replacing: Theme | None = None) -> Path:
        """Store a theme. If it was edited from `replacing`, write only what has changed."""
        path = self.path(name)
        toml.check_encoding(path)
        self.paths.create_home()
        if replacing and _is_readable(path):
            from typein._base import toml_editing  # noqa: PLC0415 (tomlkit is needed only to edit)

            toml_editing.edit(path, _changes(replacing, theme))
        else:
            if path.exists():
                disk.copy_aside(path, "before-editing")
            disk.write(path, toml.dumps(theme.to_table()))
        self.refresh()
        return path

    def preview(self, file: Path) -> Theme:
        """Return the theme that installing a file would give, or refuse as installing would."""
        name, data, _ = theme_as_one_file(file)
        section = Section.parse(data.decode(), file)
        theme = read_theme(section, name, None)
        parent = section.get("extends", self.find, None)
        return theme.inherit_from(self.get(parent) if parent else self.base_for(theme))

    def remove(self, name: str) -> Path:
        """Move a player's theme aside, since it may be hours of work, and return where it went."""
        name = self.find(name)
        if not self.is_user_theme(name):
            raise UserError(
                tr("'{name}' comes with a plugin; only your own themes can be removed", name=name)
            )
        self.detach_from([name])
        backup = disk.move_aside(self.path(name), "removed")
        self.refresh()
        return backup

    def detach_from(self, parents: Collection[str]) -> None:
        """Write into each of the player's themes what it inherits from these, which are to go."""
        from typein._base import toml_editing  # noqa: PLC0415 (tomlkit is needed only to edit)

        for path in self._user_files.values():
            try:
                layers, _ = self.read_layers(path)
            except UserError:
                continue  # it does not work as it is
            if len(layers) > 1 and self.find(layers[0].extends) in parents:
                theme, parent, *_ = layers
                toml_editing.edit(path, _changes(theme, _merge_parent(theme, parent)))

    def path(self, name: str) -> Path:
        """Return where the player's theme of this name is, or would be."""
        return self._user_files.get(name, self.folder / f"{name}.toml")

    def _scan(self) -> None:
        """List the player's themes, leaving out any whose name is taken."""
        self._stamps = self._file_stamps()
        self._user_files = {}
        for path in list_folder(self.folder, TOML):
            first = self._user_files.setdefault(_name_of(path), path)
            if first != path:
                problem = tr(
                    "{file}: is left out, since {other} has its name", file=path, other=first.name
                )
                self.problems.append(problem)
        for name in sorted(self._user_files.keys() & {*self._plugin_files, MACHINE_CHOICE}):
            path = self._user_files.pop(name)
            problem = tr("{file}: the name '{name}' is taken; rename it", file=path, name=name)
            self.problems.append(problem)
        self.files = {**self._plugin_files, **self._user_files}

    def _file_stamps(self) -> dict[Path, object]:
        return {path: file_stamp(path) for path in list_folder(self.folder)}


def theme_as_one_file(file: Path) -> tuple[str, bytes, list[str]]:
    """Return the name, the whole TOML and the mistakes of a theme, a palette or a tileset."""
    from typein._graphics.foreign_themes import foreign_theme  # noqa: PLC0415 (only to install one)

    if theme := foreign_theme(file):
        if not theme.colors:  # the base's art suits only the base's colours
            theme = replace(theme, extends=BASE_THEME)
        return values.identifier_for(Path(_stem(file)).stem), toml.dumps(theme.to_table()), []
    problems: list[str] = []
    section = Section(toml.load(file, problems), f"{file}: ", problems)
    theme = read_theme(section, _name_of(file), file.parent)
    if not (theme.colors or theme.game_colors or theme.glyphs or theme.font or theme.extends):
        raise UserError(
            problems[0] if problems else tr("{file}: is not a theme: it sets nothing", file=file)
        )
    text = toml.read_text(file)
    if re.search(r"""(?i)sheet["']?\s*=""", text):  # a sheet is another file, so embed its glyphs
        comments = takewhile(lambda line: line.startswith("#"), text.splitlines(keepends=True))
        text = "".join(comments) + toml.dumps(theme.to_table()).decode()
    return values.identifier_for(_stem(file)), text.encode(), problems


def _merge_parent(theme: Theme, parent: Theme) -> Theme:
    """Return a theme that looks the same, but extends its grandparent."""
    return replace(theme.inherit_from(parent), extends=parent.extends)


def _name_of(file: Traversable) -> str:
    return _stem(file).lower()


def _stem(file: Traversable) -> str:
    stem = toml_stem(file.name)
    return stem[: -len(THEME_FILE)] if stem.lower().endswith(THEME_FILE) else stem


def _is_readable(path: Path) -> bool:
    try:
        toml.load(path)
    except UserError:
        return False
    return True


def _changes(old: Theme, new: Theme) -> toml.Changes:
    """Return the changes that turn one theme's file into another's."""
    changes: dict[tuple[str, ...], object] = {}
    if new.extends != old.extends:
        changes["extends",] = new.extends or None
    if new.bold != old.bold:
        changes["bold",] = new.bold
    for letter, rows in new.to_table().get("font", {}).items():
        if new.font[letter] != old.font.get(letter):
            changes["font", letter] = rows
    for role in {**old.colors, **new.colors}:
        if new.colors.get(role) != old.colors.get(role):
            changes["colors", role] = new.colors.get(role)
    for game, role in {**old.game_colors, **new.game_colors}:
        if new.game_colors.get((game, role)) != old.game_colors.get((game, role)):
            changes["game_colors", game, role] = new.game_colors.get((game, role))
    for game, name in {**old.glyphs, **new.glyphs}:
        glyph = new.glyphs.get((game, name))
        if glyph != old.glyphs.get((game, name)):
            changes["glyphs", game, name] = glyph_table(glyph) if glyph else None
    return changes
