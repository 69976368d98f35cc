"""Take the manual's pictures, and the README's animation, from the real window."""

import re
import shutil
import subprocess
import sys
import time
from datetime import date
from pathlib import Path

from PIL import Image

from network.switchboard import meeting_in_memory
from pilots.pilot import Pilot
from pilots.real import TkPilot
from scratch_desktop import scratch_desktop
from screen_walk import ARENA, ENTRANTS, EXAMPLES, round_in_progress, round_with_friend
from typein._base.paths import Paths
from typein._graphics.painter import Painter, thumbnail
from typein._graphics.scene import Box
from typein._install.classify import classify
from typein._install.file_kinds import CodePlugin
from typein._install.installer import install_code
from typein._install.job import Job
from typein._play.bots import LocalBots, play_out
from typein._play.championship import Championship, Leg
from typein._play.round import Player, Round
from typein._screens.gallery.daily import DailyPage
from typein._screens.play.game import GameScreen
from typein._screens.preview import mid_game_frame
from typein._screens.settings.theme_draft import ThemeDraft
from typein._screens.settings.theme_editor import ThemeEditor
from typein._store.daily import daily_challenge
from typein._store.new_rounds import round_from_challenge

ROOT = Path(__file__).parent.parent
PICTURES = ROOT / "docs" / "pictures"
THEMES = ("dos", "pet", "ts2068", "arcade", "amber", "contrast", "grey")
PANEL_WIDTH = 344  # of one game in one theme
PANEL_HEIGHT = 216
FRAME_SECONDS = 0.04


def main() -> None:
    PICTURES.mkdir(exist_ok=True)
    with scratch_desktop() as scratch:
        pilot = TkPilot().launch()
        pilot.click("No, thanks")  # to the desktop icon
        photograph_gallery(pilot)
        film_play(pilot)
        photograph_games(pilot)
        photograph_listing(pilot)
        photograph_invitation(pilot)
        photograph_themes(pilot)
        photograph_editors(pilot)
        photograph_calendar(pilot)
        photograph_plugins(pilot, scratch)
        photograph_tutorial(pilot, scratch)
        pilot.quit()


class Film:
    """An animated GIF of the window, with each frame shown for as long as it was on screen."""

    def __init__(self, pilot: Pilot) -> None:
        self._pilot = pilot
        self._frames: list[Image.Image] = []
        self._durations_ms: list[int] = []

    def record(self, seconds: float) -> None:
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            start = time.monotonic()
            self._pilot.wait(FRAME_SECONDS)
            self._frames.append(self._pilot.pixels())
            self._durations_ms.append(round(1000 * (time.monotonic() - start)))

    def save(self, path: Path) -> None:
        first, *rest = (frame.quantize(dither=Image.Dither.NONE) for frame in self._frames)
        first.save(path, save_all=True, append_images=rest, duration=self._durations_ms, loop=0)


def save(image: Image.Image, name: str) -> None:
    paletted = image.convert("RGB").quantize(dither=Image.Dither.NONE)
    paletted.save(PICTURES / f"{name}.png", optimize=True)


def photograph(pilot: Pilot, name: str, seconds: float = 0.1) -> None:
    """Save a picture of the window after a short wait, and go back to the gallery."""
    pilot.wait(seconds)
    save(pilot.pixels(), name)
    pilot.to_gallery()


def start_playing(pilot: Pilot, round_: Round) -> GameScreen:
    screen = pilot.show_round(round_)
    pilot.until_running()
    return screen


def photograph_hint(pilot: Pilot, round_: Round, name: str) -> None:
    screen = start_playing(pilot, round_)
    pilot.keys("h")
    pilot.until(lambda: screen.session.advisers.hint.advice)
    photograph(pilot, name)


def crowded_explosion(pilot: Pilot) -> Round:
    game = pilot.arcade.registry.game("explosion")
    round_ = Round.deal(game, {"size": 4}, {"two": Player("1984 computer", "1984")}, 2)
    for _ in range(22):
        LocalBots(round_).move(round_.active[0], "1984")
        round_.settle()
    return round_


def photograph_gallery(pilot: Pilot) -> None:
    photograph(pilot, "gallery", 0.6)
    pilot.open_game_page("bomber")
    photograph(pilot, "game-page", 0.6)
    pilot.arcade.store({("text_size",): 200})
    photograph(pilot, "large-text", 0.6)
    pilot.arcade.store({("text_size",): 100})


def photograph_games(pilot: Pilot) -> None:
    registry = pilot.arcade.registry
    photograph_hint(pilot, round_in_progress(registry.game("bomber")), "bomber")

    start_playing(pilot, crowded_explosion(pilot))
    photograph(pilot, "explosion")

    round_ = Round.deal(registry.game("minemaze"), {"speed": 2}, seed=5)
    for step in range(999):  # the circle mines the lane until it has shut itself in
        if round_.state.decree == 1:
            break
        if step % 7 == 3:
            round_.play("circle", "mine")
        if step % 9 == 4:
            round_.play("ball", "turn")
        round_.tick()
    assert round_.state.decree == 1
    start_playing(pilot, round_)
    photograph(pilot, "minemaze")

    championship = Championship([Leg.of(registry.game("minemaze"), {})], ENTRANTS, seed=1)
    for winner in ("ball", "circle", None, "ball"):
        championship.finish(winner)
    save_file = pilot.launcher.storage.new_save_file(championship)
    pilot.launcher.routes.championship_flow().show_standings(championship, save_file)
    photograph(pilot, "championship")


