"""The arcade's icon: a cabinet, in pixels."""

from PIL import Image

from typein._files.colors import rgb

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


def icon(size: int) -> Image.Image:
    pixels = b"".join(
        bytes([*rgb(_COLORS[letter]), 255]) if letter in _COLORS else bytes(4)
        for letter in "".join(_ART.split())
    )
    return Image.frombytes("RGBA", (16, 16), pixels).resize((size, size), Image.Resampling.NEAREST)
