"""The theme editor's words and its preview."""

import pytest

from internals import colors
from samples import write


@pytest.fixture
def editor(window, home):
    write(home / "settings.toml", "reduce_motion = true")
    window.launch().click("Themes")
    window.click("Copy and edit")
    window.keys("Return")
    return window


def colors_beside_the_rows(window):
    pixels = window.pixels()
    aside = pixels.crop((pixels.width * 3 // 5, 90, pixels.width - 30, pixels.height - 120))
    return {f"#{bytes(color).hex()}" for _, color in aside.getcolors(1 << 24)}


def test_no_colour_goes_by_its_name_in_the_file(editor):
    labels = {row.label for row in editor.top.rows()}
    assert {"Background", "Player 2's cells"} <= labels and labels.isdisjoint(colors.ROLES)


def test_the_focused_colour_alone_is_lit_and_all_show_while_it_is_picked(editor):
    danger, first_player = map(editor.top.draft.theme.color, ("danger", "player1"))
    both = {danger, first_player}
    assert both <= colors_beside_the_rows(editor)
    editor.choose("Danger")
    assert both & colors_beside_the_rows(editor) == {danger}
    editor.choose("Player 1")
    assert both & colors_beside_the_rows(editor) == {first_player}
    editor.keys("Return")
    assert both <= colors_beside_the_rows(editor)
