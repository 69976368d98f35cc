"""The `typein catalogue` commands, and `typein plugin browse`."""

from argparse import Namespace
from pathlib import Path

from typein._base import values
from typein._base.errors import UserError
from typein._cli.arguments import reporting_job, survey_plugins
from typein._cli.output import fail_if_any, refuse_to_replace, say, table, warn
from typein._install.catalogue import Catalogue, is_catalogue
from typein._install.catalogue_builder import offers_in, publish
from typein._install.catalogue_pictures import with_pictures
from typein._install.catalogue_store import CatalogueStore
from typein._install.installed_offers import InstalledOffers


def browse(args: Namespace) -> None:
    catalogue_store = CatalogueStore.load(args.paths)
    installed_offers = InstalledOffers.load(survey_plugins(args))
    rows = []
    for listed in catalogue_store.all_offers():
        offer = listed.offer
        status = installed_offers.status_of(listed)
        row: dict[str, object] = {"name": offer.name, "title": offer.title, "kind": offer.kind}
        if args.json:
            row["has_code"] = offer.has_code
            row["installed"] = status.is_installed
            row["has_update"] = status.has_update
            row["summary"] = offer.summary
            row["version"] = offer.version
            row["installed_version"] = status.version
        else:
            state = "installed" if status.is_installed else ""
            row["has_code"] = "code" if offer.has_code else "no code"
            row["installed"] = "update" if status.has_update else state
            row["version"] = status.describe_version(offer.version)
        rows.append(row | {"source": listed.source})
    warn(catalogue_store.problems)
    table(rows, args.json)


def list_catalogues(args: Namespace) -> None:
    catalogue_store = CatalogueStore.load(args.paths)
    rows = [
        {"title": catalogue.title, "entries": len(catalogue.offers), "source": catalogue.source}
        for catalogue in catalogue_store.added()
    ]
    warn(catalogue_store.problems)
    table(rows, args.json)


def add(args: Namespace) -> None:
    catalogue = CatalogueStore.load(args.paths).add(reporting_job(), args.source)
    say(f"Added {catalogue.title}. To see what it offers: typein plugin browse")


def refresh(args: Namespace) -> None:
    refreshed, failures = CatalogueStore.load(args.paths).refresh_all(reporting_job())
    for catalogue in refreshed:
        say(f"Refreshed {catalogue.title}")
    fail_if_any(failures)


def remove(args: Namespace) -> None:
    CatalogueStore.load(args.paths).remove(args.source)
    say("Removed. Whatever you installed from it stays.")


def build(args: Namespace) -> None:
    folder = Path(args.folder).absolute()
    output = Path(args.output).absolute()
    refusal = "is not a catalogue, so a catalogue will not replace it"
    refuse_to_replace(output, is_catalogue, refusal)
    notes: list[str] = []
    offers = offers_in(folder, notes)
    warn(notes)
    if not offers:
        raise UserError(
            f"{folder}: is not a folder that holds projects, wheels, variants or themes"
        )
    offers, problems = with_pictures(args.paths, offers)
    warn(problems)
    title = values.single_line(args.title or folder.resolve().name)
    for path in publish(Catalogue(title, offers), output):
        say(f"Wrote {path}")
