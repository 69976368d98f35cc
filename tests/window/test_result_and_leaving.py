"""The end of a round, leaving one, and the room that its board gets."""

import pytest

from internals import Player, Round, play_out


def lose(window):
    window.play("bomber", layout="*.../....")
    window.click_cell("reveal 1 4")
    window.wait(1.5)
    window.click_cell("reveal 1 1")
    window.until_result()


def dialog_buttons(window):
    return window.find_all("button", within=window.find_all("dialog")[-1])


def show_result_of_bots(window, game, seed):
    bots = {seat: Player(seat, game.config.bots["demo"]) for seat in game.config.seats}
    played = play_out(Round.deal(game, {"size": 3}, bots, seed))
    window.show_round(played)
    return window.until_result()


def test_a_result_has_the_colour_of_its_winner(window):
    game = window.launch().arcade.registry.game("explosion")
    inks = {}
    for seed in (5, 6, 7, 8):
        winner = show_result_of_bots(window, game, seed).winner
        (dialog,) = window.find_all("dialog")
        (heading,) = [node for node in window.texts if node.label == dialog.label]
        inks[winner] = heading.style.ink, dialog.style.fill
    assert inks == {"one": ("player1", "player1_fill"), "two": ("player2", "player2_fill")}


def test_a_result_shows_few_buttons_in_an_even_block_and_keeps_the_rest_in_a_menu(window):
    lose(window)
    buttons = dialog_buttons(window)
    labels = [button.label for button in buttons]
    assert labels == ["Another game?", "Watch replay", "More", "Leave"]
    main, replay, more, leave = (button.box for button in buttons)
    assert main.x == replay.x == more.x and main.right == replay.right == leave.right
    assert (more.y, more.w) == (leave.y, leave.w)
    window.click("More")
    window.click("Beginner")
    assert window.is_at_game and window.round.step == 0


def test_watching_the_replay_comes_back_to_the_result(window):
    lose(window)
    window.click("Watch replay")
    assert window.top.playback.round.step == 0
    window.until(lambda: window.top.playback.at_end)
    window.keys("Escape")
    assert window.is_at_result and window.round.step == 2


def test_a_result_stands_beside_a_board_that_fits_in_a_small_window(window):
    window.play("bomber", layout="/".join(["*........."] * 10)).resize(640, 480)
    window.click_cell("reveal 1 1")
    window.until_result()
    (dialog,) = window.find_all("dialog")
    assert window.game.board.picture_box.right <= dialog.box.scaled(window.view.scale).x


def test_leaving_a_game_asks_nothing_and_its_card_offers_to_continue(window):
    window.launch().keys("Return", "Return", "Escape")
    assert window.is_at_gallery
    window.click("Continue")
    assert len(window.moves) == 1


@pytest.mark.parametrize("has_first_screen", [True, False])
def test_a_run_of_escapes_from_a_game_does_not_close_the_arcade(window, has_first_screen):
    if has_first_screen:
        window.launch().keys("Return")
    else:
        window.play("bomber")
    window.keys("Return", *["Escape"] * 7)
    assert window.is_open


@pytest.mark.parametrize(
    ("game", "options", "size", "height"),
    [
        ("bomber", {}, (1366, 768), 704),
        ("explosion", {"size": 3}, (960, 600), 512),
        ("minemaze", {}, (1920, 1080), 960),
    ],
)
def test_the_panel_and_the_margins_make_way_for_a_larger_board(window, game, options, size, height):
    window.launch().show_round(Round.deal(window.arcade.registry.game(game), options))
    window.resize(*size)
    assert window.game.board.picture_box.h == height


def test_a_click_on_quit_asks_nothing_when_all_is_saved(window):
    window.launch().click("Quit")
    assert not window.is_open
