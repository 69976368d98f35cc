"""Trying out a drawing. As with a lesson, nothing of it is stored."""

from collections.abc import Mapping
from typing import Any

from typein._games.lesson import Lesson
from typein._language.words import tr, untranslated
from typein._play.round import Round
from typein._screens.playing.host import Host
from typein._screens.playing.result import Outcome
from typein._toolkit.rows import Button, Row


class Trial(Host):
    restart_label = untranslated("Start again")

    def begin(self, options: Mapping[str, Any]) -> None:
        played = Round(self.game, options, self.arcade.settings.players(self.game))
        text = tr("{key} goes back to your drawing.", key=self.ui.key_for("leave"))
        self.play(played, lesson=Lesson(tr("Testing"), text, "", options, ""))

    def restart(self) -> None:
        self.screen.close()
        self.begin(self.screen.round.options)

    def outcome(self) -> Outcome:
        again = Button(tr("Try again"), self.restart)
        back = Button(tr("Back to drawing"), self.screen.close)
        return Outcome([Row(tr("A test is not scored."))], [again, back])
