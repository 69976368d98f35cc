"""What release 1.1 stored, and a plugin written for it. The files in 1.1/ are never edited."""

import base64
import json
import shutil
import sqlite3
from contextlib import closing
from datetime import date
from pathlib import Path

import pytest

from internals import (
    LocalBots,
    Playback,
    Round,
    catalogue,
    daily_challenge,
    i18n,
    load_arcade,
    load_catalogues,
    load_draft,
    open_scores,
    open_storage,
    record,
    round_from_challenge,
    share_code,
)
from samples import write
from typein import testing

FROZEN = Path(__file__).parent / "1.1"
EXPECTED = json.loads((FROZEN / "expected.json").read_text(encoding="utf-8"))
DAY = date(2027, 1, 1)
FIELD = "zoes-field-da145f5a"


@pytest.fixture
def arcade(home):
    shutil.copytree(FROZEN, home, dirs_exist_ok=True)
    return load_arcade()


def as_json(value):
    return json.loads(json.dumps(value))


def test_the_plugin_loads_and_keeps_the_contract(arcade):
    assert arcade.registry.failures + arcade.new_problems() == []
    assert list(arcade.registry.games)[3:] == ["orchard", "hive", "crowd", "counted"]
    testing.check("orchard")


@pytest.mark.parametrize(
    ("game", "bots"),
    [("hive", ["random"]), ("counted", ["random"] * 2), ("explosion", ["last"] * 2)],
)
def test_the_seams_and_the_added_bot_still_serve(arcade, typein, tmp_path, game, bots):
    assert typein("match", game, *bots, "--games", 1, "--seed", 1, "--json").json["games"] == 1
    assert typein("screenshot", game, "-o", tmp_path / "game.png").status == 0


def test_the_plugin_is_played_and_heard_in_the_window(arcade, window):
    arcade.store({("language",): "de", ("text_size",): 100})
    window.play("orchard", 1)
    window.show_round(Round.deal(window.arcade.registry.game("orchard"), {}, seed=1))
    apples = window.state["apples"]
    window.keys("s", "2", "Return")
    assert window.moves == ["player1 shake", "player1 rest", "player1 take 2"]
    window.expect("Äpfel")
    assert window.round.game.title == "Obstgarten"
    heard = " ".join(window.voice.said)
    assert f"{apples} Äpfel für" in heard and "2 fell." in heard


def test_the_plugins_language(arcade):
    assert load_arcade(translates=True).registry.languages.names["it"] == "Italiano"
    assert i18n.tr("Settings") == "Impostazioni"


def test_the_plugins_board_format(arcade, typein):
    board = typein("inspect", "TREES .,aa/.,.", "--json").json
    assert (board["game"], board["options"]) == ("orchard", {"trees": ".,aa/.,."})
    assert "Wasps!" in typein("inspect", "TREES .,w/.,.").refusal
    assert arcade.registry.game("orchard").formats[0].write(board["options"]) == b"TREES .,aa/.,."


def test_settings(arcade):
    get = arcade.settings.get
    assert [get(key) for key in ("language", "text_size", "speech")] == ["it", 150, True]
    keys = [get("keys", key) for key in ("speech", "around", "larger", "smaller")]
    assert keys == [("f9",), ("b",), ("f6",), ("f5",)]
    assert get("buttons", "hint") == ("pad-lb",)
    assert get("games", "bomber", "buttons", "mark") == ("pad-a",)
    maze = get("games", "minemaze")
    assert (maze["options"]["steering"], maze["keys"]["ball_up"]) == ("direct", ("z",))


@pytest.mark.parametrize("file", EXPECTED["rounds"])
def test_saves_and_replays_open_and_play_again_step_by_step(arcade, home, file):
    loaded = record.load(home / file, arcade.registry.games)
    assert loaded.ms == 12340
    playback = Playback.start(loaded)
    while not playback.at_end:
        move = loaded.move_at(playback.round.step)
        playback.round.play(move.seat, move.move) if move else playback.round.tick()
    for played in (loaded, playback.round):
        state = played.engine.summary(played.state)
        found = {"step": played.step, "winner": played.winner, "state": state}
        assert as_json(found) == EXPECTED["rounds"][file]


def test_a_save_is_still_the_days_challenge(arcade, home):
    (save,) = home.glob("saves/bomber.*")
    played = record.load(save, arcade.registry.games)
    assert played.challenge == daily_challenge(played.game, DAY)


def test_a_saved_try_still_earns_its_star(arcade, home):
    (save,) = home.glob("saves/bomber.*")
    storage = open_storage()
    played, save_file = storage.open_round(save, arcade.registry.games)
    while not played.result:
        LocalBots(played).move("player", "solver")
    storage.finish(played, save_file)
    storage.close()
    (attempt,) = open_scores().daily.attempts("bomber")
    assert (attempt.name, attempt.day, attempt.has_star) == ("Zoë 李", str(DAY), True)


