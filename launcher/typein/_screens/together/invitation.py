"""The host's pages: where the friends are, and then a code for each of them."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from typein._base.i18n import tr, untranslated
from typein._graphics.scene import Box
from typein._net import meeting
from typein._net.link import Link
from typein._play.round import Round
from typein._plugins.loaded_game import LoadedGame
from typein._screens.navigator import Navigator
from typein._screens.services import Services
from typein._screens.together.play import SharedPlay
from typein._screens.together.wording import LOBBY_POLL_SECONDS, whose_server
from typein._store.save_file import SaveFile
from typein._together.host import Friend, Host
from typein._together.messages import GREETING
from typein._ui.node import Callback, Node, Role, Style
from typein._ui.page import Page
from typein._ui.rows import Button, Chip, Row, gap, heading
from typein._ui.screen import Ui
from typein._ui.viewport import LINE_HEIGHT, Viewport
from typein._ui.widgets import text

CODE_SIZES = 3, 2, 1  # times the usual size of letters
CODE_PADDING = 5


class WherePage(Page):
    """Asks how to meet the friends of a new or a saved round. Nothing connects until then."""

    def __init__(
        self, services: Services, navigator: Navigator, round_: Round, save_file: SaveFile | None
    ) -> None:
        """Make the page, or raise UserError if the round cannot be hosted."""
        super().__init__(services.ui)
        self._services = services
        self._navigator = navigator
        self._round = round_
        self._save_file = save_file
        self._server = services.arcade.settings.get("network", "server")
        self._whose_server = whose_server(self._server)
        self._new_host = partial(Host, services.arcade.registry, round_)
        self._new_host()  # which checks the seats

    @property
    def heading(self) -> str:
        return tr("Go on together") if self._save_file else tr("Where is your friend?")

    def rows(self) -> Sequence[Row]:
        rows = []
        if self._save_file:
            advice = tr("One of you invites, and the other joins with the new code.")
            rows += [Row(advice), gap()]
        rows += _way(tr("Invite over the internet"), self._whose_server, self.invite_far)
        rows += _way(
            tr("Invite on this network"),
            tr(
                "For the same home or Wi-Fi. This computer is the server, so no internet is needed."
            ),
            self.invite_nearby,
        )
        if self._save_file:
            join = partial(self._leave_for, self._navigator.join_friend)
            rows += _way(tr("Join a friend"), tr("If your friend has given you a code."), join)
        return rows

    def buttons(self) -> Sequence[Button]:
        buttons = [Button(tr("Play at this computer"), partial(self._leave_for, self._play_here))]
        if not self._save_file:
            options = partial(self._navigator.open_options, self._round.game)
            buttons.append(Button(tr("Who plays"), partial(self._leave_for, options)))
        return [*buttons, *super().buttons()]

    def invite_far(self) -> "InvitationPage":
        return self._invite(lambda: meeting.invite(GREETING, self._server), self._whose_server)

    def invite_nearby(self, address: str = "") -> "InvitationPage":
        note = tr("This computer is the server. If its firewall asks, let the arcade through.")
        return self._invite(lambda: meeting.invite_nearby(GREETING, address), note)

    def _invite(self, new_link: Callable[[], Link], server_note: str) -> "InvitationPage":
        host = self._new_host()
        mode = SharedPlay(self._services, self._navigator, host, self._round.game)
        begin = partial(self._leave_for, partial(mode.play_shared, self._save_file))
        page = InvitationPage(self.ui, host, self._round.game, new_link, server_note, begin)
        page.open()
        return page

    def _leave_for(self, go_on: Callback) -> None:
        self.close()
        go_on()

    def _play_here(self) -> None:
        self._round.elsewhere = frozenset()
        self._navigator.play_round(self._round, self._save_file)


def _way(label: str, details: str, choose: Callback) -> list[Row]:
    return [Row(label, "▶", choose, bold=True, height=20), Row(details, ink="dim"), gap(8)]


class InvitationPage(Page):
    """Shows each friend's code, and how far they have come. It begins the game once all are in."""

    title = untranslated("Invite a friend")
    _view: Viewport  # of the last layout

    def __init__(
        self,
        ui: Ui,
        host: Host,
        game: LoadedGame,
        new_link: Callable[[], Link],
        server_note: str,
        begin: Callback,
    ) -> None:
        super().__init__(ui)
        self.host = host
        self.on_code: Callable[[str], object] = lambda code: None
        self._game = game
        self._new_link = new_link
        self._server_note = server_note
        self._begin = begin
        self._shown: object = None
        self._has_begun = False
        self._code_room = 0

    def open(self) -> None:
        for seat in self.host.friends:
            self._invite(seat)
        super().open()

    def on_closed(self) -> None:
        if not self._has_begun:
            self.host.leave()

    def poll(self) -> float:
        without_code = [friend for friend in self.host.friends.values() if not friend.code]
        self.host.poll()
        for friend in without_code:
            if friend.code:
                self.on_code(friend.code)
        friends = [(friend.code, _status(friend)) for friend in self.host.friends.values()]
        shown = friends, self.host.round, self.host.ending
        if shown != self._shown:
            self._shown = shown
            self.ui.redraw()
        return LOBBY_POLL_SECONDS

    def advance(self) -> None:
        if self.host.round:
            self._has_begun = True
            self._begin()
        self.error = self.host.ending

    def prepare_layout(self, view: Viewport) -> None:
        self._view = view
        self._code_room = self.rows_width(view) - 4 * CODE_PADDING
        super().prepare_layout(view)

    def rows(self) -> Sequence[Row]:
        rows = [row for seat in self.host.friends for row in self._rows_of(seat)]
        advice = tr(
            "Read the code to your friend, or send it in a message. They open Type-In Arcade, "
            "choose Join a friend, and type it. Then {title} begins.",
            title=self._game.title,
        )
        return [*rows, Row(advice), gap(), Row(self._server_note, ink="dim")]

    def buttons(self) -> Sequence[Button]:
        return [Button(tr("Cancel"), self.cancel)]

    def _rows_of(self, seat: str) -> Iterator[Row]:
        friend = self.host.friends[seat]
        if len(self.host.friends) > 1:
            yield heading(self._game.config.seats[seat].label)
        if friend.problem:
            yield Row(friend.problem, ink="danger")
            yield Row(chips=[Chip(tr("Invite again"), partial(self._invite, seat))])
        elif friend.has_joined:
            yield Row(_status(friend), ink="good")
        else:
            if friend.code:
                yield self._code_row(friend.code)
            yield Row(
                _status(friend), chips=[Chip(tr("Copy the code"), partial(self._copy, friend))]
            )
        yield gap()

    def _code_row(self, code: str) -> Row:
        """Return a code in a frame, in the largest letters that leave room for the rest."""
        friend_count = len(self.host.friends)
        most_height = self._view.page.h // (2 + 2 * friend_count) if self._code_room else 0
        size, lines = 1, [code]
        for size in CODE_SIZES if self._code_room else ():
            room = self._code_room // size
            lines = _break_at_dashes(self._view, code, room)
            is_whole = all(self._view.width(line, bold=True) <= room for line in lines)
            if is_whole and size * LINE_HEIGHT * len(lines) <= most_height:
                break
        line_height = size * LINE_HEIGHT

        def layout(view: Viewport, box: Box, has_focus: bool) -> Node:
            frame = box._replace(h=box.h - 3)
            first = Box(frame.x, frame.y + CODE_PADDING, frame.w, line_height)
            children = [
                text(first._replace(y=y), line, "accent", "centre", bold=True, size=size)
                for line, y in zip(lines, range(first.y, frame.bottom, line_height), strict=False)
            ]
            return Node(Role.TEXT, frame, code, children=children, style=Style("panel", "wall"))

        height = line_height * len(lines) + 2 * CODE_PADDING + 3
        return Row(layout=layout, height=height, spoken=code.replace("-", ", "))

    def _invite(self, seat: str) -> None:
        self.host.invite(seat, self._new_link())

    def _copy(self, friend: Friend) -> None:
        if friend.code:
            self.ui.copy(friend.code)
            self.ui.toast(tr("The code is copied. Paste it into a message to your friend."))


def _status(friend: Friend) -> str:
    if friend.name:
        return tr("{name} is ready.", name=friend.name)
    if friend.has_joined and not friend.problem:
        return tr("Your friend is looking at the invitation…")
    return friend.problem or (tr("Waiting for your friend…") if friend.code else tr("Connecting…"))


def _break_at_dashes(view: Viewport, code: str, width: int) -> list[str]:
    lines = view.wrap(code.replace("-", "- "), width, bold=True)
    return [line.replace(" ", "") for line in lines]
