"""Shapes, wrapped and clickable text, a game's own colours and its title, as a view uses them."""

import io

import pytest
from PIL import Image, ImageSequence

from internals import Animation, Camera, Painter, Round, colors, frame_image, load_arcade
from samples import install_sample, write
from typein import testing

RED = (255, 0, 0)
BLUE = (0, 0, 255)
MENU = """
Rules.moves = lambda *_: ["add", "wait", "rest"]
def draw(self, state, canvas):
    canvas.text(10, 0, "Go", align="centre", on={"choose": "wait"})
    rows = canvas.text(0, 1, "Crawl into the dark tunnel", width=14, on={"choose": "rest"})
    canvas.text(10, 1 + rows, "Up", align="centre", on={"choose": "add"})
Picture.draw = draw
"""
CHOOSE = 'controls.choose.keys = ["space", "click"]\n'


def drawing(calls):
    return f"def draw(self, state, c): {calls}\nPicture.draw = draw"


def frame_of(game):
    return Camera.of(Round.deal(game, {})).frame()


def draw(home, calls, config=""):
    install_sample(home, "art", drawing(calls), config)
    arcade = load_arcade()
    game = arcade.registry.game("art")
    return Painter(game, arcade.themes.get("arcade")), frame_of(game)


def rows_of(frame):
    rows = [[" "] * frame.columns for _ in range(frame.rows)]
    for x, y, letter, _, _ in frame.stamps:
        rows[y][x] = letter
    return ["".join(row) for row in rows]


@pytest.mark.parametrize(
    "shape",
    ["rectangle(0, 0, 9, 5", "rectangle(9, 0, 0, 5", "polygon([(0, 0), (9, 0), (9, 5), (0, 5)]"],
)
def test_a_shape_covers_just_the_cells_between_its_corners(home, shape):
    painter, frame = draw(home, f"c.{shape}, ink='#ff0000', paper='#0000ff')")
    expected = Image.new("RGB", (72, 40), RED)
    expected.paste(BLUE, (1, 1, 71, 39))
    assert frame_image(painter, frame, 1, margin=0) == expected


def test_shapes_are_crisp_and_stop_at_the_edge(home):
    calls = "c.oval(-3, -2.5, 9.3, 7, paper='good'); c.line(0.5, 6, 8, 0.2)"
    painter, frame = draw(home, calls)
    small = frame_image(painter, frame, 1)
    large = frame_image(painter, frame, 3)
    assert large == small.resize(large.size, Image.Resampling.NEAREST)
    assert len(small.getcolors()) == 3
    assert len(small.crop((0, 0, 8, small.height)).getcolors()) == 1


def test_shapes_keep_their_order_among_glyphs_even_in_a_part(home):
    cover = "lambda part: part.rectangle(0, 0, 2, 1, ink=None, paper='#0000ff')"
    calls = f"c.put(0, 0, ' ', paper='#ff0000'); c.part({cover}); c.put(1, 0, ' ', paper='#ff0000')"
    image = frame_image(*draw(home, calls), 1, margin=0)
    assert [image.getpixel((x, 4)) for x in (4, 12)] == [BLUE, RED]


GROWING = (
    "c.oval(0, 0, 4 + state.count % 4, 3, ink='#ff0000', paper='#0000ff'); "
    "c.text(0, 3, 'more words ' * (state.count % 4), width=6)"
)


def test_a_gif_holds_every_picture_of_a_canvas_that_grows_and_shrinks(home):
    painter, _ = draw(home, GROWING)
    round_ = Round.deal(painter.game, {})
    pictures = [frame_image(painter, Camera.of(round_).frame(), 2)]
    while not round_.result:
        round_.ms += 500
        round_.play("player", "add")
        pictures.append(frame_image(painter, Camera.of(round_).frame(), 2))
    animation = Animation.of(round_, painter)
    while animation.add_frame() < 1:
        pass
    frames = ImageSequence.Iterator(Image.open(io.BytesIO(animation.gif())))
    for frame, picture in zip(frames, pictures, strict=True):
        expected = Image.new("RGB", pictures[3].size, painter.rgb("paper"))
        expected.paste(picture)
        assert frame.convert("RGB").tobytes() == expected.tobytes()


def test_a_card_shows_shapes(window, home):
    install_sample(home, "art", drawing(GROWING))
    window.launch().keys(*"counting")
    window.wait(0.3)
    assert {RED, BLUE} <= {color for _, color in window.pixels().getcolors(1 << 24)}


