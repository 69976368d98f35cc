"""Doing the obvious thing with a file or a code. Nothing is installed without asking."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from typein._files.errors import Refusal
from typein._files.product import ROUND_FILE
from typein._games.loaded_game import LoadedGame
from typein._install.installer import Installed
from typein._install.source import Source
from typein._install.stand_in import as_file
from typein._install.things import (
    CatalogueFile,
    Replay,
    ThemeFile,
    Thing,
    Variant,
    in_text,
    recognise,
)
from typein._language.words import tr
from typein._play import share_code
from typein._play.challenge import Challenge
from typein._screens.customising.installing import Installer
from typein._screens.file_picker import FilePicker
from typein._screens.finding.catalogues import offer_to_add
from typein._toolkit.dialogs import Message, tell
from typein._toolkit.rows import Button
from typein._toolkit.screen import Ui
from typein._user.arcade import Arcade
from typein._user.variants import variant_text

MOST_DROPPED = 10
USUAL_ENDINGS = (ROUND_FILE, ".toml", ".zip", ".whl", ".txt", ".yaml", ".hex", ".gpl", ".png")


class OpenerLinks(NamedTuple):
    play: Callable[[LoadedGame], object]
    take_up: Callable[[Challenge], object]
    open_round: Callable[[Path], object]


class Opener:
    def __init__(self, ui: Ui, arcade: Arcade, installer: Installer, links: OpenerLinks) -> None:
        self._ui, self._arcade, self._installer, self._links = ui, arcade, installer, links

    def ask(self) -> None:
        text = tr(
            "Has someone sent you a board, a game or a theme? Copy its share code and paste it "
            "here, or choose its file.\n\n"
            "On any screen, you can also press Ctrl+V, or drop a file on the window."
        )
        answers = (
            Button(tr("Paste a code"), self.paste_clipboard),
            Button(tr("Choose a file…"), self._pick),
        )
        Message(self._ui, tr("Open a file or code"), text, *answers, Button(tr("Cancel"))).open()

    def paste_clipboard(self) -> None:
        if not self.paste(self._ui.clipboard(), is_typing=False):
            advice = tr(
                "Select the code in the message that you were sent, copy it, and try again."
            )
            tell(self._ui, tr("No code has been copied"), advice)

    def paste(self, text: str, *, is_typing: bool) -> bool:
        """A text box may be waiting for a board as text, so there only a share code is taken."""
        if is_typing and not share_code.is_in(text):
            return False
        try:
            if thing := in_text(text, self._arcade.registry):
                self.open(thing)
        except Refusal as refusal:
            tell(self._ui, tr("That did not open"), str(refusal))
            return True
        return thing is not None

    def open_all(self, given: Sequence[str]) -> None:
        """The first ends up on top."""
        for one in reversed(given[:MOST_DROPPED]):
            try:
                self.open(recognise(one, self._arcade.registry))
            except Refusal as refusal:
                tell(self._ui, tr("That did not open"), str(refusal))

    def open(self, thing: Thing) -> None:
        match thing:
            case Challenge():
                self._links.take_up(thing)
            case Replay(path):
                self._links.open_round(path)
            case Variant():
                self._offer_variant(thing)
            case ThemeFile(path):
                self._offer_theme(path)
            case CatalogueFile(path):
                offer_to_add(self._ui, path)
            case Source():
                self._installer.install(thing)

    def _pick(self) -> None:
        games = self._arcade.registry.games.values()
        endings = [*USUAL_ENDINGS, *(one.suffix for game in games for one in game.formats)]
        FilePicker(
            self._ui, tr("Open a file"), tuple(dict.fromkeys(endings)), self._open_file
        ).open()

    def _open_file(self, path: Path) -> None:
        self.open_all([str(path)])

    def _offer_variant(self, variant: Variant) -> None:
        registry = self._arcade.registry
        if variant.extends not in registry.games:
            raise Refusal(
                tr(
                    "{title} is a variant of the game '{game}', which you do not "
                    "have. Look for it under Get more games.",
                    title=variant.title,
                    game=variant.extends,
                )
            )
        present = registry.games.get(variant.id)
        present_text = present and variant_text(registry, present)
        if present and present_text == variant.text:
            self._links.play(present)
            return
        parent = registry.games[variant.extends].title
        text = tr(
            "This is a variant of {game}. It holds no program code, so it is safe to install.",
            game=parent,
        )
        if present and present_text:  # a game with code is never replaced
            text += "\n\n" + tr(
                "It will replace your {title}, of which a copy is kept.", title=present.title
            )
        install = Button(tr("Install and play"), partial(self._install_variant, variant), "y")
        _Offer(self._ui, variant, variant.title, text, install).open()

    def _install_variant(self, variant: Variant) -> None:
        def play(installed: Installed) -> None:
            self._links.play(self._arcade.registry.game(variant.id))

        with as_file(variant.text.encode(), "variant.toml", variant.where) as file:
            self._installer.install(Source("variant", str(file)), then=play)

    def _offer_theme(self, path: Path) -> None:
        title = tr(self._arcade.themes.preview(path).title)
        text = tr("This is a theme. You can go back to your own at any time, under Themes.")
        install = Button(tr("Install and use"), partial(self._install_theme, path), "y")
        _Offer(self._ui, ThemeFile(path), title, text, install).open()

    def _install_theme(self, path: Path) -> None:
        name, problems = self._arcade.themes.install(path)
        self._arcade.wear(name)
        if problems:
            tell(self._ui, tr("Installed, with some mistakes"), "\n".join(problems))


class _Offer(Message):
    """What is pasted or dropped twice is asked about once."""

    def __init__(self, ui: Ui, thing: Thing, title: str, text: str, install: Button) -> None:
        super().__init__(ui, title, text, install, Button(tr("Cancel"), letter="n"))
        self.thing = thing

    def open(self) -> None:
        top = self.ui.screens[-1] if self.ui.screens else None
        if not (isinstance(top, _Offer) and top.thing == self.thing):
            super().open()
