"""The catalogue's medals, which hear of rounds through hooks."""

import json

import pytest

from samples import EXAMPLES, link, write

# The first move wins: an explosion takes the only cell of the other seat.
QUICK_WIN = """
id = "duel"
extends = "explosion"
options.position.default = "1,-1,0/0,0,0/0,0,0"
options.rules.default = "modern"
"""


@pytest.fixture(autouse=True)
def medals(home):
    link(home, EXAMPLES / "medals")
    write(home / "variants/duel.toml", QUICK_WIN)


def careers(home):
    return json.loads((home / "plugin-data/medals/medals.json").read_text())["people"]


def win(window):
    window.play("duel").click("▶ Start")
    window.click_cell("place 1 1")
    assert window.until_result().winner == "one"


def test_each_medal_is_given_once_and_kept_between_launches(window, home):
    win(window)
    window.expect("Medals: 3 of 10.")
    win(window)
    assert not window.sees("Medals:")
    win(window)
    window.expect("Medals: 4 of 10.")
    assert [career["medals"] for career in careers(home).values()] == [
        ["first", "computer", "quick", "streak"]
    ]


def test_a_fifth_try_counts_the_rounds_that_were_thrown_away(window, home):
    for _ in range(4):
        window.play("duel").click("▶ Start")
    win(window)
    assert any("stubborn" in career["medals"] for career in careers(home).values())


def test_bots_and_assisted_rounds_earn_nothing(typein, home):
    assert typein("match", "duel", "hard", "easy", "--games", 1).status == 0
    assert '"over": true' in typein("run", "duel", stdin="one place 1 1").out
    assert not list(home.glob("plugin-data/medals/*"))


@pytest.mark.parametrize("text", ['{"version": 2, "people": {}}', '{"version": 1, "peo'])
def test_a_newer_or_damaged_file_is_left_alone(window, home, text):
    file = write(home / "plugin-data/medals/medals.json", text)
    win(window)
    assert file.read_text() == text


def test_medals_follow_a_renaming_and_a_merge_and_go_with_a_removal(window, typein, home):
    for name in ("Ann", "Ben"):
        typein("config", "set", "games.duel.seats.one.name", name)
        win(window)
    typein("people", "rename", "Ann", "Zoë", "--yes")
    assert careers(home)["Zoë"]["medals"] == ["first", "computer", "quick"]
    typein("people", "rename", "Ben", "Zoë", "--yes")
    assert {name: career["wins"] for name, career in careers(home).items()} == {"Zoë": 2}
    typein("people", "remove", "Zoë", "--yes")
    assert careers(home) == {}
