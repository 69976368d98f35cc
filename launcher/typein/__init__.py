"""Type-In Arcade's plugin API: all that a game imports."""

from typein._api.bots import Advice, Bot, Turn
from typein._api.engine import Engine, OptionError, Result, Rng
from typein._api.hooks import BoardFormat, Game, RoundInfo, hookimpl
from typein._api.view import Canvas, Flight, Sparks, SpokenView, View
from typein._base.i18n import Translator

__all__ = [
    "Advice",
    "BoardFormat",
    "Bot",
    "Canvas",
    "Engine",
    "Flight",
    "Game",
    "OptionError",
    "Result",
    "Rng",
    "RoundInfo",
    "Sparks",
    "SpokenView",
    "Translator",
    "Turn",
    "View",
    "hookimpl",
]
