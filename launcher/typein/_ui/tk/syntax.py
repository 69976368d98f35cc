"""Which parts of some lines of code are comments, strings and so on. Pygments decides."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from pygments.lexers.configs import TOMLLexer
from pygments.lexers.python import PythonLexer
from pygments.token import Comment, Keyword, Literal, Name, Operator, String, is_token_subtype

from typein._ui.code_editor import Language

LEXERS = {"python": PythonLexer, "toml": TOMLLexer}
# The theme's role for each kind of token. The first that fits counts.
ROLES = (
    (Comment, "dim"),
    (String, "good"),
    (Literal, "player1"),
    (Keyword.Constant, "player1"),
    (Keyword, "accent"),
    (Operator.Word, "accent"),
    (Name.Function, "title"),
    (Name.Class, "title"),
    (Name.Decorator, "title"),
)
# In both languages, all that can hide a quotation mark. Only the triple quotes span lines.
QUOTED = re.compile(
    r"""\#.*|("{3}|'{3})(?s:\\.|.)*?(?:\1|\Z)|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"""
)


def colored_spans(text: str, language: Language, start: int) -> Iterator[tuple[str, str, str]]:
    """Yield the role of each coloured token from the start of a line on, and Tk's two indices.

    Only that part is lexed, since the whole of a long text would take too long for each key.
    """
    for quoted in QUOTED.finditer(text, 0, start):
        if quoted.end() == start:  # it goes on into this part
            start = text.rfind("\n", 0, quoted.start()) + 1
    line = text.count("\n", 0, start) + 1
    column = 0
    for _, token, word in LEXERS[language]().get_tokens_unprocessed(text[start:]):
        first = f"{line}.0 + {column} chars"
        if "\n" in word:
            line += word.count("\n")
            column = 0
        column += len(word.rpartition("\n")[2])
        if role := _role_of(token):
            yield role, first, f"{line}.0 + {column} chars"


@cache
def _role_of(token: Any) -> str | None:
    return next((role for kind, role in ROLES if is_token_subtype(token, kind)), None)
