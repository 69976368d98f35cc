"""Catalogues by command: the built-in one, other people's, and publishing one."""

import json
import random
import shutil
import zipfile
from base64 import b64encode
from contextlib import suppress
from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from internals import Job, UserError, catalogue, download, load_catalogues
from samples import EXAMPLES, install_sample, project, same_everywhere, tree, wheel, write
from site_on_loopback import ARENA, catalogue_file, entry, make_certificate, serving, stalling

pytestmark = pytest.mark.usefixtures("index")  # which is empty, as if offline


@pytest.fixture
def site(monkeypatch):
    with serving(monkeypatch) as site:
        yield site


def offered(typein, name):
    return next(one for one in typein("plugin", "browse", "--json").json if one["name"] == name)


def install(typein, name, *flags):
    return typein("plugin", "install", offered(typein, name)["source"], *flags)


def add(typein, site, *entries):
    site.pages["/club/games.json"] = catalogue_file(*entries)
    assert typein("catalogue", "add", f"{site.address}/club/games.json").status == 0


def test_every_example_is_offered_with_a_summary_and_a_picture():
    offers = [listed.offer for listed in load_catalogues().all_offers()]
    examples = {path.stem for path in EXAMPLES.glob("[a-z]*")}
    assert {offer.name for offer in offers} == examples - {"pictures", "locale"}
    assert {offer.kind for offer in offers} == {"game", "variant", "bot", "extra", "theme"}
    assert [offer.name for offer in offers if offer.kind == "bot"] == ["hoarder"]
    lacking = [
        one.name for one in offers if not (one.summary and catalogue.read_picture(one.picture))
    ]
    assert not lacking, "run scripts/example_pictures.py"


@pytest.mark.parametrize(
    "has_code", [False, pytest.param(True, marks=[pytest.mark.slow, same_everywhere])]
)
def test_all_that_is_built_in_installs_offline_by_its_source(typein, has_code):
    assert len(typein("list", "--json").json) == 3
    for offer in typein("plugin", "browse", "--json").json:
        if offer["has_code"] == has_code:
            ran = typein("plugin", "install", offer["source"], *["--yes"] * has_code)
            assert ran.out == f"Installed {offer['name']}\n" and "typein:" not in ran.err, ran
    after = typein("plugin", "browse", "--json").json
    assert any(one["installed"] for one in after)
    assert all(one["installed"] == (one["has_code"] == has_code) for one in after)
    assert not any(one["has_update"] for one in after)


def test_code_asks_first_and_browsing_runs_none(typein, site, home, tmp_path):
    install_sample(home, "noisy", f"Path({str(tmp_path / 'ran')!r}).touch()")
    code = wheel(tmp_path / "wheels", "one").read_bytes()
    add(typein, site, entry(code, name="one", has_code=True))
    assert "holds program code" in install(typein, "one").refusal
    assert not offered(typein, "one")["installed"] and not (tmp_path / "ran").exists()


def test_it_goes_online_only_when_asked_and_then_sees_an_update(typein, site):
    site.pages["/club/pit.toml"] = ARENA
    add(typein, site, entry(address="pit.toml"))
    assert typein("catalogue", "list", "--json").json[0]["entries"] == 1
    assert not offered(typein, "pit")["installed"] and site.asked == ["/club/games.json"]
    assert install(typein, "pit").status == 0
    site.pages["/club/games.json"] = catalogue_file(entry(ARENA.replace(b"The", b"Deep")))
    assert not offered(typein, "pit")["has_update"]
    assert typein("catalogue", "refresh").status == 0 and offered(typein, "pit")["has_update"]
    assert install(typein, "pit").status == 0 and not offered(typein, "pit")["has_update"]
    assert typein("catalogue", "remove", f"{site.address}/club/games.json").status == 0
    assert typein("catalogue", "list", "--json").json == [] and "Deep Pit" in typein("list").out


