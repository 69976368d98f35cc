"""Signing a record, and knowing one person however their name is typed."""

import pytest

from internals import LocalBots, Player, Round, Score, open_scores, share_code

TINY = {"rows": 2, "columns": 2, "bombs": 3, "first_move": "safe"}


def add_win(games, name):
    played = Round.deal(games["bomber"], TINY, {"player": Player(name)})
    played.play("player", "reveal 1 1")
    open_scores().add(Score.of(played))


def sign_a_record(window, name):
    window.play("bomber")
    while not window.round.result:
        window.game.session.play("player", LocalBots(window.round).consult("player", "solver").move)
        window.launcher.shell.redraw()
        if window.round.result and not window.round.winner:  # it had to guess
            window.play("bomber")
    window.until_result()
    window.type(name)


def wins():
    return {one.name: one.outcomes.count("won") for one in open_scores().history("bomber").people()}


def text_boxes(window):
    return [node.value for node in window.find_all("text_box")]


@pytest.mark.parametrize("keys", [["Return"] * 3, ["F2", "n"], ["F2", "Escape", "F2"]])
def test_a_visitor_who_signs_a_record_claims_only_that_game(window, games, keys):
    for _ in range(3):
        add_win(games, "You")
    sign_a_record(window, "Max")
    window.keys(*keys)
    assert wins() == {"You": 3, "Max": 1}
    assert window.top is window.game and window.round.players["player"].name == "You"


def test_closing_the_window_on_a_signed_record_claims_only_that_game(window, games, home):
    add_win(games, "You")
    sign_a_record(window, "Max")
    window.quit()
    assert wins() == {"You": 1, "Max": 1}
    assert any('"Max"' in replay.read_text() for replay in (home / "replays").iterdir())


@pytest.mark.parametrize("seated", ["Zoë", "ZOË"])
def test_a_visitor_does_not_take_the_seat_of_someone_with_a_name(window, typein, games, seated):
    add_win(games, "Zoë")
    typein("config", "set", "games.bomber.seats.player.name", seated)
    sign_a_record(window, "Max")
    window.keys("F2")
    assert wins() == {"Zoë": 1, "Max": 1} and window.round.players["player"].name == seated


def test_the_first_game_that_is_signed_names_the_player(window):
    window.play("bomber", **TINY).keys("Return")
    window.until_result()
    window.type("Zoë")
    window.keys("F2")
    assert window.top is window.game and window.round.players["player"].name == "Zoë"


def test_the_code_of_a_signed_result_carries_the_name(window, games):
    add_win(games, "You")
    sign_a_record(window, "Max")
    window.click("More")
    window.click("Share")
    assert share_code.read(window.driver.clipboard()).to_beat.name == "Max"


@pytest.fixture
def crowd(games):
    for name in ("Zoë Straße", *(f"Guest {number}" for number in range(14))):
        add_win(games, name)


@pytest.mark.parametrize("typed", ["zoë straße", " ZOË  STRASSE ", "zoe\u0308 straße"])
def test_the_first_of_many_people_is_known_in_a_seat(window, crowd, typed):
    window.play("minemaze").type(typed)
    window.keys("Return")
    assert window.top.seats["ball"]["name"] == "Zoë Straße"


def test_the_first_of_many_people_is_known_by_a_signature(window, crowd):
    sign_a_record(window, "zoë straße")
    window.quit()
    assert wins()["Zoë Straße"] == 2


def test_you_in_small_letters_is_no_new_person(window):
    sign_a_record(window, "you")
    window.quit()
    assert wins() == {"You": 1}


def test_entrants_are_known_in_any_letter_case(window, games, crowd):
    window.launch().launcher.routes.start_championship(games["explosion"])
    window.keys("Left", "Down")
    for name in ("ZOË STRASSE", "Newcomer", "newcomer"):
        window.keys("Down")
        window.type(name)
        window.keys("Down")
    assert text_boxes(window) == ["Zoë Straße", "Newcomer", "Newcomer"]
    assert window.lines.count("A new player") == 2


def test_a_name_from_the_settings_or_an_old_save_is_scored_as_the_same_person(games):
    add_win(games, "Zoë")
    add_win(games, "ZOË")
    assert wins() == {"Zoë": 2}
    assert {best.name for best in open_scores().best(games["bomber"])} == {"Zoë"}


def test_two_seats_with_one_name_in_two_cases_are_told_apart(window, typein, games):
    typein("config", "set", "games.minemaze.seats.ball.name", "Max")
    typein("config", "set", "games.minemaze.seats.circle.name", "MAX")
    players = window.launch().arcade.settings.players(games["minemaze"])
    assert [player.name for player in players.values()] == ["Max", "MAX 2"]
