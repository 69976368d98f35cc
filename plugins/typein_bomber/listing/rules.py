# To try a line that starts with #, delete the #, and
# press F5.
from typein_bomber import Bomber


class MyRules(Bomber):
    # The squares whose bombs a clue counts.
    def neighbours(self, square):
        steps = AROUND
        # Only above, below and to each side:
        #steps = CROSS
        # A chess knight's move away:
        #steps = KNIGHT
        row, column = square
        return [(row + y, column + x) for y, x in steps]

    # The squares that never hide a bomb, once you have
    # chosen your first.
    def spared(self, first):
        safe = list(super().spared(first))
        row, column = first
        # Its whole row as well:
        #safe += [(row, x) for x in range(1, 101)]
        return safe


# Each step goes so many squares down, and so many to
# the right. Make up your own.
CROSS = [(-1, 0), (0, -1), (0, 1), (1, 0)]
AROUND = [*CROSS, (-1, -1), (-1, 1), (1, -1), (1, 1)]
KNIGHT = [(-2, -1), (-2, 1), (-1, -2), (-1, 2),
          (1, -2), (1, 2), (2, -1), (2, 1)]
