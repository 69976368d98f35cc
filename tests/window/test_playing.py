"""Whole games, by keys and clicks."""

import pytest

from internals import LocalBots, guard, sound
from pilot_marks import both_windows
from samples import install_sample

FIELD = "*..../...../...../..*../....*"
CORRIDOR = "#########/#B.....C#/#########"


@both_windows
def test_bomber_from_the_gallery_to_a_record_by_keyboard(window):
    window.launch().keys("Return")
    while not window.round.result:
        board = window.game.board
        x, y = board.frame.cell_by_move[LocalBots(window.round).consult("player", "solver").move]
        right, down = (x - board.cursor[0]) // 2, (y - board.cursor[1]) // 2
        window.keys(*["Right"] * right, *["Left"] * -right, *["Down"] * down, *["Up"] * -down)
        window.keys("Return")
    assert window.until_result().reason == "cleared"
    window.expect("You win!")
    window.expect("A new record")
    window.expect("3BV")
    window.keys("z", "o", "e", "Return", "Return")
    assert window.is_at_game and window.round.step == 0
    window.keys("F10", "space")
    window.click("Scores")
    window.expect("1.  zoe")
    window.click("Statistics")
    window.expect("played 1 · won 1")


@both_windows
def test_bomber_by_mouse_with_marks_a_chord_and_a_loss(window):
    window.play("bomber", layout=FIELD)
    window.click_cell("reveal 2 2")
    for column in (2, 3, 4, 5):
        window.click_cell(f"mark 1 {column}", button=3)
    window.expect("Bombs -1")
    window.click_cell("mark 1 3", button=3)
    window.click_cell("chord 2 2", button=2)
    assert window.until_result().reason == "bomb"
    window.expect("Game over")
    glyphs = [stamp[2] for stamp in window.game.board.frame.stamps]
    assert [glyphs.count(name) for name in ("blast", "bomb", "wrong_mark")] == [1, 2, 3]
    assert "#aa0000" in window.colors()
    window.click("Leave")
    assert not window.is_open


def test_the_cursor_stops_at_the_edge(window):
    window.play("bomber").keys(*["Left"] * 12, *["Up"] * 12, "space")
    assert window.moves == ["player mark 1 1"]


def test_a_board_too_large_for_the_window_scrolls_with_the_cursor(window):
    window.play("bomber", rows=50, columns=50).resize(640, 480)
    board = window.game.board
    corner = board.box_of(board.frame.cell_by_move["mark 50 50"])
    assert corner.x > 640 and corner.y > 480
    window.keys(*["Down"] * 28, *["Right"] * 28)
    window.click_cell("mark 50 50", button=3)
    assert window.moves == ["player mark 50 50"]


@pytest.mark.parametrize(("size", "scale"), [((960, 600), 2), ((1280, 720), 3), ((1920, 1080), 5)])
def test_resizing_scales_by_whole_numbers(window, size, scale):
    window.play("minemaze", difficulty=1).keys("Return")
    window.resize(*size)
    board = window.game.board
    assert board.picture_box[2:] == (320 * scale, 8 * board.frame.rows * scale)
    assert window.pixels().size == size


@both_windows
def test_explosion_asks_its_two_questions_and_plays_to_the_end(window):
    window.play("explosion", seed=1)
    window.expect("Size of the board")
    window.expect("Who starts?")
    window.keys("4", "Return", "m", "Return")
    window.until(lambda: window.game.session.seat, hurry=True)
    assert window.round.options["size"] == 4 and window.round.log[0].seat == "two"

    x, y = window.moves[0].split()[2:]
    window.keys(x, y)
    window.expect("your opponent's")
    assert window.speaker.tunes[-1] == sound.REFUSED_TUNE
    assert len(window.moves) == 1
    window.keys("5")
    window.expect("from 1 to 4")
    while not window.round.result:
        if window.game.session.seat:
            window.keys(*LocalBots(window.round).consult("one", "random").move.split()[1:])
        elif window.round.is_animating:
            window.game.session.skip()
        window.advance_clock()
        window.wait(0.005)
    assert window.until_result().reason == "endless-chain"
    window.expect("1984 computer")
    window.keys("Down", "y")
    assert window.top is window.game and window.round.options["size"] == 4
    assert not window.round.result


