"""The gallery and the menus in another language, in large text, and as speech reads them."""

import gettext
from datetime import date

import pytest

from internals import i18n
from screen_walk import ARENA, add_sample_data

GERMAN = {
    "Settings": "Einstellungen",
    "Language": "Sprache",
    "Volume": "Lautstärke",
    "▶ Play": "▶ Spielen",
    "Explosion": "Sprengung",
    "1 player": "1 Spieler",
}


class Phrasebook(gettext.NullTranslations):
    def gettext(self, message):
        return GERMAN.get(message, message)


@pytest.fixture
def german(monkeypatch):
    monkeypatch.setattr(i18n, "read_catalog", lambda file: Phrasebook())
    yield
    i18n.set_language(i18n.ENGLISH)


def enlarged(window, percent):
    window.launch().resize(1280, 720)
    window.arcade.store({("text_size",): percent})
    window.launcher.shell.redraw()
    window.wait(0.3)
    return window


def test_settings_and_the_gallery_change_their_language_at_once(window, german):
    window.launch().click("Settings")
    assert window.focused.label == "Language"
    window.keys("Right", "Right")
    assert {"Einstellungen", "Sprache", "Deutsch", "Lautstärke"} <= set(window.lines)
    window.keys("Escape")
    assert {"Einstellungen", "▶ Spielen", "Sprengung"} <= set(window.lines)
    window.expect("1 Spieler")
    assert window.top.card.name == "bomber"  # a card with a new title is not a new game


def test_the_arrows_step_the_text_size_by_fifty(window):
    window.launch().click("Settings")
    window.choose("Text size, %")
    window.keys("Right", "Right", "Right", "Left")
    assert window.arcade.settings.get("text_size") == 200


def test_the_first_screen_names_the_key_for_speech(window):
    window.launch().resize(1280, 720)
    window.expect("F8 Speech")


def test_in_large_text_the_gallerys_buttons_are_a_menu(window):
    enlarged(window, 300).click("Menu")
    window.choose("Themes")  # it is below the fold
    window.click("Themes")
    window.expect("A theme for")


def test_a_card_that_scrolls_into_view_gets_its_picture(window):
    enlarged(window, 300).keys("Down")
    window.wait(0.3)
    card = window.find_all("card")[0]
    assert card.label == "Explosion" and window.find_all("picture", within=card)[0].patches


def test_in_large_text_the_shops_filters_are_a_menu(window):
    enlarged(window, 200).launcher.routes.open_shop()
    window.click("Menu")
    window.click("○  Themes")
    window.expect("Theme · no code")


def test_in_large_text_the_editor_shows_its_board_or_its_tools(window):
    enlarged(window, 300).launcher.routes.open_editor(
        window.arcade.registry.game("minemaze"), ARENA
    )
    draft = window.top.draft
    before = draft.text
    window.click("Tools")
    window.click("Fill")
    assert draft.text == before  # the board lies there, when it is on show
    window.click("Back to the board")
    assert window.focused.label.startswith("Row")


@pytest.mark.parametrize("percent", [100, 200])
def test_the_calendars_days_are_named(window, percent):
    enlarged(window, percent).launcher.routes.open_daily(window.arcade.registry.game("bomber"))
    window.wait()
    window.choose("Month")
    window.keys(*["Down"] * 3)  # in a small window, the calendar is under the rows
    assert date.today().isoformat() in {node.label for node in window.nodes}


def test_a_chart_says_what_its_bars_show(window):
    add_sample_data()
    window.launch().launcher.routes.open_scores(window.arcade.registry.game("bomber"))
    window.wait()
    told = {node.value for node in window.find_all("picture")}
    assert told == {"55.70 s, 42.20 s, 34.10 s, 31.40 s"}
    window.click("Statistics")
    assert {node.value for node in window.find_all("picture")} == {"won, won, won, won"}
