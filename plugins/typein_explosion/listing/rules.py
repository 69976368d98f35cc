# A # with no space after it switches a line off.
# Delete such a #, and press F5.
from typein_explosion import Explosion


class MyRules(Explosion):
    # The squares that are cells. The rest are
    # holes.
    def squares_in_play(self):
        holes = []
        # A hole in row 2, column 2:
        #holes += [(2, 2)]
        # Two corners cut off:
        #holes += [(1, 1), (1, self.columns)]
        squares = super().squares_in_play()
        return set(squares) - set(holes)

    # The cells that an explosion feeds. A cell
    # explodes when it has a counter for each.
    def neighbours(self, square):
        y, x = square
        steps = [(-1,0), (0,-1), (0,1), (1,0)]
        # Across the corners as well:
        #steps += [(-1,-1), (-1,1), (1,-1), (1,1)]
        return [(y + a, x + b) for a, b in steps]

    # How many counters make a cell explode.
    def limit(self, square):
        counters = super().limit(square)
        # One fewer, so that a corner goes off at
        # once:
        #counters = max(1, counters - 1)
        return counters
