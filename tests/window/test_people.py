"""Adding, renaming, merging and removing people, on the Players screen and by command."""

import json
import os
import shutil
import sys
import threading
import unicodedata
from datetime import date, timedelta
from pathlib import Path

import pytest

from internals import (
    Challenge,
    Championship,
    Leg,
    Player,
    ResultToBeat,
    Round,
    disk,
    load_registry,
    open_scores,
    open_storage,
    play_out,
    record,
)

TINY = {"rows": 2, "columns": 2, "bombs": 3, "first_move": "safe"}
COMPAT = Path(__file__).parents[1] / "compat"


def store(round_):
    storage = open_storage()
    if round_.result:
        storage.finish(round_, None)
    else:
        storage.save(round_, storage.new_save_file(round_))
    storage.close()


def win_alone(games, name, ms=5000, days_ago=None):
    round_ = Round.deal(games["bomber"], TINY, {"player": Player(name)})
    round_.play("player", "reveal 1 1")
    round_.ms = ms
    if days_ago is not None:
        round_.challenge = Challenge("bomber", day=str(date.today() - timedelta(days_ago)))
    store(round_)


def duel(games, winner, loser):
    bots = dict.fromkeys(["one", "two"], Player("", "random"))
    round_ = play_out(Round.deal(games["explosion"], {}, bots, seed=1))
    round_.players = {seat: Player(winner if seat == round_.winner else loser) for seat in bots}
    store(round_)


def leave_unfinished(games, game, *names):
    players = dict(zip(games[game].config.seats, map(Player, names), strict=True))
    store(Round.deal(games[game], {}, players))


def played(typein):
    return {row["name"]: row["played"] for row in typein("people", "list", "--json").json}


def names_in(folder):
    """Return the players' names in each file of a folder."""
    contents = [json.loads(path.read_bytes())["content"] for path in folder.iterdir()]
    players = [content["players"] for content in contents]
    lists = [each.values() if isinstance(each, dict) else each for each in players]
    return sorted(sorted(name for name, _ in each) for each in lists)


def seat(typein, game, key):
    return typein("config", "get", f"games.{game}.seats.{key}.name").json


def open_person(window, name):
    window.launch().click("Players")
    window.click(name)


@pytest.fixture
def family(typein, games, home):
    """Ann and Bob have each played alone and with the other, and have left games unfinished."""
    win_alone(games, "Ann", days_ago=0)
    win_alone(games, "Bob", ms=7000, days_ago=1)
    duel(games, "Ann", "Bob")
    leave_unfinished(games, "bomber", "Ann")
    leave_unfinished(games, "explosion", "ANN", "Bob")
    typein("config", "set", "games.explosion.seats.one.name", "ann")
    typein("config", "set", "games.explosion.seats.two.name", "Bob")
    entrants = 'entrants_explosion = [["Ann", "person"], ["Bob", "person"]]\n'
    (home / "window.toml").write_text(entrants)


@pytest.mark.parametrize("new", ["Zoë", "aNN", 'O\'Neil "100%" _{name}$x'])
def test_a_new_name_reaches_every_place(typein, family, home, new):
    times = {path: path.stat().st_mtime for path in (home / "replays").iterdir()}
    assert typein("people", "rename", " ANN ", new, "--yes").status == 0
    assert played(typein) == {new: 2, "Bob": 2}
    assert seat(typein, "explosion", "one") == new
    assert names_in(home / "saves") == sorted([[new], sorted([new, "Bob"])])
    assert names_in(home / "replays") == sorted([[new], ["Bob"], sorted([new, "Bob"])])
    assert "Ann" not in (home / "window.toml").read_text()
    assert times == {path: path.stat().st_mtime for path in times}


def test_a_seat_of_a_game_that_is_not_loaded_is_renamed(typein, home):
    home.mkdir(exist_ok=True)
    (home / "settings.toml").write_text('[games.gone.seats.left]\nname = "Ann"  # hers\n')
    typein("people", "rename", "ann", "Zoe", "--yes")
    assert 'name = "Zoe"  # hers' in (home / "settings.toml").read_text()


