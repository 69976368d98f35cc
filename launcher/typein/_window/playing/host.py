"""What stands above a round: a sitting of casual games, or a championship."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

from typein._user.controls import LAUNCHER
from typein._user.scores import Best

if TYPE_CHECKING:
    from typein._window.app import App
    from typein._window.playing.game import GameScreen


class Host(ABC):
    restart_label = LAUNCHER["new"].label

    def __init__(self, app: App) -> None:
        self.app = app

    @abstractmethod
    def announce(self, screen: GameScreen, record: Best | None) -> None:
        """Show the result of a round that has been archived."""

    @abstractmethod
    def restart(self, screen: GameScreen) -> None:
        """The player has asked for a new game in mid-round."""
