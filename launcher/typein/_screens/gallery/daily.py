"""A day's challenge, beside a calendar of how one person's other days went."""

import calendar
import time
from collections.abc import Callable, Sequence
from datetime import date, timedelta
from functools import partial

from typein._base.i18n import tr, untranslated
from typein._graphics.scene import Box
from typein._plugins.config import UNNAMED
from typein._plugins.loaded_game import LoadedGame
from typein._plugins.player_names import display_name, known_spelling
from typein._screens.navigator import Navigator
from typein._screens.play.casual import ask_about_earlier_games
from typein._store.arcade import Arcade
from typein._store.daily import daily_challenge, daily_goal, daily_player, saved_try
from typein._store.daily_results import DayResult, days_done, given_name, streak
from typein._store.people import People
from typein._store.ranking import format_current_rank_value
from typein._store.storage import Storage
from typein._ui.node import Node, Role, Style
from typein._ui.page import Page
from typein._ui.rows import Chip, Row, gap
from typein._ui.screen import Ui
from typein._ui.viewport import BUTTON_HEIGHT, LINE_HEIGHT, Viewport
from typein._ui.widgets import group, paragraph, text

# Translators: the months, as above a calendar.
MONTHS = (
    untranslated("January"),
    untranslated("February"),
    untranslated("March"),
    untranslated("April"),
    untranslated("May"),
    untranslated("June"),
    untranslated("July"),
    untranslated("August"),
    untranslated("September"),
    untranslated("October"),
    untranslated("November"),
    untranslated("December"),
)
# Translators: the days of the week, in two letters.
WEEKDAYS = (
    untranslated("Mo"),
    untranslated("Tu"),
    untranslated("We"),
    untranslated("Th"),
    untranslated("Fr"),
    untranslated("Sa"),
    untranslated("Su"),
)

MIN_WEEK_HEIGHT = 16
MIN_SIDE_FOR_SIGN = 25  # of a day's box, in its width or its height


