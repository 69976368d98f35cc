"""The examples, installed for real."""

import pytest

from samples import EXAMPLES, link, write
from typein._games.registry import Registry
from typein._play.match import play_out
from typein._play.round import Player, Round


def install(typein, name):
    game = name.removesuffix(".toml")
    assert typein("plugin", "install", EXAMPLES / name, "--yes").status == 0
    checked = typein("plugin", "check", game)
    assert "passes" in checked.out, checked.err
    return Registry().game(game)


@pytest.mark.parametrize(
    ("name", "most"),
    [
        ("knight-bomber", 15),
        ("wraparound-explosion", 20),
        ("snake", 100),
        ("rebound", 135),
        ("soft-landing", 115),
        ("draughts", 170),
        ("dockyard", 100),
        ("hoarder", 25),
    ],
)
def test_each_is_short_and_uses_no_private_name(name, most):
    code = "".join(path.read_text(encoding="utf-8") for path in (EXAMPLES / name).rglob("*.py"))
    assert len(code.splitlines()) <= most
    assert "._" not in code.replace(".__", "")


def test_the_arena_is_the_same_every_time_and_counts_for_records(typein):
    game = install(typein, "colosseum.toml")
    first, second = Round(game, {}, seed=1), Round(game, {}, seed=2)
    assert first.state.walls == second.state.walls and len(first.state.mines) == 4
    assert not first.assisted


def test_knight_clues_count_knights_moves_and_the_solver_follows(typein):
    played = Round(install(typein, "knight-bomber"), {"layout": ".*./..*/.*."})
    played.play("player", "reveal 1 1")
    assert played.state.board[0] == "2"
    assert typein("match", "knight-bomber", "solver", "--games", 4, "--json").json["wins"] == {
        "player": 4
    }


def test_explosions_wrap_round_and_master_does_not_use_the_tables(typein):
    played = Round(install(typein, "wraparound-explosion"), {"position": "3,0,0/0,0,0/0,0,0"})
    played.play("one", "place 1 1")
    played.settle()
    assert played.state.cells == (0, 1, 1, 1, 0, 0, 1, 0, 0)
    position = "position=3,3,3/3,3,3/3,3,-3"
    assert (
        '"over": true'
        in typein("run", played.game.id, "--set", position, stdin="one bot master").out
    )


def test_snake_gets_themes_keys_settings_and_pause_for_nothing(typein, window):
    install(typein, "snake")
    for key, value in (("keys.up", "i"), ("options.speed", 2), ("theme", "amber")):
        assert typein("config", "set", f"games.snake.{key}", value).status == 0
    window.play("snake").until_running()
    window.keys("i")
    assert (window.moves, window.round.delay) == (["player up"], 500)
    assert "#0d0700" in window.colors()
    window.keys("p")
    assert window.sees("Paused") and not window.is_running


@pytest.mark.parametrize("name", ["rebound", "soft-landing", "draughts", "dockyard"])
def test_each_whole_game_keeps_the_contract(typein, name):
    assert typein("plugin", "check", EXAMPLES / name).out.startswith(f"{name} passes")


def fewest_steps(played):
    engine, reached = played.engine, {(played.state.docker, played.state.crates)}
    for state in (waiting := [played.state]):
        if engine.result(state):
            return state.steps
        for after in (engine.play(state, "player", way) for way in engine.moves(state, "player")):
            if (after.docker, after.crates) not in reached:
                reached.add((after.docker, after.crates))
                waiting.append(after)
    return None


def test_dockyard_s_twelve_levels_can_be_solved_and_grow_longer(home):
    link(home, EXAMPLES / "dockyard")
    game = Registry().game("dockyard")
    steps = [fewest_steps(Round(game, {"level": level})) for level in range(1, 13)]
    assert steps == [4, 9, 14, 20, 25, 25, 26, 38, 43, 45, 52, 76]
    assert "12 levels" in game.objection({"level": 13}).reason


def test_draughts_has_the_known_number_of_openings_at_each_depth(home):
    link(home, EXAMPLES / "draughts")
    played = Round(Registry().game("draughts"), {})
    states, counts = [played.state], []
    for seat in ("light", "dark") * 2 + ("light",):
        engine = played.engine
        states = [
            engine.play(one, seat, move) for one in states for move in engine.moves(one, seat)
        ]
        counts.append(len(states))
    assert counts == [7, 49, 302, 1469, 7361]


def test_soft_landing_can_be_won_from_every_start(home):
    link(home, EXAMPLES / "soft-landing")
    game = Registry().game("soft-landing")
    pilot = {"player": Player("", "demo")}
    assert all(play_out(Round(game, {}, pilot, seed)).winner for seed in range(40))


def test_an_opponent_joins_a_game_and_its_variants_with_no_card_of_its_own(typein, home):
    write(home / "variants/big.toml", 'id = "big"\nextends = "explosion"')
    assert typein("plugin", "install", EXAMPLES / "hoarder", "--yes").status == 0
    assert len(typein("list", "--json").json) == 4
    wins = typein("match", "big", "hoarder", "random", "--games", 20, "--seed", 1, "--json").json
    assert wins["wins"]["one"] >= 15
