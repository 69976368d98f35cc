"""What is added to the end of a long save, so that saving each second does not grow slower.

An addition is a whole snapshot, except that it has only the new part of the round's history.
"""

from collections.abc import Mapping
from typing import Any

# It ends each part of a long save, and so keeps the part safe from what a crash leaves after it.
TERMINATOR = b"\x1e"  # JSON cannot hold this byte
HISTORIES = ("log", "keyframes")
ROUND_IN_PLAY = "current"  # where a championship's snapshot has its round's


def between(earlier: Mapping[str, Any], later: Mapping[str, Any]) -> dict[str, Any] | None:
    """Return the addition that leads from one snapshot to another, or None, as after an undo."""
    if earlier.get(ROUND_IN_PLAY) and later.get(ROUND_IN_PLAY):
        added = between(earlier[ROUND_IN_PLAY], later[ROUND_IN_PLAY])
        return {**later, ROUND_IN_PLAY: added} if added else None
    if ROUND_IN_PLAY in later:
        return None
    addition = dict(later)
    for name in HISTORIES:
        count = len(earlier[name])
        if later[name][:count] != earlier[name]:
            return None
        addition[name] = {"after": count, "entries": later[name][count:]}
    return addition


def joined(earlier: Mapping[str, Any], addition: Mapping[str, Any]) -> dict[str, Any]:
    """Return the snapshot that an addition leads to. It takes over the earlier one's lists."""
    if ROUND_IN_PLAY in addition:
        return {**addition, ROUND_IN_PLAY: joined(earlier[ROUND_IN_PLAY], addition[ROUND_IN_PLAY])}
    later = dict(addition)
    for name in HISTORIES:
        if addition[name]["after"] != len(earlier[name]):
            raise ValueError("an addition is missing")
        later[name] = earlier[name]
        later[name].extend(addition[name]["entries"])
    return later
