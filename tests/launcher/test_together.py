"""One round is played at several computers, with no window."""

import json
import os
import random
import subprocess
from contextlib import closing, suppress
from dataclasses import replace

import pytest

from friends import Table
from internals import (
    Guest,
    Host,
    LocalBots,
    Playback,
    Player,
    Round,
    UserError,
    i18n,
    load_registry,
    messages,
    record,
)
from network.memory import linked_pair
from network.parties import seated
from samples import TYPEIN, install_examples, install_sample, write

VARIANT = 'api = 1\nid = "wide"\ntitle = "Wide"\nextends = "explosion"\noptions.size.default = 5\n'


@pytest.fixture
def table(home, tmp_path):
    with closing(Table(load_registry(), tmp_path)) as table:
        yield table


@pytest.fixture
def examples(home, table):
    install_examples(home)
    table.registry = load_registry()


@pytest.fixture
def pair(table):
    """Ann and Ben at Explosion. It is Ann's turn."""
    return table.start("explosion", first="one")


@pytest.fixture
def maze(table):
    """Ann and Ben in Mine Maze, just after the countdown."""
    computers = table.start("minemaze", speed=10)
    table.wait(1.6)
    return computers


def play_to_the_end(table, seed=0, is_slow=False):
    """Let every person move at random, and return the replay that each computer has stored."""
    chance = random.Random(seed)
    links = [peer.link for one in table.computers for peer in one.party.peers]
    deadline = table.now + 300
    while not all(one.session.ending for one in table.computers):
        assert table.now < deadline, "the round is stuck"
        for one in table.computers:
            assert not one.party.ending
            one.session.skip()
            if one.session.seat and chance.random() < 0.5:
                one.play(LocalBots(one.round).consult(one.session.seat, "random").move)
        for link in links if is_slow else ():
            link.hold()
            link.deliver(chance.choice([0, 0, 0, 20]))
        table.wait(0.04)
    return [one.files("replays")[-1].read_bytes() for one in table.computers]


def moves_of(round_):
    return [move.move for move in round_.log]


# Playing


def test_both_sides_store_the_same_replay_and_score_and_no_record(table, pair):
    first, second = play_to_the_end(table)
    assert first == second
    winner = pair[0].round.players[pair[0].round.winner].name
    for one in pair:
        history = one.storage.scores.history("explosion")
        assert dict(history.people())[winner] == ["won"]
        assert {name for name, _ in history.people()} == {"Ann", "Ben"}
        assert one.session.ending.new_record is None
        assert one.files("saves") == []


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("minemaze", {"speed": 30, "step_limit": 120}),
        ("star-maze", {"speed": 30, "step_limit": 60}),
        ("afterglow", {"players": 4}),
        ("broadside", {}),
        ("crowded-explosion", {"players": 4, "size": 4}),
        ("draughts", {}),
        ("four-forts", {}),
    ],
)
def test_any_game_ends_alike_everywhere_over_a_slow_network(table, examples, game, options):
    computers = table.start(game, **options)
    assert len(computers) == options.get("players", 2)
    assert len(set(play_to_the_end(table, is_slow=True))) == 1
    replay = record.load(computers[1].files("replays")[0], table.registry.games)
    again = Round.deal(replay.game, replay.options, seed=replay.seed)
    for step in range(replay.step + 1):
        again.follow(replay, step)
    assert again.state == computers[0].round.state


def test_the_host_runs_the_bots(table, examples):
    table.start("crowded-explosion", bots={"three": "random"}, players=3, size=3)
    assert len(set(play_to_the_end(table))) == 1
    assert any(move.seat == "three" for move in table.computers[1].round.log)


def test_each_player_sees_only_their_own_secrets(table, examples):
    assert [one.session.hot_seat.viewer for one in table.start("broadside")] == ["west", "east"]


def test_a_guest_sees_their_own_move_before_the_host_does(table, pair):
    ann, ben = pair
    table.play("place 1 1")
    ben.link.hold()
    ben.play("place 2 2")
    assert moves_of(ben.round) == ["place 1 1", "place 2 2"]
    table.wait()
    assert moves_of(ann.round) == ["place 1 1"]


