"""Choosing a file to open, or a name and a folder to save in. Tk's own dialog ignores the theme."""

# os.path says "no" to a forbidden or impossible path, where pathlib raises.
# ruff: noqa: PTH111, PTH112, PTH113, PTH116, PTH118, PTH122, PTH208

import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, count
from pathlib import Path

import platformdirs

from typein._base import disk
from typein._base.errors import UserError, error_reason
from typein._base.i18n import tr
from typein._base.paths import list_folder
from typein._ui.dialogs import confirm, show_message
from typein._ui.page import Page
from typein._ui.rows import Button, Chip, Row, gap
from typein._ui.screen import Ui

FORBIDDEN_IN_NAMES = '\\/:*?"<>|'
WINDOWS_DEVICE = re.compile(r"(?i)(con|prn|aux|nul|conin\$|conout\$|(?:com|lpt)[0-9¹²³]) *(?:\.|$)")
LONGEST_NAME = 255  # bytes


class FilePicker(Page):
    """A page that lists a folder, and calls `choose` with the path that the player picks.

    With no `suffixes`, it lists no files. With a `folder_verb`, it has a button of that name
    which picks the folder on show.
    """

    def __init__(
        self,
        ui: Ui,
        title: str,
        suffixes: tuple[str, ...],
        choose: Callable[[Path], object],
        folder_verb: str = "",
    ) -> None:
        super().__init__(ui)
        self._heading = title
        self._suffixes = suffixes
        self._choose = choose
        self._folder_verb = folder_verb
        self._places: dict[str, Path] = {}

    def open(self) -> None:
        places = {
            tr("Downloads"): platformdirs.user_downloads_path(),
            tr("Desktop"): platformdirs.user_desktop_path(),
            tr("Documents"): platformdirs.user_documents_path(),
            # Translators: the player's home folder.
            tr("Home"): Path.home(),
        }
        self._places = {name: path for name, path in places.items() if os.path.isdir(path)}
        self.open_folder(next(iter(self._places.values()), Path(os.sep)))
        super().open()

    @property
    def heading(self) -> str:
        return self._heading

    def rows(self) -> Sequence[Row]:
        places = [
            Chip(name, partial(self.open_folder, path)) for name, path in self._places.items()
        ]
        advice = tr("You can type or paste a path here.")
        path_row = Row(tr("Folder"), str(self._folder), edit=self._go_to_typed_path, help=advice)
        return [path_row, Row(tr("Go to"), chips=places), gap(), *self._entry_rows]

    def buttons(self) -> Sequence[Button]:
        cancel = Button(tr("Cancel"), self.cancel)
        if not self._folder_verb:
            return [cancel]
        return [Button(self._folder_verb, partial(self._pick, self._folder)), cancel]

    def on_accept(self, row: Row) -> None:
        if row.callback:  # a typed path has done its work already
            row.callback()

    def open_folder(self, folder: Path) -> None:
        """List a folder, and put the focus on its first likely file, or else its first row."""
        self._folder = folder
        self.first_line = 0
        entries = sorted(list_folder(folder), key=lambda path: path.name.casefold())
        files = list(filter(os.path.isfile, entries)) if self._suffixes else []
        # A file is known by its content, so its name only decides where it is listed.
        likely_files = [path for path in files if self._has_suffix(path)]
        other_files = [path for path in files if not self._has_suffix(path)]
        has_parent = folder != folder.parent

        rows = list(self._notice_rows(likely_files))
        if has_parent:
            go_up = partial(self.open_folder, folder.parent)
            rows.append(Row(tr("↑ Up one folder"), callback=go_up))
        rows += [self._file_row(path, "good") for path in likely_files]
        rows += [self._folder_row(path) for path in entries if os.path.isdir(path)]
        rows += [self._file_row(path, "dim") for path in other_files]
        self._entry_rows = rows

        first_entry = 2 if self._places else 1
        self.focus = first_entry + 1 if likely_files and has_parent else first_entry

    def _has_suffix(self, path: Path) -> bool:
        return any(suffix in path.name.lower() for suffix in self._suffixes)

    def _notice_rows(self, likely_files: Sequence[Path]) -> Iterator[Row]:
        if reason := _why_unreadable(self._folder):
            yield Row(tr("This folder cannot be read: {reason}", reason=reason), ink="danger")
            yield gap(4)
        elif self._suffixes and not likely_files:
            yield Row(tr("No {endings} file here.", endings=", ".join(self._suffixes)), ink="dim")
            yield gap(4)

    def _file_row(self, path: Path, ink: str) -> Row:
        return Row(path.name, callback=partial(self._pick, path), ink=ink)

    def _folder_row(self, path: Path) -> Row:
        return Row(f"▶ {path.name}", tr("folder"), partial(self.open_folder, path))

    def _go_to_typed_path(self, text: str) -> None:
        path = self._folder / os.path.expanduser(text.strip().strip('"'))
        if os.path.isdir(path):
            self.open_folder(path)
        elif os.path.isfile(path) and self._suffixes:
            self._pick(path)
        elif reason := _why_out_of_reach(path):
            raise UserError(tr("{file}: cannot be read: {reason}", file=path.name, reason=reason))
        elif self._suffixes:
            raise UserError(tr("there is no such file or folder"))
        else:
            raise UserError(tr("there is no such folder"))

    def _pick(self, path: Path) -> None:
        self.close()
        try:
            self._choose(path)
        except UserError as error:
            show_message(self.ui, tr("That did not work"), str(error))


