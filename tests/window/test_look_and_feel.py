"""What answers a player, and what must not be given away."""

import pytest

from internals import (
    CLUE_INKS,
    Camera,
    GlyphEditor,
    Painter,
    Preview,
    Round,
    ThemeDraft,
    load_arcade,
)
from pilot_marks import real_window
from samples import install_sample, write

CHAIN = {"position": "1,2,0/0,0,0/0,0,-1", "size": 3, "first": "one"}


def pictures(window, seconds):
    seen = set()
    for _ in range(round(seconds / 0.05)):
        window.wait(0.05)
        seen.add(tuple(window.driver.picture))
    return len(seen)


def test_counters_fly_within_a_wave_and_then_all_is_still(window, typein):
    typein("config", "set", "games.explosion.seats.two.player", "person")
    window.play("explosion", **CHAIN).keys("1", "1")
    assert pictures(window, 0.2) == 4 and window.round.step == 1
    window.wait(2)
    assert pictures(window, 0.5) == 1


@pytest.mark.parametrize(("reduce_motion", "moves"), [(False, True), (True, False)])
def test_a_win_is_celebrated_unless_motion_is_reduced(window, typein, reduce_motion, moves):
    typein("config", "set", "reduce_motion", reduce_motion)
    window.play("bomber", layout=".*").keys("Left", "Return")
    window.until_result()
    assert (pictures(window, 0.5) > 1) is moves


def test_a_game_goes_on_without_effects_that_fail(window, home):
    install_sample(home, "foggy", "Picture.effects = lambda *_: 1 / 0")
    window.play("foggy").keys(*["Return"] * 5)
    assert window.until_result().reason == "done"


def test_explosion_s_grid_takes_most_of_the_height(window):
    for size in (3, 4):
        window.play("explosion", size=size, first="one")
        assert size * window.game.board.box_of(window.game.board.cursor).h >= 2 / 3 * 720


@pytest.mark.parametrize("theme", ["arcade", "dos", "ts2068", "contrast", "grey"])
def test_each_clue_has_a_colour_of_its_own(theme):
    arcade = load_arcade()
    painter, colors = Painter(arcade.registry.game("bomber"), arcade.themes.get(theme)), set()
    for clue in range(1, 9):
        tile = painter.tile(f"clue{clue}", CLUE_INKS[clue], "paper", 1)[0].image
        colors.add(sorted(tile.getcolors())[-2][1])
    assert len(colors) == 8


def square_pixels(window, square):
    board = window.game.board
    box = board.box_of(board.frame.cell_by_move[f"reveal {square}"])
    return window.pixels().crop((box.x, box.y, box.right, box.bottom))


def test_a_defused_bomb_has_no_colour_of_the_two_beside_it(window):
    window.play("bomber", layout="*.*")
    window.click_cell("reveal 1 2")
    green = (0x55, 0xFF, 0x55)
    assert green in [color for _, color in square_pixels(window, "1 2").getcolors()]
    assert green not in [color for _, color in square_pixels(window, "1 1").getcolors()]


def test_the_odds_have_heat_and_leave_flags_in_view(window):
    window.play("bomber", layout="*.../..../...*/*...")
    window.click_cell("reveal 1 4")
    window.click_cell("mark 1 1", button=3)
    flag = square_pixels(window, "1 1")
    window.keys("o")
    overlay = window.game.session.advisers.overlay
    window.until(lambda: overlay.advice)
    above_the_bar = 0, 0, flag.width, flag.height * 3 // 4
    assert square_pixels(window, "1 1").crop(above_the_bar) == flag.crop(above_the_bar)

    def bar_length(move):
        pixels = square_pixels(window, move.removeprefix("reveal "))
        row = pixels.height * 7 // 8
        return [pixels.getpixel((x, row)) for x in range(pixels.width)].count((0xFF, 0x63, 0x63))

    by_heat = sorted(overlay.advice.labels, key=overlay.advice.heat.get)
    lengths = list(map(bar_length, by_heat))
    assert lengths == sorted(lengths) and lengths[0] < lengths[-1]


