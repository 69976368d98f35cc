"""Playing with a friend elsewhere, with a window for each player."""

import json
import shutil
import subprocess

import pytest

from internals import Player, Round
from network.proxy import Proxy
from network.switchboard import NO_SUCH_CODE, meeting_in_memory
from pilot_marks import real_window
from pilots.headless import HeadlessPilot
from samples import EXAMPLES, TYPEIN, install_sample, link, write

SHORT_GAME = {"size": 3, "rules": "modern"}
# The host's and the guest's moves in turn, of which the last wins that game for the host.
WINNING_MOVES = "1 1", "1 2", "1 1"


class Table:
    """Windows that take turns to run, as if each were on a computer of its own."""

    def __init__(self, host, switchboard, tmp_path, monkeypatch):
        self.host = host
        self.switchboard = switchboard
        self.guests = []
        self._tmp_path = tmp_path
        self._monkeypatch = monkeypatch

    def new_guest(self, *examples):
        home = self._tmp_path / f"guest{len(self.guests)}"
        for example in examples:
            link(home, EXAMPLES / example)
        with self._monkeypatch.context() as patches:
            patches.setenv("TYPEIN_HOME", str(home))
            self.guests.append(HeadlessPilot().launch())
        return self.guests[-1]

    def wait(self, seconds=0.2):
        for _ in range(round(seconds / 0.05)):
            for window in (self.host, *self.guests):
                if window.is_open:
                    window.wait(0.05)

    def expect(self, window, words):
        for _ in range(100):
            if window.sees(words):
                return
            self.wait(0.1)
        pytest.fail(f"{words!r} never appeared. The screen reads: {window.text}")

    def invite(self, game="explosion", way="Invite over the internet", **options):
        self.host.launch().launcher.routes.casual_play(
            self.host.arcade.registry.game(game), options
        ).begin()
        self.host.click("▶ Start")
        self.host.click(way)
        self.wait()

    def join(self, guest, code=None, name="Ben"):
        guest.type(code or self.switchboard.codes[-1])
        guest.keys("Tab")
        guest.compose(name)
        guest.keys("Return")
        self.wait(0.4)
        return guest

    def begin(self, game="explosion", **options):
        self.invite(game, **options)
        return self.host, self.join(self.new_guest())

    def play(self, *moves):
        for move in moves:
            (window,) = (one for one in (self.host, *self.guests) if one.game.session.seat)
            window.click_cell(f"place {move}")
            self.wait()


@pytest.fixture
def table(window, typein, tmp_path, monkeypatch):
    """Yield a host whose second seats are a friend's, with no network but one in memory."""
    for seat in ("explosion.seats.two", "minemaze.seats.circle"):
        assert typein("config", "set", f"games.{seat}.player", "friend-elsewhere").status == 0
    assert typein("config", "set", "games.explosion.seats.one.name", "Anna").status == 0
    with meeting_in_memory() as switchboard:
        table = Table(window, switchboard, tmp_path, monkeypatch)
        yield table
        for guest in table.guests:
            guest.quit()
            guest.raise_any_crash()


def test_a_remembered_friend_connects_only_once_the_player_has_seen_whose_server(table):
    host = table.host.play("explosion")
    host.click("▶ Start")
    host.expect("You meet at 127.0.0.1:")
    table.wait(2)
    assert table.switchboard.codes == []
    host.click("Play at this computer")
    assert host.game.session.people == ["one", "two"]
    assert table.switchboard.codes == []


def test_the_public_server_is_named_as_a_volunteers(table, monkeypatch):
    monkeypatch.delenv("TYPEIN_SERVER")  # the switchboard stands in for it
    table.host.launch().click("Join a friend")
    table.host.expect("relay.magic-wormhole.io, which a volunteer runs")


def test_the_code_is_shown_spoken_and_copied(table, typein):
    typein("config", "set", "speech", "true")
    table.invite(way="Invite on this network")
    host = table.host
    (code,) = table.switchboard.codes
    assert code in "".join(host.lines)
    assert host.sees("This computer is the server.")
    assert "7, impartial, sterling" in " ".join(host.voice.said)
    host.click("Copy the code")
    assert host.driver.copied == code
    host.keys("Escape")
    assert table.switchboard.links[0].is_closed


