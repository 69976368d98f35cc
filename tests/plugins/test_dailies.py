"""Which games offer a daily challenge, and that it differs from one day to the next."""

from datetime import date, timedelta
from itertools import pairwise

import pytest

from internals import Round, Score, daily_challenge, load_registry, open_scores
from samples import install_examples, install_sample, same_everywhere, write

FIRST_DAY = date(2027, 1, 1)
ALWAYS_THE_SAME = {
    *("afterglow", "crowded-explosion", "draughts", "rebound"),
    *("colosseum", "crossroads", "diamond-mine", "lighthouse", "sweetheart", "whirlpool"),
}

PLUGIN = """
from dataclasses import dataclass, replace
from pathlib import Path
from typein import Engine, Game, Result, Rng, View, hookimpl

@dataclass(frozen=True)
class State:
    seed: int = 0
    total: int = 0

class Counting(Engine[State]):
    def start(self, rng): return {start}
    def moves(self, state, seat): return ["add"]
    def play(self, state, seat, move): return replace(state, total=state.total + {step})
    def result(self, state): return Result("player", "done") if state.total > 999 else None

class Blank(View[State]):
    def size(self): return 1, 1
    def draw(self, canvas, state): pass

@hookimpl
def typein_games():
    config = Path(__file__).parent / "config.toml"
    return [Game(config=config, engine=Counting, view=Blank, daily={daily})]
"""
DRAWN = 'options.layout = { default = "##", board = true }'
KEEPS_SEED = "State(rng.seed())"
ROLL = "Rng(state.seed).below(100)"


def levels(count):
    return f"options.level = {{ default = 1, min = 1, max = {count}, unlocks = true }}"


def counting(home, start="State()", step="1", daily=None, config=""):
    install_sample(home, "counting")
    folder = home / "plugins/typein-counting/sample_counting"
    write(folder / "__init__.py", PLUGIN.format(start=start, step=step, daily=daily))
    write(folder / "config.toml", f'api = 1\nid = "counting"\n{config}')
    return load_registry().game("counting")


def starts(game, days):
    """Return the options of some days' challenges, and all that their player sees at first."""
    found = []
    for number in range(days):
        challenge = daily_challenge(game, FIRST_DAY + timedelta(number))
        played = Round.deal(game, challenge.options, seed=challenge.seed)
        seat = played.active[0] if played.active else next(iter(played.players))
        for move in challenge.opening:
            played.play(seat, move)
        found.append((challenge.options, played.engine.observe(played.state, seat)))
    return found


@same_everywhere
def test_every_game_and_example_has_a_new_daily_each_day_or_none(home):
    install_examples(home)
    games = load_registry().games.values()
    assert {game.id for game in games if not game.has_daily} == ALWAYS_THE_SAME
    for game in games:
        if game.has_daily:
            assert all(one != other for one, other in pairwise(starts(game, 3))), game.id


@pytest.mark.parametrize(
    ("plugin", "has_daily"),
    [
        ({}, False),
        ({"config": levels(1)}, False),
        ({"config": levels(2)}, True),
        ({"start": KEEPS_SEED, "step": ROLL}, True),
        ({"start": KEEPS_SEED, "step": ROLL, "config": DRAWN}, True),
        ({"start": KEEPS_SEED, "config": DRAWN}, False),
        ({"daily": "lambda engine, rng: {}"}, False),
        ({"start": "1 / 0"}, False),
    ],
)
def test_a_plugin_is_found_to_vary_with_no_declaration(home, plugin, has_daily):
    assert counting(home, **plugin).has_daily == has_daily


@pytest.mark.parametrize(
    ("config", "goal"),
    [
        ("", "Win as fast as you can."),
        ('score.by = "low"', "Win with as low a score as you can."),
        ('score.by = "high"', "Score as high as you can."),
        ('daily_goal = "Count to a thousand."', "Count to a thousand."),
    ],
)
def test_any_games_daily_has_a_goal(window, home, config, goal):
    counting(home, KEEPS_SEED, ROLL, config=config)
    window.launch().open_game_page("counting")
    window.click("Today's challenge")
    window.expect(goal)


def test_a_variant_that_rules_out_its_parents_puzzle_has_no_daily(home):
    second = 'options.first = { choices = ["two"], default = "two" }'
    write(home / "variants/late.toml", f'id = "late"\nextends = "explosion"\n{second}')
    assert not load_registry().game("late").has_daily


@pytest.mark.parametrize(
    "plugin",
    [
        {"config": levels(2)},
        {"config": levels(3)},
        {"start": "State(total=rng.below(3))"},
        {"config": levels(9), "daily": "lambda engine, rng: {'level': 1 + rng.below(3)}"},
    ],
)
def test_a_game_with_few_starts_never_repeats_yesterdays(home, plugin):
    assert all(one != other for one, other in pairwise(starts(counting(home, **plugin), 60)))


@pytest.mark.parametrize("game_id", ["powder-keg", "four-forts"])
def test_a_large_boards_daily_is_never_won_in_one_move(home, game_id):
    install_examples(home)
    game = load_registry().game(game_id)
    for number in range(4):
        challenge = daily_challenge(game, FIRST_DAY + timedelta(number))
        start = Round.deal(game, challenge.options, seed=challenge.seed)
        assert start.options["position"] != game.config.defaults["position"]
        for move in start.engine.moves(start.state, "one"):
            played = start.copy()
            played.play("one", move)
            played.settle()
            assert not played.result


def test_levels_won_under_a_variants_old_rules_unlock_nothing(window, home):
    counting(home, step="1000", config=f"{levels(3)}\noptions.pace = {{ default = 1, max = 9 }}")
    text = 'id = "mine"\nextends = "counting"\noptions.level.ask = true\noptions.pace.default = '
    file = write(home / "variants/mine.toml", f"{text}2")
    won = Round.deal(load_registry().game("mine"), {})
    won.play("player", "add")
    open_scores().add(Score.of(won))
    for pace, refusal in ((2, "Win level 2 first"), (3, "Win level 1 first")):
        write(file, f"{text}{pace}")
        (home / "settings.toml").unlink(missing_ok=True)
        window.play("mine").keys("Right", "Right")
        assert refusal in window.text
        window.quit()
