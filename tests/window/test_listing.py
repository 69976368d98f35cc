"""A player opens a game's listing, changes it, and runs it."""

import pytest

from internals import guard
from pilot_marks import both_windows, real_window
from pilots.headless import HeadlessPilot

HEAD = "from typein_bomber import Bomber\nclass Mine(Bomber):\n"
IN_A_MOVE = HEAD + "    def play(self, state, seat, move):\n        {}\n"
IN_ONE_CORNER = HEAD + (
    "    def play(self, state, seat, move):\n"
    "        if move == 'reveal 1 1':\n"
    "            1 / 0\n"
    "        return super().play(state, seat, move)\n"
)
WAY_ROUND = "Play the last version that worked"


def open_listing(window, game="bomber"):
    window.launch().open_game_page(game).click("Listing")
    window.expect("Config")
    return window


def retype(window, text):
    window.keys("ctrl+a")
    window.type(text)


def change(window, old, new):
    assert old in window.editor.text
    retype(window, window.editor.text.replace(old, new, 1))


def run(window):
    window.keys("F5")
    if window.sees("Before Python runs"):
        window.keys("Return")


def run_rules(window, rules):
    window.click("Rules")
    retype(window, rules)
    run(window)


def saved(home, name="config.toml"):
    return (home / "listings/bomber" / name).read_text(encoding="utf-8")


@pytest.fixture
def second_window():
    pilot = HeadlessPilot()
    yield pilot
    pilot.quit()


@both_windows
def test_a_changed_value_is_played_beside_the_text_and_escape_goes_back(window, home):
    open_listing(window)
    window.resize(960, 600)
    window.keys("End", "BackSpace", "BackSpace", "7", "F5")
    window.until_running()
    assert window.round.options["bombs"] == 7
    assert window.sees("default = 7") and not window.sees("Before Python runs")
    window.click_cell("reveal 5 5")
    window.until(lambda: window.moves)
    window.keys("Escape", "0")
    window.until(lambda: "default = 70" in saved(home))
    assert window.arcade.registry.game("bomber").config.defaults["bombs"] == 15


def test_a_run_covers_a_small_window_and_leaves_no_record(window, home, typein):
    open_listing(window).resize(640, 480)
    change(window, "default = 15", "default = 90")
    change(window, 'default = "no-guess"', 'default = "risky"')
    window.keys("F5")
    assert not window.sees("Config")
    while not window.round.result:
        window.keys("Return", "Right", "Down")
    window.until_result()
    window.click("Try again")
    assert window.is_at_game and not window.moves
    window.quit()
    assert not [*home.glob("saves/*"), *home.glob("replays/*")]
    assert "listing" not in typein("list").out
    window.launch().open_game_page("bomber").expect("No record yet.")


@pytest.mark.parametrize(("size", "is_beside"), [((960, 600), False), ((1920, 1080), True)])
def test_a_wide_board_stands_beside_the_text_only_if_it_stays_legible(window, size, is_beside):
    open_listing(window, "minemaze").resize(*size)
    window.keys("F5")
    assert window.is_at_game and window.sees("Config") == is_beside


def test_a_board_that_must_scroll_gets_the_whole_window(window):
    open_listing(window).resize(960, 600)
    retype(window, window.editor.text.replace("default = 10", "default = 100"))
    window.keys("F5")
    assert window.is_at_game and not window.sees("Config")


def test_a_game_is_saved_only_once_its_mistakes_are_mended(window):
    change(open_listing(window), "default = 15", "default = 150")
    window.click("Save as my game")
    window.expect("Config, line")
    change(window, "default = 150", "default = 5")
    window.click("Save as my game")
    window.click("OK")
    window.expect("has a card on the first screen now")


def test_a_click_on_the_text_ends_the_run(window):
    open_listing(window).resize(960, 600)
    window.keys("F5")
    window.click_at(200, 300)
    assert not window.game_screens


