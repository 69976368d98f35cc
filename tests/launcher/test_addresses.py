"""Addresses as people paste them from a browser, on servers that each test starts."""

import base64
import io
import shutil
import sys
import zipfile

import pytest

from internals import Job, classify
from samples import EXAMPLES, commit_all, run, versions, wheel
from site_on_loopback import ARENA, catalogue_file, entry, serving

pytestmark = pytest.mark.usefixtures("index")  # which is empty, as if offline

PAGE = b"\n\n<!DOCTYPE html><p>A page"


@pytest.fixture
def site(monkeypatch):
    with serving(monkeypatch) as site:
        yield site


@pytest.fixture
def no_git(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(f"games-main/{name}", content)
    return data.getvalue()


def redirect(address):
    def answer(handler):
        handler.send_response(302)
        handler.send_header("Location", address)
        handler.end_headers()

    return answer


def guarded(page, password="s3cret"):
    def answer(handler):
        expected = base64.b64encode(f"zoe:{password}".encode()).decode()
        if handler.headers.get("Authorization") != f"Basic {expected}":
            handler.send_error(401)
        elif callable(page):
            page(handler)
        else:
            handler.answer(page, len(page))

    return answer


REPOSITORY = zipped({"README.md": "Hello", ".github/a.toml": "", "pit.toml": ARENA})
NESTED = zipped({"arenas/pit.toml": ARENA, "other.toml": ""})
ASSETS = b'<a href="/zoe/games/releases/download/v1/pit.typein-game">'


@pytest.mark.parametrize(
    ("pasted", "pages"),
    [
        ("/pit.toml", {"/pit.toml": ARENA}),
        ("/get?file=7", {"/get?file=7": ARENA}),
        ("/Zoë's games/pit.typein-game", {"/Zo%C3%AB's%20games/pit.typein-game": ARENA}),
        ("/a%20b/pit.toml#top", {"/a%20b/pit.toml": ARENA}),
        ("/zoe/games", {"/zoe/games": PAGE, "/zoe/games/archive/HEAD.zip": REPOSITORY}),
        ("/zoe/games.git", {"/zoe/games/archive/HEAD.zip": REPOSITORY}),
        ("/zoe/games/?tab=readme", {"/zoe/games/archive/main.zip": REPOSITORY}),
        ("/a/club/games", {"/a/club/games/-/archive/HEAD/games-HEAD.zip": REPOSITORY}),
        ("/zoe/games/blob/new/maps/pit.toml", {"/zoe/games/raw/new/maps/pit.toml": ARENA}),
        ("/zoe/games/-/blob/main/pit.toml?plain=1", {"/zoe/games/-/raw/main/pit.toml": ARENA}),
        ("/zoe/games/tree/new/maps", {"/zoe/games/archive/new/maps.zip": REPOSITORY}),
        ("/zoe/games/tree/new/maps/arenas", {"/zoe/games/archive/new/maps.zip": NESTED}),
        ("/zoe/games/-/tree/a/b", {"/zoe/games/-/archive/a/b/games-a-b.zip": REPOSITORY}),
        ("/zoe/games/src/branch/main/arenas/pit.toml", {"/zoe/games/archive/main.zip": NESTED}),
        ("/zoe/games/releases/tag/v1", {"/zoe/games/archive/v1.zip": REPOSITORY}),
        (
            "/zoe/games/releases/latest",
            {
                "/zoe/games/releases/latest": redirect("/zoe/games/releases/tag/v1"),
                "/zoe/games/releases/tag/v1": PAGE,
                "/zoe/games/releases/expanded_assets/v1": ASSETS,
                "/zoe/games/releases/download/v1/pit.typein-game": ARENA,
            },
        ),
        (
            "/zoe/games/releases",
            {
                "/zoe/games/releases": PAGE + ASSETS + ASSETS.replace(b"v1", b"v0"),
                "/zoe/games/releases/download/v1/pit.typein-game": ARENA,
            },
        ),
    ],
    ids=lambda value: ascii(value) if isinstance(value, str) else "",
)
def test_what_a_browser_shows_installs_with_no_git(typein, site, no_git, pasted, pages):
    site.pages |= pages
    assert typein("inspect", site.address + pasted, "--json").json["id"] == "pit"
    assert typein("plugin", "install", site.address + pasted).out == "Installed pit\n"


@pytest.mark.parametrize("form", ["{host}/zoe/games", "git+http://{host}/zoe/games.git@main"])
def test_an_address_needs_neither_its_scheme_nor_git(typein, site, no_git, form):
    site.pages["/zoe/games/archive/main.zip"] = REPOSITORY
    address = form.format(host=site.address.removeprefix("http://"))
    assert typein("plugin", "install", address).out == "Installed pit\n"


def test_a_theme_and_a_catalogue_come_by_their_pages_too(typein, site):
    site.pages["/zoe/games/raw/main/Deep%20Sea.typein-theme"] = b'colors.ink = "blue"'
    site.pages["/zoe/games/raw/main/games.json"] = catalogue_file(entry(address="La fosse é.toml"))
    site.pages["/zoe/games/raw/main/La%20fosse%20%C3%A9.toml"] = ARENA
    folder = f"{site.address}/zoe/games/blob/main"
    assert "'deep-sea'" in typein("theme", "install", f"{folder}/Deep Sea.typein-theme").out
    assert typein("catalogue", "add", f"{folder}/games.json").status == 0
    assert typein("plugin", "install", "catalogue:pit").status == 0


def test_a_project_in_a_repository_is_code_and_asks_first(typein, site, no_git):
    site.pages["/zoe/games/archive/main.zip"] = zipped({"snake/pyproject.toml": "", "a.toml": ""})
    address = f"{site.address}/zoe/games/blob/main/snake/pyproject.toml"
    assert "holds program code" in typein("plugin", "install", address).refusal


def test_a_repository_with_no_zip_is_left_to_git(typein, site, tmp_path):
    folder = shutil.copytree(EXAMPLES / "snake", tmp_path / "snake")
    commit_all(folder)
    run("git", "update-server-info", cwd=folder)
    site.pages["/snake/info/refs?service=git-upload-pack"] = (
        folder / ".git/info/refs"
    ).read_bytes()
    assert typein("inspect", f"{site.address}/snake", "--json").json["kind"] == "plugin"


def test_a_malformed_git_address_is_refused_in_words(typein, site, no_git):
    address = "git+" + site.address.replace("//", "//[") + "/zoe/games.git@main"
    assert "is not an address" in typein("plugin", "install", address).refusal


@pytest.mark.parametrize("folder", ["a%00b", "a" * 300], ids=["nul", "long"])
def test_an_impossible_folder_in_a_repository_is_not_there(typein, site, no_git, folder):
    site.pages["/zoe/games/archive/main.zip"] = REPOSITORY
    address = f"{site.address}/zoe/games/tree/main/{folder}"
    assert "nothing at that address" in typein("plugin", "install", address).refusal


def test_a_malformed_link_on_a_release_page_is_passed_over(typein, site, no_git):
    site.pages["/zoe/games/releases/tag/v1"] = PAGE + b'<a href="//[/download/v1/a.zip">' + ASSETS
    site.pages["/zoe/games/releases/download/v1/pit.typein-game"] = ARENA
    address = f"{site.address}/zoe/games/releases/tag/v1"
    assert typein("plugin", "install", address).out == "Installed pit\n"


def test_a_malformed_address_in_a_catalogue_is_refused_in_words(typein, site):
    site.pages["/games.json"] = catalogue_file(entry(address=site.address.replace("//", "//[")))
    typein("catalogue", "add", f"{site.address}/games.json")
    assert "is not an address" in typein("plugin", "install", "catalogue:pit").refusal


def test_a_page_that_stands_for_nothing_is_named(typein, site):
    site.pages["/a/page"] = PAGE
    site.pages["/zoe/two/archive/HEAD.zip"] = zipped({"a.toml": ARENA, "b.toml": ARENA})
    for path, cause in {
        "/a/page": "is a web page",
        "/a/nothing": "nothing at that address",
        "/zoe/two": "holds several things; open one at a time: a.toml, b.toml",
    }.items():
        assert cause in typein("plugin", "install", site.address + path).refusal


@pytest.mark.parametrize("folder", ["new", "old"])
def test_a_catalogues_files_are_found_after_a_redirect(typein, site, folder):
    site.pages["/old/games.json"] = redirect("/new/games.json")
    site.pages["/new/games.json"] = catalogue_file(entry(address="pit.toml"))
    site.pages[f"/{folder}/pit.toml"] = ARENA
    assert typein("catalogue", "add", f"{site.address}/old/games.json").status == 0
    assert typein("plugin", "install", "catalogue:pit").status == 0


@pytest.mark.parametrize("scheme", ["http", "https"])
def test_a_proxy_that_wants_a_password_is_named_for_a_catalogue(typein, site, monkeypatch, scheme):
    def refuse(handler):
        handler.send_error(407)

    monkeypatch.setattr(site.RequestHandlerClass, "do_CONNECT", refuse, raising=False)
    address = f"{scheme}://127.0.0.1:{site.server_port}/games.json"
    site.pages[address] = refuse
    monkeypatch.setenv("no_proxy", "")
    monkeypatch.setenv(f"{scheme}_proxy", site.address)
    assert "your proxy asks for" in typein("catalogue", "add", address).refusal


@pytest.mark.parametrize("password", ["s3cret", "s3cret@ /#?:é", "12/s3cret"])
def test_a_password_is_used_but_never_shown_or_logged(typein, site, home, index, password):
    site.pages["/x.whl"] = guarded(wheel(index, "one").read_bytes(), password)
    site.pages["/games.json"] = guarded(redirect("/club/games.json"), password)
    site.pages["/club/games.json"] = guarded(catalogue_file(entry(address="pit")), password)
    site.pages["/club/pit"] = guarded(ARENA, password)
    address = site.address.replace("//", f"//zoe:{password}@")
    succeeding = [
        ("plugin", "install", f"{address}/x.whl", "--yes"),
        ("catalogue", "add", f"{address}/games.json"),
        ("plugin", "install", "catalogue:pit"),
        ("inspect", f"{address}/x.whl", "--json"),
        ("catalogue", "list", "--json"),
        ("catalogue", "refresh"),
        ("doctor",),
        ("catalogue", "remove", f"{site.address}/games.json"),
    ]
    failing = [
        ("plugin", "install", f"{address}/x.whl"),
        ("plugin", "install", f"{address}/gone.whl"),
        ("plugin", "install", f"{site.address}/x.whl?private_token=s3cret"),
        ("plugin", "install", f"git+{address}/gone.git", "--yes"),
        ("catalogue", "remove", f"{address}/other.json"),
    ]
    for command in succeeding + failing:
        ran = typein(*command)
        assert ran.status == (2 if command in failing else 0), ran
        assert "s3c" not in ran.out + ran.err, ran
    if shutil.which("git"):  # its failure is the one that is logged
        assert list(home.rglob("*.log"))
    assert not any(b"s3c" in log.read_bytes() for log in home.rglob("*.log"))
    assert versions(typein) == {"one": "1.0", "pit": ""}


@pytest.mark.parametrize(
    ("command", "address"),
    [
        ("theme install", "zoe:s3cret@{host}/pit.toml"),
        ("catalogue add", "zoe:s3cret@{host}/pit.toml"),
        ("catalogue remove", "zoe:s3cret@{host}/games.json"),
        ("plugin install", "zoe:s3cret@{host}"),
        ("plugin install", "http://{host}/x.whl?pwd=s3cret&auth=s3cret"),
        ("replay", "http://zoe:s3cret@{host}/game.typein"),
    ],
)
def test_a_password_is_hidden_however_its_address_is_spelt(typein, site, command, address):
    site.pages["/pit.toml"] = ARENA
    host = site.address.removeprefix("http://")
    result = typein(*command.split(), address.format(host=host))
    assert result.status == 2
    assert host in result.err
    assert "s3c" not in result.err


def test_a_password_does_not_follow_a_redirect_to_another_site(typein, site, monkeypatch):
    seen = []

    def note(handler):
        seen.append(handler.headers.get("Authorization"))
        handler.answer(ARENA, len(ARENA))

    with serving(monkeypatch) as other:
        other.pages["/pit"] = note
        site.pages["/pit"] = guarded(redirect(f"{other.address}/pit"))
        assert (
            typein("plugin", "install", f"{site.address}/pit".replace("//", "//zoe:s3cret@")).status
            == 0
        )
    assert seen == [None]


def test_git_is_given_no_way_to_ask_for_a_password(monkeypatch):
    monkeypatch.setenv("GIT_ASKPASS", "a-window")
    monkeypatch.setenv("GCM_INTERACTIVE", "always")
    show = "import os; print(os.environ['GCM_INTERACTIVE'], repr(os.getenv('GIT_ASKPASS', '')))"
    assert Job().run([sys.executable, "-c", show], seconds=60) == (0, ["never ''"])


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "[::1]", "Club.TEST", "club:8000"])
def test_a_dotted_name_and_a_password_of_digits_are_not_a_host_and_its_port(typein, host):
    address = f"http://zoe.b:12/s3cret@{host}/games.json"
    assert "s3cret" not in typein("catalogue", "remove", address).refusal
    assert classify(address, {}).url == f"http://zoe.b:12%2Fs3cret@{host}/games.json"
    with_a_port = "http://127.0.0.1:8000/games@1.0/games.json"
    assert classify(with_a_port, {}).url == with_a_port


def test_a_password_with_a_space_is_not_shown_in_a_refusal(typein):
    address = "http://zoe:my s3cret@127.0.0.1/games.json"
    assert "s3cret" not in typein("catalogue", "remove", address).refusal


def test_a_catalogue_with_a_new_password_is_still_the_same_one(typein, site):
    for password in ("old", "new"):
        site.pages["/games.json"] = guarded(catalogue_file(entry(address="pit")), password)
        site.pages["/pit"] = guarded(ARENA, password)
        typein("catalogue", "add", f"{site.address}/games.json".replace("//", f"//zoe:{password}@"))
        assert typein("plugin", "install", "catalogue:pit").status == 0
    assert len(typein("catalogue", "list", "--json").json) == 1
    assert typein("catalogue", "refresh").status == 0
    assert versions(typein) == {"pit": ""}
