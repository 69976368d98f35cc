"""The tutorial's first steps, for each game, with a real mouse and keyboard."""

import pytest

from pilot_marks import real_window
from samples import ROOT


@real_window
@pytest.mark.parametrize(
    ("card", "option", "value", "line", "is_changed"),
    [
        (0, "bombs", 10, "#steps = KNIGHT", lambda now: (3, 4) in now.engine.neighbours((5, 5))),
        (1, "size", 5, "#holes += [(2, 2)]", lambda now: now.engine.summary(now.state)["board"][1][1] is None),
        (2, "difficulty", 1, "#mines = 40", lambda now: len(now.state.mines) > 20),
    ],
    ids=["bomber", "explosion", "minemaze"],
)  # fmt: skip
def test_from_the_first_screen_to_a_changed_rule(window, card, option, value, line, is_changed):
    assert f"`{line}`" in (ROOT / "docs/tutorial.md").read_text(encoding="utf-8")
    window.launch().click("Game page", card)
    window.click("Listing")
    window.expect("Config")
    window.keys("End", *["BackSpace"] * len(str(value)), *str(value), "F5")
    window.until(lambda: window.is_at_game)
    assert window.round.options[option] == value and not is_changed(window.round)

    window.keys("Escape")
    window.click("Rules")
    lines_above = window.editor.text.partition(line)[0].count("\n")
    window.keys(*["Down"] * lines_above, *["Right"] * 8, "Delete", "F5")
    window.expect("Before Python runs")
    window.click("Run")
    window.until(lambda: window.is_at_game)
    assert window.round.options[option] == value and is_changed(window.round)
