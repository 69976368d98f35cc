"""How well each level plays. Like people, bots press few keys and are slow to see a mine."""

from typing import NamedTuple

FRESH_FOR = 20  # seconds
MOST_DAYDREAMS = 70


class Skill(NamedTuple):
    keys_a_second: float
    daydreams: int  # the percentage of steps in which it presses nothing
    foresight: int  # steps
    reaction: float = 0.0  # seconds before the ball sees a new mine
    muddled_by: int = 0  # this many mines in a short time muddle the ball; 0 is never
    trap: int = 0  # the circle lays a mine where the ball could be within this many steps
    sowing: float = 0.0  # seconds between the mines that the circle lays as it roams
    tiring: float = 0.0  # once it is no longer fresh, each second adds this to its daydreams

    def daydreams_after(self, seconds: float) -> float:
        tiredness = self.tiring * max(0, seconds - FRESH_FOR)
        return min(self.daydreams + tiredness, MOST_DAYDREAMS)


SKILLS = {
    "easy": {
        "ball": Skill(2, 55, 40, reaction=1.5, muddled_by=3),
        "circle": Skill(2, 34, 8, trap=8, sowing=2.5, tiring=1),
    },
    "normal": {
        "ball": Skill(3, 31, 40, reaction=0.75),
        "circle": Skill(3, 23, 8, trap=6, sowing=4),
    },
    "hard": {
        "ball": Skill(4, 0, 60, reaction=0.25),
        "circle": Skill(4, 19, 10, trap=5, sowing=4),
    },
}
