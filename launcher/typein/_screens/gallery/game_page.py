"""A game's page, which shows the game and leads to everything that can be done with it."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from typein._base.errors import UserError
from typein._base.i18n import tr
from typein._graphics.scene import Box
from typein._plugins.loaded_game import LoadedGame
from typein._screens.descriptions import describe_record
from typein._screens.gallery.cards import game_facts, main_button
from typein._screens.gallery.daily_words import describe_daily
from typein._screens.gallery.game_page_layout import (
    ButtonGroup,
    GamePageLayout,
    Note,
    PageContents,
)
from typein._screens.navigator import Navigator
from typein._screens.preferences import PlayerPreferences
from typein._screens.preview import Preview
from typein._store.arcade import Arcade
from typein._store.storage import Storage
from typein._ui.events import ACCEPT_ACTIONS, LEAVE, Action, Intent, Scroll
from typein._ui.key_bar import Hint, key_bar
from typein._ui.node import Node, Role
from typein._ui.rows import Button
from typein._ui.screen import Screen, Ui
from typein._ui.viewport import LINE_HEIGHT, TINY_SIZE, Viewport
from typein._ui.widgets import cropped, scroll_bar

SCROLL_STEP = 3 * LINE_HEIGHT


class _Place(NamedTuple):
    """Where a button is on the sheet."""

    box: Box
    group: Box


class GamePage(Screen):
    """One game's picture, main button, challenge and record, above groups of quiet buttons."""

    min_size = TINY_SIZE
    _contents: PageContents  # as of the last time that it was shown

    def __init__(
        self, ui: Ui, arcade: Arcade, storage: Storage, game: LoadedGame, navigator: Navigator
    ) -> None:
        super().__init__(ui)
        self._arcade = arcade
        self._storage = storage
        self._game = game
        self._navigator = navigator
        self._preview = Preview(game)
        self._focus = 0  # an index into the contents' buttons
        self._scrolled = 0  # in font pixels
        self._follows_focus = True  # until the player scrolls

    def on_shown(self) -> None:
        game = self._arcade.registry.games.get(self._game.id)
        if game is None:
            self.close()
            return
        if game is not self._game or self._preview.frame is None:
            self._preview = Preview(game).show_mid_game()
        self._game = game
        self.preferences = PlayerPreferences(self._arcade, game)
        self._contents = self._read_contents()
        self._focus = min(self._focus, len(self._contents.buttons) - 1)

    def advance(self) -> float | None:
        if self._game is not self._arcade.registry.games.get(self._game.id):  # after a reload
            self.on_shown()
        return None

    def on_intent(self, intent: Intent) -> None:
        action = intent.action
        right, down = intent.direction()
        if right or down:
            self._move_focus(right, down)
        elif action in (Action.NEXT, Action.PREVIOUS):
            self._focus_on(self._focus + (1 if action is Action.NEXT else -1))
        elif action in (Action.FIRST, Action.LAST):
            self._focus_on(0 if action is Action.FIRST else -1)
        elif action in (Action.PAGE_UP, Action.PAGE_DOWN):
            self.on_scroll(Scroll(*intent.direction(page=2)))
        elif intent.is_repeat:
            return
        elif action in ACCEPT_ACTIONS:
            self._contents.buttons[self._focus].callback()
        elif action is Action.BACK or intent.command == LEAVE:
            self.close()
        elif intent.command == "help":
            self._navigator.open_help(self._game)
        elif intent.command == "new":
            self._navigator.play(self._game)

    def on_scroll(self, scroll: Scroll) -> None:
        self._scrolled += SCROLL_STEP * scroll.down
        self._follows_focus = False

    def prepare_layout(self, view: Viewport) -> None:
        sheet = self._sheet(view, top=0)
        if self._follows_focus:
            focused = _places(sheet)[self._focus].box
            is_top_button = self._focus < len(self._contents.top_buttons)
            surroundings = sheet.box if is_top_button else focused.inset(-2 * LINE_HEIGHT)
            for box in (surroundings, focused.inset(-2)):  # the last is sure to be in view
                self._scrolled = min(max(self._scrolled, box.bottom - view.page.h), box.y)
        overflow = sheet.box.h - view.page.h
        if overflow > 0:
            self._scrolled = max(0, min(self._scrolled, overflow))
        else:
            self._scrolled = overflow // 2  # which centres it

    def layout(self, view: Viewport) -> Node:
        page = view.page
        sheet = self._sheet(view, top=-self._scrolled)
        children = [cropped(sheet, page)]
        height = sheet.box.h
        if height > page.h:
            track = Box(page.right - 5, 4, 3, page.h - 8)
            jump = partial(self._jump, height)
            children.append(scroll_bar(track, self._scrolled / height, page.h / height, jump))
        hints = [Hint("↑↓←→", tr("Move")), Hint(Action.ACCEPT, tr("Choose"))]
        children.append(key_bar(view, hints, [Hint(Action.BACK, tr("Back"), self.close)]))
        return Node(Role.SCREEN, view.bounds, self._contents.title, children=children)

    # What the page holds

    def _read_contents(self) -> PageContents:
        self._storage.write_queue.flush()  # a round may have only just ended
        game = self._game
        saves = (save for save in self._storage.unfinished() if game.id in save.games)
        groups = {
            tr("Play"): self._play_buttons(),
            tr("Records"): self._record_buttons(),
            # Translators: the heading over "Draw a board" and "Make a variant".
            tr("Make"): self._make_buttons(),
            # Translators: the heading over a game's options, keys and theme.
            tr("Set up"): self._setup_buttons(),
        }
        return PageContents(
            title=game.title,
            facts=game_facts(game.config),
            summary=game.config.summary,
            picture=partial(self._preview.layout, theme=self._arcade.theme(game)),
            top_buttons=[
                main_button(self._navigator, game, next(saves, None)),
                self._button(tr("Instructions"), self._navigator.open_help),
            ],
            notes=list(self._notes()),
            groups=[ButtonGroup(heading, list(buttons)) for heading, buttons in groups.items()],
        )

    def _notes(self) -> Iterator[Note]:
        if self._game.has_daily:
            goal, streaks = describe_daily(self._storage, self._game)
            yield Note(tr("Today's challenge"), f"{goal}\n{streaks}".strip())
        yield Note(tr("Best record"), self._describe_best_record())

    def _describe_best_record(self) -> str:
        try:
            record = self._storage.scores.best_record(self._game)
        except UserError as error:  # the rest of the page is of use without it
            return str(error)
        return describe_record(self._game, record) if record else tr("No record yet.")

    def _play_buttons(self) -> Iterator[Button]:
        game = self._game
        navigator = self._navigator
        yield self._button(tr("New game"), navigator.play)
        for level in game.config.levels:
            yield Button(game.tr(level), partial(navigator.play_level, game, level))
        if game.has_daily:
            yield self._button(tr("Today's challenge"), navigator.open_daily)
        if game.config.lessons:
            yield self._button(tr("Learn to play"), navigator.start_lessons)
        if game.config.options_for_two is not None:
            yield self._button(tr("Championship"), navigator.start_championship)

    def _record_buttons(self) -> Iterator[Button]:
        yield self._button(tr("Scores"), self._navigator.open_scores)
        yield self._button(tr("Saves and replays"), self._navigator.open_replays)

    def _make_buttons(self) -> Iterator[Button]:
        navigator = self._navigator
        yield self._button(tr("Listing"), navigator.open_listing)
        if self._game.config.board:
            yield self._button(tr("Draw a board"), navigator.open_editor)
        yield self._button(tr("Make a variant"), navigator.make_variant)
        if self._arcade.registry.is_own(self._game):
            yield self._button(tr("Edit"), navigator.edit_variant)
            yield self._button(tr("Rename"), navigator.rename_variant)
            if self._arcade.registry.is_variant(self._game):
                yield self._button(tr("Copy"), navigator.copy_variant)
            yield self._button(tr("Share"), navigator.share_variant)
            yield self._button(tr("Remove"), navigator.remove_variant)

    def _setup_buttons(self) -> Iterator[Button]:
        yield self._button(tr("Options"), self._navigator.open_options)
        yield self._button(tr("Keys"), self._navigator.open_keys)
        yield self._button(tr("Theme"), self._navigator.open_themes)
        yield self._button(tr("Desktop icon"), self._navigator.add_desktop_icon)

    def _button(self, label: str, navigate: Callable[[LoadedGame], None]) -> Button:
        return Button(label, partial(navigate, self._game))

    # Moving about it

    def _sheet(self, view: Viewport, top: int) -> Node:
        return GamePageLayout(view, self._contents, self._focus, self._click).sheet(top)

    def _click(self, button: Button) -> None:
        self._focus = self._contents.buttons.index(button)
        self._follows_focus = False  # so that nothing slides from under the pointer
        button.callback()

    def _focus_on(self, index: int) -> None:
        self._focus = index % len(self._contents.buttons)
        self._follows_focus = True

    def _move_focus(self, right: int, down: int) -> None:
        """Move to the nearest button that way. Scroll instead if text would be passed over."""
        view = self.ui.view_for(self)
        if view is None:
            return
        places = _places(self._sheet(view, top=0))
        start = places[self._focus]
        target = _beside(places, start, right) if right else _above_or_below(places, start, down)
        within_reach = view.page._replace(y=self._scrolled + down * view.page.h // 2)
        if target and (right or not _is_beyond(target.box, within_reach, down)):
            self._focus_on(places.index(target))
        elif down:
            self.on_scroll(Scroll(0, down))

    def _jump(self, height: int, start: float) -> None:
        self._scrolled = round(start * height)
        self._follows_focus = False


def _places(sheet: Node) -> list[_Place]:
    return [
        _Place(child.box, node.box)
        for node in sheet.walk()
        for child in node.children
        if child.role is Role.BUTTON
    ]


def _is_beyond(box: Box, other: Box, down: int) -> bool:
    """Return whether a box lies wholly below another or, if `down` is negative, above it."""
    return box.y >= other.bottom if down > 0 else box.bottom <= other.y


def _beside(places: list[_Place], start: _Place, right: int) -> _Place | None:
    """Return the nearest place to the right or the left, in the same row of groups."""
    box = start.box
    that_way = [
        place
        for place in places
        if place.group.y == start.group.y and (place.box.x - box.x) * right > 0
    ]
    return min(
        that_way,
        key=lambda place: (abs(place.box.x - box.x), abs(place.box.y - box.y)),
        default=None,
    )


def _above_or_below(places: list[_Place], start: _Place, down: int) -> _Place | None:
    """Return the next place in the same group, or else the nearest in the next row of groups."""
    box = start.box

    def distance(place: _Place) -> tuple[int, int, int]:
        return (
            abs(place.group.y - start.group.y),
            abs(place.box.x - box.x),
            abs(place.box.y - box.y),
        )

    that_way = [
        place
        for place in places
        if _is_beyond(place.box, box, down)
        and (place.group == start.group or place.group.y != start.group.y)
    ]
    return min(that_way, key=distance, default=None)