def test_a_namesake_in_another_catalogue_is_no_update(typein, site):
    assert install(typein, "whirlpool").status == 0
    add(typein, site, entry(name="whirlpool"))
    offers = typein("plugin", "browse", "--json").json
    assert [one["has_update"] for one in offers if one["name"] == "whirlpool"] == [False, False]
    assert not any(one["has_update"] for one in offers)


@pytest.mark.parametrize(
    ("page", "cause"),
    [
        (None, "nothing at that address"),
        (ARENA.replace(b"Pit", b"Pot"), "SHA-256"),
        (ARENA * 2, "larger than the limit"),
        (lambda page: page.answer(ARENA * 9999), "larger than the limit"),
        (lambda page: page.answer(ARENA[:9], len(ARENA)), "cut short"),
        (lambda page: page.send_error(503), "out of order"),
    ],
)
def test_a_bad_download_changes_nothing(typein, site, home, page, cause):
    site.pages["/club/pit.toml"] = page
    add(typein, site, entry(address="pit.toml"))
    before = tree(home)
    assert cause in install(typein, "pit").refusal and tree(home) == before


@pytest.mark.skipif(not shutil.which("openssl"), reason="openssl makes its certificate")
def test_https_is_used_only_with_a_certificate_that_is_trusted(tmp_path, monkeypatch):
    pem = make_certificate(tmp_path)
    with serving(monkeypatch, pem) as site:
        site.pages["/pit"] = ARENA
        with pytest.raises(UserError, match="certificate was not accepted"):
            download(Job(), f"{site.address}/pit", 1000)
        monkeypatch.setenv("SSL_CERT_FILE", str(pem))
        assert download(Job(), f"{site.address}/pit", 1000).data == ARENA


def test_a_slow_download_is_given_up(site):
    site.pages["/slow"] = stalling
    with pytest.raises(UserError, match="took too long"):
        download(Job(), f"{site.address}/slow", 1000, seconds=0.1)


