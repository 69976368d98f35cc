"""Reading a config.toml over the config that it extends."""

import re
from collections.abc import Callable, Collection, Mapping
from functools import partial
from pathlib import Path
from typing import TypeVar

from typein._base import colors, keys, migrations, values
from typein._base.errors import UserError, match_choice, normalize_name, short_repr, unknown_choice
from typein._base.i18n import tr, untranslated
from typein._base.pixel_art import read_glyphs
from typein._base.section import Section
from typein._plugins.config import (
    BOT_JOBS,
    PERSON,
    TEXTS,
    UNNAMED,
    BoardRules,
    Config,
    Control,
    Figure,
    Lesson,
    Piece,
    Seat,
    Tune,
)
from typein._plugins.option import Option, read_option, read_values, with_conditions

T = TypeVar("T")

MOST_ENTRIES = 100  # seats, options or controls
MOST_LEVELS = 3
MOST_PIECES = 20
MOST_COPIES = 3
LONGEST_SIDE = 100  # of a board
LONGEST_NAME_SHOWN = 60  # characters, in a message
LONGEST_TUNE = 5000  # milliseconds


def read_config(
    file: Section, base: Config, bots: list[str], *, has_code: bool, folder: Path | None
) -> Config:
    """Return a file's config laid over `base`. For a wrong value, the inherited one stays.

    Only a game with code of its own can add seats and options, since nothing else would read them.
    """
    game_id = file.require("id", values.identifier)
    base = _without_clashing_controls(base, file)
    score = file.table("score")
    jobs = file.table("bots")
    seats = _read_seats(file, base, bots, has_code=has_code)
    options = _read_options(file, base, has_code=has_code)
    presets = dict(base.presets)
    for title, entry in file.table("presets").tables():
        presets[title] = read_values(entry, options)
    own_roles = _read_own_roles(file.table("colors"), base.colors)
    own_glyphs = read_glyphs(file.table("glyphs"), folder, own_roles)
    read_level = _choice_reader(untranslated("{name} is not a preset"), presets)
    read_bot = _choice_reader(untranslated("{name} is not a bot of this game"), bots)
    read_lesson = partial(_read_lesson, seats=seats, options=options)
    read_control = partial(_read_control, seats=seats, options=options)
    unit = score.get("unit", values.single_line, base.score_unit)
    inherited_singular = base.score_unit_one if unit == base.score_unit else ""
    has_secrets = file.get("hidden_information", values.boolean, base.hidden_information)
    if base.hidden_information and not (has_secrets or has_code):
        file.report_key("hidden_information", tr("only a game with code can turn this off"))
        has_secrets = True
    config = Config(
        id=game_id,
        title=file.get("title", values.single_line, game_id),
        aliases=file.get("aliases", values.list_of(values.single_line), base.aliases),
        version=file.get("version", values.integer(1, 999_999), base.version),
        year=file.get("year", values.single_line, base.year),
        machine=file.get("machine", values.single_line, base.machine),
        credits=file.get("credits", values.text, base.credits),
        summary=file.get("summary", values.single_line, base.summary),
        instructions=file.get("instructions", values.multiline, base.instructions),
        theme=file.get("theme", values.identifier, base.theme),
        undo=file.get("undo", values.boolean, base.undo),
        free_undo=file.get("free_undo", values.boolean, base.free_undo),
        coordinates=file.get("coordinates", values.boolean, base.coordinates),
        hidden_information=has_secrets,
        score_by=score.get("by", _read_score_kind, base.score_by),
        score_unit=unit,
        score_unit_one=score.get("unit_one", values.single_line, inherited_singular),
        seats=seats,
        options=options,
        presets=presets,
        # A variant is one way to play, and its rules may differ, so it inherits neither of these.
        levels=file.get("levels", values.list_of(read_level), ())[:MOST_LEVELS],
        lessons=_merge(file.table("lessons"), {}, read_lesson),
        figures=_read_figures(file.table("figures"), base.figures),
        controls=_merge(file.table("controls"), base.controls, read_control),
        bots=_read_bot_jobs(jobs, base, bots, read_bot),
        sounds={**base.sounds, **file.table("sounds").read_all(_read_tune)},
        colors=own_roles,
        glyphs={**base.glyphs, **own_glyphs},
        board=_read_board(file.table("board"), options, own_roles) or base.board,
        translations=_read_translations(file, base),
        daily_rival=jobs.get("daily", read_bot, base.daily_rival),
        # Code may change the rules or the daily, and so make the inherited goal untrue.
        daily_goal=file.get("daily_goal", values.single_line, "" if has_code else base.daily_goal),
    )
    for section in (score, jobs, file):
        section.report_unknown_keys()
    return config


