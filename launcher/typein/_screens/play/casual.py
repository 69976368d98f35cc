"""Game after game of one kind: the questions, the round, its result, and "Another game?"."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any

from typein._base import disk, migrations
from typein._base.errors import UserError
from typein._base.i18n import tr
from typein._play.round import Round
from typein._plugins.loaded_game import LoadedGame
from typein._plugins.player_names import bot_label, display_name
from typein._screens.navigator import Navigator
from typein._screens.play.mode import PlayMode
from typein._screens.play.questions import QuestionsPage
from typein._screens.play.result import ResultDetails, Signature
from typein._screens.services import Services
from typein._store.new_rounds import next_level_options, retry_round, round_from_settings
from typein._store.ranking import record_seat
from typein._store.settings_tree import BY_MESSAGE, ELSEWHERE
from typein._ui.dialogs import Message
from typein._ui.node import Callback
from typein._ui.rows import Button, Row
from typein._ui.screen import Ui


class CasualPlay(PlayMode):
    """The usual mode of play. Fixed options, from the command line, are not asked or stored."""

    def __init__(
        self,
        services: Services,
        navigator: Navigator,
        game: LoadedGame,
        fixed_options: Mapping[str, Any],
        seed: int | None,
    ) -> None:
        super().__init__(services, navigator, game)
        self._fixed_options = fixed_options
        self._seed = seed
        self._finished: dict[str, Round] = {}  # by id, since undo can end a round twice
        self._new_signer: str | None = None  # who has just signed for a seat that had no name

    def begin(self) -> None:
        """Ask the game's opening questions, if it has any, and start a round."""
        page = QuestionsPage(
            self.ui,
            self.arcade,
            self.people,
            self.game,
            self._fixed_options,
            self.navigator,
            self._start_round,
        )
        if page.question_count:
            self.open_themed(page)
        else:
            self._start_round()

    def begin_at(self, level: str) -> None:
        self._start_with_options(self.game.config.level_options(level))

    def continue_or_begin(self) -> None:
        """Offer the game's latest unfinished round, if there is one."""
        saves = [
            entry.path
            for entry in self.storage.unfinished()
            if entry.game == self.game.id and not entry.is_championship
        ]
        if not saves:
            self.begin()
            return
        answers = (
            Button(tr("Continue"), partial(self.resume, saves[0])),
            Button(tr("New game"), self.begin),
        )
        words = tr("You left a game unfinished.")
        self.open_themed(Message(self.ui, self.game.title, words, *answers))

    def resume(self, path: Path) -> None:
        try:
            round_, save_file = self.storage.open_round(path, self.arcade.registry.games)
        except UserError as error:
            answers = (
                Button(tr("OK")),
                Button(tr("Set it aside"), partial(disk.move_aside, path, "aside")),
                Button(tr("New game"), self.begin),
            )
            words = "\n\n".join([str(error), tr("The file stays on disk.")])
            Message(self.ui, tr("Cannot continue"), words, *answers).open()
        else:
            self.navigator.play_round(round_, save_file)

    def restart(self) -> None:
        self.ask_to_restart(self._start_round)

    def result_details(self) -> ResultDetails:
        self._note_finished_round()
        choices = [
            *self._next_game_buttons(),
            Button(tr("Leave"), partial(self._offer_earlier_games, self.screen.close), "n"),
        ]
        more_choices = [*self._other_game_buttons(), Button(tr("Share"), self.share, "c")]
        return ResultDetails(
            self._tally_rows(), choices, signature=self._signature(), more_choices=more_choices
        )

    # Starting a round

    def _start_round(self) -> None:
        seed = self._seed
        self._seed = None  # "another game" is a different one
        settings = self.arcade.settings
        round_ = round_from_settings(self.game, settings, self._fixed_options, seed)
        if friends := settings.friend_seats(self.game, BY_MESSAGE) & round_.players.keys():
            self.navigator.start_by_message(round_, friends)
        elif friends := settings.friend_seats(self.game, ELSEWHERE) & round_.players.keys():
            round_.elsewhere = frozenset(friends)
            self.navigator.play_round(round_)
        else:
            self.play(round_)

    def _start_with_options(self, options: dict[str, Any]) -> None:
        """Store these options, in place of any that were fixed, and start a round."""
        if objection := self.game.option_error(self.arcade.settings.options(self.game) | options):
            raise UserError(objection.reason)
        path = "games", self.game.id, "options"
        self.arcade.store({(*path, name): value for name, value in options.items()})
        self._fixed_options = {
            name: value for name, value in self._fixed_options.items() if name not in options
        }
        self._start_round()

    def _start_against(self, seat: str, bot: str) -> None:
        self.arcade.store({("games", self.game.id, "seats", seat, "player"): bot})
        self._start_round()

    # The result

    def _next_game_buttons(self) -> Iterator[Button]:
        button = self._next_game_button
        if options := next_level_options(self.screen.round):
            yield button(tr("Next level"), partial(self._start_with_options, options), "y")
            yield button(tr("Play it again"), self._start_round)
        else:
            yield button(tr("Another game?"), self._start_round, "y")
        if rival := self._next_rival():
            seat, bot = rival
            label = tr("Next: {rival}", rival=bot_label(self.game, bot))
            yield button(label, partial(self._start_against, seat, bot))

    def _other_game_buttons(self) -> Iterator[Button]:
        round_ = self.screen.round
        config = self.game.config
        button = self._next_game_button
        for number, level in enumerate(config.levels, 1):
            yield button(self.game.tr(level), partial(self.begin_at, level), str(number))
        was_dealt_at_random = (
            Round.deal(self.game, round_.options).keyframes[0] != round_.keyframes[0]
        )
        # People who have seen the ending would know each other's secrets.
        if was_dealt_at_random and not self.screen.session.hot_seat.is_needed:
            yield button(tr("Same board"), lambda: self.play(retry_round(round_)), "r")
        if config.asks_names or any(option.ask for option in config.options.values()):
            yield button(tr("Set up"), self.begin, "s")

    def _next_game_button(self, label: str, begin: Callback, letter: str = "") -> Button:
        callback = partial(self._offer_earlier_games, self.in_place_of_round(begin))
        return Button(label, callback, letter)

    def _next_rival(self) -> tuple[str, str] | None:
        """Return the seat of a bot that has just been beaten, and the next bot up the ladder."""
        round_ = self.screen.round
        if round_.winner not in round_.people:
            return None
        next_bot = dict(pairwise(self.game.ladder))
        for seat, player in round_.players.items():
            if player.bot in next_bot:
                return seat, next_bot[player.bot]
        return None

    def _note_finished_round(self) -> None:
        self._finished[self.screen.round.id] = self.screen.round.copy()

    def _tally_rows(self) -> list[Row]:
        """Count the wins in the games that these same players have had since they sat down."""
        names = _player_names(self.screen.round)
        rounds = list(self._finished.values())
        if len(names) == 1:
            won = sum(round_.winner is not None for round_ in rounds)
            tally = tr("{won} of {played}", won=won, played=len(rounds))
            return [Row(tr("Games won"), tally, height=11)]
        rounds = [round_ for round_ in rounds if set(_player_names(round_)) == set(names)]
        wins = Counter(round_.players[round_.winner].name for round_ in rounds if round_.winner)
        rows = [Row(tr("Games won"), bold=True, height=12)]
        rows += [Row(display_name(self.game, name), str(wins[name]), height=11) for name in names]
        if draws := len(rounds) - wins.total():
            rows.append(Row(tr("Games drawn"), str(draws), height=11))
        return rows

    # Signing a record

    def _signature(self) -> Signature | None:
        """Return the name to offer for a new record, unless names were asked before the round."""
        round_ = self.screen.round
        ending = self.screen.session.ending
        if not (ending and ending.new_record) or self.game.config.asks_names:
            return None
        seat = record_seat(round_)
        player = round_.players[seat]
        suggested = player.name
        if player.is_unnamed:
            suggested = migrations.last_signer(self.arcade.paths) or suggested

        def sign(typed: str) -> None:
            name = self.people.stored_name(self.game, typed, [suggested])
            if player.is_unnamed and name != round_.players[seat].name:
                self._new_signer = None if name == player.name else name
            self.people.sign(round_, seat, name)

        return Signature(display_name(self.game, suggested), sign)

    def _offer_earlier_games(self, go_on: Callback) -> None:
        """Ask whoever has just signed a record, once, if the games with no name are theirs too."""
        name = self._new_signer
        self._new_signer = None
        if name is None:
            go_on()
            return

        def take_over() -> None:
            self.people.take_over_unnamed(name)
            self._note_finished_round()
            go_on()

        if count := self.people.count_unnamed_rounds():
            ask_about_earlier_games(self.ui, name, count, take_over, go_on)
        else:
            take_over()


def ask_about_earlier_games(ui: Ui, name: str, count: int, yes: Callback, no: Callback) -> None:
    words = tr.plural(
        "{n} other game was played here with no name. Say yes only if {name} played it. "
        "New games will then go under that name too.",
        "{n} other games were played here with no name. Say yes only if {name} played them "
        "all. New games will then go under that name too.",
        count,
        name=name,
    )
    answers = Button(tr("Yes"), yes, "y"), Button(tr("No"), no, "n")
    Message(ui, tr("Are the earlier games yours too?"), words, *answers, focus=1).open()


def _player_names(round_: Round) -> list[str]:
    return [player.name for player in round_.players.values()]
