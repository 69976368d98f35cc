"""Seeded random play over a game's default and boundary options."""

import json
import shlex
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from typein._api.rng import Rng
from typein._check.looks import Looks
from typein._draw.camera import Camera
from typein._draw.wardrobe import Wardrobe
from typein._files.errors import Refusal
from typein._games.cartridge import Cartridge
from typein._play import codec, record
from typein._play.bots import LocalBots
from typein._play.round import Round

SEEDS = 8  # for the defaults; other options get one each
LONGEST = 400  # steps
MOVES_TRIED = 12  # in each position
BUDGET = 60_000  # glyphs drawn in one game, which keeps a huge board from taking long


def check_game(
    game: Cartridge, wardrobe: Wardrobe, progress: Callable[[int, int], None] = lambda *_: None
) -> str:
    """Refuses at the first fault, with the moves that lead to it. Otherwise, says what it tried."""
    looks = Looks(game, wardrobe)
    trials = [(one, 0) for one in _boundaries(game)]
    trials[:0] = [({}, seed) for seed in range(SEEDS)]
    steps = 0
    for done, (options, seed) in enumerate(trials):
        progress(done, len(trials))
        script: list[str] = []
        try:
            if not game.objection(options):
                steps += _Trial(game, options, seed, looks, script).run()
        except Refusal as fault:
            raise Refusal(f"{game.id}: {fault}\n{_recipe(game, options, seed, script)}") from fault
    if unused := looks.unused_controls():
        raise Refusal(f"{game.id}: the control '{unused[0]}' never offered a legal move")
    return f"{game.id} passes: {len(trials)} games, {steps} steps, {len(wardrobe.files)} themes"


def _boundaries(game: Cartridge) -> Iterator[Mapping[str, Any]]:
    for name, option in game.config.options.items():
        ends = (option.min, option.max) if option.is_number else option.choices or (False, True)
        if not option.is_text:
            yield from ({name: value} for value in ends if value != option.default)
    yield from filter(None, game.config.presets.values())


def _recipe(game: Cartridge, options: Mapping[str, Any], seed: int, script: list[str]) -> str:
    sets = [word for key, value in options.items() for word in ("--set", f"{key}={value}")]
    command = shlex.join(["typein", "run", game.id, "--seed", str(seed), *sets])
    return "\n".join([f"To reproduce it, give these lines to: {command}", *script])


class _Trial:
    def __init__(
        self,
        game: Cartridge,
        options: Mapping[str, Any],
        seed: int,
        looks: Looks,
        script: list[str],
    ) -> None:
        self._round = Round(game, options, seed=seed)
        self._twin = Round(game, options, seed=seed)
        self._rng = Rng(seed)
        self._looks = looks
        self._script = script

    def run(self) -> int:
        played, spent = self._round, 0
        camera = Camera(played)
        self._try_bots()
        while True:
            self._check_state()
            spent += self._looks.examine(camera)
            if played.result or played.step >= LONGEST or spent > BUDGET:
                break
            before = played.state
            self._step()
            self._looks.listen(camera, before)
        self._check_record()
        return played.step

    def _check_state(self) -> None:
        played = self._round
        if played.state != self._twin.state:
            raise Refusal("the same seed and moves gave two different states; use only the Rng")
        if not (played.result or played.active or played.delay is not None):
            raise Refusal("a dead end: the game is not over, yet it has no move and no clock")
        with played.guard:
            json.dumps(played.engine.summary(played.state))
            for state in (
                played.state,
                *(played.engine.observe(played.state, s) for s in played.players),
            ):
                stored = json.loads(json.dumps(codec.encode(state)))
                if codec.decode(type(played.state), stored) != state:
                    raise Refusal("a state came back changed from a save; check its annotations")

    def _step(self) -> None:
        played = self._round
        with played.guard:
            stored = codec.encode(played.state)
        before = played.state
        if played.delay is not None and (not played.active or self._rng.below(3)):
            if played.active:  # `typein run` runs the other ticks by itself
                self._script.append("tick")
            played.tick()
            self._twin.tick()
        else:
            seat = self._rng.choice(played.active)
            move = self._try_moves(seat)
            self._script.append(f"{seat} {move}")
            played.play(seat, move)
            self._twin.play(seat, move)
        with played.guard:
            if codec.encode(before) != stored:
                raise Refusal("a state was changed in place; return a new one")

    def _try_moves(self, seat: str) -> str:
        """Play some of the listed moves on copies, and choose one that keeps the game going."""
        played = self._round
        with played.guard:
            listed = sorted(played.engine.moves(played.state, seat))
            stored = codec.encode(played.state)
        lasting = []
        tried = self._rng.sample(
            listed,
            len(listed)
            if not played.step and len(listed) <= 256
            else min(len(listed), MOVES_TRIED),
        )
        for move in tried:
            if (
                not isinstance(move, str)
                or move != " ".join(move.split())
                or move.startswith("bot ")
            ):
                raise Refusal(f"{move!r} is no move: use words parted by single spaces, not 'bot'")
            self._script.append(f"{seat} {move}")
            (copy := played.copy()).play(seat, move)
            with played.guard:
                if codec.encode(played.state) != stored:
                    raise Refusal("a state was changed in place; return a new one")
            self._script.pop()
            lasting += [move] * (not copy.result)
        return (lasting or tried)[0] if self._rng.below(20) else tried[0]

    def _try_bots(self) -> None:
        played = self._round
        if played.seed == 0 and played.options == played.game.config.defaults:
            for seat in played.active:
                for bot in played.game.players:
                    self._script.append(f"{seat} bot {bot}")
                    LocalBots(Round(played.game, {}, seed=0)).move(seat, bot)
                    self._script.pop()

    def _check_record(self) -> None:
        played = self._round
        replay = record.restore(played.game, json.loads(json.dumps(record.snapshot(played))))
        watcher = replay.copy()
        watcher.follow(replay, 0)
        watcher.follow(replay, replay.step)
        if watcher.state != played.state:
            raise Refusal("its replay ends differently; keep all that changes in the state")
