"""The pages with which each game's listing starts, and every line that they invite one to try."""

import re

import pytest

from internals import (
    OUR_LANGUAGES,
    Pages,
    Round,
    has_python,
    i18n,
    load_registry,
    original_source,
    starting_pages,
)
from samples import ROOT, install_examples, install_sample, write
from typein import Rng
from typein.testing import check, picture

GAMES = ("bomber", "explosion", "minemaze")
SWITCHED_OFF = re.compile(r"(?m)^( *)#(?=[a-z])(.*)")
SUGGESTIONS = [
    (game, match[2])
    for game in GAMES
    for page in Pages.read(ROOT / f"plugins/typein_{game}/listing")
    for match in SWITCHED_OFF.finditer(page)
]
SUPPLIES_A_LISTING = """
@hookimpl
def typein_games():
    here = Path(__file__).parent
    return [Game(config=here / "config.toml", engine=Rules, view=Picture, listing=here / "listing")]
"""


def typed_in(home, pages):
    """Return the game that these pages make."""
    pages.write(home / "my-games/typed")
    registry = load_registry()
    assert (registry.plugin("typed").error, registry.problems) == (None, [])
    return registry.games_of("typed")[0]


def switched_on(pages, line):
    return Pages(*(page.replace(f"#{line}", line) for page in pages))


def course_of(game, steps=12):
    """Return each state of a round, and its wait for a tick, as the same moves are played."""
    round_ = Round.deal(game, {}, seed=3)
    rng = Rng(1)
    course = []
    while len(course) < steps and not round_.result:
        course.append((round_.state, round_.delay))
        for seat in round_.active[:1]:
            moves = sorted(round_.engine.moves(round_.state, seat), reverse=True)
            round_.play(seat, rng.choice(moves[:9]))
        if round_.delay is not None:
            round_.tick()
    return course


@pytest.mark.parametrize("name", GAMES)
def test_a_supplied_listing_starts_as_the_very_same_game(home, games, name):
    original = games[name]
    pages = starting_pages(original)
    copy = typed_in(home, pages)
    assert copy.engine is not original.engine
    assert course_of(copy, steps=200) == course_of(original, steps=200)
    for part in ("defaults", "glyphs", "sounds"):
        assert getattr(copy.config, part) == getattr(original.config, part)
    assert not has_python(pages, games)
    assert f"class {original.engine.__name__}(" in original_source(original)


@pytest.mark.parametrize(("name", "line"), SUGGESTIONS)
def test_each_suggestion_changes_the_first_few_moves(home, games, name, line):
    changed = typed_in(home, switched_on(starting_pages(games[name]), line))
    assert course_of(changed) != course_of(games[name])


@pytest.mark.slow
@pytest.mark.parametrize(("name", "line"), SUGGESTIONS)
def test_each_suggestion_passes_the_check(home, games, name, line):
    check(typed_in(home, switched_on(starting_pages(games[name]), line)).id)


@pytest.mark.parametrize("name", GAMES)
def test_all_of_a_page_s_suggestions_go_together(home, games, name):
    pages = starting_pages(games[name])
    all_on = pages._replace(rules=SWITCHED_OFF.sub(r"\1\2", pages.rules))
    assert has_python(all_on, games)
    assert course_of(typed_in(home, all_on), steps=200)


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_each_value_that_a_comment_names_is_accepted(home, games, name):
    pages = starting_pages(games[name])
    settings = re.finditer(r"(?m)((?:^# .*\n)+)(default|player) = .*", pages.config)
    tried = 0
    for setting in settings:
        for value in re.findall(r'"\w+"|\b\d+\b', setting[1]):
            edited = pages.config.replace(setting[0], f"{setting[2]} = {value}")
            assert Round.deal(typed_in(home, pages._replace(config=edited)), {}, seed=1).active
            tried += 1
    assert tried >= 8


def test_every_example_and_variant_has_a_listing_that_loads_and_adds_nothing(home):
    install_examples(home)
    write(
        home / "variants/inline.toml", 'id="inline"\nextends="bomber"\noptions={rows={default=5}}'
    )
    write(home / "variants/loose.toml", "\ufeffID = loose\r\nExtends = Knight-Bomber\r\n")
    games = load_registry().games
    assert len(games) > 20
    for game in games.values():
        pages = starting_pages(game)
        assert not has_python(pages, games)
        assert "def play(" in original_source(game)
        pages.write(home / "my-games" / f"typed-{game.id}")
    registry = load_registry()
    assert (registry.failures, registry.problems) == ([], [])
    for game in games.values():
        [copy] = registry.games_of(f"typed-{game.id}")
        assert copy.config.defaults == game.config.defaults
        assert issubclass(copy.engine, game.engine)


