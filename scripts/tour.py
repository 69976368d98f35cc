"""Photograph every screen in every theme, at the smallest window and at full screen.

python scripts/tour.py FOLDER [THEME ...]
"""

import sys
from itertools import product
from pathlib import Path

from itinerary import every_screen, furnish
from stage import FULL_SCREEN, photograph, resize, stage
from typein._window.entrances import open_gallery

SIZES = (960, 600), FULL_SCREEN


def main(folder: Path, themes: list[str]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with stage():
        furnish()
        app = open_gallery()
        for theme, size in product(themes or list(app.arcade.themes.files), SIZES):
            app.store({("theme",): theme})
            resize(app, size)
            for screen in every_screen(app):
                photograph(app).save(folder / f"{screen}.{theme}.{size[0]}.png", compress_level=1)
        app.quit()


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
