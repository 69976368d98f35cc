"""Installing from the window: the questions, the progress and the outcome."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from typein._base.errors import UserError
from typein._base.i18n import tr
from typein._install import installer
from typein._install.addresses import fetch
from typein._install.catalogue_store import CatalogueStore, ListedOffer, fetch_offer
from typein._install.classify import classify
from typein._install.file_kinds import (
    CatalogueEntry,
    CodePlugin,
    FetchedFile,
    Installable,
    Openable,
    ThemePack,
    Variant,
    WebAddress,
    wrong_kind,
)
from typein._install.installer import InstallResult
from typein._install.job import Job
from typein._install.no_code import install_theme, install_variant
from typein._install.packing import install_extras, theme_title
from typein._install.receipts import NeedsConsent
from typein._install.theme_packs import install_theme_pack
from typein._play.pack import Extras, Pack
from typein._plugins.loaded_game import LoadedGame
from typein._plugins.plugin import Plugin
from typein._plugins.registry import Registry
from typein._screens.navigator import Navigator
from typein._screens.sharing import ExtrasDialog
from typein._screens.shop.job_dialog import JobDialog
from typein._store import my_games
from typein._store.arcade import Arcade
from typein._ui.dialogs import confirm, show_message
from typein._ui.rows import Button
from typein._ui.screen import Ui

OnInstalled = Callable[[InstallResult], object]


def parent_of(variant: Variant, registry: Registry) -> LoadedGame:
    """Return the game that a variant extends, or raise UserError if the player lacks it."""
    if variant.extends not in registry.games:
        raise UserError(
            tr(
                "{title} is a variant of the game '{game}', which you do not "
                "have. Look for it under Get more games.",
                title=variant.title,
                game=variant.extends,
            )
        )
    return registry.games[variant.extends]


def describe_variant(parent: LoadedGame) -> str:
    return tr(
        "This is a variant of {game}. It holds no program code, so it is safe to install.",
        game=parent.title,
    )


class _PackQuestion(ExtrasDialog):
    """A question that remembers which pack it is about."""

    pack: Pack


class Installer:
    """The window's way to install, switch and remove plugins. No change needs a restart."""

    def __init__(self, ui: Ui, arcade: Arcade, navigator: Navigator) -> None:
        self._ui = ui
        self._arcade = arcade
        self._navigator = navigator

    def install_from(self, source: str, editable: bool = False) -> None:
        """Install whatever is at a path or an address, or the package of this name."""

        def install(item: Openable) -> None:
            if not isinstance(item, Installable):
                raise wrong_kind(item, source)
            self.install(item, self.announce, editable)

        item = classify(source, self._arcade.registry.games, packages=True)
        if isinstance(item, WebAddress | CatalogueEntry):
            self.fetch(item, install)
        else:
            install(item)

    def fetch(
        self,
        remote: WebAddress | CatalogueEntry | ListedOffer,
        on_fetched: Callable[[Openable], object],
    ) -> None:
        """Fetch something behind a progress bar, and pass on whatever it turns out to be."""

        def work(job: Job) -> FetchedFile | Installable:
            match remote:
                case WebAddress():
                    return fetch(job, remote)
                case CatalogueEntry():
                    return fetch_offer(job, CatalogueStore.load(self._arcade.paths).find(remote))
                case ListedOffer():
                    return fetch_offer(job, remote)

        def on_done(fetched: FetchedFile | Installable) -> None:
            if isinstance(fetched, FetchedFile):
                on_fetched(classify(fetched, self._arcade.registry.games))
            else:
                on_fetched(fetched)

        JobDialog(self._ui, tr("Fetching"), tr("Not installed"), work, on_done).open()

    def install(self, item: Installable, on_installed: OnInstalled, editable: bool = False) -> None:
        """Install an item, after asking about other people's code, or about a variant's extras."""
        start = partial(self._start, item, on_installed, editable, may_replace=False)
        if isinstance(item, CodePlugin) and not item.origin.is_built_in:
            confirm(self._ui, tr("Do you trust it?"), item.warning, tr("Install"), start)
        elif isinstance(item, Variant) and item.pack.extras:
            self._ask_for_extras(item, on_installed)
        else:
            start()

    def install_to_play(self, variant: Variant, play: Callable[[LoadedGame], object]) -> None:
        """Install a variant that a friend has offered, and go on with its game if that loads."""

        def on_installed(result: InstallResult) -> None:
            if games := self._arcade.registry.games_of(result.plugins[0]):
                play(games[0])
            else:
                self.announce(result)

        self.install(variant, on_installed)

    def announce(self, result: InstallResult) -> None:
        """Tell the player what has been installed, and any problems with it."""
        registry = self._arcade.registry
        titles = [
            registry.describe_contents(registry.plugin(name)) or name for name in result.plugins
        ]
        if result.theme:
            titles.append(tr(self._arcade.themes.get(result.theme).title))
        ready = tr("{things}: ready for you in the arcade.", things=", ".join(titles))
        show_message(self._ui, tr("Installed"), "\n\n".join([ready, *result.problems]))

    def upgrade(self, plugin: Plugin) -> None:
        self.install_from(installer.upgrade_source(plugin), plugin.editable)

    def switch(self, plugin: Plugin, on: bool) -> None:
        """Enable or disable a plugin."""
        self._arcade.registry.switch(plugin.name, on)
        installer.unload_modules(plugin)
        self._navigator.reload_plugins()

    def remove(self, plugin: Plugin) -> None:
        installer.remove(plugin, self._arcade.registry)
        self._arcade.settings.refresh()  # a variant passes its theme and keys on to its children
        self.switch(plugin, on=True)  # so that a later plugin of this name is not disabled

    def bring_back(self, folder: Path) -> None:
        """Load a game of the player's own again, from the folder in which it was put aside."""
        my_games.bring_back(folder)
        self._navigator.reload_plugins()

    def _ask_for_extras(self, variant: Variant, on_installed: OnInstalled) -> None:
        """Show what came with a variant, and install it with as much as the player chooses."""
        arcade = self._arcade
        pack = variant.pack
        parent = parent_of(variant, arcade.registry)
        if any(
            isinstance(screen, _PackQuestion) and screen.pack == pack for screen in self._ui.screens
        ):
            return  # it was pasted or dropped twice

        def add_extras(result: InstallResult) -> None:
            problems = install_extras(arcade, result.plugins[0], variant, question.chosen)
            on_installed(result)
            if problems:
                show_message(self._ui, variant.title, "\n\n".join(problems))

        start = partial(self._start, variant, add_extras, editable=False, may_replace=False)
        answers = Button(tr("Install"), start, "y"), Button(tr("Cancel"), letter="n")
        text = describe_variant(parent)
        question = _PackQuestion(self._ui, variant.title, text, Extras.THEME, *answers)
        question.pack = pack
        if Extras.THEME in pack.extras:
            try:
                question.offer_theme(theme_title(arcade.themes, variant))
            except UserError as error:
                question.chosen = Extras.NONE
                question.text += "\n\n" + tr("Its theme cannot be used: {reason}", reason=error)
        if Extras.KEYS in pack.extras:
            question.offer_keys(parent, pack.keys, pack.buttons)
        question.open()

    def _start(
        self, item: Installable, on_installed: OnInstalled, editable: bool, may_replace: bool
    ) -> None:
        """Install an item. If that would replace something of the player's, ask and start again."""
        arcade = self._arcade

        def on_done(result: InstallResult) -> None:
            self._activate(result)
            on_installed(result)

        def ask_to_replace(question: NeedsConsent) -> None:
            again = partial(self._start, item, on_installed, editable, may_replace=True)
            confirm(self._ui, tr("Replace it?"), str(question), tr("Replace"), again)

        if isinstance(item, CodePlugin):

            def work(job: Job) -> InstallResult:
                return installer.install_code(job, arcade.paths, item, editable, may_replace)

            title = tr("Installing")
            JobDialog(self._ui, title, tr("Not installed"), work, on_done, ask_to_replace).open()
            return
        try:
            if isinstance(item, Variant):
                result = install_variant(arcade.paths, item, arcade.registry.safe_mode, may_replace)
            elif isinstance(item, ThemePack):
                result = install_theme_pack(arcade.registry, item, may_replace)
            else:
                result = install_theme(item, arcade.themes, may_replace)
        except NeedsConsent as question:
            ask_to_replace(question)
        else:
            on_done(result)

    def _activate(self, result: InstallResult) -> None:
        """Bring what has been installed into the running arcade."""
        if not result.plugins:
            self._arcade.settings.interpret()  # which now knows one more theme
            return
        for plugin in self._arcade.registry.plugins:
            if plugin.name in result.plugins:
                installer.unload_modules(plugin)
        result.enable(self._arcade.registry)
        self._navigator.reload_plugins()
