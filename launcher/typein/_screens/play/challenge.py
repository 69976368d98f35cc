"""Playing a board that someone has shared, or a day's challenge."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from functools import partial

from typein._base.errors import UserError
from typein._base.i18n import tr, untranslated
from typein._play.round import Challenge, Player
from typein._plugins.config import UNNAMED
from typein._screens.descriptions import describe_result_to_beat
from typein._screens.play.mode import PlayMode
from typein._screens.play.result import ResultDetails
from typein._store.daily import daily_player, saved_try
from typein._store.new_rounds import next_level_options, round_from_challenge
from typein._store.ranking import lead_over
from typein._ui.node import Callback
from typein._ui.rows import Button, Row


class ChallengePlay(PlayMode):
    restart_label = untranslated("Start again")

    def begin(self, challenge: Challenge) -> None:
        """Start a challenge, or continue it if it is a day's and was left half played."""
        name = daily_player(self.arcade.settings, self.game)
        saved = saved_try(self.storage, self.game, challenge.day, name) if challenge.day else None
        if saved:
            round_, save_file = saved
            self.play(round_, save_file)
        else:
            self._start_round(challenge, name)

    def restart(self) -> None:
        self.ask_to_restart(partial(self._start_again, self._challenge))

    def result_details(self) -> ResultDetails:
        rows = [*self._comparison_rows(), *self._daily_rows()]
        return ResultDetails(rows, list(self._choices()), more_choices=list(self._more_choices()))

    @property
    def _challenge(self) -> Challenge:
        assert self.screen.round.challenge
        return self.screen.round.challenge

    def _start_round(self, challenge: Challenge, name: str) -> None:
        """Start a round of a challenge. A day's challenge is played by the person of that name."""
        round_ = round_from_challenge(self.game, challenge, self.arcade.settings)
        if challenge.day:
            round_.players |= {seat: Player(name) for seat in round_.people}
            round_.is_late = challenge.day < date.today().isoformat()
        self.play(round_)

    def _start_again(self, challenge: Challenge) -> None:
        """Start a challenge for whoever played the last round, even if that was an old save."""
        round_ = self.screen.round
        names = (round_.players[seat].name for seat in round_.people)
        self._start_round(challenge, next(names, UNNAMED))

    def _switch_to(self, challenge: Challenge) -> Callback:
        return self.in_place_of_round(partial(self._start_again, challenge))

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

    def _daily_rows(self) -> Iterator[Row]:
        round_ = self.screen.round
        if round_.is_late:
            yield Row(tr("A past day earns no star, and adds nothing to a streak."))
        elif self._challenge.day:
            with suppress(UserError):  # the result stands without the scores
                attempts = self.storage.scores.daily.attempts(self.game.id)
                if any(attempt.round == round_.id and attempt.has_star for attempt in attempts):
                    yield Row(tr("★ You have won the day's star!"))

    def _choices(self) -> Iterator[Button]:
        challenge = self._challenge
        level_options = None if challenge.day else next_level_options(self.screen.round)
        if level_options:
            options = {**challenge.options, **level_options}
            next_level = challenge._replace(options=options, opening=(), to_beat=None)
            yield Button(tr("Next level"), self._switch_to(next_level))
        yield Button(tr("Play it again"), self._switch_to(challenge), "y")
        yield Button(tr("Leave"), self.screen.close, "n")

    def _more_choices(self) -> Iterator[Button]:
        yield Button(tr("Share"), self.share, "c")
        board_rules = self.game.config.board
        if board_rules and self._challenge.options.get(board_rules.option):
            board = self.screen.round.options[board_rules.option]
            yield Button(tr("Edit"), partial(self.navigator.open_editor, self.game, board))
