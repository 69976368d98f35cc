import json
import shutil
from inspect import getmodule
from itertools import islice
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import judge_explosion_4x4
import solve_explosion
import solve_explosion_4x4
from internals import (
    STRATEGY,
    Book,
    Camera,
    LocalBots,
    Round,
    Search,
    UserError,
    four,
    master,
    near_end,
    original_scores,
    packed,
    rounds,
    turns_left,
)
from samples import same_everywhere
from typein import Rng, Turn
from typein_explosion import Explosion

LISTING = Path(__file__).parent.parent / "cases" / "explosion-scores.jsonl"
RULES = ["classic", "modern"]
needs_cc = pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")

# Won 4×4 positions from random play, with every cell (X, then Y) that keeps the win.
HARD = [
    ("0,-1,0,0/-1,1,0,0/1,-1,0,0/0,0,0,0", "11 14 31 41 44"),
    ("0,1,0,0/-1,1,0,-1/0,0,0,0/0,-1,0,0", "11 12 14 41"),
    ("0,-1,0,-1/0,0,-1,0/1,0,1,-1/1,0,0,0", "11 44"),
    ("0,0,-1,0/1,0,1,-1/-2,0,0,1/1,0,0,0", "11 14 41 44"),
    ("0,0,-1,0/1,-1,0,-1/-2,1,0,0/0,-1,0,1", "11 14"),
    ("0,1,1,-1/0,0,-1,0/0,-1,-1,-1/0,1,0,1", "11 22 41 42"),
    ("0,1,1,0/0,1,-1,0/1,0,-1,-2/0,2,0,-1", "12 13 14 41"),
    ("1,-2,0,-1/0,0,-1,-1/1,0,0,1/1,1,1,-1", "11"),
    ("-1,0,-2,1/-1,-1,-2,1/0,2,0,0/0,1,-1,0", "14"),
    ("1,2,-1,-1/1,0,-1,-2/1,1,0,-1/0,0,0,-1", "41"),
    ("-1,-2,-1,1/-1,0,-3,2/-1,-1,0,0/0,1,0,0", "14 24"),
    ("-1,0,2,-1/1,1,-1,1/1,-1,-1,-1/0,0,2,0", "13"),
    ("1,1,2,0/1,0,-3,0/-2,-1,1,-1/0,-2,-1,0", "13"),
    ("0,0,1,-1/0,-2,-2,-1/-1,2,-2,0/1,2,1,-1", "12 13 41 42"),
    ("0,-2,2,0/-2,1,1,1/-1,-1,2,2/0,-1,1,1", "13 41"),
    ("1,2,1,0/-1,1,1,2/2,-2,0,0/-1,1,-2,-1", "14 22 23 31"),
    ("1,-1,-2,1/1,-1,-1,-1/-2,-1,2,1/0,-2,2,0", "14 43"),
    ("1,-1,2,-1/-1,0,2,-1/-1,-3,1,2/-1,0,2,0", "11 13 34 42"),
    ("-1,-2,1,0/-1,-1,2,1/0,-3,3,-2/-1,-2,-2,0", "33"),
    ("-1,-1,-2,-1/-2,-3,-1,0/0,-2,-3,-1/-1,-2,2,1", "43 44"),
]

# The same from `1984`'s games, which crowd the corners and edges.
CROWDED = [
    ("1,0,0,-1/0,0,0,0/1,-2,2,-1/-1,-2,1,1", "44"),
    ("1,0,0,-1/-1,0,0,0/0,-2,1,2/-1,-2,1,1", "22 24"),
    ("1,0,0,-1/0,0,0,0/2,-1,0,0/1,0,-2,-1", "12 41"),
    ("1,0,0,-1/0,0,0,-2/-1,1,1,-1/-1,-1,2,1", "21 32"),
    ("-1,-2,0,1/0,-1,0,0/-1,3,0,1/1,2,-1,-1", "21"),
    ("-1,0,0,1/0,0,-1,0/2,0,0,-1/1,1,-2,-1", "13"),
    ("-1,-2,0,1/0,0,0,0/-1,-1,1,0/-1,0,2,1", "33"),
    ("0,2,0,-1/0,0,3,-1/0,0,-2,0/-1,0,-1,1", "44"),
    ("1,0,-2,0/0,-1,0,-1/0,0,0,-1/1,0,-2,0", "14"),
    ("-1,0,-2,-1/0,0,-1,-2/2,1,0,0/1,2,0,1", "42"),
    ("-1,-1,0,1/-2,-1,0,2/0,1,0,0/-1,0,1,1", "32"),
    ("0,-1,0,1/-1,0,0,-1/2,0,1,-2/1,1,-2,-1", "11"),
    ("1,1,-2,-1/2,-1,0,-1/0,0,0,0/-1,0,0,1", "43"),
]


