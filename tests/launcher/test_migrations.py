"""What older releases left in a home is converted once, and nothing of it is lost."""

import base64
import errno
import hashlib
import json
import locale
import shutil
import sqlite3
import subprocess
from contextlib import closing
from itertools import count
from pathlib import Path

import pytest

from internals import Paths, load_arcade, migrations, open_scores, receipts
from samples import CONFIG, ROOT, TYPEIN, install_sample, link, project, tree, write

TITLE = "Zoë’s größte Tür"
ADVICE = "is not UTF-8 text"
FILES = {
    "settings.toml": f"# {TITLE}\r\nvolume = 3\r\n",
    "plugins.toml": f'# {TITLE}\n[disabled]\nexplosion = "by the player"\n',
    "catalogues.toml": f"# {TITLE}\n",
    "themes/door.toml.txt": f'title = "{TITLE}"\ncolors.ink = "red"\n',
    "variants/door.toml": f'id = "door"\nextends = "bomber"\ntitle = "{TITLE}"\n',
    "drafts/bomber.toml": f"# {TITLE}\nboard = '*.'\n",
}


@pytest.fixture(autouse=True)
def western_system(monkeypatch):
    monkeypatch.setattr(locale, "getencoding", lambda: "cp1252")


def fill(home, encoding="cp1252"):
    for name, text in FILES.items():
        write(home / name, text.encode(encoding))


def assert_converted(home, encoding="cp1252"):
    for name, text in FILES.items():
        assert (home / name).read_bytes() == text.encode()
        assert [one.read_bytes() for one in home.glob(f"{name}.*")] == [text.encode(encoding)]


def as_installed_by_1_1(folder):
    """Give a plugin pip's record of its files, and a receipt with no digests."""
    lines = []
    for path, data in tree(folder).items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()
        checked = "" if path.name == "RECORD" else f"sha256={digest}"
        lines.append(f"{path.relative_to(folder).as_posix()},{checked},\n")
    write(next(folder.glob("*/RECORD")), "".join(lines))
    receipt = {"version": 1, "source": "typein-one", "editable": False}
    write(folder / "typein-receipt.json", json.dumps(receipt))


def old_plugin(home):
    package = install_sample(home, "one")
    config = f'{CONFIG.format(name="one")}summary = "{TITLE}"\n'
    write(package / "config.toml", config.encode("cp1252"))
    write(package / "glyphs.toml", 'glyphs.door.char = "ü"'.encode("cp1252"))
    write(package / "theme.toml", FILES["themes/door.toml.txt"].encode("utf-32"))
    write(package / "words.toml", 'door = "Tür"'.encode("cp1252"))
    as_installed_by_1_1(package.parent)
    return package


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16-le", "utf-16-be", "utf-32"])
def test_every_file_is_converted_and_its_original_kept(home, encoding):
    fill(home, encoding)
    arcade = load_arcade()
    assert arcade.settings.get("volume") == 3
    assert arcade.registry.game("door").title == arcade.themes.get("door").title == TITLE
    assert "explosion" not in arcade.registry.games
    assert arcade.registry.failures + arcade.new_problems() == []
    assert_converted(home, encoding)


@pytest.mark.parametrize(
    ("title", "encoding", "system"),
    [("Сапёр для всех", "cp1251", "UTF-8"), ("Červená", "cp1250", "cp1250")],
)
def test_a_code_page_is_read_as_1_1_read_it(home, monkeypatch, title, encoding, system):
    monkeypatch.setattr(locale, "getencoding", lambda: system)
    write(home / "themes/old.toml", f'title = "{title}"'.encode(encoding))
    assert load_arcade().themes.get("old").title == title


@pytest.mark.parametrize(
    "data", ["# é".encode("utf-16"), "# é".encode(), b"\0" * 9, b"# \x81", b"\xef\xbb\xbf# \xe9"]
)
def test_a_file_that_needs_no_guess_or_was_never_read_is_left_alone(home, data):
    file = write(home / "themes/old.toml", data)
    load_arcade()
    assert tree(file.parent) == {file: data}


def test_a_file_saved_after_the_migration_is_not_guessed_at(typein, home):
    fill(home)
    typein("list")
    file = write(home / "variants/door.toml", FILES["variants/door.toml"].encode("cp1252"))
    before = tree(home)
    assert f"{file}: {ADVICE}" in typein("list").err
    assert tree(home) == before


def test_reading_leaves_a_new_home_empty(typein, home):
    for command in ("list", "config get volume", "theme list", "catalogue list"):
        assert typein(*command.split()).status == 0
        assert typein("--home", home / "missing", *command.split()).status == 0
    assert list(home.iterdir()) == []


@pytest.mark.parametrize("command", ["config set volume 2", "plugin disable explosion"])
def test_a_home_that_this_release_began_is_never_converted(typein, home, command):
    typein(*command.split())
    write(home / "variants/door.toml", FILES["variants/door.toml"].encode("cp1252"))
    assert ADVICE in typein("list").err


def test_a_later_start_does_not_look_through_the_plugins(home, monkeypatch):
    old_plugin(home)
    load_arcade()
    monkeypatch.delattr(migrations, "_files_to_convert")
    assert load_arcade().registry.game("one").config.summary == TITLE


