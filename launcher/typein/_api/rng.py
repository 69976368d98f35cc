"""The one source of chance."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")

_MASK = (1 << 64) - 1


class Rng:
    """SplitMix64. A seed gives the same numbers on every Python, so old replays keep playing."""

    def __init__(self, seed: int) -> None:
        self._state = seed & _MASK

    def seed(self) -> int:
        """A fresh seed, for a state that will need chance later."""
        self._state = mixed = (self._state + 0x9E3779B97F4A7C15) & _MASK
        mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9 & _MASK
        mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB & _MASK
        return mixed ^ mixed >> 31

    def below(self, limit: int) -> int:
        """A whole number from 0 to `limit - 1`."""
        if limit < 1:
            raise ValueError("there is nothing to choose from")
        return self.seed() * limit >> 64

    def choice(self, items: Sequence[T]) -> T:
        """One of the items. Sort a set first: its order differs from run to run."""
        return items[self.below(len(items))]

    def sample(self, items: Iterable[T], count: int) -> list[T]:
        """`count` different items, in random order."""
        pool = list(items)
        for taken in range(count):
            other = taken + self.below(len(pool) - taken)
            pool[taken], pool[other] = pool[other], pool[taken]
        return pool[:count]