def test_the_notice_comes_once_and_before_any_python_runs(window, tmp_path):
    sign = tmp_path / "ran"
    open_listing(window).click("Rules")
    window.type("# only a comment\n")
    window.keys("F5", "Escape")
    assert window.sees("only a comment")
    retype(window, f"open({str(sign)!r}, 'w').close()")
    window.keys("F5")
    window.click("Cancel")
    assert not sign.exists()
    window.keys("F5", "Return")
    assert sign.exists()
    sign.unlink()
    open_listing(window)
    assert not sign.exists()
    window.keys("F5")
    assert window.is_at_game


@pytest.mark.parametrize(
    ("rules", "line", "words"),
    [
        ("x = 1\nif x\n    pass", 2, "needs a colon"),
        ("x = 1\n  y = 2", 2, "do not line up"),
        ("\n\nx = (1,\n", 3, "never closed"),
        ("speed = 1\nprint(sped)", 2, "called 'sped'. Did you mean 'speed'?"),
        ("import nothing_of_the_kind", 1, "cannot be found"),
        ("import json\njson.loads('')", 2, "stopped at this line"),
        ("raise SystemExit", 1, "may not end the program"),
        ("\nwhile True: pass", 2, "a loop with no end"),
        (IN_A_MOVE.format("while True: pass"), 4, "a loop with no end"),
        (IN_A_MOVE.format("return self.optons"), 4, "Did you mean 'options'?"),
        (IN_A_MOVE.format("return [][1]"), 4, "not there"),
        (IN_A_MOVE.format("pass"), 3, "Look at each return"),
        (HEAD + "    def neighbours(self, square): pass", 3, "Look at each return"),
        (HEAD + "    def delay(*_): return 'soon'\n    def moves(*_): return []", 3, "each return"),
    ],
)
def test_a_mistake_in_the_rules_is_shown_at_its_line(window, monkeypatch, rules, line, words):
    monkeypatch.setattr(guard, "DRAFT_TIMEOUT_SECONDS", 0.75 if "while" in rules else 60)
    run_rules(open_listing(window), rules)
    if window.is_at_game:
        window.keys("Return")
    window.expect(words)
    assert (window.editor.mistake, window.editor.text) == (line, rules)
    monkeypatch.setattr(guard, "DRAFT_TIMEOUT_SECONDS", 60)
    window.click(WAY_ROUND)
    window.keys("Return")
    assert window.is_at_game and window.moves


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("default = 15", "default 15", "Write this line as"),
        ("default = 15", 'default = "lots"', "bombs: "),
        ("default = 15", "default = 150", "bombs: "),
        ("default = 15", "defualt = 15", "did you mean 'default'"),
        ('extends = "bomber"', 'extends = "bomer"', "did you mean 'bomber'"),
    ],
)
def test_a_mistake_in_the_config_is_shown_at_its_line(window, old, new, words):
    change(open_listing(window), old, new)
    window.click("Original")
    run(window)
    window.expect(words)
    assert window.editor.text.split("\n")[window.editor.mistake - 1] == new


@pytest.mark.parametrize("size", [(640, 480), (960, 600)])
def test_the_last_line_that_the_rules_print_is_shown(window, size):
    body = "print('so', move, sep=': '); print(); return super().play(state, seat, move)"
    open_listing(window).resize(*size)
    run_rules(window, "print('first'); print('hello', 1 + 1)\n" + IN_A_MOVE.format(body))
    window.expect("Printed: hello 2")
    window.click_cell("reveal 5 5")
    window.expect("Printed: so: reveal 5 5")
    assert window.is_at_game


def test_the_id_may_be_one_that_is_taken(window):
    change(open_listing(window), '"listing-bomber"', '"explosion"')
    run(window)
    assert "bombs" in window.round.options


def test_rules_that_fail_in_a_later_run_no_longer_count_as_working(window):
    change(open_listing(window), "default = 15", "default = 20")
    window.keys("F5", "Escape")
    run_rules(window, IN_ONE_CORNER)
    window.click_cell("reveal 2 2", button=3)
    window.keys("Escape", "F5")
    window.click_cell("reveal 1 1")
    window.expect("Rules, line 5: This divides by zero.")
    window.keys("shift+F5")
    window.click_cell("reveal 1 1")
    assert window.is_at_game and window.round.options["bombs"] == 20


