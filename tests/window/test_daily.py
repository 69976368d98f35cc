"""Today's challenge: its star, its save and its calendar. And when a challenge's clock starts."""

import shutil
from datetime import date, timedelta
from types import SimpleNamespace

import pytest

from internals import DailyPage, daily_challenge, record, round_from_challenge, share_code


def open_calendar(window, game="bomber"):
    window.launch().launcher.routes.open_daily(window.arcade.registry.game(game))
    window.wait()


def start_daily(window, game="bomber"):
    open_calendar(window, game)
    window.keys("Return")


def safe_moves(played):
    safe = sorted(set(range(len(played.state.board))) - played.state.bombs)
    for square in safe:
        row, column = divmod(square, played.engine.columns)
        if not played.objection("player", f"mark {row + 1} {column + 1}"):
            yield f"reveal {row + 1} {column + 1}"


def make_a_move(window):
    window.click_cell(next(safe_moves(window.round)))


def win(window):
    for move in safe_moves(window.round):
        window.game.session.play("player", move)
    window.keys("Right")  # only input wakes a window whose clock has not started
    assert window.until_result().winner == "player"


def todays_result(window, game="bomber"):
    open_calendar(window, game)
    return next(node.value for node in window.nodes if node.label == str(date.today()))


def todays_round(window, day=None):
    game = window.arcade.registry.game("bomber")
    challenge = daily_challenge(game, day or date.today())
    return round_from_challenge(game, challenge, window.arcade.settings)


def look(window, home):
    start_daily(window)


def take_a_hint(window, home):
    start_daily(window)
    window.keys("h")


def restart(window, home):
    start_daily(window)
    window.keys("F2")


def delete_the_save(window, home):
    start_daily(window)
    make_a_move(window)
    window.quit()
    shutil.rmtree(home / "saves")


def take_a_hint_in_a_copy(window, home):
    start_daily(window)
    make_a_move(window)
    window.quit()
    [save] = (home / "saves").iterdir()
    unhelped = save.read_bytes()
    window.open(save).keys("h")
    window.quit()
    save.write_bytes(unhelped)


def paste_a_friends_code(window, home):
    window.launch().type(share_code.write(todays_round(window).challenge))


def watch_a_friends_replay(window, home):
    played = todays_round(window.launch())
    for move in safe_moves(played):
        played.play("player", move)
    (home / "friend.typein").write_bytes(record.dumps(played))
    window.open(home / "friend.typein")


@pytest.mark.parametrize(
    "peek",
    [
        look,
        take_a_hint,
        restart,
        delete_the_save,
        take_a_hint_in_a_copy,
        paste_a_friends_code,
        watch_a_friends_replay,
    ],
)
def test_whoever_has_seen_the_board_before_earns_no_star(window, home, peek):
    peek(window, home)
    start_daily(window)
    win(window)
    assert todays_result(window).endswith("●")


def test_finishing_a_friends_half_played_challenge_earns_no_star(window, home):
    friends_round = todays_round(window.launch())
    friends_round.play("player", next(safe_moves(friends_round)))
    home.mkdir(exist_ok=True)
    (home / "friend.typein").write_bytes(record.dumps(friends_round))
    window.open(home / "friend.typein")
    make_a_move(window)
    start_daily(window)
    win(window)
    assert todays_result(window).endswith("●")


def test_a_look_at_a_puzzle_with_no_opening_move_is_a_try(window):
    start_daily(window, "explosion")
    window.keys("h", "Escape")
    assert todays_result(window, "explosion") == "Not yet ×"


def test_a_half_played_challenge_continues_and_keeps_its_star(window):
    start_daily(window)
    make_a_move(window)
    window.wait(2)
    moves = window.moves
    open_calendar(window)
    window.click("▶ Continue")
    assert window.moves == moves
    win(window)
    window.click("Play it again")
    assert len(window.moves) == 1
    window.keys("h")
    assert todays_result(window).endswith("s ★")


