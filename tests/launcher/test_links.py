"""Links between two arcades, through real servers on loopback."""

import socket
import subprocess
import sys
import time
from functools import partial
from itertools import count
from unittest import mock

import ifaddr
import pytest
from hypothesis import given
from hypothesis import strategies as st
from wormhole.cli import public_relay

from internals import (
    UserError,
    addresses,
    codes,
    conversation,
    home_network,
    introduction,
    link,
    meeting,
)
from network.loopback import LOOPBACK, local_server, neighbouring_sockets
from network.proxy import Proxy
from samples import ROOT, clock_offset_by, run, write

PATIENCE = 30


@pytest.fixture(autouse=True)
def links_are_closed_and_log_nothing(home, monkeypatch, request):
    if "server" in request.fixturenames:
        request.getfixturevalue("server")  # so that it stops after the links
    opened = []

    def remember(make, *arguments):
        opened.append(make(*arguments))
        return opened[-1]

    for name in ("invite", "invite_nearby", "join"):
        monkeypatch.setattr(meeting, name, partial(remember, getattr(meeting, name)))
    yield
    for each in opened:
        each.close()
    assert all(each.finished.wait(PATIENCE) for each in opened)
    log = home / "typein.log"
    assert not log.exists() or "network's thread" not in log.read_text(encoding="utf-8")


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(introduction, "PATIENCE_SECONDS", 2)


def next_event(side):
    return side.events.get(timeout=PATIENCE)


def meet(host_server="", guest_server=""):
    host = meeting.invite({"name": "Ada"}, host_server)
    return host, join(host, next_event(host).code, guest_server)


def join(host, code, server=""):
    guest = meeting.join(code, {"name": "Zoë"}, server)
    assert next_event(host) == link.Joined({"name": "Zoë"})
    assert next_event(guest) == link.Joined({"name": "Ada"})
    return guest


def last_event(side):
    while not isinstance(event := next_event(side), link.Ended):
        pass
    return event


def messages(side, number):
    """Return so many messages, passing over any cuts."""
    received = []
    while len(received) < number:
        event = next_event(side)
        assert not isinstance(event, link.Ended), event
        if isinstance(event, link.Received):
            received.append(event.message)
    return received


def numbered(*span):
    return [{"n": n} for n in range(*span)]


# Meeting


def test_friends_meet_by_a_code_and_all_that_was_sent_arrives_before_the_goodbye(server):
    host = meeting.invite({"name": "Ada"}, server.replace(LOOPBACK, "localhost"))
    host.send({"early": True})
    code = next_event(host).code
    guest = join(host, f"  {code.upper().replace('-', ' ')}\r\n")
    assert messages(guest, 1) == [{"early": True}]
    sent = [*numbered(50), {"text": "é" * 100_000}]
    for message in sent:
        guest.send(message)
    guest.close()
    assert messages(host, len(sent)) == sent
    assert next_event(host) == link.Ended("Your friend has left.", friend_left=True)


def test_nearby_needs_no_server_and_listens_only_while_it_is_open():
    hosts = [meeting.invite_nearby({"name": "Ada"}) for _ in range(3)]
    invitations = [next_event(host).code for host in hosts]
    guests = [join(host, code) for host, code in zip(hosts, invitations, strict=True)]
    hosts[1].send({"last": "word"})
    hosts[1].close()
    assert messages(guests[1], 1) == [{"last": "word"}]
    assert next_event(guests[1]).friend_left
    assert hosts[1].finished.wait(PATIENCE)
    late = meeting.join(invitations[1], {}, "")
    assert "friend's computer does not answer" in next_event(late).reason


def test_wrong_words_spend_the_code_and_both_are_told(server):
    host = meeting.invite({}, "")
    guest = meeting.join(next_event(host).code + "s", {}, "")
    assert "Ask your friend for a new one" in next_event(guest).reason
    assert "Invite your friend again" in next_event(host).reason


def test_a_wrong_number_is_given_up_but_the_invitation_waits_on(server, impatient, monkeypatch):
    host = meeting.invite({"name": "Ada"}, "")
    code = next_event(host).code
    assert "Check its number" in next_event(meeting.join(f"99{code}", {}, "")).reason
    monkeypatch.setattr(introduction, "PATIENCE_SECONDS", PATIENCE)
    join(host, code)


def test_a_server_that_refuses_is_named():
    assert f"{meeting.server_name('')} does not answer" in next_event(meeting.invite({}, "")).reason


@pytest.mark.slow
def test_a_server_that_says_nothing_is_named(impatient):
    with socket.create_server((LOOPBACK, 0)) as silent:
        address = f"{LOOPBACK}:{silent.getsockname()[1]}"
        for side in (meeting.invite({}, address), meeting.join("7-indigo-wallet", {}, address)):
            assert f"{address} does not answer" in next_event(side).reason