def test_a_chain_runs_wave_by_wave_and_can_be_skipped(window, typein, monkeypatch):
    monkeypatch.setattr(
        "typein_explosion.Explosion.delay", lambda _, state: 9e6 if state.blasts else None
    )
    typein("config", "set", "games.explosion.seats.two.player", "person")
    window.play("explosion", position="1,2,0/0,0,0/0,0,0", size=3, first="one")
    window.click_cell("place 1 1")
    assert window.round.is_animating and "EXPLOSION!" in window.board_text
    window.keys("space")
    assert window.state == {"board": [[1, 0, 1], [1, 1, 0], [0, 0, 0]], "turn": "two"}
    window.keys("Down", "Down", "Return")
    assert window.moves == ["one place 1 1", "two place 3 1"]


@both_windows
def test_mine_maze_takes_two_names_counts_down_and_keeps_score_by_name(window, two_in_the_maze):
    window.play("minemaze", layout=CORRIDOR, speed=4)
    window.type("Zoë [exit] $x")
    window.keys("Return")
    window.type("Иван 李")
    window.keys("Return", "Return", "at")
    assert "Ball turns" in window.lines and window.round.step == 0 and "ИВАН李" in window.board_text
    window.keys("p", "p")
    window.until_running()
    window.keys("at")
    assert window.until_result().reason == "caught"
    window.expect("Zoë [exit] $x wins!")
    window.expect("1 Zoë [exit] $x 0 Иван 李")


@pytest.mark.parametrize(
    ("layout", "options", "decree", "winner"),
    [
        ("#########/#..*C*..#/#...#...#/#.......#/#B......#/#########", {}, 1, "ball"),
        (
            "#########/#.......#/#..###..#/#..#C#..#/#..#*#..#/#.......#/#B......#/#########",
            {"circle_heading": "E", "lives": 1},
            2,
            "circle",
        ),
    ],
)
def test_a_round_ends_by_each_decree(window, two_in_the_maze, layout, options, decree, winner):
    window.play("minemaze", layout=layout, speed=20, **options).keys("Return")
    window.until(lambda: window.state["decree"])
    assert f"DECREE{decree}" in window.board_text
    assert window.board_text.endswith(str(24 - window.round.state.decree_age))
    assert "area" in [stamp[2] for stamp in window.game.board.frame.stamps]
    result = window.until_result()
    assert (result.reason, result.winner) == (f"decree-{decree}", winner)
    window.expect(f"Decree {decree}:")


def test_a_pause_or_lost_focus_hides_the_board_and_stops_the_clock(window):
    window.play("bomber").keys("Return")
    for interrupt in (lambda: window.keys("p"), window.lose_focus):
        interrupt()
        window.expect("Paused")
        assert "#00b8b8" in window.colors()
        assert not window.find_all("picture")
        stopped = window.round.ms
        window.wait(5)
        assert window.round.ms == stopped
        window.regain_focus()
        window.keys("p")
        assert window.is_running


@pytest.mark.parametrize(
    "keys", [["F2", "Return"], ["F2", "Escape"], ["Escape", "Escape"], ["F1", "F1"], ["F10", "n"]]
)
def test_a_stray_key_does_not_throw_the_game_away(window, keys):
    window.play("bomber").keys("Return")
    played = window.round
    window.keys(*keys)
    assert window.top is window.game and window.round is played


def test_keys_mashed_as_a_round_ends_do_not_dismiss_its_result(window):
    window.play("bomber", layout="*.")
    for key in ("Left", "Return", *["Return", "space", "Escape", "n"] * 3):
        window.keys(key)
        window.wait(0.15)
    window.click("Leave")
    assert window.is_at_result


def test_help_shows_instructions_credit_and_the_keys_in_force(window, typein):
    typein("config", "set", "games.bomber.keys.mark", "x")
    window.play("bomber")
    assert "X Mark" in window.text
    window.keys("F1")
    window.expect("Doug Lowe")
    assert "Mark X" in window.text


