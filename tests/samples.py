"""A small game, and ways to put it, sound or broken, where the launcher will find it."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import textwrap
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "plugins" / "examples"
TYPEIN = shutil.which("typein", path=sysconfig.get_path("scripts"))
BUNDLED_PLUGINS = 4  # they come first in `plugin list`

CODE = """
import os, random, sys, time
from dataclasses import dataclass, replace
from pathlib import Path
from typein import *

@dataclass(frozen=True)
class State:
    count: int = 0

class Rules(Engine):
    def start(self, rng): return State()
    def moves(self, state, seat): return ["add"]
    def play(self, state, seat, move): return replace(state, count=state.count + 1)
    def result(self, state): return Result("player", "done") if state.count >= 5 else None

class Picture(View):
    def draw(self, state, canvas): canvas.text(0, 0, str(state.count))

BOTS = {}

@hookimpl
def typein_games():
    return [Game(config=Path(__file__).with_name("config.toml"), engine=Rules, view=Picture, bots=BOTS)]
"""
CONFIG = """
id = "{name}"
title = "Counting {name}"
controls.add = {{ move = "add", keys = ["enter"] }}
"""


def _wheel_files(name, code="", config="", version="1.0", requires=(), entry=True):
    """Return the files of the sample game's wheel, by path.

    `code` runs after the game's own code, and `config` follows its config.
    """
    metadata = f"typein_{name}-{version}.dist-info"
    requirements = "".join(f"Requires-Dist: {line}\n" for line in requires)
    return {
        f"sample_{name}/__init__.py": CODE + textwrap.dedent(code),
        f"sample_{name}/config.toml": CONFIG.format(name=name) + config,
        f"{metadata}/METADATA": f"Metadata-Version: 2.1\nName: typein-{name}\nVersion: {version}\n{requirements}",
        f"{metadata}/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        f"{metadata}/entry_points.txt": f"[typein]\n{name} = sample_{name}\n" if entry else "",
        f"{metadata}/RECORD": "",
    }


def install_sample(home, name, code="", config="", into=None):
    """Put the sample game in place as if installed, however broken. Return its package's folder."""
    folder = into or home / "plugins" / f"typein-{name}"
    for path, text in _wheel_files(name, code, config).items():
        write(folder / path, text)
    return folder / f"sample_{name}"


def wheel(folder, name, version="1.0", more=None, **parts):
    """Write the sample game as a wheel, with any `more` files, and return its path."""
    folder.mkdir(exist_ok=True)
    path = folder / f"typein_{name}-{version}-py3-none-any.whl"
    members = _wheel_files(name, version=version, **parts) | (more or {})
    with zipfile.ZipFile(path, "w") as archive:
        for member, text in members.items():
            archive.writestr(member, text)
    return path


def write(path, content):
    """Write bytes or dedented text to a file, making its folders, and return its path."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else textwrap.dedent(content).encode())
    return path


def tree(folder):
    """Return the bytes of every file under a folder, by path, to show that nothing changed."""
    paths = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".log")
    housekeeping = {"__pycache__", "migrations.toml"}
    return {path: path.read_bytes() for path in paths if housekeeping.isdisjoint(path.parts)}


def run(*command, **options):
    """Run a program that must succeed, and return its output."""
    text = {"encoding": "utf-8", "errors": "replace"}
    process = subprocess.run(list(map(str, command)), capture_output=True, **text, **options)
    assert process.returncode == 0, process.stdout + process.stderr
    return process.stdout


def program(environment, name):
    """Return the path of a program in a virtual environment."""
    if sys.platform == "win32":
        return Path(environment, "Scripts", f"{name}.exe")
    return Path(environment, "bin", name)


def commit_all(folder):
    """Make a folder a Git repository with one commit, and return its address for pip."""
    if sys.platform == "win32" and not shutil.which("git.exe"):
        pytest.skip("this Windows has no git")
    run("git", "init", "-q", cwd=folder)
    run("git", "add", "-A", cwd=folder)
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
    run("git", *author, "commit", "-qm", "Add", cwd=folder)
    return f"git+{folder.as_uri()}"


def versions(typein):
    """Return the version of each plugin that a test has installed and that loads, by name."""
    installed = typein("plugin", "list", "--json").json[BUNDLED_PLUGINS:]
    return {plugin["name"]: plugin["version"] for plugin in installed if plugin["status"] == "ok"}


def project(folder, name, code="", config=""):
    """Write the sample game as its author's project, and return its package's folder."""
    write(folder / f"sample_{name}/__init__.py", CODE + textwrap.dedent(code))
    write(folder / f"sample_{name}/config.toml", CONFIG.format(name=name) + config)
    metadata = f'[project]\nname = "typein-{name}"\nversion = "1"\n'
    write(folder / "pyproject.toml", f'{metadata}entry-points.typein.{name} = "sample_{name}"')
    return folder / f"sample_{name}"


def install_examples(home):
    """Put every example game in place at once."""
    (home / "variants").mkdir()
    for example in EXAMPLES.iterdir():
        if (example / "pyproject.toml").exists():
            link(home, example)
        elif example.suffix == ".toml" and "\nid = " in example.read_text(encoding="utf-8"):
            shutil.copy(example, home / "variants")


def link(home, folder):
    """Link a project as `plugin install --editable` does, without the wait."""
    receipt = {"version": 1, "source": str(folder), "editable": True}
    write(home / "plugins" / f"typein-{folder.name}" / "typein-receipt.json", json.dumps(receipt))


# For long tests of what no system can change. Under Wine they take several times as long.
same_everywhere = pytest.mark.skipif(
    sys.platform == "win32", reason="it is the same on every system"
)


def clock_offset_by(file):
    """Return an environment whose wall clock is out by the seconds that a file holds."""
    return os.environ | {
        "LD_PRELOAD": run("faketime", "now", "printenv", "LD_PRELOAD").strip(),
        "FAKETIME_TIMESTAMP_FILE": str(file),
        "FAKETIME_NO_CACHE": "1",
        "FAKETIME_DONT_FAKE_MONOTONIC": "1",
    }
