"""The window's measures, in font pixels."""

USUAL = 640, 360
ROOMY = 480, 300  # a larger window gets a larger scale, as long as this much is left
SMALL = 320, 180  # every screen is laid out to fit this
TINY = 160, 120  # and forms and games to fit this

LINE = 11
BUTTON = 16
KEY_BAR = 14


def scale_for(width: int, height: int, percent: int = 100) -> int:
    """Screen pixels to a font pixel, in a window of this many screen pixels."""
    legible = min(2, width // SMALL[0], height // SMALL[1])
    usual = max(1, legible, min(width // ROOMY[0], height // ROOMY[1]))
    return (usual * percent + 50) // 100
