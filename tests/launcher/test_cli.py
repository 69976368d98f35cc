import json
import os
import re
import subprocess
import sys

import pytest
from PIL import Image

from internals import installation, processes
from samples import TYPEIN, install_sample, run, tree, write


def test_list_gives_the_three_games(typein):
    assert typein("list", "--json").json == [
        {"id": "bomber", "title": "Mad Bomber", "plugin": "bomber"},
        {"id": "explosion", "title": "Explosion", "plugin": "explosion"},
        {"id": "minemaze", "title": "Mine Maze", "plugin": "minemaze"},
    ]


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("run bombr", "did you mean 'bomber'"),
        ("run bomber --set bomb=3", "did you mean 'bombs'"),
        ("run bomber --set bombs=many", "whole number"),
        ("run bomber --set bombs", "OPTION=VALUE"),
        ("run explosion --set size=9", "from 3 to 8"),
        ("run explosion --set rules=new", "classic, modern"),
        ("play bomber --set bombs=99", "at most 91"),
        ("play bomber --theme pte", "did you mean 'pet'"),
        ("match explosion hard --games 1", "one, two"),
        ("match explosion hard best --games 1", "easy, 1984, hard, master"),
        ("match bomber solver --games 0", "from 1"),
        ("screenshot bomber", "--output"),
        ("replay nothing.typein", "no such file"),
        ("config get them", "did you mean 'theme'"),
        ("config get theme.colour", "there are none"),
        ("config set games.bomber.options 3", "rows, columns"),
        ("plugin remove bomber", "built in"),
        ("plugin disable themes", "draws with it"),
        ("plugin", "install"),
        ("dance", "invalid choice"),
    ],
)
def test_a_mistake_gets_one_line_and_status_2(typein, home, command, words):
    (line,) = typein(*command.split()).refusal.splitlines()
    assert words in line
    assert not tree(home)


def test_a_table_shows_a_count_of_none_as_0(typein):
    typein("people", "add", "Ann")
    assert typein("people", "list").out.split() == ["Ann", "0"]


def test_run_ignores_settings_and_stores_nothing(typein, home):
    typein("config", "set", "games.bomber.options.bombs", 20)
    before = tree(home)
    assert json.loads(typein("run", "bomber").out)["state"]["bombs_left"] == 15
    assert tree(home) == before


def test_run_answers_each_line_before_the_next_is_written():
    with subprocess.Popen([TYPEIN, "run", "explosion"], stdin=-1, stdout=-1, text=True) as game:
        assert json.loads(game.stdout.readline())["move"] is None
        print("one place 2 2", file=game.stdin, flush=True)
        assert json.loads(game.stdout.readline())["state"]["turn"] == "two"
    assert game.returncode == 0


def test_run_refuses_bad_lines_one_for_one(typein):
    lines = [
        b"",
        b"tick x",
        b"tick -1",
        b"two bot 1984",
        b"one bot nobody",
        b"\xff\xfe",
        b"x" * 99_999,
    ]
    replies = list(
        map(json.loads, typein("run", "explosion", stdin=b"\n".join(lines)).out.splitlines())
    )
    assert ["error" in reply for reply in replies] == [False] + [True] * len(lines)
    assert all(reply["state"] == replies[0]["state"] for reply in replies)


def test_a_seed_gives_the_same_game_in_every_process():
    def game(hash_seed):
        environment = os.environ | {"PYTHONHASHSEED": hash_seed}
        lines = "ball bot hard\ncircle bot random\ntick\n" * 60
        return run(TYPEIN, "run", "minemaze", "--seed", 5, input=lines, env=environment)

    assert game("1") == game("2")


def test_match_counts_wins_and_draws(typein):
    command = "match minemaze random random --games 3 --set step_limit=2 --json"
    assert typein(*command.split()).json == {
        "games": 3,
        "wins": {"ball": 0, "circle": 0},
        "draws": 3,
    }


