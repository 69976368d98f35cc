"""Broadside: each seat has a fleet that the other must not see. This file draws it."""

from pathlib import Path

from typein import Canvas, Engine, Flight, Game, Sparks, View, hookimpl

from .rules import (
    LENGTHS,
    RIVAL,
    SIZE,
    SQUARES,
    Broadside,
    Sea,
    Ship,
    Square,
    State,
    admiral,
    cadet,
    next_ship,
    tr,
)

WIDTH = 2 * SIZE  # A square is two cells wide.
TOP = 2
LEFT = {"west": 1, "east": WIDTH + 3}
INKS = {"west": "player1", "east": "player2"}


def cell(seat: str, square: Square) -> Square:
    """Return the top left cell of a square in the seat's sea."""
    return LEFT[seat] + 2 * square[0], TOP + 2 * square[1]


def draw_hull(canvas: Canvas, seat: str, ship: Ship, ink: str, paper: str | None) -> None:
    left, top = cell(seat, ship[0])
    bow = 2 * len(ship) - 0.25
    points = [(0.125, 0.625), (0.5, 0.25), (bow - 0.75, 0.25), (bow, 0.875)]
    points += [(along, 1.875 - across) for along, across in reversed(points)]
    if ship[0][0] == ship[1][0]:
        points = [(across, along) for along, across in points]
    canvas.polygon([(left + x, top + y) for x, y in points], ink=ink, paper=paper)


def look(sea: Sea, ships: tuple[Ship, ...], square: Square) -> tuple[str, str]:
    """Return the glyph of a square and its ink, given the ships that may be seen."""
    if any(square in wreck for wreck in sea.wrecks):
        return "wreck", "danger"
    if square in sea.hits:
        return "hit", "danger"
    if square in sea.misses:
        return "miss", "accent" if square == sea.last_shot else "dim"
    return ("ship", "ink") if any(square in ship for ship in ships) else ("water", "wave")


def draw_sea(rules: Engine[State], state: State, canvas: Canvas, seat: str) -> None:
    sea, left, ink = state.seas[seat], LEFT[seat], INKS[seat]
    # This is the line that keeps the secret.
    ships = sea.ships if seat == canvas.viewer or rules.result(state) else ()
    is_in_play = seat == (state.mover if state.is_placing else RIVAL[state.mover])
    canvas.text(left, 0, canvas.names[seat][:WIDTH], ink=ink, width=WIDTH, align="centre")
    edges = (left - 0.25, TOP - 0.25, left + WIDTH + 0.25, TOP + WIDTH + 0.25)
    canvas.rectangle(*edges, ink="accent" if is_in_play else "wall", paper="sea_fill")
    for ship in ships:
        draw_hull(canvas, seat, ship, ink, f"{ink}_fill")
    for ship in sea.wrecks:
        draw_hull(canvas, seat, ship, "dim", "paper")
    verb = "place" if state.is_placing else "fire"
    controls = ["choose"] if state.is_placing else ["choose", "fire"]
    # The offers stay through the rival's turn, so that the cursor keeps its place.
    is_offered = canvas.viewer == (seat if state.is_placing else RIVAL[seat])
    for name, square in SQUARES.items():
        glyph, glyph_ink = look(sea, ships, square)
        offer = dict.fromkeys(controls, f"{verb} {name}") if is_offered else None
        canvas.put(*cell(seat, square), glyph, ink=glyph_ink, on=offer)
    for name, square in SQUARES.items():
        if state.is_placing and is_in_play and canvas.pointed == cell(seat, square):
            fits = f"place {name}" in rules.moves(state, seat)
            draw_hull(canvas, seat, next_ship(sea, square), "good" if fits else "danger", None)
    draw_tally(canvas, seat, sea)


def draw_tally(canvas: Canvas, seat: str, sea: Sea) -> None:
    """Draw a bar for each ship, which is hollow once it has sunk."""
    x, y, sunk = LEFT[seat] + 0.5, TOP + WIDTH + 0.875, [len(ship) for ship in sea.wrecks]
    for index, length in enumerate(LENGTHS):
        is_sunk = LENGTHS[:index].count(length) < sunk.count(length)
        ink, paper = ("dim", None) if is_sunk else (None, INKS[seat])
        canvas.rectangle(x, y, x + length, y + 0.625, ink=ink, paper=paper)
        x += length + 1


class Chart(View[State]):
    def draw(self, state: State, canvas: Canvas) -> None:
        canvas.reserve(2 * WIDTH + 4, TOP + WIDTH + 2)
        for seat in RIVAL:
            draw_sea(self.engine, state, canvas, seat)
        if not self.engine.result(state):
            name = canvas.names[state.mover]
            placing, firing = tr("Placing: {name}", name=name), tr("Firing: {name}", name=name)
            canvas.status(placing if state.is_placing else firing)

    def sounds(self, before: State, after: State) -> list[str]:
        old, new = (state.seas[RIVAL[before.mover]] for state in (before, after))
        if before.is_placing or new.hits == old.hits:
            return ["splash"]
        return ["hit" if new.wrecks == old.wrecks else "sunk"]

    def effects(self, before: State, after: State) -> list[Flight | Sparks]:
        target = RIVAL[before.mover]
        sea = after.seas[target]
        if sea.last_shot is None:
            return []
        x, y = cell(target, sea.last_shot)
        shell = Flight("ship", cell(before.mover, (3, 3)), (x, y), ink=INKS[before.mover])
        return [shell, Sparks(x + 1, y + 1, "danger", 3)] if sea.last_shot in sea.hits else [shell]


@hookimpl
def typein_games() -> list[Game]:
    config = Path(__file__).parent / "config.toml"
    bots = {"cadet": cadet, "admiral": admiral}
    return [Game(config=config, engine=Broadside, view=Chart, bots=bots)]
