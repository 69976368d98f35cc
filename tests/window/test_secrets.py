"""A game with secrets shows and says each one only to its owner. Also the key bar in play."""

import re

import pytest

from internals import Animation, Championship, Leg, Player, Round, record
from samples import install_sample, link, project, write

# Each seat hides a word and then fires twice. The view blurts out all that it is allowed to know.
CODE = """
SEATS = ("north", "south", "east", "west")
WORDS = ("WALRUS", "PELICAN", "NARWHAL", "OCELOT")

@dataclass(frozen=True)
class State:
    words: tuple[str, ...]
    deal: int
    hidden: tuple[str, ...] = ()
    shots: int = 0

class Rules(Engine):
    def start(self, rng): return State(WORDS[: self.options["seats"]], rng.seed() % 1000)
    def moves(self, state, seat):
        if len(state.hidden) < len(state.words):
            return [] if seat in state.hidden else ["hide left", "hide right"]
        return ["fire"] if seat == SEATS[state.shots % len(state.words)] else []
    def play(self, state, seat, move):
        if move == "fire":
            return replace(state, shots=state.shots + 1)
        return replace(state, hidden=(*state.hidden, seat))
    def result(self, state): return Result("north", "sunk") if state.shots == 4 else None
    def observe(self, state, seat):
        return replace(state, words=tuple(w * (s == seat) for s, w in zip(SEATS, state.words)))
    def delay(self, state): return 100 if self.options["clock"] else None
    def tick(self, state): return replace(state)
    def notice(self, state): return " ".join(state.words)
    def refusal(self, state, seat, move): return "Refused " + " ".join(state.words)

class Picture(SpokenView):
    def draw(self, state, canvas):
        word = dict(zip(SEATS, state.words)).get(canvas.viewer, "nobody")
        canvas.text(0, 0, f"{word} people={len(canvas.people)}")
        canvas.gauge("Word", word)
        canvas.status(word)
        for x, side in enumerate(("left", "right")):
            canvas.put(x, 1, "o", on={"add": f"hide {side}"})
    def sounds(self, before, after): return ["step", after.words[0]]
    def describe(self, state, x, y, names): return " ".join(state.words)
    def account(self, before, after, names): return "Moved " + " ".join(before.words + after.words)

BOTS = {"tell": lambda turn: Advice(None, text="Psst " + " ".join(turn.state.words))}
"""
CONFIG = """
controls.fire = { label = "Fire", move = "fire", keys = ["f"] }
hidden_information = true
bots.hint = "tell"
options.seats = { default = 2, min = 2, max = 4, counts_seats = true }
seats.north = { name = "Ann" }
seats.south = { name = "Bob" }
seats.east = { name = "Cy" }
seats.west = { name = "Di" }
options.clock = { default = false }
sounds = { WALRUS = [[111, 10]], step = [[222, 10]] }
"""
ANY_SECRET = re.compile("WALRUS|PELICAN|NARWHAL|OCELOT")
COVER = "Everyone else, look away."


@pytest.fixture(autouse=True)
def secret_game(home):
    config = install_sample(home, "spy", CODE, CONFIG) / "config.toml"
    hide = 'label = "Hide", keys = ["enter", "click"]'
    write(config, config.read_text().replace('move = "add", keys = ["enter"]', hide))


class Witness:
    """Collects the secrets in every picture that is drawn, and in all that is said."""

    def __init__(self, window, monkeypatch):
        self._window = window
        self._shown = []
        self._said_count = 0
        show = window.driver.show

        def note_and_show(picture):
            self._shown.extend(f"{node.label} {node.value}" for node in window.nodes)
            show(picture)

        monkeypatch.setattr(window.driver, "show", note_and_show)

    def secrets_after(self, *keys):
        """Press keys at leisure. Return the secrets that have come out since the last call."""
        for key in keys:
            self._window.keys(key)
            self._window.wait(0.6)
        said = self._window.voice.said
        words = " ".join([*self._shown, *said[self._said_count :]])
        self._shown.clear()
        self._said_count = len(said)
        return set(ANY_SECRET.findall(words))


def deal(window, seats=2, clock=False, **players):
    options = {"seats": seats, "clock": clock}
    return Round.deal(window.arcade.registry.game("spy"), options, players)


def press(window, *keys):
    for key in keys:
        window.wait(0.6)
        window.keys(key)


