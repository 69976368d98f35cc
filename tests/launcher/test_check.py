"""`typein plugin check` passes the bundled games, and each of its checks catches a faulty one."""

import shlex

import pytest

from samples import install_sample, same_everywhere, write
from typein import Game, testing

FAULTS = {
    "but no tick": "Rules.delay = lambda *_: 100",
    "in milliseconds": "Rules.delay = lambda *_: 0.3\nRules.tick = lambda self, state: state",
    "frozen dataclass, not NoneType": "Rules.play = lambda *_: None",
    "frozen dataclass, not State": "@dataclass\nclass State:\n    count: int = 0",
    "is no move": "Rules.moves = lambda *_: [(1, 2)]",
    "State.trail: it holds 2 items": "@dataclass(frozen=True)\nclass State:\n    count: int = 0\n    trail: tuple[int] = (1, 2)",
    r"'sise' \(__init__.py:\d+, in start\)": "def start(self, rng): self.options['sise']\nRules.start = start",
    "two different states": "Rules.start = lambda self, rng: State(-random.getrandbits(40))",
    "KeyError": "Rules.moves = lambda *_: ['add', 'oops']\nRules.play = lambda s, state, seat, move: {'add': State(state.count + 1)}[move]",
    "dead end": "Rules.moves = lambda self, state, seat: ['add'] * (state.count < 2)",
    "cannot hold": "@dataclass(frozen=True)\nclass State:\n    count: int = 0\n    thing: object = 1",
    "came back changed": "@dataclass(frozen=True)\nclass State:\n    count: int = 0\n    seen: tuple[int, ...] = frozenset([1])",
    "changed in place": "Rules.play = lambda s, state, *_: object.__setattr__(state, 'count', state.count + 1) or state",
    "not a glyph": "Picture.draw = lambda self, state, canvas: canvas.put(0, 0, 'dragon')",
    "not a colour role": "Picture.draw = lambda self, state, canvas: canvas.put(0, 0, 'x', ink='grene')",
    "cannot be seen in the theme": "Picture.draw = lambda self, state, canvas: canvas.put(0, 0, 'x', ink='#000000')",
    "drew nothing": "Picture.draw = lambda *_: None",
    "not a control": "Picture.draw = lambda self, state, canvas: canvas.put(0, 0, 'x', on={'poke': 'add'})",
    "never offered a legal move": "Rules.moves = lambda *_: ['plus']",
    "'comet' is not a glyph": "Picture.effects = lambda *_: [Flight('comet', (0, 0), (1, 1))]",
    "an effect is Sparks or a Flight": "Picture.effects = lambda *_: ['fog']",
    "'pace' is not a figure": "Rules.figures = lambda *_: {'pace': 1}",
    "not a sound": "Picture.sounds = lambda *_: ['boom']",
    "tried 'jump'": "BOTS['silly'] = lambda turn: 'jump'",
    "'hint' failed": "BOTS['hint'] = lambda turn: 1 / 0",
    "'overlay' failed": "BOTS['overlay'] = lambda turn: 1 / 0",
    "'review' failed": "BOTS['review'] = lambda turn: 1 / 0",
    "won by a seat": "Rules.result = lambda self, state: Result('nobody', 'x') if state.count else None",
}


@pytest.mark.parametrize("game", ["bomber", "explosion", "minemaze"])
@pytest.mark.slow
@same_everywhere
def test_the_bundled_games_pass(typein, game):
    assert typein("plugin", "check", game).out.startswith(f"{game} passes")


@pytest.mark.parametrize("words", FAULTS)
def test_each_check_catches_a_faulty_game(home, words):
    install_sample(home, "faulty", FAULTS[words])
    with pytest.raises(AssertionError, match=words):
        testing.check("faulty")


@pytest.mark.parametrize(
    ("figures", "words"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("{'pace': 'fast'}", "'pace' must be a number"),
        ("{'paec': 1}", "'paec' is not a figure"),
    ],
)
def test_faulty_figures_are_caught(home, figures, words):
    install_sample(home, "faulty", f"Rules.figures = lambda *_: {figures}", 'figures.pace = "Pace"')
    with pytest.raises(AssertionError, match=words):
        testing.check("faulty")


def test_a_faulty_daily_challenge_is_caught(tmp_path, home):
    install_sample(home, "one")
    config = write(tmp_path / "odd.toml", 'id = "odd"\nextends = "one"')
    with pytest.raises(AssertionError, match="'rowz' is not an option"):
        testing.check(Game(config=config, daily=lambda engine, rng: {"rowz": 9}))


def test_a_config_that_is_given_as_text_is_refused():
    with pytest.raises(AssertionError, match="must be a Path"):
        testing.check(Game(config="config.toml"))


def test_a_control_that_another_shadows_is_caught(typein, home):
    install_sample(home, "faulty", config='controls.twin = { move = "add", keys = ["Return"] }')
    assert "'twin' has no key of its own" in typein("plugin", "check", "faulty").refusal


def test_a_fault_at_a_boundary_prints_the_moves_that_reproduce_it(typein, home):
    code = "Rules.play = lambda self, state, *_: State(state.count + 1 + 0 // (self.options['n'] - state.count))"
    install_sample(home, "faulty", code, "options.n = { default = 9, min = 2, max = 20 }")
    refusal = typein("plugin", "check", "faulty").refusal
    recipe, *lines = refusal.partition("These lines lead there")[2].splitlines()
    assert lines == ["player add"] * 3 and recipe.endswith("--set n=2")
    command = shlex.split(recipe.partition("typein ")[2])
    assert "ZeroDivisionError" in typein(*command, stdin="\n".join(lines)).refusal


def test_a_win_without_the_score_that_ranks_it_is_caught(typein, home):
    install_sample(home, "faulty", config='score.by = "high"')
    assert "its Result has no score" in typein("plugin", "check", "faulty").refusal
