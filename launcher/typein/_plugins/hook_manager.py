"""The one pluggy manager through which the hooks of all plugins are called.

In pluggy, one hook that raises loses every result, and a result does not say whose it is. So each
function is registered through a guard, which catches its failure and records what it offered.
"""

import site
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import pluggy

from typein._api.hooks import HOOKS, OFFER_HOOKS, PROJECT, Hooks, hookimpl
from typein._base import disk, values
from typein._base.errors import UserError, unknown_choice
from typein._base.i18n import Translator, tr
from typein._base.paths import Paths, list_folder
from typein._plugins.guard import Guard
from typein._plugins.listing_plugin import listing_game
from typein._plugins.offers import Offer, after_wrapper, checked_copy, hand_over, offers_in
from typein._plugins.plugin import Plugin


@dataclass
class _Implementation:
    """One plugin's function for one hook."""

    plugin: Plugin
    hook: str
    marked: pluggy.HookImpl
    has_failed: bool = False

    @property
    def is_wrapper(self) -> bool:
        return self.marked.wrapper or self.marked.hookwrapper

    @property
    def is_working(self) -> bool:
        return self.plugin.status == "ok" and not self.has_failed


@dataclass
class _Call:
    """A call of one hook, with all that has been offered in it so far."""

    arguments: dict[str, object] = field(default_factory=dict)  # all but the folder
    offers: list[Offer] = field(default_factory=list)


class HookManager:
    """Imports plugins, and calls their hooks in such a way that each plugin fails alone."""

    def __init__(self, paths: Paths) -> None:
        self.problems: list[str] = []  # of the hooks that have failed in a round
        self._paths = paths
        self._manager = _PluginManager(PROJECT)
        self._manager.add_hookspecs(Hooks)
        self._plugins: list[Plugin] = []
        self._implementations: list[_Implementation] = []
        self._contributors: set[str] = set()  # the plugins that offer, wrap or listen to anything
        self._call = _Call()

    def add(self, plugin: Plugin) -> None:
        """Import a plugin and register its hooks. If that goes wrong, it is marked as failed."""
        try:
            with Guard(tr("Its code"), plugin.suspect):
                implementations = self._implementations_in(_import(plugin), plugin)
        except UserError as error:
            plugin.fail_to_load(error)
            return
        self._plugins.append(plugin)
        self._implementations += implementations
        for implementation in implementations:
            self._manager.register(SimpleNamespace(guarded=self._guarded(implementation)))
            if implementation.is_wrapper or implementation.hook not in OFFER_HOOKS:
                self._contributors.add(plugin.name)

    def wrapping_plugins(self) -> list[Plugin]:
        """Return the working plugins that may change what others offer."""
        return [
            implementation.plugin
            for implementation in self._implementations
            if implementation.is_working
            and implementation.is_wrapper
            and implementation.hook in OFFER_HOOKS
        ]

    def collect_offers(self) -> None:
        """Fill in each plugin's games, bots, themes and languages, as the wrappers leave them."""
        wrapper_count = len(self.wrapping_plugins())
        for plugin in self._plugins:
            plugin.withdraw_offers()
        for hook in OFFER_HOOKS:
            self._call = _Call()
            getattr(self._manager.hook, hook)()
            for offer in self._call.offers:
                if offer.owner.status == "ok":
                    hand_over(hook, offer)
        for plugin in self._plugins:
            if plugin.status == "ok" and plugin.name not in self._contributors:
                names = " or ".join(OFFER_HOOKS)
                plugin.fail_to_load(
                    tr("it offers nothing: mark {names} with @hookimpl", names=names)
                )
        if len(self.wrapping_plugins()) < wrapper_count:
            self.collect_offers()  # so that nothing stays of what a failed plugin has changed

    def is_implemented(self, hook: str) -> bool:
        return any(other.hook == hook and other.is_working for other in self._implementations)

    def announce(self, hook: str, **arguments: object) -> list[str]:
        """Call a hook that tells of an event, and return the sentences that plugins answer with."""
        self._call = _Call(arguments)
        # Each plugin has a folder of its own, so its guard fills that in.
        sentences = getattr(self._manager.hook, hook)(**arguments, folder=None)
        return [sentence for sentence in sentences if sentence]

    def _implementations_in(self, module: object, plugin: Plugin) -> list[_Implementation]:
        """Return a module's hooks. It is registered for a moment, so that pluggy checks them."""
        try:
            self._manager.register(module, plugin.name)
            callers = {hook.name: hook for hook in self._manager.get_hookcallers(module) or ()}
            implementations = [
                _Implementation(plugin, name, marked)
                for name, hook in callers.items()
                for marked in hook.get_hookimpls()
                if marked.plugin is module
            ]
        finally:
            self._manager.unregister(module, plugin.name)
        for implementation in implementations:
            if implementation.hook not in HOOKS and not implementation.marked.optionalhook:
                raise UserError(unknown_choice(implementation.hook, "{name} is not a hook", HOOKS))
        return [other for other in implementations if other.hook in HOOKS]

    def _guarded(self, implementation: _Implementation) -> Callable[[], object]:
        """Return the function that pluggy is to call in place of a plugin's own."""

        def call() -> object:
            return self._call_plain(implementation)

        def wrap() -> Generator[None, Any, None]:
            yield from self._call_wrapper(implementation)

        # Only a wrapper of the old style gets a `pluggy.Result`, and that can serve both styles.
        mark = hookimpl(
            specname=implementation.hook,
            hookwrapper=implementation.is_wrapper,
            tryfirst=implementation.marked.tryfirst,
            trylast=implementation.marked.trylast,
        )
        return mark(wrap) if implementation.is_wrapper else mark(call)

    def _call_plain(self, implementation: _Implementation) -> object:
        if not implementation.is_working:
            return None
        with self._guarding(implementation):
            result = self._run(implementation)
            if result is not None:
                result = checked_copy(implementation.hook, result)
                if offers := offers_in(implementation.hook, result, implementation.plugin):
                    self._call.offers += offers
                    self._contributors.add(implementation.plugin.name)
                return result
        return None

    def _call_wrapper(self, implementation: _Implementation) -> Generator[None, Any, None]:
        """Run a wrapper on a copy of the results. If it fails, they stay as they were."""
        hook = implementation.hook
        if implementation.is_working:
            with self._guarding(implementation):
                wrapper = self._run(implementation)
                _run_to_yield(wrapper, hook)
        outcome = yield
        if outcome.exception or not implementation.is_working:  # the exception is Ctrl+C
            return
        results = outcome.get_result()
        with self._guarding(implementation):
            outcome.force_result([checked_copy(hook, result) for result in results])
            returned = _run_to_end(wrapper, outcome, implementation)
            wrapped = [checked_copy(hook, result) for result in returned if result is not None]
            plugin = implementation.plugin
            offers = [offer for result in wrapped for offer in offers_in(hook, result, plugin)]
            self._call.offers = after_wrapper(self._call.offers, offers)
            results = wrapped
        outcome.force_result(results)

    def _run(self, implementation: _Implementation) -> Any:
        """Call a plugin's function with those of its hook's arguments that it asks for."""
        marked = implementation.marked
        arguments = dict(self._call.arguments)
        if arguments and "folder" in marked.argnames + marked.kwargnames:
            arguments["folder"] = self._make_folder(implementation.plugin)
        keywords = {name: arguments[name] for name in marked.kwargnames if name in arguments}
        return marked.function(*(arguments[name] for name in marked.argnames), **keywords)

    def _make_folder(self, plugin: Plugin) -> Path:
        folder = self._paths.plugin_data / values.identifier_for(plugin.name)
        self._paths.create_home()
        with disk.writing(folder):
            folder.mkdir(parents=True, exist_ok=True)
        return folder

    @contextmanager
    def _guarding(self, implementation: _Implementation) -> Iterator[None]:
        """Catch a hook's failure. While loading it costs the plugin, and in play only that hook."""
        plugin = implementation.plugin
        is_loading = implementation.hook in OFFER_HOOKS
        try:
            with Guard(tr("Its code") if is_loading else implementation.hook, plugin.suspect):
                yield
        except UserError as error:
            implementation.has_failed = True
            if is_loading:
                plugin.fail_to_load(error)
            else:
                self.problems.append(plugin.describe_problem(error))


