"""Recognising and unpacking archives. Their names say nothing, since people rename them.

What comes out of an archive, a download or a catalogue is kept in a temporary file.
"""

import atexit
import email
import gzip
import lzma
import re
import shutil
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import accumulate
from pathlib import Path, PureWindowsPath

from packaging.tags import parse_tag, sys_tags

from typein._base import disk
from typein._base.errors import UserError
from typein._base.i18n import tr
from typein._base.working import show_working

ENDINGS = (".whl", ".zip", ".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tar.xz")
LARGEST_UNPACKED = 512 * disk.MIB
_SIGNATURES = (b"PK\3\4", b"PK\5\6", b"\x1f\x8b", b"BZh", b"\xfd7zXZ")
_RAR_AND_7Z_SIGNATURES = (b"Rar!", b"7z\xbc\xaf")
_WHEEL_FILE = re.compile(r"[\w.!+-]+\.dist-info/WHEEL")
_DAMAGE_ERRORS = (
    zipfile.BadZipFile,
    tarfile.TarError,
    gzip.BadGzipFile,
    lzma.LZMAError,
    zlib.error,
    EOFError,
    ValueError,
    RecursionError,
)


def is_archive(file: Path) -> bool:
    """Return whether a file is a ZIP or a tar. Refuse an archive that we cannot unpack."""
    start = b""
    with suppress(OSError), file.open("rb") as stream:  # if it fails, reading it will say why
        start = stream.read(512)
    if start.startswith(_RAR_AND_7Z_SIGNATURES):
        raise UserError(
            tr("{file}: is a RAR or 7z archive; unpack it, and install its folder", file=file)
        )
    return start.startswith(_SIGNATURES) or start[257:262] == b"ustar"


def as_wheel(archive: Path) -> Path | None:
    """Return a copy of a wheel under the name that pip needs, or None if it is no wheel."""
    if not zipfile.is_zipfile(archive):
        return None
    with _reading(archive), zipfile.ZipFile(archive) as wheel:
        member = next((name for name in wheel.namelist() if _WHEEL_FILE.fullmatch(name)), None)
        if not member:
            return None
        tag_lines = email.message_from_bytes(wheel.read(member)).get_all("Tag", ["py3-none-any"])
        tags = {tag for line in tag_lines for tag in parse_tag(line.strip())}
        fitting = next((tag for tag in sys_tags() if tag in tags), None)
        if not fitting:
            raise UserError(
                tr(
                    "{file}: was built for another system or Python ({tag})",
                    file=archive,
                    tag=tag_lines[0],
                )
            )
        project, _, version = member.removesuffix(".dist-info/WHEEL").rpartition("-")
        name = f"{project.replace('-', '_')}-{version}-{fitting}.whl"
        return Path(shutil.copyfile(archive, temporary_folder() / name))


def unpack(archive: Path) -> Path:
    """Unpack an archive into a temporary folder, and return that."""
    show_working()
    folder = temporary_folder()
    with _reading(archive):
        if zipfile.is_zipfile(archive) and not tarfile.is_tarfile(archive):
            with zipfile.ZipFile(archive) as zipped:
                members = zipped.infolist()
                _refuse_too_much(archive, (member.file_size for member in members))
                for member in members:  # Windows PowerShell writes its own kind of slash
                    member.filename = member.filename.replace("\\", "/")
                zipped.extractall(folder, members)
        else:
            _unpack_tar(archive, folder)
    return folder


def temporary_folder() -> Path:
    """Make a folder that stays until the launcher ends."""
    with disk.writing(Path(tempfile.gettempdir())):
        folder = tempfile.mkdtemp()
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return Path(folder)


def temporary_file(data: bytes, name: str) -> Path:
    """Write a file that stays until the launcher ends. Its name may be a stranger's."""
    safe_name = re.sub(r"[^\w .!+-]", "_", name[-120:]).strip(" .") or "_"
    file = temporary_folder() / safe_name
    disk.write(file, data)
    return file


@contextmanager
def named_in_errors(file: Path, shown_as: object) -> Iterator[None]:
    """Make errors use a name that the player knows, in place of a temporary file's."""
    try:
        yield
    except UserError as error:
        error.args = (str(error).replace(str(file), str(shown_as)),)
        raise


def _unpack_tar(archive: Path, folder: Path) -> None:
    """Write only plain files, and only inside the folder. tarfile has no filter before 3.11.4."""
    with tarfile.open(archive) as contents:
        _refuse_too_much(archive, (member.size for member in contents))
        for member in contents:
            name = PureWindowsPath(member.name)  # which knows drives, and both kinds of slash
            if name.anchor or ".." in name.parts or ":" in member.name:
                raise tarfile.TarError(member.name)
            try:
                content = contents.extractfile(member)  # for a link, its target in the archive
            except KeyError:
                continue
            if content:
                target = folder.joinpath(*name.parts)
                target.parent.mkdir(parents=True, exist_ok=True)
                with target.open("wb") as copy:
                    shutil.copyfileobj(content, copy)


def _refuse_too_much(archive: Path, sizes: Iterable[int]) -> None:
    if any(total > LARGEST_UNPACKED for total in accumulate(sizes)):  # it stops reading there
        raise disk.too_large(archive, LARGEST_UNPACKED)


@contextmanager
def _reading(archive: Path) -> Iterator[None]:
    """Turn the many ways in which unpacking can fail into errors for the player."""
    with disk.writing(archive):
        try:
            yield
        except _DAMAGE_ERRORS:
            raise UserError(
                tr("{file}: is damaged or cut short; download it again", file=archive)
            ) from None
        except RuntimeError:
            reason = tr(
                "needs a password, or is packed in an unusual way; unpack it, and install its "
                "folder"
            )
            raise UserError(f"{archive}: {reason}") from None