@pytest.fixture
def start(games):
    return lambda seed=0, **options: Round.deal(games["explosion"], options, seed=seed)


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
        assert original_scores(played.engine, played.state) == {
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
    with pytest.raises(UserError, match=limit):
        start(position=position)


@given(st.sampled_from(RULES), st.integers(3, 5), st.lists(st.integers(0, 99), max_size=60))
def test_waves_by_the_clock_end_where_the_bots_expect(start, rules, size, choices):
    played = start(rules=rules, size=size)
    board = played.engine._board
    for choice in choices:
        before = played.state
        cells = own_view(played)
        wander(played, [choice])
        expected = board.outcome(cells, played.state.last)
        assert (expected is None) == bool(played.result)
        if played.result:
            assert played.winner == before.mover
            break
        assert own_view(played) == tuple(-count for count in expected)
        assert not board.bursting(expected)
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
@pytest.mark.slow
@same_everywhere
def test_each_rung_of_the_ladder_beats_the_one_below(games, monkeypatch, better, worse, count):
    monkeypatch.setattr(getmodule(master), "EFFORT", 1_000_000)
    monkeypatch.setattr(four, "EFFORT", 5_000)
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


@given(st.lists(st.integers(0, 99), min_size=10, max_size=30))
def test_packed_positions_move_as_the_board_does(start, choices):
    played = start(size=4)
    for choice in choices:
        if wander(played, [choice]).result:
            break
        board, cells = played.engine._board, own_view(played)
        outcomes = {cell: board.outcome(cells, cell) for cell in range(16) if cells[cell] >= 0}
        assert packed.unpack(packed.pack(cells)) == cells
        assert dict(packed.moves(packed.pack(cells))) == {
            cell: after and packed.pack(tuple(-count for count in after))
            for cell, after in outcomes.items()
        }


def late_positions(start, count):
    for seed in range(count):
        rng = Rng(seed)
        played = wander(start(size=4), [rng.below(99) for _ in range(18 + seed % 8)])
        if not played.result:
            yield own_view(played)


def test_a_near_end_is_the_one_that_the_plain_search_finds(start):
    board, lengths = solve_explosion_4x4.BOARD, set()
    for cells in late_positions(start, 60):
        verdict = near_end(packed.pack(cells), Rng(0))
        turns = verdict.turns if verdict and verdict.turns <= 4 else None
        assert Search(board, 10**9).run(cells, 4, Rng(0)).turns == turns
        lengths.add(turns)
    assert lengths == {None, 1, 2, 3, 4}


@needs_cc
def test_master_finds_the_near_wins_that_the_verifier_counts_on(start):
    is_near_win = solve_explosion_4x4.near_win_finder()
    for position in map(packed.pack, late_positions(start, 50)):
        verdict = near_end(position, Rng(0))
        assert is_near_win(position) == bool(verdict and verdict.wins)


@pytest.mark.parametrize("first", ["one", "two"])
def test_master_proves_every_move_of_a_4x4_game_that_it_starts(start, first):
    for seed in range(6):
        played = start(seed, size=4, first=first)
        bots, rival = LocalBots(played), ["easy", "1984", "hard"][seed % 3]
        while not played.result:
            seat = played.state.mover
            advice = bots.consult(seat, "master" if seat == first else rival)
            assert seat != first or "forces a win" in advice.text or "wins at once" in advice.text
            played.play(seat, advice.move)
            played.settle()
        assert played.winner == first


def test_master_opens_4x4_in_any_corner(start):
    chosen = {LocalBots(start(seed, size=4)).consult("one", "master").move for seed in range(30)}
    assert chosen == {"place 1 1", "place 1 4", "place 4 1", "place 4 4"}


@pytest.mark.parametrize("cases", [HARD, CROWDED], ids=["random", "1984"])
def test_master_keeps_the_win_in_hard_positions_with_a_tenth_of_its_effort(
    start, monkeypatch, cases
):
    monkeypatch.setattr(four, "EFFORT", four.EFFORT // 10)
    kept = 0
    for position, winning in cases:
        advice = LocalBots(start(position=position)).consult("one", "master")
        keeps = "".join(advice.move.split()[1:]) in winning.split()
        assert keeps or "No forced win is in sight" in advice.text
        kept += keeps
    assert kept >= 0.92 * len(cases)


def test_the_judge_gives_wilsons_interval():
    assert judge_explosion_4x4.wilson_interval(291, 300) == pytest.approx((0.944, 0.984), abs=5e-4)


def test_the_judge_stops_a_game_before_the_turn_that_it_asks_about():
    for turn in judge_explosion_4x4.TURNS:
        state = judge_explosion_4x4.play_until(turn, Rng(turn))
        assert (state.turns, state.mover) == (turn - 1, "one" if turn % 2 else "two")


def test_the_hint_claims_nothing_that_it_has_not_proved(start, monkeypatch):
    monkeypatch.setattr(four, "EFFORT", 1_000)
    played = start(size=4)
    played.play("one", "place 1 1")
    assert "No forced win is in sight" in LocalBots(played).consult("two", "master").text


def test_other_rules_on_4x4_leave_the_data_alone(start, monkeypatch):
    class Variant(Explosion):
        pass

    monkeypatch.setattr(getmodule(master), "EFFORT", 10_000)
    for engine in (start(size=4, rules="modern").engine, Variant(start(size=4).engine.options)):
        turn = Turn(
            engine=engine, state=engine.start(Rng(0)), seat="one", rng=Rng(0), memory={}, seconds=0
        )
        assert "No forced win is in sight" in master(turn).text


def test_the_data_takes_3_mb_at_most():
    package = STRATEGY.path.parent.parent
    files = [*package.rglob("*.xz"), *package.rglob("*.table")]
    assert sum(path.stat().st_size for path in files) <= 3_000_000


@needs_cc
def test_the_verifier_notices_a_gap_in_the_strategy(monkeypatch, tmp_path):
    book = Book(tmp_path / "short.xz")
    book.write(solve_explosion_4x4.BOARD, [(solve_explosion_4x4.EMPTY, 0)])
    monkeypatch.setattr(solve_explosion_4x4, "STRATEGY", book)
    with pytest.raises(solve_explosion_4x4.Unproved, match="neither"):
        solve_explosion_4x4.verify()


@needs_cc
@pytest.mark.slow
@same_everywhere
def test_a_branch_of_the_strategy_beats_every_reply(start):
    """The whole of it takes two minutes: scripts/solve_explosion_4x4.py --verify."""
    played = start(size=4)
    for rival in ("1984", "hard", "hard"):
        for seat, bot in (("one", "master"), ("two", rival)):
            played.play(seat, LocalBots(played).consult(seat, bot).move)
            played.settle()
    assert solve_explosion_4x4.verify(own_view(played))["in the strategy"] > 10_000


def test_pointing_previews_what_the_chain_would_take(start):
    camera = Camera.of(start(position="1,-1,0/-1,0,0/0,0,-1"))
    cells = camera.frame().cell_by_move
    taken = {
        stamp[:2]
        for stamp in camera.frame(pointed=cells["place 1 1"]).stamps
        if stamp[2] == "taken"
    }
    assert taken == {cells["place 1 2"], cells["place 2 1"]}
