"""Friends at computers of their own, joined by links in memory and sharing one fake clock."""

from internals import Paths, Player, Round, SharedSession, Storage, messages, record
from network.parties import seated
from pilots.fakes import InstantBots


class Computer:
    """One side of a party, with its own folder."""

    def __init__(self, party, home, clock):
        self.party = party
        self.home = home
        self.storage = Storage(Paths(home))
        self._clock = clock

    def open_session(self, save_file=None):
        self.session = SharedSession.load(
            self.party, self.storage, InstantBots(), save_file, self._clock
        )
        self.session.resume()
        self.round = self.session.round

    @property
    def link(self):
        return self.party.peers[0].link

    def send(self, message):
        """Send what this side's arcade has not asked to send."""
        self.link.send(message if isinstance(message, dict) else messages.write(message))

    def play(self, move):
        self.session.play(self.session.people[0], move)

    def files(self, folder):
        assert self.session.unsaved() == []
        return sorted(self.home.glob(f"{folder}/*"))

    def saves(self):
        games = {self.round.game.id: self.round.game}
        return [record.load(path, games) for path in self.files("saves")]


class Table:
    """Seats a host and their friends, and lets time pass for all of them."""

    def __init__(self, registry, folder):
        self.registry = registry
        self.now = 0.0
        self.computers = []
        self._folder = folder

    def start(self, game, bots=None, seed=1, **options):
        """Seat Ann as the host, and a friend in each other seat that has no bot."""
        round_ = Round.deal(self.registry.games[game], options, seed=seed)
        first, *others = round_.players
        round_.players[first] = Player("Ann")
        round_.players |= {seat: Player(bot, bot) for seat, bot in (bots or {}).items()}
        round_.elsewhere = frozenset(others) - set(bots or ())
        return self.host(round_)

    def host(self, round_, save_file=None, homes=("ann", "ben", "cleo", "dev"), **seating):
        self.close()
        self.computers = [
            Computer(party, self._folder / home, lambda: self.now)
            for party, home in zip(seated(self.registry, round_, **seating), homes, strict=False)
            if party.round
        ]
        for computer in self.computers:
            computer.open_session(save_file)
            save_file = None
        self.wait(0.1)
        return self.computers

    def wait(self, seconds=0.1):
        for _ in range(round(seconds * 50)):
            self.now += 0.02
            for computer in self.computers:
                computer.session.advance()

    def play(self, *moves):
        """Play each move at the computer whose turn it is."""
        for move in moves:
            next(one for one in self.computers if one.session.seat).play(move)
            self.wait()

    def close(self):
        for computer in self.computers:
            computer.storage.close()
