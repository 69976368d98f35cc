"""Making, editing, renaming, copying and removing a variant, and sending it with its extras."""

import json
import subprocess
import tomllib

import pytest

from internals import UserError
from samples import wheel, write

TINY = """\
# My first game
id = "tiny"
title = "Tiny"  # for now
extends = "bomber"

[options.layout]
default = "*../.../..."  # one bomb

[translations.de]
title = "Winzig"
"""
CHILD = 'id = "child"\ntitle = "Child"\nextends = "tiny"\n[options.layout]\nlabel = "Mine"\n'
SETTINGS = '[games.tiny]\ntheme = "mine"\nkeys.reveal = ["x", "click"]\n'


@pytest.fixture
def tiny(home):
    """A variant with keys of its own, and a theme that extends another of the player's."""
    write(home / "themes/base.toml", 'extends = "pet"\ncolors.ink = "#123456"')
    write(home / "themes/mine.toml", 'title = "Mine"\nextends = "base"\ncolors.paper = "#fedcba"')
    write(home / "settings.toml", SETTINGS)
    return write(home / "variants/tiny.toml", TINY)


@pytest.fixture
def move_to_friend(window, monkeypatch, tmp_path):
    def move():
        window.quit()
        monkeypatch.setenv("TYPEIN_HOME", str(tmp_path / "friend"))
        return tmp_path / "friend"

    return move


def from_page(window, game_id, button):
    window.to_gallery()
    window.launcher.routes.open_game_page(window.arcade.registry.game(game_id))
    window.click(button)


def answer(window, title):
    window.type(title)
    window.keys("Return")


def win_and_leave_a_save(window):
    window.play("tiny").click_cell("reveal 3 3")
    window.until_result()
    window.quit()
    window.play("tiny").click_cell("reveal 1 2")
    window.quit()


def best_scores(window, game_id):
    window.launcher.storage.write_queue.flush()
    return window.launcher.storage.scores.best(window.arcade.registry.game(game_id))


def export_as(window, folder, name):
    window.choose("Folder")
    answer(window, str(folder))
    window.choose("File name")
    answer(window, name)


def test_a_variant_is_made_from_a_games_page_and_leaves_the_game_alone(window):
    from_page(window.launch(), "explosion", "Make a variant")
    window.choose(window.arcade.registry.game("explosion").config.options["size"].label)
    window.keys("Right")
    window.click("Save")
    answer(window, "Big bang")
    games = window.arcade.registry.games
    size = window.arcade.settings.options(games["explosion"])["size"]
    assert size == games["explosion"].config.defaults["size"]
    assert games["big-bang"].config.defaults["size"] == size + 1


def test_an_edit_keeps_comments_other_drawings_saves_and_old_records_apart(window, home, tiny):
    drawing = write(home / "drafts/tiny.toml", 'version = 1\nboard = "**./.../..."\n')
    win_and_leave_a_save(window)
    from_page(window.launch(), "tiny", "Edit")
    window.click("Edit the board")
    assert window.top.draft.text == "*../.../..."
    window.top.draft.draw(window.top.draft.drawing.resized(4, 3))
    drawn = "*.../..../...."
    window.click("Done")
    window.click("Save")
    assert tiny.read_text() == TINY.replace("*../.../...", drawn) != TINY
    assert list((home / "drafts").iterdir()) == [drawing] and "**./" in drawing.read_text()
    window.quit()

    window.open(next((home / "saves").glob("tiny.*.typein")))
    assert window.round.state.bombs == {0}
    window.quit()
    window.open(next((home / "replays").glob("tiny.*")))
    assert window.top.runs_plugin
    window.quit()
    window.play("tiny", layout=drawn).click_cell("reveal 3 3")
    window.until_result()
    layouts = [json.loads(best.setup)["options"]["layout"] for best in best_scores(window, "tiny")]
    assert sorted(layouts) == sorted(["*../.../...", drawn])


def test_an_edit_is_not_hidden_by_an_earlier_choice_and_can_be_dropped(window, home):
    file = write(home / "variants/wide.toml", 'id = "wide"\nextends = "explosion"\n')
    write(home / "settings.toml", "games.wide.options.size = 8")
    window.launch()
    size = window.arcade.registry.game("wide").config.options["size"]
    for reply in ("Do not save", "Save"):
        assert "size" not in file.read_text()
        from_page(window, "wide", "Edit")
        window.choose(size.label)
        window.keys("Right", "Escape")
        window.click(reply)
    game = window.arcade.registry.game("wide")
    assert window.arcade.settings.options(game)["size"] == size.default + 1


