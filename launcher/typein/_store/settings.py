"""The settings in force, which are what settings.toml says, laid over the defaults."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import combinations
from typing import Any, Self

from typein._base import migrations
from typein._base.document import Changes, Document
from typein._base.errors import UserError, nearest_name, normalize_name, unknown_choice
from typein._base.i18n import tr
from typein._base.keys import key_label
from typein._base.section import Section
from typein._graphics.theme_library import BASE_THEME, MACHINE_CHOICE, ThemeLibrary
from typein._play.round import Player, Round
from typein._plugins.config import PERSON, Control
from typein._plugins.loaded_game import LoadedGame
from typein._plugins.player_names import fold_name, stored_bot_name
from typein._plugins.registry import Registry
from typein._store.controls import LEAVE, Keymap, Keys, keyboard_keymap, pad_keymap
from typein._store.settings_tree import (
    FOLLOW,
    FRIENDS,
    Leaf,
    SettingPath,
    Tree,
    build_tree,
    keys_path,
    theme_path,
)

TEXT_STEP = 50  # percent: the least that always changes the scale


class Settings:
    """The value in force of every setting. Make one by `load`.

    A mistake in the file is described in `problems`, and the default holds in its place.
    """

    def __init__(self, registry: Registry, library: ThemeLibrary, document: Document) -> None:
        self.document = document
        self.tree = build_tree(registry.games, library, registry.languages)
        self.problems: list[str] = []
        self._games = registry.games
        self._paths = registry.paths
        self._library = library
        self._chosen: dict[SettingPath, Any] = {}  # by the player
        self._inherited: dict[SettingPath, Any] = {}  # defaults that follow from other settings
        self._keymap_cache: dict[tuple[str, ...], Keymap] = {}

    @classmethod
    def load(cls, registry: Registry, library: ThemeLibrary, document: Document) -> Self:
        """Return the settings in a document, having asked each game if its options are possible."""
        settings = cls(registry, library, document)
        settings.interpret()
        return settings

    def get(self, *path: str) -> Any:
        """Return the value in force at a path, or a dictionary of the values below it."""
        node = self._node(path)
        if isinstance(node, Leaf):
            return self._chosen[path] if path in self._chosen else self.default(*path)
        return {key: self.get(*path, key) for key in node}

    def default(self, *path: str) -> Any:
        """Return what `get` would, if the player had chosen nothing at this path."""
        node = self._node(path)
        if isinstance(node, Leaf):
            return self._inherited.get(path, node.default)
        return {key: self.default(*path, key) for key in node}

    def leaves(self, *path: str) -> Iterator[SettingPath]:
        """Yield the path of every setting at or below a path."""
        node = self._node(path)
        if isinstance(node, Leaf):
            yield path
        else:
            for key in node:
                yield from self.leaves(*path, key)

    def change(self, changes: Changes) -> None:
        """Store values that are already valid. If the disk refuses, they hold for this run.

        None, or the default, removes a setting from the file. Who plays is always stored, since
        its default depends on the other seats.
        """
        self.refresh()  # or a change back from what another launcher stored would seem to be none
        edits = {}
        for path, value in changes.items():
            is_default = value == self.default(*path) and not _is_player_path(path)
            to_store = None if is_default else value
            # A faulty value is not among the chosen, yet must be written over.
            if to_store != self._chosen.get(path) or self.problems:
                edits[path] = to_store
        try:
            if edits or self.document.unsaved:
                self.document.change(edits)
        finally:
            self.interpret()

    def refresh(self) -> bool:
        """Pick up what an editor or another launcher has written. Return whether there was any."""
        if not self.document.changed_on_disk():
            return False
        self.document.reload()
        self.interpret()
        return True

    def options(self, game: LoadedGame) -> dict[str, Any]:
        return dict(self.get("games", game.id, "options"))

    def players(self, game: LoadedGame) -> dict[str, Player]:
        return players_for_seats(self.get("games", game.id, "seats"))

    def friend_seats(self, game: LoadedGame, kind: str) -> set[str]:
        """Return the seats that are set to be played by one of the kinds of `FRIENDS`."""
        choices = self.get("games", game.id, "seats")
        return {seat for seat, choice in choices.items() if choice["player"] == kind}

    def theme(self, game: LoadedGame | None, choice: str = "") -> str:
        """Return the name of the theme that the player's choice, or this one, comes down to."""
        if not choice:
            choice = self.get(*theme_path(game))
        if choice == FOLLOW:
            choice = self.get("theme")
        if choice != MACHINE_CHOICE:
            return choice
        return (
            game.config.theme if game and game.config.theme in self._library.files else BASE_THEME
        )

    def keys(self, game: LoadedGame | None, on_pad: bool = False) -> Keys:
        """Return the keys of the launcher, or of a game's controls under the player's options."""
        keys = self.get(*keys_path(game, on_pad))
        in_force = game.config.controls_under(self.options(game)) if game else keys
        return {control: keys[control] for control in in_force}

    def keymap(
        self,
        game: LoadedGame | None,
        round_: Round | None = None,
        *,
        on_pad: bool = False,
        seats: Sequence[str] | None = None,
    ) -> Keymap:
        """Return the keys, or a gamepad's buttons, that are in force for the people in a round.

        With no round, it is for the next one that these settings would give. `seats` narrows a
        gamepad's buttons to those of the seats that it plays.
        """
        controls: Mapping[str, Control] = {}
        people: Sequence[str] = ()
        if round_:
            controls = round_.game.config.controls_under(round_.options)
            people = round_.people
        elif game:
            controls = game.config.controls_under(self.options(game))
            people = self._seats_of_people(game)
        if seats is None:
            seats = people
        path = keys_path(game, on_pad)
        cache_key = (*path, *controls, "for", *seats)
        if cache_key not in self._keymap_cache:  # every frame asks
            launcher_keys = self.keys(game=None, on_pad=on_pad)
            game_keys = {name: self.get(*path, name) for name in controls}
            build = pad_keymap if on_pad else keyboard_keymap
            self._keymap_cache[cache_key] = build(launcher_keys, controls, game_keys, seats)
        return self._keymap_cache[cache_key]

    def interpret(self) -> None:
        """Work out every value and every problem afresh from the document."""
        self.problems = self.document.problems.copy()
        self._chosen = {}
        self._inherited = {}
        self._keymap_cache = {}
        file = Section(self.document.data, f"{self.document.path}: ", self.problems)
        file.get("version", str, "")  # so that it is not reported as an unknown key
        self._read_table(file, self.tree, path=())
        for game in self._games.values():
            with suppress(UserError):  # a faulty engine is reported when its game is played
                self._drop_impossible_options(file, game)
            self._seat_opponents(game)
        self._settle_key_clashes(file, game=None)
        parents_first = sorted(self._games.values(), key=lambda game: len(game.lineage))
        for game in parents_first:
            self._inherit_from_parent(game)
            self._settle_key_clashes(file, game)

    def _read_table(self, section: Section, tree: Tree, path: SettingPath) -> None:
        for key, node in tree.items():
            if isinstance(node, Leaf):
                value = section.get(key, node.read, None)
                if value is not None:
                    self._chosen[*path, key] = value
            else:
                table = section.table(key)
                if table.data:
                    self._read_table(table, node, (*path, key))
        if path == ("games",):
            _report_misspelt_games(section, tree)
        else:
            section.report_unknown_keys()

    def _chosen_in(self, table: SettingPath) -> dict[str, Any]:
        """Return the values that the player has chosen in one table, by their keys."""
        return {path[-1]: value for path, value in self._chosen.items() if path[:-1] == table}

    def _drop_impossible_options(self, file: Section, game: LoadedGame) -> None:
        """Drop and report the options that are valid alone, but that the engine refuses."""
        table = ("games", game.id, "options")
        chosen = self._chosen_in(table)
        valid, errors = game.keep_valid_options(chosen)
        for name in chosen.keys() - valid.keys():
            del self._chosen[*table, name]
        for error in errors:
            file.report_key(".".join((*table, error.key)), error.reason)

    def _seat_opponents(self, game: LoadedGame) -> None:
        """Make the weakest bot the default in a game's seats for a second person, and any more.

        A seat in which someone has given their name stays theirs, and so does one in which
        people have played since before that was the default.
        """
        table = ("games", game.id, "seats")
        usual_seats = game.config.seats_under(game.config.defaults)
        for_people = [
            key
            for key, seat in usual_seats.items()
            if seat.player == PERSON and self.get(*table, key, "player") == PERSON
        ]
        for seat in for_people[1:]:
            is_taken = game.id in migrations.games_for_two(self._paths)
            if not (is_taken or self._chosen_in((*table, seat))):
                self._inherited[*table, seat, "player"] = game.weakest_bot

    def _inherit_from_parent(self, game: LoadedGame) -> None:
        """Give a variant, as its defaults, the theme and the keys that its parent has."""
        if len(game.lineage) == 1:
            return
        parent = self._games[game.lineage[1]]
        if parent.config.theme == game.config.theme:  # else it has a look of its own
            self._inherited[theme_path(game)] = self.get(*theme_path(parent))
        if parent.config.controls == game.config.controls:
            for on_pad in (False, True):
                for control, bound in self.get(*keys_path(parent, on_pad)).items():
                    self._inherited[*keys_path(game, on_pad), control] = bound

    def _settle_key_clashes(self, file: Section, game: LoadedGame | None) -> None:
        """Take each key that the file gives to a control away from the defaults of the others."""
        table = keys_path(game)
        in_file = self._chosen_in(table)
        if not in_file:
            return
        in_force = self.keys(game)
        chosen = {control: in_file[control] for control in in_force if control in in_file}
        taken = set().union(*chosen.values())
        for control, bound in in_force.items():
            is_leave = game is None and control == LEAVE  # the way out always keeps its keys
            if control not in chosen and not is_leave and taken.intersection(bound):
                self._chosen[*table, control] = tuple(key for key in bound if key not in taken)
        self._report_key_clashes(file, game, chosen)

    def _report_key_clashes(self, file: Section, game: LoadedGame | None, chosen: Keys) -> None:
        """Report each key that the file gives to two controls, or that Leave has already."""
        table = ".".join(keys_path(game))
        for first, second in combinations(chosen, 2):
            for key in sorted(set(chosen[first]) & set(chosen[second])):
                reason = tr("{key} is also the key of {control}", key=key_label(key), control=first)
                file.report_key(f"{table}.{second}", reason)
        leave_keys = self.get("keys", LEAVE)
        for control, bound in chosen.items():
            if game is None and control == LEAVE:
                continue
            for key in bound:
                if key in leave_keys:
                    reason = tr("{key} leaves the game", key=key_label(key))
                    file.report_key(f"{table}.{control}", reason)

    def _seats_of_people(self, game: LoadedGame) -> list[str]:
        """Return the seats that are set to be played by people."""
        choices = self.get("games", game.id, "seats")
        seats = game.config.seats_under(self.options(game))
        return [seat for seat in seats if choices[seat]["player"] == PERSON]

    def _node(self, path: SettingPath) -> Leaf | Tree:
        node: Leaf | Tree = self.tree
        for key in path:
            assert not isinstance(node, Leaf)
            node = node[key]
        return node


