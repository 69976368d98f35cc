"""Text from its bytes, however an editor saved it."""

import codecs
import re

WESTERN, CYRILLIC = "cp1252", "cp1251"
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Western words have a few accented letters. Read as Western, other alphabets give runs of them,
# and other Latin ones give signs in the middle of words.
_LONG_RUN = "[À-ÿ]{3}"
_OUT_OF_PLACE = r"[ÐðÝýÞþŸ]|[a-zA-ZÀ-ÿ][£¥¯³¹¼¾¿]|[£¥¯³¹¼¾][a-zA-ZÀ-ÿ]|\b[À-ÿ]{2}\b"


def decode(data: bytes) -> tuple[str, str | None]:
    """The text and, if it is a doubtful guess, the code page. May raise UnicodeError."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding), None
    if len(data) > 1 and (data[0] == 0) != (data[1] == 0):
        return data.decode("utf-16-le" if data[0] else "utf-16-be"), None
    try:
        return data.decode(), None
    except UnicodeDecodeError:
        return _guess_code_page(data)


def _guess_code_page(data: bytes) -> tuple[str, str | None]:
    import locale

    local, western = locale.getencoding(), data.decode(WESTERN, errors="replace")
    if local.startswith("cp") and local not in (WESTERN, "cp65001"):
        return data.decode(local), local  # but the file may have come from abroad
    if re.search(_LONG_RUN, western):
        return data.decode(CYRILLIC), CYRILLIC
    return data.decode(WESTERN), WESTERN if re.search(_OUT_OF_PLACE, western) else None
