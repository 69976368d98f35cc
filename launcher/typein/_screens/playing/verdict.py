"""What a result tells of a round: how it ended, its figures, and any record."""

from collections.abc import Iterator
from functools import partial

from typein._draw.scene import Box
from typein._games.names import shown_name
from typein._language.words import tr
from typein._play.round import Round
from typein._toolkit.node import Node
from typein._toolkit.rows import Row, gap
from typein._toolkit.titles import fit_title
from typein._toolkit.viewport import Viewport
from typein._user.merit import figures_of, shown_figure, shown_time
from typein._user.session import Session

LONGEST_NAME = 30


def headline(played: Round) -> str:
    winner = played.winner
    if winner is None:
        return tr("A draw") if len(played.players) > 1 else tr("Game over")
    player = played.players[winner]
    if player.is_unnamed or len(played.players) == len(played.people) == 1:
        return tr("You win!")
    if len(played.people) == 1 and winner not in played.people:
        return tr("You lose")
    name = shown_name(played.game, player.name)
    return tr("{name} wins!", name=name if len(name) <= LONGEST_NAME else f"{name[:LONGEST_NAME]}…")


def is_good_news(played: Round) -> bool:
    if not played.people or played.winner in played.people:
        return True
    return played.winner is None and len(played.players) > 1


def verdict_rows(session: Session, *, is_good: bool) -> list[Row]:
    """Why it ended comes before the figures, which mean nothing to a newcomer."""
    played = session.round
    assert played.result
    reason = [Row(played.result.text), gap(3)] if played.result.text else []
    if session.lesson:
        return [] if is_good else reason
    return [*_score_rows(played), *reason, *_figure_rows(played), *_ranking_rows(session)]


def _score_rows(played: Round) -> list[Row]:
    config = played.game.config
    assert played.result
    if config.score_by == "time":
        score = shown_time(played.ms)
    elif played.result.score is not None:
        score = f"{played.result.score} {played.game.tr(config.score_unit)}"
    else:
        return []
    return [Row(layout=partial(_large, score), height=20), gap(3)]


def _figure_rows(played: Round) -> Iterator[Row]:
    figures = figures_of(played)
    for name, figure in figures.items():
        yield Row(played.game.config.figures[name], shown_figure(figure), height=11)
    if figures:
        yield gap(3)


def _ranking_rows(session: Session) -> Iterator[Row]:
    played = session.round
    if session.ending and session.ending.record:
        yield Row(tr("★ A new record!"), bold=True, centred=True, height=12)
    elif played.winner in session.people and (
        played.helped if played.challenge else played.assisted
    ):
        yield Row(tr("Assisted, so it is not ranked."))


def _large(words: str, view: Viewport, box: Box, has_focus: bool) -> Node:
    return fit_title(view, words, box.w).layout(box, "ink", "centre")
