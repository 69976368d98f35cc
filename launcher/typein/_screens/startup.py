"""The ways to start the launcher. Each checks its arguments before any window opens."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from typein._base.log import print_problem
from typein._base.paths import Paths
from typein._play import record
from typein._play.round import Round
from typein._screens.launcher import Launcher
from typein._store.arcade import Arcade

if TYPE_CHECKING:
    from typein._screens.together.joining import JoinPage
    from typein._together.party import Party

OpenWindow = Callable[[Arcade], Launcher]


def open_gallery(open_window: OpenWindow, paths: Paths, safe_mode: bool = False) -> Launcher:
    launcher = open_window(Arcade.load(paths, safe_mode, translates=True))
    for failure in launcher.arcade.registry.failures:
        print_problem(failure)
    launcher.routes.open_gallery()
    return launcher


def open_game(
    open_window: OpenWindow,
    paths: Paths,
    name: str,
    options: Mapping[str, object],
    seed: int | None = None,
    theme: str | None = None,
    safe_mode: bool = False,
) -> Launcher:
    """Go straight to a game. Given no options and no seed, offer to continue its latest save."""
    arcade = Arcade.load(paths, safe_mode, translates=True)
    game = arcade.registry.game(name)
    fixed = game.config.read_options(options)
    game.build(arcade.settings.options(game) | fixed)  # raises if the game rejects them
    if theme:
        arcade.forced_theme = arcade.themes.find(theme)
    launcher = open_window(arcade)
    with launcher.shell.handling():
        mode = launcher.routes.casual_play(game, fixed, seed)
        if fixed or seed is not None:
            mode.begin()
        else:
            mode.continue_or_begin()
    return launcher


def open_listing(
    open_window: OpenWindow, paths: Paths, name: str | None, safe_mode: bool = False
) -> Launcher:
    """Open a game's listing, or a new game's, over the gallery, where a saved one gets its card."""
    arcade = Arcade.load(paths, safe_mode, translates=True)
    game = arcade.registry.game(name) if name else None
    launcher = open_window(arcade)
    launcher.routes.open_gallery()
    with launcher.shell.handling():
        launcher.routes.open_listing(game)
    return launcher


def open_invitation(
    open_window: OpenWindow,
    arcade: Arcade,
    round_: Round,
    nearby: str | None,
    on_code: Callable[[str], object],
) -> tuple[Launcher, "Party"]:
    """Invite a round's friends at once, over the gallery. `nearby` is as `typein host` has it."""
    launcher = open_window(arcade)
    launcher.routes.open_gallery()
    page = launcher.routes.where_page(round_)
    page.open()
    invitation = page.invite_far() if nearby is None else page.invite_nearby(nearby)
    invitation.on_code = on_code
    return launcher, invitation.host


def open_joining(open_window: OpenWindow, arcade: Arcade, code: str) -> tuple[Launcher, "JoinPage"]:
    """Join a friend at once, over the gallery."""
    launcher = open_window(arcade)
    launcher.routes.open_gallery()
    page = launcher.routes.join_page(code)
    page.open()
    with launcher.shell.handling():
        page.join()
    return launcher, page


def open_round_file(
    open_window: OpenWindow, paths: Paths, path: Path, safe_mode: bool = False
) -> Launcher:
    """Go straight to a replay or a saved round."""
    from typein._install.classify import replay_in  # noqa: PLC0415 (it brings the installer)

    arcade = Arcade.load(paths, safe_mode, translates=True)
    path = replay_in(path, arcade.registry.games)
    record.load(path, arcade.registry.games)  # raises if the file is damaged
    launcher = open_window(arcade)
    with launcher.shell.handling():
        launcher.routes.open_round_file(path)
    return launcher


def open_file_or_code(
    open_window: OpenWindow, paths: Paths, given: str, safe_mode: bool = False
) -> Launcher:
    """Open a file, a share code or an address over the gallery, where a new game gets its card."""
    from typein._install.classify import classify  # noqa: PLC0415 (it brings the installer)

    arcade = Arcade.load(paths, safe_mode, translates=True)
    openable = classify(given, arcade.registry.games)
    launcher = open_window(arcade)
    launcher.routes.open_gallery()
    with launcher.shell.handling():
        launcher.routes.opener().open(openable)
    return launcher
