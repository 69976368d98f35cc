"""Saving a listing as a game of one's own, opening it again, and sending it to a friend."""

import pytest

from internals import starting_pages
from samples import install_sample, tree, write

KNIGHT = "#steps = KNIGHT", "steps = KNIGHT"
CROSS = "#steps = CROSS", "steps = CROSS"
FEW_BOMBS = "default = 15", "default = 1"
TITLE = "My Mad Bomber"


def open_listing(window, game_id):
    window.open_game_page(game_id).click("Listing")


def change(window, page, edit):
    window.click(page)
    assert edit[0] in window.editor.text
    window.editor.replace(window.editor.text.replace(*edit))


def save(window, title=None):
    window.click("Save as my game")
    if window.sees("Before Python runs"):
        window.keys("y")
    window.expect("scores of its own")
    if title:
        window.type(title)
    window.keys("Return")


def titled(window, title=TITLE):
    [game] = [game for game in window.arcade.registry.games.values() if game.title == title]
    return game


def save_knight(window):
    open_listing(window.launch(), "bomber")
    change(window, "Config", FEW_BOMBS)
    change(window, "Rules", KNIGHT)
    save(window)
    window.expect(f"'{TITLE}' has a card on the first screen now.")
    return titled(window)


def counts_knight_moves(game):
    return (3, 4) in game.build({}).neighbours((5, 5))


def win(window, game):
    window.play(game.id).click_cell("reveal 5 5")
    while not window.round.result:
        board = window.round.state
        safe = next(n for n, cell in enumerate(board.board) if cell == "#" and n not in board.bombs)
        window.click_cell(f"reveal {safe // 10 + 1} {safe % 10 + 1}")
    window.until_result()
    window.launch()


def records(window, game):
    window.launcher.storage.write_queue.flush()
    return len(window.launcher.storage.scores.history(game.id).rounds)


def test_a_game_with_python_has_its_own_card_and_scores_and_opens_again(window):
    game = save_knight(window)
    win(window, game)
    window.expect(TITLE)
    assert (records(window, game), records(window, titled(window, "Mad Bomber"))) == (1, 0)
    assert counts_knight_moves(titled(window))
    assert not counts_knight_moves(titled(window, "Mad Bomber"))

    open_listing(window, game.id)
    assert "# How many bombs are hidden. Try 5, or 25.\ndefault = 1\n" in window.editor.text
    save(window, "Second")
    assert counts_knight_moves(titled(window, "Second"))


def test_a_listing_with_no_python_becomes_a_variant_that_goes_as_a_code(window, home, typein):
    open_listing(window.launch(), "bomber")
    change(window, "Config", FEW_BOMBS)
    change(window, "Config", ("listing-bomber", "My own!"))
    change(window, "Rules", ("# Its whole row", "# A note to myself"))
    save(window)
    window.click("Share it")
    window.click("Copy a share code")
    window.expect("Share code copied")
    assert (
        typein("inspect", typein("share", "my-mad-bomber").out, "--json").json["kind"] == "variant"
    )
    assert not (home / "my-games").exists()

    open_listing(window, "my-mad-bomber")
    assert window.editor.text.count("[options.bombs]") == 1
    window.click("Rules")
    assert KNIGHT[0] in window.editor.text


def test_a_config_that_asks_more_than_a_variant_may_is_saved_whole(window):
    open_listing(window.launch(), "minemaze")
    change(window, "Config", ("default = 8", "default = 40\nmax = 40"))
    save(window)
    assert titled(window, "My Mine Maze").config.defaults["speed"] == 40


def test_new_settings_keep_the_scores_and_are_not_hidden_by_old_choices(window, typein):
    game = save_knight(window)
    win(window, game)
    typein("config", "set", f"games.{game.id}.options.bombs", "2")
    open_listing(window.launch(), game.id)
    change(window, "Config", ("default = 1\n", "default = 3\n"))
    save(window)
    window.expect("It keeps its scores.")
    window.keys("y")
    assert window.arcade.settings.options(titled(window))["bombs"] == 3
    assert records(window, titled(window)) == 1


def test_new_rules_start_afresh_and_the_old_ones_are_put_aside(window, home):
    game = save_knight(window)
    win(window, game)
    before = tree(home / "my-games")
    open_listing(window, "bomber")
    change(window, "Rules", KNIGHT[::-1])
    change(window, "Rules", CROSS)
    save(window)
    window.expect("starts afresh")
    window.keys("Return")
    assert tree(home / "my-games") == before
    save(window)
    window.keys("y")
    assert not counts_knight_moves(titled(window))
    assert records(window, titled(window)) == 0
    assert "    steps = KNIGHT" in (home / f"my-games/{game.id}.removed-1/rules.py").read_text(
        "utf-8"
    )


