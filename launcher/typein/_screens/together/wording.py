"""What the host's and the guest's screens both say."""

from typein._base.i18n import tr
from typein._net import meeting

LOBBY_POLL_SECONDS = 0.05


def whose_server(server: str) -> str:
    """Say whose server the setting `network.server` comes down to."""
    name = meeting.server_name(server)
    if meeting.is_public(server):
        return tr(
            "You meet at {server}, which a volunteer runs. It sees your addresses, but cannot "
            "read your game.",
            server=name,
        )
    return tr("You meet at {server}. Both of you must have that server in Settings.", server=name)
