"""Every reader that we wrote gives a result or a refusal, whatever it is fed.

EXAMPLES=5000 makes a longer run.
"""

import copy
import io
import json
import re
import shutil
import tomllib
import zipfile
from contextlib import closing, contextmanager, suppress
from dataclasses import make_dataclass

import pytest
import tomli_w
from hypothesis import assume, given
from hypothesis import strategies as st

from friends import Table
from internals import (
    Championship,
    Dialogue,
    Leg,
    Listing,
    Painter,
    Paths,
    Playback,
    Player,
    Round,
    UserError,
    by_message,
    classify,
    codec,
    frame_image,
    has_python,
    load_arcade,
    load_registry,
    mid_game_frame,
    plan_save,
    play_out,
    record,
    share_code,
    starting_pages,
    toml,
)
from network.memory import MemoryLink
from samples import ROOT, write

GAMES = st.sampled_from(["bomber", "explosion", "minemaze"])
words = st.text(max_size=8) | st.sampled_from(
    ["pet", "#", "..", "ctrl+", "one", "bomber", "9" * 30, "red", "\0"]
)
values = st.recursive(
    words | st.integers() | st.integers(-2, 12) | st.booleans() | st.floats(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(words, inner, max_size=3),
    max_leaves=5,
)
THEME = {
    "version": 1, "title": "T", "extends": "pet", "bold": True, "colors": {"ink": "red"},
    "glyphs": {"bomber": {"mark": {"art": "#o", "colors": {"o": "ink"}}, "hidden": {"char": "x"}, "clue1": {"sheet": "s.png", "area": [0, 0, 1, 1]}}},
    "font": {"M": "#\n" * 8},
}  # fmt: skip


def spoilt(data, original):
    """The same, with one value somewhere inside replaced."""
    node = whole = copy.deepcopy(original)
    while True:
        key = data.draw(st.sampled_from(list(node) if isinstance(node, dict) else range(len(node))))
        if not (isinstance(node[key], dict | list) and node[key] and data.draw(st.integers(0, 5))):
            node[key] = data.draw(values)
            return whole
        node = node[key]


@given(st.binary(max_size=60) | st.text("[]{}=\"'.#\n\r ab1“”\xa0", max_size=40).map(str.encode))
def test_toml(tmp_path, data):
    try:
        assert isinstance(toml.load(write(tmp_path / "x.toml", data)), dict)
    except UserError as refusal:
        assert "x.toml" in str(refusal)


@given(st.data())
def test_settings(home, data):
    write(home / "settings.toml", "")
    write(
        home / "settings.toml",
        toml.dumps(spoilt(data, json.loads(json.dumps(load_arcade().settings.get())))),
    )
    arcade = load_arcade()
    for game in arcade.registry.games.values():
        assert not game.option_error(arcade.settings.options(game))
        assert arcade.settings.keymap(game).launcher["leave"]
        assert arcade.theme(game).color("ink").startswith("#")


@given(st.data())
def test_themes(home, data):
    write(home / "themes/x.toml", tomli_w.dumps(spoilt(data, THEME)).encode())
    arcade = load_arcade()
    game = arcade.registry.game("bomber")
    assert frame_image(Painter(game, arcade.themes.get("x")), mid_game_frame(game), 1).getbbox()


@given(GAMES, st.data())
def test_configs_and_variants(home, name, data):
    config = tomllib.loads(
        (ROOT / f"plugins/typein_{name}/config.toml").read_text(encoding="utf-8")
    )
    write(
        home / "variants/x.toml",
        tomli_w.dumps(spoilt(data, config | {"id": "x", "extends": name})).encode(),
    )
    registry = load_registry()
    assert list(registry.games)[:3] == ["bomber", "explosion", "minemaze"]
    assert registry.plugins[-1].games or registry.plugins[-1].error
    for game in registry.plugins[-1].games:
        assert mid_game_frame(registry.games[game]).stamps


@pytest.mark.parametrize(
    ("name", "option", "text", "words"),
    [
        ("bomber", "rows", "max = 1000000000\ndefault = 1000000000", "from 2 to 100"),
        ("explosion", "size", "max = 100000\ndefault = 100000", "from 3 to 8"),
        ("minemaze", "speed", "min = 0\ndefault = 0", "from 2 to 30"),
        ("minemaze", "ball_heading", 'choices = ["Q"]\ndefault = "Q"', "choose from N, E, S, W"),
    ],
)
def test_a_variant_without_code_cannot_ask_more_of_an_engine(home, name, option, text, words):
    write(home / "variants/x.toml", f'id = "x"\nextends = "{name}"\n[options.{option}]\n{text}')
    registry = load_registry()
    allowed = registry.games["x"].config.options[option]._replace(inherited=None)
    assert allowed == registry.games[name].config.options[option]
    assert len(registry.problems) == 2 and all(words in one for one in registry.problems)


def test_a_variant_may_narrow_an_option(home):
    text = 'options.rows.max = 12\noptions.first_move = { choices = ["Safe"], default = "safe" }'
    write(home / "variants/x.toml", f'id = "x"\nextends = "bomber"\n{text}')
    options = load_registry().games["x"].config.options
    assert (options["rows"].max, options["first_move"].choices) == (12, ("safe",))


@pytest.mark.parametrize("innermost", ["[]", "[1]", "{}", "{ b = 1 }"])
def test_a_file_is_at_most_sixteen_levels_deep(innermost):
    assert "a" in toml.parse("a = " + "[" * 14 + innermost + "]" * 14, "file")
    with pytest.raises(UserError, match="limit of 16 levels"):
        toml.parse("a = " + "[" * 15 + innermost + "]" * 15, "file")


@pytest.mark.parametrize(("count", "words"), [(200, "limit of 100"), (20_000, "20000 values")])
def test_the_number_of_things_in_a_file_is_bounded(home, count, words):
    controls = "".join(f"controls.c{number}.keys = []\n" for number in range(count))
    write(home / "variants/x.toml", f'id = "x"\nextends = "bomber"\n{controls}')
    registry = load_registry()
    assert words in (registry.failures + registry.problems)[0]
    assert all(len(game.config.controls) <= 100 for game in registry.games.values())


@given(
    st.sampled_from([("bomber", "layout"), ("minemaze", "layout"), ("explosion", "position")]),
    st.text("#.*BC/\n ,-012", max_size=30),
)
def test_layouts(games, option, text):
    game = games[option[0]]
    if fault := game.option_error({option[1]: text}):
        assert fault.key == option[1]
    else:
        assert play_out(Round.deal(game, {option[1]: text}, seed=0), 30).step


@given(GAMES, st.data())
def test_saves_and_replays_even_with_a_true_checksum(games, tmp_path, name, data):
    content = json.loads(
        json.dumps(record.snapshot(play_out(Round.deal(games[name], {}, seed=3), 6)))
    )
    file = write(tmp_path / "x.typein", record.pack(record.ROUND, name, spoilt(data, content)))
    try:
        playback = Playback.start(record.load(file, games))
        playback.seek(playback.recording.step)
        assert playback.at_end and playback.seconds_to_next_step >= 0
    except UserError as refusal:
        assert str(refusal)


@given(st.data())
def test_championships(games, tmp_path, data):
    contest = Championship(
        [Leg.of(games["explosion"], {})], [Player("A"), Player("B", "easy")], seed=1
    )
    contest.finish("one")
    contest.next_round()
    content = spoilt(data, json.loads(json.dumps(contest.snapshot())))
    file = write(tmp_path / "x", record.pack("c", "explosion", content))
    try:
        restored = record.read(file, "c", lambda _, read: Championship.restore(games, read))
        assert len(restored.standings()) >= 2
    except UserError as refusal:
        assert str(file) in str(refusal)


@given(st.data())
def test_letters_even_with_a_true_checksum(data):
    arcade = load_arcade()
    game = arcade.registry.game("explosion")
    held = Round.deal(game, {"size": 4}, seed=1)
    by_message.give_to_friends(held, {"two"})
    held.play("one", "place 1 1")
    replied = held.copy()
    replied.play("two", "place 2 2")
    round_ = data.draw(st.sampled_from([held, replied]))
    content = spoilt(data, codec.encode(by_message.letter_of(arcade.registry, round_)))
    try:
        letter = classify(share_code.write(content), arcade.registry.games)
        if round_ is held:
            opened = by_message.join(game, letter, arcade.settings)
        else:
            assume(not by_message.reason_to_ignore(held, letter))
            opened = by_message.continued(held, letter)
    except UserError as refusal:
        assert str(refusal)
    else:
        assert opened.state == round_.state
        assert record.restore(game, json.loads(record.dumps(opened))["content"]).people
    assert len(held.log) == 1


PACK = {
    "variant": 'id = "x"\nextends = "bomber"', "theme_name": "t", "theme": 'colors.ink = "red"',
    "keys": [["reveal", ["x"]]], "buttons": [["reveal", ["pad-x"]]],
}  # fmt: skip


@given(st.data())
def test_packs_even_with_a_true_checksum(games, tmp_path, data):
    content = spoilt(data, PACK)
    code = share_code.write(make_dataclass("Spoilt", content)(**content))
    file = write(tmp_path / "x.typein-game", record.pack("typein-pack", "", content))
    for given_pack in (code, file):
        try:
            assert classify(given_pack, games).origin
        except UserError as refusal:
            assert str(refusal)


@pytest.mark.slow
@given(st.data())
def test_installing_packs(typein, tmp_path, data):
    file = write(tmp_path / "x.typein-game", record.pack("typein-pack", "", spoilt(data, PACK)))
    result = typein("plugin", "install", file, "--with-keys")
    assert result.out.startswith("Installed") or result.refusal
    assert not load_arcade().settings.problems


def damaged(data, original):
    """The same bytes, with a short stretch somewhere replaced."""
    start = data.draw(st.integers(0, len(original)))
    end = start + data.draw(st.integers(0, 4))
    return original[:start] + data.draw(st.binary(max_size=4)) + original[end:]


@pytest.mark.slow
@given(st.data())
def test_theme_packs(typein, tmp_path, data):
    zipped = io.BytesIO()
    with zipfile.ZipFile(zipped, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(zipfile.ZipInfo("dawn.toml"), tomli_w.dumps(spoilt(data, THEME)))
        archive.writestr(zipfile.ZipInfo("dusk.toml"), 'extends = "dawn"', zipfile.ZIP_DEFLATED)
    content = damaged(data, zipped.getvalue()) if data.draw(st.booleans()) else zipped.getvalue()
    result = typein("plugin", "install", write(tmp_path / "skies.zip", content))
    assert result.out.startswith("Installed") or result.refusal
    assert not load_registry().failures


@given(st.data(), st.sampled_from(["config.toml", "rules.py"]))
def test_a_listing_as_any_editor_may_leave_it(games, home, data, page):
    """Its rules are read and compared, but never run."""
    game = games["explosion"]
    shutil.rmtree(home / "listings", ignore_errors=True)
    text = starting_pages(game).files[page]
    file = write(home / "listings/explosion" / page, damaged(data, text.encode()))
    try:
        pages = Listing.load(Paths.find(), game).stored
        assert not has_python(pages, games) or pages != starting_pages(game)
        assert plan_save(load_registry(), pages, "Mine").title == "Mine"
    except UserError as refusal:
        assert file.name in str(refusal)


@given(st.data())
def test_the_config_of_a_saved_game(home, data):
    pages = starting_pages(None)
    config = tomli_w.dumps(spoilt(data, tomllib.loads(pages.config)))
    pages._replace(config=config).write(home / "my-games/listing-new")
    registry = load_registry()
    plugin = registry.plugin("listing-new")
    assert list(registry.games)[:3] == ["bomber", "explosion", "minemaze"]
    assert plugin.games or plugin.error
    for game in map(registry.game, plugin.games):
        try:
            assert mid_game_frame(game).stamps
        except UserError as refusal:  # its own rules may not suit that config
            assert game.title in str(refusal)


NAME_CHANGES = {"version": 1, "changes": [["8e2d3a10", "Zoe", ["0badcafe"]]]}
REMEMBERED = {"version": 1, "joining_name": "Ann", "entrants_bomber": [["Ann", "person"]]}


@pytest.mark.slow
@given(st.data())
def test_the_files_that_a_change_of_name_reads(typein, games, home, data):
    content = json.loads(json.dumps(record.snapshot(Round.deal(games["bomber"], {}, seed=1))))
    named = {"players": {"player": ["Ann", None]}, "challenge": None}
    save = record.pack(record.ROUND, "bomber", content | spoilt(data, named))
    write(home / "saves/bomber.1.typein", save)
    write(home / "name-changes.json", json.dumps(spoilt(data, NAME_CHANGES)))
    write(home / "window.toml", tomli_w.dumps(spoilt(data, REMEMBERED)).encode())
    typein("people", "add", "Ann")
    assert typein("people", "rename", "Ann", "Zoe", "--yes").status == 0
    names = [person["name"] for person in typein("people", "list", "--json").json]
    assert "Zoe" in names and "Ann" not in names


WORDS = "player ball circle two tick bot random reveal place turn 1 2 ٣"
tokens = words | st.sampled_from(WORDS.split())


@pytest.mark.parametrize("name", ["bomber", "explosion", "minemaze"])
@given(st.lists(st.lists(tokens, max_size=4).map(" ".join), max_size=10))
def test_run_lines(games, name, lines):
    dialogue = Dialogue.start(Round.deal(games[name], {}, seed=0))
    for line in lines:
        before = json.loads(dialogue.report(None))
        reply = json.loads(dialogue.reply(line.encode()))
        assert "error" not in reply or reply["state"] == before["state"]


@pytest.fixture
def registry():
    return load_registry()


@contextmanager
def tampering(data, number):
    """Spoil, drop or repeat the message of this number, whichever friend sends it."""
    send = MemoryLink.send
    earlier = []

    def tamper(link, message):
        earlier.append(json.loads(json.dumps(message)))
        if len(earlier) - 1 != number:
            send(link, message)
            return
        for _ in range(data.draw(st.sampled_from([1, 1, 1, 1, 2, 0]))):
            chosen = (
                earlier[-1] if data.draw(st.integers(0, 3)) else data.draw(st.sampled_from(earlier))
            )
            with suppress(ValueError):  # no link carries a number that is not finite
                send(link, spoilt(data, chosen) if data.draw(st.integers(0, 5)) else chosen)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(MemoryLink, "send", tamper)
        yield


@given(st.data(), st.sampled_from(["explosion", "minemaze"]), st.integers(0, 30))
def test_a_friends_messages(tmp_path_factory, registry, data, game, number):
    games = registry.games
    folder = tmp_path_factory.mktemp("friends")
    round_ = Round.deal(
        games[game], {"size": 2} if game == "explosion" else {"difficulty": 1}, seed=1
    )
    round_.play(round_.active[0], min(round_.engine.moves(round_.state, round_.active[0])))
    round_.elsewhere = frozenset(list(round_.players)[1:])
    with closing(Table(registry, folder)) as table, tampering(data, number):
        computers = table.host(round_)
        table.now += 1.5  # the countdown
        for topic in ("", "undo", "hints", "", "", ""):
            for one in computers:
                if one.party.must_answer:
                    one.party.answer(True)
                elif topic:
                    with suppress(UserError):
                        one.party.ask(topic)
                elif seat := one.session.seat:
                    one.play(min(one.round.engine.moves(one.round.state, seat)))
                one.session.skip()
                table.wait(0.06)
        for one in computers:
            one.party.leave()
            one.session.advance()
            # Whatever is kept is a true game, under a name of our own making, and sets no record.
            for path in one.files("saves") + one.files("replays"):
                kept = record.load(path, games)
                assert re.fullmatch(rf"{game}\.[0-9a-f]+\.typein", path.name) and kept.assisted
                playback = Playback.start(kept)
                for step in range(kept.step + 1):
                    playback.seek(step)
                assert playback.round.state == kept.state
    assert {path.name for path in folder.iterdir()} <= {"ann", "ben"}
