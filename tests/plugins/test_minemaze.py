from itertools import islice, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from typein._files.errors import Refusal
from typein._play.match import rounds
from typein._play.round import Round
from typein_minemaze._field import field_of
from typein_minemaze._referee import ruling


@pytest.fixture
def start(games):
    return lambda seed=0, **options: Round(games["minemaze"], options, seed=seed)


def beside(square):
    row, column = square
    return [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)]


def tolls(floor, mines, origin):
    """The fewest mines on the way to each square, by the plainest method."""
    cost, waiting = {origin: 0}, [origin]
    for square in waiting:
        for near in floor.intersection(beside(square)):
            if cost[square] + (near in mines) < cost.get(near, 999):
                cost[near] = cost[square] + (near in mines)
                waiting.append(near)
    return cost


@pytest.mark.parametrize("difficulty", [1, 5, 9])
def test_a_maze_has_a_clear_lane_and_no_dead_end(start, difficulty):
    for seed in range(6):
        state = start(seed, difficulty=difficulty).state
        assert (len(state.walls), len(state.walls[0])) == (24, 40)
        assert state.walls[1] == state.walls[22] == "#" + "." * 38 + "#"
        assert {row[:2] + row[-2:] for row in state.walls[1:-1]} == {"#..#"}
        assert (state.ball[:2], state.circle[:2]) == (((13, 2), "N"), ((13, 39), "N"))
        field = field_of(state.walls)
        reachable = field.flood(field.bit((2, 2)))
        for cut in map(field.bit, field.members(reachable)):
            rest = reachable ^ cut
            assert field.flood(rest & -rest, cut) == rest


def test_difficulty_thickens_the_maze(start):
    walls = ["".join(start(difficulty=n).state.walls).count("#") for n in (1, 3, 5, 9)]
    assert walls == sorted(set(walls))


def test_the_first_free_life_is_drawn_from_one_to_ten(start):
    layout = "####/#BC#/####"
    assert {start(seed, layout=layout).state.first_free_life for seed in range(99)} == set(
        range(1, 11)
    )


@pytest.mark.parametrize(
    ("layout", "limit"),
    [
        ("####/#BC#/###", "row 3 has 3"),
        ("####/#B.#/####", "exactly one"),
        ("####/#BC./####", "closed wall"),
        ("#####/#B#C#/#####", "walls alone"),
        ("####/#BC?/####", "use only"),
    ],
)
def test_impossible_layouts_name_the_limit(start, layout, limit):
    with pytest.raises(Refusal, match=limit):
        start(layout=layout)


def test_the_step_limit_draws_the_round(start):
    played = start(step_limit=3)
    for _ in range(3):
        played.tick()
    assert (played.result.winner, played.result.reason) == (None, "time")


@given(
    st.lists(st.sampled_from("..**#"), min_size=28, max_size=28),
    st.integers(0, 28),
    st.integers(0, 29),
    st.integers(1, 3),
)
def test_the_referee_agrees_with_the_decrees_as_written(start, cells, ball_at, circle_at, lives):
    cells = cells[:]
    cells.insert(ball_at, "B")
    cells.insert(circle_at, "C")
    rows = ["#" + "".join(cells[n : n + 6]) + "#" for n in range(0, 30, 6)]
    try:
        played = start(layout="/".join(["#" * 8, *rows, "#" * 8]), lives=lives, decree_steps=1)
    except Refusal:
        return
    state = played.state
    floor = {
        (r, c)
        for r, row in enumerate(state.walls, 1)
        for c, cell in enumerate(row, 1)
        if cell == "."
    }
    ball, circle = (tolls(floor, state.mines, one.square) for one in (state.ball, state.circle))
    ball_area, circle_area = (
        [one for one, toll in costs.items() if not toll] for costs in (ball, circle)
    )
    toll = ball[state.circle.square]
    foul = any(r in (2, 6) or c in (2, 7) for r, c in circle_area) and len(circle_area) <= len(
        ball_area
    )
    expected = None if not toll else 1 if foul else 2 if toll >= lives else None
    assert (
        ruling(field_of(state.walls), state.mines, state.ball.square, state.circle.square, lives)
        == expected
    )
    played.tick()
    if played.busy:
        still = played.state.circle
        played.settle()
        assert (played.result.reason, played.state.lives, played.state.circle) == (
            "decree-2",
            0,
            still,
        )


@given(
    st.integers(0, 99),
    st.lists(
        st.sampled_from(["ball turn", "circle turn", "circle mine", "", "", ""]), max_size=200
    ),
)
def test_players_keep_to_the_floor_and_move_a_square_at_most(start, seed, lines):
    played = start(seed)
    for line in lines:
        before = played.state
        if not played.active:
            break
        played.play(*line.split()) if line else played.tick()
        after = played.state
        for old, new in ((before.ball, after.ball), (before.circle, after.circle)):
            assert new.square in (old.square, *beside(old.square)) and 0 <= new.waiting <= 3
            assert after.walls[new.square[0] - 1][new.square[1] - 1] == "."
            assert new.square not in after.mines
        assert len(after.mines) <= after.mines_laid


def series(games, ball, circle, count):
    return list(islice(rounds(games["minemaze"], [ball, circle], {}, 1), count))


def test_hard_catches_random(games):
    assert sum(one.result.reason == "caught" for one in series(games, "hard", "random", 20)) >= 19


@pytest.mark.parametrize(("better", "worse"), [("normal", "easy"), ("hard", "normal")])
def test_each_level_beats_the_one_below_at_a_human_rate_and_without_fouls(games, better, worse):
    played = series(games, better, worse, 15) + series(games, worse, better, 15)
    winners = [one.players[one.winner].bot for one in played if one.winner]
    assert winners.count(better) >= 0.65 * len(winners)
    assert "decree-1" not in {one.result.reason for one in played}
    for one in played:
        for seat in one.players:
            ticks = [move.step - n for n, move in enumerate(one.log) if move.seat == seat]
            assert all(
                later - earlier >= 2 for earlier, later in pairwise(ticks)
            )  # 4 keys a second


def test_equal_bots_share_the_wins(games):
    winners = [one.winner for one in series(games, "normal", "normal", 30) if one.winner]
    assert 0.3 <= winners.count("ball") / len(winners) <= 0.7