class _PluginManager(pluggy.PluginManager):
    """A manager that does not inspect what every class and module has, which is slow."""

    def parse_hookimpl_opts(self, plugin: object, name: str) -> Any:
        return None if name.startswith("__") else super().parse_hookimpl_opts(plugin, name)


def _import(plugin: Plugin) -> object:
    """Return the module with a plugin's hooks. One with no module is given its hooks."""
    if plugin.entry is None:
        is_listing = plugin.kind == "listing"
        games = [listing_game(Path(plugin.source))] if is_listing else plugin.offered
        themes = plugin.themes
        return SimpleNamespace(
            typein_games=hookimpl(lambda: games or None),
            typein_themes=hookimpl(lambda: themes or None),
        )
    for root in plugin.roots:
        if list_folder(root, ".pth"):  # these may run code
            site.addsitedir(str(root))
    module = plugin.entry.load()
    if module_file := getattr(module, "__file__", None):
        plugin.translators = [Translator(module_file)]
    return module


def _run_to_yield(wrapper: Generator[None, Any, Any], hook: str) -> None:
    with suppress(StopIteration):
        next(wrapper)
        return
    raise UserError(tr("a wrapper of {hook} must yield exactly once", hook=hook))


def _run_to_end(
    wrapper: Generator[None, Any, Any], outcome: pluggy.Result[Any], implementation: _Implementation
) -> list[object]:
    """Resume a wrapper of either style, and return the results that it leaves."""
    hook = implementation.hook
    is_old_style = implementation.marked.hookwrapper
    with closing(wrapper):
        try:
            wrapper.send(outcome if is_old_style else outcome.get_result())
        except StopIteration as stop:
            results = outcome.get_result() if is_old_style else stop.value
        else:
            raise UserError(tr("a wrapper of {hook} must yield exactly once", hook=hook))
    if not isinstance(results, list | tuple):
        raise UserError(tr("a wrapper of {hook} must return the list of results", hook=hook))
    return list(results)
