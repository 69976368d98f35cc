"""Installing a plugin from the window: the warning, the progress and the outcome."""

import threading
from collections.abc import Callable
from pathlib import Path

from typein._files.errors import Refusal
from typein._games.plugin import Plugin
from typein._install import installer
from typein._install.installer import Installed
from typein._install.job import Job
from typein._install.source import Source
from typein._toolkit.dialogs import Progress, confirm, tell
from typein._toolkit.node import Callback
from typein._toolkit.screen import Ui
from typein._user.arcade import Arcade


class Installer:
    """Each change takes effect at once, with no restart."""

    def __init__(self, ui: Ui, arcade: Arcade, reload_plugins: Callback) -> None:
        self._ui, self._arcade, self._reload_plugins = ui, arcade, reload_plugins

    def install(self, source: Source, editable: bool = False) -> None:
        def begin() -> None:
            _Installing(self._ui, source, editable, self._finish).open()

        if source.warning:
            confirm(self._ui, "Do you trust it?", source.warning, "Install", begin)
        else:
            safe_mode = self._arcade.registry.safe_mode
            self._finish(installer.install_variant(Path(source.where), safe_mode))

    def upgrade(self, plugin: Plugin) -> None:
        self.install(installer.upgrade_source(plugin), plugin.editable)

    def switch(self, plugin: Plugin, on: bool) -> None:
        self._arcade.registry.switch(plugin.name, on)
        installer.forget(plugin)
        self._reload_plugins()

    def remove(self, plugin: Plugin) -> None:
        installer.remove(plugin)
        self.switch(plugin, on=True)  # nothing is held against a later plugin of this name

    def _finish(self, installed: Installed) -> None:
        for plugin in self._arcade.registry.plugins:
            if plugin.name in installed.plugins:
                installer.forget(plugin)
        for name in installed.plugins:
            self._arcade.registry.switch(name, on=True)
        self._reload_plugins()
        registry = self._arcade.registry
        offers = [registry.offers(registry.plugin(name)) or name for name in installed.plugins]
        ready = f"{', '.join(offers)}: ready for you in the arcade."
        tell(self._ui, "Installed", "\n\n".join([ready, *installed.problems]))


class _Installing(Progress):
    status = "Starting"

    def __init__(
        self, ui: Ui, source: Source, editable: bool, finish: Callable[[Installed], None]
    ) -> None:
        super().__init__(ui, "Installing")
        self._job, self._finish = Job(self._report), finish
        self._outcome: Installed | Exception | None = None
        threading.Thread(target=self._install, args=[source, editable]).start()

    def cancel(self) -> None:
        self.status = "Cancelling"
        self._job.cancel()

    def save_work(self) -> None:
        self.cancel()

    def advance(self) -> float | None:
        if self._outcome is None:
            return 0.05
        self.close()
        if isinstance(self._outcome, Installed):
            self._finish(self._outcome)
        elif isinstance(self._outcome, Refusal):
            tell(self.ui, "Not installed", str(self._outcome))
        else:
            raise self._outcome
        return None

    def _report(self, step: str) -> None:
        self.status = f"{step}…"

    def _install(self, source: Source, editable: bool) -> None:
        try:
            self._outcome = installer.install_code(self._job, source, editable)
        except Exception as error:  # raised again in the window's own thread
            self._outcome = error
