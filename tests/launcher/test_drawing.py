import string

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from internals import Camera, Painter, Round, colors, font_of, load_arcade, scene
from samples import install_sample, write

THEMES = ["amber", "arcade", "contrast", "dos", "grey", "pet", "ts2068"]


def theme(name):
    library = load_arcade().themes
    return library.get(name), library.problems


@pytest.mark.parametrize("name", THEMES)
def test_every_ink_is_legible_on_every_ground_that_it_meets(name):
    look, problems = theme(name)
    least = 7 if name == "contrast" else 4.5
    pairs = [(ink, ground) for ink in colors.INKS for ground in ("paper", "panel")] + [
        ("ink", one) for one in colors.BACKGROUNDS
    ]
    assert not problems
    assert [pair for pair in pairs if colors.contrast(*map(look.color, pair)) < least] == []


def test_players_differ_in_shape_as_well_as_colour(games):
    for game, first, second in (
        ("explosion", "pip_one", "pip_two"),
        ("minemaze", "ball_n", "circle_n"),
    ):
        assert games[game].config.glyphs[first] != games[game].config.glyphs[second]
    headings = {
        games["minemaze"].config.glyphs[f"{who}_{way}"]
        for who in ("ball", "circle")
        for way in "nesw"
    }
    assert len(headings) == 8


@pytest.mark.parametrize("bold", [False, True])
def test_every_letter_of_a_name_has_a_shape_of_its_own(bold):
    font = font_of(theme("arcade")[0], bold)
    letters = (
        string.ascii_letters + "123456789" + string.punctuation + "ëËŁłéÉñçßИвн李王\ufffd\u0378"
    )
    shapes = {font.cell(letter, 2).tobytes() for letter in letters}
    assert len(shapes) == len(letters)


def test_text_wraps_and_is_cut_to_its_room():
    font = font_of(theme("arcade")[0], False)
    lines = font.wrap("a few words and /one/very/long/path/that/cannot/fit", 60)
    assert max(map(font.width, lines)) <= 60 and "".join(lines).replace(" ", "").startswith(
        "afewwordsand/one"
    )
    assert (
        font.fit("Wraparound Explosion", 50).endswith("…")
        and font.width(font.fit("W" * 99, 50)) <= 50
    )


patches = st.lists(
    st.tuples(
        *[st.sampled_from([-20, 0, 30, 150])] * 2,
        *[st.sampled_from([10, 80])] * 2,
        st.sampled_from([(255, 0, 0), (0, 0, 255)]),
        st.none(),
    ),
    max_size=6,
)


@given(patches, patches, st.randoms())
def test_repainting_the_changes_gives_the_whole_picture(before, extra, random):
    whole, after = (
        scene.Box(0, 0, 200, 200),
        random.sample(before + extra, len(before + extra))[1:] + before[:1],
    )
    picture = scene.compose(before, whole)
    region = scene.changed_region(before, after, whole)
    picture.paste(scene.compose(after, region), region[:2])
    assert picture == scene.compose(after, whole)


def test_glyphs_are_looked_up_in_the_theme_then_the_game_then_the_font(home):
    write(home / "variants/mine.toml", 'id = "mine"\nextends = "minemaze"\nglyphs.wall.char = "W"')
    write(
        home / "themes/base.toml",
        'glyphs.minemaze.mine.char = "1"\nglyphs.minemaze.area.char = "2"',
    )
    write(home / "themes/own.toml", 'extends = "base"\nglyphs.mine.mine.char = "3"')
    arcade = load_arcade()
    painter = Painter(arcade.registry.game("mine"), arcade.themes.get("own"))
    assert [painter.glyph(name).char for name in ("mine", "area", "wall", "x")] == [
        "3",
        "2",
        "W",
        "x",
    ]
    assert painter.glyph("wreck").pixels and painter.glyph("unheard-of") is None
    assert painter.tile("unheard-of", "no-role", None, 1)[0].image.getbbox(), (
        "a visible placeholder"
    )


def test_a_theme_recolours_a_game_and_replaces_letters(typein, home):
    rows = "\n".join(["########"] * 8)
    write(
        home / "themes/red.toml",
        f'extends = "DOS"\n[Colours]\nTitle = "red"\n[font]\nM = """{rows}"""',
    )
    assert typein("screenshot", "bomber", "--theme", "red", "-o", "a.png").err == ""
    picture, frame = (
        Image.open("a.png"),
        Camera.of(Round.deal(load_arcade().registry.game("bomber"), {})).frame(),
    )
    size = picture.width // (frame.columns + 2)
    x = (next(x for x, _, glyph, *_ in frame.stamps if glyph == "M") + 1) * size
    assert picture.crop((x, size, x + size, 2 * size)).getcolors() == [(size * size, (255, 0, 0))]


