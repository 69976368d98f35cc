"""Saving a listing as a game of the player's own, with a card and scores.

One with no Python becomes a variant. Any other is a folder in `my-games`. Scores and saves hold
only for the code that made them, so a game whose Python changes is given a new id.
"""

import os
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir
from typing import NamedTuple

from typein._base import disk, toml_editing, values
from typein._base.errors import UserError
from typein._base.i18n import tr
from typein._base.paths import Paths, list_folder
from typein._plugins.assembly import build_on
from typein._plugins.discovery import variant_plugin
from typein._plugins.listing_pages import Pages, has_python, has_same_code
from typein._plugins.listing_plugin import CONFIG, RULES
from typein._plugins.loaded_game import LoadedGame
from typein._plugins.registry import Registry
from typein._store import variants
from typein._store.arcade import Arcade


class SavePlan(NamedTuple):
    """What saving a listing under a title will do."""

    pages: Pages  # with their new id and title
    game_id: str
    title: str
    is_variant: bool
    replaced: LoadedGame | None  # the player's own game that has this title now
    mended: Path | None  # the folder of the saved game that these pages are from, if it fails

    @property
    def keeps_records(self) -> bool:
        return self.replaced is not None and self.replaced.id == self.game_id


def plan_save(registry: Registry, pages: Pages, typed_title: str) -> SavePlan:
    """Return how a listing that runs is to be saved, or raise UserError if the title won't do."""
    title = values.single_line(typed_title)
    by_title = {game.title.casefold(): game for game in registry.games.values()}
    replaced = by_title.get(title.casefold())
    if not (replaced and registry.is_own(replaced)):
        replaced = None
        variants.checked_title(registry, title)
    is_variant = not has_python(pages, registry.games) and _works_as_variant(registry, pages)
    mended = _unloaded_source(registry, pages)
    if replaced and _has_same_python(registry, replaced, pages, is_variant):
        game_id = replaced.id
    elif mended and not is_variant and _can_keep_id(registry, mended, pages):
        game_id = mended.name
    elif is_variant:
        game_id = variants.choose_id(registry, title)
    else:  # a friend may well have a game of the same title, and must be able to install this too
        game_id = f"{values.identifier_for(title)}-{os.urandom(3).hex()}"
    languages = pages.parse_config().table("translations").data
    changes = {("id",): game_id, **variants.title_changes(languages, title)}
    pages = pages._replace(config=toml_editing.edited_text(pages.config, changes))
    plan = SavePlan(pages, game_id, title, is_variant, replaced, mended)
    _refuse_if_built_on(registry, plan)
    return plan


def save(arcade: Arcade, plan: SavePlan) -> None:
    """Write the game, and keep aside whatever it replaces. The plugins must then be reloaded."""
    paths = arcade.paths
    paths.create_home()
    config = plan.pages.config.encode(errors="replace")
    old_path = arcade.registry.plugin(plan.replaced.plugin).path if plan.replaced else None
    if plan.is_variant:
        new_file = paths.variants / f"{plan.game_id}.toml"
        disk.write_keeping_old(old_path if old_path and plan.keeps_records else new_file, config)
    else:
        folder = old_path if old_path and plan.keeps_records else paths.my_games / plan.game_id
        disk.write_keeping_old(folder / RULES, plan.pages.rules.encode(errors="replace"))
        disk.write_keeping_old(folder / CONFIG, config)  # last, since a game is found by this
    if old_path and not plan.keeps_records:
        disk.move_aside(old_path, "removed")
    if plan.mended and plan.mended.name != plan.game_id:
        disk.move_aside(plan.mended, "removed")


def removed_games(paths: Paths) -> dict[Path, str]:
    """Return the title of each game that was removed or replaced, by the folder that keeps it."""
    titles = {}
    for folder in list_folder(paths.my_games):
        if folder.suffix.startswith(".removed-") and not folder.with_suffix("").exists():
            titles[folder] = folder.stem
            with suppress(UserError):
                config = Pages.read(folder).parse_config()
                titles[folder] = config.get("title", values.single_line, folder.stem)
    return titles


def bring_back(folder: Path) -> None:
    """Put a removed game back under its own id. The plugins must then be reloaded."""
    with disk.writing(folder):
        disk.rename(folder, folder.with_suffix(""))


def forget_outdated_choices(arcade: Arcade, before: LoadedGame, after: LoadedGame) -> None:
    """Unset the options and seats that the player once chose, where they would hide an edit."""
    changed = dict(after.config.defaults.items() - before.config.defaults.items())
    clashes = after.option_error(arcade.settings.options(after) | changed)
    options = [("options", name) for name in (after.config.options if clashes else changed)]
    changed_seats = after.config.seats.items() - before.config.seats.items()
    seats = [("seats", seat, "player") for seat, _ in changed_seats]
    arcade.store({("games", after.id, *path): None for path in options + seats})


def _unloaded_source(registry: Registry, pages: Pages) -> Path | None:
    """Return the folder of the saved game whose id these pages have, if it has not loaded."""
    typed_id = pages.parse_config().get("id", values.single_line, "")
    for plugin in registry.plugins:
        is_source = typed_id in (plugin.name, f"listing-{plugin.name}")
        if is_source and plugin.kind == "listing" and plugin.status != "ok":
            return plugin.path
    return None


def _can_keep_id(registry: Registry, folder: Path, pages: Pages) -> bool:
    """Return whether a saved game failed for a mistake that was not in its Python."""
    has_failed = registry.plugin(folder.name).status == "failed"
    return has_failed and has_same_code(pages.rules, Pages.read(folder).rules)


def _works_as_variant(registry: Registry, pages: Pages) -> bool:
    """Return whether a config asks only for what a game with no code may, such as no new option."""
    config = toml_editing.edited_text(pages.config, {("id",): "trial"})  # whatever was typed there
    with disk.writing(Path(gettempdir())), TemporaryDirectory() as folder:
        pages._replace(config=config).write(Path(folder))
        with suppress(UserError):
            build_on(registry.games, variant_plugin(Path(folder, CONFIG)))
            return True
    return False


def _has_same_python(registry: Registry, game: LoadedGame, pages: Pages, is_variant: bool) -> bool:
    """Return whether a game of the player's runs the very code that these pages would."""
    if is_variant != registry.is_variant(game) or pages.extends != "".join(game.lineage[1:2]):
        return False
    return not game.listing or has_same_code(pages.rules, Pages.read(game.listing).rules)


def _refuse_if_built_on(registry: Registry, plan: SavePlan) -> None:
    """Refuse to take away a game that another one, or the listing itself, extends."""
    if plan.replaced is None or plan.keeps_records:
        return
    children = [game for game in registry.games.values() if plan.replaced.id in game.lineage[1:]]
    if children or plan.pages.extends == plan.replaced.id:
        raise UserError(
            tr("Another game is built on '{title}'. Choose another title.", title=plan.title)
        )
