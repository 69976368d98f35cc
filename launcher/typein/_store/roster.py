"""Listing, adding, renaming, merging and removing the people who play on this computer.

A name is changed in the scores last of all. If the program is killed before that, the person is
still listed, and asking for the same change again finishes it.

A change has to read every replay, so it is made in steps, which yield the share that is done.
"""

import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from typein._base import values
from typein._base.document import WindowMemory
from typein._base.errors import UserError, short_repr, with_suggestion
from typein._base.i18n import tr, untranslated
from typein._base.section import Section, normalize_key
from typein._base.working import show_working
from typein._plugins.config import PERSON
from typein._plugins.player_names import (
    REMOVED,
    display_name,
    fold_name,
    known_spelling,
    placeholder_names,
    stored_bot_name,
)
from typein._store.arcade import Arcade
from typein._store.name_change import NameChange
from typein._store.named_files import NamedFile
from typein._store.people import JOINING_NAME
from typein._store.person_scores import PersonScores, count_rounds_by_name
from typein._store.save_file import storage_lock
from typein._store.storage import Storage, StorageEntry

REPLAYS_PER_STEP = 50


class Member(NamedTuple):
    """A person, or a placeholder such as "You" under which games have been played."""

    name: str
    played: int
    is_placeholder: bool


class Removal(NamedTuple):
    """How much goes with a person, and how much stays because it is another's too."""

    games: int
    records: int
    stars: int
    trophies: int
    saves: int
    shared_games: int
    shared_saves: int

    def describe(self) -> str:
        lines = [
            tr("These will go:"),
            tr.plural("{n} game, with its replay", "{n} games, with their replays", self.games),
            tr.plural("{n} record", "{n} records", self.records),
            tr.plural("{n} star", "{n} stars", self.stars),
            tr.plural("{n} trophy", "{n} trophies", self.trophies),
            tr.plural("{n} save", "{n} saves", self.saves),
            "",
        ]
        if self.shared_games or self.shared_saves:
            lines += [
                tr("These are other people's too, and will stay without the name:"),
                tr.plural("{n} game", "{n} games", self.shared_games),
                tr.plural("{n} save", "{n} saves", self.shared_saves),
                "",
            ]
        return "\n".join([*lines, tr("This cannot be undone.")])


