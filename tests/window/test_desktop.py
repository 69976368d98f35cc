"""Double-clicking, and what goes with it."""

import os
import plistlib
import shlex
import signal
import subprocess
import sys
import threading
import time
from array import array
from pathlib import Path
from types import SimpleNamespace

import miniaudio
import pytest

import internals
from internals import SHORTCUT_MODULE, Paths, macos, opening_size, scale_for, shortcut, sound
from samples import TYPEIN, run, tree, write


@pytest.fixture
def desktop(tmp_path, monkeypatch):
    """A French desktop, and a Python whose path holds everything awkward."""
    if sys.platform == "win32":
        pytest.skip("these shortcuts are for Linux and macOS")
    monkeypatch.setenv("HOME", str(tmp_path))
    for name in [name for name in os.environ if name.startswith("XDG_")]:
        monkeypatch.delenv(name)
    write(tmp_path / ".config/user-dirs.dirs", 'XDG_DESKTOP_DIR="$HOME/Bureau"')
    (tmp_path / "Bureau").mkdir()
    awkward = tmp_path / 'Zoë\'s 100% "$games" a=b\\c'
    awkward.symlink_to(sys.prefix)
    monkeypatch.setattr(
        sys, "executable", str(awkward / Path(sys.executable).relative_to(sys.prefix))
    )
    return tmp_path / "Bureau"


def find_window():
    return run(
        "xdotool", "search", "--sync", "--onlyvisible", "--class", "Typein-arcade", timeout=60
    ).split()[0]


def test_the_entry_is_valid_and_starts_the_launcher_from_a_bare_desktop(
    typein, desktop, display, home
):
    assert typein("shortcut", "install").status == 0
    entry = desktop / "typein-arcade.desktop"
    assert (
        entry.read_text() == (desktop.parent / ".local/share/applications" / entry.name).read_text()
    )
    assert run("desktop-file-validate", entry) == ""
    bare = {key: os.environ[key] for key in ("DISPLAY", "HOME")} | {
        "PATH": "/usr/bin:/bin",
        "LANG": "C.UTF-8",
    }
    subprocess.run(
        ["gio", "launch", entry],
        env=bare,
        cwd="/",
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        check=True,
    )
    found = find_window()
    try:
        while "Icon (64 x 64)" not in (about := run("xprop", "-id", found)):
            pass
        assert '"Typein-arcade"' in about and "StartupWMClass=Typein-arcade" in entry.read_text()
    finally:
        for process in Path("/proc").glob("[0-9]*"):  # it is ours if it was given this test's home
            if str(home).encode() in read_or_nothing(process / "cmdline"):
                os.kill(int(process.name), signal.SIGKILL)


@pytest.mark.parametrize("ending", [".typein", ".typein-game", ".typein-theme"])
def test_a_double_click_opens_a_file_of_ours(typein, desktop, display, monkeypatch, ending):
    heard = desktop / "heard"
    python = write(desktop / 'it\'s 100% "$x" \\', f"#!/bin/sh\nprintf '%s\\n' \"$@\" >{heard}\n")
    python.chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(python))
    typein("shortcut", "install")
    file = write(desktop / f"Zoë's $(x) `y` %f [李] \\ {{{ending}", "version = 1")
    run("gio", "open", file)  # this waits until the program has let go of its output
    assert heard.read_text().splitlines()[-2:] == ["open", str(file)]


def test_taking_the_icons_away_takes_the_file_types(typein, desktop, display):
    def is_ours(name):
        file = write(desktop / name, "version = 1")
        return "x-typein" in run("gio", "info", "--attributes=standard::content-type", file)

    typein("shortcut", "install", "bomber")
    assert not is_ours("a.typein-game")
    typein("shortcut", "install")
    assert is_ours("a.typein-game") and not is_ours("a.toml")
    typein("shortcut", "remove")
    assert not is_ours("a.typein-game")
    left = tree(desktop.parent / ".local/share")
    assert not [path for path, data in left.items() if "typein" in path.name or b"typein" in data]


