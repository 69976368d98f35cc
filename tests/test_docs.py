"""The manual's examples run, its links lead somewhere, and its reference is whole."""

import inspect
import re
import shlex

import pytest
from PIL import Image

import typein as api
from internals import build_parser
from samples import ROOT, write

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


def blocks(page):
    return re.findall(
        r"^```(toml|python|console) ?(\S*)\n(.*?)^```",
        page.read_text(encoding="utf-8"),
        re.M | re.S,
    )


@pytest.mark.parametrize("page", list(filter(blocks, PAGES)), ids=lambda page: page.name)
def test_the_examples_run(typein, home, monkeypatch, page):
    """A block with a file name is written there, and each `$` line must print what follows it."""
    monkeypatch.chdir(home)
    Image.new("RGB", (8, 8)).save(write(home / "themes/tiles.png", b""))
    for kind, name, text in blocks(page):
        if name:
            write(home / name, text)
        elif kind == "python":
            exec(text, {"__name__": "__main__"})
        for line, expected in re.findall(r"^\$ typein (.*)\n((?:[^$].*\n)*)", text, re.M):
            ran = typein(*shlex.split(line))
            assert ran.status == 0 and "typein:" not in ran.err, ran.err
            assert ran.out == expected or not expected


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.M)
            assert anchor in [
                re.sub("[.,']", "", one.lower()).replace(" ", "-") for one in headings
            ]


def test_the_reference_names_everything_public():
    reference = (ROOT / "docs/api.md").read_text(encoding="utf-8")
    classes = [one for one in map(vars(api).get, api.__all__) if inspect.isclass(one)]
    members = {name for one in classes for name in (*vars(one), *inspect.get_annotations(one))}
    public = [name for name in (*api.__all__, *members) if not name.startswith("_")]
    assert [name for name in public if not re.search(rf"\b{name}\b", reference)] == []


def commands(group):
    """Each one's words, such as `theme new`."""
    for action in group._actions:
        if isinstance(action.choices, dict):
            for name, command in action.choices.items():
                yield from [f"{name} {word}" for word in commands(command)] or [name]


def test_every_command_is_listed():
    page = (ROOT / "docs/cli.md").read_text(encoding="utf-8")
    names = list(commands(build_parser()))
    assert "theme new" in names
    assert [name for name in names if not re.search(rf"^\|.*`{name}\b", page, re.M)] == []


def test_the_example_screen_works(window):
    [(_, _, text)] = blocks(ROOT / "docs/screens.md")
    names = {}
    exec(text, names)
    window.launch()
    names["SoundPage"](window.top.ui, window.arcade).open()
    window.keys("Right")
    window.expect("Sound")
    assert window.arcade.settings.get("mute")


def test_every_picture_is_shown_and_small():
    manual = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    pictures = list((ROOT / "docs/pictures").glob("[!.]*"))
    assert pictures
    for picture in pictures:
        assert f"pictures/{picture.name})" in manual
        assert picture.stat().st_size < 600_000
