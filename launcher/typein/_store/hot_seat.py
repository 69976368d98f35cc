"""Who is looking at a round, and so whose secrets may show."""

from collections.abc import Sequence

from typein._play.round import Round


class HotSeat:
    """Follows who has the keyboard, among the people at this computer.

    Only in a game with secrets do several people have to take it in turn.
    """

    def __init__(self, round_: Round, people: Sequence[str]) -> None:
        self._round = round_
        self._people = people
        self._holder: str | None = None  # who took the keyboard last
        self._is_holder_looking = False
        self.is_needed = round_.game.config.hidden_information and len(people) > 1

    @property
    def viewer(self) -> str | None:
        """The seat whose secrets may show now, or None if nobody's may."""
        if len(self._people) == 1:
            return self._people[0]
        return self._holder if self._takes_turns and self._is_holder_looking else None

    @property
    def seats_in_control(self) -> list[str]:
        """The seats for which the keyboard may play now."""
        return [seat for seat in self._people if seat == self._holder or not self._takes_turns]

    @property
    def awaited(self) -> list[str]:
        """The seats that may take the keyboard, if the round has to wait. The first is next."""
        if not self._takes_turns:
            return []
        able = self._able_to_move
        if self._holder and not self._is_holder_looking:
            return list(dict.fromkeys([self._holder, *able]))
        return [] if self._holder in able else able

    def hand_to(self, seat: str) -> None:
        self._holder = seat
        self._is_holder_looking = True

    def look_away(self) -> None:
        """Hide the holder's secrets until they say that they are back, as after a pause."""
        self._is_holder_looking = False

    def let_go(self) -> None:
        self._holder = None

    def on_step(self) -> None:
        if not self._takes_turns:  # everyone is looking now
            self.let_go()

    @property
    def _able_to_move(self) -> list[str]:
        return [seat for seat in self._round.active if seat in self._people]

    @property
    def _takes_turns(self) -> bool:
        """Whether one person looks at a time. All see the ending, and a race in real time."""
        if not self.is_needed or self._round.result:
            return False
        return not (self._round.is_real_time and len(self._able_to_move) > 1)
