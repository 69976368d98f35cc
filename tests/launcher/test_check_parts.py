"""`typein plugin check` tries each part that a plugin offers, and fails no sound one."""

import re
import shutil
import struct

import pytest

from samples import ROOT, install_sample, project, same_everywhere, write

SPOKEN = """
class Picture(SpokenView):
    def draw(self, state, canvas): canvas.put(0, 0, "x", on={"add": "add"})
"""
FORMAT = """
def read(data): return {"board": data[2:].decode()} if data.startswith(b"B ") else None
def write(options): return b"B " + options["board"].encode()
@hookimpl
def typein_games():
    formats = [BoardFormat(title="Plan", suffix=".b", read=read, write=write)]
    return [Game(config=Path(__file__).with_name("config.toml"), engine=Rules, view=Picture, formats=formats)]
"""
BOARD = 'options.board = { default = "ab/cd", board = true }'
TWO_SEATS = "seats.player = {}\nseats.rival = {}\n"
TURNS = "Rules.moves = lambda self, state, seat: ['add'] * (seat == ('player', 'rival')[state.count % 2])\n"
LESSON = 'options.n = { default = 1 }\nlessons.first = { title = "A", text = "B", options.n = 7 }\n'
REFUSES_SEVEN = """
def build(self, options):
    if options["n"] == 7: raise OptionError("n", "unlucky")
Rules.__init__ = build
"""
SECRETS = "hidden_information = true\n" + TWO_SEATS
HANDS = """
@dataclass(frozen=True)
class State:
    hands: tuple[int, int]
    count: int = 0
Rules.start = lambda self, rng: State((1 + rng.below(999), 1 + rng.below(999)))
Rules.observe = lambda self, state, seat: replace(state, hands=(state.hands[0], 0) if seat == "player" else (0, state.hands[1]))
def draw(self, state, canvas):
    canvas.text(0, 0, "Hands")
    for y, seat in enumerate(["player", "rival"]):
        if is_shown(seat, canvas.viewer): canvas.text(0, 1 + y, str(state.hands[y]))
Picture.draw = draw
"""
SECRET_MOVES = """
Rules.start = lambda self, rng: State((0, 0))
Rules.moves = lambda self, state, seat: ["add", "add 2"]
Rules.play = lambda self, state, seat, move: State((len(move), 0) if seat == "player" else (0, len(move)), state.count + 1)
"""
GUEST = "del typein_games\n@hookimpl\n"

# The code and the config of a broken plugin, by what the check must say of it.
FAULTS = {
    r"ZeroDivisionError.*py:\d+, in describe": (SPOKEN + "    def describe(*_): 1 / 0", ""),
    r"ZeroDivisionError.*py:\d+, in around": (SPOKEN + "    def around(*_): 1 / 0", ""),
    r"ZeroDivisionError.*py:\d+, in account": (SPOKEN + "    def account(*_): 1 / 0", ""),
    r"ZeroDivisionError.*py:\d+, in refusal": ("def refusal(*_): 1 / 0\nRules.refusal = refusal", ""),
    r"a sentence, not None.*py:\d+": ("Rules.refusal = lambda *_: None", ""),
    r"upgrade: .*ValueError: no.*py:\d+": ("def up(*_): raise ValueError('no')\nRules.upgrade = up", "version = 2"),
    r"upgrade: .*NameError": ("Rules.upgrade = lambda self, version, data: dta", "version = 2"),
    r"upgrade: .*dict of fields, not None": ("Rules.upgrade = lambda *_: None", "version = 2"),
    r"'Plan': reading a picture: .*UnicodeDecodeError": (FORMAT + "def read(data): data.decode()", BOARD),
    r"'Plan': reading an empty file: .*None or raise": (FORMAT + "def read(data): return {}", BOARD),
    r"'Plan': reading what it wrote: .*not None": (FORMAT + "def read(data): return None", BOARD),
    r"'Plan': .*came back changed": (FORMAT + "def write(options): return b'B ' + options['board'][1:].encode()", BOARD),
    r"'Plan': writing: .*bytes, not str": (FORMAT + "def write(options): return 'B'", BOARD),
    r"lessons.first: it ends before its pupil": ("Rules.moves = lambda self, state, seat: ['add'] * (seat == 'rival' or self.options['n'] < 7)", TWO_SEATS + LESSON),
    r"lessons.first: it cannot be set up: n: unlucky": (REFUSES_SEVEN, LESSON),
    r"presets.Hard: .*unlucky": (REFUSES_SEVEN, "options.n = { default = 1 }\npresets.Hard = { n = 7 }"),
    r"(?s)ZeroDivisionError.*--set n=3": ("Rules.start = lambda self, rng: State(0 // (self.options['n'] - 3))", "options.n = { default = 1, min = 1, max = 5, unlocks = true }"),
    r"shows the seat 'player' what was dealt.*py:\d+": (HANDS + "is_shown = lambda seat, viewer: True", SECRETS),
    r"shows an onlooker what was dealt": (HANDS + "is_shown = lambda seat, viewer: viewer in (seat, None)", SECRETS),
    r"shows the seat '\w+' whether 'add": (HANDS + SECRET_MOVES + "is_shown = lambda seat, viewer: True", SECRETS),
    r"KeyError: 'rival'": (HANDS + "is_shown = lambda seat, viewer: {None: 0, 'player': 0}[viewer]", SECRETS),
    r"typein_round_started failed.*py:\d+": (GUEST + "def typein_round_started(round): 1 / 0", ""),
    r"bomber: .*typein_round_finished failed": (GUEST + "def typein_round_finished(round): round.result.winner.upper()", ""),
    r"ZeroDivisionError.*in figures": ("Rules.result = lambda self, state: Result(None, 'late') if state.count > 1500 else None\ndef figures(*_): 1 / 0\nRules.figures = figures", ""),
    r"'late' tried 'jump'": ("BOTS['late'] = lambda turn: 'jump' if turn.state.count else 'add'", ""),
    r"has a bot called 'random' already": ("@hookimpl\ndef typein_bots(): return {'one': {'random': print}}", ""),
}  # fmt: skip

