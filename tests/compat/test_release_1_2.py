"""What release 1.2 stored, and a plugin written for it. The files in 1.2/ are never edited."""

import json
import shutil
from contextlib import closing
from datetime import date
from pathlib import Path

import pytest

from friends import Table
from internals import (
    Playback,
    Round,
    by_message,
    daily_challenge,
    load_arcade,
    messages,
    open_scores,
    open_storage,
    record,
    share_code,
)
from samples import EXAMPLES, link
from typein import testing

FROZEN = Path(__file__).parent / "1.2"
EXPECTED = json.loads((FROZEN / "expected.json").read_text(encoding="utf-8"))
CODES = EXPECTED["codes"]
DAY = date(2027, 1, 1)
ZOE = "Zoë 李"


@pytest.fixture
def arcade(home):
    shutil.copytree(FROZEN, home, dirs_exist_ok=True)
    return load_arcade()


def as_json(value):
    return json.loads(json.dumps(value))


def diary(home):
    return (home / "plugin-data/lanterns/diary.txt").read_text(encoding="utf-8").splitlines()


def counts_knight_moves(game):
    return (3, 4) in game.build({}).neighbours((5, 5))


# The plugin


@pytest.mark.parametrize("game", ["lanterns", "tallied"])
def test_the_plugin_loads_and_keeps_the_contract(arcade, game):
    assert arcade.registry.failures + arcade.new_problems() == []
    testing.check(game)


def test_the_plugins_hooks_and_wrapper_are_called(arcade, home, typein):
    assert "The lanterns go out." in typein("match", "lanterns", "first", "hint", "--games", 1).err
    assert typein("people", "rename", ZOE, "Ada", "--yes").status == 0
    assert [line.split()[0] for line in diary(home)] == ["started", "finished", "renamed"]
    assert diary(home)[-1] == f"renamed {ZOE} Ada"
    assert "first" in arcade.registry.game("explosion").bots


def test_the_plugin_is_played_and_heard_in_the_window(arcade, home, window):
    arcade.store({("speech",): True})
    (save,) = home.glob("saves/tallied.*")
    window.open(save).expect("Yours")
    window.click_cell("guess 2")
    assert window.moves[:3] == ["east guess 1", "west guess 1", "east guess 2"]
    assert "The total is 4." in " ".join(window.voice.said)


# What was stored


def test_settings_and_the_pack_of_themes(arcade):
    get = arcade.settings.get
    assert (get("network", "server"), get("theme")) == ("localhost:4000", "midnight")
    assert get("games", "explosion", "seats", "two", "player") == "friend-by-message"
    assert get("games", "minemaze", "seats", "circle", "player") == "friend-elsewhere"
    theme = arcade.themes.get("midnight")
    assert (theme.color("paper"), theme.color("accent")) == ("#101020", "#ffcc88")


def test_what_the_window_remembers(arcade, window):
    window.launch().click("Join a friend")
    window.expect(ZOE)


def test_an_installed_variant_is_known_when_it_comes_again(arcade, home, typein):
    before = sorted(home.glob("variants/*"))
    assert typein("plugin", "install", typein("share", "small").out).status == 0
    assert sorted(home.glob("variants/*")) == before


@pytest.mark.parametrize("file", EXPECTED["rounds"])
def test_saves_and_replays_open_and_play_again_step_by_step(arcade, home, file):
    loaded = record.load(home / file, arcade.registry.games)
    playback = Playback.start(loaded)
    while not playback.at_end:
        move = loaded.move_at(playback.round.step)
        playback.round.play(move.seat, move.move) if move else playback.round.tick()
    for played in (loaded, playback.round):
        state = played.engine.summary(played.state)
        found = {"step": played.step, "winner": played.winner, "people": played.people}
        assert as_json(found | {"state": state, "ms": loaded.ms}) == EXPECTED["rounds"][file]


def test_a_long_save_opens_with_its_additions(arcade):
    loaded = record.load(FROZEN / "sent/long.typein", arcade.registry.games)
    assert (len(loaded.log), len(loaded.keyframes), loaded.log[-1].move) == (1601, 9, "turn")


def test_the_ending_is_scored_and_told_to_the_plugins(arcade, home, window):
    window.launch().until(lambda: (home / "plugin-data/lanterns/diary.txt").exists())
    window.quit()
    assert diary(home)[0].startswith("finished lanterns east False")
    (best,) = open_scores().best(arcade.registry.game("lanterns"))
    assert best.name == ZOE and not list(home.glob("saves/*.ending"))


def test_the_championship_of_two_games(arcade, home):
    (save,) = home.glob("saves/*.championship")
    with closing(open_storage()) as storage:
        contest, _ = storage.open_championship(save, arcade.registry.games)
    assert contest.game_ids == ["explosion", "lanterns"]
    assert as_json(contest.standings()) == EXPECTED["standings"]
    in_play = contest.next_round()
    assert (in_play.game.id, in_play.step) == ("lanterns", 1)


