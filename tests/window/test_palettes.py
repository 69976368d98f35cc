from samples import write


def type_path(window, path):
    window.keys("Home")
    window.type(str(path))
    window.keys("Return")


def test_a_palette_is_worn_at_once_and_exported_as_a_file_of_ours(window, tmp_path):
    window.launch().click("Themes")
    window.click("Install from a file")
    type_path(window, write(tmp_path / "harbour.hex", "101828\nf4ecd8\n"))
    assert window.arcade.settings.get("theme") == "harbour"
    window.click("Share")
    window.click("Export a file")
    window.top.open_folder(tmp_path)
    window.click("Save here")
    exported = window.arcade.themes.preview(tmp_path / "Harbour.typein-theme")
    assert exported.color("paper") == "#101828"
