"""Every screen, at the smallest window, in a theme of each font weight."""

import pytest

from itinerary import every_screen, furnish
from stage import resize
from typein._draw.font import Font
from typein._window.pen import Pen


@pytest.mark.parametrize("theme", ["machine", "contrast"])
def test_no_words_are_cut_short_or_fall_outside_the_window(window, monkeypatch, theme):
    cut, fit, text = set(), Font._fit, Pen.text

    def watched(pen, box, words, *arguments, bold=False, size=1):
        taken = text(pen, box, words, *arguments, bold=bold, size=size)
        if fit(pen._fonts[bold], words, box.w // size) != words:
            cut.add(words)
        if taken and not pen.whole.holds(box.x, box.y + box.h // 2):
            cut.add(words)
        return taken

    furnish()
    window.launch().app.store({("theme",): theme})
    resize(window.app, (960, 600))
    monkeypatch.setattr(Pen, "text", watched)
    seen = {}
    for screen in every_screen(window.app):
        window.pump()
        seen[screen] = {words for words in cut if "typo.toml" not in words and "bombr" not in words}
        cut.clear()
    assert len(seen) > 60
    assert {screen: words for screen, words in seen.items() if words} == {}
