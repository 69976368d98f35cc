import os

import pytest

from internals import mark_as_installed
from pilot_marks import both_windows
from samples import EXAMPLES, install_sample, wheel, write


@both_windows
def test_rebind_three_keys_make_a_theme_restart_and_play_with_both(window, home):
    window.launch().click("Keys")
    window.keys("Left", "Down")
    for key in "zkl":
        window.keys("Return", key, "Down")
    window.keys("Escape")
    window.click("Themes")
    window.click("Copy and edit")
    window.keys("n", "i", "g", "h", "t", "Return", "Left")
    window.choose("Walls")
    window.keys("Return")
    window.type("#123456")
    window.keys("Return", "Escape")
    assert "#123456" in window.colors(), "the preview is live"
    window.click("Redraw its pieces…")
    window.click("Clear")
    window.keys(
        "Home", "Down", "Down", "space", "Right", "space", "Right", "space", "ctrl+z", "Escape"
    )
    window.click("Save")
    assert "[glyphs.minemaze.wall]" in (home / "themes/night.toml").read_text()

    window.play("minemaze").choose("Circle")
    window.keys("Left", "Return")
    window.until_running()
    window.keys("z", "k", "l")
    assert window.moves == ["ball turn", "circle turn", "circle mine"]
    assert "Z Ball turns K Circle turns L Mine" in window.text
    walls = "".join(window.round.state.walls).count("#")
    x, y, width, height = window.game.board.picture_box
    field = window.pixels().crop((x, y, x + width, y + height))
    counts = {color: count for count, color in field.getcolors(1 << 24)}
    redrawn = counts[0x12, 0x34, 0x56] / (2 * 3 * 3)  # two pixels each, at a scale of 3
    assert walls - 20 <= redrawn <= walls  # the players' name tags hide a few


def test_a_clash_offers_a_swap_and_keys_can_be_removed_and_reset(window, typein):
    def keys():
        return typein("config", "get", "games.bomber.keys").json

    window.launch().click("Keys")
    window.keys("Right", "Down", "Return", "space")
    window.expect("is the key of 'Mark'")
    window.click("Swap")
    assert (keys()["reveal"], keys()["mark"]) == (["space", "click"], ["enter", "right-click"])
    window.click("Right-click")
    window.click_at(640, 320, button=2)
    window.click("Swap")
    assert (keys()["mark"], keys()["chord"]) == (["enter", "middle-click"], ["right-click"])
    window.keys("Delete")
    assert keys()["mark"] == ["enter"]
    window.click("Reset", nth=0)
    assert (keys()["reveal"], keys()["mark"]) == (["enter", "click"], ["space"])
    window.click("Reset all")
    window.keys("y")
    assert keys()["mark"] == ["space", "right-click"]


def test_a_player_cannot_lock_themselves_in(window):
    window.launch().click("Keys")
    window.choose("Leave")
    window.keys("Delete", "Delete")
    window.expect("no way out")
    window.keys("Home", "Right", "Down", "Return", "F10")
    window.expect("leaves the game")


def test_a_theme_applies_at_once_in_mid_game_and_to_one_game_alone(window):
    window.launch().keys("Return", "Return", "p")
    window.click("Theme")
    window.click("○  Amber")
    plain = window.colors()
    window.choose("Scanlines")
    window.keys("Right", "Escape", "Escape")
    assert window.is_running and "#0d0700" in plain
    assert {"#0d0700", "#080400"} <= window.colors()
    window.keys("Escape")
    assert "#0f0c1d" in window.colors()


def test_an_edited_theme_is_picked_up_and_a_mistake_keeps_the_last_good_look(window, home):
    file = write(home / "themes/mine.toml", 'colors.paper = "#101010"')
    window.play("bomber", theme="mine")
    write(file, 'colors.paper = "#202020" ')
    window.until(lambda: "#202020" in window.colors())
    for mistake, words in (
        ('colors.paper = "#20202"', "is not a colour"),
        ('colors.paper = "#2', "TOML"),
    ):
        write(file, mistake)
        window.expect(words)
        assert "#202020" in window.colors()


