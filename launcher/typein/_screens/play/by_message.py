"""Playing with friends by message: showing their moves, and sending the game on after one's own."""

from __future__ import annotations

from collections.abc import Collection

from typein._base.i18n import tr
from typein._play import share_code
from typein._play.letter import Letter, moves_of
from typein._play.round import Round, fresh_id
from typein._screens.code_dialog import CodeDialog
from typein._screens.play.game import GameScreen
from typein._screens.play.mode import PlayMode
from typein._screens.play.result import ResultDetails
from typein._store.by_message import give_to_friends, letter_of, whose_turn
from typein._store.message_session import MessageSession
from typein._store.new_rounds import next_level_options
from typein._store.save_file import SaveFile
from typein._ui.dialogs import Message
from typein._ui.events import ACCEPT_ACTIONS, Action, Intent, Phase, Pointer, Press
from typein._ui.key_bar import Hint
from typein._ui.node import Node
from typein._ui.rows import Button

MOST_MOVES_SHOWN = 6  # of those that a letter brings
SECONDS_BEFORE_SENDING = 1.0  # for which the player sees what their move has done


class MessageScreen(GameScreen):
    """A game screen that leads to the game's code while it is a friend's turn."""

    session: MessageSession
    _owner: MessagePlay
    _has_waited = False  # once it has, only a new screen moves the game on

    def advance(self) -> float | None:
        if self.round.is_real_time:
            self._owner.go_on_together()
            return None
        wait = super().advance()
        if self._has_waited or not self.session.is_waiting:
            return wait
        remaining = self._last_step_at + SECONDS_BEFORE_SENDING - self.ui.now()
        if remaining > 0:
            return min(remaining, wait or remaining)
        self._has_waited = True
        self._owner.on_waiting()
        return None

    def on_interrupted(self) -> None:
        """Stay in view while the player is at their messages, unless people here have secrets."""
        if self._hot_seat.is_needed:
            super().on_interrupted()

    def play_hints(self) -> list[Hint]:
        if self._has_waited:
            return [Hint(Action.ACCEPT, tr("Codes"), self._owner.offer_codes)]
        return super().play_hints()

    def on_press(self, press: Press) -> bool:
        if self._has_waited and Intent.of(press, None).action in ACCEPT_ACTIONS:
            if not press.is_repeat:
                self._owner.offer_codes()
            return True
        return super().on_press(press)

    def on_pointer(self, pointer: Pointer, under: list[Node]) -> None:
        if self._has_waited and pointer.phase is Phase.DOWN:
            self._owner.offer_codes()
        else:
            super().on_pointer(pointer, under)


class MessagePlay(PlayMode):
    """The mode of a game by message. Its save stays until it ends, whatever else is begun."""

    screen_class = MessageScreen
    session_class = MessageSession
    screen: MessageScreen
    _continued_step: int | None = None  # at which its save was opened

    def begin(self, round_: Round, friends: Collection[str]) -> None:
        """Start a new round, with friends in these seats."""
        give_to_friends(round_, friends)
        share_code.write(letter_of(self.arcade.registry, round_))  # refuses too large a variant
        self.play(round_)
        self.storage.save(round_, self.screen.session.save_file)  # a friend may move first

    def resume(self, round_: Round, save_file: SaveFile | None) -> None:
        """Open a round in the place of any screen that shows it already."""
        for screen in self.ui.screens:
            if isinstance(screen, MessageScreen) and screen.round.id == round_.id:
                screen.close()
        self._continued_step = round_.step
        self.play(round_, save_file)

    def receive(self, latest: Round, held: Round | None, save_file: SaveFile | None) -> None:
        """Save a round as a letter has left it, and play its last moves on the screen."""
        first_shown = max(len(held.log) if held else 0, len(latest.log) - MOST_MOVES_SHOWN)
        shown = held or latest.copy()
        if latest.log:
            shown.follow(latest, latest.log[first_shown].step)
        shown.ms = latest.ms
        shown.players = latest.players
        self.resume(shown, save_file)
        self.storage.save(latest, self.screen.session.save_file)
        self.screen.session.show_moves(moves_of(latest)[first_shown:])

    def on_waiting(self) -> None:
        # In a game that was only continued, the clipboard may hold the friend's reply.
        if self.screen.round.step == self._continued_step:
            self.offer_codes()
        else:
            self._send()

    def offer_codes(self) -> None:
        advice = tr("Copy your friend's reply, and paste it here. You can leave until it comes.")
        answers = (
            Button(tr("Paste the reply"), self.navigator.paste_code),
            Button(tr("Copy my code"), self._send),
            Button(tr("See the board")),
            Button(tr("Save and leave"), self._close_round),
        )
        text = f"{whose_turn(self.screen.round)}\n{advice}"
        Message(self.ui, tr("Waiting for a reply"), text, *answers).open()

    def go_on_together(self) -> None:
        """Turn a round that has come to real time into a save for which a friend is invited."""
        round_ = self.screen.round.copy()
        round_.id = fresh_id()
        save_file = self.storage.new_save_file(round_)
        self.storage.save(round_, save_file)
        self.screen.session.give_up()
        self.storage.discard(self.screen.session.save_file)
        self.screen.close()
        self.navigator.play_round(round_, save_file)
        words = tr(
            "This game now runs in real time, so it cannot go on by message. It is saved, and you "
            "can invite your friend to finish it together."
        )
        Message(self.ui, self.game.title, words).open()

    def restart(self) -> None:
        self._close_round()
        self.navigator.play(self.game)

    def result_details(self) -> ResultDetails:
        round_ = self.screen.round
        choices = [
            Button(self.rematch_label(), self.in_place_of_round(self._begin_rematch), "y"),
            Button(tr("Leave"), self.screen.close, "n"),
        ]
        if round_.log and round_.log[-1].seat not in round_.elsewhere:
            self.ui.copy(share_code.write(self._letter))
            remark = tr("The last code is copied. Send it, so that your friend sees the end.")
            self.screen.session.remarks.insert(0, remark)
            choices.insert(0, Button(tr("Copy my code"), self._send_ending, "c"))
        return ResultDetails([], choices)

    @property
    def _letter(self) -> Letter:
        return letter_of(self.arcade.registry, self.screen.round)

    def _send(self) -> None:
        leave = Button(tr("Save and leave"), self._close_round)
        dialog = CodeDialog(self.ui, self._letter, leave)
        advice = tr(
            "Paste it into a message to your friend. When their reply comes, copy it, and press "
            "Ctrl+V in the arcade."
        )
        dialog.text = f"{advice}\n\n{whose_turn(self.screen.round)}"
        dialog.open()

    def _send_ending(self) -> None:
        CodeDialog(self.ui, self._letter).open()

    def _begin_rematch(self) -> None:
        last = self.screen.round
        friends = [seat for seat in last.elsewhere if not last.players[seat].bot]
        self._continued_step = None
        options = last.options | next_level_options(last)
        self.begin(Round.deal(self.game, options, last.players), friends)
