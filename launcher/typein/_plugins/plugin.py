"""One plugin: where it came from, and what became of loading it."""

from dataclasses import dataclass, field
from gettext import NullTranslations
from importlib.metadata import EntryPoint
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Literal, NamedTuple

from typein._api.bots import Bot
from typein._api.hooks import Game
from typein._base.i18n import Translator, tr

Kind = Literal["bundled", "environment", "installed", "variant", "listing"]


class Replacement(NamedTuple):
    """The record that one plugin's wrapper has put a changed copy in the place of a game."""

    by: "Plugin"
    earlier: Game


@dataclass(eq=False)
class Plugin:
    """A source of games, themes, bots or languages. The `HookManager` fills in its offers."""

    name: str
    kind: Kind
    entry: EntryPoint | None = None
    path: Path | None = None  # its folder, or a variant's file
    source: str = ""
    status: Literal["ok", "disabled", "failed"] = "ok"
    error: str | None = None
    roots: list[Path] = field(default_factory=list)  # where its modules are imported from
    offered: list[Game] = field(default_factory=list)  # as the hooks gave them
    replacements: list[Replacement] = field(default_factory=list)  # of those games, in order
    games: list[str] = field(default_factory=list)  # their ids, once they are built
    themes: list[Traversable] = field(default_factory=list)
    bots: dict[str, dict[str, Bot]] = field(default_factory=dict)  # for others' games
    languages: dict[str, NullTranslations] = field(default_factory=dict)
    language_files: list[Traversable] = field(default_factory=list)
    translators: list[Translator] = field(default_factory=list)  # for the names of those bots
    foreign: list[str] = field(default_factory=list)  # its libraries that are for another Python
    version: str = ""

    @property
    def suspect(self) -> str:
        """The name to blame for a crash in its code. It is empty if the code is our own."""
        return self.name if self.kind in ("environment", "installed", "listing") else ""

    @property
    def is_essential(self) -> bool:
        """Whether it can never be disabled, because it holds the launcher's font."""
        return self.kind == "bundled" and self.name == "themes"

    @property
    def editable(self) -> bool:
        """Whether it runs from its author's folder, which is then among its roots."""
        return len(self.roots) > 1

    @property
    def advice_to_reinstall(self) -> str:
        return tr(
            "{names} was compiled for another Python. Choose Reinstall under Plugins, or "
            "run: typein plugin upgrade {self}",
            names=", ".join(self.foreign),
            self=self.name,
        )

    def describe_problem(self, problem: object) -> str:
        return tr("plugin '{plugin}': {problem}", plugin=self.name, problem=problem)

    def disable(self) -> None:
        self.status = "disabled"
        self.error = None
        self.withdraw_offers()

    def fail(self, reason: object) -> None:
        """Note why it cannot be used, and withdraw all that it offered."""
        self.status = "failed"
        self.error = str(reason)
        self.withdraw_offers()

    def fail_to_load(self, reason: object) -> None:
        """Fail for a fault in its code. Libraries for another Python are the likelier cause."""
        self.fail(self.advice_to_reinstall if self.foreign else reason)

    def forget_failure(self) -> None:
        self.status = "ok"
        self.error = None

    def withdraw_offers(self) -> None:
        self.offered = []
        self.replacements = []
        self.games = []
        self.themes = []
        self.bots = {}
        self.languages = {}
        self.language_files = []