def test_a_sheet_and_a_parent_are_folded_into_an_export(typein, home, tmp_path):
    sheet = Image.new("RGBA", (16, 8))
    sheet.putpixel((9, 2), (1, 2, 3, 255))
    write(home / "themes/parent.toml", 'extends = "pet"\ncolors.ink = "white"')
    write(
        home / "themes/child.toml",
        'extends = "parent"\nglyphs.minemaze.mine = { sheet = "s.png", area = [8, 0, 8, 8] }',
    )
    sheet.save(home / "themes/s.png")
    before = theme("child")[0]
    assert before.glyphs["minemaze", "mine"].pixels[2][:3] == (".", "#010203", ".")
    assert typein("theme", "export", "child", "-o", "gift.toml").status == 0
    for name in ("child", "parent"):
        assert typein("theme", "remove", name).status == 0
    (home / "themes/s.png").unlink()
    assert typein("theme", "install", tmp_path / "gift.toml").status == 0
    after, problems = theme("gift")
    assert (after.glyphs, after.colors, problems) == (before.glyphs, before.colors, [])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('colors.ink = "gren"', "colors.ink: 'gren' is not a colour (did you mean 'green'?)"),
        ('colors.papr = "red"', "did you mean 'paper'"),
        ('extends = "pett"', "did you mean 'pet'"),
        ('extends = "bad"', "loop"),
        ("version = 2", "newer Type-In Arcade"),
        ('glyphs.bomber.bomb.art = "## #"', "row 2 has 1 pixels"),
        ('glyphs.bomber.bomb.art = "#x"', "'x' has no entry"),
        (f'glyphs.bomber.bomb.art = "{"#" * 65}"', "1 to 64 pixels"),
        ('glyphs.bomber.bom.char = "B"', "did you mean 'bomb'"),
        ('glyphs.bomber.bomb.sheet = "../../x.png"', "own folder"),
        ('glyphs.bomber.bomb.sheet = "bad.toml"', "not a PNG"),
        ('glyphs.bomber.bomb.sheet = "wide.png"', "limit of 2048"),
        ('font.A = "#"', "8 rows"),
    ],
)
def test_check_names_the_file_the_key_and_the_reason(typein, home, text, words):
    file = write(home / "themes/bad.toml", text)
    Image.new("1", (3000, 1)).save(home / "themes/wide.png")
    message = typein("theme", "check", file).refusal
    assert words in message and str(file) in message
    assert typein("screenshot", "bomber", "--theme", "bad", "-o", "a.png").status == 0


def test_extends_has_a_depth_limit(home):
    for number in range(20):
        write(home / f"themes/t{number}.toml", f'extends = "t{number + 1}"')
    assert "limit of 16" in theme("t0")[1][-1]


def test_new_list_and_remove(typein, home):
    assert typein("theme", "new", "Ночь 2", "--from", "amber").status == 0
    (mine,) = [one for one in typein("theme", "list", "--json").json if one["name"] not in THEMES]
    assert mine["title"] == "Ночь 2" and theme(mine["name"])[0].colors == theme("amber")[0].colors
    assert "already" in typein("theme", "new", "PET").refusal
    assert "only your own" in typein("theme", "remove", "pet").refusal
    typein("config", "set", "theme", mine["name"])
    typein("theme", "remove", mine["name"])
    assert typein("config", "get", "theme")[1:] == ('"machine"\n', "")


def test_a_theme_pack_can_come_as_a_plugin(home):
    hook = "typein_themes = hookimpl(lambda: [Path(__file__).with_name('neon.toml')])"
    write(install_sample(home, "pack", hook) / "neon.toml", 'colors.ink = "#123456"')
    assert theme("neon")[0].color("ink") == "#123456"


def test_a_theme_of_1_0_gives_the_third_and_fourth_players_colours_of_its_own(home):
    write(home / "themes/pale.toml", 'colors = { paper = "white", good = "#005500" }')
    themes = load_arcade().themes
    assert themes.get("pale").color("player3") == "#005500"
    assert themes.get("pale").color("player4") == themes.get("arcade").color("player4")


def test_fills_pictures_and_masks_keep_their_colours():
    orange, dot = (255, 128, 0), Image.new("L", (1, 1), 255)
    picture = scene.compose(
        [
            (0, 0, 1, 1, orange, None),
            (1, 0, 1, 1, None, scene.Bitmap(Image.new("RGB", (1, 1), orange))),
            (2, 0, 1, 1, None, scene.Bitmap(Image.new("RGBA", (1, 1), (*orange, 255)))),
            (3, 0, 1, 1, orange, scene.Bitmap(dot)),
        ],
        scene.Box(0, 0, 4, 1),
    )
    assert picture.getcolors() == [(4, orange)]
