"""Whatever goes wrong at whichever write, no game, score or replay is lost."""

import errno
import sqlite3
import time
from collections import Counter
from contextlib import closing
from dataclasses import replace
from functools import partial
from inspect import getmodule
from itertools import count

import pytest

from internals import (
    Championship,
    Leg,
    Player,
    Round,
    Scores,
    Session,
    Storage,
    UserError,
    disk,
    format_rank_value,
    load_arcade,
    load_registry,
    open_scores,
    open_storage,
    play_out,
    record,
    save_files,
    save_variant,
)
from samples import EXAMPLES, write
from typein import Rng

TINY = {"rows": 2, "columns": 2, "bombs": 3, "first_move": "safe"}


def lock_database(path):
    database = sqlite3.connect(path, check_same_thread=False)
    database.execute("BEGIN EXCLUSIVE")
    return database


class Copy:
    """One running copy of the launcher, without its window."""

    def __init__(self, games):
        self.games, self.storage, self.now = games, open_storage(), 0.0
        self.storage.recover(games)
        self.storage.write_queue.flush()

    def sit(self, played, save_file=None, championship=None):
        save_file = save_file or self.storage.new_save_file(played)
        session = Session(played, self.storage, None, save_file, championship, lambda: self.now)
        session.live_round.resume()
        return session

    def resume(self, entry):
        return self.sit(*self.storage.open_round(entry.path, self.games))

    def play(self, session, rng, moves=999):
        """Then the player pauses."""
        played = session.round
        session.live_round.resume()
        while moves and not played.result:
            seat, moves = played.active[0], moves - 1
            session.live_round.play(
                seat, rng.choice(sorted(played.engine.moves(played.state, seat)))
            )
            session.live_round.skip()
        session.pause()
        self.storage.write_queue.flush()
        return played

    def win(self, seconds, game="bomber"):
        session = self.sit(Round.deal(self.games[game], TINY))
        session.round.ms = 1000 * seconds
        session.live_round.play("player", "reveal 1 1")
        session.pause()
        self.storage.write_queue.flush()
        return session.round.id

    @property
    def replays(self):
        return {entry.round for entry in self.storage.replays()}


@pytest.fixture
def start():
    copies = []

    def start():
        copies.append(Copy(load_registry().games))
        return copies[-1]

    yield start
    for copy in copies:
        copy.storage.close()


def scored(home):
    with closing(sqlite3.connect(home / "scores.sqlite3")) as scores:
        return {played for (played,) in scores.execute("SELECT id FROM rounds")}


class Saboteur:
    """Strikes at one write: a file's, a removal, or a transaction of the scores."""

    def __init__(self, monkeypatch, fault, at, interloper):
        self.fault, self.at, self.interloper = fault, at, interloper
        self.writes, self.has_struck, self.is_active, self.locks = 0, False, False, []
        for owner, name in ((disk, "write"), (disk, "append"), (disk, "remove"), (Scores, "add")):
            monkeypatch.setattr(owner, name, self._before(getattr(owner, name)))

    def _before(self, write):
        def sabotaged(*arguments):
            self.writes += 1
            if self.writes == self.at:
                self.has_struck = self.is_active = True
            if self.is_active and self.fault in ("disk full", "kill"):
                with disk.writing(arguments[0]):
                    raise OSError(errno.ENOSPC, "No space left on device")
            if self.is_active and self.fault == "lock held" and not self.locks:
                self.locks = [lock_database(open_scores().path)]
            return write(*arguments)

        return sabotaged

    def between_moves(self):
        """Gives whether the copy is dead. A killed one has written nothing since the strike."""
        if self.is_active and self.fault == "a second copy":
            self.is_active = False
            self.interloper()
        return self.is_active and self.fault == "kill"

    def relent(self):
        self.is_active = False
        for lock in self.locks:
            lock.close()


@pytest.mark.parametrize("fault", ["disk full", "lock held", "kill", "a second copy"])
@pytest.mark.parametrize("long_save", [save_files.LONG_SAVE, 0], ids=["whole", "added to"])
def test_a_fault_at_each_write_in_turn_loses_nothing(
    games, tmp_path, monkeypatch, fault, long_save
):
    monkeypatch.setattr(save_files, "LONG_SAVE", long_save)
    monkeypatch.setattr(getmodule(Storage), "LOCK_WAIT", 0.01)
    for at in count(1):
        monkeypatch.setenv("TYPEIN_HOME", str(home := tmp_path / str(at)))
        with monkeypatch.context() as patches:
            has_struck = play_through_a_fault(games, home, patches, fault, at)
        if not has_struck:
            break
    assert at > 12


