"""A download is known by its content, and a failed one by its real cause."""

import bz2
import os
import shutil
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from internals import archives, classify
from samples import EXAMPLES, commit_all, run, versions, wheel, write


def zipped(path, **members):
    with zipfile.ZipFile(path, "w") as archive:
        for name, file in members.items():
            archive.write(file, f"{name}/{file.name}")
    return path


@pytest.fixture
def answering(monkeypatch):
    """Starts a loopback server that gives one status, and makes it pip's only index."""
    servers = []

    def start(status):
        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                self.send_error(status)

        servers.append(server := ThreadingHTTPServer(("127.0.0.1", 0), Handler))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}"
        for name in list(os.environ):
            if name.upper().startswith("PIP_") or name.upper().endswith("_PROXY"):
                monkeypatch.delenv(name)
        monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
        monkeypatch.setenv("PIP_INDEX_URL", f"{address}/simple")
        return address, server

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()


@pytest.mark.parametrize(
    "name", ["{}-1.whl", "{} 2.whl", "{} - Copy.whl", "{}.whl.zip", "Attachment.bin", "game"]
)
def test_a_wheel_gets_its_true_name_back(tmp_path, name):
    file = wheel(tmp_path / "downloads", "one")
    renamed = file.rename(file.with_name(name.format(file.stem)))
    assert classify(renamed, {}).location.name == file.name


@pytest.mark.parametrize(
    ("kind", "name"),
    [("tar", "snake.tar"), ("gztar", "snake.tar (1).gz"), ("bztar", "a"), ("xztar", "b.zip"), ("zip", "c.tgz")],
)  # fmt: skip
def test_a_project_is_found_in_any_archive(tmp_path, kind, name):
    os.replace(shutil.make_archive("packed", kind, EXAMPLES, "snake"), name)  # noqa: PTH105
    assert (classify(name, {}).location / "typein_snake/config.toml").exists()


def test_what_a_mail_program_has_zipped_installs(typein, tmp_path, index):
    code = zipped(tmp_path / "Attachments.zip", mail=wheel(tmp_path, "one"))
    assert typein("plugin", "install", "--yes", code).status == 0
    variant = zipped(tmp_path / "More.zip", mail=EXAMPLES / "colosseum.toml")
    assert typein("plugin", "install", variant).status == 0
    assert versions(typein) == {"one": "1.0", "colosseum": ""}


@pytest.mark.parametrize("name", ["colosseum.toml.txt", "colosseum (1).txt", "ATT00001"])
def test_a_variant_installs_under_any_name(typein, name):
    assert typein("plugin", "install", shutil.copy(EXAMPLES / "colosseum.toml", name)).status == 0
    assert versions(typein) == {"colosseum": ""}


def test_what_cannot_be_installed_is_named_for_what_it_is(typein, tmp_path, index):
    whole = wheel(index, "one").read_bytes()
    foreign = {"typein_two-1.0.dist-info/WHEEL": "Tag: cp27-cp27m-sunos"}
    files = {
        "a web page": b"<!DOCTYPE html><p>id = 1",
        "RAR or 7z": b"Rar!\x1a\x07",
        "cut short": whole[: len(whole) // 2],
        "another system": wheel(index, "two", more=foreign).read_bytes(),
    }
    for cause, data in files.items():
        assert cause in typein("plugin", "install", "--yes", write(tmp_path / "x", data)).refusal


@pytest.mark.parametrize(
    ("pasted", "meant"),
    [
        ("a/b/tree/main", "a/b@main"),
        ("a/b/tree/v1/games/snake/?tab=readme", "a/b@v1#subdirectory=games/snake"),
        ("a/group/b/-/tree/main", "a/group/b@main"),
        ("a/b/src/branch/main", "a/b@main"),
        ("a/tree/", "a/tree/"),
        ("a/b#readme", "a/b"),
        ("a/b#subdirectory=c", "a/b#subdirectory=c"),
    ],
)
def test_a_repositorys_page_stands_for_the_repository(pasted, meant):
    assert classify(f"ssh://example.org/{pasted}", {}).location == f"git+ssh://example.org/{meant}"


def test_a_git_address_that_ends_in_a_branch_installs(typein, tmp_path):
    folder = shutil.copytree(EXAMPLES / "snake", tmp_path / "snake")
    commit_all(folder)
    run("git", "branch", "-M", "main", cwd=folder)
    assert typein("plugin", "install", "--yes", f"{folder.as_uri()}/tree/main").status == 0
    assert versions(typein) == {"snake": "1.1.0"}
    for page, cause in (("/tree/other", "no such branch"), ("-gone", "no repository at")):
        assert cause in typein("plugin", "install", "--yes", folder.as_uri() + page).refusal


@pytest.mark.parametrize(
    ("status", "cause"), [(404, "no such package"), (403, "refused"), (503, "out of order")]
)
def test_an_index_that_fails_is_not_taken_for_a_missing_package(typein, answering, status, cause):
    answering(status)
    assert cause in typein("plugin", "install", "--yes", "typein-one").refusal


def test_a_proxy_that_wants_a_password_is_named(typein, answering, monkeypatch):
    monkeypatch.setenv("PIP_PROXY", answering(407)[0])
    assert "your proxy asks for" in typein("plugin", "install", "--yes", "typein-one").refusal


def test_being_offline_is_named(typein, answering):
    _, server = answering(404)
    server.shutdown()
    server.server_close()
    assert "that you are online" in typein("plugin", "install", "--yes", "typein-one").refusal


def test_a_build_that_fails_gives_its_own_error(typein, tmp_path, index):
    backend = "[build-system]\nrequires = []\nbuild-backend = 'own'\nbackend-path = ['.']"
    write(tmp_path / "project/pyproject.toml", backend)
    write(tmp_path / "project/own.py", "raise OSError('README.md is missing')")
    assert "README.md is missing" in typein("plugin", "install", "--yes", "project").refusal


def test_a_bzip2_archive_is_known_at_any_level_of_compression(tmp_path):
    (tmp_path / "download").write_bytes(bz2.compress(b"a project", 1))
    assert archives.is_archive(tmp_path / "download")