def test_yesterdays_save_is_neither_continued_nor_called_todays(window):
    game = window.launch().arcade.registry.game("bomber")
    yesterday = date.today() - timedelta(1)
    window.launcher.routes.start_challenge(daily_challenge(game, yesterday))
    window.wait()
    make_a_move(window)
    assert f"The challenge of {yesterday}" in window.lines
    start_daily(window)
    assert window.round.challenge.day == str(date.today())


def open_calendar_on(window, today):
    """Open the calendar with a clock of its own, and return the list of what it starts."""
    game = window.launch().arcade.registry.game("bomber")
    started = []
    navigator = SimpleNamespace(start_challenge=started.append)
    DailyPage(window.top.ui, window.arcade, window.launcher.storage, game, navigator, today).open()
    window.wait()
    return started


def test_the_calendar_follows_the_date_over_midnight(window):
    days = [date(2026, 12, 31)]
    started = open_calendar_on(window, lambda: days[-1])
    game = window.arcade.registry.game("bomber")
    window.expect("December 2026")
    days.append(date(2027, 1, 1))
    window.wait(61)
    assert "January 2027" in window.text
    window.keys("Return")
    assert started == [daily_challenge(game, date(2027, 1, 1))]


def same_board(window):
    window.play("bomber").click_cell("reveal 5 5")
    win(window)
    window.click("More")
    window.click("Same board")


def code_of_a_finished_game(window):
    window.play("bomber").click_cell("reveal 5 5")
    win(window)
    window.click("More")
    window.click("Share")
    code = window.top.ui.clipboard()
    window.launch().type(code)


@pytest.mark.parametrize("start", [start_daily, same_board, code_of_a_finished_game])
def test_the_clock_starts_with_the_players_first_move(window, start):
    start(window)
    window.wait(5)
    assert len(window.moves) == 1 and window.round.ms == 0
    window.click_cell(next(safe_moves(window.round)), button=3)
    window.wait(2)
    window.keys("p")
    assert window.round.ms == pytest.approx(2000, abs=50)


def test_the_clock_of_a_game_in_real_time_does_not_wait(window):
    start_daily(window, "minemaze")
    window.until_running()
    window.wait(0.5)
    assert window.round.ms > 400


@pytest.mark.parametrize(
    ("game", "goal"),
    [
        ("bomber", "Open every safe square as fast as you can."),
        ("explosion", "Beat the computer. You can force a win within three moves."),
        ("minemaze", "Beat the computer."),
    ],
)
def test_the_goal_is_on_the_page_and_under_the_board(window, game, goal):
    open_calendar(window, game)
    window.expect(goal)
    window.keys("Return")
    assert window.is_at_game
    window.expect(goal)


def shown(window):
    return {node.label: node.value for node in window.find_all("row")}


def stars_and_streak(window):
    return shown(window)["Stars"], shown(window)["Days in a row"]


def type_name(window, name):
    window.click("Your name" if window.sees("Your name") else "Someone else")
    window.type(name)
    window.keys("Return")


def win_as(window, name):
    open_calendar(window)
    type_name(window, name)
    window.click("▶ Play")
    win(window)


def test_each_person_has_their_own_first_try(window):
    win_as(window, "Ann")
    window.expect("You have won the day's star!")
    open_calendar(window)
    type_name(window, "Ben")
    assert stars_and_streak(window) == ("0", "0")
    window.click("▶ Play")
    make_a_move(window)
    open_calendar(window)
    window.click("Ann")
    assert stars_and_streak(window) == ("1", "1") and not window.sees("Continue")
    window.keys("Right")
    window.click("▶ Continue")
    win(window)
    open_calendar(window)
    assert shown(window)["Who is playing"] == "Ben" and stars_and_streak(window) == ("1", "1")