def test_the_scores(arcade):
    scores = open_scores()
    (attempt,) = scores.daily.attempts("bomber")
    assert (attempt.name, attempt.day, attempt.rank_value) == (ZOE, str(DAY), 4689)
    (win,) = scores.best(arcade.registry.game("bomber"))
    assert (win.name, win.rank_value) == (ZOE, 247)
    assert dict(scores.history("minemaze").people()) == {ZOE: ["drawn"], "Ben": ["drawn"]}
    for game in ("explosion", "lanterns"):
        assert [one.champions for one in scores.trophies(game)] == [[ZOE]]
    assert not scores.notices


def test_the_medals(arcade, home, typein):
    link(home, EXAMPLES / "medals")
    assert typein("people", "rename", ZOE, "Ada", "--yes").status == 0
    people = json.loads((home / "plugin-data/medals/medals.json").read_bytes())["people"]
    assert people["Ada"]["medals"] == ["first", "quick", "flagless"]


def test_the_listing_and_the_game_that_was_saved_from_it(arcade, window):
    assert counts_knight_moves(arcade.registry.game(EXPECTED["my_game"]))
    window.launch().open_game_page("bomber").click("Listing")
    window.click("Rules")
    assert "    steps = KNIGHT" in window.editor.text


@pytest.mark.parametrize("name", EXPECTED["daily"])
def test_a_days_challenge_is_the_same_in_every_release(arcade, name):
    found = daily_challenge(arcade.registry.game(name), DAY)._asdict()
    expected = EXPECTED["daily"][name]
    assert {key: as_json(found[key]) for key in expected} == expected


# Playing with a friend


def test_a_shared_save_is_taken_up_together(arcade, home):
    save = EXPECTED["shared_save"]
    with closing(Table(arcade.registry, home)) as table, closing(open_storage()) as storage:
        round_, save_file = storage.open_round(home / save, arcade.registry.games)
        _, ben = table.host(round_, save_file, homes=(".", "ben"))
        table.play("place 3 3")
        ben.session.pause()
        assert ben.files("saves") == [home / "ben" / save]
        assert len(ben.saves()[0].log) == 3


@pytest.mark.skipif(messages.PROTOCOL != 1, reason="release 1.2 is told to update")
def test_the_protocol_changes_only_with_its_number(arcade, home):
    for message in EXPECTED["messages"]:
        assert messages.write(messages.read(message)) == message
    saved = record.load(home / EXPECTED["shared_save"], arcade.registry.games)
    with closing(Table(arcade.registry, home)) as table:
        host, _ = table.host(saved)
        assert host.party.timeline.fingerprint() == EXPECTED["fingerprint"]


def test_a_letter_invites_and_its_reply_continues_the_save(arcade, home):
    game = arcade.registry.game("explosion")
    assert by_message.join(game, share_code.read(CODES["letter"]), arcade.settings).people == [
        "two"
    ]
    (save,) = home.glob("saves/explosion.message-*")
    held = record.load(save, arcade.registry.games)
    latest = by_message.continued(held, share_code.read(CODES["reply"]))
    assert [move.move for move in latest.log] == ["place 1 1", "place 2 2"]
    assert [player.name for player in latest.players.values()] == [ZOE, "Ben"]


# What was sent to a friend


def test_the_code_of_a_result(arcade):
    challenge = share_code.read(CODES["challenge"])
    assert challenge.to_beat[:3] == (ZOE, 247, False)
    played = Round.deal(arcade.registry.game("bomber"), challenge.options, seed=challenge.seed)
    assert played.options["bombs"] == 4 and played.seed == 3


@pytest.mark.parametrize(
    "pack", [CODES["pack"], FROZEN / "sent/wide.typein-game"], ids=["code", "file"]
)
def test_a_variant_with_its_theme_and_keys(typein, pack):
    assert typein("plugin", "install", pack, "--with-keys").status == 0
    later = load_arcade()
    wide = later.settings.get("games", "wide")
    assert (wide["options"]["bombs"], wide["theme"]) == (7, "creme")
    assert (wide["keys"]["mark"], wide["buttons"]["mark"]) == (("x",), ("pad-y",))
    assert later.themes.get("creme").color("player3") == "#ffeecc"


def test_the_code_of_a_theme(typein):
    assert typein("theme", "install", CODES["theme"]).status == 0
    assert load_arcade().themes.get("creme").title == "Crème"


@pytest.mark.slow
def test_the_file_of_a_saved_game(typein, index):
    assert typein("plugin", "install", "--yes", FROZEN / "sent/knight.whl").status == 0
    assert counts_knight_moves(load_arcade().registry.game(EXPECTED["my_game"]))


def test_a_catalogue_with_an_extra(typein):
    assert typein("catalogue", "add", FROZEN / "sent/club.json").status == 0
    kinds = {offer["name"]: offer["kind"] for offer in typein("plugin", "browse", "--json").json}
    assert kinds["diary"] == "extra"
