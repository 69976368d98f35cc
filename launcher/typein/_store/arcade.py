"""The games, the themes and the settings, loaded together for the window and for most commands."""

from pathlib import Path
from typing import Self

from typein._base import migrations
from typein._base.document import Changes, Document
from typein._base.errors import TooNew, UserError, normalize_name
from typein._base.paths import Paths
from typein._base.section import Section
from typein._graphics.painter import Painter
from typein._graphics.theme import Theme
from typein._graphics.theme_library import ThemeLibrary
from typein._plugins.languages import SYSTEM, Languages
from typein._plugins.loaded_game import LoadedGame
from typein._plugins.registry import Registry
from typein._store.settings import TEXT_STEP, Settings
from typein._store.settings_tree import GENERAL, theme_path


class Arcade:
    """The installed games and themes, with the player's settings for them. Make one by `load`."""

    def __init__(
        self, registry: Registry, themes: ThemeLibrary, settings: Settings, *, translates: bool
    ) -> None:
        self.paths = registry.paths
        self.registry = registry
        self.themes = themes
        self.settings = settings
        self._translates = translates
        self._language = ""
        self.forced_theme: str | None = None  # from the command line, until the player picks one
        self.unsaved = ""  # why the settings could not be stored, while that is so
        self._painter: Painter | None = None
        self._reported_problems: set[str] = set()
        self._one_off_problems: list[str] = []

    @classmethod
    def load(cls, paths: Paths, safe_mode: bool = False, *, translates: bool = False) -> Self:
        """Read the settings, run the plugins and find the themes.

        Only the window `translates`: what a command prints is the same in every language.
        """
        migrations.convert_text_files(paths)
        document = Document.load(paths, paths.settings)
        if translates:
            _use_stored_language(document, Languages())
        registry = Registry.load(paths, safe_mode=safe_mode)
        themes = ThemeLibrary.load(paths, registry.plugins)
        settings = Settings.load(registry, themes, document)
        arcade = cls(registry, themes, settings, translates=translates)
        arcade._follow_language()
        return arcade

    def reload_plugins(self) -> None:
        """Load the games and themes again, keeping any settings that are not stored yet."""
        document = self.settings.document
        if self._translates:
            _use_stored_language(document, self.registry.languages)
        self.registry = Registry.load(self.paths, safe_mode=self.registry.safe_mode)
        self.themes = ThemeLibrary.load(self.paths, self.registry.plugins)
        self.settings = Settings.load(self.registry, self.themes, document)
        self._language = ""
        self._follow_language()

    def store(self, changes: Changes) -> None:
        """Change some settings. If the disk refuses, they hold, and `retry` stores them later."""
        try:
            self.settings.change(changes)
        except TooNew as error:
            self._one_off_problems.append(f"{error}.")
        except UserError as error:
            self.unsaved = str(error)
        else:
            if not self.settings.document.unsaved:
                self.unsaved = ""
        self._follow_language()

    def set_theme(self, theme: str, game: LoadedGame | None = None) -> None:
        """Store the player's choice of a theme, for one game or else for everything."""
        self.forced_theme = None
        self.store({theme_path(game): theme})

    def step_text_size(self, by: int) -> None:
        """Make the text one step larger if `by` is positive, or else one step smaller."""
        step = TEXT_STEP if by > 0 else -TEXT_STEP
        size = GENERAL["text_size"].stepped(self.settings.get("text_size"), step)
        self.store({("text_size",): size})

    def retry(self) -> None:
        """Try again to store the settings, if that failed before."""
        if self.unsaved:
            self.store({})

    def theme(self, game: LoadedGame | None) -> Theme:
        """Return the theme in force for a game or, with no game, for the launcher's own screens."""
        return self.themes.get(self.forced_theme or self.settings.theme(game))

    def painter(self, game: LoadedGame) -> Painter:
        """Return a game's painter. Only the last is kept, since it holds all that it has drawn."""
        theme = self.theme(game)
        painter = self._painter
        if painter is None or painter.game is not game or painter.theme is not theme:
            painter = Painter(game, theme)
            self._painter = painter
        return painter

    def remove_theme(self, name: str) -> Path:
        """Remove a theme, reset each setting that chose it, and return where its file is kept."""
        name = self.themes.find(name)
        theme_paths = [theme_path(game) for game in (None, *self.registry.games.values())]
        resets = {path: None for path in theme_paths if self.settings.get(*path) == name}
        backup = self.themes.remove(name)
        self.settings.change(resets)
        return backup

    def refresh(self) -> bool:
        """Pick up themes and settings that have been edited, and return whether there were any."""
        if themes_changed := self.themes.refresh():
            self.settings.interpret()
        has_changed = self.settings.refresh() or themes_changed
        self._follow_language()
        return has_changed

    def new_problems(self) -> list[str]:
        """Return the problems with the player's files that this has not returned before."""
        lasting = [*self.registry.problems, *self.registry.hooks.problems, *self.settings.problems]
        problems = [problem for problem in lasting if problem not in self._reported_problems]
        problems += self.themes.problems + self._one_off_problems
        self._reported_problems = set(lasting)
        self.themes.problems = []
        self._one_off_problems = []
        return list(dict.fromkeys(problems))

    def _follow_language(self) -> None:
        """Switch to the language that the settings name, if it has changed."""
        language = self.settings.get("language")
        if not self._translates or language == self._language:
            return
        if self._language and self.registry.failed:
            self.reload_plugins()  # an error is worded as it is raised, so it must be raised again
        else:
            self._language = language
            self.registry.translate(language)


def _use_stored_language(settings: Document, languages: Languages) -> None:
    """Choose the language before plugins run, so that their faults are reported in it too."""
    language = Section.of_file(settings.data, "").get("language", normalize_name, SYSTEM)
    languages.use(language)
