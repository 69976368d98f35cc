"""The .deb and the archive, in a new Debian that has no Python and, once set up, no index."""

import os
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest

from bundling.project import DIST, VERSION
from pixel_pilot import PixelPilot, finish_each_game, mend_and_run_a_listing, until
from samples import ROOT, TYPEIN, install_sample, run, wheel, write
from site_on_loopback import make_certificate, serving

ARCHIVE = DIST / f"typein-arcade-{VERSION}-linux-x86_64.tar.gz"
DEB = DIST / f"typein-arcade_{VERSION}_amd64.deb"
SMOKE = ROOT / "scripts/bundling/smoke.py"
REPLAY = ROOT / "tests/compat/1.0/replays/bomber.replay.typein"
DESKTOP = "libx11-6,libxft2,libxcursor1,libglib2.0-bin,shared-mime-info,desktop-file-utils"
AWKWARD = '/tmp/Zoë\'s 100% "a:b" $x [李] \\ {'

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or os.geteuid() != 0, reason="only root can enter a new Debian"
)


@pytest.fixture(scope="module")
def debian(tmp_path_factory):
    """With what any desktop has."""
    root = tmp_path_factory.mktemp("debian")
    root.chmod(0o755)
    run("debootstrap", "--variant=minbase", f"--include={DESKTOP}", "bookworm", root)
    assert not list(root.glob("usr/*bin/python*"))
    (root / "tmp/player").mkdir()
    os.chown(root / "tmp/player", 1000, 1000)
    yield root
    shutil.rmtree(root)


def inside(root, *command, user=1000):
    return [
        *("unshare", "--fork", "--pid", "--kill-child", "--mount-proc", f"--root={root}"),
        *(f"--setuid={user}", f"--setgid={user}", "/usr/bin/env", "-i", "HOME=/tmp/player"),
        *("PATH=/usr/sbin:/usr/bin", f"DISPLAY={os.environ['DISPLAY']}", "PIP_NO_INDEX=1"),
        *("PYTHONHOME=/some/other/python", *map(str, command)),
    ]


@contextmanager
def running(command):
    with subprocess.Popen(command, start_new_session=True) as process:
        try:
            yield
        finally:
            os.killpg(process.pid, signal.SIGKILL)  # a child of another user outlives unshare


def gio(*arguments):
    """As a desktop does, it stays while the program that it has started runs."""
    return "sh", "-c", 'gio "$@" && sleep 600', "sh", *arguments


def double_click_a_replay(debian, player, *variables, user=1000):
    shutil.copyfile(REPLAY, debian / f"{AWKWARD[1:]}.typein")
    until(lambda: not player.find("Step"), "any earlier window to go")
    with running(inside(debian, *variables, *gio("open", f"{AWKWARD}.typein"), user=user)):
        player.expect("Step")


def test_the_deb_is_in_the_menu_plays_and_leaves_nothing_behind(debian):
    shutil.copy(DEB, debian / "tmp")
    run(*inside(debian, "dpkg", "--install", f"/tmp/{DEB.name}", user=0))
    entry = debian / "usr/share/applications/typein-arcade.desktop"
    assert run("desktop-file-validate", entry) == ""
    fields = dict(line.split("=", 1) for line in entry.read_text().splitlines()[1:])
    assert list(debian.glob(f"usr/share/icons/hicolor/*/apps/{fields['Icon']}.png"))
    with running(inside(debian, *gio("launch", f"/{entry.relative_to(debian)}"))):
        mend_and_run_a_listing(player := PixelPilot("deb"))
        finish_each_game(player)
    double_click_a_replay(debian, player)
    assert "Mine Maze" in run(*inside(debian, "typein", "list", user=0))
    run(*inside(debian, "dpkg", "--remove", "typein-arcade", user=0))
    assert not (debian / "opt/typein-arcade").exists()
    assert "typein" not in (debian / "usr/share/mime/globs2").read_text()
    replays = debian.glob("tmp/player/.local/share/typein-arcade/replays/*")
    assert {path.name.split(".")[0] for path in replays} == {"bomber", "explosion", "minemaze"}


def test_the_archive_runs_from_any_folder_and_finds_what_pip_made(debian, tmp_path, monkeypatch):
    (folder := debian / AWKWARD[1:]).mkdir()
    with ARCHIVE.open("rb") as archive:
        run("tar", "xz", "--strip-components=1", stdin=archive, cwd=folder)
    monkeypatch.setenv("TYPEIN_HOME", str(debian / "tmp/kept"))
    run(TYPEIN, "plugin", "install", "--yes", wheel(tmp_path / "wheels", "one"))
    run(TYPEIN, "config", "set", "volume", 2)
    typein = inside(debian, "TYPEIN_HOME=/tmp/kept", f"{AWKWARD}/typein", user=0)
    file = wheel(debian / "tmp/downloads", "two", requires=["pillow", "typein-arcade"])
    run(*typein, "plugin", "install", "--yes", f"/tmp/downloads/{file.name}")
    assert run(*typein, "config", "get", "volume") == "2\n"
    player = PixelPilot("archive")
    with running([*typein[:-1], f"{AWKWARD}/play"]):
        player.expect("Counting one")
        player.keys("Down", "Down")  # the fifth card is out of view
        player.click("Counting two")
        player.press_until("You win!", "Return")
    run(
        *inside(
            debian, "HOME=/root", "LANG=C.UTF-8", f"{AWKWARD}/typein", "shortcut", "install", user=0
        )
    )
    double_click_a_replay(debian, player, "HOME=/root", "LANG=C.UTF-8", user=0)


def test_a_plugins_own_https_trusts_the_systems_certificates(debian, tmp_path, monkeypatch):
    (folder := debian / "tmp/https").mkdir()
    run("tar", "-xzf", ARCHIVE, "--strip-components=1", cwd=folder)
    certificate = make_certificate(tmp_path)
    typein = inside(debian, "TYPEIN_HOME=/tmp/https/home", "/tmp/https/typein", user=0)
    with serving(monkeypatch, certificate) as site:
        site.pages["/news"] = b"None today"
        fetching = f"from urllib.request import urlopen; urlopen('{site.address}/news').read()"
        install_sample(folder / "home", "one", fetching)
        assert "Counting one" not in run(*typein, "list")
        write(debian / "etc/ssl/certs/ca-certificates.crt", certificate.read_bytes())
        assert "Counting one" in run(*typein, "list")


def test_the_smoke_test_passes(tmp_path):
    run("tar", "-xzf", ARCHIVE, "--strip-components=1")
    assert run(tmp_path / "runtime/bin/python3", "-I", SMOKE).count("ok:") == 6


def test_its_tk_has_smooth_fonts(tmp_path):
    run("tar", "-xzf", ARCHIVE, "--strip-components=1")
    asking = "import tkinter; print(tkinter.Tk().eval('tk::pkgconfig get fontsystem'))"
    assert run(tmp_path / "runtime/bin/python3", "-I", "-c", asking) == "xft\n"
