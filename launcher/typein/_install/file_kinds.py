"""The kinds of thing that a player can open, drop, paste or install."""

from dataclasses import dataclass, field
from pathlib import Path

from typein._base.errors import UserError
from typein._base.i18n import tr, untranslated
from typein._play.letter import Letter
from typein._play.pack import Pack
from typein._play.round import Challenge

CATALOGUE_PREFIX = "catalogue:"


@dataclass(frozen=True)
class Origin:
    """Where a file or a text came from."""

    name: str  # what messages call it
    source: str = ""  # a path, an address, a package or a catalogue's entry; none for pasted text
    sha256: str = ""  # what its catalogue says of it, if it is from one
    version: str = ""
    is_built_in: bool = False  # whether its bytes were read from the arcade's own files

    @property
    def is_catalogue(self) -> bool:
        return self.source.startswith(CATALOGUE_PREFIX)


@dataclass(frozen=True)
class Variant:
    """A game that is only a config, and holds no code."""

    origin: Origin
    text: str
    id: str
    title: str
    extends: str
    pack: Pack = field(default_factory=Pack)  # what it came in, if it came with a theme or keys


@dataclass(frozen=True)
class ThemeFile:
    """A theme of our own, a palette or a tileset."""

    origin: Origin
    path: Path


@dataclass(frozen=True)
class ThemePack:
    """A folder of themes, which is a plugin with no code."""

    origin: Origin
    name: str
    folder: Path
    files: tuple[Path, ...]


@dataclass(frozen=True)
class ReplayFile:
    """The file of a finished game, or of a saved one."""

    path: Path


@dataclass(frozen=True)
class CatalogueFile:
    """A catalogue that has not been read yet."""

    origin: Origin
    path: Path


@dataclass(frozen=True)
class CodePlugin:
    """A plugin that holds code."""

    origin: Origin
    location: Path | str  # a project's folder or a wheel; or a package's name or a git address

    @property
    def warning(self) -> str:
        """The words with which the player is asked whether to trust it."""
        return tr(
            "{name} holds program code. It will run with all your rights, so it could read, change "
            "or send any of your files. Install it only if you trust whoever made it.",
            name=self.origin.name,
        )


@dataclass(frozen=True)
class WebAddress:
    """Something on the web. What it is shows only once it has been fetched."""

    url: str


@dataclass(frozen=True)
class CatalogueEntry:
    """An offer, named as `catalogue:NAME`, or as `catalogue:NAME@KEY` in one catalogue."""

    source: str


@dataclass(frozen=True)
class FetchedFile:
    """A file or a folder that has been downloaded, and is yet to be classified."""

    origin: Origin
    path: Path
    address: str = ""  # the last one, after any redirects


Installable = Variant | ThemeFile | ThemePack | CodePlugin
Openable = (
    Installable | Challenge | Letter | ReplayFile | CatalogueFile | WebAddress | CatalogueEntry
)

_WHAT_IT_IS = {
    Variant: untranslated("{file}: is a game's variant"),
    ThemeFile: untranslated("{file}: is a theme"),
    ThemePack: untranslated("{file}: is a pack of themes"),
    CodePlugin: untranslated("{file}: is a plugin with code"),
    Challenge: untranslated("{file}: is a board to play"),
    Letter: untranslated("{file}: is a game by message"),
    ReplayFile: untranslated("{file}: is a saved game or a replay"),
    CatalogueFile: untranslated("{file}: is a catalogue"),
    WebAddress: untranslated("{file}: is a web address"),
    CatalogueEntry: untranslated("{file}: is an entry in a catalogue"),
}


def wrong_kind(item: Openable, given: object) -> UserError:
    """Return the error for an item that was given where another kind is needed."""
    return UserError(
        tr(
            "{what_it_is}, which cannot be used here. Drop it on the window, or give it to "
            "'typein open'",
            what_it_is=tr(_WHAT_IT_IS[type(item)], file=given),
        )
    )
