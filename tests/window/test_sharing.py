"""Drawing a board, sending it to a friend, and each day's challenge."""

import codecs
import zipfile
from datetime import date

import pytest

from internals import Challenge, share_code
from pilot_marks import both_windows
from samples import ROOT, write

VARIANT = 'id = "tiny"\ntitle = "Tiny"\nextends = "bomber"\n[options.rows]\ndefault = 4\n'


def from_page(window, game, entry):
    window.launch().keys(*game[:4])
    window.click("Game page")
    window.click(entry)
    return window.top


def middle(editor, spot):
    box = editor.drawing_view.box_of(spot)
    return box.x + box.w // 2, box.y + box.h // 2


def drag(window, start, end, button="click"):
    editor = window.top
    window.mouse_down(*middle(editor, start), button)
    window.point_at(*middle(editor, end))
    window.mouse_up(*middle(editor, end), button)


def clear_the_field(window, seconds):
    window.wait(seconds)
    played = window.round
    for square in sorted(set(range(len(played.state.board))) - played.state.bombs):
        place = "{} {}".format(*(number + 1 for number in divmod(square, played.engine.columns)))
        if not played.objection("player", f"mark {place}"):
            window.game.session.play("player", f"reveal {place}")
    window.until_result()


def mark_a_bomb(window):
    row, column = divmod(min(window.round.state.bombs), window.round.engine.columns)
    window.click_cell(f"reveal {row + 1} {column + 1}", button=3)


def move_house(monkeypatch, tmp_path):
    monkeypatch.setenv("TYPEIN_HOME", str(tmp_path / "friend"))


@both_windows
def test_an_arena_is_drawn_copied_pasted_in_a_second_home_and_played(window, monkeypatch, tmp_path):
    editor = from_page(window, "maze", "Draw a board")
    window.keys("m", "l")
    window.click_at(*middle(editor, (3, 3)))
    window.keys("Return", "Right", "Right", "Return")
    window.click("Share")
    window.expect("Share code copied")
    code = window.launcher.shell.stack.clipboard()
    window.quit()

    move_house(monkeypatch, tmp_path)
    window.launch().type(f"Try my arena!\n{code[:40]}\n{code[40:]} Good luck")
    window.until_running()
    assert window.round.state.walls[3] == "#..###............###..#"
    window.until(lambda: window.round.step > 2, hurry=True)


def test_a_drag_is_one_stroke_and_the_right_button_erases(window):
    editor = from_page(window, "bomber", "Draw a board")
    window.expect("needs at least one bomb")
    drag(window, (0, 0), (3, 0))
    drag(window, (1, 0), (1, 1), "right-click")
    assert editor.draft.text.startswith("*.**....../")
    window.expect("ready to play")
    window.keys("ctrl+z", "ctrl+z")
    assert "*" not in editor.draft.text
    window.keys("ctrl+y")
    assert editor.draft.text.startswith("****....../")


def test_a_fault_is_shown_where_it_lies_and_stops_testing_and_sharing(window):
    editor = from_page(window, "explosion", "Draw a board")
    box = editor.drawing_view.box_of((0, 0))
    window.keys("3", "Return", "Right", "Return", "Down", "Down")
    faulty, sound = (
        window.pixels().crop((x, box.y, x + box.w, box.bottom)) for x in (box.x, box.right)
    )
    window.expect("Row 1, column 1 holds at most 1")
    assert len(faulty.getcolors()) > len(sound.getcolors())
    window.keys("t", "ctrl+c")
    assert window.top is editor and not window.driver.clipboard()


def test_one_key_tests_a_drawing_and_nothing_of_the_test_is_stored(window, home):
    from_page(window, "explosion", "Draw a board")
    window.keys("Return", "t", "Return")
    assert window.round.options["position"].startswith("1,0,0,0/") and window.moves
    window.wait(2)
    window.keys("Escape")
    assert window.top.title == "Draw a board" and not list(home.glob("saves/*"))