def test_a_merge_joins_streaks_and_leaves_one_seat(window, typein, family, games):
    win_alone(games, "Bob", ms=9000, days_ago=0)
    assert "Merged Ann into Bob" in typein("people", "rename", "ann", "BOB", stdin="y\n").out
    assert played(typein) == {"Bob": 4}
    assert [seat(typein, "explosion", key) for key in ("one", "two")] == ["Bob", "Player 2"]
    history = open_scores().history("explosion")
    assert history.people() == [("Bob", ["won"])] and history.rivalries() == []
    open_person(window, "Bob")
    window.expect("★ 2 · streak 2 (best 2)")
    window.expect("played 1 · won 1")


def test_a_removal_says_what_will_go_and_takes_nothing_of_another_s(typein, family, home, games):
    duel(games, "Bob", "Ann")
    asked = typein("people", "remove", "ann")
    assert asked.status == 2 and played(typein) == {"Ann": 3, "Bob": 3}
    for words in ("1 game, with its replay", "2 records", "1 star", "1 save", "2 games"):
        assert words in asked.err
    typein("people", "remove", "ann", "--yes")
    assert played(typein) == {"Bob": 3}
    assert [best.name for best in open_scores().best(games["explosion"])] == ["Bob"]
    assert [person.name for person in open_scores().history("explosion").people()] == ["Bob"]
    assert names_in(home / "saves") == [["Bob", "Former player"]]
    assert names_in(home / "replays") == [["Bob"], *[["Bob", "Former player"]] * 2]
    assert seat(typein, "explosion", "one") == "You"
    assert "Ann" not in (home / "window.toml").read_text()
    typein("people", "remove", "bob", "--yes")
    assert names_in(home / "saves") == names_in(home / "replays") == []


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["rename", "Anne", "Zoe", "--yes"], "did you mean 'Ann'"),
        (["remove", "%", "--yes"], "Nobody here is called"),
        (["rename", "Ann", "  ", "--yes"], "1 to 200 characters"),
        (["rename", "Ann", "Zoe"], "add --yes"),
        (["rename", "Ann", "you", "--yes"], "Choose another"),
        (["add", "x" * 201], "1 to 200 characters"),
        (["add", "ANN"], "Ann is here already"),
    ],
)
def test_a_mistake_changes_nothing(typein, arguments, words):
    typein("people", "add", "Ann")
    result = typein("people", *arguments)
    assert result.status == 2 and words in result.err
    assert played(typein) == {"Ann": 0}


def test_a_champion_keeps_the_trophy_when_a_rival_is_removed(typein, games):
    players = [Player("Ann"), Player("Bob"), Player("Hard computer", "hard")]
    championship = Championship([Leg.of(games["explosion"], {})], players)
    while not championship.over:
        championship.finish(min(championship.seated, key=championship.seated.get))
    open_scores().add_championship(championship)
    assert list(played(typein)) == ["Ann", "Bob"]
    typein("people", "remove", "Bob", "--yes")
    (trophy,) = open_scores().trophies("explosion")
    assert (trophy.champions, trophy.others) == (["Ann"], ["Former player", "Hard computer"])
    assert "1 trophy" in typein("people", "remove", "Ann", "--yes").out
    assert open_scores().trophies("explosion") == []


def test_a_name_is_found_in_either_normal_form(typein):
    typein("people", "add", "Zoë")
    typein("people", "remove", unicodedata.normalize("NFD", "ZOË"), "--yes")
    assert played(typein) == {}


def test_people_who_were_split_by_letter_case_are_told_apart_and_merged(typein, games, home):
    win_alone(games, "Ann")
    win_alone(games, "Other")
    open_scores().rename("Other", "ann")
    leave_unfinished(games, "bomber", "Ann")
    assert "type it exactly" in typein("people", "remove", "ANN", "--yes").err
    typein("people", "rename", "ann", "Ann", "--yes")
    assert played(typein) == {"Ann": 2}
    assert names_in(home / "saves") == [["Ann"]]