def test_bad_settings_are_named_in_the_window_and_on_stderr(window, home, capsys):
    write(home / "settings.toml", "volume = 99\ntheme = 'pte'")
    window.launch().expect("need a look")
    assert "did you mean 'pet'" in window.top.text
    assert "settings.toml: volume: must be a whole number from 0 to 10" in capsys.readouterr().err


def test_play_goes_on_without_a_disk(window, home, monkeypatch):
    monkeypatch.setenv("TYPEIN_HOME", str(write(home / "a file", "") / "home"))
    window.play("explosion", position="1,-1,0/0,0,0/0,0,0", rules="modern").keys("m")
    window.expect("You can play on")
    window.keys("y", "Return", "1", "1")
    assert window.until_result().winner == "one"


def test_options_presets_limits_and_saving_as_a_variant(window, typein):
    window.launch().keys("space")
    window.click("Options")
    window.keys("Left")
    window.expect("Expert")
    assert typein("config", "get", "games.bomber.options.columns").json == 30
    window.choose("Bombs")
    window.keys("9", "9", "9", "Return")
    window.expect("at most 471")
    window.keys("BackSpace", "BackSpace", "Return")
    window.click("Save as variant")
    window.keys("Return", "Return")
    window.click("Reset")
    window.keys("y", "Escape", "Escape")
    assert typein("config", "get", "games.bomber.options.bombs").json == 15
    window.keys("Return")
    assert (window.round.game.title, window.state["bombs_left"]) == ("My Mad Bomber", 9)


def pick(window, path):
    window.keys("Home")
    window.type(str(path))
    window.keys("Return")


@both_windows
def test_install_disable_and_remove_a_plugin_without_a_restart(window, tmp_path):
    window.launch().click("Get more games")
    window.click("Plugins")
    window.keys("Return")
    pick(window, wheel(tmp_path / "downloads", "one"))
    window.expect("all your rights")
    window.click("Install")
    window.expect("Installing")
    window.expect("Counting one: ready")
    window.keys("Return", "Escape", "Escape", "Return", *["Return"] * 5)
    assert window.until_result().reason == "done"
    window.click("Leave")

    window.click("Get more games")
    window.click("Plugins")
    for action, status in (("Disable", "disabled"), ("Enable", "ok")):
        window.click("one 1.0")
        window.click(action)
        window.expect(f"installed · {status}")
    window.click("one 1.0")
    window.click("Remove")
    window.keys("y", "Escape", "Escape")
    assert "Counting one" not in window.text


def test_an_upgrade_takes_effect_at_once_and_cancel_changes_nothing(window, tmp_path, typein):
    typein("plugin", "install", wheel(tmp_path / "d", "one"), "--yes")
    window.launch().click("Get more games")
    window.click("Plugins")
    for code, cancel in (("Rules.start = lambda *_: State(3)", False), ("time.sleep(999)", True)):
        wheel(tmp_path / "d", "one", code=code)
        window.click("one 1.0")
        window.click("Upgrade")
        window.keys("y")
        if cancel:
            window.expect("Trying it out")
            window.click("Cancel")
        window.expect("Nothing was changed" if cancel else "ready for you")
        window.keys("Return")
    window.keys("Escape", "Escape", "o", "n", "e", "Return")
    assert window.round.state.count == 3


def test_a_variant_and_a_theme_install_from_files(window, tmp_path):
    window.launch().click("Get more games")
    window.click("Plugins")
    window.keys("Return")
    pick(window, EXAMPLES)
    window.click("colosseum.toml")
    window.expect("Colosseum: ready")
    window.keys("Return", "Escape", "Escape")
    window.click("Themes")
    window.click("Install from a file")
    pick(window, write(tmp_path / "My Theme.toml", 'colors.paper = "#330033"'))
    assert "#330033" in window.colors()
    window.click("Share")
    window.click("Export a file")
    window.top.open_folder(tmp_path)
    window.click("Save here")
    assert "#330033" in (tmp_path / "my-theme.typein-theme").read_text()


