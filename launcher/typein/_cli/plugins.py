"""`typein plugin`."""

import sys
from argparse import Namespace
from pathlib import Path

from typein._cli.output import progress, say, table, warn
from typein._files.errors import Refusal
from typein._files.inert import inert_line
from typein._games.registry import Registry
from typein._install import installer
from typein._install.delivery import deliver
from typein._install.job import Job
from typein._install.offers import install_text
from typein._install.scaffold import scaffold
from typein._install.source import Source, identify


def list_plugins(options: Namespace) -> None:
    registry = _registry(options)
    warn(registry.problems)
    fields = ("name", "version", "games", "status", "error")
    table([{key: getattr(one, key) for key in fields} for one in registry.plugins], options.json)


def install(options: Namespace) -> None:
    _install(options, identify(options.source), options.editable)


def upgrade(options: Namespace) -> None:
    plugin = _survey().plugin(options.name)
    _install(options, installer.upgrade_source(plugin), plugin.editable)


def remove(options: Namespace) -> None:
    registry = _survey()
    installer.remove(plugin := registry.plugin(options.name))
    registry.switch(plugin.name, on=True)
    say(f"Removed {plugin.name}")


def enable(options: Namespace) -> None:
    registry = _survey()
    registry.switch(registry.plugin(options.name).name, on=True)


def disable(options: Namespace) -> None:
    registry = _survey()
    registry.switch(registry.plugin(options.name).name, on=False)


def new(options: Namespace) -> None:
    registry = _registry(options)
    folder = scaffold(registry, options.name, options.extends and registry.game(options.extends))
    say(f"Wrote {folder.absolute()}. To play it:")
    say(f"  typein plugin install ./{folder} --editable\n  typein play {folder}")


def check(options: Namespace) -> None:
    from typein._check.conformance import check_game
    from typein._check.trial import load_folder
    from typein._draw.theme_library import ThemeLibrary

    registry, named = _survey(), options.game
    is_installed = any(named in (plugin.name, *plugin.games) for plugin in registry.plugins)
    if Path(named, "pyproject.toml").is_file() and not is_installed:
        registry, games = load_folder(Path(named))
    else:
        registry = _registry(options)
        games = [registry.game(named)]
    warn(registry.problems)
    for game in games:
        is_one_case = options.seed is not None or options.set
        only = (game.config.read_options(dict(options.set)), options.seed or 0)
        try:
            library = ThemeLibrary(registry.plugins)
            verdict = check_game(game, library, progress, only if is_one_case else None, named)
        finally:
            progress(1, 1)
        say(verdict)


def reporting_job() -> Job:
    return Job(lambda step: print(f"{inert_line(step)}...", file=sys.stderr))


def _install(options: Namespace, source: Source, editable: bool) -> None:
    if source.listed and source.warning is None:
        data = deliver(reporting_job(), source.listed)
        installed = install_text(source.listed, data, options.safe_mode)
    elif source.warning is None:
        installed = installer.install_variant(Path(source.where), options.safe_mode)
    else:
        if not options.yes:
            _ask(source.warning)
        installed = installer.install_code(reporting_job(), source, editable)
    warn(installed.problems)
    registry = _survey()
    for name in installed.plugins:
        registry.switch(name, on=True)
    say(f"Installed {', '.join(installed.plugins) or installed.theme}")


def _ask(warning: str) -> None:
    print(f"{inert_line(warning)}\nInstall it? [y/N] ", end="", file=sys.stderr, flush=True)
    if sys.stdin.readline().strip().lower() not in ("y", "yes"):
        raise Refusal("nothing was installed; answer y, or add --yes")


def _registry(options: Namespace) -> Registry:
    return Registry(safe_mode=options.safe_mode)


def _survey() -> Registry:
    """Plugins can be managed without running them, which is how one gets rid of a bad one."""
    return Registry(safe_mode=True)
