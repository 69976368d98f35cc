"""What a game's config.toml says: all that the launcher knows of a game without running it."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from typing import Any, NamedTuple

from typein._base import values
from typein._base.errors import match_choice, naming_part
from typein._base.i18n import untranslated
from typein._base.pixel_art import Glyph
from typein._plugins.option import Option

API = 1
PERSON = "person"
# In configs and stored files, the name of a person who has given none.
UNNAMED = untranslated("You")
LESSON_SEED = 1  # so that a lesson's words can rely on its board
BOT_JOBS = ("hint", "overlay", "review", "demo")
TEXTS = {  # what a `[translations]` table can give, and how each is read
    "title": values.single_line,
    "summary": values.single_line,
    "instructions": values.multiline,
    "credits": values.text,
    "daily_goal": values.single_line,
}

Tune = tuple[tuple[int, ...], ...]  # pairs of hertz and milliseconds


class Config(NamedTuple):
    """A game's config, with all that it inherits."""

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
    hidden_information: bool = False  # whether seats have secrets from each other
    score_by: str = "time"
    score_unit: str = "points"
    score_unit_one: str = "point"  # its singular; empty if it is the same for every number
    seats: Mapping[str, Seat] = {}
    options: Mapping[str, Option] = {}
    presets: Mapping[str, Mapping[str, Any]] = {}
    levels: tuple[str, ...] = ()  # the presets that are one step from the card
    figures: Mapping[str, Figure] = {}  # those that the engine gives for a finished round
    lessons: Mapping[str, Lesson] = {}
    controls: Mapping[str, Control] = {}
    bots: Mapping[str, str] = {}  # a job to the name of the bot that does it
    sounds: Mapping[str, Tune] = {}
    colors: Mapping[str, str] = {}  # the fallback of each role of its own: a colour or a role
    glyphs: Mapping[str, Glyph] = {}
    board: BoardRules | None = None
    translations: Mapping[str, Mapping[str, str]] = {}  # of its title and text, by language
    daily_rival: str = ""  # the bot that is met in today's challenge
    daily_goal: str = ""  # in place of the launcher's own sentence

    @property
    def defaults(self) -> dict[str, Any]:
        return {name: option.default for name, option in self.options.items()}

    @property
    def figure_names(self) -> list[str]:
        """The names of all that the engine may give for a finished round, with the totals."""
        totals = [figure.out_of for figure in self.figures.values() if figure.out_of]
        return [*self.figures, *totals]

    @property
    def score_phrases(self) -> tuple[str, str]:
        """The singular and the plural of a score, as they are translated."""
        return f"{{n}} {self.score_unit_one}", f"{{n}} {self.score_unit}"

    @property
    def uses_cursor(self) -> bool:
        return any(not control.move for control in self.controls.values())

    @property
    def level_option(self) -> str | None:
        """The name of the option that counts levels which are unlocked in turn, if there is one."""
        return next((name for name, option in self.options.items() if option.unlocks), None)

    @property
    def asks_names(self) -> bool:
        return any(seat.ask for seat in self.seats.values())

    @property
    def has_secret_board(self) -> bool:
        return any(option.secret and option.default for option in self.options.values())

    @property
    def options_for_two(self) -> dict[str, int] | None:
        """The options that make it a game of two seats, or None if it cannot be one."""
        options = {
            name: 2
            for name, option in self.options.items()
            if option.counts_seats and option.min <= 2 <= option.max
        }
        return options if len(self.seats_under(options)) == 2 else None

    def seats_under(self, options: Mapping[str, Any]) -> dict[str, Seat]:
        """Return the seats that are in play under these options."""
        seats = list(self.seats.items())
        for name, option in self.options.items():
            if option.counts_seats:
                seats = seats[: max(1, options.get(name, option.default))]
        return dict(seats)

    def options_under(self, options: Mapping[str, Any]) -> dict[str, Option]:
        """Return the options that are worth showing while they have these values."""
        return {
            name: option
            for name, option in self.options.items()
            if option.applies_under(options) and not option.has_one_value
        }

    def is_board_option(self, name: str) -> bool:
        """Return whether an option holds a board, which is drawn or pasted and never typed."""
        option = self.options[name]
        is_drawn = self.board is not None and name == self.board.option
        return is_drawn or (option.board and option.is_text)

    def board_options(self, name: str, board: str) -> dict[str, Any]:
        """Return the options that put a board in play, from its first level.

        Those that then cease to apply only for want of a board go back to their defaults.
        """
        options = {
            key: option.default
            for key, option in self.options.items()
            if option.unlocks or option.unless.get(name) == board
        }
        return options | {name: board}

    def daily_seat(self, options: Mapping[str, Any]) -> str:
        """Return the player's seat in a day's challenge, which is the first for a person."""
        seats = self.seats_under(options)
        for_people = [key for key, seat in seats.items() if seat.player == PERSON]
        return next(iter(for_people or seats))

    def controls_under(self, options: Mapping[str, Any]) -> dict[str, Control]:
        """Return the controls that are in force under these options."""
        seats = self.seats_under(options)
        return {
            name: control
            for name, control in self.controls.items()
            if control.when.items() <= options.items() and control.seat in ("", *seats)
        }

    def concurrent_controls(self, control: str) -> list[str]:
        """Return the other controls that can be in force with one, and so cannot share its keys."""
        conditions = self.controls[control].when

        def is_concurrent(other: Control) -> bool:
            return all(other.when.get(key, value) == value for key, value in conditions.items())

        return [
            name
            for name, other in self.controls.items()
            if name != control and is_concurrent(other)
        ]

    def level_options(self, level: str) -> dict[str, Any]:
        """Return the options of a level, which also replace any board of the player's own."""
        boards = {name: option.default for name, option in self.options.items() if option.board}
        return boards | dict(self.presets[level])

    def read_stored_options(self, stored: Mapping[str, object]) -> dict[str, Any]:
        """Read the options of a save, leaving out any that the game has since dropped."""
        options = {}
        for name in stored.keys() & self.options.keys():
            with naming_part(name):
                options[name] = self.options[name].read_stored(stored[name])
        return options

    def read_options(self, given: Mapping[str, object]) -> dict[str, Any]:
        """Read options as a person or a file gave them. Each is checked alone."""
        options = {}
        for written, value in given.items():
            name = match_choice(
                written, "{name} is not an option of {game}", self.options, game=self.id
            )
            with naming_part(name):
                options[name] = self.options[name].read(value)
        return options


