"""The commands that use games without a window: `list`, `match` and `screenshot`."""

import json
import math
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from typein._base import disk
from typein._base.errors import UserError
from typein._cli.arguments import load_registry, options_given
from typein._cli.output import progress, refuse_to_replace, say, table, warn
from typein._graphics.camera import Camera
from typein._graphics.painter import frame_image
from typein._graphics.scene import image_file_bytes
from typein._install.classify import replay_in
from typein._play import record
from typein._play.bots import rounds
from typein._play.record import Playback
from typein._play.round import Round, fresh_seed
from typein._store.arcade import Arcade
from typein._store.round_events import announce_finish, announce_start

SCREENSHOT_SIDE = 120  # a board is scaled up to about this many cells across
PNG_SIGNATURE = b"\x89PNG"


@dataclass
class _Tally:
    """How the rounds of a match ended."""

    wins: dict[str, int]  # by seat
    draws: int = 0
    losses: int = 0  # only a bot that plays alone can lose with no winner


def list_games(args: Namespace) -> None:
    registry = load_registry(args)
    warn(registry.failures + registry.problems)
    rows = [
        {"id": game.id, "title": game.title, "plugin": game.plugin}
        for game in registry.games.values()
    ]
    table(rows, args.json)


def match(args: Namespace) -> None:
    registry = load_registry(args)
    game = registry.game(args.game)
    seed = fresh_seed() if args.seed is None else args.seed
    on_start = partial(announce_start, registry.hooks)
    series = rounds(game, args.bots, options_given(args, game), seed, on_start)
    is_solo = len(args.bots) == 1
    seats = list(game.config.seats)[: len(args.bots)]
    tally = _Tally(wins=dict.fromkeys(seats, 0))
    for done in range(1, args.games + 1):
        round_ = next(series)
        warn(announce_finish(registry.hooks, round_))
        if round_.winner:
            tally.wins[round_.winner] += 1
        elif round_.result and is_solo:
            tally.losses += 1
        else:
            tally.draws += 1
        progress(done, args.games)
    warn(registry.hooks.problems)
    if args.json:
        summary = {"games": args.games, "wins": tally.wins, "draws": tally.draws}
        if is_solo:
            summary["losses"] = tally.losses
        say(json.dumps(summary))
    else:
        _print_tally(tally, args.bots, args.games)


def screenshot(args: Namespace) -> None:
    output = Path(args.output)
    refusal = "is not a PNG, so a screenshot will not replace it"
    refuse_to_replace(output, lambda old: old.startswith(PNG_SIGNATURE), refusal)
    arcade = Arcade.load(args.paths, args.safe_mode)
    if args.theme:
        arcade.forced_theme = arcade.themes.find(args.theme)
    if args.game not in arcade.registry.games and Path(args.game).is_file():
        round_ = _replayed_round(args, arcade)
    else:
        round_ = _new_round(args, arcade)
    frame = Camera.of(round_).frame()
    scale = max(1, SCREENSHOT_SIDE // max(frame.columns, frame.rows))
    image = frame_image(arcade.painter(round_.game), frame, scale)
    warn(arcade.new_problems())
    disk.write(output, image_file_bytes(image, "PNG"))


def _print_tally(tally: _Tally, bots: Sequence[str], total: int) -> None:
    for (seat, wins), bot in zip(tally.wins.items(), bots, strict=True):
        low, high = _confidence_interval(wins, total)
        share = f"{wins / total:.1%} (95%: {low:.1%} to {high:.1%})"
        say(f"{seat} ({bot}) won {wins} of {total}: {share}")
    is_solo = len(bots) == 1
    if is_solo:
        say(f"lost {tally.losses}")
    if tally.draws or not is_solo:
        say(f"no winner in {tally.draws}")


def _confidence_interval(wins: int, total: int) -> tuple[float, float]:
    """Return Wilson's 95% interval for a share of wins. It stays sound near 0 and 100%."""
    z = 1.96
    middle = (wins + z * z / 2) / (total + z * z)
    margin = z * math.sqrt(wins * (total - wins) / total + z * z / 4) / (total + z * z)
    return max(0.0, middle - margin), min(1.0, middle + margin)


def _replayed_round(args: Namespace, arcade: Arcade) -> Round:
    """Return the round in a replay or a save, at `--step` or else at its end."""
    games = arcade.registry.games
    recording = record.load(replay_in(Path(args.game), games), games)
    playback = Playback.start(recording)
    step = recording.step if args.step is None else args.step
    if not 0 <= step <= recording.step:
        raise UserError(f"{args.game}: --step must be from 0 to {recording.step}, not {step}")
    playback.seek(step)
    return playback.round


def _new_round(args: Namespace, arcade: Arcade) -> Round:
    if args.step is not None:
        raise UserError("--step needs a replay or a save, in place of the game")
    game = arcade.registry.game(args.game)
    options = arcade.settings.options(game) | options_given(args, game)
    return Round.deal(game, options, arcade.settings.players(game), args.seed)
