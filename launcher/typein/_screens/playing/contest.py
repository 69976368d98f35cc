"""A championship from its entrants to its champion, with no second attempt at a round."""

from functools import partial
from pathlib import Path

from typein._desktop.sound import CHAMPION
from typein._files import disk
from typein._files.errors import Refusal
from typein._games.names import shown_name
from typein._language.words import tr, untranslated
from typein._play.championship import Championship
from typein._play.round import Player
from typein._screens.playing.entrants import EntrantsPage
from typein._screens.playing.host import Host
from typein._screens.playing.result import Outcome
from typein._screens.playing.standings import StandingsPage
from typein._toolkit.dialogs import Message, confirm
from typein._toolkit.rows import Button, Row
from typein._user.slot import Slot


class ChampionshipPlay(Host):
    restart_label = untranslated("Forfeit")

    def begin(self) -> None:
        """Resume the latest, or else start one."""
        for entry in self.storage.unfinished():
            if entry.is_championship and entry.game == self.game.id:
                self.resume(entry.path)
                return
        self.ask_for_entrants()

    def resume(self, path: Path) -> None:
        def start_afresh() -> None:
            disk.move_aside(path, "aside")
            self.ask_for_entrants()

        try:
            championship, slot = self.storage.open_championship(path, {self.game.id: self.game})
        except Refusal as refusal:
            words = "\n\n".join([str(refusal), tr("The file stays on disk.")])
            confirm(self.ui, tr("Cannot resume"), words, tr("Start a new one"), start_afresh)
        else:
            self.show_standings(championship, slot)

    def show_standings(self, championship: Championship, slot: Slot) -> None:
        def play_next() -> None:
            self.play(championship.next_round(), slot, championship)

        def start_another() -> None:
            if not championship.over:
                self.storage.discard(slot)
            self.ask_for_entrants()

        if championship.over:  # its crowning was cut short
            self.storage.crown(championship, slot)
        fanfare = partial(self.services.beep, CHAMPION)
        self.show(
            StandingsPage(self.ui, self.arcade, championship, play_next, start_another, fanfare)
        )

    def outcome(self) -> Outcome:
        assert self.screen.session.championship
        standings = self.screen.session.championship.standings()
        points = [
            Row(shown_name(self.game, one.name), str(one.points), height=11) for one in standings
        ]
        return Outcome(
            [Row(tr("Points"), bold=True, height=12), *points],
            [Button(tr("Standings"), self.screen.close)],
        )

    def restart(self) -> None:
        played = self.screen.round
        answers = [
            Button(
                tr("{name} forfeits", name=shown_name(self.game, played.players[seat].name)),
                partial(self._forfeit, seat),
            )
            for seat in played.people or played.players
        ]
        words = tr(
            "A championship round cannot be played again. Whoever wants to restart it loses it."
        )
        Message(
            self.ui, tr("Forfeit the round?"), words, Button(tr("Keep playing")), *answers
        ).open()

    def _forfeit(self, seat: str) -> None:
        self.screen.session.forfeit(seat)
        self.screen.close()

    def ask_for_entrants(self) -> None:
        def start(players: list[Player]) -> None:
            championship = Championship(self.game, self.arcade.settings.options(self.game), players)
            self.storage.save(championship, slot := self.storage.new_slot(championship))
            entrants.close()
            self.show_standings(championship, slot)

        entrants = EntrantsPage(self.ui, self.game, self.people, self.services.memory, start)
        self.show(entrants)