def read_or_nothing(path):
    try:
        return path.read_bytes()
    except OSError:
        return b""


def test_a_game_has_its_own_shortcut_and_remove_takes_only_ours(typein, desktop):
    other = write(desktop / "other.desktop", "")
    typein("shortcut", "install")
    typein("shortcut", "install", "bomber")
    assert " play bomber\n" in (desktop / "typein-arcade-bomber.desktop").read_text()
    assert typein("shortcut", "remove").out.count("Removed") == 4
    assert list(desktop.iterdir()) == [other]


def test_the_first_run_offers_an_icon_once(window, desktop):
    window.launch().click("Yes, add it")
    assert (desktop / "typein-arcade.desktop").exists()
    assert "Yes, add it" not in window.launch().lines


def test_the_icons_go_only_after_a_question(typein, window, desktop):
    made = shortcut.install(Paths.find()).made
    window.launch().click("Settings")
    window.click("Take the icons away")
    window.expect("another way to open the arcade")
    assert made and all(map(Path.exists, made))
    window.click("Remove")
    window.expect("The icons are gone.")
    assert not any(map(Path.exists, made))


def test_no_icon_is_offered_when_an_installer_has_made_one(typein, window, desktop):
    typein("shortcut", "install")
    assert "Yes, add it" not in window.launch().lines


def test_the_macos_app_has_the_documented_parts(desktop):
    _, app = shortcut.install(Paths.find(), platform="darwin").made
    about = info_plist(app)
    launcher = app / "Contents/MacOS" / about["CFBundleExecutable"]
    verb, *command = shlex.split(launcher.read_text(), comments=True)
    assert verb == "exec" and os.access(launcher, os.X_OK)
    assert run(*command, "--version").startswith("typein")
    assert (app / "Contents/Resources" / about["CFBundleIconFile"]).read_bytes()[:4] == b"icns"
    assert about["LSRequiresNativeExecution"] and "arm64" in about["LSArchitecturePriority"]
    assert len(shortcut.remove(platform="darwin")) == 2


def test_a_mac_bundle_in_the_place_of_a_shortcut_is_neither_replaced_nor_removed(desktop):
    app = desktop.parent / "Applications/Type-In Arcade.app"
    write(app / "Contents/Resources/runtime/bin/python3", "")
    before = tree(app)
    assert shortcut.install(Paths.find(), platform="darwin").made == [desktop / app.name]
    assert shortcut.remove(platform="darwin") == [desktop / app.name]
    assert tree(app) == before


def info_plist(app):
    return plistlib.loads((app / "Contents/Info.plist").read_bytes())


@pytest.fixture
def mac_bundle(desktop, monkeypatch):
    """The arcade runs from the macOS app."""
    app = desktop.parent / "Downloads/Type-In Arcade.app"
    macos.write_app(app, "Type-In Arcade", "")
    (app / "Contents/Resources/runtime").mkdir()
    monkeypatch.setattr(sys, "prefix", str(app / "Contents/Resources/runtime"))
    return app


def test_the_mac_bundle_makes_no_second_icon_for_itself(mac_bundle, desktop, window, typein):
    assert "Yes, add it" not in window.launch().lines
    window.click("Settings")
    window.expect("Take the icons away")
    assert "Put an icon" not in window.text
    assert "Applications" in typein("shortcut", "install").refusal
    assert not list(desktop.iterdir())


def test_a_game_gets_an_icon_only_once_the_mac_bundle_will_stay_where_it_is(
    mac_bundle, desktop, typein, monkeypatch
):
    with monkeypatch.context() as translocated:
        translocated.setattr(os, "statvfs", lambda path: SimpleNamespace(f_flag=os.ST_RDONLY))
        assert "Applications" in typein("shortcut", "install", "bomber").refusal
    assert not list(desktop.iterdir())
    assert typein("shortcut", "install", "bomber").status == 0
    assert len(list(desktop.iterdir())) == 1


