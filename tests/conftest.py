"""The fixtures that all the tests share."""

import gc
import io
import json
import os
import shutil
import sys
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from internals import Paths, conversation, guard, i18n, load_registry, log, main
from network.loopback import local_server, loopback_only
from pilots.headless import HeadlessPilot
from pilots.real import XPilot
from samples import ROOT
from virtual_pads import unplug_all

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=int(os.environ.get("EXAMPLES", 60)),
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
os.environ.update(loopback_only())

LACKS_WORMHOLE = sys.platform == "win32" and not conversation
collect_ignore = ["launcher/test_links.py"] if LACKS_WORMHOLE else []


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Give each test its own user's folder, and unload its plugins afterwards."""
    folder = tmp_path / "home"
    folder.mkdir()
    monkeypatch.setenv("TYPEIN_HOME", str(folder))
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.setattr(sys, "path", sys.path[:])
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setattr(guard.Guard, "crash_note", None)
    monkeypatch.chdir(tmp_path)
    log.start_logging(Paths.find())
    modules_before = set(sys.modules)
    yield folder
    i18n.set_language(i18n.ENGLISH)
    for name in set(sys.modules) - modules_before:
        if str(tmp_path) in str(getattr(sys.modules[name], "__file__", "")):
            del sys.modules[name]


@pytest.fixture
def games():
    """Return the installed games, by id."""
    return load_registry().games


@pytest.fixture
def two_in_the_maze(typein):
    """Seat a second person in Mine Maze, in place of the computer."""
    assert typein("config", "set", "games.minemaze.seats.circle.player", "person").status == 0


@pytest.fixture
def internals_on_path(monkeypatch):
    """Let the programs that a test starts import `internals` too."""
    monkeypatch.setenv("PYTHONPATH", str(ROOT / "tests"), prepend=os.pathsep)


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    """Return a copy of the project, in a folder with an awkward name."""
    monkeypatch.setenv("UV_PYTHON", sys.executable)
    monkeypatch.setenv("UV_SYSTEM_CERTS", "1")  # as pip does
    monkeypatch.delenv("VIRTUAL_ENV", raising=False)
    ignored = shutil.ignore_patterns(".*", "__pycache__", "uv.lock", "build", "dist", "tests")
    return shutil.copytree(ROOT, tmp_path / "Zoë's 100% arcade", ignore=ignored)


@pytest.fixture
def index(tmp_path, monkeypatch):
    """Return a folder for wheels, which pip uses in place of the package index."""
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path / "index"))
    return tmp_path / "index"


@pytest.fixture
def wormhole_library():
    if LACKS_WORMHOLE:
        pytest.skip("Wine 8 cannot load magic-wormhole")


@pytest.fixture
def server(monkeypatch, wormhole_library):
    """Yield the HOST:PORT of a server on loopback, at which friends meet unless told otherwise."""
    with local_server() as address:
        monkeypatch.setenv("TYPEIN_SERVER", address)
        yield address


class CommandResult(NamedTuple):
    """What a `typein` command returned and printed."""

    status: int
    out: str
    err: str

    @property
    def json(self):
        """The output, parsed. The command must have succeeded."""
        assert self.status == 0, self.err
        return json.loads(self.out)

    @property
    def refusal(self):
        """The error message. The command must have refused, with no traceback."""
        assert self.status == 2, self
        assert "Traceback" not in self.err
        return self.err


@pytest.fixture
def typein(capsys, monkeypatch):
    """Return a function that runs the `typein` command in this process."""

    def run(*arguments, stdin=""):
        capsys.readouterr()
        data = stdin if isinstance(stdin, bytes) else stdin.encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        status = main([str(argument) for argument in arguments])
        printed = capsys.readouterr()
        return CommandResult(status, printed.out, printed.err)

    return run


@pytest.fixture
def display():
    """Make sure of an X display, or skip the test on a system that has none."""
    if sys.platform != "linux":
        pytest.skip("it sends X11 events to a real window, so it runs on Linux only")
    assert shutil.which("xdotool"), "real windows need Xvfb and xdotool: run tests/run"


@pytest.fixture
def window(request):
    """Yield a pilot for the launcher. Any exception in a callback fails the test."""
    pilot_class = getattr(request, "param", HeadlessPilot)
    if pilot_class is XPilot:
        request.getfixturevalue("display")
    pilot = pilot_class()
    yield pilot
    pilot.quit()
    unplug_all()
    pilot.raise_any_crash()
    if pilot_class is XPilot:
        vars(pilot).clear()
        gc.collect()  # Tk objects must be freed by the thread that made them
