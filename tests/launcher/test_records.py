"""Saves, replays, scores and championships, without a window."""

import enum
import io
import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import dataclass
from itertools import permutations
from typing import Literal, NamedTuple

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageSequence

from internals import (
    Animation,
    Camera,
    Championship,
    Leg,
    Playback,
    Player,
    Round,
    Score,
    UserError,
    codec,
    format_rank_value,
    frame_image,
    load_arcade,
    load_registry,
    open_scores,
    play_out,
    record,
)
from samples import ROOT, install_sample, write
from typein import Rng


class Suit(enum.Enum):
    RED = 1


class Way(enum.Flag):
    UP = 1
    LEFT = 2


class Bits(enum.IntFlag):
    ONE = 1


class Point(NamedTuple):
    x: int
    y: float


@dataclass(frozen=True)
class Everything:
    points: frozenset[Point]
    table: dict[tuple[int, str], Suit | None]
    kind: Literal["a", "b"]
    rest: "tuple[Everything, ...]" = ()


def won(games, ms, **options):
    played = Round.deal(
        games["bomber"], {"rows": 2, "columns": 2, "bombs": 3, "first_move": "safe"} | options
    )
    played.play("player", "reveal 1 1")
    played.ms = ms
    return played


def add(scores, played):
    scores.add(score := Score.of(played))
    return scores.new_record(played.game, score)


def test_the_generator_never_changes():
    rng = Rng(0)  # the published first outputs of SplitMix64
    assert [rng.seed(), rng.seed()] == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4]


def test_the_codec_carries_every_supported_type_and_refuses_misfits():
    inner = Everything(frozenset(), {}, "b")
    state = Everything(
        frozenset({Point(1, 0.5)}), {(1, "x"): Suit.RED, (2, ""): None}, "a", (inner,)
    )
    data = json.loads(json.dumps(codec.encode(state)))
    assert codec.decode(Everything, data) == state
    for spoilt in ({"kind": "c"}, {"points": [[1]]}, {"extra": 1}, {"table": 3}):
        with pytest.raises(ValueError):
            codec.decode(Everything, data | spoilt)


@pytest.mark.parametrize("flags", [Way.UP, Way.UP | Way.LEFT, Way(0), Bits(9), Bits(8), Bits(0)])
def test_the_codec_carries_any_combination_of_flags(flags):
    stored = json.loads(json.dumps(codec.encode((flags, None))))
    kind = type(flags) | None
    assert codec.decode(tuple[kind, kind], stored) == (flags, None)


@given(
    st.sampled_from(["bomber", "explosion", "minemaze"]),
    st.integers(0, 99),
    st.integers(0, 450),
    st.data(),
)
def test_a_saved_round_goes_on_as_the_unbroken_one_and_seeks_to_any_step(
    games, tmp_path, name, seed, stop, data
):
    unbroken = play_out(Round.deal(games[name], {}, seed=seed), stop)
    loaded = record.load(write(tmp_path / "x.typein", record.dumps(unbroken)), games)
    assert (loaded.state, loaded.log, loaded.id) == (unbroken.state, unbroken.log, unbroken.id)
    earlier = play_out(Round.deal(games[name], {}, seed=seed), data.draw(st.integers(0, stop)))
    playback = Playback.start(loaded)
    for step, state in ((loaded.step, loaded.state), (earlier.step, earlier.state)):
        playback.seek(step)
        assert playback.round.state == state
    assert play_out(loaded, stop + 50).state == play_out(unbroken, stop + 50).state


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (b'"version": 2', b'"version": 3', "newer Type-In Arcade"),
        (b'"game": "bomber"', b'"game": "gone"', "'gone', whose plugin is missing"),
        (b"reveal 1 1", b"reveal 1 2", "damaged"),
        (b"}\n", b"", "damaged"),
    ],
)
def test_a_save_that_cannot_be_opened_says_why_and_stays(typein, games, tmp_path, old, new, words):
    file = write(tmp_path / "x.typein", data := record.dumps(won(games, 0)).replace(old, new))
    assert words in typein("replay", file).refusal
    assert file.read_bytes() == data


