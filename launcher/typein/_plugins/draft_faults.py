"""Telling someone who is new to Python what went wrong in the listing that they are trying out."""

import traceback
from pathlib import Path

from typein._base.errors import nearest_name
from typein._base.i18n import tr, untranslated
from typein._plugins.draft_trace import draft_trace
from typein._plugins.watchdog import Stopped

DRAFT = "listing-draft"  # its plugin's name, its game's id, and the start of its folder's name
LONGEST_QUOTE = 200  # characters

_BY_KIND: dict[type[BaseException] | tuple[type[BaseException], ...], str] = {
    Stopped: untranslated("This went on and on, so it was stopped. Look for a loop with no end."),
    IndentationError: untranslated("The spaces at the start of this line do not line up."),
    SyntaxError: untranslated("Python cannot read this line. Look for a missing or extra sign."),
    UnboundLocalError: untranslated("A name is used here before it is given a value."),
    ZeroDivisionError: untranslated("This divides by zero."),
    LookupError: untranslated("This asks for an item that is not there."),
    TypeError: untranslated("This uses the wrong kind of value, or the wrong number of them."),
    ImportError: untranslated("This imports something that cannot be found."),
    RecursionError: untranslated("This calls itself again and again, with no end."),
    SystemExit: untranslated("A game may not end the program."),
}
_BY_SYNTAX_MESSAGE = {
    "expected ':'": untranslated("This line needs a colon (:) at its end."),
    "was never closed": untranslated("A bracket is opened here, and never closed."),
    "unterminated": untranslated("A quotation mark is opened here, and never closed."),
    "expected an indented block": untranslated("After a colon, the next line starts further in."),
}


def is_draft(folder: Path) -> bool:
    return folder.name.startswith(DRAFT)


def describe_draft_fault(error: BaseException) -> str:
    """Return "rules.py:LINE: " and a plain sentence, with Python's own words on a second line.

    If the error did not pass through the listing, the line is that of the method which last
    returned, or else 0.
    """
    line = _line_of(error)
    if line or isinstance(error, Stopped):
        words = _plain_words(error)
    else:
        words = tr("The game cannot use what your rules gave it. Look at each return.")
        method = draft_trace.last_returned
        line = method.co_firstlineno if method and is_draft(Path(method.co_filename).parent) else 0
    quote = "" if isinstance(error, Stopped) else _quote(error)
    return f"rules.py:{line}: {words}\n{quote}".rstrip()


def _line_of(error: BaseException) -> int:
    """Return the last line of the listing that an error passed through, or 0."""
    frames = traceback.walk_tb(error.__traceback__)
    places = [(frame.f_code.co_filename, line) for frame, line in frames]
    if isinstance(error, SyntaxError):
        places.append((str(error.filename), error.lineno or 0))
    own_lines = [line for file, line in places if is_draft(Path(file).parent)]
    return own_lines[-1] if own_lines else 0


def _plain_words(error: BaseException) -> str:
    if isinstance(error, NameError | AttributeError) and error.name:
        return _describe_unknown_name(error.name, _known_names(error))
    for fragment, words in _BY_SYNTAX_MESSAGE.items():
        if isinstance(error, SyntaxError) and fragment in str(error):
            return tr(words)
    for kind, words in _BY_KIND.items():
        if isinstance(error, kind):
            return tr(words)
    return tr("The game stopped at this line.")


def _describe_unknown_name(name: str, known_names: list[str]) -> str:
    if guess := nearest_name(name, set(known_names) - {name}, likeness=0.75):
        return tr(
            "Nothing here is called '{name}'. Did you mean '{guess}'?", name=name, guess=guess
        )
    return tr("Nothing here is called '{name}'.", name=name)


def _known_names(error: NameError | AttributeError) -> list[str]:
    """Return the names that would have been understood where an unknown one was used."""
    if isinstance(error, AttributeError):
        return dir(error.obj)
    *_, (frame, _) = traceback.walk_tb(error.__traceback__)
    return [*frame.f_locals, *frame.f_globals, *frame.f_builtins]


def _quote(error: BaseException) -> str:
    last_line = traceback.format_exception_only(error)[-1]
    return " ".join(last_line.split())[:LONGEST_QUOTE]
