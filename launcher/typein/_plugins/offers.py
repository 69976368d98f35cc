"""Checking what hooks return, and telling which plugin each thing in it belongs to."""

import re
from collections.abc import Callable, Iterable, Mapping
from gettext import NullTranslations
from importlib.resources.abc import Traversable
from typing import Any, NamedTuple

from typein._api.bots import Bot
from typein._api.hooks import Game
from typein._base import values
from typein._base.errors import UserError
from typein._base.i18n import read_catalog, tr
from typein._plugins.plugin import Plugin, Replacement

FONT_THEME = "arcade.toml"  # the bundled theme without which the launcher cannot draw


class Offer(NamedTuple):
    """One game, bot, theme or language that a hook has returned."""

    owner: Plugin
    key: object  # what a changed copy still has in common with it
    value: Any
    replacements: tuple[Replacement, ...] = ()


def checked_copy(hook: str, result: object) -> Any:
    """Return a copy of one plugin's result, or raise UserError if the hook may not return it."""
    return _READERS.get(hook, _read_sentence)(result)


def offers_in(hook: str, result: Any, owner: Plugin) -> list[Offer]:
    """Return the things in a checked result, as this plugin's."""
    if hook == "typein_games":
        return [Offer(owner, game.config, game) for game in result]
    if hook == "typein_bots":
        return [
            Offer(owner, (game_id, name), {game_id: {name: bot}})
            for game_id, bots in result.items()
            for name, bot in bots.items()
        ]
    return [Offer(owner, file, file) for file in result] if hook in _READERS else []


def after_wrapper(given: list[Offer], returned: list[Offer]) -> list[Offer]:
    """Return a wrapper's offers, with each one that it was given back in its owner's name."""
    missing = list(given)
    offers = []
    for offer in returned:
        earlier = next((other for other in missing if other.key == offer.key), None)
        if earlier is None:
            offers.append(offer)
            continue
        missing.remove(earlier)
        replacements = earlier.replacements
        if isinstance(offer.value, Game) and offer.value is not earlier.value:
            replacements += (Replacement(offer.owner, earlier.value),)
        offers.append(earlier._replace(value=offer.value, replacements=replacements))
    return offers + [offer for offer in missing if _is_font(offer)]


def hand_over(hook: str, offer: Offer) -> None:
    """Put an offer among its owner's games, bots, themes or languages."""
    owner = offer.owner
    if hook == "typein_games":
        owner.offered.append(offer.value)
        owner.replacements += offer.replacements
    elif hook == "typein_bots":
        for game_id, bots in offer.value.items():
            owner.bots.setdefault(game_id, {}).update(bots)
    elif hook == "typein_themes":
        owner.themes.append(offer.value)
    else:
        owner.language_files.append(offer.value)
        owner.languages[offer.value.name.removesuffix(".mo")] = _read_language(offer.value)


def _is_font(offer: Offer) -> bool:
    return offer.owner.is_essential and offer.value.name == FONT_THEME


def _read_games(result: Iterable[object]) -> list[object]:
    games = list(result)
    if not all(isinstance(game, Game) and _is_path(game.config) for game in games):
        raise UserError(tr("typein_games must return a list of Game(config=<a path>, ...)"))
    return games


def _read_bots(result: object) -> dict[str, dict[str, Bot]]:
    if not isinstance(result, Mapping) or not all(map(_is_bots_by_name, result.values())):
        raise UserError(tr('typein_bots must return {"game": {"name": bot}}'))
    return {
        str(game_id): {values.identifier(name): bot for name, bot in bots.items()}
        for game_id, bots in result.items()
    }


def _read_themes(result: Iterable[object]) -> list[object]:
    files = list(result)
    if not all(map(_is_path, files)):
        raise UserError(tr("typein_themes must return a list of paths"))
    return files


def _read_languages(result: Iterable[Traversable]) -> list[Traversable]:
    files = list(result)
    for file in files:
        _read_language(file)
    return files


def _read_language(file: Traversable) -> NullTranslations:
    if not (_is_path(file) and re.fullmatch(r"[a-z]{2,3}(_[A-Z]{2})?\.mo", file.name)):
        raise UserError(
            tr("typein_languages must return a list of paths, named as it.mo or pt_BR.mo")
        )
    catalog = read_catalog(file)
    if not catalog:
        raise UserError(tr("{file}: is missing, or is not a compiled gettext file", file=file))
    return catalog


def _read_sentence(result: object) -> str:
    if not isinstance(result, str):
        raise UserError(tr("a round's hook must return a sentence, or None"))
    return " ".join(result.split())


def _is_bots_by_name(value: object) -> bool:
    return isinstance(value, Mapping) and all(map(callable, value.values()))


def _is_path(value: object) -> bool:
    return hasattr(value, "is_file")


_READERS: dict[str, Callable[[Any], object]] = {
    "typein_games": _read_games,
    "typein_bots": _read_bots,
    "typein_themes": _read_themes,
    "typein_languages": _read_languages,
}
