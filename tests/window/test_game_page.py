"""A game's page, and the cards of the first screen that lead to it."""

import shutil

import pytest

from internals import dialogs
from samples import EXAMPLES, link, write


def groups(window):
    return {
        group.label: [button.label for button in window.find_all("button", within=group)]
        for group in window.find_all("group")
        if group.label and not group.value  # a hint in the key bar has its key as a value
    }


def path_of_focus(window, *keys):
    labels = []
    for key in keys:
        window.keys(key)
        labels.append(window.focused.label)
    return labels


def add_variants(home, count):
    for number in range(count):
        write(home / f"variants/v{number}.toml", f'id = "v{number}"\nextends = "bomber"')


def win_mad_bomber(window):
    for square in set(range(len(window.round.state.board))) - window.round.state.bombs:
        row, column = divmod(square, window.round.engine.columns)
        move = f"reveal {row + 1} {column + 1}"
        if not window.round.result and not window.round.objection("player", move):
            window.game.session.play("player", move)
    window.launcher.shell.redraw()
    window.until_result()


def test_space_opens_a_page_in_the_games_theme_with_only_what_applies(window):
    window.launch().keys("space")
    assert window.view.theme is window.arcade.theme(window.arcade.registry.game("bomber"))
    assert window.focused.label == "▶ Play"
    assert groups(window) == {
        "Play": ["New game", "Beginner", "Intermediate", "Expert", "Today's challenge"],
        "Records": ["Scores", "Saves and replays"],
        "Make": ["Listing", "Draw a board", "Make a variant"],
        "Set up": ["Options", "Keys", "Theme", "Desktop icon"],
    }
    window.keys("Escape")
    assert window.is_at_gallery


def test_the_arrows_move_as_the_page_looks(window):
    window.launch().resize(1280, 720)
    window.open_game_page("bomber")
    assert path_of_focus(window, "Right", "Down", "Down", "Left", "Left", "Left", "Left") == [
        *["Instructions", "Options", "Keys", "Draw a board", "Saves and replays"],
        *["Beginner", "Beginner"],
    ]
    assert path_of_focus(window, "Down", "Right", "Down", "Up", "Up") == [
        *["Intermediate", "Saves and replays", "Saves and replays", "Scores", "▶ Play"]
    ]


@pytest.mark.parametrize("percent", [100, 200])
def test_the_down_key_passes_over_no_word_in_a_small_window(window, percent):
    window.launch().arcade.store({("text_size",): percent})
    window.resize(640, 480)
    window.open_game_page("bomber")
    seen = set()
    for _ in range(30):
        seen.update(window.text.split())
        window.keys("Down")
    assert seen >= {"clues", "fast", "record", "Expert", "Draw"}
    window.choose("Desktop icon")
    assert window.focused.box.bottom <= window.view.page.bottom


def test_a_group_is_named_as_the_focus_enters_it(window):
    window.launch().open_game_page("bomber").keys("F8")
    assert "Today's challenge" in " ".join(window.voice.said)
    window.choose("Scores")
    assert window.voice.said[-1].startswith("Records. Scores, button")
    window.keys("Down")
    assert "Records" not in window.voice.said[-1]


def test_the_page_shows_a_new_save_and_a_new_record_on_coming_back(window):
    window.launch().open_game_page("bomber").expect("No record yet")
    window.keys("Return")
    window.click_cell("reveal 5 5")
    window.game.close()
    window.click("Continue")
    window.keys("Return")
    win_mad_bomber(window)
    window.game.close()
    window.wait()
    assert window.sees("▶ Play") and window.sees("· You ·")


def test_a_new_streak_shows_on_the_page_and_on_the_card(window):
    window.launch().open_game_page("bomber").click("Today's challenge")
    window.keys("Return")
    win_mad_bomber(window)
    window.open_game_page("bomber").expect("★ You: 1 day")
    window.keys("Escape")
    window.expect("★ You: 1 day")


