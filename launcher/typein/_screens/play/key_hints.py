"""What the key bar offers while a round is played."""

from collections.abc import Callable, Collection, Mapping
from functools import partial
from typing import NamedTuple

from typein._base.i18n import tr
from typein._graphics.frame import Frame
from typein._screens.board_view import CURSOR_STEPS, BoardView
from typein._store.controls import LEAVE, Keymap, main_key, plain_key
from typein._store.session import Session
from typein._ui.key_bar import Hint
from typein._ui.rows import Button

LEFT_COMMANDS = "help", "hint", "new", "overlay", "undo"  # the most wanted first: not all may fit
RIGHT_COMMANDS = "pause", LEAVE


class CommandHints(NamedTuple):
    """The hints for the launcher's commands, at either end of the key bar."""

    left: list[Hint]
    right: list[Hint]


class UsableControls:
    """Finds the controls that can play a move, once for each position in which a person may move.

    Through an animation or a bot's turn the answer stays as it was, and in real time it is every
    control, so that the key bar does not flicker.
    """

    def __init__(self, session: Session, board: BoardView) -> None:
        self._session = session
        self._board = board
        self._controls = session.round.game.config.controls
        self._state: object = None  # for which `names` was worked out
        self._viewer: str | None = None
        self.names: Collection[str] = self._controls

    def update(self) -> None:
        round_ = self._session.round
        seat = self._session.seat
        viewer = self._board.camera.viewer
        if round_.is_real_time or viewer != self._viewer:
            self.names = self._controls
            self._state = None
            self._viewer = viewer
        if seat and not round_.is_real_time and round_.state is not self._state:
            frame = self._board.frame
            self.names = [name for name in self._controls if self._can_play(name, seat, frame)]
            self._state = round_.state

    def _can_play(self, name: str, seat_to_move: str, frame: Frame) -> bool:
        round_ = self._session.round
        control = self._controls[name]
        seat = control.seat or seat_to_move
        if seat not in round_.active or seat not in self._session.hot_seat.seats_in_control:
            return False
        if frame.picks and not control.move:  # it can pick a piece up
            return True
        offered = (moves[name] for _, moves in frame.targets.values() if name in moves)
        with round_.guard:
            legal = round_.engine.moves(round_.state, seat)
            return control.move in legal if control.move else any(move in legal for move in offered)


def play_hints(
    session: Session,
    keymap: Keymap,
    usable: Collection[str],
    use_control: Callable[[str], None],
    *,
    has_cursor: bool,
) -> list[Hint]:
    """Return hints for the game's usable controls or, if only bots play, for hurrying it on."""
    if not session.people:
        label = tr("Slow down") if session.live_round.hurried else tr("Speed up")
        return [Hint(main_key(keymap.skip), label, session.skip)]
    hints = []
    for name, keys in keymap.game.items():
        control = session.round.game.config.controls[name]
        is_for_a_person = control.seat in ("", *session.people)
        if name in usable and is_for_a_person and keys[:1] != ("middle-click",):
            on_click = None if control.release else partial(use_control, name)  # it cannot be held
            hints.append(Hint(plain_key(keys), control.label, on_click))
    if has_cursor and not _arrows_move_cursor(keymap):  # arrows go without saying
        cursor_keys = [main_key(keymap.launcher[direction]) for direction in CURSOR_STEPS]
        hints.append(Hint(" ".join(cursor_keys), tr("Move")))
    return hints


def command_hints(commands: Mapping[str, Button], keymap: Keymap, *, is_over: bool) -> CommandHints:
    """Return hints for the commands. Once the round is over, they cannot be clicked."""

    def hint(name: str) -> Hint:
        on_click = None if is_over else commands[name].callback
        return Hint(main_key(keymap.launcher[name]), commands[name].label, on_click)

    return CommandHints(
        left=[hint(name) for name in LEFT_COMMANDS if name in commands],
        right=[hint(name) for name in RIGHT_COMMANDS],
    )


def with_ctrl(hints: list[Hint]) -> list[Hint]:
    """Show each letter with Ctrl, which it needs while words are being typed.

    It is Ctrl on a Mac too, where Cmd+H would hide the window.
    """
    return [
        hint._replace(key=tr("Ctrl+") + hint.key)
        if isinstance(hint.key, str) and len(hint.key) == 1
        else hint
        for hint in hints
    ]


def _arrows_move_cursor(keymap: Keymap) -> bool:
    return all(
        keymap.launcher[direction][:1] in ((direction,), (f"pad-{direction}",))
        for direction in CURSOR_STEPS
    )
