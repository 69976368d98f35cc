"""Kill the arcade at random moments while it plays, types and saves, and check what it left.

python scripts/kills.py [KILLS]
"""

import faulthandler
import random
import sqlite3
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing, redirect_stdout
from dataclasses import replace
from datetime import date
from functools import partial
from itertools import count, cycle, islice
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from benchmarks.replays import win_games
from monkey import PACK, reply_to_letter
from network.switchboard import meeting_in_memory
from pilots.real import TkPilot
from scratch_desktop import scratch_desktop
from typein._base import disk
from typein._base.document import WindowMemory
from typein._base.paths import Paths
from typein._cli.main import main as run_command
from typein._install.catalogue import Catalogue, write_catalogue
from typein._install.catalogue_store import CatalogueStore
from typein._install.job import Job
from typein._play import record, share_code
from typein._play.championship import Championship, Leg
from typein._play.round import Challenge, Player, Round
from typein._plugins.listing_pages import starting_pages
from typein._screens.play.game import GameScreen
from typein._screens.play.result import ResultDialog
from typein._screens.together.invitation import InvitationPage
from typein._store import my_games
from typein._store.arcade import Arcade
from typein._store.drafts import Draft
from typein._store.listing import Listing
from typein._store.named_files import NamedFile
from typein._store.roster import Roster
from typein._store.storage import Storage
from typein._together.bot_side import played_by_bot
from typein._together.guest import Guest
from typein._together.messages import GREETING
from typein._together.shared_round import SharedRound

KEYS = ["Return", "Return", "Up", "Down", "Left", "Right", "a", "8"]
GAMES: dict[str, dict[str, int | str]] = {
    "bomber": {"first_move": "risky"},
    "explosion": {"rules": "modern", "size": 3},
    "minemaze": {"speed": 30, "step_limit": 12},
}
DAILY = "bomber"  # it is played as a day's challenge
SECONDS_TO_SAVE = 1.0
NEXT_NAME = {"Ann": "Zoë", "Zoë": "Ann"}  # of the person who is renamed back and forth
ROUNDS_TO_RENAME = 60
HANG_SECONDS = 120  # after which work that has got nothing done ends by itself


class Victim(NamedTuple):
    """Work that goes on until it is killed, and the check of what it had said was done."""

    work: Callable[[], Iterator[str]]  # yields a word for each thing that it has done
    check: Callable[[set[str]], None]
    least_seconds: float = 0.0


def main(kills: int = 200) -> None:
    rng = random.Random(1)
    done: dict[str, set[str]] = {name: set() for name in VICTIMS}
    with scratch_desktop() as scratch:
        win_games(ROUNDS_TO_RENAME, ["Ann"])
        catalogue = scratch / "games.json"
        catalogue.write_bytes(write_catalogue(Catalogue("Kept", [])))
        CatalogueStore.load(Paths.find()).add(Job(), str(catalogue))
        for name, victim in islice(cycle(VICTIMS.items()), kills):
            words = start_and_kill(name, victim.least_seconds + rng.uniform(0.05, 1.2))
            check_files(scratch / "arcade")
            victim.check(words)
            done[name] |= words
        rounds = set[str]().union(*(done[name] for name in PLAYERS))
        check_scores(rounds)
        drafts = len(list(scratch.rglob("*.draft")))
    print(f"{kills} kills, {drafts} inside a write: all readable, all {len(rounds)} scores kept")
    print("Done before a kill:", {name: len(words) for name, words in done.items()})


def start_and_kill(victim: str, seconds: float) -> set[str]:
    """Kill another process so long after the first thing that it has done. Return its words."""
    command = [sys.executable, __file__, victim]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout
        first_word = process.stdout.readline().strip()
        assert first_word, "it got nothing done"
        time.sleep(seconds)
        assert process.poll() is None, "it ended by itself"
        process.kill()
        return {first_word, *process.stdout.read().split()}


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


def play(begin: Callable[[TkPilot], object]) -> Iterator[str]:
    """Play round after round, and yield the id of each once the player has seen its result.

    It saves at every step and changes other files, so that kills often land in a write.
    """
    rng = random.Random()
    with (
        patch("typein._store.session.SAVE_AFTER", 0.0),
        patch("typein._store.save_file.LONG_SAVE", 0),  # so that saves are added to as well
        meeting_in_memory() as switchboard,
    ):
        pilot = TkPilot().launch()
        begin(pilot)
        guest: Guest | None = None
        friend: SharedRound | None = None
        while True:
            change_a_file(pilot.arcade, rng)
            pilot.advance_clock()
            reply_to_letter(pilot)
            for code in switchboard.waiting:
                guest = Guest(pilot.arcade.registry, switchboard.join(code, GREETING), "Friend")
                friend = None
            if friend:
                friend.skip()
                friend.advance()
            elif guest:
                guest.poll()
                friend = played_by_bot(guest, "random") if guest.round else None
            match pilot.screens:
                case [*_, GameScreen() as screen, ResultDialog()]:
                    day = f"@{screen.round.challenge.day}" if screen.round.challenge else ""
                    yield screen.round.id + day
                    pilot.to_gallery()
                    begin(pilot)
                case [*_, GameScreen()]:
                    pilot.keys(rng.choice(KEYS))
                case [*_, InvitationPage()]:
                    pilot.wait(0.02)
                case _:
                    pilot.keys("Return")


def deal(pilot: TkPilot, game: str) -> Round:
    return Round.deal(pilot.arcade.registry.game(game), GAMES[game])


def begin_daily(pilot: TkPilot) -> None:
    pilot.launcher.routes.start_challenge(Challenge(DAILY, GAMES[DAILY], day=str(date.today())))


