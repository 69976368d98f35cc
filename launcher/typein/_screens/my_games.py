"""The dialogs that save a listing as a game of the player's own, and that export one."""

from functools import partial

from typein._base import values
from typein._base.i18n import tr
from typein._install import exporting
from typein._plugins.listing_pages import Pages
from typein._plugins.loaded_game import LoadedGame
from typein._screens.file_picker import export_file, write_and_report
from typein._screens.navigator import Navigator
from typein._store import my_games
from typein._store.arcade import Arcade
from typein._ui.dialogs import Message, Prompt, confirm
from typein._ui.rows import Button
from typein._ui.screen import Ui


def ask_to_save(ui: Ui, arcade: Arcade, pages: Pages, navigator: Navigator) -> None:
    """Ask for a title, and save a listing under it. Ask again before replacing a game."""

    def accept(title: str) -> None:
        plan = my_games.plan_save(arcade.registry, pages, title)
        save = partial(_save, ui, arcade, plan, navigator)
        if plan.replaced:
            confirm(ui, tr("Replace it?"), _describe_replacing(plan), tr("Replace"), save)
        else:
            save()

    text = tr("It gets a card on the first screen, and scores of its own.")
    suggested = pages.parse_config().get("title", values.single_line, "")
    Prompt(ui, tr("Save as my game"), text, tr("Title"), suggested, accept).open()


def offer_export(ui: Ui, arcade: Arcade, game: LoadedGame) -> None:
    """Offer a game with Python as a file, which is the only way in which it travels."""

    def export() -> None:
        data = exporting.pack_listing(arcade.registry, game)
        export_file(ui, game.id + exporting.SUFFIX, partial(write_and_report, ui, data=data))

    lines = [
        tr(
            "This game holds program code, so it goes as a file. Your friend drops it on the "
            "arcade's window, and is asked whether to trust it."
        )
    ]
    for needed in exporting.games_needed(arcade.registry, game):
        lines.append(tr("Your friend must have {game} first.", game=needed.title))
    answers = Button(tr("Export a file"), export), Button(tr("Cancel"))
    Message(ui, game.title, "\n\n".join(lines), *answers).open()


def _describe_replacing(plan: my_games.SavePlan) -> str:
    if plan.keeps_records:
        return tr("You have a game called '{title}'. It keeps its scores.", title=plan.title)
    return tr(
        "You have a game called '{title}', with other rules. It is put aside with its scores and "
        "settings, and this one starts afresh.",
        title=plan.title,
    )


def _save(ui: Ui, arcade: Arcade, plan: my_games.SavePlan, navigator: Navigator) -> None:
    my_games.save(arcade, plan)
    navigator.reload_plugins()
    game = arcade.registry.game(plan.game_id)
    if plan.replaced and plan.keeps_records:
        my_games.forget_outdated_choices(arcade, plan.replaced, game)
    text = tr("'{title}' has a card on the first screen now.", title=plan.title)
    share = Button(tr("Share it"), partial(navigator.share_variant, game))
    Message(ui, tr("Saved"), text, Button(tr("OK")), share).open()
