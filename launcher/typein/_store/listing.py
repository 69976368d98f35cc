"""The player's own copy of a game's listing, and the earlier versions that they can go back to."""

from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import Literal, Self

from typein._base import disk, toml
from typein._base.errors import UserError
from typein._base.paths import Paths
from typein._plugins.listing_pages import Pages, starting_pages
from typein._plugins.loaded_game import LoadedGame

NEW_GAME_FOLDER = "new game"  # no game's id has a space
LOCK_WAIT = 0.5  # seconds; it is short, since what fails is tried again

Version = Literal["worked", "worked-before", "before-revert", "other-window"]


class Listing:
    """The folder of one listing, which another window or any editor may be changing too."""

    def __init__(self, paths: Paths, name: str, starting: Pages) -> None:
        self.folder = paths.listings / name
        self.starting = starting
        self.stored = starting  # as this window last read or wrote it
        self._paths = paths

    @classmethod
    def load(cls, paths: Paths, game: LoadedGame | None) -> Self:
        """Read the listing of a game or, with no game, of a new one."""
        return cls._load(paths, game.id if game else NEW_GAME_FOLDER, starting_pages(game))

    @classmethod
    def of_saved_game(cls, paths: Paths, folder: Path) -> Self:
        """Read the listing of a game in `my-games`, which need not load."""
        return cls._load(paths, folder.name, Pages.read(folder))

    @classmethod
    def _load(cls, paths: Paths, name: str, starting: Pages) -> Self:
        listing = cls(paths, name, starting)
        listing.stored = listing._read()
        return listing

    def refresh(self) -> bool:
        """Pick up what someone else has written, and return whether there was any."""
        before = self.stored
        with suppress(UserError):  # an editor may be half way through saving
            self.stored = self._read()
        return self.stored != before

    def save(self, pages: Pages) -> bool:
        """Store the pages. Return whether someone else's were there, which are kept aside."""
        for name, text in pages.files.items():
            if len(text.encode(errors="replace")) > toml.MAX_BYTES:
                raise disk.too_large(name, toml.MAX_BYTES)
        with self._lock():
            found = self._read()
            has_clashed = found not in (self.stored, pages)
            if has_clashed:
                found.write(self.folder / "other-window")
            try:
                pages.write(self.folder)
            finally:  # if only one page was written, that must not seem to be someone else's
                self.refresh()
        return has_clashed

    def version(self, name: Version) -> Pages | None:
        """Return an earlier version, or None if there is none that can be read."""
        try:
            return Pages.read(self.folder / name)
        except UserError:
            return None

    def keep(self, name: Version, pages: Pages) -> None:
        with self._lock():
            pages.write(self.folder / name)

    @property
    def last_working(self) -> Pages:
        return self.version("worked") or self.starting

    def note_working(self, pages: Pages) -> None:
        if pages != self.last_working:
            self.keep("worked-before", self.last_working)
            self.keep("worked", pages)

    def note_faulty(self, pages: Pages) -> None:
        """Stop offering some pages as working, since a fault may show only in a later run."""
        if pages == self.version("worked"):
            earlier = self.version("worked-before")
            self.keep("worked", earlier if earlier and earlier != pages else self.starting)

    def _read(self) -> Pages:
        """Return the pages on disk. One that is not there is as it starts."""
        texts = []
        for name, starting_text in self.starting.files.items():
            file = self.folder / name
            texts.append(toml.read_text(file) if disk.file_stamp(file) else starting_text)
        return Pages(*texts)

    def _lock(self) -> AbstractContextManager[None]:
        self._paths.create_home()
        return disk.lock(self.folder / disk.FOLDER_LOCK, LOCK_WAIT)
