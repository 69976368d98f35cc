from fractions import Fraction
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from internals import (
    LocalBots,
    Round,
    UserError,
    chances,
    figures_of,
    guard,
    prove_a_square,
)

EXPERT = {"rows": 16, "columns": 30, "bombs": 99}


@pytest.fixture
def start(games):
    def start(*moves, seed=0, **options):
        played = Round.deal(games["bomber"], options, seed=seed)
        for move in moves:
            played.play("player", move)
        return played

    return start


def layouts(played, clues=None):
    """By brute force: every set of bombs that fits these clues, or all of those on show."""
    board, grid = played.state.board, played.engine._grid
    hidden = [square for square, cell in enumerate(board) if not cell.isdigit()]
    clues = [
        square
        for square, cell in enumerate(board)
        if cell.isdigit() and (clues is None or square in clues)
    ]
    return [
        bombs
        for bombs in map(set, combinations(hidden, played.engine.bombs))
        if all(len(bombs.intersection(grid.around[clue])) == int(board[clue]) for clue in clues)
    ]


def scattered(start, seed, reveals):
    played = start("reveal 1 1", seed=seed, rows=4, columns=5, bombs=5, first_move="safe")
    for square in reveals:
        if (
            not played.result
            and square not in played.state.bombs
            and played.state.board[square] == "#"
        ):
            played.play("player", played.engine._grid.move("reveal", square))
    return played


def test_the_default_is_ten_by_ten_with_fifteen_bombs(start):
    played = start("reveal 5 5")
    assert (len(played.state.board), len(played.state.bombs)) == (100, 15)
    assert played.options["first_move"] == "no-guess"


@pytest.mark.parametrize(
    ("first_move", "outcomes"),
    [
        ("risky", {"bomb", "number", "zero"}),
        ("safe", {"number", "zero"}),
        ("opening", {"zero"}),
        ("no-guess", {"zero"}),
    ],
)
def test_first_moves(start, first_move, outcomes):
    firsts = [
        start("reveal 1 1", seed=seed, first_move=first_move).state.board[0] for seed in range(60)
    ]
    assert {{"#": "bomb", "0": "zero"}.get(cell, "number") for cell in firsts} == outcomes


def test_the_clock_runs_from_the_first_reveal_to_the_end(start):
    moves = ["mark 1 1", "reveal 1 2", "reveal 1 4"]
    assert [start(*moves[:n], layout="*..*.").timed for n in range(4)] == [
        False,
        False,
        True,
        False,
    ]


def test_a_huge_empty_board_opens_in_one_move(start):
    assert start("reveal 50 50", rows=100, columns=100, bombs=1).result.reason == "cleared"


@pytest.mark.parametrize(
    ("options", "limit"),
    [
        ({"bombs": 92}, "at most 91"),
        ({"bombs": 100, "first_move": "safe"}, "at most 99"),
        ({"rows": 2, "columns": 2, "bombs": 1}, "needs 10 squares"),
        ({"layout": "*../.."}, "row 2 has 2 squares, but row 1 has 3"),
        ({"layout": "*x"}, "only . and *"),
        ({"layout": "..."}, "at least one bomb"),
    ],
)
def test_impossible_options_name_the_limit(start, options, limit):
    with pytest.raises(UserError, match=limit):
        start(**options)


@pytest.mark.parametrize(
    ("layout", "cells"),
    [
        ("*x./..?", {(1, 2), (2, 3)}),
        ("*../..", {(2, 1), (2, 2)}),
        ("...", set()),
        ("*.o", {(1, 3)}),
    ],
)
def test_a_fault_in_a_layout_has_a_place(start, layout, cells):
    with pytest.raises(guard.BadOption) as caught:
        start(layout=layout)
    assert caught.value.cells == cells


def test_an_open_square_spreads_before_the_clock_starts(start):
    played = start(layout="o..*.*.o")
    assert (played.state.board, played.timed) == ("001###10", False)
    played.play("player", "reveal 1 5")
    assert (played.result.reason, figures_of(played)["bbbv"]) == ("cleared", 1)


def test_bots_begin_from_the_open_squares(start):
    played = start(layout="*..o/..../*...")
    for bot in ("solver", "hint"):
        advice = LocalBots(played).consult("player", bot)
        assert advice.move == "reveal 2 1"


def test_bots_see_neither_bombs_nor_seed(start):
    played = start("reveal 5 5")
    seen = played.engine.observe(played.state, "player")
    assert (seen.bombs, seen.seed, seen.board) == (frozenset(), 0, played.state.board)


