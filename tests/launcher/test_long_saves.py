"""A long save is added to, and opens as if it had been written whole."""

import errno
from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from internals import (
    Championship,
    Leg,
    Player,
    Round,
    UserError,
    disk,
    open_storage,
    record,
    save_files,
)
from samples import write

TERMINATOR = b"\x1e"
LONG = 2000  # moves


@pytest.fixture
def storage():
    with closing(open_storage()) as storage:
        yield storage


class Game:
    """A long round of Mine Maze, or a championship that has one in play."""

    def __init__(self, storage, in_play):
        self.storage, self.in_play = storage, in_play
        self.round = in_play if isinstance(in_play, Round) else in_play.next_round()
        self.save_file = storage.new_save_file(in_play)
        self.play_and_save(LONG)

    def play_and_save(self, moves, move="mine"):
        """Return what the file then holds."""
        for _ in range(moves):
            self.round.play("circle", move)
        self.storage.save(self.in_play, self.save_file)
        self.storage.write_queue.flush()
        return self.save_file.path.read_bytes()

    @property
    def is_saved_whole(self):
        games = {"minemaze": self.round.game}
        if self.in_play is self.round:
            saved = record.load(self.save_file.path, games)
        else:
            saved = self.storage.open_championship(self.save_file.path, games)[0].next_round()
        return record.dumps(saved) == record.dumps(self.round)


def new_round(games):
    return Round.deal(games["minemaze"], {}, {"ball": Player("Ann")}, seed=1)


@pytest.fixture
def game(storage, games):
    return Game(storage, new_round(games))


def test_the_bytes_written_are_in_proportion_to_the_round(storage, games, monkeypatch):
    game, sizes = Game(storage, new_round(games)), []
    for name in ("write", "append"):
        put = getattr(disk, name)
        monkeypatch.setattr(
            disk, name, lambda path, data, put=put: sizes.append(len(data)) or put(path, data)
        )
    for _ in range(200):
        game.play_and_save(100)
    assert len(sizes) == 200 and game.is_saved_whole
    assert sum(sizes) < 4 * len(record.dumps(game.round))


@settings(max_examples=15)
@given(st.lists(st.integers(-300, 300), min_size=1, max_size=5))
def test_it_opens_as_it_stood_after_any_moves_and_undos(storage, games, changes):
    game = Game(storage, new_round(games))
    for number, change in enumerate(changes):
        if change < 0:
            game.round.follow(game.round.copy(), game.round.step + change)
        game.play_and_save(abs(change), ("turn", "mine")[number % 2])
        assert game.is_saved_whole


def test_a_championship_is_added_to_until_its_next_round(storage, games):
    contest = Championship([Leg.of(games["minemaze"], {})], [Player(name) for name in "ABC"])
    game = Game(storage, contest)
    assert game.play_and_save(300).count(TERMINATOR) == 2 and game.is_saved_whole
    contest.finish("ball")
    assert TERMINATOR not in game.play_and_save(0)
    game.round = contest.next_round()
    assert game.play_and_save(LONG).count(TERMINATOR) == 1 and game.is_saved_whole


@pytest.mark.parametrize("earlier", [0, 1])
def test_a_crash_in_the_middle_of_an_addition_costs_only_that(game, games, tmp_path, earlier):
    before = game.play_and_save(1) if earlier else game.save_file.path.read_bytes()
    after = game.play_and_save(1)
    for length in range(len(before), len(after) - 3, 37):
        for rest in (b"", bytes(len(after) - length)):  # a power cut may leave zeros
            cut = write(tmp_path / "cut.typein", after[:length] + rest)
            assert len(record.load(cut, games).log) == LONG + earlier


def test_play_goes_on_in_a_file_that_a_crash_cut_short(game, storage, games):
    path = write(game.save_file.path, game.play_and_save(1)[:-9])
    game.round, game.save_file = storage.open_round(path, games)
    game.in_play = game.round
    for _ in range(2):
        game.play_and_save(1)
    assert game.is_saved_whole and [entry.path for entry in storage.unfinished()] == [path]


@pytest.mark.parametrize("harm", [lambda part: [part[:-9]], lambda part: []], ids=["cut", "gone"])
def test_harm_to_an_earlier_addition_is_reported(game, games, tmp_path, harm):
    game.play_and_save(1)
    first, second, *rest = game.play_and_save(1).split(TERMINATOR)
    harmed = write(tmp_path / "x.typein", TERMINATOR.join([first, *harm(second), *rest]))
    with pytest.raises(UserError, match="damaged"):
        record.load(harmed, games)


def refuse_after(length):
    """Return a way of writing that puts so many bytes at the end of the file, and then fails."""

    def put(path, data):
        write(path, path.read_bytes() + data[:length])
        with disk.writing(path):
            raise OSError(errno.ENOSPC, "No space left on device")

    return put


def test_a_full_disk_leaves_one_save_that_opens(game, storage, games, monkeypatch):
    with monkeypatch.context() as full:
        full.setattr(disk, "append", refuse_after(99))
        full.setattr(disk, "write", refuse_after(0))
        game.play_and_save(1)
        assert storage.write_queue.at_risk
        assert len(record.load(game.save_file.path, games).log) == LONG
    storage.write_queue.flush()
    assert game.is_saved_whole and len(storage.unfinished()) == 1


def test_a_file_that_cannot_be_added_to_is_replaced(game, storage, monkeypatch):
    monkeypatch.setattr(disk, "append", refuse_after(0))
    game.play_and_save(1)
    assert not storage.write_queue.at_risk and game.is_saved_whole


def test_it_is_not_added_to_once_another_copy_has_played_on(game, games):
    with closing(open_storage()) as other:
        theirs, save_file = other.open_round(game.save_file.path, games)
        theirs.play("circle", "turn")
        other.save(theirs, save_file)
    game.play_and_save(2)
    assert game.is_saved_whole and record.load(save_file.path, games).log == theirs.log


def test_a_renaming_reaches_the_additions_and_play_goes_on(game, storage, typein):
    game.play_and_save(1)
    assert typein("people", "rename", "Ann", "Bea", "--yes").status == 0
    assert b"Ann" not in game.save_file.path.read_bytes() + game.play_and_save(1)
    assert game.is_saved_whole and len(storage.unfinished()) == 1


def test_it_is_removed_when_it_is_given_up(game, storage):
    game.play_and_save(1)
    storage.discard(game.save_file)
    storage.write_queue.flush()
    assert not game.save_file.path.exists()


def test_a_save_never_grows_too_large_to_open(game, storage, monkeypatch):
    limit = len(game.play_and_save(0)) + 5000
    monkeypatch.setattr(save_files, "LARGEST_SAVE", limit)
    game.save_file.read()
    while not storage.write_queue.at_risk:
        assert len(game.play_and_save(20)) <= limit
    assert "larger than the limit" in storage.write_queue.at_risk[0]