@pytest.mark.parametrize(
    ("page", "cause"),
    [
        (b"<!DOCTYPE html><p>Games", "is a web page"),
        (b'{"entries": []}', "is not a catalogue"),
        (catalogue_file(entry())[:-9], "cut short"),
        (catalogue_file(version=2), "needs a newer"),
        (catalogue_file(entry(), entry()), "two entries called 'pit'"),
        (catalogue_file(entry(name="../pit")), "entry 1: name: "),
        (catalogue_file(entry(kind="toy")), "choose from game, variant, bot, extra, theme"),
        (catalogue_file(entry(address="../pit.toml")), "entry 1: address: "),
        (catalogue_file(entry(size=1 << 40)), "entry 1: size: "),
        (catalogue_file(entry(picture="A" * 400_000)), "entry 1: picture: "),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_good_as_a_catalogue_leaves_the_old_copy(typein, site, page, cause):
    add(typein, site, entry())
    site.pages["/club/games.json"] = page
    assert cause in typein("catalogue", "refresh").refusal
    assert offered(typein, "pit")["title"] == "The Pit"


def test_a_damaged_copy_hides_nothing_else_and_can_be_fetched_again(typein, site, home):
    add(typein, site, entry())
    write(next((home / "catalogues").iterdir()), b"")
    ran = typein("plugin", "browse")
    assert "snake" in ran.out and "is not a catalogue" in ran.err
    assert typein("catalogue", "refresh").status == 0
    assert "pit" in [one["name"] for one in typein("plugin", "browse", "--json").json]


def test_a_catalogue_is_not_believed(typein, site, tmp_path):
    code = wheel(tmp_path / "wheels", "one").read_bytes()
    add(
        *(typein, site, entry(code, name="one"), entry(name="other")),
        *(entry(code, name="two", has_code=True), entry(kind="theme")),
    )
    assert "holds program code, though" in install(typein, "one").refusal
    assert "calls it 'other', but it is 'pit'" in install(typein, "other").refusal
    assert "calls it 'two', but it is 'one'" in install(typein, "two", "--yes").refusal
    assert "not the kind of thing" in install(typein, "pit").refusal
    assert len(typein("list", "--json").json) == 3


@pytest.mark.slow
def test_an_offer_cannot_take_over_another_plugin_s_folder(typein, site, home, tmp_path):
    install_sample(home, "mine", into=home / "plugins/typein-one")
    add(typein, site, entry(wheel(tmp_path / "w", "one").read_bytes(), name="one", has_code=True))
    assert "would replace typein-one" in install(typein, "one", "--yes").refusal


def test_only_a_small_sound_png_is_a_picture():
    def of(size, kind="PNG"):
        file = BytesIO()
        Image.new("1", size).save(file, kind)
        return b64encode(file.getvalue()).decode()

    assert catalogue.read_picture(of((640, 480))).size == (640, 480)
    for bad in (of((5000, 5000)), of((9, 9), "BMP"), of((99, 99))[:60], "é", ""):
        assert catalogue.read_picture(bad) is None


@pytest.mark.slow
def test_a_built_catalogue_is_added_as_a_file_and_all_of_it_installs(typein, tmp_path):
    folder = tmp_path / "club"
    write(project(folder / "big", "big") / "ballast", random.Random(1).randbytes(300_000))
    wheel(folder, "ready")
    write(folder / "child.typein-game", 'id = "child"\nextends = "big"')
    shutil.copy(EXAMPLES / "blueprint.toml", folder / "plans.toml")
    ran = typein("catalogue", "build", folder, "-o", "out/games.json")
    assert (ran.status, ran.err, len(list((tmp_path / "out").iterdir()))) == (0, "", 2)
    offers = catalogue.read_catalogue((tmp_path / "out/games.json").read_bytes(), "").offers
    assert [one.kind for one in offers] == ["game", "variant", "theme", "game"]
    assert all(catalogue.read_picture(one.picture) for one in offers)
    assert typein("catalogue", "add", "out/games.json").status == 0
    for one in offers:
        assert install(typein, one.name, "--yes").status == 0
        assert offered(typein, one.name)["installed"]
    assert typein("plugin", "upgrade", "big", "--yes").status == 0


def test_building_names_what_is_amiss(typein, tmp_path):
    assert "is not a folder that holds" in typein("catalogue", "build", "no", "-o", "a").refusal
    write(tmp_path / "club/odd.toml", 'id = "odd"\nextends = "nothing"')
    assert "odd has no picture" in typein("catalogue", "build", "club", "-o", "a").err
    zipfile.ZipFile(tmp_path / "club/empty.whl", "w").close()
    assert "empty.whl: is not a" in typein("catalogue", "build", "club", "-o", "a").refusal


ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters()),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=5,
)


def read_or_refuse(data):
    with suppress(UserError):
        for offer in catalogue.read_catalogue(data, "file").offers:
            assert catalogue.is_catalogue(data) and offer.title and "/" not in offer.name
            assert list(map(type, offer)) == [str] * 3 + [bool, str, str, int] + [str] * 4 + [dict]


@given(st.sampled_from([*entry(), "summary", "version", "address", "picture"]), ANYTHING)
def test_any_value_in_an_entry_is_read_or_refused(key, value):
    read_or_refuse(catalogue_file(entry() | {key: value}))


@given(st.sampled_from(list(json.loads(catalogue_file()))), ANYTHING)
def test_any_value_at_the_top_is_read_or_refused(key, value):
    read_or_refuse(json.dumps(json.loads(catalogue_file(entry())) | {key: value}).encode())


@given(st.integers(0, 350), st.integers(0, 9), st.binary(max_size=6) | st.just(b"[" * 99_999))
def test_any_damage_is_read_or_refused(place, length, noise):
    data = catalogue_file(entry())
    read_or_refuse(data[:place] + noise + data[place + length :])
