"""Finding the page and the line of a listing that an error is about."""

import re
from typing import NamedTuple

from typein._base import toml_repair
from typein._base.errors import UserError
from typein._base.i18n import tr
from typein._base.section import normalize_key
from typein._plugins.guard import BadOption
from typein._plugins.listing_pages import Pages
from typein._plugins.listing_plugin import CONFIG, RULES

IN_RULES = re.compile(r"rules\.py:(\d+): (.*)\n?(.*)")  # as `describe_draft_fault` writes it
IN_CONFIG = re.compile(r"config\.toml: (?:([\w.-]+): )?(.*)", re.DOTALL)
TOML_PLACE = re.compile(r"\(at (?:line (\d+), column \d+|end of document)\)")
TABLE_LINE = re.compile(r"\s*\[([^\]=]+)\]")
KEY_LINE = re.compile(r"\s*([^#=\[]+)=")


class Mistake(NamedTuple):
    """What is wrong with a listing, and where."""

    page: str  # the file's name
    line: int  # 0 if it is not known
    words: str
    quote: str = ""  # Python's own words for it


def find_mistake(error: UserError, pages: Pages) -> Mistake:
    """Return the mistake that an error from loading or playing these pages tells of."""
    message = str(error)
    if isinstance(error, BadOption):
        return _mistake_at_key(pages.config, f"options.{error.key}", error.reason)
    if match := IN_RULES.match(message):
        return Mistake(RULES, int(match[1]), match[2], match[3])
    match = IN_CONFIG.search(message)
    if not match:
        return Mistake(RULES, 0, message)
    key, reason = match.groups()
    if key:
        return _mistake_at_key(pages.config, key, reason)
    if place := TOML_PLACE.search(reason):
        last_line = pages.config.rstrip().count("\n") + 1
        return Mistake(CONFIG, int(place[1] or last_line), _describe_bad_toml(reason, pages.config))
    return Mistake(CONFIG, 0, reason)


def _describe_bad_toml(reason: str, config: str) -> str:
    if "Cannot overwrite" in reason or "Cannot declare" in reason:
        return tr("This is given twice. Keep only one.")
    usual = tr('Write this line as name = 12, name = true or name = "words".')
    return toml_repair.advice(config) or usual


def _mistake_at_key(config: str, dotted_key: str, reason: str) -> Mistake:
    """Return a mistake at the line that sets a key or, failing that, at its table's heading."""
    wanted = _parts_of(dotted_key)
    table: list[str] = []
    best = (0, False)
    best_line = 0
    for number, line in enumerate(config.split("\n"), 1):
        if heading := TABLE_LINE.match(line):
            table = _parts_of(heading[1])
            path = table
        elif key := KEY_LINE.match(line):
            path = table + _parts_of(key[1])
        else:
            continue
        shared = min(len(path), len(wanted))
        fit = shared, path[-1] == "default"  # an engine blames an option, and means its value
        if path[:shared] == wanted[:shared] and fit > best:
            best = fit
            best_line = number
    subject = ".".join(wanted).removeprefix("options.").removesuffix(".default")
    return Mistake(CONFIG, best_line, f"{subject}: {reason}")


def _parts_of(dotted_key: str) -> list[str]:
    return [normalize_key(part.strip(" \t\"'")) for part in dotted_key.split(".")]
