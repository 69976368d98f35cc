"""The editors of a listing's pages, kept in step with the disk."""

from collections.abc import Callable

from typein._base.errors import UserError
from typein._base.i18n import tr
from typein._plugins.listing_pages import Pages
from typein._plugins.listing_plugin import CONFIG, RULES
from typein._store.listing import Listing
from typein._ui.screen import Screen

SAVE_SECONDS = 0.4  # between looks at the text and the disk


class OpenPages:
    """Saves what is typed, and shows what another window has saved if nothing is."""

    def __init__(self, screen: Screen, listing: Listing, on_change: Callable[[], None]) -> None:
        self.listing = listing
        self.unsaved = ""  # why the text could not be stored, while that is so
        self._ui = screen.ui
        config, rules = listing.stored
        self.editors = {
            CONFIG: self._ui.new_editor(screen, config, "toml", on_change=on_change),
            RULES: self._ui.new_editor(screen, rules, "python", on_change=on_change),
        }
        self._in_step = self.typed  # the text when it was last saved or read
        self._due = 0.0
        self._reverted_to: Pages | None = None  # a second revert must not keep this over the work

    @property
    def typed(self) -> Pages:
        return Pages(self.editors[CONFIG].text, self.editors[RULES].text)

    def advance(self) -> float:
        """Save or read, if that is due. Return the seconds until it next is."""
        if self._ui.now() >= self._due:
            if self.typed != self._in_step:
                self.save()
            elif self.listing.refresh():
                self._show(self.listing.stored)
                self._in_step = self.typed
            self._due = self._ui.now() + SAVE_SECONDS
        return self._due - self._ui.now()

    def save(self) -> None:
        """Store any change. If the disk refuses, `unsaved` says why."""
        pages = self.typed
        try:
            if pages != self._in_step and self.listing.save(pages):
                self._ui.toast(tr("Another window changed this too. Its text is under Revert."))
        except UserError as error:
            self.unsaved = str(error)
        else:
            self.unsaved = ""
            self._in_step = pages

    def revert(self, pages: Pages) -> None:
        """Go back to some pages, having kept the player's own work where it can be had again."""
        is_undoing = pages == self.listing.version("before-revert")
        if self.typed not in (self.listing.starting, self._reverted_to):
            self.listing.keep("before-revert", self.typed)
        self._reverted_to = None if is_undoing else pages
        self._show(pages)
        self.save()

    def _show(self, pages: Pages) -> None:
        for name, text in pages.files.items():
            if self.editors[name].text != text:
                self.editors[name].replace(text)
