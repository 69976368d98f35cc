"""Grumble's Cave: a map in shapes, and a story and a menu in words. This file draws it."""

from pathlib import Path

from typein import Canvas, Game, View, hookimpl

from .rules import CAVES, FULL_TORCH, Hunt, State, exits, tr, tracker

WIDTH = 36
STORY_ROW, MENU_ROW = 17, 21
SNORES = {1: "ZZ", 2: "z"}


def cell(cave: str) -> tuple[int, int]:
    """Return the cell in the middle of a cave. The rows and columns zigzag, to look dug."""
    row, column = divmod(CAVES.index(cave), 5)
    return 3 + 7 * column + row % 2, 3 + 5 * row + column % 2


def story(state: State) -> str:
    sentences = [tr("You are in cave {name}.", name=state.cave)]
    if state.cave in state.floods:
        sentences = [tr("You wade into cave {name}.", name=state.cave)]
    if state.cave in state.drips:
        sentences.append(tr("Water drips nearby."))
    snores = {1: tr("Snores shake the walls!"), 2: tr("You hear a faint snore.")}
    return " ".join([*sentences, snores.get(state.snores[state.cave], tr("Nothing snores."))])


def draw_menu(state: State, canvas: Canvas) -> None:
    y = MENU_ROW
    for cave in exits(state.tunnels, state.cave):
        walk, net = tr("Walk to {name}", name=cave), tr("Net into {name}", name=cave)
        canvas.text(0, y, walk, ink="accent", width=17, on={"choose": f"walk {cave}"})
        canvas.text(19, y, net, ink="danger", width=17, on={"choose": f"net {cave}"})
        y += 2


def draw_cave(state: State, canvas: Canvas, cave: str, is_over: bool) -> None:
    x, y = cell(cave)
    is_known = is_over or cave in state.snores
    ink = "flame" if cave == state.cave else "ink" if cave in state.snores else "wall"
    if is_known and cave in state.floods:
        ink = "water"
    canvas.oval(x - 1.5, y - 1, x + 2.5, y + 2, ink=ink, paper="panel" if is_known else "paper")
    if is_over and cave == state.lair:
        canvas.put(x, y, "grumble", ink="danger", shift=(-4, -4))
    elif cave == state.cave:
        canvas.put(x, y, "hunter", shift=(-4, -4))
    elif cave in exits(state.tunnels, state.cave) and not is_over:
        offer = {"choose": f"walk {cave}"}
        canvas.text(x - 1, y, cave, ink="flame", width=3, align="centre", on=offer)
    else:
        canvas.text(x, y, cave, ink="dim")
    if cave in state.drips:
        canvas.put(x - 2, y - 1, "drip", ink="water", shift=(-2, -4))
    if snore := SNORES.get(state.snores.get(cave, 0)):
        canvas.text(x + 2, y - 2, snore, ink="danger")


class Map(View[State]):
    def draw(self, state: State, canvas: Canvas) -> None:
        canvas.reserve(WIDTH, MENU_ROW + 5)
        canvas.text(0, 0, canvas.title[:24], ink="title")
        canvas.gauge(tr("Torch"), state.torch, ink="flame")
        canvas.rectangle(26, 0, WIDTH, 0.75, ink="dim")
        if state.torch:
            end = 26 + 10 * state.torch / FULL_TORCH
            canvas.rectangle(26, 0, end, 0.75, ink=None, paper="flame")
        for tunnel in state.tunnels:
            (x1, y1), (x2, y2) = map(cell, tunnel)
            ink = "flame" if state.cave in tunnel else "wall"
            for side in (0.25, 0.75):
                canvas.line(x1 + side, y1 + side, x2 + side, y2 + side, ink=ink)
        result = self.engine.result(state)
        canvas.text(0, STORY_ROW, result.text if result else story(state), width=WIDTH)
        if not result:
            draw_menu(state, canvas)
        for cave in CAVES:
            draw_cave(state, canvas, cave, is_over=result is not None)

    def sounds(self, before: State, after: State) -> list[str]:
        return ["snore" if after.snores[after.cave] in SNORES else "step"]


@hookimpl
def typein_games() -> list[Game]:
    config = Path(__file__).parent / "config.toml"
    return [Game(config=config, engine=Hunt, view=Map, bots={"tracker": tracker})]