def test_the_page_follows_its_variant_and_closes_when_that_goes(window, home):
    add_variants(home, 1)
    window.launch().open_game_page("v0").click("Rename")
    window.type("Castle")
    window.keys("Return")
    assert window.find_all("screen")[-1].label == "Castle"
    window.click("Remove")
    window.click("Remove")
    window.until(lambda: window.is_at_gallery)
    assert "Castle" not in [card.label for card in window.find_all("card")]


@pytest.mark.parametrize("game", ["bomber", "explosion", "minemaze"])
def test_keys_opens_on_the_games_own_from_its_page_and_from_its_pause_menu(window, game):
    def controls_shown():
        window.click("Keys")
        return window.focused.label, window.focused.value

    title = window.launch().arcade.registry.game(game).title
    window.open_game_page(game)
    assert controls_shown() == ("Controls of", title)
    window.open_game_page(game).keys("Return", "Return", "p")
    assert controls_shown() == ("Controls of", title)


@pytest.mark.parametrize("size", [(960, 600), (1920, 1080)])
def test_pictures_stay_large_however_many_games_there_are(window, home, size):
    add_variants(home, 30)
    window.launch().resize(*size)
    assert min(min(picture.box[2:]) for picture in window.find_all("picture")) >= 85


def test_the_first_screen_says_how_many_more_games_there_are(window, home):
    add_variants(home, 9)
    window.launch().click("↓ 8 more games")
    assert {"↑ 4 more games", "↓ 4 more games"} <= set(window.lines)


def test_a_card_shows_its_daily_only_after_the_first_picture(window):
    assert not window.launch().sees("Today")
    window.expect("Today: Beat")


def test_every_games_replays_are_listed_under_settings(window):
    window.launch().click("Settings")
    window.choose("All saves and replays")
    window.keys("Return")
    assert window.top.heading == "Saves and replays"


@pytest.mark.slow
def test_every_game_and_example_is_played_alone_within_two_presses(window, home):
    (home / "variants").mkdir()
    for example in EXAMPLES.iterdir():
        if (example / "pyproject.toml").exists():
            link(home, example)
        elif example.suffix == ".toml" and "\nid = " in example.read_text(encoding="utf-8"):
            shutil.copy(example, home / "variants")
    games = window.launch().arcade.registry.games
    assert len(games) > 15
    for game in games:
        window.keys("Return")
        if not window.game_screens:
            window.keys("Return")
        assert window.is_at_game and window.round.game.id == game
        assert [player.bot for player in window.round.players.values()].count(None) == 1, game
        window.to_gallery()
        window.keys("Right")


@pytest.mark.parametrize("fills_area", [False, True], ids=["floating", "panel"])
@pytest.mark.parametrize("title", ["i" * 200, "Wide words " * 40], ids=["word", "words"])
def test_a_long_title_keeps_clear_of_a_dialogs_frame(window, fills_area, title):
    dialog = dialogs.Message(window.launch().top.ui, title, "Text")
    dialog.fills_area = fills_area
    dialog.open()
    window.wait()
    (frame,) = window.find_all("dialog")
    lines = [node for node in frame.walk() if node.style.bold]
    assert lines
    for line in lines:
        assert line.box.intersection(frame.box.inset(6)) == line.box


def test_a_card_that_a_wider_window_uncovers_gets_its_picture(window, typein):
    typein("config", "set", "reduce_motion", "true")
    window.launch().resize(640, 480)
    window.wait(0.5)
    window.resize(1280, 720)
    window.wait(0.5)
    assert [bool(picture.patches) for picture in window.find_all("picture")] == [True] * 3


def test_a_game_with_no_daily_shows_its_summary_instead(window, home):
    write(home / "variants/colosseum.toml", (EXAMPLES / "colosseum.toml").read_text("utf-8"))
    window.launch().keys(*"colo")
    window.expect("A fixed arena")
    assert not window.sees("Today")
    window.click("Game page")
    assert window.sees("Best record") and not window.sees("Today")