def test_a_shape_on_a_scrolled_board_keeps_its_place_and_stays_in_its_room(window, home):
    calls = (
        "c.rectangle(0, 0, 200, 200, paper='#0000ff'); c.put(0, 0, 'x', on={'add': 'add'}); "
        "c.oval(148, 148, 153, 153, paper='#ff0000'); c.put(150, 150, ' ', on={'add': 'far'})"
    )
    install_sample(home, "art", drawing(calls))
    write(home / "settings.toml", "scanlines = false")
    window.play("art").keys("Up", "Down")
    x, y, w, h = window.game.board.box_of((150, 150))
    pixels = window.pixels()
    assert [pixels.getpixel((x + w // 2 - cells * w, y + h // 2)) for cells in (0, 4)] == [
        RED,
        BLUE,
    ]
    key_bar = pixels.crop((0, pixels.height - 20, *pixels.size))
    assert BLUE not in {color for _, color in key_bar.getcolors(1 << 24)}


@pytest.mark.parametrize(
    ("call", "words"),
    [
        ("line(0, 0, float('nan'), 1)", "within 512 cells, not at nan"),
        ("oval(0, 0, 1e99, 1)", "within 512 cells"),
        ("oval(0, 0, '1', 1)", "a number of cells, not '1'"),
        ("rectangle(0, 0, 1, 1, paper='grene')", "'grene' is not a colour role"),
        ("polygon([(0, 0), (1, 1)])", "three or more"),
        ("polygon([0, 0, 1, 1, 2, 0])", "three or more"),
        ("text(0, 0, 'a', width=0)", "width is a whole number"),
        ("text(0, 0, 'a', align='middle')", "align is 'left'"),
        ("text(0, 0, 'a', on={'poke': 'add'})", "not a control"),
        ("circle(0, 0, 1)", "'Canvas' object has no attribute 'circle'"),
        ("text(0, 0, 'a', colour='ink')", r"with TypeError: Canvas\.text\(\)"),
        ("gauge()", r"with TypeError: Canvas\.gauge\(\)"),
    ],
)
def test_a_wrong_call_is_explained_in_public_names(home, call, words):
    install_sample(home, "art", drawing(f"c.{call}"))
    with pytest.raises(AssertionError, match=words):
        testing.check("art")


@pytest.mark.parametrize(
    ("arguments", "rows"),
    [
        ("0, 0, 'a bb ccccccc\\n\\nd', width=4", ["a bb", "cccc", "ccc ", "    ", "d   "]),
        ("1, 0, 'ab', width=4, align='centre'", ["  ab "]),
        ("0, 0, 'ab', width=4, align='right'", ["  ab"]),
        ("3, 0, 'abc', align='centre'", ["  abc"]),
        ("3, 0, 'abc', align='right'", [" abc"]),
        ("0, 0, ' a  b'", [" a  b"]),
    ],
)
def test_text_is_wrapped_and_aligned_and_counts_its_rows(home, arguments, rows):
    _, frame = draw(home, f"c.status(c.text({arguments}))")
    assert rows_of(frame) == rows
    assert frame.status_text == str(len(rows))


def test_a_games_own_colours_show_in_every_theme_and_a_theme_overrides_them(home):
    own = "[colors]\nsun = 'yellow'\nsea = 'navy'\nfoe = 'danger'\nboss = 'foe'"
    install_sample(home, "art", drawing("c.text(0, 0, 'x', ink='sun')"), own)
    write(home / "variants/more.toml", "id = 'more'\nextends = 'art'")
    write(home / "themes/mine.toml", "game_colors.art.foe = '#123456'")
    arcade = load_arcade()
    game = arcade.registry.game("more")
    for theme in map(arcade.themes.get, arcade.themes.files):
        for role in ("sun", "sea"):
            assert colors.contrast(Painter(game, theme).color(role), theme.color("paper")) >= 3
    plain = Painter(game, arcade.themes.get("arcade"))
    assert (plain.color("sun"), plain.color("boss")) == ("#ffff00", plain.color("danger"))
    assert Painter(game, arcade.themes.get("mine")).color("boss") == "#123456"
    assert b"#123456" in arcade.themes.export("mine")
    testing.check("art")


OWN_COLOUR_IN_ART = """
colors.sea = "#00fffe"
bots.hint = "tip"
glyphs.wave = { art = "s#", colors.s = "sea" }
options.plan = { default = "", board = true }
board = { option = "plan", pieces = { land.sign = ".", water = { sign = "~", paper = "sea" } } }
"""
SEA = (0, 255, 254)


def test_a_games_own_colour_serves_in_art_in_pieces_and_in_marks(window, home):
    tip = "\nBOTS['tip'] = lambda turn: Advice('add', marks={'add': 'sea'})"
    calls = "c.put(0, 0, 'x', on={'add': 'add'}); c.put(2, 0, 'wave' if state.count else 'x')"
    install_sample(home, "art", drawing(calls) + tip, OWN_COLOUR_IN_ART)
    window.play("art")

    def shows_sea():
        return SEA in {color for _, color in window.pixels().getcolors(1 << 24)}

    assert window.round.game.config.board.pieces[1].paper == "sea"
    assert not shows_sea()
    window.click("Hint")
    window.until(shows_sea)
    window.keys("Return")
    assert not window.game.session.advisers.advice and shows_sea()


def test_art_in_a_games_own_colour_can_be_redrawn_in_a_theme(window, home):
    install_sample(home, "art", "BOTS['tip'] = print", OWN_COLOUR_IN_ART)
    window.launch().click("Themes")
    window.click("Copy and edit")
    window.keys("Return")
    window.choose("Preview")
    window.keys("Left")
    window.click("Redraw its pieces…")
    window.keys("Down", "Down", "Right", "Delete", "Escape")
    window.click("Save")
    [saved] = (home / "themes").glob("*.toml")
    theme = load_arcade().themes.get(saved.stem)
    assert theme.glyphs["art", "wave"].pixels == (("sea", "."),)


def test_the_theme_editor_offers_a_games_own_colours(window, home):
    install_sample(home, "art", config="colors.deep_sea = 'aqua'")
    window.launch().click("Themes")
    window.click("Copy and edit")
    window.keys("Return")
    window.choose("Preview")
    window.keys("Left")
    window.choose("Deep sea")
    window.keys("Return")
    window.choose("Red")
    window.keys("Right", "Escape")
    window.click("Save")
    [saved] = (home / "themes").glob("*.toml")
    assert load_arcade().themes.get(saved.stem).game_colors == {("art", "deep_sea"): "#01ffff"}


@pytest.mark.parametrize(
    ("title", "banner"),
    [
        ("Mad Bomber", "═M A D  B O M B E R═"),
        ("Crème", "═C R È M E═"),
        ("Ночная смена", "═НОЧНАЯ СМЕНА═"),
        ("The longest night of the year", "╔THE LONGEST NIGHT O…╗"),
    ],
)
def test_a_variant_has_its_own_title_on_its_frame(home, title, banner):
    variant = f"id = 'mine'\nextends = 'bomber'\ntitle = '{title}'\noptions.columns.default = 10"
    write(home / "variants/mine.toml", variant)
    assert banner in rows_of(frame_of(load_arcade().registry.game("mine")))[0]


@pytest.fixture
def menu(window, home):
    install_sample(home, "cave", MENU, CHOOSE)
    return window.play("cave")


def test_the_arrows_visit_every_line_of_a_menu_from_the_top(menu):
    for key in ("space", "Down", "space", "Down", "space", "Up", "space"):
        menu.keys(key)
    assert menu.moves == ["player wait", "player rest", "player add", "player rest"]


def test_a_click_anywhere_on_a_text_plays_its_move(menu):
    board = menu.game.board
    box = board.box_of((0, 1))
    assert box.w == 7 * box.h  # 14 cells by 2
    menu.click_at(box.right - 1, box.bottom - 1)
    assert menu.moves == ["player rest"]


def test_a_menu_is_spoken_in_words(menu):
    menu.keys("F8", "Down")
    assert menu.voice.said[-1].rstrip(".") == "Crawl into the dark tunnel"


def test_a_menu_is_worked_by_pad(menu):
    menu.press_on_pad("down", "b", "down", "b")
    assert menu.moves == ["player rest", "player add"]


@pytest.mark.parametrize(
    ("base", "words"), [("SpokenView", ["a cave, a bat", "Dug. Squeak."]), ("View", ["", ""])]
)
def test_a_spoken_overlay_adds_to_the_words_that_it_inherits(home, base, words):
    code = f"""
        class Cave(Picture, SpokenView):
            def describe(*_): return "a cave"
            def around(*_): return [(4, 4)]
            def account(*_): return "Dug."
        class Bat(Picture, {base}):
            def describe(*_): return "a bat"
            def account(*_): return "Squeak."
        @hookimpl
        def typein_games():
            config = Path(__file__).with_name("config.toml")
            return [Game(config=config, engine=Rules, view=Cave, overlay=Bat)]
        """
    install_sample(home, "art", code)
    camera = Camera.of(Round.deal(load_arcade().registry.game("art"), {}))
    assert [camera.describe((0, 0)), camera.account(camera.round.state)] == words
    assert camera.around((0, 0)) == [(4, 4)] * camera.is_spoken
