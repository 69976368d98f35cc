"""What stands above a round: a sitting of casual games, or a championship."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

from typein._play.round import Round
from typein._user.controls import LAUNCHER
from typein._user.scores import Best

if TYPE_CHECKING:
    from typein._window.app import App
    from typein._window.playing.game import GameScreen


class Host(ABC):
    allows_help = True  # undo, hints and the overlay
    restart_label = LAUNCHER["new"].label

    def __init__(self, app: App) -> None:
        self.app = app

    @abstractmethod
    def keep(self, played: Round) -> None:
        """Save a round in play."""

    @abstractmethod
    def announce(self, screen: GameScreen, record: Best | None) -> None:
        """Show the result of a round that has been archived."""

    @abstractmethod
    def restart(self, screen: GameScreen) -> None:
        """The player has asked for a new game in mid-round."""

    def archive(self, played: Round) -> Best | None:
        """Store a finished round's score, then its replay. Gives the entry if it is a record."""
        app, record, records, again = self.app, None, None, False
        with app.notices.tolerating_disk():
            again = app.scores.has(played)
            record = app.scores.add(played)
            records = {best.round for best in app.scores.best(played.game)}
        while app.scores.notices:
            app.notices.toast(app.scores.notices.pop())
        app.shelf.archive(played, records, again=again)
        return record