@real_window
def test_a_bot_plays_by_the_new_rules_and_its_mistake_has_a_line(window):
    rules = (
        "import multiprocessing\n"
        "from typein_explosion import Explosion\n"
        "class Mine(Explosion):\n"
        "    def moves(self, state, seat):\n"
        "        if multiprocessing.parent_process():\n"
        "            return 1 / 0\n"
        "        return super().moves(state, seat)\n"
    )
    open_listing(window, "explosion")
    change(window, 'player = "1984"', 'player = "random"')
    run_rules(window, rules)
    window.until_running()
    window.keys("Return")
    window.expect("Rules, line 6: This divides by zero.")


def test_typing_is_saved_within_a_second_whatever_it_says(window, home):
    open_listing(window).type("Привет [[[")
    window.wait(1)
    assert "Привет [[[" in saved(home)
    assert "Привет [[[" in open_listing(window).editor.text


def test_revert_can_be_undone_even_after_another_revert_and_a_restart(window):
    original = open_listing(window).editor.text
    change(window, "default = 15", "default = 20")
    window.keys("F5", "Escape")
    worked = window.editor.text
    retype(window, "my work")
    for version, text in [("The last version that worked", worked), ("The original", original)]:
        window.click("Revert")
        window.click(version)
        assert window.editor.text == text
    open_listing(window).click("Revert")
    window.click("What I had before reverting")
    assert window.editor.text == "my work"
    window.keys("ctrl+z")
    assert window.editor.text == original


def test_a_second_window_follows_the_first_and_a_clash_loses_neither(window, second_window):
    open_listing(window)
    open_listing(second_window)
    retype(window, "one")
    window.wait(1)
    second_window.wait(1)
    assert second_window.editor.text == "one"
    retype(window, "first")
    window.wait(1)
    retype(second_window, "second")
    second_window.wait(1)
    second_window.expect("Another window changed this too")
    second_window.click("Another window changed this too. Its text is under Revert.")
    second_window.click("Revert")
    second_window.click("The other window's text")
    assert second_window.editor.text == "first"


def test_a_disk_that_refuses_is_reported_and_tried_again(window, home):
    open_listing(window)
    (home / "listings").write_text("in the way")
    retype(window, "my work")
    window.expect("Not saved yet")
    window.keys("Escape")
    window.expect("If you leave now")
    (home / "listings").unlink()
    window.click("Cancel")
    window.wait(1)
    assert saved(home) == "my work" and not window.sees("Not saved yet")


def test_a_page_from_notepad_is_read(window, home):
    folder = home / "listings/bomber"
    text = open_listing(window).editor.text.replace("default = 15", "default = 9")
    folder.mkdir(parents=True)
    (folder / "config.toml").write_text(text, encoding="utf-16", newline="\r\n")
    window.wait(1)
    window.keys("F5")
    assert window.round.options["bombs"] == 9


def test_the_keyboard_reaches_the_original_and_a_new_game(window):
    open_listing(window).keys("ctrl+Tab", "ctrl+Tab")
    source = window.editor.text
    window.keys("x")
    assert "class Bomber(" in source and window.editor.text == source
    window.keys("F6")
    window.choose("Menu")
    window.keys("Return")
    window.choose("New game…")
    window.keys("Return")
    run(window)
    window.until_running()
    assert window.round.game.title == "Star Catcher"


def test_speech_says_a_mistake(window, typein):
    typein("config", "set", "speech", "true")
    run_rules(open_listing(window), "1 / 0")
    window.wait(1)
    assert "Rules, line 1: This divides by zero." in " ".join(window.voice.said)


def test_the_command_refuses_an_unknown_game(typein):
    assert "did you mean 'bomber'" in typein("listing", "bomer").refusal
