"""Playing a copy of the arcade in another process, by real key events and its pixels alone."""

import os
import re
import time
from functools import cache
from itertools import cycle, product
from pathlib import Path

from PIL import Image, ImageGrab

from internals import arcade_font
from samples import run

PATIENCE = 60
TEXT_SCALES = (2, 4)  # screen pixels to a font pixel: ordinary text, and titles


def until(condition, what):
    """Wait for a condition to give a true value, and return that value."""
    end = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < end, f"gave up waiting for {what}"
        time.sleep(0.1)
    return found


class PixelPilot:
    """A player who reads the X display. Set PICTURES to a folder to keep what it saw."""

    def __init__(self, name):
        self._name = name
        self._picture_count = 0

    def keys(self, *keys):
        run("xdotool", "key", "--delay", 30, *keys)

    def type(self, text):
        run("xdotool", "type", "--delay", 30, text)

    def find(self, words):
        """Return where these words are on the screen in the arcade's font, or None."""
        screen = ImageGrab.grab().convert("L")
        for scale, bold in product(TEXT_SCALES, (False, True)):
            small = screen.resize([side // scale for side in screen.size], Image.Resampling.NEAREST)
            if found := _pattern(words, bold, small.width).search(small.tobytes()):
                y, x = divmod(found.start(), small.width)
                return x * scale, (y + 2) * scale
        return None

    def expect(self, words):
        """Wait for these words to appear, and return where they are."""
        try:
            return until(lambda: self.find(words), repr(words))
        finally:
            self._photograph(words)

    def click(self, words):
        run("xdotool", "mousemove", *self.expect(words), "sleep", 0.1, "click", 1, "sleep", 0.5)

    def press_until(self, words, *keys):
        """Press these keys again and again until the words appear."""
        try:
            until(lambda: self.find(words) or self.keys(*keys), repr(words))
        finally:
            self._photograph(words)

    def _photograph(self, words):
        if folder := os.environ.get("PICTURES"):
            self._picture_count += 1
            name = "-".join([self._name, f"{self._picture_count:02}", *re.findall(r"\w+", words)])
            Path(folder).mkdir(parents=True, exist_ok=True)
            ImageGrab.grab().save(Path(folder, f"{name}.png"))


@cache
def _pattern(words, bold, width):
    """Return a regular expression that finds these words in a grey image `width` pixels wide.

    The first dot may have any shade. Then each dot has that shade, and no gap has.
    """
    mask = arcade_font(bold).line(words, 1).image
    dots = mask.convert("L").tobytes()
    parts = [b"(.)"]
    for place in range(dots.index(255) + 1, len(dots)):
        if place % mask.width == 0:
            parts.append(b".{%d}" % (width - mask.width))
        parts.append(rb"(?:\1)" if dots[place] else rb"(?!\1).")
    return re.compile(b"".join(parts), re.DOTALL)


def finish_each_game(player):
    """Play each bundled game to its end, from the gallery and back to it."""
    player.expect("Mad Bomber")
    player.keys("Return")
    player.expect("Reveal")
    sweep(player, "Return")
    leave_result(player)

    player.keys("Right", "Return")
    player.expect("Who plays".upper())
    player.press_until("Place", "Return")
    squares = cycle(["12", "13", "21", "22", "23", "31", "32", "33", "11"])
    until(lambda: player.find("Another game?") or player.type(next(squares)), "a result")
    leave_result(player)

    player.keys("Right", "Return")
    player.click("More options")
    player.expect("Who plays".upper())
    player.keys("End", "Return", "End", "3", "0", "Return", "Escape")  # a time limit of 30 steps
    player.click("▶ Start")
    player.expect("Ball turns")
    player.press_until("Another game?", "a")
    leave_result(player)


def mend_and_run_a_listing(player):
    """Type a mistake in the first game's rules, undo it, play them, and return to the gallery."""
    player.click("Game page")
    player.click("Listing")
    player.expect("Config")
    player.keys("ctrl+Tab", "ctrl+End")
    player.type("oops")
    player.keys("F5")
    player.expect("Before Python runs")
    player.keys("y")
    player.expect("Rules, line")
    player.keys("ctrl+z", "F5")
    player.expect("Reveal")
    return_to_gallery(player)


def sweep(player, reveal):
    """Open Mad Bomber's squares row by row, until one of them ends the game."""
    player.keys(*["Up"] * 9)
    player.press_until("Another game?", *["Left"] * 9, *[reveal, "Right"] * 10, "Down")


def leave_result(player):
    player.expect("Another game?")
    return_to_gallery(player)


def return_to_gallery(player):
    """Press Escape once a second, until the gallery is back."""

    def is_back():
        time.sleep(1)
        if player.find("Settings"):
            return True
        player.keys("Escape")
        return False

    until(is_back, "the cards")