def test_a_late_move_is_played_where_it_was_made(table, maze):
    ann, ben = maze
    ben.link.hold()
    step = ben.round.step
    ben.play("turn")
    table.wait(0.4)
    assert ann.round.state != ben.round.state
    ben.link.release()
    table.wait(0.04)
    assert [(move.step, move.move) for move in ann.round.log] == [(step, "turn")]


def test_after_each_rollback_the_history_leads_to_what_is_shown(table):
    computers = table.start("minemaze", speed=30, lives=99, decrees=False)
    table.wait(1.6)
    chance = random.Random(1)
    for _ in range(200):
        for one in computers:
            one.link.hold()
            one.play("turn")
            one.link.deliver(chance.choice([0, 0, 100]))
        table.wait(0.04)
        shown = computers[0].round
        assert record.restore(shown.game, json.loads(json.dumps(record.snapshot(shown))))
    playback = Playback.start(shown)
    while not playback.at_end:
        playback.seek(playback.round.step + 1)
    assert playback.round.state == shown.state and len(shown.keyframes) > 2


def test_the_clock_waits_for_a_silent_friend(table, maze):
    ann, ben = maze
    ben.link.hold()
    step = ben.round.step
    table.wait(3)
    assert ann.round.step - step <= 10
    assert ann.session.waiting == "Waiting for your friend's computer…"


def test_jitter_does_not_slow_the_game(table):
    computers = table.start("minemaze", speed=30, lives=99, decrees=False)
    table.wait(1.6)
    chance = random.Random(1)
    step = computers[0].round.step
    for _ in range(250):
        for one in computers:
            one.link.hold()
            one.link.deliver(100 if chance.random() < 0.2 else 0)
        table.wait(0.02)
    assert computers[0].round.step - step >= 147


def test_a_clock_that_is_ahead_falls_back_into_step(table, maze):
    ann, ben = maze
    table.computers = [ann]
    table.wait(0.2)
    for _ in range(3):  # Ben's computer stalls, and drops the ticks that it missed
        table.wait(0.5)
        ben.session.advance()
    table.computers = maze
    table.wait(6)
    assert abs(ann.round.step - ben.round.step) <= 1


RACE = """
class Rules(Rules):
    def moves(self, state, seat): return ["take", "dodge"] if state.count >= 0 else ["wait"]
    def play(self, state, seat, move): return State(-50 if move != "wait" else state.count)
    def delay(self, state): return 100
    def tick(self, state): return State(state.count + 1)
    def result(self, state): return Result(None, "crash") if state.count == 5 else None
"""


@pytest.fixture
def race(home, table):
    """A game in real time that ends after five ticks, unless someone moves."""
    install_sample(home, "race", RACE, "[seats.a]\n[seats.b]\n")
    table.registry = load_registry()
    computers = table.start("race")
    table.wait(1.6)
    return computers


def test_an_ending_that_a_late_move_averts_is_never_shown(table, race):
    ann, ben = race
    ben.link.hold()
    ben.play("dodge")
    for _ in range(40):
        table.wait(0.02)
        assert not ann.round.result
    assert ann.round.state.count == 4
    ben.link.release()
    table.wait()
    assert ann.round.state.count < 0 and not ann.party.ending


def test_of_two_moves_that_cross_only_the_first_counts(table, race):
    ann, ben = race
    ann.play("take")
    ben.play("dodge")
    table.wait(0.3)
    assert moves_of(ann.round) == moves_of(ben.round) == ["take"]
    assert not (ann.party.ending or ben.party.ending)


def test_a_pause_in_real_time_stops_both_and_ends_in_a_countdown(table, maze):
    ann, ben = maze
    ben.session.pause()
    table.wait()
    step = ann.round.step
    ann.play("turn")
    table.wait(2)
    assert (ann.round.step, ann.session.waiting) == (step, "Ben has paused the game.")
    ben.session.resume()
    table.wait()
    assert ann.session.countdown == ben.session.countdown == 3
    table.wait(2)
    assert ann.round.step > step


def test_a_pause_in_a_game_of_turns_does_not_stop_the_friend(table, pair):
    ann, ben = pair
    ben.session.pause()
    table.play("place 1 1")
    assert moves_of(ben.round) == ["place 1 1"]
    assert ann.session.waiting == "Ben has paused the game."


