"""Each way of getting the arcade gives one that works outside the checkout."""

import ctypes.util
import os
import sys
import zipfile

import pytest

from samples import commit_all, program, run, wheel

UV = [sys.executable, "-m", "uv", "--no-config"]

pytestmark = pytest.mark.slow
needs_uv = pytest.mark.skipif(
    sys.platform == "win32" and not ctypes.util.find_library("bcryptprimitives"),
    reason="uv needs bcryptprimitives.dll, which Wine 8 lacks",
)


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
    offline = os.environ | {"PIP_NO_INDEX": "1"}
    for name in ("snake", "whirlpool", "blueprint"):
        run(typein, "plugin", "install", "--yes", f"catalogue:{name}", env=offline)
    assert run(typein, "plugin", "browse").count("installed") == 3


def test_pip_installs_from_a_git_url(checkout, tmp_path):
    run(sys.executable, "-m", "venv", "venv")
    run(program("venv", "pip"), "install", commit_all(checkout.rename("repository").absolute()))
    check(program("venv", "typein"), tmp_path)


@needs_uv
def test_uv_tool_installs_a_built_wheel_and_plugins_survive_reinstalling(
    checkout, tmp_path, monkeypatch
):
    monkeypatch.setenv("UV_TOOL_DIR", str(tmp_path / "tools"))
    monkeypatch.setenv("UV_TOOL_BIN_DIR", str(tmp_path / "bin"))
    run(*UV, "build", checkout, "--out-dir", "dist")  # by way of the source archive
    (built,) = (tmp_path / "dist").glob("*.whl")
    names = zipfile.ZipFile(built).namelist()
    assert "typein/py.typed" in names and not any("__pycache__" in name for name in names)
    assert {"typein_bomber/listing/rules.py", "typein/_plugins/new_game/config.toml"} < set(names)
    run(*UV, "tool", "install", built)
    check(tmp_path / "bin/typein", tmp_path)
    run(*UV, "tool", "install", "--reinstall", built)
    assert "Counting one" in run(tmp_path / "bin/typein", "list")


def test_pipx_installs_from_the_folder(checkout, tmp_path, monkeypatch):
    for name in ("HOME", "BIN_DIR", "MAN_DIR"):
        monkeypatch.setenv(f"PIPX_{name}", str(tmp_path / name))
    run(sys.executable, "-m", "pipx", "install", ".", cwd=checkout)
    if sys.platform == "win32":  # Wine only pretends to make the link in BIN_DIR
        check(program(tmp_path / "HOME/venvs/typein-arcade", "typein"), tmp_path)
    else:
        check(tmp_path / "BIN_DIR/typein", tmp_path)


@needs_uv
def test_uv_run(checkout):
    assert "Mine Maze" in run(*UV, "run", "typein", "list", cwd=checkout)
