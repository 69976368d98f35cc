"""One option of a game or of the launcher: its type, its range and how it is shown."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from typein._base import values
from typein._base.errors import UserError, match_choice
from typein._base.i18n import tr
from typein._base.section import Section

LONGEST_TEXT = 20_000
GROUPS = ("level", "rules", "more")
_read_any_bound = values.integer(-(10**9), 10**9)


class Option(NamedTuple):
    """A value that a player can set.

    The default's type is the option's: a flag, a number, a text or, with `choices`, a choice.
    """

    label: str
    default: Any
    help: str = ""
    min: int = 0
    max: int = 9999
    choices: tuple[str, ...] = ()
    labels: Mapping[str, str] = {}
    group: str = "rules"  # where its row goes
    when: Mapping[str, Any] = {}  # it applies only while other options have all these values
    unless: Mapping[str, Any] = {}  # and none of these
    ask: bool = False
    offer: tuple[Any, ...] = ()  # what the question offers, if not every value
    letters: Mapping[str, Any] = {}  # keys that answer the question
    board: bool = False  # a value of the player's own makes a game assisted
    secret: bool = False  # a board that it gives must not be given away
    unlocks: bool = False  # each number is offered once the one before it has been won
    counts_seats: bool = False  # only so many of the first seats are in play
    match: Any = None  # replaces the default in matches and championships
    championship: Any = None  # replaces any value in championships
    inherited: "Option | None" = None

    @property
    def is_text(self) -> bool:
        return isinstance(self.default, str) and not self.choices

    @property
    def is_number(self) -> bool:
        return type(self.default) is int

    @property
    def has_one_value(self) -> bool:
        return len(self.choices) == 1 or (self.is_number and self.min == self.max)

    def applies_under(self, options: Mapping[str, Any]) -> bool:
        return self.when.items() <= options.items() and not self.unless.items() & options.items()

    def read(self, value: object) -> Any:
        """Return the value that a person means, or raise an error if it is not allowed."""
        if self.choices:
            return match_choice(value, "{name} is not a choice here", self.choices)
        if self.is_number:
            return values.integer(self.min, self.max)(value)
        if not self.is_text:
            return values.boolean(value)
        text = values.multiline(value).strip()
        if len(text) > LONGEST_TEXT:
            raise UserError(
                tr("is longer than the limit of {limit} characters", limit=LONGEST_TEXT)
            )
        return text

    def read_stored(self, value: object) -> Any:
        """Read a saved value. If a variant has since narrowed the range, its parent's applies."""
        try:
            return self.read(value)
        except UserError:
            if self.inherited is None:
                raise
            return self.inherited.read_stored(value)

    def shown(self, value: object) -> str:
        """Return a value in words."""
        if isinstance(value, bool):
            # Translators: the state of a switch, such as Mute.
            return tr("on") if value else tr("off")
        return self.labels.get(str(value), str(value))

    def stepped(self, value: Any, by: int) -> Any:
        """Return the value some steps along. Numbers stop at their ends, and the rest go round."""
        if self.is_number:
            return min(max(value + by, self.min), self.max)
        choices = self.choices or (False, True)
        return choices[(choices.index(value) + by) % len(choices)]


def read_option(name: str, entry: Section, inherited: Option | None, *, may_widen: bool) -> Option:
    """Read an option's table over the option that it inherits.

    A variant with no code may narrow a range, but may never ask more of an engine.
    """
    label = name.replace("_", " ").capitalize()
    read_default = _read_literal_default if "choices" in entry else _read_default
    old = inherited or Option(label, entry.require("default", read_default))
    read_bound = _read_any_bound if may_widen else values.integer(old.min, old.max)
    read_choice = values.single_line if may_widen or not old.choices else old.read
    option = old._replace(
        label=entry.get("label", values.single_line, old.label),
        help=entry.get("help", values.single_line, old.help),
        min=entry.get("min", read_bound, old.min),
        max=entry.get("max", read_bound, old.max),
        choices=entry.get("choices", values.list_of(read_choice), old.choices),
        labels={**old.labels, **entry.table("labels").read_all(values.single_line)},
        group=entry.get("group", _read_group, old.group),
        ask=entry.get("ask", values.boolean, old.ask),
        board=entry.get("board", values.boolean, old.board),
        secret=entry.get("secret", values.boolean, old.secret),
        unlocks=entry.get("unlocks", values.boolean, old.unlocks),
        counts_seats=entry.get("counts_seats", values.boolean, old.counts_seats),
        inherited=inherited,
    )
    for key in ("unlocks", "counts_seats"):
        if getattr(option, key) and not option.is_number:
            raise entry.error(key, tr("is only for a number"))
    if inherited and bool(option.choices) != bool(inherited.choices):
        raise entry.error("choices", tr("cannot change the type of an inherited option"))
    option = option._replace(
        default=entry.get("default", option.read, old.default),
        offer=entry.get("offer", values.list_of(option.read), old.offer),
        letters={**old.letters, **entry.table("letters").read_all(option.read)},
        match=entry.get("match", option.read, old.match),
        championship=entry.get("championship", option.read, old.championship),
    )
    for key in ("when", "unless"):  # `with_conditions` reads these, once every option is known
        entry.get(key, str, "")
    entry.report_unknown_keys()
    try:
        return option._replace(default=option.read(option.default))
    except UserError as error:
        raise entry.error("default", str(error)) from None


def with_conditions(option: Option, entry: Section, others: Mapping[str, Option]) -> Option:
    """Return an option with the values of the others that decide whether it applies."""
    if "when" in entry:
        option = option._replace(when=read_values(entry.table("when"), others))
    if "unless" in entry:
        option = option._replace(unless=read_values(entry.table("unless"), others))
    return option


def _read_group(value: object) -> str:
    return match_choice(value, "{name} is not a group", GROUPS)


def _read_default(value: object) -> object:
    """Read a default, and so the option's type. An unquoted word may mean a flag or a number."""
    return _read_literal_default(values.infer_type(value))


def _read_literal_default(value: object) -> object:
    if isinstance(value, float):
        raise UserError(tr("a number must be whole, not {value}", value=value))
    return value if isinstance(value, int) else values.multiline(value)


def read_values(entry: Section, options: Mapping[str, Option]) -> dict[str, Any]:
    """Read a table that gives values to some of these options."""
    given = {name: entry.get(name, option.read, None) for name, option in options.items()}
    entry.report_unknown_keys("{name} is not an option")
    return {name: value for name, value in given.items() if value is not None}
