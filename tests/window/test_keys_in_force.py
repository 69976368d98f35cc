"""Wherever keys are listed, they are those that work for the people in that round."""

from internals import Championship, Leg, Player, Round
from samples import write

ALONE = {"ball": Player("Ann"), "circle": Player("Easy", "easy")}


def listed(window):
    return {node.label: node.value for node in window.nodes if node.value}


def in_the_top_screen(window):
    return {row.label: row.value for row in window.top.rows()}


def sit_down_alone(window, **options):
    game = window.launch().arcade.registry.game("minemaze")
    window.show_round(Round.deal(game, options, ALONE))


def test_a_championship_lists_the_keys_of_its_coming_round(window):
    game = window.launch().arcade.registry.game("minemaze")
    championship = Championship([Leg.of(game, {"steering": "direct"})], list(ALONE.values()))
    save_file = window.launcher.storage.new_save_file(championship)
    window.launcher.routes.championship_flow().show_standings(championship, save_file)
    window.wait()
    [seat] = championship.next_round().people
    label = game.config.controls[f"{seat}_up"].label
    assert listed(window)[label] == "↑"
    window.click("▶ Play the round")
    assert listed(window)[label] == "↑"


def test_help_lists_the_keys_of_the_round_in_play(window):
    sit_down_alone(window)
    window.keys("F1")
    assert listed(window)["Ball turns"].startswith("Space")
    assert "Circle turns" not in listed(window)


def test_help_before_a_game_lists_the_keys_for_the_seats_as_they_are_set(window):
    window.launch().launcher.routes.open_help(window.arcade.registry.game("minemaze"))
    window.wait()
    assert listed(window)["Ball turns"].startswith("Space")


def test_the_pause_lists_no_key_that_a_lone_player_steers_with(window, home):
    write(home / "settings.toml", 'keys.mute = ["left", "k"]')
    sit_down_alone(window)
    window.keys("p")
    assert in_the_top_screen(window)["Mute"] == "K"


def test_a_key_moved_to_a_bots_seat_still_pauses_and_resumes(window, home):
    write(home / "settings.toml", 'games.minemaze.keys.circle_turn = ["p"]')
    sit_down_alone(window)
    window.keys("p")
    assert in_the_top_screen(window)["Resume"] == "P"
    window.keys("p")
    assert window.top is window.game


def test_the_pause_lists_no_button_that_the_game_has_taken(window, home):
    write(home / "settings.toml", 'games.bomber.buttons.mark = ["pad-y"]')
    window.play("bomber").keys("p")
    window.top.ui.on_pad = True
    assert in_the_top_screen(window)["Hint"] == ""
    assert in_the_top_screen(window)["Undo"] == "LB"


def test_a_key_moved_during_a_pause_is_listed_at_once(window):
    window.play("bomber").keys("p")
    window.arcade.store({("games", "bomber", "keys", "mark"): ("h",)})
    window.keys("Down")
    assert listed(window)["Mark"] == "H"
    assert in_the_top_screen(window)["Hint"] == ""