SOUND = {
    "format": (FORMAT, BOARD),
    "renaming upgrade": ("Rules.upgrade = lambda self, version, data: {'count': data['old']}", "version = 3"),
    "reshaping upgrade": ("Rules.upgrade = lambda self, version, data: {'count': len(data['count'])}", "version = 2"),
    "lesson": ("", TWO_SEATS + LESSON),
    "lesson in turns": (TURNS, TWO_SEATS + LESSON),
    "secret deal": (HANDS + "is_shown = lambda seat, viewer: seat == viewer", SECRETS),
    "secret moves": (HANDS + SECRET_MOVES + "is_shown = lambda seat, viewer: seat == viewer", SECRETS),
    "faint glyph": ("Picture.draw = lambda self, state, canvas: canvas.put(0, 0, 'x', ink='player1_fill')", ""),
}  # fmt: skip

THEMES = {
    "colors.ink": 'colors = { ink = "blurple", paper = "navy" }',
    "extends": 'extends = "nowhere"\ncolors.ink = "red"',
    "'bom' is not a glyph": 'colors.ink = "red"\nglyphs.bomber.bom.char = "x"',
}


def offering(hook, name):
    return f"{GUEST}def {hook}(): return [Path(__file__).with_name('{name}')]"


def catalog(english, translation):
    """Return a .mo file with one message."""
    header = struct.pack("<7I", 0x950412DE, 0, 1, 28, 36, 0, 0)
    tables = struct.pack("<4I", len(english), 44, len(translation), 45 + len(english))
    return header + tables + f"{english}\0{translation}\0".encode()


@pytest.mark.parametrize("words", FAULTS)
def test_a_broken_part_is_named(typein, tmp_path, words):
    project(tmp_path / "work", "one", *FAULTS[words])
    assert re.search(words, typein("plugin", "check", "work").refusal)


@pytest.mark.parametrize("part", SOUND)
def test_a_sound_part_passes(typein, home, part):
    install_sample(home, "one", *SOUND[part])
    checked = typein("plugin", "check", "one")
    assert checked.status == 0, checked.err


@pytest.mark.parametrize("words", THEMES)
def test_a_bad_theme_fails_its_plugin_or_its_pack(typein, tmp_path, words):
    package = project(tmp_path / "work", "one", offering("typein_themes", "dusk.toml"))
    write(package / "dusk.toml", THEMES[words])
    write(tmp_path / "pack" / "dusk.toml", THEMES[words])
    write(tmp_path / "pack" / "dawn.toml", 'colors.ink = "red"')
    assert typein("plugin", "install", "./pack").status == 0
    for name in ("work", "./pack", "pack"):
        assert re.search(f"dusk.toml: .*{words}", typein("plugin", "check", name).refusal)


def test_a_pack_s_themes_may_extend_one_another(typein, tmp_path):
    write(tmp_path / "pack" / "dawn.toml", 'colors.ink = "red"')
    write(tmp_path / "pack" / "dusk.toml", 'extends = "dawn"\ncolors.ink = "blue"')
    assert typein("plugin", "check", "pack").out == "pack passes: 2 themes\n"