def _read_own_roles(section: Section, inherited: Mapping[str, str]) -> dict[str, str]:
    """Read the fallback of each of a game's own colour roles, over the inherited ones."""
    roles = dict(inherited)

    def read_fallback(role: str, value: object) -> str:
        fallback = normalize_name(value)
        if fallback == role or fallback not in roles:
            return colors.paint(value)
        link = fallback
        while link in roles:
            link = roles[link]
            if link == role:
                raise UserError(tr("'{parent}' goes round in a loop", parent=fallback))
        return fallback

    for role in section.data:
        if role in colors.ROLES:
            section.report_key(role, tr("is a role of every theme; choose another name"))
        elif not re.fullmatch(r"[a-z0-9_]{1,40}", role):
            section.report_key(role[:LONGEST_NAME_SHOWN], tr("name it with a-z, digits and _"))
        elif fallback := section.get(role, partial(read_fallback, role), None):
            roles[role] = fallback
    return roles


def _read_figures(section: Section, inherited: Mapping[str, Figure]) -> dict[str, Figure]:
    """Read each figure, which is a table or just a label, over the inherited one of its name."""
    read_better = _choice_reader(untranslated("{name} is not high or low"), ("high", "low"))
    figures = dict(inherited)
    for name, written in section.data.items():
        base = inherited.get(name, Figure(name))
        if isinstance(written, dict):
            entry = section.table(name)
            figures[name] = Figure(
                label=entry.get("label", values.single_line, base.label),
                better=entry.get("better", read_better, base.better),
                out_of=entry.get("out_of", values.single_line, base.out_of),
                without=entry.get("without", values.single_line, base.without),
            )
            entry.report_unknown_keys()
        else:
            figures[name] = base._replace(label=section.get(name, values.single_line, base.label))
    return figures


def _merge(
    section: Section,
    inherited: Mapping[str, T],
    read: Callable[[str, Section, T | None], T],
    *,
    may_add: bool = True,
    unknown_message: str = "",
) -> dict[str, T]:
    """Read each table in a section over the inherited entry of its name, and return them all."""
    merged = dict(inherited)
    spellings = {normalize_name(name): name for name in inherited}
    for written, entry in section.tables():
        name = spellings.get(normalize_name(written), written)
        key = name[:LONGEST_NAME_SHOWN]
        if not may_add and name not in inherited:
            section.report_key(key, unknown_choice(name, unknown_message, inherited))
        elif name not in merged and len(merged) == MOST_ENTRIES:
            section.report_key(
                key, tr("is beyond the limit of {limit} of these", limit=MOST_ENTRIES)
            )
        elif not re.fullmatch(r"[a-z0-9_-]{1,40}", name):
            section.report_key(key, tr("name it with a-z, digits, - and _"))
        else:
            try:
                merged[name] = read(name, entry, inherited.get(name))
            except UserError as error:
                section.report(str(error))
    return merged


def _choice_reader(unknown_message: str, choices: Collection[str]) -> Callable[[object], str]:
    """Return a reader of a value that must be one of these choices."""
    return lambda name: match_choice(name, unknown_message, choices)


# Seats, options and controls


def _read_seats(file: Section, base: Config, bots: list[str], *, has_code: bool) -> dict[str, Seat]:
    seats = _merge(
        file.table("seats"),
        base.seats,
        partial(_read_seat, bots=bots),
        may_add=has_code,
        unknown_message=untranslated("{name} is not a seat"),
    )
    return seats or {"player": Seat(untranslated("Player"), UNNAMED)}


