"""Every word that the window shows is marked, translated soundly, and can be drawn."""

import ast
import gettext
import io
import re
import sys

import pytest
from babel.messages import Catalog

import translations
from internals import arcade_font, i18n
from samples import ROOT, project, write
from translating import code, domains, files

LAUNCHER = ROOT / "launcher" / "typein"
PLAIN_ENGLISH = ("_cli", "_check", "new_game", "testing", "testing.py", "scaffold.py")
# What shows words, and which of its arguments hold them.
SHOWING = {
    **dict.fromkeys(["UserError", "TooNew", "PluginFault", "Row", "Button", "Chip"], (0,)),
    **dict.fromkeys(["toast", "heading", "choice_row", "report", "gauge", "status"], (0,)),
    **dict.fromkeys(["Hint", "error", "report_key", "OptionError", "Advice"], (1,)),
    **dict.fromkeys(["show_message", "Message"], (1, 2)),
    "confirm": (1, 2, 3),
    "Result": (2,),
}
LETTERS = (
    "абвгдеёжзийклмнопрстуфхцчшщъыьэюя äöüßẞ áéíóúñ¿¡ àâæçèêëîïôœùûÿ ãõºª «»„“”‚‘’–—№\xa0\u202f"
)
each_language = pytest.mark.parametrize("language", files.LANGUAGES)


@pytest.fixture(scope="module")
def ours(tmp_path_factory):
    before = set(sys.modules)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TYPEIN_HOME", str(tmp_path_factory.mktemp("home")))
        patch.setattr(sys, "dont_write_bytecode", True)
        found = domains.of_repository()
    for name in set(sys.modules) - before:  # other tests install copies of the examples
        if str(domains.EXAMPLES) in str(getattr(sys.modules[name], "__file__", "")):
            del sys.modules[name]
    return found


@pytest.fixture
def font():
    return arcade_font()


def catalogs(ours, language):
    paths = [domain.folder / f"{language}.po" for domain in ours]
    return {path: files.read(path) for path in paths}


def calls():
    assert LAUNCHER.is_dir()
    for file in [*LAUNCHER.rglob("*.py"), *(ROOT / "plugins").rglob("*.py")]:
        if not set(file.relative_to(ROOT).parts) & set(PLAIN_ENGLISH):
            for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
                if isinstance(node, ast.Call):
                    yield f"{file.relative_to(ROOT)}:{node.lineno}", node


def is_english(node):
    match node:
        case ast.Constant(str(text)):
            return bool(re.search(r"[A-Za-z]{2}", text))
        case ast.JoinedStr(parts) | ast.BoolOp(_, parts):
            return any(map(is_english, parts))
        case ast.IfExp(_, one, other) | ast.BinOp(one, _, other):
            return is_english(one) or is_english(other)
    return False


@each_language
def test_the_files_hold_exactly_the_words_that_are_marked(ours, language):
    """If not, run scripts/translations.py update."""
    for folder, phrases in ours:
        file = folder / f"{language}.po"
        wanted = {message.id for message in files.entries(files.updated(file, phrases))}
        assert {message.id for message in files.entries(files.read(file))} == wanted, file


@each_language
def test_everything_is_translated_with_its_blanks_and_plural_forms(ours, language):
    faults = []
    for file, catalog in catalogs(ours, language).items():
        assert catalog.num_plurals == Catalog(locale=language).num_plurals, file
        faults += [
            f"{file}: {message.id!r} {fault}"
            for message in files.entries(catalog)
            if (fault := files.fault(message, catalog))
        ]
    assert faults == []


@each_language
def test_the_compiled_files_are_up_to_date(ours, language):
    for file, catalog in catalogs(ours, language).items():
        assert file.with_suffix(".mo").read_bytes() == files.compiled(catalog), file


@each_language
def test_the_font_draws_every_letter_of_the_translations(ours, language, font):
    messages = [one for each in catalogs(ours, language).values() for one in files.entries(each)]
    used = {char for one in messages for form in files.forms(one.string) for char in form}
    english = {char for one in messages for form in files.forms(one.id) for char in form}
    assert {char for char in used - english if not font.has(char)} == set()


def test_the_font_has_the_alphabets_in_both_cases(font):
    assert [char for char in LETTERS + LETTERS.upper() if not font.has(char)] == []


def test_what_is_translated_is_never_put_together_first():
    def is_built(node):
        is_format = isinstance(node, ast.Call) and code.function_name(node) == "format"
        return is_format or isinstance(node, ast.JoinedStr | ast.BinOp)

    assert [
        place for place, call in calls() if any(map(is_built, code.translated_arguments(call)))
    ] == []


def test_every_blank_is_given_a_value():
    unfilled = []
    for place, call in calls():
        given = {keyword.arg for keyword in call.keywords}
        if code.function_name(call) in ("tr", "plural") and None not in given:
            given |= {"n"} if code.function_name(call) == "plural" else set()
            texts = [
                one.value
                for one in code.translated_arguments(call)
                if isinstance(one, ast.Constant)
            ]
            unfilled += [place for text in texts if set(i18n.BLANK.findall(text)) - given]
    assert unfilled == []


def test_no_bare_english_is_shown():
    bare = []
    for place, call in calls():
        if places := SHOWING.get(code.function_name(call)):
            shown = [one for index, one in enumerate(call.args) if index in places]
            shown += [one.value for one in call.keywords if one.arg in ("help", "label", "text")]
            bare += [f"{place}: {ast.unparse(one)}" for one in shown if is_english(one)]
    assert not bare, "\n".join(bare)


@pytest.mark.parametrize(
    ("english", "russian", "flags", "fault"),
    [
        ("Go", "", [], "not translated"),
        ("Go", "Иди", ["fuzzy"], "fuzzy"),
        ("Go, {name}", "Иди", [], "blanks"),
        ("Go, {name}", "Иди, {имя}", [], "blanks"),
        ("Go", "Иди, {name", [], "blanks"),
        (("{n} move", "{n} moves"), ("{n} ход", "{n} хода"), [], "3 plural forms"),
    ],
)
def test_a_faulty_translation_is_named_and_is_not_compiled(english, russian, flags, fault):
    catalog = Catalog(locale="ru")
    assert fault in files.fault(catalog.add(english, russian, flags=flags), catalog)
    assert "ход".encode() not in files.compiled(catalog)
    assert "Иди".encode() not in files.compiled(catalog)


def test_an_author_starts_a_language_and_an_update_keeps_their_work(tmp_path):
    marked = (
        'tr = Translator(__file__)\n# Translators: a greeting.\nHELLO = str(str(tr("Hello")))\n'
    )
    package = project(tmp_path / "mine", "mine", marked)
    translations.update(tmp_path / "mine", "it")
    text = (file := package / "locale" / "it.po").read_text(encoding="utf-8")
    assert 'msgid "Counting mine"' in text and "#. a greeting." in text
    write(file, text.replace('"Hello"\nmsgstr ""', '"Hello"\nmsgstr "Ciao"'))
    translations.update(tmp_path / "mine")
    compiled = io.BytesIO(file.with_suffix(".mo").read_bytes())
    assert gettext.GNUTranslations(compiled).gettext("Hello") == "Ciao"
