from dataclasses import dataclass, replace
from typein import Engine, Result, Rng, View

WIDTH, HEIGHT = 11, 12
# What falls: stars to catch, rocks to dodge, and gaps.
SKY = "★●" + " " * 14

@dataclass(frozen=True)
class State:
    seed: int
    ship: int = WIDTH // 2
    rows: tuple[str, ...] = (" " * WIDTH,) * HEIGHT
    stars: int = 0

class Rules(Engine):
    def start(self, rng):
        return State(rng.seed())
    def moves(self, state, seat):
        return ["left", "right"]
    # A move takes the ship one step, and round the edge.
    def play(self, state, seat, move):
        step = -1 if move == "left" else 1
        return replace(state, ship=(state.ship + step) % WIDTH)
    # The wait for a tick, in ms. Each star shortens it.
    def delay(self, state):
        return 1000 / (self.options["speed"] + state.stars / 5)
    # At each tick, a new row pushes the others down.
    def tick(self, state):
        rng = Rng(state.seed)
        top = "".join(rng.choice(SKY) for _ in range(WIDTH))
        stars = state.stars + (state.rows[-1][state.ship] == "★")
        rows = (top, *state.rows[:-1])
        return State(rng.seed(), state.ship, rows, stars)
    def result(self, state):
        if state.rows[-1][state.ship] == "●":
            return Result(None, "rock", "Crash!", state.stars)

# The view draws a state, one character in each cell.
class Picture(View):
    def draw(self, state, canvas):
        for y, row in enumerate(state.rows):
            for x, sign in enumerate(row):
                ink = "accent" if sign == "★" else "danger"
                canvas.put(x, y, sign, ink=ink)
        canvas.put(state.ship, HEIGHT - 1, "▲", ink="good")
        canvas.text(0, HEIGHT, "▒" * WIDTH, ink="wall")
        canvas.gauge("★", state.stars)
