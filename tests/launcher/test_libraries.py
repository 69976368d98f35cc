"""A plugin gets the libraries that it needs, and never breaks another."""

import pytest

from samples import TYPEIN, run, tree, versions, wheel, write


def library(index, name, version="1.0", **parts):
    return wheel(index, name, version, entry=False, **parts)


def install(typein, file):
    return typein("plugin", "install", "--yes", file)


def held(home, plugin):
    return sorted(path.stem for path in (home / "plugins" / plugin).glob("*.dist-info"))


def test_pip_finds_versions_that_go_together_and_that_others_already_use(typein, home, index):
    library(index, "lib", "1.0")
    library(index, "lib", "2.0")
    library(index, "mid", requires=["typein-lib<2", "pillow", "typein-one"])
    assert install(typein, wheel(index, "one", requires=["typein-lib", "typein-mid"])).status == 0
    assert held(home, "typein-one") == ["typein_lib-1.0", "typein_mid-1.0", "typein_one-1.0"]
    assert install(typein, wheel(index, "two", requires=["typein-lib"])).status == 0
    assert held(home, "typein-two") == ["typein_lib-1.0", "typein_two-1.0"]
    refusal = install(typein, wheel(index, "three", requires=["typein-lib>=2"])).refusal
    assert "already uses typein-lib==1.0" in refusal


def test_a_library_never_replaces_one_of_the_launchers(typein, index):
    library(index, "lib", requires=["pluggy<0.1"])
    refusal = install(typein, wheel(index, "one", requires=["typein-lib"])).refusal
    assert "pluggy<0.1" in refusal and "already uses pluggy==" in refusal


def test_a_plugin_can_build_on_another(typein, home, index):
    install(typein, wheel(index, "zebra"))
    ant = wheel(index, "ant", requires=["typein-zebra"], code="import sample_zebra")
    assert install(typein, ant).status == 0
    assert held(home, "typein-ant") == ["typein_ant-1.0"] and "Counting ant" in run(TYPEIN, "list")


def test_an_entry_points_extra_and_a_librarys_pth_file_both_work(typein, index):
    library(index, "lib", more={"lib.pth": "tucked", "tucked/tucked_away.py": ""})
    entry = {"typein_one-1.0.dist-info/entry_points.txt": "[typein]\none = sample_one [art]"}
    needs = ["typein-lib; extra == 'art'", "typein-absent; extra == 'other'"]
    file = wheel(index, "one", requires=needs, code="import tucked_away", more=entry)
    assert install(typein, file).status == 0
    assert "Counting one" in run(TYPEIN, "list")


@pytest.mark.parametrize(
    ("first", "second"), [("rules.py", "rules.py"), ("rules/a.py", "rules.py"), ("rules.py", "rules/__init__.py")]
)  # fmt: skip
def test_a_newcomer_with_anothers_module_is_refused(typein, home, index, first, second):
    install(typein, wheel(index, "two", more={first: "A = 1"}))
    before = tree(home)
    refusal = install(typein, wheel(index, "one", more={second: "A = 2"})).refusal
    assert "it and typein-two both have a module called 'rules" in refusal and tree(home) == before


def test_a_namespace_and_stray_tests_are_no_clash(typein, index):
    for name in ("one", "two"):
        more = {f"games/{name}.py": "", "tests/__init__.py": "", "test_game.py": ""}
        assert (
            install(typein, wheel(index, name, more=more, code=f"import games.{name}")).status == 0
        )


@pytest.mark.parametrize("module", ["random", "pluggy"])
def test_a_module_that_the_launchers_would_hide_is_named(typein, index, module):
    assert f"'{module}'" in install(typein, wheel(index, "one", more={f"{module}.py": ""})).refusal


def test_an_upgrade_that_would_break_a_variant_is_refused(typein, home, index, tmp_path):
    install(typein, wheel(index, "one"))
    write(home / "variants/broken-before.toml", "")
    parent = write(tmp_path / "parent.toml", 'id = "parent"\nextends = "one"')
    assert install(typein, parent).status == 0
    write(home / "variants/child.toml", 'id = "child"\nextends = "parent"')
    renamed = {"sample_one/config.toml": 'id = "uno"'}
    assert "would break" in install(typein, wheel(index, "one", "2.0", more=renamed)).refusal
    assert versions(typein) == {"one": "1.0", "child": "", "parent": ""}


def test_a_removed_plugin_does_not_come_back_from_an_interrupted_upgrade(typein, home, index):
    install(typein, wheel(index, "one"))
    write(home / "plugins/.previous-typein-one/left.txt", "")
    typein("plugin", "remove", "one")
    assert typein("list").err == "" and not list((home / "plugins").iterdir())