class Roster:
    """Everyone whose name is stored anywhere, and the changes that reach all those places."""

    def __init__(self, arcade: Arcade, storage: Storage, memory: WindowMemory) -> None:
        self._arcade = arcade
        self._storage = storage
        self._memory = memory

    def members(self) -> list[Member]:
        """Return the people by name, and then the placeholders that have played."""
        self._finish_writing()
        played = count_rounds_by_name(self._storage.scores.database)
        for name in self._names_outside_scores():
            played.setdefault(known_spelling(name, played), 0)
        placeholders = placeholder_names(self._arcade.registry.games.values())
        members = [
            Member(name, count, name in placeholders)
            for name, count in played.items()
            if name != REMOVED and (count or name not in placeholders)
        ]
        return sorted(members, key=lambda member: (member.is_placeholder, fold_name(member.name)))

    def find(self, typed: str) -> str:
        """Return the stored name of whoever was typed. Raise UserError if that is not clear."""
        names = self._names()
        name = _read_name(typed)
        if typed in names:
            return typed
        if name in names:
            return name
        matches = _namesakes(name, names)
        if len(matches) > 1:
            sentence = tr(
                "{name} could be any of {names}; type it exactly",
                name=short_repr(name),
                names=", ".join(matches),
            )
            raise UserError(sentence)
        if not matches:
            sentence = untranslated("Nobody here is called {name}")
            raise UserError(with_suggestion(name, sentence, names))
        return matches[0]

    def scores_of(self, name: str) -> PersonScores:
        return PersonScores(self._storage.scores.database, name)

    def add(self, typed: str) -> str:
        """Add a person, and return their name as it is stored."""
        name = self._read_new_name(typed)
        if namesakes := _namesakes(name, self._names()):
            raise UserError(tr("{name} is here already.", name=namesakes[0]))
        self.scores_of(name).add()
        return name

    def new_name(self, old: str, typed: str) -> tuple[str, bool]:
        """Return the name that a renaming would give, and whether another person has it."""
        name = self._read_new_name(typed)
        others = [other for other in self._names() if other != old]
        if name != old:
            name = known_spelling(name, others)
        return name, name in others

    def rename_in_steps(self, old: str, new: str) -> Iterator[float]:
        """Give a person a new name, or merge them into the person who has it."""
        if new != old:
            yield from self._change_outside_scores(self._change_of(old, new))
            self._storage.scores.rename(old, new)

    def removal(self, name: str) -> Removal:
        """Return what `remove_in_steps` would do."""
        change = self._change_of(name, REMOVED)
        scores = self.scores_of(name)
        games = len(scores.rounds_alone())
        saves = [save for save in self._saves() if save.is_played_by(change)]
        own_saves = sum(save.is_played_only_by(change) for save in saves)
        return Removal(
            games=games,
            records=len(scores.records(self._arcade.registry.games)),
            stars=sum(daily.stars for daily in scores.dailies().values()),
            trophies=len(scores.titles()),
            saves=own_saves,
            shared_games=len(scores.rounds()) - games,
            shared_saves=len(saves) - own_saves,
        )

    def remove_in_steps(self, name: str) -> Iterator[float]:
        yield from self._change_outside_scores(self._change_of(name, REMOVED))
        self.scores_of(name).remove()

    # Reading names

    def _names(self) -> list[str]:
        return [member.name for member in self.members()]

    def _finish_writing(self) -> None:
        """Store every round that has ended, in this run or an earlier one."""
        self._storage.recover(self._arcade.registry.games)
        self._storage.write_queue.flush()

    def _read_new_name(self, typed: str) -> str:
        """Read a name that a person may have, which is none of those that the arcade gives."""
        name = _read_name(typed)
        games = self._arcade.registry.games.values()
        reserved = placeholder_names(games)
        for game in games:
            reserved.update(map(stored_bot_name, game.bots))
        shown = {display_name(game, stored) for game in games for stored in reserved}
        if _namesakes(name, [*reserved, *shown]):
            raise UserError(tr("The arcade uses the name {name}. Choose another.", name=name))
        return name

    def _names_outside_scores(self) -> Iterator[str]:
        for seats in self._seats_by_game().values():
            yield from (choice["name"] for choice in seats.values() if choice["name"])
        for entrants in self._entrants_by_key().values():
            yield from (name for name, player in entrants if player == PERSON)
        for save in self._saves():
            yield from (player.name for player in save.players if not player.bot)

    def _saves(self) -> Iterator[NamedFile]:
        return NamedFile.read_each(entry.path for entry in self._storage.unfinished())

    def _seats_by_game(self) -> dict[str, dict[str, dict[str, str]]]:
        """Return the "name" and the "player" of every seat, even of a game that is not loaded."""
        settings = self._arcade.settings
        settings.refresh()
        loaded = {game_id: table["seats"] for game_id, table in settings.get("games").items()}
        loaded_keys = set(map(normalize_key, loaded))
        in_file = Section.of_file(settings.document.data, "").table("games")
        others = {
            game_id: {
                seat: {
                    "name": choice.get("name", values.single_line, ""),
                    "player": choice.get("player", values.single_line, PERSON),
                }
                for seat, choice in table.table("seats").tables()
            }
            for game_id, table in in_file.tables()
            if normalize_key(game_id) not in loaded_keys
        }
        return loaded | others

    def _entrants_by_key(self) -> dict[str, list[tuple[str, ...]]]:
        """Return the lists of entrants that the window remembers, as names and players."""
        self._memory.refresh()
        read_pairs = values.list_of(values.list_of(values.single_line))
        return {
            key: [pair for pair in self._memory.recall(key, read_pairs, ()) if len(pair) == 2]
            for key in self._memory.keys_starting("entrants_")
        }

    # Changing them

    def _change_of(self, old: str, new: str) -> NameChange:
        others = [name for name in _namesakes(old, self._names()) if name != old]
        return NameChange(old, new, tuple(others))

    def _change_outside_scores(self, change: NameChange) -> Iterator[float]:
        show_working()
        if failures := self._storage.write_queue.failures:  # what waits has the old name in it
            raise UserError(failures[0])
        scores = self.scores_of(change.old)
        scores.add()
        self._change_seats(change)
        self._change_memory(change)
        with storage_lock(self._arcade.paths):
            for save in self._saves():
                save.apply(change)
            self._storage.name_changes.add(change)
        self._storage.follow_name_changes()
        yield from self._change_replays(change, scores)
        new = None if change.is_removal else change.new
        self._arcade.registry.hooks.announce("typein_person_renamed", old=change.old, new=new)

    def _change_seats(self, change: NameChange) -> None:
        edits: dict[tuple[str, ...], str | None] = {}
        for game_id, seats in self._seats_by_game().items():
            theirs = [seat for seat, choice in seats.items() if change.covers(choice["name"])]
            if not theirs:
                continue
            theirs += [seat for seat, choice in seats.items() if choice["name"] == change.new]
            # One person has one seat, by preference one that is not given to a bot.
            kept = min(theirs, key=lambda seat: seats[seat]["player"] != PERSON)
            for seat in theirs:
                is_kept = seat == kept and not change.is_removal
                edits["games", game_id, "seats", seat, "name"] = change.new if is_kept else None
        if edits:
            self._arcade.settings.document.change(edits)
            self._arcade.settings.interpret()

    def _change_memory(self, change: NameChange) -> None:
        edits: dict[str, object] = {}
        for key, entrants in self._entrants_by_key().items():
            renamed = []
            for name, player in entrants:
                entrant = [change.new if change.covers(name) else name, player]
                is_repeat = player == PERSON and entrant in renamed
                if not is_repeat and entrant[0] != REMOVED:
                    renamed.append(entrant)
            if any(change.covers(name) for name, _ in entrants):
                edits[key] = renamed
        for key in (JOINING_NAME, "name"):  # the second is release 1.0's
            if change.covers(self._memory.recall(key, values.single_line, "")):
                edits[key] = None if change.is_removal else change.new
        if edits:
            self._memory.remember_all(edits)

    def _change_replays(self, change: NameChange, scores: PersonScores) -> Iterator[float]:
        """Change the person's replays. In those that the scores give to others, no seat changes."""
        of_others = scores.rounds_of_others()
        to_delete = scores.rounds_alone() if change.is_removal else set()

        def change_replay(entry: StorageEntry) -> None:
            if entry.round in to_delete:  # it may have been played with no name, and signed later
                self._storage.delete(entry)
                return
            for replay in NamedFile.read_each([entry.path]):
                if entry.round in of_others:
                    replay.apply_to_challenge(change)
                else:
                    replay.apply(change)

        entries = self._storage.replays()
        for done in range(0, len(entries), REPLAYS_PER_STEP):
            if done:
                yield done / len(entries)
            with storage_lock(self._arcade.paths):
                for entry in entries[done : done + REPLAYS_PER_STEP]:
                    change_replay(entry)


def _read_name(typed: str) -> str:
    try:
        return values.single_line(unicodedata.normalize("NFC", typed))
    except UserError as error:
        raise UserError(tr("{label}: {reason}", label=tr("Name"), reason=error)) from None


def _namesakes(name: str, names: list[str]) -> list[str]:
    """Return those of the names that are this one, in any letter case."""
    return [other for other in names if fold_name(other) == fold_name(name)]