def test_a_rename_keeps_everything_and_frees_the_title_and_a_copy_has_nothing(window, tiny):
    win_and_leave_a_save(window)
    from_page(window.launch(), "tiny", "Rename")
    answer(window, "mad bomber")
    window.expect("already a game called")
    window.keys("ctrl+a")
    answer(window, "Small")
    game = window.arcade.registry.game("tiny")
    assert game.title == "Small" and best_scores(window, "tiny")
    assert window.arcade.settings.theme(game) == "mine"
    assert '"Small"  # for now' in tiny.read_text() and "Winzig" not in tiny.read_text()

    window.click("Copy")
    answer(window, "Tiny")
    copy = window.arcade.registry.game("tiny-2")
    assert copy.config.defaults == game.config.defaults and not best_scores(window, "tiny-2")
    assert window.arcade.settings.theme(copy) != "mine"
    assert "# one bomb" in tiny.with_name("tiny-2.toml").read_text()


def test_a_removal_keeps_the_file_and_its_children_and_leaves_nothing_to_inherit(window, tiny):
    write(tiny.with_name("child.toml"), CHILD)
    before = window.launch().arcade.registry.game("child")
    from_page(window, "tiny", "Remove")
    window.expect("Child is built on it, and stays as it is.")
    window.keys("y")
    assert window.is_at_gallery and tiny.with_name("tiny.toml.removed-1").read_text() == TINY
    child = window.arcade.registry.game("child")
    assert (child.config.defaults, child.title) == (before.config.defaults, "Child")
    assert "Winzig" not in str(child.config.translations)
    assert window.arcade.settings.theme(child) == "mine"
    assert window.arcade.settings.keys(child)["reveal"] == ("x", "click")

    from_page(window, "bomber", "Make a variant")
    window.click("Save")
    answer(window, "Tiny")
    assert window.arcade.settings.theme(window.arcade.registry.game("tiny-2")) != "mine"


@pytest.mark.parametrize("takes_keys", [False, True])
def test_a_friend_chooses_what_to_take(window, tiny, move_to_friend, takes_keys):
    from_page(window.launch(), "tiny", "Share")
    for switch in ("With the theme Mine", "With the keys"):
        window.choose(switch)
        window.keys("Return")
    window.click("Copy a share code")
    code = window.driver.clipboard()

    friend = move_to_friend()
    write(friend / "themes/mine.toml", 'colors.ink = "red"')
    window.launch().type(code)
    window.expect(": X")
    if takes_keys:
        window.choose("With the keys")
        window.keys("Right")
    window.click("Install")
    game = window.round.game
    theme = window.arcade.theme(game)
    assert (game.id, theme.color("ink"), theme.color("paper")) == ("tiny", "#123456", "#fedcba")
    assert (window.arcade.settings.keys(game)["reveal"] == ("x", "click")) == takes_keys
    assert (friend / "themes/mine.toml").read_text() == 'colors.ink = "red"'
    assert window.arcade.settings.get("theme") == "machine"


def test_a_theme_alone_has_a_code(window, home, tiny, move_to_friend):
    write(home / "settings.toml", 'theme = "mine"')
    window.launch().click("Themes")
    window.click("Share")
    window.click("Copy a share code")
    code = window.driver.clipboard()
    move_to_friend()
    window.launch().type(code)
    window.click("Install and use")
    assert window.arcade.theme(None).color("ink") == "#123456"


def test_commands_send_and_take_extras_and_replace_no_choice(
    typein, tiny, tmp_path, move_to_friend
):
    file = tmp_path / "tiny.typein-game"
    typein("share", "tiny", "--with-theme", "--with-keys", "-o", file)
    friend = move_to_friend()
    assert typein("inspect", file, "--json").json["keys"]["reveal"] == ["x", "click"]
    assert "--with-keys" in typein("plugin", "install", file, "--without-theme").err
    assert not (friend / "themes").exists() and not (friend / "settings.toml").exists()
    typein("config", "set", "games.tiny.theme", "pet")
    assert "theme for this game already" in typein("plugin", "install", file, "--with-keys").err
    stored = typein("config", "get", "games.tiny").json
    assert (stored["theme"], stored["keys"]["reveal"]) == ("pet", ["x", "click"])


def test_keys_that_clash_with_a_friends_way_out_are_left_out(typein, tiny, move_to_friend):
    code = typein("share", "tiny", "--with-keys").out
    write(move_to_friend() / "settings.toml", 'keys.leave = ["x"]')
    assert "X leaves the game" in typein("plugin", "install", code, "--with-keys").err
    assert typein("config", "get", "games.tiny.keys.reveal").json != ["x", "click"]