def test_each_of_three_people_sees_and_hears_only_their_own_secret(window, monkeypatch):
    window.launch().keys("F8")
    witness = Witness(window, monkeypatch)
    window.show_round(deal(window, seats=3))
    window.wait(0.6)
    turns = [("Ann", "WALRUS"), ("Bob", "PELICAN"), ("Cy", "NARWHAL")]
    for move, (name, word) in zip(["Return"] * 3 + ["f"] * 3, turns * 2, strict=True):
        window.expect(f"Next to play: {name}")
        assert witness.secrets_after() == set()
        refused = "f" if move == "Return" else "Return"
        assert witness.secrets_after("Return", refused, move) == {word}
        assert window.sees("When you have seen enough")
        assert witness.secrets_after("Return") == set()
    assert witness.secrets_after("Return") == {"WALRUS"}
    assert witness.secrets_after("f") == set()  # everyone looks at the ending
    window.expect("Watch replay")
    press(window, "r")
    assert window.round.result  # the same board is not on offer


def test_a_held_key_or_a_second_press_does_not_uncover_the_game(window):
    window.launch().show_round(deal(window))
    press(window, "Return", "Return")
    window.keys("Return")
    assert window.sees("WALRUS")
    press(window, "Return")
    window.keys("Return")
    stopwatch = window.round.ms
    window.wait(5)
    window.key_down("Return", is_repeat=True)
    window.wait()
    assert window.sees(COVER)
    assert window.round.ms == stopwatch


def test_the_keyboard_is_passed_by_mouse_and_by_pad(window):
    window.launch().show_round(deal(window))
    window.wait(0.6)
    window.click("Bob instead")
    window.click_cell("hide right")
    window.wait(0.6)
    window.click("Pass the keyboard")
    window.expect("Next to play: Ann")
    window.wait(0.6)
    window.press_on_pad("a")
    window.expect("WALRUS")
    assert window.moves == ["south hide right"]


def test_the_cursor_does_not_tell_where_the_last_person_hid_something(window):
    cursors = set()
    for direction in ("Left", "Right"):
        window.launch().show_round(deal(window))
        press(window, "Return", direction, "Return", "Return", "Return")
        cursors.add(window.game.board.cursor)
    assert len(cursors) == 1


def test_a_pause_covers_the_game_and_a_hint_goes_only_to_whoever_asked(window, monkeypatch):
    window.launch().keys("F8")
    witness = Witness(window, monkeypatch)
    window.show_round(deal(window))
    window.wait(0.6)
    assert witness.secrets_after("Return") == {"WALRUS"}
    assert witness.secrets_after("p") == set()
    window.click("Hint")
    window.expect("Next to play: Ann")
    assert witness.secrets_after() == set()
    press(window, "Return")
    window.expect("Psst WALRUS")
    assert witness.secrets_after("p", "p", "Right") == {"WALRUS"}
    assert witness.secrets_after("Return") == {"PELICAN"}
    assert not window.sees("Psst")


def test_a_save_opens_covered_and_its_replay_gives_nothing_away(window, monkeypatch, home):
    window.launch().show_round(deal(window))
    press(window, "Return", "Return")
    assert not window.sees("Undo")
    recording = window.round.copy()
    window.quit()
    window.open(next(home.rglob("saves/*.*"))).expect("Next to play: Bob")
    window.launch().keys("F8")
    witness = Witness(window, monkeypatch)
    window.launcher.routes.watch(recording)
    assert witness.secrets_after("Home", "Right", "t", "e") == set()
    assert window.sees("As an animated GIF")
    assert not window.sees("As a replay file")
    assert not window.game_screens


def test_one_person_against_a_bot_is_always_the_viewer(window, monkeypatch):
    window.launch().keys("F8")
    witness = Witness(window, monkeypatch)
    window.show_round(deal(window, north=Player("Bot", "random")))
    assert window.sees("PELICAN")
    window.keys("Return")
    window.expect("Fire")
    assert witness.secrets_after() == {"PELICAN"}


def test_the_picture_on_a_card_is_an_onlookers_and_has_no_people(window):
    window.launch().keys("s", "p", "y")
    window.wait(0.3)
    card = window.top.card
    letters = "".join(glyph for _, _, glyph, _, _ in card.preview.frame.stamps)
    assert letters.startswith("nobodypeople=0")


def test_four_people_may_hide_in_any_order(window, monkeypatch):
    witness = Witness(window.launch(), monkeypatch)
    window.show_round(deal(window, seats=4))
    for name, word in [("Di", "OCELOT"), ("Cy", "NARWHAL"), ("Bob", "PELICAN")]:
        window.wait(0.6)
        window.click(f"{name} instead")
        assert witness.secrets_after("Return", "Return") == {word}
    window.expect("Next to play: Ann")


@pytest.mark.parametrize(("south", "pitches"), [(None, [222]), ("random", [222, 111])])
def test_a_sound_tells_no_secret_to_someone_who_only_looks_away(
    window, monkeypatch, south, pitches
):
    window.launch().show_round(deal(window, south=Player("Bob", south)))
    window.wait(0.6)
    window.keys(*["Return"] * len(window.round.people))
    assert [hertz for hertz, _ in window.speaker.tunes[-1]] == pitches


