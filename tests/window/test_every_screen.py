"""Every screen, in every language, from the smallest window to the largest text."""

import inspect
import io
import os
import sqlite3
from itertools import combinations, product

import pytest

from internals import OUR_LANGUAGES, Form, guard, paint, scene
from pilots.pilot import has_role
from samples import same_everywhere
from screen_walk import add_sample_data, every_screen

SMALL, USUAL = (640, 480), (1280, 720)
LANGUAGES = tuple(OUR_LANGUAGES)
EXCERPTED = "typo.toml", "bombr"  # a broken plugin's card has the start of its fault, and opens all
QUICK = [("en", (960, 600), 100, "contrast"), ("de", USUAL, 200, "machine")]
ALL = [
    *product(LANGUAGES, (SMALL, USUAL), (100, 200), ["machine"]),
    *product(("en", "ru"), (SMALL, USUAL), [300], ["machine"]),
]


def case(language, size, percent, theme, marks=()):
    name = f"{language}-{size[0]}-{percent}-{theme}"
    return pytest.param(language, size, percent, theme, id=name, marks=marks)


CASES = [case(*one) for one in QUICK]
CASES += [case(*one, [pytest.mark.slow, same_everywhere]) for one in ALL if one not in QUICK]


def lettering(node, view, area):
    """Each drawn line, with the box that its letters take and the area that must hold it."""
    if any(has_role(child, "slider") and child.value.endswith("%") for child in node.children):
        area = node.box.intersection(area)  # it has a scroll bar
    if node.style.ink and node.label.strip():
        box, size = node.box, node.style.size
        width = view.width(node.label, node.style.bold) * size
        indent = {"left": 0, "centre": (box.w - width) // 2, "right": box.w - width}
        top = box.y + (box.h - 7 * size) // 2
        yield node, scene.Box(box.x + indent[node.style.align], top, width, 7 * size), area
    if not (has_role(node, "text_box") or node.editor):  # their text scrolls or wraps by itself
        for child in node.children:
            yield from lettering(child, view, area)


def faults_in_words(window):
    """Of the top screen, at the size that it is laid out for, and of any toast."""
    view = window.view.at_least(window.top.min_size)
    toasts = [node for node in window.nodes[0].children[-1].children if has_role(node, "notice")]
    for tree, area in (
        (window.top.layout(view), view.bounds),
        *product(toasts, [window.view.bounds]),
    ):
        whole = []
        for node, letters, room in lettering(tree, view, area):
            if letters.w > node.box.w:
                if not any(word in node.label for word in EXCERPTED):
                    yield f"cut short: {node.label}"
            elif letters.intersection(room) != letters:
                yield f"outside: {node.label}"
            else:
                whole.append((node.label, letters))
        for (one, here), (other, there) in combinations(whole, 2):
            is_shadow = one == other and abs(here.x - there.x) + abs(here.y - there.y) <= 4
            if here.intersection(there).area and not is_shadow:
                yield f"overlapping: {one} / {other}"


def faults_at_tab_stops(window):
    """It ends where it began."""
    form = window.top
    for _ in (
        form.focusable() if isinstance(form, Form) and type(form).on_press is Form.on_press else ()
    ):
        window.keys("Tab")
        assert window.top is form
        focused = window.nodes[0].children[-1].focused()
        if not focused:
            yield f"nothing has the focus at stop {form.focus}"
            continue
        seen = focused.box.intersection(window.view.bounds)
        is_panned = window.view.at_least(form.min_size) is not window.view
        if not seen.area or (seen != focused.box and not is_panned):
            yield f"out of view: {focused.label}"
        yield from faults_in_words(window)


@pytest.mark.parametrize(("language", "size", "percent", "theme"), CASES)
def test_all_words_can_be_read_and_the_focus_seen(window, language, size, percent, theme):
    add_sample_data()
    chosen = {("theme",): theme, ("language",): language, ("text_size",): percent}
    window.launch().arcade.store(chosen)
    window.resize(*size)
    faults = {}
    for screen in every_screen(window):
        window.wait()
        faults[screen] = {*faults_in_words(window), *faults_at_tab_stops(window)}
    assert len(faults) > 60
    found = [f"{screen}: {fault}" for screen, own in faults.items() for fault in sorted(own)]
    assert not found, "\n".join(found)


def constructors_running():
    """Yield the class of each `__init__` of the launcher that is on this thread's stack."""
    frame = inspect.currentframe()
    while frame:
        module = frame.f_globals.get("__name__", "")
        if module.endswith(".system_fonts"):  # measuring a rare letter may look for its font
            return
        if module.startswith("typein.") and frame.f_code.co_name == "__init__":
            yield type(frame.f_locals["self"]).__name__
        frame = frame.f_back


@pytest.fixture
def busy_constructors(monkeypatch):
    """The names of the classes that have used the disk or run a plugin while being built."""
    class_names = set()

    def watch(owner, name):
        function = getattr(owner, name)

        def watched(*arguments, **keywords):
            class_names.update(constructors_running())
            return function(*arguments, **keywords)

        monkeypatch.setattr(owner, name, watched)

    watch(guard.Guard, "__enter__")
    watch(io, "open")
    watch(sqlite3, "connect")
    for name in ("stat", "listdir", "scandir"):
        watch(os, name)
    return class_names


def test_building_and_laying_out_have_no_effects_and_buttons_have_labels(window, busy_constructors):
    add_sample_data()
    for name in every_screen(window.launch()):
        window.wait()
        screen, view = window.top, window.view
        before, picture = repr(vars(screen)), paint(screen.layout(view), view)
        assert paint(screen.layout(view), view) == picture, name
        assert repr(vars(screen)) == before, name
        assert all(button.label for button in window.find_all("button")), name
    assert not busy_constructors
