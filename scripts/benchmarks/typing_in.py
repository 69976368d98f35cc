"""The listing's editor, with a long page of Python."""

from functools import partial
from itertools import cycle, islice

from benchmarks.timing import report, spread, to_pixels
from pilots.real import TkPilot
from typein._plugins.listing_pages import original_source

LINE_COUNT = 5000


def editor() -> None:
    """Time keys at the end of a long page, where there is most text before the part in view."""
    pilot = TkPilot().launch()
    game = pilot.arcade.registry.game("bomber")
    pilot.launcher.routes.open_listing(game)
    pilot.wait(0.2)
    pilot.keys("ctrl+Tab")
    lines = islice(cycle(original_source(game).splitlines()), LINE_COUNT)
    pilot.editor.replace("\n".join(lines))
    pilot.keys("ctrl+End")
    pilot.wait(2)  # Tk measures the lines in the background
    for what, key in (("a letter", "a"), ("up a line", "Up"), ("up a page", "Prior")):
        times = [to_pixels(pilot, partial(pilot.key, key)) for _ in range(100)]
        report(f"{LINE_COUNT} lines: {what} (median / p99)", spread(times), "50 ms")
    pilot.quit()
