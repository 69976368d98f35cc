"""Explosion's cells and moves in words, for those who play by ear."""

from collections.abc import Iterator, Mapping

from typein_explosion._engine import Explosion, State, owners, seen_by
from typein_explosion._words import tr

MOST_LISTED = 4  # cells that one chain has taken


def contents(engine: Explosion, state: State, cell: int, names: Mapping[str, str]) -> str:
    count, limit, seat = abs(state.cells[cell]), engine._board.limits[cell], owners(state)[cell]
    if not seat:
        # Translators: spoken. The limit is how many counters make the cell explode.
        return tr("empty, 0 of {limit}", limit=limit)
    blanks = {"name": names[seat], "count": count, "limit": limit}
    if count == limit - 1:
        return tr("{name}, {count} of {limit}, ready to explode", **blanks)
    return tr("{name}, {count} of {limit}", **blanks)


def account(
    engine: Explosion, before: State, after: State, names: Mapping[str, str]
) -> Iterator[str]:
    if after.last is None:
        return
    (row, column), limit = engine._board.squares[after.last], engine._board.limits[after.last]
    blanks = {"name": names[before.mover], "row": row, "column": column}
    if (count := abs(before.cells[after.last]) + 1) < limit and not before.blasts:
        yield tr(
            "{name}: row {row}, column {column}, now {count} of {limit}.",
            count=count,
            limit=limit,
            **blanks,
        )
        return
    yield tr("{name}: row {row}, column {column} explodes.", **blanks)
    if not after.won:
        yield from _spoils(engine, before, after)
        for seat in engine._seats:
            held = sum(count for count in seen_by(after, seat) if count > 0)
            yield tr.plural("{name}: {n} counter.", "{name}: {n} counters.", held, name=names[seat])


def _spoils(engine: Explosion, before: State, after: State) -> Iterator[str]:
    """The cells that the mover holds now, and did not before."""
    changes = zip(engine._board.squares, owners(before), owners(after), strict=True)
    taken = [square for square, old, new in changes if new == before.mover != old]
    if len(taken) > MOST_LISTED:
        yield tr.plural("It takes {n} cell.", "It takes {n} cells.", len(taken))
    elif taken:
        places = (tr("row {row}, column {column}", row=row, column=column) for row, column in taken)
        # Translators: "It" is the explosion, and the places are a list of rows and columns.
        yield tr("It takes {places}.", places="; ".join(places))
