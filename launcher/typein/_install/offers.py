"""Installing what a catalogue offers, and telling what the player has of it already."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from typein._draw.theme_library import ThemeLibrary
from typein._files.errors import Refusal
from typein._games.plugin import Plugin
from typein._games.registry import Registry
from typein._install.delivery import refuse_impostor
from typein._install.installer import Installed, install_variant
from typein._install.shelf import Listed, Shelf
from typein._install.stand_in import as_file
from typein._install.stock import describe_text
from typein._language.words import tr


class Standing(NamedTuple):
    is_installed: bool
    is_from_here: bool  # and not something else of the same name
    has_update: bool
    plugin: Plugin | None  # a theme without code is none


class Holdings:
    def __init__(
        self, registry: Registry, themes: ThemeLibrary, digests: Mapping[str, str]
    ) -> None:
        self._plugins = {one.name: one for one in registry.plugins if one.kind != "bundled"}
        self._themes, self._digests = set(filter(themes.is_users, themes.files)), digests

    def standing(self, listed: Listed) -> Standing:
        offer, digest = listed.offer, self._digests.get(listed.source)
        if offer.kind == "theme" and not offer.has_code:
            plugin, is_installed = None, offer.name in self._themes
        else:
            plugin = self._plugins.get(offer.name)
            is_installed = plugin is not None
        is_replaced = plugin and plugin.kind != "variant" and plugin.source != listed.source
        is_from_here = is_installed and digest is not None and not is_replaced
        return Standing(is_installed, is_from_here, is_from_here and digest != offer.sha256, plugin)


def install_text(listed: Listed, data: bytes, safe_mode: bool) -> Installed:
    """A variant or a theme. It tries games out, so only the main thread may call it."""
    offer = listed.offer
    with as_file(data, f"{offer.name}.toml", offer.title) as file:
        installed = _install_file(listed, file, safe_mode)
    Shelf().note_installed(listed)
    problems = [problem.replace(str(file), offer.title) for problem in installed.problems]
    return installed._replace(problems=problems)


def _install_file(listed: Listed, file: Path, safe_mode: bool) -> Installed:
    found = describe_text(file)
    refuse_impostor(listed, found.name)
    if (found.kind == "theme") != (listed.offer.kind == "theme"):
        raise Refusal(
            tr("{file}: is not the kind of thing that its catalogue says it is", file=file)
        )
    if found.kind == "variant":
        return install_variant(file, safe_mode)
    name, problems = ThemeLibrary(Registry(safe_mode=safe_mode).plugins).install(file)
    return Installed([], problems, name)
