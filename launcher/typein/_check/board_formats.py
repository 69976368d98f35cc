"""Checking that a format of boards reads what it writes, and survives what it does not know."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from typein._api.hooks import BoardFormat
from typein._base.errors import naming_part
from typein._check.blame import error_at_method
from typein._plugins.config import BoardRules
from typein._plugins.guard import BadOption
from typein._plugins.loaded_game import LoadedGame

RUBBISH = {
    "an empty file": b"",
    "a letter": b"Dear Sir,\r\nthis is not a board.\r\n",
    "a picture": b"\x89PNG\r\n\x1a\n" + bytes(range(255, -1, -1)),
}


def check_format(game: LoadedGame, board_format: BoardFormat) -> None:
    """Give a format rubbish to read, and then the boards that it writes, whole and cut short."""
    for what, rubbish in RUBBISH.items():
        with naming_part(f"reading {what}"), suppress(BadOption):
            if _read(game, board_format, rubbish) is not None:
                problem = "it must return None or raise OptionError"
                raise error_at_method(board_format, "read", problem)
    for options in _boards(game):
        data = _write(game, board_format, options)
        if data is None:
            continue
        with naming_part("reading what it wrote"):
            _check_read_back(game, board_format, options, data)
        for length in (len(data) // 2, len(data) - 1):
            with naming_part("reading a file that is cut short"), suppress(BadOption):
                _read(game, board_format, data[:length])


def _check_read_back(
    game: LoadedGame, board_format: BoardFormat, options: Mapping[str, Any], data: bytes
) -> None:
    config = game.config
    read = _read(game, board_format, data)
    if not isinstance(read, Mapping):
        raise error_at_method(board_format, "read", f"it must return options, not {read!r}")
    boards = [name for name in config.options if config.is_board_option(name)]
    without_board = {name: config.defaults[name] for name in boards}
    read_back = {**options, **without_board, **config.read_options(read)}
    game.build(read_back)
    # A format may spell a board in its own way, and then that spelling must give the same file.
    if read_back != options and _write(game, board_format, read_back) != data:
        raise error_at_method(board_format, "read", "the board came back changed")


def _read(game: LoadedGame, board_format: BoardFormat, data: bytes) -> object:
    with game.guard():
        return board_format.read(data)


def _write(game: LoadedGame, board_format: BoardFormat, options: Mapping[str, Any]) -> bytes | None:
    """Return a board's file, or None if the format writes none or refuses this board."""
    if not board_format.write:
        return None
    with naming_part("writing"), suppress(BadOption):
        with game.guard():
            data = board_format.write(dict(options))
        if not isinstance(data, bytes | bytearray):
            problem = f"it must return bytes, not {type(data).__name__}"
            raise error_at_method(board_format, "write", problem)
        return bytes(data)
    return None


def _boards(game: LoadedGame) -> Iterator[dict[str, Any]]:
    """Yield the options of playable boards: those in the config, and one as a player might draw."""
    config = game.config
    rules = config.board
    samples = [{}, *config.presets.values(), *(one.options for one in config.lessons.values())]
    if rules:
        samples += [{rules.option: _drawing(rules, count)} for count in (1, len(rules.pieces) - 1)]
    for sample in samples:
        options = config.defaults | dict(sample)
        if (not rules or options[rules.option]) and not game.option_error(options):
            yield options


def _drawing(rules: BoardRules, piece_count: int) -> str:
    """Return a new board as the editor makes it, with a few pieces along its second row."""
    rows = [[rules.ground] * rules.columns for _ in range(rules.rows)]
    if rules.edge:
        for row in rows:
            row[0] = rules.edge
            row[-1] = rules.edge
        rows[0] = [rules.edge] * rules.columns
        rows[-1] = [rules.edge] * rules.columns
    for row in rows[1:2]:
        pieces = rules.pieces[1 : 1 + min(piece_count, rules.columns - 2)]
        for column, piece in enumerate(pieces, 1):
            row[column] = piece.sign
    return "/".join(rules.between.join(row) for row in rows)
