import os
import shutil
import sys
import threading

import pytest
from packaging.tags import sys_tags

from internals import Job, Paths, UserError, classify, disk, install_code
from samples import EXAMPLES, TYPEIN, commit_all, install_sample, run, tree, versions, wheel, write


def test_code_is_installed_only_after_a_warning_and_a_yes(typein, home, index):
    file = wheel(index, "one")
    file = file.rename(file.with_stem(f"{file.stem} (1)"))  # a second download
    assert "all your rights" in typein("plugin", "install", file, stdin="\n").refusal
    assert not tree(home)
    assert typein("plugin", "install", file, stdin="y\n").status == 0
    assert versions(typein) == {"one": "1.0"}
    assert typein("plugin", "remove", "one").status == 0
    assert not list((home / "plugins").iterdir())


def test_by_name_with_its_libraries_but_never_ours(typein, home, index):
    wheel(index, "library", entry=False)
    needs = ["typein-arcade>=1", "Pillow", "typein-library", "absent; python_version < '3'"]
    wheel(index, "one", requires=needs, code="import sample_library")
    assert typein("plugin", "install", "typein-one", "--yes").status == 0
    projects = sorted(path.name for path in (home / "plugins/typein-one").glob("*.dist-info"))
    assert projects == ["typein_library-1.0.dist-info", "typein_one-1.0.dist-info"]

    wheel(index, "one", "2.0")
    assert typein("plugin", "upgrade", "one", "--yes").status == 0
    assert versions(typein) == {"one": "2.0"}
    assert len(list((home / "plugins").rglob("*.dist-info"))) == 1


@pytest.mark.parametrize("kind", ["zip", "gztar", "git"])
def test_archives_and_git(typein, tmp_path, kind):
    folder = shutil.copytree(EXAMPLES / "snake", tmp_path / "a b" / "snake")
    if kind == "zip":
        write(folder.parent / "__MACOSX/snake/._pyproject.toml", "")
    source = (
        commit_all(folder)
        if kind == "git"
        else shutil.make_archive("--odd name; $x", kind, folder.parent)
    )
    assert typein("plugin", "install", "--yes", "--", source).status == 0
    assert versions(typein) == {"snake": "1.1.0"}


@pytest.mark.parametrize(
    ("parts", "reason"),
    [
        ({"entry": False}, "not a Type-In Arcade plugin"),
        ({"requires": ["typein-arcade>=99"]}, "needs a newer"),
        ({"requires": ["pillow<2"]}, "but the launcher uses"),
        ({"requires": ["typein-absent"]}, "no such package"),
        ({"config": "api = 2"}, "needs a newer"),
        ({"code": "os._exit(1)"}, "crashed"),
        ({"code": "raise ValueError('oops')"}, "oops"),
    ],
    ids=str,
)
def test_a_failed_upgrade_gives_the_reason_and_keeps_the_old_version(
    typein, home, index, parts, reason
):
    typein("plugin", "install", wheel(index, "one"), "--yes")
    before = tree(home)
    assert (
        reason in typein("plugin", "install", wheel(index, "one", "2.0", **parts), "--yes").refusal
    )
    assert tree(home) == before and versions(typein) == {"one": "1.0"}


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("typein-arcade", "never replaced"),
        ("Pillow==1", "never replaced"),
        ("gone.whl", "not a file"),
        ("-e .", "not a file"),
        ("notes.txt", "not a kind of file"),
        ("home/", "no pyproject.toml"),
        ("cut.zip", "is damaged"),
    ],
)
def test_what_is_no_plugin_is_refused(typein, home, tmp_path, index, source, reason):
    for name in ("notes.txt", "cut.zip"):
        write(tmp_path / name, "hello")
    assert reason in typein("plugin", "install", "--yes", "--", source).refusal
    assert not tree(home)


def test_cancelling_stops_the_work_and_changes_nothing(home, index):
    def cancel_once_it_runs(step):
        if step == "Trying it out":
            threading.Timer(0.3, job.cancel).start()

    job = Job(cancel_once_it_runs)
    with pytest.raises(UserError, match="Cancelled"):
        install_code(job, Paths.find(), classify(wheel(index, "slow", code="time.sleep(999)"), {}))
    assert not list((home / "plugins").iterdir())


def test_an_upgrade_cut_off_between_its_two_renames_keeps_the_old_version(typein, home, index):
    typein("plugin", "install", wheel(index, "one"), "--yes")
    (home / "plugins/typein-one").rename(home / "plugins/.previous-typein-one")
    assert versions(typein) == {"one": "1.0"}