def test_a_cut_stops_the_game_until_it_is_mended(table, maze):
    ann, ben = maze
    ann.link.cut()
    table.wait()
    steps = [one.round.step for one in maze]
    table.wait(2)
    assert [one.round.step for one in maze] == steps
    assert "connection is lost" in ben.session.waiting
    ann.link.mend()
    table.wait(2)
    assert ben.round.step > max(steps) and not ben.session.waiting


def test_one_guests_cut_or_leaving_reaches_the_others(table, examples):
    _, ben, cleo = table.start("crowded-explosion", players=3)
    ben.link.cut()
    table.wait()
    assert cleo.party.is_cut
    ben.link.mend()
    ben.party.leave()
    table.wait()
    assert (cleo.party.ending, cleo.party.has_friend_left) == ("Ben has left.", True)


def test_friends_may_play_in_different_languages(table, examples):
    ann, _ = table.start("draughts")
    english = ann.party.timeline.fingerprint()
    table.registry.translate("de")
    assert i18n.current_language() == "de"
    assert table.start("draughts")[0].party.timeline.fingerprint() == english


PHASES = """
@dataclass(frozen=True)
class State:
    count: int = 0
    mix: int = 1

class Rules(Rules):
    def start(self, rng): return State()
    def phase(self, state): return ["turns", "animation", "at once", "race"][state.count // 4 % 4]
    def moves(self, state, seat):
        is_turn = seat == "abc"[state.mix % 3] or self.phase(state) != "turns"
        return [str(state.mix % 5), "9"] if is_turn and self.phase(state) != "animation" else []
    def play(self, state, seat, move):
        return State(state.count + 1 + state.mix % 2, (state.mix * 31 + int(move) + ord(seat)) % 997)
    def delay(self, state): return 40 if self.phase(state) in ("animation", "race") else None
    def tick(self, state): return State(state.count + 1, state.mix * 7 % 997)
    def result(self, state): return Result("a", "done") if state.count > 40 + state.mix % 30 else None

BOTS = {"nine": lambda turn: "9"}
"""


