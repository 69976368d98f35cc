"""The text with which a game's listing starts, in the player's language."""

import ast
import inspect
import json
import re
import sys
import textwrap
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import NamedTuple, Self

from typein._base import disk, toml, toml_editing, values
from typein._base.errors import UserError
from typein._base.i18n import tr
from typein._base.section import Section
from typein._plugins.config import API
from typein._plugins.listing_plugin import CONFIG, MODULE_PREFIX, RULES
from typein._plugins.loaded_game import LoadedGame
from typein._plugins.option import Option

NEW_GAME = Path(__file__).with_name("new_game")
COMMENT_WIDTH = 50  # so that a comment fits beside the running game
# Prose has a space after its #. A line that is there to be switched on has none.
PARAGRAPH = re.compile(r"^( *)# .*(?:\n\1# .*)*", re.MULTILINE)


class Pages(NamedTuple):
    """The two texts of a listing."""

    config: str
    rules: str

    @classmethod
    def read(cls, folder: Traversable) -> Self:
        return cls(toml.read_text(folder / CONFIG), toml.read_text(folder / RULES))

    @property
    def files(self) -> dict[str, str]:
        return {CONFIG: self.config, RULES: self.rules}

    @property
    def extends(self) -> str:
        """The id of the game that the config extends, if any."""
        return self.parse_config().get("extends", values.identifier, "")

    def parse_config(self) -> Section:
        return Section.parse(self.config, CONFIG)

    def write(self, folder: Path) -> None:
        for name, text in self.files.items():
            disk.write(folder / name, text.encode(errors="replace"))


def starting_pages(game: LoadedGame | None) -> Pages:
    """Return the pages of a game's listing before any typing or, for None, those of a new game."""
    if game is None:
        return Pages(*(_translated(text, tr) for text in Pages.read(NEW_GAME)))
    pages = Pages(_starting_config(game), _starting_rules(game))
    changes: dict[tuple[str, ...], str] = {("id",): f"listing-{game.id}"[:60]}
    if pages.extends == game.id:
        changes["title",] = tr("My {title}", title=game.title)[:200]
    return pages._replace(config=toml_editing.edited_text(pages.config, changes))


def has_python(pages: Pages, games: Mapping[str, LoadedGame]) -> bool:
    """Return whether a listing's rules must be run. Nothing is run to find that out.

    They need not be if they are empty or, comments aside, as the game that it extends gave them.
    Raise UserError if the config cannot be read.
    """
    parent = games.get(pages.extends)
    idle_pages = ["", _starting_rules(parent)] if parent else [""]
    return not any(has_same_code(pages.rules, idle) for idle in idle_pages)


def has_same_code(rules: str, other: str) -> bool:
    """Return whether two pages of rules differ only in comments and spacing."""
    try:
        return ast.dump(ast.parse(rules)) == ast.dump(ast.parse(other))
    except (SyntaxError, ValueError, RecursionError, MemoryError):  # which running will report
        return False


def original_source(game: LoadedGame) -> str:
    """Return the Python files that define a game's engine and view, each under its name."""
    sources = {}
    for cls in (*game.engine.__mro__, *game.view.__mro__):
        if cls.__module__.partition(".")[0] != "typein":
            with suppress(OSError, TypeError, KeyError):  # it is built in, or came compiled
                module = sys.modules[cls.__module__]
                name = "/".join(Path(inspect.getfile(module)).parts[-2:])
                sources[module] = f"# ===== {name} =====\n\n{inspect.getsource(module)}"
    files = [text for module, text in sources.items() if module.__name__ not in ("abc", "typing")]
    return "\n\n".join(files) or _comment(tr("This game came without its source."))


def importable_name(cls: type) -> tuple[str, str] | None:
    """Return the module and the name by which to import a class, or None if there are none.

    Its package is preferred to a private module inside that.
    """
    if cls.__module__.startswith(MODULE_PREFIX):
        return None
    for module in (cls.__module__.partition(".")[0], cls.__module__):
        if getattr(sys.modules.get(module), cls.__name__, None) is cls:
            return module, cls.__name__
    return None


def _starting_config(game: LoadedGame) -> str:
    if game.listing:
        return _translated(toml.read_text(game.listing / CONFIG), game.tr)
    if game.variant_file:
        return _variant_config(game, toml.read_text(game.variant_file))
    advice = _comment(tr("Change a value, and press F5 to play."))
    heading = {"api": API, "id": game.id, "extends": game.id, "title": game.title}
    return "\n".join([advice + toml.dumps(heading).decode(), *_option_tables(game, ())])


def _variant_config(game: LoadedGame, own_text: str) -> str:
    """Return a variant's own file, followed by the options that it leaves alone."""
    own_options = Section.parse(own_text, CONFIG).table("options")
    text = "\n".join([f"{own_text.rstrip()}\n", *_option_tables(game, own_options)])
    try:
        toml.parse(text, CONFIG)
    except UserError:  # its options are an inline table, to which nothing can be added
        return own_text
    return text


def _option_tables(game: LoadedGame, left_out: Section | tuple[()]) -> Iterator[str]:
    """Yield a commented table for each option that is worth typing."""
    for name, option in game.config.options.items():
        if not (name in left_out or option.has_one_value or game.config.is_board_option(name)):
            label = option.label if option.label.endswith(("?", ".")) else f"{option.label}."
            advice = " ".join(filter(None, [label, option.help, _describe_range(option)]))
            default = toml.dumps({"default": option.default}).decode()
            yield f"[options.{name}]\n{_comment(advice)}{default}"


def _describe_range(option: Option) -> str:
    if option.is_text:
        return ""
    if option.is_number:
        return tr("From {low} to {high}.", low=option.min, high=option.max)
    choices = [json.dumps(choice, ensure_ascii=False) for choice in option.choices or (True, False)]
    return tr("One of: {choices}.", choices=", ".join(choices))


def _starting_rules(game: LoadedGame) -> str:
    if game.rules_page:
        return _translated(toml.read_text(game.rules_page), game.tr)
    place = importable_name(game.engine)
    if place is None:
        return _comment(tr("This game's rules cannot be changed from a listing."))
    module, name = place
    advice = tr("Copy a method here from the Original page, change it, and press F5.")
    body = f"{_comment(advice, indent='    ')}    pass\n"
    return f"import {module}\n\n\nclass MyRules({module}.{name}):\n{body}"


def paragraphs_in(text: str) -> list[str]:
    """Return the prose of each comment in a page, as it is given to translators."""
    return [_prose(paragraph) for paragraph in PARAGRAPH.finditer(text)]


def _translated(text: str, translate: Callable[[str], str]) -> str:
    """Return a page with those of its comments translated that can be."""

    def translate_one(paragraph: re.Match[str]) -> str:
        prose = _prose(paragraph)
        translation = translate(prose)
        if translation == prose:
            return paragraph[0]
        return _comment(translation, indent=paragraph[1]).rstrip()

    return PARAGRAPH.sub(translate_one, text)


def _prose(paragraph: re.Match[str]) -> str:
    return " ".join(line.strip().removeprefix("# ") for line in paragraph[0].split("\n"))


def _comment(prose: str, indent: str = "") -> str:
    start = f"{indent}# "
    return textwrap.fill(prose, COMMENT_WIDTH, initial_indent=start, subsequent_indent=start) + "\n"