@pytest.mark.parametrize(("showings", "has_star"), [(1, True), (2, False)])
def test_a_days_one_star_goes_to_whoever_won_it(arcade, home, showings, has_star):
    with closing(sqlite3.connect(home / "scores.sqlite3")) as scores, scores:
        scores.execute("CREATE TABLE looks (game, day, round, helped)")
        scores.execute("PRAGMA user_version = 4")
        for number in range(showings):
            scores.execute("INSERT INTO looks VALUES ('orchard', ?, ?, 0)", (str(DAY), number))
        scores.execute("INSERT INTO rounds VALUES ('ben', 'orchard', '{}', '', 1, NULL, 'Ben')")
        scores.execute("INSERT INTO seats VALUES ('ben', 'player', 'Ben', NULL, 'won')")
        scores.execute("INSERT INTO days VALUES ('ben', ?, 1, 50)", [str(DAY)])
    results = open_scores().daily.by_person(arcade.registry.game("orchard"))
    stars = {name: days[DAY].has_star for name, days in results.items()}
    assert stars == {"Zoë 李": has_star, "Ben": False}


def test_the_ending_and_the_championship(arcade, home):
    storage, games = open_storage(), arcade.registry.games
    (saved,) = [entry.path for entry in storage.unfinished() if entry.is_championship]
    contest, _ = storage.open_championship(saved, games)
    storage.recover(games)
    storage.close()
    assert [(one.name, one.points) for one in contest.standings()] == [
        ("Zoë 李", 2),
        ("Last computer", 0),
    ]
    (best,) = open_scores().best(games["orchard"])
    assert (best.name, best.rank_value) == ("Zoë 李", 1234) and not list(
        home.glob("saves/*.ending")
    )
    assert record.load(home / f"replays/orchard.{best.round}.typein", games).options["level"] == 3


def test_the_scores(arcade):
    scores = open_scores()
    attempts = scores.daily.attempts("orchard")
    assert [(one.name, one.day, one.won, one.rank_value, one.has_star) for one in attempts] == [
        ("Zoë 李", "2027-01-01", True, 1234, True),
        ("Zoë 李", "2027-01-02", False, None, False),
    ]
    (win,) = scores.best(arcade.registry.game("bomber"))
    assert (win.name, win.rank_value, win.figures) == (
        "Zoë 李",
        1234,
        {"bbbv": 4, "rate": 0.3241491085899514, "clicks": 9, "efficiency": 44},
    )
    assert [(one.champions, one.others) for one in scores.trophies("explosion")] == [
        (["Zoë 李"], ["Last computer"])
    ]
    assert "Zoë 李" in scores.people() and not scores.notices


def test_the_draft(arcade):
    game = arcade.registry.game("orchard")
    draft = load_draft(game)
    assert (draft.levels, draft.drawing.text) == (2, "#,#,#,#/#,aa,w,#/#,#,#,#")


def test_the_catalogue(arcade, home, typein):
    shelf = load_catalogues()
    field, far = shelf.all_offers()[:2]
    assert (field.catalogue.title, far.offer.address) == ("Zoë’s games", "far-1.0-py3-none-any.whl")
    assert not shelf.problems
    write(home / f"variants/{FIELD}.toml", base64.b64decode(field.offer.data))
    offered = typein("plugin", "browse", "--json").json[0]
    assert offered["installed"] and not offered["has_update"]
    assert field.offer.translations == {"de": {"title": "Zoës Feld"}}
    assert catalogue.read_picture(field.offer.picture).size == (16, 8)
    assert typein("plugin", "install", field.source).status == 0
    assert load_arcade().registry.game(FIELD).config.defaults["bombs"] == 7


def test_the_files_that_were_sent_to_a_friend(arcade, home, typein):
    assert typein("plugin", "install", home / "sent" / "field.typein-game").status == 0
    assert typein("theme", "install", home / "sent" / "creme.typein-theme").status == 0
    later = load_arcade()
    theme = later.themes.get("creme")
    assert (theme.title, theme.color("player3")) == ("Crème", "#ffeecc")
    assert theme.glyphs["bomber", "pressed"].char == "o"
    assert later.registry.game(FIELD).title == "Zoë’s field" and later.new_problems() == []


@pytest.mark.parametrize("kind", EXPECTED["codes"])
def test_share_codes(arcade, typein, kind):
    code, holds = EXPECTED["codes"][kind].values()
    # A later release may add fields at the end of a challenge.
    shared = share_code.read(code)
    if to_beat := getattr(shared, "to_beat", None):
        assert to_beat.in_tenths
        shared = shared._replace(to_beat=(to_beat.name, to_beat.rank_value))
    assert as_json(shared)[: len(holds)] == holds
    assert typein("inspect", code, "--json").json["kind"] == (
        "variant" if kind == "variant" else "board"
    )


@pytest.mark.parametrize("name", EXPECTED["daily"])
def test_a_days_challenge_is_the_same_in_every_release(arcade, name):
    game = arcade.registry.game(name)
    challenge = daily_challenge(game, DAY)
    played = round_from_challenge(game, challenge, arcade.settings)
    found = {**challenge._asdict(), "state": played.engine.summary(played.state)}
    expected = EXPECTED["daily"][name]
    assert {key: as_json(found[key]) for key in expected} == expected
