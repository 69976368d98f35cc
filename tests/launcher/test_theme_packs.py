"""A folder or a zip of themes is a plugin with no code."""

import io
import zipfile

import pytest
from PIL import Image

from internals import load_arcade
from samples import BUNDLED_PLUGINS, tree, write

DAWN = 'title = "Dawn"\n[colors]\nink = "#102030"\n'
DUSK = 'title = "Dusk"\nextends = "dawn"\n'
PACK = {"dawn.toml": DAWN, "dusk.toml": DUSK}


def zipped(path, members):
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return path


def folder_of(path, members):
    for name, content in members.items():
        write(path / name, content)
    return path


def statuses(typein):
    plugins = typein("plugin", "list", "--json").json[BUNDLED_PLUGINS:]
    return {plugin["name"]: plugin["status"] for plugin in plugins}


def ink(theme):
    themes = load_arcade().themes
    return themes.get(theme).color("ink") if theme in themes.files else None


def test_a_pack_is_installed_disabled_upgraded_and_removed_as_one(typein, home, tmp_path):
    pack = folder_of(tmp_path / "skies", PACK)
    assert typein("plugin", "install", pack) == (0, "Installed skies\n", "")
    assert ink("dusk") == "#102030"
    typein("plugin", "disable", "skies")
    write(pack / "dawn.toml", DAWN.replace("102030", "405060"))
    assert typein("plugin", "upgrade", "skies").status == 0
    assert (statuses(typein), ink("dusk")) == ({"skies": "disabled"}, None)
    typein("plugin", "enable", "skies")
    write(home / "themes/mine.toml", 'extends = "dawn"')
    assert ink("dusk") == "#405060"
    typein("plugin", "remove", "skies")
    assert (statuses(typein), ink("dusk"), ink("mine")) == ({}, None, "#405060")


@pytest.mark.parametrize("top", ["", "Skies/", "Skies\\"])
def test_a_zip_works_as_each_system_makes_it(typein, tmp_path, top):
    sheet = io.BytesIO()
    Image.new("RGB", (8, 8), "white").save(sheet, "PNG")
    glyph = '[glyphs.bomber.bomb]\nsheet = "art.png"\n'
    members = PACK | {"dawn.toml": DAWN + glyph, "art.png": sheet.getvalue(), "README.txt": "Hi"}
    members = {top + name: content for name, content in members.items()}
    members["__MACOSX/Skies/._dawn.toml"] = b"\0\5\26\7"
    installed = typein("plugin", "install", zipped(tmp_path / "skies.zip", members))
    assert installed == (0, "Installed skies\n", "")
    assert ("bomber", "bomb") in load_arcade().themes.get("dusk").glyphs


@pytest.mark.parametrize("themes", [PACK, {"dawn.toml": DAWN}])
def test_themes_that_come_with_python_are_refused(typein, home, tmp_path, themes):
    members = themes | {"tools/Make.PY": "print(1)"}
    for source in (zipped(tmp_path / "a.zip", members), folder_of(tmp_path / "a", members)):
        assert "Make.PY: is program code" in typein("plugin", "install", source).refusal
    folder_of(home / "plugins/by-hand", members)
    assert statuses(typein) == {"by-hand": "failed"}


def test_bad_themes_are_named_and_a_broken_upgrade_changes_nothing(typein, home, tmp_path):
    bad = {"torn.toml": "[colors", "odd.toml": 'colors.ink = "blurple"', "lost.toml": 'extends="x"'}
    pack = zipped(tmp_path / "skies.zip", PACK | bad)
    warnings = typein("plugin", "install", pack).err
    assert [warnings.count(name) for name in bad] == [1, 1, 1]
    assert ink("dusk") == "#102030"
    before = tree(home)
    zipped(pack, PACK | {"dawn.toml": "[colors"})
    assert "dawn.toml" in typein("plugin", "upgrade", "skies").refusal
    assert tree(home) == before


def test_a_pack_replaces_and_hides_nothing_of_the_players(typein, home, tmp_path):
    write(home / "themes/dawn.toml", 'colors.ink = "#aabbcc"')
    pack = folder_of(tmp_path / "themes", PACK)
    for _ in range(2):
        assert typein("plugin", "install", pack).out == "Installed themes-2\n"
    assert (ink("dawn"), ink("dawn-2"), ink("dusk")) == ("#aabbcc", "#102030", "#102030")
    write(home / "plugins/themes-2/dusk.toml", 'colors.ink = "#ddeeff"')
    assert typein("plugin", "upgrade", "themes-2").out == "Installed themes-3\n"
    assert (ink("dusk"), ink("dusk-2")) == ("#ddeeff", "#102030")


def test_a_catalogue_offers_a_pack_as_one_thing_with_no_code(typein, tmp_path):
    folder_of(tmp_path / "club/skies", PACK)
    assert typein("catalogue", "build", "club", "-o", "club.json").err == ""
    typein("catalogue", "add", "club.json")
    assert typein("plugin", "install", "catalogue:skies").out == "Installed skies\n"
    assert ink("dusk") == "#102030"


def test_a_pack_is_opened_in_the_window_with_no_question_of_trust(window, tmp_path):
    window.launch().drop(zipped(tmp_path / "skies.zip", PACK))
    window.expect("This is a pack of themes")
    window.click("Install")
    window.expect("2 themes: ready for you")
    assert "dusk" in window.arcade.themes.files
