"""A game's config.toml: all that the launcher knows of a game without running it."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from typein._files import values
from typein._files.errors import Refusal, pick
from typein._formats.art import Glyph
from typein._games.lesson import Lesson
from typein._games.option import Option
from typein._games.pieces import BoardRules
from typein._language.words import untranslated

API = 1
PERSON = "person"
# In configs and stored files, the name of a person who has given none.
UNNAMED = untranslated("You")
BOT_JOBS = ("hint", "overlay", "review", "demo")
TEXTS = {  # what a `[translations]` table can give, and how each is read
    "title": values.line,
    "summary": values.line,
    "instructions": values.rows,
    "credits": values.text,
}

Tune = tuple[tuple[int, ...], ...]  # pairs of hertz and milliseconds


class Seat(NamedTuple):
    label: str
    name: str
    player: str = PERSON  # or the name of a bot
    ask: bool = False


class Control(NamedTuple):
    label: str
    keys: tuple[str, ...] = ()
    seat: str = ""  # empty: whichever person can act
    move: str = ""  # empty: the move that the cell pointed at offers
    release: str = ""  # the move to play as its key comes up
    repeat: bool = False  # whether its move is played again while the key is held
    when: Mapping[str, Any] = {}  # the options under which it is in force
    lone_keys: tuple[str, ...] = ()  # more keys, while its seat holds the only person


class Config(NamedTuple):
    id: str = ""
    title: str = ""
    aliases: tuple[str, ...] = ()
    version: int = 1
    year: str = ""
    machine: str = ""
    credits: str = ""
    summary: str = ""
    instructions: str = ""
    theme: str = ""
    undo: bool = True
    free_undo: bool = False
    coordinates: bool = False
    score_by: str = "time"
    score_unit: str = "points"
    seats: Mapping[str, Seat] = {}
    options: Mapping[str, Option] = {}
    presets: Mapping[str, Mapping[str, Any]] = {}
    levels: tuple[str, ...] = ()  # the presets that are one step from the card
    figures: Mapping[str, str] = {}  # the label of each that the engine gives for a finished round
    lessons: Mapping[str, Lesson] = {}
    controls: Mapping[str, Control] = {}
    bots: Mapping[str, str] = {}  # a job to the name of the bot that does it
    sounds: Mapping[str, Tune] = {}
    glyphs: Mapping[str, Glyph] = {}
    board: BoardRules | None = None
    translations: Mapping[str, Mapping[str, str]] = {}  # of its title and text, by language
    daily_rival: str = ""  # the bot that is met in today's challenge

    @property
    def defaults(self) -> dict[str, Any]:
        return {name: option.default for name, option in self.options.items()}

    @property
    def uses_cursor(self) -> bool:
        return any(not control.move for control in self.controls.values())

    @property
    def stage(self) -> str | None:
        """The option that counts levels which are unlocked in turn."""
        return next((name for name, option in self.options.items() if option.unlocks), None)

    @property
    def asks_names(self) -> bool:
        return any(seat.ask for seat in self.seats.values())

    @property
    def has_secret_board(self) -> bool:
        return any(option.secret and option.default for option in self.options.values())

    @property
    def options_for_two(self) -> dict[str, int] | None:
        """Those that make it a game of two seats, if any do."""
        two = {
            name: 2
            for name, option in self.options.items()
            if option.counts_seats and option.min <= 2 <= option.max
        }
        return two if len(self.seats_under(two)) == 2 else None

    def seats_under(self, options: Mapping[str, Any]) -> dict[str, Seat]:
        seats = list(self.seats.items())
        for name, option in self.options.items():
            if option.counts_seats:
                seats = seats[: max(1, options.get(name, option.default))]
        return dict(seats)

    def controls_under(self, options: Mapping[str, Any]) -> dict[str, Control]:
        seats = self.seats_under(options)
        return {
            name: control
            for name, control in self.controls.items()
            if control.when.items() <= options.items() and control.seat in ("", *seats)
        }

    def rivals(self, control: str) -> list[str]:
        """The other controls that can be in force with it, and so cannot share its keys."""
        when = self.controls[control].when
        return [
            name
            for name, other in self.controls.items()
            if name != control and all(other.when.get(key, one) == one for key, one in when.items())
        ]

    def level_options(self, level: str) -> dict[str, Any]:
        """A level also lifts a board of the player's."""
        boards = {name: option.default for name, option in self.options.items() if option.board}
        return boards | dict(self.presets[level])

    def read_stored_options(self, stored: Mapping[str, object]) -> dict[str, Any]:
        """A save may name options that the game has since dropped."""
        found = {}
        for name in stored.keys() & self.options.keys():
            try:
                found[name] = self.options[name].read_stored(stored[name])
            except Refusal as refusal:
                raise Refusal(f"{name}: {refusal}") from None
        return found

    def read_options(self, given: Mapping[str, object]) -> dict[str, Any]:
        """Options as a person or a file gave them, each checked alone."""
        found = {}
        for written, value in given.items():
            name = pick(written, "{name} is not an option of {game}", self.options, game=self.id)
            try:
                found[name] = self.options[name].read(value)
            except Refusal as refusal:
                raise Refusal(f"{name}: {refusal}") from None
        return found
