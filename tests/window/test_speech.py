"""What is said, and when."""

import shutil
import sys
import unicodedata

import pytest

from internals import Player, Round, UserError, dialogs, phrases
from samples import ROOT, install_sample, run
from screen_walk import add_sample_data, every_screen


def heard(window, *keys, wait=0):
    before = len(window.voice.said)
    window.keys(*keys)
    window.wait(wait)
    return " ".join(window.voice.said[before:])


def test_one_key_turns_speech_on_and_off(window):
    window.launch().expect("Today")
    assert heard(window, "Right", "Left") == ""
    words = heard(window, "F8")
    assert words.startswith("Speech is on. The arrow keys")
    assert words.endswith("Today: Open every safe square as fast as you can. Play, button.")
    assert heard(window, wait=60) == ""  # though a demo plays on the card
    assert heard(window, "F8", "Right") == "Speech is off."


def test_nothing_of_it_is_loaded_while_it_is_off():
    code = (
        f"import sys; sys.path.insert(0, {str(ROOT / 'scripts')!r})\n"
        "from pilots.headless import HeadlessPilot\n"
        "window = HeadlessPilot().launch(); window.keys('Return', 'Return', 'n'); window.quit()\n"
        "print([name for name in sys.modules if '_screens.speech' in name or 'prism' in name])"
    )
    assert run(sys.executable, "-c", code).strip() == "[]"


@pytest.mark.slow
def test_every_screen_says_something_and_no_ornament(window):
    add_sample_data()
    window.launch().keys("F8")
    said, before, silent = window.voice.said, 0, []
    for name in every_screen(window):
        window.wait()
        silent += [name] * (len(said) == before)
        before = len(said)
    assert silent == []
    assert {char for char in "".join(said) if unicodedata.category(char) == "So"} == set()


def test_a_setting_is_read_with_its_kind_and_help_and_then_only_its_value(window):
    window.launch().keys("F8")
    window.click("Settings")
    window.choose("Speech")
    assert window.voice.said[-1].startswith("Speech: on, left and right change it. Reads the")
    window.choose("Volume")
    assert heard(window, "Right") == "6"


def test_typing_is_echoed_and_a_mistake_is_told_each_time(window):
    window.launch().keys("F8")

    def refuse(text):
        raise UserError("Too short.")

    dialogs.Prompt(window.top.ui, "Who?", "Give a name.", "Name", "", refuse).open()
    assert heard(window) == "Who? Give a name. Name, text box: empty."
    echoes = [heard(window, key) for key in ("a", "space", "b", "BackSpace", "Home")]
    assert echoes == ["a", "space", "b", "b deleted", "a"]
    assert [heard(window, "Return") for _ in range(2)] == ["Too short."] * 2


@pytest.mark.parametrize(
    ("shown", "said"),
    [
        ("▶ Play", "Play"),
        ("◀", ""),
        ("every record (★)", "every record (star)"),
        ("♥♥♥", "3 hearts"),
        ("3 × 4", "3 by 4"),
        ("1994 · MS-DOS", "1994, MS-DOS"),
        ("←: Back", "left arrow: Back"),
        ("a\0b", "a b"),
    ],
)
def test_signs_become_words_or_go(shown, said):
    assert phrases.sayable(shown) == said


def test_a_text_that_is_replaced_is_read_whole():
    assert phrases.typing_echo("Ball", "Bob") == "Bob"


def test_around_is_a_command_only_while_speech_is_on(window):
    assert "around" not in window.play("bomber", seed=1).game.commands()
    window.keys("F8")
    assert "around" in window.game.commands()
    assert "Bombs: 15. Time: 0." in heard(window, "n", "n")


def test_the_cursor_interrupts_but_not_straight_after_a_move(window):
    window.play("bomber", layout="*..*/..../.*..").keys("F8", "Up")
    assert heard(window, "Up") == "Edge of the board. hidden, row 1, column 2."
    assert heard(window, "Return", "Right", "Left") == (
        "Opened clue 1, row 1, column 2. hidden, row 1, column 3 clue 1, row 1, column 2"
    )
    assert window.voice.interruptions[-3:] == [True, False, True]
    assert [heard(window, "space") for _ in range(2)] == ["That square is already open."] * 2


def test_a_result_waits_for_the_account_of_the_last_move(window):
    window.play("bomber", layout="**/*.").keys("F8")
    before = len(window.voice.said)
    window.keys("Return")
    window.until_result()
    words = " ".join(window.voice.said[before:])
    assert words.startswith("Bang! A bomb at row 1, column 1. Game over.")
    assert "You stepped on a bomb." in words
    assert set(window.voice.interruptions[before + 1 :]) == {False}


def test_a_hint_and_the_odds_can_be_followed(window):
    window.play("bomber", seed=1).keys("F8", "Return")
    words = heard(window, "h", wait=1)
    assert words.startswith("hidden, row ")
    assert "Lit squares: " in words
    assert "hidden, labelled 0, row " in heard(window, "o", wait=1)


def test_the_odds_of_a_flagged_square_are_spoken(window):
    window.play("bomber", seed=1).keys("F8", "Return")
    heard(window, "h", wait=1)
    window.keys("space")
    assert "marked, labelled 0%, row " in heard(window, "o", wait=1)


def test_a_game_in_real_time_does_not_chatter(window):
    window.play("minemaze", seed=1, difficulty=1).keys("F8")
    window.click("▶ Start")
    window.until_running()
    assert "Get ready: 1" in window.voice.said
    step = window.round.step
    assert heard(window, wait=1) == ""
    assert window.round.step > step


def test_a_plugin_of_release_1_0_is_described_from_its_picture(window, home):
    shutil.copytree(ROOT / "tests/compat/1.0/plugins", home / "plugins")
    window.launch().keys("F8")
    players = {"right": Player("Robot", "steady")}
    window.show_round(Round.deal(window.arcade.registry.games["race"], {}, players, seed=1))
    assert window.voice.said[-1].startswith("Race. Rows: 1. Columns: 1. Enter: Roll. S: Step.")
    assert heard(window, "n") == "flag (You), row 1, column 1"
    words = heard(window, "s", wait=3)
    assert words.startswith("You: step. flag (You), row 1, column 1. Robot.")
    assert words.endswith("A move by Robot. flag (You), row 1, column 1. You. Your turn.")


BOARD = """
    from typein import SpokenView

    class Picture({base}):
        def draw(self, state, canvas):
            for x, y in (0, 0), (1, 0), (0, 1), (1, 1):
                canvas.put(x, y, "X" if x + 2 * y < state.count else ".", on={{"add": "add"}})
            canvas.text(0, 3, f"Turn {{state.count}}")
            canvas.gauge("Crosses", state.count)

        def describe(self, *anything):
            {describe}
"""


@pytest.mark.parametrize(
    ("base", "describe"),
    [("View", "return 'a helper of its own'"), ("SpokenView", "raise KeyError")],
)
def test_the_picture_is_described_if_a_view_has_no_words_that_work(window, home, base, describe):
    install_sample(home, "noughts", BOARD.format(base=base, describe=describe))
    window.play("noughts").keys("F8")
    assert heard(window, "Return") == "add. X, row 1, column 1. Turn 1. Crosses: 1."
    assert heard(window, "n") == "empty, row 2, column 2. X: above left. empty: above; to the left."
