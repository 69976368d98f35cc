"""Turning glyphs, themes and the font into pixels, with no display."""
