"""Installing a plugin from the window: the warning, the progress and the outcome."""

from __future__ import annotations

import threading
from pathlib import Path
from typing import TYPE_CHECKING

from typein._files.errors import Refusal
from typein._install import installer
from typein._install.installer import Installed
from typein._install.job import Job
from typein._install.source import Source
from typein._window.dialogs import confirm
from typein._window.progress import Progress

if TYPE_CHECKING:
    from typein._window.app import App


def install(app: App, source: Source, editable: bool = False) -> None:
    def begin() -> None:
        _Installing(app, source, editable).open()

    if source.warning:
        confirm(app, "Do you trust it?", source.warning, "Install", begin)
    else:
        _finish(app, installer.install_variant(Path(source.where), app.arcade.registry.safe_mode))


class _Installing(Progress):
    status = "Starting"

    def __init__(self, app: App, source: Source, editable: bool) -> None:
        super().__init__(app, "Installing")
        self._job = Job(self._report)
        self._outcome: Installed | Exception | None = None
        self._thread = threading.Thread(target=self._install, args=[source, editable])
        self._thread.start()

    def cancel(self) -> None:
        self.status = "Cancelling"
        self._job.cancel()

    def covered(self) -> None:
        if self.app.closed:
            self._job.cancel()

    def advance(self) -> float | None:
        if self._outcome is None:
            return 0.05
        self.close()
        if isinstance(self._outcome, Installed):
            _finish(self.app, self._outcome)
        elif isinstance(self._outcome, Refusal):
            self.app.tell("Not installed", str(self._outcome))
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


def _finish(app: App, installed: Installed) -> None:
    for plugin in app.arcade.registry.plugins:
        if plugin.name in installed.plugins:
            installer.forget(plugin)
    for name in installed.plugins:
        app.arcade.registry.switch(name, on=True)
    app.reload_plugins()
    registry = app.arcade.registry
    offers = [registry.offers(registry.plugin(name)) or name for name in installed.plugins]
    app.tell("Installed", f"{', '.join(offers)}: ready for you in the arcade.")