def test_the_code_stays_in_view_with_large_text_in_a_small_window(table):
    table.invite(way="Invite on this network")
    table.host.resize(640, 480)
    table.host.keys("ctrl+plus", "ctrl+plus")
    assert table.switchboard.codes[0] in "".join(table.host.lines)


def test_a_code_is_typed_on_the_first_screen(table):
    table.invite()
    guest = table.new_guest()
    for letter in "7 Impartial sterling":
        guest.compose(letter)
    assert guest.sees("You meet at")
    assert not table.host.is_at_game
    guest.keys("Return")
    table.expect(guest, "Anna is thinking…")
    table.expect(table.host, "Your turn: Player ●")


def test_a_code_is_entered_with_a_gamepad(table):
    table.invite()
    guest = table.new_guest()
    guest.put_on_clipboard(f" {table.switchboard.codes[0].upper()}\r\n")
    guest.press_on_pad("up", "right", "a", "down", "down", "right", "a", "down", "down", "a")
    table.expect(guest, "Anna is thinking…")


@pytest.mark.parametrize(
    ("typed", "words"), [("7-indigo", "That is not a code."), ("9-indigo-wallet", NO_SUCH_CODE)]
)
def test_a_wrong_code_stays_to_be_mended(table, typed, words):
    guest = table.new_guest()
    guest.compose(typed)
    guest.keys("Return")
    table.expect(guest, words)
    assert guest.sees(typed)


@pytest.mark.slow
def test_a_missing_game_tells_both_and_the_host_invites_again(table, home):
    link(home, EXAMPLES / "crowded-explosion")
    seat = 'games.crowded-explosion.seats.two.player = "friend-elsewhere"'
    write(home / "settings.toml", seat)
    table.invite("crowded-explosion")
    guest = table.join(table.new_guest())
    table.expect(guest, "which you do not have. Look for it under Get more games, or ask")
    table.expect(table.host, "Your friend does not have Crowded Explosion.")
    table.host.click("Invite again")
    table.expect(table.host, "8-impartial-sterling")


@pytest.mark.slow
def test_four_play_with_a_code_each(table, home):
    link(home, EXAMPLES / "crowded-explosion")
    path = "games.crowded-explosion.seats"
    seats = [f'{path}.{seat}.player = "friend-elsewhere"' for seat in ("two", "three", "four")]
    write(home / "settings.toml", "\n".join(seats))
    table.invite("crowded-explosion", players=4)
    for code, name in zip(table.switchboard.codes, ("Ben", "[exit] $x", "Dev"), strict=True):
        table.expect(table.host, code)
        table.join(table.new_guest("crowded-explosion"), code, name)
    table.play("1 1", "1 5", "5 1", "5 5")
    assert len(table.host.moves) == 4
    assert all(guest.state == table.host.state for guest in table.guests)
    assert table.host.round.players["three"].name == "[exit] $x"


@pytest.mark.parametrize(("answer", "is_kept"), [("Install and play", True), ("Only play", False)])
def test_a_variant_is_offered(table, home, answer, is_kept):
    (home / "variants").mkdir(exist_ok=True)
    shutil.copy(EXAMPLES / "colosseum.toml", home / "variants")
    write(home / "settings.toml", 'games.colosseum.seats.circle.player = "friend-elsewhere"')
    table.invite("colosseum")
    guest = table.join(table.new_guest())
    assert table.host.sees("Your friend is looking at the invitation…")
    guest.click(answer)
    table.expect(guest, "Your side: Circle")
    assert guest.round.options == table.host.round.options
    assert ("colosseum" in guest.arcade.registry.games) == is_kept


@pytest.mark.slow
def test_nothing_that_is_shown_or_said_depends_on_the_friends_fleet(table, home):
    link(home, EXAMPLES / "broadside")
    write(
        home / "settings.toml",
        'speech = true\ngames.broadside.seats.east.player = "friend-elsewhere"',
    )
    fleets, seen = [], []
    for choose in (min, max):
        table.host.play("broadside", seed=1).click("Invite over the internet")
        table.wait()
        host, guest = table.host, table.join(table.new_guest("broadside"))
        host.voice.said.clear()
        while host.round.state.is_placing:
            window, pick = (host, min) if host.game.session.seat else (guest, choose)
            seat = window.game.session.seat
            moves = window.round.engine.moves(window.round.state, seat)
            window.game.session.play(seat, pick(move for move in moves if "place" in move))
            table.wait(0.1)
        table.wait(1)
        fleets.append([move for move in host.moves if move.startswith("east")])
        seen.append([[*host.voice.said], host.text, host.pixels().tobytes()])
        guest.quit()
        table.expect(host, "Ben has left.")
    assert fleets[0] != fleets[1] and seen[0][0]
    assert seen[0] == seen[1]


