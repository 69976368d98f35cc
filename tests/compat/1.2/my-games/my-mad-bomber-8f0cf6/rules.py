# A # with no space after it switches a line off.
# Delete such a #, and press F5.
from typein_bomber import Bomber


class MyRules(Bomber):
    # The squares whose bombs a clue counts.
    def neighbours(self, square):
        steps = AROUND
        # Only above, below and to each side:
        #steps = CROSS
        # A chess knight's move away:
        steps = KNIGHT
        y, x = square
        return [(y + a, x + b) for a, b in steps]

    # The squares that never hide a bomb, once you
    # have chosen your first.
    def spared(self, first):
        safe = list(super().spared(first))
        row, column = first
        # Its whole row as well:
        #safe += [(row, x) for x in range(101)]
        return safe


# Each step goes so many squares down, and so many
# to the right. Make up your own.
CROSS = [(-1, 0), (0, -1), (0, 1), (1, 0)]
CORNERS = [(-1, -1), (-1, 1), (1, -1), (1, 1)]
AROUND = CROSS + CORNERS
KNIGHT = [(-2, -1), (-2, 1), (-1, -2), (-1, 2),
          (1, -2), (1, 2), (2, -1), (2, 1)]