@pytest.mark.slow
def test_a_blocked_relay_is_named_and_no_other_is_tried(impatient, server):
    """The guest's relay port is closed. The host suggests its own, which is open."""
    with Proxy(server) as proxy:
        proxy.block_relay()
        host = meeting.invite({}, server)
        guest = meeting.join(next_event(host).code, {}, proxy.address)
        assert "firewall" in next_event(guest).reason
        assert "firewall" in next_event(host).reason


def test_without_the_library_only_this_is_lost(typein, monkeypatch):
    monkeypatch.setitem(sys.modules, introduction.__name__, None)
    assert "needs magic-wormhole" in next_event(meeting.invite({}, "")).reason
    assert "needs magic-wormhole" in typein("server", "--listen", f"{LOOPBACK}:4000").refusal


def test_the_library_is_not_loaded_until_it_is_wanted():
    program = "import runpy, sys; sys.modules['twisted'] = sys.modules['wormhole'] = None; runpy.run_module('typein', run_name='__main__')"
    assert b"Mad Bomber" in subprocess.check_output([sys.executable, "-c", program, "list"])


# Cuts


@pytest.mark.parametrize("silently", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_messages_cross_a_cut_in_order_and_once_each(server, silently):
    with Proxy(server, delay=0.01, jitter=0.01) as proxy:
        host, guest = meet(server, proxy.address)
        for message in numbered(100):
            host.send(message)
            guest.send(message)
        assert messages(host, 1) == messages(guest, 1) == numbered(1)
        proxy.cut(silently)
        before = {}
        for side in (host, guest):
            before[side] = [
                event.message for event in iter(lambda s=side: next_event(s), link.Cut())
            ]
            side.send({"n": 100})
        proxy.mend()
        for side in (host, guest):
            assert next_event(side) == link.Back()
            assert before[side] + messages(side, 100 - len(before[side])) == numbered(1, 101)
        guest.close()
        assert next_event(host).friend_left


def cross_a_cut(server, change_clock):
    with Proxy(server) as proxy:
        host, guest = meet(server, proxy.address)
        change_clock()
        proxy.cut()
        assert next_event(guest) == link.Cut()
        proxy.mend()
        guest.send({"n": 0})
        assert messages(host, 1) == numbered(1)


def test_friends_meet_again_although_their_clocks_no_longer_agree(server, monkeypatch):
    readings = count(time.time(), 60)
    cross_a_cut(server, lambda: monkeypatch.setattr(time, "time", lambda: next(readings)))


@pytest.mark.skipif(sys.platform != "linux", reason="it needs faketime")
def test_a_link_goes_on_when_the_clock_is_put_back(tmp_path, internals_on_path):
    offset = write(tmp_path / "offset", "+0")
    program = f"""if True:
        import pathlib, runpy, sys
        sys.path.append({str(ROOT / "scripts")!r})
        tests = runpy.run_path({__file__!r})
        put_back = lambda: pathlib.Path({str(offset)!r}).write_text("-3600")
        with tests["local_server"]() as server:
            tests["cross_a_cut"](server, put_back)"""
    run(sys.executable, "-c", program, env=clock_offset_by(offset), timeout=90)
    assert offset.read_text() == "-3600"


@pytest.mark.slow
def test_a_network_that_keeps_failing_loses_nothing(server):
    with Proxy(server, delay=0.05, jitter=0.04) as proxy:
        host, guest = meet(server, proxy.address)
        for message in numbered(20):  # so that cuts fall at every stage of rejoining
            host.send(message)
            guest.send(message)
            time.sleep(message["n"] / 10)
            proxy.cut(silently=message["n"] % 3 == 0)
            time.sleep(0.1)
            proxy.mend()
        assert messages(host, 20) == messages(guest, 20) == numbered(20)


@pytest.mark.slow
def test_an_invitation_outlives_a_cut(server):
    with Proxy(server) as proxy:
        host = meeting.invite({"name": "Ada"}, proxy.address)
        code = next_event(host).code
        proxy.cut()
        proxy.mend()
        join(host, code, server)


def test_a_cut_that_never_mends_ends_the_link(monkeypatch):
    monkeypatch.setattr(conversation, "LONGEST_CUT_SECONDS", 0.1)
    with local_server() as address:
        host, guest = meet(address, address)
    for side in (host, guest):
        assert next_event(side) == link.Cut()
        assert next_event(side) == link.Ended("The connection to your friend did not come back.")


# Limits


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"not JSON", "cannot read"),
        (b"\xff\xfe", "cannot read"),
        (b"[1]", "cannot read"),
        (b'{"n": NaN}', "cannot read"),
        (b'{"n": 1e999}', "cannot read"),
        (b'{"n": ' + b"9" * 5000 + b"}", "cannot read"),
        (b'{"n": ' + b"[" * 40 + b"]" * 40 + b"}", "cannot read"),
        (b"[" * 100_000, "cannot read"),
        (b" " * 2 * link.LARGEST_MESSAGE, "more than any game needs"),
    ],
    ids=lambda value: repr(value[:12]),
)
def test_a_friend_who_sends_what_is_no_message_ends_the_link(server, monkeypatch, data, words):
    host, guest = meet()
    monkeypatch.setattr(meeting, "encode", lambda message: data)
    guest.send({})
    assert words in next_event(host).reason


