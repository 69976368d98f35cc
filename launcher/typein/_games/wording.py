"""A config in another language. What is stored with a game, such as a name, stays as it is."""

from collections.abc import Callable, Collection

from typein._games.config import TEXTS, Config
from typein._games.option import Option

Translate = Callable[[str], str]


def translated(config: Config, tr: Translate, language: str = "") -> Config:
    """What the config's own `[translations]` table gives comes before any file's."""
    board = config.board and config.board._replace(
        pieces=tuple(piece._replace(label=tr(piece.label)) for piece in config.board.pieces)
    )
    texts = {key: tr(getattr(config, key)) for key in TEXTS}
    texts |= config.translations.get(language, {})
    return config._replace(
        title=texts["title"],
        summary=texts["summary"],
        instructions=texts["instructions"],
        credits=texts["credits"],
        aliases=(*config.aliases, config.title),
        seats={key: seat._replace(label=tr(seat.label)) for key, seat in config.seats.items()},
        options={key: _option(one, tr, config.seats) for key, one in config.options.items()},
        figures={key: tr(label) for key, label in config.figures.items()},
        lessons={
            key: lesson._replace(title=tr(lesson.title), text=tr(lesson.text))
            for key, lesson in config.lessons.items()
        },
        controls={key: one._replace(label=tr(one.label)) for key, one in config.controls.items()},
        board=board,
    )


def _option(option: Option, tr: Translate, seats: Collection[str]) -> Option:
    """A choice that names a seat shows as its player, so it needs no label."""
    labels = {choice: choice for choice in option.choices if choice not in seats}
    labels |= option.labels
    shown = {value: tr(label) for value, label in labels.items()}
    return option._replace(label=tr(option.label), help=tr(option.help), labels=shown)