def _read_seat(name: str, entry: Section, inherited: Seat | None, bots: list[str]) -> Seat:
    old = inherited or Seat(label=name.capitalize(), name=name.capitalize())
    read_player = _choice_reader(untranslated("{name} is not a player"), [PERSON, *bots])
    seat = Seat(
        label=entry.get("label", values.single_line, old.label),
        name=entry.get("name", values.single_line, old.name),
        player=entry.get("player", read_player, old.player),
        ask=entry.get("ask", values.boolean, old.ask),
    )
    entry.report_unknown_keys()
    return seat


def _read_options(file: Section, base: Config, *, has_code: bool) -> dict[str, Option]:
    table = file.table("options")
    options = _merge(
        table,
        base.options,
        partial(read_option, may_widen=has_code),
        may_add=has_code,
        unknown_message=untranslated("{name} is not an option"),
    )
    for name, option in options.items():
        others = {key: other for key, other in options.items() if key != name}
        options[name] = with_conditions(option, table.table(name), others)
    for name in sorted(_options_that_switch_controls(base)):
        inherited = base.options[name].choices
        if inherited and set(inherited).isdisjoint(options[name].choices):
            reason = tr(
                "the inherited controls need one of {choices}; keep one, or rename your option",
                choices=", ".join(inherited),
            )
            file.report_key(f"options.{name}.choices", reason)
    return options


def _read_control(
    name: str,
    entry: Section,
    inherited: Control | None,
    seats: Mapping[str, Seat],
    options: Mapping[str, Option],
) -> Control:
    old = inherited or Control(label=name.replace("_", " ").capitalize())
    read_seat = _choice_reader(untranslated("{name} is not a seat"), seats)
    control = Control(
        label=entry.get("label", values.single_line, old.label),
        keys=entry.get("keys", keys.key_list, old.keys),
        seat=entry.get("seat", read_seat, old.seat),
        move=entry.get("move", values.single_line, old.move),
        release=entry.get("release", values.single_line, old.release),
        repeat=entry.get("repeat", values.boolean, old.repeat),
        when=read_values(entry.table("when"), options) or old.when,
        lone_keys=entry.get("lone_keys", keys.key_list, old.lone_keys),
    )
    entry.report_unknown_keys()
    return control


def _options_that_switch_controls(config: Config) -> set[str]:
    return {name for control in config.controls.values() for name in control.when}


def _without_clashing_controls(base: Config, file: Section) -> Config:
    """Return the config that a variant inherits.

    If the variant's own controls clash with its parent's other sets, it gets only the usual set.
    """
    switches = _options_that_switch_controls(base)
    if not switches or not all(base.options[name].choices for name in switches):
        return base
    if any(name in file.table("options") for name in switches):
        return base
    usual = {
        name: control._replace(when={})
        for name, control in base.controls.items()
        if control.when.items() <= base.defaults.items()
    }
    other_keys = {
        name: control.keys for name, control in base.controls.items() if name not in usual
    }
    controls = file.table("controls")
    if not migrations.clashes_with_newer_controls(controls, usual, other_keys, keys.key_list):
        return base
    options = dict(base.options)
    for name in switches:
        options[name] = options[name]._replace(choices=(options[name].default,))
    return base._replace(options=options, controls=usual)


# The board that a player may draw


def _read_board(
    table: Section, options: Mapping[str, Option], own_roles: Collection[str]
) -> BoardRules | None:
    if not table.data:
        return None
    try:
        return _read_board_rules(table, options, own_roles)
    except UserError as error:
        table.report(str(error))
        return None


def _read_board_rules(
    table: Section, options: Mapping[str, Option], own_roles: Collection[str]
) -> BoardRules:
    between = table.get("between", _read_separator, "")
    pieces = _read_pieces(table, between, own_roles)
    smallest = table.get("smallest", values.integer(1, LONGEST_SIDE), 1)
    largest = table.get("largest", values.integer(smallest, LONGEST_SIDE), LONGEST_SIDE)
    usual_side = min(max(10, smallest), largest)
    text_options = [name for name, option in options.items() if option.is_text]
    read_side = values.integer(smallest, largest)
    read_piece_name = _choice_reader(untranslated("{name} is not a piece"), pieces)
    read_option_name = _choice_reader(untranslated("{name} is not a text option"), text_options)
    edge = table.get("edge", read_piece_name, "")
    rules = BoardRules(
        option=table.require("option", read_option_name),
        pieces=tuple(pieces.values()),
        rows=table.get("rows", read_side, usual_side),
        columns=table.get("columns", read_side, usual_side),
        smallest=smallest,
        largest=largest,
        edge=pieces[edge].sign if edge else "",
        between=between,
        between_levels=table.get("between_levels", _read_separator, ""),
    )
    table.report_unknown_keys()
    return rules


