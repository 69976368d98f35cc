"""The session of a round that is shared with friends elsewhere."""

import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Self

from typein._base.errors import UserError
from typein._play.bot_process import BotProcess
from typein._play.live_round import Controller
from typein._play.round import Round
from typein._store.save_file import SaveFile
from typein._store.session import SAVE_AFTER, Session
from typein._store.storage import Storage
from typein._together.party import Party
from typein._together.shared_round import SharedRound

# After a cut or a crash, the host's save may lack so many of the last moves in a guest's.
MOST_TURNS_LOST = 2
MOST_LIVE_MOVES_LOST = 20


class SharedSession(Session):
    """A session in which help needs everyone's consent, and only what all agree on is stored.

    Call `advance` even while the game is paused or over, since that is what hears from the others.
    """

    live_round: SharedRound

    def __init__(
        self,
        party: Party,
        storage: Storage,
        bot_process: BotProcess,
        save_file: SaveFile,
        clock: Callable[[], float],
    ) -> None:
        timeline = party.timeline
        assert timeline
        self.party = party  # first, since the live round is made from it
        super().__init__(timeline.shown, storage, bot_process, save_file, clock=clock)
        self._confirmed = timeline.confirmed
        self._noted_step = timeline.confirmed.step
        timeline.on_undo = self._after_undo

    @classmethod
    def load(
        cls,
        party: Party,
        storage: Storage,
        bot_process: BotProcess,
        save_file: SaveFile | None = None,
        clock: Callable[[], float] = time.perf_counter,
    ) -> Self:
        """Return a session that goes on in this computer's own save of the round, if it has one."""
        timeline = party.timeline
        assert timeline
        round_ = timeline.shown
        if own_save := _own_save_of(round_, party.continues, storage):
            round_.id = timeline.confirmed.id = party.continues
            save_file = own_save
        return cls(party, storage, bot_process, save_file or storage.new_save_file(round_), clock)

    @property
    def waiting(self) -> str:
        return self.live_round.waiting

    @property
    def countdown(self) -> int:
        return self.live_round.countdown

    @property
    def can_undo(self) -> bool:
        is_race = self.round.is_real_time or self._was_real_time
        return super().can_undo and not (is_race or self.round.result)

    def wake_bots(self) -> None:
        players = self.round.players.items()
        if any(player.bot and seat not in self.round.elsewhere for seat, player in players):
            self._bot_process.start()

    def play(self, seat: str | None, move: str | None) -> None:
        if self.live_round.takes_moves:
            super().play(seat, move)

    def advance(self) -> float | None:
        delay = super().advance()
        if self._confirmed.step != self._noted_step:
            self._noted_step = self._confirmed.step
            self._save_due = self._save_due or self._clock() + SAVE_AFTER
        is_final = self._confirmed.result or self.party.ending
        if is_final and self._save_due is not None:
            self._store()
        return delay

    def ask_hint(self) -> None:
        if self.party.allows_hints:
            super().ask_hint()
        else:
            self.party.ask("hints")

    def toggle_overlay(self) -> None:
        if self.party.allows_hints:
            super().toggle_overlay()
        else:
            self.party.ask("hints")

    def undo(self) -> bool:
        """Ask to take back our last move. Return False if there is none."""
        self.party.ask("undo")
        return any(move.seat in self.people for move in self.round.log)

    def redo(self) -> bool:
        return False

    def _new_live_round(
        self, controllers: Mapping[str, Controller], clock: Callable[[], float]
    ) -> SharedRound:
        return SharedRound(self.party, controllers, clock, self._after_step)

    def _after_undo(self) -> None:
        for listener in self.listeners:
            listener.on_undo_or_redo()

    def _store(self) -> None:
        self._save_due = None
        confirmed = self._confirmed
        if confirmed.result:
            if not self.ending:
                self._finish()
        elif (confirmed.step or confirmed.helped) and not self._is_given_up:
            confirmed.players = self.round.players  # one may have been renamed here
            self._storage.save(confirmed, self.save_file)


def _own_save_of(round_: Round, claimed_id: str, storage: Storage) -> SaveFile | None:
    """Return the file of a guest's own save, if the host's round truly goes on from it."""
    for entry in storage.unfinished():
        if (entry.game, entry.round) == (round_.game.id, claimed_id):
            with suppress(UserError):
                own, save_file = storage.open_round(entry.path, {round_.game.id: round_.game})
                is_shared = own.elsewhere and not own.is_by_message
                if is_shared and own.id == claimed_id and _goes_on_from(round_, own):
                    return save_file
    return None


def _goes_on_from(round_: Round, saved: Round) -> bool:
    """Return whether a round has the deal and the moves of a save, but for its last moments."""
    is_same_deal = (saved.seed, saved.options) == (round_.seed, round_.options)
    has_same_moves = all(one == other for one, other in zip(saved.log, round_.log, strict=False))
    moves_lost = sum(move.seat in saved.people for move in saved.log[len(round_.log) :])
    most_lost = MOST_LIVE_MOVES_LOST if saved.is_real_time else MOST_TURNS_LOST
    return is_same_deal and has_same_moves and moves_lost <= most_lost