def test_undo_redo_and_hints_make_a_game_assisted(window):
    window.play("explosion").keys("Return", "2", "2")
    window.until(lambda: window.game.session.seat)
    both = window.state
    assert not window.round.assisted
    window.keys("ctrl+z")
    assert window.moves == []
    window.expect("Assisted")
    window.keys("ctrl+y")
    assert window.state == both and len(window.moves) == 2
    window.keys("ctrl+y")
    window.expect("nothing to redo")
    window.keys("h")
    window.expect("forces a win")


def test_the_overlay_follows_the_game_and_undo_takes_back_a_loss(window):
    window.play("bomber", layout="*.../....")
    window.keys("o")
    window.click_cell("reveal 1 4")
    window.until(lambda: window.game.session.advisers.overlay.advice)
    assert window.game.session.advisers.overlay.advice.labels == {
        "reveal 1 1": "50",
        "reveal 2 1": "50",
    }
    window.click_cell("reveal 1 1")
    assert window.until_result()
    window.expect("Bad luck")
    window.keys("ctrl+z")
    window.click_cell("reveal 2 1")
    assert window.until_result().winner and "record" not in window.text


def test_mute_and_reduce_motion(window, typein):
    typein("config", "set", "reduce_motion", "on")
    window.launch().wait(5)
    assert window.top.card_pictures.demo is None
    window.play("explosion", position="1,0,0/0,0,0/0,0,0", size=3, first="one").keys("m", "1", "1")
    assert window.round.step >= 2 and not window.round.is_animating and window.speaker.tunes == []


@pytest.mark.parametrize(
    ("code", "config", "words"),
    [
        ("Rules.play = lambda *_: 1 / 0", "", "ZeroDivisionError"),
        ("Rules.play = lambda *_: sys.exit()", "", "tried to end"),
        (
            "Picture.draw = lambda self, state, canvas: canvas.put(0, 0, [None, 'x'][not state.count])",
            "",
            "TypeError",
        ),
        ("Rules.moves = lambda self, state, seat: ['add'] * (not state.count)", "", "is stuck"),
        ("BOTS['x'] = lambda turn: 1 / 0", "seats.player.player = 'x'", "ZeroDivisionError"),
        ("BOTS['x'] = lambda turn: os._exit(1)", "seats.player.player = 'x'", "without an answer"),
        ("BOTS['x'] = lambda turn: time.sleep(999)", "seats.player.player = 'x'", "was stopped"),
    ],
)
def test_a_fault_in_a_plugin_ends_only_that_game(
    window, home, typein, monkeypatch, code, config, words
):
    install_sample(home, "bad", code, config)
    typein("list")  # starts the log
    window.has_bot_process = True
    window.launch().keys("b", "a", "d", "Return")
    monkeypatch.setattr(guard, "TIMEOUT_SECONDS", 1.0 if "sleep" in code else 60)
    if not config:
        window.keys("Return")
    window.expect("The game had to stop")
    assert words in window.top.text
    assert "Error" not in words or "Traceback" in (home / "typein.log").read_text()
    window.keys("Return")
    assert window.is_at_gallery


@both_windows
def test_a_three_player_championship_through_to_its_champion(window, typein):
    for key, value in (
        ("layout", "#####/#B.C#/#####"),
        ("ball_heading", "E"),
        ("speed", 2),
        ("lives", 1),
    ):
        typein("config", "set", f"games.minemaze.options.{key}", value)

    window.launch().keys(*"maze")
    window.click("Game page")
    window.click("Championship")
    window.keys("Right", "Down", "Down", "x", "Down", "Left", "Down", "y", "Down", "Right")
    window.click("▶ Start")
    window.expect("ROUND 1 OF 6")
    assert "Easy computer" in window.text
    assert "Ball turns Space" in window.text
    window.keys("Return", "F2")
    window.click("y forfeits")
    for number in range(2, 7):
        if number == 4:
            window.keys("Return")
            window.until(lambda: window.round.step, hurry=True)
            window.launch().click("Continue")
            window.expect("Continue the round")
        window.expect(f"ROUND {number} OF 6")
        window.keys("Return")
        assert window.until_result().winner == "ball"
        window.keys("Return")
    window.expect("THE CHAMPION Easy computer")
    assert [one.points for one in window.top.championship.standings()] == [6, 4, 2]
