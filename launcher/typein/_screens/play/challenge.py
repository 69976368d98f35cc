"""Playing a board that someone has shared, or a day's challenge."""

from collections.abc import Iterator
from functools import partial

from typein._base.i18n import tr, untranslated
from typein._play.round import Challenge
from typein._screens.descriptions import describe_result_to_beat
from typein._screens.play.mode import PlayMode
from typein._screens.play.result import ResultDetails
from typein._store.daily import saved_try
from typein._store.new_rounds import round_from_challenge
from typein._store.ranking import lead_over
from typein._ui.node import Callback
from typein._ui.rows import Button, Row


class ChallengePlay(PlayMode):
    restart_label = untranslated("Start again")

    def begin(self, challenge: Challenge) -> None:
        """Start a challenge, or continue it if it is a day's and was left half played."""
        saved = saved_try(self.storage, self.game, challenge.day) if challenge.day else None
        if saved:
            round_, save_file = saved
            self.play(round_, save_file)
        else:
            self._start_round(challenge)

    def restart(self) -> None:
        self.ask_to_restart(partial(self._start_round, self._challenge))

    def result_details(self) -> ResultDetails:
        return ResultDetails(list(self._comparison_rows()), list(self._result_buttons()))

    @property
    def _challenge(self) -> Challenge:
        assert self.screen.round.challenge
        return self.screen.round.challenge

    def _start_round(self, challenge: Challenge) -> None:
        self.play(round_from_challenge(self.game, challenge, self.arcade.settings))

    def _switch_to(self, challenge: Challenge) -> Callback:
        return self.in_place_of_round(partial(self._start_round, challenge))

    def _comparison_rows(self) -> Iterator[Row]:
        to_beat = self._challenge.to_beat
        if not to_beat:
            return
        yield Row(describe_result_to_beat(self.game, to_beat))
        lead = lead_over(self.screen.round, to_beat)
        if lead == 0:
            yield Row(tr("You have matched it."))
        elif lead is not None and lead > 0:
            yield Row(tr("★ You have beaten it!"))

    def _result_buttons(self) -> Iterator[Button]:
        challenge = self._challenge
        level_options = None if challenge.day else self.next_level_options()
        if level_options:
            options = {**challenge.options, **level_options}
            next_level = challenge._replace(options=options, opening=(), to_beat=None)
            yield Button(tr("Next level"), self._switch_to(next_level))
        yield Button(tr("Play it again"), self._switch_to(challenge), "y")
        yield Button(tr("Share"), self.share, "c")
        board_rules = self.game.config.board
        if board_rules and challenge.options.get(board_rules.option):
            board = self.screen.round.options[board_rules.option]
            yield Button(tr("Edit"), partial(self.navigator.open_editor, self.game, board))
        yield Button(tr("Leave"), self.screen.close, "n")
