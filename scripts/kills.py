"""Kill the real window at random moments while it plays, types and saves, and check what it left.

python scripts/kills.py [KILLS]
"""

import random
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from datetime import date
from itertools import cycle, islice
from pathlib import Path
from unittest.mock import patch

from pilots.real import TkPilot
from scratch_desktop import scratch_desktop
from typein._base.paths import Paths
from typein._install.catalogue import Catalogue, write_catalogue
from typein._install.catalogue_store import CatalogueStore
from typein._install.job import Job
from typein._play import record
from typein._play.round import Challenge
from typein._screens.play.game import GameScreen
from typein._screens.play.result import ResultDialog
from typein._store.arcade import Arcade
from typein._store.drafts import Draft
from typein._store.listing import Listing

KEYS = ["Return", "Return", "Up", "Down", "Left", "Right", "a", "8"]
GAMES: dict[str, dict[str, int | str]] = {
    "bomber": {"first_move": "risky"},
    "explosion": {"rules": "modern"},
    "minemaze": {"speed": 30, "step_limit": 12},
}
DAILY = "bomber"  # it is played as a day's challenge
TYPING = "listing"  # in place of a game's id
SECONDS_TO_SAVE = 1.0


def main(kills: int = 200) -> None:
    rng = random.Random(1)
    finished_rounds: set[str] = set()
    with scratch_desktop() as scratch:
        catalogue = scratch / "games.json"
        catalogue.write_bytes(write_catalogue(Catalogue("Kept", [])))
        CatalogueStore.load(Paths.find()).add(Job(), str(catalogue))
        for game in islice(cycle([*GAMES, TYPING]), kills):
            if game == TYPING:
                check_typing(start_and_kill(game, SECONDS_TO_SAVE + rng.uniform(0.5, 1.5)))
            else:
                finished_rounds |= start_and_kill(game, rng.uniform(0.05, 1.2))
            check_files(scratch / "arcade")
            if finished_rounds:
                check_scores(scratch / "arcade", finished_rounds)
        drafts = len(list(scratch.rglob("*.draft")))
    scores = len(finished_rounds)
    print(f"{kills} kills, {drafts} inside a write: all readable, all {scores} scores kept")


def start_and_kill(game: str, seconds: float) -> set[str]:
    """Run another process for this long, and return the rounds or the words that it printed."""
    command = [sys.executable, __file__, game]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout and process.stdout.readline() == "ready\n"
        time.sleep(seconds)
        assert process.poll() is None, "it ended by itself"
        process.kill()
        return set(process.stdout.read().split())


def open_draft(arcade: Arcade) -> Draft:
    game = arcade.registry.game("minemaze")
    assert game.config.board
    return Draft.load(Paths.find(), game, game.config.board)


def change_a_file(arcade: Arcade, rng: random.Random) -> None:
    """Change the settings, a drawing or the catalogues, at random."""
    match rng.randrange(3):
        case 0:
            arcade.store({("volume",): rng.randrange(11)})
        case 1:
            draft = open_draft(arcade)
            draft.draw(draft.drawing.painted([(rng.randrange(2, 9), 2)], rng.choice("#*.")))
            draft.save()
        case _:
            catalogues = CatalogueStore.load(Paths.find())
            catalogues.add(Job(), catalogues.sources[0])


def play_until_killed(game: str) -> None:
    """Play, saving at every step and changing other files, so that kills often land in a write."""
    rng = random.Random()
    with patch("typein._store.session.SAVE_AFTER", 0.0):
        pilot = TkPilot()
        if game == DAILY:
            challenge = Challenge(game, GAMES[game], day=str(date.today()))
            pilot.launch().launcher.routes.start_challenge(challenge)
        else:
            pilot.play(game, seed=None, theme=None, **GAMES[game])
        print("ready", flush=True)
        while True:
            change_a_file(pilot.arcade, rng)
            pilot.advance_clock()
            match pilot.screens:
                case [*_, GameScreen() as screen, ResultDialog()]:
                    day = f"@{screen.round.challenge.day}" if screen.round.challenge else ""
                    print(screen.round.id + day, flush=True)  # the player has seen this result
                    pilot.until_result()
                    pilot.keys("F2")
                case [*_, GameScreen()]:
                    pilot.keys(rng.choice(KEYS))
                case _:
                    pilot.keys("Return")


def type_until_killed() -> None:
    """Type words, each the time of its typing, into a config that they make invalid."""
    pilot = TkPilot()
    pilot.launch().open_game_page(DAILY).click("Listing")
    print("ready", flush=True)
    while True:
        word = f"{time.time():.3f}"
        pilot.type(f"{word}\n")
        print(word, flush=True)
        pilot.wait(0.02)


def check_typing(words: set[str]) -> None:
    """Fail unless the listing holds all that was typed over a second before the last word."""
    paths = Paths.find()
    saved = Listing.load(paths, Arcade.load(paths).registry.game(DAILY)).stored.config
    deadline = max(map(float, words)) - SECONDS_TO_SAVE
    due = [word for word in words if float(word) < deadline]
    assert due, "too little was typed"
    lost = [word for word in due if word not in saved]
    assert not lost, f"typing lost: {lost}"


def check_files(home: Path) -> None:
    """Fail unless the settings, the drawing, the catalogue and every record can be read."""
    arcade = Arcade.load(Paths.find())
    assert not arcade.new_problems(), "the settings are damaged"
    assert not open_draft(arcade).notice, "the drawing is damaged"
    titles = [catalogue.title for catalogue in CatalogueStore.load(Paths.find()).added()]
    assert titles == ["Kept"], "the catalogue is lost"
    for path in home.glob("*/*.typein"):
        record.load(path, arcade.registry.games)
        if path.parent.name == "saves" and random.random() < 0.2:  # or they would pile up
            path.unlink()
    assert not list(home.glob("*.damaged-*"))
    assert not list(home.glob("*.unreadable-*"))


def check_scores(home: Path, finished_rounds: set[str]) -> None:
    """Fail unless the database is sound, and holds every round whose result was shown."""
    with closing(sqlite3.connect(home / "scores.sqlite3")) as scores:
        assert scores.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        query = "SELECT id || ifnull('@' || day, '') FROM rounds LEFT JOIN days ON round = id"
        lost = finished_rounds - {round_id for (round_id,) in scores.execute(query)}
    assert not lost, f"scores lost: {lost}"


if __name__ == "__main__":
    if sys.argv[1:] == [TYPING]:
        type_until_killed()
    elif sys.argv[1:] and sys.argv[1] in GAMES:
        play_until_killed(sys.argv[1])
    else:
        main(*map(int, sys.argv[1:]))
