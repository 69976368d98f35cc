"""The editor of code in a real window, on a screen that holds little else."""

import subprocess

import pytest

from internals import FindBar, Screen, dialogs, editor_node
from pilot_marks import both_windows, real_window

CODE = 'def greet(name):\n    # Привет\n    return "hello " + name\n'
A, C, V, Z, EQUALS, E = 38, 54, 55, 52, 21, 26  # key codes: places on the keyboard


class Desk(Screen):
    """Two pages, which Ctrl+Tab turns. F6 takes the focus from the text, and gives it back."""

    def __init__(self, ui, text):
        super().__init__(ui)
        self.saved = text
        self.presses = []
        self.has_focus = True
        self.bar = FindBar(ui)
        self.pages = [
            ui.new_editor(self, text, "python", self.save),
            ui.new_editor(self, "size = 3\n", "toml"),
        ]

    def save(self):
        self.saved = self.pages[0].text

    def focus(self):
        self.has_focus = True

    def on_press(self, press):
        if self.bar.on_press(press, self.pages[0]):
            return True
        self.presses.append(press.names)
        if "ctrl+tab" in press.names:
            self.pages.reverse()
        if "f6" in press.names:
            self.has_focus = not self.has_focus
        return False

    def layout(self, view):
        box = view.bounds.inset(18)
        has_focus = self.has_focus and not self.bar.is_open
        node = editor_node(
            view, box, self.pages[0], "Rules", has_focus=has_focus, callback=self.focus
        )
        bar = [self.bar.layout(view, box.below(16, 1), self.pages[0])] if self.bar.is_open else []
        return node._replace(children=[*node.children, *bar])


def open_desk(window, text=CODE):
    desk = Desk(window.launch().top.ui, text)
    desk.open()
    window.wait(0.03)
    return desk


@both_windows
def test_typing_reaches_the_text_and_only_other_keys_reach_the_screen(window):
    desk = open_desk(window)
    window.keys("End", "Return", "m", "p", "BackSpace", "F5", "ctrl+s", "Escape")
    assert desk.saved == CODE.replace(":\n", ":\n    m\n")
    assert desk.presses == [("f5",), ("ctrl+s",), ("escape",)]

    window.keys("F6", "x", "F6", "y")
    assert ("x",) in desk.presses
    assert "    my\n" in desk.saved


@both_windows
def test_each_page_has_its_own_undo_and_a_replacement_is_one_step(window):
    desk = open_desk(window)
    window.keys("x")
    window.editor.replace("pass\n")
    window.keys("ctrl+Tab", "y", "Return", "ctrl+z")
    assert window.editor.text == "size = 3\n"
    window.keys("ctrl+Tab", "ctrl+z")
    assert desk.saved == "x" + CODE
    window.keys("ctrl+z", "ctrl+z")
    assert desk.saved == CODE
    desk.close()
    assert desk.pages[0].text == CODE


@both_windows
def test_finding_goes_round_both_ways_and_leaves_the_match_selected(window):
    desk = open_desk(window)
    window.keys("ctrl+f", "n", "a")
    lines = [window.editor.line]
    for key in ("Return", "Return", "shift+Return"):
        window.keys(key)
        lines.append(window.editor.line)
    assert lines == [1, 3, 1, 3]
    window.keys("x")
    window.expect("Not found")
    window.keys("ctrl+a")
    window.type("пРИВ")
    window.keys("Escape", "x")
    assert desk.saved == CODE.replace("Прив", "x")


@both_windows
def test_speech_says_the_line_and_what_is_typed(window):
    open_desk(window)
    window.keys("F8", "Down", "x", "Down")
    assert "Rules, editor" in " ".join(window.voice.said)
    assert [said.rstrip(".") for said in window.voice.said[-3:]] == [
        "line 2: # Привет",
        "x",
        'line 3: return "hello " + name',
    ]


@real_window
def test_indenting(window):
    desk = open_desk(window, "a\n\n  b\nc\n")
    window.keys("shift+Down", "shift+Down", "shift+Down", "Tab")
    assert desk.saved == "    a\n\n      b\nc\n"
    window.keys("shift+Tab", "shift+Tab")
    assert desk.saved == "a\n\nb\nc\n"
    window.keys("ctrl+z", "ctrl+End", "Tab", "Tab", "BackSpace", "x", "Tab")
    assert desk.saved == "a\n\n  b\nc\n    x   "