class Figure(NamedTuple):
    """A number that the engine gives for a finished round."""

    label: str
    better: str = "high"  # or "low"
    out_of: str = ""  # the name of its total, which is shown beside it after a loss
    without: str = ""  # the title of a list of the wins in which it is 0, in place of a column


class Seat(NamedTuple):
    """A place in a game, which a person or a bot takes."""

    label: str
    name: str
    player: str = PERSON  # or the name of a bot
    ask: bool = False


class Control(NamedTuple):
    """Something that a player can do, and the keys that do it."""

    label: str
    keys: tuple[str, ...] = ()
    seat: str = ""  # empty: whichever person can act
    move: str = ""  # empty: the move that the cell pointed at offers
    release: str = ""  # the move to play as its key comes up
    repeat: bool = False  # whether its move is played again while the key is held
    when: Mapping[str, Any] = {}  # the options under which it is in force
    lone_keys: tuple[str, ...] = ()  # more keys, while its seat holds the only person


class Lesson(NamedTuple):
    """A short round that teaches one thing."""

    title: str
    text: str
    seat: str  # where the pupil sits; the other seats make no move
    options: Mapping[str, Any]
    goal: str  # the reason of a result that passes; with none, the pupil must win


class BoardRules(NamedTuple):
    """A config's `[board]` table: what a player may draw, and how it is written as an option."""

    option: str
    pieces: tuple[Piece, ...]  # the first is the bare ground
    rows: int  # of a new board
    columns: int
    smallest: int
    largest: int
    edge: str  # the sign that runs all round a new board, if any does
    between: str  # what separates the signs in a row, if each is not one character
    between_levels: str  # what separates the boards, if the option holds several

    @property
    def ground(self) -> str:
        return self.pieces[0].sign

    def piece(self, sign: str) -> Piece:
        """Return the piece with this sign. A typed board may hold any other, shown as itself."""
        for piece in self.pieces:
            if piece.sign.casefold() == sign.casefold():
                return piece
        return Piece(sign, label=sign, glyph=sign[-1])


class Piece(NamedTuple):
    """Something that a player can paint on a board."""

    sign: str  # as it is written in the option
    label: str
    glyph: str = ""
    ink: str = "ink"
    paper: str = ""
    copies: int = 1  # of the glyph, as on dice
    single: bool = False  # a board has one, so painting it moves it


def translated(config: Config, translate: Callable[[str], str], language: str = "") -> Config:
    """Return a config in another language. What is stored, such as a name, stays as it is.

    The config's own `[translations]` table is preferred to `translate`.
    """
    board = config.board
    if board:
        pieces = [piece._replace(label=translate(piece.label)) for piece in board.pieces]
        board = board._replace(pieces=tuple(pieces))
    texts = {key: translate(getattr(config, key)) for key in TEXTS}
    texts |= config.translations.get(language, {})
    return config._replace(
        title=texts["title"],
        summary=texts["summary"],
        instructions=texts["instructions"],
        credits=texts["credits"],
        daily_goal=texts["daily_goal"] if config.daily_goal else "",
        aliases=(*config.aliases, config.title),
        seats={
            key: seat._replace(label=translate(seat.label)) for key, seat in config.seats.items()
        },
        options={
            key: _translated_option(option, translate, config.seats)
            for key, option in config.options.items()
        },
        figures={
            key: figure._replace(label=translate(figure.label), without=translate(figure.without))
            for key, figure in config.figures.items()
        },
        lessons={
            key: lesson._replace(title=translate(lesson.title), text=translate(lesson.text))
            for key, lesson in config.lessons.items()
        },
        controls={
            key: control._replace(label=translate(control.label))
            for key, control in config.controls.items()
        },
        board=board,
    )


def _translated_option(
    option: Option, translate: Callable[[str], str], seats: Collection[str]
) -> Option:
    # A choice that names a seat is shown as its player, so it needs no label.
    english_labels = {choice: choice for choice in option.choices if choice not in seats}
    english_labels |= option.labels
    labels = {value: translate(label) for value, label in english_labels.items()}
    return option._replace(
        label=translate(option.label), help=translate(option.help), labels=labels
    )
