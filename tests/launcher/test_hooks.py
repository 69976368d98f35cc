"""Hooks work across plugins as pluggy documents, and a plugin that fails in one fails alone."""

import json
import textwrap

import pytest

from internals import (
    Championship,
    Ending,
    Leg,
    Paths,
    Player,
    Round,
    guard,
    load_registry,
    play_out,
)
from samples import install_sample, write

BUNDLED = ["bomber", "explosion", "minemaze"]
LOGGER = """
    def log(folder, event, round):
        with open(folder / "log", "a") as file:
            winner = round.result and round.result.winner
            print(event, round.game, winner, *round.bots.values(), file=file)
    @hookimpl
    def typein_round_started(round, folder): log(folder, "started", round)
    @hookimpl
    def typein_round_finished(round, folder):
        log(folder, "finished", round)
        return "A medal for you!"
    """


def install_hooks(home, name, code):
    """Install a plugin that has these hooks, and no game."""
    install_sample(home, name, "del typein_games\n" + textwrap.dedent(code))


def wrapper(body, hook="typein_games", style="wrapper"):
    lines = textwrap.indent(body.replace("; ", "\n"), "    ")
    return f"@hookimpl({style}=True, specname='{hook}')\ndef wrap():\n{lines}\n"


def errors(registry):
    return {plugin.name: plugin.error for plugin in registry.failed}


def logged(home):
    return (home / "plugin-data/logger/log").read_text().splitlines()


def win(window):
    window.keys(*["Return"] * (5 - window.round.step))
    window.until_result()


@pytest.mark.parametrize(
    ("style", "body"),
    [
        ("wrapper", "return [hide(games) for games in (yield)]"),
        ("hookwrapper", "got = yield; got.force_result([hide(one) for one in got.get_result()])"),
        ("hookwrapper", "for games in (yield).get_result(): games[:] = hide(games)"),
    ],
)
def test_a_wrapper_filters_the_games_of_other_plugins(home, style, body):
    hide = "def hide(games): return [one for one in games if 'bomber' not in str(one.config)]\n"
    install_hooks(home, "filter", hide + wrapper(body, style=style))
    registry = load_registry()
    assert (list(registry.games), errors(registry)) == (["explosion", "minemaze"], {})


def test_a_changed_game_keeps_its_owner_and_an_added_one_is_the_wrappers(home):
    body = (
        "results = [[replace(one, bots={**one.bots, 'idle': print}) for one in games] "
        "for games in (yield)]; return [*results, mine()]"
    )
    install_sample(
        home, "one", "mine = typein_games\ndel typein_games, mine.typein_impl\n" + wrapper(body)
    )
    games = load_registry().games
    assert {game.id: game.plugin for game in games.values()} == {n: n for n in [*BUNDLED, "one"]}
    assert "idle" in games["bomber"].bots


@pytest.mark.parametrize(
    "code",
    [
        wrapper("1 / 0; yield"),
        wrapper("yield; sys.exit(3)"),
        wrapper("yield; time.sleep(60)"),
        wrapper("return []; yield"),
        wrapper("yield; yield"),
        wrapper("yield"),
        wrapper("yield; return [7]"),
        wrapper("results = yield; return results + results"),
        wrapper("results = yield; results[0].clear(); results.clear(); 1 / 0"),
        wrapper("return [[replace(one, engine=7) for one in games] for games in (yield)]"),
        wrapper("(yield).force_exception(ValueError())", style="hookwrapper"),
        wrapper("(yield).get_result().clear(); yield", style="hookwrapper"),
        wrapper("yield; return []") + "@hookimpl\ndef typein_themes(): 1 / 0",
        "@hookimpl\ndef typein_games(): yield from (); 1 / 0",
        "@hookimpl\ndef typein_bots(): return 7",
        "@hookimpl\ndef typein_round_started(game): pass",
        "@hookimpl(wrapper=True)\ndef typein_games(): return []",
    ],
)
def test_a_faulty_hook_costs_only_its_own_plugin(home, monkeypatch, code):
    if "sleep" in code:
        monkeypatch.setattr(guard, "TIMEOUT_SECONDS", 1)
    install_hooks(home, "faulty", code)
    install_hooks(home, "outer", wrapper("return (yield)"))
    (home / "variants").mkdir()
    (home / "variants/small.toml").write_text('id = "small"\nextends = "bomber"')
    registry = load_registry()
    assert (list(registry.games), list(errors(registry))) == ([*BUNDLED, "small"], ["faulty"])


def test_a_wrapper_is_not_blamed_for_a_game_that_was_broken_already(home):
    install_sample(home, "broken", "Rules = 7")
    install_hooks(home, "copier", wrapper("return [list(map(replace, one)) for one in (yield)]"))
    assert list(errors(load_registry())) == ["broken"]


