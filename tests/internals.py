"""The only module of the tests that imports private parts of the launcher and its games.

When a source file moves, only this file changes. Before adding a name, see whether the `window`
fixture, the `typein` fixture or the public API can show the same thing.
"""

# ruff: noqa: F401, I001 (the names are for other modules, and are grouped by subject)

import sys

# The command line
from typein._cli import installation
from typein._cli.main import main
from typein._cli.parser import build_parser
from typein._cli.run import Dialogue

# Files, errors and languages
from typein._base import disk, log, migrations, toml
from typein._base.errors import UserError
from typein._plugins.languages import BUILT_IN_LANGUAGES as OUR_LANGUAGES
from typein._base import i18n
from typein._base import processes
from typein._base.clock import AwakeClock

# Finding games, and guarding against their faults
from typein._plugins import guard, watchdog
from typein._plugins.listing_pages import Pages, has_python, original_source, starting_pages
from typein._plugins.player_names import bot_label
from typein._plugins.registry import Registry
from typein._base.document import Document, WindowMemory
from typein._base.paths import Paths

# Links to a friend's computer
from typein._net import addresses, codes, link, meeting

try:
    from typein._net import conversation, home_network, introduction
except ImportError:  # Wine 8 cannot load magic-wormhole
    conversation = introduction = None

# A round that is shared with friends
from typein._together import messages
from typein._together.guest import Guest
from typein._together.host import Host
from typein._together.session import SharedSession

# Playing with no window
from typein._play import codec, live_round, record, share_code
from typein._play.bot_process import BotProcess
from typein._play.bots import LocalBots, ask_bot, make_question
from typein._play.round import Challenge, ResultToBeat
from typein._play.championship import Championship, Leg
from typein._play.live_round import LiveRound
from typein._play.bots import match_options, play_out, rounds
from typein._play.record import Playback
from typein._play.round import Player, Round

# What is kept for a player
from typein._store import by_message
from typein._store.ending import Ending
from typein._store.drafts import Drawing, Mirror, spots_on_line
from typein._store.arcade import Arcade
from typein._store.new_rounds import game_of, round_from_challenge
from typein._store.daily import daily_challenge
from typein._store.daily_results import streak
from typein._store.drafts import Draft
from typein._store.ranking import figures_of, rank_value_of, format_rank_value
from typein._store.controls import game_buttons
from typein._store.listing import Listing
from typein._store.my_games import plan_save
from typein._store.scores import Score, Scores
from typein._store.session import Session
from typein._store.settings import Settings
from typein._store import save_file as save_files
from typein._store.storage import Storage
from typein._store.variants import save_variant

# Installing
from typein._install import archives, catalogue, receipts
from typein._install.classify import classify
from typein._install.download import download
from typein._install.installer import install_code
from typein._install.job import Job
from typein._install.no_code import install_theme
from typein._install.catalogue_store import CatalogueStore
from typein._install.file_kinds import Origin, ThemeFile

# Themes and pictures
from typein._graphics import foreign_themes, scene
from typein._graphics.animation import Animation
from typein._graphics.camera import Camera
from typein._graphics.theme_library import ThemeLibrary
from typein._graphics.font import font_of
from typein._graphics.painter import Painter
from typein._graphics.palette_roles import roles_from
from typein._graphics.painter import frame_image
from typein._base import colors
from typein._base.pixel_art import Glyph
from typein._graphics.palettes import Palette

# The toolkit, and its Tk driver
from typein._base import keys
from typein._ui.tk.driver import TkDriver
from typein._ui.tk.keyboard import Keyboard
from typein._ui.tk.placement import opening_size
from typein._ui.tk.root import open_root
from typein._ui.tk.canvas import Surface
from typein._ui.tk.photos import MOST_PHOTOS, photo_of
from typein._ui import dialogs, events
from typein._ui.editor_node import editor_node
from typein._ui.find_bar import FindBar
from typein._ui.form import Form
from typein._ui.display import busy_sign
from typein._ui.page import Page
from typein._ui.screen import Screen
from typein._ui.display import paint
from typein._ui.rows import Button, Chip, Row, choice_row
from typein._ui.viewport import scale_for
from typein._ui.viewport import Viewport

# Screens that a test builds or breaks by itself
from typein._screens.settings.glyph_editor import GlyphEditor
from typein._screens.settings.theme_draft import ThemeDraft
from typein._screens.play import play_layout
from typein._screens.preview import Preview, mid_game_frame
from typein._screens.gallery.daily import DailyPage
from typein._screens.speech import phrases

# The desktop and its devices
from typein._desktop import gamepads, macos, shortcut, sound
from typein._desktop.voice import Voice

if sys.platform == "win32":
    from typein._desktop import windows

# Mad Bomber
from typein_bomber._bots import chances
from typein_bomber._board import read_layout
from typein_bomber._solver.logic import Logic
from typein_bomber._solver.odds import Position
from typein_bomber._solver.proof import prove_a_square
from typein_bomber._solver.guess import Toss, tosses
from typein_bomber._view import CLUE_INKS

# Explosion
from typein_explosion import _four as four
from typein_explosion._four import packed
from typein_explosion._four.book import STRATEGY, Book
from typein_explosion._four.search import near_end
from typein_explosion._bots import master
from typein_explosion._bots import original_scores
from typein_explosion._three import turns_left
from typein_explosion._search import Search

# Mine Maze
from typein_minemaze._field import field_of
from typein_minemaze._engine import ruling

SHORTCUT_MODULE = "typein._cli"  # a desktop shortcut runs it with `python -m`


# These use the home that the `home` fixture, or the test itself, has put in TYPEIN_HOME.


def load_registry():
    return Registry.load(Paths.find())


def load_arcade(**options):
    return Arcade.load(Paths.find(), **options)


def load_catalogues():
    return CatalogueStore.load(Paths.find())


def load_draft(game):
    return Draft.load(Paths.find(), game, game.config.board)


def new_tk_driver(root):
    return TkDriver(root, WindowMemory.load(Paths.find()))


def open_storage():
    return Storage(Paths.find())


def open_scores():
    return Scores(Paths.find())


def new_bot_process():
    return BotProcess(Paths.find())


def arcade_font(bold=False):
    """Return the font of the launcher's own theme."""
    return font_of(load_arcade(safe_mode=True).themes.get("arcade"), bold)


def install_theme_file(library, file):
    """Install a theme into this library, and return it with the problems that were found."""
    installed = install_theme(ThemeFile(Origin(str(file), str(file)), file), library)
    return installed.theme, installed.problems


def mark_as_installed(folder, source):
    """Write a plugin's receipt, as if the files now in its folder had come from this source."""
    receipts.write_plugin_receipt(folder, Origin("", str(source)), editable=False)
