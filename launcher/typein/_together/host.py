"""The host's side of a party: it seats the guests, puts all moves in order and confirms them."""

from dataclasses import replace

from typein._base.errors import UserError
from typein._base.i18n import tr
from typein._net import link
from typein._play.round import Player, Round, fresh_id
from typein._plugins.config import UNNAMED
from typein._plugins.player_names import fold_name
from typein._plugins.registry import Registry
from typein._store.new_rounds import next_level_options
from typein._store.variants import portable_text
from typein._together import dealing, messages, wording
from typein._together.messages import (
    HOST,
    MOST_GUESTS,
    Confirmed,
    Goodbye,
    Hello,
    Message,
    Offer,
    Played,
    Progress,
    Setup,
    Vote,
    require,
)
from typein._together.party import Party, Peer


class Friend:
    """A seat that is kept for a friend, and how far its invitation has come."""

    def __init__(self) -> None:
        self.peer: Peer | None = None
        self.code = ""
        self.name = ""  # to show, once they are seated
        self.given_name = ""
        self.problem = ""  # why the invitation failed
        self.salt = ""
        self.seen = 0  # how many moves they say that they have had

    @property
    def has_joined(self) -> bool:
        return bool(self.peer and self.peer.has_joined)


class Host(Party):
    """Hosts a new or a saved round, in which friends take the people's seats that are elsewhere.

    Play begins once every friend is seated. Until then, a failure ends only that one invitation.
    """

    def __init__(self, registry: Registry, round_: Round) -> None:
        super().__init__()
        game = round_.game
        seats = [seat for seat in round_.elsewhere if not round_.players[seat].bot]
        self.friends = {seat: Friend() for seat in round_.players if seat in seats}
        if not 0 < len(seats) <= min(MOST_GUESTS, len(round_.players) - 1):
            raise UserError(tr("Keep one seat at this computer, and invite one to three friends."))
        for player in round_.players.values():
            if player.bot:
                game.bot_named(player.bot)  # a friend's save may name one that we lack
        dealing.refuse_unless_dealable(round_)
        self._first_round = round_
        self._players: dict[str, Player] = {}
        self._salt = fresh_id()
        own_name = next((round_.players[seat].name for seat in round_.people), UNNAMED)
        rules = dealing.rules_of(registry, game)
        self._offer = Offer(
            host="" if own_name == UNNAMED else own_name,
            game=game.id,
            title=game.title,
            rules=rules,
            base_title=registry.games[next(iter(rules))].title,
            variant=portable_text(registry, game) if registry.is_variant(game) else "",
        )

    @property
    def peers(self) -> list[Peer]:
        return [friend.peer for friend in self.friends.values() if friend.peer]

    @property
    def paused(self) -> list[str]:
        friends = self.friends.items()
        return [seat for seat, one in friends if one.peer and seat in one.peer.progress.paused]

    @property
    def is_cut(self) -> bool:
        return any(peer.is_cut for peer in self.peers)

    def invite(self, seat: str, invitation: link.Link) -> None:
        """Wait for a seat's friend on this link, in place of any earlier one."""
        if earlier := self.friends[seat].peer:
            earlier.link.close()
        self.friends[seat] = Friend()
        self.friends[seat].peer = Peer(invitation)

    def poll(self) -> None:
        for seat, friend in self.friends.items():
            for event in friend.peer.link.poll() if friend.peer and not self.ending else ():
                if friend.peer and not self.ending:
                    self._handle(seat, friend.peer, event)
        if self.ending:
            return
        with self._ending_on_failure(next(iter(self.friends))):
            if not self.timeline and all(friend.name for friend in self.friends.values()):
                self._players = self._named_players()
                self._deal(self._first_round)
            if self.timeline:
                self._update_shown()
                self._confirm_what_all_have_reached()
                self._tell_progress()

    @property
    def _title(self) -> str:
        return self._offer.base_title

    def _handle(self, seat: str, peer: Peer, event: link.Event) -> None:
        match event:
            case link.Invited(code):
                self.friends[seat].code = code
            case link.Cut() | link.Back():
                peer.is_cut = isinstance(event, link.Cut)
            case link.Received(data) if self.timeline:
                with self._ending_on_failure(seat):
                    self._receive(seat, peer, messages.read(data))
            case link.Ended(reason, friend_left) if self.timeline:
                self._end(Goodbye("left" if friend_left else "lost", seat), reason)
            case _:
                self._handle_in_lobby(self.friends[seat], peer, event)

    # The lobby

    def _handle_in_lobby(self, friend: Friend, peer: Peer, event: link.Event) -> None:
        try:
            match event:
                case link.Joined(greeting):
                    friend.problem = wording.greeting_problem(greeting)
                    peer.has_joined = True
                    if not friend.problem:
                        peer.send(self._offer)
                case link.Received(data):
                    self._receive_in_lobby(friend, messages.read(data))
                case link.Ended(reason):
                    friend.problem = reason
        except messages.Breach:
            friend.problem = link.unreadable().reason
        except UserError as error:
            friend.problem = str(error)
        if friend.problem:
            peer.link.close()
            friend.peer = None
            friend.code = friend.name = ""

    def _receive_in_lobby(self, friend: Friend, message: Message) -> None:
        match message:
            case Hello(name, salt) if not friend.name:
                require(not name or dealing.is_name(name), "the name is not a name")
                friend.name = name or tr("Your friend")
                friend.given_name = name
                friend.salt = salt
            case Goodbye(reason):
                name = friend.name or tr("Your friend")
                friend.problem = wording.ending(reason, name, self._title, is_here=False)
            case _:
                raise messages.Breach("it is not seated")

    def _named_players(self) -> dict[str, Player]:
        """Return the players, each with a name that means the same on every computer."""
        round_ = self._first_round
        wanted = dict(round_.players)
        for seat, friend in self.friends.items():
            wanted[seat] = Player(
                friend.given_name or (wanted[seat].name if round_.step else UNNAMED)
            )
        players = {}
        taken = {fold_name(UNNAMED)}
        # The host's names are taken first, so that no friend can have one of them.
        for seat in sorted(wanted, key=lambda seat: seat in self.friends):
            number = list(wanted).index(seat) + 1
            name = wanted[seat].name
            while fold_name(name) in taken:
                name = f"Player {number}"
                number += 1
            taken.add(fold_name(name))
            players[seat] = wanted[seat]._replace(name=name)
        return players

    def _deal(self, model: Round) -> None:
        """Begin a round like this one. The host makes its own copy just as the guests do."""
        setup = Setup(
            seat=HOST,
            guests=tuple(self.friends),
            salts=(self._salt, *(friend.salt for friend in self.friends.values())),
            players=self._players,
            options=model.options,
            seed=model.seed,
            continues=model.id if model.step else "",
            log=tuple(model.log),
            step=model.step,
            ms=round(model.ms),
            helped=model.helped,
        )
        round_ = dealing.deal(model.game, setup, self._epoch)
        round_.id = setup.continues or round_.id
        round_.elsewhere = frozenset(self.friends)
        for seat, friend in self.friends.items():
            assert friend.peer
            friend.peer.send(replace(setup, seat=seat))
        self._begin(round_, setup.guests)
        self._confirm_and_tell(0)

    # Play

    def _receive(self, seat: str, peer: Peer, message: Message) -> None:
        assert self.timeline
        match message:
            case Played(epoch=epoch) | Progress(epoch=epoch) if epoch != self._epoch:
                require(epoch < self._epoch, "its epoch has not come")
            case Played():
                require(message.seat == seat, "the move is for another seat")
                require(message.seen >= self.friends[seat].seen, "it has forgotten moves")
                self.friends[seat].seen = message.seen
                peer.note_progress(replace(peer.progress, beat=message.beat))
                self._put_in_order(message)
            case Progress():
                peer.note_progress(message)
            case Vote():
                require(message.voter == seat, "the vote is for another seat")
                require(message.asker in self._computers, "nobody has asked")
                self._vote(message)
            case Goodbye(reason):
                self._end(Goodbye(reason, seat))
            case _:
                raise messages.Breach("only a host may send that")

    def _play(self, played: Played) -> None:
        self._put_in_order(played)

    def _put_in_order(self, played: Played) -> None:
        assert self.timeline
        if not self.timeline.confirmed.result:
            played = replace(played, ms=round(self.timeline.shown.ms))
            self.timeline.add(played)
            self._send_to_all(played)

    def _vote(self, vote: Vote) -> None:
        self._send_to_all(vote)
        self._count(vote)

    def _begin_rematch(self) -> None:
        assert self.timeline
        last = self.timeline.confirmed
        self._deal(Round.deal(last.game, last.options | next_level_options(last)))

    def _next_epoch(self) -> None:
        super()._next_epoch()
        for friend in self.friends.values():
            friend.seen = 0

    def _confirm_what_all_have_reached(self) -> None:
        assert self.timeline
        beat = min(self.timeline.beat, *(peer.progress.beat for peer in self.peers))
        if self.timeline.can_confirm(beat) and not self.timeline.confirmed.result:
            self._confirm_and_tell(beat)

    def _confirm_and_tell(self, beat: int) -> None:
        assert self.timeline
        self._confirm(beat)
        self._send_to_all(Confirmed(beat, self.timeline.fingerprint()))

    def _tell_progress(self) -> None:
        assert self.timeline
        paused = (*self.paused, HOST) if self.is_paused else tuple(self.paused)
        cut = tuple(seat for seat, one in self.friends.items() if one.peer and one.peer.is_cut)
        for peer in self.peers:
            beat = self.timeline.beat
            peer.tell_progress(Progress(self._epoch, beat, peer.progress.beat, paused, cut))

    def _send_to_all(self, message: Message) -> None:
        for peer in self.peers:
            peer.send(message)
