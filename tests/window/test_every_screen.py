"""Every screen, at the smallest window, in a theme of each font weight."""

import pytest

from itinerary import every_screen, furnish
from typein._toolkit.node import Role
from typein._toolkit.paint import paint


def cut_short(window):
    view = window.view
    for node in window.texts:
        font, box = view.fonts[node.look.bold], node.box
        is_whole = font.fit(node.label, box.w // node.look.size) == node.label
        if not (is_whole and view.whole.holds(box.x, box.y + box.h // 2)):
            yield node.label


@pytest.mark.parametrize("theme", ["machine", "contrast"])
def test_no_words_are_cut_short_or_fall_outside_the_window(window, theme):
    furnish()
    window.launch().arcade.store({("theme",): theme})
    window.resize(960, 600)
    seen = {}
    for screen in every_screen(window):
        window.wait()
        seen[screen] = {
            one for one in cut_short(window) if "typo.toml" not in one and "bombr" not in one
        }
    assert len(seen) > 60
    assert {screen: words for screen, words in seen.items() if words} == {}


def test_laying_out_changes_nothing_and_every_button_has_a_label(window):
    furnish()
    for name in every_screen(window.launch()):
        window.wait()
        screen, view = window.top, window.view
        before, picture = repr(vars(screen)), paint(screen.layout(view), view)
        assert paint(screen.layout(view), view) == picture, name
        assert repr(vars(screen)) == before, name
        assert all(node.label for node in window.nodes if node.role is Role.BUTTON), name
