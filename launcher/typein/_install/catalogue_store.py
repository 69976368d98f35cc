"""The player's catalogues, and fetching what they offer.

Each catalogue is kept as a copy, so that looking at one never goes online.
"""

import base64
import hashlib
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, Self
from urllib.parse import urljoin

from typein._base import disk, migrations
from typein._base.document import Document
from typein._base.errors import UserError, unknown_choice, with_suggestion
from typein._base.i18n import tr
from typein._base.paths import Paths
from typein._base.safe_text import hide_passwords
from typein._base.section import Section
from typein._install.addresses import fetch, read_address
from typein._install.archives import temporary_file
from typein._install.catalogue import (
    KINDS,
    LARGEST_CATALOGUE,
    Catalogue,
    Offer,
    is_web_address,
    read_catalogue,
)
from typein._install.catalogue_builder import describe_wheel, offers_in
from typein._install.classify import Unrecognised, classify, typed_path
from typein._install.download import NotAvailable, download
from typein._install.file_kinds import (
    CATALOGUE_PREFIX,
    CatalogueEntry,
    CatalogueFile,
    CodePlugin,
    FetchedFile,
    Installable,
    Origin,
    ThemeFile,
    ThemePack,
    Variant,
    WebAddress,
    wrong_kind,
)
from typein._install.job import Job


class ListedOffer(NamedTuple):
    """An offer, and the catalogue that makes it."""

    offer: Offer
    catalogue: Catalogue

    @property
    def source(self) -> str:
        """The text that names this offer, in a command or in a receipt."""
        if self.catalogue.source:
            return f"{CATALOGUE_PREFIX}{self.offer.name}@{self.catalogue.key}"
        return CATALOGUE_PREFIX + self.offer.name


class CatalogueStore:
    """The list of the catalogues that the player has added, and their copies."""

    def __init__(self, paths: Paths, catalogue_list: Document) -> None:
        self._paths = paths
        self._list = catalogue_list
        self.problems = list(catalogue_list.problems)

    @classmethod
    def load(cls, paths: Paths) -> Self:
        migrations.convert_text_files(paths)
        return cls(paths, Document.load(paths, paths.catalogue_list))

    @property
    def sources(self) -> list[str]:
        return list(self._table("added").values())

    def added(self) -> list[Catalogue]:
        """Return the player's catalogues. A damaged one is empty, and can still be refreshed."""
        catalogues = []
        for key, source in self._table("added").items():
            try:
                catalogues.append(self._read(key))
            except UserError as error:
                self.problems.append(str(error))
                catalogues.append(Catalogue(hide_passwords(source), [], source, key=key))
        return catalogues

    def all_offers(self) -> list[ListedOffer]:
        """Return every catalogue's offers. The newest is first, since it is being looked for."""
        catalogues = [*reversed(self.added()), _built_in_catalogue()]
        return [listed for catalogue in catalogues for listed in _list_offers(catalogue)]

    def find(self, entry: CatalogueEntry) -> ListedOffer:
        """Return the offer that is meant. Its name is enough, unless several added ones have it."""
        name, _, key = entry.source.removeprefix(CATALOGUE_PREFIX).partition("@")
        if key and key not in self._table("added"):
            raise UserError(
                tr("{file}: its catalogue is not among yours; add that first", file=entry.source)
            )
        offers = _list_offers(self._read(key)) if key else self.all_offers()
        exact = [listed for listed in offers if listed.source == entry.source]
        matches = exact or [listed for listed in offers if listed.offer.name == name]
        if not matches:
            names = [listed.offer.name for listed in offers]
            raise UserError(with_suggestion(name, "{name} is not in the catalogue", names))
        if len(matches) > 1:
            choices = ", ".join(f"{listed.source} ({listed.catalogue.title})" for listed in matches)
            problem = tr("several catalogues offer '{name}'", name=name)
            raise UserError(
                tr("{problem}; choose from {choices}", problem=problem, choices=choices)
            )
        return matches[0]

    def add(self, job: Job, given: str) -> Catalogue:
        """Add a catalogue, or refresh one. The old copy stays unless the new one is sound."""
        file, address = _obtain_catalogue(job, given)
        source = file.origin.source
        data = disk.read(file.path, LARGEST_CATALOGUE)
        catalogue = read_catalogue(data, source)
        job.raise_if_cancelled()
        key = self._key_for(catalogue)
        is_new = key not in self._table("added")
        self._paths.create_home()
        disk.write(self._copy_of(key), data)
        moved_to = address if address not in ("", source) else None
        try:
            self._list.change({("added", key): source, ("moved", key): moved_to})
        except UserError:
            if is_new:
                disk.remove(self._copy_of(key))
            raise
        return catalogue._replace(key=key)

    def refresh_all(self, job: Job) -> tuple[list[Catalogue], list[str]]:
        """Return the catalogues that could be fetched again, and why each other could not."""
        refreshed = []
        failures = []
        for source in self.sources:
            try:
                refreshed.append(self.add(job, source))
            except UserError as error:
                job.raise_if_cancelled()
                failures.append(str(error))
        return refreshed, failures

    def remove(self, given: str) -> None:
        """Forget a catalogue. What was installed from it stays."""
        address = read_address(given)
        wanted = address.url if isinstance(address, WebAddress) else str(typed_path(given))
        keys = self._keys_of(wanted)
        if not keys:
            raise UserError(
                unknown_choice(
                    hide_passwords(wanted), "{name} is not one of your catalogues", self.sources
                )
            )
        self._list.change({("added", keys[0]): None, ("moved", keys[0]): None})
        disk.remove(self._copy_of(keys[0]))

    def _keys_of(self, source: str) -> list[str]:
        """Return the keys of the catalogues at a source, with any password. Its own is first."""
        added = self._table("added")
        keys = [key for key in added if hide_passwords(added[key]) == hide_passwords(source)]
        return sorted(keys, key=lambda key: added[key] != source)

    def _key_for(self, catalogue: Catalogue) -> str:
        """Return the key that a catalogue already has, perhaps with another password, or a new one.

        The title must agree too, since on some sites the token says which file is meant.
        """
        for key in self._keys_of(catalogue.source):
            if self._table("added")[key] == catalogue.source:
                return key
            with suppress(UserError):
                if self._read(key).title == catalogue.title:
                    return key
        return hashlib.sha256(catalogue.source.encode(errors="replace")).hexdigest()[:12]

    def _copy_of(self, key: str) -> Path:
        return self._paths.catalogue_copies / Path(f"{key}.json").name  # the list can be edited

    def _table(self, name: str) -> dict[str, str]:
        return Section.of_file(self._list.data, self._list.path).table(name).read_all(str)

    def _read(self, key: str) -> Catalogue:
        data = disk.read(self._copy_of(key), LARGEST_CATALOGUE)
        catalogue = read_catalogue(data, self._table("added")[key])
        return catalogue._replace(moved_to=self._table("moved").get(key, ""), key=key)


