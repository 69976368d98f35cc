"""The arcade's icon: a cabinet, in pixels."""

from PIL import Image

from typein._graphics.scene import image_file_bytes

_COLORS = {
    ".": "00000000",
    "k": "16122bff",
    "p": "7a4fd6ff",
    "y": "ffd23fff",
    "g": "58f08cff",
    "r": "ff5c7aff",
}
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
    pixels = "".join(_COLORS[letter] for letter in "".join(_ART.split()))
    image = Image.frombytes("RGBA", (16, 16), bytes.fromhex(pixels))
    return image.resize((size, size), Image.Resampling.NEAREST)


def windows_icon() -> bytes:
    """Return an .ico file. Each size is drawn afresh, since Windows would blur a scaled one."""
    images = [icon(side) for side in (16, 32, 48, 64, 128, 256)]
    *smaller, largest = images
    sizes = [image.size for image in images]
    return image_file_bytes(largest, "ICO", sizes=sizes, append_images=smaller)