def test_a_draft_is_on_disk_after_each_stroke_and_outlives_a_new_board(window, home):
    editor = from_page(window, "maze", "Draw a board")
    window.keys(
        "Down", "Down", "shift+Right", "shift+Right", "Tab", "Down", "Down", "Down", "9", "Return"
    )
    drawn = editor.draft.text
    assert (
        drawn.split("/")[2] == "###.....#" and drawn in (home / "drafts/minemaze.toml").read_text()
    )
    assert from_page(window, "maze", "Draw a board").draft.text == drawn
    window.click("More")
    window.click("Start a new board")
    assert (
        window.top.draft.text != drawn
        and drawn in (home / "drafts/minemaze.toml.replaced-1").read_text()
    )


def test_a_drawing_becomes_a_card_and_a_file_that_opens_again(window, tmp_path):
    from_page(window, "bomber", "Draw a board")
    window.keys("Return")
    window.click("More")
    window.click("Save as variant")
    window.keys("Return")
    assert (
        window.arcade.registry.game("my-mad-bomber").config.defaults["layout"].startswith("*....")
    )
    window.keys("Escape")
    window.click("More")
    window.click("Export: Minesweeper board")
    window.choose("Folder")
    window.type(str(tmp_path))
    window.keys("Return")
    window.click("Save here")
    window.drop(tmp_path / "bomber-board.mbf")
    assert window.round.state.bombs == {0}


def test_a_pack_of_levels_is_drawn_level_by_level(window, typein):
    typein("plugin", "install", "--editable", "--yes", ROOT / "plugins/examples/dockyard")
    editor = from_page(window, "dockyard", "Draw a board")
    window.keys("3")
    window.click_at(*middle(editor, (5, 3)))
    window.keys("4", "Right", "Return")
    window.click("More")
    window.click("Add a level")
    window.click("Share")
    window.expect("A level needs a crate")
    assert editor.draft.level == 1
    window.keys("ctrl+z", "t", "Right")
    assert window.until_result().winner == "player"


def test_a_finished_games_code_gives_the_same_board_and_the_result_to_beat(
    window, monkeypatch, tmp_path
):
    window.play("bomber").click_cell("reveal 2 7")
    bombs = window.round.state.bombs
    clear_the_field(window, 4)
    window.click("More")
    window.click("Share")
    code = window.driver.clipboard()

    window.quit()
    move_house(monkeypatch, tmp_path)
    window.launch().click("Settings")
    window.type(code)
    assert window.round.state.bombs == bombs
    window.expect("To beat: 4.00 s.")
    mark_a_bomb(window)
    clear_the_field(window, 2)
    window.expect("You have beaten it!")
    assert "A new record" not in window.text


def test_a_game_with_a_hint_carries_no_result(window):
    window.play("bomber").keys("Return", "h")
    clear_the_field(window, 1)
    window.click("More")
    window.click("Share")
    assert share_code.read(window.driver.clipboard()).to_beat is None


def test_a_pasted_variant_asks_first_and_then_plays(window):
    code = share_code.write(VARIANT)
    window.launch().type(code)
    window.expect("no program code")
    assert "tiny" not in window.arcade.registry.games
    window.click("Install and play")
    assert (window.round.game.id, window.round.engine.rows) == ("tiny", 4)


def test_a_code_that_cannot_be_played_says_why_and_costs_no_game_in_play(window):
    window.play("bomber").keys("Return")
    for text, cause in [
        (share_code.write(Challenge("snake")), "Look for it under Get more games"),
        (share_code.write(Challenge("bomber"))[:-3], "cut short"),
        (share_code.write(Challenge("bomber", {"rows": 900})), "rows: must be a whole number"),
    ]:
        window.type(text)
        window.expect(cause)
        window.keys("Escape")
    assert window.top is window.game and window.moves


def test_a_board_pasted_into_a_text_box_stays_text(window):
    from_page(window, "bomber", "Options")
    window.choose("Name")
    window.type("*.../..../....")
    window.keys("Return")
    assert window.top.seats["player"]["name"] == "*.../..../...."


def test_dropped_files_are_each_opened_or_refused(window, tmp_path):
    write(tmp_path / "night.typein-theme", 'title = "Night"\nextends = "dos"')
    write(tmp_path / "letter.txt", "Dear friend")
    window.launch().drop(tmp_path / "letter.txt", tmp_path / "night.typein-theme")
    window.expect("letter.txt: is not a kind of file")
    window.keys("Return")
    window.click("Install and use")
    assert window.view.theme.title == "Night"