def _read_pieces(table: Section, separator: str, own_roles: Collection[str]) -> dict[str, Piece]:
    entries = table.table("pieces").tables()
    pieces = {name: _read_piece(name, entry, separator, own_roles) for name, entry in entries}
    signs = {piece.sign for piece in pieces.values()}
    if len(signs) < len(pieces) or not 2 <= len(pieces) <= MOST_PIECES:
        reason = tr("needs 2 to {limit} pieces, each with its own sign", limit=MOST_PIECES)
        raise table.error("pieces", reason)
    return pieces


def _read_piece(name: str, entry: Section, separator: str, own_roles: Collection[str]) -> Piece:
    sign = entry.require("sign", values.single_line)
    if set(sign) & {"/", " ", separator} or (len(sign) > 1 and not separator):
        reason = tr("must be one character other than /, not {sign}", sign=short_repr(sign))
        raise entry.error("sign", reason)
    read_paint = partial(colors.paint, own_roles=own_roles)
    piece = Piece(
        sign=sign,
        label=entry.get("label", values.single_line, name.replace("_", " ").capitalize()),
        glyph=entry.get("glyph", values.single_line, ""),
        ink=entry.get("ink", read_paint, "ink"),
        paper=entry.get("paper", read_paint, ""),
        copies=entry.get("copies", values.integer(1, MOST_COPIES), 1),
        single=entry.get("single", values.boolean, default=False),
    )
    entry.report_unknown_keys()
    return piece


def _read_separator(value: object) -> str:
    return match_choice(value, "{name} cannot part a board", (",", ";", "|"))


# Lessons, bots, translations, scores and sounds


def _read_lesson(
    name: str,
    entry: Section,
    inherited: Lesson | None,
    seats: Mapping[str, Seat],
    options: Mapping[str, Option],
) -> Lesson:
    read_seat = _choice_reader(untranslated("{name} is not a seat"), seats)
    lesson = Lesson(
        title=entry.require("title", values.single_line),
        text=entry.require("text", values.single_line),
        seat=entry.get("seat", read_seat, next(iter(seats))),
        options=read_values(entry.table("options"), options),
        goal=entry.get("goal", values.single_line, ""),
    )
    entry.report_unknown_keys()
    return lesson


def _read_bot_jobs(
    table: Section, base: Config, bots: list[str], read_bot: Callable[[object], str]
) -> dict[str, str]:
    """Return the bot for each job. With none chosen or inherited, a bot of that name does it."""
    jobs = {}
    for job in BOT_JOBS:
        namesake = job if job in bots else None
        if bot := table.get(job, read_bot, base.bots.get(job, namesake)):
            jobs[job] = bot
    return jobs


def _read_translations(file: Section, base: Config) -> dict[str, dict[str, str]]:
    """Return the texts by language. A parent's translation holds while its words are inherited."""
    inherited_keys = [key for key in TEXTS if key != "title" and key not in file]
    translations = {}
    for language, texts in base.translations.items():
        translations[language] = {key: texts[key] for key in inherited_keys if key in texts}
    for language, table in file.table("translations").tables():
        own_texts = translations.setdefault(language, {})
        for key, read in TEXTS.items():
            if text := table.get(key, read, ""):
                own_texts[key] = text
        table.report_unknown_keys()
    return translations


def _read_score_kind(value: object) -> str:
    return match_choice(value, "{name} is not a way to score", ("time", "low", "high"))


def _read_tune(value: object) -> Tune:
    notes = values.list_of(values.list_of(values.integer(0, 20_000)))(value)
    are_pairs = all(len(note) == 2 for note in notes)
    if not are_pairs or sum(milliseconds for _, milliseconds in notes) > LONGEST_TUNE:
        raise UserError(tr("must be [hertz, milliseconds] pairs that last 5 seconds at most"))
    return notes