@given(
    st.integers(0, 999),
    st.lists(
        st.tuples(
            st.sampled_from(["reveal", "mark", "chord"]), st.integers(1, 5), st.integers(1, 6)
        ),
        max_size=40,
    ),
)
def test_clues_are_true_and_listed_moves_are_the_legal_ones(start, seed, moves):
    played = start(seed=seed, rows=5, columns=6, bombs=5, first_move="safe")
    for move in ("{} {} {}".format(*move) for move in moves):
        if played.result:
            break
        listed = played.engine.moves(played.state, "player")
        assert (move in listed) == (move in list(listed))
        if move in listed:
            played.play("player", move)
    bombs = {divmod(square, 6) for square in played.state.bombs}
    for square, cell in enumerate(played.state.board):
        if cell.isdigit():
            row, column = divmod(square, 6)
            assert (row, column) not in bombs
            assert int(cell) == sum(max(abs(row - r), abs(column - c)) == 1 for r, c in bombs)


@pytest.mark.parametrize(
    "options",
    [{}, EXPERT, {"bombs": 45}, {"bombs": 80}, {"rows": 2, "columns": 40, "bombs": 18}],
    ids=str,
)
def test_no_guess_boards_are_cleared_by_proofs_alone(start, options):
    for seed in range(4):
        played = start(f"reveal {1 + seed % 2} {1 + 3 * seed}", seed=seed, **options)
        assert played.notice is None
        while not played.result:
            proof = prove_a_square(played.engine._grid, played.state.board, played.engine.bombs)
            played.play("player", played.engine._grid.move("reveal", proof.square))
        assert (played.result.reason, len(played.state.bombs)) == ("cleared", played.engine.bombs)


def test_a_dealer_that_gives_up_deals_an_opening_and_says_so(start):
    played = start("reveal 50 50", rows=100, columns=100, bombs=6000)
    assert "may need a guess" in played.notice
    assert played.state.board[49 * 100 + 49] == "0"


@given(st.integers(0, 9999), st.lists(st.integers(0, 19), min_size=3, max_size=8))
def test_odds_and_hints_agree_with_brute_force(start, seed, reveals):
    played = scattered(start, seed, reveals)
    if played.result:
        return
    possible, found = layouts(played), chances(played.engine, played.state.board)
    exact = {one: Fraction(sum(one in bombs for bombs in possible), len(possible)) for one in found}
    assert found == pytest.approx({square: float(chance) for square, chance in exact.items()})

    hint = LocalBots(played).consult("player", "hint")
    square = played.engine._grid.parse(hint.move)[1]
    assert exact[square] == min(exact.values())
    assert ("Nothing can be proved" in hint.text) == (exact[square] > 0)
    if not exact[square]:
        lit = {
            played.engine._grid.parse(move)[1]
            for move, role in hint.marks.items()
            if role == "player2"
        }
        proofs = {square in bombs for bombs in layouts(played, lit)}
        assert proofs == {False}, "the lit clues must prove it"


def test_a_hint_does_not_trust_the_players_marks(start):
    played = start("reveal 1 4", "mark 1 1", "mark 2 1", layout=".*../.*..")
    assert "best odds" not in LocalBots(played).consult("player", "hint").text
    assert "Its mark is wrong" in LocalBots(played).consult("player", "hint").text


@pytest.mark.parametrize(
    ("layout", "moves", "verdict"),
    [
        ("*.../....", ["reveal 1 4", "reveal 1 1"], "Bad luck"),
        ("..../*.../....", ["reveal 1 4", "reveal 2 1"], "There was a safe move"),
    ],
)
def test_the_review_says_whether_a_safe_move_existed(start, layout, moves, verdict):
    assert verdict in LocalBots(start(*moves, layout=layout)).consult("player", "review").text


def test_3bv_counts_openings_and_lone_clues(start):
    played = start("reveal 1 1", "reveal 1 5", "reveal 1 7", layout="...*.*..")
    played.play("player", "reveal 1 8")
    played.ms = 2000
    assert figures_of(played) == {
        "bbbv": 3,
        "total_bbbv": 3,
        "rate": 1.5,
        "clicks": 4,
        "efficiency": 75,
        "flags": 0,
    }


def test_a_loss_counts_the_part_that_was_cleared(start):
    assert figures_of(start("reveal 1 1", "reveal 1 4", layout="...*.*.."))["bbbv"] == 1
