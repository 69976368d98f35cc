"""A theme, and how it is read from a file and written to one."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from pathlib import Path
from typing import Any

from typein._base import colors, migrations, values
from typein._base.errors import normalize_name
from typein._base.pixel_art import Glyph, glyph_table, read_font, read_glyphs
from typein._base.section import Section

VERSION = 1
LEAST_CONTRAST = 1.8  # below this, menus cannot be read


@dataclass(frozen=True, eq=False)  # by identity, so that a theme can key the caches of its tiles
class Theme:
    """The colours of the roles, and any glyphs and letters that are redrawn."""

    title: str = ""
    extends: str = ""
    bold: bool | None = None
    colors: Mapping[str, str] = field(default_factory=dict)
    glyphs: Mapping[tuple[str, str], Glyph] = field(default_factory=dict)  # by game and name
    font: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    game_colors: Mapping[tuple[str, str], str] = field(default_factory=dict)  # by game and role

    def inherit_from(self, parent: Theme) -> Theme:
        """Return this theme with whatever it leaves out taken from its parent."""
        stand_ins = migrations.stand_in_colors(self.colors, parent.colors)
        return Theme(
            title=self.title,
            extends=self.extends,
            bold=parent.bold if self.bold is None else self.bold,
            colors={**parent.colors, **stand_ins, **self.colors},
            glyphs={**parent.glyphs, **self.glyphs},
            font={**parent.font, **self.font} if self.font else parent.font,
            game_colors={**parent.game_colors, **self.game_colors},
        )

    def color(self, paint: str) -> str:
        """Return a role's colour, or a literal one. Anything else is `ink`, so that it shows."""
        if color := self.colors.get(paint):
            return color
        return paint if colors.is_literal(paint) else self.colors["ink"]

    @cached_property
    def is_legible(self) -> bool:
        """Whether a player could find their way round menus in these colours."""
        pairs = product(("ink", "accent"), ("paper", "panel"))
        contrasts = (colors.contrast(self.color(ink), self.color(ground)) for ink, ground in pairs)
        return min(contrasts) >= LEAST_CONTRAST

    def to_table(self) -> dict[str, Any]:
        """Return the table that `read_theme` reads back as this theme, with no other file."""
        glyphs: dict[str, dict[str, Any]] = {}
        for (game, name), glyph in self.glyphs.items():
            glyphs.setdefault(game, {})[name] = glyph_table(glyph)
        game_colors: dict[str, dict[str, str]] = {}
        for (game, role), color in self.game_colors.items():
            game_colors.setdefault(game, {})[role] = color
        font = {char: "".join(f"{row}\n" for row in rows) for char, rows in self.font.items()}
        parts = {
            "version": VERSION,
            "title": self.title,
            "extends": self.extends,
            "bold": self.bold,
            "colors": dict(self.colors),
            "game_colors": game_colors,
            "glyphs": glyphs,
            "font": font,
        }
        return {key: value for key, value in parts.items() if value or value is False}


def read_theme(file: Section, name: str, folder: Path | None) -> Theme:
    """Return what a theme's file itself says, without what it inherits."""
    file.require_version("version", VERSION)
    palette = file.table("colors")
    color_by_role = {role: palette.get(role, colors.color, None) for role in colors.ROLES}
    palette.report_unknown_keys("{name} is not a role")
    title = file.get("title", values.single_line, name)
    extends = file.get("extends", values.single_line, "")
    bold = file.get("bold", values.boolean, None)
    game_colors = {}
    for game, section in file.table("game_colors").tables():
        for role, color in section.read_all(colors.color).items():
            game_colors[game.lower(), normalize_name(role)] = color
    glyphs = {}
    for game, section in file.table("glyphs").tables():
        own_roles = [role for owner, role in game_colors if owner == game.lower()]
        for glyph_name, glyph in read_glyphs(section, folder, own_roles, in_theme=True).items():
            glyphs[game.lower(), glyph_name] = glyph
    font = read_font(file.table("font"))
    file.report_unknown_keys()
    given_colors = {role: color for role, color in color_by_role.items() if color}
    return Theme(title, extends, bold, given_colors, glyphs, font, game_colors)
