"""The window's measures, in font pixels."""

SMALLEST = 480, 300  # every screen is laid out to fit this
USUAL = 640, 360

LINE = 11
BUTTON = 16
KEY_BAR = 14


def scale_for(width: int, height: int, percent: int = 100) -> int:
    """Screen pixels to a font pixel, in a window of this many screen pixels."""
    usual = max(1, min(width // SMALLEST[0], height // SMALLEST[1]))
    return (usual * percent + 50) // 100
