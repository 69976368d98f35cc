"""Downloads, known by what is in them: browsers, mail programs and people all rename files."""

import email
import gzip
import lzma
import re
import shutil
import tarfile
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path

from packaging.tags import parse_tag, sys_tags

from typein._files.errors import Refusal
from typein._language.words import tr

MOST_WRAPPINGS = 3  # a mail program may zip what is an archive already
PROJECT_FILES = ("pyproject.toml", "setup.py")
_SIGNATURES = (b"PK\3\4", b"\x1f\x8b", b"BZh", b"\xfd7zXZ")
_OTHER_KINDS = (b"Rar!", b"7z\xbc\xaf")
_DAMAGE = (zipfile.BadZipFile, tarfile.TarError, gzip.BadGzipFile, lzma.LZMAError, zlib.error)


def is_archive(file: Path) -> bool:
    with file.open("rb") as stream:
        start = stream.read(512)
    if start.startswith(_OTHER_KINDS):
        raise Refusal(
            tr("{file}: is a RAR or 7z archive; unpack it, and install its folder", file=file)
        )
    return start.startswith(_SIGNATURES) or start[257:262] == b"ustar"


def project_in(archive: Path, scratch: Path) -> Path:
    """A wheel under its true name, or a project's folder."""
    inner = archive
    try:
        for depth in range(MOST_WRAPPINGS):
            if name := _wheel_name(inner, archive):
                return Path(shutil.copyfile(inner, scratch / name))
            files = _unpack(inner, scratch / f"unpacked-{depth}")
            if projects := [one.parent for one in files if one.name in PROJECT_FILES]:
                return min(projects, key=lambda project: len(project.parts))
            archives = list(filter(is_archive, files))
            if len(archives) != 1:
                break
            inner = archives[0]
    except (*_DAMAGE, EOFError, ValueError):
        raise Refusal(
            tr("{file}: is damaged or cut short; download it again", file=archive)
        ) from None
    except RuntimeError:
        reason = tr(
            "needs a password, or is packed in an unusual way; unpack it, and install its folder"
        )
        raise Refusal(f"{archive}: {reason}") from None
    raise Refusal(
        tr("{file}: is not a plugin: zip the folder that holds pyproject.toml", file=archive)
    )


def lone_file(archive: Path, largest: int) -> tuple[str, bytes] | None:
    """The name and bytes of a zip's only file, such as a variant that a mail program has packed."""
    with suppress(*_DAMAGE, EOFError, ValueError, RuntimeError), zipfile.ZipFile(archive) as zipped:
        (file,) = [one for one in zipped.infolist() if not one.is_dir() and _counts(one.filename)]
        if file.file_size <= largest:
            return Path(file.filename).name, zipped.read(file)
    return None


def _wheel_name(file: Path, shown_as: Path) -> str | None:
    if not zipfile.is_zipfile(file):
        return None
    with zipfile.ZipFile(file) as wheel:
        found = (re.fullmatch(r"([\w.!+-]+)\.dist-info/WHEEL", one) for one in wheel.namelist())
        if not (about := next(filter(None, found), None)):
            return None
        written = email.message_from_bytes(wheel.read(about[0])).get_all("Tag", ["py3-none-any"])
    tags = {tag for line in written for tag in parse_tag(line.strip())}
    if not (fitting := next((tag for tag in sys_tags() if tag in tags), None)):
        raise Refusal(
            tr(
                "{file}: was built for another system or Python ({tag})",
                file=shown_as,
                tag=written[0],
            )
        )
    project, _, version = about[1].rpartition("-")
    return f"{project.replace('-', '_')}-{version}-{fitting}.whl"


def _unpack(archive: Path, folder: Path) -> list[Path]:
    if zipfile.is_zipfile(archive) and not tarfile.is_tarfile(archive):
        shutil.unpack_archive(archive, folder, "zip")
    else:
        with tarfile.open(archive) as contents:
            contents.extraction_filter = getattr(tarfile, "data_filter", None)  # from 3.11.4
            contents.extractall(folder)
    files = (path for path in folder.rglob("*") if path.is_file())
    return [file for file in files if _counts(file.relative_to(folder).as_posix())]


def _counts(member: str) -> bool:
    """macOS adds files of its own to whatever it packs."""
    return not re.search(r"(^|/)(__MACOSX/|\._|\.DS_Store)", member)