def play_through_a_fault(games, home, patches, fault, at):
    """Two games are finished and one is left. Each position is known by its moves."""
    rng, stored, latest = Rng(at), {}, {}

    def interloper():
        other = Copy(games)
        for entry in other.storage.unfinished():
            played = other.play(other.resume(entry), Rng(99), rng.choice([1, 999]))
            latest["other", played.id] = played.copy()
        other.storage.close()

    copy = Copy(games)
    saboteur = Saboteur(patches, fault, at, interloper)
    sessions = [copy.sit(Round.deal(games["explosion"], {})) for _ in range(3)]
    for game, moves in ((0, 2), (0, 2), (1, 2), (0, 999), (2, 3), (1, 999), (2, 1)):
        played = copy.play(sessions[game], rng, moves)
        latest["own", played.id] = played.copy()
        if saboteur.between_moves():
            break
        stored = dict(latest)
    if fault != "kill":
        saboteur.relent()
    copy.storage.close()
    saboteur.relent()
    patches.undo()

    later = Copy(games)
    on_disk = [record.load(path, games) for path in home.glob("*/*.typein")]
    for key, played in latest.items():
        # A kill may cost what was being written, and nothing else.
        before = stored.get(key) if fault == "kill" else played
        if before:  # the other copy may have played on from it
            assert any(one.log[: len(before.log)] == before.log for one in on_disk), (at, key)
    assert not list(home.glob("saves/*.ending"))
    for entry in later.storage.unfinished():
        assert later.play(later.resume(entry), rng).result
    later.storage.close()
    assert later.replays == (scored(home) if on_disk else set()), at
    assert len(later.replays) == len(on_disk) and not later.storage.unfinished()
    assert fault == "a second copy" or len(on_disk) <= 3
    return saboteur.has_struck


def test_no_replay_is_deleted_however_many_there_are(start):
    copy = start()
    played = {copy.win(seconds) for seconds in range(1, 41)}
    assert copy.replays == played


def test_replays_outlive_a_damaged_database(start, home):
    copy = start()
    before = copy.win(1)
    with (home / "scores.sqlite3").open("r+b") as file:
        file.write(b"junk")
    after = copy.win(99)
    assert copy.replays == {before, after}
    assert "damaged" in copy.storage.scores.notices[0]


def test_a_score_is_stored_once_a_lock_is_let_go_or_at_the_next_start(start, home):
    copy = start()
    first = copy.win(9)
    with closing(lock_database(home / "scores.sqlite3")):
        second = copy.win(8)
        assert copy.storage.write_queue.failures and not copy.storage.write_queue.at_risk
    while copy.storage.write_queue.failures:
        time.sleep(0.05)
    with closing(lock_database(home / "scores.sqlite3")):
        third = copy.win(7)
        copy.storage.close()
    assert scored(home) == {first, second}
    assert start().replays == scored(home) == {first, second, third}


def test_one_championship_in_two_copies_becomes_two(start, games):
    first, second = start(), start()
    contest = Championship([Leg.of(games["explosion"], {})], [Player(name) for name in "ABC"])
    first.storage.save(contest, save_file := first.storage.new_save_file(contest))
    first.storage.write_queue.flush()
    stale, other_save_file = second.storage.open_championship(save_file.path, games)
    for _ in range(3):
        first.play(first.sit(contest.next_round(), save_file, contest), Rng(1))
    second.play(second.sit(stale.next_round(), other_save_file, stale), Rng(2), moves=1)
    kept = [
        first.storage.open_championship(one.path, games)[0] for one in first.storage.unfinished()
    ]
    assert sorted((len(one.outcomes), one.next_round().step) for one in kept) == [(0, 1), (3, 0)]


def test_an_older_copy_of_a_save_does_not_replace_the_newer(start, games, tmp_path):
    copy = start()
    session = copy.sit(Round.deal(games["explosion"], {"size": 4}))
    older = write(tmp_path / "old.typein", record.dumps(copy.play(session, Rng(1), moves=1)))
    copy.play(session, Rng(1), moves=5)
    copy.play(copy.sit(*copy.storage.open_round(older, games)), Rng(1), moves=1)
    saves = [record.load(entry.path, games) for entry in copy.storage.unfinished()]
    assert sorted(len(played.log) for played in saves) == [2, 6]


