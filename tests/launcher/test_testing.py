"""`typein.testing` gives an author's tests an engine and pictures."""

import runpy

import pytest

from samples import install_sample, tree, write
from typein import Game, OptionError, Rng, testing

DRAWING = """
    def draw(self, state, canvas):
        canvas.text(0, 0, "n" * self.engine.options["n"])
        canvas.put(1, 1, "block", ink="#ff0000")
        canvas.gauge("Count", state.count)
    Picture.draw = draw
"""
CONFIG = "options.n = { default = 2 }\nglyphs.block.art = '''\n" + "########\n" * 8 + "'''"


def test_an_engine_has_the_defaults_under_the_given_options(tmp_path):
    defaults = testing.engine("explosion").options
    assert testing.engine("explosion", size=3).options == defaults | {"size": 3}
    config = write(tmp_path / "x.toml", 'id = "x"\nextends = "explosion"\noptions.size.default = 5')
    assert testing.engine(Game(config=config)).options == defaults | {"size": 5}


@pytest.mark.parametrize(
    ("game", "options", "words"),
    [
        ("explosoin", {}, "'explosoin' is not a game"),
        ("explosion", {"sise": 3}, "'sise' is not an option"),
        ("explosion", {"size": 999}, "size: "),
        (Rng, {}, "a Game or a game's id"),
    ],
)
def test_a_wrong_id_or_option_is_named(game, options, words):
    with pytest.raises(ValueError, match=words):
        testing.engine(game, **options)


def test_an_engine_s_own_refusal_is_passed_on():
    with pytest.raises(OptionError):
        testing.engine("bomber", layout="**/*")


def test_a_state_is_drawn_as_text_and_as_an_image_and_nothing_is_stored(home):
    install_sample(home, "one", DRAWING, CONFIG)
    rules = testing.engine("one")
    before = tree(home)
    picture = testing.picture("one", rules.play(rules.start(Rng(0)), "player", "add"), n=3)
    assert picture.text == "nnn\n b\nCount 1"
    image = picture.image("dos", scale=2)
    assert image.size == (48, 32)
    assert image.getpixel((20, 20)) == (255, 0, 0)
    assert tree(home) == before
    with pytest.raises(ValueError, match="'doss' is not a theme"):
        picture.image("doss")


def test_a_state_is_drawn_for_a_viewer(home):
    code = "Picture.draw = lambda self, state, canvas: canvas.text(0, 0, str(canvas.viewer))"
    install_sample(home, "one", code, "hidden_information = true")
    state = testing.engine("one").start(Rng(0))
    assert testing.picture("one", state).text == "None"
    assert testing.picture("one", state, viewer="player").text == "player"
    with pytest.raises(ValueError, match="'third' is not a seat"):
        testing.picture("one", state, viewer="third")


@pytest.mark.parametrize("extends", [[], ["--extends", "explosion"]])
def test_a_new_project_s_own_tests_pass(typein, tmp_path, monkeypatch, extends):
    name = "offshoot" if extends else "seedling"
    assert typein("plugin", "new", name, *extends).status == 0
    monkeypatch.syspath_prepend(tmp_path / name)
    names = runpy.run_path(str(tmp_path / name / "test_game.py"))
    names["test_a_new_game_is_not_over"]()
    names["test_the_opening_is_drawn"]()
    assert names["GAME"].config.is_file()


def test_shapes_are_in_the_text_and_the_image(home):
    shape = "canvas.oval(0, 0, 3, 2, paper='#00ff00')"
    install_sample(home, "one", f"Picture.draw = lambda self, state, canvas: {shape}")
    picture = testing.picture("one", testing.engine("one").start(Rng(0)))
    assert picture.text.strip() == "oval 0 0 3 2"
    assert picture.image().getpixel((12, 8)) == (0, 255, 0)
