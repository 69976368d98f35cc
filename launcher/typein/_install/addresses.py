"""Web addresses as people paste them, and fetching the file that each one stands for.

A browser shows a page about a file or a repository, and players have no git. So a page of GitHub,
GitLab, Codeberg or a site like them is known by its path, and leads to a raw file or a ZIP.
"""

import html
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple
from urllib.parse import unquote, urljoin, urlsplit

from typein._base.errors import UserError
from typein._base.i18n import tr
from typein._base.paths import THEME_FILE, VARIANT_FILE, list_folder
from typein._base.safe_text import hide_passwords, quote_password
from typein._install import archives
from typein._install.archives import named_in_errors, temporary_file
from typein._install.catalogue import LARGEST_DOWNLOAD, is_web_address
from typein._install.download import Download, NotAvailable, download
from typein._install.file_kinds import CodePlugin, FetchedFile, Origin, WebAddress
from typein._install.job import Job

LONGEST_ADDRESS = 2000
MOST_PARTS_IN_BRANCH = 5  # a branch's name may hold slashes
FILE_ENDINGS = (".toml", ".json", VARIANT_FILE, THEME_FILE, *archives.ENDINGS)

_WITHOUT_SCHEME = re.compile(
    r"""([^\s/]+@)?
        ( (?P<nearby> localhost | (127|10|192\.168) (\.\d+){2,3} )
        | \d+ (\.\d+){3}
        | ([\w-]+\.)+ [^\W\d]{2,} )
        (:\d+)? /.+""",
    re.VERBOSE,
)
_REPOSITORY_PAGE = re.compile(
    r"(?P<repository>\w+://[^/]*/.+?/.+?)(?:/-)?/"
    r"(?P<view>tree|blob|src/branch|src/tag|src/commit|releases|tags)(?:/(?P<rest>.*))?"
)
_START_OF_HTML = re.compile(rb"(?is)(\xef\xbb\xbf)?\s*+(<!--.*?-->\s*+)?<(!doctype|html)")
# Sites whose page about a file has the file itself at a like address.
_FILE_PAGES = {
    r"(https://gist\.github\.com/[^/]+/\w+).*": r"\1/raw",
    r"(https://(?:www\.)?dropbox\.com/.*[?&])dl=0(.*)": r"\1dl=1\2",
}


@dataclass(frozen=True)
class _Guess:
    """An address that a web page may stand for."""

    address: str
    inside: str | None = None  # if it is a repository's ZIP, the path that is wanted from that


class _RepositoryPage(NamedTuple):
    """The parts of an address such as https://site/owner/project/tree/main/folder."""

    repository: str
    view: str = ""  # such as "tree" or "releases"
    rest: str = ""


def read_address(text: str) -> WebAddress | CodePlugin | None:
    """Return the web address or the git address that the text is, if it is one."""
    text = text.strip().strip("<>\"'")
    if len(text) > LONGEST_ADDRESS or not text.isprintable():
        return None
    if re.match(r"git@[^/]+:", text):
        text = "git+ssh://" + text.replace(":", "/", 1)
    elif match := _WITHOUT_SCHEME.fullmatch(text):
        scheme = "http" if match["nearby"] else "https"
        text = f"{scheme}://{text}"
    text = quote_password(text)
    if is_web_address(text):
        return WebAddress(text)
    if not re.match(r"[a-z+]+://", text):
        return None
    if text.startswith(("git+http", "git+ssh")) and not shutil.which("git"):
        return WebAddress(_page_for_git_address(text))
    return _git_plugin(text)


def is_web_page(data: bytes) -> bool:
    return bool(_START_OF_HTML.match(data[:4096]))


def fetch(job: Job, address: WebAddress) -> FetchedFile | CodePlugin:
    """Download what an address stands for. A repository that offers no ZIP is left to git."""
    url = address.url
    origin = Origin(hide_passwords(url), url)
    job.report(tr("Fetching {source}", source=url))
    try:
        page = download(job, url, LARGEST_DOWNLOAD)
        if not is_web_page(page.data):
            return _save_download(origin, page)
        failure = UserError(tr("{file}: is a web page; give the address of the file", file=url))
    except NotAvailable as error:
        page = Download(b"", url)
        failure = error
    for guess in _guesses(job, url, page):
        if file := _try_download(job, guess.address):
            fetched = _save_download(origin, file)
            return fetched if guess.inside is None else _part_of(fetched, guess.inside)
    if shutil.which("git") and _speaks_git(job, url):
        return _git_plugin(url)
    raise failure


def _try_download(job: Job, url: str) -> Download | None:
    """Return the file at an address, or None if there is nothing there or only a web page."""
    with suppress(NotAvailable):
        file = download(job, url, LARGEST_DOWNLOAD)
        return None if is_web_page(file.data) else file
    return None


def _save_download(origin: Origin, file: Download) -> FetchedFile:
    """Keep a download under the name that a browser would give it: a theme is called after it."""
    name = _file_name(origin.source)
    if "." not in name:
        name = _file_name(file.address)
    return FetchedFile(origin, temporary_file(file.data, name), file.address)


def _part_of(archive: FetchedFile, inside: str) -> FetchedFile:
    """Return a file or a folder of a repository's ZIP, which has one folder at its top."""
    with named_in_errors(archive.path, archive.origin.name):
        folder = archives.unpack(archive.path)
    for top in list_folder(folder):
        part = top / unquote(inside)
        if not os.path.exists(part):  # noqa: PTH110 (pathlib raises for an impossible path)
            continue
        part = part.resolve()
        if part.is_relative_to(folder.resolve()):
            return FetchedFile(
                archive.origin, part.parent if part.name == "pyproject.toml" else part
            )
    raise UserError(f"{archive.origin.name}: {tr('there is nothing at that address')}")


