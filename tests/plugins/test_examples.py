"""The examples, installed for real."""

import pytest

from samples import EXAMPLES
from typein._games.registry import Registry
from typein._play.round import Round


def install(typein, name):
    game = name.removesuffix(".toml")
    assert typein("plugin", "install", EXAMPLES / name, "--yes").status == 0
    checked = typein("plugin", "check", game)
    assert "passes" in checked.out, checked.err
    return Registry().game(game)


@pytest.mark.parametrize(
    ("name", "most"), [("knight-bomber", 15), ("wraparound-explosion", 20), ("snake", 100)]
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
