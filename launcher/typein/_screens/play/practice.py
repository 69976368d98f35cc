"""The modes of play in which nothing is stored: a game's lessons, and the test of a drawing."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from typein._base.i18n import tr, untranslated
from typein._play.live_round import NOBODY
from typein._play.round import Player, Round
from typein._plugins.config import LESSON_SEED, Lesson
from typein._screens.play.mode import PlayMode
from typein._screens.play.result import ResultDetails
from typein._store.controls import LEAVE, main_key
from typein._ui.dialogs import show_message
from typein._ui.rows import Button, Row


class LessonPlay(PlayMode):
    """Plays a game's lessons in turn. One that is not passed is offered again."""

    restart_label = untranslated("Start again")
    _index = 0

    def begin(self, index: int = 0) -> None:
        self._index = index
        lesson = self._lessons[index]
        seats = self.game.config.seats
        players = {name: Player(seat.label, NOBODY) for name, seat in seats.items()}
        players[lesson.seat] = Player(seats[lesson.seat].label)
        self.play(Round.deal(self.game, lesson.options, players, LESSON_SEED), lesson=lesson)
        if not self._fits_in_panel(lesson):
            show_message(self.ui, lesson.title, lesson.text)
        elif self.screen.round.is_real_time:
            words = tr("Read the lesson on the right. Then press any key, or click.")
            self.screen.caption.hold(words)

    def restart(self) -> None:
        self._go_to_lesson(self._index)

    def result_details(self) -> ResultDetails:
        lesson = self._lessons[self._index]
        buttons = [
            Button(tr("Try again"), self.restart),
            Button(tr("Leave"), self.screen.close, "n"),
        ]
        if not self._has_passed(lesson):
            return ResultDetails([Row(lesson.text)], buttons, tr("Not quite"), is_good=False)
        passed = self._index + 1
        total = len(self._lessons)
        if passed < total:
            words = tr("That was lesson {number} of {total}.", number=passed, total=total)
            onwards = Button(tr("Next lesson"), partial(self._go_to_lesson, self._index + 1), "y")
        else:
            words = tr("That was the last lesson.")
            onwards = Button(tr("▶ Play"), self._play_real_game, "y")
        return ResultDetails([Row(words)], [onwards, *buttons], tr("Well done!"), is_good=True)

    @property
    def _lessons(self) -> list[Lesson]:
        return list(self.game.config.lessons.values())

    def _has_passed(self, lesson: Lesson) -> bool:
        round_ = self.screen.round
        assert round_.result
        if lesson.goal:
            return round_.result.reason == lesson.goal
        return round_.winner in round_.people

    def _fits_in_panel(self, lesson: Lesson) -> bool:
        view = self.ui.view_for(self.screen)
        if not view:
            return True
        self.screen.prepare_layout(view)
        return any(node.label == lesson.text for node in self.screen.layout(view).walk())

    def _go_to_lesson(self, index: int) -> None:
        self.screen.close()
        self.begin(index)

    def _play_real_game(self) -> None:
        self.screen.close()
        self.navigator.play(self.game)


class Playtest(PlayMode):
    """Tries out a drawing from the editor, as a lesson that only tells the way back."""

    restart_label = untranslated("Start again")

    def begin(self, options: Mapping[str, Any]) -> None:
        settings = self.arcade.settings
        round_ = Round.deal(self.game, options, settings.players(self.game))
        keys = settings.keymap(self.game, round_, on_pad=self.ui.on_pad).launcher
        way_back = main_key(keys[LEAVE] or keys["pause"])  # a game may take a pad's Leave
        text = tr("{key} goes back to your drawing.", key=way_back)
        self.play(round_, lesson=Lesson(tr("Testing"), text, seat="", options=options, goal=""))

    def restart(self) -> None:
        self.screen.close()
        self.begin(self.screen.round.options)

    def result_details(self) -> ResultDetails:
        again = Button(tr("Try again"), self.restart)
        back = Button(tr("Back to drawing"), self.screen.close)
        return ResultDetails([Row(tr("A test is not scored."))], [again, back])