def _guesses(job: Job, url: str, page: Download) -> Iterator[_Guess]:
    """Yield the addresses that a web page may stand for, the likeliest first."""
    for pattern, replacement in _FILE_PAGES.items():
        if match := re.fullmatch(pattern, url):
            yield _Guess(match.expand(replacement))
    repository, view, rest = _split_page(url)
    if view in ("releases", "tags"):
        yield from _release_guesses(job, repository, rest, page)
    elif view:
        if view == "blob" and not rest.endswith("pyproject.toml"):
            yield _Guess(_without_query(url).replace("/blob/", "/raw/", 1))
        parts = rest.split("/")  # nothing says where the branch ends and the path begins
        for length in range(1, min(len(parts), MOST_PARTS_IN_BRANCH) + 1):
            branch = "/".join(parts[:length])
            yield from _zip_guesses(repository, branch, inside="/".join(parts[length:]))
    elif _may_be_repository(repository):
        folder = url.partition("#subdirectory=")[2]
        for branch in ("HEAD", "main", "master"):
            yield from _zip_guesses(repository.removesuffix(".git"), branch, folder)


def _may_be_repository(url: str) -> bool:
    """Return whether an address has at least an owner and a project, and names no file."""
    return url.count("/") >= 4 and not url.lower().endswith(FILE_ENDINGS)


def _zip_guesses(repository: str, branch: str, inside: str) -> Iterator[_Guess]:
    """Yield the address of a branch's ZIP as GitHub and Codeberg have it, and as GitLab has."""
    name = f"{repository.rpartition('/')[2]}-{branch.replace('/', '-')}"
    yield _Guess(f"{repository}/archive/{branch}.zip", inside)
    yield _Guess(f"{repository}/-/archive/{branch}/{name}.zip", inside)


def _release_guesses(job: Job, repository: str, rest: str, page: Download) -> Iterator[_Guess]:
    """Yield the file that is attached to a release, and then the ZIP of its source."""
    text = page.data.decode(errors="replace")
    if rest in ("", "latest"):
        tag = _first_tag(f"{page.address} {text}")
    else:
        tag = rest.removeprefix("tag/")
    with suppress(NotAvailable):  # GitHub's page fetches its list of files separately
        assets = download(job, f"{repository}/releases/expanded_assets/{tag}", LARGEST_DOWNLOAD)
        text += assets.data.decode(errors="replace")
    links = re.findall(rf"""href=["']([^"']*/download/{re.escape(tag)}/[^"']+)""", text)
    attached = set()
    for link in links:
        with suppress(ValueError):  # a malformed link leads nowhere
            attached.add(urljoin(page.address, html.unescape(link)))
    wheels = {link for link in attached if link.endswith(".whl")}
    usable = wheels or {link for link in attached if link.lower().endswith(FILE_ENDINGS)}
    if len(usable) > 1:
        problem = tr("{file}: has several files; give the address of one", file=page.address)
        raise UserError(f"{problem}: {', '.join(sorted(usable))}")
    yield from map(_Guess, usable)
    yield from _zip_guesses(repository, tag, inside="")


def _first_tag(text: str) -> str:
    """Return the tag of the first release that a page links to, which is the latest."""
    link = re.search(r"""/releases/(?:tag/([^"'?#\s]+)|download/([^/"']+))""", text)
    if not link:
        return "HEAD"
    return link[1] or link[2]


def _speaks_git(job: Job, url: str) -> bool:
    repository = _split_page(url).repository
    if repository.endswith(".git"):
        return True
    return _try_download(job, f"{repository}/info/refs?service=git-upload-pack") is not None


def _git_plugin(url: str) -> CodePlugin:
    return CodePlugin(Origin(hide_passwords(url), url), _address_for_pip(url))


def _address_for_pip(url: str) -> str:
    if url.startswith("git+") or _without_query(url).lower().endswith(archives.ENDINGS):
        return url
    page = _split_page(url)
    branch, _, folder = page.rest.partition("/")
    if branch and folder:
        return f"git+{page.repository}@{branch}#subdirectory={folder}"
    if branch:
        return f"git+{page.repository}@{branch}"
    if "#subdirectory=" in url:
        return f"git+{url}"
    return "git+" + re.split(r"[?#]", url)[0]


def _page_for_git_address(url: str) -> str:
    """Turn git+https://site/a/b@branch#subdirectory=c into https://site/a/b/tree/branch/c."""
    url = url.replace("git+ssh://git@", "https://", 1).removeprefix("git+")
    try:
        parts = urlsplit(url)
    except ValueError:
        return url  # the download will say that it is no address
    path, _, branch = parts.path.partition("@")
    if not branch:
        return parts.geturl()
    folder = parts.fragment.partition("subdirectory=")[2]
    return f"{parts.scheme}://{parts.netloc}{path.removesuffix('.git')}/tree/{branch}/{folder}"


def _split_page(url: str) -> _RepositoryPage:
    match = _REPOSITORY_PAGE.fullmatch(_without_query(url))
    if not match:
        return _RepositoryPage(_without_query(url))
    return _RepositoryPage(match["repository"], match["view"], match["rest"] or "")


def _file_name(url: str) -> str:
    return unquote(_without_query(url).rpartition("/")[2])


def _without_query(url: str) -> str:
    return re.split(r"[?#]", url)[0].rstrip("/")
