"""The `typein share` command, which prints a code, and `inspect`, which says what one holds."""

import json
from argparse import Namespace
from pathlib import Path
from typing import Any

from typein._base.errors import UserError
from typein._cli.arguments import (
    load_registry,
    look_up,
    options_given,
)
from typein._cli.output import say, write_output
from typein._graphics.theme_library import ThemeLibrary
from typein._install.exporting import pack_listing
from typein._install.file_kinds import (
    CodePlugin,
    Openable,
    ReplayFile,
    ThemeFile,
    ThemePack,
    Variant,
)
from typein._install.packing import pack_variant
from typein._play import record, share_code
from typein._play.letter import Letter
from typein._play.pack import Extras, file_bytes
from typein._play.round import Challenge, ResultToBeat
from typein._plugins.loaded_game import LoadedGame
from typein._plugins.registry import Registry
from typein._store.arcade import Arcade
from typein._store.new_rounds import challenge_for


def share(args: Namespace) -> None:
    arcade = Arcade.load(args.paths, args.safe_mode)
    registry = arcade.registry
    game = registry.game(args.game)
    given = options_given(args, game)
    game.build(given)
    extras = Extras.of(theme=args.with_theme, keys=args.with_keys)
    if registry.is_variant(game) and not given and args.seed is None:
        shared = pack_variant(arcade, game, extras)
        if args.output:
            write_output(Path(args.output), file_bytes(shared))
        else:
            say(share_code.write(shared))
        return
    if registry.is_own(game) and args.output and not (given or extras) and args.seed is None:
        write_output(Path(args.output), pack_listing(registry, game))
        return
    if extras or args.output:
        raise UserError(
            "--with-theme and --with-keys are for a variant that has no code, and -o for a game "
            "of your own, without --set or --seed"
        )
    challenge = challenge_for(registry, game, given, args.seed)
    challenge = challenge._replace(options={**challenge.options, **given})
    say(share_code.write(challenge))


def inspect(args: Namespace) -> None:
    registry = load_registry(args)
    item = look_up(args.paths, args.thing, registry.games)
    facts = _facts_about(item, registry)
    if args.json:
        say(json.dumps(facts))
        return
    for name, value in facts.items():
        say(f"{name}: {value if isinstance(value, str) else json.dumps(value)}")


def _facts_about_result(to_beat: ResultToBeat, game: LoadedGame | None) -> dict[str, Any]:
    """Return who set a result, and its merit. The merit of a time is always in tenths."""
    if game and game.config.score_by == "time" and not to_beat.in_tenths:
        hundredths = to_beat.rank_value
        return {"name": to_beat.name, "merit": round(hundredths / 10), "seconds": hundredths / 100}
    return {"name": to_beat.name, "merit": to_beat.rank_value}


def _facts_about(item: Openable, registry: Registry) -> dict[str, Any]:
    match item:
        case Challenge(game=game, options=given, seed=seed, to_beat=to_beat):
            facts = {"kind": "board", "game": game, "options": given, "seed": seed}
            if to_beat:
                facts["to_beat"] = _facts_about_result(to_beat, registry.games.get(game))
            return facts
        case Letter(game=game, players=players, moves=moves):  # the rest may be secret
            names = {seat: player.name for seat, player in players.items()}
            return {"kind": "message", "game": game, "players": names, "moves": len(moves)}
        case Variant(id=name, title=title, extends=extends, pack=pack):
            facts = {"kind": "variant", "id": name, "title": title, "extends": extends}
            extras = {"theme": pack.theme_name, "keys": pack.keys, "buttons": pack.buttons}
            return facts | {key: value for key, value in extras.items() if value}
        case ThemeFile(path=path):
            library = ThemeLibrary.load(registry.paths, registry.plugins)
            return {"kind": "theme", "title": library.preview(path).title}
        case ReplayFile(path):
            game_id = record.read(path, record.ROUND, lambda game, _: game)
            return {"kind": "replay", "game": game_id}
        case CodePlugin(origin=origin) | ThemePack(origin=origin):
            return {"kind": "plugin", "source": origin.source}
    return {"kind": "catalogue"}
