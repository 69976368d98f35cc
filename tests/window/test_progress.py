"""Levels, figures, people, opponents and trophies."""

import pytest

from internals import Championship, Leg, LocalBots, Player, Round, open_scores, play_out, record
from samples import write


def sweep(window, seconds_a_move=0.2):
    while not window.round.result:
        window.wait(seconds_a_move)
        window.game.session.play("player", LocalBots(window.round).consult("player", "solver").move)
        window.launcher.shell.redraw()
    return window.until_result()


def board(window):
    return window.round.engine.rows, window.round.engine.columns, window.round.engine.bombs


def test_each_level_is_one_step_from_the_games_page_and_from_the_result(window):
    window.launch().open_game_page("bomber").click("Expert")
    assert board(window) == (16, 30, 99) and "Expert" in window.lines
    window.keys("Escape", "Up", "Up", "Return")
    assert board(window) == (9, 9, 10)
    sweep(window)
    window.keys("Down", "2")
    assert board(window) == (16, 16, 40)


def test_restarting_takes_one_key_or_two_of_the_same(window):
    window.play("bomber", layout="*.../....")
    for keys in (["F2"], ["Return", "F2", "F2"]):
        played = window.round
        window.keys(*keys)
        assert window.top is window.game and window.round is not played
    window.click_cell("reveal 1 1")
    window.until(lambda: window.top is not window.game)
    window.keys("F2")
    assert not window.round.result


def test_the_same_board_is_played_again_as_assisted(window):
    window.play("bomber")
    sweep(window)
    first = window.round
    window.click("More")
    window.click("Same board")
    assert window.round.state.bombs == first.state.bombs and window.round.id != first.id
    assert (window.round.step, window.round.assisted) == (1, True)


def test_a_replay_can_be_taken_over_at_any_point(window, games, tmp_path):
    played = play_out(Round.deal(games["bomber"], {}, {"player": Player("", "solver")}, seed=1))
    played.players = {"player": Player("Zoë")}
    window.open(write(tmp_path / "game.typein", record.dumps(played)))
    window.keys("Right", "Right", "Right", "t")
    assert window.is_at_game and window.round.assisted
    assert window.round.log == played.log[:3]
    assert sweep(window).winner and "not ranked" in window.text


def test_figures_are_on_every_result_and_stored_with_a_chart(window, games):
    window.play("bomber")
    for _ in range(2):
        sweep(window)
        shown = {node.label: node.value for node in window.find_all("row")}
        assert shown["Clicks"] == str(len(window.moves)) and "Bombs 0" in window.text
        assert f"{round(round(window.round.ms) / 10) / 100:.2f} s" in window.lines
        window.keys("F2")
    wins = open_scores().best(games["bomber"])
    assert [set(win.figures) for win in wins] == [
        {"bbbv", "total_bbbv", "rate", "clicks", "efficiency", "flags"}
    ] * 2
    window.launch().launcher.routes.open_scores(games["bomber"])
    window.expect("You: progress over 2 wins")
    assert shown["3BV/s"] in window.lines


def test_whoever_signs_a_record_and_says_yes_is_one_player_from_then_on(window, typein):
    window.play("bomber", layout="*.").keys("Left", "Return")
    window.until_result()
    window.play("bomber")
    sweep(window)
    window.type("Zoë")
    window.keys("F2", "y")
    sweep(window, seconds_a_move=2)
    assert open_scores().history("bomber").people() == [("Zoë", ["lost", "won", "won"])]
    assert typein("config", "get", "games.explosion.seats.one.name").json == "Zoë"


def test_people_are_picked_from_a_list_in_any_game(window, two_in_the_maze):
    window.play("minemaze")
    for name in ("Zoë", "Max"):
        window.type(name)
        window.keys("Return")
    window.play("explosion").choose("Player ●")
    offered = set()
    while window.focused.value not in offered:
        offered.add(window.focused.value)
        window.keys("Right")
    assert {"You", "Zoë", "Max", "Easy computer"} <= offered
    window.play("minemaze").type("max")
    window.keys("Return")
    assert window.top.seats["ball"]["name"] == "Max"


