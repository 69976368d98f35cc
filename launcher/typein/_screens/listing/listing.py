"""The listing's screen: a game's config and rules to type in, one key away from playing them."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Self

from typein._base import values
from typein._base.errors import UserError
from typein._base.i18n import tr, untranslated
from typein._base.working import show_working
from typein._graphics.scene import Box
from typein._plugins.draft_trace import draft_trace
from typein._plugins.listing_pages import Pages, has_python, original_source
from typein._plugins.listing_plugin import CONFIG, RULES
from typein._plugins.loaded_game import LoadedGame
from typein._screens.button_rows import menu_button
from typein._screens.listing import listing_layout
from typein._screens.listing.listing_layout import MARGIN, Note
from typein._screens.listing.mistakes import Mistake, find_mistake
from typein._screens.listing.pages import OpenPages
from typein._screens.listing.run import RUN_KEY, DraftRun
from typein._screens.navigator import Navigator
from typein._screens.services import Services
from typein._store.listing import NEW_GAME_FOLDER, Listing
from typein._ui.dialogs import Menu, Message, confirm, show_message
from typein._ui.editor_node import editor_node
from typein._ui.events import ACCEPT_ACTIONS, LEAVE, Action, Intent, Press, TextInput
from typein._ui.find_bar import FindBar
from typein._ui.key_bar import Hint, KeyboardOnly, key_bar
from typein._ui.node import Node, Role
from typein._ui.rows import Button, Row
from typein._ui.screen import Screen
from typein._ui.viewport import BUTTON_HEIGHT, TINY_SIZE, Viewport

ORIGINAL = "original"
PYTHON_NOTICE = "python_notice_seen"  # in the window's memory
LEAST_TITLE_WIDTH = 110
PRINT_SECONDS = 0.2  # between looks at what a running game has printed
FIRST_VALUE = re.compile(r"^default\b", re.MULTILINE)

TAB_LABELS = {
    CONFIG: untranslated("Config"),
    RULES: untranslated("Rules"),
    ORIGINAL: untranslated("Original"),
}
ADVICE = {
    CONFIG: untranslated("Change a number or a word. Then press F5 to play."),
    RULES: untranslated("This is Python. A line that starts with # does nothing."),
    ORIGINAL: untranslated("The game's own code, to read and copy from."),
}


class ListingScreen(Screen):
    """The listing of a game or, with no game, of a new one."""

    min_size = TINY_SIZE

    def __init__(
        self, services: Services, navigator: Navigator, game: LoadedGame | None, listing: Listing
    ) -> None:
        super().__init__(services.ui)
        self._services = services
        self._navigator = navigator
        self._game = game
        self._listing = listing
        self._pages = OpenPages(self, self._listing, on_change=self._focus_text)
        self._editors = dict(self._pages.editors)
        self._page = CONFIG if game else RULES
        self._find_bar = FindBar(self.ui)
        self._focus: int | None = None  # among the controls; None while the text has it
        self._controls: Sequence[Button] = ()  # as they were last laid out
        self._mistake: Mistake | None = None
        self._run: DraftRun | None = None
        config = self._listing.stored.config
        if first_value := FIRST_VALUE.search(config):
            self._editors[CONFIG].go_to(config.count("\n", 0, first_value.start()) + 1)

    @classmethod
    def load(cls, services: Services, navigator: Navigator, game: LoadedGame | None) -> Self:
        return cls(services, navigator, game, Listing.load(services.arcade.paths, game))

    # What happens in the window

    def advance(self) -> float | None:
        self._end_run()
        return self._pages.advance()

    def poll(self) -> float | None:
        if printed := draft_trace.take_printed():
            self.ui.toast(tr("Printed: {text}", text=printed))
        return PRINT_SECONDS if self._run else None

    def on_covered(self) -> None:
        self._pages.save()

    def on_interrupted(self) -> None:
        self._pages.save()

    def save_work(self) -> None:
        self._pages.save()
        if self._pages.unsaved:
            raise UserError(self._pages.unsaved)

    def show_fault(self, fault: UserError) -> bool:
        run = self._run
        if run is None:
            return False
        self._run = None
        run.end()
        self._show_mistake(fault, run.pages)
        return True

    def on_press(self, press: Press) -> bool:
        if self._find_bar.on_press(press, self._editors[self._page]):
            self._focus = None
            return True
        actions: dict[str, Callable[[], None]] = {
            RUN_KEY: self._run_last_working if press.shift else self._run_typed,
            "pad-start": self._run_typed,
            "f6": self._toggle_focus,
            "ctrl+s": self._say_saved,
            "ctrl+tab": partial(self._turn_page, -1 if press.shift else 1),
            "ctrl+pageup": partial(self._turn_page, -1),
            "ctrl+pagedown": partial(self._turn_page, 1),
        }
        action = next((actions[name] for name in press.names if name in actions), None)
        if action and not press.is_repeat:
            action()
        return action is not None

    def on_text(self, typed: TextInput) -> bool:
        return self._find_bar.on_text(typed, self._editors[self._page])

    def on_intent(self, intent: Intent) -> None:
        action = intent.action
        if action in (Action.NEXT, Action.RIGHT):
            self._move_focus(1)
        elif action in (Action.PREVIOUS, Action.LEFT):
            self._move_focus(-1)
        elif action in (Action.UP, Action.DOWN):
            self._move_in_text(intent.direction()[1])
        elif intent.is_repeat:
            return
        elif action in ACCEPT_ACTIONS and self._focus is not None:
            self._controls[self._focus].callback()
        elif action is Action.BACK and self._focus is not None:
            self._focus_text()
        elif action is Action.BACK or intent.command == LEAVE:
            self._leave()
        elif intent.command == "help":
            self._show_help()

    # Layout

    def prepare_layout(self, view: Viewport) -> None:
        self._width = (self._run and self._run.screen.text_width(view)) or view.bounds.w
        self._tabs = {
            page: Button(tr(label), partial(self._open_page, page))
            for page, label in TAB_LABELS.items()
            if page != ORIGINAL or self._game
        }
        if listing_layout.row_width(view, list(self._tabs.values())) > self._width - 2 * MARGIN:
            only_tab = Button(f"{self._tabs[self._page].label} →", partial(self._turn_page, 1))
            self._tabs = {self._page: only_tab}
        self._buttons = self._buttons_that_fit(view)
        self._note = self._current_note()
        if view.is_low:  # the text needs the room, and the menu has the button
            self._note = Note(self._note.words, is_bad=True) if self._note.is_bad else Note("")
        way_round = [self._note.button] if self._note.button else []
        self._controls = [*self._buttons, *way_round, *self._tabs.values()]
        if self._focus is not None:
            self._focus %= len(self._controls)

    def layout(self, view: Viewport) -> Node:
        subject = self._game.title if self._game else self._listing.folder.name
        if subject == NEW_GAME_FOLDER:
            subject = tr("A new game")
        title = tr("Listing: {title}", title=subject)
        focused = None if self._focus is None else self._controls[self._focus]
        room = view.page._replace(w=self._width).inset(2 if view.is_low else MARGIN)
        top_row = room._replace(h=BUTTON_HEIGHT)
        tab_row = top_row.below(BUTTON_HEIGHT, gap=1)
        editor = self._editors[self._page]
        if self._find_bar.is_open:
            bar = room._replace(y=room.bottom - BUTTON_HEIGHT, h=BUTTON_HEIGHT)
            foot = self._find_bar.layout(view, bar, editor)
        else:
            foot = listing_layout.note_panel(view, room, self._note, focused)
        top = tab_row.bottom - 1
        frame = Box(room.x, top, room.w, foot.box.y - 3 - top)
        has_focus = focused is None and not (self._find_bar.is_open or self._run)
        open_tab = self._tabs[self._page]
        children = [
            *listing_layout.title_row(view, top_row, [title, subject], self._buttons, focused),
            editor_node(
                view, frame, editor, open_tab.label, has_focus=has_focus, callback=self._focus_text
            ),
            *listing_layout.tab_row(view, tab_row, list(self._tabs.values()), open_tab, focused),
            foot,
            self._layout_key_bar(view),
        ]
        return Node(Role.SCREEN, view.bounds, title, children=children)

    def _layout_key_bar(self, view: Viewport) -> Node:
        if self._focus is not None or view.on_pad:
            hints = [Hint("←→", tr("Move")), Hint(Action.ACCEPT, tr("Choose"))]
        else:
            hints = [
                Hint(KeyboardOnly("F5"), tr("Run"), self._run_typed),
                Hint(KeyboardOnly("F6"), tr("Buttons"), self._toggle_focus),
                Hint(KeyboardOnly("Ctrl+Tab"), tr("Next page"), partial(self._turn_page, 1)),
                Hint(self.ui.key_for("help"), tr("Help"), self._show_help),
            ]
        return key_bar(view, hints, [Hint(Action.BACK, tr("Back"), self._leave)])

    def _buttons_that_fit(self, view: Viewport) -> list[Button]:
        """Return the top row's buttons. Those that would crowd out the title go in a menu."""
        if self._width < view.bounds.w:  # the game has the keys and the mouse
            return []
        buttons = [
            Button(tr("▶ Run"), self._run_typed),
            Button(tr("Revert"), self._offer_versions),
            Button(tr("Save as my game"), self._save_as_my_game),
            Button(tr("Find"), self._open_find_bar),
            Button(tr("Help"), self._show_help),
        ]
        if self._mistake:
            buttons.insert(3, self._way_round())
        if self._game:
            buttons.insert(3, Button(tr("New game…"), partial(self._navigator.open_listing, None)))
        for count in range(3, 0, -1):
            shown = [*buttons[:count], menu_button(self.ui, tr("Listing"), buttons[count:])]
            if listing_layout.row_width(view, shown) <= self._width - LEAST_TITLE_WIDTH:
                break
        return shown

    def _current_note(self) -> Note:
        if self._pages.unsaved:
            return Note(tr("Not saved yet. {problem}", problem=self._pages.unsaved), is_bad=True)
        if self._run:
            is_typed = self._run.pages == self._pages.typed
            words = tr("Click the text, or press {key}, to type.", key=self.ui.key_for(LEAVE))
            return Note(words if is_typed else tr("This is the last version that worked."))
        mistake = self._mistake
        if not mistake:
            return Note(tr(ADVICE[self._page]))
        page = tr(TAB_LABELS[mistake.page])
        line = self._editors[mistake.page].mistake
        place = tr("{page}, line {line}", page=page, line=line) if line else page
        words = f"{place}: {mistake.words}"
        return Note(words, is_bad=True, quote=mistake.quote, button=self._way_round())

    def _way_round(self) -> Button:
        return Button(tr("Play the last version that worked"), self._run_last_working)

    # Moving about

    def _open_page(self, page: str) -> None:
        if self._game and page not in self._editors:
            self._editors[page] = self.ui.new_editor(self, original_source(self._game), "python")
        self._page = page
        self._focus = None

    def _turn_page(self, by: int) -> None:
        pages = list(TAB_LABELS) if self._game else [CONFIG, RULES]
        self._open_page(pages[(pages.index(self._page) + by) % len(pages)])

    def _focus_text(self) -> None:
        self._focus = None
        self._find_bar.close()

    def _toggle_focus(self) -> None:
        self._focus = 0 if self._focus is None else None
        self._find_bar.close()

    def _move_focus(self, by: int) -> None:
        self._focus = 0 if self._focus is None else self._focus + by

    def _move_in_text(self, by: int) -> None:
        """Go back to the text from a button or, as a gamepad does, move by a line."""
        editor = self._editors[self._page]
        if self._focus is None:
            editor.go_to(max(1, editor.line + by))
        self._focus = None

    def _open_find_bar(self) -> None:
        self._focus = None
        self._find_bar.open()

    def _leave(self) -> None:
        self._pages.save()
        if problem := self._pages.unsaved:
            words = "\n\n".join([problem, tr("If you leave now, your last changes will be lost.")])
            confirm(self.ui, tr("Not everything is saved"), words, tr("Leave"), self.close)
        else:
            self.close()

    def _say_saved(self) -> None:
        self._pages.save()
        if not self._pages.unsaved:
            self.ui.toast(tr("Saved. All that you type is saved by itself."))

    def _show_help(self) -> None:
        words = tr(
            "This is your own copy of the game. The original stays as it is, "
            "and Revert takes you back.\n\n"
            "F5 runs it. Shift+F5 runs the last version that worked.\n"
            "Ctrl+Z undoes, and Ctrl+Y redoes.\n"
            "Ctrl+F finds.\n"
            "Tab moves a line in, and Shift+Tab moves it out.\n"
            "Ctrl+Tab turns the page, and F6 goes to the buttons."
        )
        show_message(self.ui, tr("Listing"), words)

    # Running

    def _run_typed(self) -> None:
        self._clear_mistake()
        self._load(self._pages.typed, self._begin_run)

    def _run_last_working(self) -> None:
        self._load(self._listing.last_working, self._begin_run)

    def _save_as_my_game(self) -> None:
        def hand_over(run: DraftRun) -> None:
            run.end()
            self._navigator.save_as_my_game(run.pages)

        self._clear_mistake()
        self._load(self._pages.typed, hand_over)

    def _load(self, pages: Pages, then: Callable[[DraftRun], None]) -> None:
        """Load some pages and go on with them, unless they have a mistake or need the notice."""
        self._end_run()
        self._focus_text()
        self._pages.save()  # first, since the rules may end the whole program
        services = self._services
        try:
            has_seen_notice = services.memory.recall(PYTHON_NOTICE, values.boolean, default=False)
            if has_python(pages, services.arcade.registry.games) and not has_seen_notice:
                self._give_python_notice(partial(self._load, pages, then))
                return
            show_working()
            run = DraftRun.load(services, self._navigator, pages)
        except UserError as error:
            self._show_mistake(error, pages)
        else:
            then(run)

    def _give_python_notice(self, go_on: Callable[[], None]) -> None:
        def accept() -> None:
            self._services.memory.remember(PYTHON_NOTICE, value=True)
            go_on()

        words = tr(
            "Your rules are a real program. It runs with your rights, so it can do anything on "
            "this computer that you can, such as change your files.\n\n"
            "Only run lines that you wrote, or that come from someone you trust."
        )
        answers = Button(tr("Run"), accept, "y"), Button(tr("Cancel"), letter="n")
        Message(self.ui, tr("Before Python runs"), words, *answers).open()

    def _begin_run(self, run: DraftRun) -> None:
        self._run = run
        try:
            run.begin()
        except UserError as error:
            self.show_fault(error)

    def _end_run(self) -> None:
        """Note that a run has ended with no fault. New rules count as working once they move."""
        run = self._run
        if run is None:
            return
        self._run = None
        run.end()
        if run.has_moved or run.pages.rules == self._listing.last_working.rules:
            with suppress(UserError):  # a full disk is reported when the text is saved
                self._listing.note_working(run.pages)

    def _show_mistake(self, error: UserError, pages: Pages) -> None:
        mistake = find_mistake(error, pages)
        self.ui.buzz()
        with suppress(UserError):  # a full disk is reported when the text is saved
            self._listing.note_faulty(pages)
        if pages != self._pages.typed:  # its lines are not those on show
            show_message(self.ui, tr("The game had to stop"), mistake.words)
            return
        self._mistake = mistake
        self._open_page(mistake.page)
        if mistake.line:
            self._editors[mistake.page].mark_mistake(mistake.line)
            self._editors[mistake.page].go_to(mistake.line)
        view = self.ui.view_for(self)
        if view and not listing_layout.has_room_for(view, self._current_note()):
            show_message(self.ui, tr("There is a mistake"), self._current_note().words)

    def _clear_mistake(self) -> None:
        self._mistake = None
        for editor in self._editors.values():
            editor.mark_mistake(None)

    # Going back

    def _offer_versions(self) -> None:
        versions = {
            tr("The original"): self._listing.starting,
            tr("The last version that worked"): self._listing.version("worked"),
            tr("What I had before reverting"): self._listing.version("before-revert"),
            tr("The other window's text"): self._listing.version("other-window"),
        }
        rows = [
            Row(label, callback=partial(self._revert, pages))
            for label, pages in versions.items()
            if pages and pages != self._pages.typed
        ]
        if rows:
            Menu(self.ui, tr("Go back to"), rows).open()
        else:
            self.ui.toast(tr("Nothing has been changed yet."))

    def _revert(self, pages: Pages) -> None:
        self._pages.revert(pages)
        self._clear_mistake()
        self._focus = None
        self.ui.toast(tr("Done. Revert can also bring back what you had."))
