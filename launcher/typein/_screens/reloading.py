"""Reloading an editable plugin when its files change, so that its game goes on with new code."""

import json
from collections.abc import Collection
from contextlib import suppress
from typing import Any, NamedTuple

from typein._base.errors import UserError
from typein._base.i18n import tr
from typein._install.installer import unload_modules
from typein._play import codec, record
from typein._play.round import Round
from typein._plugins import editable
from typein._plugins.loaded_game import LoadedGame
from typein._plugins.plugin import Plugin
from typein._screens.play.game import GameScreen
from typein._screens.play.questions import QuestionsPage
from typein._screens.routes import Routes
from typein._store.arcade import Arcade
from typein._store.new_rounds import round_from_settings
from typein._store.save_file import SaveFile
from typein._ui.dialogs import Message
from typein._ui.screen import Screen, ScreenStack


class _InterruptedRound(NamedTuple):
    game_id: str
    snapshot: dict[str, Any] | None  # None if it was over, or could not be stored
    save_file: SaveFile


class Reloader:
    """Watches the editable plugins, reloads them on a change, and reopens what was on show."""

    def __init__(self, stack: ScreenStack, arcade: Arcade, routes: Routes) -> None:
        self._stack = stack
        self._arcade = arcade
        self._routes = routes
        self._stamps: dict[str, editable.Stamps] = {}
        self._interrupted_round: _InterruptedRound | None = None
        self._interrupted_questions = ""  # the id of the game that was asking them
        self._mistake_dialog: Screen | None = None

    def check(self) -> None:
        """Reload the plugins if any of their files has changed since the last call."""
        old_stamps = self._stamps
        self._stamps = self._read_stamps()
        changed = [name for name, old in old_stamps.items() if self._stamps.get(name, old) != old]
        if not changed:
            return
        self._close_screens_of(changed)
        for plugin in self._editable_plugins():  # all, since one may build on another
            editable.drop_compiled(self._stamps[plugin.name])
            unload_modules(plugin)
        self._routes.reload_plugins()
        try:
            self._reopen(changed)
        except UserError as mistake:
            self.show_mistake(mistake)

    def remember_round(self, screen: Screen) -> bool:
        """Note the round on a screen that is closing. Return whether a reload will reopen it."""
        self._interrupted_round = None
        if not isinstance(screen, GameScreen):
            return False
        session = screen.session
        round_ = session.round
        is_casual = not (session.championship or session.lesson or round_.elsewhere)
        if not (is_casual and self._uses_any(round_.game, self._stamps)):
            return False
        snapshot = None
        if not round_.result:
            with suppress(UserError):
                snapshot = record.snapshot(round_)
        self._interrupted_round = _InterruptedRound(round_.game.id, snapshot, session.save_file)
        return True

    def show_mistake(self, mistake: UserError) -> None:
        if not self._stack.screens:  # or closing the message would close the window
            self._routes.open_gallery()
        self._stack.toast("")
        text = "\n\n".join([str(mistake), tr("Mend it and save, and the game goes on.")])
        self._mistake_dialog = Message(self._stack, tr("There is a mistake"), text)
        self._mistake_dialog.open()

    def _close_screens_of(self, changed: Collection[str]) -> None:
        """Close the screens that run the old code, and note what to reopen."""
        if self._mistake_dialog:
            self._mistake_dialog.close()
        for screen in list(self._stack.screens):
            if isinstance(screen, GameScreen):  # the author has gone on to this game
                self._interrupted_round = None
                self._interrupted_questions = ""
                if self._uses_any(screen.round.game, changed):
                    self.remember_round(screen)
                    screen.close()
        for screen in list(self._stack.screens):
            if isinstance(screen, QuestionsPage):
                self._interrupted_questions = ""
                if self._uses_any(screen.game, changed):  # its rows are those of the old config
                    self._interrupted_questions = screen.game.id
                    screen.close()

    def _reopen(self, changed: Collection[str]) -> None:
        for plugin in self._arcade.registry.failed:
            if plugin.name in changed:
                raise UserError(plugin.error)
        if self._interrupted_round:
            self._resume(self._interrupted_round)
            self._interrupted_round = None
            return
        if game_id := self._interrupted_questions:
            self._interrupted_questions = ""
            self._routes.play(self._arcade.registry.game(game_id))
        self._stack.toast(tr("Reloaded {plugins}.", plugins=", ".join(changed)))

    def _resume(self, interrupted: _InterruptedRound) -> None:
        game = self._arcade.registry.game(interrupted.game_id)
        round_ = None
        save_file = None
        if snapshot := interrupted.snapshot:
            round_ = _restore_position(game, snapshot) or _replay_moves(game, snapshot)
            save_file = interrupted.save_file
        if round_ is None:
            round_ = round_from_settings(game, self._arcade.settings, {})
        round_.assisted = True
        mode = self._routes.casual_play(game)
        mode.play(round_, save_file)
        text = tr("Reloaded. Press any key to go on.") if round_.is_real_time else tr("Reloaded.")
        mode.screen.caption.hold(text)

    def _uses_any(self, game: LoadedGame, plugins: Collection[str]) -> bool:
        """Return whether a game, or one that it builds on, comes from one of these plugins."""
        games = self._arcade.registry.games
        return any(games[name].plugin in plugins for name in game.lineage if name in games)

    def _editable_plugins(self) -> list[Plugin]:
        return [plugin for plugin in self._arcade.registry.plugins if plugin.editable]

    def _read_stamps(self) -> dict[str, editable.Stamps]:
        return {plugin.name: editable.stamps(plugin) for plugin in self._editable_plugins()}


def _restore_position(game: LoadedGame, snapshot: dict[str, Any]) -> Round | None:
    """Return the round as it stood, or None if the new code's state has another shape."""
    with suppress(UserError, *record.DAMAGE):
        stored = json.loads(json.dumps(snapshot))
        round_ = record.restore(game, stored)
        if codec.encode(round_.state).keys() == stored["state"].keys():
            return round_
    return None


def _replay_moves(game: LoadedGame, snapshot: dict[str, Any]) -> Round | None:
    """Return the round that the same moves now lead to, as far as they are still legal."""
    with suppress(UserError, *record.DAMAGE):
        options = game.config.read_stored_options(snapshot["options"])
        round_ = Round.deal(game, options, snapshot["players"], snapshot["header"]["seed"])
        for move in snapshot["log"]:
            while round_.step < move.step and round_.delay is not None:
                round_.tick()
            if round_.objection(move.seat, move.move):
                break
            round_.play(move.seat, move.move)
        return round_
    return None
