"""A guest's side of a party. It follows the host's order of moves, and checks all of it."""

from dataclasses import replace

from typein._net import link
from typein._play.round import fresh_id
from typein._plugins.config import UNNAMED
from typein._plugins.loaded_game import LoadedGame
from typein._plugins.player_names import is_placeholder
from typein._plugins.registry import Registry
from typein._together import dealing, messages, wording
from typein._together.messages import (
    HOST,
    Confirmed,
    Goodbye,
    Hello,
    Message,
    Offer,
    Played,
    Progress,
    Reason,
    Setup,
    Vote,
    require,
)
from typein._together.party import Party, Peer

_NOT_SEATED = "?"  # in place of this computer's seat, until the host has given it one


class Guest(Party):
    """Joins a host over a link, and plays the one seat that it is given."""

    def __init__(self, registry: Registry, to_host: link.Link, name: str) -> None:
        super().__init__()
        self.computer = _NOT_SEATED
        self.offer: Offer | None = None
        self.base_game: LoadedGame | None = None  # the nearest in the offer that has code
        self.game: LoadedGame | None = None  # once it is settled
        self._registry = registry
        self._host = Peer(to_host)
        self._name = "" if name == UNNAMED else name  # then the one that we are seated under
        self._hello = Hello(self._name, salt=fresh_id())
        self._awaits_setup = False

    @property
    def peers(self) -> list[Peer]:
        return [self._host]

    @property
    def paused(self) -> list[str]:
        return [computer for computer in self._host.progress.paused if computer != self.computer]

    @property
    def is_cut(self) -> bool:
        return self._host.is_cut or bool(self._host.progress.cut)

    @property
    def is_offered_variant(self) -> bool:
        """Whether the game is a no-code variant that we lack, and the player has yet to answer."""
        return bool(self.base_game and not (self.game or self.ending))

    def accept(self, game: LoadedGame) -> None:
        """Take a seat in the offered variant, now that it is installed, or in its base game."""
        if self.ending:
            return
        assert self.offer
        if next(iter(self.offer.rules)) not in game.lineage:
            self._end(Goodbye("differs", self.computer))
            return
        self.game = game
        self._awaits_setup = True
        self._host.send(self._hello)

    def poll(self) -> None:
        with self._ending_on_failure(HOST):
            for event in () if self.ending else self._host.link.poll():
                if not self.ending:
                    self._handle(event)
            if self.timeline and not self.ending:
                self._update_shown()
                paused = (self.computer,) if self.is_paused else ()
                heard = self._host.progress.beat
                self._host.tell_progress(Progress(self._epoch, self.timeline.beat, heard, paused))

    @property
    def _title(self) -> str:
        if self.base_game:
            return self.base_game.title
        return self.offer.base_title if self.offer else "Type-In Arcade"

    def _handle(self, event: link.Event) -> None:
        match event:
            case link.Joined(greeting):
                self._host.has_joined = True
                if problem := wording.greeting_problem(greeting):
                    self._end(Goodbye("left", self.computer), problem)
            case link.Cut() | link.Back():
                self._host.is_cut = isinstance(event, link.Cut)
            case link.Received(data):
                self._receive(messages.read(data))
            case link.Ended(reason, friend_left):
                self._end(Goodbye("left" if friend_left else "lost", HOST), reason)

    def _receive(self, message: Message) -> None:
        match message:
            case Goodbye():
                self._end(message)
            case Offer() if not self.offer:
                self._consider(message)
            case Setup() if self._awaits_setup:
                self._set_up(message)
            case Played() if self.timeline:
                self._take_move(message)
            case Progress() if self.timeline:
                require(message.epoch == self._epoch, "the epoch is wrong")
                require({*message.paused, *message.cut} <= self._computers, "nobody has that seat")
                self._host.note_progress(message)
            case Confirmed() if self.timeline:
                self._take_confirmation(message)
            case Vote() if self.timeline:
                self._take_vote(message)
            case _:
                raise messages.Breach("the message is out of turn")

    # The lobby

    def _consider(self, offer: Offer) -> None:
        titles = offer.title, offer.base_title
        require(offer.rules and all(map(dealing.is_name, titles)), "the offer names no game")
        require(not offer.host or dealing.is_name(offer.host), "the name is not a name")
        self.offer = offer
        games = self._registry.games
        if reason := self._reason_to_refuse(offer):
            self._end(Goodbye(reason, self.computer))
            return
        self.base_game = games[next(iter(offer.rules))]
        own = games.get(offer.game)
        if not offer.variant:
            self.accept(self.base_game)
        elif own and dealing.rules_of(self._registry, own) == offer.rules:
            self.accept(own)

    def _reason_to_refuse(self, offer: Offer) -> Reason | None:
        base = self._registry.games.get(next(iter(offer.rules)))
        if not base:
            return "missing-game"
        ours = dealing.rules_of(self._registry, base)
        if list(ours) != list(offer.rules):
            return "differs"
        if ours == offer.rules:
            return None
        is_older = any(ours[game_id] < offer.rules[game_id] for game_id in ours)
        return "older-game" if is_older else "newer-game"

    def _set_up(self, setup: Setup) -> None:
        assert self.game
        require(setup.seat in setup.guests, "we have no seat")
        require(self._hello.salt in setup.salts, "our salt is left out")
        if self.timeline:
            require(setup.seat == self.computer and not setup.step, "it is not a rematch")
        round_ = dealing.deal(self.game, setup, self._epoch)
        name = round_.players[setup.seat].name
        is_from_save = setup.step and not self._name
        require(name == self._name or is_placeholder(name) or is_from_save, "we are misnamed")
        round_.elsewhere = frozenset(round_.players) - {setup.seat}
        self.computer = setup.seat
        self.continues = setup.continues
        self._name = name
        self._awaits_setup = False
        self._begin(round_, setup.guests)

    # Play

    def _take_move(self, played: Played) -> None:
        timeline = self.timeline
        assert timeline
        require(played.epoch == self._epoch, "the epoch is wrong")
        require(played.seat in timeline.shown.players, "nobody has that seat")
        require(not timeline.confirmed.result, "the round is over")
        if played.seat == self.computer:
            is_ours = timeline.proposed and timeline.proposed[0] == replace(played, ms=0)
            require(is_ours, "the host has moved for us")
        elif timeline.computer_of(played.seat) == HOST:
            self._host.note_progress(replace(self._host.progress, beat=played.beat))
        timeline.add(played)

    def _take_confirmation(self, confirmed: Confirmed) -> None:
        timeline = self.timeline
        assert timeline
        reached = timeline.proposed[0].beat if timeline.proposed else timeline.beat
        require(timeline.confirmed_beat <= confirmed.beat <= reached, "we are not at that beat")
        self._confirm(confirmed.beat)
        if confirmed.fingerprint != timeline.fingerprint():
            raise messages.Disagreement

    def _take_vote(self, vote: Vote) -> None:
        require({vote.asker, vote.voter} <= self._computers, "nobody has that seat")
        if vote.voter == self.computer:
            require(self._own_votes[:1] == [vote], "the host has voted for us")
            del self._own_votes[0]
        self._count(vote)

    def _play(self, played: Played) -> None:
        assert self.timeline
        self._host.send(played)
        self.timeline.propose(played)

    def _vote(self, vote: Vote) -> None:
        self._own_votes.append(vote)
        self._host.send(vote)

    def _begin_rematch(self) -> None:
        self._awaits_setup = True
