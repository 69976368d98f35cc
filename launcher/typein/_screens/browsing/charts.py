"""How someone has done, in bars."""

from collections.abc import Sequence

from typein._draw.scene import Box
from typein._games.loaded_game import LoadedGame
from typein._games.names import shown_name
from typein._language.words import tr
from typein._toolkit.node import Node, Role
from typein._toolkit.sizes import LINE
from typein._toolkit.viewport import Viewport
from typein._toolkit.widgets import shape, text
from typein._user.history import Results
from typein._user.merit import shown_figure, shown_merit
from typein._user.scores import Win

RECENT = 56  # rounds in a chart
TOLD = 10  # ... and in its description, for speech
CHART = 66  # the height of one of progress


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


def progress_chart(
    game: LoadedGame, wins: Sequence[Win], view: Viewport, box: Box, has_focus: bool
) -> Node:
    """A bar for each win, oldest first. One that bettered all before it is lit."""
    last, plot = wins[-1], Box(box.x + 5, box.y + LINE + 5, box.w - 70, box.h - 2 * LINE - 8)
    tallest = max(wins, key=lambda win: abs(win.merit))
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
    latest = " · ".join([shown_merit(last.setup, last.merit), *figures])
    scale = Box(plot.right + 4, plot.y - 2, box.right - plot.right - 8, LINE)
    children = [
        text(Box(plot.x, box.y + 3, box.w, LINE), title, "dim"),
        text(scale, shown_merit(tallest.setup, tallest.merit), "dim"),
        shape(plot._replace(h=1), "panel"),
        shape(plot.below(1), "wall"),
        text(
            Box(plot.x, plot.bottom + 2, box.w - 10, LINE),
            tr("Latest: {result}", result=latest),
            "dim",
        ),
    ]
    pitch = min(14, plot.w // len(wins))
    for number, win in enumerate(wins):
        height = max(1, plot.h * abs(win.merit) // max(1, abs(tallest.merit)))
        is_best = all(win.merit < earlier.merit for earlier in wins[:number])
        bar = Box(plot.x + pitch * number, plot.bottom - height, pitch - 2, height)
        children.append(shape(bar, "accent") if is_best else shape(bar, edge="wall"))
    return Node(Role.PICTURE, box, title, latest, children)
