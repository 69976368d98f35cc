"""What a theme's colours are called, and what each is for."""

import re

from typein._language.words import tr, untranslated

USES = {
    "paper": untranslated("The background."),
    "panel": untranslated("Dialogs and cards."),
    "ink": untranslated("Ordinary text, and the cursor."),
    "dim": untranslated("Text that matters less."),
    "accent": untranslated("The key bar, prompts and whatever has the focus."),
    "title": untranslated("Titles and headings."),
    "wall": untranslated("Walls, frames and grids."),
    "danger": untranslated("Bombs, mines and mistakes."),
    "good": untranslated("What is safe."),
    "player1": untranslated("The first player."),
    "player2": untranslated("The second player."),
    "player3": untranslated("The third player."),
    "player4": untranslated("The fourth player."),
    "player1_fill": untranslated("Cells that the first player owns."),
    "player2_fill": untranslated("Cells that the second player owns."),
    "player3_fill": untranslated("Cells that the third player owns."),
    "player4_fill": untranslated("Cells that the fourth player owns."),
    "win": untranslated("The box that tells of a win."),
    "loss": untranslated("The box that tells of a loss."),
}


def role_name(role: str) -> str:
    """In English, it is the role's key in a theme's file."""
    if player := re.fullmatch(r"player(\d)(_fill)?", role):
        # Translators: a player's colour, and that of their cells. Write ordinary words.
        return tr("player{n}_fill", n=player[1]) if player[2] else tr("player{n}", n=player[1])
    return tr(_NAMES.get(role, role))


_NAMES = {
    # Translators: the colour of the background.
    "paper": untranslated("paper"),
    # Translators: the colour of dialogs.
    "panel": untranslated("panel"),
    # Translators: the colour of text.
    "ink": untranslated("ink"),
    # Translators: the colour of faint text.
    "dim": untranslated("dim"),
    # Translators: the colour of highlights.
    "accent": untranslated("accent"),
    # Translators: the colour of headings.
    "title": untranslated("title"),
    # Translators: the colour of walls.
    "wall": untranslated("wall"),
    # Translators: the colour of bombs.
    "danger": untranslated("danger"),
    # Translators: the colour of what is safe.
    "good": untranslated("good"),
    # Translators: the colour of a victory.
    "win": untranslated("win"),
    # Translators: the colour of a defeat.
    "loss": untranslated("loss"),
}
