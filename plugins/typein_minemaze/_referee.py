"""The two championship decrees."""

from collections.abc import Iterable

from typein_minemaze._field import STEPS, Field, Square, ahead


def area(field: Field, mines: Iterable[Square], square: Square) -> int:
    """What a player can reach without crossing a wall or a mine."""
    return field.flood(field.bit(square), field.bits(mines))


def ruling(
    field: Field, mines: Iterable[Square], ball: Square, circle: Square, lives: int
) -> int | None:
    """The decree that applies to this position, if any."""
    blocked = field.bits(mines)
    reach = field.flood(field.bit(ball), blocked)
    if reach & field.bit(circle):
        return None
    refuge = field.flood(field.bit(circle), blocked)
    if refuge & field.lane and refuge.bit_count() <= reach.bit_count():
        return 1
    for _ in range(lives - 1):  # each life to spare takes the ball through one more mine
        reach = field.flood(field.grow(reach), blocked)
        if reach & refuge:
            return None
    return 2


def towards_a_mine(field: Field, mines: Iterable[Square], ball: Square) -> str:
    """The heading of a shortest way to a nearest mine."""
    near = field.bits(mines)
    while True:
        for heading in STEPS:
            if near & field.bit(ahead(ball, heading)):
                return heading
        near = field.grow(near)