def test_a_greeting_must_be_a_table(server):
    host = meeting.invite({}, "")
    meeting.join(next_event(host).code, ["a list"], "")
    assert "cannot read" in next_event(host).reason


def test_a_flood_ends_the_link_but_our_own_pace_never_does(server, monkeypatch):
    monkeypatch.setattr(conversation, "RATE", 200_000)
    monkeypatch.setattr(conversation, "BURST_SECONDS", 0.5)
    host, guest = meet()
    for message in numbered(120):
        guest.send(message)
    assert messages(host, 120) == numbered(120)

    host = meeting.invite({"name": "Ada"}, "")
    code = next_event(host).code
    monkeypatch.setattr(conversation, "RATE", 10**12)
    guest = join(host, code)
    for message in numbered(1000):
        guest.send(message)
    assert "more than any game needs" in last_event(host).reason


def test_messages_that_a_friend_never_takes_do_not_pile_up():
    events = []
    side = conversation.Conversation(events.append, is_host=True)
    for _ in range(20_000):
        side.send(b"{}")
    assert events == []
    side.send(b"{}")
    assert "more than any game needs" in events[0].reason


def test_too_large_a_message_is_refused_before_it_is_sent():
    with pytest.raises(UserError, match="too large"):
        meeting.invite({}, "").send({"text": "x" * link.LARGEST_MESSAGE})


# Codes and addresses


@pytest.mark.parametrize(
    "text",
    [
        "7-indigo-wallet",
        " 7 Indigo WALLET\r\n",
        "\ufeff“7–indigo—wallet”.",
        "7indigo\u00a0wallet",
        "７-índigo-wallet",
    ],
)
def test_a_code_is_read_however_it_was_typed(text):
    assert codes.read_code(text) == ("7-indigo-wallet", None)
    assert codes.looks_like_code(text) and not codes.is_nearby(text)


@pytest.mark.parametrize(
    "text", ["", "indigo-wallet", "7-indigo", "7-a-b-c", "7-indigo-wallet" * 99]
)
def test_other_text_is_no_code(text):
    assert not codes.looks_like_code(text)
    assert "not a code" in next_event(meeting.join(text, {}, "")).reason


@given(
    st.sampled_from(["192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12", "100.64.0.0/10"]).flatmap(
        lambda network: st.ip_addresses(network=network)
    ),
    st.sampled_from(codes.NEARBY_PORTS),
    st.data(),
)
def test_a_nearby_code_holds_its_address_and_any_wrong_digit_is_noticed(address, port, data):
    code = codes.Code("7-indigo-wallet", addresses.Server.at(str(address), port))
    text = codes.write_code(code)
    assert codes.is_nearby(text) and codes.read_code(text) == code
    place = data.draw(st.sampled_from([i for i, sign in enumerate(text) if i and sign.isdigit()]))
    digit = data.draw(st.sampled_from("0123456789".replace(text[place], "")))
    with pytest.raises(UserError, match="digit"):
        codes.read_code(text[:place] + digit + text[place + 1 :])


def test_a_nearby_code_is_short_at_home_and_never_leads_to_the_internet():
    def written(host):
        return codes.write_code(codes.Code("7-indigo-wallet", addresses.Server.at(host, 24000)))

    assert written("192.168.1.23") == "7-indigo-wallet-2790-012"
    with pytest.raises(UserError):
        codes.read_code(written("1.2.3.4"))


@pytest.mark.parametrize("address", ["0.0.0.0", "1.2.3.4", "224.0.0.1", "::1", "kitchen"])
def test_nearby_is_only_for_a_home_network(address):
    with pytest.raises(UserError, match="not an address on a home network"):
        home_network.nearby_address(address)


