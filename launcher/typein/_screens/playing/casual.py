"""Game after game of one kind: the questions, the round, its result, and "another game?"."""

from collections import Counter
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

from typein._files import disk
from typein._files.errors import Refusal
from typein._games.loaded_game import LoadedGame
from typein._screens.playing.host import GamePages, Host
from typein._screens.playing.questions import QuestionLinks, Questions
from typein._screens.playing.result import Outcome
from typein._screens.services import Services
from typein._toolkit.dialogs import Message, confirm
from typein._toolkit.rows import Button, Row, gap
from typein._user.session import deal


class CasualPlay(Host):
    def __init__(
        self,
        services: Services,
        pages: GamePages,
        game: LoadedGame,
        fixed: Mapping[str, Any],
        seed: int | None,
    ) -> None:
        super().__init__(services, pages, game)
        self._fixed = dict(fixed)  # from the command line: neither asked nor stored
        self._seed = seed
        self._winners: dict[str, str | None] = {}  # by round, since undo can end one twice

    def begin(self) -> None:
        links = QuestionLinks(self._deal, self.pages.options, self.pages.help)
        questions = Questions(self.ui, self.arcade, self.game, self._fixed, links)
        if questions.asked():
            self.show(questions)
        else:
            self._deal()

    def continue_or_begin(self) -> None:
        own = [entry for entry in self.storage.unfinished() if entry.game == self.game.id]
        if not (saves := [entry.path for entry in own if not entry.is_championship]):
            self.begin()
            return
        answers = Button("Continue", partial(self.resume, saves[0])), Button("New game", self.begin)
        self.show(Message(self.ui, self.game.title, "You left a game unfinished.", *answers))

    def resume(self, path: Path) -> None:
        try:
            played, slot = self.storage.open_round(path, self.arcade.registry.games)
        except Refusal as refusal:
            answers = (
                Button("OK"),
                Button("Set it aside", partial(disk.move_aside, path, "aside")),
                Button("New game", self.begin),
            )
            words = f"{refusal}\n\nThe file stays on disk."
            Message(self.ui, "Cannot continue", words, *answers).open()
        else:
            self.play(played, slot)

    def outcome(self) -> Outcome:
        played = self.screen.round
        self._winners[played.id] = played.winner and played.players[played.winner].name
        wins = Counter(self._winners.values())
        tally = [(player.name, wins[player.name]) for player in played.players.values()]
        if len(tally) == 1:
            tally = [("Played", wins.total()), ("Won", wins.total() - wins[None])]
        elif wins[None]:
            tally.append(("Drawn", wins[None]))
        summary = [Row(name, str(count), height=11) for name, count in tally]
        if len(played.players) > 1:
            summary.insert(0, Row("Games won", bold=True, height=12))
        choices = Button("Another game?", self._again, "y"), Button("Leave", self.screen.close, "n")
        return Outcome([*summary, gap(2)], choices)

    def restart(self) -> None:
        if self.screen.session.has_begun:
            words = "The game in play will be thrown away."
            confirm(self.ui, "Start a new game?", words, "New game", self._again, "Keep playing")
        else:
            self._again()

    def _again(self) -> None:
        self.screen.session.throw_away()
        self.screen.close()
        self.begin()

    def _deal(self) -> None:
        seed, self._seed = self._seed, None  # "another game" is a different one
        self.play(deal(self.game, self.arcade.settings, self._fixed, seed))
