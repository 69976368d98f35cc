"""The built-in catalogue's plugins, all installed together."""

import pytest

from internals import LocalBots, Player, Round, load_registry, match_options, play_out
from samples import install_examples, same_everywhere

TURNS = 2  # for each seat: one on an empty board, and one after its rivals have moved


@pytest.fixture
def registry(home):
    install_examples(home)
    registry = load_registry()
    assert not registry.problems
    return registry


@pytest.mark.slow
@same_everywhere
def test_every_bot_plays_every_seat_of_every_game(registry):
    assert {"crowded-explosion", "four-forts", "snake"} < registry.games.keys()
    assert "hoarder" in registry.game("crowded-explosion").playing_bots
    for game in registry.games.values():
        options = match_options(game)
        for name, option in game.config.options.items():
            if option.counts_seats:
                options[name] = option.max
        seats = game.config.seats_under(options)
        for bot in game.playing_bots:
            played = Round.deal(game, options, {seat: Player(seat, bot) for seat in seats}, seed=1)
            bots = LocalBots(played)
            for seat in [*seats] * TURNS:
                played.settle()
                if seat in played.active:
                    bots.move(seat, bot)
                if played.is_real_time:
                    played.tick()
            assert played.step, (game.id, bot)


@pytest.mark.parametrize("seat", ["one", "two", "three", "four"])
def test_hoarder_takes_the_most_counters_for_any_seat(registry, seat):
    game = registry.game("crowded-explosion")
    played = Round.deal(game, {"players": 4, "size": 4}, seed=1)
    engine = played.engine

    def counters_after(move):
        trial = played.copy()
        trial.play(seat, move)
        trial.settle()
        summary = engine.summary(trial.state)
        rows = zip(summary["board"], summary["owners"], strict=True)
        return sum(abs(n) for row in rows for n, owner in zip(*row, strict=True) if owner == seat)

    gains = 0
    while not played.result:
        if seat in played.active:
            choices = {move: counters_after(move) for move in engine.moves(played.state, seat)}
            assert choices[LocalBots(played).move(seat, "hoarder")] == max(choices.values())
            gains += len(set(choices.values())) > 1
        else:
            play_out(played, longest=played.step + 1)
        played.settle()
    assert gains
