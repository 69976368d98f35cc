"""A plugin that uses what release 1.2 added: each player guesses which lantern the other has lit."""

from dataclasses import dataclass, replace
from pathlib import Path

from typein import Advice, Engine, Flight, Game, Result, RoundInfo, SpokenView, View, hookimpl

HERE = Path(__file__).parent
SEATS = ("east", "west")


@dataclass(frozen=True)
class State:
    lit: tuple[int, int]  # 0 where it is hidden
    guesses: tuple[int, ...] = ()
    winner: str = ""


class Lanterns(Engine):
    def start(self, rng):
        count = self.options["lanterns"]
        return State((1 + rng.below(count), 1 + rng.below(count)))

    def moves(self, state, seat):
        turn = len(state.guesses) % 2
        numbers = range(1, self.options["lanterns"] + 1) if seat == SEATS[turn] else ()
        return [f"guess {number}" for number in numbers if number not in state.guesses[turn::2]]

    def play(self, state, seat, move):
        guess = int(move.split()[1])
        winner = seat if guess == state.lit[1 - SEATS.index(seat)] else ""
        return replace(state, guesses=(*state.guesses, guess), winner=winner)

    def result(self, state):
        return Result(state.winner, "found", score=len(state.guesses)) if state.winner else None

    def observe(self, state, seat):
        return replace(state, lit=tuple(n * (one == seat) for n, one in zip(state.lit, SEATS)))

    def figures(self, state, seconds, moves):
        return {"tries": len(state.guesses), "most": 2 * self.options["lanterns"], "dark": 0}


class Tallied(Lanterns):
    def start(self, rng):
        return self.with_own_numbers(super().start(rng), total=0)

    def play(self, state, seat, move):
        state = super().play(state, seat, move)
        total = self.own_numbers(state)["total"] + state.guesses[-1]
        return self.with_own_numbers(state, total=total)


def draw_garden(canvas, count):
    canvas.rectangle(0, 1, 12, 4, ink="wall", paper="night_fill")
    canvas.line(0, 1.5, 12, 1.5, ink="dim")
    canvas.polygon([(10, 4), (11, 2), (12, 4)], ink="good", paper="panel")
    for place in range(count):
        canvas.oval(2 * place, 2, 2 * place + 1, 3, ink="flame", paper=None)


class Garden(View):
    def draw(self, state, canvas):
        count = self.engine.options["lanterns"]
        row = canvas.text(0, 0, canvas.title, width=16, align="centre") + 4
        canvas.part(draw_garden, count)
        for number in range(1, count + 1):
            on = {"choose": f"guess {number}"}
            row += canvas.text(0, row, f"Lantern {number}", width=12, on=on)
        if canvas.viewer:
            canvas.gauge("Yours", state.lit[SEATS.index(canvas.viewer)], ink="flame")

    def effects(self, before, after):
        return [Flight("*", (0, 5), (0, 2), ink="flame")]


class Tally(SpokenView):
    def draw(self, state, canvas):
        canvas.gauge("Total", self.engine.own_numbers(state)["total"])

    def account(self, before, after, names):
        return f"The total is {self.engine.own_numbers(after)['total']}."


def advise(turn):
    moves = turn.engine.moves(turn.state, turn.seat)
    return Advice(moves[0], "Try the first.", heat={move: 1 - 1 / len(moves) for move in moves})


def first(turn):
    return min(turn.engine.moves(turn.state, turn.seat), default=None)


@hookimpl(tryfirst=True)
def typein_games():
    return [
        Game(
            config=HERE / "lanterns.toml",
            engine=Lanterns,
            view=Garden,
            bots={"hint": advise},
            listing=HERE / "listing",
        ),
        Game(config=HERE / "tallied.toml", engine=Tallied, overlay=Tally),
    ]


@hookimpl(wrapper=True, specname="typein_games")
def typein_add_a_bot():
    results = yield
    return [[replace(one, bots={**one.bots, "first": first}) for one in games] for games in results]


def note(folder, *words):
    with open(folder / "diary.txt", "a", encoding="utf-8", newline="\n") as diary:
        print(*words, file=diary)


@hookimpl
def typein_round_started(round: RoundInfo, folder: Path):
    note(folder, "started", round.game, dict(round.players), dict(round.bots), len(round.options))


@hookimpl(trylast=True)
def typein_round_finished(round: RoundInfo, folder: Path):
    note(folder, "finished", round.game, round.result.winner, round.assisted, dict(round.figures))
    return "The lanterns go out." if round.seconds >= 0 else None


@hookimpl
def typein_person_renamed(old, new, folder):
    note(folder, "renamed", old, new)
