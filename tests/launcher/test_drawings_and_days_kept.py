"""Whichever write fails or is the last, no drawing, daily result or catalogue is lost."""

import errno
from contextlib import suppress
from datetime import date
from itertools import count

import pytest

from internals import (
    Challenge,
    Job,
    Round,
    Scores,
    UserError,
    catalogue,
    disk,
    load_catalogues,
    load_draft,
    open_scores,
    open_storage,
)
from samples import write


@pytest.fixture
def at_each_write(tmp_path, monkeypatch):
    """Gives what the work has yielded, in a new home each time. One more write succeeds each time.

    Nothing is written after the fault, so it stands for a kill as well as for a full disk.
    """

    def run(work):
        for allowed in count():
            monkeypatch.setenv("TYPEIN_HOME", str(tmp_path / str(allowed)))
            writes, done = [], []
            with monkeypatch.context() as patches, suppress(UserError):
                for owner, name in ((disk, "rename"), (disk, "remove"), (Scores, "add")):
                    patches.setattr(owner, name, failing(getattr(owner, name), writes, allowed))
                for step in work():
                    done.append(step)
            yield done
            if len(writes) <= allowed:
                assert allowed > 2
                return

    return run


def failing(change, writes, allowed):
    def changed(target, *others):
        writes.append(target)
        if len(writes) > allowed:
            with disk.writing(target):
                raise OSError(errno.ENOSPC, "No space left on device")
        return change(target, *others)

    return changed


def test_a_drawing_is_as_it_was_last_saved(at_each_write, games):
    game = games["minemaze"]

    def draw():
        draft = load_draft(game)
        yield draft.text
        for column in (2, 3, 4):
            draft.draw(draft.drawing.painted([(column, 2)], "*"))
            draft.save()
            yield draft.text

    for saved in at_each_write(draw):
        draft = load_draft(game)
        assert (draft.text, draft.notice) == (saved[-1], "")


def test_a_days_result_is_kept_once_its_ending_is_written(at_each_write, games):
    def play():
        storage = open_storage()
        for day in (str(date(2027, 1, 1)), str(date(2027, 1, 2))):
            played = Round.deal(
                games["bomber"], {"rows": 2, "columns": 2, "bombs": 3, "first_move": "safe"}
            )
            played.challenge = Challenge("bomber", day=day)
            played.play("player", "reveal 1 1")
            storage.finish(played, None)
            storage.write_queue.flush()
            if not storage.write_queue.at_risk:
                yield day
        storage.close()

    for days in at_each_write(play):
        (later := open_storage()).recover(games)
        later.close()
        attempts = open_scores().daily.attempts("bomber")
        assert [(one.day, one.won, one.rank_value) for one in attempts] == [
            (day, True, 0) for day in days
        ]
        assert len(later.replays()) == len(days)


def test_a_catalogue_stays_whatever_befalls_another(at_each_write, tmp_path):
    first, second = (
        str(
            write(
                tmp_path / f"{title}.json",
                catalogue.write_catalogue(catalogue.Catalogue(title, [])),
            )
        )
        for title in ("First", "Second")
    )

    def change():
        catalogue_store = load_catalogues()
        yield catalogue_store.add(Job(), first)
        catalogue_store.add(Job(), second)
        catalogue_store.add(Job(), first)
        catalogue_store.remove(second)

    for kept in at_each_write(change):
        assert load_catalogues().added()[: len(kept)] == kept
        (catalogue_store := load_catalogues()).add(Job(), first)
        catalogue_store.add(Job(), second)
        assert [one.title for one in catalogue_store.added()] == [
            "First",
            "Second",
        ] and not catalogue_store.problems
