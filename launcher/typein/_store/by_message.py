"""A game by message: beginning it, writing its letters, and checking those that come."""

from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from typein._base import values
from typein._base.errors import UserError, short_repr
from typein._base.i18n import tr
from typein._base.working import show_working
from typein._play.letter import Letter, checksum_of, is_played_in_turns, moves_of
from typein._play.round import BY_MESSAGE_PREFIX, Player, Round
from typein._plugins.config import PERSON, UNNAMED
from typein._plugins.loaded_game import LoadedGame
from typein._plugins.player_names import display_name
from typein._plugins.registry import Registry
from typein._store.daily import daily_player
from typein._store.settings import Settings, players_for_seats
from typein._store.storage import Storage
from typein._store.variants import portable_text

MANY_MOVES = 200  # more are slow to check


def give_to_friends(round_: Round, seats: Collection[str]) -> None:
    """Make a new round one by message, with friends in these seats. Any bots play here."""
    if not is_played_in_turns(round_.game, round_.options):
        raise _not_in_turns(round_.game)
    round_.id = BY_MESSAGE_PREFIX + round_.id
    round_.elsewhere = frozenset(round_.players).intersection(seats)
    round_.starter_seats = tuple(seat for seat in round_.players if seat not in seats)
    round_.assisted = True  # a friend's word sets no record
    if not round_.people:
        raise UserError(tr("Keep a seat for yourself, under Who plays."))


def is_waiting(round_: Round) -> bool:
    """Return whether nothing can happen here until a friend has moved."""
    return bool(round_.active) and round_.elsewhere.issuperset(round_.active)


def whose_turn(round_: Round) -> str:
    """Return a few words that say who must have the game now."""
    if not is_waiting(round_):
        return tr("It is your turn.")
    player = round_.players[round_.active[0]]
    if player.bot:  # it plays at the computer that began the game
        starters = (round_.players[seat] for seat in round_.starter_seats)
        player = next((starter for starter in starters if not starter.bot), player)
    return tr("Next to play: {name}", name=display_name(round_.game, player.name))


def letter_of(registry: Registry, round_: Round) -> Letter:
    game = round_.game
    needs_variant = registry.is_variant(game) and _newcomers_seat(round_) is not None
    defaults = game.config.defaults
    return Letter(
        id=int(round_.id.removeprefix(BY_MESSAGE_PREFIX), 16),
        game=game.id,
        variant=portable_text(registry, game) if needs_variant else "",
        rules=game.config.version,
        options={name: value for name, value in round_.options.items() if value != defaults[name]},
        seed=round_.seed,
        players=round_.players,
        starter_seats=round_.starter_seats,
        moves=moves_of(round_),
        checksum=checksum_of(round_),
    )


def file_for(storage: Storage, letter: Letter) -> Path | None:
    """Return the replay or the save of a letter's game, if this computer has a part in it."""
    storage.write_queue.flush()  # the game may have only just ended
    round_id = _round_id(letter)
    entries = [*storage.replays(), *storage.unfinished()]
    # A second copy of a save has a few more letters in its name.
    return next((entry.path for entry in entries if entry.round.startswith(round_id)), None)


def game_for(registry: Registry, letter: Letter) -> LoadedGame:
    if letter.game not in registry.games:
        raise UserError(
            tr(
                "This is for the game {game}, which you do not have. Look for it under Get more "
                "games, or ask your friend for it. Then paste the code again.",
                game=short_repr(letter.game),
            )
        )
    return registry.games[letter.game]


def join(game: LoadedGame, letter: Letter, settings: Settings) -> Round:
    """Return the round in a first letter, with this computer's player in the seat that is next."""
    _check_version(game, letter)
    try:
        round_ = Round.deal(game, game.config.read_options(letter.options), seed=letter.seed)
    except UserError:
        raise _misfit(game) from None
    if not set() < set(letter.starter_seats) < set(round_.players):
        raise _misfit(game)
    round_.id = _round_id(letter)
    round_.starter_seats = letter.starter_seats
    round_.assisted = True
    _play_new_moves(round_, letter)
    seat = _newcomers_seat(round_)
    if seat is None:
        raise UserError(
            tr(
                "This code continues a game that is not saved here. Open it on the computer where "
                "you have been playing, or ask your friend to begin a new game."
            )
        )
    round_.elsewhere = frozenset(round_.players) - {seat}
    round_.players[seat] = Player(daily_player(settings, game))
    _seat_friends(round_, letter)
    return round_