def test_no_mac_shortcut_shares_an_identifier_with_the_bundle_or_another(mac_bundle, desktop):
    titles = ["Type-In Arcade", "Взрыв (Type-In Arcade)", "Сапёр (Type-In Arcade)"]
    for title in titles:
        macos.make(desktop / f"{title}.app", title, ["typein"])
    apps = [mac_bundle, *desktop.iterdir()]
    assert len({info_plist(app)["CFBundleIdentifier"] for app in apps}) == 4


def test_a_mac_app_says_why_speech_may_ask_for_personal_voice(mac_bundle):
    assert "Speech" in info_plist(mac_bundle)["NSPersonalVoiceUsageDescription"]


def test_only_an_icon_that_was_made_is_reported(typein, desktop):
    write(desktop.parent / ".local/share/applications", "not a folder")
    ran = typein("shortcut", "install")
    assert ran.out == f"Added {desktop / 'typein-arcade.desktop'}\n"
    assert "cannot be written" in ran.err


@pytest.fixture
def windows_desktop(tmp_path, monkeypatch):
    if sys.platform != "win32":
        pytest.skip("only Windows' shell makes a .lnk")
    (desktop := tmp_path / "Zoë's 100% 李").mkdir()
    monkeypatch.setenv("APPDATA", str(tmp_path))
    monkeypatch.setattr("platformdirs.user_desktop_path", lambda: desktop)
    classes = rf"Software\typein-test-{os.getpid()}"  # so that the real file types stay as they are
    monkeypatch.setattr(internals.windows, "CLASSES", classes)
    yield desktop
    subprocess.run(["reg", "delete", rf"HKCU\{classes}", "/f"], capture_output=True)


def registry():
    """Every key among our classes, with its values."""
    import winreg  # noqa: PLC0415 (only Windows has it)

    classes = internals.windows.CLASSES

    def below(path):
        with winreg.OpenKey(winreg.HKEY_CURRENT_USER, path) as key:
            keys, values, _ = winreg.QueryInfoKey(key)
            yield (
                path[len(classes) + 1 :],
                dict(winreg.EnumValue(key, n)[:2] for n in range(values)),
            )
            for number in range(keys):
                yield from below(rf"{path}\{winreg.EnumKey(key, number)}")

    return {path: values for path, values in below(classes) if path}


def test_windows_opens_our_files_until_the_icons_go(typein, windows_desktop):
    typein("shortcut", "install")
    keys = registry()
    endings = {key for key in keys if key.startswith(".") and "\\" not in key}
    assert endings == {".typein", ".typein-game", ".typein-theme"}
    for ours in (keys[ending][""] for ending in endings):
        command = keys[rf"{ours}\shell\open\command"][""]
        assert "pythonw.exe" in command and command.endswith(' open "%1"')
        assert Path(keys[rf"{ours}\DefaultIcon"][""].removesuffix(",0")).is_file()
    typein("shortcut", "remove", "bomber")
    assert registry() == keys
    typein("shortcut", "remove")
    assert registry() == {}


def test_an_ending_that_another_program_has_taken_stays_its_own(typein, windows_desktop):
    classes = internals.windows.CLASSES
    run("reg", "add", rf"HKCU\{classes}\.typein", "/ve", "/d", "Other.File", "/f")
    run("reg", "add", rf"HKCU\{classes}\.typein-game\OpenWithProgids", "/v", "Other.File", "/f")
    before = registry()
    typein("shortcut", "install")
    assert registry()[".typein"] == {"": "Other.File"}
    typein("shortcut", "remove")
    assert registry() == before


def test_a_windows_link_starts_the_game_with_no_console(typein, windows_desktop, home):
    assert typein("shortcut", "install", "bomber").out.count("Added") == 2
    link = windows_desktop / "Mad Bomber (Type-In Arcade).lnk"
    program, arguments = internals.windows.read(link)
    assert program.samefile(Path(sys.executable).with_name("pythonw.exe"))
    assert arguments.endswith(
        f"-m {SHORTCUT_MODULE} --home {subprocess.list2cmdline([home])} play bomber"
    )
    assert typein("shortcut", "remove").out.count("Removed") == 2


