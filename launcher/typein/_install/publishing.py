"""Writing a catalogue for others to add."""

import base64
from pathlib import Path

from typein._files import disk
from typein._files.errors import Refusal
from typein._install.catalogue import LARGEST, Catalogue, read_catalogue, write_catalogue
from typein._language.words import tr

LARGEST_INSIDE = disk.MIB // 4  # everybody downloads what is inside, wanted or not


def publish(catalogue: Catalogue, output: Path) -> list[Path]:
    """Gives the files to put online: the catalogue, and beside it any that are too large for it."""
    offers, beside = [], {}
    for offer in catalogue.offers:
        if offer.size > LARGEST_INSIDE:
            name = f"{offer.name}-{offer.sha256[:12]}{'.whl' if offer.has_code else '.toml'}"
            beside[output.with_name(name)] = base64.b64decode(offer.data)
            offer = offer._replace(data="", address=name)
        offers.append(offer)
    data = write_catalogue(catalogue._replace(offers=offers))
    if len(data) > LARGEST:
        raise Refusal(
            tr(
                "{file}: would pass the limit of {limit} MiB; make two",
                file=output,
                limit=LARGEST // disk.MIB,
            )
        )
    read_catalogue(data, str(output))  # a mistake shows here, and not on a player's screen
    for path, content in {**beside, output: data}.items():
        disk.write(path, content)
    return [output, *beside]
