"""Playing a game of turns with friends at other computers, by sending share codes to and fro."""

import pytest

from internals import Player, by_message, load_registry, share_code
from pilot_marks import both_windows
from samples import EXAMPLES, install_sample, link, write

FRIEND = "friend-by-message"
WAITING = "Waiting for a reply"


class Homes:
    """Several players' folders, at one of which the window is open at a time."""

    def __init__(self, window, monkeypatch, folder, typein):
        self.window = window
        self.monkeypatch = monkeypatch
        self.folder = folder
        self.typein = typein

    def go(self, name):
        self.window.quit()
        self.monkeypatch.setenv("TYPEIN_HOME", str(self.folder / name))

    def begin(self, game="explosion", seats=("Anna", FRIEND), **options):
        self.go("anna")
        for seat, player in zip(load_registry().game(game).config.seats, seats, strict=False):
            key = "name" if player.istitle() else "player"
            assert not self.typein("config", "set", f"games.{game}.seats.{seat}.{key}", player).err
        self.window.play(game, **options)
        if self.window.sees("▶ Start"):
            self.window.click("▶ Start")

    def lend(self, example, *names):
        for name in names:
            link(self.folder / name, EXAMPLES / example)

    def paste(self, name, code):
        self.go(name)
        self.window.launch().type(code)

    def move(self):
        """Play until the turn goes to a friend or the game ends, and return the code."""
        window = self.window
        assert window.is_at_game, window.text
        while window.is_at_game:
            window.until(lambda: not window.is_at_game or window.game.session.seat, hurry=True)
            if window.is_at_game:
                seat = window.game.session.seat
                move = min(window.round.engine.moves(window.round.state, seat))
                window.game.session.play(seat, move)
                window.game.ui.toast("")  # which wakes the window, as a key would
        window.wait()
        return window.launcher.shell.stack.clipboard()

    def files(self, name, kind):
        self.window.quit()
        return {
            path.name: path.read_bytes() for path in (self.folder / name / kind).glob("*.typein")
        }


@pytest.fixture
def homes(window, monkeypatch, tmp_path, typein):
    return Homes(window, monkeypatch, tmp_path, typein)


@pytest.fixture
def codes(homes):
    """Return Anna's first code and Ben's reply, which she has yet to open."""
    homes.begin()
    first = homes.move()
    homes.paste("ben", first)
    return first, homes.move()


def changed(code, **fields):
    return share_code.write(share_code.read(code)._replace(**fields))


@both_windows
def test_a_seat_is_given_to_a_friend_who_sees_the_move_and_replies(window, homes):
    homes.go("anna")
    window.play("explosion").choose("Player ◆")
    while not window.sees("A friend, by message"):
        window.keys("Left")
    window.click("▶ Start")
    window.click_cell("place 2 2")
    window.until(lambda: window.sees("Share code copied"), hurry=True)
    code = window.launcher.shell.stack.clipboard()
    assert len(code) < 250

    homes.paste("ben", f"Your move!\n> {code[:60]}\n> {code[60:].lower()} Good luck")
    window.expect("Next to play: Player 1")
    assert window.moves == []
    window.until(lambda: window.game.session.seat, hurry=True)
    assert window.moves == ["one place 2 2"]
    assert not {"hint", "overlay", "undo"} & window.game.commands().keys()
    window.click_cell("place 1 1")
    window.until(lambda: window.sees("Share code copied"), hurry=True)

    homes.paste("anna", window.launcher.shell.stack.clipboard())
    window.until(lambda: window.game.session.seat, hurry=True)
    assert window.moves == ["one place 2 2", "two place 1 1"]


def test_both_end_with_the_same_replay_and_a_score(window, homes, typein):
    homes.go("ben")
    typein("config", "set", "games.explosion.seats.one.name", "Ben")
    homes.begin(rules="modern")
    names = ["ben", "anna"]
    code = homes.move()
    while not window.is_at_result:
        last_reply = code
        homes.paste(names[0], code)
        code = homes.move()
        names.reverse()
    window.expect("The last code is copied")
    window.expect("wins!" if window.round.winner in window.round.elsewhere else "win")
    homes.paste(names[0], code)
    window.until_result()
    window.expect("You lose")
    assert not window.sees("Copy my code")

    homes.paste(names[1], last_reply)
    window.expect("This game is over")
    window.click("Copy my code")
    assert window.launcher.shell.stack.clipboard() == code
    assert len(homes.files("anna", "replays")) == 1
    assert homes.files("anna", "replays") == homes.files("ben", "replays")
    for name in names:
        assert not homes.files(name, "saves")
        homes.go(name)
        people = typein("people", "list").out
        assert "Anna" in people
        assert "Ben" in people


