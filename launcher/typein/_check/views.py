"""Checking what a game's view draws, which controls it offers, and its sounds and effects."""

from collections.abc import Callable, Collection, Hashable, Iterator, Mapping
from functools import partial
from itertools import islice
from typing import Any, Self, TypeVar

from typein._api.engine import Rng
from typein._api.view import Flight, SpokenView
from typein._base.colors import ROLES, contrast, is_literal
from typein._base.errors import UserError, unknown_choice
from typein._base.pixel_art import CELL
from typein._check.blame import error_at_caller, error_at_method
from typein._graphics.camera import Camera
from typein._graphics.frame import Frame, Question
from typein._graphics.painter import Painter
from typein._graphics.theme_library import BASE_THEME, ThemeLibrary
from typein._play.round import Round
from typein._plugins.config import Config
from typein._plugins.loaded_game import LoadedGame
from typein._plugins.public_names import named_as_parent
from typein._store.controls import LAUNCHER_CONTROLS, LEAVE, control_for_key

MIN_CONTRAST = 1.5  # below this a glyph is all but invisible
MAX_ANSWERS_TRIED = 1000
CELLS_DESCRIBED = 12  # in one position

T = TypeVar("T")
StampCheck = Callable[[str, str, str | None, Collection[str]], None]  # glyph, ink, paper, controls


class ViewChecker:
    """Checks one game's view in every built-in theme, and notes which controls have been of use."""

    def __init__(self, config: Config, painters: Mapping[str, Painter]) -> None:
        self.has_answerable_question = False
        self._config = config
        self._painters = painters  # by theme
        self._checked_glyphs: set[tuple[str, str, str | None]] = set()  # with ink and paper
        self._used_controls: set[str] = set()

    @classmethod
    def load(cls, game: LoadedGame, library: ThemeLibrary) -> Self:
        """Read the built-in themes, check the game's keys, and return a checker of its view."""
        themes = [name for name in library.files if library.is_built_in(name)]
        painters = {theme: Painter(game, library.get(theme)) for theme in themes}
        _check_keys(game.config)
        return cls(game.config, painters)

    @property
    def painter(self) -> Painter:
        return self._painters[BASE_THEME]

    def unused_controls(self) -> list[str]:
        """Return the controls of the default options that have not yet offered a legal move."""
        controls = self._config.controls_under(self._config.defaults)
        return [name for name in controls if name not in self._used_controls]

    def camera(self, round_: Round) -> Camera:
        """Return a camera on a round, whose frames check all that is drawn on them."""
        return _StrictCamera.of(round_, partial(_CheckingFrame, self._check_stamp))

    def check_position(self, camera: Camera) -> int:
        """Check the current position as each viewer sees it, and return the effort of that."""
        return sum(self._check_picture(camera) for _ in _each_viewer(camera))

    def _check_picture(self, camera: Camera) -> int:
        round_ = camera.round
        frame = camera.frame()
        if not (frame.stamps or frame.shapes) and not round_.step:
            raise error_at_method(round_.game.view, "draw", "the view drew nothing")
        if cells := list(frame.targets):  # draw it again, with a different cell pressed each time
            cell = cells[round_.step % len(cells)]
            _, moves = frame.targets[cell]
            camera.frame(pointed=cell, pressed=next(iter(moves.values()), ""))
        self._note_used_controls(round_, frame)
        if self.unused_controls():  # they may offer a move only once a piece is picked up
            for piece in sorted(set(frame.picks.values())):
                self._note_used_controls(round_, camera.frame(picked=piece))
        if frame.question:
            self._check_answerable(round_, frame.question)
        if camera.is_spoken:
            for cell in Rng(round_.step).sample(cells, min(len(cells), CELLS_DESCRIBED)):
                camera.describe(cell)
                camera.around(cell)
        return (len(frame.stamps) + len(frame.shapes)) * (2 if cells else 1)

    def check_account(self, camera: Camera, before: Any) -> None:
        """Check the view's words for what has happened since a state."""
        for _ in _each_viewer(camera):
            camera.account(before)

    def check_step(self, camera: Camera, before: Any) -> None:
        """Check the effects and the sounds of the step from `before` to the current state."""
        for _ in _each_viewer(camera):
            self._check_effects_and_sounds(camera, before)

    def _check_effects_and_sounds(self, camera: Camera, before: Any) -> None:
        view = camera.round.game.view
        for effect in camera.effects_or_fault(before, camera.round.state):
            try:
                if isinstance(effect, Flight):
                    self._check_stamp(effect.glyph, effect.ink)
                else:
                    self._check_stamp(" ", effect.ink)
            except UserError as error:
                raise error_at_method(view, "effects", str(error)) from None
        sounds = self._config.sounds
        for name in camera.sounds(before, camera.round.state):
            if name not in sounds:
                problem = unknown_choice(name, "{name} is not a sound in the config", sounds)
                raise error_at_method(view, "sounds", problem)

    def _check_stamp(
        self, glyph: str, ink: str, paper: str | None = None, controls: Collection[str] = ()
    ) -> None:
        if (glyph, ink, paper) not in self._checked_glyphs:
            self._check_glyph(glyph, ink, paper)
            self._checked_glyphs.add((glyph, ink, paper))
        declared = self._config.controls
        for name in controls:
            if name not in declared:
                problem = unknown_choice(name, "{name} is not a control in the config", declared)
                raise UserError(problem)

    def _check_glyph(self, glyph: str, ink: str, paper: str | None) -> None:
        """Check that a glyph and its colours exist, and that it can be seen in every theme."""
        background = paper or "paper"
        roles = (*ROLES, *self._config.colors)
        for color in (ink, background):
            if color not in roles and not is_literal(color):
                raise UserError(unknown_choice(color, "{name} is not a colour role", roles))
        for theme, painter in self._painters.items():
            if painter.glyph(glyph) is None:
                glyphs = self._config.glyphs
                problem = unknown_choice(glyph, "{name} is not a glyph or one character", glyphs)
                raise UserError(problem)
            painter.tile(glyph, ink, paper, 1)
            ratio = contrast(painter.color(ink), painter.color(background))
            is_tint = glyph == " " or ink.endswith("_fill")  # these are meant to be faint
            if not is_tint and ratio < MIN_CONTRAST:
                problem = f"'{glyph}' in {ink} on {background} cannot be seen in the theme {theme}"
                raise UserError(problem)

    def _check_answerable(self, round_: Round, question: Question) -> None:
        """Check that a game with no controls can be played by answering its question."""
        for seat in round_.active:
            with round_.guard:
                moves = list(islice(round_.engine.moves(round_.state, seat), MAX_ANSWERS_TRIED))
            if any(question.can_play(move) for move in moves):
                self.has_answerable_question = True
            elif not self._config.controls:
                problem = f"no answer to its question makes a listed move, such as '{moves[0]}'"
                raise error_at_method(round_.game.view, "draw", problem)

    def _note_used_controls(self, round_: Round, frame: Frame) -> None:
        for name in self.unused_controls():
            control = self._config.controls[name]
            offered = (on[name] for _, on in frame.targets.values() if name in on)
            moves = [control.move] if control.move else offered
            seats = [control.seat] if control.seat else round_.active
            if any(not round_.objection(seat, move) for move in moves for seat in seats):
                self._used_controls.add(name)


