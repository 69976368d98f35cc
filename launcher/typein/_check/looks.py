"""Checks on what a view draws and offers."""

from typing import Any

from typein._api.effects import Flight
from typein._draw.camera import Camera
from typein._draw.frame import Frame
from typein._draw.painter import Painter
from typein._draw.theme_library import ThemeLibrary
from typein._files.errors import Refusal, unknown
from typein._formats.colors import ROLES, contrast, is_literal
from typein._games.loaded_game import LoadedGame
from typein._play.round import Round
from typein._user.controls import LAUNCHER, LEAVE, holder

LEAST_CONTRAST = 1.5  # below this a glyph is all but invisible


class Looks:
    def __init__(self, game: LoadedGame, library: ThemeLibrary) -> None:
        self._config = game.config
        packed = [name for name in library.files if not library.is_users(name)]
        self._painters = {name: Painter(game, library.get(name)) for name in packed}
        self._seen: set[tuple[str, str, str | None]] = set()
        self._used: set[str] = set()
        self._check_keys()

    def unused_controls(self) -> list[str]:
        usual = self._config.controls_under(self._config.defaults)
        return [control for control in usual if control not in self._used]

    def examine(self, camera: Camera) -> int:
        """Check one position, and give the number of glyphs drawn."""
        frame = camera.frame()
        if not frame.stamps and not camera.round.step:
            raise Refusal("the view drew nothing")
        gauges = {(gauge.glyph or " ", gauge.ink, None) for gauge in frame.gauges}
        for stamp in sorted(({stamp[2:] for stamp in frame.stamps} | gauges) - self._seen, key=str):
            self._check_glyph(*stamp)
            self._seen.add(stamp)
        if cells := list(frame.targets):
            camera.frame(pointed=cells[camera.round.step % len(cells)])
        self._note_controls(camera.round, frame)
        return len(frame.stamps)

    def listen(self, camera: Camera, before: Any) -> None:
        for effect in camera.effects(before, camera.round.state):
            look = effect.glyph if isinstance(effect, Flight) else " ", effect.ink, None
            if look not in self._seen:
                self._check_glyph(*look)
                self._seen.add(look)
        for name in camera.sounds(before, camera.round.state):
            if name not in self._config.sounds:
                raise Refusal(
                    unknown(name, "{name} is not a sound in the config", self._config.sounds)
                )

    def _check_keys(self) -> None:
        config = self._config
        if not config.controls:
            raise Refusal(f"{config.id}: it has no controls, so nobody can play it")
        for name, control in config.controls.items():
            together = [name, *config.rivals(name)]
            keys = {other: one.keys for other, one in config.controls.items() if other in together}
            usable = set(control.keys).difference(LAUNCHER[LEAVE].keys)
            if not any(holder(keys, key) == name for key in usable):
                raise Refusal(f"{config.id}: the control '{name}' has no key of its own")

    def _check_glyph(self, name: str, ink: str, paper: str | None) -> None:
        for paint in (ink, paper or "paper"):
            if paint not in ROLES and not is_literal(paint):
                raise Refusal(unknown(paint, "{name} is not a colour role", ROLES))
        for theme, painter in self._painters.items():
            if painter.glyph(name) is None:
                raise Refusal(
                    unknown(name, "{name} is not a glyph or one character", self._config.glyphs)
                )
            painter.tile(name, ink, paper, 1)
            colors = painter.theme.color(ink), painter.theme.color(paper or "paper")
            if name != " " and contrast(*colors) < LEAST_CONTRAST:
                ground = paper or "paper"
                raise Refusal(f"'{name}' in {ink} on {ground} cannot be seen in the theme {theme}")

    def _note_controls(self, played: Round, frame: Frame) -> None:
        for _, on in frame.targets.values():
            for name in on.keys() - self._config.controls.keys():
                raise Refusal(
                    unknown(name, "{name} is not a control in the config", self._config.controls)
                )
        for name in self.unused_controls():
            control = self._config.controls[name]
            offered = (on[name] for _, on in frame.targets.values() if name in on)
            seats = [control.seat] if control.seat else played.active
            moves = [control.move] if control.move else offered
            if any(not played.objection(seat, move) for move in moves for seat in seats):
                self._used.add(name)
