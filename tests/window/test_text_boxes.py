"""Text boxes work as any others do, and what is typed in them is not lost."""

import tomllib

import pytest

from pilot_marks import real_window
from samples import write


@pytest.fixture
def name_box(window):
    window.play("minemaze")
    window.type("one two")
    return window


def name_after_enter(window):
    window.keys("Return")
    return window.arcade.settings.get("games", "minemaze", "seats", "ball", "name")


@pytest.mark.parametrize(
    ("keys", "name"),
    [
        ("shift+Left shift+Left x", "one tx"),
        ("ctrl+Left shift+End ctrl+x Home shift+Insert", "twoone"),
        ("Home ctrl+shift+Right ctrl+c End ctrl+v", "one twoone"),
        ("ctrl+BackSpace z", "one z"),
        ("ctrl+a ctrl+Insert Right shift+Insert", "one twoone two"),
        ("ctrl+a x", "x"),
    ],
)
def test_selecting_copying_and_pasting_by_keyboard(name_box, keys, name):
    name_box.keys(*keys.split())
    assert name_after_enter(name_box) == name


@real_window
def test_a_drag_selects_and_a_middle_click_pastes(name_box):
    x, y, _, _ = name_box.box_of("one two")
    name_box.point_at(x, y + 8)
    name_box.xdo("mousedown", 1)
    name_box.point_at(x + 2 * name_box.view.width("one"), y + 8)
    name_box.xdo("mouseup", 1)
    name_box.root.selection_handle(lambda *_: "Zoë")
    name_box.root.selection_own()
    name_box.xdo("click", 2)
    assert name_after_enter(name_box) == "Zoë two"


def test_a_faulty_value_stays_to_be_mended_and_the_parent_is_unchanged(window, home):
    window.play("minemaze").click("More options")
    window.choose("Speed")
    window.keys(*"123")
    for _ in range(2):
        window.click("Save as variant")
        window.expect("123")
        assert "Title" not in window.lines
    window.keys("BackSpace")
    window.click("Save as variant")
    window.click("OK")
    window.expect("has a card on the first screen")
    variant = tomllib.loads((home / "variants/my-mine-maze.toml").read_text())
    assert variant["options"]["speed"]["default"] == 12
    assert window.arcade.settings.get("games", "minemaze", "options", "speed") == 8


@pytest.mark.parametrize(
    ("typed", "titles"),
    [
        ("eclair", ["Éclair"]),
        ("minesweeper", ["Mad Bomber"]),
        ("mine", ["Mine Maze", "Mad Bomber"]),
    ],
)
def test_a_game_is_found_without_accents_and_by_its_other_names(window, home, typed, titles):
    write(home / "variants/cake.toml", 'id = "cake"\nextends = "minemaze"\ntitle = "Éclair"')
    window.launch().keys(*typed)
    assert [
        line for line in window.lines if line in ("Éclair", "Mad Bomber", "Mine Maze")
    ] == titles
