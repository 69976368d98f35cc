"""Championships of several games, their deciders, their entrants and their spoken standings."""

import shutil
from pathlib import Path

import pytest

from internals import Championship, Leg, Player, Round, open_scores, play_out

BOTH = ("explosion", "minemaze")


def championship_of(games, ids, names):
    return Championship([Leg.of(games[one], {}) for one in ids], list(map(Player, names)), seed=1)


def play(championship, *winners):
    """Finish a round for each winner's name, or for None, which is a draw."""
    for winner in winners:
        seats = {championship.players[who].name: seat for seat, who in championship.seated.items()}
        championship.finish(seats[winner] if winner else None)


def places(championship):
    return [(one.place, one.name, one.points) for one in championship.standings()]


def save(window, championship):
    storage = window.launch().launcher.storage
    storage.save(championship, storage.new_save_file(championship))


def carry_on(window):
    window.launch().launcher.routes.start_championship()
    window.wait()


def forfeit(window, *losers):
    for loser in losers:
        window.click("▶ Play the round")
        window.keys("F2")
        window.click(f"{loser} forfeits")


def names_typed(window):
    return [node.value for node in window.find_all("text_box")]


def test_an_evening_of_two_games_from_its_ticks_to_its_trophy(window, games):
    window.launch().launcher.routes.start_championship(games["minemaze"])
    window.expect("That makes 2 rounds.")
    window.keys("Down", "Down")
    window.type("Ann")
    window.click("[  ] Explosion")
    window.expect("That makes 4 rounds.")
    window.choose("Player 2")
    window.keys("Right")
    window.click("▶ Start")
    for game, bot in (("minemaze", "normal"), ("explosion", "1984")):
        for _ in range(2):
            window.launch().click("Continue")
            assert window.view.theme is window.arcade.theme(window.arcade.registry.game(game))
            window.click("▶ Play the round")
            assert window.round.game.id == game
            assert {player.bot for player in window.round.players.values()} == {None, bot}
            window.keys("F2")
            window.click("Ann forfeits")
    window.expect("THE CHAMPION Normal computer")
    window.quit()
    for game in BOTH:
        [trophy] = open_scores().trophies(game)
        assert (trophy.champions, trophy.others) == (["Normal computer"], ["Ann"])


def test_a_game_that_is_off_can_be_waited_for_with_its_round_kept(window, games, typein):
    championship = championship_of(games, BOTH, "AB")
    championship.next_round().play("one", "place 1 1")
    save(window, championship)
    window.quit()
    typein("plugin", "disable", "explosion")
    window.launch().click("Continue")
    window.expect("Explosion cannot be played.")
    window.click("Leave for now")
    window.quit()
    typein("plugin", "enable", "explosion")
    carry_on(window)
    window.click("▶ Continue the round")
    assert window.moves == ["one place 1 1"]


def test_an_evening_can_be_finished_without_a_game_that_is_off(window, games, typein):
    championship = championship_of(games, BOTH, "AB")
    play(championship, "A", None, "B")
    save(window, championship)
    window.quit()
    typein("plugin", "disable", "minemaze")
    carry_on(window)
    window.click("Skip this game")
    window.keys("y")
    window.expect("THE CHAMPION A")
    assert places(window.top.championship) == [(1, "A", 3), (2, "B", 1)]


def test_an_evening_goes_on_without_a_game_that_fails(window, games, monkeypatch):
    save(window, championship_of(games, BOTH, "AB"))
    carry_on(window)
    window.click("▶ Play the round")
    monkeypatch.setattr(games["explosion"].engine, "play", lambda *_: 1 / 0)
    window.keys("Return")
    window.expect("ZeroDivisionError")
    window.keys("Escape")
    window.click("Skip this game")
    window.keys("y")
    window.expect("ROUND 1 OF 2")


def test_a_championship_of_release_1_0_can_be_finished(window, home):
    (home / "saves").mkdir(parents=True)
    old = Path(__file__).parents[1] / "compat/1.0/saves/minemaze.championship"
    shutil.copy(old, home / "saves")
    window.launch().click("Continue")
    while not window.top.championship.over:
        window.keys("Return", "F2", "Right", "Return")
    window.quit()
    [trophy] = open_scores().trophies("minemaze")
    assert {*trophy.champions, *trophy.others} == {"李", "Hard computer", "Zoë"}


def test_a_decider_settles_first_place_and_survives_a_restart(window, games):
    championship = championship_of(games, BOTH, "AB")
    play(championship, "A", "B", "A", "B")
    save(window, championship)
    carry_on(window)
    window.expect("First place is tied")
    window.expect("DECIDER: ROUND 1 OF 2")
    forfeit(window, "A")
    carry_on(window)
    window.expect("DECIDER: ROUND 2 OF 2")
    forfeit(window, "A")
    window.expect("THE CHAMPION B")
    assert places(window.top.championship) == [(1, "B", 4), (2, "A", 4)]


