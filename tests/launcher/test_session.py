"""A round is played, helped, saved and scored with no window at all."""

from contextlib import closing

import pytest

from internals import (
    LiveRound,
    Round,
    Session,
    live_round,
    open_scores,
    open_storage,
    record,
)
from pilots.fakes import InstantBots


@pytest.fixture
def session(games):
    with closing(open_storage()) as storage:
        played = Round.deal(games["bomber"], {"layout": "*.../...."})
        session = Session(played, storage, InstantBots(), storage.new_save_file(played))
        session.live_round.resume()
        yield session


def stored(session, home, games, folder):
    session.pause()
    assert session.unsaved() == []
    return [record.load(path, games) for path in home.glob(f"{folder}/*.typein")]


def test_a_pause_saves_and_the_end_leaves_a_replay_and_a_score(session, home, games):
    session.play("player", "reveal 1 4")
    assert [one.step for one in stored(session, home, games, "saves")] == [1]
    session.live_round.resume()
    session.play("player", "reveal 2 1")
    assert [one.winner for one in stored(session, home, games, "replays")] == ["player"]
    assert not stored(session, home, games, "saves")
    assert open_scores().history("bomber").people() == [("You", ["won"])]


@pytest.mark.parametrize("help", [Session.ask_hint, Session.toggle_overlay, Session.undo])
def test_each_kind_of_help_is_stored_as_assistance(session, home, games, help):
    session.play("player", "reveal 1 4")
    help(session)
    assert [one.assisted for one in stored(session, home, games, "saves")] == [True]


def test_a_seat_can_be_played_from_anywhere(games):
    class Remote(live_round.Controller):
        def __init__(self):
            self.inbox, self.wait_for = [], None

        def prompt(self, is_hurried):
            self.wait_for = 0.1

        def take_move(self):
            return self.inbox.pop() if self.inbox else None

        @property
        def poll_delay(self):
            return self.wait_for

    played, remote = Round.deal(games["explosion"], {"first": "one"}), Remote()
    live = LiveRound(played, {"one": live_round.Person(), "two": remote}, clock=lambda: 0.0)
    live.resume()
    live.play("one", "place 1 1")
    assert live.advance() == 0.1 and played.active == ["two"]
    remote.inbox.append("place 3 3")
    live.advance()
    assert [move.seat for move in played.log] == ["one", "two"] and list(live.people) == ["one"]
