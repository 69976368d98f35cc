"""The `typein plugin` commands, which manage plugins and start new ones."""

from argparse import Namespace

from typein._base.errors import UserError
from typein._base.safe_text import sanitize_line
from typein._cli.arguments import load_registry, load_themes, look_up, reporting_job, survey_plugins
from typein._cli.output import confirm, say, table, warn
from typein._install import installer
from typein._install.file_kinds import (
    CodePlugin,
    Installable,
    ThemeFile,
    ThemePack,
    Variant,
    wrong_kind,
)
from typein._install.installer import InstallResult
from typein._install.no_code import install_theme, install_variant
from typein._install.packing import install_extras
from typein._install.receipts import NeedsConsent
from typein._install.scaffold import scaffold
from typein._install.theme_packs import install_theme_pack
from typein._play.pack import Extras
from typein._store.arcade import Arcade

NOT_INSTALLED = "nothing was installed"


def list_plugins(args: Namespace) -> None:
    registry = load_registry(args)
    warn(registry.problems)
    fields = ("name", "version", "games", "status", "error")
    rows = [{field: getattr(plugin, field) for field in fields} for plugin in registry.plugins]
    table(rows, args.json)


def install(args: Namespace) -> None:
    _install(args, args.source, args.editable)


def upgrade(args: Namespace) -> None:
    plugin = survey_plugins(args).plugin(args.name)
    _install(args, installer.upgrade_source(plugin), plugin.editable)


def remove(args: Namespace) -> None:
    registry = survey_plugins(args)
    plugin = registry.plugin(args.name)
    installer.remove(plugin, registry)
    registry.switch(plugin.name, on=True)
    say(f"Removed {plugin.name}")


def enable(args: Namespace) -> None:
    registry = survey_plugins(args)
    registry.switch(registry.plugin(args.name).name, on=True)


def disable(args: Namespace) -> None:
    registry = survey_plugins(args)
    registry.switch(registry.plugin(args.name).name, on=False)


def new(args: Namespace) -> None:
    registry = load_registry(args)
    parent = registry.game(args.extends) if args.extends else None
    folder = scaffold(registry, args.name, parent)
    say(f"Wrote {folder.absolute()}. To play it:")
    say(f"  typein plugin install ./{folder} --editable\n  typein play {folder}")


def _install(args: Namespace, source: str, editable: bool) -> None:
    item = look_up(args.paths, source, survey_plugins(args).games, packages=True)
    if not isinstance(item, Installable):
        raise wrong_kind(item, source)
    if isinstance(item, CodePlugin) and not (args.yes or item.origin.is_built_in):
        confirm(f"{sanitize_line(item.warning)}\nInstall it?", "--yes", NOT_INSTALLED)
    try:
        installed = _install_item(item, args, editable, args.replace)
    except NeedsConsent as question:
        if args.yes:  # nobody is there to answer
            raise UserError(f"{question} To replace it, add --replace") from None
        confirm(f"{sanitize_line(str(question))}\nReplace it?", "--replace", NOT_INSTALLED)
        installed = _install_item(item, args, editable, may_replace=True)
    warn(installed.problems)
    installed.enable(survey_plugins(args))
    if isinstance(item, Variant) and item.pack.extras:
        _install_extras(args, item, installed.plugins[0])
    say(f"Installed {', '.join(installed.plugins) or installed.theme}")


def _install_item(
    item: Installable, args: Namespace, editable: bool, may_replace: bool
) -> InstallResult:
    match item:
        case Variant():
            return install_variant(args.paths, item, args.safe_mode, may_replace)
        case ThemeFile():
            return install_theme(item, load_themes(args), may_replace)
        case ThemePack():
            return install_theme_pack(load_registry(args), item, may_replace)
        case CodePlugin():
            return installer.install_code(reporting_job(), args.paths, item, editable, may_replace)


def _install_extras(args: Namespace, variant: Variant, plugin: str) -> None:
    arcade = Arcade.load(args.paths, args.safe_mode)
    extras = Extras.of(theme=not args.without_theme, keys=args.with_keys)
    warn(install_extras(arcade, plugin, variant, extras))
    if arcade.unsaved:
        raise UserError(arcade.unsaved)
    if Extras.KEYS in variant.pack.extras and not args.with_keys:
        warn(["it came with keys, which were left out; to take them, add --with-keys"])