def fetch_offer(job: Job, listed: ListedOffer) -> Installable:
    """Fetch an offer, and refuse it unless it is the thing that its catalogue promised."""
    offer = listed.offer
    job.report(tr("Fetching {title}", title=offer.title))
    data = _read_offer_file(job, listed)
    if hashlib.sha256(data).hexdigest() != offer.sha256:
        raise UserError(
            tr(
                "{title} was not installed: its file does not have the SHA-256 that the "
                "catalogue gives. Check for updates, and try again.",
                title=offer.title,
            )
        )
    name = offer.title
    is_built_in = not listed.catalogue.source  # every other was read from a file or an address
    if offer.has_code and not is_built_in:  # the player is asked whether to trust that
        name = f"{offer.title} ({listed.catalogue.source})"
    origin = Origin(hide_passwords(name), listed.source, offer.sha256, offer.version, is_built_in)
    item = classify(FetchedFile(origin, temporary_file(data, f"{offer.name}.toml")), {})
    match item:
        case CodePlugin() if not offer.has_code:
            raise UserError(
                tr(
                    "{title} was not installed: it holds program code, though its catalogue says "
                    "that it has none.",
                    title=offer.title,
                )
            )
        case CodePlugin():
            _refuse_other_name(listed, describe_wheel(data, offer.title).name)
            return item
        case Variant() if offer.kind != "theme" and not offer.has_code:
            _refuse_other_name(listed, item.id)
            return item
        case ThemeFile() if offer.kind == "theme" and not offer.has_code:
            return item
        case ThemePack() if offer.kind == "theme" and not offer.has_code:
            return replace(item, name=offer.name)
    raise UserError(
        tr("{file}: is not the kind of thing that its catalogue says it is", file=offer.title)
    )


def examples_folder() -> Path:
    """Return the folder of example plugins: the copy in our wheel, or a checkout's originals."""
    copy = Path(__file__).with_name("examples")
    return copy if copy.is_dir() else copy.parents[3] / "plugins/examples"


def _built_in_catalogue() -> Catalogue:
    offers = sorted(offers_in(examples_folder()), key=lambda offer: KINDS.index(offer.kind))
    return Catalogue(tr("Built in"), offers)


def _list_offers(catalogue: Catalogue) -> list[ListedOffer]:
    return [ListedOffer(offer.translated(), catalogue) for offer in catalogue.offers]


def _obtain_catalogue(job: Job, given: str) -> tuple[CatalogueFile, str]:
    """Return a catalogue's file and, if it was downloaded, the address at which it was found."""
    address = ""
    try:
        item = classify(given, {})
        if isinstance(item, WebAddress):
            fetched = fetch(job, item)
            if isinstance(fetched, FetchedFile):
                address = fetched.address
                item = classify(fetched, {})
    except Unrecognised:
        raise UserError(tr("{file}: is not a catalogue of games", file=given)) from None
    if not isinstance(item, CatalogueFile):
        raise wrong_kind(item, given)
    return item, address


def _refuse_other_name(listed: ListedOffer, true_name: str) -> None:
    if true_name != listed.offer.name:
        raise UserError(
            tr(
                "{title} was not installed: its catalogue calls it '{name}', but it is "
                "'{true_name}'.",
                title=listed.offer.title,
                name=listed.offer.name,
                true_name=true_name,
            )
        )


def _read_offer_file(job: Job, listed: ListedOffer) -> bytes:
    """Return an offer's file from within its catalogue, from beside that, or from the web."""
    offer, catalogue = listed
    if not offer.address:
        try:
            return base64.b64decode(offer.data)
        except ValueError:
            return b""  # which will not have the SHA-256 that was promised
    if is_web_address(offer.address):
        return download(job, offer.address, offer.size).data
    if not is_web_address(catalogue.source):
        return disk.read(Path(catalogue.source).with_name(offer.address), max(offer.size, disk.MIB))
    # Some sites redirect each file to a store of its own, which has nothing beside it.
    if catalogue.moved_to:
        with suppress(NotAvailable):
            return download(job, urljoin(catalogue.moved_to, offer.address), offer.size).data
    return download(job, urljoin(catalogue.source, offer.address), offer.size).data