def test_a_failed_plugin_has_a_card_with_the_cause_and_a_way_out(window, home):
    install_sample(home, "bad", "sys.exit('no')")
    window.launch().expect("tried to end")
    window.click("Remove or mend…")
    window.click("Remove")
    window.keys("y")
    assert "did not load" not in window.text and not os.listdir(home / "plugins")  # noqa: PTH208


def test_fifty_games_scroll_and_typing_filters(window, home):
    for number in range(50):
        write(
            home / f"variants/v{number:02}.toml",
            f'id = "v{number}"\nextends = "bomber"\ntitle = "Variant {number}"',
        )
    window.launch().keys(*["Next"] * 17)
    window.expect("Variant 49")
    assert "Mad Bomber" not in window.text
    window.scroll(-60)
    window.expect("Mad Bomber")
    window.keys("v", "space", "4", "2")
    assert [card.title for card in window.top.cards] == ["Variant 42"]


@pytest.mark.parametrize("place", [0, 1, 2])
def test_the_selected_card_plays_until_the_window_is_behind(window, place):
    window.launch().keys(*["Right"] * place)
    window.until(lambda: window.top.card_pictures.demo and window.top.card_pictures.demo.frame)
    first = window.top.card_pictures.demo.frame
    window.until(lambda: window.top.card_pictures.demo.frame is not first)
    window.lose_focus()
    assert window.is_at_gallery and window.top.card_pictures.demo is None


def test_closing_the_window_keeps_a_theme_and_an_illegible_one_spares_the_menus(window, home):
    window.launch().click("Themes")
    window.click("Copy and edit")
    window.keys("Return")
    window.choose("Background")
    window.keys("Return")
    window.type("#f2eeff")  # the colour of its ink
    window.keys("Return")
    window.launch()
    assert 'paper = "#f2eeff"' in (home / "themes/my-arcade.toml").read_text()
    assert window.pixels().getpixel((0, 0)) == (0x0F, 0x0C, 0x1D)


def test_a_refused_value_does_not_trap_the_focus(window):
    window.launch().keys("space")
    window.click("Options")
    window.keys("Down", "Down", "2", "Down")
    window.expect("Rows: a board of 2×10 holds at most 11 bombs")
    assert window.focused.label == "Columns"


def test_choosing_a_computer_moves_nothing_under_the_mouse(window):
    window.play("minemaze")
    x, y, _, _ = window.box_of("▶", nth=0)
    for _ in range(2):
        window.click_at(x + 8, y + 8)
    assert [seat["player"] for seat in window.top.seats.values()] == ["normal", "person"]


@pytest.mark.parametrize("is_needed_to_load", [True, False])
def test_a_plugin_compiled_for_another_python_says_so_and_is_reinstalled(
    window, typein, home, tmp_path, is_needed_to_load
):
    file = wheel(tmp_path / "wheels", "one")
    typein("plugin", "install", "--yes", file)
    folder = home / "plugins/typein-one"
    write(folder / "speedy-1.0.dist-info/METADATA", "Name: speedy\nVersion: 1.0")
    write(folder / "speedy-1.0.dist-info/WHEEL", "Tag: cp39-cp39-win32")
    if is_needed_to_load:
        write(folder / "sample_one/__init__.py", "import speedy")
    mark_as_installed(folder, file)  # as that Python left it
    assert "speedy was compiled for another Python" in typein("list").err
    window.launch().click("Get more games")
    window.click("Plugins")
    for label in ("one 1.0", "Reinstall", "Install"):
        window.click(label)
    window.expect("Counting one: ready")
    assert typein("list").err == ""
