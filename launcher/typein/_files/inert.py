"""Other people's text, made harmless for a terminal, a log, a file name or a shortcut."""

import re

# Control characters, the marks that reverse or break a line, and halves of surrogate pairs.
_ACTIVE = "[\0-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"


def inert(text: str) -> str:
    """Tabs and line ends stay."""
    return text if text.isprintable() else re.sub(_ACTIVE, "\ufffd", text)


def inert_line(text: str) -> str:
    return inert(re.sub(r"[\t\r\n]+", " ", text))
