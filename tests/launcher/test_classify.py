"""Every command knows a file in the same way, and a reader claims only what is its own."""

import io
import json
import shutil
import tarfile
import zlib

import pytest
from PIL import Image

from samples import install_sample, project, versions, wheel, write
from site_on_loopback import ARENA, catalogue_file, entry

pytestmark = pytest.mark.usefixtures("index")  # which is empty, as if offline

READER = """
def read(data):
    {body}

@hookimpl
def typein_games():
    config = Path(__file__).with_name("config.toml")
    board_format = BoardFormat(title="Level", suffix={suffix!r}, read=read)
    return [Game(config=config, engine=Rules, view=Picture, formats=[board_format])]
"""
MINES = "*...\n..*.\n....\n"


def add_reader(home, name, suffix, body="return {}"):
    install_sample(home, name, READER.format(suffix=suffix, body=body))


def game_of(typein, file):
    return typein("inspect", file, "--json").json["game"]


def test_the_ending_settles_which_game_a_board_is_for(typein, home, tmp_path):
    add_reader(home, "greedy", ".lvl")
    assert game_of(typein, write(tmp_path / "a.LVL", MINES)) == "greedy"
    assert game_of(typein, write(tmp_path / "a.txt", MINES)) == "bomber"
    assert game_of(typein, write(tmp_path / "b.lvl", "title = Cave\nab..\n")) == "greedy"
    assert "Mad Bomber, Counting greedy" in typein("inspect", write(tmp_path / "a", MINES)).refusal


def test_the_window_asks_which_game_a_doubtful_board_is_for(window, home):
    add_reader(home, "greedy", ".lvl")
    window.launch().type(MINES)
    window.expect("For which game?")
    window.click("Counting greedy")
    assert window.round.game.id == "greedy"


@pytest.mark.parametrize("body", ["raise OptionError('x', 'is cut short')", "1 / 0"])
def test_every_reader_has_its_turn_before_a_refusal(typein, home, tmp_path, body):
    add_reader(home, "fussy", ".txt", body)
    add_reader(home, "words", ".words", "return {} if data.startswith(b'cat') else None")
    assert game_of(typein, write(tmp_path / "a.txt", "cat.\n.dog\n")) == "words"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("game.avf", bytes(range(256)) * 9),
        ("game.rmv", b"*rmv\0\1" + bytes(99)),
        ("level.xsb", b"#####\n#@$.#\n#####\n"),
    ],
    ids=["avf", "rmv", "xsb"],
)
def test_a_file_of_another_kind_is_told_what_can_be_opened(typein, tmp_path, name, content):
    for command in (["inspect"], ["plugin", "install"], ["theme", "install"], ["replay"]):
        refusal = typein(*command, write(tmp_path / name, content)).refusal
        assert "It opens these boards" in refusal and ".mbf" in refusal and "damaged" not in refusal


def test_a_pasted_path_is_answered_and_other_words_are_not(window, tmp_path):
    window.launch().type("hello there")
    assert len(window.screens) == 1
    window.type(str(write(tmp_path / "game.avf", bytes(range(256)))))
    window.expect("is not a kind of file")


def test_a_file_whose_name_begins_with_a_quote_is_found(typein, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "'til dawn.toml", ARENA)
    assert typein("inspect", "'til dawn.toml", "--json").json["id"] == "pit"
    assert typein("inspect", f'"{tmp_path}/\'til dawn.toml"', "--json").json["id"] == "pit"


def test_a_files_address_is_that_file_and_not_a_repository(typein, tmp_path):
    file = write(tmp_path / "Zoë's games" / "pit.toml", ARENA)
    assert typein("plugin", "install", file.as_uri()).out == "Installed pit\n"


def test_each_command_names_a_thing_of_the_wrong_kind(typein, tmp_path):
    games = write(tmp_path / "games.toml", catalogue_file(entry()))
    assert "is a catalogue" in typein("plugin", "install", games).refusal
    assert "is a board" in typein("theme", "install", write(tmp_path / "a.txt", MINES)).refusal
    for command in (["catalogue", "add"], ["theme", "check"], ["replay"]):
        assert "is a game's variant" in typein(*command, write(tmp_path / "a.json", ARENA)).refusal


def test_a_damaged_variant_is_not_taken_for_the_board_inside_it(typein, tmp_path):
    text = f'id = "a"\nextends = "bomber"\n[options.layout]\ndefault = """\n{MINES}'
    assert "not valid TOML" in typein("inspect", write(tmp_path / "a.txt", text)).refusal