def test_giving_a_game_up_breaks_a_streak(window):
    window.play("bomber")
    sweep(window)
    window.keys("F2", "Return", "F2", "F2")
    sweep(window)
    (player,) = open_scores().history("bomber").people()
    assert (player.outcomes, player.best_streak) == (["won", "lost", "won"], 1)


def test_deleting_an_unfinished_game_counts_as_giving_it_up(window):
    window.launch().keys("Return", "Return", "Escape")
    window.open_replays()
    for label in ("Mad Bomber", "Delete", "Delete"):
        window.click(label)
    assert open_scores().history("bomber").people() == [("You", ["lost"])]


def test_beating_an_opponent_is_marked_offers_the_next_and_starts_a_new_tally(window, typein):
    typein("config", "set", "games.explosion.seats.two.player", "easy")
    window.play("explosion", size=3, first="one")
    for rival in ("easy", "1984"):
        assert window.round.players["two"].bot == rival
        while not window.round.result:
            if window.game.session.seat:
                window.click_cell(LocalBots(window.round).consult("one", "master").move)
            window.wait(0.5)
        assert window.until_result().winner == "one"
        window.expect("1 You 0 ")
        window.click(next(line for line in window.lines if line.startswith("Next: ")))
    window.play("explosion").expect("★ easy · ★ 1984 · hard · master")


def test_a_championship_remembers_its_entrants_and_its_champion(window, games, home):
    window.launch().launcher.routes.start_championship(games["explosion"])
    window.keys("Down", "Down", "a", "Down", "Left", "Down", "b")
    window.click("▶ Start")
    for _ in range(2):
        window.click("▶ Play the round")
        window.keys("F2")
        window.click("b forfeits")
    window.expect("THE CHAMPION a")
    assert not list(home.glob("saves/*.championship"))
    window.click("A new championship")
    assert [node.value for node in window.find_all("text_box")] == ["a", "b"]
    window.launch().launcher.routes.open_scores(games["explosion"])
    window.click("Statistics")
    window.expect("HALL OF FAME")
    window.expect("★ a, ahead of b")


def test_the_figure_that_broke_a_tie_is_shown(window, games):
    contest = Championship([Leg.of(games["explosion"], {})], [Player(name) for name in "ABC"])
    for steps in (10, 20, 30, 40, 50, 60):
        contest.next_round().step = steps
        contest.finish("one")
    launcher = window.launch().launcher
    launcher.routes.championship_flow().show_standings(
        contest, launcher.storage.new_save_file(contest)
    )
    window.expect("A tie went to the fewest steps spent on wins: 60 C 70 B 80 A")
    window.keys("F8")
    said = " ".join(window.voice.said)
    assert "Place 3: A, with 4 points. Won 2, drawn 0, lost 2." in said
    assert "C: 60 steps." in said and "THE CHAMPION: C." in said


def test_a_replay_s_row_says_who_what_level_how_long_and_how_it_ended(window):
    window.launch().open_game_page("bomber").click("Beginner")
    sweep(window)
    seconds = f"{window.round.ms / 1000:.2f}"
    window.launch().open_replays()
    window.expect(f"Mad Bomber: ★ You won · {seconds} s · Beginner")


@pytest.mark.parametrize("size", [(960, 600), (1280, 720), (1920, 1080)])
@pytest.mark.parametrize("name", ["bomber", "explosion", "minemaze"])
def test_a_result_neither_covers_nor_shifts_the_board(window, games, name, size):
    options = {
        "bomber": games["bomber"].config.level_options("Expert"),
        "minemaze": {"step_limit": 9},
    }
    window.launch().resize(*size)
    screen = window.show_round(Round.deal(games[name], options.get(name, {}), seed=1))
    before = screen.board.picture_box
    screen.session.live_round.resume()
    play_out(screen.round)
    screen.session.pause()
    window.launcher.shell.redraw()
    window.until_result()
    (result,) = [node.box for node in window.find_all("dialog")]
    assert (
        screen.board.picture_box == before
        and not before.intersection(result.scaled(window.view.scale)).area
    )


def test_a_result_says_why_the_game_ended_before_it_gives_figures(window):
    window.play("bomber", layout="*.../....")
    window.click_cell("reveal 1 1")
    window.until_result()
    assert window.text.index("You stepped on a bomb.") < window.text.index("3BV")
