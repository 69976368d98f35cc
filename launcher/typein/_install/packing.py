"""Packing a variant with its theme and its keys, and installing those that a friend has sent."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace

from typein._base import toml
from typein._base.errors import UserError
from typein._base.i18n import tr
from typein._base.keys import button_list, key_label, key_list
from typein._base.section import Section
from typein._graphics.theme_library import BASE_THEME, ThemeLibrary
from typein._install.archives import named_in_errors
from typein._install.classify import packed_theme
from typein._install.file_kinds import Variant
from typein._install.no_code import install_theme
from typein._play.pack import Extras, Pack
from typein._plugins.loaded_game import LoadedGame
from typein._store.arcade import Arcade
from typein._store.controls import LEAVE, Keys, game_buttons
from typein._store.settings_tree import SettingPath, keys_path, theme_path
from typein._store.variants import portable_text


def has_own_theme(arcade: Arcade, game: LoadedGame) -> bool:
    """Return whether a game has a theme here that it would not have for a friend."""
    theme = arcade.settings.theme(game)
    return theme != (game.config.theme or BASE_THEME) or not arcade.themes.is_built_in(theme)


def own_keys(arcade: Arcade, game: LoadedGame, *, on_pad: bool) -> Keys:
    """Return all of a game's keys or buttons if the player has changed any, and else none."""
    in_force: Keys = arcade.settings.get(*keys_path(game, on_pad))
    usual: Keys = {name: control.keys for name, control in game.config.controls.items()}
    if on_pad:
        usual = game_buttons(game.config)
    return {} if in_force == usual else in_force


def pack_variant(arcade: Arcade, game: LoadedGame, extras: Extras) -> Pack | str:
    """Return a variant with these extras. With none it is its TOML, which every release opens."""
    pack = Pack()
    if Extras.THEME in extras:
        name = arcade.settings.theme(game)
        is_built_in = arcade.themes.is_built_in(name)
        pack = Pack(theme_name=name) if is_built_in else pack_theme(arcade.themes, name)
    if Extras.KEYS in extras:
        keys = own_keys(arcade, game, on_pad=False)
        buttons = own_keys(arcade, game, on_pad=True)
        pack = replace(pack, keys=keys, buttons=buttons)
    text = portable_text(arcade.registry, game)
    return replace(pack, variant=text) if pack.extras else text


def pack_theme(library: ThemeLibrary, name: str) -> Pack:
    return Pack(theme_name=name, theme=library.export(name).decode())


def theme_title(library: ThemeLibrary, variant: Variant) -> str:
    """Return the title of the theme that came with a variant, or raise why it cannot be used."""
    if variant.pack.theme:
        file = packed_theme(variant.pack, variant.origin).path
        with named_in_errors(file, variant.origin.name):
            return library.preview(file).title
    return library.get(library.find(variant.pack.theme_name)).title


def install_extras(arcade: Arcade, plugin: str, variant: Variant, extras: Extras) -> list[str]:
    """Give an installed variant the extras that came with it, and return any problems.

    A theme or keys that the player has already chosen for this game stay.
    """
    wanted = extras & variant.pack.extras
    games = arcade.registry.games_of(plugin)
    if wanted and not games:
        return [tr("{game} is switched off, so it got no theme or keys.", game=variant.title)]
    problems: list[str] = []
    for extra, install in ((Extras.THEME, _install_theme), (Extras.KEYS, _install_keys)):
        if extra in wanted:
            try:
                problems += install(arcade, games[0], variant)
            except UserError as error:
                problems.append(str(error))
    return problems


def _install_theme(arcade: Arcade, game: LoadedGame, variant: Variant) -> list[str]:
    pack = variant.pack
    problems = []
    if pack.theme:
        pack = replace(pack, theme=_with_glyphs_for(game.id, variant))
        result = install_theme(packed_theme(pack, variant.origin), arcade.themes)
        name = result.theme
        problems = result.problems
    else:
        name = arcade.themes.find(pack.theme_name)
    if not _store_unless_chosen(arcade, {theme_path(game): name}):
        problems.append(tr("You have chosen a theme for this game already, and it stays."))
    return problems


def _with_glyphs_for(game_id: str, variant: Variant) -> str:
    """Return a packed theme's TOML, with its art for the variant under the id that it has here."""
    data = toml.parse(variant.pack.theme, variant.origin.name)
    glyphs = data.get("glyphs")
    if game_id == variant.id or not isinstance(glyphs, dict) or variant.id not in glyphs:
        return variant.pack.theme
    glyphs[game_id] = glyphs.pop(variant.id)
    return toml.dumps(data).decode()


def _install_keys(arcade: Arcade, game: LoadedGame, variant: Variant) -> list[str]:
    try:
        keys = _read_keys(variant.pack.keys, game, key_list)
        buttons = _read_keys(variant.pack.buttons, game, button_list)
        _refuse_clashes(keys, game, arcade.settings.get("keys", LEAVE))
    except UserError as error:
        return [tr("Its keys were left out: {reason}", reason=error)]
    changes = {(*keys_path(game), control): bound for control, bound in keys.items()}
    changes |= {
        (*keys_path(game, on_pad=True), control): bound for control, bound in buttons.items()
    }
    if _store_unless_chosen(arcade, changes):
        return []
    return [tr("You have chosen keys for this game already, and they stay.")]


def _read_keys(given: Keys, game: LoadedGame, read: Callable[[object], tuple[str, ...]]) -> Keys:
    """Return a friend's keys or buttons, or raise UserError if any is not of this game."""
    table = Section(given, "", [])
    keys = {name: table.require(name, read) for name in game.config.controls if name in table}
    table.report_unknown_keys()
    if table.problems:
        raise UserError(table.problems[0])
    return keys


def _refuse_clashes(keys: Keys, game: LoadedGame, leave_keys: Collection[str]) -> None:
    for control, bound in keys.items():
        for key in bound:
            if key in leave_keys:
                raise UserError(tr("{key} leaves the game", key=key_label(key)))
            for rival in game.config.concurrent_controls(control):
                if key in keys.get(rival, ()):
                    raise UserError(
                        tr("{key} is also the key of {control}", key=key_label(key), control=rival)
                    )


def _store_unless_chosen(arcade: Arcade, changes: Mapping[SettingPath, object]) -> bool:
    """Store all of these settings, or none if the player has another choice. Return which."""
    settings = arcade.settings
    for path, value in changes.items():
        if settings.get(*path) not in (settings.default(*path), value):
            return False
    arcade.store(changes)
    return True