@pytest.mark.slow
def test_another_game_is_with_the_same_friend_and_the_replay_keeps_the_last_code(window, homes):
    homes.begin(rules="modern", position="1,-1/0,0")
    last_code = homes.move()
    window.until_result()
    window.click("Another game?")
    assert window.round.elsewhere == {"two"}
    assert window.moves == []
    window.to_gallery()
    window.put_on_clipboard("")
    window.open_replays()
    window.click(next(line for line in window.lines if "Anna beat" in line))
    window.click("Copy my code")
    assert window.launcher.shell.stack.clipboard() == last_code


def test_a_new_game_keeps_the_one_that_is_waiting(window, homes):
    homes.begin()
    homes.move()
    window.keys("Return", "F2")
    window.click("▶ Start")
    homes.move()
    assert len(homes.files("anna", "saves")) == 2


def test_a_save_says_whose_turn_it_is_and_gives_its_code_again(window, homes, codes):
    first, reply = codes
    homes.go("anna")
    window.launch().open_replays()
    window.put_on_clipboard(reply)
    window.click("Explosion · by message · Next to play: Player 2")
    window.click("Continue")
    window.expect(WAITING)
    assert window.launcher.shell.stack.clipboard() == reply
    window.click("Copy my code")
    assert window.launcher.shell.stack.clipboard() == first
    window.click("OK")
    window.lose_focus()
    window.put_on_clipboard(reply)
    window.regain_focus()
    window.keys("Return")
    window.click("Paste the reply")
    assert len(window.game_screens) == 1
    window.keys("Escape")  # before the move has been shown
    window.to_gallery()
    window.open_replays()
    window.expect("Explosion · by message · It is your turn.")
    assert len(homes.files("anna", "saves")) == 1


def test_a_friend_may_move_first(window, homes):
    homes.begin(first="two")
    code = homes.move()
    homes.paste("ben", code)
    homes.paste("anna", homes.move())
    window.until(lambda: window.game.session.seat, hurry=True)
    assert window.moves == ["two place 1 1"]


def test_a_code_that_brings_nothing_says_why_and_changes_nothing(window, homes, codes):
    first, reply = codes
    one, two = share_code.read(reply).moves
    refusals = {
        first: "This is your own code",
        changed(reply, moves=(("one", "place 3 3"), two)): "does not follow",
        changed(reply, moves=(one, two, ("one", "place 3 3"))): "does not follow",
        changed(reply, seed=1): "does not follow",
        changed(reply, moves=(one, ("two", one[1]))): "do not fit",
        changed(reply, moves=(one, two, ("two", "place 3 3"))): "do not fit",
        changed(reply, moves=(one, ("two", "place 3 3"))): "do not fit",
        changed(reply, rules=9): "Update yours",
        changed(reply, rules=0): "They must update it",
        changed(reply, id=7): "not saved here",
        changed(first, id=7, game="chess"): "which you do not have",
        changed(first, id=7, options={"size": 99}): "do not fit",
        reply[:-20]: "cut short",
    }
    before = homes.files("anna", "saves")
    homes.go("anna")
    window.launch()
    for code, words in refusals.items():
        window.type(code)
        window.expect(words)
        window.click("OK")
    assert homes.files("anna", "saves") == before

    window.launch().type(reply)
    for code, words in {reply: "opened this code already", first: "This is an old code"}.items():
        window.type(code)
        window.expect(words)
        window.click("Continue")
        assert len(window.game_screens) == 1
        assert len(window.moves) == 2


@pytest.mark.parametrize(
    ("sent", "shown"), [("You", "Player 2"), ("", "Player 2"), ("anna", "anna 2")]
)
def test_a_friend_cannot_take_or_change_the_name_here(window, homes, codes, sent, shown):
    homes.paste("anna", changed(codes[1], players={"one": Player("Fool"), "two": Player(sent)}))
    assert window.round.players == {"one": Player("Anna"), "two": Player(shown)}


def test_a_variant_travels_with_the_first_code_alone(window, homes, tmp_path):
    text = 'id = "wide"\ntitle = "Wide"\nextends = "explosion"\n[options.size]\ndefault = 5\n'
    write(tmp_path / "anna/variants/wide.toml", text)
    write(tmp_path / "ben/variants/wide.toml", text.replace("5", "6"))  # another game of that id
    homes.begin("wide")
    homes.paste("ben", homes.move())
    window.click("Install and play")
    assert window.round.options["size"] == 5
    reply = homes.move()
    assert not share_code.read(reply).variant
    homes.paste("anna", reply)
    assert not share_code.read(homes.move()).variant
    assert len(window.moves) == 3


