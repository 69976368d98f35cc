"""Installing a plugin from the window: the warning, the progress and the outcome."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from typein._games.plugin import Plugin
from typein._install import installer
from typein._install.delivery import deliver
from typein._install.installer import Installed
from typein._install.offers import install_text
from typein._install.source import Source
from typein._language.words import tr
from typein._screens.customising.working import Working
from typein._toolkit.dialogs import confirm, tell
from typein._toolkit.node import Callback
from typein._toolkit.screen import Ui
from typein._user.arcade import Arcade


class Installer:
    """Each change takes effect at once, with no restart."""

    def __init__(self, ui: Ui, arcade: Arcade, reload_plugins: Callback) -> None:
        self._ui, self._arcade, self._reload_plugins = ui, arcade, reload_plugins

    def install(
        self,
        source: Source,
        editable: bool = False,
        then: Callable[[Installed], object] | None = None,
    ) -> None:
        """`then` takes the place of the message that it is installed."""
        safe_mode = self._arcade.registry.safe_mode
        titles = tr("Installing"), tr("Not installed")

        def finish(installed: Installed) -> None:
            self._take_up(installed)
            (then or self._announce)(installed)

        if source.warning:
            work = partial(installer.install_code, source=source, editable=editable)
            confirm(
                self._ui,
                tr("Do you trust it?"),
                source.warning,
                tr("Install"),
                lambda: Working(self._ui, *titles, work, finish).open(),
            )
        elif listed := source.listed:

            def unpack(data: bytes) -> None:
                finish(install_text(listed, data, safe_mode))

            Working(self._ui, *titles, partial(deliver, listed=listed), unpack).open()
        else:
            finish(installer.install_variant(Path(source.where), safe_mode))

    def upgrade(self, plugin: Plugin) -> None:
        self.install(installer.upgrade_source(plugin), plugin.editable)

    def switch(self, plugin: Plugin, on: bool) -> None:
        self._arcade.registry.switch(plugin.name, on)
        installer.forget(plugin)
        self._reload_plugins()

    def remove(self, plugin: Plugin) -> None:
        installer.remove(plugin)
        self.switch(plugin, on=True)  # nothing is held against a later plugin of this name

    def _take_up(self, installed: Installed) -> None:
        for plugin in self._arcade.registry.plugins:
            if plugin.name in installed.plugins:
                installer.forget(plugin)
        for name in installed.plugins:
            self._arcade.registry.switch(name, on=True)
        self._reload_plugins()

    def _announce(self, installed: Installed) -> None:
        registry = self._arcade.registry
        offers = [registry.offers(registry.plugin(name)) or name for name in installed.plugins]
        ready = tr(
            "{things}: ready for you in the arcade.", things=", ".join(offers) or installed.theme
        )
        tell(self._ui, tr("Installed"), "\n\n".join([ready, *installed.problems]))
