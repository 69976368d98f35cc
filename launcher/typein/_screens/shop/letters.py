"""Opening the code of a game by message, which invites the player or continues their game."""

from functools import partial
from pathlib import Path

from typein._base.i18n import tr
from typein._install.classify import read_variant
from typein._install.file_kinds import Origin
from typein._install.no_code import installed_copy
from typein._play.letter import Letter
from typein._plugins.loaded_game import LoadedGame
from typein._screens.code_dialog import CodeDialog
from typein._screens.navigator import Navigator
from typein._screens.play.by_message import MessagePlay
from typein._screens.services import Services
from typein._screens.shop.installing import Installer, describe_variant, parent_of
from typein._store import by_message
from typein._ui.dialogs import Message
from typein._ui.rows import Button


class LetterOpener:
    """Opens one letter. Nothing is stored until all of it has been checked."""

    def __init__(
        self, services: Services, navigator: Navigator, installer: Installer, letter: Letter
    ) -> None:
        self._services = services
        self._navigator = navigator
        self._installer = installer
        self._letter = letter
        self._arcade = services.arcade

    def open(self) -> None:
        if path := by_message.file_for(self._services.storage, self._letter):
            self._continue(path)
        elif self._letter.variant:
            self._join_variant()
        else:
            self._join(by_message.game_for(self._arcade.registry, self._letter))

    def _continue(self, path: Path) -> None:
        ui = self._services.ui
        registry = self._arcade.registry
        held, save_file = self._services.storage.open_round(path, registry.games)
        held.settle()
        reason = by_message.reason_to_ignore(held, self._letter)
        if not reason:
            latest = by_message.continued(held, self._letter)
            MessagePlay(self._services, self._navigator, held.game).receive(latest, held, save_file)
            return
        go_to_game = partial(self._navigator.open_round_file, path)
        label = tr("Watch replay") if held.result else tr("Continue")
        answers = [Button(tr("OK")), Button(label, go_to_game)]
        if held.result:
            last_letter = by_message.letter_of(registry, held)
            answers.append(Button(tr("Copy my code"), lambda: CodeDialog(ui, last_letter).open()))
        Message(ui, held.game.title, reason, *answers).open()

    def _join_variant(self) -> None:
        registry = self._arcade.registry
        variant = read_variant(self._letter.variant, Origin(tr("The share code")))
        if games := registry.games_of(installed_copy(variant, registry)):
            self._join(games[0])
            return
        text = describe_variant(parent_of(variant, registry))
        install = partial(self._installer.install_to_play, variant, self._join)
        answers = Button(tr("Install and play"), install, "y"), Button(tr("Cancel"), letter="n")
        Message(self._services.ui, variant.title, text, *answers).open()

    def _join(self, game: LoadedGame) -> None:
        latest = by_message.join(game, self._letter, self._arcade.settings)
        MessagePlay(self._services, self._navigator, game).receive(latest, None, None)
