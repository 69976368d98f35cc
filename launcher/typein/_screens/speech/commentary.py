"""What is said during a round, and when."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from typein._api.bots import Advice
from typein._base.i18n import tr
from typein._play.round import Move
from typein._screens.play.game import GameScreen
from typein._screens.speech.describer import BoardDescriber
from typein._screens.speech.frame_reader import FrameReader
from typein._screens.speech.phrases import Priority, Utterance, typing_echo
from typein._store.controls import main_key

MOST_OPENING_LINES = 12


class _Chain(NamedTuple):
    """A move, and the state before it, while its consequences are still playing out."""

    before: Any
    move: Move | None


class Commentary:
    """Listens to a game's session, and gives the narrator what there is to say after each draw."""

    def __init__(self, screen: GameScreen) -> None:
        self._screen = screen
        self._session = screen.session
        self._round = screen.round
        self._board = screen.board
        self._describer = BoardDescriber(screen.board)
        self._queued: list[Utterance] = []
        self._chain: _Chain | None = None
        self._last_chain: _Chain | None = None
        self._listener = screen.board.camera.viewer
        self._times_looked = 0
        self._is_introduced = False
        # What the player was last told, so that only changes are said.
        self._last_account: list[str] = []
        self._last_cursor = screen.board.cursor
        self._last_typed = ""
        self._last_picked = ""
        self._last_overlay: Advice | None = None
        self._last_message = ""
        self._asides_said: set[str] = set()
        screen.added_commands["around"] = self._look_around

    def close(self) -> None:
        del self._screen.added_commands["around"]
        if self._is_introduced:
            self._session.listeners.remove(self)
            self._screen.input.on_edge = None

    def utterances(self, *, has_opened: bool) -> Iterator[Utterance]:
        """Yield what there is to say about the picture that has just been drawn."""
        if self._follow_listener() and self._last_chain and not self._chain:
            self._queue_account(self._last_chain)  # as much of it as this listener may know
        if has_opened:
            yield self._introduction()
        queued = self._queued
        self._queued = []
        yield from self._input_changes(queued)
        yield from queued
        yield from self._overlay_change()
        yield from self._message_change()

    def on_step(self, before: Any, after: Any) -> None:
        self._follow_listener()
        self._last_chain = None
        if self._round.is_real_time:  # only what the view picks out, or it would never stop talking
            self._chain = None
            self._answer(self._board.camera.account(before))
            return
        chain = self._chain or _Chain(before, self._round.move_at(self._round.step - 1))
        if self._round.is_animating:
            self._chain = chain
        else:
            self._chain = None
            self._queue_account(chain)

    def on_hint(self, hint: Advice) -> None:
        if (
            self._round.is_real_time or not hint.move
        ):  # such a hint is in a toast, which is read anyway
            return
        self._last_message = hint.text or hint.move
        self._note_cursor()
        self._answer(self._cursor_square(), self._last_message, *self._describer.lit_squares(hint))

    def on_undo_or_redo(self) -> None:
        self._chain = None
        self._last_account = []
        self._times_looked = 0
        moves = len(self._round.log)
        words = tr.plural("Now {n} move has been played.", "Now {n} moves have been played.", moves)
        self._answer(words, self._cursor_square(), *self._gauges())

    def on_objection(self) -> None:
        if self._is_introduced:
            self._last_message = self._screen.caption.objection
            self._answer(self._last_message)

    def _follow_listener(self) -> bool:
        """Forget what was meant for the last listener, if there is a new one. Return if so."""
        if self._listener == self._board.camera.viewer:
            return False
        self._listener = self._board.camera.viewer
        self._queued = []
        self._last_account = []
        self._last_typed = ""
        self._last_picked = ""
        self._last_message = ""
        return True

    def _reached_edge(self) -> None:
        # Translators: spoken when the cursor can go no further.
        phrases = [tr("Edge of the board"), self._cursor_square()]
        self._queued.append(Utterance(phrases, Priority.FOCUS))

    def _look_around(self) -> None:
        """Say the next of these, in turn: the cursor's neighbours, the gauges, and the board."""
        cursor = self._board.cursor
        answers = []
        if cursor:
            answers.append([self._cursor_square(), *self._describer.neighbours(cursor)])
        score = [*self._gauges(), self._last_message, *self._last_account]
        answers.append(list(dict.fromkeys(score)))
        answers.append(list(self._describer.whole_board(cursor)))
        answers = [phrases for phrases in answers if any(phrases)] or [[tr("empty")]]
        self._answer(*answers[self._times_looked % len(answers)])
        self._times_looked += 1

    def _answer(self, *phrases: str) -> None:
        self._queued.append(Utterance(phrases, Priority.ANSWER))

    def _queue_account(self, chain: _Chain) -> None:
        self._last_chain = chain
        self._last_account = self._describer.account(chain.before, chain.move)
        self._times_looked = 0
        people = self._round.people
        is_by_a_person = chain.move is not None and chain.move.seat in people
        priority = Priority.NEWS if people and not is_by_a_person else Priority.ANSWER
        phrases = [*self._last_account, self._whose_turn(chain.move)]
        self._queued.append(Utterance(phrases, priority, is_account=True))

    def _introduction(self) -> Utterance:
        """Name the game and the cursor's square. The first time, explain it and start to listen."""
        phrases = [self._round.game.title]
        if not self._is_introduced:
            phrases += self._instructions()
            self._is_introduced = True
            self._session.listeners.append(self)
            self._screen.input.on_edge = self._reached_edge
        self._note_cursor()
        return Utterance([*phrases, self._cursor_square()], Priority.FOCUS)

    def _instructions(self) -> Iterator[str]:
        if lesson := self._session.lesson:
            yield lesson.title
            yield lesson.text
        yield self._describer.size()
        yield from (f"{hint.key}: {hint.label}" for hint in self._screen.play_hints() if hint.key)
        if (
            not self._round.is_real_time
        ):  # in real time there is only the countdown to say it all in
            yield self._how_to_look_around()
            yield from self._opening_lines()
            yield from self._gauges()

    def _how_to_look_around(self) -> str:
        key = main_key(self._screen.keymap.launcher["around"])
        if not key:
            return ""
        if not self._board.cursor:
            return tr("{key} reads the score. Press it again for the picture.", key=key)
        return tr(
            "{key} says what is around the cursor. "
            "Press it again for the score, and once more for the board.",
            key=key,
        )

    def _opening_lines(self) -> list[str]:
        if self._board.camera.is_spoken:
            return []
        lines = self._describer.reader.lines(with_glyphs=not self._board.cursor)
        return [line for line in lines if len(line) > 1][:MOST_OPENING_LINES]  # not rows' labels

    def _input_changes(self, queued: list[Utterance]) -> Iterator[Utterance]:
        """Echo the cursor, the typing and what is picked up, unless a move has changed them."""
        board = self._board
        has_moved = any(utterance.is_account for utterance in queued)
        if board.cursor != self._last_cursor:
            self._note_cursor()
            if not has_moved:
                yield Utterance([self._cursor_square()], Priority.FOCUS)
        was_submitted = self._round.is_animating or (queued and not board.typed)
        if board.typed != self._last_typed and not was_submitted:
            yield Utterance([typing_echo(self._last_typed, board.typed)], Priority.FOCUS)
        if board.picked != self._last_picked and not has_moved:
            yield Utterance([tr("Picked up") if board.picked else tr("Put down")], Priority.ANSWER)
        self._last_typed = board.typed
        self._last_picked = board.picked

    def _overlay_change(self) -> Iterator[Utterance]:
        overlay = self._session.advisers.overlay.advice
        if overlay and overlay is not self._last_overlay and not self._round.is_real_time:
            yield Utterance([self._cursor_square()])
        self._last_overlay = overlay

    def _message_change(self) -> Iterator[Utterance]:
        """Say a new message. A dim one, such as that the game sets no record, is said only once."""
        caption = self._screen.caption
        message, ink = caption.message(with_countdown=True)
        is_aside = ink == "dim"
        can_act = self._session.seat or caption.held_text
        is_waiting = self._session.advisers.hint.is_thinking or not can_act
        if self._round.result or (is_aside and is_waiting):
            message = ""
        if message != self._last_message and message not in self._asides_said:
            yield Utterance([message])
        self._last_message = message
        if is_aside:
            self._asides_said.add(message)

    def _note_cursor(self) -> None:
        self._last_cursor = self._board.cursor
        self._times_looked = 0

    def _cursor_square(self) -> str:
        cursor = self._board.cursor
        return self._describer.square(cursor, self._session.advisers.advice) if cursor else ""

    def _gauges(self) -> list[str]:
        return FrameReader(self._board.frame).gauges()

    def _whose_turn(self, move: Move | None) -> str:
        seat = self._session.seat
        if not seat or not move or move.seat == seat:
            return ""
        if len(self._round.people) == 1 or self._round.players[seat].is_unnamed:
            return tr("Your turn.")
        return tr("{name} to move.", name=self._board.frame.names[seat])