def test_a_level_decider_shares_the_title(window, games):
    save(window, championship_of(games, ["explosion"], "AB"))
    carry_on(window)
    forfeit(window, *"ABAB")
    window.expect("THE CHAMPIONS A & B")
    window.expect("the title is shared")


def test_a_decider_of_three_orders_only_those_three(games):
    championship = championship_of(games, ["explosion"], "ABCD")
    met = []
    while not championship.over:
        pair = "".join(championship.players[who].name for who in championship.seated.values())
        if championship.in_decider:
            met.append(pair)
            play(championship, max(pair))
        else:
            play(championship, min(pair) if "D" in pair else None)
    assert sorted(met) == ["AB", "AC", "BA", "BC", "CA", "CB"]
    assert places(championship) == [(1, "C", 8), (2, "B", 8), (3, "A", 8), (4, "D", 0)]


def test_steps_at_different_games_break_no_tie_and_a_decider_can_change_game(games):
    championship = championship_of(games, BOTH, "AB")
    for winner, steps in (("A", 9), ("A", 9), ("B", 300), ("B", 300)):
        championship.next_round().step = steps
        play(championship, winner)
    assert championship.next_round().game.id == "minemaze"
    play(championship, "A")
    championship.skip_game()
    assert (championship.next_round().game.id, len(championship.outcomes)) == ("explosion", 4)
    championship.skip_game()
    assert championship.over and places(championship) == [(1, "A", 4), (1, "B", 4)]


def test_entrants_are_those_who_played_last_and_never_placeholders(window, games, home):
    storage = window.launch().launcher.storage
    for pair in (("Ann", "Player 1"), ("Player 3", "Bo")):
        players = dict(zip(("one", "two"), map(Player, pair), strict=True))
        storage.finish(play_out(Round.deal(games["explosion"], {}, players, 1)), None)
    window.quit()
    (home / "window.toml").write_text(
        'entrants_explosion = [["Player 1", "person"], ["Player 2", "person"]]'
    )
    carry_on(window)
    assert names_typed(window) == ["Bo", "Ann"]
    assert open_scores().people() == ["Bo", "Ann"]


def test_with_nobody_known_a_computer_is_offered_and_two_people_need_names(window, games):
    window.launch().launcher.routes.start_championship(games["explosion"])
    window.expect("Easy computer")
    window.keys("Right")
    window.click("▶ Start")
    window.expect("Type a name for each person")
    window.choose("Players")
    window.keys("Left")
    window.click("▶ Start")
    window.keys("Return", "F2")
    window.click("You forfeit")
    window.expect("ROUND 2 OF 2")


@pytest.mark.parametrize("text_size", [100, 300])
def test_standings_are_spoken_as_sentences(window, games, typein, text_size):
    typein("config", "set", "text_size", text_size)
    championship = championship_of(games, ["explosion"], ["Ann", "Bo"])
    play(championship, "Bo")
    save(window, championship)
    carry_on(window)
    window.keys("F8")
    said = " ".join(window.voice.said)
    assert (
        "Place 1: Bo, with 2 points. Won 1, drawn 0, lost 0. "
        "Place 2: Ann, with 0 points. Won 0, drawn 0, lost 1."
    ) in said
    assert "Drawn" not in said


@pytest.mark.parametrize(
    ("language", "in_replays", "statistics", "in_scores"),
    [
        ("de", "Sieg: Ann, Niederlage: Du", "Statistik", "★ Ann, dahinter: Du"),
        ("es", "Victoria: Ann, derrota: Tú", "Estadísticas", "★ Ann, detrás: Tú"),
    ],
)
def test_you_is_never_put_after_a_preposition(
    window, games, typein, language, in_replays, statistics, in_scores
):
    typein("config", "set", "language", language)
    championship = championship_of(games, ["explosion"], ["Ann", "You"])
    played = play_out(championship.next_round())
    played.players = {
        seat: Player("Ann" if seat == played.winner else "You") for seat in played.players
    }
    play(championship, "Ann", "Ann")
    launcher = window.launch().launcher
    launcher.storage.finish(played, None)
    launcher.storage.finish_championship(championship, launcher.storage.new_save_file(championship))
    launcher.routes.open_replays()
    window.expect(in_replays)
    launcher.routes.open_scores(games["explosion"])
    window.click(statistics)
    window.expect(in_scores)
    assert not window.sees("gegen Du") and not window.sees("contra Tú")