def reason_to_ignore(held: Round, letter: Letter) -> str:
    """Return why a letter brings nothing new to the round that is held, or "" if it may."""
    held_moves = moves_of(held)
    if held.result:
        return tr("This game is over. If your friend has not seen the end, send them its code.")
    if letter.moves != held_moves[: len(letter.moves)]:
        return ""
    if len(letter.moves) < len(held_moves):
        return tr("This is an old code, and the game has gone on since. Look for a newer one.")
    if is_waiting(held):
        return tr("This is your own code. Send it to your friend, and paste their reply here.")
    return tr("You have opened this code already.") + " " + whose_turn(held)


def continued(held: Round, letter: Letter) -> Round:
    """Return a copy of the round that is held, with a reply's moves. Refuse any other letter."""
    _check_version(held.game, letter)
    count = len(held.log)
    is_same_game = letter.seed == held.seed and letter.moves[:count] == moves_of(held)
    new_movers = {seat for seat, _ in letter.moves[count:]}
    if not (is_same_game and is_waiting(held) and new_movers <= held.elsewhere):
        raise UserError(
            tr(
                "This code does not follow from the game as you have it, which is unchanged. Send "
                "your friend your last code again, and ask for their reply to that."
            )
        )
    round_ = held.copy()
    _play_new_moves(round_, letter)
    _seat_friends(round_, letter)
    if is_waiting(round_):
        advice = tr("This code is for another player. Pass it on, and wait for yours.")
        raise UserError(f"{advice}\n\n{whose_turn(round_)}")
    return round_


def _round_id(letter: Letter) -> str:
    """Return the id that `fresh_id` gave. Whatever the letter says, it is safe in a file's name."""
    return f"{BY_MESSAGE_PREFIX}{letter.id % 16**12:012x}"


def _newcomers_seat(round_: Round) -> str | None:
    """Return the seat that is next, if its friend has yet to join. After the end, any such seat."""
    taken = {*round_.starter_seats, *(entry.seat for entry in round_.log)}
    seats = round_.active[:1] or round_.players
    return next((seat for seat in seats if seat not in taken), None)


def _check_version(game: LoadedGame, letter: Letter) -> None:
    if letter.rules > game.config.version:
        sentence = tr(
            "Your friend has a newer version of {title}. Update yours, and paste the code again.",
            title=game.title,
        )
        raise UserError(sentence)
    if letter.rules < game.config.version:
        sentence = tr(
            "Your friend has an older version of {title}. They must update it, and send their "
            "code again.",
            title=game.title,
        )
        raise UserError(sentence)


def _play_new_moves(round_: Round, letter: Letter) -> None:
    """Play the moves that a round lacks. Each must be legal, and they must end where it says."""
    if len(letter.moves) > len(round_.log) + MANY_MOVES:
        show_working()
    round_.settle()
    for seat, move in letter.moves[len(round_.log) :]:
        if round_.objection(seat, move):
            raise _misfit(round_.game)
        round_.play(seat, move)
        round_.settle()
        if round_.is_real_time:
            raise _not_in_turns(round_.game)
    if checksum_of(round_) != letter.checksum:
        raise _misfit(round_.game)


def _seat_friends(round_: Round, letter: Letter) -> None:
    """Name the players elsewhere as a letter does. If two have one name, the one here keeps it."""
    players = round_.players
    here = {seat: player for seat, player in players.items() if seat not in round_.elsewhere}
    friends = {
        seat: _read_friend(letter.players.get(seat, player), place)
        for place, (seat, player) in enumerate(players.items(), 1)
        if seat in round_.elsewhere
    }
    choices = {
        seat: {"player": player.bot or PERSON, "name": player.name}
        for seat, player in (here | friends).items()
    }
    round_.players = players | players_for_seats(choices)


def _read_friend(player: Player, place: int) -> Player:
    """Return a player as a letter gives them or, if they have no name to show, by their place."""
    with suppress(UserError):
        name = values.single_line(player.name)
        if name != UNNAMED:
            return Player(name, player.bot and values.single_line(player.bot))
    return Player(f"Player {place}")


def _not_in_turns(game: LoadedGame) -> UserError:
    return UserError(
        tr("{title} runs in real time, so it cannot be played by message.", title=game.title)
    )


def _misfit(game: LoadedGame) -> UserError:
    return UserError(
        tr(
            "The moves in this code do not fit your copy of {title}, so nothing has changed here. "
            "See that you both have the same version, and ask your friend for the code again.",
            title=game.title,
        )
    )
