"""Today's challenge, beside a calendar of how the others went."""

import calendar
from collections.abc import Callable, Iterator, Sequence
from datetime import date
from typing import NamedTuple

from typein._draw.scene import Box
from typein._games.loaded_game import LoadedGame
from typein._language.words import tr, untranslated
from typein._play.challenge import Challenge
from typein._toolkit.node import Look, Node, Role
from typein._toolkit.page import Page
from typein._toolkit.rows import Row, gap
from typein._toolkit.screen import Ui
from typein._toolkit.sizes import LINE
from typein._toolkit.viewport import Viewport
from typein._toolkit.widgets import group, text
from typein._user.daily import daily, streak
from typein._user.merit import shown_mark
from typein._user.scores import Attempt
from typein._user.storage import Storage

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


class Day(NamedTuple):
    """Later tries know the board, so a day shows its first result."""

    is_done: bool
    at_first_try: bool
    mark: int | None

    @classmethod
    def of(cls, attempts: Sequence[Attempt]) -> "Day":
        """A game that cannot be won, only scored, is done once it has a score."""
        done = [one for one in attempts if one.won or one.mark is not None]
        return cls(bool(done), attempts[0].mark is not None, done[0].mark if done else None)

    @property
    def sign(self) -> str:
        return "★" if self.at_first_try else "●" if self.is_done else "×"


class DailyPage(Page):
    has_aside = True
    title = untranslated("Today's challenge")

    def __init__(
        self,
        ui: Ui,
        storage: Storage,
        game: LoadedGame,
        take_up: Callable[[Challenge], object],
        today: Callable[[], date] = date.today,
    ) -> None:
        super().__init__(ui)
        self._storage, self._game, self._take_up, self._today = storage, game, take_up, today
        self._month = today().replace(day=1)
        self._days: dict[date, Day] = {}

    def surfaced(self) -> None:
        self._storage.backlog.flush()
        tries: dict[str, list[Attempt]] = {}
        for attempt in self._storage.scores.attempts(self._game.id):
            tries.setdefault(attempt.day, []).append(attempt)
        self._days = {date.fromisoformat(day): Day.of(own) for day, own in tries.items()}

    def rows(self) -> Sequence[Row]:
        today, done = self._today(), {day for day, one in self._days.items() if one.is_done}
        month = self._month_name()
        shown = [
            day for day in sorted(self._days, reverse=True) if day.replace(day=1) == self._month
        ]
        return [
            Row(
                tr("Everyone gets the same game of {game} today.", game=self._game.title), ink="dim"
            ),
            gap(),
            Row(
                tr("▶ Play it again") if today in self._days else tr("▶ Play"),
                act=self._play,
                bold=True,
            ),
            Row(tr("Month"), month, step=self._turn_month),
            gap(),
            Row(tr("Days in a row"), str(streak(done, today)), height=12),
            Row(tr("Days done in all"), str(len(done)), height=12),
            gap(),
            *(Row(day.isoformat(), self._result(self._days[day]), height=12) for day in shown),
        ]

    def aside(self, view: Viewport, box: Box) -> Node:
        weeks = calendar.Calendar().monthdatescalendar(self._month.year, self._month.month)
        key = [tr("★ first try, with no help"), tr("● later, or with help"), tr("× not yet")]
        width = box.w // 7
        height = min(width, (box.h - (len(key) + 1) * LINE - 6) // 6)
        children = [
            text(Box(box.x + number * width, box.y, width, LINE), tr(name), "dim", "centre")
            for number, name in enumerate(WEEKDAYS)
        ]
        for row, week in enumerate(weeks):
            top = box.y + LINE + row * height
            children += self._week(week, Box(box.x, top, width - 2, height - 2))
        top = box.y + LINE + len(weeks) * height + 4
        for number, words in enumerate(key):
            children.append(text(Box(box.x, top + number * LINE, box.w, LINE), words, "dim"))
        return group(box, children)

    def _week(self, week: Sequence[date], first: Box) -> Iterator[Node]:
        for column, day in enumerate(week):
            if day.month != self._month.month:
                continue
            box, result = first._replace(x=first.x + column * (first.w + 2)), self._days.get(day)
            ground = "" if not result else "win" if result.is_done else "loss"
            number = Box(box.x + 3, box.y + 2, box.w - 3, LINE)
            children = [text(number, str(day.day), "ink" if result else "dim")]
            if result:
                sign = Box(box.x, box.bottom - LINE - 1, box.w - 3, LINE)
                children.append(text(sign, result.sign, "ink", "right"))
            look = Look(ground, "accent", 2) if day == self._today() else Look(ground, "panel")
            yield Node(Role.GROUP, box, children=children, look=look)

    def _result(self, day: Day) -> str:
        if day.mark is not None:
            return f"{shown_mark(self._game.config, day.mark)} {day.sign}"
        # Translators: the result of a day's challenge. The sign is a star, a dot or a cross.
        return (
            tr("Done {sign}", sign=day.sign) if day.is_done else tr("Not yet {sign}", sign=day.sign)
        )

    def _month_name(self) -> str:
        return tr("{month} {year}", month=tr(MONTHS[self._month.month - 1]), year=self._month.year)

    def _turn_month(self, by: int) -> None:
        year, month = divmod(12 * self._month.year + self._month.month - 1 + by, 12)
        self._month = min(date(year, month + 1, 1), self._today().replace(day=1))

    def _play(self) -> None:
        self._take_up(daily(self._game, self._today()))
