"""A championship from its entrants to its champion, with no second attempt at a round."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from typein._base import disk
from typein._base.errors import UserError
from typein._base.i18n import tr, untranslated
from typein._desktop.sound import CHAMPION_TUNE
from typein._play.championship import DECIDER, Championship, Leg
from typein._play.round import Player
from typein._plugins.loaded_game import LoadedGame
from typein._plugins.player_names import display_name
from typein._screens.navigator import Navigator
from typein._screens.play.entrants import EntrantsPage
from typein._screens.play.mode import PlayMode
from typein._screens.play.result import ResultDetails
from typein._screens.play.standings import StandingsPage, points_rows, tie_break_rows
from typein._screens.preferences import PlayerPreferences
from typein._screens.services import Services
from typein._store.people import People
from typein._store.save_file import SaveFile
from typein._ui.dialogs import Message, confirm
from typein._ui.rows import Button


class ChampionshipFlow:
    """Leads from the entrants to the standings, and from those to each round."""

    def __init__(self, services: Services, navigator: Navigator) -> None:
        self._services = services
        self._navigator = navigator
        self._ui = services.ui
        self._arcade = services.arcade
        self._storage = services.storage

    def begin(self, game: LoadedGame | None) -> None:
        """Resume the latest unfinished championship, of this game if given, or else set one up."""
        for entry in self._storage.unfinished():
            if entry.is_championship and (game is None or game.id in entry.games):
                self.resume(entry.path, game)
                return
        self.ask_for_entrants([game] if game else [])

    def resume(self, path: Path, game: LoadedGame | None) -> None:
        """Open a saved championship. If it cannot be opened, offer a new one of this game."""

        def start_afresh() -> None:
            disk.move_aside(path, "aside")
            self.ask_for_entrants([game] if game else [])

        games = self._arcade.registry.games
        try:
            championship, save_file = self._storage.open_championship(path, games)
        except UserError as error:
            words = "\n\n".join([str(error), tr("The file stays on disk.")])
            confirm(self._ui, tr("Cannot resume"), words, tr("Start a new one"), start_afresh)
        else:
            self.show_standings(championship, save_file)

    def ask_for_entrants(self, ticked: Sequence[LoadedGame]) -> None:
        def start(legs: list[Leg], players: list[Player]) -> None:
            championship = Championship(legs, players)
            save_file = self._storage.new_save_file(championship)
            self._storage.save(championship, save_file)
            page.close()
            self.show_standings(championship, save_file)

        people = People(self._arcade, self._storage)
        page = EntrantsPage(self._ui, self._arcade, ticked, people, self._services.memory, start)
        page.preferences = PlayerPreferences(self._arcade, ticked[0] if ticked else None)
        page.open()

    def show_standings(self, championship: Championship, save_file: SaveFile) -> None:
        def play_next() -> None:
            round_ = championship.next_round()
            mode = _ChampionshipPlay(self._services, self._navigator, round_.game)
            mode.play(round_, save_file, championship)

        def skip_game() -> None:
            championship.skip_game()
            self._storage.save(championship, save_file)
            page.close()
            self.show_standings(championship, save_file)

        def start_another() -> None:
            if not championship.over:
                self._storage.discard(save_file)
            self.ask_for_entrants([leg.game for leg in championship.legs if leg.game])

        if championship.over:  # its last game was skipped, or a stop came before it was stored
            self._storage.finish_championship(championship, save_file)
        page = StandingsPage(
            self._ui,
            self._arcade,
            championship,
            play_next=play_next,
            skip_game=skip_game,
            start_another=start_another,
            play_fanfare=partial(self._services.beep, CHAMPION_TUNE),
        )
        page.open()


class _ChampionshipPlay(PlayMode):
    """One round of a championship."""

    restart_label = untranslated("Forfeit")

    def result_details(self) -> ResultDetails:
        championship = self.screen.session.championship
        assert championship
        rows = points_rows(championship)
        for tie_break in championship.tie_breaks():
            if tie_break.rule == DECIDER:
                rows = tie_break_rows(championship, tie_break)
        return ResultDetails(rows, [Button(tr("Standings"), self.screen.close)])

    def restart(self) -> None:
        round_ = self.screen.round
        answers = [Button(tr("Keep playing"))]
        for seat in round_.people or round_.players:
            player = round_.players[seat]
            if player.is_unnamed:
                label = tr("You forfeit")
            else:
                label = tr("{name} forfeits", name=display_name(self.game, player.name))
            answers.append(Button(label, partial(self._forfeit, seat)))
        words = tr(
            "A championship round cannot be played again. Whoever wants to restart it loses it."
        )
        Message(self.ui, tr("Forfeit the round?"), words, *answers).open()

    def _forfeit(self, seat: str) -> None:
        self.screen.session.forfeit(seat)
        self.screen.close()
