"""The people who play together, as one of their computers sees them: what host and guest share."""

import logging
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from typein._base.errors import UserError
from typein._base.i18n import tr
from typein._net.link import Link
from typein._play.round import Round
from typein._plugins.player_names import display_name
from typein._together import messages, wording
from typein._together.messages import HOST, Goodbye, Message, Played, Progress, Topic, Vote
from typein._together.timeline import IllegalMove, Timeline

logger = logging.getLogger(__name__)

MOST_QUESTIONS = 3  # from one computer until another moves, since each one covers the game


@dataclass
class Question:
    """Something that happens only if every computer agrees to it."""

    topic: Topic
    asker: str
    agreed: set[str]


class Peer:
    """Another computer, at the far end of a link."""

    def __init__(self, link: Link) -> None:
        self.link = link
        self.has_joined = False
        self.is_cut = False
        self.progress = Progress(epoch=0, beat=0, heard=0)  # the last that it has told us
        self._told: Progress | None = None

    def send(self, message: Message) -> None:
        self.link.send(messages.write(message))

    def tell_progress(self, progress: Progress) -> None:
        """Send our progress, unless the only news in it is what we have heard of theirs."""
        told = self._told
        if not told or progress != replace(told, heard=progress.heard):
            self.send(progress)
            self._told = progress

    def note_progress(self, progress: Progress) -> None:
        messages.require(progress.beat >= self.progress.beat, "its beat has gone back")
        self.progress = progress


