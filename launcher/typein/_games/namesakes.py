"""A game may gain other ways to play, with names or keys that an older variant has already used."""

from collections.abc import Collection

from typein._files import values
from typein._files.section import Section
from typein._formats import keys
from typein._games.option import Option


def is_namesake(entry: Section, inherited: Option) -> bool:
    """Whether this declares an option of its own, which only shares the inherited one's name."""
    own, theirs = set(entry.get("choices", values.several(values.line), ())), set(inherited.choices)
    if own:
        return not (own <= theirs or own >= theirs)
    return not isinstance(entry.get("default", values.as_meant, ""), str)


def adds_any(controls: Section, usual: Collection[str], taken: Collection[str]) -> bool:
    """Whether a control of the variant's own, always in force, has one of these names or keys."""
    return any(
        name in taken or any(key in taken for key in entry.get("keys", keys.key_list, ()))
        for name, entry in controls.tables()
        if name not in usual and "move" in entry and "when" not in entry
    )
