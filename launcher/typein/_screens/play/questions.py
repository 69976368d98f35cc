"""The questions before a game. Enter starts it, and answers become the next defaults."""

from collections.abc import Collection, Mapping, Sequence
from functools import partial
from typing import Any

from typein._base.i18n import tr
from typein._graphics.scene import Box
from typein._plugins.config import PERSON
from typein._plugins.loaded_game import LoadedGame
from typein._plugins.option import Option
from typein._plugins.player_names import display_name
from typein._screens.navigator import Navigator
from typein._screens.setup_page import SetupPage
from typein._store.arcade import Arcade
from typein._store.people import People
from typein._ui.events import Action, Intent
from typein._ui.key_bar import Hint
from typein._ui.node import Callback, Node
from typein._ui.rows import Button, Chip, Row, choice_row, gap, heading
from typein._ui.screen import Ui
from typein._ui.viewport import Viewport

MOST_CHIPS = 9


class QuestionsPage(SetupPage):
    """Asks for the names and the options that the game's config marks with `ask`."""

    def __init__(
        self,
        ui: Ui,
        arcade: Arcade,
        people: People,
        game: LoadedGame,
        fixed: Mapping[str, Any],
        navigator: Navigator,
        start_round: Callback,
    ) -> None:
        super().__init__(ui, arcade, people, game, fixed)
        self._navigator = navigator
        self._start_round = start_round
        self._options_when_shown = self.options
        self._last_answered: int | None = None  # the focus at that time

    @property
    def heading(self) -> str:
        return self.game.title

    @property
    def question_count(self) -> int:
        return sum(row.takes_focus for row in self._question_rows())

    def on_shown(self) -> None:
        self._options_when_shown = self.options

    def choose(self, name: str, value: Any) -> None:
        super().choose(name, value)
        self._last_answered = self.focus

    def rename(self, seat: str, typed: str) -> None:
        super().rename(seat, typed)
        self._last_answered = self.focus

    def rows(self) -> Sequence[Row]:
        rows = self._question_rows()
        if self.shows_aside or len(self.seats) == 1:  # or else "Who plays" needs the room
            rows = [row._replace(height=20) for row in rows]
            rows = [Row(self.game.config.summary, ink="dim"), gap(), *rows, gap(10)]
        if len(self.seats) > 1:
            rows += [heading(tr("Who plays"))]
            rows += [self.player_row(seat) for seat in self.seats]
            rows += self.ladder_rows()
        return rows

    def player_row(self, seat: str) -> Row:
        """Return a seat's row, which keeps the focus though the name above it comes and goes."""
        row = super().player_row(seat)

        def step(by: int) -> None:
            assert row.step
            count_before = self.question_count
            row.step(by)
            self.focus += self.question_count - count_before

        return row._replace(step=step)

    def buttons(self) -> Sequence[Button]:
        buttons = [Button(tr("▶ Start"), self._start)]
        if self.game.config.lessons:
            buttons.append(Button(tr("Learn to play"), self._start_lessons))
        return [
            *buttons,
            Button(tr("More options"), partial(self._navigator.open_options, self.game)),
            Button(tr("Instructions"), self._show_help),
            *super().buttons(),
        ]

    def aside(self, view: Viewport, box: Box) -> Node:
        """Lay out the preview. It looks ready to be played, so a click on it starts the game."""
        preview = super().aside(view, box)
        return preview._replace(callback=partial(self.click, self.focus, self._start))

    def hints(self, row: Row | None) -> Sequence[Hint]:
        if row is None:
            accept_label = tr("Choose")
        else:
            accept_label = tr("Start") if self._enter_starts else tr("Next")
        return [
            Hint(Action.ACCEPT, accept_label),
            *self.moving_hints(row),
            Hint(self.ui.key_for("help"), tr("Help"), self._show_help),
        ]

    def on_intent(self, intent: Intent) -> None:
        if intent.command == "help" and not (intent.letter or intent.digit):
            self._show_help()
        else:
            super().on_intent(intent)

    def on_accept(self, row: Row) -> None:
        if self._enter_starts:
            self._start()
        else:
            self.move_to(self.focus + 1)

    @property
    def _enter_starts(self) -> bool:
        """Whether Enter starts the game. Straight after an answer, it goes to the next question."""
        is_answering = self.focus in self.edits or self.focus == self._last_answered
        return not is_answering or self.focus >= self.question_count - 1

    def _question_rows(self) -> list[Row]:
        config = self.game.config
        players = self._arcade.settings.players(self.game)
        rows = []
        for name, seat in config.seats_under(self.options).items():
            if seat.ask and self.seats[name]["player"] != PERSON:
                # It keeps its row, so that nothing moves under the mouse.
                rows.append(Row(seat.label, display_name(self.game, players[name].name), ink="dim"))
            elif seat.ask:
                rows.append(self.name_row(name))
        for name, option in config.options_under(self.options).items():
            if option.ask and name not in self.fixed and not config.is_board_option(name):
                rows.append(self._option_question(name, option))
        return rows

    def _option_question(self, name: str, option: Option) -> Row:
        """Return an option's row, with a chip for each answer if there are only a few."""
        offered = _offered_answers(option)
        if not offered or len(offered) > MOST_CHIPS:
            return self.option_row(name)
        current = self.options[name]
        # What the player had set stays on offer, even after they have stepped away from it.
        answers = [*offered, self._options_when_shown[name], current]
        labels = {answer: self.value_label(option, answer) for answer in answers}
        choose = partial(self.choose, name)

        def choose_by_key(intent: Intent) -> bool:
            key = intent.digit or intent.letter
            by_initial = {label[:1].lower(): answer for answer, label in reversed(labels.items())}
            answer_by_key = {**by_initial, **option.letters}
            if key in answer_by_key:
                choose(answer_by_key[key])
            return key in answer_by_key

        chips = [
            Chip(label, partial(choose, answer), is_chosen=answer == current)
            for answer, label in labels.items()
        ]
        row = choice_row(option.label, labels, current, choose)
        return row._replace(intercept=choose_by_key, chips=chips, help=option.help)

    def _show_help(self) -> None:
        self.commit()
        self._navigator.open_help(self.game)

    def _start_lessons(self) -> None:
        self.close()
        self._navigator.start_lessons(self.game)

    def _start(self) -> None:
        self.close()
        self._start_round()


def _offered_answers(option: Option) -> Collection[Any]:
    if listed := option.offer or option.choices:
        return listed
    if option.is_number and option.max - option.min < MOST_CHIPS:
        return range(option.min, option.max + 1)
    return ()
