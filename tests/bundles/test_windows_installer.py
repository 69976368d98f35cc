"""The Windows installer, from the download to uninstalling, in a new Wine prefix."""

import json
import shutil
import sqlite3
import sys
from contextlib import closing

import pytest

from bundling.project import DIST, VERSION
from pixel_pilot import PixelPilot, finish_each_game, mend_and_run_a_listing, sweep, until
from samples import ROOT, run, tree, wheel, write
from wine import new_windows

INSTALLER = DIST / f"typein-arcade-{VERSION}-windows-setup.exe"
REPLAY = ROOT / "tests/compat/1.0/replays/bomber.replay.typein"


class Computer:
    def __init__(self, wine):
        self.wine = wine
        (user,) = [one for one in (wine.drive / "users").iterdir() if one.name != "Public"]
        self.program = user / "AppData/Local/Programs/Type-In Arcade"
        self.home = user / "AppData/Local/typein-arcade"
        self.downloads = user / "Downloads"
        menu = user / "AppData/Roaming/Microsoft/Windows/Start Menu/Programs"
        self.icons = [folder / "Type-In Arcade.lnk" for folder in (menu, user / "Desktop")]
        self._started = []

    def open(self, path):
        self._started.append(self.wine.start("start", self.wine.on_drive(path)))

    def typein(self, *arguments):
        return self.wine.run(
            "cmd", "/c", self.wine.on_drive(self.program / "typein.cmd"), *arguments
        )

    def processes(self):
        return [name for name in self.wine.run("tasklist").split() if name.endswith(".exe")]

    def wait_until_it_has_ended(self):
        until(lambda: not any("python" in name for name in self.processes()), "the arcade's end")


@pytest.fixture
def computer(tmp_path, monkeypatch):
    """Offline, and with the leavings of some other Python."""
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    with new_windows(tmp_path / "windows") as wine:
        wine.environment["PYTHONHOME"] = "C:\\Python27"
        yield Computer(wine)


def scored_games(home):
    with closing(sqlite3.connect(home / "scores.sqlite3")) as scores:
        return {game for (game,) in scores.execute("SELECT game FROM rounds")}


def rebind_reveal_and_wear_amber(player):
    player.click("Keys")
    player.keys("Right", "Down", "Return")
    player.expect("Press the key that you want.")
    player.keys("x", "Escape")
    player.click("Themes")
    player.click("Amber")
    player.keys("Escape")


def install_upgrade_and_remove_a_plugin(player, computer):
    file = wheel(computer.downloads, "one")
    player.click("Get more games")
    player.click("Plugins")
    player.click("+ Install from a file or folder…")
    player.click(file.name)
    trust(player)
    wheel(computer.downloads, "one", "2.0").replace(file)
    player.click("one 1.0")
    player.click("Upgrade")
    trust(player)
    player.click("one 2.0")
    player.click("Remove")
    player.expect("Remove one?")
    player.keys("y")
    until(lambda: not list((computer.home / "plugins").iterdir()), "the plugin to go")
    player.keys("Escape")
    player.expect("Get more games")
    player.keys("Escape")
    player.expect("Settings")


def trust(player):
    player.expect("Do you trust it?")
    player.keys("y")
    player.expect("ready for you")
    player.keys("Return")


def test_it_is_small_and_asks_for_no_administrator():
    assert INSTALLER.stat().st_size <= 35e6
    assert b'level="asInvoker"' in INSTALLER.read_bytes()


def test_the_whole_journey(computer):
    player = PixelPilot("windows")
    computer.wine.run(INSTALLER, "/S")
    assert all(icon.exists() for icon in computer.icons)
    assert (computer.program / "licences/python/LICENSE").exists()
    as_installed = set(computer.program.rglob("*"))

    computer.open(computer.icons[0])
    player.expect("Mad Bomber")
    assert not player.find("Yes, add it")
    mend_and_run_a_listing(player)
    finish_each_game(player)
    assert scored_games(computer.home) == {"bomber", "explosion", "minemaze"}
    rebind_reveal_and_wear_amber(player)
    install_upgrade_and_remove_a_plugin(player, computer)
    assert set(computer.program.rglob("*")) == as_installed, "all of its code was compiled already"

    # A newer version arrives in the middle of a game, and finds files that it no longer has.
    player.click("Mad Bomber")
    player.expect("Reveal")
    player.keys("x")
    write(computer.program / "runtime/Lib/site-packages/typein_arcade-1.0.0.dist-info/RECORD", "")
    computer.wine.run(INSTALLER, "/S")
    computer.wait_until_it_has_ended()
    assert set(computer.program.rglob("*")) == as_installed

    computer.open(computer.icons[1])
    player.click("Continue")
    sweep(player, "x")
    assert json.loads(computer.typein("config", "get", "theme")) == "amber"
    assert not list(computer.home.glob("saves/*.typein"))

    computer.typein("shortcut", "install", "bomber")
    players_own = {
        path: data for path, data in tree(computer.home).items() if "running" not in path.parts
    }
    computer.wine.run(computer.program / "uninstall.exe", "/S")
    until(lambda: not computer.program.exists(), "the uninstaller")
    assert not [link for icon in computer.icons for link in icon.parent.glob("*.lnk")]
    assert players_own.items() <= tree(computer.home).items()


def test_a_file_opens_by_a_double_click_or_a_drop_until_it_is_uninstalled(computer):
    def classes():
        return computer.wine.run("reg", "query", r"HKCU\Software\Classes", "/s")

    player = PixelPilot("windows-files")
    computer.wine.run(
        "reg", "add", r"HKCU\Software\Classes\.typein\OpenWithProgids", "/v", "Other.File", "/f"
    )
    before = classes()
    computer.wine.run(INSTALLER, "/S")
    builds = computer.program / "runtime/Lib/site-packages/tkinterdnd2/tkdnd"
    assert [build.name for build in builds.iterdir()] == ["win-x64"]
    assert "Petasis" in (computer.program / "licences/tkinterdnd2/tkdnd.txt").read_text()
    assert ".toml" not in classes()

    # Windows lays the user's file types over the machine's. Wine reads only the machine's.
    computer.wine.run("reg", "copy", r"HKCU\Software\Classes", r"HKLM\Software\Classes", "/s", "/f")
    computer.open(file := shutil.copy(REPLAY, computer.downloads / "Zoë's 100% {李.typein"))
    player.expect("Step")
    computer.wine.run(INSTALLER, "/S")  # which closes the window
    computer.wait_until_it_has_ended()

    computer.open(computer.icons[0])
    run(sys.executable, ROOT / "tests/tk/drag.py", *player.expect("Mad Bomber"), "DND_Files", file)
    player.expect("Step")

    computer.wine.run(computer.program / "uninstall.exe", "/S")
    until(lambda: not computer.program.exists(), "the uninstaller")
    assert classes() == before


def test_the_smoke_test_passes(computer):
    del computer.wine.environment["PIP_NO_INDEX"]
    computer.wine.run(INSTALLER, "/S")
    python, smoke = computer.program / "runtime/python.exe", ROOT / "scripts/bundling/smoke.py"
    assert computer.wine.run(python, "-I", f"Z:{smoke}", "--wine").count("ok:") == 6
