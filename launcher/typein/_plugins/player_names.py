"""The names of players, as they are stored, compared and shown.

The names that the launcher gives are stored in English, and are translated only to be shown.
"""

import re
import unicodedata
from collections.abc import Collection, Iterable

from typein._base.i18n import tr, untranslated
from typein._plugins.config import UNNAMED
from typein._plugins.loaded_game import LoadedGame

# Translators: stands for someone who has been removed, in the games that others played with them.
REMOVED = untranslated("Former player")

# The computers of a championship of several games, each of which seats a bot of its own for them.
BOT_LEVELS = {
    "easy": untranslated("Easy"),
    "normal": untranslated("Normal"),
    "hard": untranslated("Hard"),
}


def display_name(game: LoadedGame, name: str) -> str:
    """Return a stored name as it is shown. A name that a person has typed is never translated."""
    if any(name == seat.name for seat in game.config.seats.values()):
        return game.tr(name)
    if name in (UNNAMED, REMOVED):
        return tr(name)
    if is_placeholder(name):
        return tr("Player {number}", number=name[-1])
    for bot in (*game.bots, *BOT_LEVELS):
        number = name.removeprefix(stored_bot_name(bot))  # two bots of a kind are numbered
        if number != name and (not number or number.strip().isdigit()):
            return bot_label(game, bot) + number
    return name


def is_placeholder(name: str) -> bool:
    """Return whether a name only numbers a place, as "Player 3" does, and so is nobody's."""
    return re.fullmatch(r"Player \d", name) is not None


def placeholder_names(games: Iterable[LoadedGame]) -> set[str]:
    """Return every name that the arcade gives to a person, in place of one of their own."""
    of_seats = {seat.name for game in games for seat in game.config.seats.values()}
    return {UNNAMED, REMOVED, *of_seats, *(f"Player {number}" for number in range(10))}


def bot_label(game: LoadedGame, bot: str) -> str:
    """Return a bot's name in the player's language."""
    if bot == "random":
        return tr("Random mover")
    level = tr(BOT_LEVELS[bot]) if bot in BOT_LEVELS else game.tr(bot.capitalize())
    return tr("{level} computer", level=level)


def stored_bot_name(bot: str) -> str:
    """Return the name under which a bot appears in saves and scores."""
    return "Random mover" if bot == "random" else f"{bot.capitalize()} computer"


def fold_name(name: str) -> str:
    """Return what is the same in every way of typing a name, whatever its letter case."""
    return unicodedata.normalize("NFKC", name).casefold()


def known_spelling(name: str, known_names: Collection[str]) -> str:
    """Return a name as it is spelled among those that are known, or as it is if it is new."""
    if name in known_names:
        return name
    return next((known for known in known_names if fold_name(known) == fold_name(name)), name)