def players_for_seats(choices: Mapping[str, Mapping[str, str]]) -> dict[str, Player]:
    """Return a player for each seat, given its "player" and its "name" as the settings have them.

    The scores are kept by name, so a name that repeats is given a number. A friend is a person
    whose name is not known yet.
    """
    players = {}
    taken = set()
    for place, (seat, choice) in enumerate(choices.items(), 1):
        bot = None
        if choice["player"] == PERSON:
            wanted = choice["name"]
        elif choice["player"] in FRIENDS:
            wanted = f"Player {place}"
        else:
            bot = choice["player"]
            wanted = stored_bot_name(bot)
        name = wanted
        number = 1
        while fold_name(name) in taken:
            number += 1
            name = f"{wanted} {number}"
        taken.add(fold_name(name))
        players[seat] = Player(name, bot)
    return players


def _is_player_path(path: SettingPath) -> bool:
    match path:
        case ("games", _, "seats", _, "player"):
            return True
    return False


def _report_misspelt_games(section: Section, games: Tree) -> None:
    """Report each id that nearly matches a game's. Any other may be of a removed plugin."""
    known_ids = {normalize_name(game_id) for game_id in games}
    for key in section.data:
        typed_id = normalize_name(key)
        if typed_id not in known_ids and nearest_name(typed_id, games, likeness=0.85):
            section.report_key(key, unknown_choice(key, "{name} is not a game", games))
