"""Held keys, typed answers, picking and placing, and levels, in the example games."""

import pytest

from internals import keys, open_scores, record
from pilot_marks import real_window
from samples import EXAMPLES, install_sample, link
from virtual_pads import VirtualPad


@pytest.fixture
def play(window, home):
    def play(name, **options):
        link(home, EXAMPLES / name)
        return window.play(name, **options)

    return play


def test_a_control_is_held_until_its_last_key_comes_up(window, play):
    play("rebound").until_running()
    window.key_down("Left")
    window.key_down("Left", is_repeat=True)
    window.key_down("a")
    window.key_up("Left")
    start = window.round.state.bat
    window.wait(0.2)
    assert window.round.state.bat < start - 20 and window.moves == ["player hold left"]
    window.key_up("a")
    assert window.moves[1:] == ["player free left"]


@pytest.mark.parametrize("interruption", ["pause", "focus"])
def test_a_held_key_is_let_go_on_a_pause_and_on_losing_the_focus(window, play, home, interruption):
    play("rebound").until_running()
    window.key_down("Right")
    if interruption == "pause":
        window.key_down("p")
    else:
        window.lose_focus()
    (save,) = home.glob("saves/*.typein")
    assert record.load(save, window.arcade.registry.games).state.held == ()


def test_a_game_that_was_saved_with_a_key_down_goes_on_with_it_up(window, play, tmp_path):
    play("rebound").until_running()
    window.key_down("Right")
    (file := tmp_path / "crash.typein").write_bytes(record.dumps(window.round))
    window.open(file).until_running()
    assert window.moves == ["player hold right", "player free right"]


def test_a_key_that_is_held_through_the_countdown_counts(window, play):
    play("rebound").key_down("Left")
    window.until_running()
    assert window.moves == ["player hold left"]


@real_window
def test_a_real_key_is_held_through_its_repeats(window, play):
    play("rebound").until_running()
    window.xdo("keydown", "Left")
    window.wait(1)
    window.xdo("keyup", "Left")
    window.until(lambda: len(window.moves) > 1)
    assert window.moves == ["player hold left", "player free left"]


def test_a_number_is_typed_mended_refused_and_undone(window, play):
    play("soft-landing").keys("1", "7", "BackSpace", "2")
    assert "BURN?12_" in window.board_text
    window.keys("Return", "9", "9", "Return")
    assert window.moves == ["player burn 12"]
    window.expect("from 0 to 20")
    window.keys("ctrl+z")
    for label in ("Higher", "Higher", "Higher", "Lower", "Answer"):
        window.click(label)
    assert window.moves == ["player burn 2"]


@pytest.fixture
def cave(window, home):
    code = """
        Rules.moves = lambda *_: ["map é", "east"]
        Picture.draw = lambda self, state, canvas: canvas.ask(0, 0)
        BOTS["hint"] = lambda turn: 'east'"""
    install_sample(home, "cave", code)
    return window.play("cave")


def test_words_are_typed_with_letters_that_would_work_the_launcher(cave):
    cave.keys("m", "a", "p", "space", "space")
    cave.compose("É")
    cave.keys("Return")
    assert cave.moves == ["player map é"]


def test_words_are_spelled_with_a_gamepad(cave):
    VirtualPad(cave).tap(
        *[
            "a",
            *["right"] * 4,
            "a",
            *["left"] * 4,
            "a",
            "down",
            "left",
            "left",
            "a",
            "right",
            "a",
            "start",
        ]
    )
    assert cave.moves == ["player east"] and "Ctrl" not in cave.text


def test_a_long_line_moves_nothing_and_escape_clears_it(cave):
    before = cave.game.board.picture_box
    cave.keys(*"x" * 50)
    assert cave.game.board.picture_box == before
    cave.keys("Escape")
    assert cave.board_text == "_"


def test_a_hint_is_asked_for_with_ctrl_and_typed_in(cave, typein):
    assert "Ctrl+H Hint" in cave.text
    cave.keys("F1")
    cave.expect("only with Ctrl")
    cave.keys("F1", "ctrl+h")
    cave.until(lambda: cave.board_text == "east_")
    assert typein("match", "cave", "hint", "--games", 1).status == 0


def test_a_mac_is_not_told_to_take_a_hint_with_the_key_that_hides_the_window(cave, monkeypatch):
    monkeypatch.setitem(keys._MODIFIER_LABELS, "ctrl+", "Cmd+")
    cave.keys("x")
    assert "Ctrl+H Hint" in cave.text


def test_a_piece_is_picked_and_placed_as_one_move_that_one_undo_takes_back(window, play):
    board = play("draughts").game.board
    for cell in ((5, 10), (7, 8)):
        x, y, _, _ = board.box_of(cell)
        assert window.moves == []
        window.click_at(x + 9, y + 9)
    window.until(lambda: len(window.moves) == 2)
    assert window.moves[0] == "light c3 d4"
    window.keys("ctrl+z")
    assert window.moves == []
    window.keys("Down", "Right", "Return", "Up", "Right", "Return")
    assert window.moves == ["light e3 f4"]


def test_levels_unlock_in_turn_and_undo_costs_nothing(window, play):
    play("dockyard").keys("Right")
    window.expect("Win level 1 first")
    window.keys("Return")
    engine, paths = window.round.engine, [(window.round.state, [])]
    while not engine.result(paths[0][0]):
        state, path = paths.pop(0)
        paths += [(engine.play(state, "", way), [*path, way]) for way in engine.moves(state, "")]
    window.keys(paths[0][1][0], "ctrl+z", *paths[0][1])
    window.until_result()
    assert [best.rank_value for best in open_scores().best(window.round.game)] == [4]
    window.click("Next level")
    assert window.round.options["level"] == 2
    window.play("dockyard").keys("Right")
    window.expect("Win level 2 first")


def test_four_people_ride_at_once_and_their_game_is_saved_and_continued(window, play, typein):
    play("afterglow")
    for number in (2, 3, 4):
        typein("config", "set", f"games.afterglow.seats.player{number}.player", "person")
    window.play("afterglow").keys("4")
    window.expect("Checks")
    window.keys("Return")
    window.until_running()
    window.keys("w", "Up", "j", "KP_4")
    assert window.moves == ["player1 up", "player2 up", "player3 left", "player4 left"]
    window.play("afterglow").click("Continue")
    assert len(window.round.people) == len(window.moves) == 4
