"""Take the manual's pictures from the real window."""

import shutil
from pathlib import Path

from PIL import Image

from itinerary import ARENA, ENTRANTS, EXAMPLES, under_way
from pilots.pilot import Pilot
from pilots.real import TkPilot
from stage import stage
from typein._draw.painter import Painter
from typein._draw.pictures import thumbnail
from typein._files.folders import home
from typein._install.installer import install_code
from typein._install.job import Job
from typein._install.source import identify
from typein._play.bots import LocalBots
from typein._play.championship import Championship
from typein._play.round import Player, Round
from typein._screens.customising.theme_editor import ThemeEditor
from typein._screens.playing.game import GameScreen
from typein._screens.preview import mid_game

ROOT = Path(__file__).parent.parent
THEMES = ("dos", "pet", "ts2068", "arcade", "amber", "contrast")


def save(image: Image.Image, name: str) -> None:
    (ROOT / "docs/pictures").mkdir(exist_ok=True)
    small = image.convert("RGB").quantize(dither=Image.Dither.NONE)
    small.save(ROOT / f"docs/pictures/{name}.png", optimize=True)


def shoot(pilot: Pilot, name: str, seconds: float = 0.1) -> None:
    """Then go back to the gallery."""
    pilot.wait(seconds)
    save(pilot.pixels(), name)
    pilot.to_gallery()


def show(pilot: Pilot, played: Round) -> GameScreen:
    screen = pilot.sit_down(played)
    pilot.until_running()
    return screen


def games(pilot: Pilot) -> None:
    registry = pilot.arcade.registry
    screen = show(pilot, under_way(registry.game("bomber")))
    pilot.keys("h")
    pilot.until(lambda: screen.session.advisers.hint.advice)
    shoot(pilot, "bomber")

    played = Round(
        registry.game("explosion"), {"size": 4}, {"two": Player("1984 computer", "1984")}, 2
    )
    for _ in range(22):
        LocalBots(played).move(played.active[0], "1984")
        played.settle()
    show(pilot, played)
    shoot(pilot, "explosion")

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
    show(pilot, played)
    shoot(pilot, "minemaze")

    contest = Championship(registry.game("minemaze"), {}, ENTRANTS, seed=1)
    for winner in ("ball", "circle", None, "ball"):
        contest.finish(winner)
    slot = pilot.launcher.storage.new_slot(contest)
    pilot.launcher.routes.championship_play(contest.game).show_standings(contest, slot)
    shoot(pilot, "championship")


def themes(pilot: Pilot) -> None:
    sheet = Image.new("RGB", (6 * 344, 3 * 216))
    for row, game in enumerate(pilot.arcade.registry.games.values()):
        for column, name in enumerate(THEMES):
            painter = Painter(game, pilot.arcade.themes.get(name))
            sheet.paste(thumbnail(painter, mid_game(game), 344, 216), (344 * column, 216 * row))
    save(sheet, "themes")
    ThemeEditor(pilot.top.ui, pilot.arcade, pilot.arcade.themes.create("Night", "dos"), None).open()
    pilot.keys("Down", "Return", "Right", "Right", "Down", "Down", "Down", "Down", "Right")
    shoot(pilot, "editor")


def main() -> None:
    with stage() as scratch:
        pilot = TkPilot().launch()
        pilot.wait(0.2)
        pilot.keys("shift+Tab", "Return")  # no, thanks, to the desktop icon
        shoot(pilot, "gallery", 0.6)
        games(pilot)
        themes(pilot)
        pilot.launcher.routes.draw(pilot.arcade.registry.game("minemaze"), ARENA)
        pilot.keys("m", *["Down", "Right"] * 5)
        shoot(pilot, "board-editor")
        pilot.launcher.routes.keys(pilot.arcade.registry.game("minemaze"))
        pilot.keys("Down")
        shoot(pilot, "keys")
        for name in ("snake", "knight-bomber"):
            install_code(Job(), identify(str(shutil.copytree(EXAMPLES / name, scratch / name))))
        (home() / "variants").mkdir()
        shutil.copy(EXAMPLES / "colosseum.toml", home() / "variants")
        pilot.launcher.routes.reload_plugins()
        pilot.launcher.routes.plugins()
        shoot(pilot, "plugins")
        pilot.quit()


if __name__ == "__main__":
    main()