def test_the_font_survives_a_wrapper_that_hides_every_theme(home, window):
    install_hooks(home, "plain", wrapper("yield; return []", "typein_themes"))
    window.play("bomber")
    assert list(window.arcade.themes.files) == ["arcade"]
    assert window.is_at_game


def test_hooks_are_ordered_across_plugins(home, typein):
    for name, mark in {"a": "tryfirst=True", "b": "", "c": "", "d": "trylast=True"}.items():
        code = f"""
            @hookimpl({mark})
            def typein_round_started(): print("{name}")
            @hookimpl(optionalhook=True)
            def typein_of_the_future(anything): pass
            """
        install_hooks(home, name, code)
    assert typein("run", "bomber").err.split() == ["a", "c", "b", "d"]


def test_a_round_is_announced_once_through_continue_and_undo(home, window):
    install_sample(home, "logger", LOGGER)
    window.play("logger").keys("Return")
    window.quit()
    window.launch().wait(3)
    window.click("Counting logger")
    window.until_running()
    assert window.round.step == 1
    win(window)
    window.expect("A medal for you!")
    assert window.game.session.undo()
    window.top.close()
    win(window)
    assert not window.sees("A medal for you!")
    assert logged(home) == ["started logger None", "finished logger player"]


def test_cards_replays_and_lessons_are_not_announced(home, window):
    install_sample(home, "logger", LOGGER)
    window.play("logger")
    win(window)
    window.wait(1)
    window.click("Watch replay")
    window.wait(5)
    window.launch().wait(2)
    window.launcher.routes.start_lessons(window.arcade.registry.game("minemaze"))
    assert window.game.session.lesson
    assert logged(home) == ["started logger None", "finished logger player"]


def test_a_round_of_a_championship_is_announced(home, window):
    install_sample(home, "logger", LOGGER)
    leg = Leg.of(window.launch().arcade.registry.game("explosion"), {"size": 3})
    championship = Championship([leg], [Player("Ada", "random"), Player("Bo", "random")], seed=1)
    window.launcher.storage.save(championship, window.launcher.storage.new_save_file(championship))
    window.launch().launcher.routes.start_championship()
    window.wait()
    window.click("▶ Play the round")
    winner = window.until_result().winner
    assert logged(home) == [
        "started explosion None random random",
        f"finished explosion {winner} random random",
    ]


def test_commands_announce_the_rounds_that_they_play_and_the_check_does_not(home, typein):
    install_sample(home, "logger", LOGGER)
    assert typein("match", "logger", "random", "--games", 1, "--json").json["games"] == 1
    played = typein("run", "logger", stdin="player bot random\n" + "player add\n" * 6)
    assert len([json.loads(line) for line in played.out.splitlines()]) == 8
    assert "A medal for you!" in played.err
    assert typein("plugin", "check", "logger").status == 0
    ending = "finished logger player random"
    assert logged(home) == ["started logger None random", ending, "started logger None", ending]


@pytest.mark.parametrize("body", ["1 / 0", "return 7", "round.options['size'] = 1"])
def test_a_hook_that_fails_in_play_is_named_once_and_costs_nothing(home, typein, body):
    install_sample(home, "logger", LOGGER)
    install_hooks(home, "faulty", f"@hookimpl\ndef typein_round_finished(round): {body}")
    played = typein("match", "logger", "random", "--games", 3, "--json")
    assert played.json["wins"] == {"player": 3}
    assert (played.err.count("plugin 'faulty'"), played.err.count("A medal")) == (1, 3)


def test_a_round_is_on_disk_before_its_hook_can_fail(home, window):
    code = """
        @hookimpl
        def typein_round_finished(folder):
            raise ValueError(f"{len(list(folder.parents[1].glob('replays/*.typein')))} replay")
        """
    install_sample(home, "one", code)
    window.play("one")
    win(window)
    window.expect("ValueError: 1 replay")


def test_a_round_that_a_crash_cut_short_is_announced_at_the_next_start(home, window):
    install_sample(home, "logger", LOGGER)
    played = play_out(Round.deal(load_registry().game("logger"), {}))
    Ending.of(Paths(home), played).write(None)
    window.launch().expect("A medal for you!")
    window.launch().wait(2)
    assert logged(home) == ["finished logger player"]


def test_a_round_whose_score_had_to_wait_is_not_announced_again(home, window):
    install_sample(home, "logger", LOGGER)
    blocker = write(home / "replays", "This file is in the folder's way.")
    window.play("logger")
    win(window)
    window.expect("A medal for you!")
    window.quit()
    assert list(home.glob("saves/*.ending"))
    blocker.unlink()
    window.launch().until(lambda: not list(home.glob("saves/*.ending")))
    window.wait(2)
    assert logged(home) == ["started logger None", "finished logger player"]
