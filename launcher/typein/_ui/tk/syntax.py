"""Which parts of some lines of code are comments, strings and so on. Pygments decides."""

import re
from collections.abc import Iterator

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


def colored_spans(
    text: str, language: Language, start: int, end: int
) -> Iterator[tuple[int, int, str]]:
    """Yield the start, end and role of each coloured token between two starts of lines.

    Only that part is lexed, since a whole long text would take too long for each key.
    """
    for quoted in QUOTED.finditer(text, 0, start):
        if quoted.end() == start:  # it goes on into this part
            start = text.rfind("\n", 0, quoted.start()) + 1
    for offset, token, word in LEXERS[language]().get_tokens_unprocessed(text[start:end]):
        if role := next((role for kind, role in ROLES if is_token_subtype(token, kind)), None):
            yield start + offset, start + offset + len(word), role
