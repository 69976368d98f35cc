"""The Catalogues page: adding other people's catalogues, refreshing them and removing them."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from typein._base import disk
from typein._base.i18n import tr, untranslated
from typein._base.paths import Paths
from typein._base.safe_text import hide_passwords
from typein._install.catalogue import LARGEST_CATALOGUE, Catalogue, read_catalogue
from typein._install.catalogue_store import CatalogueStore
from typein._install.file_kinds import CatalogueFile
from typein._install.job import Job
from typein._screens.file_picker import FilePicker
from typein._screens.shop.job_dialog import JobDialog
from typein._ui.dialogs import Prompt, confirm, show_message
from typein._ui.page import Page
from typein._ui.rows import Button, Row, gap, heading
from typein._ui.screen import Ui

ABOUT_CATALOGUES = untranslated(
    "A catalogue is a list of games that someone has published. Looking through one runs none of "
    "its code, and the arcade goes online only when you ask."
)


class CataloguesPage(Page):
    """A page that lists the catalogues that the player has added."""

    title = untranslated("Catalogues")

    def __init__(self, ui: Ui, paths: Paths) -> None:
        super().__init__(ui)
        self._paths = paths
        self._catalogues: list[Catalogue] = []

    def on_shown(self) -> None:
        super().on_shown()
        self._catalogues = CatalogueStore.load(self._paths).added()

    def rows(self) -> Sequence[Row]:
        rows = [
            Row(tr(ABOUT_CATALOGUES), ink="dim"),
            gap(),
            Row(tr("+ Add by its address…"), callback=self._ask_address, ink="good"),
            Row(tr("+ Add from a file…"), callback=self._pick_file, ink="good"),
        ]
        if self._catalogues:
            rows += [gap(), heading(tr("Yours")), *map(self._catalogue_row, self._catalogues)]
        return rows

    def buttons(self) -> Sequence[Button]:
        refresh = [Button(tr("Check for updates"), self._refresh)] if self._catalogues else []
        return [*refresh, Button(tr("Done"), self.cancel)]

    def cancel(self) -> None:
        self.ui.toast("")  # it would hide the buttons of the screen beneath
        self.close()

    def _catalogue_row(self, catalogue: Catalogue) -> Row:
        remove = partial(self._ask_to_remove, catalogue)
        count = tr("Entries: {count}", count=len(catalogue.offers))
        return Row(catalogue.title, count, remove, help=hide_passwords(catalogue.source))

    def _ask_address(self) -> None:
        text = tr("Type or paste the address of the catalogue's file.")
        Prompt(self.ui, tr("Add a catalogue"), text, tr("Address"), "", self._add).open()

    def _pick_file(self) -> None:
        FilePicker(self.ui, tr("Add a catalogue"), (".json",), self._add).open()

    def _add(self, source: str | Path) -> None:
        _add_catalogue(self.ui, self._paths, str(source))

    def _ask_to_remove(self, catalogue: Catalogue) -> None:
        note = tr("Whatever you installed from it stays.")
        text = f"{hide_passwords(catalogue.source)}\n\n{note}"
        remove = partial(self._remove, catalogue)
        confirm(self.ui, tr("Remove this catalogue?"), text, tr("Remove"), remove)

    def _remove(self, catalogue: Catalogue) -> None:
        CatalogueStore.load(self._paths).remove(catalogue.source)
        self.on_shown()

    def _refresh(self) -> None:
        def work(job: Job) -> list[str]:
            _, failures = CatalogueStore.load(self._paths).refresh_all(job)
            return failures

        JobDialog(self.ui, tr("Checking"), tr("Not checked"), work, self._on_refreshed).open()

    def _on_refreshed(self, failures: list[str]) -> None:
        if failures:
            show_message(self.ui, tr("Not all were checked"), "\n\n".join(failures))
        else:
            self.close()
            self.ui.toast(tr("Your catalogues are up to date. Any updates are marked."))


def offer_to_add(ui: Ui, paths: Paths, file: CatalogueFile) -> None:
    """Ask whether to add a catalogue that the player has opened, and add it if so."""
    catalogue = read_catalogue(disk.read(file.path, LARGEST_CATALOGUE), file.origin.name)
    text = tr(
        "{title} will be listed under Get more games. Nothing is installed yet.",
        title=catalogue.title,
    )
    add = partial(_add_catalogue, ui, paths, file.origin.source)
    confirm(ui, tr("Add this catalogue?"), text, tr("Add"), add)


def _add_catalogue(ui: Ui, paths: Paths, source: str) -> None:
    def work(job: Job) -> Catalogue:
        return CatalogueStore.load(paths).add(job, source)

    def on_done(catalogue: Catalogue) -> None:
        ui.toast(tr("{title} is now under Get more games.", title=catalogue.title))

    JobDialog(ui, tr("Adding"), tr("Not added"), work, on_done).open()
