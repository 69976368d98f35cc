"""What the arcade has installed, and the one rule for what an install may replace.

The arcade replaces only what it installed itself, from the same source, if that is unchanged.
Anything else is the player's. A variant or a theme then gets a fresh name, so that both are kept.
A plugin with code cannot be renamed, so the player is asked.
"""

import hashlib
import json
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name
from packaging.version import InvalidVersion, Version

from typein._base import disk, migrations, toml, values
from typein._base.errors import TooNew, UserError
from typein._base.i18n import tr
from typein._base.paths import Paths
from typein._base.safe_text import hide_passwords
from typein._base.section import Section
from typein._install.file_kinds import Origin
from typein._plugins.discovery import RECEIPT

VERSION = 1
LARGEST_RECEIPTS_FILE = 32 * disk.MIB

# The folders that we install into.
VARIANTS_FOLDER = "variants"
THEMES_FOLDER = "themes"
PLUGINS_FOLDER = "plugins"

_STORED_FIELDS = ("folder", "name", "own_name", "source", "incoming", "stored", "release")


class NeedsConsent(UserError):
    """The install would replace something that only the player can give up."""


@dataclass(frozen=True)
class Receipt:
    """The record of one install."""

    paths: Paths
    folder: str
    name: str
    own_name: str  # the name that it came with
    source: str
    incoming: str  # the SHA-256 of what came
    stored: str  # the SHA-256 of what was stored
    release: str = ""  # its version, as its catalogue gave it

    @property
    def path(self) -> Path:
        if self.folder == PLUGINS_FOLDER:
            return self.paths.plugins / self.name
        folder = self.paths.variants if self.folder == VARIANTS_FOLDER else self.paths.themes
        return folder / f"{self.name}.toml"

    @property
    def is_intact(self) -> bool:
        """Whether the thing is still there, exactly as it was installed."""
        try:
            return sha256_at(self.path) == self.stored
        except (OSError, UserError):
            return False

    def is_from(self, origin: Origin) -> bool:
        return bool(self.source) and _identity(self.source) == _identity(origin.source)

    def refuse_downgrade(self, origin: Origin) -> None:
        """Raise NeedsConsent if what comes from `origin` is older than what is installed."""
        if is_older(origin.version, self.release):
            raise NeedsConsent(
                tr(
                    "You have version {installed} of {name}, and this is the older {offered}.",
                    name=self.name,
                    installed=self.release,
                    offered=origin.version,
                )
            )


def read_receipts(paths: Paths) -> list[Receipt]:
    """Return the receipts of variants and themes, the newest first. Some are of removed things."""
    if not paths.receipts.exists():
        return [Receipt(paths, **fields) for fields in migrations.missing_receipts(paths)]
    try:
        content = json.loads(disk.read(paths.receipts, LARGEST_RECEIPTS_FILE))
        Section.of_file(content, paths.receipts).require_version("version", VERSION)
        return [_from_stored(paths, entry) for entry in content["receipts"]]
    except TooNew:
        raise
    except (UserError, ValueError, KeyError, TypeError, RecursionError):
        return []  # then everything is the player's, and nothing is replaced


def write_with_receipt(receipt: Receipt, data: bytes) -> None:
    """Write a variant or a theme, with its receipt.

    The receipt goes first: alone it means nothing, since it is true only of these very bytes.
    """
    paths = receipt.paths
    earlier = [old for old in read_receipts(paths) if old.path != receipt.path or old.is_intact]
    entries = [_as_stored(entry) for entry in dict.fromkeys([receipt, *earlier])]
    content = json.dumps({"version": VERSION, "receipts": entries}, indent=1)
    paths.create_home()
    disk.write(paths.receipts, content.encode())
    disk.write(receipt.path, data)


def plugin_receipt(paths: Paths, folder: Path) -> Receipt | None:
    """Return the receipt in the folder of a plugin with code, or of a pack of themes."""
    try:
        fields = json.loads((folder / RECEIPT).read_bytes())
        source = str(fields["source"])
        incoming = fields.get("incoming") or migrations.offer_digests(paths).get(source, "")
        stored = fields.get("stored", "")
        if not stored and migrations.is_as_pip_left_it(folder, _files_of_plugin(folder)):
            stored = sha256_at(folder)
    except (OSError, ValueError, KeyError, TypeError):
        return None
    release = str(fields.get("release", ""))
    return Receipt(
        paths, PLUGINS_FOLDER, folder.name, folder.name, source, incoming, stored, release
    )


def write_plugin_receipt(folder: Path, origin: Origin, editable: bool) -> None:
    """Record in a plugin's folder where it came from, and what its files are now."""
    receipt = {
        "version": VERSION,
        "source": origin.source,
        "editable": editable,
        "incoming": origin.sha256,
        "stored": sha256_at(folder),
        "release": origin.version,
    }
    (folder / RECEIPT).write_text(json.dumps(receipt))


def sha256_at(path: Path) -> str:
    """Return the SHA-256 of a file, or of the names and contents of a plugin's files."""
    if not path.is_dir():
        return hashlib.sha256(disk.read(path, toml.MAX_BYTES)).hexdigest()
    digest = hashlib.sha256()
    for name in _files_of_plugin(path):
        digest.update(name.encode(errors="replace"))
        digest.update(hashlib.sha256((path / name).read_bytes()).digest())
    return digest.hexdigest()


def is_older(version: str, other: str) -> bool:
    """Return whether the first version is the earlier. Odd ones are compared by their numbers."""
    try:
        return Version(version) < Version(other)
    except InvalidVersion:
        numbers = _numbers_in(version)
        return bool(numbers) and numbers < _numbers_in(other)


def _numbers_in(text: str) -> list[int]:
    return [int(digits) for digits in re.findall(r"\d+", text)]


def _identity(source: str) -> str:
    """Return a source without what may differ between two askings: a password, or a version."""
    with suppress(InvalidRequirement):
        return canonicalize_name(Requirement(source).name)
    return hide_passwords(source)


def _files_of_plugin(folder: Path) -> list[str]:
    files = (file.relative_to(folder) for file in folder.rglob("*") if file.is_file())
    made_by_others = {"__pycache__", ".DS_Store", RECEIPT}
    return sorted(file.as_posix() for file in files if made_by_others.isdisjoint(file.parts))


def _from_stored(paths: Paths, stored: dict[str, object]) -> Receipt:
    entry = Section.of_file(stored, paths.receipts)
    return Receipt(paths, **{name: entry.require(name, values.text) for name in _STORED_FIELDS})


def _as_stored(receipt: Receipt) -> dict[str, str]:
    return {name: getattr(receipt, name) for name in _STORED_FIELDS}