def test_a_frame_that_reuses_parts_is_the_frame_that_a_new_camera_takes(games):
    played = Round.deal(games["bomber"], {}, seed=1)
    camera = Camera.of(played)
    for move in ("mark 1 1", "reveal 5 5", "mark 1 1", "reveal 10 10"):
        before = camera.frame(pointed=(1, 1), pressed="chord 2 2")
        played.play("player", move)
        reused = camera.frame(pointed=(3, 5))
        fresh = Camera.of(played).frame(pointed=(3, 5))
        for name in ("stamps", "targets", "keys_only", "columns", "rows"):
            assert getattr(reused, name) == getattr(fresh, name)
        assert any(part in before.parts.values() for part in reused.parts.values())


def test_only_a_theme_that_extends_arcade_has_its_glyphs(home):
    write(home / "themes/plain.toml", 'colors.paper = "#000000"')
    write(home / "themes/fancy.toml", 'extends = "arcade"')
    themes = load_arcade().themes
    assert not themes.get("plain").glyphs
    assert themes.get("fancy").glyphs == themes.get("arcade").glyphs != {}


def test_a_variant_wears_the_theme_that_its_parent_was_given(window, typein, home):
    write(home / "variants/mine.toml", 'id = "mine"\nextends = "bomber"')
    typein("config", "set", "games.bomber.theme", "amber")
    assert "#0d0700" in window.play("mine").colors()


def test_a_card_does_not_give_away_a_board_of_its_own(window, home):
    own = 'id = "riddle"\nextends = "bomber"\noptions.layout.default = "*..../...../....*"'
    write(home / "variants/riddle.toml", own)
    window.launch().keys(*"riddle")
    window.wait(5)
    assert window.top.card_pictures.demo is None and set(
        window.top.card.preview.frame.state.board
    ) == {"#"}


def test_help_lists_only_what_applies(window, games):
    window.launch().launcher.routes.open_help(games["minemaze"])
    window.expect("Pause")
    assert not {"Hint", "Overlay", "Undo", "Skip a chain"} & set(window.lines)


def test_binding_says_why_shift_is_no_key(window):
    window.launch().click("Keys")
    window.keys("Down", "Return")
    window.expect("cannot be bound alone")


def test_a_fast_drag_in_the_glyph_editor_draws_a_line(window, games):
    arcade = window.launch().arcade
    draft = ThemeDraft.load(arcade.themes, arcade.themes.create("Mine", "dos"))
    GlyphEditor(window.top.ui, draft, Preview(games["bomber"])).open()
    window.click("Clear")
    (grid,) = [node.box.scaled(2) for node in window.nodes if node.on_drag and node.patches]
    window.mouse_down(grid.x, grid.y, seconds=99)
    window.point_at(grid.right - 1, grid.bottom - 1)
    assert [row.index("#") for row in draft.overrides.glyphs["bomber", "hidden"].pixels] == [
        *range(16)
    ]


@real_window
def test_the_keypad_types_a_move_with_num_lock_on(window):
    window.play("explosion", size=3, first="one")
    window.xdo("key", 77, 88, 88, 77)  # Num Lock, the keypad's 2 twice, and Num Lock again
    assert window.moves[:1] == ["one place 2 2"]


def test_a_click_on_the_preview_starts_the_game(window):
    window.play("explosion")
    preview = window.find_all("picture")[0]
    window.click_at(*preview.box.scaled(window.view.scale).centred(2, 2)[:2])
    assert window.top is window.game


def test_the_previews_of_themes_show_the_scanlines(window):
    window.launch().click("Themes")
    window.choose("Scanlines")
    right_half = 800, 100, 1200, 400
    plain = window.pixels().crop(right_half)
    window.keys("Right")
    assert window.pixels().crop(right_half) != plain


def test_the_first_screen_offers_to_find_a_game_only_among_many(window, home):
    assert "Find" not in window.launch().lines
    for number in range(4):
        write(home / f"variants/v{number}.toml", f'id = "v{number}"\nextends = "bomber"')
    assert "Find" in window.launch().lines
