"""A game's lessons in turn. One that is not passed is offered again."""

from functools import partial

from typein._games.lesson import Lesson
from typein._language.words import tr, untranslated
from typein._play.controllers import NOBODY
from typein._play.round import Player, Round
from typein._screens.playing.host import Host
from typein._screens.playing.result import Outcome
from typein._toolkit.dialogs import tell
from typein._toolkit.rows import Button, Row

SEED = 1


class Lessons(Host):
    restart_label = untranslated("Start again")
    _number = 0

    def begin(self, number: int = 0) -> None:
        self._number, lesson = number, self._lessons[number]
        players = {key: Player(seat.label, NOBODY) for key, seat in self.game.config.seats.items()}
        players[lesson.seat] = Player(self.game.config.seats[lesson.seat].label)
        self.play(Round(self.game, lesson.options, players, SEED), lesson=lesson)
        if not self._shows_whole(lesson):
            tell(self.ui, lesson.title, lesson.text)
        elif self.screen.round.live:
            self.screen.caption.hold(
                tr("Read the lesson on the right. Then press any key, or click.")
            )

    def restart(self) -> None:
        self._go_to(self._number)

    def outcome(self) -> Outcome:
        played, lesson = self.screen.round, self._lessons[self._number]
        assert played.result
        is_passed = played.result.reason == lesson.goal if lesson.goal else self._has_won
        again = Button(tr("Try again"), self.restart)
        leave = Button(tr("Leave"), self.screen.close, "n")
        if not is_passed:
            return Outcome([Row(lesson.text)], [again, leave], tr("Not quite"), is_good=False)
        if self._number + 1 < len(self._lessons):
            words = tr(
                "That was lesson {number} of {total}.",
                number=self._number + 1,
                total=len(self._lessons),
            )
            onwards = Button(tr("Next lesson"), partial(self._go_to, self._number + 1), "y")
        else:
            words, onwards = tr("That was the last lesson."), Button(tr("▶ Play"), self._play, "y")
        return Outcome([Row(words)], [onwards, again, leave], tr("Well done!"), is_good=True)

    @property
    def _lessons(self) -> list[Lesson]:
        return list(self.game.config.lessons.values())

    @property
    def _has_won(self) -> bool:
        return self.screen.round.winner in self.screen.round.people

    def _shows_whole(self, lesson: Lesson) -> bool:
        """Whether there is a panel beside the board, with room for the lesson."""
        if not (view := self.ui.view_for(self.screen)):
            return True
        self.screen.fit(view)
        return any(node.label == lesson.text for node in self.screen.layout(view).walk())

    def _go_to(self, number: int) -> None:
        self.screen.close()
        self.begin(number)

    def _play(self) -> None:
        self.screen.close()
        self.pages.play()
