"""Another program, as a file manager is: it drags what it is given to a place on the screen.

drag.py X Y DND_Files|DND_Text THING...
"""

import subprocess
import sys
import tkinter as tk
from itertools import cycle
from pathlib import Path

from tkinterdnd2 import TkinterDnD

CORNER = 1540, 940  # clear of the arcade's window
IS_ACCEPTED = "tkdnd::xdnd::_dodragdrop_drop_target_accepts_drop"

x, y, kind, *things = sys.argv[1:]
data = tuple(Path(thing).as_uri() for thing in things) if kind == "DND_Files" else things[0]
wiggle = cycle(range(8))


def xdo(*words):
    subprocess.run(["xdotool", *map(str, words)], check=True)


def press():
    xdo("mousemove", CORNER[0] + 10, CORNER[1] + 10, "mousedown", 1)
    xdo("mousemove_relative", 10, 10, "mousemove_relative", 10, 10)


def begin(event):
    root.after(50, carry)
    return ("copy", "move"), kind, data


def carry():
    """As a player does, it lets go once the window under the pointer has said yes."""
    if root.tk.eval(f"expr {{[info exists {IS_ACCEPTED}] && ${IS_ACCEPTED}}}") == "1":
        xdo("mouseup", 1)
    else:
        xdo("mousemove", int(x) + next(wiggle), y)
        root.after(50, carry)


def end(event):
    print(event.action)
    root.quit()


root = TkinterDnD.Tk()
# Left to itself, tkdnd would send a list of files as numbers, which nobody can read.
root.tk.eval("proc tkdnd::xdnd::getFormatForType type {return UTF8_STRING}")
root.overrideredirect(True)
root.geometry("50x50+{}+{}".format(*CORNER))
(source := tk.Frame(root)).pack(fill="both", expand=True)
source.drag_source_register(1, kind)
source.dnd_bind("<<DragInitCmd>>", begin)
source.dnd_bind("<<DragEndCmd>>", end)
source.wait_visibility()
root.after(0, press)
root.after(60_000, root.quit)
root.mainloop()