def _why_unreadable(folder: Path) -> str:
    """Return why a folder's entries cannot be shown, or "" if they can."""
    try:
        # With the dot, this also fails in a folder that may be listed but not entered.
        os.listdir(os.path.join(folder, os.curdir))
    except OSError as error:
        return error_reason(error)
    return ""


def _why_out_of_reach(path: Path) -> str:
    """Return why a path cannot be looked at, or "" if it is merely missing or can be."""
    try:
        with suppress(FileNotFoundError, NotADirectoryError, ValueError):
            os.stat(path)
    except OSError as error:
        return error_reason(error)
    return ""


class _ExportPage(FilePicker):
    """A page that asks for a file's name and its folder, and calls `write` with its path."""

    def __init__(self, ui: Ui, name: str, write: Callable[[Path], object]) -> None:
        super().__init__(ui, tr("Export a file"), (), write)
        self._suggested_name = name
        self._suffix = os.path.splitext(name)[1]
        self._typed_name = ""
        self._name = name

    def open(self) -> None:
        super().open()
        self.focus = 0

    def rows(self) -> Sequence[Row]:
        name_row = Row(tr("File name"), self._name, callback=self._save, edit=self._set_name)
        return [name_row, *super().rows()]

    def buttons(self) -> Sequence[Button]:
        return [Button(tr("Save here"), self._save), *super().buttons()]

    def open_folder(self, folder: Path) -> None:
        super().open_folder(folder)
        self.focus += 1  # for the name's row
        self._name = self._typed_name or _unused_name(folder, self._suggested_name)

    def _set_name(self, typed: str) -> None:
        if typed != self._name:
            self._typed_name = _checked_name(typed, self._suffix)
            self._name = self._typed_name

    def _save(self) -> None:
        self.commit_all()
        path = self._folder / _checked_name(self._name, self._suffix)
        if os.path.isdir(path):
            raise UserError(tr("A folder here has that name. Choose another."))
        if os.path.lexists(path):
            text = tr("There is already a file called {name} here.", name=path.name)
            confirm(self.ui, tr("Replace it?"), text, tr("Replace"), partial(self._pick, path))
        else:
            self._pick(path)


def _checked_name(typed: str, suffix: str) -> str:
    """Return a typed name with its suffix. Refuse one that a friend's Windows could not hold."""
    stem = typed.strip().strip('"').rstrip(". ")
    if stem.lower().endswith(suffix.lower()):
        stem = stem[: -len(suffix)]
    if not stem:
        raise UserError(tr("Type a name for the file."))
    if any(char in FORBIDDEN_IN_NAMES or char < " " for char in stem):
        signs = " ".join(FORBIDDEN_IN_NAMES)
        raise UserError(tr("A file's name cannot have any of these: {signs}", signs=signs))
    if device := WINDOWS_DEVICE.match(stem):
        raise UserError(tr("Windows allows no file called {name}. Choose another.", name=device[1]))
    if len(f"{stem}{suffix}".encode(errors="replace")) > LONGEST_NAME:
        raise UserError(tr("That name is too long for a file."))
    return stem + suffix


def _unused_name(folder: Path, name: str) -> str:
    """Return a name, with a number in it if the folder has a file of that name."""
    stem, suffix = os.path.splitext(name)
    candidates = chain([name], (f"{stem}-{number}{suffix}" for number in count(2)))
    return next(candidate for candidate in candidates if not os.path.lexists(folder / candidate))


def export_file(ui: Ui, name: str, write: Callable[[Path], object]) -> None:
    """Suggest a file's name, let the player change it and its folder, and call `write`."""
    _ExportPage(ui, name, write).open()


def write_and_report(ui: Ui, path: Path, data: bytes) -> None:
    """Write a file, and tell the player where it is."""
    disk.write(path, data)
    show_message(ui, tr("Saved"), str(path))
