"""The one way from a screen to any other. `routes.py` implements it."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from typein._play.round import Challenge, Round
from typein._plugins.loaded_game import LoadedGame
from typein._plugins.plugin import Plugin
from typein._store.save_file import SaveFile
from typein._store.storage import StorageEntry

if TYPE_CHECKING:
    from typein._play.letter import Letter
    from typein._plugins.listing_pages import Pages


class Navigator(Protocol):
    """Opens screens by name, so that no screen needs to import the one that it leads to."""

    # Playing

    def play(self, game: LoadedGame) -> None:
        """Ask the game's opening questions, if it has any, and start a round."""

    def play_level(self, game: LoadedGame, level: str) -> None:
        """Start a round at one of the game's named levels, with no questions."""

    def play_round(self, round_: Round, save_file: SaveFile | None = None) -> None:
        """Play on in an unfinished round. Without a save file, it is given a new one.

        If friends elsewhere have seats in it, first ask how to invite them.
        """

    def join_friend(self, code: str = "", name: str = "") -> None:
        """Ask for a friend's code, given as much of it and of the player's name as is known."""

    def resume(self, save: StorageEntry) -> None:
        """Continue a saved round or championship."""

    def start_challenge(self, challenge: Challenge) -> None:
        """Play a board that someone has shared, or a day's challenge."""

    def start_by_message(self, round_: Round, friends: Collection[str]) -> None:
        """Start a new round, with friends in these seats who play by message."""

    def open_letter(self, letter: Letter) -> None:
        """Join or continue a game by message, or say why this letter does neither."""

    def start_championship(self, game: LoadedGame | None = None) -> None:
        """Continue an unfinished championship, of this game if one is given, or set one up."""

    def start_lessons(self, game: LoadedGame, first_lesson: int = 0) -> None:
        """Play the game's lessons in turn."""

    def test_board(self, game: LoadedGame, options: Mapping[str, Any]) -> None:
        """Try out a board from the editor, storing nothing."""

    def watch(self, recording: Round) -> None:
        """Show the replay of a round."""

    def open_round_file(self, path: Path) -> None:
        """Watch the round in a file if it is finished, and otherwise play on."""

    # The pages of one game

    def open_game_page(self, game: LoadedGame) -> None:
        """Show a game's own page, which leads to everything that can be done with it."""

    def open_daily(self, game: LoadedGame) -> None:
        """Show today's challenge and the results of earlier days."""

    def open_editor(self, game: LoadedGame, board: str = "") -> None:
        """Open the board editor on the given board, or else on the player's last drawing."""

    def open_listing(self, game: LoadedGame | None) -> None:
        """Open the player's own copy of a game's listing or, with no game, that of a new one."""

    def mend_listing(self, folder: Path) -> None:
        """Open the listing of a saved game that has not loaded."""

    def open_options(self, game: LoadedGame, *, in_play: bool = False) -> None:
        """Show the game's options. In play, the page says that changes wait for the next game."""

    def open_scores(self, game: LoadedGame) -> None:
        """Show the game's best results."""

    def make_variant(self, game: LoadedGame) -> None:
        """Show a game's options and board, to be saved as a new variant."""

    def edit_variant(self, game: LoadedGame) -> None:
        """Show a no-code variant's options and board, to be saved in its own file."""

    def rename_variant(self, game: LoadedGame) -> None:
        """Ask for a no-code variant's new title."""

    def copy_variant(self, game: LoadedGame) -> None:
        """Ask for a title, and copy a no-code variant under it."""

    def remove_variant(self, game: LoadedGame) -> None:
        """Ask whether to remove a no-code variant."""

    def share_variant(self, game: LoadedGame) -> None:
        """Offer a variant as a share code or a file, or a game with Python as a file."""

    def save_as_my_game(self, pages: Pages) -> None:
        """Ask for a title, and save a listing that runs as a game of the player's own."""

    # Pages of one game or, if none is given, of the whole arcade

    def open_help(
        self,
        game: LoadedGame | None = None,
        *,
        commands: Collection[str] = (),
        is_typing: bool = False,
        current_round: Round | None = None,
    ) -> None:
        """Show the instructions and the keys. The keywords fit them to a round in play."""

    def open_keys(self, game: LoadedGame | None = None) -> None:
        """Show the page that changes the keys."""

    def open_themes(self, game: LoadedGame | None = None) -> None:
        """Show the page that chooses a theme."""

    def open_replays(self, game: LoadedGame | None = None) -> None:
        """List the saves and replays."""

    def add_desktop_icon(self, game: LoadedGame | None = None) -> None:
        """Put an icon on the desktop, and tell the player how that went."""

    # The whole arcade

    def open_gallery(self) -> None:
        """Show the first screen, which has a card for each game."""

    def open_players(self) -> None:
        """List the people who play here."""

    def open_settings(self) -> None:
        """Show the settings that apply to every game."""

    def open_shop(self) -> None:
        """Show the games and themes that the catalogues offer."""

    def open_plugins(self) -> None:
        """List the installed plugins."""

    def open_plugin(self, plugin: Plugin) -> None:
        """Show one plugin's details, and what can be done with it."""

    def ask_for_file_or_code(self) -> None:
        """Ask for a file or a share code, and open it."""

    def paste_code(self) -> None:
        """Open the code that is on the clipboard."""

    def reload_plugins(self) -> None:
        """Load the plugins again, so that every screen shows those that are installed now."""

    def quit(self) -> None:
        """Quit the arcade, and ask first only if something would be lost."""

    def confirm_quit(self) -> None:
        """Ask whether to quit, for a key that also goes back and so may be pressed too often."""