def test_a_plain_variant_has_a_first_version_code_that_needs_no_other(typein, tiny, move_to_friend):
    write(tiny.with_name("child.toml"), CHILD)
    code = typein("share", "child").out
    assert code.startswith("TYPEIN1-")
    friend = move_to_friend()
    typein("plugin", "install", code)
    config = tomllib.loads((friend / "variants/child.toml").read_text())
    assert config["options"]["layout"] == {"label": "Mine", "default": "*../.../..."}


@pytest.mark.parametrize(
    ("base", "reason"),
    [('extends = "gone"', "gone"), ('glyphs.bomber.mark.sheet = "lost.png"', "lost.png")],
)
def test_a_theme_that_would_not_arrive_whole_is_refused(typein, home, tiny, base, reason):
    write(home / "themes/base.toml", base)
    for command in (("share", "tiny", "--with-theme"), ("theme", "share", "mine")):
        result = typein(*command)
        assert result.status and not result.out and reason in result.err


@pytest.mark.parametrize(
    ("typed", "saved"),
    [
        ("for Sam", "for Sam.typein-game"),
        ("a.TYPEIN-GAME", "a.typein-game"),
        ("v1.2.", "v1.2.typein-game"),
    ],
)
def test_a_typed_name_gets_its_suffix(window, tiny, tmp_path, typed, saved):
    from_page(window.launch(), "tiny", "Share")
    window.click("Export a file")
    export_as(window, tmp_path, typed)
    assert (tmp_path / saved).read_text() == TINY


def test_a_bad_name_gets_a_message_and_a_taken_one_a_question(window, tiny, tmp_path):
    old = write(tmp_path / "out/old.typein-game", "precious")
    from_page(window.launch(), "tiny", "Share")
    window.click("Export a file")
    refusals = {
        "a:b": "any of these",
        "../up": "any of these",
        "Nul.x": "Windows",
        "é" * 130: "too long",
    }
    for name, words in refusals.items():
        export_as(window, old.parent, name)
        window.expect(words)
        window.keys("Escape")
    export_as(window, old.parent, "old")
    window.keys("Return")  # Cancel has the focus
    assert list(old.parent.iterdir()) == [old] and old.read_text() == "precious"
    window.click("Save here")
    window.click("Replace")
    assert old.read_text() == TINY


def test_commands_lose_no_file_that_is_named_as_their_output(typein, tiny, tmp_path):
    notes = write(tmp_path / "notes.txt", "precious")
    assert "not a catalogue" in typein("catalogue", "build", tiny.parent, "-o", notes).err
    assert "notes.txt.replaced-1" in typein("theme", "export", "mine", "-o", notes).err
    assert (tmp_path / "notes.txt.replaced-1").read_text() == "precious"


def test_a_removed_variant_comes_back_with_its_records_whatever_its_file_was_called(typein, tiny):
    tiny.rename(tiny.with_name("mine.toml"))
    typein("plugin", "remove", "mine")
    assert (
        typein("plugin", "install", tiny.with_name("mine.toml.removed-1")).out == "Installed tiny\n"
    )


def test_only_other_peoples_code_asks_for_trust(typein, tmp_path, monkeypatch):
    def stop(*arguments, **settings):
        raise UserError("the install began")

    monkeypatch.setattr(subprocess, "Popen", stop)  # pip is slow
    wheel(tmp_path / "theirs", "snake")
    typein(
        "catalogue", "build", tmp_path / "theirs", "-o", tmp_path / "c.json", "--title", "Built in"
    )
    typein("catalogue", "add", tmp_path / "c.json")
    offers = [row for row in typein("plugin", "browse", "--json").json if row["name"] == "snake"]
    theirs, ours = (typein("plugin", "install", offer["source"]).err for offer in offers)
    assert "only if you trust" in theirs and "nothing was installed" in theirs
    assert "trust" not in ours and "the install began" in ours


def test_removing_by_command_keeps_a_childs_theme_and_keys(typein, tiny):
    write(tiny.with_name("child.toml"), CHILD)
    assert typein("plugin", "remove", "tiny").status == 0
    assert typein("config", "get", "games.child.theme").json == "mine"
    assert typein("config", "get", "games.child.keys.reveal").json == ["x", "click"]


def test_a_new_variant_takes_no_id_from_a_saved_championship_of_several_games(window, home):
    write(home / "saves/explosion+tiny.1.championship", "{}")
    from_page(window.launch(), "bomber", "Make a variant")
    window.click("Save")
    answer(window, "Tiny")
    assert [path.name for path in home.glob("variants/*")] == ["tiny-2.toml"]


def test_the_suggested_title_is_free_in_any_letter_case(window, home, tiny):
    write(home / "variants/other.toml", 'id = "other"\ntitle = "TINY 2"\nextends = "bomber"')
    from_page(window.launch(), "tiny", "Copy")
    window.keys("Return")
    window.expect("'Tiny 3' has a card")
