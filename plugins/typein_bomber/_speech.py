"""Mad Bomber's squares and moves in words, for those who play by ear."""

from typein_bomber._engine import Bomber, State
from typein_bomber._grid import CLUES, HIDDEN, MARKED
from typein_bomber._words import tr

MOST_LISTED = 4  # squares that one move has opened


def contents(state: State, square: int) -> str:
    cell = state.board[square]
    # Translators: these are spoken, and say what is on a square.
    plain = {HIDDEN: tr("hidden"), MARKED: tr("marked"), CLUES[0]: tr("blank")}
    return plain.get(cell) or tr("clue {number}", number=CLUES.index(cell))


def account(engine: Bomber, before: State, after: State) -> str:
    if after.fatal is not None:
        row, column = engine._grid.square(after.fatal)
        return tr("Bang! A bomb at row {row}, column {column}.", row=row, column=column)
    changed = [n for n, cell in enumerate(after.board) if cell != before.board[n]]
    if not changed:
        return tr("Nothing more to open here.")
    if after.board[changed[0]] not in CLUES:
        left = engine.bombs - after.board.count(MARKED)
        if after.board[changed[0]] == MARKED:
            return tr("Marked. Bombs left: {count}.", count=left)
        return tr("Mark removed. Bombs left: {count}.", count=left)
    if len(changed) <= MOST_LISTED:
        return "\n".join(_opened(engine, after, square) for square in changed)
    squares = [engine._grid.square(square) for square in changed]
    rows, columns = zip(*squares, strict=True)
    opened = tr.plural(
        "{n} square opened, in rows {top} to {bottom} and columns {left} to {right}.",
        "{n} squares opened, in rows {top} to {bottom} and columns {left} to {right}.",
        len(changed),
        top=min(rows),
        bottom=max(rows),
        left=min(columns),
        right=max(columns),
    )
    safe = after.board.count(HIDDEN) + after.board.count(MARKED) - engine.bombs
    to_go = tr.plural("{n} safe square to go.", "{n} safe squares to go.", safe)
    return f"{opened} {to_go}" if safe else opened


def _opened(engine: Bomber, state: State, square: int) -> str:
    (row, column), what = engine._grid.square(square), contents(state, square)
    return tr("Opened {what}, row {row}, column {column}.", what=what, row=row, column=column)