class DailyPage(Page):
    """A page that starts the challenge of today or of a past day, and shows a month of results."""

    has_aside = True

    def __init__(
        self,
        ui: Ui,
        arcade: Arcade,
        storage: Storage,
        game: LoadedGame,
        navigator: Navigator,
        today: Callable[[], date] = date.today,
    ) -> None:
        super().__init__(ui)
        self._arcade = arcade
        self._storage = storage
        self._people = People(arcade, storage)
        self._game = game
        self._navigator = navigator
        self._read_date = today
        self._today = today()
        self._day = self._today  # the one that is chosen
        self._player = UNNAMED
        self._names: list[str] = []  # of those who are offered as the player
        self._results: dict[date, DayResult] = {}  # the player's
        self._has_saved_try = False
        self._is_late = False  # whether the try that Play leads to comes too late to count

    @property
    def heading(self) -> str:
        if self._day == self._today:
            return tr("Today's challenge")
        return tr("The challenge of {date}", date=self._day.isoformat())

    def on_shown(self) -> None:
        self._load()

    def advance(self) -> float | None:
        """Follow the date. It is read as each minute begins, since the clock may have been set."""
        today = self._read_date()
        if today != self._today:
            self._day = today if self._day == self._today else min(self._day, today)
            self._today = today
            self._load()
        return 60 - time.time() % 60

    def _load(self) -> None:
        self._storage.write_queue.flush()
        by_person = self._storage.scores.daily.by_person(self._game)
        self._player = known_spelling(daily_player(self._arcade.settings, self._game), by_person)
        names = {self._player, *by_person, *self._people.names()}
        if UNNAMED in self._names:  # so that a step away from it can be taken back
            names.add(UNNAMED)
        self._names = sorted(names, key=str.casefold)
        results = by_person.get(self._player, {})
        self._results = {day: result for day, result in results.items() if day <= self._today}
        self._choose_day(self._day)

    def rows(self) -> Sequence[Row]:
        name_label = tr("Your name") if self._names == [UNNAMED] else tr("Someone else")
        # In a small window, the row that says who plays may be out of sight.
        player = self._label(self._player) if len(self._names) > 1 else ""
        rows = [
            Row(daily_goal(self._game), ink="title"),
            gap(3),
            Row(self._play_label(), player, callback=self._play, bold=True),
            self._player_row(),
            Row(name_label, edit=self._type_name),
            Row(tr("Day"), self._day_name(), step=self._turn_day),
            Row(tr("Month"), self._month_name(), step=self._turn_month),
            *self._week_rows(),
            gap(3),
            Row(self._explanation(), ink="accent" if self._is_late else "dim"),
            gap(),
        ]
        done = days_done(self._results)
        stars = sum(result.has_star for result in self._results.values())
        rows += [
            Row(tr("Stars"), str(stars), height=12),
            Row(tr("Days in a row"), str(streak(done, self._today)), height=12),
            Row(tr("Days done in all"), str(len(done)), height=12),
            gap(),
        ]
        if not self.shows_aside:
            rows += [Row(_legend(), ink="dim"), gap()]
        for day in sorted(self._results, reverse=True):
            if day.replace(day=1) == self._month:
                rows.append(Row(day.isoformat(), self._describe(self._results[day]), height=12))
        return rows

    def on_accept(self, row: Row) -> None:
        if row.edit:
            self.move_to(0)  # whoever has just typed a name wants to play
        else:
            super().on_accept(row)

    # Who plays

    def _player_row(self) -> Row:
        label = tr("Who is playing")
        if len(self._names) == 1:
            return Row(label, self._label(self._player))
        chips = [
            Chip(self._label(name), partial(self._choose_player, name), name == self._player)
            for name in self._names
        ]
        return Row(label, self._label(self._player), step=self._turn_player, chips=chips)

    def _label(self, name: str) -> str:
        return display_name(self._game, name)

    def _turn_player(self, by: int) -> None:
        index = self._names.index(self._player) + by
        self._choose_player(self._names[index % len(self._names)])

    def _choose_player(self, name: str) -> None:
        self._people.seat_for_daily(self._game, name)
        self._load()

    def _type_name(self, typed: str) -> None:
        """Let a person play. If the player had no name so far, ask whether it is the same one."""
        if not typed.strip():
            return
        name = given_name(self._game, self._people.stored_name(self._game, typed))
        was_unnamed = self._player == UNNAMED
        has_results = bool(self._results)
        self._choose_player(name)
        if was_unnamed and name != UNNAMED and has_results:
            count = max(1, self._people.count_unnamed_rounds())
            ask_about_earlier_games(self.ui, name, count, self._take_over, self._load)

    def _take_over(self) -> None:
        self._people.take_over_unnamed(self._player)
        self._names = []
        self._load()

    # Which day

    @property
    def _month(self) -> date:
        return self._day.replace(day=1)

    def _choose_day(self, day: date) -> None:
        self._day = min(day, self._today)
        saved = saved_try(self._storage, self._game, self._day.isoformat(), self._player)
        self._has_saved_try = saved is not None
        self._is_late = self._day < self._today
        if saved:
            round_, _ = saved
            self._is_late = round_.is_late

    def _turn_day(self, by: int) -> None:
        self._choose_day(self._day + timedelta(days=by))

    def _turn_month(self, by: int) -> None:
        year, months = divmod(12 * self._day.year + self._day.month - 1 + by, 12)
        _, length = calendar.monthrange(year, months + 1)
        self._choose_day(date(year, months + 1, min(self._day.day, length)))

    def _day_name(self) -> str:
        return tr("Today") if self._day == self._today else str(self._day.day)

    def _month_name(self) -> str:
        return tr("{month} {year}", month=tr(MONTHS[self._day.month - 1]), year=self._day.year)

    def _explanation(self) -> str:
        if self._is_late:
            return tr("A past day earns no star, and adds nothing to a streak.")
        if self._day < self._today:
            return tr("This try was begun on its day, so it still counts.")
        return tr("Everyone gets the same game of {game} today.", game=self._game.title)

    def _play_label(self) -> str:
        if self._has_saved_try:
            return tr("▶ Continue")
        if self._is_late:
            return tr("▶ Play for no star")
        return tr("▶ Play it again") if self._day in self._results else tr("▶ Play")

    def _play(self) -> None:
        self.advance()  # midnight may just have passed
        self._navigator.start_challenge(daily_challenge(self._game, self._day))

    # The calendar

    def aside_fits(self, view: Viewport, box: Box) -> bool:
        return box.h >= 7 * MIN_WEEK_HEIGHT + view.height(_legend(), box.w) + BUTTON_HEIGHT + 20

    def aside(self, view: Viewport, box: Box) -> Node:
        legend_height = view.height(_legend(), box.w)
        week_height = min(box.w // 7, (box.h - legend_height - LINE_HEIGHT - 6) // 6)
        row = box._replace(h=LINE_HEIGHT)
        children = [_weekday_names(view, row)]
        for week in self._weeks():
            row = row.below(week_height)
            children.append(self._week_node(week, view, row))
        children.append(paragraph(view, row.below(legend_height, 4), _legend(), "dim"))
        return group(box, children, self._month_name())

    def _week_rows(self) -> list[Row]:
        """Return the chosen day's week as rows, if the window has no room for its month."""
        if self.shows_aside:
            return []
        week = next(week for week in self._weeks() if self._day in week)
        return [
            Row(layout=_weekday_names, height=LINE_HEIGHT),
            Row(layout=partial(self._week_node, week), height=MIN_WEEK_HEIGHT),
        ]

    def _weeks(self) -> list[list[date]]:
        return calendar.Calendar().monthdatescalendar(self._month.year, self._month.month)

    def _week_node(
        self, week: Sequence[date], view: Viewport, box: Box, has_focus: bool = False
    ) -> Node:
        width = box.w // 7
        days = [
            self._day_node(day, Box(box.x + column * width, box.y, width - 2, box.h - 2))
            for column, day in enumerate(week)
            if day.month == self._month.month or not self.shows_aside
        ]
        return group(box, days)

    def _day_node(self, day: date, box: Box) -> Node:
        result = self._results.get(day)
        number_box = Box(box.x + 3, box.y + 2, box.w - 3, LINE_HEIGHT)
        is_future = day > self._today
        children = [text(number_box, str(day.day), "dim" if is_future else "ink")]
        fill = ""
        description = ""
        if result:
            fill = "win" if result.is_done else "loss"
            if result.is_late:
                fill = "panel"
            description = self._describe(result)
            if max(box.w, box.h) >= MIN_SIDE_FOR_SIGN:  # the sign is in the day's row too
                sign_box = Box(box.right - 11, box.bottom - LINE_HEIGHT - 1, 8, LINE_HEIGHT)
                children.append(text(sign_box, _sign(result), "ink", "right"))
        style = Style(fill, "accent", 2) if day == self._day else Style(fill, "panel")
        node = Node(Role.GROUP, box, day.isoformat(), description, _unspoken(children), style)
        if is_future:
            return node._replace(style=Style())
        choose = partial(self.click, 0, partial(self._choose_day, day))
        return node._replace(callback=choose, hover_style=style._replace(edge="accent"))

    def _describe(self, result: DayResult) -> str:
        if result.rank_value is not None:
            figure = format_current_rank_value(self._game, result.rank_value)
            return f"{figure} {_sign(result)}"
        if result.is_done:
            # Translators: the result of a day's challenge. The sign is one of the legend's.
            return tr("Done {sign}", sign=_sign(result))
        return tr("Not yet {sign}", sign=_sign(result))


def _sign(result: DayResult) -> str:
    if result.has_star:
        return "★"
    if result.is_late:
        return "+"
    return "●" if result.is_done else "×"


def _weekday_names(view: Viewport, box: Box, has_focus: bool = False) -> Node:
    width = box.w // 7
    names = [tr(name) for name in WEEKDAYS]
    if max(map(view.width, names)) > width - 3:
        names = [name[:1] for name in names]
    children = [
        text(Box(box.x + column * width + 3, box.y, width - 3, LINE_HEIGHT), name, "dim")
        for column, name in enumerate(names)
    ]
    return group(box, _unspoken(children))


def _unspoken(nodes: Sequence[Node]) -> list[Node]:
    """Hide text from speech. Bare numbers tell a listener nothing, and each day has a row too."""
    return [node._replace(role=Role.SHAPE) for node in nodes]


def _legend() -> str:
    signs = (
        tr("★ first try, with no help"),
        tr("● later, or with help"),
        tr("+ after its day"),
        tr("× not yet"),
    )
    return "\n".join(signs)
