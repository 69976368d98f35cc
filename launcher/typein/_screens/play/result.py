"""The end of a round: who won and why, its figures, any record, and what comes next."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from typein._base import colors, values
from typein._base.errors import UserError
from typein._base.i18n import tr
from typein._graphics.scene import Box
from typein._play.round import Round
from typein._plugins.guard import PluginFault
from typein._plugins.player_names import display_name, is_placeholder
from typein._screens.effects import Confetti
from typein._screens.play.game import GameScreen
from typein._store.ranking import describe_figures, format_score, format_time
from typein._store.session import Session
from typein._ui.dialogs import Dialog, Menu
from typein._ui.events import Action, Intent, Phase, Pointer, TextInput
from typein._ui.key_bar import Hint, key_bar, status_height
from typein._ui.node import Callback, Node
from typein._ui.rows import Button, Row, gap
from typein._ui.screen import Ui
from typein._ui.viewport import Viewport
from typein._ui.widgets import fit_title, group, picture

LONGEST_NAME = 30
LEAST_HEADING_CONTRAST = 3  # enough for large letters
# A player may still be pressing the game's keys, so a result ignores input at first.
IGNORE_INPUT_SECONDS = 0.5
QUIET_SECONDS = 0.35  # and goes on ignoring it until the keys have been still for this long
ARROWS_AS_TAB: dict[Action | None, Action] = {Action.DOWN: Action.NEXT, Action.UP: Action.PREVIOUS}


class Signature(NamedTuple):
    """The name to put beside a new record, which the player may change."""

    suggested_name: str
    sign: Callable[[str], object]  # called as the result is left


class ResultDetails(NamedTuple):
    """What the mode of play adds to a result."""

    summary: Sequence[Row]
    choices: Sequence[Button]  # the first goes on, and the last is the way back
    title: str = ""  # in place of who has won
    is_good: bool | None = None  # by default, it depends on who has won
    signature: Signature | None = None
    more_choices: Sequence[Button] = ()  # in a menu, though their letters work at once


class ResultDialog(Dialog):
    """Shows a result in the panel's place, or over a board that leaves no room for a panel."""

    width = 280
    dims_background = False
    has_main_button = True

    def __init__(
        self,
        ui: Ui,
        game_screen: GameScreen,
        details: ResultDetails,
        watch_replay: Callback,
        *,
        may_animate: bool,
    ) -> None:
        session = game_screen.session
        round_ = session.round
        super().__init__(ui, details.title or headline(round_))
        is_good = _is_good_news(round_) if details.is_good is None else details.is_good
        is_win = is_good and (details.is_good or round_.winner in round_.people)
        self._winner_ink = None if details.title else _winner_ink(round_)
        if self._winner_ink:
            self.background = f"{self._winner_ink}_fill"
        else:
            self.background = "win" if is_good else "loss"
        self.is_ready = False  # for input
        self.shows_focus = False
        self._ready_at = ui.now() + IGNORE_INPUT_SECONDS
        self._is_hidden = False  # so that the board beneath can be seen
        self._game_screen = game_screen
        self._watch_replay = watch_replay
        self._undo_command = game_screen.commands().get("undo")
        self._details = details
        self._confetti = Confetti(ui.now()) if is_win and may_animate else None
        self._session = session
        self._is_good = is_good
        self._score_rows: Sequence[Row] = ()
        self._verdict_rows: Sequence[Row] = ()
        self._figure_rows: Sequence[Row] = ()
        self._name = details.signature.suggested_name if details.signature else ""

    def open(self) -> None:
        session = self._session
        if not session.lesson:
            self._score_rows = [*_score_rows(session.round), *_ranking_rows(session)]
            self._figure_rows = list(_figure_rows(session.round))
        self._verdict_rows = _verdict_rows(session, is_good=self._is_good)
        reviewed_seat = next(iter(session.people or session.round.players))
        session.advisers.review.ask(reviewed_seat)
        super().open()

    def rows(self) -> Sequence[Row]:
        rows = list(self._score_rows)
        if self._name:
            rows += [Row(tr("Name"), self._name, edit=self._set_name), gap(3)]
        rows += self._verdict_rows
        review = self._session.advisers.review.advice
        if review and review.text:
            rows += [Row(review.text), gap(3)]
        if self._session.round.challenge:  # whether it was met matters more than the figures
            return [*rows, *self._details.summary, gap(3), *self._figure_rows]
        return [*rows, *self._figure_rows, *self._details.summary]

    def buttons(self) -> Sequence[Button]:
        go_on, *others = self._details.choices
        buttons = [go_on]
        if not self._session.lesson:  # of which no replay is kept
            buttons.append(Button(tr("Watch replay"), self._watch_replay, "w"))
        buttons += others[:-1]
        if not self.fills_area:
            buttons.append(Button(tr("See the board"), self._hide))
        if self._details.more_choices:
            buttons.append(Button(tr("More"), self._open_more_menu))
        buttons += others[-1:]
        return [button._replace(callback=partial(self._choose, button)) for button in buttons]

    def cancel(self) -> None:
        if self.is_ready:
            self._choose(self._details.choices[-1])

    def advance(self) -> float | None:
        now = self.ui.now()
        self.is_ready = now >= self._ready_at
        self.shows_focus = self.is_ready
        advisers = self._session.advisers
        try:
            advisers.review.poll()
        except PluginFault:  # the result stands without a review
            advisers.review.cancel()
        waits = [advisers.poll_delay, self._game_screen.board.effects.advance(now)]
        if self._confetti:
            waits.append(self._confetti.advance(now))
        if not self.is_ready:
            waits.append(self._ready_at - now)
        return min(filter(None, waits), default=None)

    def click(self, focus: int, callback: Callback | None = None, chip: int = 0) -> None:
        if self.is_ready:
            super().click(focus, callback, chip)
        else:
            self._wait_for_quiet()

    def on_text(self, typed: TextInput) -> bool:
        return self.is_ready and not self._is_hidden and super().on_text(typed)

    def on_intent(self, intent: Intent) -> None:
        go_on = self._details.choices[0]
        if intent.command == "new" and not (intent.is_repeat or self.is_ready or self._name):
            go_on.callback()  # no game uses this key, so the player means it
        elif not self.is_ready:
            self._wait_for_quiet()
        elif self._is_hidden:
            self._is_hidden = intent.is_repeat  # the key that hid it may still be down
        elif intent.is_repeat and not self.edits:
            return
        elif intent.command == "new":
            self.commit()
            self._choose(go_on)
        elif intent.command == "undo" and self._undo_command:
            self._undo()
        elif choice := self._more_choice_for(intent):
            self._choose(choice)
        else:
            super().on_intent(self._with_arrows_as_tab(intent))

    def on_pointer(self, pointer: Pointer, under: list[Node]) -> None:
        if pointer.phase is Phase.DOWN:
            self._is_hidden = False
            self._wait_for_quiet()

    def on_covered(self) -> None:
        self.save_work()

    def save_work(self) -> None:
        with suppress(UserError):  # an empty name is no loss
            self.commit()
        if self._details.signature:
            self._details.signature.sign(self._name)

    def available_area(self, view: Viewport) -> Box:
        areas = self._game_screen.areas
        left = areas.board.x  # a listing's text may stand there
        return areas.panel or view.page._replace(x=left, w=view.page.w - left)

    def title_ink(self, view: Viewport) -> str:
        """Return the winner's colour, unless the theme makes that illegible on their own ground."""
        ink = self._winner_ink or "ink"
        contrast = colors.contrast(view.theme.color(ink), view.theme.color(self.background))
        return ink if contrast >= LEAST_HEADING_CONTRAST else "ink"

    def prepare_layout(self, view: Viewport) -> None:
        self.fills_area = self._game_screen.areas.panel is not None
        super().prepare_layout(view)

    def layout(self, view: Viewport) -> Node:
        if self._is_hidden:
            return key_bar(view, [Hint(tr("Any key"), tr("Back to the result"))])
        board_area = self._game_screen.areas.board
        confetti = self._confetti.patches(view, board_area) if self._confetti else []
        return group(view.bounds, [picture(board_area, confetti), super().layout(view)])

    def layout_key_bar(self, view: Viewport) -> Node:
        hints = [Hint("↑↓", tr("Move")), Hint(Action.ACCEPT, tr("Choose"))]
        if self._undo_command and self.is_ready:
            hints.append(Hint(self.ui.key_for("undo"), tr("Undo"), self._undo))
        leave = Hint(Action.BACK, self._details.choices[-1].label, self.cancel)
        status = self._game_screen.board.frame.summary
        needs_its_own_line = status_height(view, status) > 0
        return key_bar(view, hints, [leave], "" if needs_its_own_line else status)

    def _with_arrows_as_tab(self, intent: Intent) -> Intent:
        """Make up and down go through the buttons, once there is no more text to scroll to."""
        _, down = intent.direction()
        if self.in_view.has_more(down):
            return intent
        return intent._replace(action=ARROWS_AS_TAB.get(intent.action, intent.action))

    def _open_more_menu(self) -> None:
        choices = self._details.more_choices
        rows = [Row(choice.label, choice.letter.upper(), choice.callback) for choice in choices]
        Menu(self.ui, tr("More"), rows).open()

    def _more_choice_for(self, intent: Intent) -> Button | None:
        """Return the choice in the menu whose letter was pressed, unless a name is being typed."""
        if not intent.letter or isinstance(self.focused(), Row):
            return None
        choices = self._details.more_choices
        return next((choice for choice in choices if choice.letter == intent.letter), None)

    def _choose(self, choice: Button) -> None:
        self.save_work()  # signs the record first, since a choice such as sharing needs the name
        choice.callback()

    def _wait_for_quiet(self) -> None:
        if not self.is_ready:
            self._ready_at = max(self._ready_at, self.ui.now() + QUIET_SECONDS)

    def _hide(self) -> None:
        self._is_hidden = True

    def _undo(self) -> None:
        assert self._undo_command
        self._undo_command.callback()
        self.close()

    def _set_name(self, name: str) -> None:
        self._name = values.single_line(name)


