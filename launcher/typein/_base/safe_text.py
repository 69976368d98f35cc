"""Making text safe to show or log: no control characters, and no passwords."""

import re
from urllib.parse import quote, unquote

# Control characters, the marks that reverse or break a line, and halves of surrogate pairs.
_UNSAFE_CHARACTER = "[\0-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"

# What begins as "site.org:80/" is a host and its port, unless a host follows a later @.
_HOST_AND_PORT = r"""
    (?: localhost | [^\s/:@.]{1,99} \. [^\s/:@]{1,99} ) : \d+ /
    (?! [^\s"]{0,500} @ (?i:
        (?: localhost | [\w.-]{1,99} \. [a-z]{2,} | \d+ (?:\.\d+){3} | \[ [\w:]{2,40} \] ) [/:]
        | [\w-]{1,99} : \d+ /
    ))
"""
_PASSWORD_OF_ADDRESS = re.compile(
    rf"(?<=://) (?!{_HOST_AND_PORT}) ([^/:]+) : (.+?) @ (?= [\w.:\[\]-]+ (?:/|$) )", re.VERBOSE
)
# Some sites take a token in place of the name. A pasted password may hold any sign at all.
_NAME_AND_PASSWORD = re.compile(
    rf"""
    # After a scheme, which keeps only one slash if the address was taken for a path.
      (?: (?<=://) | (?<=http:[/\\]) | (?<=https:[/\\]) ) (?!git@) (?!{_HOST_AND_PORT})
      (?: [^\s/"]{{1,500}} | [^\s/:"]{{1,500}} : [^\s"]{{1,500}} ) @
    # With no scheme, before a host that has a port or a path.
    | (?<![^\s'"<(]) [\w.@%+-]{{1,500}} : (?![/\\]) [^\s"]{{1,500}} @ (?= [\w.-]+ (?: / | :\d ) )
    """,
    re.VERBOSE,
)
_SECRET_IN_QUERY = re.compile(
    r"(?i)([?&][\w-]{0,30}(?:token|pass|password|pwd|auth|secret|key|sig|signature)=)"
    r"""[^\s&#"':]+"""
)


def sanitize(text: str) -> str:
    """Return text that is harmless in a terminal, a log or a shortcut. Tabs and line ends stay."""
    return text if text.isprintable() else re.sub(_UNSAFE_CHARACTER, "\ufffd", text)


def sanitize_line(text: str) -> str:
    """Return harmless text on one line, with a space for each run of tabs and line ends."""
    return sanitize(re.sub(r"[\t\r\n]+", " ", text))


def hide_passwords(text: str) -> str:
    """Return the text without the names, passwords and tokens of any addresses in it."""
    text = _NAME_AND_PASSWORD.sub("", text)
    return _SECRET_IN_QUERY.sub(r"\1***", text)


def quote_password(address: str) -> str:
    """Return an address whose password, if it has one, cannot be taken for another part of it."""

    def quoted(match: re.Match[str]) -> str:
        name, password = match.groups()
        return f"{name}:{quote(unquote(password), safe='')}@"

    return _PASSWORD_OF_ADDRESS.sub(quoted, address, count=1)
