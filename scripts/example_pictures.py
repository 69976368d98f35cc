"""Draw the built-in catalogue's pictures again, after an example has been added or restyled."""

import base64

from typein._base import disk
from typein._base.paths import Paths
from typein._install.catalogue_builder import PICTURES_FOLDER, offers_in
from typein._install.catalogue_pictures import with_pictures
from typein._install.catalogue_store import examples_folder


def main() -> None:
    folder = examples_folder()
    without_pictures = [offer._replace(picture="") for offer in offers_in(folder)]
    offers, problems = with_pictures(Paths.find(), without_pictures)
    if problems:
        raise SystemExit("\n".join(problems))
    for offer in offers:
        if picture := base64.b64decode(offer.picture):  # an extra keeps the one drawn for it
            disk.write(folder / PICTURES_FOLDER / f"{offer.name}.png", picture)


if __name__ == "__main__":
    main()