def test_states_of_older_rules_are_upgraded_and_newer_ones_refused(home, tmp_path):
    install_sample(home, "old")
    played = play_out(Round.deal(load_registry().game("old"), {}), 2)
    file = write(tmp_path / "x.typein", record.dumps(played))

    class Doubled(played.game.engine):
        def upgrade(self, version, data):
            return {"count": 2 * version * data["count"]}

    newer = played.game._replace(engine=Doubled, config=played.game.config._replace(version=2))
    upgraded = record.load(file, {"old": newer})
    assert upgraded.state.count == 4
    with pytest.raises(UserError, match="newer version of Counting old"):
        record.load(write(file, record.dumps(upgraded)), {"old": played.game})


def test_a_gif_ends_on_the_last_position(games):
    played = play_out(Round.deal(games["explosion"], {}, seed=1))
    painter = load_arcade().painter(played.game)
    animation = Animation.of(played, painter)
    while animation.add_frame() < 1:
        pass
    gif = Image.open(io.BytesIO(animation.gif()))
    assert gif.n_frames > played.step  # the rest show the pointer on its way
    gif.seek(gif.n_frames - 1)
    assert (
        gif.convert("RGB").tobytes() == frame_image(painter, Camera.of(played).frame(), 2).tobytes()
    )


def film(played):
    animation = Animation.of(played, load_arcade().painter(played.game))
    while animation.add_frame() < 1:
        pass
    return Image.open(io.BytesIO(animation.gif()))


@pytest.mark.parametrize("speed", [8, 30])
def test_a_gif_lasts_as_long_as_the_game(games, speed):
    played = Round.deal(games["minemaze"], {"speed": speed}, seed=1)
    for _ in range(41):
        played.tick()
    lasts = sum(frame.info["duration"] for frame in ImageSequence.Iterator(film(played)))
    assert lasts == pytest.approx(41_000 / speed + 3000, abs=10)  # the last picture stays 3 s


def test_a_gif_of_a_huge_board_has_few_frames(games):
    played = Round.deal(
        games["bomber"], {"rows": 100, "columns": 100, "bombs": 9000, "first_move": "safe"}
    )
    played.play("player", "reveal 1 1")
    for square in range(1, 400):
        played.play("player", f"mark {square // 100 + 2} {square % 100 + 1}")
    assert 3 <= film(played).n_frames <= 150


def test_records_are_kept_for_each_setup_to_a_hundredth_of_a_second(games):
    scores = open_scores()
    assert [bool(add(scores, won(games, ms))) for ms in (5000, 6000, 4444, 4436)] == [
        True,
        False,
        True,
        False,
    ]
    other = add(scores, won(games, 9000, rows=3, bombs=5))
    scores.rename(other.name, "Robert'); DROP TABLE rounds; -- 李", other.round)
    best = [
        (one.name[-1], format_rank_value(one.setup, one.rank_value))
        for one in scores.best(games["bomber"])
    ]
    assert best == [
        ("李", "9.00 s"),
        ("u", "4.44 s"),
        ("u", "4.44 s"),
        ("u", "5.00 s"),
        ("u", "6.00 s"),
    ]


def test_an_upgrade_that_adds_or_drops_an_option_splits_no_records(games):
    scores, before = open_scores(), won(games, 5000)
    del before.options["layout"]
    before.options["dropped"] = 1
    add(scores, before)
    assert add(scores, won(games, 6000)) is None and add(scores, won(games, 4000))
    assert [one.rank_value for one in scores.best(games["bomber"])] == [400, 500, 600]


def test_assisted_games_and_bots_set_no_record_but_count(games):
    scores, own_board, by_bot = open_scores(), won(games, 1, layout=".*"), won(games, 1)
    by_bot.players = {"player": Player("Solver", "solver")}
    assert [add(scores, own_board), add(scores, by_bot), add(scores, own_board)] == [None] * 3
    assert not scores.best(games["bomber"]) and scores.history("bomber").people() == [
        ("You", ["won"])
    ]