def test_a_merge_keeps_a_star_though_both_saw_the_board(window):
    open_calendar(window)
    type_name(window, "Anne")
    window.click("▶ Play")
    window.keys("h")
    win(window)
    win_as(window, "Ann")
    window.launcher.storage.rename("Anne", "Ann")
    open_calendar(window)
    assert stars_and_streak(window) == ("1", "1") and not window.sees("Anne")


@pytest.mark.parametrize(("answer", "stars"), [("Yes", "1"), ("No", "0")])
def test_a_star_won_with_no_name_follows_its_owners_name(window, answer, stars):
    start_daily(window)
    win(window)
    assert not window.sees("Name")
    open_calendar(window)
    assert shown(window)["Who is playing"] == "You"
    type_name(window, "Ann")
    window.click(answer)
    assert (shown(window)["Who is playing"], shown(window)["Stars"]) == ("Ann", stars)


def test_a_half_played_try_follows_its_owners_name(window):
    start_daily(window)
    make_a_move(window)
    open_calendar(window)
    type_name(window, "Ann")
    window.click("Yes")
    window.click("▶ Continue")
    win(window)
    assert todays_result(window).endswith("★")


def test_taking_a_name_gives_no_second_first_try(window):
    start_daily(window, "minemaze")
    open_calendar(window, "minemaze")
    type_name(window, "Ann")
    window.click("Yes")
    assert todays_result(window, "minemaze") == "Not yet ×"
    assert shown(window)["Who is playing"] == "Ann"


def test_a_past_day_is_played_for_no_star_and_no_streak(window):
    yesterday = str(date.today() - timedelta(1))
    open_calendar(window)
    window.click("Day")
    window.keys("Left")
    window.expect("A past day earns no star")
    window.click("▶ Play for no star")
    make_a_move(window)
    window.launch().click("Continue")
    assert window.round.challenge.day == yesterday
    win(window)
    window.expect("A past day earns no star")
    open_calendar(window)
    assert stars_and_streak(window) == ("0", "0")
    window.click("Day")
    window.keys("Left")
    assert shown(window)[yesterday].endswith("+")


def click_day(window, day):
    box = next(node.box for node in window.nodes if node.label == day).scaled(window.view.scale)
    window.click_at(box.x + box.w // 2, box.y + box.h // 2)


def test_a_click_chooses_a_past_day_and_nothing_chooses_a_future_one(window):
    started = open_calendar_on(window, lambda: date(2026, 6, 18))
    window.click("Day")
    window.keys("Right", "Down", "Right")
    click_day(window, "2026-06-19")
    window.click("▶ Play")
    click_day(window, "2026-06-03")
    window.keys("Return")
    assert [challenge.day for challenge in started] == ["2026-06-18", "2026-06-03"]


@pytest.mark.parametrize(("restarts", "expected"), [(False, ("1", "1")), (True, ("0", "0"))])
def test_a_try_begun_before_midnight_counts_for_its_day(window, restarts, expected):
    played = todays_round(window.launch(), date.today() - timedelta(1))
    window.launcher.routes.play_round(played, None)
    window.wait()
    if restarts:
        window.keys("F2")
    make_a_move(window)
    window.launch().click("Continue")
    win(window)
    open_calendar(window)
    assert stars_and_streak(window) == expected


def test_whoever_had_the_other_seat_changes_places_with_the_player(window):
    seats = ("games", "minemaze", "seats")
    window.launch().arcade.store(
        {(*seats, "ball", "name"): "Ann", (*seats, "circle", "name"): "Ben"}
    )
    open_calendar(window, "minemaze")
    window.click("Ben")
    assert [seat["name"] for seat in window.arcade.settings.get(*seats).values()] == ["Ben", "Ann"]


def test_a_player_with_no_name_is_called_you_in_their_own_language(window):
    window.launch().arcade.store({("language",): "de"})
    start_daily(window, "minemaze")
    assert "Du" in window.lines and "You" not in window.lines
