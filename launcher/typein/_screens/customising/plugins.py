"""The Plugins screen: what is installed, and what can be done with each."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from typein._files import toml
from typein._files.product import VARIANT_FILE
from typein._games.plugin import Plugin
from typein._games.registry import Registry
from typein._install.source import identify
from typein._screens.customising.installing import Installer
from typein._screens.file_picker import FilePicker, export, write_and_tell
from typein._toolkit.dialog import Dialog
from typein._toolkit.dialogs import Prompt, confirm
from typein._toolkit.node import Callback
from typein._toolkit.page import Page
from typein._toolkit.rows import Button, Row, gap
from typein._toolkit.screen import Ui
from typein._user.arcade import Arcade

INKS = {"ok": "ink", "disabled": "dim", "failed": "danger"}
STATES = {"ok": "ok", "disabled": "disabled", "failed": "failed"}  # as they are shown
ORIGINS = {
    "bundled": "built in",
    "environment": "from pip",
    "installed": "installed",
    "variant": "variant",
}


class PluginsPage(Page):
    title = "Plugins"

    def __init__(self, ui: Ui, arcade: Arcade, installer: Installer) -> None:
        super().__init__(ui)
        self._arcade, self._installer = arcade, installer

    def rows(self) -> Sequence[Row]:
        registry = self._arcade.registry
        safe = [Row("Safe mode: only the built-in plugins are loaded.", ink="accent"), gap()]
        return [
            Row(
                "+ Install from a file or folder…",
                act=self._pick_file,
                ink="good",
                help="A game that someone has sent you, as a file of ours, a .zip or a .whl.",
            ),
            Row(
                "+ Install from the internet…",
                act=self._ask_source,
                ink="good",
                help="By its package name or its git address.",
            ),
            gap(),
            *(safe if registry.safe_mode else ()),
            *map(self._row, registry.plugins),
        ]

    def _row(self, plugin: Plugin) -> Row:
        offers = self._arcade.registry.offers(plugin)
        return Row(
            f"{plugin.name} {plugin.version}",
            " · ".join(filter(None, [offers, ORIGINS[plugin.kind], STATES[plugin.status]])),
            lambda: PluginDialog(self.ui, self._arcade.registry, self._installer, plugin).open(),
            help=plugin.error or f"Source: {plugin.source}",
            ink=INKS[plugin.status],
        )

    def _pick_file(self) -> None:
        title, suffixes = (
            "Install a plugin",
            (VARIANT_FILE, ".toml", ".zip", ".whl", ".tar", ".tgz"),
        )
        FilePicker(self.ui, title, suffixes, self._install, "Install this folder").open()

    def _ask_source(self) -> None:
        text = "Type or paste a package name, or the address of a git repository."
        Prompt(self.ui, "Install a plugin", text, "Source", "", self._install).open()

    def _install(self, source: str | Path) -> None:
        self._installer.install(identify(str(source)))


class PluginDialog(Dialog):
    width = 400

    def __init__(self, ui: Ui, registry: Registry, installer: Installer, plugin: Plugin) -> None:
        super().__init__(ui, plugin.name)
        self._offers, self._installer, self._plugin = registry.offers(plugin), installer, plugin

    def rows(self) -> Sequence[Row]:
        plugin = self._plugin
        facts = [
            plugin.version and f"Version: {plugin.version}",
            self._offers and f"Offers: {self._offers}",
            f"Status: {STATES[plugin.status]}",
            f"Source: {plugin.source}",
        ]
        rows = [Row(fact) for fact in facts if fact]
        if plugin.error:
            rows += [gap(), Row(f"It did not load: {plugin.error}", ink="danger")]
        return rows

    def buttons(self) -> Sequence[Button]:
        plugin, installer = self._plugin, self._installer
        enable, disable = (partial(installer.switch, plugin, on) for on in (True, False))
        upgrade = partial(installer.upgrade, plugin)
        offers: list[tuple[object, str, Callback]] = [
            (plugin.foreign, "Reinstall", upgrade),
            (plugin.status == "disabled", "Enable", enable),
            (plugin.status == "failed" and not plugin.foreign, "Try again", enable),
            (plugin.status != "disabled" and not plugin.is_essential, "Disable", disable),
            (plugin.kind == "installed" and not plugin.foreign, "Upgrade", upgrade),
            (plugin.kind == "variant", "Export", self._export),
            (plugin.path, "Remove", self._ask_to_remove),
        ]
        buttons = [Button(label, self.then(act)) for applies, label, act in offers if applies]
        return [Button("Close", self.close), *buttons]

    def _ask_to_remove(self) -> None:
        words = "Its saved games, scores and settings are kept."
        remove = partial(self._installer.remove, self._plugin)
        confirm(self.ui, f"Remove {self._plugin.name}?", words, "Remove", remove)

    def _export(self) -> None:
        assert self._plugin.path
        data = toml.read_text(self._plugin.path).encode()
        export(
            self.ui,
            self._plugin.name + VARIANT_FILE,
            lambda path: write_and_tell(self.ui, path, data),
        )
