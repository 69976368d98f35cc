"""What the window changes in a file that was written by hand leaves the rest of it alone."""

from internals import Glyph, ThemeDraft, load_arcade
from samples import write

THEME = '''# A night theme
extends = "arcade"

[Colours]
paper   = "#101010"  # almost black
ink     = "white"

# A plain wall
[glyphs.minemaze.wall]
art = """
##
##
"""

# The ball
[glyphs.minemaze.ball]
char = "o"
'''


def test_the_theme_editor_changes_only_what_was_edited(home):
    file = write(home / "themes/night.toml", THEME.encode())
    arcade = load_arcade()
    draft = ThemeDraft.load(arcade.themes, "night")
    draft.recolor("paper", "#000020")
    draft.redraw(arcade.registry.game("minemaze"), "wall", Glyph((("#", "."), (".", "#"))))
    draft.save()
    edited = THEME.replace("#101010", "#000020").replace("##\n##\n", "#.\n.#\n")
    assert file.read_bytes().decode() == edited
    assert list(file.parent.iterdir()) == [file]

    draft.redraw(arcade.registry.game("minemaze"), "wall", None)
    draft.redraw(arcade.registry.game("minemaze"), "ball", Glyph((("#", "#"),)))
    draft.redraw(arcade.registry.game("bomber"), "bomb", Glyph((("accent", "#"),)))
    draft.save()
    assert load_arcade().themes.read_layers(file)[0][0].glyphs == draft.overrides.glyphs
    assert "# A plain wall" in file.read_text() and "# The ball" in file.read_text()
    assert list(file.parent.iterdir()) == [file]


def test_a_setting_changed_in_the_window_keeps_the_comments(window, home):
    file = write(home / "settings.toml", b"# Mine\r\nvolume = 2  # quiet\r\n")
    window.play("bomber").keys("m")
    assert file.read_bytes() == b"# Mine\r\nvolume = 2  # quiet\r\nmute = true\r\n"
