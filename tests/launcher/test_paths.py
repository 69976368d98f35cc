"""The home is found once, and building an object neither touches the disk nor runs a plugin."""

import re
import subprocess
import sys

from samples import ROOT, install_sample

# An audit hook cannot be removed, so this runs in a process of its own.
BUILD_EVERYTHING = """
import os, sys
from internals import Arcade, CatalogueStore, Document, Draft, Paths, Registry, Round, Scores
from internals import Settings, Storage, ThemeLibrary, WindowMemory, load_registry

paths = Paths.find()
registry = load_registry()
game = registry.game("one")
rules = registry.game("bomber").config.board
engine = game.build({})
seen = []

def audit(event, arguments):
    if event.partition(".")[0] in ("open", "os", "sqlite3", "pathlib", "import"):
        seen.append((event, arguments))

def watch_calls(frame, event, function):
    is_stat = event == "c_call" and function in (os.stat, os.lstat)
    if is_stat or frame.f_code.co_filename.startswith(str(paths.plugins)):
        seen.append((event, frame.f_code))

sys.addaudithook(audit)
sys.setprofile(watch_calls)
document = Document(paths, paths.settings)
copy = Registry(paths, registry.plugins, registry.games, [], document, registry.hooks, safe_mode=False)
themes = ThemeLibrary(paths, copy.plugins)
Arcade(copy, themes, Settings(copy, themes, document), translates=True)
WindowMemory(document)
CatalogueStore(paths, document)
Draft(paths, game, rules)
Storage(paths)
Scores(paths)
Round(game, engine, game.config.defaults, {}, seed=1)
print(seen)
seen.clear()
Round.deal(game, {})
Document.load(paths, paths.settings)
print(len({event for event, _ in seen} & {"call", "c_call"}))
"""


def test_building_an_object_touches_no_file_and_runs_no_plugin(home, internals_on_path):
    install_sample(home, "one")
    ran = subprocess.run([sys.executable, "-c", BUILD_EVERYTHING], capture_output=True, text=True)
    # The second line shows that a plugin's code and a look at a file would both have been noticed.
    assert ran.stdout.splitlines() == ["[]", "2"], ran.stderr


def test_only_the_entry_points_find_the_home():
    launcher = ROOT / "launcher/typein"
    finders = [
        file.name
        for file in launcher.rglob("*.py")
        if re.search(r'Paths\.find\(|"TYPEIN_HOME"', file.read_text(encoding="utf-8"))
    ]
    assert sorted(finders) == ["main.py", "paths.py", "testing.py"]
