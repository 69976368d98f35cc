"""Type-In Arcade's plugin API: all that a game imports."""

from typein._api.boards import BoardFormat
from typein._api.bots import Advice, Bot, Turn
from typein._api.effects import Flight, Sparks
from typein._api.engine import Engine, OptionError, Result
from typein._api.hooks import Game, hookimpl
from typein._api.rng import Rng
from typein._api.view import Canvas, SpokenView, View
from typein._language.words import Translator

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
    "Sparks",
    "SpokenView",
    "Translator",
    "Turn",
    "View",
    "hookimpl",
]
