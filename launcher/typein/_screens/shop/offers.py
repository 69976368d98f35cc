"""The shop's cards: which offers are listed, how each looks, and what its buttons do."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from math import ceil

from PIL import Image

from typein._base.disk import file_stamp
from typein._base.i18n import tr, untranslated
from typein._base.paths import list_folder
from typein._graphics.frame import Frame
from typein._graphics.scene import Bitmap, Box
from typein._install.catalogue import read_picture
from typein._install.catalogue_store import CatalogueStore, ListedOffer
from typein._install.file_kinds import Installable, Openable
from typein._install.installed_offers import InstalledOffers, OfferStatus
from typein._install.installer import InstallResult
from typein._install.receipts import Receipt
from typein._plugins.loaded_game import LoadedGame
from typein._plugins.plugin import Plugin
from typein._screens.card import Card, matching_cards
from typein._screens.navigator import Navigator
from typein._screens.shop.installing import Installer
from typein._store.arcade import Arcade
from typein._ui.dialogs import confirm, show_message
from typein._ui.node import Callback, Node, Role, Style
from typein._ui.rows import Button
from typein._ui.screen import Ui
from typein._ui.viewport import LINE_HEIGHT, Viewport
from typein._ui.widgets import shape, text

ALL = "all"
UPDATES = "updates"
FILTERS = {
    ALL: untranslated("All"),
    "game": untranslated("Games"),
    "variant": untranslated("Variants"),
    "bot": untranslated("Bots"),
    "theme": untranslated("Themes"),
}
OFFER_KIND_NAMES = {
    "game": untranslated("Game"),
    "variant": untranslated("Variant"),
    "bot": untranslated("Bot"),
    "extra": untranslated("Extra"),
    "theme": untranslated("Theme"),
}


class OfferList:
    """A card for every offer in the catalogues, narrowed by a filter and a search."""

    def __init__(self, arcade: Arcade, actions: "OfferActions") -> None:
        self._arcade = arcade
        self._actions = actions
        self.filters = FILTERS  # each one's label, by its key
        self.filter_key = ALL
        self.query = ""
        self.cards: list[OfferCard] = []  # those that pass the filter and the search
        self.longest_description = ""
        self._all_cards: list[OfferCard] = []
        self._offers: list[ListedOffer] = []
        self._catalogue_stamps: object = None

    def refresh(self) -> list[str]:
        """Make the cards anew, and return any problems with the catalogues."""
        paths = self._arcade.paths
        store = CatalogueStore.load(paths)
        stamps = (store.sources, [file_stamp(copy) for copy in list_folder(paths.catalogue_copies)])
        if stamps != self._catalogue_stamps:  # reading them is slow
            self._offers = store.all_offers()
            self._catalogue_stamps = stamps
        installed = InstalledOffers.load(self._arcade.registry)
        self._all_cards = [
            OfferCard(listed, installed.status_of(listed), self._actions) for listed in self._offers
        ]
        descriptions = [card.description for card in self._all_cards]
        self.longest_description = max(descriptions, key=len, default="")
        self.filters = {key: tr(label) for key, label in FILTERS.items()}
        if updates := sum(card.status.has_update for card in self._all_cards):
            self.filters[UPDATES] = tr("Updates ({count})", count=updates)
        self.narrow(self.filter_key if self.filter_key in self.filters else ALL, self.query)
        return store.problems

    def narrow(self, filter_key: str, query: str) -> None:
        self.filter_key = filter_key
        self.query = query
        cards = [card for card in self._all_cards if self._passes_filter(card)]
        self.cards = matching_cards(cards, query) if query else cards

    def _passes_filter(self, card: "OfferCard") -> bool:
        if self.filter_key == UPDATES:
            return card.status.has_update
        return self.filter_key in (ALL, card.listed.offer.kind)


class OfferCard(Card):
    """The card of one offer: its picture, a badge if it is installed, and its buttons."""

    def __init__(self, listed: ListedOffer, status: OfferStatus, actions: "OfferActions") -> None:
        self.listed = listed
        self.status = status
        self._actions = actions
        offer, catalogue = listed
        self.title = offer.title
        self.aliases = f"{offer.name} {offer.summary} {catalogue.title}"
        self.short_facts = tr(OFFER_KIND_NAMES[offer.kind])
        # Translators: whether it holds program code.
        code = tr("has code") if offer.has_code else tr("no code")
        self.facts = f"{self.short_facts} · {code}"
        origin = tr("From {catalogue}.", catalogue=catalogue.title) if catalogue.source else ""
        sentences = [origin, offer.summary, status.describe_version(offer.version)]
        self.description = " ".join(filter(None, sentences))  # the shop shows it under the cards

    def buttons(self) -> Sequence[Button]:
        return self._actions.buttons(self.listed, self.status)

    def picture(self, view: Viewport, box: Box, demo_frame: Frame | None) -> Node:
        node = Node(Role.PICTURE, box, self.title)
        if min(box.w, box.h) < 1:
            return node
        badge = self._badge(view, box)
        pixels = box.scaled(view.scale)
        if bitmap := _fit_picture(self.listed.offer.picture, pixels.w, pixels.h):
            return node._replace(patches=[(*pixels, None, bitmap)], children=badge)
        initial = text(box, self.title[0], "wall", "centre", bold=True, size=3)
        children = [initial._replace(role=Role.SHAPE), *badge]
        return node._replace(style=Style("paper"), children=children)

    def _badge(self, view: Viewport, box: Box) -> list[Node]:
        if not self.status.is_installed:
            return []
        plugin = self.status.plugin
        if self.status.has_update:
            label = tr("New version")
            fill = "accent"
        elif plugin and plugin.status != "ok":
            label = tr("Not loaded")
            fill = "danger"
        else:
            label = tr("Installed")
            fill = "good"
        shown = label if view.width(label) + 2 <= box.w else "●"
        width = min(view.width(shown) + 8, box.w)
        badge = Box(box.right - width, box.y, width, LINE_HEIGHT + 1)
        return [shape(badge, fill)._replace(label=label), text(badge, shown, "paper", "centre")]


@dataclass(frozen=True)
class OfferActions:
    """What can be done with an offer: install it, play it, update it or remove it."""

    ui: Ui
    arcade: Arcade
    installer: Installer
    navigator: Navigator
    on_change: Callback  # called after anything is installed or removed

    def buttons(self, listed: ListedOffer, status: OfferStatus) -> list[Button]:
        install = partial(self.installer.fetch, listed, partial(self._install, listed))
        receipt = status.receipt
        plugin = status.plugin
        if not receipt:
            return [Button(tr("Install"), install)]
        buttons = [Button(tr("Update"), install)] if status.has_update else []
        if plugin is None:
            # Translators: start using this theme.
            buttons.append(Button(tr("Use it"), partial(self.arcade.set_theme, receipt.name)))
        elif game := self._game_of(plugin):
            buttons.append(Button(tr("▶ Play"), partial(self.navigator.play, game)))
        else:
            buttons.append(Button(tr("Details"), partial(self.navigator.open_plugin, plugin)))
        return [*buttons, Button(tr("Remove"), partial(self._ask_to_remove, receipt, plugin))]

    def _game_of(self, plugin: Plugin) -> LoadedGame | None:
        """Return a plugin's own game, or the one that its bots play."""
        games = self.arcade.registry.games
        for game_id in (*plugin.games, *plugin.bots):
            if game_id in games:
                return games[game_id]
        return None

    def _install(self, listed: ListedOffer, item: Openable) -> None:
        assert isinstance(item, Installable)
        self.installer.install(item, partial(self._on_installed, listed))

    def _on_installed(self, listed: ListedOffer, result: InstallResult) -> None:
        self.on_change()
        if result.problems:
            show_message(self.ui, tr("Installed"), "\n\n".join(result.problems))
        elif listed.offer.kind == "bot":
            title = listed.offer.title
            self.ui.toast(tr("{title} is installed. Choose it in the game's options.", title=title))

    def _ask_to_remove(self, receipt: Receipt, plugin: Plugin | None) -> None:
        """Remove an offer. Only what one more click would bring back goes without a question."""
        remove = partial(self._remove, receipt.name, plugin)
        if receipt.is_intact:
            remove()
        else:
            warning = tr("Its files have been changed since it was installed.")
            confirm(self.ui, tr("Remove {name}?", name=receipt.name), warning, tr("Remove"), remove)

    def _remove(self, name: str, plugin: Plugin | None) -> None:
        if plugin:
            self.installer.remove(plugin)
        else:
            self.arcade.remove_theme(name)
        self.on_change()


@lru_cache(maxsize=48)  # more than are ever in view
def _fit_picture(picture: str, width: int, height: int) -> Bitmap | None:
    """Scale an offer's picture to fit, and centre it on the colour of its own corner."""
    image = read_picture(picture)
    if not image:
        return None
    sheet = Image.new("RGB", (width, height), image.getpixel((0, 0)))
    scale = min(width / image.width, height / image.height)
    if int(scale) / scale >= 0.8:
        scale = int(scale)  # a whole scale is crisp, and this one nearly fills the room
    new_width = max(1, int(image.width * scale))
    new_height = max(1, int(image.height * scale))
    # Enlarging first keeps the pixels square, so that only their edges are smoothed.
    enlarged = (image.width * ceil(scale), image.height * ceil(scale))
    image = image.resize(enlarged, Image.Resampling.NEAREST)
    image = image.resize((new_width, new_height), Image.Resampling.BOX)
    sheet.paste(image, ((width - new_width) // 2, (height - new_height) // 2))
    return Bitmap(sheet)