def headline(round_: Round) -> str:
    """Say who has won a finished round."""
    if round_.winner is None:
        return tr("A draw") if len(round_.players) > 1 else tr("Game over")
    winner = round_.players[round_.winner]
    if winner.is_unnamed or len(round_.players) == len(round_.people) == 1:
        return tr("You win!")
    if round_.elsewhere and round_.people == [round_.winner] and is_placeholder(winner.name):
        return tr("You win!")
    if len(round_.people) == 1 and round_.winner not in round_.people:
        return tr("You lose")
    name = display_name(round_.game, winner.name)
    if len(name) > LONGEST_NAME:
        name = f"{name[:LONGEST_NAME]}…"
    return tr("{name} wins!", name=name)


def _winner_ink(round_: Round) -> str | None:
    """Return the colour role of the winner's seat, if there were several players."""
    if round_.winner is None or len(round_.players) == 1:
        return None
    return dict(zip(round_.players, colors.PLAYERS, strict=False)).get(round_.winner)


def _is_good_news(round_: Round) -> bool:
    is_draw = round_.winner is None and len(round_.players) > 1
    return is_draw or not round_.people or round_.winner in round_.people


def _verdict_rows(session: Session, *, is_good: bool) -> list[Row]:
    """Say why a round ended, with any remarks that were made on it."""
    round_ = session.round
    assert round_.result
    reason = [Row(round_.result.text), gap(3)] if round_.result.text else []
    if session.lesson:
        return [] if is_good else reason
    remarks = [row for text in session.remarks for row in (Row(text, bold=True), gap(3))]
    return [*reason, *remarks]


def _score_rows(round_: Round) -> list[Row]:
    config = round_.game.config
    assert round_.result
    if config.score_by == "time":
        score = format_time(round_.ms)
    elif round_.result.score is not None:
        score = format_score(round_.result.score, config.score_unit, round_.game)
    else:
        return []

    def layout_score(view: Viewport, box: Box, has_focus: bool) -> Node:
        return fit_title(view, score, box.w).layout(box, "ink", "centre")

    return [Row(layout=layout_score, height=20), gap(3)]


def _figure_rows(round_: Round) -> Iterator[Row]:
    figures = describe_figures(round_)
    for label, value in figures:
        yield Row(label, value, height=11)
    if figures:
        yield gap(3)


def _ranking_rows(session: Session) -> Iterator[Row]:
    round_ = session.round
    had_help = round_.helped if round_.challenge or round_.elsewhere else round_.assisted
    if session.ending and session.ending.new_record:
        yield Row(tr("★ A new record!"), bold=True, centred=True, height=12)
    elif had_help and round_.winner in session.people:
        yield Row(tr("Assisted, so it is not ranked."))