@pytest.mark.slow
@pytest.mark.parametrize("writes", range(6))
def test_a_renaming_that_is_cut_short_is_finished_by_a_repeat(
    typein, family, home, monkeypatch, writes
):
    write = disk.write
    allowed = iter(range(writes))

    def write_or_stop(path, data):
        if threading.current_thread() is threading.main_thread() and next(allowed, None) is None:
            raise KeyboardInterrupt
        write(path, data)

    with monkeypatch.context() as patch:
        patch.setattr(disk, "write", write_or_stop)
        assert typein("people", "rename", "Ann", "Zoe", "--yes").status == 130
    typein("people", "rename", "Ann", "Zoe", "--yes")
    assert played(typein) == {"Bob": 2, "Zoe": 2}
    assert seat(typein, "explosion", "one") == "Zoe"
    assert names_in(home / "saves") == [["Bob", "Zoe"], ["Zoe"]]
    assert names_in(home / "replays") == [["Bob"], ["Bob", "Zoe"], ["Zoe"]]


@pytest.mark.parametrize("release", ["1.0", "1.1"])
def test_everyone_in_an_older_home_can_be_merged(window, typein, home, release):
    shutil.copytree(COMPAT / release, home, dirs_exist_ok=True)
    before = played(typein)
    for name in before:
        assert typein("people", "rename", name, "Zoe", "--yes").status == 0
    assert list(played(typein)) == ["Zoe"] and played(typein)["Zoe"] >= max(before.values())
    assert not list(home.glob("saves/*.ending"))
    storage = open_storage()
    (entry,) = (entry for entry in storage.unfinished() if entry.is_championship)
    championship, _ = storage.open_championship(entry.path, load_registry().games)
    storage.close()
    assert {player.name for player in championship.players if not player.bot} == {"Zoe"}


def test_a_game_in_an_open_window_follows_a_renaming(window, typein, games, home):
    typein("config", "set", "games.bomber.seats.player.name", "Ann")
    round_ = Round.deal(games["bomber"], {}, {"player": Player("Ann")}, seed=1)
    round_.play("player", "reveal 5 5")
    store(round_)
    window.launch().click("Continue")
    typein("people", "rename", "Ann", "Zoe", "--yes")
    row, column = divmod(min(round_.state.bombs), round_.engine.columns)
    window.click_cell(f"reveal {row + 1} {column + 1}")
    window.until_result()
    assert played(typein) == {"Zoe": 1}
    assert names_in(home / "saves") == []
    (replay,) = (home / "replays").iterdir()
    assert record.load(replay, games).players["player"].name == "Zoe"


def test_someone_who_is_added_is_offered_a_seat(window):
    window.launch().click("Players")
    window.expect("Who plays here?")
    window.keys("Return")
    window.type("Ann")
    window.keys("Return")
    window.expect("0 games")
    window.launcher.routes.open_options(window.arcade.registry.game("explosion"))
    window.wait()
    assert any("Ann" in row.values for row in window.top.rows())


def test_games_with_no_name_are_given_to_a_person(window, typein, games):
    win_alone(games, "You")
    win_alone(games, "Ann")
    open_person(window, "You")
    window.click("Give to a player")
    window.click("Ann")
    window.click("Give")
    assert played(typein) == {"Ann": 2}


def test_a_person_is_renamed_and_removed_on_their_page(window, typein, family):
    open_person(window, "Ann")
    window.keys("Return")
    window.type("Zoe")
    window.keys("Return")
    assert played(typein) == {"Bob": 2, "Zoe": 2}
    window.click("Remove")
    window.expect("1 game, with its replay")
    window.keys("y")
    assert window.sees("Bob") and not window.sees("Zoe")


def test_a_false_record_is_deleted(window, games):
    win_alone(games, "Ann", ms=10)
    win_alone(games, "Ann", ms=5000)
    open_person(window, "Ann")
    window.keys("Down", "Return")
    window.expect("Delete this record?")
    window.keys("y")
    window.expect("5.00 s")
    assert [best.ms for best in open_scores().best(games["bomber"])] == [5000]


