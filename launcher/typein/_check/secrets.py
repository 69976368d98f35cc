"""Checking that a view shows nobody what `observe` hides from them.

If a seat cannot tell two positions apart by `observe`, they must look the same to that seat and to
an onlooker. Such pairs come from a deal with its secrets swapped, and from moves made in secret.
"""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass, replace
from itertools import islice
from typing import Any

from typein._check.blame import error_at_method
from typein._graphics.camera import Camera
from typein._graphics.frame import Frame
from typein._graphics.painter import Painter, frame_image
from typein._play.round import Round

MOVES_COMPARED = 3  # in one position, with the move that is played


def check_deal_stays_secret(opening: Round, painter: Painter) -> None:
    """Compare an opening with one in which what a seat cannot see is from another deal."""
    if not _has_secrets(opening):
        return
    other_deal = Round.deal(opening.game, opening.options, seed=opening.seed + 1)
    for seat in opening.players:
        swapped = opening.copy()
        with opening.guard:
            observed = opening.engine.observe(opening.state, seat)
        try:
            swapped.state = _with_secrets_of(other_deal.state, opening.state, observed)
        except (TypeError, ValueError):  # the state's class may refuse the mixture
            continue
        _compare(opening, swapped, seat, "what was dealt", painter)


def check_moves_stay_secret(outcomes: Mapping[str, Round], painter: Painter) -> int:
    """Compare the positions to which some moves lead, and return the effort of that."""
    (move, outcome), *others = outcomes.items()
    if not _has_secrets(outcome):
        return 0
    return sum(
        _compare(
            outcome, other, seat, f"whether '{move}' or '{other_move}' is played next", painter
        )
        for other_move, other in islice(others, MOVES_COMPARED)
        for seat in outcome.players
    )


def _has_secrets(round_: Round) -> bool:
    return round_.game.config.hidden_information and len(round_.players) > 1


def _with_secrets_of(other: Any, real: Any, observed: Any) -> Any:
    """Return a real value, with each part that differs from the observed one taken from another."""
    if real == observed:
        return real
    if not type(real) is type(observed) is type(other):
        return other
    if is_dataclass(real) and not isinstance(real, type):
        names = [field.name for field in fields(real) if field.init]
        parts = {
            name: _with_secrets_of(
                getattr(other, name), getattr(real, name), getattr(observed, name)
            )
            for name in names
        }
        return replace(real, **parts)
    if type(real) is tuple and len(real) == len(observed) == len(other):
        return tuple(map(_with_secrets_of, other, real, observed))
    if type(real) is dict and real.keys() == observed.keys() == other.keys():
        return {key: _with_secrets_of(other[key], real[key], observed[key]) for key in real}
    return other


def _compare(first: Round, second: Round, seat: str, secret: str, painter: Painter) -> int:
    """Check two positions if a seat cannot tell them apart, and return the effort of that."""
    if first.result or second.result:  # the end may show all
        return 0
    with first.guard:
        if first.engine.observe(first.state, seat) != first.engine.observe(second.state, seat):
            return 0
    effort = 0
    for viewer in (seat, None):
        camera = Camera.of(first)
        camera.viewer = viewer
        one = camera.frame()
        other = camera.frame(state=second.state)
        effort += 2 * (len(one.stamps) + one.columns * one.rows)
        if _visible(one, painter) != _visible(other, painter):
            who = f"the seat '{viewer}'" if viewer else "an onlooker"
            problem = f"it shows {who} {secret}, which observe hides from '{seat}'"
            raise error_at_method(first.game.view, "draw", f"{problem}; heed canvas.viewer")
    return effort


def _visible(frame: Frame, painter: Painter) -> object:
    """Return all that can be seen of a frame. What is drawn and then covered stays secret."""
    return frame_image(painter, frame, scale=1).tobytes(), frame.summary
