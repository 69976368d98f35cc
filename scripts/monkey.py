"""Send seeded random keys, clicks, resizes and focus changes to every screen.

python scripts/monkey.py [EVENTS] [SEED]
"""

import faulthandler
import gc
import os
import random
import shutil
import sys
from collections import Counter
from pathlib import Path
from typing import NoReturn
from unittest.mock import patch

from itinerary import EXAMPLES
from stage import impatience, settle, stage, tap
from typein._files.errors import Refusal
from typein._install.job import Job
from typein._window.app import App
from typein._window.entrances import open_gallery
from typein._window.files import FilePicker

KEYS = [
    *["Return"] * 12,
    *["Down", "Right"] * 8,
    *["Up", "Left", "Tab", "space", "Escape"] * 4,
    *["F1", "F2", "F10", "F11", "BackSpace", "Delete", "Home", "End", "Prior", "Next", "KP_Enter"],
    *["at", "equal", "asterisk", "bracketleft", "dollar", "quotedbl", "slash", "Shift_L"],
    *"123489aehmnopy",
]
SIZES = [(960, 600), (1280, 720), (1600, 1000), (961, 777), (1500, 601)]
PATIENCE = 30  # seconds for one event, after which the window counts as hung


def act(app: App, rng: random.Random) -> None:
    canvas, (width, height) = app.surface.canvas, app.surface.size
    x, y = rng.randrange(width), rng.randrange(height)
    if app.pen and app.pen.spots and rng.random() < 0.5:  # else it would seldom hit a button
        box = rng.choice(app.pen.spots).box.scaled(app.pen.scale)
        x, y = box.x + rng.randrange(max(1, box.w)), box.y + rng.randrange(max(1, box.h))
    kinds = {"key": 55, "click": 30, "move": 7, "chord": 3, "wait": 3, "focus": 1, "resize": 1}
    match rng.choices(list(kinds), list(kinds.values()))[0]:
        case "key":
            tap(app, rng.choice(KEYS))
        case "click":
            canvas.event_generate(f"<ButtonPress-{rng.choice('1111111112345')}>", x=x, y=y)
        case "move":
            canvas.event_generate("<Motion>", x=x, y=y, state=rng.choice([0, 0x100]))
        case "chord":
            chord = rng.choice(["Control-z", "Control-y", "Control-v", "Shift-Right", "Shift-Tab"])
            canvas.event_generate(f"<{chord}>")
        case "wait":
            settle(app, 0.03)
        case "focus":
            app.root.focus_set()
            app.root.update()
            app.events.take_focus()
        case "resize":
            app.root.geometry("{}x{}".format(*rng.choice(SIZES)))


def rampage(events: int, seed: int, scratch: Path) -> Counter[str]:
    rng, seen = random.Random(seed), Counter[str]()
    crashes: list[BaseException] = []
    enter = FilePicker._enter

    def stay_inside(picker: FilePicker, folder: Path) -> None:
        enter(picker, folder if folder.resolve().is_relative_to(scratch) else scratch)

    def run_nothing(job: Job, command: list[str], seconds: float) -> NoReturn:
        raise Refusal("What a monkey types is never given to pip.")

    with (
        patch.object(App, "crashed", lambda app, error: crashes.append(error)),
        patch.object(FilePicker, "_enter", stay_inside),
        patch.object(Job, "run", run_nothing),
        impatience(),
    ):
        app = None
        gc.freeze()  # as the launcher does
        for number in range(events):
            faulthandler.dump_traceback_later(PATIENCE, exit=True)
            if app and number % 1000 == 999:  # whatever it has done to the settings, start afresh
                app.quit()
                for name in ("settings.toml", "plugins.toml", "window.toml"):
                    (scratch / "arcade" / name).unlink(missing_ok=True)
            if app is None or app.closed:
                settle(app := open_gallery(), 0.05)
            if number % 10_000 == 9_999:
                print(f"{number + 1} events", file=sys.stderr)
            seen[type(app.top).__name__] += 1
            act(app, rng)
            if not app.closed:
                app.root.update()
            if crashes:
                raise crashes[0]
        if app:
            app.quit()
    faulthandler.cancel_dump_traceback_later()
    return seen


def children() -> set[str]:
    tasks = Path(f"/proc/{os.getpid()}/task").glob("*/children")
    return {child for task in tasks for child in task.read_text().split()}


def main(events: int = 100_000, seed: int = 1) -> None:
    faulthandler.enable()  # so that a crash inside Tk names our line
    with stage() as scratch:
        shutil.copy(EXAMPLES / "colosseum.toml", scratch)
        shutil.copytree(EXAMPLES / "snake", scratch / "snake")
        before = children()
        seen = rampage(events, seed, scratch)
        if left := children() - before:
            sys.exit(f"processes left behind: {left}")
    print(f"{events} events, no fault. Events by screen: {dict(seen.most_common())}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
