"""The `server` command, which lets the members of a club meet without the public servers."""

import time
from argparse import Namespace

from typein._cli.output import say
from typein._net import meeting
from typein._net.addresses import Server, read_address


def serve(args: Namespace) -> None:
    """Run a mailbox and a relay until the command is interrupted."""
    server = Server.at(*read_address(args.listen))
    with meeting.serving(server):
        say(f"The mailbox is on {server.mailbox}, and the relay on {server.relay}.")
        name = "THIS-COMPUTER" if server.mailbox.host == "0.0.0.0" else server.mailbox.host
        say(f"Each player sets network.server to {name}:{server.mailbox.port}. Ctrl+C stops it.")
        while True:
            time.sleep(3600)  # on Windows, Ctrl+C cannot end a wait for an event
