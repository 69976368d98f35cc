"""Draw the built-in catalogue's pictures again, after an example has been added or restyled."""

import base64

from typein._files import disk
from typein._install.shelf import examples_folder
from typein._install.stock import PICTURES, offers_in
from typein._screens.finding.portraits import with_pictures


def main() -> None:
    folder = examples_folder()
    offers, problems = with_pictures([offer._replace(picture="") for offer in offers_in(folder)])
    if problems:
        raise SystemExit("\n".join(problems))
    for offer in offers:
        disk.write(folder / PICTURES / f"{offer.name}.png", base64.b64decode(offer.picture))


if __name__ == "__main__":
    main()