@pytest.mark.parametrize("seed", range(int(os.environ.get("EXAMPLES", 60)) // 15))
def test_honest_friends_never_fall_out_whatever_crosses(home, table, seed):
    install_sample(home, "phases", PHASES, "[seats.a]\n[seats.b]\n[seats.c]\n")
    table.registry = load_registry()
    computers = table.start("phases", bots={"c": "nine"} if seed % 3 == 0 else None)
    chance = random.Random(seed)
    for _ in range(400):
        one = chance.choice(computers)
        party = one.party
        if party.round is not one.round:
            one.open_session()
        with suppress(UserError):  # it is too soon to ask
            party.ask(chance.choice(["rematch"] * 9 + ["undo", "undo", "hints"]))
        if party.question and chance.random() < 0.7:
            party.answer(chance.random() < 0.85)
        (one.session.pause if chance.random() < 0.01 else one.session.resume)()
        if seat := one.session.seat:
            one.play(chance.choice(one.round.engine.moves(one.round.state, seat)))
        if chance.random() < 0.3:
            one.session.skip()
        for peer in party.peers:
            peer.link.hold()
            peer.link.deliver(chance.choice([0, 1, 3, 50]))
        table.wait(0.04)
    for one in computers:
        for peer in one.party.peers:
            peer.link.release()
    table.wait()
    computers[0].party.answer(False)
    table.wait()
    for one in computers:
        one.session.resume() if one.party.round is one.round else one.open_session()
    table.wait()
    assert len(set(play_to_the_end(table, seed, is_slow=True))) == 1


def test_a_bot_takes_its_turn_after_ending_a_race_by_a_move(home, table):
    code = """
class Rules(Rules):
    def moves(self, state, seat): return ["add"] if seat == "c" else []
    def delay(self, state): return None if state.count else 10_000
    def result(self, state): return Result("c", "done") if state.count == 2 else None

BOTS = {"adder": lambda turn: "add"}
"""
    install_sample(home, "dash", code, "[seats.a]\n[seats.b]\n[seats.c]\n")
    table.registry = load_registry()
    _, ben = table.start("dash", bots={"c": "adder"})
    table.wait(3)
    assert ben.round.winner == "c"


# Consent


@pytest.mark.parametrize("asker", [0, 1])
@pytest.mark.parametrize("is_yes", [True, False])
def test_undo_needs_a_yes(table, pair, asker, is_yes):
    moves = ["place 1 1", "place 2 2", "place 3 3"]
    table.play(*moves)
    other = pair[1 - asker]
    assert pair[asker].session.undo()
    table.wait()
    assert other.party.must_answer and not pair[asker].party.must_answer
    assert "take back" in other.party.question_text
    assert moves_of(other.round) == moves
    other.party.answer(is_yes)
    table.wait()
    for one in pair:
        assert moves_of(one.round) == (moves[: 2 - asker] if is_yes else moves)
    assert bool(pair[asker].party.take_news()) != is_yes
    assert len(set(play_to_the_end(table))) == 1


def test_a_move_on_its_way_during_an_undo_is_dropped(table, pair):
    ann, ben = pair
    table.play("place 1 1")
    ann.session.undo()
    table.wait()
    ben.party.answer(True)
    ben.party.play("two", "place 2 2")
    table.wait()
    assert moves_of(ann.round) == moves_of(ben.round) == []
    assert not ann.party.ending


def test_a_question_can_be_withdrawn(table, pair):
    ann, ben = pair
    table.play("place 1 1", "place 2 2")
    ben.session.undo()
    ben.party.answer(False)
    table.wait()
    assert not (ann.party.question or ben.session.waiting)


def test_hints_are_off_until_both_agree(table, pair):
    ann, ben = pair
    ann.session.ask_hint()
    table.wait()
    assert ann.session.advisers.advice == [] and not ann.round.helped
    ben.party.answer(True)
    table.wait()
    ann.session.ask_hint()
    table.wait()
    assert ann.session.advisers.advice and ben.round.helped


def test_two_who_ask_for_a_rematch_get_one(table, pair):
    play_to_the_end(table)
    for one in pair:
        one.party.ask("rematch")
    table.wait()
    for one in pair:
        assert one.party.round is not one.round
        one.open_session()
    play_to_the_end(table, seed=1)
    first, second = (
        {path.name: path.read_bytes() for path in one.files("replays")} for one in pair
    )
    assert first == second and len(first) == 2


@pytest.mark.parametrize(("winner", "level"), [("a", 2), ("b", 2), ("c", 1), (None, 1)])
def test_a_rematch_is_at_the_next_level_if_a_person_has_won(home, table, winner, level):
    code = f"""
class Rules(Rules):
    def result(self, state): return Result({winner!r}, "done") if state.count > 2 else None
"""
    levels = "options.level = { default = 1, min = 1, max = 2, unlocks = true }\n"
    install_sample(home, "climb", code, levels + "[seats.a]\n[seats.b]\n[seats.c]\n")
    table.registry = load_registry()
    computers = table.start("climb", bots={"c": "random"})
    for _ in range(2):  # and the last level has no next
        play_to_the_end(table)
        for one in computers:
            one.party.ask("rematch")
        table.wait()
        for one in computers:
            one.open_session()
            assert (one.round.step, one.round.options["level"]) == (0, level)


def test_people_who_keep_secrets_at_one_keyboard_have_no_undo(home, table):
    config = "hidden_information = true\n[seats.a]\n[seats.b]\n[seats.c]\n"
    install_sample(home, "cards", config=config)
    table.registry = load_registry()
    round_ = Round.deal(table.registry.games["cards"], {})
    round_.elsewhere = frozenset(["c"])
    assert [one.session.can_undo for one in table.host(round_)] == [False, True]


# Saves


@pytest.mark.parametrize("homes", [("ann", "ben"), ("ben", "ann")])
def test_either_friend_can_host_a_save_and_both_saves_are_replaced(table, pair, homes):
    table.play("place 1 1", "place 2 2")
    pair[0].link.cut()
    for one in pair:
        one.party.leave()
    table.wait()
    assert [one.saves()[0].people for one in pair] == [["one"], ["two"]]
    host = pair[homes[0] == "ben"]
    round_, save_file = host.storage.open_round(host.files("saves")[0], table.registry.games)
    computers = table.host(round_, save_file, homes, names=[""])
    assert moves_of(computers[1].round) == ["place 1 1", "place 2 2"]
    assert [player.name for player in computers[1].round.players.values()] == ["Ann", "Ben"]
    assert len(set(play_to_the_end(table))) == 1
    assert [one.files("saves") for one in computers] == [[], []]


def host_the_save(table, host, homes):
    (save,) = host.files("saves")
    return table.host(*host.storage.open_round(save, table.registry.games), homes, names=[""])


def test_whoever_heard_less_before_a_cut_can_host_too(table):
    ann, ben = table.start("minemaze", speed=10, step_limit=60)
    table.wait(2)
    ann.link.hold()
    ann.play("turn")
    table.wait(0.4)
    for one in ann, ben:
        one.party.leave()
    table.wait()
    assert ann.saves()[0].step > ben.saves()[0].step > 0
    computers = host_the_save(table, ben, ("ben", "ann"))
    assert len(set(play_to_the_end(table))) == 1
    assert [one.files("saves") for one in computers] == [[], []]


@pytest.mark.parametrize(("moves_lost", "is_replaced"), [(2, True), (6, False)])
def test_a_killed_host_has_lost_a_moment_but_cannot_wind_a_save_back(
    table, pair, moves_lost, is_replaced
):
    ann, ben = pair
    table.play("place 1 1", "place 1 2")
    ann.session.pause()
    ann.session.give_up()  # from here on, nothing reaches her disk
    ann.session.resume()
    table.play(*[f"place {row} {column}" for row in (2, 3) for column in (1, 2, 3)][:moves_lost])
    ben.party.leave()
    table.wait()
    ann, ben = host_the_save(table, ann, ("ann", "ben"))
    assert (len(set(play_to_the_end(table))) == 1) == is_replaced
    assert [len(save.log) for save in ben.saves()] == ([] if is_replaced else [2 + moves_lost])


def test_only_the_agreed_position_is_saved(table, pair):
    _, ben = pair
    table.play("place 1 1")
    ben.link.hold()
    ben.play("place 2 2")
    ben.party.leave()
    table.wait()
    assert moves_of(ben.saves()[0]) == moves_of(ben.round) == ["place 1 1"]


@pytest.mark.parametrize("claimed_id", ["", "../../planted"])
def test_a_host_cannot_name_or_replace_a_guests_file(table, pair, claimed_id):
    ann, ben = pair
    table.play("place 1 1", "place 2 2")
    ann.party.leave()
    table.wait()
    (save,) = ben.files("saves")
    kept = save.read_bytes()
    forged = Round.deal(ann.round.game, ann.round.options, ann.round.players, ann.round.seed)
    forged.play("one", "place 3 3")
    forged.id = claimed_id or ben.round.id
    forged.elsewhere = frozenset(["two"])
    ann, ben = table.host(forged)
    ann.session.give_up()
    table.play("place 1 2")
    ben.session.pause()
    assert save.read_bytes() == kept
    assert len(ben.files("saves")) == 2 and ben.round.id.isalnum()


def test_a_save_that_its_moves_do_not_lead_to_is_not_hosted(table):
    round_ = Round.deal(table.registry.games["explosion"], {"first": "one"})
    round_.play("one", "place 1 1")
    round_.log[0] = round_.log[0]._replace(move="place 2 2")
    round_.elsewhere = frozenset(["two"])
    with pytest.raises(UserError, match="does not fit"):
        Host(table.registry, round_)


# The lobby


def meet(host_registry, guest_registry, game, greeting=messages.GREETING, name="Ben"):
    round_ = Round.deal(host_registry.games[game], {})
    round_.elsewhere = frozenset(list(round_.players)[1:])
    host = Host(host_registry, round_)
    to_guest, to_host = linked_pair(messages.GREETING, greeting)
    host.invite(*host.friends, to_guest)
    guest = Guest(guest_registry, to_host, name)
    for party in [host, guest] * 3:
        party.poll()
    return host, *host.friends.values(), guest


def test_a_missing_game_is_named_to_both_and_no_code_is_sent(home):
    without = load_registry()
    install_examples(home)
    host, friend, guest = meet(load_registry(), without, "wraparound-explosion")
    assert "which you do not have" in guest.ending and guest.offer.variant == ""
    assert "Your friend does not have" in friend.problem and not host.ending


@pytest.mark.parametrize("game", ["mine-0a1b2c", "wide"])
def test_a_saved_listings_python_is_never_sent_and_its_owner_is_told_to_send_it(home, game):
    without = load_registry()
    folder = home / "my-games" / "mine-0a1b2c"
    write(folder / "config.toml", 'id = "mine-0a1b2c"\ntitle = "Mine"\nextends = "explosion"')
    write(
        folder / "rules.py", "import typein_explosion\nclass Mine(typein_explosion.Explosion): ..."
    )
    write(home / "variants" / "wide.toml", VARIANT.replace("explosion", "mine-0a1b2c"))
    _, friend, guest = meet(load_registry(), without, game)
    assert "import" not in str(guest.offer) and not guest.is_offered_variant
    assert "or ask your friend for it" in guest.ending
    assert "If you made it, export it" in friend.problem


def test_a_variant_of_a_missing_game_names_that_game(home):
    without = load_registry()
    install_examples(home)
    write(home / "variants" / "mine.toml", 'id = "mine"\ntitle = "Mine"\nextends = "draughts"')
    _, friend, guest = meet(load_registry(), without, "mine")
    assert "Draughts" in guest.ending and "Draughts" in friend.problem


@pytest.mark.parametrize("is_host_newer", [True, False])
def test_the_one_with_the_older_game_is_told_to_update(is_host_newer):
    older, newer = load_registry(), load_registry()
    game = newer.games["explosion"]
    newer.games["explosion"] = game._replace(config=game.config._replace(version=99))
    registries = (newer, older) if is_host_newer else (older, newer)
    _, friend, guest = meet(*registries, "explosion")
    assert ("Update yours" in guest.ending) == is_host_newer
    assert ("They must update" in friend.problem) == is_host_newer
    assert ("Update yours" in friend.problem) != is_host_newer


@pytest.mark.parametrize(
    ("protocol", "words"), [(0, "They must update"), (99, "Update yours"), ("1", "both update")]
)
def test_the_one_with_the_older_arcade_is_told_to_update(table, protocol, words):
    _, friend, _ = meet(table.registry, table.registry, "explosion", {"protocol": protocol})
    assert words in friend.problem and "Type-In Arcade" in friend.problem


def test_a_variant_with_no_code_is_offered_and_can_be_played_without_keeping_it(home):
    without = load_registry()
    write(home / "variants" / "wide.toml", VARIANT.replace("\n", "\r\n").encode("utf-16"))
    host, _, guest = meet(load_registry(), without, "wide")
    assert (
        guest.is_offered_variant
        and guest.offer.variant.split() == VARIANT.split()
        and not host.round
    )
    guest.accept(guest.base_game)
    for party in host, guest:
        party.poll()
    assert guest.round.state == host.round.state and not guest.ending
    assert meet(load_registry(), load_registry(), "wide")[2].round.game.id == "wide"


@pytest.mark.parametrize(
    ("given", "seated_as"),
    [("You", "Player 2"), ("ANN", "Player 2"), ("{x} [exit] '; --", "{x} [exit] '; --")],
)
def test_a_friends_name_stays_text_and_is_nobody_elses(table, given, seated_as):
    round_ = Round.deal(table.registry.games["explosion"], {}, {"one": Player("Ann")})
    round_.elsewhere = frozenset(["two"])
    host, guest = seated(table.registry, round_, [given])
    guest.leave()
    host.poll()
    assert host.ending == f"{seated_as} has left."


@pytest.mark.parametrize("name", ["a\nb", "\ud800", "\x1b[2J", "x" * 201, " "])
def test_a_name_that_nobody_could_type_is_refused(table, name):
    host, friend, _ = meet(table.registry, table.registry, "explosion", name=name)
    assert "cannot read" in friend.problem and not host.round


# A peer that breaks the rules

MOVE = messages.Played(epoch=1, beat=0, seen=1, seat="two", move="place 2 2")


@pytest.mark.parametrize(
    "message",
    [
        replace(MOVE, seat="one"),
        replace(MOVE, move="place 1 1"),
        replace(MOVE, move="place 2 2\n"),
        replace(MOVE, move="x" * 1001),
        replace(MOVE, seen=2),
        replace(MOVE, beat=-1),
        replace(MOVE, epoch=2),
        messages.Vote("undo", asker="two", voter="", is_yes=True),
        messages.Confirmed(0, ""),
        messages.Hello("Eve", ""),
        {"Played": {"move": ["place", 2, 2]}},
        {"__import__": "os"},
        {},
    ],
    ids=str,
)
def test_a_guest_that_breaks_the_rules_only_ends_the_match(table, pair, message):
    ann, ben = pair
    table.play("place 1 1")
    ben.send(message)
    table.wait()
    assert ann.party.ending == "Ben: their arcade broke the rules, so the game was ended."
    assert moves_of(ann.saves()[0]) == ["place 1 1"]
    assert ann.files("replays") == []


@pytest.mark.parametrize(
    "forged",
    [
        [MOVE],
        [replace(MOVE, seat="one"), messages.Confirmed(0, "")],
        [replace(MOVE, seat="nobody")],
        [messages.Confirmed(5, "")],
        [messages.Vote("undo", "", "", True), messages.Vote("undo", "", "two", True)],
        [messages.Offer("", "bomber", "Bomber", {"bomber": 1}, "Bomber", "")],
    ],
    ids=str,
)
def test_a_guest_checks_the_host_too(table, pair, forged):
    ann, ben = pair
    table.play("place 1 1")
    for message in forged:
        ann.send(message)
    table.wait()
    assert ben.party.ending == "Ann: their arcade broke the rules, so the game was ended."
    assert moves_of(ben.saves()[0]) == ["place 1 1"]


@pytest.mark.parametrize("given", ["Ben", ""])
def test_a_host_cannot_put_the_guests_game_under_another_name(table, monkeypatch, given):
    write_message = messages.write

    def misnaming(message):
        if isinstance(message, messages.Setup):
            message = replace(message, players=message.players | {"two": Player("Mum")})
        return write_message(message)

    monkeypatch.setattr(messages, "write", misnaming)
    _, _, guest = meet(table.registry, table.registry, "explosion", name=given)
    assert "broke the rules" in guest.ending and not guest.round


def test_a_friend_who_asks_again_and_again_cannot_keep_a_player_from_the_game(table, pair):
    ann, ben = pair
    for _ in range(3):
        ben.party.ask("hints")
        table.wait()
        assert ann.party.must_answer
        ann.party.answer(False)
        table.wait()
    with pytest.raises(UserError, match="often enough"):
        ben.party.ask("hints")
    table.play("place 1 1")
    for _ in range(3):
        ben.party.ask("hints")
        table.wait()
        assert ann.party.must_answer
        ben.party.answer(False)
        table.wait()
    ben.send(messages.Vote("hints", "two", "two", is_yes=True))
    table.wait()
    assert not ann.party.must_answer


def test_moves_cannot_be_heaped_up_in_the_future(table, maze):
    ann, ben = maze
    for _ in range(2001):
        ben.send(messages.Played(1, 10**9, 0, "circle", "turn"))
    table.wait()
    assert "broke the rules" in ann.party.ending


def test_copies_that_play_differently_end_the_match_for_both(table, pair, monkeypatch):
    _, ben = pair
    engine = ben.round.engine
    play = engine.play
    monkeypatch.setattr(engine, "play", lambda state, seat, move: play(state, seat, "place 3 3"))
    table.play("place 1 1")
    assert all("do not play alike" in one.party.ending for one in pair)
    assert ben.files("replays") == []


# The commands, through real servers


def test_two_commands_play_a_whole_game(typein, server):
    command = [TYPEIN, "host", "explosion", "--set", "size=4", "--bot", "easy", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as host:
        try:
            code = json.loads(host.stdout.readline())["code"]
            ending = typein("join", f" {code.upper()} ", "--bot", "random", "--json").json
            assert json.loads(host.stdout.readline()) == ending
            assert host.wait(10) == 0
        finally:
            host.kill()
    assert ending["winner"] in ("one", "two") and len(ending["state"]["board"]) == 4


def test_the_commands_say_why_they_cannot_play(typein):
    assert "one seat" in typein("host", "bomber", "--bot", "random").refusal


@pytest.mark.usefixtures("wormhole_library")
def test_the_commands_say_why_they_cannot_meet(typein):
    assert "127.0.0.1" in typein("host", "explosion", "--bot", "easy").refusal
    assert "code" in typein("join", "nonsense", "--bot", "easy").refusal