@real_window
def test_a_paste_replaces_the_selection_and_has_plain_lines(window):
    desk = open_desk(window)
    window.keys("ctrl+a")
    window.type("if [exit]:\r\n\xa0$x 🙂\r\n")
    assert desk.saved == "if [exit]:\n $x 🙂\n"
    window.keys("BackSpace", "BackSpace")
    assert desk.saved == "if [exit]:\n $x "


@real_window
def test_other_layouts_type_copy_paste_and_undo(window):
    desk = open_desk(window, "")
    window.keys("Shift_L")  # the server forgets the layout when its first typist appears
    try:
        subprocess.run(["setxkbmap", "ru"], check=True)
        window.wait(0.05)
        window.keys(str(A), *(f"ctrl+{code}" for code in (A, C, V, V, V, Z)))
        assert desk.saved == "фф"
        subprocess.run(["setxkbmap", "de"], check=True)
        window.wait(0.05)
        window.keys("ctrl+End", str(EQUALS), str(E))
        assert desk.saved == "ффé"
    finally:
        subprocess.run(["setxkbmap", "us"], check=True)


@real_window
def test_the_widget_gives_way_to_a_dialog_and_a_toast(window):
    desk = open_desk(window)
    text = window.editor.widget
    dialogs.show_message(desk.ui, "Note", "Read this")
    window.wait(0.03)
    assert not text.winfo_viewable()
    window.keys("x", "Return", "y")
    assert desk.saved == "y" + CODE

    desk.ui.toast("Many words. " * 30)
    window.keys("z")
    (toast,) = window.find_all("notice")
    assert text.winfo_rooty() - window.root.winfo_rooty() >= toast.box.bottom * window.view.scale
    assert desk.saved == "yz" + CODE


@real_window
def test_a_click_gives_the_text_the_keys_and_the_cursor(window):
    desk = open_desk(window)
    window.keys("F6")
    window.click_at(500, 400)
    window.keys("x")
    assert desk.saved == CODE + "x"
    assert desk.ui.is_in_front


@real_window
def test_colours_are_right_far_into_a_long_text(window):
    long_string = '"""\n' + "if prose\n" * 200 + '"""\n'
    open_desk(window, '# not """ here\n' + "x = 1\n" * 5000 + long_string + 'y = "🙂🙂" or None\n')
    window.keys("ctrl+End")
    theme = window.view.theme
    window.wait(0.03)
    text = window.editor.widget
    assert "good" in text.tag_names("5200.0")
    assert text.get(*text.tag_ranges("accent")) == "or"
    assert text.tag_cget("accent", "foreground") == theme.color("accent")


@real_window
def test_the_mark_of_a_mistake_moves_with_its_line(window):
    open_desk(window)
    window.editor.mark_mistake(3)
    window.keys("Return")
    assert window.editor.mistake == 4


@real_window
def test_keys_that_wait_in_the_queue_follow_the_focus(window):
    desk = open_desk(window)
    dialogs.show_message(desk.ui, "Note", "Read this")
    window.wait(0.03)
    keys = "Return", "x", "ctrl+f", "h", "e", "Escape", "y", "ctrl+Tab", "q", "ctrl+Tab", "z"
    window.xdo("key", "--delay", 0, *keys)
    assert desk.saved == "x" + CODE.replace("hello", "yzllo")


@real_window
def test_undo_and_redo_by_key_and_by_the_menu_of_a_right_click(window):
    desk = open_desk(window, "")
    window.put_on_clipboard("pasted")
    window.keys("a", "space", "b", "c", "ctrl+z")
    assert desk.saved == "a "
    window.keys("ctrl+y")
    assert desk.saved == "a bc"
    window.click_at(300, 300, button=3)
    window.keys("Down", "Return", "d")
    assert desk.saved == "a d"


@real_window
@pytest.mark.parametrize("copied", ["x" * 2001, "x = 1\n" * 90_000], ids=["line", "whole"])
def test_a_paste_that_is_too_long_is_refused(window, copied):
    desk = open_desk(window)
    window.type(copied)
    window.expect("too long to paste")
    assert desk.pages[0].text == CODE


@real_window
@pytest.mark.parametrize(("line", "is_at_top"), [(9, True), (90, False)])
def test_a_new_editor_scrolls_only_as_far_as_its_cursor_needs(window, line, is_at_top):
    desk = Desk(window.launch().top.ui, "x = 1\n" * 100)
    desk.pages[0].go_to(line)
    desk.open()
    window.wait(0.05)
    assert window.editor.widget.bbox("insert")
    assert (window.editor.part_in_view[0] == 0) == is_at_top
