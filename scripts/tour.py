"""Photograph every screen in every theme, at the smallest window and at full screen.

python scripts/tour.py FOLDER [THEME ...]
"""

import sys
from itertools import product
from pathlib import Path

from itinerary import every_screen, furnish
from pilots.real import TkPilot
from stage import FULL_SCREEN, stage

SIZES = (960, 600), FULL_SCREEN


def main(folder: Path, themes: list[str]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with stage():
        furnish()
        pilot = TkPilot().launch()
        for theme, size in product(themes or list(pilot.arcade.themes.files), SIZES):
            pilot.arcade.store({("theme",): theme})
            pilot.resize(*size)
            for screen in every_screen(pilot):
                pilot.pixels().save(folder / f"{screen}.{theme}.{size[0]}.png", compress_level=1)
        pilot.quit()


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
