"""Game after game of one kind: the questions, the round, its result, and "another game?"."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from typein._files import disk
from typein._files.errors import Refusal
from typein._games.loaded_game import LoadedGame
from typein._play.round import Round
from typein._user.scores import Best
from typein._user.session import Session
from typein._user.slot import Slot
from typein._window.dialogs import Message, confirm
from typein._window.playing.game import GameScreen
from typein._window.playing.host import Host
from typein._window.playing.questions import Questions
from typein._window.playing.result import ResultDialog
from typein._window.rows import Button, Row, gap

if TYPE_CHECKING:
    from typein._window.app import App


class Sitting(Host):
    def __init__(
        self,
        app: App,
        game: LoadedGame,
        fixed: Mapping[str, Any] | None = None,
        seed: int | None = None,
    ) -> None:
        super().__init__(app)
        self.game = game
        self.fixed = dict(fixed or {})  # from the command line: neither asked nor stored
        self._seed = seed
        self._winners: dict[str, str | None] = {}  # by round, since undo can end one twice

    def begin(self) -> None:
        questions = Questions(self.app, self.game, self.fixed, self._deal)
        if questions.asked():
            questions.open()
        else:
            self._deal()

    def resume(self, path: Path) -> None:
        try:
            played, slot = self.app.storage.open_round(path, self.app.arcade.registry.games)
        except Refusal as refusal:
            answers = (
                Button("OK"),
                Button("Set it aside", partial(disk.move_aside, path, "aside")),
                Button("New game", self.begin),
            )
            text = f"{refusal}\n\nThe file stays on disk."
            Message(self.app, "Cannot continue", text, *answers).open()
        else:
            self.play(played, slot)

    def play(self, played: Round, slot: Slot | None = None) -> None:
        GameScreen(
            self.app, Session(played, self.app.storage, self.app.bot_process, slot), self
        ).open()

    def announce(self, screen: GameScreen, record: Best | None) -> None:
        played = screen.round
        winner = played.winner
        self._winners[played.id] = winner and played.players[winner].name
        wins = Counter(self._winners.values())
        tally = [(player.name, wins[player.name]) for player in played.players.values()]
        if len(tally) == 1:
            tally = [("Played", wins.total()), ("Won", wins.total() - wins[None])]
        elif wins[None]:
            tally.append(("Drawn", wins[None]))
        summary = [Row(name, str(count), height=11) for name, count in tally]
        if len(played.players) > 1:
            summary.insert(0, Row("Games won", bold=True, height=12))
        choices = [
            Button("Another game?", partial(self._again, screen), "y"),
            Button("Leave", screen.close, "n"),
        ]
        ResultDialog(screen, [*summary, gap(2)], choices, record).open()

    def restart(self, screen: GameScreen) -> None:
        again = partial(self._again, screen)
        if screen.session.has_begun:
            text = "The game in play will be thrown away."
            confirm(self.app, "Start a new game?", text, "New game", again, "Keep playing")
        else:
            again()

    def _again(self, screen: GameScreen) -> None:
        screen.session.throw_away()
        screen.close()
        self.begin()

    def _deal(self) -> None:
        settings = self.app.arcade.settings
        options = settings.options(self.game) | self.fixed
        played = Round(self.game, options, settings.players(self.game), self._seed)
        played.assisted |= self._seed is not None
        self._seed = None  # "another game" is a different one
        self.play(played)
