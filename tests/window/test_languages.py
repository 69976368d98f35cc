"""Playing in another language."""

import json
import sqlite3
from contextlib import closing

from catalogs import translate
from samples import install_sample, write

CODE = """
tr = Translator(__file__)
BOTS["hint"] = lambda turn: Advice("add", tr("Count on."))
Rules.result = lambda self, state: (
    Result("player", "done", tr("All counted."), 5) if state.count >= 5 else None
)
"""
CONFIG = 'score = { by = "high", unit = "beans" }'
GERMAN = {
    "Counting one": "Zählen",
    "Count on.": "Zähl weiter.",
    "All counted.": "Alles gezählt.",
    "beans": "Bohnen",
    "You": "Du",
}


def test_the_gallery_follows_the_system(window, home, monkeypatch):
    translate(install_sample(home, "one"), "de", GERMAN)
    monkeypatch.setenv("LANGUAGE", "de_DE")
    window.launch().type("zäh")
    window.expect("Zählen")


def test_a_hint_from_the_bots_process_is_translated(window, home):
    translate(install_sample(home, "one", CODE), "de", GERMAN)
    write(home / "settings.toml", 'language = "de"')
    window.play("one").keys("Return", "h")
    window.expect("Zähl weiter.")


def test_what_is_stored_is_the_same_in_every_language(window, tmp_path, monkeypatch):
    def stored(language, ending):
        monkeypatch.setenv("TYPEIN_HOME", str(home := tmp_path / language))
        monkeypatch.setenv("LANGUAGE", language)
        translate(install_sample(home, "one", CODE, CONFIG), "de", GERMAN)
        window.play("one")
        window.until(lambda: window.keys("Return") or window.round.result)
        window.expect(ending)
        window.quit()
        window.play("one").keys("Return", "Return", "Return")
        window.arcade.store({("mute",): True})
        window.quit()
        [save] = (home / "saves").glob("one.*")
        [database] = home.glob("scores.*")
        return (
            texts_in(json.loads(save.read_bytes())),
            rows_of(database),
            (home / "settings.toml").read_bytes(),
        )

    assert stored("de", "Alles gezählt.") == stored("en", "All counted.")


def texts_in(data):
    """Without ids and dates, which differ from round to round."""
    if isinstance(data, dict | list | tuple):
        parts = data.items() if isinstance(data, dict) else data
        return [text for part in parts for text in texts_in(part)]
    is_words = isinstance(data, str) and data.strip("0123456789abcdefTZ:+-. ")
    return [data] if is_words else []


def rows_of(database):
    with closing(sqlite3.connect(database)) as scores:
        tables = scores.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        found = texts_in([scores.execute(f"SELECT * FROM {name}").fetchall() for (name,) in tables])
    assert any("beans" in text for text in found)
    return found


def test_a_load_error_follows_a_change_of_language(window, home):
    write(home / "settings.toml", 'language = "en"')
    write(home / "variants/odd.toml", 'extends = "bomber"')
    window.launch().keys(*"odd")
    window.expect("is missing")
    window.keys("Escape")
    window.click("Settings")
    window.keys("Right", "Escape", *"odd")
    window.expect("fehlt")
    assert not window.sees("is missing")