def test_in_real_time_a_race_shows_no_secret_and_a_turn_waits_for_its_player(window, monkeypatch):
    window.launch().keys("F8")
    witness = Witness(window, monkeypatch)
    window.show_round(deal(window, clock=True))
    window.until_running()
    assert witness.secrets_after("Return") == set()
    window.expect("Next to play: Bob")
    step = window.round.step
    window.wait(3)
    assert window.round.step == step
    assert witness.secrets_after("Return") == {"PELICAN"}
    window.until_running()
    assert witness.secrets_after("Return") == {"PELICAN"}
    assert witness.secrets_after("Return") <= {"PELICAN"}
    window.expect("Next to play: Ann")
    assert witness.secrets_after("Return") == {"WALRUS"}


def test_a_gif_and_a_screenshot_of_a_game_against_a_bot_are_an_onlookers(window, typein, tmp_path):
    def pictures(seat):
        """Return both for a game in which this seat is the bot's, and the other has a secret."""
        round_ = deal(window, **{seat: Player("Bot", "random")})
        save = write(tmp_path / "game.typein", record.dumps(round_))
        assert typein("screenshot", save, "-o", tmp_path / "shot.png").status == 0
        animation = Animation.of(round_, window.arcade.painter(round_.game))
        animation.add_frame()
        return (tmp_path / "shot.png").read_bytes(), animation.gif()

    window.launch()
    assert pictures("north") == pictures("south")


def test_a_reload_covers_the_game(window, monkeypatch, home, tmp_path):
    source = project(tmp_path / "work", "draft", CODE, CONFIG) / "__init__.py"
    link(home, tmp_path / "work")
    window.launch().show_round(Round.deal(window.arcade.registry.game("draft"), {}))
    window.wait(1)
    witness = Witness(window, monkeypatch)
    for already_showing in (set(), {"WALRUS"}):
        write(source, f"{source.read_text()}\n# An edit.")
        window.wait(2)
        assert window.sees(COVER) and witness.secrets_after() <= already_showing
        assert witness.secrets_after("Return") == {"WALRUS"}
        assert window.round.assisted and len(window.game_screens) == 1 and window.is_at_game


def test_a_round_of_a_championship_is_covered_and_so_is_its_forfeit(window, monkeypatch):
    leg = Leg.of(window.launch().arcade.registry.game("spy"), {})
    championship = Championship([leg], [Player("Eve"), Player("Flo")], seed=1)
    window.launcher.storage.save(championship, window.launcher.storage.new_save_file(championship))
    window.launch().launcher.routes.start_championship()
    witness = Witness(window, monkeypatch)
    window.wait()
    window.click("▶ Play the round")
    window.expect(f"Next to play: {window.round.players['north'].name}")
    window.wait(0.6)
    assert witness.secrets_after() == set()
    assert witness.secrets_after("Return") == {"WALRUS"}
    assert witness.secrets_after("p") == set()
    window.click("Forfeit")
    window.click("Keep playing")
    window.expect(COVER)
    assert witness.secrets_after() == set()


def test_a_variant_without_code_cannot_give_the_secrets_away(window, home):
    text = 'id = "open"\nextends = "spy"\nhidden_information = false\n'
    write(home / "variants" / "open.toml", text)
    window.launch()
    window.show_round(Round.deal(window.arcade.registry.game("open"), {}))
    assert window.sees(COVER)


def test_the_key_bar_has_the_keys_for_hiding_and_then_those_for_firing(window):
    window.launch().show_round(deal(window, south=Player("Bot", "random")))
    assert {"Hide", "Fire"} & set(window.lines) == {"Hide"}
    window.keys("Return")
    window.expect("Fire")
    assert not window.sees("Hide")


def test_the_key_bar_holds_still_through_a_game_of_explosion(window):
    window.launch()
    window.show_round(Round.deal(window.arcade.registry.game("explosion"), {}))
    bars = set()
    has_exploded = False
    while not window.round.result and len(window.round.log) < 8:
        bars.add(
            tuple((node.label, node.box) for node in window.nodes if node.role.name == "BUTTON")
        )
        if window.round.is_animating:
            has_exploded = True
            window.wait(0.2)
        else:
            moves = window.round.engine.moves(window.round.state, window.round.active[0])
            window.click_cell(min(moves))
    assert has_exploded
    assert len(bars) == 1


def test_a_championship_deals_anew_when_the_roles_change(games):
    championship = Championship([Leg.of(games["spy"], {})], [Player("Ann"), Player("Bob")], seed=1)
    first_seed = championship.next_round().seed
    championship.finish("north")
    assert championship.next_round().seed != first_seed
