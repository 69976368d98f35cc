"""A config's `[board]` table: what a player may draw, and how a drawing is written as an option."""

from collections.abc import Mapping
from typing import NamedTuple

from typein._files import values
from typein._files.errors import Refusal, brief, pick
from typein._files.section import Section
from typein._formats import colors
from typein._games.option import Option
from typein._language.words import tr

LONGEST_SIDE = 100
MOST_PIECES = 20
MOST_COPIES = 3


class Piece(NamedTuple):
    sign: str  # as it is written in the option
    label: str
    glyph: str = ""
    ink: str = "ink"
    paper: str = ""
    copies: int = 1  # of the glyph, as on dice
    single: bool = False  # a board has one, so painting it moves it


class BoardRules(NamedTuple):
    option: str
    pieces: tuple[Piece, ...]  # the first is the bare ground
    rows: int  # of a new board
    columns: int
    smallest: int
    largest: int
    edge: str  # the sign that runs all round a new board, if any does
    between: str  # what parts the signs in a row, if each is not one character
    between_levels: str  # what parts the boards, if the option holds several

    @property
    def ground(self) -> str:
        return self.pieces[0].sign

    def piece(self, sign: str) -> Piece:
        """A board that was typed may hold a sign that no piece has."""
        known = (piece for piece in self.pieces if piece.sign.casefold() == sign.casefold())
        return next(known, Piece(sign, sign, sign[-1]))


def read_board(table: Section, options: Mapping[str, Option]) -> BoardRules | None:
    if not table.data:
        return None
    try:
        return _read_rules(table, options)
    except Refusal as refusal:
        table.report(str(refusal))
        return None


def _read_rules(table: Section, options: Mapping[str, Option]) -> BoardRules:
    texts = [name for name, option in options.items() if option.is_text]
    between = table.get("between", _separator, "")
    entries = table.table("pieces").tables()
    pieces = {name: _read_piece(name, entry, between) for name, entry in entries}
    if not 2 <= len({piece.sign for piece in pieces.values()}) == len(pieces) <= MOST_PIECES:
        raise table.refusal(
            "pieces", tr("needs 2 to {limit} pieces, each with its own sign", limit=MOST_PIECES)
        )
    smallest = table.get("smallest", values.whole(1, LONGEST_SIDE), 1)
    largest = table.get("largest", values.whole(smallest, LONGEST_SIDE), LONGEST_SIDE)
    side, usual = values.whole(smallest, largest), min(max(10, smallest), largest)
    edge = table.get("edge", lambda name: pick(name, "{name} is not a piece", pieces), "")
    rules = BoardRules(
        table.require("option", lambda name: pick(name, "{name} is not a text option", texts)),
        tuple(pieces.values()),
        table.get("rows", side, usual),
        table.get("columns", side, usual),
        smallest,
        largest,
        pieces[edge].sign if edge else "",
        between,
        table.get("between_levels", _separator, ""),
    )
    table.finish()
    return rules


def _read_piece(name: str, entry: Section, between: str) -> Piece:
    sign = entry.require("sign", values.line)
    if set(sign) & {"/", " ", between} or (len(sign) > 1 and not between):
        raise entry.refusal(
            "sign", tr("must be one character other than /, not {sign}", sign=brief(sign))
        )
    piece = Piece(
        sign,
        entry.get("label", values.line, name.replace("_", " ").capitalize()),
        entry.get("glyph", values.line, ""),
        entry.get("ink", colors.paint, "ink"),
        entry.get("paper", colors.paint, ""),
        entry.get("copies", values.whole(1, MOST_COPIES), 1),
        entry.get("single", values.flag, False),
    )
    entry.finish()
    return piece


def _separator(value: object) -> str:
    return pick(value, "{name} cannot part a board", (",", ";", "|"))
