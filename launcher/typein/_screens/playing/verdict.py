"""What a result tells of a round: how it ended, its figures, and any record."""

from collections.abc import Iterator
from functools import partial

from typein._draw.scene import Box
from typein._play.round import Round
from typein._toolkit.node import Node
from typein._toolkit.rows import Row, gap
from typein._toolkit.viewport import Viewport
from typein._toolkit.widgets import text
from typein._user.merit import figures_of, shown_figure, shown_time
from typein._user.session import Session


def headline(played: Round) -> str:
    winner = played.winner
    if winner is None:
        return "A draw" if len(played.players) > 1 else "Game over"
    player = played.players[winner]
    if player.is_unnamed or len(played.players) == len(played.people) == 1:
        return "You win!"
    if len(played.people) == 1 and winner not in played.people:
        return "You lose"
    name = player.name if len(player.name) <= 18 else f"{player.name[:17]}…"
    return f"{name} wins!"


def is_good_news(played: Round) -> bool:
    if not played.people or played.winner in played.people:
        return True
    return played.winner is None and len(played.players) > 1


def figure_rows(session: Session) -> Iterator[Row]:
    played, config = session.round, session.round.game.config
    assert played.result
    if config.score_by == "time":
        yield Row(layout=partial(_large, shown_time(played.ms)), height=20)
    elif played.result.score is not None:
        yield Row(layout=partial(_large, f"{played.result.score} {config.score_unit}"), height=20)
    for name, figure in figures_of(played).items():
        yield Row(config.figures[name], shown_figure(figure), height=11)
    yield gap(4)
    if session.ending and session.ending.record:
        yield Row("★ A new record!", bold=True, centred=True, height=12)
    elif played.winner in session.people and (
        played.helped if played.challenge else played.assisted
    ):
        yield Row("Assisted, so it is not ranked.")


def _large(words: str, view: Viewport, box: Box, has_focus: bool) -> Node:
    size = 2 if 2 * view.width(words, bold=True) <= box.w else 1
    return text(box, words, "ink", "centre", bold=True, size=size)
