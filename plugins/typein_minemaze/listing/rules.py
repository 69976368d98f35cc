# To try a line that starts with #, delete the #, and
# press F5.
from typein_minemaze import MineMaze


class MyRules(MineMaze):
    # The field, as rows of signs: # is a wall, * a mine
    # and . the floor.
    def maze(self, rng):
        rows = list(super().maze(rng))
        mines = 0
        # Mines lie about from the start:
        #mines = 40
        for _ in range(mines):
            y = rng.below(len(rows))
            x = rng.below(len(rows[y]))
            if rows[y][x] == ".":
                rows[y] = rows[y][:x] + "*" + rows[y][x + 1 :]
        return rows

    # Where a turn takes you: north, east, south or west.
    def turned(self, heading):
        order = "NESW"
        # Turn the other way:
        #order = "NWSE"
        return order[(order.index(heading) + 1) % 4]

    # The milliseconds until the next step.
    def delay(self, state):
        wait = super().delay(state)
        # Faster with every step:
        #wait = max(35, wait - state.steps / 2)
        return wait
