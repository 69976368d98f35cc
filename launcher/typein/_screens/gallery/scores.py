"""The page of a game's scores: the best wins of one setup, in a table that can be sorted."""

from collections.abc import Iterator, Sequence
from functools import partial

from typein._base.i18n import tr
from typein._graphics.scene import Box
from typein._plugins.loaded_game import LoadedGame
from typein._plugins.player_names import display_name
from typein._screens.descriptions import (
    describe_record,
    describe_setup,
    local_date,
)
from typein._screens.gallery.statistics import (
    MAX_SPOKEN_ROUNDS,
    StatisticsPage,
    show_working_if_large,
)
from typein._screens.navigator import Navigator
from typein._store.leaderboard import BestScore, Leaderboard
from typein._store.ranking import format_figure
from typein._store.storage import Storage
from typein._ui.dialogs import Menu, confirm
from typein._ui.node import Node, Role
from typein._ui.page import Page
from typein._ui.row_layout import ROW_PADDING
from typein._ui.rows import TABLE_ROW_HEIGHT, Button, Row, choice_row, gap
from typein._ui.screen import Ui
from typein._ui.viewport import LINE_HEIGHT, Viewport
from typein._ui.widgets import button, group, shape, text

MAX_CHARTED_WINS = 56
CELL_PADDING = 4
MIN_NAME_WIDTH = 80
PROGRESS_CHART_HEIGHT = 42
MIN_BAR_PITCH = 5  # the width of a bar with its gap
MAX_BAR_PITCH = 40
RESULT = ""  # the column of the time or the score; the others are named by their figures