def test_a_windows_link_that_would_not_work_is_not_left(typein, windows_desktop, monkeypatch):
    monkeypatch.setattr(sys, "executable", str(windows_desktop / "gone/python.exe"))
    assert "did not make" in typein("shortcut", "install").refusal
    assert not list(windows_desktop.iterdir())


def test_a_link_that_only_a_store_python_can_see_is_not_reported(
    typein, windows_desktop, monkeypatch
):
    monkeypatch.setenv(
        "APPDATA", str(windows_desktop.parent / "Packages/Python/LocalCache/Roaming")
    )
    ran = typein("shortcut", "install")
    assert ran.out.count("Added") == 1 and "Microsoft Store" in ran.err


def test_with_no_console_an_error_reaches_a_dialog_and_the_log(display, home):
    program = f"import sys; sys.stdout = sys.stderr = None; import {SHORTCUT_MODULE}.__main__"
    with subprocess.Popen([sys.executable, "-c", program, "play", "gone"]) as failed:
        find_window()
        while failed.poll() is None:
            run("xdotool", "key", "Return", "sleep", 0.1)
    assert failed.returncode == 2 and "'gone' is not a game" in (home / "typein.log").read_text()
    assert Path(TYPEIN).with_name("typein-gui").exists()


@pytest.mark.parametrize(
    ("screen", "scale"), [((1366, 768), 2), ((1920, 1080), 2), ((2560, 1440), 3), ((3840, 2160), 6)]
)
def test_a_dense_screen_gets_a_larger_scale(screen, scale):
    assert scale_for(*opening_size(screen, ()), 100) == scale


def test_a_beep_is_a_square_wave_of_its_pitch_and_length():
    wave = array("h", sound.samples(((441, 1000), (0, 100)), volume=10))
    assert len(wave) == 22_050 + 2205 and set(wave[22_050:]) == {0}
    assert sum(wave[n] < 0 <= wave[n + 1] for n in range(22_050)) == 441
    assert max(array("h", sound.samples(((441, 10),), volume=5))) < max(wave)


def test_beeps_reach_a_device_and_no_device_is_no_trouble(monkeypatch):
    silent = sound.Speaker()
    with monkeypatch.context() as patched:
        patched.setattr(miniaudio, "get_enabled_backends", lambda: 1 / 0)
        silent.play(sound.COUNTDOWN_TUNE, 5)
        silent.close()

    heard, stream = threading.Event(), sound.Speaker._stream

    def tapped(speaker):
        frames = yield next(source := stream(speaker))
        while True:
            if any(chunk := source.send(frames)):
                heard.set()
            frames = yield chunk

    monkeypatch.setattr(sound.Speaker, "_stream", tapped)
    monkeypatch.setattr(
        sound,
        "open_device",
        lambda: miniaudio.PlaybackDevice(nchannels=1, backends=[miniaudio.Backend.NULL]),
    )
    speaker = sound.Speaker()
    speaker.play(sound.COUNTDOWN_TUNE, 5)
    assert heard.wait(30)
    speaker.close()


def test_a_sound_device_that_failed_is_tried_again(monkeypatch):
    attempts = []

    def fails_once():
        attempts.append(None)
        null = [miniaudio.Backend.NULL]
        return miniaudio.PlaybackDevice(nchannels=1, backends=null) if attempts[1:] else None

    monkeypatch.setattr(sound, "open_device", fails_once)
    monkeypatch.setattr(sound, "RETRY_SECONDS", 0.01)
    speaker = sound.Speaker()
    for _ in range(3000):
        speaker.play(sound.COUNTDOWN_TUNE, 5)
        time.sleep(0.01)
        if attempts[1:]:
            break
    speaker.close()
    assert len(attempts) == 2
