"""Pictures for a catalogue's cards. Its publisher runs the plugins, so that players need not."""

import base64
import io
import tempfile
import zipfile
from pathlib import Path

from typein._base import disk
from typein._base.errors import UserError
from typein._base.paths import Paths
from typein._graphics.camera import Camera
from typein._graphics.painter import Painter, frame_image
from typein._graphics.scene import image_file_bytes
from typein._graphics.theme_library import BASE_THEME, ThemeLibrary
from typein._install.catalogue import PICTURE_SIZE, Offer
from typein._install.catalogue_builder import suffix_of, to_base64
from typein._install.installer import unload_modules
from typein._play.bots import play_out
from typein._play.round import Player, Round
from typein._plugins.discovery import plugins_in_folder, variant_plugin
from typein._plugins.loaded_game import LoadedGame
from typein._plugins.plugin import Plugin
from typein._plugins.registry import Registry

SEED = 7
MOST_STEPS = 120


def with_pictures(paths: Paths, offers: list[Offer]) -> tuple[list[Offer], list[str]]:
    """Return the offers with a picture for each that lacked one, and why any got none."""
    if all(offer.picture for offer in offers):
        return offers, []
    pictured = []
    problems = []
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        # All together, since one may extend another. Safe mode leaves out any installed copies.
        plugins = [_unpack(offer, Path(scratch, offer.name)) for offer in offers]
        registry = Registry.load(paths, safe_mode=True, trial=plugins)
        for offer, plugin in zip(offers, plugins, strict=True):
            try:
                picture = offer.picture or _screenshot(registry, offer, plugin)
                pictured.append(offer._replace(picture=picture))
            except UserError as error:
                pictured.append(offer)
                problems.append(f"{offer.name} has no picture: {error}")
    for plugin in plugins:
        unload_modules(plugin)  # its files are gone
    return pictured, problems


def _unpack(offer: Offer, folder: Path) -> Plugin:
    data = base64.b64decode(offer.data)
    if suffix_of(offer) != ".toml":
        zipfile.ZipFile(io.BytesIO(data)).extractall(folder)
        plugin = plugins_in_folder(folder)[0]
    else:
        file = folder / f"{offer.name}.toml"
        disk.write(file, data)
        plugin = (
            variant_plugin(file)
            if offer.kind == "variant"
            else Plugin("", "variant", themes=[file])
        )
    plugin.name = f"{offer.name} (on trial)"
    return plugin


def _screenshot(registry: Registry, offer: Offer, plugin: Plugin) -> str:
    """Return a PNG, in base64, of an offer's own game or of the one that its bots play.

    A theme is shown on the first game of all. An extra has nothing to show, and gets "".
    """
    if plugin.error:
        raise UserError(plugin.error)
    if offer.kind == "extra":
        return ""
    game = registry.game([*plugin.games, *plugin.bots, *registry.games][0])
    themes = ThemeLibrary.load(registry.paths, registry.plugins)
    if offer.kind == "theme" and plugin.themes:
        theme, _ = themes.resolve_file(plugin.themes[0])
    else:
        theme = themes.get(game.config.theme if game.config.theme in themes.files else BASE_THEME)
    # A variant without code is usually a drawn board, which looks best untouched.
    is_drawn = offer.kind == "variant" and not offer.has_code and not game.config.has_secret_board
    round_ = Round.deal(game, {}, seed=SEED) if is_drawn else _round_in_progress(game)
    image = frame_image(Painter(game, theme), Camera.of(round_).frame(), scale=1)
    image.thumbnail(PICTURE_SIZE)
    return to_base64(image_file_bytes(image, "PNG"))


def _round_in_progress(game: LoadedGame) -> Round:
    """Return a round between the game's bots, a third of the way through."""
    bot = game.config.bots.get("demo", "random")
    players = {seat: Player(seat, bot) for seat in game.config.seats_under({})}
    steps = play_out(Round.deal(game, {}, players, SEED), MOST_STEPS).step
    round_ = play_out(Round.deal(game, {}, players, SEED), steps // 3)
    round_.settle()
    return round_
