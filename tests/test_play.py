"""play.py, the way to run from source."""

import os
import subprocess
import sys

import pytest

from samples import program, run, wheel, write

OFFLINE = {"PIP_NO_INDEX": "1"}

pytestmark = pytest.mark.slow


@pytest.fixture
def play(checkout, tmp_path, monkeypatch):
    for name in ("XDG_DATA_HOME", "LOCALAPPDATA"):
        monkeypatch.setenv(name, str(tmp_path / "data"))
    if sys.platform == "darwin":
        monkeypatch.setenv("HOME", str(tmp_path))

    def start(*arguments, **variables):
        command = [sys.executable, checkout / "play.py", *arguments]
        text = {"encoding": "utf-8", "errors": "replace"}
        return subprocess.run(command, capture_output=True, env=os.environ | variables, **text)

    return start


def test_it_sets_up_once_follows_edits_offline_and_outlives_its_python(play, checkout, tmp_path):
    first = play("list")
    assert "Mad Bomber" in first.stdout and "Setting up" in first.stderr
    (environment,) = tmp_path.glob("**/typein-arcade-python")
    assert not list(environment.rglob("*typein*.pth"))
    again = play("run", "gone", **OFFLINE)
    assert again.returncode == 2 and again.stderr.startswith("typein: 'gone' is not a game")

    config = checkout / "plugins/typein_bomber/config.toml"
    config.write_bytes(config.read_bytes().replace(b'"Mad Bomber"', b'"Edited"'))
    assert "Edited" in play("list", **OFFLINE).stdout

    # A newer Python looks for its libraries in another folder, and finds none.
    libraries = next(environment.rglob("site-packages"))
    libraries.rename(libraries.with_name("of-an-older-python"))
    upgraded = "import runpy, sys; sys.version += '+'; del sys.argv[0]; runpy.run_path(sys.argv[0], run_name='__main__')"
    assert "Edited" in run(sys.executable, "-c", upgraded, checkout / "play.py", "list")


def test_a_library_with_no_wheel_costs_only_its_feature(play, tmp_path):
    impossible = write(tmp_path / "impossible.txt", "cryptography<0")
    assert "Mad Bomber" in play("list", PIP_CONSTRAINT=str(impossible)).stdout
    refused = play("server", "--listen", "127.0.0.1:4000", **OFFLINE)
    assert refused.returncode == 2 and "needs magic-wormhole" in refused.stderr

    index = tmp_path / "index"
    wheel(index, "lib", entry=False)
    plugin = wheel(index, "one", requires=["typein-arcade", "typein-lib"])
    installed = play("plugin", "install", "--yes", plugin, PIP_FIND_LINKS=str(index), **OFFLINE)
    assert installed.returncode == 0, installed.stderr


def test_a_broken_off_set_up_is_made_again_and_says_when_it_is_offline(play, tmp_path):
    data = "Library/Application Support" if sys.platform == "darwin" else "data"
    python = write(program(tmp_path / data / "typein-arcade-python", "python"), "half made")
    ran = play("list", **OFFLINE)
    assert ran.returncode == 2 and "Check that you are online" in ran.stderr
    assert "pip" in run(python, "-m", "pip", "--version")


@pytest.mark.parametrize(
    ("sabotage", "advice"),
    [
        ("sys.version_info = (3, 10)", "3.11 or newer"),
        ("sys.modules['ensurepip'] = None", "python3-venv"),
        ("pass", "python3-tk"),
    ],
)
def test_it_says_what_to_install(play, checkout, sabotage, advice):
    code = f"import runpy, sys; sys.modules['tkinter'] = None; {sabotage}; runpy.run_path('play.py', run_name='__main__')"
    command = [sys.executable, "-c", code]
    ran = subprocess.run(command, cwd=checkout, input="\n", capture_output=True, text=True)
    assert ran.returncode == 2 and advice in ran.stderr and "Traceback" not in ran.stderr
    assert ("Press Enter" in ran.stdout) == (sys.platform == "win32")