class ScoresPage(Page):
    """A page that reads only the wins that it shows, whenever a choice changes them."""

    def __init__(self, ui: Ui, storage: Storage, game: LoadedGame, navigator: Navigator) -> None:
        super().__init__(ui)
        self._storage = storage
        self._game = game
        self._navigator = navigator
        self._leaderboards: dict[str, Leaderboard] = {}  # by setup
        self._setup = ""
        self._without = ""  # the figure that must be 0, if the list is of only those wins
        self._sorted_by = RESULT
        self._best: list[BestScore] = []
        self._latest: list[BestScore] = []
        self._column_widths: dict[str, int] = {}  # of those for which the window has room

    def open(self) -> None:
        self._read_leaderboards()
        super().open()

    @property
    def heading(self) -> str:
        return tr("{game}: scores", game=self._game.title)

    def rows(self) -> Sequence[Row]:
        if not self._leaderboards:
            return [Row(tr("There is no record yet."), ink="dim")]
        rows = list(self._choice_rows())
        if not self._best:
            return [*rows, Row(tr("There is no record yet."), ink="dim")]
        rows += [self._win_row(win, place) for place, win in enumerate(self._best, 1)]
        return [*rows, *self._progress_rows()]

    def buttons(self) -> Sequence[Button]:
        statistics = StatisticsPage(self.ui, self._storage.scores, self._game)
        return [*super().buttons(), Button(tr("Statistics"), statistics.open)]

    def prepare_layout(self, view: Viewport) -> None:
        lines = [self._columns(), *map(self._cells, self._best)]
        widths = {
            column: max(view.width(line[column]) for line in lines) + 2 * CELL_PADDING + 2
            for column in self._columns()
        }
        room = self.rows_width(view) - MIN_NAME_WIDTH - 4 * ROW_PADDING
        spare = [column for column in widths if column not in (RESULT, self._sorted_by)]
        while spare and sum(widths.values()) > room:
            del widths[spare.pop()]
        self._column_widths = widths if sum(widths.values()) <= room else {}
        super().prepare_layout(view)

    def _read_leaderboards(self) -> None:
        leaderboards = self._storage.scores.leaderboards(self._game)
        self._leaderboards = {leaderboard.setup: leaderboard for leaderboard in leaderboards}
        if self._setup not in self._leaderboards:
            self._setup = next(iter(self._leaderboards), "")
        if leaderboards:
            self._read_wins()

    def _read_wins(self) -> None:
        leaderboard = self._leaderboards[self._setup]
        if self._without or self._sorted_by != RESULT:  # figures have no index
            show_working_if_large(self._storage.scores)
        if self._sorted_by == RESULT:
            self._best = leaderboard.best(self._without)
        else:
            better = self._game.config.figures[self._sorted_by].better
            self._best = leaderboard.best_by_figure(self._sorted_by, better, self._without)
        self._latest = leaderboard.latest(MAX_CHARTED_WINS, self._without)

    def _choose_setup(self, setup: str) -> None:
        self._setup = setup
        self._read_wins()

    def _choose_list(self, without: str) -> None:
        self._without = without
        self._read_wins()

    def _sort_by(self, column: str) -> None:
        self._sorted_by = column
        self._read_wins()

    def _columns(self) -> dict[str, str]:
        """Return the label of each column, by its name."""
        config = self._game.config
        labels = {RESULT: tr("Time") if config.score_by == "time" else tr("Score")}
        figures = config.figures.items()
        return labels | {name: figure.label for name, figure in figures if not figure.without}

    def _cells(self, win: BestScore) -> dict[str, str]:
        figures = {name: format_figure(figure) for name, figure in win.figures.items()}
        cells = figures | {RESULT: win.result(self._game)}
        return {column: cells.get(column, "-") for column in self._columns()}

    def _choice_rows(self) -> Iterator[Row]:
        setups = {setup: describe_setup(self._game, setup) for setup in self._leaderboards}
        if len(setups) > 1:
            yield choice_row(tr("Level"), setups, self._setup, self._choose_setup)
        else:
            yield Row(setups[self._setup], ink="dim")
        figures = self._game.config.figures.items()
        lists = {name: figure.without for name, figure in figures if figure.without}
        if lists:
            yield choice_row(tr("Show"), {"": tr("All")} | lists, self._without, self._choose_list)
        if self._best and len(self._columns()) > 1:
            yield from self._sorting_rows()

    def _sorting_rows(self) -> Iterator[Row]:
        """Yield the columns' headings, after a row that offers all columns if any is left out."""
        columns = self._columns()
        row = choice_row(tr("Sort by"), columns, self._sorted_by, self._sort_by)
        if len(self._column_widths) == len(columns):
            sort_by_next = partial(self.on_accept, row)
            yield row._replace(callback=sort_by_next, layout=partial(self._headings, row.label))
            return
        yield row
        if self._column_widths:
            yield Row(layout=partial(self._headings, ""))

    def _headings(self, label: str, view: Viewport, box: Box, has_focus: bool) -> Node:
        labels = self._columns()
        headings = []
        for column, cell in self._cell_boxes(box._replace(y=box.y + 1, h=box.h - 3)):
            sort = partial(self._sort_by, column)
            heading = button(cell, labels[column], sort, column == self._sorted_by)
            headings.append(heading._replace(has_focus=False))
        return _table_line(label, box, headings, has_focus)

    def _win_row(self, win: BestScore, place: int) -> Row:
        cells = self._cells(win)
        value = cells[RESULT]
        if self._sorted_by != RESULT:
            value += f" · {self._columns()[self._sorted_by]} {cells[self._sorted_by]}"
        label = f"{place}.  {display_name(self._game, win.name)}"
        row = Row(label, value, partial(self._offer_actions, win), height=TABLE_ROW_HEIGHT)
        if not self._column_widths:
            return row

        def layout(view: Viewport, box: Box, has_focus: bool) -> Node:
            texts = []
            for column, cell in self._cell_boxes(box):
                ink = "accent" if column == self._sorted_by else "ink"
                texts.append(
                    text(cell._replace(w=cell.w - CELL_PADDING), cells[column], ink, "right")
                )
            return _table_line(row.label, box, texts, has_focus)

        return row._replace(layout=layout)

    def _cell_boxes(self, line: Box) -> Iterator[tuple[str, Box]]:
        left = line.right - ROW_PADDING - sum(self._column_widths.values())
        for column, width in self._column_widths.items():
            yield column, line._replace(x=left + 2, w=width - 2)
            left += width

    def _progress_rows(self) -> Iterator[Row]:
        """Yield a chart of the progress of whoever has won last."""
        name = self._latest[0].name
        wins = [win for win in reversed(self._latest) if win.name == name]
        if len(wins) < 2:
            return
        title = tr.plural(
            "{name}: progress over {n} win",
            "{name}: progress over {n} wins",
            len(wins),
            name=display_name(self._game, name),
        )
        yield gap()
        yield Row(title, ink="dim")
        chart = partial(_progress_chart, self._game, wins, title)
        yield Row(layout=chart, height=PROGRESS_CHART_HEIGHT)

    def _offer_actions(self, win: BestScore) -> None:
        replay = self._storage.paths.replay(self._game.id, win.round)
        actions = []
        if replay.is_file():
            watch = partial(self._navigator.open_round_file, replay)
            actions.append(Row(tr("Watch replay"), callback=watch))
        actions.append(Row(tr("Delete"), callback=partial(self._ask_to_delete, win)))
        Menu(self.ui, f"{win.result(self._game)} · {local_date(win.finished)}", actions).open()

    def _ask_to_delete(self, win: BestScore) -> None:
        warning = tr(
            "{record}. It will no longer count for records, stars or streaks.",
            record=describe_record(self._game, win),
        )
        delete = partial(self._delete, win)
        confirm(self.ui, tr("Delete this record?"), warning, tr("Delete"), delete)

    def _delete(self, win: BestScore) -> None:
        self._storage.scores.delete(win.round)
        self._read_leaderboards()
        self.move_to(min(self.focus, len(self.focusable()) - len(self.buttons())))


