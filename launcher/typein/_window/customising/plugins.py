"""The Plugins screen: what is installed, and what can be done with each."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from typein._files import toml
from typein._games.plugin import Plugin
from typein._install import installer
from typein._install.source import identify
from typein._window.customising.installing import install
from typein._window.dialogs import Dialog, Prompt, confirm
from typein._window.files import FilePicker, export, write_and_tell
from typein._window.page import Page
from typein._window.pen import Action
from typein._window.rows import Button, Row, gap

if TYPE_CHECKING:
    from typein._window.app import App

INKS = {"ok": "ink", "disabled": "dim", "failed": "danger"}


class PluginsPage(Page):
    title = "Plugins"

    def rows(self) -> Sequence[Row]:
        registry = self.app.arcade.registry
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
            *safe * registry.safe_mode,
            *map(self._row, registry.plugins),
        ]

    def _row(self, plugin: Plugin) -> Row:
        offers = self.app.arcade.registry.offers(plugin)
        return Row(
            f"{plugin.name} {plugin.version}",
            " · ".join(filter(None, [offers, _origin(plugin), plugin.status])),
            PluginDialog(self.app, plugin).open,
            help=plugin.error or f"Source: {plugin.source}",
            ink=INKS[plugin.status],
        )

    def _pick_file(self) -> None:
        title, suffixes = "Install a plugin", (".toml", ".zip", ".whl", ".tar", ".tgz")
        FilePicker(self.app, title, suffixes, self._install, "Install this folder").open()

    def _ask_source(self) -> None:
        text = "Type or paste a package name, or the address of a git repository."
        Prompt(self.app, "Install a plugin", text, "Source", "", self._install).open()

    def _install(self, source: str | Path) -> None:
        install(self.app, identify(str(source)))


class PluginDialog(Dialog):
    width = 400

    def __init__(self, app: App, plugin: Plugin) -> None:
        super().__init__(app, plugin.name)
        self._plugin = plugin

    def rows(self) -> Sequence[Row]:
        plugin = self._plugin
        facts = {
            "Version": plugin.version,
            "Offers": self.app.arcade.registry.offers(plugin),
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
            (plugin.foreign, "Reinstall", self._upgrade),
            (plugin.status == "disabled", "Enable", enable),
            (plugin.status == "failed" and not plugin.foreign, "Try again", enable),
            (plugin.status != "disabled" and not plugin.is_essential, "Disable", self._disable),
            (plugin.kind == "installed" and not plugin.foreign, "Upgrade", self._upgrade),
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
        self.app.arcade.registry.switch(self._plugin.name, on)
        installer.forget(self._plugin)
        self.app.reload_plugins()

    def _export(self) -> None:
        assert self._plugin.path
        data = toml.read_text(self._plugin.path).encode()
        export(self.app, self._plugin.path.name, lambda path: write_and_tell(self.app, path, data))

    def _remove(self) -> None:
        installer.remove(self._plugin)
        self._switch(True)  # nothing is held against a later plugin of this name


def _origin(plugin: Plugin) -> str:
    return {"bundled": "built in", "environment": "from pip"}.get(plugin.kind, plugin.kind)