def photograph_listing(pilot: Pilot) -> None:
    pilot.launcher.routes.open_listing(pilot.arcade.registry.game("explosion"))
    pilot.keys("ctrl+Tab", "F5")
    photograph(pilot, "listing", 1)


def photograph_invitation(pilot: Pilot) -> None:
    with meeting_in_memory():
        pilot.launcher.routes.play_round(round_with_friend(pilot.arcade.registry.game("explosion")))
        pilot.click("Invite on this network")
        photograph(pilot, "invitation", 0.5)


def photograph_themes(pilot: Pilot) -> None:
    """Save a sheet with a row for each game and a column for each theme."""
    sheet = Image.new("RGB", (len(THEMES) * PANEL_WIDTH, 3 * PANEL_HEIGHT))
    for row, game in enumerate(pilot.arcade.registry.games.values()):
        for column, name in enumerate(THEMES):
            painter = Painter(game, pilot.arcade.themes.get(name))
            panel = Box(PANEL_WIDTH * column, PANEL_HEIGHT * row, PANEL_WIDTH, PANEL_HEIGHT)
            image = thumbnail(painter, mid_game_frame(game), panel.w, panel.h)
            place = panel.centred(*image.size)
            sheet.paste(painter.rgb("paper"), (panel.x, panel.y, panel.right, panel.bottom))
            sheet.paste(image, (place.x, place.y))
    save(sheet, "themes")


def photograph_editors(pilot: Pilot) -> None:
    themes = pilot.arcade.themes
    draft = ThemeDraft.load(themes, themes.create("Night", "dos"))
    ThemeEditor(pilot.top.ui, pilot.arcade, draft, None).open()
    pilot.keys("Down", "Return", "Right", "Right", "Down", "Down", "Down", "Down", "Right")
    photograph(pilot, "editor")

    minemaze = pilot.arcade.registry.game("minemaze")
    pilot.launcher.routes.open_editor(minemaze, ARENA)
    pilot.keys("m", *["Down", "Right"] * 5)
    photograph(pilot, "board-editor")

    pilot.launcher.routes.open_keys(minemaze)
    pilot.keys("Down")
    photograph(pilot, "keys")


def photograph_calendar(pilot: Pilot) -> None:
    game = pilot.arcade.registry.game("bomber")
    storage = pilot.launcher.storage
    attempts = {4: ["lost"], 11: ["lost", "won"]}  # every other day is won at once
    today = date(2026, 6, 18)
    for day in (2, 3, 4, 8, 9, 11, 14, 15, 16, 17):
        for outcome in attempts.get(day, ["won"]):
            round_ = round_from_challenge(
                game, daily_challenge(game, today.replace(day=day)), pilot.arcade.settings
            )
            while outcome == "won" and not round_.result:
                LocalBots(round_).move("player", game.config.bots["demo"])
            play_out(round_).ms = 71_300 - 1_700 * day
            storage.finish(round_, None)
    page = DailyPage(
        pilot.top.ui, pilot.arcade, storage, game, pilot.launcher.routes, lambda: today
    )
    page.open()
    photograph(pilot, "calendar")


def photograph_plugins(pilot: Pilot, scratch: Path) -> None:
    pilot.launcher.routes.open_shop()
    photograph(pilot, "get-more", 1)

    paths = Paths.find()
    for name in ("snake", "knight-bomber"):
        plugin = classify(shutil.copytree(EXAMPLES / name, scratch / name), {})
        assert isinstance(plugin, CodePlugin)
        install_code(Job(), paths, plugin)
    paths.variants.mkdir()
    shutil.copy(EXAMPLES / "colosseum.toml", paths.variants)
    pilot.launcher.routes.reload_plugins()
    pilot.launcher.routes.open_plugins()
    photograph(pilot, "plugins")


def film_play(pilot: Pilot) -> None:
    """Film the README's animation. The pilot clicks through two games, and bots play the third."""
    film = Film(pilot)
    registry = pilot.arcade.registry
    film.record(1.5)

    start_playing(pilot, Round.deal(registry.game("bomber"), {}, seed=11))
    while not pilot.round.result:
        pilot.click_cell(str(LocalBots(pilot.round).consult("player", "solver").move))
        film.record(0.12)
    film.record(1.5)

    start_playing(pilot, crowded_explosion(pilot))
    film.record(0.6)
    pilot.click_cell("place 3 3")
    film.record(3.5)

    bots = {"ball": Player("Normal computer", "normal"), "circle": Player("Easy computer", "easy")}
    start_playing(pilot, Round.deal(registry.game("minemaze"), {}, bots, seed=5))
    film.record(4.5)
    film.save(PICTURES / "play.gif")


def photograph_tutorial(pilot: Pilot, folder: Path) -> None:
    """Build the tutorial's game from the page's own listings, and photograph it."""
    command = [sys.executable, "-m", "typein", "plugin"]
    subprocess.run([*command, "new", "matchsticks"], cwd=folder, check=True)
    page = (ROOT / "docs/tutorial.md").read_text(encoding="utf-8")
    for name, text in re.findall(r"```\w+ (matchsticks/\S+)\n(.*?)```", page, re.S):
        (folder / name).write_text(text, encoding="utf-8")
    subprocess.run([*command, "install", "--editable", "-y", folder / "matchsticks"], check=True)
    pilot.launcher.routes.reload_plugins()
    game = pilot.arcade.registry.game("matchsticks")
    rival = Player("Clever computer", "clever")
    photograph_hint(pilot, Round.deal(game, {}, {"second": rival}), "matchsticks")


if __name__ == "__main__":
    main()
