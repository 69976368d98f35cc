"""The theme and the keys in force, for the launcher or for one game."""

from typing import NamedTuple

from typein._draw.theme import Theme
from typein._draw.theme_library import BASE
from typein._games.loaded_game import LoadedGame
from typein._toolkit.events import Press
from typein._user.arcade import Arcade
from typein._user.controls import main_key


class Chosen(NamedTuple):
    """The toolkit's `Preferences`."""

    arcade: Arcade
    game: LoadedGame | None = None
    wears_base: bool = False  # whatever theme is chosen

    def theme(self) -> Theme:
        theme = self.arcade.theme(self.game)
        return self.arcade.themes.get(BASE) if self.wears_base or not theme.is_legible else theme

    def command(self, press: Press) -> str | None:
        return self.arcade.settings.keymap(self.game).meaning(press.names)[1]

    def key_for(self, command: str) -> str:
        return main_key(self.arcade.settings.keymap(self.game).launcher[command])