def test_a_game_that_ends_again_after_an_undo_counts_once(start, games, home):
    copy = start()
    session = copy.sit(Round.deal(games["explosion"], {}))
    copy.play(session, Rng(1))
    assert session.undo() and session.undo()
    session.pause()
    copy.storage.write_queue.flush()
    (save,) = copy.storage.unfinished()
    copy.play(copy.resume(save), Rng(2))
    assert scored(home) == {session.round.id}
    assert len(copy.replays) == 2


def test_redo_is_not_offered_once_the_game_has_gone_another_way(typein, start):
    typein("plugin", "install", "--yes", "--editable", EXAMPLES / "snake")
    copy = start()
    session = copy.sit(Round.deal(copy.games["snake"], {}))
    session.live_round.play("player", "down")
    undone = session.round.state
    assert session.undo() and session.redo() and session.round.state == undone
    assert session.undo()
    while session.round.step < 1:
        copy.now += session.advance()
    assert not session.redo()


def test_the_stopwatch_leaves_out_sleep(start, games):
    copy = start()
    session = copy.sit(Round.deal(games["bomber"], {}, seed=1))
    session.live_round.play("player", "reveal 5 5")
    for seconds in (1, 12, 1):
        copy.now += seconds
        session.advance()
    assert session.round.ms == 2000


def test_replays_open_after_their_variant_is_narrowed(home, tmp_path):
    variant = 'id = "mine"\nextends = "explosion"\n'
    write(home / "variants/mine.toml", variant)
    played = play_out(
        Round.deal(load_registry().game("mine"), {"size": 4, "rules": "modern"}, seed=1)
    )
    file = write(tmp_path / "x.typein", record.dumps(played))
    narrower = 'options.size = { max = 3, offer = 3 }\noptions.rules.choices = ["classic"]'
    write(home / "variants/mine.toml", variant + narrower)
    assert record.load(file, load_registry().games).state == played.state


@pytest.mark.parametrize("stored_by", ["1.0", "this release"])
def test_a_record_keeps_its_measure_when_the_game_changes_its_own(start, home, stored_by):
    variant = 'id = "mine"\nextends = "bomber"\n'
    write(home / "variants/mine.toml", variant)
    start().win(6, "mine")
    if stored_by == "1.0":
        with closing(sqlite3.connect(home / "scores.sqlite3")) as scores, scores:
            scores.execute("UPDATE rounds SET setup = json_remove(setup, '$.by', '$.unit')")
            scores.execute("UPDATE rounds SET merit = merit / 10")  # it counted tenths
        start()
    write(home / "variants/mine.toml", variant + 'score = { by = "low", unit = "moves" }')
    (best,) = open_scores().best(load_registry().game("mine"))
    assert format_rank_value(best.setup, best.rank_value) == "6.00 s"


def test_reading_the_scores_takes_work_in_proportion_to_their_number(
    start, home, games, monkeypatch
):
    start().win(1)
    steps, connect = Counter(), sqlite3.connect

    class Counting(sqlite3.Connection):
        def __init__(self, *arguments, **options):
            super().__init__(*arguments, **options)
            self.set_progress_handler(lambda: steps.update([size]), 50)

    for size in (1000, 10_000):
        with closing(connect(home / "scores.sqlite3")) as scores, scores:
            numbers = [[f"{n:x}"[::-1]] for n in range(size)]
            scores.executemany(
                "INSERT OR IGNORE INTO rounds SELECT ?, game, setup, finished, 0, random(), '' FROM rounds WHERE rowid = 1",
                numbers,
            )
            scores.executemany(
                "INSERT OR IGNORE INTO seats VALUES (?, 'player', 'You', NULL, 'won')", numbers
            )
        monkeypatch.setattr(sqlite3, "connect", partial(connect, factory=Counting))
        assert len(open_scores().history("bomber").rounds) == size + 1 and open_scores().best(
            games["bomber"]
        )
    assert 0 < steps[10_000] < 10.5 * steps[1000]


def test_a_theme_or_a_variant_that_appeared_meanwhile_is_not_lost(home):
    registry = load_registry()
    library = load_arcade().themes
    write(home / "variants/mine.toml", "# from another copy")
    with pytest.raises(UserError, match="already"):
        save_variant(registry, registry.game("bomber"), "Mine", {})
    library.create("Night", "pet")
    (opened, *_), _ = library.read_layers(library.files["night"])
    library.save("night", opened, replacing=opened)
    write(home / "themes/night.toml", edited := 'colors.ink = "#123456"')
    library.save("night", replace(opened, colors={**opened.colors, "paper": "#000001"}), opened)
    both = f'{edited}\ncolors.paper = "#000001"\n'
    assert [path.read_bytes().decode() for path in home.glob("themes/night*")] == [both]
