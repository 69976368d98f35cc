"""The page that asks which games a championship has, and who is to play in it."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from typein._base import values
from typein._base.document import WindowMemory
from typein._base.errors import UserError
from typein._base.i18n import tr, untranslated
from typein._play.championship import MAX_PLAYERS, MIN_PLAYERS, Leg, count_rounds
from typein._play.round import Player
from typein._plugins.config import PERSON, UNNAMED
from typein._plugins.loaded_game import LoadedGame
from typein._plugins.option import Option
from typein._plugins.player_names import (
    BOT_LEVELS,
    bot_label,
    display_name,
    fold_name,
    is_placeholder,
)
from typein._screens.option_row import option_row
from typein._screens.setup_page import SeatChoice
from typein._store.arcade import Arcade
from typein._store.people import MAX_NAMES_OFFERED, People
from typein._store.settings import players_for_seats
from typein._ui.page import Page
from typein._ui.rows import Button, Row, choice_row, gap
from typein._ui.screen import Ui

DEFAULT_GAME_COUNT = 2
MOST_PEOPLE_BY_DEFAULT = 4  # which makes twelve rounds of each game
INDENT = "    "
NEW_PERSON = SeatChoice(PERSON)


class EntrantsPage(Page):
    """Starts from the entrants of the last championship, or else from those who played last."""

    title = untranslated("Championship")

    def __init__(
        self,
        ui: Ui,
        arcade: Arcade,
        ticked: Sequence[LoadedGame],
        people: People,
        memory: WindowMemory,
        on_start: Callable[[list[Leg], list[Player]], object],
    ) -> None:
        super().__init__(ui)
        self._arcade = arcade
        self._people = people
        self._memory = memory
        self._on_start = on_start
        games = arcade.registry.games.values()
        self._games = [game for game in games if game.config.options_for_two is not None]
        if not self._games:
            raise UserError(tr("None of your games can be played by two."))
        by_id = {game.id: game for game in self._games}  # they may have been reloaded since
        chosen = [by_id[game.id] for game in ticked if game.id in by_id]
        self._ticked = chosen or self._games[:DEFAULT_GAME_COUNT]  # in the order of play
        self._first_game = self._ticked[0]  # it translates names, and its entrants are remembered
        self._memory_key = f"entrants_{self._first_game.id}"
        self._known_names: list[str] = []
        # There is one for every possible place, so that lowering the count loses no choice.
        self._places: list[SeatChoice] = []
        self._count = MIN_PLAYERS
        self.focus = len(self._games) if ticked else 0

    def open(self) -> None:
        self._known_names = [name for name in self._people.everyone() if not is_placeholder(name)]
        known = [SeatChoice(PERSON, name) for name in self._known_names]
        entrants = self._remembered_entrants() or known[:MOST_PEOPLE_BY_DEFAULT] or [NEW_PERSON]
        if len(entrants) < MIN_PLAYERS:
            entrants.append(SeatChoice(self._bots()[0]))
        others = [person for person in known if person not in entrants]
        self._places = (entrants + others + [NEW_PERSON] * MAX_PLAYERS)[:MAX_PLAYERS]
        self._count = min(len(entrants), MAX_PLAYERS)
        super().open()

    def rows(self) -> Sequence[Row]:
        intro = tr("Everyone plays everyone at each ticked game, once in each seat.")
        count = Option(tr("Players"), MIN_PLAYERS, min=MIN_PLAYERS, max=MAX_PLAYERS)
        rounds = count_rounds(len(self._ticked), self._count)
        rows = [
            Row(intro, ink="dim"),
            gap(3),
            *map(self._game_row, self._games),
            gap(),
            option_row(count, self._count, self._set_count),
            Row(tr.plural("That makes {n} round.", "That makes {n} rounds.", rounds), ink="title"),
        ]
        for index in range(self._count):
            rows += self._entrant_rows(index)
        return rows

    def buttons(self) -> Sequence[Button]:
        return [Button(tr("▶ Start"), self._start), *super().buttons()]

    def on_accept(self, row: Row) -> None:
        if row.callback:
            row.callback()
        else:
            self.move_to(self.focus + 1)

    # The games

    def _game_row(self, game: LoadedGame) -> Row:
        mark = "✓" if game in self._ticked else "  "
        return Row(f"[{mark}] {game.title}", callback=partial(self._toggle, game))

    def _toggle(self, game: LoadedGame) -> None:
        if game in self._ticked:
            self._ticked.remove(game)
        else:
            self._ticked.append(game)

    def _bots(self) -> list[str]:
        """Return the bots that can enter: one game's own, or the levels that suit any game."""
        if len(self._ticked) == 1:
            return sorted(self._ticked[0].playing_bots, key=lambda bot: bot == "random")
        return [*BOT_LEVELS, "random"]

    # The entrants

    def _entrant(self, index: int) -> SeatChoice:
        """Return who has a place. A bot that the ticked games lack gives way to one they have."""
        choice = self._places[index]
        if choice.player in (PERSON, *self._bots()):
            return choice
        level = choice.player if choice.player in BOT_LEVELS else "normal"
        return SeatChoice(_bot_at(level, self._ticked[0]) if len(self._ticked) == 1 else level)

    def _entrant_rows(self, index: int) -> Iterator[Row]:
        entrant = self._entrant(index)
        name = display_name(self._first_game, entrant.name)
        offered = self._known_names[:MAX_NAMES_OFFERED]
        labels = {SeatChoice(PERSON, known): known for known in reversed(offered)}
        if entrant.name in self._known_names:
            labels[entrant] = name
        newcomer = entrant if entrant.name and entrant not in labels else NEW_PERSON
        labels[newcomer] = tr("A new player")
        for bot in self._bots():
            labels[SeatChoice(bot)] = bot_label((self._ticked or self._games)[0], bot)
        label = tr("Player {number}", number=index + 1)
        yield gap(4)
        yield choice_row(label, labels, entrant, partial(self._choose, index))
        if entrant.player == PERSON:
            yield Row(INDENT + tr("Name"), name, edit=partial(self._rename, index))

    def _set_count(self, count: int) -> None:
        self._count = count

    def _choose(self, index: int, choice: SeatChoice) -> None:
        self._places[index] = choice

    def _rename(self, index: int, typed: str) -> None:
        name = ""
        if typed.strip():
            others = [place.name for place in self._places[:index] + self._places[index + 1 :]]
            name = self._people.stored_name(self._first_game, typed, others)
        self._places[index] = SeatChoice(PERSON, name)

    def _remembered_entrants(self) -> list[SeatChoice]:
        """Return the last championship's entrants, or none if one of them had no name."""
        read_pairs = values.list_of(values.list_of(values.single_line))
        pairs = self._memory.recall(self._memory_key, read_pairs, ())
        if any(len(pair) != 2 for pair in pairs):
            return []
        entrants = [SeatChoice.of({"name": name, "player": player}) for name, player in pairs]
        if any(entrant.name == UNNAMED or is_placeholder(entrant.name) for entrant in entrants):
            return []
        return entrants

    def _players(self) -> list[Player]:
        """Return the entrants as players. Raise UserError unless the people can be told apart.

        Someone who is alone among computers need not give a name.
        """
        entrants = [self._entrant(index) for index in range(self._count)]
        names = [entrant.name for entrant in entrants if entrant.player == PERSON]
        if any(map(is_placeholder, names)) or (len(names) > 1 and not all(names)):
            raise UserError(tr("Type a name for each person, or choose a computer."))
        if len(set(map(fold_name, names))) < len(names):
            raise UserError(tr("Give each player a different name."))
        seats = {
            str(index): {"name": entrant.name or UNNAMED, "player": entrant.player}
            for index, entrant in enumerate(entrants)
        }
        return list(players_for_seats(seats).values())

    def _start(self) -> None:
        self.commit_all()
        if not self._ticked:
            raise UserError(tr("Tick at least one game."))
        players = self._players()
        legs = []
        for game in self._ticked:
            bots = {level: _bot_at(level, game) for level in BOT_LEVELS}
            legs.append(Leg.of(game, self._arcade.settings.options(game), bots))
        pairs = [[player.name, player.bot or PERSON] for player in players]
        self._memory.remember(self._memory_key, pairs)
        self._on_start(legs, players)


def _bot_at(level: str, game: LoadedGame) -> str:
    """Return a game's bot of this name, or else its weakest, its middle or its strongest."""
    if level in game.playing_bots:
        return level
    bots = game.ladder or game.playing_bots
    positions = {"easy": 0, "normal": (len(bots) - 1) // 2, "hard": -1}
    return bots[positions[level]]
