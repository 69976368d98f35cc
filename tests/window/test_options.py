"""The Options page: its order, what it leaves out, and choosing a board."""

import pytest

from samples import install_sample, write

ROOM = "#####/#B.C#/#####"
BOMBER_DEAL = {"Rows", "Columns", "Bombs", "RULES", "First square"}


def open_options(window, game):
    window.launch().launcher.routes.open_options(window.arcade.registry.game(game))
    window.wait()


def labels(window):
    return [row.label for row in window.top.rows() if row.label]


def stored(window, game):
    return window.arcade.settings.get("games", game, "options")


def choose_board(window, row, choice):
    window.choose(row)
    window.keys("Return")
    window.click(choice)


def test_players_level_and_rules_are_apart_and_rare_rules_are_folded_away(window):
    open_options(window, "minemaze")
    headings = [label for label in labels(window) if label.isupper()]
    assert headings == ["WHO PLAYS", "BOARD AND LEVEL", "RULES"]
    assert "Decree countdown" not in labels(window)
    window.choose("↓ More rules")
    window.keys("Return")
    assert "Decree countdown" in labels(window)
    window.keys("Up", "Right")
    assert not stored(window, "minemaze")["decrees"]
    assert "Decree countdown" not in labels(window)


def test_a_rare_rule_that_has_been_changed_is_in_view(window, home):
    write(home / "settings.toml", "games.minemaze.options.step_limit = 80")
    open_options(window, "minemaze")
    assert "Time limit, in steps" in labels(window)


@pytest.mark.parametrize(
    ("game", "row", "board", "gone", "new"),
    [
        ("bomber", "Board", "*...\n....\n", BOMBER_DEAL, set()),
        ("explosion", "Board", "1,0,0/0,0,0/0,0,-1", {"Size of the board"}, set()),
        ("minemaze", "Maze", ROOM, {"Difficulty"}, {"The ball sets off", "The circle sets off"}),
    ],
)
def test_what_does_not_apply_to_a_pasted_board_is_absent(window, game, row, board, gone, new):
    open_options(window, game)
    usual = set(labels(window))
    window.put_on_clipboard(board)
    choose_board(window, row, "Paste a board")
    assert set(labels(window)) == usual - gone | new
    choose_board(window, row, "The game's own")
    assert set(labels(window)) == usual


@pytest.mark.parametrize(("pasted", "cause"), [(" ", "Copy a board first"), (ROOM[:-1], "row")])
def test_a_faulty_paste_is_refused_with_its_cause(window, pasted, cause):
    open_options(window, "minemaze")
    window.put_on_clipboard(pasted)
    choose_board(window, "Maze", "Paste a board")
    window.expect(cause)
    assert stored(window, "minemaze")["layout"] == ""


def test_a_heading_does_not_outlast_the_maze_that_it_was_for(window, home):
    options = f'layout = "{ROOM}"\nball_heading = "E"'
    write(home / "settings.toml", f"[games.minemaze.options]\n{options}")
    open_options(window, "minemaze")
    choose_board(window, "Maze", "The game's own")
    assert stored(window, "minemaze")["ball_heading"] == "N"


def test_a_board_that_is_drawn_from_the_options_is_put_in_play_and_can_be_chosen_again(window):
    open_options(window, "bomber")
    choose_board(window, "Board", "Draw a board")
    window.keys("Return", "Escape")
    drawn = stored(window, "bomber")["layout"]
    assert drawn.count("*") == 1
    choose_board(window, "Board", "The game's own")
    choose_board(window, "Board", "Your drawing")
    assert stored(window, "bomber")["layout"] == drawn


@pytest.mark.parametrize(
    ("key", "problem"),
    [
        ("when = { fgo = true }", "options.depth.when.fgo: 'fgo' is not an option"),
        ("unless = { fog = 7 }", "options.depth.unless.fog: must be"),
        ("when = { depth = 1 }", "'depth' is not an option"),
        ('when = "fog"', "options.depth.when: must be a table"),
        ('group = "rare"', "'rare' is not a group"),
    ],
)
def test_a_mistake_in_a_condition_or_a_group_is_reported(typein, home, key, problem):
    config = f"options.depth = {{ default = 1, {key} }}\noptions.fog.default = true"
    install_sample(home, "misty", config=config)
    assert problem in typein("list").err
