# A # with no space after it switches a line off.
# Delete such a #, and press F5.
from typein_minemaze import MineMaze


class MyRules(MineMaze):
    # The field, as rows of signs: # is a wall, *
    # a mine and . the floor.
    def maze(self, rng):
        rows = [list(r) for r in super().maze(rng)]
        mines = 0
        # Mines lie about from the start:
        #mines = 40
        for _ in range(mines):
            y = rng.below(len(rows))
            x = rng.below(len(rows[y]))
            if rows[y][x] == ".":
                rows[y][x] = "*"
        return ["".join(row) for row in rows]

    # Where a turn takes you: north, east, south
    # or west.
    def turned(self, heading):
        order = "NESW"
        # Turn the other way:
        #order = "NWSE"
        place = order.index(heading)
        return order[(place + 1) % 4]

    # The milliseconds until the next step.
    def delay(self, state):
        wait = super().delay(state)
        # Faster with every step:
        #wait = max(35, wait - state.steps)
        return wait
