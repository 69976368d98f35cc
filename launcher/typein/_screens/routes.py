"""The navigator's implementation, which builds each screen and gives it what it needs.

A screen that the gallery does not need is imported when it is first opened, for a quick start.
"""
# ruff: noqa: PLC0415

from __future__ import annotations

from collections.abc import Collection, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from typein._base.working import show_working
from typein._play.round import Challenge, Round
from typein._plugins.loaded_game import LoadedGame
from typein._plugins.plugin import Plugin
from typein._screens.gallery.gallery import Gallery
from typein._screens.navigator import Navigator
from typein._screens.preferences import PlayerPreferences
from typein._screens.services import Services
from typein._store.save_file import SaveFile
from typein._store.storage import StorageEntry
from typein._ui.node import Callback
from typein._ui.screen import Screen

if TYPE_CHECKING:
    from typein._play.letter import Letter
    from typein._plugins.listing_pages import Pages
    from typein._screens.play.by_message import MessagePlay
    from typein._screens.play.casual import CasualPlay
    from typein._screens.play.challenge import ChallengePlay
    from typein._screens.play.championship import ChampionshipFlow
    from typein._screens.shop.installing import Installer
    from typein._screens.shop.opener import Opener
    from typein._screens.together.invitation import WherePage
    from typein._screens.together.joining import JoinPage