class Party(ABC):
    """A host and their guests, from the invitation until one of them leaves.

    Its owner calls `poll` often. Whatever a peer sends, the most that it can do is set `ending`.
    """

    def __init__(self) -> None:
        self.computer = HOST  # this one
        self.timeline: Timeline | None = None
        self.continues = ""  # the id of the saved round that this one goes on from
        self.is_paused = True  # at this computer
        self.question: Question | None = None
        self.allows_hints = False
        self.ending = ""  # why it is over
        self.has_friend_left = False
        self._computers: set[str] = set()
        self._epoch = 0
        self._own_votes: list[Vote] = []  # those that the host has yet to put in order
        self._news: list[str] = []
        self._questions_asked: Counter[tuple[str, int, int]] = Counter()  # by occasion

    @property
    def round(self) -> Round | None:
        """The round as it is shown, once all are seated. A rematch is another object."""
        return self.timeline.shown if self.timeline else None

    @property
    @abstractmethod
    def peers(self) -> list[Peer]: ...

    @property
    @abstractmethod
    def paused(self) -> list[str]:
        """The other computers at which the game is paused."""

    @property
    @abstractmethod
    def is_cut(self) -> bool:
        """Whether the connection to any computer is lost for now."""

    @property
    def beats_ahead(self) -> float:
        """How far our clock seems to be ahead of the slowest peer's.

        The delay makes each side seem ahead to itself, so what the peer has seen is taken off.
        """
        assert self.timeline
        beat = self.timeline.beat
        reports = (peer.progress for peer in self.peers)
        return max((beat - theirs.beat) - (theirs.beat - theirs.heard) for theirs in reports) / 2

    @abstractmethod
    def poll(self) -> None:
        """Take in what has arrived, and send what is due."""

    def play(self, seat: str, move: str) -> None:
        """Play a move at this computer, and send it. Raise UserError if it cannot be played."""
        assert self.timeline
        if objection := self.timeline.shown.objection(seat, move):
            raise UserError(objection)
        if not messages.is_plain_line(move):
            raise UserError(tr("That move is not allowed."))
        with self._ending_on_failure(self.computer):
            timeline = self.timeline
            self._play(Played(self._epoch, timeline.beat, timeline.move_count, seat, move))

    def next_beat(self) -> None:
        assert self.timeline
        with self._ending_on_failure(self.computer):
            self.timeline.next_beat()

    def leave(self) -> None:
        self._end(Goodbye("left", self.computer))

    def name_of(self, computer: str) -> str:
        """Return the name of the first person at a computer, as it is shown."""
        if self.timeline:
            round_ = self.timeline.shown
            players = round_.players.items()
            there = [
                player for seat, player in players if self.timeline.computer_of(seat) == computer
            ]
            first = min(there, key=lambda player: player.bot is not None)
            return display_name(round_.game, first.name)
        return tr("Your friend")

    def take_news(self) -> list[str]:
        """Return the answers that have come since the last call, as sentences."""
        news, self._news = self._news, []
        return news

    # Consent

    @property
    def must_answer(self) -> bool:
        question = self.question
        return bool(question and self.computer not in question.agreed and not self._own_votes)

    @property
    def agreed_topic(self) -> Topic | None:
        """What this computer has asked for or agreed to, while the others have yet to."""
        if self._own_votes:
            return self._own_votes[-1].topic if self._own_votes[-1].is_yes else None
        return self.question.topic if self.question and not self.must_answer else None

    @property
    def question_text(self) -> str:
        assert self.question
        return tr(wording.QUESTIONS[self.question.topic], name=self.name_of(self.question.asker))

    def ask(self, topic: Topic) -> None:
        """Ask the others. Raise UserError if that cannot be done now."""
        assert self.timeline
        if self.ending:
            raise UserError(self.ending)
        if topic == "undo" and self.timeline.has_unconfirmed_move(self.computer):
            raise UserError(tr("Wait until your friend has seen your move."))
        if not self.agreed_topic and self._can_ask(topic, self.computer):
            if not (self.question or self._has_questions_left(self.computer)):
                raise UserError(tr("You have asked often enough for now."))
            self._vote(Vote(topic, self.computer, self.computer, is_yes=True))

    def answer(self, is_yes: bool) -> None:
        """Answer the question that is open. A no also withdraws a question of our own."""
        question = self.question or next(iter(self._own_votes), None)
        if question and not self.ending:
            self._vote(Vote(question.topic, question.asker, self.computer, is_yes))

    def _can_ask(self, topic: Topic, asker: str) -> bool:
        assert self.timeline
        round_ = self.timeline.confirmed
        if topic == "rematch" or round_.result:
            return topic == "rematch" and round_.result is not None
        if topic == "hints":
            return not self.allows_hints
        has_moved = self.timeline.last_step_of(asker) is not None
        return has_moved and round_.game.config.undo and not round_.is_real_time

    def _has_questions_left(self, asker: str) -> bool:
        return self._questions_asked[self._occasion(asker)] < MOST_QUESTIONS

    def _occasion(self, asker: str) -> tuple[str, int, int]:
        """Return what stays the same for an asker until another computer moves, or an undo."""
        timeline = self.timeline
        assert timeline
        movers = (timeline.computer_of(move.seat) for move in timeline.confirmed.log)
        return asker, self._epoch, sum(mover != asker for mover in movers)

    def _count(self, vote: Vote) -> None:
        """Count a vote. Every computer counts the same votes in the host's order, and so agrees."""
        asker = vote.asker
        is_asking = vote.is_yes and vote.voter == asker and not self.question
        if is_asking and self._can_ask(vote.topic, asker) and self._has_questions_left(asker):
            self._questions_asked[self._occasion(asker)] += 1
            self.question = Question(vote.topic, asker, set())
        question = self.question
        if not question or question.topic != vote.topic:
            return
        # Two who ask for hints, or for a rematch, want the same thing.
        if vote.asker != question.asker and vote.topic == "undo":
            return
        if vote.is_yes:
            question.agreed.add(vote.voter)
        else:
            self.question = None
            if self.computer in question.agreed and vote.voter != self.computer:
                self._news.append(tr("{name} said no.", name=self.name_of(vote.voter)))
        if question.agreed == self._computers:
            self.question = None
            self._carry_out(question)

    def _carry_out(self, question: Question) -> None:
        assert self.timeline
        if question.topic == "rematch":
            self._begin_rematch()
        elif question.topic == "hints":
            self.allows_hints = True
            self.timeline.mark_helped()
            self._news.append(tr("Hints are on for everyone."))
        else:
            step = self.timeline.last_step_of(question.asker)
            assert step is not None
            self._next_epoch()
            self.timeline.undo(step)

    # For the host and the guest

    @abstractmethod
    def _play(self, played: Played) -> None: ...

    @abstractmethod
    def _vote(self, vote: Vote) -> None: ...

    @abstractmethod
    def _begin_rematch(self) -> None: ...

    def _begin(self, round_: Round, guests: tuple[str, ...]) -> None:
        self.timeline = Timeline(round_, guests)
        self._computers = {HOST, *guests}
        self.is_paused = True
        self.question = None
        self.allows_hints = False
        self._next_epoch()
        for peer in self.peers:  # until each says that its player is looking
            peer.progress = Progress(self._epoch, 0, 0, paused=tuple(self._computers))

    def _next_epoch(self) -> None:
        self._epoch += 1
        for peer in self.peers:
            peer.progress = Progress(self._epoch, 0, 0, peer.progress.paused, peer.progress.cut)

    def _confirm(self, beat: int) -> None:
        assert self.timeline
        was_over = self.timeline.confirmed.result
        self.timeline.confirm(beat)
        if self.timeline.confirmed.result and not was_over:
            self.question = None

    def _update_shown(self) -> None:
        assert self.timeline
        self.timeline.roll_back_if_stale()
        self.timeline.catch_up(max(peer.progress.beat for peer in self.peers))

    @contextmanager
    def _ending_on_failure(self, sender: str) -> Iterator[None]:
        """End the party if the block fails on what a computer has sent, or in the game's code."""
        try:
            yield
        except messages.Breach as breach:
            logger.warning("A friend's arcade broke the rules: %s", breach)
            culprit = breach.computer if isinstance(breach, IllegalMove) else sender
            self._end(Goodbye("breach", culprit))
        except messages.Disagreement:
            self._end(Goodbye("differs", self.computer))
        except UserError as error:
            self._end(Goodbye("fault", self.computer), str(error))

    def _end(self, goodbye: Goodbye, words: str = "") -> None:
        """Tell the others why it is over, and go back to the position that all have agreed on."""
        if self.ending:
            return
        self.ending = words or self._explain(goodbye)
        self.has_friend_left = goodbye.reason == "left" and goodbye.computer != self.computer
        self.question = None
        self._own_votes.clear()
        for peer in self.peers:
            peer.send(goodbye)
            peer.link.close()
        if self.timeline:
            self.timeline.show_confirmed()

    def _explain(self, goodbye: Goodbye) -> str:
        is_here = goodbye.computer == self.computer
        is_known = goodbye.computer in self._computers
        name = self.name_of(goodbye.computer) if is_known else tr("Your friend")
        return wording.ending(goodbye.reason, name, self._title, is_here=is_here)

    @property
    @abstractmethod
    def _title(self) -> str:
        """The title of the game."""
