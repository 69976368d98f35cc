"""A variant of any game can keep numbers of its own in the state."""

import pytest

from internals import Round, load_registry, play_out, record
from samples import install_sample, write

COUNTING = """
    from {module} import {engine} as Parent
    class Rules(Parent):
        def play(self, state, seat, move):
            state = super().play(state, seat, move)
            return self.with_own_numbers(state, moves=self.own_numbers(state).get("moves", 0) + 1)
    @hookimpl
    def typein_games(): return [Game(config=Path(__file__).with_name("config.toml"), engine=Rules)]
    """
BUILDS_EACH_STATE_ANEW = """
    class Rules(Rules):
        def play(self, state, seat, move): return State(state.count + 1)
        def observe(self, state, seat): return State(state.count)
    """


@pytest.mark.parametrize(
    ("parent", "module", "engine"),
    [
        ("bomber", "typein_bomber", "Bomber"),
        ("explosion", "typein_explosion", "Explosion"),
        ("minemaze", "typein_minemaze", "MineMaze"),
        ("stranger", "sample_stranger", "Rules"),
    ],
)
def test_own_numbers_last_through_play_saves_and_replays(home, tmp_path, parent, module, engine):
    install_sample(home, "stranger", BUILDS_EACH_STATE_ANEW)
    package = install_sample(home, "mine", COUNTING.format(module=module, engine=engine))
    write(package / "config.toml", f'id = "mine"\nextends = "{parent}"')
    games = load_registry().games
    opening = Round.deal(games["mine"], {}, seed=1)
    played = play_out(opening.copy(), 20)
    counted = {"moves": len(played.log)}
    seen = played.engine.observe(played.state, next(iter(played.players)))
    assert played.engine.own_numbers(seen) == counted
    loaded = record.load(write(tmp_path / "game.typein", record.dumps(played)), games)
    assert loaded.state == played.state
    assert loaded.engine.own_numbers(loaded.state) == counted
    assert record.Playback.start(loaded).round.state == opening.state


def test_only_whole_numbers_can_be_kept(games):
    round_ = Round.deal(games["bomber"], {})
    with pytest.raises(TypeError, match="luck must be a whole number"):
        round_.engine.with_own_numbers(round_.state, luck=0.5)
