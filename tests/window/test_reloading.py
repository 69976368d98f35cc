"""An author edits a plugin while its game is open."""

import tomllib

import pytest

from samples import install_sample, link, project

GLYPHS = "\n# My hero.\n[glyphs.hero]\nart = '''\n#.\n.#\n'''\n\n[glyphs.foe]\nchar = 'x'\n"


@pytest.fixture
def source(home, tmp_path):
    folder = project(tmp_path / "work", "one", config=GLYPHS)
    link(home, folder.parent)
    return folder / "__init__.py"


@pytest.fixture
def save(window, source):
    """With a game of two moves on screen."""
    window.play("one").keys("Return", "Return")
    window.wait(1)
    as_it_was = source.read_text()

    def save(old, new):
        assert old in as_it_was
        source.write_text(as_it_was.replace(old, new))
        window.wait(1)

    return save


def test_a_save_reloads_the_game_at_the_same_position(window, save, home):
    save("state.count + 1", "state.count + 2")
    window.expect("Reloaded.")
    assert window.round.state.count == 2
    window.keys("Return", "p")
    assert window.round.state.count == 4 and len(list(home.glob("saves/*"))) == 1


def test_a_state_of_a_new_shape_is_reached_by_the_same_moves(window, save):
    save("count", "total")
    assert window.round.state.total == 2


@pytest.mark.parametrize(
    ("mistake", "words"),
    [("str(state.count", "SyntaxError"), ("str(state.cont)", "AttributeError")],
)
def test_a_mistake_shows_its_line_and_the_next_save_mends_it(window, save, mistake, words):
    save("str(state.count)", mistake)
    assert words in window.top.text and "__init__.py:18" in window.top.text
    assert "Mend it and save" in window.top.text
    window.keys("Return")
    save("str(state.count)", "f'<{state.count}>'")
    assert window.top is window.game and window.board_text == "<2>"


def test_a_glyph_drawn_in_the_editor_is_saved_to_the_project(window, source):
    config = source.with_name("config.toml")
    window.launch().launcher.routes.open_themes(window.arcade.registry.game("one"))
    for label in ("Copy and edit", "OK", "Redraw its pieces…", "Clear", "Save to the project"):
        window.click(label)
    glyphs = tomllib.loads(config.read_text())["glyphs"]
    assert glyphs["hero"]["art"].split() == ["..", ".."] and glyphs["foe"] == {"char": "x"}
    assert "# My hero." in config.read_text()


@pytest.mark.parametrize("is_continued", [False, True])
def test_two_people_cannot_undo_a_race_between_its_heats(window, home, typein, is_continued):
    code = "Rules.delay = lambda self, state: None if state.count else 500"
    install_sample(home, "race", code, "seats.player = {}\nseats.rival = {}")
    assert typein("config", "set", "games.race.seats.rival.player", "person").status == 0
    window.play("race").until_running()
    window.keys("Return")
    if is_continued:
        window.play("race").click("Continue")
    window.keys("ctrl+z")
    assert len(window.moves) == 1


def test_a_save_during_the_opening_questions_is_played(window, home, tmp_path):
    asks = "options.size = { default = 3, ask = true }"
    source = project(tmp_path / "work", "one", config=asks) / "__init__.py"
    link(home, source.parents[1])
    window.play("one").wait(1)
    source.write_text(source.read_text().replace("state.count + 1", "state.count + 2"))
    config = source.with_name("config.toml")
    config.write_text(config.read_text().replace("options.size", "options.length"))
    window.expect("Length")
    window.keys("Return", "Return")
    assert window.round.state.count == 2


def test_the_opening_questions_come_back_once_a_mistake_is_mended(window, home, tmp_path):
    asks = "options.size = { default = 3, ask = true }"
    source = project(tmp_path / "work", "one", config=asks) / "__init__.py"
    link(home, source.parents[1])
    window.play("one").wait(1)
    as_it_was = source.read_text()
    source.write_text(as_it_was + "(")
    window.expect("Mend it and save")
    source.write_text(as_it_was)
    window.expect("Size")


def test_a_menu_that_was_open_during_a_save_starts_the_new_code(window, source):
    window.launch().keys("Right", "Right", "Right", "space")
    window.wait(1)
    source.write_text(source.read_text().replace("state.count + 1", "state.count + 2"))
    window.expect("Reloaded one.")
    window.keys("Return", "Return")
    assert window.round.state.count == 2
