"""A card in the gallery: a game, or a plugin that failed to give one."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache, partial
from typing import TYPE_CHECKING

from typein._draw.frame import Frame
from typein._draw.scene import Box
from typein._games.loaded_game import LoadedGame
from typein._games.plugin import Plugin
from typein._user.storage import Entry
from typein._window.pen import BUTTON, LINE, Pen
from typein._window.previews import Preview
from typein._window.rows import Button

if TYPE_CHECKING:
    from typein._window.app import App

FOOT = 52  # what a card needs under its picture
BLURB = 3 * LINE + 3  # ... and more, if it is large enough for its summary


class Card:
    title = facts = blurb = aliases = ""
    preview: Preview | None = None

    def __init__(self, app: App) -> None:
        self.app = app

    def buttons(self) -> Sequence[Button]:
        """The first is what Enter does, and the last what Space does."""
        raise NotImplementedError

    def matches(self, typed: str, *, by_title: bool = False) -> bool:
        """Whether each word that was typed begins one of the card's."""
        own = _words(self.title if by_title else f"{self.title} {self.facts} {self.aliases}")
        return all(any(one.startswith(word) for one in own) for word in _words(typed))

    def draw_picture(self, pen: Pen, box: Box, live: Frame | None) -> None:
        raise NotImplementedError

    def draw(self, pen: Pen, box: Box, *, selected: bool, roomy: bool, live: Frame | None) -> None:
        pen.fill(box, "panel")
        pen.border(box.inset(-selected), "accent" if selected else "wall", 1 + selected)
        picture = Box(box.x + 1, box.y + 1, box.w - 2, box.h - FOOT - BLURB * roomy)
        self.draw_picture(pen, picture, live)
        line = Box(box.x + 7, picture.bottom + 4, box.w - 14, LINE + 1)
        pen.text(line, self.title, "accent" if selected else "ink", bold=True)
        fits = pen.width(self.facts) <= line.w
        facts = self.facts if fits else re.sub(" players?$", "P", self.facts)
        pen.text(line.below(line.h), facts, "dim")
        if roomy:
            pen.paragraph(Box(line.x, line.y + 2 * LINE + 4, line.w, BLURB), self.blurb)
        right, buttons = line.right, self.buttons()
        for button in reversed(buttons):
            is_main = button is buttons[0]
            width = right - line.x if is_main else pen.width(button.label) + 10
            area = Box(right - width, box.bottom - BUTTON - 5, width, BUTTON)
            pen.button(area, button.label, button.act, selected and is_main)
            right -= width + 3


class GameCard(Card):
    def __init__(self, app: App, game: LoadedGame) -> None:
        super().__init__(app)
        config = game.config
        self.game, self.preview = game, Preview(game)
        self.save: Entry | None = None
        players = "1 player" if len(config.seats) == 1 else f"1-{len(config.seats)} players"
        self.title, self.blurb = game.title, config.summary
        self.aliases = " ".join(config.aliases)
        self.facts = " · ".join(filter(None, [config.year, config.machine, players]))

    def buttons(self) -> Sequence[Button]:
        more = Button("More", self._open_menu)
        if self.save:
            resume = Button("Continue", partial(self._resume, self.save))
            return [resume, Button("New", self.play), more]
        return [Button("▶ Play", self.play), more]

    def play(self) -> None:
        from typein._window.playing.sitting import Sitting

        Sitting(self.app, self.game).begin()

    def _resume(self, save: Entry) -> None:
        from typein._window.playing.championship import open_championship
        from typein._window.playing.sitting import Sitting

        if save.is_championship:
            open_championship(self.app, self.game, save.path)
        else:
            Sitting(self.app, self.game).resume(save.path)

    def draw_picture(self, pen: Pen, box: Box, live: Frame | None) -> None:
        assert self.preview
        self.preview.draw(pen, box, self.app.arcade.theme(self.game), live)

    def _open_menu(self) -> None:
        from typein._window.browsing.menus import game_menu

        game_menu(self).open()


class FailedCard(Card):
    facts = "This plugin did not load"

    def __init__(self, app: App, plugin: Plugin) -> None:
        super().__init__(app)
        self.title, self._plugin = plugin.name, plugin

    def buttons(self) -> Sequence[Button]:
        return [Button("Remove or mend…", self._explain)]

    def draw_picture(self, pen: Pen, box: Box, live: Frame | None) -> None:
        pen.fill(box, "loss")
        reason = self._plugin.error or ""
        # The card has no room for a file's whole path.
        pen.paragraph(box.inset(6), re.sub(r"^.*[/\\](?=[^/\\]+\.toml: )", "", reason))

    def _explain(self) -> None:
        from typein._window.customising.plugins import PluginDialog

        PluginDialog(self.app, self._plugin).open()


@lru_cache(maxsize=1024)
def _words(text: str) -> list[str]:
    """Without the case, accents and punctuation that nobody types in a search."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return re.findall(r"\w+", "".join(one for one in letters if not unicodedata.combining(one)))
