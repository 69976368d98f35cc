"""The `typein people` commands."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager

from typein._base.document import WindowMemory
from typein._cli.output import confirm, progress, say, table, warn
from typein._store.arcade import Arcade
from typein._store.roster import Roster
from typein._store.storage import Storage


def list_people(args: Namespace) -> None:
    with _open_roster(args) as roster:
        rows = [{"name": member.name, "played": member.played} for member in roster.members()]
    table(rows, args.json)


def add(args: Namespace) -> None:
    with _open_roster(args) as roster:
        say(f"Added {roster.add(args.name)}")


def rename(args: Namespace) -> None:
    with _open_roster(args) as roster:
        old = roster.find(args.old)
        new, is_merge = roster.new_name(old, args.new)
        if is_merge:
            question = f"Merge {old} into {new}? This cannot be undone."
        else:
            question = f"Rename {old} to {new}?"
        if not args.yes:
            confirm(question, "--yes", "nothing was changed")
        _work_through(roster.rename_in_steps(old, new))
    say(f"Merged {old} into {new}" if is_merge else f"Renamed {old} to {new}")


def remove(args: Namespace) -> None:
    with _open_roster(args) as roster:
        name = roster.find(args.name)
        summary = roster.removal(name).describe()
        if args.yes:
            say(summary)
        else:
            confirm(f"{summary}\nRemove {name}?", "--yes", "nothing was removed")
        _work_through(roster.remove_in_steps(name))
    say(f"Removed {name}")


def _work_through(steps: Iterator[float]) -> None:
    """Take each step of a change, and show how many in a hundred are done."""
    try:
        for share in steps:
            progress(int(100 * share), 100)
    finally:
        progress(1, 1)  # clears the bar


@contextmanager
def _open_roster(args: Namespace) -> Iterator[Roster]:
    arcade = Arcade.load(args.paths, args.safe_mode)
    with closing(Storage(args.paths)) as storage:
        yield Roster(arcade, storage, WindowMemory.load(args.paths))
    warn(storage.notices)