def _each_viewer(camera: Camera) -> Iterator[None]:
    """Turn a camera to an onlooker and, if the game has secrets, to each seat."""
    round_ = camera.round
    seats = round_.players if round_.game.config.hidden_information else ()
    for viewer in (None, *seats):
        camera.viewer = viewer
        yield


def _check_keys(config: Config) -> None:
    """Check that each control has a key that neither an earlier control nor Leave takes."""
    for name, control in config.controls.items():
        in_force = [name, *config.concurrent_controls(name)]
        keys = {
            other: config.controls[other].keys for other in config.controls if other in in_force
        }
        usable = set(control.keys).difference(LAUNCHER_CONTROLS[LEAVE].keys)
        if not any(control_for_key(keys, key) == name for key in usable):
            raise UserError(f"{config.id}: the control '{name}' has no key of its own")


class _StrictCamera(Camera):
    """A camera that passes on a fault in the view's speech, which a player's camera only logs."""

    def _ask_spoken_view(self, question: Callable[[SpokenView[Any]], T], default: T) -> T:
        with self.round.guard:
            return question(self._spoken_view) if self._spoken_view else default


@named_as_parent
class _CheckingFrame(Frame):
    """A frame that checks each call as it is made, so that an error names the view's own line."""

    def __init__(self, check_stamp: StampCheck, *arguments: Any, **keywords: Any) -> None:
        self._check_stamp = check_stamp
        super().__init__(*arguments, **keywords)

    def put(
        self,
        x: int,
        y: int,
        glyph: str,
        *,
        ink: str = "ink",
        paper: str | None = None,
        on: Mapping[str, str] | None = None,
        **keywords: Any,
    ) -> None:
        if not (isinstance(x, int) and isinstance(y, int) and x >= 0 and y >= 0):
            raise error_at_caller(f"{glyph!r} is put at {x!r}, {y!r}; use whole numbers from 0, 0")
        self._check(glyph, ink, paper or self._fill_beneath(x, y), on or ())
        super().put(x, y, glyph, ink=ink, paper=paper, on=on, **keywords)

    def text(self, x: int, y: int, text: str, **keywords: Any) -> int:
        self._check(" ", "ink", paper=None, controls=keywords.get("on") or ())
        return super().text(x, y, text, **keywords)

    def part(self, draw: Callable[..., None], *inputs: Hashable) -> None:
        try:
            hash(inputs)
        except TypeError as error:
            raise error_at_caller(f"the inputs of a part must be hashable: {error}") from None
        draw(self, *inputs)

    def gauge(self, label: str, value: object, *, ink: str = "ink", glyph: str = "") -> None:
        self._check(glyph or " ", ink, paper=None, controls=())
        super().gauge(label, value, ink=ink, glyph=glyph)

    def _write(self, x: int, y: int, line: str, ink: str, paper: str | None) -> None:
        for column, letter in enumerate(line, x):
            if paper or letter != " ":
                self.put(column, y, letter, ink=ink, paper=paper)

    def _fill_beneath(self, x: int, y: int) -> str | None:
        """Return the fill of the topmost shape whose box holds the middle of a cell."""
        for _, shape in reversed(self.shapes):
            if shape.paper and shape.box.contains((x + 0.5) * CELL, (y + 0.5) * CELL):
                return shape.paper
        return None

    def _check(self, glyph: str, ink: str, paper: str | None, controls: Collection[str]) -> None:
        if not all(isinstance(name, str) for name in (glyph, ink, paper or "")):
            problem = f"a glyph, an ink and a paper are names, not {(glyph, ink, paper)!r}"
            raise error_at_caller(problem)
        try:
            self._check_stamp(glyph, ink, paper, controls)
        except UserError as error:
            raise error_at_caller(str(error)) from None
