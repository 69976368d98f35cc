"""The host's pages: where the friends are, and then a code for each of them."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from typein._base.i18n import tr, untranslated
from typein._graphics.scene import Box
from typein._net import meeting
from typein._net.link import Link
from typein._play.round import Player, Round
from typein._plugins.player_names import display_name, placeholder_names
from typein._screens.navigator import Navigator
from typein._screens.services import Services
from typein._screens.together.lobby import POLL_SECONDS, code_row, whose_server
from typein._screens.together.play import SharedPlay
from typein._store.people import People
from typein._store.save_file import SaveFile
from typein._together.host import Friend, Host
from typein._together.messages import GREETING
from typein._ui.node import Callback, Node, Role, Style
from typein._ui.page import Page
from typein._ui.rows import Button, Chip, Row, gap
from typein._ui.screen import Ui
from typein._ui.viewport import Viewport
from typein._ui.widgets import fit_title

LARGE_BUTTON_HEIGHT = 26


class WherePage(Page):
    """Asks how to meet the friends of a new or a saved round. Nothing connects until then."""

    def __init__(
        self, services: Services, navigator: Navigator, round_: Round, save_file: SaveFile | None
    ) -> None:
        super().__init__(services.ui)
        self._services = services
        self._navigator = navigator
        self._round = round_
        self._save_file = save_file
        self._server = services.arcade.settings.get("network", "server")
        self._whose_server = whose_server(self._server)

    @property
    def heading(self) -> str:
        return tr("Go on together") if self._save_file else tr("Where is your friend?")

    def rows(self) -> Sequence[Row]:
        nearby = tr(
            "For the same home or Wi-Fi, even with no internet. Your computer is the server."
        )
        rows = [
            _large_button(tr("Invite over the internet"), self.invite_far),
            *_details(self._whose_server),
            _large_button(tr("Invite on this network"), self.invite_nearby),
            *_details(nearby),
        ]
        if self._save_file:
            advice = tr("One of you invites, and the other joins with the new code.")
            return [Row(advice), gap(4), *rows, _large_button(tr("Join a friend"), self._join)]
        if len(self._round.people) == 1:
            rows.append(Row(tr("Your name"), self._own_name, edit=self._rename))
        return rows

    def buttons(self) -> Sequence[Button]:
        if self._save_file and self._round.game.config.hidden_information:
            return super().buttons()  # playing the friend's seat here would show their secrets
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

    @property
    def _own_name(self) -> str:
        """The name of the first person here, if they have given one."""
        names = [self._round.players[seat].name for seat in self._round.people]
        placeholders = placeholder_names([self._round.game])
        return next((name for name in names if name not in placeholders), "")

    def _rename(self, typed: str) -> None:
        game = self._round.game
        (seat,) = self._round.people
        people = People(self._services.arcade, self._services.storage)
        name = people.stored_name(game, typed) if typed.strip() else game.config.seats[seat].name
        people.seat(game, seat, name)
        self._round.players[seat] = Player(name)

    def _join(self) -> None:
        self.close()
        self._navigator.join_friend(name=self._own_name)

    def _invite(self, new_link: Callable[[], Link], server_note: str) -> "InvitationPage":
        host = Host(self._services.arcade.registry, self._round)
        mode = SharedPlay(self._services, self._navigator, host, self._round.game)
        begin = partial(self._leave_for, partial(mode.play_shared, self._save_file))
        page = InvitationPage(self.ui, host, self._round, new_link, server_note, begin)
        page.open()
        return page

    def _leave_for(self, go_on: Callback) -> None:
        self.close()
        go_on()

    def _play_here(self) -> None:
        self._round.elsewhere = frozenset()
        self._navigator.play_round(self._round, self._save_file)


def _large_button(label: str, choose: Callback) -> Row:
    def layout(view: Viewport, box: Box, has_focus: bool) -> Node:
        title = fit_title(view, label, box.w - 8)
        words = title.layout(box, "paper" if has_focus else "ink", "centre")
        style = Style(fill="accent") if has_focus else Style(edge="wall")
        return Node(Role.GROUP, box, children=[words], style=style)

    return Row(label, callback=choose, layout=layout, height=LARGE_BUTTON_HEIGHT)


def _details(words: str) -> list[Row]:
    return [gap(2), Row(words, ink="dim", centred=True), gap(5)]


class InvitationPage(Page):
    """Shows each friend's code, and how far they have come. It begins the game once all are in."""

    title = untranslated("Invite a friend")

    def __init__(
        self,
        ui: Ui,
        host: Host,
        round_: Round,
        new_link: Callable[[], Link],
        server_note: str,
        begin: Callback,
    ) -> None:
        super().__init__(ui)
        self.host = host
        self.on_code: Callable[[str], object] = lambda code: None
        self._round = round_
        self._new_link = new_link
        self._server_note = server_note
        self._begin = begin
        self._shown: object = None
        self._has_begun = False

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
        return POLL_SECONDS

    def advance(self) -> None:
        if self.host.round:
            self._has_begun = True
            self._begin()
        self.error = self.host.ending

    def rows(self) -> Sequence[Row]:
        rows = [row for seat in self.host.friends for row in self._rows_of(seat)]
        if not all(friend.problem or friend.has_joined for friend in self.host.friends.values()):
            steps = (
                tr("Read the code to your friend, or send it in a message."),
                tr("They open Type-In Arcade, choose Join a friend, and type it."),
                tr("{title} begins on both screens.", title=self._round.game.title),
            )
            rows += [Row(f"{number}. {step}") for number, step in enumerate(steps, 1)]
        return [*rows, gap(), Row(self._server_note, ink="dim")]

    def buttons(self) -> Sequence[Button]:
        return [Button(tr("Cancel"), self.cancel)]

    def _rows_of(self, seat: str) -> Iterator[Row]:
        friend = self.host.friends[seat]
        status = _status(friend)
        if len(self.host.friends) > 1:
            status = f"{self._whose_code(seat)} · {status}"
        if friend.problem:
            yield Row(status, ink="danger")
            yield gap(3)
            yield Row(tr("Invite again"), "▶", partial(self._invite, seat), bold=True)
        elif friend.has_joined:
            yield Row(status, ink="good")
        else:
            copy = partial(self._copy, friend)
            if friend.code:  # it takes the focus, and so stays in view in a small window
                row = code_row(self, friend.code, 1 / (1 + 3 * len(self.host.friends)))
                yield row._replace(callback=copy)
                yield gap(3)
            yield Row(status, chips=[Chip(tr("Copy the code"), copy)])
        yield gap()

    def _whose_code(self, seat: str) -> str:
        """Return a seat's label or, in a game that is continued, the name of whoever had it."""
        game = self._round.game
        if self._round.step:
            return display_name(game, self._round.players[seat].name)
        return game.config.seats[seat].label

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
