"""Take the manual's pictures from the real window."""

import shutil
from pathlib import Path

from PIL import Image

from itinerary import ENTRANTS, EXAMPLES, under_way
from stage import photograph, settle, sit_down, stage, tap, to_gallery
from typein._draw.painter import Painter
from typein._draw.pictures import thumbnail
from typein._files.folders import home
from typein._install.installer import install_code
from typein._install.job import Job
from typein._install.source import identify
from typein._play.bots import LocalBots
from typein._play.championship import Championship
from typein._play.round import Round
from typein._window.app import App
from typein._window.customising.keys import KeysPage
from typein._window.customising.plugins import PluginsPage
from typein._window.customising.theme_editor import ThemeEditor
from typein._window.entrances import open_gallery
from typein._window.playing.game import GameScreen
from typein._window.playing.standings import StandingsPage
from typein._window.previews import mid_game

ROOT = Path(__file__).parent.parent
THEMES = ("dos", "pet", "ts2068", "arcade", "amber", "contrast")


def save(image: Image.Image, name: str) -> None:
    (ROOT / "docs/pictures").mkdir(exist_ok=True)
    small = image.convert("RGB").quantize(dither=Image.Dither.NONE)
    small.save(ROOT / f"docs/pictures/{name}.png", optimize=True)


def shoot(app: App, name: str, seconds: float = 0.1) -> None:
    """Then go back to the gallery."""
    settle(app, seconds)
    save(photograph(app), name)
    to_gallery(app)


def show(app: App, played: Round) -> GameScreen:
    screen = sit_down(app, played)
    settle(app, until=lambda: screen.live_round.running)
    return screen


def games(app: App) -> None:
    registry = app.arcade.registry
    screen = show(app, under_way(registry.game("bomber")))
    tap(app, "h")
    settle(app, until=lambda: screen.advisers.hint.advice)
    shoot(app, "bomber")

    played = Round(registry.game("explosion"), {"size": 4}, seed=2)
    for _ in range(22):
        LocalBots(played).move(played.active[0], "1984")
        played.settle()
    show(app, played)
    shoot(app, "explosion")

    played = Round(registry.game("minemaze"), {"speed": 2}, seed=5)
    for step in range(999):  # the circle mines the lane until it has shut itself in
        if played.state.decree == 1:
            break
        if step % 7 == 3:
            played.play("circle", "mine")
        if step % 9 == 4:
            played.play("ball", "turn")
        played.tick()
    assert played.state.decree == 1
    show(app, played)
    shoot(app, "minemaze")

    contest = Championship(registry.game("minemaze"), {}, ENTRANTS, seed=1)
    for winner in ("ball", "circle", None, "ball"):
        contest.finish(winner)
    StandingsPage(app, contest, app.storage.new_slot(contest)).open()
    shoot(app, "championship")


def themes(app: App) -> None:
    sheet = Image.new("RGB", (6 * 344, 3 * 216))
    for row, game in enumerate(app.arcade.registry.games.values()):
        for column, name in enumerate(THEMES):
            painter = Painter(game, app.arcade.themes.get(name))
            sheet.paste(thumbnail(painter, mid_game(game), 344, 216), (344 * column, 216 * row))
    save(sheet, "themes")
    ThemeEditor(app, app.arcade.themes.create("Night", "dos"), None).open()
    tap(app, "Down", "Return", "Right", "Right", "Down", "Down", "Down", "Down", "Right")
    shoot(app, "editor")


def main() -> None:
    with stage() as scratch:
        app = open_gallery()
        settle(app, 0.2)
        tap(app, *["Tab"] * 7, "Return")  # no, thanks, to the desktop icon
        shoot(app, "gallery", 0.6)
        games(app)
        themes(app)
        KeysPage(app, app.arcade.registry.game("minemaze")).open()
        tap(app, "Down")
        shoot(app, "keys")
        for name in ("snake", "knight-bomber"):
            install_code(Job(), identify(str(shutil.copytree(EXAMPLES / name, scratch / name))))
        (home() / "variants").mkdir()
        shutil.copy(EXAMPLES / "colosseum.toml", home() / "variants")
        app.reload_plugins()
        PluginsPage(app).open()
        shoot(app, "plugins")
        app.quit()


if __name__ == "__main__":
    main()
