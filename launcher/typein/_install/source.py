"""What a player means by the text or file that they want installed."""

import re
from pathlib import Path
from typing import Literal, NamedTuple

from packaging.requirements import InvalidRequirement, Requirement

from typein._files.errors import Refusal, brief

ARCHIVES = (".whl", ".zip", ".tar.gz", ".tgz")
WARNING = (
    "{} holds program code. It will run with all your rights, so it could read, change or send "
    "any of your files. Install it only if you trust whoever made it."
)


class Source(NamedTuple):
    kind: Literal["variant", "folder", "archive", "url", "name"]
    where: str

    @property
    def warning(self) -> str | None:
        return None if self.kind == "variant" else WARNING.format(self.where)


def identify(text: str) -> Source:
    """Tell what a source is, without running or fetching any of it."""
    text = text.strip().strip("\"'")
    if re.match(r"[a-z+]+://|git@", text):
        return Source("url", _pip_url(text))
    try:
        path = Path(text).expanduser().absolute()
        if text and path.is_dir() and (_is_project(path) or not _is_name(text)):
            if not _is_project(path):
                raise Refusal(f"{path}: is not a plugin: it has no pyproject.toml")
            return Source("folder", str(path.resolve()))
        if path.is_file():
            return _file(path)
    except (OSError, ValueError, RuntimeError):
        pass  # no file can have such a name
    if _is_name(text):
        return Source("name", text)
    raise Refusal(f"{brief(text)} is not a file, a folder, a git address or a package name")


def _file(path: Path) -> Source:
    name = path.name.lower()
    if name == "pyproject.toml":
        return Source("folder", str(path.parent))
    if not name.endswith((".toml", *ARCHIVES)):
        raise Refusal(f"{path}: is not a plugin; choose a .toml, {', '.join(ARCHIVES)} or a folder")
    return Source("variant" if name.endswith(".toml") else "archive", str(path))


def _is_project(folder: Path) -> bool:
    return (folder / "pyproject.toml").is_file() or (folder / "setup.py").is_file()


def _is_name(text: str) -> bool:
    try:
        return not Requirement(text).url and not text.lower().endswith((".toml", *ARCHIVES))
    except InvalidRequirement:
        return False


def _pip_url(text: str) -> str:
    """People paste the address of a repository, without pip's git+ in front."""
    if text.startswith("git@"):
        return "git+ssh://" + text.replace(":", "/", 1)
    is_archive = re.split(r"[?#]", text)[0].lower().endswith(ARCHIVES)
    return text if is_archive or text.startswith("git+") else f"git+{text}"