def _table_line(label: str, box: Box, cells: Sequence[Node], has_focus: bool) -> Node:
    """Return a line of the table, with a label in the room that its cells leave."""
    left = box.x + ROW_PADDING
    label_box = box._replace(x=left, w=cells[0].box.x - left)
    return group(box, [text(label_box, label, "accent" if has_focus else "ink"), *cells])


def _progress_chart(
    game: LoadedGame,
    wins: Sequence[BestScore],
    title: str,
    view: Viewport,
    box: Box,
    has_focus: bool,
) -> Node:
    """Return a chart with a bar for each win, which is lit if it bettered all before it."""

    def result_of(win: BestScore) -> str:
        return win.result(game)

    tallest = max(wins, key=lambda win: abs(win.rank_value))
    top_label = result_of(tallest)
    margin = max(0 if view.is_narrow else 57, view.width(top_label))
    plot = Box(box.x + 5, box.y + 2, box.w - margin - 13, box.h - 5)
    children = [
        text(Box(plot.right + 4, box.y, margin, LINE_HEIGHT), top_label, "dim"),
        shape(plot._replace(h=1), "panel"),
        shape(plot.below(1), "wall"),
    ]
    count = min(len(wins), max(1, plot.w // MIN_BAR_PITCH))
    first = len(wins) - count
    pitch = min(MAX_BAR_PITCH, plot.w // count)
    for column, win in enumerate(wins[first:]):
        height = max(1, plot.h * abs(win.rank_value) // max(1, abs(tallest.rank_value)))
        is_best = all(win.rank_value < earlier.rank_value for earlier in wins[: first + column])
        bar = Box(plot.x + pitch * column, plot.bottom - height, pitch - 2, height)
        children.append(shape(bar, "accent") if is_best else shape(bar, edge="wall"))
    description = ", ".join(map(result_of, wins[-MAX_SPOKEN_ROUNDS:]))
    return Node(Role.PICTURE, box, title, description, children)
