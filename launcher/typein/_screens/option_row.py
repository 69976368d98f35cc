"""The rows of a form that set options: one alone, or all of a game's under headings."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from typein._base.i18n import tr
from typein._plugins.config import Config
from typein._plugins.option import Option
from typein._store.settings_tree import GENERAL
from typein._ui.rows import Row, section


class OptionGroups:
    """Sorts a game's options under headings, and folds away those that are rarely changed."""

    def __init__(self, config: Config, options: Mapping[str, Any]) -> None:
        self._config = config
        self._is_unfolded = any(  # a change must not be in force unseen
            option.group == "more" and options[name] != option.default
            for name, option in config.options_under(options).items()
        )

    def rows(
        self, options: Mapping[str, Any], rows: Mapping[str, Row], board_rows: Sequence[Row]
    ) -> list[Row]:
        """Arrange `rows`, which are by option, leaving out those that do not apply."""
        groups: dict[str, list[Row]] = {"level": [*board_rows], "rules": [], "more": []}
        for name, option in self._config.options_under(options).items():
            if name in rows:
                groups["level" if option.unlocks else option.group].append(rows[name])
        arranged = section(tr("Board and level"), groups["level"])
        arranged += section(tr("Rules"), groups["rules"])
        if groups["more"] and self._is_unfolded:
            arranged += [Row(tr("↑ Fewer rules"), callback=self._toggle), *groups["more"]]
        elif groups["more"]:
            arranged.append(Row(tr("↓ More rules"), callback=self._toggle))
        return arranged

    def _toggle(self) -> None:
        self._is_unfolded = not self._is_unfolded


def option_row(option: Option, value: Any, change: Callable[[Any], object]) -> Row:
    """Return a row that shows an option's value, and calls `change` with each new one."""

    def take_text(text: str) -> None:
        change(option.read(text))

    if option.is_text:
        return Row(option.label, value.replace("\n", "/"), edit=take_text, help=option.help)
    return Row(
        option.label,
        option.shown(value),
        step=lambda by: change(option.stepped(value, by)),
        edit=take_text if option.is_number else None,
        values=[option.shown(choice) for choice in option.choices],
        help=_help_with_range(option),
    )


def setting_row(name: str, value: Any, change: Callable[[Any], object]) -> Row:
    """Return the row for one of the launcher's own settings, with its words translated."""
    option = GENERAL[name]
    return option_row(option._replace(label=tr(option.label), help=tr(option.help)), value, change)


def _help_with_range(option: Option) -> str:
    """Return an option's help, with a number's range unless the help gives both ends."""
    numbers = set(re.findall(r"-?\d+", option.help))
    if not option.is_number or {str(option.min), str(option.max)} <= numbers:
        return option.help
    return tr("From {least} to {most}. {help}", least=option.min, most=option.max, help=option.help)
