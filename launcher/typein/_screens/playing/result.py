"""The end of a round: who won and why, the running score, and what comes next."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from typein._draw.scene import Box
from typein._files import values
from typein._files.errors import Refusal
from typein._files.memory import Memory
from typein._games.guard import PluginFault
from typein._screens.board import Board
from typein._screens.playing import hud
from typein._screens.playing.headline import headline
from typein._toolkit.dialog import Dialog
from typein._toolkit.events import Phase, Pointer, Text
from typein._toolkit.intent import Intent
from typein._toolkit.key_bar import Hint, key_bar
from typein._toolkit.node import Callback, Node
from typein._toolkit.rows import Button, Row, gap
from typein._toolkit.screen import Ui
from typein._toolkit.viewport import Viewport
from typein._user.merit import shown_merit
from typein._user.session import Session

DEAF = 0.5  # seconds for which a result takes no input
QUIET = 0.35  # ... and then until the keys have been still for this long


class Outcome(NamedTuple):
    """What the round's host has to add."""

    summary: Sequence[Row]
    choices: Sequence[Button]  # the first goes on, and the last is the way back


class ResultDialog(Dialog):
    width = hud.RESULT + 90
    dims = False

    def __init__(
        self,
        ui: Ui,
        session: Session,
        board: Board,
        memory: Memory,
        outcome: Outcome,
        undo: Callback | None,
    ) -> None:
        played = session.round
        super().__init__(ui, headline(played))
        self._session, self._board, self._memory = session, board, memory
        self._outcome, self._undo_move = outcome, undo
        self._record = session.ending and session.ending.record
        is_lost = played.winner not in session.people and bool(session.people)
        self.ground = "loss" if is_lost and (played.winner or len(played.players) == 1) else "win"
        self.is_ready = self.shows_focus = False
        self._ready_at = ui.now() + DEAF
        self._is_tucked_away = self._covers_board = False
        self._review = session.advisers.review
        self._review.ask(next(iter(session.people or played.players)))
        self._name = self._first_name()

    def rows(self) -> Sequence[Row]:
        played = self._session.round
        assert played.result
        rows = [Row(played.result.text), gap()] if played.result.text else []
        if self._review.advice and self._review.advice.text:
            rows += [Row(self._review.advice.text), gap()]
        rows += self._outcome.summary
        if played.assisted and played.winner in self._session.people:
            rows += [gap(3), Row("Assisted, so it is not ranked.")]
        if self._record:
            merit = shown_merit(self._record.setup, self._record.merit)
            rows += [gap(), Row("★ Congratulations!", bold=True, height=12)]
            rows.append(Row(f"{merit} is a new record."))
        if self._name:
            rows += [gap(3), Row("Your name", self._name, edit=self._sign)]
        return rows

    def buttons(self) -> Sequence[Button]:
        if self._covers_board:
            return [*self._outcome.choices, Button("See the board", self._tuck_away)]
        return self._outcome.choices

    def cancel(self) -> None:
        if self.is_ready:
            self._outcome.choices[-1].act()

    def advance(self) -> float | None:
        left = self._ready_at - self.ui.now()
        self.is_ready = self.shows_focus = left <= 0
        try:
            self._review.poll()
        except PluginFault:  # the result stands without a review
            self._review.cancel()
        return self._session.advisers.wait or (None if self.is_ready else left)

    def click(self, focus: int, act: Callback | None = None, chip: int = 0) -> None:
        if self.is_ready:
            super().click(focus, act, chip)
        else:
            self._stay_deaf()

    def type(self, typed: Text) -> bool:
        return self.is_ready and not self._is_tucked_away and super().type(typed)

    def act(self, intent: Intent) -> None:
        if not self.is_ready:
            self._stay_deaf()
        elif self._is_tucked_away:
            self._is_tucked_away = intent.is_repeat
        elif intent.is_repeat and not self.edits:
            return
        elif intent.command == "new":
            self.commit()
            self._outcome.choices[0].act()
        elif intent.command == "undo" and self._undo_move:
            self._undo()
        else:
            super().act(intent)

    def pointer(self, pointer: Pointer, under: list[Node]) -> None:
        if pointer.phase is Phase.DOWN:
            self._is_tucked_away = False
            self._stay_deaf()

    def save_work(self) -> None:
        with suppress(Refusal):  # an empty name is no loss
            self.commit()

    def stage(self, view: Viewport) -> Box:
        room = hud.room_beside_result(view, self._board)
        return view.page if self._covers_board else Box(room.right, 0, hud.RESULT, room.h)

    def fit(self, view: Viewport) -> None:
        self._covers_board = hud.room_beside_result(view, self._board) == hud.whole_room(view)
        super().fit(view)

    def layout(self, view: Viewport) -> Node:
        if self._is_tucked_away:
            return key_bar(view, [Hint("Any key", "Back to the result")])
        return super().layout(view)

    def bar(self, view: Viewport) -> Node:
        hints = [Hint("←→", "Move"), Hint("Enter", "Choose")]
        if self._undo_move and self.is_ready:
            hints.append(Hint(self.ui.key_for("undo"), "Undo", self._undo))
        leave = Hint("Esc", self._outcome.choices[-1].label, self.cancel)
        return key_bar(view, hints, [leave], self._board.frame.status_text)

    def _stay_deaf(self) -> None:
        if not self.is_ready:
            self._ready_at = max(self._ready_at, self.ui.now() + QUIET)

    def _tuck_away(self) -> None:
        self._is_tucked_away = True

    def _undo(self) -> None:
        assert self._undo_move
        self._undo_move()
        self.close()

    def _first_name(self) -> str:
        """The name to offer for a record. None if the player gave one before the round."""
        seats = self._session.round.game.config.seats.values()
        if not self._record or self._session.championship or any(seat.ask for seat in seats):
            return ""
        name: str = self._memory.recall("name", values.line, self._record.name)
        self._session.sign(name)
        return name

    def _sign(self, name: str) -> None:
        self._name = values.line(name)
        self._memory.remember("name", self._name)
        self._session.sign(self._name)
