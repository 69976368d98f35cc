"""What release 1.0 stored, and a plugin written for it. The files in 1.0/ are never edited."""

import json
import shutil
from pathlib import Path

import pytest

from internals import (
    Playback,
    load_arcade,
    open_scores,
    open_storage,
    record,
)
from typein import testing

FROZEN = Path(__file__).parent / "1.0"
ROUNDS = json.loads((FROZEN / "expected.json").read_text(encoding="utf-8"))


@pytest.fixture
def arcade(home):
    shutil.copytree(FROZEN, home, dirs_exist_ok=True)
    return load_arcade()


def test_no_shortened_flag_was_offered(typein):
    assert "--js" in typein("list", "--js").refusal


def test_the_plugin_and_the_variant_load_and_keep_the_contract(arcade):
    assert arcade.registry.failures + arcade.new_problems() == []
    assert list(arcade.registry.games)[3:] == ["race", "clear-top", "tough", "mirror", "colosseum"]
    testing.check("race")
    assert arcade.registry.games["colosseum"].config.defaults["layout"].count("*") == 4


@pytest.mark.parametrize(
    ("game", "bots"),
    [("clear-top", ["solver"]), ("tough", ["hard", "1984"]), ("mirror", ["hard", "random"])],
)
def test_the_seams_still_serve(arcade, typein, game, bots):
    assert typein("match", game, *bots, "--games", 2, "--seed", 1, "--json").json["draws"] == 0


def test_settings(arcade):
    settings = arcade.settings
    assert [settings.get(key) for key in ("theme", "volume", "scanlines")] == ["pet", 3, True]
    assert settings.get("keys", "pause") == ("p", "f3")
    bomber, maze = settings.get("games", "bomber"), settings.get("games", "minemaze")
    assert (bomber["theme"], bomber["options"]["bombs"], maze["keys"]["ball_turn"]) == (
        "dos",
        20,
        ("z", "@"),
    )
    assert (maze["seats"]["ball"]["name"], maze["seats"]["circle"]["player"]) == ("Zoë 李", "hard")


def test_themes(arcade):
    garden, packed = arcade.themes.get("garden"), arcade.themes.get("packed")
    assert arcade.new_problems() == [] and packed.colors == arcade.themes.get("amber").colors
    assert (garden.title, garden.color("wall"), garden.font["0"][0]) == (
        "Garden",
        "#4488cc",
        ".#####..",
    )
    assert garden.glyphs["minemaze", "mine"].pixels[1][3] == "#ffd700"
    assert garden.glyphs["minemaze", "wall"].pixels[0][0] == "#336699"
    assert garden.glyphs["bomber", "mark"].char == "!"


@pytest.mark.parametrize("file", ROUNDS)
def test_saves_and_replays_open_and_play_again_step_by_step(arcade, home, file):
    loaded = record.load(home / file, arcade.registry.games)
    assert (loaded.ms, next(iter(loaded.players.values())).name) == (12340, "Zoë 李")
    playback = Playback.start(loaded)
    while not playback.at_end:
        move = loaded.move_at(playback.round.step)
        playback.round.play(move.seat, move.move) if move else playback.round.tick()
    for played in (loaded, playback.round):
        state = played.engine.summary(played.state)
        assert {"step": played.step, "winner": played.winner, "state": state} == ROUNDS[file]


def test_the_championship(arcade):
    storage = open_storage()
    (saved,) = [entry.path for entry in storage.unfinished() if entry.is_championship]
    contest, _ = storage.open_championship(saved, arcade.registry.games)
    storage.close()
    assert [(one.name, one.points) for one in contest.standings()] == [
        ("李", 3),
        ("Hard computer", 3),
        ("Zoë", 0),
    ]
    assert contest.next_round().step == 13


def test_the_scores(arcade):
    records = open_scores().best(arcade.registry.game("bomber"))
    assert [(best.name, best.result(None)) for best in records] == [("Zoë 李", "12.3 s")]
    assert open_scores().history("explosion").rivalries() == [("Zoë 李", "hard", 0, 1, 0)]