def test_a_false_star_is_deleted(window, games):
    win_alone(games, "Ann", days_ago=1)
    win_alone(games, "Ann", days_ago=0)
    open_person(window, "Ann")
    window.expect("★ 2 · streak 2 (best 2)")
    window.keys("Down", "Return")
    window.click(f"★ {date.today()}")
    window.keys("y")
    window.expect("★ 1 · streak 1 (best 1)")
    assert [one.day for one in open_scores().daily.attempts("bomber")] < [str(date.today())]


def test_an_evening_of_several_games_starts_from_players(window):
    window.launch().click("Players")
    window.click("Championship")
    window.expect("[✓] Explosion")
    window.expect("[✓] Mine Maze")


def test_after_a_merge_nobody_is_ahead_of_themselves(typein, games):
    entrants = [Player("Ann"), Player("Annie"), Player("Bob")]
    championship = Championship([Leg.of(games["explosion"], {})], entrants, seed=1)
    while not championship.over:
        players = championship.next_round().players
        championship.finish(min(players, key=lambda seat: players[seat].name))
    open_scores().add_championship(championship)
    typein("people", "rename", "Annie", "Ann", "--yes")
    (trophy,) = open_scores().trophies("explosion")
    assert (trophy.champions, trophy.others) == (["Ann"], ["Bob"])


@pytest.mark.parametrize(
    ("command", "name"), [(("rename", "Ann", "Zoe"), "Zoe"), (("remove", "Ann"), "")]
)
def test_the_name_to_beat_follows_a_change(typein, games, home, command, name):
    win_alone(games, "Ann")
    for moves in ([], ["reveal 1 1"]):
        round_ = Round.deal(games["bomber"], TINY, {"player": Player("Bob")})
        round_.challenge = Challenge("bomber", TINY, to_beat=ResultToBeat("Ann", 500))
        for move in moves:
            round_.play("player", move)
        store(round_)
    typein("people", *command, "--yes")
    rounds = [open_storage().open_round(path, games)[0] for path in home.glob("*/*.typein")]
    assert [one.challenge.to_beat.name for one in rounds if one.challenge] == [name, name]


def test_an_open_window_soon_forgets_the_name_that_went(window, typein, games, home):
    win_alone(games, "Ann")
    window.launch().wait(1)
    typein("people", "remove", "Ann", "--yes")
    window.wait(1)
    os.utime(home / "name-changes.json", (1e9, 1e9))
    window.wait(1)
    assert not (home / "name-changes.json").exists()


def test_a_removed_name_is_in_no_text_file(typein, games, home):
    win_alone(games, "Annabel")
    typein("people", "rename", "Annabel", "Beatrix", "--yes")
    typein("people", "remove", "Beatrix", "--yes")
    texts = [file.read_text("utf-8") for file in (*home.glob("*.json"), *home.glob("*.toml"))]
    assert texts and not any("Annabel" in text or "Beatrix" in text for text in texts)


def win_with_many_replays(games, home, copies=120):
    win_alone(games, "Ann")
    (replay,) = (home / "replays").iterdir()
    for number in range(copies):
        shutil.copy(replay, replay.with_stem(f"bomber.{number}"))


@pytest.mark.parametrize("command", [("rename", "Ann", "Zoe"), ("remove", "Ann")])
def test_a_terminal_shows_the_progress_of_a_change(typein, games, home, monkeypatch, command):
    win_with_many_replays(games, home)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    *bars, last = filter(None, typein("people", *command, "--yes").err.split("\r"))
    assert [bar.split()[-1] for bar in bars] == ["41/100", "82/100"]
    assert last.isspace()


@pytest.mark.parametrize("quits", [False, True], ids=["waits", "quits"])
def test_renaming_many_replays_shows_progress_and_is_always_finished(
    window, typein, games, home, quits
):
    win_with_many_replays(games, home, copies=600)
    open_person(window, "Ann")
    window.keys("Return")
    window.type("Zoe")
    window.keys("Return")
    assert window.find_all("progress")
    window.keys("Escape", "Return", "space")
    window.click_at(5, 5)
    assert window.find_all("progress")
    if quits:
        window.quit()
    else:
        window.until(lambda: window.sees("Zoe") and not window.find_all("progress"))
    assert played(typein) == {"Zoe": 1}
    assert names_in(home / "replays") == [["Zoe"]] * 601
