"""The canvas shows what Pillow composes from the same patches, and keeps no more than it needs."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageChops, ImageGrab

from internals import MOST_PHOTOS, Surface, open_root, photo_of, scene
from pilot_marks import real_window

SIDE = 60
MASK = scene.Bitmap(
    Image.linear_gradient("L").resize((20, 20)).rotate(30).point(lambda v: 255 * (v > 99))
)
TWO_TONE = scene.Bitmap(MASK.image.convert("1"))
PICTURE = scene.Bitmap(Image.radial_gradient("L").resize((20, 20)).convert("RGB"))
SPRITE = scene.Bitmap(MASK.colored((10, 200, 90)))

places = st.sampled_from([-7, 0, 13, 31, 50])
lengths = st.sampled_from([0, 1, 25, 80])
colors = st.sampled_from([(255, 128, 0), (3, 40, 251)])
fills = st.sampled_from([None, scene.Veil(b"\xc8"), scene.Veil(b"\0\0\x60")])
looks = st.sampled_from(
    [((255, 128, 0), MASK), ((9, 9, 200), TWO_TONE), (None, PICTURE), (None, SPRITE)]
)
patches = st.one_of(
    st.tuples(places, places, lengths, lengths, colors, fills),
    st.builds(lambda x, y, look: (x, y, 20, 20, *look), places, places, looks),
)


@pytest.fixture
def surface(display):
    root = open_root()
    root.geometry(f"{SIDE}x{SIDE}+0+0")
    surface = Surface(root, (SIDE, SIDE))
    surface.canvas.wait_visibility()
    yield surface
    surface.close()
    root.destroy()


def test_any_picture_can_follow_any_other(surface):
    @settings(max_examples=30)
    @given(st.lists(patches, max_size=8), st.randoms())
    def check(some, random):
        for order in (some, random.choices(some, k=len(some))):
            picture = [(0, 0, SIDE, SIDE, (90, 90, 90), None), *order]
            surface.show(picture)
            surface.canvas.update()
            surface.canvas.winfo_pointerxy()
            seen = ImageGrab.grab((0, 0, SIDE, SIDE))
            assert seen.tobytes() == scene.compose(picture, scene.Box(0, 0, SIDE, SIDE)).tobytes()

    check()


@pytest.mark.parametrize(("are_kept", "most"), [(True, MOST_PHOTOS), (False, 2)])
def test_photos_and_items_do_not_pile_up(surface, are_kept, most):
    before = len(surface.canvas.image_names())
    kept = []
    for _ in range(2 * MOST_PHOTOS):
        bitmap = scene.Bitmap(PICTURE.image)
        if are_kept:
            kept.append(bitmap)
        surface.show([(0, 0, 20, 20, None, bitmap)])
    assert len(surface.canvas.image_names()) - before <= most
    assert len(surface.canvas.find_all()) == 1


def test_a_mask_keeps_every_opacity_as_a_photo(surface, tmp_path):
    mask = Image.frombytes("L", (51, 5), bytes(range(1, 256)))
    photo_of(mask, surface.canvas, (9, 200, 77)).write(tmp_path / "photo.png", "png")
    with Image.open(tmp_path / "photo.png") as written:
        assert written.tobytes() == scene.Bitmap(mask).colored((9, 200, 77)).tobytes()


def assert_looks_as_composed(window):
    seen = window.pixels()
    composed = scene.compose(window.driver.surface.shown, scene.Box(0, 0, *seen.size))
    assert ImageChops.difference(seen, composed).getbbox() is None, window.text


@real_window
@pytest.mark.parametrize("game", ["bomber", "explosion", "minemaze"])
def test_a_game_looks_as_composed_under_scan_lines_and_dialogs(window, typein, game):
    typein("config", "set", "scanlines", "true")
    window.play(game)
    for key in ("Return", "Left", "p", "F1"):
        window.keys(key)
        assert_looks_as_composed(window)


@real_window
def test_effects_look_as_composed(window, typein):
    typein("config", "set", "scanlines", "true")
    window.play("bomber", layout="*.../....").click_cell("reveal 1 1")
    assert_looks_as_composed(window)
    window.until_result()
    assert_looks_as_composed(window)
    window.play("bomber", layout="*.").click_cell("reveal 1 2")
    window.until_result()
    window.wait(0.3)
    assert_looks_as_composed(window)


@real_window
def test_menus_look_as_composed_and_so_does_a_panned_screen(window, typein):
    typein("config", "set", "scanlines", "true")
    window.launch().keys("space")
    assert_looks_as_composed(window)
    window.keys("Escape")
    window.click("Themes")
    assert_looks_as_composed(window)
    typein("config", "set", "text_size", "300")
    window.launch().resize(640, 480)
    window.launcher.routes.open_editor(window.arcade.registry.game("bomber"))
    for key in ("Down", "Next", "Next"):
        window.keys(key)
        assert_looks_as_composed(window)
    assert any(window.launcher.shell.display.pan(window.top).offset)


@real_window
def test_moving_the_cursor_reuses_the_items_and_leaks_no_commands(window):
    window.play("bomber").keys("Left", "Right")
    window.until(lambda: window.driver.drop_target.is_ready)
    items = set(window.driver.surface.canvas.find_all())
    commands = len(window.root.tk.call("info", "commands"))
    window.keys(*["Left", "Right"] * 10)
    assert set(window.driver.surface.canvas.find_all()) == items
    assert len(window.root.tk.call("info", "commands")) < commands + 10  # timers come and go
