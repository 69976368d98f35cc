"""The `typein scores` command, which lists a game's records or deletes a false one."""

import json
from argparse import Namespace
from typing import Any

from typein._base.errors import UserError, short_repr
from typein._cli.arguments import load_registry
from typein._cli.output import confirm, say, table, warn
from typein._plugins.loaded_game import LoadedGame
from typein._store.leaderboard import BestScore
from typein._store.scores import Scores


def scores(args: Namespace) -> None:
    game = load_registry(args).game(args.game)
    stored = Scores(args.paths)
    if args.delete is not None:
        _delete(args, game, stored)
        return
    describe = _facts if args.json else _line
    rows = [
        describe(game, place, best)
        for leaderboard in stored.leaderboards(game)
        for place, best in enumerate(leaderboard.best(), 1)
    ]
    warn(stored.notices)
    table(rows, args.json)


def _delete(args: Namespace, game: LoadedGame, stored: Scores) -> None:
    found = (leaderboard.find(args.delete) for leaderboard in stored.leaderboards(game))
    win = next(filter(None, found), None)
    if not win:
        raise UserError(
            f"{short_repr(args.delete)} is not the id of a record; see 'typein scores {game.id}'"
        )
    record = f"{win.result(game)} by {win.name}"
    if not args.yes:
        confirm(
            f"Delete {record}, with any star or streak it gave?", "--yes", "nothing was deleted"
        )
    stored.delete(win.round)
    say(f"Deleted {record}")


def _facts(game: LoadedGame, place: int, best: BestScore) -> dict[str, Any]:
    setup = json.loads(best.setup)
    return {
        "id": best.round,
        "place": place,
        "name": best.name,
        "seconds" if best.is_time else "score": best.number,
        "result": best.result(game),
        "finished": best.finished,
        "options": setup["options"],
        "bots": setup["bots"],
        "figures": best.figures,
    }


def _line(game: LoadedGame, place: int, best: BestScore) -> dict[str, Any]:
    setup = json.loads(best.setup)
    changed = setup["options"].items() - game.config.defaults.items()
    differences = [f"{name}={value}" for name, value in [*sorted(changed), *setup["bots"].items()]]
    return {
        "place": f"{place}.",
        "result": best.result(game),
        "name": best.name,
        "finished": best.finished,
        "id": best.round,
        "setup": differences,
    }
