"""The screen of a round that is shared with friends elsewhere."""

from typing import Any, Protocol

from typein._base.i18n import tr
from typein._desktop.sound import COUNTDOWN_TUNE
from typein._screens.play.game import GameScreen, GameScreenOwner
from typein._store.controls import LEAVE
from typein._together.session import SharedSession
from typein._ui.events import Intent, Press
from typein._ui.node import Node, Role, Style
from typein._ui.rows import Button
from typein._ui.viewport import Viewport
from typein._ui.widgets import fit_title, paragraph, shape

BANNER_WIDTH = 260
BANNER_MARGIN = 8


class SharedScreenOwner(GameScreenOwner, Protocol):
    """What a shared screen asks of the `SharedPlay` that opened it."""

    def follow_party(self) -> None: ...

    def leave_party(self) -> None: ...


class SharedScreen(GameScreen):
    """A game screen whose session goes on while it is covered, since the friends do."""

    session: SharedSession
    _owner: SharedScreenOwner
    _shown: object = None

    @property
    def shows_board(self) -> bool:
        """Whether the board is drawn. In turns it stays, since a friend may be asking about it."""
        return super().shows_board or not self.round.is_real_time

    def commands(self) -> dict[str, Button]:
        commands = super().commands()
        return {name: commands[name] for name in commands if name not in ("new", "redo")}

    def on_shown(self) -> None:
        if self.ui.screens[-1] is self:  # an agreed undo also calls this
            super().on_shown()
            self.countdown.stop()  # the session counts, so that all start together
            self.session.resume()

    def on_closed(self) -> None:
        self._owner.leave_party()

    def on_interrupted(self) -> None:
        if self.round.is_real_time:  # in turns, the player may well be chatting with the friend
            super().on_interrupted()

    def on_press(self, press: Press) -> bool:
        return not self.round.result and super().on_press(press)

    def on_intent(self, intent: Intent) -> None:
        if intent.command == LEAVE and self.session.party.is_cut:  # the ending is yet to be agreed
            self.commands()[LEAVE].callback()

    def on_step(self, before: Any, after: Any) -> None:
        super().on_step(before, after)
        self.ui.redraw()

    def poll(self) -> float | None:
        session = self.session
        wait = session.advance()
        self.caption.waiting = session.waiting
        self._follow_countdown()
        advisers = session.advisers
        shown = session.waiting, session.countdown, advisers.hint.is_thinking, [*advisers.advice]
        if shown != self._shown:
            self._shown = shown
            self.ui.redraw()
        self._owner.follow_party()
        return wait

    def advance_session(self) -> None:
        """Leave that to `poll`, which looks far more often than there is anything to draw."""

    def layout(self, view: Viewport) -> Node:
        tree = super().layout(view)
        if self.ui.screens[-1] is not self:
            return tree
        party = self.session.party
        key = self.ui.key_for(LEAVE)
        if party.is_cut:
            title = tr("No connection")
            words = tr("The game will go on by itself. Or press {key} to save and leave.", key=key)
        elif party.paused and self.round.is_real_time:
            title = tr("Paused")
            words = tr("The game will go on when everyone is back.")
        else:
            return tree
        return tree._replace(children=[*tree.children, self._banner(view, title, words)])

    def _banner(self, view: Viewport, title: str, words: str) -> Node:
        """Return a notice over the board. A dialog would take the keys meant for the game."""
        board = self.areas.board
        width = min(BANNER_WIDTH, board.w) - 2 * BANNER_MARGIN
        heading = fit_title(view, title, width)
        words_height = view.height(words, width)
        inside = board.centred(width, heading.height + 4 + words_height)
        frame = inside.inset(-BANNER_MARGIN)
        children = [
            shape(frame.inset(2), edge="wall"),
            heading.layout(inside._replace(h=heading.height), "title", "centre"),
            paragraph(
                view,
                inside._replace(y=inside.bottom - words_height, h=words_height),
                words,
                align="centre",
            ),
        ]
        return Node(Role.GROUP, frame, children=children, style=Style("panel", "wall"))

    def _follow_countdown(self) -> None:
        count = self.session.countdown
        if count == self.countdown.count:
            return
        self.countdown.count = count
        if count:
            self._beep(COUNTDOWN_TUNE)
        else:
            self.input.use_held_controls()  # their keys went down during the countdown