def test_a_converted_plugin_is_unchanged_until_it_is_edited(home):
    package = old_plugin(home)
    assert load_arcade().registry.game("one").config.summary == TITLE
    assert "ü" in (package / "glyphs.toml").read_text(encoding="utf-8")
    assert TITLE in (package / "theme.toml").read_text(encoding="utf-8")
    assert (package / "words.toml").read_bytes() == b'door = "T\xfcr"'  # only its own code reads it
    assert receipts.plugin_receipt(Paths.find(), package.parent).is_intact
    write(package / "glyphs.toml", 'glyphs.door.char = "D"')
    assert not receipts.plugin_receipt(Paths.find(), package.parent).is_intact


@pytest.mark.parametrize("place", ["project", "home/plugins/project"])
def test_an_authors_own_folder_is_not_touched(typein, home, tmp_path, place):
    package = project(tmp_path / place, "one")
    write(package / "config.toml", f'id = "one"\ntitle = "{TITLE}"'.encode("cp1252"))
    link(home, package.parent)
    before = tree(package.parent)
    assert f"config.toml: {ADVICE}" in typein("list").err
    assert tree(package.parent) == before


def test_a_kill_at_any_step_is_made_good_by_the_next_start(home, tmp_path, monkeypatch):
    fill(home)
    old_plugin(home)
    remains = []
    replace = Path.replace

    def replace_between_copies(path, target):
        remains.append(shutil.copytree(home, tmp_path / str(len(remains)), ignore=locks))
        replace(path, target)
        remains.append(shutil.copytree(home, tmp_path / str(len(remains)), ignore=locks))

    locks = shutil.ignore_patterns("*.lock")
    with monkeypatch.context() as patches:
        patches.setattr(Path, "replace", replace_between_copies)
        load_arcade(safe_mode=True)
    assert len(remains) > 4 * len(FILES)
    for left in remains:
        monkeypatch.setenv("TYPEIN_HOME", str(left))
        assert load_arcade(safe_mode=True).settings.get("volume") == 3
        assert_converted(left)
        assert receipts.plugin_receipt(Paths.find(), left / "plugins/typein-one").is_intact


@pytest.mark.parametrize("room", [0, 1, 2, 3, 2 * len(FILES) + 1])
def test_a_disk_that_fills_only_puts_it_off(typein, home, monkeypatch, room):
    fill(home)
    writes = count()

    def fail_when_full(descriptor):
        if next(writes) >= room:
            raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patches:
        patches.setattr("os.fsync", fail_when_full)
        assert typein("list").status == 0
    if room:  # the old files have been listed, so a newcomer is told from them
        write(home / "themes/new.toml", b'title = "T\xfcr"')
    assert (ADVICE in typein("theme", "list").err) == bool(room)
    assert_converted(home)


def test_a_read_only_home_is_converted_once_it_can_be_written(typein, home, monkeypatch):
    fill(home)
    before = tree(home)

    def refuse(*arguments, **options):
        raise OSError(errno.EROFS, "Read-only file system")

    with monkeypatch.context() as patches:
        patches.setattr(Path, "mkdir", refuse)  # every write and every lock starts so
        ran = typein("list")
    assert ran.status == 0 and ADVICE in ran.err
    assert tree(home) == before
    assert typein("list").err == ""
    assert_converted(home)


def test_two_copies_that_start_at_once_both_read_the_converted_files(home):
    fill(home, "utf-32")
    command = [TYPEIN, "config", "get", "volume"]
    copies = [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(2)]
    assert [copy.communicate()[0].strip() for copy in copies] == [b"3", b"3"]
    assert_converted(home, "utf-32")


def tables(path):
    with closing(sqlite3.connect(path)) as database:
        names = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        (version,) = database.execute("PRAGMA user_version").fetchone()
        rows = {name: database.execute(f"SELECT * FROM {name}").fetchall() for (name,) in names}
    return version, rows


def test_scores_of_version_3_reach_todays_version_whole(home, games):
    path = shutil.copy(ROOT / "tests/compat/1.1/scores.sqlite3", home)
    version, rows = tables(path)
    assert version == 3 and rows and all(rows.values())
    open_scores().note_measures(games)
    new_version, new_rows = tables(path)
    assert new_version == 5
    for table in ("seats", "details", "people"):
        assert new_rows[table] == rows[table]
    for table in ("rounds", "days", "standings"):  # which have gained columns or hundredths
        assert [row[0] for row in new_rows[table]] == [row[0] for row in rows[table]]


def test_a_round_of_1_0_takes_its_time_from_its_replay(home):
    path = shutil.copy(ROOT / "tests/compat/1.0/scores.sqlite3", home)
    (kept, game, *_), (lost, *_), *_ = tables(path)[1]["rounds"]
    replay = json.loads((ROOT / "tests/compat/1.0/replays/bomber.replay.typein").read_bytes())
    replay["content"]["header"]["ms"] = 12300
    write(home / f"replays/{game}.{kept}.typein", json.dumps(replay))
    summaries = open_scores().summaries([kept, lost])
    assert (summaries[kept].ms, summaries[lost].ms) == (12300, 0)


def test_a_plugin_that_crashed_1_0_stays_out(typein, home):
    install_sample(home, "one")
    sentence = "the launcher stopped inside its code, so it was left out; enable it to try again"
    write(home / "plugins.toml", f'[disabled]\none = "{sentence}"')
    assert sentence in typein("list").err