def test_another_plugin_s_dark_theme_fails_no_game(typein, home):
    install_sample(home, "one")
    package = install_sample(home, "dark", offering("typein_themes", "night.toml"))
    write(package / "night.toml", 'colors = { ink = "black", paper = "black" }')
    assert typein("plugin", "check", "one").status == 0


def test_a_translation_with_a_new_blank_fails(typein, tmp_path):
    package = project(tmp_path / "work", "one", offering("typein_languages", "it.mo"))
    write(package / "it.mo", catalog("Hello {name}", "Ciao {nome}"))
    assert "'Hello {name}' has a new blank, {nome}" in typein("plugin", "check", "work").refusal
    write(package / "it.mo", catalog("Hello {name}", "Ciao {name}"))
    assert typein("plugin", "check", "work").out == "one passes: the language it\n"


def test_a_game_s_damaged_translation_fails(typein, home):
    write(install_sample(home, "one") / "locale" / "de.mo", "rubbish")
    assert "de.mo: is not a compiled" in typein("plugin", "check", "one").refusal


def test_a_variant_s_mistake_fails(typein, home):
    install_sample(home, "one")
    write(home / "variants" / "two.toml", 'id = "two"\nextends = "one"\ntitel = "Two"')
    assert "titel" in typein("plugin", "check", "two").refusal


def test_a_game_that_a_wrapper_changes_is_checked(typein, home, tmp_path):
    install_sample(home, "host")
    code = """
        class Blank(View):
            def draw(self, state, canvas): pass
        @hookimpl(wrapper=True)
        def typein_games():
            results = yield
            return [[replace(game, view=Blank) if "host" in str(game.config) else game for game in games] for games in results]
    """
    project(tmp_path / "work", "guest", code)
    assert "host: the view drew nothing" in typein("plugin", "check", "work").refusal


def test_round_hooks_get_a_scratch_folder(typein, home):
    code = "def typein_round_finished(round, folder): (folder / 'medal').write_text(round.game)"
    install_sample(home, "medals", GUEST + code)
    assert typein("plugin", "check", "medals").out == "medals passes: typein_round_finished\n"
    assert list(home.rglob("medal")) == []


@pytest.mark.parametrize("games", [1, 3, 20])
def test_it_plays_as_many_games_as_asked_and_shows_progress(typein, home, games):
    install_sample(home, "one")
    checked = typein("plugin", "check", "one", "--games", games)
    assert checked.out.startswith(f"one passes: {games} games of {5 * games} steps in all")
    assert checked.err.startswith(f"Checking one: game 1 of {games}\n")
    assert len(checked.err.splitlines()) == min(games, 4)


def test_a_game_with_many_ways_to_aim_and_one_to_fire_ends(typein, home):
    code = """
        Rules.moves = lambda *_: ["add", *(f"aim {angle}" for angle in range(100))]
        Rules.play = lambda self, state, seat, move: State(state.count + (move == "add"))
    """
    install_sample(home, "one", code)
    assert "of which 8 ended" in typein("plugin", "check", "one").out


def test_it_says_so_if_no_game_ended(typein, home):
    install_sample(home, "one", "Rules.result = lambda *_: None")
    checked = typein("plugin", "check", "one", "--games", 1)
    assert checked.out.endswith("of which 0 ended; so no ending was checked\n")


@pytest.mark.slow
@same_everywhere
def test_the_plugin_of_release_1_0_passes(typein, home):
    shutil.copytree(ROOT / "tests/compat/1.0/plugins", home / "plugins")
    checked = typein("plugin", "check", "frozen")
    assert checked.status == 0, checked.err


@pytest.mark.slow
@same_everywhere
def test_the_plugin_of_release_1_1_passes(typein, home):
    shutil.copytree(ROOT / "tests/compat/1.1/plugins", home / "plugins")
    checked = typein("plugin", "check", "orchard")
    assert checked.status == 0, checked.err


def test_an_option_is_set_only_for_the_games_that_have_it(typein, home):
    code = """
        own_games = typein_games()
        @hookimpl
        def typein_games(): return [*own_games, Game(config=Path(__file__).with_name("two.toml"))]
    """
    package = install_sample(home, "one", code)
    write(package / "two.toml", 'id = "two"\nextends = "one"\noptions.n = { default = 1 }')
    assert typein("plugin", "check", "one", "--set", "n=2").out.startswith("two passes")
    assert "'m' is not an option" in typein("plugin", "check", "one", "--set", "m=2").refusal
