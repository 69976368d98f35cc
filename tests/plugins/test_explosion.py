import json
from itertools import islice
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import solve_explosion
from typein import Rng
from typein._draw.camera import Camera
from typein._files.errors import Refusal
from typein._play.bots import LocalBots
from typein._play.match import rounds
from typein._play.round import Round
from typein_explosion._original import scores
from typein_explosion._perfect import turns_left
from typein_explosion._search import Search

LISTING = Path(__file__).parent.parent / "cases" / "explosion-scores.jsonl"
RULES = ["classic", "modern"]


@pytest.fixture
def start(games):
    return lambda seed=0, **options: Round(games["explosion"], options, seed=seed)


def wander(played, choices):
    for choice in choices:
        if not played.result:
            moves = played.engine.moves(played.state, played.active[0])
            played.play(played.active[0], moves[choice % len(moves)])
            played.settle()
    return played


def own_view(played):
    return tuple(count if played.state.mover == "one" else -count for count in played.state.cells)


def test_the_1984_opponent_scores_every_position_as_the_listing_did(start):
    cases = list(map(json.loads, LISTING.read_text(encoding="utf-8").splitlines()))
    assert len(cases) == 256
    for case in cases:
        played = start(
            position="/".join(",".join(map(str, row)) for row in case["board"]), first="two"
        )
        assert scores(played.engine, played.state) == {
            f"place {x} {y}": score
            for x, row in enumerate(case["scores"], 1)
            for y, score in enumerate(row, 1)
            if score is not None
        }


def test_on_a_tie_a_coin_favours_the_later_cell(start):
    chosen = [LocalBots(start(seed)).consult("one", "1984").move for seed in range(400)]
    corners = [chosen.count(f"place {cell}") for cell in ("1 1", "1 3", "3 1", "3 3")]
    assert corners == pytest.approx([50, 50, 100, 200], abs=30)


@pytest.mark.parametrize(
    ("position", "limit"),
    [
        ("1,0/0", "row 2 has 1"),
        ("2,0/0,0", "at most 1"),
        ("a,b", "whole numbers"),
        ("-1,-1/-1,-1", "own or an empty"),
    ],
)
def test_impossible_positions_name_the_limit(start, position, limit):
    with pytest.raises(Refusal, match=limit):
        start(position=position)


@given(st.sampled_from(RULES), st.integers(3, 5), st.lists(st.integers(0, 99), max_size=60))
def test_waves_by_the_clock_end_where_the_bots_expect(start, rules, size, choices):
    played = start(rules=rules, size=size)
    board = played.engine._board
    for choice in choices:
        before, sign = played.state, 1 if played.state.mover == "one" else -1
        wander(played, [choice])
        expected = board.outcome(before.cells, played.state.last, sign)
        assert (expected is None) == bool(played.result)
        if played.result:
            assert played.winner == before.mover
            break
        assert played.state.cells == expected and not board.bursting(expected)
        assert played.state.mover != before.mover
        if rules == "modern":  # no counter is ever lost
            assert sum(map(abs, expected)) == played.state.turns


@pytest.mark.parametrize(
    ("rules", "positions", "won"), [("classic", 243_053, 193_826), ("modern", 224_802, 180_802)]
)
@pytest.mark.slow
def test_the_tables_give_the_known_counts(rules, positions, won):
    board = solve_explosion.board_for(rules)
    turns = [turns_left(board, cells) for cells in solve_explosion.reachable(board)]
    assert (len(turns), sum(count % 2 for count in turns)) == (positions, won)
    assert turns_left(board, (0,) * 9) == 13


@given(st.sampled_from(RULES), st.lists(st.integers(0, 99), min_size=8, max_size=16))
def test_the_search_and_the_tables_agree_on_forced_ends(start, rules, choices):
    played = wander(start(rules=rules), choices)
    if not played.result:
        board, cells = played.engine._board, own_view(played)
        known = turns_left(board, cells)
        assert Search(board, 10**9).run(cells, 5, Rng(0)).turns == (
            known if 0 < known <= 5 else None
        )


@pytest.mark.parametrize("rules", RULES)
def test_master_wins_3x3_on_turn_13_even_against_itself(games, rules):
    for rival, longest in (("master", {13}), ("hard", set(range(14)))):
        for played in islice(
            rounds(games["explosion"], ["master", rival], {"rules": rules}, 1), 10
        ):
            assert played.winner == "one" and played.state.turns in longest


@pytest.mark.parametrize(
    ("better", "worse", "count"),
    [("1984", "easy", 20), ("hard", "1984", 20), ("master", "hard", 3), ("master", "1984", 3)],
)
def test_each_rung_of_the_ladder_beats_the_one_below(games, monkeypatch, better, worse, count):
    monkeypatch.setattr("typein_explosion._ladder.EFFORT", 1_000_000)
    winners = [
        played.winner
        for first in ("one", "two")
        for played in islice(
            rounds(games["explosion"], [better, worse], {"size": 4, "first": first}, 1), count
        )
    ]
    assert winners.count("one") >= 0.65 * len(winners)


def test_the_hint_counts_the_moves_to_a_forced_win(start):
    played = start()
    assert "forces a win in 7 moves" in LocalBots(played).consult("one", "master").text
    played.play("one", "place 2 2")
    assert "opponent can force a win in 6 moves" in LocalBots(played).consult("two", "master").text


def test_pointing_previews_what_the_chain_would_take(start):
    camera = Camera(start(position="1,-1,0/-1,0,0/0,0,-1"))
    cells = camera.frame().offering
    taken = {
        stamp[:2]
        for stamp in camera.frame(pointed=cells["place 1 1"]).stamps
        if stamp[2] == "taken"
    }
    assert taken == {cells["place 1 2"], cells["place 2 1"]}
