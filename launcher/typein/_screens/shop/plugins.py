"""The Plugins page, which lists what is installed, and the dialog that manages one plugin."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from typein._base import toml
from typein._base.i18n import tr, untranslated
from typein._base.paths import VARIANT_FILE
from typein._base.safe_text import hide_passwords
from typein._plugins.plugin import Plugin
from typein._plugins.registry import Registry
from typein._screens.file_picker import FilePicker, export_file, write_and_report
from typein._screens.navigator import Navigator
from typein._screens.shop.installing import Installer
from typein._store.arcade import Arcade
from typein._store.my_games import removed_games
from typein._ui.dialogs import Dialog, Prompt, confirm
from typein._ui.node import Callback
from typein._ui.page import Page
from typein._ui.rows import Button, Row, gap
from typein._ui.screen import Ui

STATUS_INKS = {"ok": "ink", "disabled": "dim", "failed": "danger"}
# Translators: the state of a plugin.
STATUS_NAMES = {
    "ok": untranslated("ok"),
    "disabled": untranslated("disabled"),
    "failed": untranslated("failed"),
}
# Translators: where a plugin came from.
PLUGIN_KIND_NAMES = {
    "bundled": untranslated("built in"),
    "environment": untranslated("from pip"),
    "installed": untranslated("installed"),
    "variant": untranslated("variant"),
    "listing": untranslated("typed in"),
}


class PluginsPage(Page):
    """A page with a row for each plugin, under the ways to install another."""

    title = untranslated("Plugins")

    def __init__(self, ui: Ui, arcade: Arcade, installer: Installer, navigator: Navigator) -> None:
        super().__init__(ui)
        self._navigator = navigator
        self._arcade = arcade
        self._installer = installer

    def rows(self) -> Sequence[Row]:
        registry = self._arcade.registry
        rows = [
            Row(
                tr("+ Install from a file or folder…"),
                callback=self._pick_file,
                ink="good",
                help=tr("A game that someone has sent you, as a file of ours, a .zip or a .whl."),
            ),
            Row(
                tr("+ Install from the internet…"),
                callback=self._ask_source,
                ink="good",
                help=tr("By its web address, or its package name."),
            ),
            gap(),
        ]
        if registry.safe_mode:
            notice = tr("Safe mode: only the built-in plugins are loaded.")
            rows += [Row(notice, ink="accent"), gap()]
        rows += [self._plugin_row(plugin) for plugin in registry.plugins]
        for folder, title in removed_games(registry.paths).items():
            bring_back = partial(self._installer.bring_back, folder)
            rows.append(Row(title, tr("Bring it back"), callback=bring_back, ink="dim"))
        return rows

    def _plugin_row(self, plugin: Plugin) -> Row:
        contents = self._arcade.registry.describe_contents(plugin)
        facts = [contents, tr(PLUGIN_KIND_NAMES[plugin.kind]), tr(STATUS_NAMES[plugin.status])]
        return Row(
            f"{plugin.name} {plugin.version}",
            " · ".join(filter(None, facts)),
            callback=partial(self._navigator.open_plugin, plugin),
            help=plugin.error or tr("Source: {source}", source=hide_passwords(plugin.source)),
            ink=STATUS_INKS[plugin.status],
        )

    def _pick_file(self) -> None:
        title = tr("Install a plugin")
        suffixes = (VARIANT_FILE, ".toml", ".zip", ".whl", ".tar", ".tgz")
        FilePicker(self.ui, title, suffixes, self._install, tr("Install this folder")).open()

    def _ask_source(self) -> None:
        text = tr("Paste the address of its file or its page, or type its package name.")
        Prompt(self.ui, tr("Install a plugin"), text, tr("Source"), "", self._install).open()

    def _install(self, source: str | Path) -> None:
        self._installer.install_from(str(source))


class PluginDialog(Dialog):
    """A dialog that describes one plugin, with a button for all that can be done to it."""

    width = 400

    def __init__(
        self, ui: Ui, registry: Registry, installer: Installer, navigator: Navigator, plugin: Plugin
    ) -> None:
        super().__init__(ui, plugin.name)
        self._contents = registry.describe_contents(plugin)
        self._installer = installer
        self._navigator = navigator
        self._plugin = plugin

    def rows(self) -> Sequence[Row]:
        plugin = self._plugin
        rows = []
        if plugin.version:
            rows.append(Row(tr("Version: {version}", version=plugin.version)))
        if self._contents:
            rows.append(Row(tr("Offers: {things}", things=self._contents)))
        rows.append(Row(tr("Status: {status}", status=tr(STATUS_NAMES[plugin.status]))))
        rows.append(Row(tr("Source: {source}", source=hide_passwords(plugin.source))))
        if plugin.error:
            rows += [gap(), Row(tr("It did not load: {reason}", reason=plugin.error), ink="danger")]
        return rows

    def buttons(self) -> Sequence[Button]:
        buttons = [Button(tr("Close"), self.close)]
        for label, callback in self._actions():
            buttons.append(Button(label, self.after_closing(callback)))
        return buttons

    def _actions(self) -> Iterator[tuple[str, Callback]]:
        """Yield the label and the callback of each action that applies to this plugin."""
        plugin = self._plugin
        enable = partial(self._installer.switch, plugin, on=True)
        upgrade = partial(self._installer.upgrade, plugin)
        if plugin.kind == "listing" and plugin.path and plugin.status != "ok":
            yield tr("Listing"), partial(self._navigator.mend_listing, plugin.path)
        if plugin.foreign:
            yield tr("Reinstall"), upgrade
        if plugin.status == "disabled":
            yield tr("Enable"), enable
        if plugin.status == "failed" and not plugin.foreign:
            yield tr("Try again"), enable
        if plugin.status != "disabled" and not plugin.is_essential:
            yield tr("Disable"), partial(self._installer.switch, plugin, on=False)
        if plugin.kind == "installed" and not plugin.foreign:
            yield tr("Upgrade"), upgrade
        if plugin.kind == "variant":
            yield tr("Export"), self._export
        if plugin.path:
            yield tr("Remove"), self._ask_to_remove

    def _ask_to_remove(self) -> None:
        note = tr("Its saved games, scores and settings are kept.")
        remove = partial(self._installer.remove, self._plugin)
        confirm(self.ui, tr("Remove {name}?", name=self._plugin.name), note, tr("Remove"), remove)

    def _export(self) -> None:
        assert self._plugin.path
        data = toml.read_text(self._plugin.path).encode()
        file_name = self._plugin.name + VARIANT_FILE
        export_file(self.ui, file_name, lambda path: write_and_report(self.ui, path, data))