@pytest.mark.slow
def test_two_friends_take_a_seat_each_and_a_bot_plays_where_the_game_began(window, homes):
    homes.lend("crowded-explosion", "anna", "ben", "cleo")
    homes.begin("crowded-explosion", ("Anna", FRIEND, FRIEND, "random"), players=4)
    homes.paste("ben", homes.move())
    for_cleo = homes.move()
    homes.paste("anna", for_cleo)
    window.expect("This code is for another player")
    homes.paste("cleo", for_cleo)
    for_anna = homes.move()
    assert window.round.people == ["three"]
    window.expect("Next to play: Anna")
    homes.paste("anna", for_anna)
    moves = share_code.read(homes.move()).moves
    assert [seat for seat, _ in moves] == ["one", "two", "three", "four", "one"]


def test_each_side_sees_only_its_own_secrets(window, homes):
    homes.lend("broadside", "anna", "ben")
    homes.begin("broadside")
    code = homes.move()
    for name, seat in [("ben", "east"), ("anna", "west"), ("ben", "east")]:
        homes.paste(name, code)
        assert window.game.board.camera.viewer == seat
        code = homes.move()
        assert window.game.board.camera.viewer == seat


def test_a_game_in_real_time_is_not_offered_by_message(window, homes, typein):
    homes.go("anna")
    window.launch().launcher.routes.open_options(window.arcade.registry.game("minemaze"))
    window.wait()
    assert not any("A friend, by message" in row.values for row in window.top.rows())
    window.quit()
    seat = list(window.arcade.registry.game("minemaze").config.seats)[1]
    typein("config", "set", f"games.minemaze.seats.{seat}.player", FRIEND)
    window.play("minemaze").click("▶ Start")
    window.expect("cannot be played by message")


RACE_AT_THE_END = """
class Rules(Rules):
    def moves(self, state, seat): return ["add"] if state.count < 21 or seat == "a" else []
    def play(self, state, seat, move): return State(state.count + 1)
    def delay(self, state): return 100 if state.count >= 21 else None
    def tick(self, state): return state
    def result(self, state): return Result("a", "done") if state.count > 30 else None
"""


def lend_sample(homes, code, config=""):
    install_sample(homes.folder / "anna", "count", code, config + "[seats.a]\n[seats.b]\n")


def test_a_game_that_turns_to_real_time_is_kept_to_be_finished_together(window, homes):
    lend_sample(homes, RACE_AT_THE_END)
    homes.begin("count")
    window.keys(*["Return"] * 21)
    window.expect("cannot go on by message")
    window.quit()
    assert len(homes.files("anna", "saves")) == 1
    window.launch().launcher.routes.resume(*window.launcher.storage.unfinished())
    window.expect("Invite on this network")
    window.click("Play at this computer")
    assert window.moves == ["a add"] * 21


def test_a_code_whose_moves_lead_into_real_time_is_refused(window, homes):
    lend_sample(homes, RACE_AT_THE_END)
    homes.begin("count")
    racing = window.round.copy()
    for _ in range(21):
        racing.play("a", "add")
    invitation = by_message.letter_of(window.arcade.registry, racing)._replace(id=1)
    saves = homes.files("anna", "saves")
    homes.paste("anna", share_code.write(invitation))
    window.expect("cannot be played by message")
    assert homes.files("anna", "saves") == saves


def test_another_game_after_a_win_is_at_the_next_level(window, homes):
    code = """
class Rules(Rules):
    def result(self, state): return Result("a", "done") if state.count else None
"""
    lend_sample(homes, code, "options.level = { default = 1, min = 1, max = 2, unlocks = true }\n")
    homes.begin("count")
    window.keys("Return")
    window.until_result()
    window.click("Next level")
    assert (window.round.options["level"], window.round.elsewhere) == (2, {"b"})


def test_someone_must_play_here(window, homes):
    homes.begin(seats=("easy", FRIEND))
    window.expect("Keep a seat for yourself")


def test_inspect_says_what_a_code_is_and_no_more(codes, typein):
    facts = typein("inspect", codes[1], "--json").json
    players = {"one": "Anna", "two": "You"}
    assert facts == {"kind": "message", "game": "explosion", "players": players, "moves": 2}
