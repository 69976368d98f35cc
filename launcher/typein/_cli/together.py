"""The `host` and `join` commands, which play with a friend elsewhere."""

import json
import time
from argparse import Namespace
from collections.abc import Callable
from functools import partial

from typein._base.errors import UserError
from typein._cli.arguments import options_given
from typein._cli.output import say, warn
from typein._cli.run import Dialogue
from typein._cli.window_commands import open_window
from typein._net import meeting
from typein._net.codes import read_code
from typein._play.round import Player, Round
from typein._plugins.loaded_game import LoadedGame
from typein._plugins.player_names import stored_bot_name
from typein._screens import startup
from typein._store.arcade import Arcade
from typein._store.round_events import announce_finish, announce_start
from typein._together.bot_side import played_by_bot
from typein._together.guest import Guest
from typein._together.host import Host
from typein._together.messages import GREETING
from typein._together.party import Party
from typein._together.shared_round import POLL_SECONDS


def host(args: Namespace) -> None:
    if not args.bot:
        _host_in_window(args)
        return
    arcade = Arcade.load(args.paths, args.safe_mode)
    game = arcade.registry.game(args.game)
    bot = game.bot_named(args.bot)
    party = Host(arcade.registry, _round_to_host(game, Player(stored_bot_name(bot)), args))
    for seat in party.friends:
        if args.nearby is None:
            party.invite(seat, meeting.invite(GREETING, arcade.settings.get("network", "server")))
        else:
            party.invite(seat, meeting.invite_nearby(GREETING, args.nearby))
    try:
        for friend in party.friends.values():
            _wait(party, until=lambda: friend.code)  # noqa: B023 (it is called at once)
            _say_code(friend.code, as_json=args.json)
        _play(arcade, party, bot, as_json=args.json)
    finally:
        party.leave()


def join(args: Namespace) -> None:
    if not args.bot:
        _join_in_window(args)
        return
    arcade = Arcade.load(args.paths, args.safe_mode)
    link = meeting.join(args.code, GREETING, arcade.settings.get("network", "server"))
    party = Guest(arcade.registry, link, stored_bot_name(args.bot))
    try:
        _wait(party, until=lambda: party.base_game)
        assert party.base_game
        if party.is_offered_variant:  # the host sends all its options, so nothing is installed
            party.accept(party.base_game)
        _play(arcade, party, party.base_game.bot_named(args.bot), as_json=args.json)
    finally:
        party.leave()


def _host_in_window(args: Namespace) -> None:
    arcade = Arcade.load(args.paths, args.safe_mode, translates=True)
    game = arcade.registry.game(args.game)
    first_seat, *_ = arcade.settings.get("games", game.id, "seats").values()
    round_ = _round_to_host(game, Player(first_seat["name"]), args)
    say_code = partial(_say_code, as_json=args.json)
    launcher, party = startup.open_invitation(open_window, arcade, round_, args.nearby, say_code)
    launcher.run()
    _report_last_round(party, as_json=args.json)


def _join_in_window(args: Namespace) -> None:
    arcade = Arcade.load(args.paths, args.safe_mode, translates=True)
    read_code(args.code)  # so that what is no code opens no window
    launcher, page = startup.open_joining(open_window, arcade, args.code)
    launcher.run()
    _report_last_round(page.guest, as_json=args.json)


def _say_code(code: str, *, as_json: bool) -> None:
    say(json.dumps({"code": code}) if as_json else f"The code is {code}")


def _report_last_round(party: Party | None, *, as_json: bool) -> None:
    if as_json and party and party.round:
        say(Dialogue(party.round).report())


def _round_to_host(game: LoadedGame, player: Player, args: Namespace) -> Round:
    """Return a round with the player in the first seat, and a friend in each of the others."""
    options = options_given(args, game)
    if len(game.config.seats_under(options)) == 1:
        options = (game.config.options_for_two or {}) | options
    first, *others = game.config.seats_under(options)
    if not others:
        raise UserError(f"{game.id} has one seat, so there is none for a friend")
    round_ = Round.deal(game, options, {first: player}, args.seed)
    round_.elsewhere = frozenset(others)
    return round_


def _wait(party: Party, until: Callable[[], object]) -> None:
    """Poll a party that has yet to play, until a condition holds. Raise UserError if it fails."""
    while not until():
        problems = (
            [one.problem for one in party.friends.values()] if isinstance(party, Host) else []
        )
        if problem := party.ending or max(problems, default=""):
            raise UserError(problem)
        time.sleep(POLL_SECONDS)
        party.poll()


def _play(arcade: Arcade, party: Party, bot: str, *, as_json: bool) -> None:
    """Let a bot play this side of one round, and print how it ended."""
    _wait(party, until=lambda: party.round)
    shared_round = played_by_bot(party, bot)
    round_ = shared_round.round
    announce_start(arcade.registry.hooks, round_)
    while not shared_round.timeline.confirmed.result:
        if party.ending:
            raise UserError(party.ending)
        if party.must_answer:
            party.answer(is_yes=True)
        shared_round.skip()
        time.sleep(shared_round.advance() or 0)
    warn(announce_finish(arcade.registry.hooks, round_))
    assert round_.result
    outcome = f"The winner is {round_.winner}" if round_.winner else "It is a draw"
    say(Dialogue(round_).report() if as_json else f"{outcome} ({round_.result.reason}).")
