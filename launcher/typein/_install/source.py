"""What a player means by the text or file that they want installed."""

import re
from pathlib import Path
from typing import Literal, NamedTuple

from packaging.requirements import InvalidRequirement, Requirement

from typein._files import toml
from typein._files.errors import Refusal, brief, cause
from typein._files.product import VARIANT_FILE
from typein._install import archives
from typein._install.shelf import PREFIX, Listed, Shelf
from typein._language.words import tr, untranslated

ARCHIVES = (".whl", ".zip", ".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tar.xz")
ENDINGS = (".toml", VARIANT_FILE, *ARCHIVES)
WARNING = untranslated(
    "{name} holds program code. It will run with all your rights, so it could read, change or send "
    "any of your files. Install it only if you trust whoever made it."
)
OUR_WARNING = untranslated(
    "{name} comes with the arcade, and has the same makers. It holds program code, which will run "
    "with all your rights, as the arcade's own does."
)
# A page of a repository on GitHub, GitLab or Codeberg: its address, a branch, and a folder.
_REPOSITORY_PAGE = r"(\w+://[^/]*/.+?/.+?)(?:/-)?/(?:tree|src/branch|src/tag)/([^/]+)/?(.*?)/?"


class Source(NamedTuple):
    kind: Literal["variant", "folder", "archive", "url", "name", "catalogue"]
    where: str
    listed: Listed | None = None  # what a catalogue says of it

    @classmethod
    def of(cls, listed: Listed) -> "Source":
        return cls("catalogue", listed.source, listed)

    @property
    def warning(self) -> str | None:
        if self.listed:
            offer, origin = self.listed.offer, self.listed.catalogue.source
            if not offer.has_code:
                return None
            if not origin:
                return tr(OUR_WARNING, name=offer.title)
            return tr(WARNING, name=f"{offer.title} ({origin})")
        return None if self.kind == "variant" else tr(WARNING, name=self.where)


def identify(text: str) -> Source:
    """Tell what a source is, without running or fetching any of it."""
    text = text.strip().strip("\"'")
    if text.startswith(PREFIX):
        return Source.of(Shelf().find(text))
    if re.match(r"[a-z+]+://|git@", text):
        return Source("url", _pip_url(text))
    try:
        path = Path(text).expanduser().absolute()
        if text and path.is_dir() and (_is_project(path) or not _is_name(text)):
            if not _is_project(path):
                raise Refusal(tr("{file}: is not a plugin: it has no pyproject.toml", file=path))
            return Source("folder", str(path.resolve()))
        if path.is_file():
            return _file(path)
    except PermissionError as error:
        raise Refusal(
            tr("{file}: cannot be read: {reason}", file=text, reason=cause(error))
        ) from None
    except (OSError, ValueError, RuntimeError):
        pass  # no file can have such a name
    if _is_name(text):
        return Source("name", text)
    raise Refusal(
        tr("{text} is not a file, a folder, a git address or a package name", text=brief(text))
    )


def _file(path: Path) -> Source:
    if path.name.lower() == "pyproject.toml":
        return Source("folder", str(path.parent))
    if archives.is_archive(path):
        name, _ = archives.lone_file(path, toml.LARGEST) or ("", b"")
        is_variant = _is_named_as_variant(name) and name != "pyproject.toml"
        return Source("variant" if is_variant else "archive", str(path))
    try:
        text = toml.read_text(path)
    except Refusal:
        text = ""
    if re.match(r"(?i)\s*<(!doctype|html)", text):
        raise Refusal(
            tr(
                "{file}: is a web page; download the file itself, and not the page about it",
                file=path,
            )
        )
    if _is_named_as_variant(path.name) or re.search(r"(?im)^\s*(id|extends)\s*=", text):
        return Source("variant", str(path))
    if path.name.lower().endswith(ARCHIVES):
        raise Refusal(tr("{file}: is damaged or cut short; download it again", file=path))
    raise Refusal(
        tr("{file}: is not a plugin; choose a variant, a wheel, an archive or a folder", file=path)
    )


def _is_named_as_variant(name: str) -> bool:
    return ".toml" in name.lower() or VARIANT_FILE in name.lower()


def _is_project(folder: Path) -> bool:
    return any((folder / name).is_file() for name in archives.PROJECT_FILES)


def _is_name(text: str) -> bool:
    try:
        return not Requirement(text).url and not text.lower().endswith(ENDINGS)
    except InvalidRequirement:
        return False


def _pip_url(text: str) -> str:
    """People paste the address that their browser shows."""
    if text.startswith("git@"):
        return "git+ssh://" + text.replace(":", "/", 1)
    address = re.split(r"[?#]", text)[0]
    if text.startswith("git+") or address.lower().endswith(ARCHIVES):
        return text
    if page := re.fullmatch(_REPOSITORY_PAGE, address):
        repository, branch, folder = page.groups()
        return f"git+{repository}@{branch}" + (f"#subdirectory={folder}" if folder else "")
    return f"git+{text if '=' in text.partition('#')[2] else address}"
