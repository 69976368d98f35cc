"""Large text: its scale, and how forms give way to it."""

from datetime import date

import pytest

from internals import (
    Button,
    Challenge,
    Chip,
    Page,
    ResultToBeat,
    Row,
    UserError,
    choice_row,
    dialogs,
    scale_for,
)
from samples import write

WORDS = [f"word{number}" for number in range(150)]
LONG = " ".join(WORDS)


class Listed(Page):
    def __init__(self, ui, rows, buttons=()):
        super().__init__(ui)
        self._rows, self._buttons = rows, buttons

    def rows(self):
        return self._rows

    def buttons(self):
        return self._buttons or super().buttons()


def enlarge(window, percent=300, size=(1280, 720)):
    window.arcade.store({("text_size",): percent})
    window.resize(*size)
    return window.top.ui


def read_by(window, step, times=120):
    seen = set()
    for _ in range(times):
        window.wait()
        seen.update(window.text.split())
        step()
    return seen


@pytest.mark.parametrize("size", [(640, 480), (960, 600), (1280, 720), (1920, 1080), (3840, 2160)])
def test_every_step_is_larger_and_the_last_is_threefold(size):
    scales = [scale_for(*size, percent) for percent in range(100, 301, 50)]
    assert scales == sorted(set(scales))
    assert scales[0] >= 2 and scales[-1] == 3 * scales[0]


@pytest.mark.parametrize("key", ["Down", "Next"])
def test_keys_pass_over_no_word_of_a_long_message(window, key):
    dialogs.show_message(enlarge(window.launch()), "Title", LONG)
    assert read_by(window, lambda: window.keys(key), 40) >= set(WORDS)


def test_the_wheel_reaches_every_word_and_button(window):
    buttons = [Button(f"Answer{number}") for number in range(12)]
    dialogs.Message(enlarge(window.launch()), "Title", LONG, *buttons).open()
    seen = read_by(window, lambda: window.scroll(1), 40)
    assert seen >= {*WORDS, *(button.label for button in buttons)}


@pytest.mark.parametrize(
    "row",
    [
        Row(LONG),
        Row(LONG, callback=print),
        Row("Label", LONG),
        Row("Label", callback=print, help=LONG),
        Row("Label", chips=[Chip(word, print) for word in WORDS]),
    ],
    ids=["text", "label", "value", "help", "chips"],
)
def test_the_down_key_shows_all_of_a_row_that_is_taller_than_the_window(window, row):
    rows = [Row("First", callback=print), row, Row("Last", callback=print)]
    Listed(enlarge(window.launch()), rows).open()
    assert read_by(window, lambda: window.keys("Down")) >= {*WORDS, "Last"}


def test_a_long_refusal_stays_while_it_is_scrolled(window):
    def refuse():
        raise UserError(LONG)

    Listed(enlarge(window.launch()), [Row("Try", callback=refuse)]).open()
    window.keys("Return")
    assert read_by(window, lambda: window.keys("Down"), 40) >= set(WORDS)


def test_a_row_holds_still_under_the_mouse_as_the_help_above_it_loses_the_focus(window):
    steps = []
    rows = [
        Row("First", callback=print, help="Help"),
        choice_row("Size", {1: "a"}, 1, steps.append),
    ]
    Listed(enlarge(window.launch()), rows).open()
    place = window.place_of("▶")
    window.click_at(*place)
    window.click_at(*place)
    assert len(steps) == 2


def test_a_toast_that_is_too_long_for_the_window_becomes_a_dialog(window):
    enlarge(window.launch()).toast(LONG)
    window.wait()
    assert isinstance(window.top, dialogs.Message) and window.top.text == LONG


def test_a_screen_that_cannot_fit_is_scrolled_whole_and_can_be_clicked(window):
    pressed = []
    buttons = [Button("Far", lambda: pressed.append(True))]
    Listed(enlarge(window.launch(), size=(640, 480)), [Row("Row", callback=print)], buttons).open()
    assert window.place_of("Far")[1] > 480
    window.scroll(2)
    assert window.place_of("Far")[1] < 480
    window.click("Far")
    assert pressed


def test_page_down_shows_each_corner_of_a_screen_that_is_scrolled_whole(window):
    Listed(enlarge(window.launch(), size=(640, 480)), [Row("Row", callback=print)]).open()
    corners = set()
    for _ in range(4):
        window.keys("Next")
        box = window.find_all("screen", within=window.nodes[0].children[-1])[0].box
        corners.add((box.x < -40, box.y < -40))
    assert corners >= {(True, False), (False, True), (True, True)}


def test_help_lists_its_keys_as_rows_where_they_have_no_room_beside_it(window):
    window.launch().keys("F1")
    enlarge(window)
    assert "F11" in read_by(window, lambda: window.keys("Down"), 30)


def test_help_lists_buttons_to_someone_with_a_gamepad(window):
    window.play("bomber").press_on_pad("back")
    listed = {node.label: node.value for node in window.find_all("row")}
    assert (listed["Reveal"], listed["Pause"]) == ("A", "Start")
    assert "Full screen" not in listed


def test_a_lesson_with_no_panel_opens_in_a_dialog(window):
    enlarge(window.launch(), 200)
    game = window.arcade.registry.game("minemaze")
    window.launcher.routes.start_lessons(game, 0)
    assert window.top.text == next(iter(game.config.lessons.values())).text


def test_a_gamepad_can_export_a_replay(window):
    window.play("bomber", layout=".*").keys("Left", "Return")
    window.until_result()
    window.launcher.routes.watch(window.round)
    window.press_on_pad("rb", "down")
    window.choose("Export")
    window.press_on_pad("a")
    window.expect("As an animated GIF")


def test_a_long_hint_does_not_cover_the_board(window, home):
    write(home / "settings.toml", 'text_size = 200\nlanguage = "de"')
    window.play("bomber", seed=11).keys("Return", "h")
    window.until(lambda: window.game.session.advisers.hint.advice)
    words = window.game.session.advisers.hint.advice.text
    first_line = next(line for line in window.lines if len(line) > 20 and words.startswith(line))
    assert window.box_of(first_line).y >= window.game.board.picture_box.bottom


def test_a_small_window_shows_who_plays_and_todays_week_unscrolled(window, games):
    window.launch().resize(640, 480)
    window.launcher.routes.play(games["minemaze"])
    window.wait()
    assert window.lines.count("Easy computer") == 2
    window.to_gallery()
    window.launcher.routes.open_daily(games["bomber"])
    window.wait()
    assert str(date.today().day) in [node.label for node in window.find_all("shape")]


def test_a_small_window_shows_all_of_a_challenges_result_unscrolled(window, games):
    window.launch().resize(640, 480)
    options = {"layout": "*.*/.../..."}
    window.launcher.routes.start_challenge(
        Challenge("bomber", options, to_beat=ResultToBeat("Player 2", 950))
    )
    window.wait()
    window.click_cell("reveal 3 3")
    window.wait(1)
    window.click_cell("reveal 1 2")
    window.until_result()
    window.expect("You have beaten it!")
    labels = [
        figure.label for figure in games["bomber"].config.figures.values() if not figure.without
    ]
    assert set(labels) <= {row.label for row in window.find_all("row")}
