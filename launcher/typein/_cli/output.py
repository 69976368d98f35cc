"""Printing a command's results to stdout, and its warnings and progress to stderr."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from typing import Any

from typein._base import disk
from typein._base.errors import UserError
from typein._base.log import print_problem
from typein._base.safe_text import hide_passwords, sanitize, sanitize_line

BAR_WIDTH = 30

_stdout = sys.stdout


def say(line: object) -> None:
    """Print a line of a command's result, with no passwords or control characters in it."""
    print(sanitize(hide_passwords(str(line))), file=_stdout, flush=True)


@contextmanager
def reserved_stdout() -> Iterator[None]:
    """Keep stdout for `say`. What plugins print goes to stderr, so that it spoils no JSON."""
    global _stdout
    _stdout = sys.stdout
    with redirect_stdout(sys.stderr):
        yield


def warn(problems: Iterable[str]) -> None:
    for problem in problems:
        print_problem(problem)


def write_output(path: Path, data: bytes) -> None:
    """Write a command's output file. If another file was there, keep a copy and say so."""
    if copy := disk.write_keeping_old(path, data):
        warn([f"{path}: what it held is kept as {copy.name}"])


def refuse_to_replace(path: Path, is_same_kind: Callable[[bytes], bool], refusal: str) -> None:
    """Let a command's output replace an empty file or one of its own kind, but nothing else."""
    with disk.writing(path):
        old = path.read_bytes() if path.is_file() else b""
    if old and not is_same_kind(old):
        raise UserError(f"{path}: {refusal}")


def confirm(question: str, flag: str, refusal: str) -> None:
    """Ask a question, and fail with `refusal` without a yes. `flag` would have answered it."""
    print(f"{sanitize(question)} [y/N] ", end="", file=sys.stderr, flush=True)
    answer = sys.stdin.readline() if sys.stdin else ""
    if answer.strip().lower() not in ("y", "yes"):
        raise UserError(f"{refusal}; answer y, or add {flag}")


def fail_if_any(problems: Sequence[str]) -> None:
    """Print all problems but the last, and raise that one, so that the command fails."""
    if problems:
        warn(problems[:-1])
        raise UserError(problems[-1])


def table(rows: Sequence[dict[str, Any]], as_json: bool) -> None:
    """Print rows in aligned columns, or as a JSON list."""
    if as_json:
        say(json.dumps(rows))
        return
    lines = [[_cell_text(value) for value in row.values()] for row in rows]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        say("  ".join(map(str.ljust, line, widths)).rstrip())


def progress(done: int, total: int) -> None:
    """Show a progress bar, on a terminal only. It is cleared when the work is done."""
    if sys.stderr.isatty():
        filled = "#" * (BAR_WIDTH * done // total)
        bar = f"[{filled:<{BAR_WIDTH}}] {done}/{total}" if done < total else ""
        print(f"\r{bar:<50}\r", end="", file=sys.stderr, flush=True)


def _cell_text(value: object) -> str:
    if value is None:
        return ""
    return sanitize_line(", ".join(value) if isinstance(value, list) else str(value))
