"""Bots against each other, without a window."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from typein._api.rng import Rng
from typein._files.errors import Refusal
from typein._games.loaded_game import LoadedGame
from typein._language.words import tr
from typein._play.bots import LocalBots
from typein._play.round import Player, Round

LONGEST = 50_000  # steps, after which a round that shows no sign of ending is a draw


def match_options(game: LoadedGame) -> dict[str, Any]:
    options = game.config.options.items()
    return {name: option.match for name, option in options if option.match is not None}


def rounds(
    game: LoadedGame, bots: Sequence[str], options: Mapping[str, Any], seed: int
) -> Iterator[Round]:
    """Round after round, each played to its end."""
    seats = game.config.seats_under(match_options(game) | dict(options))
    if len(bots) != len(seats):
        raise Refusal(
            tr(
                "name one bot for each seat of {game}: {names}",
                game=game.id,
                names=", ".join(seats),
            )
        )
    names = list(map(game.bot_named, bots))
    players = {seat: Player(name, name) for seat, name in zip(seats, names, strict=True)}
    seeds = Rng(seed)
    while True:
        yield play_out(Round(game, match_options(game) | dict(options), players, seeds.seed()))


def play_out(played: Round, longest: int = LONGEST) -> Round:
    bots = LocalBots(played)
    while (played.active or played.delay is not None) and played.step < longest:
        for seat in played.active:
            if seat in played.active:  # the seat before may have ended the turn, or the game
                bots.move(seat, played.players[seat].bot or "random")
        if played.delay is not None:
            played.tick()
    return played
