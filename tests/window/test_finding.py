"""Get more games."""

import pytest

from internals import Viewport
from pilot_marks import both_windows
from samples import install_sample, wheel, write
from site_on_loopback import ARENA, catalogue_file, entry, serving, stalling

pytestmark = pytest.mark.usefixtures("index")  # which is empty, as if offline


@pytest.fixture
def site(monkeypatch):
    with serving(monkeypatch) as site:
        yield site


def shop(window):
    window.launch().click("Get more games")
    window.expect("Type to search")


def cards(window):
    return {node.label: node for node in window.find_all("card")}


def click_on_card(window, title, label):
    def found():
        card = cards(window).get(title)
        buttons = window.find_all("button", within=card) if card else []
        return next((button for button in buttons if button.label == label), None)

    window.until(found)
    box = found().box.scaled(window.view.scale)
    window.click_at(box.x + box.w // 2, box.y + box.h // 2)


def add(window, address):
    window.click("Catalogues")
    window.click("+ Add by its address…")
    window.type(address)
    window.keys("Return")


@pytest.mark.slow
@both_windows
def test_a_catalogue_game_is_installed_and_played_with_the_mouse_alone(window):
    shop(window)
    window.click("Games")
    click_on_card(window, "Draughts", "Install")
    click_on_card(window, "Draughts", "▶ Play")
    window.until(lambda: window.top.runs_plugin)
    for cell in ((5, 10), (7, 8)):  # a piece, and where it goes
        box = window.game.board.box_of(cell)
        window.click_at(box.x + 9, box.y + 9)
    window.until(lambda: window.moves)
    assert window.round.game.id == "draughts"


def test_arrows_and_enter_alone_install_and_remove(window):
    shop(window)
    window.keys("Up", "Right", "Right", "Return", "Down", "Return")
    window.expect("Installed")
    assert "colosseum" in window.arcade.registry.games
    window.keys("Right", "Return")
    assert "Installed" not in window.text and "colosseum" not in window.arcade.registry.games
    window.keys("Up", "Up", "Return")
    window.expect("Add by its address")


def test_searching_and_filtering_go_together_and_a_theme_is_worn_from_its_card(window):
    shop(window)
    window.keys(*"paper")
    assert list(cards(window)) == ["Blueprint"]
    window.click("Bots")
    window.expect("Nothing matches")
    window.keys("Escape")
    assert list(cards(window)) == ["Hoarder"]
    window.click("Themes")
    click_on_card(window, "Blueprint", "Install")
    click_on_card(window, "Blueprint", "Use it")
    assert "#0b2f63" in window.colors()
    click_on_card(window, "Blueprint", "Remove")
    assert "blueprint" not in window.arcade.themes.files


def test_a_catalogue_is_added_by_address_and_its_update_is_shown(window, site):
    site.pages["/games.json"] = catalogue_file(entry())
    shop(window)
    add(window, f"{site.address}/games.json")
    window.expect("Entries: 1")
    window.click("Done")
    click_on_card(window, "The Pit", "Install")
    window.expect("Installed")
    site.pages["/games.json"] = catalogue_file(entry(ARENA.replace(b"The", b"Deep")))
    window.click("Catalogues")
    window.click("Check for updates")
    window.click("Updates (1)")
    assert list(cards(window)) == ["The Pit"]
    window.expect("New version")
    click_on_card(window, "The Pit", "Update")
    window.until(lambda: "Updates (1)" not in window.text)
    assert window.arcade.registry.game("pit").title == "Deep Pit"


def test_a_slow_download_shows_its_progress_and_is_cancelled(window, site, typein):
    site.pages |= {"/games.json": catalogue_file(entry(address="pit")), "/pit": stalling}
    typein("catalogue", "add", f"{site.address}/games.json")
    shop(window)
    click_on_card(window, "The Pit", "Install")
    window.until(lambda: any(bar.value for bar in window.find_all("progress")))
    window.click("Cancel")
    window.expect("Nothing was changed")
    assert "pit" not in window.arcade.registry.games


def test_a_file_is_added_after_a_question_and_a_namesake_is_not_its_offer(window, home):
    mine = write(home / "variants/pit.toml", ARENA + b"# mine")
    shop(window)
    window.type(str(write(home.parent / "games.json", catalogue_file(entry(title="Pony")))))
    window.click("Add")
    click_on_card(window, "Pony", "Install")
    click_on_card(window, "Pony", "Remove")
    window.until(lambda: "pit-2" not in window.arcade.registry.games)
    assert mine.read_bytes().endswith(b"# mine") and "pit" in window.arcade.registry.games


def test_a_pasted_address_is_fetched_after_a_question_and_shows_no_password(window, site):
    site.pages["/pit"] = ARENA
    window.launch().type(f"{site.address}/pit".replace("//", "//zoe:secret@"))
    window.expect("Fetch this address?")
    assert "secret" not in window.text
    assert not site.asked
    window.click("Fetch")
    window.click("Install and play")
    window.until(lambda: "pit" in window.arcade.registry.games)


def test_a_namesake_with_code_replaces_a_plugin_only_if_the_player_says_so(window, home, tmp_path):
    install_sample(home, "one", "# the first")
    window.launch().type(str(wheel(tmp_path / "other", "one")))
    window.click("Install")
    window.expect("would replace typein-one")
    code = home / "plugins/typein-one/sample_one/__init__.py"
    assert "the first" in code.read_text()
    window.click("Replace")
    window.expect("ready for you")
    assert "the first" not in code.read_text()


def test_both_versions_are_shown(window, site, typein):
    site.pages["/games.json"] = catalogue_file(entry(version="2.0"))
    typein("catalogue", "add", f"{site.address}/games.json")
    typein("plugin", "install", "catalogue:pit")
    site.pages["/games.json"] = catalogue_file(entry(ARENA + b"\n", version="1.5"))
    typein("catalogue", "refresh")
    shop(window)
    window.expect("Version 1.5; you have 2.0.")
    assert "New version" not in window.text


def test_a_thousand_offers_are_searched_and_only_those_in_view_are_laid_out(window, typein, home):
    many = [entry(name=f"pit{n}", title=f"Pit {n}", picture="bad") for n in range(1000)]
    typein("catalogue", "add", write(home.parent / "games.json", catalogue_file(*many)))
    shop(window)
    assert len(cards(window)) == 8
    window.keys(*"987")
    assert list(cards(window)) == ["Pit 987"]


def test_a_variant_is_exported_under_our_own_ending_and_installs_from_it(window, typein, home):
    write(home / "variants/pit.toml", ARENA)
    shop(window)
    for label in ("Plugins", "pit ", "Export"):
        window.click(label)
    window.top.open_folder(home.parent)
    window.click("Save here")
    assert (file := home.parent / "pit.typein-game").read_bytes() == ARENA
    assert typein("plugin", "install", file).out == "Installed pit\n"
    assert "is not a file" in typein("plugin", "install", "missing.typein-game").refusal


def test_its_buttons_fit_a_tiny_viewport(window):
    shop(window)
    view = Viewport((320, 200), window.view.theme, 1, False)
    window.top.prepare_layout(view)
    tree = window.top.layout(view)
    card = window.find_all("card", within=tree)[0]
    assert window.find_all("picture", within=card)[0].patches
    buttons = window.find_all("button", within=tree)
    assert buttons
    for node in buttons:
        assert (
            node.box.intersection(view.bounds) == node.box and view.width(node.label) < node.box.w
        )


def test_the_chosen_tab_is_filled_and_a_hovered_one_is_not(window):
    shop(window)
    window.click("Variants")
    window.point_at(*window.place_of("Bots"))
    tabs = {node.label: node.box for node in window.find_all("button")}
    pixels, scale = window.pixels().convert("RGB"), window.view.scale
    chosen, hovered = (tabs[name].inset(2).scaled(scale)[:2] for name in ("Variants", "Bots"))
    assert pixels.getpixel(chosen) != pixels.getpixel(hovered) == window.view.rgb("paper")


def test_a_key_that_comes_before_the_first_picture_finds_the_header(window):
    window.launch().choose("Get more games")
    for key in ("Return", "Up", "Tab"):
        window.key(key)  # with no wait between them
    window.wait()
    (focused,) = [node for node in window.find_all("button") if node.has_focus]
    assert focused.box.bottom <= min(card.box.y for card in cards(window).values())