def test_a_generated_config_has_a_comment_on_each_option(home):
    options = 'options.n = { default = 2, max = 5, label = "Steps", help = "To the top." }\n'
    options += 'options.way = { default = "up", choices = ["up", "down"], label = "Which way?" }'
    install_sample(home, "one", config=options)
    pages = starting_pages(load_registry().game("one"))
    assert "[options.n]\n# Steps. To the top. From 0 to 5.\ndefault = 2\n" in pages.config
    assert '# Which way? One of: "up", "down".\ndefault = "up"\n' in pages.config
    assert "class MyRules(sample_one.Rules):" in pages.rules


def test_an_engine_that_cannot_be_imported_has_a_page_that_says_so(home):
    install_sample(home, "one", code="Rules = type('Made', (Rules,), {})")
    pages = starting_pages(load_registry().game("one"))
    assert "cannot be changed" in pages.rules
    assert typed_in(home, pages).lineage[1] == "one"


def test_a_new_game_is_whole_and_short(home, games):
    pages = starting_pages(None)
    assert "".join(pages).count("\n") < 60
    assert has_python(pages, games)
    game = typed_in(home, pages)
    check(game.id)
    assert "▲" in picture(game.id, Round.deal(game, {}, seed=1).state).text


def test_each_change_that_the_tutorial_makes_to_a_new_game_works(home):
    tutorial = (ROOT / "docs/tutorial.md").read_text(encoding="utf-8")
    section = tutorial.partition("## Type in a game of your own")[2].partition("\n## ")[0]
    changes = re.findall(r"(?m)^\| `(.*?)` \| `(.*?)` \|", section)
    assert len(changes) == 3
    pages = starting_pages(None)
    usual = repr(course_of(typed_in(home, pages)))
    for old, new in changes:
        changed = pages._replace(rules=pages.rules.replace(old, new))
        assert repr(course_of(typed_in(home, changed))) != usual


def test_a_view_of_its_own_is_drawn_over_the_inherited_picture(home, games):
    rules = "from typein import View\nclass Note(View):\n def draw(self, state, canvas): canvas.text(0, 30, 'Mine!')"
    game = typed_in(home, starting_pages(games["bomber"])._replace(rules=rules))
    state = Round.deal(game, {}, seed=1).state
    drawn = picture(game.id, state).text
    assert "Mine!" in drawn and "Bombs 15" in drawn


@pytest.mark.parametrize("language", sorted(set(OUR_LANGUAGES) - {"en"}))
def test_every_comment_is_translated_and_no_code_is(home, games, language):
    for game in (*games.values(), None):
        i18n.set_language("en")
        english = starting_pages(game)
        i18n.set_language(language)
        pages = starting_pages(game)
        comments = [set(re.findall(r"(?m)^ *# .*", "".join(both))) for both in (english, pages)]
        assert not {line for line in comments[0] & comments[1] if re.search("[a-z]{3} ", line)}
        assert SWITCHED_OFF.findall("".join(pages)) == SWITCHED_OFF.findall("".join(english))
        assert has_python(english._replace(rules=pages.rules), games) == (game is None)
        assert typed_in(home, pages)


@pytest.mark.parametrize(
    ("config", "rules", "fault"),
    [
        ("", "", None),
        ("options.size.default = 'big'\noptions.size.min = 'x'", "", "options.size.min"),
        ("", "class Mine(:", "SyntaxError"),
        (
            "",
            "from sample_one import Rules\nclass Mine(Rules):\n def play(*_): 1 / 0",
            "rules.py:3",
        ),
        ("", None, "rules.py: there is no such file"),
    ],
)
def test_the_check_tries_a_supplied_listing(home, typein, config, rules, fault):
    folder = install_sample(home, "one", code=SUPPLIES_A_LISTING) / "listing"
    write(folder / "config.toml", f'id = "my-one"\nextends = "one"\n{config}')
    if rules is not None:
        write(folder / "rules.py", rules)
    outcome = typein("plugin", "check", "one")
    if fault:
        assert "one: listing" in outcome.refusal and fault in outcome.refusal
    else:
        assert outcome.status == 0
