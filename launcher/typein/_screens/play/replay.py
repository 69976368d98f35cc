"""The screen that plays a recorded round back, and exports it as a file or an animated GIF."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Self

from typein._base.i18n import tr
from typein._base.paths import ROUND_FILE
from typein._graphics.animation import Animation
from typein._graphics.camera import Camera
from typein._graphics.replay_pointer import ReplayPointer
from typein._graphics.scene import Box
from typein._play import record
from typein._play.round import Round
from typein._play.timed_playback import TimedPlayback
from typein._screens.board_view import BoardView
from typein._screens.descriptions import round_facts
from typein._screens.effects import FRAME_SECONDS
from typein._screens.file_picker import export_file, write_and_report
from typein._screens.navigator import Navigator
from typein._screens.play import panel, play_layout
from typein._screens.play.result import headline
from typein._store.arcade import Arcade
from typein._store.controls import LEAVE
from typein._store.new_rounds import fork_round
from typein._ui.dialogs import Menu, SteppedWork
from typein._ui.events import ACCEPT_ACTIONS, Action, Intent, Scroll
from typein._ui.key_bar import Hint, KeyboardOnly, key_bar, status_height
from typein._ui.node import Callback, Drag, Node, Role
from typein._ui.rows import Row
from typein._ui.screen import Screen, Ui
from typein._ui.viewport import Viewport
from typein._ui.widgets import shape, text, text_lines

SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16)
STATUS_WIDTH = 106  # the room for the game's status beside the slider
MAX_WORK_SECONDS = 0.02  # between two redraws
MAX_LAG_SECONDS = 1.0  # a replay that falls further behind does not try to catch up
STOPWATCH_STEP = 0.25  # seconds; the stopwatch runs on between two moves, as it did in play


class ReplayScreen(Screen):
    runs_plugin = True

    def __init__(
        self, ui: Ui, arcade: Arcade, playback: TimedPlayback, camera: Camera, navigator: Navigator
    ) -> None:
        super().__init__(ui)
        self.playback = playback
        self.is_playing = True
        self._arcade = arcade
        self._navigator = navigator
        self._recording = playback.recording
        self._round = playback.round  # as far as it has been played back
        self._board = BoardView(camera)
        self._pointer = ReplayPointer(playback, camera)
        self._speed: float = 1
        self._played_until = ui.now()

    @classmethod
    def of(cls, ui: Ui, arcade: Arcade, recording: Round, navigator: Navigator) -> Self:
        """Return a screen that plays a recording from its start."""
        playback = TimedPlayback.start(recording)
        return cls(ui, arcade, playback, Camera.of(playback.round), navigator)

    def on_shown(self) -> None:
        self._played_until = self.ui.now()

    def advance(self) -> float | None:
        now = self.ui.now()
        self._played_until = max(self._played_until, now - MAX_LAG_SECONDS)
        while self.is_playing and not self.playback.at_end:
            due = self._played_until + self.playback.seconds_to_next_step / self._speed
            if due > now:
                self.playback.wait((now - self._played_until) * self._speed)
                self._played_until = now
                return min(due - now, FRAME_SECONDS if self._board.pointer else STOPWATCH_STEP)
            if self.ui.now() > now + MAX_WORK_SECONDS:
                return 0
            self.is_playing = False  # and it stays so if the step raises an error
            self.playback.seek(self._round.step + 1)
            self.is_playing = True
            self._played_until = due
        self.is_playing = False
        return None

    def on_intent(self, intent: Intent) -> None:
        step = self._round.step
        tenth = max(1, self._recording.step // 10)
        repeatable: dict[Action | None, Callback] = {
            Action.LEFT: partial(self._single_step, -1),
            Action.RIGHT: partial(self._single_step, 1),
            Action.UP: partial(self._change_speed, 1),
            Action.DOWN: partial(self._change_speed, -1),
            Action.PAGE_UP: partial(self._seek, step - tenth),
            Action.PAGE_DOWN: partial(self._seek, step + tenth),
            Action.FIRST: partial(self._seek, 0),
            Action.LAST: partial(self._seek, self._recording.step),
        }
        if intent.action in repeatable:
            repeatable[intent.action]()
        elif intent.is_repeat:
            return
        elif intent.action is Action.NEXT:
            self._open_more_menu()
        elif intent.letter == "e":
            self._open_export_menu()
        elif intent.letter == "t":
            self._take_over()
        elif intent.action in ACCEPT_ACTIONS or intent.command == "pause":
            self._toggle_playing()
        elif intent.action is Action.BACK or intent.command == LEAVE:
            self.close()

    def on_scroll(self, scroll: Scroll) -> None:
        self._board.scroll(scroll.right, scroll.down)

    # Layout

    def prepare_layout(self, view: Viewport) -> None:
        may_glide = not self._arcade.settings.get("reduce_motion")
        self._board.show_pointer(self._pointer.place(self._board.frame, may_glide=may_glide))
        self._board.fit(view, play_layout.arrange(view, self._board).board)

    def focus_box(self, view: Viewport, tree: Node) -> Box | None:
        return play_layout.arrange(view, self._board).middle_of_board

    def layout(self, view: Viewport) -> Node:
        game = self._round.game
        painter = self._arcade.painter(game)
        areas = play_layout.arrange(view, self._board)
        children = [self._board.layout(view, painter, self._arcade.settings.get("scanlines"))]
        children += self._layout_controls(view, areas)
        if areas.panel:
            facts = tuple(round_facts(self._round))
            header = panel.title_header(view, areas.panel, game.title, facts)
            gauges = panel.gauges_of(self._round, self._board.frame)
            children.append(panel.side_panel(view, areas.panel, header, gauges, painter))
        return Node(Role.SCREEN, view.bounds, game.title, children=children)

    def _layout_controls(self, view: Viewport, areas: play_layout.PlayAreas) -> list[Node]:
        """Lay out the seek bar and the key bar, one with the status and one with the speed."""
        status = play_layout.status_text(self._board.frame, has_panel=bool(areas.panel))
        speed = f"×{self._speed:g}"
        if view.is_narrow or view.width(status) > STATUS_WIDTH or status_height(view, status):
            seek_bar = self._seek_bar(view, areas.caption, speed, view.width("×0.25") + 6)
            return [*seek_bar, self._key_bar(view, status)]
        seek_bar = self._seek_bar(view, areas.caption, status, STATUS_WIDTH + 4 if status else 0)
        return [*seek_bar, self._key_bar(view, speed)]

    def _seek_bar(self, view: Viewport, box: Box, label: str, label_width: int) -> list[Node]:
        """Lay out the slider, between a label and the step or the result that has been reached."""
        last = self._recording.step
        final_position = f"{last} / {last}"
        position = headline(self._round) if self._round.result else f"{self._round.step} / {last}"
        width = max(min(100, box.w // 3), view.width(final_position) + 4)
        lines = view.wrap(position, width)
        if len(lines) > 2 or not view.keeps_words_whole(position, width):
            lines = [final_position]
        return [
            text(box._replace(w=label_width), label, "dim"),
            text_lines(box._replace(x=box.right - width, w=width), lines, "accent", "right"),
            self._slider(box._replace(x=box.x + label_width, w=box.w - label_width - width - 6)),
        ]

    def _slider(self, box: Box) -> Node:
        step = self._round.step
        last = self._recording.step
        track = box._replace(y=box.y + 8, h=4)
        knob = Box(track.x + track.w * step // max(1, last) - 2, track.y - 4, 4, 12)

        def seek_to(pointer: Drag) -> None:
            self._seek(round(pointer.x * last / track.w))

        children = shape(track, "wall"), shape(knob, "ink")
        return Node(Role.SLIDER, box, tr("Seek"), f"{step} / {last}", children, on_drag=seek_to)

    def _key_bar(self, view: Viewport, status: str) -> Node:
        take_over_key = KeyboardOnly("T") if self._can_take_over else ""
        hints = [
            Hint(Action.SECONDARY, self._toggle_label, self._toggle_playing),
            Hint(take_over_key, tr("Take over"), self._take_over),
            Hint("←", tr("Back"), partial(self._single_step, -1)),
            Hint("→", tr("Step"), partial(self._single_step, 1)),
            Hint("↓", tr("Slower"), partial(self._change_speed, -1)),
            Hint("↑", tr("Faster"), partial(self._change_speed, 1)),
            Hint(KeyboardOnly("PgUp PgDn"), tr("Seek")),
        ]
        if view.on_pad or view.is_narrow:
            menu = Hint(Action.NEXT, tr("More"), self._open_more_menu)
        else:
            menu = Hint(KeyboardOnly("E"), tr("Export"), self._open_export_menu)
        return key_bar(view, hints, [menu, Hint(Action.BACK, tr("Leave"), self.close)], status)

    @property
    def _toggle_label(self) -> str:
        return tr("Pause") if self.is_playing else tr("Play")

    @property
    def _can_take_over(self) -> bool:
        """Whether play can go on from here. A copy of an unfinished game could probe secrets."""
        return not (self._round.result or self._recording.keeps_secrets)

    # Commands

    def _toggle_playing(self) -> None:
        if self.playback.at_end:
            self.playback.seek(0)
        self._played_until = self.ui.now()
        self.is_playing = not self.is_playing

    def _single_step(self, by: int) -> None:
        self.is_playing = False
        self._seek(self._round.step + by)

    def _seek(self, step: int) -> None:
        self.playback.seek(step)
        self._played_until = self.ui.now()

    def _change_speed(self, by: int) -> None:
        index = SPEEDS.index(self._speed) + by
        if 0 <= index < len(SPEEDS):
            self.advance()  # the time so far has passed at the old speed
            self._speed = SPEEDS[index]

    def _take_over(self) -> None:
        """Let the player play on from this step, in a new round."""
        if self._can_take_over:
            self.close()
            self._navigator.play_round(fork_round(self._recording, self._round.step))

    def _open_more_menu(self) -> None:
        """Offer the commands to a gamepad, which has no letters, or beside a narrow key bar."""
        rows = [Row(tr("Take over"), callback=self._take_over)] if self._can_take_over else []
        rows += [
            Row(tr("Export"), callback=self._open_export_menu),
            Row(self._toggle_label, callback=self._toggle_playing),
            Row(tr("Slower"), callback=partial(self._change_speed, -1)),
            Row(tr("Faster"), callback=partial(self._change_speed, 1)),
        ]
        Menu(self.ui, tr("More"), rows).open()

    def _open_export_menu(self) -> None:
        name = self._recording.game.id
        export_replay = partial(export_file, self.ui, name + ROUND_FILE, self._write_replay)
        export_gif = partial(export_file, self.ui, f"{name}.gif", self._write_gif)
        rows = [Row(tr("As an animated GIF"), callback=export_gif)]
        if not self._recording.keeps_secrets:  # the file holds the whole state
            rows.insert(0, Row(tr("As a replay file"), callback=export_replay))
        Menu(self.ui, tr("Export"), rows).open()

    def _write_replay(self, path: Path) -> None:
        write_and_report(self.ui, path, record.dumps(self._recording))

    def _write_gif(self, path: Path) -> None:
        animation = Animation.of(self._recording, self._arcade.painter(self._recording.game))

        def steps() -> Iterator[float]:
            while (share := animation.add_frame()) < 1:
                yield share

        def write() -> None:
            write_and_report(self.ui, path, animation.gif())

        SteppedWork(self.ui, tr("Exporting"), tr("Drawing the frames…"), steps(), write).open()