def test_undo_needs_consent(table):
    host, guest = table.begin()
    table.play("1 1")
    for answer, moves in (("n", ["one place 1 1"]), ("y", [])):
        host.keys("ctrl+z")
        table.expect(guest, "Anna would like to take back their last move.")
        guest.keys("Return")  # which was meant for the board
        table.wait(1)
        assert host.sees("Waiting for an answer…")
        guest.keys(answer)
        table.wait()
        assert host.moves == guest.moves == moves
        assert host.is_at_game
        assert guest.is_at_game
    assert host.sees("Ben said no.")


@pytest.mark.slow
def test_a_question_is_withdrawn(table):
    host, guest = table.begin()
    host.keys("h")
    table.expect(guest, "Anna would like hints")
    host.click("Cancel")
    table.wait()
    assert host.is_at_game
    assert guest.is_at_game


def test_a_winner_who_gave_no_name_is_told_that_it_is_they_who_win(table, typein):
    assert typein("config", "unset", "games.explosion.seats.one.name").status == 0
    host, guest = table.begin(**SHORT_GAME)
    table.play(*WINNING_MOVES)
    table.expect(host, "You win!")
    table.expect(guest, "You lose")


def test_a_rematch_and_then_leaving(table):
    host, guest = table.begin(**SHORT_GAME)
    for _ in range(2):
        table.play(*WINNING_MOVES)
        table.expect(host, "Anna wins!")
        table.expect(guest, "You lose")
        table.wait(1)
        guest.keys("y")
        table.expect(host, "Ben would like another game.")
        host.click("Yes")
        table.expect(guest, "Anna is thinking…")
    assert len(host.screens) == len(guest.screens) == 2
    guest.keys("Escape", "y")
    table.expect(host, "Ben has left.")
    assert not host.sees("You each keep a save.")


def test_real_time_stops_for_all_while_one_looks_away(table):
    host, guest = table.begin("minemaze")
    table.expect(guest, "Your side: Circle")
    table.wait(0.3)
    guest.lose_focus()
    table.expect(host, "Ben has paused the game.")
    step = host.round.step
    guest.keys("F2")  # there is no new game in the middle of this one
    table.wait(1)
    assert host.round.step == step
    guest.keys("Escape")
    table.wait(2)
    assert host.round.step > step


@pytest.mark.slow
def test_real_time_waits_for_a_host_who_is_still_in_the_chat_window(table):
    table.invite("minemaze")
    table.host.lose_focus()
    guest = table.join(table.new_guest())
    table.wait(2)
    assert table.host.is_at_pause_menu
    assert guest.sees("has paused the game.")
    assert guest.round.step == 0


def test_turns_go_on_under_a_menu(table):
    host, guest = table.begin()
    table.play("1 1")
    host.keys("p")
    guest.click_cell("place 3 3")
    table.wait()
    assert host.moves == ["one place 1 1", "two place 3 3"]


def test_a_cut_waits_and_goes_on(table):
    host, guest = table.begin()
    table.switchboard.links[0].cut()
    table.expect(host, "No connection")
    table.play("1 1")
    assert host.moves == []
    table.switchboard.links[0].mend()
    table.wait()
    table.play("1 1")
    assert guest.moves == ["one place 1 1"]
    assert not guest.sees("No connection")


def test_a_save_with_a_friends_secrets_cannot_be_played_here(table, typein, home):
    link(home, EXAMPLES / "broadside")
    assert (
        typein("config", "set", "games.broadside.seats.east.player", "friend-elsewhere").status == 0
    )
    host = table.host
    host.play("broadside")
    host.click("Invite over the internet")
    table.wait()
    table.join(table.new_guest("broadside"))
    host.keys("Return")
    table.wait()
    host.quit()
    host.launch().type("broadside")
    host.click("Continue")
    host.expect("Go on together")
    assert not host.sees("Play at this computer")


