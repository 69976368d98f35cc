"""A short trial of an installed bundle on any system. Run it with the bundle's own Python."""

import importlib
import json
import os
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import ifaddr

from typein._base import i18n
from typein._base.document import WindowMemory
from typein._base.paths import Paths
from typein._desktop import gamepads
from typein._net import meeting
from typein._net.link import Ended, Invited, Joined
from typein._play.bot_process import BotProcess
from typein._play.round import Round
from typein._plugins.registry import Registry
from typein._screens.launcher import Launcher
from typein._screens.startup import open_gallery
from typein._ui.tk.driver import TkDriver
from typein._ui.tk.root import open_root

SNAKE = Path(__file__).parents[2] / "plugins" / "examples" / "snake"


def typein(*arguments: str, **variables: str) -> str:
    command = [sys.executable, "-I", "-m", "typein", *arguments]
    return subprocess.check_output(command, encoding="utf-8", env=os.environ | variables)


def game_ids() -> set[str]:
    return {game["id"] for game in json.loads(typein("list", "--json"))}


def a_bot_thinks_in_its_own_process() -> None:
    bot_process = BotProcess(Paths.find())
    game = Registry.load(Paths.find()).game("explosion")
    request = bot_process.ask(Round.deal(game, {}), "one", "master")
    while not (advice := bot_process.collect(request)):
        time.sleep(0.1)
    bot_process.stop()
    assert advice.move and advice.move.startswith("place")


def a_project_is_built_and_installed() -> None:
    typein("plugin", "install", "--yes", str(SNAKE))
    assert game_ids() == {"bomber", "explosion", "minemaze", "snake"}


def a_game_with_code_installs_offline_from_the_catalogue() -> None:
    before = game_ids()
    offers = json.loads(typein("plugin", "browse", "--json"))
    game = next(
        offer
        for offer in offers
        if offer["kind"] == "game" and offer["has_code"] and not offer["installed"]
    )
    typein("plugin", "install", "--yes", game["source"], PIP_NO_INDEX="1", PIP_FIND_LINKS="")
    assert game_ids() > before


def it_has_languages_gamepads_and_speech() -> None:
    i18n.set_language("de")
    assert i18n.tr("Settings") == "Einstellungen"
    i18n.set_language(i18n.ENGLISH)
    assert gamepads.load().SDL_JoystickAttachVirtual
    assert importlib.import_module("prism").Context


def a_friend_joins_on_loopback() -> None:
    assert "127.0.0.1" in [entry.ip for adapter in ifaddr.get_adapters() for entry in adapter.ips]
    host = meeting.invite_nearby({}, "127.0.0.1")
    (invited,) = host.poll(wait=60)
    if "--wine" in sys.argv:  # Wine 8 lacks a file that the library needs
        assert isinstance(invited, Ended) and "needs magic-wormhole" in invited.reason
        return
    assert isinstance(invited, Invited), invited
    guest = meeting.join(invited.code, {"name": "Ada"}, server="")
    assert host.poll(wait=60) == [Joined({"name": "Ada"})]
    guest.close()


def the_window_opens_and_can_be_dropped_on() -> None:
    paths = Paths.find()
    memory = WindowMemory.load(paths)
    root = open_root()
    driver = TkDriver(root, memory)
    launcher = open_gallery(partial(Launcher, driver, memory=memory), paths)
    root.wait_visibility()
    root.after(2000, launcher.quit)
    launcher.run()
    assert launcher.shell.display.tree and driver.drop_target.is_ready


if __name__ == "__main__":  # the bots' process imports this file too
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        os.environ["TYPEIN_HOME"] = home
        for trial in (
            a_bot_thinks_in_its_own_process,
            a_project_is_built_and_installed,
            a_game_with_code_installs_offline_from_the_catalogue,
            it_has_languages_gamepads_and_speech,
            the_window_opens_and_can_be_dropped_on,
            a_friend_joins_on_loopback,
        ):
            trial()
            assert not Path(home, "typein.log").exists(), Path(home, "typein.log").read_bytes()
            print("ok:", trial.__name__)