class Routes(Navigator):
    """Opens screens. Its methods stand in the order of `Navigator`, which says what each does."""

    def __init__(self, services: Services, ask_to_quit: Callback, confirm_quit: Callback) -> None:
        self._services = services
        self._ask_to_quit = ask_to_quit
        self._confirm_quit = confirm_quit
        self._ui = services.ui
        self._arcade = services.arcade
        self._storage = services.storage

    # Playing

    def play(self, game: LoadedGame) -> None:
        self.casual_play(game).begin()

    def play_level(self, game: LoadedGame, level: str) -> None:
        self.casual_play(game).begin_at(level)

    def play_round(self, round_: Round, save_file: SaveFile | None = None) -> None:
        if round_.is_by_message:
            self._message_play(round_.game).resume(round_, save_file)
        elif round_.elsewhere:
            self._open_for_game(self.where_page(round_, save_file), round_.game)
        elif round_.challenge:
            self._challenge_play(round_.game).play(round_, save_file)
        else:
            self.casual_play(round_.game).play(round_, save_file)

    def join_friend(self, code: str = "", name: str = "") -> None:
        self.join_page(code, name).open()

    def resume(self, save: StorageEntry) -> None:
        registry = self._arcade.registry
        if save.is_championship:
            self.championship_flow().resume(save.path, registry.games.get(save.game))
        else:
            self.casual_play(registry.game(save.game)).resume(save.path)

    def start_challenge(self, challenge: Challenge) -> None:
        from typein._store.new_rounds import game_of

        self._challenge_play(game_of(self._arcade.registry, challenge)).begin(challenge)

    def start_by_message(self, round_: Round, friends: Collection[str]) -> None:
        self._message_play(round_.game).begin(round_, friends)

    def open_letter(self, letter: Letter) -> None:
        from typein._screens.shop.letters import LetterOpener

        LetterOpener(self._services, self, self.installer(), letter).open()

    def start_championship(self, game: LoadedGame | None = None) -> None:
        self.championship_flow().begin(game)

    def start_lessons(self, game: LoadedGame, first_lesson: int = 0) -> None:
        from typein._screens.play.practice import LessonPlay

        LessonPlay(self._services, self, game).begin(first_lesson)

    def test_board(self, game: LoadedGame, options: Mapping[str, Any]) -> None:
        from typein._screens.play.practice import Playtest

        Playtest(self._services, self, game).begin(options)

    def watch(self, recording: Round) -> None:
        from typein._screens.play.replay import ReplayScreen
        from typein._store.daily import daily_player, note_daily_shown

        viewer = daily_player(self._arcade.settings, recording.game)
        note_daily_shown(self._storage, recording, self._arcade.registry.games, viewer)
        screen = ReplayScreen.of(self._ui, self._arcade, recording, self)
        self._open_for_game(screen, recording.game)

    def open_round_file(self, path: Path) -> None:
        round_, save_file = self._storage.open_round(path, self._arcade.registry.games)
        if round_.result:
            self.watch(round_)
        else:
            self.play_round(round_, save_file)

    # The pages of one game

    def open_game_page(self, game: LoadedGame) -> None:
        from typein._screens.gallery.game_page import GamePage

        GamePage(self._ui, self._arcade, self._storage, game, self).open()

    def open_daily(self, game: LoadedGame) -> None:
        from typein._screens.gallery.daily import DailyPage

        self._open_for_game(DailyPage(self._ui, self._arcade, self._storage, game, self), game)

    def open_editor(self, game: LoadedGame, board: str = "") -> None:
        from typein._screens.editor.editor import BoardEditor, load_draft

        draft = load_draft(self._ui, self._arcade.paths, game)
        self._open_for_game(BoardEditor(self._ui, self._arcade, draft, self, board), game)

    def open_listing(self, game: LoadedGame | None) -> None:
        from typein._screens.listing.listing import ListingScreen

        self._open_for_game(ListingScreen.load(self._services, self, game), game)

    def mend_listing(self, folder: Path) -> None:
        from typein._screens.listing.listing import ListingScreen
        from typein._store.listing import Listing

        listing = Listing.of_saved_game(self._arcade.paths, folder)
        ListingScreen(self._services, self, None, listing).open()

    def open_options(self, game: LoadedGame, *, in_play: bool = False) -> None:
        from typein._screens.settings.options import OptionsPage
        from typein._store.people import People

        people = People(self._arcade, self._storage)
        page = OptionsPage(self._ui, self._arcade, people, game, self, in_play)
        self._open_for_game(page, game)

    def open_scores(self, game: LoadedGame) -> None:
        from typein._screens.gallery.scores import ScoresPage

        self._storage.write_queue.flush()
        self._open_for_game(ScoresPage(self._ui, self._storage, game, self), game)

    def make_variant(self, game: LoadedGame) -> None:
        from typein._screens.variants import NewVariantPage

        self._open_for_game(NewVariantPage(self._ui, self._arcade, game, self), game)

    def edit_variant(self, game: LoadedGame) -> None:
        from typein._screens.variants import EditVariantPage

        self._open_for_game(EditVariantPage(self._ui, self._arcade, game, self), game)

    def rename_variant(self, game: LoadedGame) -> None:
        from typein._screens.variants import ask_to_rename

        ask_to_rename(self._ui, self._arcade, game, self)

    def copy_variant(self, game: LoadedGame) -> None:
        from typein._screens.variants import ask_to_copy

        ask_to_copy(self._ui, self._arcade, game, self)

    def remove_variant(self, game: LoadedGame) -> None:
        from typein._screens.variants import ask_to_remove

        ask_to_remove(self._ui, self._arcade, game, self.installer())

    def share_variant(self, game: LoadedGame) -> None:
        from typein._screens.my_games import offer_export
        from typein._screens.sharing import share_variant

        offer = share_variant if self._arcade.registry.is_variant(game) else offer_export
        offer(self._ui, self._arcade, game)

    def save_as_my_game(self, pages: Pages) -> None:
        from typein._screens.my_games import ask_to_save

        ask_to_save(self._ui, self._arcade, pages, self)

    # Pages of one game or, if none is given, of the whole arcade

    def open_help(
        self,
        game: LoadedGame | None = None,
        *,
        commands: Collection[str] = (),
        is_typing: bool = False,
        current_round: Round | None = None,
    ) -> None:
        from typein._screens.help import HelpPage

        page = HelpPage(
            self._ui,
            self._arcade,
            game,
            self,
            commands=commands,
            is_typing=is_typing,
            current_round=current_round,
        )
        self._open_for_game(page, game)

    def open_keys(self, game: LoadedGame | None = None) -> None:
        from typein._screens.settings.keys import KeysPage

        self._open_for_game(KeysPage(self._ui, self._arcade, game), game)

    def open_themes(self, game: LoadedGame | None = None) -> None:
        from typein._screens.settings.themes import ThemesPage

        self._open_for_game(ThemesPage(self._ui, self._arcade, game), game)

    def open_replays(self, game: LoadedGame | None = None) -> None:
        from typein._screens.gallery.replays import ReplaysPage

        self._open_for_game(
            ReplaysPage(self._ui, self._arcade.registry, self._storage, game, self), game
        )

    def add_desktop_icon(self, game: LoadedGame | None = None) -> None:
        from typein._screens.settings.general import add_icon

        add_icon(self._ui, self._arcade.paths, game)

    # The whole arcade

    def open_gallery(self) -> None:
        bot_process = self._services.bot_process
        memory = self._services.memory
        Gallery(self._ui, self._arcade, self._storage, bot_process, memory, self).open()

    def open_players(self) -> None:
        from typein._screens.people.players import PlayersPage
        from typein._store.roster import Roster

        roster = Roster(self._arcade, self._storage, self._services.memory)
        PlayersPage(self._ui, self._arcade, self._storage, roster, self).open()

    def open_settings(self) -> None:
        from typein._screens.settings.general import SettingsPage

        SettingsPage(self._ui, self._arcade, self._services.beep, self).open()

    def open_shop(self) -> None:
        from typein._screens.shop.shop import Shop

        Shop(self._ui, self._arcade, self.installer(), self).open()

    def open_plugins(self) -> None:
        from typein._screens.shop.plugins import PluginsPage

        PluginsPage(self._ui, self._arcade, self.installer(), self).open()

    def open_plugin(self, plugin: Plugin) -> None:
        from typein._screens.shop.plugins import PluginDialog

        PluginDialog(self._ui, self._arcade.registry, self.installer(), self, plugin).open()

    def ask_for_file_or_code(self) -> None:
        self.opener().ask()

    def paste_code(self) -> None:
        self.opener().paste_clipboard()

    def reload_plugins(self) -> None:
        show_working()
        self._services.bot_process.stop()
        self._arcade.reload_plugins()
        self._storage.recover(self._arcade.registry.games)

    def quit(self) -> None:
        self._ask_to_quit()

    def confirm_quit(self) -> None:
        self._confirm_quit()

    # Objects that the launcher itself also needs

    def casual_play(
        self, game: LoadedGame, fixed: Mapping[str, Any] | None = None, seed: int | None = None
    ) -> CasualPlay:
        from typein._screens.play.casual import CasualPlay

        return CasualPlay(self._services, self, game, fixed or {}, seed)

    def championship_flow(self) -> ChampionshipFlow:
        from typein._screens.play.championship import ChampionshipFlow

        return ChampionshipFlow(self._services, self)

    def where_page(self, round_: Round, save_file: SaveFile | None = None) -> WherePage:
        from typein._screens.together.invitation import WherePage

        return WherePage(self._services, self, round_, save_file)

    def join_page(self, code: str, name: str = "") -> JoinPage:
        from typein._screens.together.joining import JoinPage

        return JoinPage(self._services, self, self.installer(), code, name)

    def opener(self) -> Opener:
        from typein._screens.shop.opener import Opener

        return Opener(self._ui, self._arcade, self.installer(), self)

    def installer(self) -> Installer:
        from typein._screens.shop.installing import Installer

        return Installer(self._ui, self._arcade, self)

    def _challenge_play(self, game: LoadedGame) -> ChallengePlay:
        from typein._screens.play.challenge import ChallengePlay

        return ChallengePlay(self._services, self, game)

    def _message_play(self, game: LoadedGame) -> MessagePlay:
        from typein._screens.play.by_message import MessagePlay

        return MessagePlay(self._services, self, game)

    def _open_for_game(self, screen: Screen, game: LoadedGame | None) -> None:
        """Open a screen with a game's own theme and keys, or with the arcade's."""
        screen.preferences = PlayerPreferences(self._arcade, game)
        screen.open()