def test_the_guest_hosts_the_save_later(table):
    host, guest = table.begin()
    table.play("1 1", "3 3")
    host.quit()
    table.expect(guest, "You each keep a save.")
    guest.click("OK")
    guest.click("Continue")
    guest.expect("Play at this computer")
    guest.click("Invite over the internet")
    host.launch().click("Continue")
    host.click("Join a friend")
    host.type(table.switchboard.codes[-1])
    host.keys("Return")
    table.wait(0.4)
    assert [player.name for player in guest.round.players.values()] == ["Anna", "Ben"]
    table.play("2 2")
    assert host.moves == guest.moves == ["one place 1 1", "two place 3 3", "one place 2 2"]
    table.wait(1.5)
    assert [len(one.launcher.storage.unfinished()) for one in (host, guest)] == [1, 1]


@pytest.mark.slow
def test_each_code_of_a_save_for_several_says_whose_it_is(table, home):
    install_sample(home, "count", config="[seats.a]\n[seats.b]\n[seats.c]\n")
    host = table.host.launch()
    players = {"b": Player("Ben"), "c": Player("Cleo")}
    round_ = Round.deal(host.arcade.registry.game("count"), {}, players)
    round_.play("a", "add")
    round_.elsewhere = frozenset(players)
    host.launcher.routes.play_round(round_, host.launcher.storage.new_save_file(round_))
    host.click("Invite over the internet")
    table.expect(host, "Ben · Waiting for your friend…")
    table.expect(host, "Cleo · Waiting for your friend…")


@pytest.mark.slow
def test_the_host_gives_a_name_before_inviting(table):
    host = table.host.play("explosion")
    host.click("▶ Start")
    host.choose("Your name")
    host.compose("Zoë")
    host.click("Invite over the internet")
    table.expect(table.join(table.new_guest()), "Zoë is thinking…")


def test_the_guests_name_is_remembered_until_they_are_removed(table, typein):
    typein("people", "add", "Zoë")
    window = table.join(table.host.launch(), "9-indigo-wallet", "zoë")
    window.launch().click("Join a friend")
    assert window.sees("Zoë")
    assert typein("people", "remove", "Zoë", "--yes").status == 0
    window.launch().click("Join a friend")
    assert not window.sees("Zoë")


def test_the_server_is_set_in_settings(window, typein):
    window.launch().click("Settings")
    window.choose("Server")
    window.compose("no port")
    window.keys("Return")
    window.expect("is not a server's name and port")
    window.keys("ctrl+a")
    window.compose("localhost:4000")
    window.keys("Return")
    assert typein("config", "get", "network.server").json == "localhost:4000"


def test_joining_with_what_is_no_code_opens_no_window(typein):
    assert "That is not a code." in typein("join", "indigo").refusal


@pytest.mark.slow
def test_the_command_hosts_in_a_window_with_no_server(window, display, tmp_path):
    arguments = "host", "explosion", "--nearby", "127.0.0.1", "--set", "size=4", "--json"
    command = [TYPEIN, "--home", tmp_path / "friend", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as friend:
        try:
            window.launch().type(json.loads(friend.stdout.readline())["code"])
            window.expect("Your friend's computer is the server.")
            window.keys("Return")
            window.until(lambda: window.is_at_game)
            assert window.round.options["size"] == 4
        finally:
            friend.terminate()
        assert json.loads(friend.stdout.readline())["state"] == window.state
    window.expect("has left")


@real_window
def test_a_whole_game_in_a_real_window_through_a_cut(window, server, monkeypatch, tmp_path):
    command = [
        TYPEIN,
        "--home",
        tmp_path / "friend",
        "host",
        "explosion",
        "--bot",
        "easy",
        "--json",
    ]
    with (
        Proxy(server, delay=0.02) as proxy,
        subprocess.Popen([*command, "--set", "rules=modern"], stdout=subprocess.PIPE) as friend,
    ):
        try:
            monkeypatch.setenv("TYPEIN_SERVER", proxy.address)
            window.launch().type(json.loads(friend.stdout.readline())["code"])
            window.keys("Return")
            window.expect("Your turn")
            proxy.cut()
            window.expect("No connection")
            proxy.mend()
            while not window.round.result:
                window.until(lambda: window.round.result or window.sees("Your turn"), hurry=True)
                if not window.round.result:
                    window.click_cell(window.round.engine.moves(window.round.state, "two")[0])
            window.until_result()
            assert json.loads(friend.stdout.readline())["state"] == window.state
        finally:
            window.quit()
            friend.kill()
