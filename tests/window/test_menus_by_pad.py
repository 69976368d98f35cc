"""The gallery and the menus, with a gamepad alone."""

from internals import open_storage
from screen_walk import ARENA, round_in_progress


def reach(window, label, button="rb"):
    for _ in range(40):
        if any(node.has_focus and node.label == label for node in window.nodes):
            return
        window.press_on_pad(button)
    raise LookupError(f"no {label!r} in {window.text}")


def choose(window, label, button="rb"):
    reach(window, label, button)
    window.press_on_pad("a")


def test_a_level_is_started_from_its_games_page(window):
    window.launch().press_on_pad("x")
    choose(window, "Expert")
    assert window.round.options["bombs"] == 99


def test_a_page_with_a_save_offers_a_new_game_too(window):
    played, storage = (
        round_in_progress(window.launch().arcade.registry.game("bomber")),
        open_storage(),
    )
    storage.save(played, storage.new_save_file(played))
    storage.close()
    window.launch().press_on_pad("x")
    choose(window, "New game")
    assert window.is_at_game
    assert not any(screen.round.log for screen in window.game_screens)


def test_every_place_is_reached_and_left_and_names_no_key(window):
    gallery = window.launch().top
    for place in ("Get more games", "Players", "Themes", "Keys", "Settings"):
        choose(window, place)
        assert window.top is not gallery
        assert not {"Enter", "Esc", "Tab", "Space", "A-Z"} & set(window.lines), place
        window.press_on_pad("b")
        assert window.top is gallery


def test_one_button_tests_a_drawing(window):
    window.launch().launcher.routes.open_editor(window.arcade.registry.game("minemaze"), ARENA)
    window.press_on_pad("down")
    assert "Start Test" in window.text
    window.press_on_pad("start")
    assert window.is_at_game


def test_a_board_is_drawn_undone_and_tested(window):
    window.launch().launcher.routes.open_editor(window.arcade.registry.game("minemaze"), ARENA)
    draft = window.top.draft
    before = draft.text
    window.press_on_pad("down", "right", "a")
    assert draft.text != before
    assert (window.focused.label, window.focused.value) == ("Row 2, column 2", "Wall")
    window.press_on_pad("lb")
    assert draft.text == before
    window.press_on_pad("rb")
    choose(window, "▶ Test", "down")
    assert window.round.game.id == "minemaze"


def test_a_theme_is_copied_recoloured_and_saved(window):
    window.launch()
    choose(window, "Themes")
    choose(window, "Copy and edit")
    choose(window, "OK")
    draft = window.top.draft
    choose(window, "Dialogs")
    window.press_on_pad("down", "right")
    swatch = window.focused.label
    window.press_on_pad("a", "b")
    choose(window, "Save")
    assert draft.is_saved and draft.overrides.colors["panel"] == swatch


def test_a_glyph_is_painted_and_its_grid_can_be_left(window):
    window.launch()
    choose(window, "Themes")
    choose(window, "Copy and edit")
    choose(window, "OK")
    choose(window, "Redraw its pieces…")
    window.press_on_pad("down", "down", "right", "y")
    assert (window.focused.label, window.focused.value) == ("Row 1, column 2", "Eraser")
    window.press_on_pad("x")
    assert window.focused.value == "The game's colour"
    choose(window, "Done")
    window.expect("COLOURS")


def test_the_shop_is_filtered_and_a_theme_installed(window):
    window.launch()
    choose(window, "Get more games")
    choose(window, "Themes")
    window.press_on_pad("down", "a")
    window.expect("Use it")
    assert window.find_all("card")[0].has_focus
