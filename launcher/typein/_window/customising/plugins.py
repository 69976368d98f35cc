"""The Plugins screen: what is installed, and adding, upgrading and removing it."""

from __future__ import annotations

import threading
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from typein._files import toml
from typein._files.errors import Refusal
from typein._games.plugin import Plugin
from typein._install import installer
from typein._install.installer import Installed
from typein._install.job import Job
from typein._install.source import ARCHIVES, Source, identify
from typein._window.dialogs import Dialog, Prompt, confirm
from typein._window.files import FilePicker, export, write_and_tell
from typein._window.page import Page
from typein._window.pen import Action
from typein._window.progress import Progress
from typein._window.rows import Button, Row, gap

if TYPE_CHECKING:
    from typein._window.app import App

INKS = {"ok": "ink", "disabled": "dim", "failed": "danger"}


class PluginsPage(Page):
    title = "Plugins"

    def rows(self) -> Sequence[Row]:
        catalog = self.app.arcade.catalog
        safe = [Row("Safe mode: only the built-in plugins are loaded.", ink="accent"), gap()]
        return [
            Row(
                "+ Install from a file or folder…",
                act=self._pick_file,
                ink="good",
                help="A game that someone has sent you: a .toml, .zip, .whl or .tar.gz file.",
            ),
            Row(
                "+ Install from the internet…",
                act=self._ask_source,
                ink="good",
                help="By its package name or its git address.",
            ),
            gap(),
            *safe * catalog.safe_mode,
            *map(self._row, catalog.plugins),
        ]

    def _row(self, plugin: Plugin) -> Row:
        offers = _offers(self.app, plugin)
        return Row(
            f"{plugin.name} {plugin.version}",
            " · ".join(filter(None, [offers, _origin(plugin), plugin.status])),
            PluginDialog(self.app, plugin).open,
            help=plugin.error or f"Source: {plugin.source}",
            ink=INKS[plugin.status],
        )

    def _pick_file(self) -> None:
        suffixes = (".toml", *ARCHIVES)
        FilePicker(
            self.app,
            "Install a plugin",
            suffixes,
            lambda path: install(self.app, identify(str(path))),
            "Install this folder",
        ).open()

    def _ask_source(self) -> None:
        text = "Type or paste a package name, or the address of a git repository."
        Prompt(
            self.app,
            "Install a plugin",
            text,
            "Source",
            "",
            lambda text: install(self.app, identify(text)),
        ).open()


class PluginDialog(Dialog):
    width = 400

    def __init__(self, app: App, plugin: Plugin) -> None:
        super().__init__(app, plugin.name)
        self._plugin = plugin

    def rows(self) -> Sequence[Row]:
        plugin = self._plugin
        facts = {
            "Version": plugin.version,
            "Offers": _offers(self.app, plugin),
            "Status": plugin.status,
        }
        return [
            *(Row(f"{label}: {value}") for label, value in facts.items() if value),
            Row(f"Source: {plugin.source}"),
            *[gap(), Row(f"It did not load: {plugin.error}", ink="danger")] * bool(plugin.error),
        ]

    def buttons(self) -> Sequence[Button]:
        plugin, enable = self._plugin, partial(self._switch, True)
        offers: list[tuple[object, str, Action]] = [
            (plugin.status == "disabled", "Enable", enable),
            (plugin.status == "failed", "Try again", enable),
            (plugin.status != "disabled" and not plugin.is_essential, "Disable", self._disable),
            (plugin.kind == "installed", "Upgrade", self._upgrade),
            (plugin.kind == "variant", "Export", self._export),
            (plugin.path, "Remove", self._ask_to_remove),
        ]
        buttons = [Button(label, self.then(act)) for applies, label, act in offers if applies]
        return [Button("Close", self.close), *buttons]

    def _disable(self) -> None:
        self._switch(False)

    def _upgrade(self) -> None:
        install(self.app, installer.upgrade_source(self._plugin), self._plugin.editable)

    def _ask_to_remove(self) -> None:
        text = "Its saved games, scores and settings are kept."
        confirm(self.app, f"Remove {self._plugin.name}?", text, "Remove", self._remove)

    def _switch(self, on: bool) -> None:
        self.app.arcade.catalog.switch(self._plugin.name, on)
        installer.forget(self._plugin)
        self.app.reload_plugins()

    def _export(self) -> None:
        assert self._plugin.path
        data = toml.read_text(self._plugin.path).encode()
        export(self.app, self._plugin.path.name, lambda path: write_and_tell(self.app, path, data))

    def _remove(self) -> None:
        installer.remove(self._plugin)
        self._switch(True)  # nothing is held against a later plugin of this name


def install(app: App, source: Source, editable: bool = False) -> None:
    if source.warning is None:
        _finish(app, installer.install_variant(Path(source.where), app.arcade.catalog.safe_mode))
    else:
        confirm(
            app,
            "Do you trust it?",
            source.warning,
            "Install",
            lambda: _Installing(app, source, editable).open(),
        )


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
    for plugin in app.arcade.catalog.plugins:
        if plugin.name in installed.plugins:
            installer.forget(plugin)
    for name in installed.plugins:
        app.arcade.catalog.switch(name, on=True)
    app.reload_plugins()
    offers = [_offers(app, app.arcade.catalog.plugin(name)) or name for name in installed.plugins]
    app.tell("Installed", f"{', '.join(offers)}: ready for you in the arcade.")


def _offers(app: App, plugin: Plugin) -> str:
    titles = [app.arcade.catalog.games[game].title for game in plugin.games]
    themes = f"{len(plugin.themes)} theme{'s' * (len(plugin.themes) > 1)}"
    return ", ".join(titles + [themes] * bool(plugin.themes))


def _origin(plugin: Plugin) -> str:
    return {"bundled": "built in", "environment": "from pip"}.get(plugin.kind, plugin.kind)