@pytest.fixture
def home_address(monkeypatch):
    """Return a function that finds the address of a computer with a made-up network."""
    monkeypatch.delenv("TYPEIN_NEARBY")

    def find(outgoing, addresses_by_adapter):
        adapters = [ifaddr.Adapter("lo", "lo", [ifaddr.IP(LOOPBACK, 8, "")])]
        for name, text in addresses_by_adapter.items():
            address, prefix = text.split("/")
            entries = [ifaddr.IP(("fe80::1", 0, 2), 64, ""), ifaddr.IP(address, int(prefix), "")]
            adapters.append(ifaddr.Adapter(name, name, entries))
        system = mock.MagicMock()
        system.socket.return_value.__exit__.return_value = False
        probe = system.socket.return_value.__enter__.return_value
        probe.getsockname.side_effect = [(outgoing, 5000)] if outgoing else OSError
        monkeypatch.setattr(home_network, "socket", system)
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
        found = home_network.nearby_address("")
        system.socket.assert_called_once_with(system.AF_INET, system.SOCK_DGRAM)
        assert [name for name, *_ in probe.method_calls] == ["connect", "getsockname"]
        return str(found)

    return find


@pytest.mark.parametrize("name", ["wlan0", "br-lan", "Hyper-V Virtual Ethernet Adapter"])
def test_the_home_address_is_the_one_that_the_system_would_send_from(home_address, name):
    adapters = {"eth1": "10.0.0.5/24", name: "192.168.1.23/24"}
    assert home_address("192.168.1.23", adapters) == "192.168.1.23"


@pytest.mark.parametrize(
    ("vpn", "prefix"),
    [
        ("tun0", 24),
        ("wg0", 24),
        ("utun4", 16),
        ("TAP-Windows Adapter V9", 24),
        ("WireGuard Tunnel", 24),
        ("Cisco AnyConnect Virtual Miniport Adapter for Windows x64", 22),
        ("Office", 32),
    ],
)
def test_a_vpn_does_not_change_the_home_address(home_address, vpn, prefix):
    adapters = {
        vpn: f"10.8.0.2/{prefix}",
        "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1/24",
        "docker0": "172.17.0.1/16",
        "Realtek PCIe GbE Family Controller": "169.254.7.7/16",
        "Intel(R) Wi-Fi 6 AX201 160MHz": "192.168.1.23/24",
    }
    assert home_address("10.8.0.2", adapters) == "192.168.1.23"


def test_a_home_network_needs_no_way_to_the_internet(home_address):
    assert home_address(None, {"wlan0": "10.42.0.1/24"}) == "10.42.0.1"
    with pytest.raises(UserError, match="not on a network"):
        home_address(None, {"docker0": "172.17.0.1/16", "bridge100": "192.168.64.1/24"})


def test_a_computer_that_is_straight_on_the_internet_has_no_home_address(home_address):
    with pytest.raises(UserError, match="not an address on a home network"):
        home_address("1.2.3.4", {"eth0": "1.2.3.4/24", "lxdbr0": "10.7.0.1/24"})


def test_the_default_server_is_the_librarys_but_not_in_the_tests(monkeypatch):
    assert meeting.server_name("").startswith(LOOPBACK) and not meeting.is_public("")
    monkeypatch.delenv("TYPEIN_SERVER")
    assert meeting.is_public("") and meeting.server_name("") == "relay.magic-wormhole.io"
    assert f"ws://{addresses.PUBLIC.mailbox}/v1" == public_relay.MAILBOX_RELAY
    assert f"tcp:{addresses.PUBLIC.relay}" == public_relay.TRANSIT_RELAY


# The setting and the command


def test_the_setting_takes_only_a_host_and_a_port(typein):
    assert typein("config", "get", "network.server").json == ""
    assert typein("config", "set", "network.server", " Club.Example.org:4000 ").status == 0
    assert typein("config", "get", "network.server").json == "club.example.org:4000"
    for wrong in ("club", "4000", "club:0", "club:65535", "ws://club:4000/v1", "a:1:interface=b"):
        assert "name and port" in typein("config", "set", "network.server", wrong).refusal


def test_a_clubs_server_brings_friends_together(typein):
    mailbox, relay = neighbouring_sockets()
    address = f"{LOOPBACK}:{mailbox.getsockname()[1]}"
    mailbox.close()
    with relay:
        relay.listen()
        assert "cannot listen" in typein("server", "--listen", address).refusal
    command = [sys.executable, "-m", "typein", "server", "--listen", address]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as club:
        try:
            assert address in club.stdout.readline()
            host, guest = meet(address, address)
            host.close()
            assert next_event(guest).friend_left
        finally:
            club.terminate()


@pytest.mark.slow
def test_a_program_that_ends_says_goodbye(internals_on_path):
    program = "from internals import meeting; host = meeting.invite_nearby({}); print(host.events.get().code, flush=True); host.events.get(); host.send({'n': 0})"
    with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE) as host:
        guest = meeting.join(host.stdout.readline().decode(), {}, "")
        assert messages(guest, 1) == numbered(1)
        assert next_event(guest).friend_left
