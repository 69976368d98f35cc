"""Medals for feats in any game. It has no card, and hears of rounds and people through hooks."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path

from typein import RoundInfo, Translator, hookimpl

tr = Translator(__file__)


@dataclass
class Career:
    """What one person has done."""

    medals: list[str] = field(default_factory=list)
    wins: int = 0
    streak: int = 0
    tries: dict[str, int] = field(default_factory=dict)  # by game, since its last win
    setups: dict[str, list[str]] = field(default_factory=dict)  # the options won under, by game

    def take_over(self, other: "Career") -> None:
        """Add what the same person has done under another name."""
        self.medals += [medal for medal in other.medals if medal not in self.medals]
        self.wins += other.wins
        self.streak = max(self.streak, other.streak)
        self.tries = other.tries | self.tries
        for game, setups in other.setups.items():
            self.setups[game] = sorted({*self.setups.get(game, ()), *setups})[:3]


@contextmanager
def careers_in(folder: Path) -> Iterator[dict[str, Career]]:
    """Give everyone's career by name, and store the changes."""
    path, draft = folder / "medals.json", folder / "medals.new"
    stored = json.loads(path.read_bytes() if path.exists() else '{"version": 1, "people": {}}')
    if stored["version"] != 1:
        raise ValueError(f"{path} is from a newer Medals")
    careers = {name: Career(**fields) for name, fields in stored["people"].items()}
    yield careers
    people = {name: asdict(career) for name, career in careers.items()}
    draft.write_text(json.dumps({"version": 1, "people": people}), encoding="utf-8")
    draft.replace(path)  # A crash while writing then loses no medal.


def people(round: RoundInfo) -> dict[str, str]:
    return {seat: name for seat, name in round.players.items() if seat not in round.bots}


def feats(career: Career, round: RoundInfo) -> dict[str, tuple[bool, str]]:
    """Return each medal's id, with whether this win earns it, and what it is for."""
    return {
        "first": (True, tr("Win a game.")),
        "computer": (bool(round.bots), tr("Beat the computer.")),
        "friend": (len(people(round)) > 1, tr("Beat a friend.")),
        "streak": (career.streak >= 3, tr("Win three times in a row.")),
        "quick": (round.seconds < 30, tr("Win in under 30 seconds.")),
        "stubborn": (career.tries.get(round.game, 0) >= 5, tr("Win on the fifth try or later.")),
        "setups": (len(career.setups[round.game]) >= 3, tr("Win one game with three setups.")),
        "flagless": (round.figures.get("flags") == 0, tr("Clear a minefield with no flags.")),
        "games": (len(career.setups) >= 5, tr("Win five different games.")),
        "veteran": (career.wins >= 50, tr("Win fifty times.")),
    }


def record_win(career: Career, round: RoundInfo) -> str | None:
    """Add a win to the career, and return the news of any medals."""
    career.wins += 1
    career.streak += 1
    setup = json.dumps(dict(round.options), sort_keys=True)
    career.setups[round.game] = sorted({*career.setups.get(round.game, ()), setup})[:3]
    every = feats(career, round)
    career.tries[round.game] = 0
    new = [
        medal for medal, (is_earned, _) in every.items() if is_earned and medal not in career.medals
    ]
    if not new:
        return None
    career.medals += new
    stars = " ".join(f"★ {every[medal][1]}" for medal in new)
    news = tr("Medals: {won} of {all}.", won=len(career.medals), all=len(every))
    goals = [goal for medal, (_, goal) in every.items() if medal not in career.medals]
    return f"{stars} {news} {tr('Next: {goal}', goal=goals[0])}" if goals else f"{stars} {news}"


@hookimpl
def typein_round_started(round: RoundInfo, folder: Path) -> None:
    if round.assisted or not people(round):
        return
    with careers_in(folder) as careers:
        for name in people(round).values():
            tries = careers.setdefault(name, Career()).tries
            tries[round.game] = tries.get(round.game, 0) + 1


@hookimpl
def typein_round_finished(round: RoundInfo, folder: Path) -> str | None:
    if round.assisted or not round.result or not people(round):
        return None
    news = None
    with careers_in(folder) as careers:
        for seat, name in people(round).items():
            career = careers.setdefault(name, Career())
            if seat == round.result.winner:
                news = record_win(career, round)
            else:
                career.streak = 0
    return news


@hookimpl
def typein_person_renamed(old: str, new: str | None, folder: Path) -> None:
    with careers_in(folder) as careers:
        career = careers.pop(old, None)
        if career and new:
            careers.setdefault(new, Career()).take_over(career)