def test_streaks_and_head_to_head(games):
    scores = open_scores()
    for ball, circle in ["AB", "AB", "AB", "BA", "AB"]:
        players = {"ball": Player(ball), "circle": Player(circle)}
        played = Round.deal(
            games["minemaze"], {"layout": "####/#BC#/####", "ball_heading": "E"}, players
        )
        played.tick()
        add(scores, played)
    assert [
        (one.name, one.streak, one.best_streak) for one in scores.history("minemaze").people()
    ] == [
        ("A", 1, 3),
        ("B", 0, 1),
    ]
    assert scores.history("minemaze").rivalries() == [("A", "B", 4, 1, 0)]


def test_copies_that_run_at_once_lose_no_score(internals_on_path):
    program = """if True:
        from internals import load_registry, Score, open_scores, rounds
        series = rounds(load_registry().game("bomber"), ["solver"], {"layout": ".*"}, 0)
        for _ in range(25): open_scores().add(Score.of(next(series)))"""
    copies = [subprocess.Popen([sys.executable, "-c", program]) for _ in range(3)]
    assert [copy.wait() for copy in copies] == [0, 0, 0]
    assert len(open_scores().history("bomber").rounds) == 75


def test_a_damaged_database_is_kept_aside_and_a_newer_one_left_alone(games, home):
    write(home / "scores.sqlite3", junk := b"not a database" * 99)
    scores = open_scores()
    assert add(scores, won(games, 100)) and "damaged" in scores.notices[0]
    assert (home / "scores.sqlite3.damaged-1").read_bytes() == junk
    with closing(sqlite3.connect(scores.path)) as database:
        database.execute("PRAGMA user_version = 99")
    with pytest.raises(UserError, match="newer"):
        add(scores, won(games, 100))


@pytest.mark.parametrize("count", range(2, 9))
def test_each_pair_plays_both_roles_on_one_maze_under_the_decrees(games, count):
    contest = Championship(
        [Leg.of(games["minemaze"], {"decrees": False})], [Player(str(n)) for n in range(count)]
    )
    mazes = {}
    while not contest.in_decider:
        played = contest.next_round()
        assert (played.options["decrees"], played.options["step_limit"]) == (True, 1500)
        mazes[tuple(contest.seated.values())] = played.state.walls
        contest.finish(None)
    assert sorted(mazes) == list(permutations(range(count), 2))
    assert (
        all(mazes[a, b] == mazes[b, a] for a, b in mazes)
        and len(set(mazes.values())) == len(mazes) // 2
    )
    assert {(one.place, one.points) for one in contest.standings()} == {(1, 2 * (count - 1))}


def test_a_tie_goes_to_the_points_between_the_tied(games):
    contest = Championship([Leg.of(games["explosion"], {})], [Player(name) for name in "ABC"])
    winners = {(0, 1): 1, (1, 0): None, (0, 2): 0, (2, 0): 0, (1, 2): 1, (2, 1): 2}
    while not contest.over:
        winner = winners[tuple(contest.seated.values())]
        contest.finish(next((seat for seat, who in contest.seated.items() if who == winner), None))
    assert contest.standings() == [(1, "B", 2, 1, 1, 5), (2, "A", 2, 1, 1, 5), (3, "C", 1, 0, 3, 2)]


def test_scores_of_release_1_0_gain_tables_and_keep_every_row(home, games):
    path = shutil.copy(ROOT / "tests/compat/1.0/scores.sqlite3", home)

    def rows():
        with closing(sqlite3.connect(path)) as database:
            return [
                database.execute(f"SELECT * FROM {one}").fetchall() for one in ("rounds", "seats")
            ]

    before = rows()
    assert "Zoë 李" in open_scores().people() and rows() == before
    assert [win.figures for win in open_scores().best(games["bomber"])] == [{}]
