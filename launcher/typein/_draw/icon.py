"""The arcade's icon: a cabinet, in pixels."""

from collections.abc import Iterator

from PIL import Image

_COLORS = {"k": "#16122b", "p": "#7a4fd6", "y": "#ffd23f", "g": "#58f08c", "r": "#ff5c7a"}
_ART = """
..kkkkkkkkkkkk..
..kyyyyyyyyyyk..
..kyrryrryrryk..
..kkkkkkkkkkkk..
..kpkkkkkkkkpk..
..kpkgkkkkkkpk..
..kpkkgkkkkkpk..
..kpkgkkggkkpk..
..kpkkkkkkkkpk..
.kppppppppppppk.
.kpprrpppypgppk.
kpppkkpppppppppk
kkkkkkkkkkkkkkkk
..kppppyyppppk..
..kppppppppppk..
..kkkkkkkkkkkk..
"""


def icon_pixels() -> Iterator[tuple[int, int, str]]:
    for y, row in enumerate(_ART.split()):
        yield from ((x, y, _COLORS[letter]) for x, letter in enumerate(row) if letter in _COLORS)


def icon(size: int) -> Image.Image:
    image = Image.new("RGBA", (16, 16))
    for x, y, color in icon_pixels():
        image.paste(color, (x, y, x + 1, y + 1))
    return image.resize((size, size), Image.Resampling.NEAREST)
