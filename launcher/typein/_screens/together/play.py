"""Playing with friends elsewhere: consent, a rematch, leaving, and what happens when they leave."""

from functools import partial

from typein._base.i18n import tr
from typein._desktop.sound import RECORD_TUNE
from typein._plugins.loaded_game import LoadedGame
from typein._screens.navigator import Navigator
from typein._screens.play.casual import CasualPlay
from typein._screens.play.result import IGNORE_INPUT_SECONDS, QUIET_SECONDS, ResultDetails
from typein._screens.services import Services
from typein._screens.together.screen import SharedScreen
from typein._store.save_file import SaveFile
from typein._together.party import Party
from typein._together.session import SharedSession
from typein._ui.dialogs import Message
from typein._ui.events import Intent
from typein._ui.node import Callback
from typein._ui.rows import Button, Row
from typein._ui.screen import Ui


class SharedPlay(CasualPlay):
    """Game after game with the same party, until someone leaves."""

    screen_class = SharedScreen
    screen: SharedScreen

    def __init__(
        self, services: Services, navigator: Navigator, party: Party, game: LoadedGame
    ) -> None:
        super().__init__(services, navigator, game, {}, None)
        self._party = party
        self._dialog: _ConsentDialog | None = None
        self._has_told_ending = False

    def play_shared(self, save_file: SaveFile | None = None) -> None:
        """Open the party's round."""
        bots = self.services.bot_process
        session = SharedSession.load(self._party, self.storage, bots, save_file, self.ui.now)
        self.open_session(session, is_continued=session.round.step > 0)
        self.services.beep(RECORD_TUNE)  # the player may still be in the chat window
        if not self.ui.is_in_front:
            self.screen.on_interrupted()

    def follow_party(self) -> None:
        """Show whatever the friends have brought about."""
        party = self._party
        for news in party.take_news():
            self.ui.toast(news)
        if party.round is not self.screen.round:
            self._note_finished_round()
            self.screen.close()
            self.play_shared()
            return
        self._follow_question()
        if party.ending and not self._has_told_ending:
            self._has_told_ending = True
            self._tell_ending()

    def leave_party(self) -> None:
        if self._party.round is self.screen.round:  # or else it is making way for a rematch
            self._party.leave()

    def leave(self) -> None:
        """Ask first, since leaving stops the friends' game too."""
        if self._party.is_cut:
            self._close_round()
            return
        words = tr("The game stops for your friend too.")
        if self.screen.session.has_begun:
            words += f" {_how_to_go_on()}"
        answers = Button(tr("Leave"), self._close_round, "y"), Button(tr("Stay"), letter="n")
        Message(self.ui, tr("Leave the game?"), words, *answers, focus=1).open()

    def last_pause_rows(self) -> list[Row]:
        _options, *others = super().last_pause_rows()  # a rematch keeps them
        return others

    def result_details(self) -> ResultDetails:
        self._note_finished_round()
        choices = [
            Button(self.rematch_label(), partial(self._party.ask, "rematch"), "y"),
            Button(tr("Leave"), self.screen.close, "n"),
        ]
        return ResultDetails(self._tally_rows(), choices)

    def _follow_question(self) -> None:
        """Keep a dialog open for as long as an answer is awaited, from here or from a friend."""
        party = self._party
        text = ""
        if party.must_answer:
            text = party.question_text
        elif party.agreed_topic:
            text = tr("Waiting for an answer…")
        if self._dialog and (self._dialog.text != text or self._dialog not in self.ui.screens):
            self._dialog.close()
            self._dialog = None
        is_result_due = self.screen.round.result and self.ui.screens[-1] is self.screen
        if text and not (self._dialog or is_result_due):
            agree = partial(party.answer, is_yes=True) if party.must_answer else None
            self._dialog = _ConsentDialog(self.ui, text, agree, partial(party.answer, is_yes=False))
            self._dialog.open()

    def _tell_ending(self) -> None:
        ending = self._party.ending
        if self.screen.round.result:
            self.ui.toast(ending)
            return
        words = f"{ending}\n\n{_how_to_go_on()}" if self.screen.session.has_begun else ending
        self._close_round()
        if not self.screen.session.unsaved():  # which has a message of its own
            _UnaskedMessage(self.ui, tr("The game had to stop"), words).open()


class _UnaskedMessage(Message):
    """A message that comes in the middle of play, and so ignores keys until they are still."""

    def open(self) -> None:
        self._ready_at = self.ui.now() + IGNORE_INPUT_SECONDS
        super().open()

    def on_intent(self, intent: Intent) -> None:
        if self.ui.now() >= self._ready_at:
            super().on_intent(intent)
        else:
            self._ready_at = max(self._ready_at, self.ui.now() + QUIET_SECONDS)


class _ConsentDialog(_UnaskedMessage):
    """A friend's question or, without `agree`, the wait for their answer. Going back says no."""

    def __init__(self, ui: Ui, text: str, agree: Callback | None, refuse: Callback) -> None:
        if agree:
            answers = [Button(tr("Yes"), agree, "y"), Button(tr("No"), refuse, "n")]
        else:
            answers = [Button(tr("Cancel"), refuse)]
        title = tr("Your friend asks") if agree else tr("You have asked")
        super().__init__(ui, title, text, *answers)

    def cancel(self) -> None:
        self.buttons()[-1].callback()


def _how_to_go_on() -> str:
    return tr("You each keep a save. To go on together, choose Continue on the first screen.")