def test_a_title_that_would_cost_another_game_is_refused(window, home):
    game = save_knight(window)
    write(home / "variants/child.toml", f'id = "child"\nextends = "{game.id}"')
    open_listing(window.launch(), "explosion")
    before = tree(home / "my-games")
    for title, refusal in (("mad bomber", "already a game called"), (TITLE, "is built on")):
        save(window, title)
        window.expect(refusal)
        window.keys("Escape")
    assert tree(home / "my-games") == before


def test_it_is_renamed_and_removed_as_a_variant_is(window, home):
    game = save_knight(window)
    window.open_game_page(game.id).click("Rename")
    window.type("Рыцарь")
    window.keys("Return")
    assert titled(window, "Рыцарь").id == game.id
    window.open_game_page(game.id).click("Remove")
    window.keys("y")
    assert [plugin.kind for plugin in window.launch().arcade.registry.plugins] == ["bundled"] * 4
    assert "Рыцарь" in (home / f"my-games/{game.id}.removed-1/config.toml").read_text("utf-8")


def test_a_removed_game_is_brought_back_with_its_scores(window):
    game = save_knight(window)
    win(window, game)
    window.open_game_page(game.id).click("Remove")
    window.keys("y")
    window.launch().launcher.routes.open_plugins()
    window.click("Bring it back")
    assert not window.sees("Bring it back")
    assert titled(window).id == game.id and records(window, game) == 1


@pytest.mark.parametrize(("page", "file"), [("Config", "config.toml"), ("Rules", "rules.py")])
def test_a_saved_game_that_does_not_load_is_mended_in_its_listing(window, home, page, file):
    game = save_knight(window)
    path = home / "my-games" / game.id / file
    write(path, path.read_text("utf-8") + "\n((oops\n")
    window.launch().click("Remove or mend…")
    window.click("Listing")
    change(window, page, ("((oops", ""))
    save(window)
    assert counts_knight_moves(titled(window.launch()))
    assert window.arcade.registry.failures == []
    assert (titled(window).id == game.id) == (page == "Config")


def test_safe_mode_runs_no_saved_python(window, home, tmp_path):
    pages = starting_pages(None)
    pages._replace(rules=f"open('ran', 'w').close()\n{pages.rules}").write(home / "my-games/mine")
    assert not window.launch(safe_mode=True).sees("Star Catcher")
    assert not (tmp_path / "ran").exists()
    window.launch().open_game_page("listing-new")
    assert (tmp_path / "ran").exists()


@pytest.mark.slow
def test_a_friend_with_a_game_of_that_title_installs_the_file_after_the_trust_question(
    window, typein, tmp_path, monkeypatch, index
):
    game = save_knight(window)
    window.click("Share it")
    assert not window.sees("Copy a share code") and not window.sees("must have")
    assert typein("inspect", typein("share", game.id).out, "--json").json["kind"] == "board"
    window.click("Export a file")
    window.top.open_folder(tmp_path)
    window.click("Save here")
    window.expect(".whl")
    [file] = tmp_path.rglob("*.whl")
    window.quit()

    monkeypatch.setenv("TYPEIN_HOME", str(tmp_path / "friend"))
    save_knight(window)
    window.launch().drop(file)
    window.expect("Do you trust it?")
    window.keys("y")
    window.until(lambda: game.id in window.arcade.registry.games)
    assert counts_knight_moves(window.arcade.registry.games[game.id])
    open_listing(window, game.id)
    window.click("Rules")
    assert "    steps = KNIGHT" in window.editor.text


def test_a_whole_new_game_travels_too(window, typein, tmp_path, monkeypatch, index):
    window.launch().launcher.routes.open_listing(None)
    save(window, "Звёзды")
    game = titled(window, "Звёзды")
    window.quit()
    assert typein("share", game.id, "-o", "stars.whl").status == 0
    monkeypatch.setenv("TYPEIN_HOME", str(tmp_path / "friend"))
    assert "trust" in typein("plugin", "install", "stars.whl").err
    assert typein("plugin", "install", "--yes", "stars.whl").status == 0
    assert "Звёзды" in typein("list").out


def test_the_sender_is_told_what_a_friend_must_have_first(window, home):
    install_sample(home, "one")
    open_listing(window.launch(), "one")
    change(window, "Rules", ("pass", "def timed(self, state): return False"))
    save(window)
    window.click("Share it")
    window.expect("Your friend must have Counting one first.")