def test_todays_challenge_reaches_the_calendar_even_after_a_restart(window):
    from_page(window, "bomber", "Today's challenge")
    window.keys("Return")
    mark_a_bomb(window)
    window.wait(3)
    window.launch().click("Continue")
    clear_the_field(window, 2)
    from_page(window, "bomber", "Today's challenge")
    rows = {node.label: node.value for node in window.nodes if node.value}
    assert (rows[date.today().isoformat()], rows["Days in a row"]) == ("5.00 s ★", "1")


def test_edit_goes_on_with_the_drawing_of_an_editor_that_is_still_open(window):
    editor = from_page(window, "bomber", "Draw a board")
    window.keys("Return")
    own = editor.draft.text
    window.type(share_code.write(Challenge("bomber", {"layout": "*../.../..."})))
    window.click_cell("reveal 1 1")
    window.until_result()
    window.click("More")
    window.click("Edit")
    window.keys("Return")  # the question's default keeps the drawing
    assert editor.draft.text == own
    window.keys("Escape")
    window.click("More")
    window.click("Edit")
    window.click("Replace")
    window.keys("Right", "Return", "Escape")
    window.click("Leave")
    assert window.top is editor and editor.draft.text == "**./.../..."
    window.keys("ctrl+z", "ctrl+z")
    assert editor.draft.text == own


def test_a_stroke_ends_when_something_covers_the_editor(window):
    editor = from_page(window, "bomber", "Draw a board")
    window.mouse_down(*middle(editor, (0, 0)))
    window.type(share_code.write(VARIANT))
    window.click("Cancel")
    window.point_at(*middle(editor, (5, 0)))
    assert editor.brush.drawing.text.count("*") == 1


@pytest.mark.parametrize("shared", [Challenge("bomber", seed=1), VARIANT], ids=["game", "variant"])
def test_a_code_pasted_twice_opens_once(window, shared):
    gallery = window.launch().top
    window.type(share_code.write(shared))
    window.type(share_code.write(shared))
    window.keys("Escape")
    assert window.top is gallery


def test_a_code_pasted_over_its_own_paused_game_goes_on_with_it(window):
    window.launch().type(code := share_code.write(Challenge("bomber", seed=1)))
    screen = window.game
    window.keys("Return", "p")
    window.type(code)
    assert window.top is screen and window.moves


def test_the_save_of_the_game_on_show_opens_no_second_game(window, home):
    window.play("bomber").keys("Return")
    window.wait(2)
    [save] = home.glob("saves/*.typein")
    window.drop(save)
    assert len(window.screens) == 1


def test_a_board_from_elsewhere_is_not_called_the_players_own(window):
    from_page(window, "explosion", "Today's challenge")
    window.keys("Return")
    assert window.round.options["position"] and "Your own" not in window.text


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("board.txt", "*...\n....\n....", "A shared game"),
        ("night.toml", 'title = "Night"\nextends = "dos"', "This is a theme"),
        ("../sea.hex", "001020\n3060a0\n80c0e0\nffffff", "This is a theme"),
        ("tiny.toml", VARIANT, "no program code"),
        ("letter.txt", "Dear friend", "mail.zip: is not a kind of file"),
    ],
)
def test_a_file_that_mail_has_zipped_opens_as_itself(window, tmp_path, name, content, words):
    with zipfile.ZipFile(tmp_path / "mail.zip", "w") as packed:
        packed.writestr(name, content)
    window.launch().drop(tmp_path / "mail.zip")
    assert words in getattr(window.top, "text", window.text)
    window.keys("Return")
    assert "That did not" not in window.text


def test_a_save_opens_after_an_editor_has_given_it_a_byte_order_mark(window, home, tmp_path):
    window.play("bomber").keys("Return")
    window.launch()
    [save] = home.glob("saves/*.typein")
    (tmp_path / "copy.typein").write_bytes(codecs.BOM_UTF8 + save.read_bytes())
    window.drop(tmp_path / "copy.typein")
    assert window.moves


def test_a_variant_never_offers_to_replace_a_game_with_code(window):
    window.launch().type(share_code.write('id = "bomber"\nextends = "explosion"'))
    window.expect("no program code")
    assert "replace" not in window.text
