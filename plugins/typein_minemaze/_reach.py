"""Everywhere that a player could be at each coming step, as one set of squares a step."""

from collections.abc import Callable, Iterator
from itertools import islice

from typein_minemaze._engine import Runner
from typein_minemaze._field import REVERSE, STEPS, Field

NEVER = 999  # more steps than any bot looks ahead


class Reach:
    """For a player who can turn at most once in `pace` steps."""

    def __init__(self, field: Field, turned: Callable[[str], str], pace: int) -> None:
        self.field, self.pace = field, pace
        self._turned = {heading: turned(heading) for heading in STEPS}
        self._shifts = {name: down * field.columns + right for name, (down, right) in STEPS.items()}
        self._facing_wall = {name: ~_shifted(field.floor, -by) for name, by in self._shifts.items()}

    def course(self, runner: Runner, steps: int, *, turning: bool = False) -> list[int]:
        """Where it goes if it turns now or does not, and then presses no key."""
        return list(islice(self.sweep(runner, turning=turning, rest=steps), steps))

    def sweep(
        self,
        runner: Runner,
        *,
        turning: bool,
        rest: int,
        avoid: Callable[[int], int] = lambda step: 0,
    ) -> Iterator[int]:
        """It turns now or does not, then `rest` steps pass before it may turn again."""
        heading = self._turned[runner.heading] if turning or runner.waiting else runner.heading
        places, step = {(heading, rest): self.field.bit(runner.square)}, 0
        while places:
            allowed, moved = ~avoid(step), dict[tuple[str, int], int]()
            for (heading, wait), squares in places.items():
                bounced = squares & self._facing_wall[heading]
                onward = _shifted(squares ^ bounced, self._shifts[heading])
                for key, found in (((heading, wait), onward), ((REVERSE[heading], wait), bounced)):
                    if found := found & allowed:
                        moved[key] = moved.get(key, 0) | found
            places, everywhere = {}, 0
            for (heading, wait), squares in moved.items():
                everywhere |= squares
                for key in self._choices(heading, wait):
                    places[key] = places.get(key, 0) | squares
            if everywhere:
                yield everywhere
            step += 1

    def _choices(self, heading: str, wait: int) -> list[tuple[str, int]]:
        """The heading and the wait with which it can begin the next step."""
        if wait:
            return [(heading, wait - 1)]
        return [(heading, 0), (self._turned[heading], self.pace - 1)]


def _shifted(bits: int, by: int) -> int:
    return bits << by if by > 0 else bits >> -by
