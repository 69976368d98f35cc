"""A short round that teaches one thing, as a config describes it."""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from typein._files import values
from typein._files.errors import pick
from typein._files.section import Section
from typein._games.option import Option, read_values


class Lesson(NamedTuple):
    title: str
    text: str
    seat: str  # where the pupil sits; the other seats make no move
    options: Mapping[str, Any]
    goal: str  # the reason of a result that passes; with none, the pupil must win


def read_lesson(entry: Section, seats: Collection[str], options: Mapping[str, Option]) -> Lesson:
    def seat(name: object) -> str:
        return pick(name, "{name} is not a seat", seats)

    lesson = Lesson(
        entry.require("title", values.line),
        entry.require("text", values.line),
        entry.get("seat", seat, next(iter(seats))),
        read_values(entry.table("options"), options),
        entry.get("goal", values.line, ""),
    )
    entry.finish()
    return lesson
