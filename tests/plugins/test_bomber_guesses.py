"""How the solver guesses. The positions are layouts, with `o` for what is open."""

from collections import defaultdict
from functools import cache
from inspect import getmodule
from itertools import combinations, islice

import pytest

from internals import (
    LocalBots,
    Logic,
    Position,
    Round,
    Toss,
    ask_bot,
    chances,
    make_question,
    rounds,
    tosses,
)
from samples import same_everywhere

EXPERT = {"rows": 16, "columns": 30, "bombs": 99, "first_move": "safe"}
WIDE_SEA = "...*" * 10  # too much for the endgame's search


def guess(played):
    return LocalBots(played).consult("player", "solver").move


def guessed_square(played):
    return played.engine._grid.parse(guess(played))[1]


def position_of(played):
    logic = Logic(played.engine._grid, played.state.board)
    list(logic.findings())
    return Position.of(logic, played.engine.bombs)


def wins_by_square(played):
    """By brute force: how many layouts perfect play wins after each move."""
    board, around = played.state.board, played.engine._grid.around
    hidden = [square for square, cell in enumerate(board) if cell == "#"]

    def wins(possible, square):
        parts = defaultdict(list)
        for bombs in possible:
            if square not in bombs:
                parts[len(bombs.intersection(around[square]))].append(bombs)
        return sum(best(tuple(part)) for part in parts.values() if len(part) < len(possible))

    @cache
    def best(possible):
        return max(1, *(wins(possible, square) for square in hidden))

    clues = {square: int(cell) for square, cell in enumerate(board) if cell != "#"}
    possible = [
        bombs
        for bombs in map(frozenset, combinations(hidden, played.engine.bombs))
        if all(len(bombs.intersection(around[one])) == clue for one, clue in clues.items())
    ]
    return {square: wins(possible, square) for square in hidden}


@pytest.mark.parametrize("layout", ["o*../..../*..*", "o*.*/*.../....", "*o../...*/.*.o", "*o/.o"])
def test_an_endgame_is_played_perfectly(games, layout):
    played = Round.deal(games["bomber"], {"layout": layout})
    wins = wins_by_square(played)
    assert wins[guessed_square(played)] == max(wins.values())


def assert_the_guess_is_perfect_and_beats_the_safest(played):
    wins = wins_by_square(played)
    risks = chances(played.engine, played.state.board)
    safest = [square for square, risk in risks.items() if risk == min(risks.values())]
    assert max(wins[square] for square in safest) < max(wins.values())
    assert wins[guessed_square(played)] == max(wins.values())


@pytest.mark.parametrize("layout", ["o*../**../..o./*..*", "*..*/o**./.oo*", ".**./o*.*/*..o"])
def test_an_endgame_finds_a_riskier_square_that_looking_ahead_misses(games, layout):
    played = Round.deal(games["bomber"], {"layout": layout})
    assert_the_guess_is_perfect_and_beats_the_safest(played)


@pytest.fixture
def no_endgame(monkeypatch):
    """Make the solver guess as in mid-game, on boards that are small enough for brute force."""
    monkeypatch.setattr(getmodule(tosses), "ENDGAME_LAYOUTS", 0)


@pytest.mark.parametrize(
    "layout",
    [
        "**o*/o.o./.**.",
        ".oo.*/o*.**/..*.o",
        "**.o./..o*./o*o..",
        ".o.*o/*.o../..*..",
        "*o../...o/*.**/*oo.",
        ".o.*/*.*./o.o./..*.",
    ],
)
def test_looking_ahead_takes_a_riskier_square_that_wins_more(games, no_endgame, layout):
    played = Round.deal(games["bomber"], {"layout": layout})
    assert_the_guess_is_perfect_and_beats_the_safest(played)


@pytest.mark.parametrize(
    "layout",
    [
        pytest.param("...o./.o*.*/...**", id="it is likeliest to leave a safe move"),
        pytest.param("o.*o./**o../o.*.*", id="it leaves a good second choice"),
        pytest.param("*.o*/.*../oo**", id="it heads off a toss"),
        pytest.param("*.*./o*../o...", id="it is away from the clues"),
    ],
)
def test_looking_ahead_chooses_well_among_the_safest_squares(games, no_endgame, layout):
    played = Round.deal(games["bomber"], {"layout": layout})
    wins = wins_by_square(played)
    assert wins[guessed_square(played)] == max(wins.values())


def test_a_toss_that_must_be_faced_comes_before_safer_squares(games):
    played = Round.deal(games["bomber"], {"layout": f"*oo*{WIDE_SEA}/.oo*{WIDE_SEA}"})
    assert guess(played) == "reveal 1 1"


def test_a_block_of_four_can_be_a_toss(games):
    played = Round.deal(games["bomber"], {"layout": "*.oo*./.*oo*./oo*o*."})
    found = tosses(played.engine._grid, played.state.board, position_of(played))
    assert [(toss.squares, toss.witnesses) for toss in found] == [({0, 1, 6, 7}, set())]


def test_a_toss_that_may_form_is_counted_with_its_witnesses(games):
    played = Round.deal(games["bomber"], {"layout": "oo*../oo.../o***."})
    position = position_of(played)
    found = list(tosses(played.engine._grid, played.state.board, position))
    # Squares 11 and 12 are known bombs, so 2 and 13 would take the last two.
    assert Toss(frozenset({2, 7}), frozenset({13}), layouts=1) in found


@pytest.mark.parametrize(
    ("layout", "perfect"),
    [
        pytest.param(".o*../..**./.**.o/o..*.", "reveal 4 3", id="it heads off a toss"),
        pytest.param("o.*o./.*..*/**.*o/.....", "reveal 2 1", id="it leaves a good second choice"),
    ],
)
def test_looking_ahead_finds_the_move_of_a_full_search(games, layout, perfect):
    assert guess(Round.deal(games["bomber"], {"layout": layout})) == perfect


def test_the_solver_forgets_clues_that_were_taken_back(games):
    memory, game = {}, games["bomber"]
    for layout in ("o*./.../o..", "o../..*/o..", "o../.../*.o", "o*./.../o.."):
        played = Round.deal(game, {"layout": layout + "/***/..*"})
        memory.pop("safe", None)
        move = ask_bot(game, played.engine, make_question(played, "player", "solver"), memory).move
        assert move == guess(played)


@pytest.mark.parametrize("seed", range(6))
def test_on_expert_it_opens_in_a_corner_and_guesses_only_when_it_must(games, seed):
    played = Round.deal(games["bomber"], EXPERT, seed=seed)
    bots = LocalBots(played)
    assert bots.consult("player", "solver").move == "reveal 1 1"
    played.play("player", "reveal 1 1")
    safe = set()
    while not played.result:
        move = bots.consult("player", "solver").move
        square = played.engine._grid.parse(move)[1]
        if square not in safe:
            risks = chances(played.engine, played.state.board)
            safe = {one for one, risk in risks.items() if risk == 0}
            assert square in safe or not safe
        played.play("player", move)


@pytest.mark.slow
@same_everywhere
def test_the_solver_wins_two_expert_games_in_five(games):
    series = islice(rounds(games["bomber"], ["solver"], EXPERT, seed=2027), 3000)
    assert sum(bool(one.winner) for one in series) >= 1170  # 39%: chance alone gives ± 1.8
