"""The page of scores, `typein scores`, and how times and scores are worded."""

import pytest

from internals import Challenge, ResultToBeat, Round, open_scores, open_storage, share_code
from samples import install_sample

LAYOUT = {"rows": 2, "columns": 2, "bombs": 3, "first_move": "safe"}


def win(games, ms, *, marks=0):
    played = Round.deal(games["bomber"], LAYOUT)
    for _ in range(marks):
        played.play("player", "mark 2 2")
    played.ms = ms
    played.play("player", "reveal 1 1")
    storage = open_storage()
    storage.finish(played, None)
    storage.close()
    return played.id


def open_page(window):
    window.launch().launcher.routes.open_scores(window.arcade.registry.game("bomber"))
    window.expect("Sort by")


def times(window):
    rows = [node for node in window.find_all("row") if node.label.endswith(".  You")]
    return [row.value.split()[0] for row in rows]


def test_a_figure_sorts_all_the_wins_and_not_only_the_fastest(window, games):
    for number in range(10):
        win(games, 1010 + 10 * number, marks=2)
    win(games, 9870)
    open_page(window)
    assert times(window)[0] == "1.01" and "9.87" not in times(window)
    window.click("Clicks")
    assert times(window)[:2] == ["9.87", "1.01"]
    window.keys("Down", "Right")
    assert times(window)[0] == "9.87" and window.sees("Efficiency")
    window.keys("Right")
    assert times(window)[0] == "1.01"


def test_a_small_window_shows_the_figures_that_fit_and_the_one_that_sorts(window, games):
    win(games, 1000)
    open_page(window)
    window.resize(640, 480)
    window.wait()
    assert window.sees("3BV/s") and not window.sees("Efficiency")
    window.keys("Down", "Left")
    assert window.lines.count("Efficiency, %") == 2 and "100" in window.lines


def test_no_flags_lists_only_wins_known_to_have_none(window, games, monkeypatch):
    win(games, 1000, marks=2)
    win(games, 3000)
    with monkeypatch.context() as patches:
        patches.setattr(games["bomber"].engine, "figures", lambda *_: {"bbbv": 1})
        win(games, 2000)
    open_page(window)
    assert times(window) == ["1.00", "2.00", "3.00"]
    window.keys("Right")
    assert times(window) == ["3.00"]


def test_a_false_record_is_deleted_after_a_question(window, games):
    win(games, 10)
    win(games, 5000)
    open_page(window)
    window.keys("Down", "Down", "Return")
    window.expect("Watch replay")
    window.click("Delete")
    window.expect("0.01 s · You")
    window.keys("y")
    assert times(window) == ["5.00"]
    assert open_scores().history("bomber").people() == [("You", ["won"])]


def test_the_command_lists_and_deletes(typein, games):
    false_id = win(games, 10)
    win(games, 12344)
    listed = typein("scores", "bomber", "--json").json
    assert [(row["name"], row["seconds"]) for row in listed] == [("You", 0.01), ("You", 12.34)]
    typein("scores", "bomber", "--delete", false_id, "--yes")
    assert [row["result"] for row in typein("scores", "bomber", "--json").json] == ["12.34 s"]


@pytest.mark.parametrize(
    ("to_beat", "shown", "verdict"),
    [
        (ResultToBeat("", 40, in_tenths=True), "4.0 s", "matched"),
        (ResultToBeat("", 41, in_tenths=True), "4.1 s", "beaten"),
        (ResultToBeat("", 400), "4.00 s", "beaten"),
    ],
)
def test_a_time_is_compared_as_finely_as_the_one_to_beat(window, to_beat, shown, verdict):
    code = share_code.write(Challenge("bomber", LAYOUT, seed=1, to_beat=to_beat))
    window.launch().launcher.routes.start_challenge(share_code.read(code))
    window.expect(f"To beat: {shown}.")
    window.round.ms = 3960
    window.keys("Return")
    window.expect(f"You have {verdict} it")


def test_a_loss_shows_how_much_was_solved(window):
    window.launch().launcher.routes.start_challenge(Challenge("bomber", {"layout": "*o*/***/.*."}))
    window.expect("Bombs")
    window.keys("Return")
    window.expect("0 / 2")


@pytest.mark.parametrize(
    ("unit", "shown"),
    [
        ("", "1 point"),
        ('unit = "beans"', "1 beans"),
        ('unit = "mice"\nunit_one = "mouse"', "1 mouse"),
    ],
)
def test_a_unit_has_a_singular(window, home, unit, shown):
    code = "Rules.result = lambda self, state: Result('player', 'done', '', 1) if state.count else None"
    config = "\n".join(f"score.{line}" for line in ['by = "high"', *unit.splitlines()])
    install_sample(home, "one", code, config)
    window.play("one").keys("Return")
    window.until_result()
    window.expect(shown)
    assert shown in window.lines


def test_a_time_is_never_parted_from_its_unit(window):
    window.launch()
    view = window.view
    lines = view.wrap("To beat: 12.34 s.", view.width("To beat: 12.34") + 2)
    assert lines == ("To beat:", "12.34 s.")