def test_a_variant_needs_no_warning_and_an_impossible_one_is_refused(typein, home, tmp_path):
    file = write(
        tmp_path / "gift.toml", 'id = "dense"\nextends = "bomber"\noptions.bombs.default = 25'
    )
    assert typein("plugin", "install", file)[::2] == (0, "")
    before = tree(home)
    write(file, 'id = "dense"\nextends = "bomber"\noptions.bombs.default = 95')
    assert "at most 91" in typein("plugin", "install", file).refusal
    write(file, 'id = "bomber"\nextends = "explosion"')
    assert "bomber" in typein("plugin", "install", file).refusal
    assert tree(home) == before


@pytest.mark.parametrize("extends", [[], ["--extends", "explosion"]], ids=["game", "variant"])
@pytest.mark.slow
def test_a_new_project_passes_its_test_installs_and_plays(typein, tmp_path, extends):
    assert typein("plugin", "new", "my-game", *extends).status == 0
    assert "3 passed" in run(
        sys.executable, "-m", "pytest", "-p", "no:xvfb", cwd=tmp_path / "my-game"
    )
    assert typein("plugin", "install", "my-game", "--yes").status == 0
    assert typein("list", "--json").json[-1] == {
        "id": "my-game",
        "title": "My Game",
        "plugin": "my-game",
    }
    assert "3 passed" in run(
        sys.executable, "-m", "pytest", "-p", "no:xvfb", cwd=tmp_path / "my-game"
    )
    assert "already" in typein("plugin", "new", "my-game").refusal


def test_an_editable_project_shows_each_edit(typein, tmp_path):
    typein("plugin", "new", "draft")
    assert typein("plugin", "install", "draft", "--editable", "--yes").status == 0
    config = tmp_path / "draft/typein_draft/config.toml"
    config.write_bytes(config.read_bytes().replace(b'"Draft"', b'"Edited"'))
    assert "Edited" in run(TYPEIN, "list")
    typein("plugin", "remove", "draft")
    assert config.exists()


def test_a_theme_and_a_variant_are_not_taken_for_each_other(typein, home, tmp_path):
    theme = write(tmp_path / "red.toml", 'extends = "pet"\ncolors.ink = "red"')
    assert "is a game's variant" in typein("theme", "install", EXAMPLES / "colosseum.toml").refusal
    assert not tree(home)
    assert typein("plugin", "install", theme).out == "Installed red\n"
    assert (home / "themes/red.toml").exists() and versions(typein) == {}


def test_a_scanner_that_holds_each_file_for_a_moment_is_waited_for(
    typein, home, index, monkeypatch
):
    rename, refused = os.replace, set()

    def held_once(path, target):
        if (path, target) not in refused:
            refused.add((path, target))
            raise PermissionError(13, "Access is denied")
        rename(path, target)

    monkeypatch.setattr(disk, "WAITS_FOR_SCANNER", (0.001,))
    monkeypatch.setattr(os, "replace", held_once)
    assert typein("config", "set", "volume", 2).status == 0
    for version in ("1.0", "2.0"):
        assert typein("plugin", "install", wheel(index, "one", version), "--yes").status == 0
    assert versions(typein) == {"one": "2.0"}
    assert typein("plugin", "remove", "one").status == 0


def test_what_an_earlier_install_could_not_delete_is_swept_up(typein, home, index):
    write(home / "plugins/.staging-left/plugin/library.pyd", "")
    typein("plugin", "install", wheel(index, "one"), "--yes")
    assert [path.name for path in (home / "plugins").iterdir()] == ["typein-one"]


def test_an_upgrade_from_a_deleted_download_says_what_to_do(typein, index):
    typein("plugin", "install", file := wheel(index, "one"), "--yes")
    file.unlink()
    assert "download it again" in typein("plugin", "upgrade", "one", "--yes").refusal


def test_a_library_compiled_for_this_python_needs_no_reinstalling(typein, home):
    folder = install_sample(home, "one").parent
    write(folder / "speedy-1.0.dist-info/WHEEL", f"Tag: {next(sys_tags())}")
    assert typein("list").err == ""


def test_a_process_that_a_command_leaves_running_is_not_waited_for():
    leaves_one = "import subprocess, sys; subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(20); print(2)'], stdout=sys.stdout); print(1)"
    assert Job().run([sys.executable, "-c", leaves_one], seconds=60) == (0, ["1"])
