"""The worked games, through `typein run`."""

import json
from pathlib import Path

import pytest

CASES = [
    case
    for file in sorted((Path(__file__).parent.parent / "cases").glob("*.json"))
    for case in json.loads(file.read_text(encoding="utf-8"))
]


def part_of(actual, expected):
    if isinstance(expected, dict):
        return {key: part_of(actual.get(key), value) for key, value in expected.items()}
    return actual


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_worked_game(typein, case):
    options = [f"--set={key}={value}" for key, value in case["set"].items()]
    ran = typein(
        "run", case["game"], *options, stdin="".join(f"{line}\n" for line, _ in case["steps"])
    )
    assert ran.status == 0
    replies = map(json.loads, ran.out.splitlines()[1:])
    for (line, expected), reply in zip(case["steps"], replies, strict=True):
        expected = {"error": False, **expected}
        assert part_of({**reply, "error": "error" in reply}, expected) == expected, line
