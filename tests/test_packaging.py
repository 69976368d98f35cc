"""Each way of getting the arcade gives one that works outside the checkout."""

import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from samples import ROOT, commit_all, run, wheel, write

UV = [sys.executable, "-m", "uv", "--no-config"]


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    monkeypatch.setenv("UV_PYTHON", sys.executable)
    monkeypatch.setenv("UV_SYSTEM_CERTS", "1")  # as pip does
    monkeypatch.delenv("VIRTUAL_ENV", raising=False)
    litter = shutil.ignore_patterns(".git", ".venv*", ".*_cache", "__pycache__", "uv.lock")
    return shutil.copytree(ROOT, tmp_path / "Zoë's 100% arcade", ignore=litter)


def check(typein, tmp_path):
    assert '"winner": "one"' in run(
        typein, "run", "explosion", input="one bot master\ntwo bot easy\n" * 7
    )
    run(typein, "screenshot", "minemaze", "-o", "shot.png")
    run(typein, "plugin", "new", "fresh")
    run(
        typein,
        "plugin",
        "install",
        "--yes",
        wheel(tmp_path / "wheels", "one", requires=["typein-arcade"]),
    )
    assert "Counting one" in run(typein, "list")


def test_pip_installs_from_a_git_url(checkout, tmp_path):
    run(sys.executable, "-m", "venv", "venv")
    run("venv/bin/pip", "install", commit_all(checkout.rename("repository").absolute()))
    check("venv/bin/typein", tmp_path)


def test_uv_tool_installs_a_built_wheel_and_plugins_survive_reinstalling(
    checkout, tmp_path, monkeypatch
):
    monkeypatch.setenv("UV_TOOL_DIR", str(tmp_path / "tools"))
    monkeypatch.setenv("UV_TOOL_BIN_DIR", str(tmp_path / "bin"))
    run(*UV, "build", checkout, "--out-dir", "dist")  # by way of the source archive
    (built,) = (tmp_path / "dist").glob("*.whl")
    names = zipfile.ZipFile(built).namelist()
    assert "typein/py.typed" in names and not any("examples" in name for name in names)
    run(*UV, "tool", "install", built)
    check("bin/typein", tmp_path)
    run(*UV, "tool", "install", "--reinstall", built)
    assert "Counting one" in run("bin/typein", "list")


def test_pipx_installs_from_the_folder(checkout, tmp_path, monkeypatch):
    for name in ("HOME", "BIN_DIR", "MAN_DIR"):
        monkeypatch.setenv(f"PIPX_{name}", str(tmp_path / name))
    run(sys.executable, "-m", "pipx", "install", ".", cwd=checkout)
    check("BIN_DIR/typein", tmp_path)


def test_uv_run(checkout):
    assert "Mine Maze" in run(*UV, "run", "typein", "list", cwd=checkout)


def test_play_py_recovers_from_an_interrupted_set_up_and_then_needs_no_network(checkout):
    write(checkout / ".venv-play/bin/python", "half made")
    first = subprocess.run(
        [sys.executable, checkout / "play.py", "list"], capture_output=True, text=True
    )
    assert "Mad Bomber" in first.stdout and "[2/2]" in first.stderr
    offline = os.environ | {"PIP_NO_INDEX": "1"}
    again = subprocess.run(
        [sys.executable, checkout / "play.py", "run", "gone"],
        capture_output=True,
        text=True,
        env=offline,
    )
    assert again.returncode == 2 and again.stderr.startswith("typein: 'gone' is not a game")


@pytest.mark.parametrize(
    ("sabotage", "advice"),
    [
        ("sys.version_info = (3, 10)", "3.11 or newer"),
        ("sys.modules['tkinter'] = None", "python3-tk"),
        ("sys.modules['ensurepip'] = None", "python3-venv"),
    ],
)
def test_play_py_says_what_to_install(checkout, sabotage, advice):
    program = f"import runpy, sys; {sabotage}; runpy.run_path('play.py', run_name='__main__')"
    ran = subprocess.run(
        [sys.executable, "-c", program],
        cwd=checkout,
        capture_output=True,
        text=True,
        env=os.environ | {"DISPLAY": ""},
    )
    assert ran.returncode == 2 and advice in ran.stderr and "Traceback" not in ran.stderr