def test_match_counts_a_lost_game_for_one_as_a_loss(typein):
    command = ["match", "bomber", "random", "--games", 3, "--seed", 1]
    assert typein(*command, "--json").json == {
        "games": 3,
        "wins": {"player": 0},
        "draws": 0,
        "losses": 3,
    }
    assert typein(*command).out.splitlines()[1:] == ["lost 3"]


@pytest.mark.slow
def test_match_draws_a_game_that_never_ends(typein, home):
    install_sample(home, "endless", "Rules.result = lambda self, state: None")
    assert typein("match", "endless", "random", "--games", 1, "--json").json["draws"] == 1


def test_what_a_plugin_prints_does_not_spoil_json(typein, home):
    install_sample(home, "chatty", "print('hello')")
    assert len(typein("list", "--json").json) == 4


@pytest.mark.parametrize(("flags", "paper"), [([], "000000"), (["--theme", "TS2068"], "e4e2dc")])
def test_screenshot_draws_in_the_theme(typein, flags, paper):
    assert typein("screenshot", "bomber", "-o", "shot.png", *flags).status == 0
    assert bytes(Image.open("shot.png").getpixel((0, 0))).hex() == paper


@pytest.mark.parametrize(
    "command",
    ["list", "screenshot minemaze -o x.png", "config get theme", "theme list", "plugin list"],
)
def test_windowless_commands_need_neither_display_nor_tkinter(command):
    program = "import sys; sys.modules['tkinter'] = None; import typein.__main__"
    ran = subprocess.run(
        [sys.executable, "-c", program, *command.split()],
        env=os.environ | {"DISPLAY": ""},
        capture_output=True,
    )
    assert ran.returncode == 0, ran.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="only X11 can be without a display")
def test_a_missing_display_is_named():
    ran = subprocess.run([TYPEIN], env=os.environ | {"DISPLAY": ""}, capture_output=True, text=True)
    assert (ran.returncode, ran.stderr.count("\n")) == (
        2,
        1,
    ) and "cannot open a window" in ran.stderr


def test_a_missing_tkinter_is_named():
    program = "import sys; sys.modules['tkinter'] = None; import typein.__main__"
    assert (
        "python3-tk"
        in subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stderr
    )


def test_what_is_piped_is_utf_8(home):
    write(home / "variants/zoe.toml", 'id = "zoe"\ntitle = "Zoë 李"\nextends = "bomber"')
    assert "Zoë 李" in run(TYPEIN, "list")
    assert re.search(r"Display: +Tk [\d.]+, \d+×\d+", run(TYPEIN, "doctor"))


def test_children_of_a_windowless_python_share_one_hidden_console(monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "pythonw.exe"))
    assert processes.python_command("pip")[0] == str(tmp_path / "python.exe")
    monkeypatch.setattr(sys, "executable", str(tmp_path / "python.exe"))
    assert processes.shortcut_command()[0] == str(tmp_path / "pythonw.exe")


def test_doctor_and_version(typein, home):
    install_sample(home, "broken", "1 / 0")
    report = typein("doctor").out
    assert all(
        word in report
        for word in ("Python:", "Display:   Tk", "Sound:", str(home), "ZeroDivisionError")
    )
    assert "pysdl2 " in report and "prismatoid" in report
    assert typein("--version").out.startswith("typein 1.")


def test_without_miniaudio_we_are_only_silent(typein, monkeypatch):
    monkeypatch.setitem(sys.modules, "miniaudio", None)
    monkeypatch.setattr(installation, "LIBRARIES", ("pip", "absent"))
    report = typein("doctor").out
    assert "no absent" in report and "games are silent" in report


@pytest.mark.skipif(sys.platform != "linux", reason="only X can be without a display")
def test_doctor_says_plainly_that_there_is_no_display(typein, monkeypatch):
    monkeypatch.delenv("DISPLAY")
    assert "none: cannot open a window" in typein("doctor").out
