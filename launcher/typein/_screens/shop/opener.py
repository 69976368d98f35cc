"""Opening a file or a code that is chosen, pasted or dropped. Nothing is installed unasked."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from typein._base.errors import UserError
from typein._base.i18n import tr
from typein._base.paths import ROUND_FILE
from typein._base.safe_text import hide_passwords
from typein._install.archives import named_in_errors
from typein._install.classify import OrdinaryText, SeveralBoards, classify
from typein._install.file_kinds import (
    CatalogueEntry,
    CatalogueFile,
    CodePlugin,
    Openable,
    ReplayFile,
    ThemeFile,
    ThemePack,
    Variant,
    WebAddress,
)
from typein._install.installer import InstallResult
from typein._install.no_code import installed_copy
from typein._net import codes
from typein._play import share_code
from typein._play.letter import Letter
from typein._play.round import Challenge
from typein._screens.file_picker import FilePicker
from typein._screens.navigator import Navigator
from typein._screens.shop.catalogues import offer_to_add
from typein._screens.shop.installing import Installer, describe_variant, parent_of
from typein._store.arcade import Arcade
from typein._ui.dialogs import Menu, Message, show_message
from typein._ui.node import Callback
from typein._ui.rows import Button, Row
from typein._ui.screen import Ui

MOST_DROPPED = 10
USUAL_ENDINGS = (ROUND_FILE, ".toml", ".zip", ".whl", ".txt", ".yaml", ".hex", ".gpl", ".png")


class Opener:
    """The window's way to play, watch or offer to install whatever it is given."""

    def __init__(self, ui: Ui, arcade: Arcade, installer: Installer, navigator: Navigator) -> None:
        self._ui = ui
        self._arcade = arcade
        self._installer = installer
        self._navigator = navigator

    def ask(self) -> None:
        """Ask whether to paste a code or to choose a file."""
        text = tr(
            "Has someone sent you a board or a game? Copy its share code or its address, and paste "
            "it here. For a theme, or any other file, choose the file.\n\n"
            "On any screen, you can also press Ctrl+V, or drop a file on the window."
        )
        answers = (
            Button(tr("Paste a code"), self.paste_clipboard),
            Button(tr("Choose a file…"), self._pick_file),
            Button(tr("Cancel")),
        )
        Message(self._ui, tr("Open a file or code"), text, *answers).open()

    def paste_clipboard(self) -> None:
        if not self.paste(self._ui.clipboard(), is_typing=False):
            advice = tr(
                "Select the code in the message that you were sent, copy it, and try again."
            )
            show_message(self._ui, tr("No code has been copied"), advice)

    def paste(self, text: str, *, is_typing: bool) -> bool:
        """Open what has been pasted. Return False if it is only text.

        A text box may be waiting for a board as text, so there only a share code is opened.
        """
        if is_typing and not share_code.is_in(text):
            return False
        try:
            self._open_text(text)
        except OrdinaryText:
            return False
        except UserError as error:
            show_message(self._ui, tr("That did not open"), str(error))
        return True

    def open_all(self, given: Sequence[str]) -> None:
        """Open each path or piece of text, so that the first ends up on top."""
        for text in reversed(given[:MOST_DROPPED]):
            try:
                self._open_text(text)
            except UserError as error:
                show_message(self._ui, tr("That did not open"), str(error))

    def open(self, item: Openable) -> None:
        match item:
            case Challenge():
                self._navigator.start_challenge(item)
            case Letter():
                self._navigator.open_letter(item)
            case ReplayFile():
                self._navigator.open_round_file(item.path)
            case Variant():
                self._offer_variant(item)
            case ThemeFile():
                self._offer_theme(item)
            case ThemePack():
                self._offer_theme_pack(item)
            case CatalogueFile():
                offer_to_add(self._ui, self._arcade.paths, item)
            case CodePlugin():
                self._installer.install(item, self._installer.announce)
            case WebAddress():
                self._offer_to_fetch(item)
            case CatalogueEntry():
                self._installer.fetch(item, self.open)

    def _open_text(self, text: str) -> None:
        try:
            self.open(classify(text, self._arcade.registry.games))
        except OrdinaryText:
            if not codes.looks_like_code(text):
                raise
            self._navigator.join_friend(" ".join(text.split()))
        except SeveralBoards as several:
            rows = [
                Row(title, callback=partial(self.open, board))
                for title, board in several.boards.items()
            ]
            Menu(self._ui, tr("For which game?"), rows).open()

    def _pick_file(self) -> None:
        endings = list(USUAL_ENDINGS)
        for game in self._arcade.registry.games.values():
            endings += [board_format.suffix for board_format in game.formats]
        distinct_endings = tuple(dict.fromkeys(endings))
        FilePicker(self._ui, tr("Open a file"), distinct_endings, self._open_file).open()

    def _open_file(self, path: Path) -> None:
        self.open_all([str(path)])

    def _offer_variant(self, variant: Variant) -> None:
        registry = self._arcade.registry
        text = describe_variant(parent_of(variant, registry))
        install = partial(self._installer.install, variant, self._play_installed)
        if variant.pack.extras:
            install()  # which asks what to take
        elif games := registry.games_of(installed_copy(variant, registry)):
            self._navigator.play(games[0])
        else:
            self._offer(variant, variant.title, text, tr("Install and play"), install)

    def _play_installed(self, result: InstallResult) -> None:
        if games := self._arcade.registry.games_of(result.plugins[0]):
            self._navigator.play(games[0])
        else:
            self._installer.announce(result)

    def _offer_theme(self, theme: ThemeFile) -> None:
        with named_in_errors(theme.path, theme.origin.name):
            title = tr(self._arcade.themes.preview(theme.path).title)
        text = tr("This is a theme. You can go back to your own at any time, under Themes.")
        install = partial(self._installer.install, theme, self._use_theme)
        self._offer(theme, title, text, tr("Install and use"), install)

    def _offer_theme_pack(self, pack: ThemePack) -> None:
        text = tr("This is a pack of themes. It holds no program code, so it is safe to install.")
        install = partial(self._installer.install, pack, self._installer.announce)
        self._offer(pack, pack.name, text, tr("Install"), install)

    def _use_theme(self, result: InstallResult) -> None:
        self._arcade.set_theme(result.theme)
        if result.problems:
            show_message(self._ui, tr("Installed, with some mistakes"), "\n".join(result.problems))

    def _offer_to_fetch(self, address: WebAddress) -> None:
        note = tr("The arcade will see what is there, and ask before it installs anything.")
        text = f"{hide_passwords(address.url)}\n\n{note}"
        fetch = partial(self._installer.fetch, address, self.open)
        self._offer(address, tr("Fetch this address?"), text, tr("Fetch"), fetch)

    def _offer(self, item: Openable, title: str, text: str, verb: str, accept: Callback) -> None:
        """Ask about an item, but only once if it is pasted or dropped twice."""
        top = self._ui.screens[-1] if self._ui.screens else None
        if not (isinstance(top, _ItemQuestion) and top.item == item):
            _ItemQuestion(self._ui, item, title, text, Button(verb, accept, "y")).open()


class _ItemQuestion(Message):
    """A question that remembers which item it is about."""

    def __init__(self, ui: Ui, item: Openable, title: str, text: str, accept: Button) -> None:
        super().__init__(ui, title, text, accept, Button(tr("Cancel"), letter="n"))
        self.item = item