@pytest.mark.parametrize(
    "name", ["../escaped", "a/../../escaped", "a\\..\\..\\escaped", "{folder}/escaped"]
)
def test_no_member_of_a_tar_lands_outside_its_folder(typein, tmp_path, monkeypatch, name):
    monkeypatch.delattr(tarfile, "data_filter", raising=False)  # as before Python 3.11.4
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    link = tarfile.TarInfo("link")
    link.type, link.linkname = tarfile.SYMTYPE, str(tmp_path)
    with tarfile.open("a.tar", "w") as archive:
        archive.addfile(link)
        for member in ("link/escaped", name.format(folder=tmp_path)):
            archive.addfile(tarfile.TarInfo(member), io.BytesIO())
    assert "is damaged" in typein("plugin", "install", "a.tar", "--yes").refusal
    assert not (tmp_path / "escaped").exists()


def test_a_theme_zipped_with_its_sheet_installs_whole(typein, home, tmp_path):
    shutil.make_archive("sent", "zip", club_with_a_sheet(tmp_path))
    assert typein("theme", "install", "sent.zip").err == ""
    assert "#ff0000" in (home / "themes/reds.toml").read_text()


@pytest.mark.parametrize("file", ["reds.toml", "tiles.png"])
def test_a_picture_with_a_cut_colour_profile_is_called_damaged(typein, tmp_path, file):
    club = club_with_a_sheet(tmp_path)
    whole = (club / "tiles.png").read_bytes()
    empty_profile = bytes(4) + b"iCCP" + zlib.crc32(b"iCCP").to_bytes(4)
    (club / "tiles.png").write_bytes(whole[:-12] + empty_profile + whole[-12:])
    assert "or is damaged" in typein("theme", "install", club / file).refusal


def club_with_a_sheet(tmp_path):
    write(tmp_path / "club/reds.toml", '# All red\n[glyphs.bomber.bomb]\nsheet = "tiles.png"\n')
    Image.new("RGB", (8, 8), "red").save(tmp_path / "club/tiles.png")
    return tmp_path / "club"


def test_a_catalogue_holds_a_themes_sheet_and_a_file_that_notepad_has_named(typein, home, tmp_path):
    club = club_with_a_sheet(tmp_path)
    write(club / "pit.toml.txt", ARENA)
    write(club / "shopping.txt", "milk")
    ran = typein("catalogue", "build", club, "-o", "games.json")
    assert ran.err.count("\n") == 1 and "shopping.txt: is no plugin or theme" in ran.err
    assert json.loads((tmp_path / "games.json").read_bytes())["entries"][1]["summary"] == "All red"
    typein("catalogue", "add", "games.json")
    for name in ("reds", "pit"):
        assert "typein:" not in typein("plugin", "install", f"catalogue:{name}").err
    assert "#ff0000" in (home / "themes/reds.toml").read_text() and versions(typein) == {"pit": ""}


def test_a_catalogue_leaves_nothing_out_in_silence(typein, tmp_path):
    club = club_with_a_sheet(tmp_path)
    write(club / "license-to-dig.toml", ARENA)
    write(club / "README.txt", "Our games")
    write(club / "more/pit.toml", ARENA)
    Image.new("RGB", (5, 3)).save(club / "logo.png")
    notes = typein("catalogue", "build", club, "-o", "games.json").err.splitlines()
    assert len(notes) == 2
    assert "logo.png: is no plugin or theme" in notes[0]
    assert "more: is no plugin or theme" in notes[1]
    entries = json.loads((tmp_path / "games.json").read_bytes())["entries"]
    assert [offer["name"] for offer in entries] == ["pit", "reds"]


def test_a_variant_with_old_mac_line_ends_is_no_theme(typein, tmp_path):
    file = write(tmp_path / "pit.toml", ARENA.replace(b"\n", b"\r"))
    assert typein("inspect", file, "--json").json["kind"] == "variant"


def test_a_board_in_an_old_code_page_is_told_so(typein, tmp_path):
    file = write(tmp_path / "board.txt", MINES.replace(".", "·").encode("cp1252"))
    assert "is not UTF-8" in typein("inspect", file).refusal


def test_a_catalogue_packs_a_right_wheel_from_any_version_and_extras(typein, tmp_path, index):
    wheel(index, "library", entry=False)
    project(tmp_path / "club/one", "one")
    write(
        tmp_path / "club/one/pyproject.toml",
        """
        [project]
        name = "typein-one"
        version = "1.0-beta"
        optional-dependencies.Art = ["typein-library; python_version > '3'"]
        entry-points.typein.one = "sample_one [art]"
        """,
    )
    assert typein("catalogue", "build", "club", "-o", "games.json").status == 0
    typein("catalogue", "add", "games.json")
    assert typein("plugin", "install", "catalogue:one", "--yes").status == 0
    assert versions(typein) == {"one": "1.0b0"}
    assert (tmp_path / "home/plugins/typein-one/sample_library").is_dir()
