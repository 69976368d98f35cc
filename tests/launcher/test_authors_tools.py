"""Checking a folder, finding the line, debugging, sheets and screenshots."""

import shlex

import pytest
from PIL import Image

from internals import Round, guard, load_registry, play_out, rank_value_of, record
from samples import install_sample, project, write


def lines_of_failure(checked):
    return [line for line in checked.refusal.splitlines() if not line.startswith("Checking ")]


LINES = {
    "'x' is put at -1, 0": "def draw(self, state, canvas):\n    canvas.put(-1, 0, 'x')  # here\nPicture.draw = draw",
    "'dragon' is not a glyph": "def draw(self, state, canvas):\n    canvas.put(0, 0, 'dragon' if state.count > 2 else 'x')  # here\nPicture.draw = draw",
    "a dead end": "Rules.moves = lambda self, state, seat: ['add'] * (state.count < 2)  # here",
    "changed in place": "Rules.play = lambda s, state, *_: object.__setattr__(state, 'count', 9) or state  # here",
}


def test_a_folder_is_checked_in_place_of_its_installed_copy(typein, home, tmp_path):
    install_sample(home, "one", "Rules.play = lambda *_: 1 / 0")
    project(tmp_path / "work", "one")
    assert typein("plugin", "check", "work").out.startswith("one passes")
    assert [path.name for path in (home / "plugins").iterdir()] == ["typein-one"]


@pytest.mark.parametrize("words", LINES)
def test_a_failure_names_the_line_and_a_command_that_shows_it_again(typein, tmp_path, words):
    source = project(tmp_path / "my work", "one", LINES[words]) / "__init__.py"
    line = next(n for n, text in enumerate(source.read_text().splitlines(), 1) if "# here" in text)
    problem, again, *_ = lines_of_failure(typein("plugin", "check", "my work"))
    assert words in problem and f"(__init__.py:{line}," in problem
    assert lines_of_failure(typein(*shlex.split(again.partition("typein ")[2])))[0] == problem


def test_a_plugin_s_bots_for_another_game_are_checked(typein, home, tmp_path):
    install_sample(home, "host")
    code = "del typein_games\n@hookimpl\ndef typein_bots(): return {'host': {'rash': lambda turn: 'jump'}}"
    project(tmp_path / "work", "guest", code)
    assert "The bot 'rash' tried 'jump'" in typein("plugin", "check", "work").refusal


def test_a_question_that_no_answer_fits_is_named(typein, home):
    folder = install_sample(
        home, "one", "Picture.draw = lambda self, state, canvas: canvas.ask(0, 0, 'say')"
    )
    write(folder / "config.toml", 'id = "one"')
    assert "makes a listed move, such as 'add'" in typein("plugin", "check", "one").refusal


def test_a_seat_that_never_moves_is_named(typein, home):
    code = "Rules.moves = lambda self, state, seat: ['add'] if seat == 'player' else []"
    install_sample(home, "one", code, "seats.player = {}\nseats.third = {}")
    assert "the seat 'third' never had a move" in typein("plugin", "check", "one").refusal


def test_time_at_a_debuggers_prompt_is_no_hang(typein, home, monkeypatch):
    code = """
        import io, pdb
        class Author(io.StringIO):
            def readline(self):
                time.sleep(1.2)
                return "continue"
        def play(self, state, seat, move):
            pdb.Pdb(stdin=Author(), stdout=io.StringIO(), nosigint=True).set_trace()
            return State(5)
        Rules.play = play"""
    install_sample(home, "one", code)
    load_registry()
    monkeypatch.setattr(guard, "TIMEOUT_SECONDS", 0.75)
    assert '"over": true' in typein("run", "one", stdin="player add").out


def test_a_game_s_glyphs_can_come_from_a_sheet(home):
    folder = install_sample(
        home, "one", config='glyphs.hero = { sheet = "art.png", area = [8, 0, 8, 8] }'
    )
    Image.new("RGB", (16, 8), "#123456").save(folder / "art.png")
    assert load_registry().game("one").config.glyphs["hero"].pixels[7][7] == "#123456"


def test_a_variant_in_one_file_is_told_why_it_has_no_sheet(typein, home):
    write(home / "variants/v.toml", 'id = "v"\nextends = "bomber"\nglyphs.bomb.sheet = "a.png"')
    assert "glyphs.bomb.sheet: needs a folder" in typein("list").err


def test_a_screenshot_of_any_point_of_a_replay(typein, games, tmp_path):
    played = play_out(Round.deal(games["explosion"], {}, seed=1))
    file = write(tmp_path / "game.typein", record.dumps(played))

    def shot(*arguments):
        assert typein("screenshot", *arguments, "-o", "shot.png").status == 0
        return (tmp_path / "shot.png").read_bytes()

    assert shot(file) == shot(file, "--step", played.step) != shot(file, "--step", 3)
    assert (
        f"from 0 to {played.step}" in typein("screenshot", file, "--step", 999, "-o", "x").refusal
    )


@pytest.mark.parametrize(("score", "merit"), [(0, None), (3, -3)])
def test_a_loss_with_no_points_is_no_record(home, score, merit):
    code = f"Rules.result = lambda *_: Result(None, 'lost', score={score})"
    install_sample(home, "one", code, "score.by = 'high'")
    assert rank_value_of(Round.deal(load_registry().game("one"), {})) == merit
