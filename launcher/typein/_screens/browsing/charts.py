"""How someone has done, in bars."""

from collections.abc import Sequence
from functools import partial

from typein._draw.scene import Box
from typein._games.loaded_game import LoadedGame
from typein._games.names import shown_name
from typein._language.words import tr
from typein._toolkit.node import Node, Role
from typein._toolkit.rows import Row, gap
from typein._toolkit.sizes import LINE
from typein._toolkit.viewport import Viewport
from typein._toolkit.widgets import shape, text
from typein._user.history import Results
from typein._user.merit import shown_figure, shown_merit
from typein._user.scores import Win

RECENT = 56  # rounds in a chart
TOLD = 10  # ... and in its description, for speech
CHART = 42  # the height of one of progress
THINNEST = 5  # bar, with its gap


def results_chart(results: Results, view: Viewport, box: Box, has_focus: bool) -> Node:
    """Wins stand above the line and losses hang below it, so colour is not the only sign."""
    # Translators: how a round ended, as short labels on a chart.
    names = {"won": tr("won"), "drawn": tr("drawn"), "lost": tr("lost")}
    margin = max(26, view.width(names["won"]) + 3, view.width(names["lost"]) + 3)
    count = min(RECENT, (box.w - margin - 10) // 7)
    line, outcomes = Box(box.x + 6 + margin, box.y + 11, count * 7, 1), results.outcomes[-count:]
    children = [
        text(Box(box.x + 5, line.y - 10, margin, 10), names["won"], "dim"),
        text(Box(box.x + 5, line.y + 1, margin, 10), names["lost"], "dim"),
        shape(line, "wall"),
    ]
    bars = {"won": (-8, 8, "good"), "drawn": (-1, 3, "dim"), "lost": (1, 8, "danger")}
    for number, outcome in enumerate(outcomes):
        offset, height, role = bars[outcome]
        children.append(shape(Box(line.x + 7 * number, line.y + offset, 5, height), role))
    told = ", ".join(names[outcome] for outcome in outcomes[-TOLD:])
    return Node(Role.PICTURE, box, tr("Recent results"), told, children)


def progress_rows(game: LoadedGame, wins: Sequence[Win]) -> list[Row]:
    last = wins[-1]
    title = tr.plural(
        "Progress of {name}, over {n} win",
        "Progress of {name}, over {n} wins",
        len(wins),
        name=shown_name(game, last.name),
    )
    figures = [
        f"{label} {shown_figure(last.figures[name])}"
        for name, label in game.config.figures.items()
        if name in last.figures
    ]
    latest = " · ".join([shown_merit(last.setup, last.merit, game), *figures])
    return [
        gap(3),
        Row(title, ink="dim"),
        Row(layout=partial(_progress_chart, game, wins, title), height=CHART),
        Row(tr("Latest: {result}", result=latest), ink="dim"),
    ]


def _progress_chart(
    game: LoadedGame, wins: Sequence[Win], title: str, view: Viewport, box: Box, has_focus: bool
) -> Node:
    """A bar for each win, oldest first. One that bettered all before it is lit."""
    tallest = max(wins, key=lambda win: abs(win.merit))
    top = shown_merit(tallest.setup, tallest.merit, game)
    margin = max(0 if view.is_narrow else 57, view.width(top))
    plot = Box(box.x + 5, box.y + 2, box.w - margin - 13, box.h - 5)
    children = [
        text(Box(plot.right + 4, box.y, margin, LINE), top, "dim"),
        shape(plot._replace(h=1), "panel"),
        shape(plot.below(1), "wall"),
    ]
    first = max(0, len(wins) - max(1, plot.w // THINNEST))
    pitch = min(14, plot.w // (len(wins) - first))
    for number, win in enumerate(wins[first:], first):
        height = max(1, plot.h * abs(win.merit) // max(1, abs(tallest.merit)))
        is_best = all(win.merit < earlier.merit for earlier in wins[:number])
        bar = Box(plot.x + pitch * (number - first), plot.bottom - height, pitch - 2, height)
        children.append(shape(bar, "accent") if is_best else shape(bar, edge="wall"))
    told = ", ".join(shown_merit(win.setup, win.merit, game) for win in wins[-TOLD:])
    return Node(Role.PICTURE, box, title, told, children)