def begin_maze(pilot: TkPilot) -> None:
    pilot.show_round(deal(pilot, "minemaze"))


def begin_by_message(pilot: TkPilot) -> None:
    pilot.launcher.routes.start_by_message(deal(pilot, "explosion"), ["two"])


def invite_friend(pilot: TkPilot) -> None:
    round_ = deal(pilot, "explosion")
    round_.elsewhere = frozenset(["two"])
    pilot.launcher.routes.play_round(round_)


def go_on_with_championship(pilot: TkPilot) -> None:
    """Resume a championship of two games, which is begun if none is left."""
    storage = pilot.launcher.storage
    if not any(entry.is_championship for entry in storage.unfinished()):
        games = pilot.arcade.registry.games
        legs = [Leg.of(games[game], GAMES[game]) for game in ("minemaze", "explosion")]
        championship = Championship(legs, [Player("Cleo"), Player("Dev")])
        storage.save(championship, storage.new_save_file(championship))
    pilot.launcher.routes.start_championship()


def type_in_listing() -> Iterator[str]:
    """Type words, each the time of its typing, into a config that they make invalid."""
    pilot = TkPilot()
    pilot.launch().open_game_page(DAILY).click("Listing")
    while True:
        word = f"{time.time():.3f}"
        pilot.type(f"{word}\n")
        yield word
        pilot.wait(0.02)


def rename_once() -> str:
    """Give the person who has played their other name, and return it."""
    paths = Paths.find()
    with closing(Storage(paths)) as storage:
        roster = Roster(Arcade.load(paths), storage, WindowMemory.load(paths))
        (person,) = (one for one in roster.members() if one.name in NEXT_NAME and one.played)
        assert person.played == ROUNDS_TO_RENAME, "games are lost"
        list(roster.rename_in_steps(person.name, NEXT_NAME[person.name]))
    return NEXT_NAME[person.name]


def rename_back_and_forth() -> Iterator[str]:
    while True:
        yield rename_once()


def check_renaming(_words: set[str]) -> None:
    """Fail unless asking again finishes the renaming that was cut short."""
    name = rename_once()
    replays = NamedFile.read_each(Paths.find().replays.glob("*.typein"))
    names = [one.name for replay in replays for one in replay.players if one.name in NEXT_NAME]
    assert names == [name] * ROUNDS_TO_RENAME, "replays are lost, or have the old name"


def save_and_install() -> Iterator[str]:
    """Keep replacing a saved game, a pack of themes, and a variant that comes with extras."""
    paths = Paths.find()
    themes = paths.home.with_name("skies")
    pages = starting_pages(None)
    for number in count():
        arcade = Arcade.load(paths)
        edited = pages._replace(rules=f"{pages.rules}EDITION = {number // 2}\n")
        my_games.save(arcade, my_games.plan_save(arcade.registry, edited, "Mine"))
        disk.write(themes / "dawn.toml", f'title = "Dawn {number}"\nextends = "dos"'.encode())
        disk.write(themes / "dusk.toml", b'extends = "dawn"')
        pack = replace(PACK, variant=f'{PACK.variant}\ntitle = "Packed {number}"')
        with redirect_stdout(None):
            assert run_command(["plugin", "install", str(themes)]) == 0
            assert run_command(["plugin", "install", share_code.write(pack), "--with-keys"]) == 0
        yield str(number)


def check_installed(_words: set[str]) -> None:
    """Fail unless each of those things is there, in its older form or its newer."""
    registry = Arcade.load(Paths.find()).registry
    for plugin in registry.failed:
        if "stopped inside its code" in str(plugin.error):  # the kill is taken for its crash
            registry.switch(plugin.name, on=True)
    arcade = Arcade.load(Paths.find())
    assert not arcade.registry.failures, arcade.registry.failures
    assert "Mine" in [game.title for game in arcade.registry.games.values()], "the game is lost"
    assert "packed" in arcade.registry.games, "the variant is lost"
    assert {"dawn", "dusk"} <= arcade.themes.files.keys(), "the themes are lost"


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
    with closing(Storage(arcade.paths)) as storage:
        for entry in storage.unfinished():
            if entry.is_championship:
                storage.open_championship(entry.path, arcade.registry.games)
    assert not list(home.glob("*.damaged-*"))
    assert not list(home.glob("*.unreadable-*"))


def check_scores(finished_rounds: set[str]) -> None:
    """Fail unless the database is sound, and holds every round whose result was shown."""
    with closing(sqlite3.connect(Paths.find().home / "scores.sqlite3")) as scores:
        assert scores.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        query = "SELECT id || ifnull('@' || day, '') FROM rounds LEFT JOIN days ON round = id"
        lost = finished_rounds - {round_id for (round_id,) in scores.execute(query)}
    assert not lost, f"scores lost: {lost}"


PLAYERS = {
    "daily": begin_daily,
    "maze": begin_maze,
    "championship": go_on_with_championship,
    "letters": begin_by_message,
    "friend": invite_friend,
}
VICTIMS = {
    **{name: Victim(partial(play, begin), check_scores) for name, begin in PLAYERS.items()},
    "listing": Victim(type_in_listing, check_typing, least_seconds=SECONDS_TO_SAVE + 0.5),
    "renaming": Victim(rename_back_and_forth, check_renaming),
    "installing": Victim(save_and_install, check_installed),
}

if __name__ == "__main__":
    if sys.argv[1:] and sys.argv[1] in VICTIMS:
        faulthandler.dump_traceback_later(HANG_SECONDS, exit=True)
        for done_word in VICTIMS[sys.argv[1]].work():
            print(done_word, flush=True)
    else:
        main(*map(int, sys.argv[1:]))
