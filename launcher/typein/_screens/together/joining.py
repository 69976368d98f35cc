"""The guest's screens: typing a friend's code, and waiting to be seated."""

from collections.abc import Sequence
from functools import partial

from typein._base import values
from typein._base.errors import UserError
from typein._base.i18n import tr, untranslated
from typein._install.classify import read_variant
from typein._install.file_kinds import Origin
from typein._net import codes, meeting
from typein._plugins.player_names import known_spelling
from typein._screens.navigator import Navigator
from typein._screens.services import Services
from typein._screens.shop.installing import Installer, describe_variant
from typein._screens.together.lobby import POLL_SECONDS, code_row, whose_server
from typein._screens.together.play import SharedPlay
from typein._store.people import JOINING_NAME, People
from typein._together.guest import Guest
from typein._together.messages import GREETING
from typein._ui.dialogs import Progress
from typein._ui.events import Action
from typein._ui.key_bar import Hint
from typein._ui.page import Page
from typein._ui.rows import Button, Row, gap
from typein._ui.text_edit import TextEdit

LONGEST_SHOWN = 50  # characters of a code


class JoinPage(Page):
    """Asks for a code and a name. Nothing connects until the player chooses Join."""

    title = untranslated("Join a friend")

    def __init__(
        self, services: Services, navigator: Navigator, installer: Installer, code: str, name: str
    ) -> None:
        super().__init__(services.ui)
        self.guest: Guest | None = None  # of the latest try
        self._services = services
        self._navigator = navigator
        self._installer = installer
        self._server = services.arcade.settings.get("network", "server")
        self._whose_server = whose_server(self._server)
        self._known_names: list[str] = []
        self._name = name or services.memory.recall(JOINING_NAME, values.single_line, "")
        self._code = code.lstrip()
        end = len(self._code)
        self.edits[0] = TextEdit(self._code, end, end)  # so that typing goes on

    def open(self) -> None:
        self._known_names = People(self._services.arcade, self._services.storage).everyone()
        if self.ui.screens and isinstance(self.ui.screens[-1], JoinPage):  # a code was pasted on it
            self.ui.screens[-1].close()
        super().open()

    def rows(self) -> Sequence[Row]:
        code = self.edits[0].text if 0 in self.edits else self._code
        server = self._whose_server
        if codes.is_nearby(code):
            server = tr("This code is for one network. Your friend's computer is the server.")
        rows = [
            Row(tr("Type or paste the code that your friend sees, such as 7-indigo-wallet.")),
            gap(),
            Row(tr("Code"), self._code, self.join, edit=self._set_code, height=20),
            Row(tr("Your name"), self._name, self.join, edit=self._set_name, height=20),
            gap(),
        ]
        if code.strip():  # again, and large enough to check against the telephone
            shown = "-".join(code[:LONGEST_SHOWN].replace("-", " ").lower().split())
            return [*rows, code_row(self, shown, 1 / 4), gap(3), Row(server, ink="dim")]
        advice = tr("To invite, start a game, and choose A friend elsewhere under Who plays.")
        return [*rows, Row(server, ink="dim"), gap(), Row(advice, ink="dim")]

    def buttons(self) -> Sequence[Button]:
        return [Button(tr("Join"), self.join), Button(tr("Paste"), self._paste), *super().buttons()]

    def hints(self, row: Row | None) -> Sequence[Hint]:
        return [*self.moving_hints(row), Hint(Action.ACCEPT, tr("Join") if row else tr("Choose"))]

    def join(self) -> None:
        self.commit_all()
        codes.read_code(self._code)  # which refuses a slip of the finger without connecting
        self._services.memory.remember(JOINING_NAME, self._name or None)
        link = meeting.join(self._code, GREETING, self._server)
        self.guest = Guest(self._services.arcade.registry, link, self._name)
        _JoiningDialog(self, self._services, self._navigator, self._installer, self.guest).open()

    def _set_code(self, typed: str) -> None:
        self._code = typed.strip()

    def _set_name(self, typed: str) -> None:
        name = values.single_line(typed) if typed.strip() else ""
        self._name = known_spelling(name, self._known_names)

    def _paste(self) -> None:
        copied = self.ui.clipboard()
        if not codes.looks_like_code(copied):
            raise UserError(
                tr("Select the code in the message that you were sent, copy it, and try again.")
            )
        self.edits.pop(0, None)
        self._set_code(" ".join(copied.split()))
        self.move_to(0)


class _JoiningDialog(Progress):
    """Waits for a seat, and asks about a variant. A failure shows on the page, beside the code."""

    def __init__(
        self,
        page: JoinPage,
        services: Services,
        navigator: Navigator,
        installer: Installer,
        guest: Guest,
    ) -> None:
        super().__init__(services.ui, tr("Joining"))
        self._page = page
        self._services = services
        self._navigator = navigator
        self._installer = installer
        self._guest = guest

    def on_closed(self) -> None:
        if not self._guest.round or self._page in self.ui.screens:
            self._guest.leave()

    def poll(self) -> float:
        self._guest.poll()
        return POLL_SECONDS

    def advance(self) -> float | None:
        guest = self._guest
        if guest.ending:
            self.close()
            raise UserError(guest.ending)
        if guest.round:
            self._page.close()
            SharedPlay(self._services, self._navigator, guest, guest.round.game).play_shared()
        self.title = guest.offer.title if guest.offer else tr("Joining")
        self.status = tr("Waiting for the other players…") if guest.game else tr("Connecting…")
        return POLL_SECONDS

    def rows(self) -> Sequence[Row]:
        guest = self._guest
        if not (guest.is_offered_variant and guest.base_game):
            return super().rows()
        invitation = tr("Your friend invites you to a game that you do not have.")
        return [Row(invitation), gap(), Row(describe_variant(guest.base_game))]

    def buttons(self) -> Sequence[Button]:
        guest = self._guest
        if not (guest.is_offered_variant and guest.base_game):
            return super().buttons()
        return [
            Button(tr("Install and play"), self._install),
            Button(tr("Only play"), partial(guest.accept, guest.base_game)),
            *super().buttons(),
        ]

    def _install(self) -> None:
        offer = self._guest.offer
        assert offer
        variant = read_variant(offer.variant, Origin(offer.title))
        self._installer.install_to_play(variant, self._guest.accept)
