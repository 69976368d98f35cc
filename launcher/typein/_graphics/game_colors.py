"""The colours that a theme gives to the roles which a game declares for itself."""

from typein._base import colors
from typein._graphics.theme import Theme
from typein._plugins.loaded_game import LoadedGame

LEAST_CONTRAST = 3.0  # what WCAG asks of graphics


def game_color(theme: Theme, game: LoadedGame, role: str) -> str:
    """Return the theme's colour for a game's own role, or else a legible form of its fallback."""
    for game_id in game.lineage:
        if color := theme.game_colors.get((game_id, role)):
            return color
    fallback = game.config.colors[role]
    if fallback in game.config.colors:
        return game_color(theme, game, fallback)
    if not colors.is_literal(fallback):
        return theme.color(fallback)
    return _set_apart(fallback, theme.color("ink" if role.endswith("_fill") else "paper"))


def _set_apart(color: str, other: str) -> str:
    """Return a colour, made only as much darker or lighter as it needs to show against another."""
    extreme = max("#000000", "#ffffff", key=lambda end: colors.contrast(end, other))
    shades = (colors.mix(color, extreme, step / 20) for step in range(21))
    return next(shade for shade in shades if colors.contrast(shade, other) >= LEAST_CONTRAST)
