"""This game's words in the player's language, from the files in `locale`."""

from typein import Translator

tr = Translator(__file__)
