"""Which parts of some lines of code are comments, strings and so on. Pygments decides."""

import re
from functools import cache, lru_cache
from typing import Any

from pygments.lexers.configs import TOMLLexer
from pygments.lexers.python import PythonLexer
from pygments.token import Comment, Keyword, Literal, Name, Operator, String, is_token_subtype

from typein._ui.code_editor import Language

LEXERS = {"python": PythonLexer, "toml": TOMLLexer}
LINES_LEXED_BEFORE = {"python": 0, "toml": 30}  # TOML's lexer must see where an array began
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
    r"#[^\n]*"
    r'|"""(?:[^"\\]+|\\.|"(?!""))*(?:"""|\Z)|"(?:[^"\\\n]+|\\.)*+"'
    r"|'''(?:[^'\\]+|\\.|'(?!''))*(?:'''|\Z)|'(?:[^'\\\n]+|\\.)*+'",
    re.DOTALL,
)


@lru_cache(maxsize=1)  # the cursor moves more often than the text does
def colored_spans(text: str, language: Language, first_line: int) -> list[tuple[str, str, str]]:
    """Return the role of each coloured token from a line on, with Tk's indices of its two ends.

    Only that part is lexed, since the whole of a long text would take too long for each key.
    """
    skipped_count = max(0, first_line - 1 - LINES_LEXED_BEFORE[language])
    start = len(text) - len(text.split("\n", skipped_count)[-1])
    for quoted in QUOTED.finditer(text, 0, start):
        if quoted.end() == start:  # it goes on into this part
            start = text.rfind("\n", 0, quoted.start()) + 1
    line = text.count("\n", 0, start) + 1
    column = 0
    spans = []
    for _, token, word in LEXERS[language]().get_tokens_unprocessed(text[start:]):
        first = f"{line}.0 + {column} chars"
        if "\n" in word:
            line += word.count("\n")
            column = 0
        column += len(word.rpartition("\n")[2])
        if role := _role_of(token):
            spans.append((role, first, f"{line}.0 + {column} chars"))
    return spans


@cache
def _role_of(token: Any) -> str | None:
    return next((role for kind, role in ROLES if is_token_subtype(token, kind)), None)
