"""Share codes, and the commands that write and read them."""

import base64
import json
import struct
import textwrap
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from internals import (
    Challenge,
    ResultToBeat,
    Round,
    UserError,
    game_of,
    load_arcade,
    load_registry,
    record,
    round_from_challenge,
    share_code,
)
from samples import ROOT, write

CHALLENGE = Challenge(
    "bomber", {"rows": 9, "first_move": "safe"}, 77, ("reveal 1 1",), {}, ResultToBeat("Zoë", 312)
)
CODE = share_code.write(CHALLENGE)
VARIANT = 'id = "tiny"\ntitle = "Tiny"\nextends = "bomber"\n[options.rows]\ndefault = 4\n'
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=8), st.lists, max_leaves=12
)


def packed(data, version=1):
    """As another program would make one, from the manual's description."""
    body = zlib.compress(data, 9, -15)
    letters = base64.b32encode(struct.pack(">HI", len(body), zlib.crc32(body)) + body).decode()
    return f"TYPEIN{version}-{letters.rstrip('=')}"


@pytest.mark.parametrize(
    "message",
    [
        CODE,
        f"try this {CODE} and tell me how it went",
        f"**`{CODE}`**.",
        "\r\n> ".join(textwrap.wrap(f"Type-In 1984 rules! {CODE}bye", 7)),
        CODE.lower().replace("-", "–"),
        "\u200b".join(CODE),
        CODE.replace("-", "\\-"),
        CODE.replace("-", "&#45;"),
        CODE.replace("-", "%2D"),
        f"*{CODE}".replace("-", "*-"),
        "\n&gt; ".join(textwrap.wrap(CODE, 20)),
        f"{CODE[:30]} oops, I meant {CODE}",
    ],
)
def test_a_code_survives_what_messages_do_to_it(message):
    assert share_code.read(message) == CHALLENGE


def test_no_changed_letter_gives_another_game():
    for place in range(len("TYPEIN1-"), len(CODE) - 1):
        with pytest.raises(UserError, match="share code"):
            share_code.read(CODE[:place] + ("A" if CODE[place] != "A" else "B") + CODE[place + 1 :])


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        (CODE[:-5], "cut short"),
        (CODE.replace("TYPEIN2", "TYPEIN3"), "needs a newer"),
        ("TYPEIN1-" + "7" * 3_000_000, "limit of 20000 characters"),
        (packed(b'"' + b"a" * 5_000_000 + b'"'), "limit of 200000 bytes"),
        (packed(b"[" * 100_000), "changed on its way"),
        (packed(b'"\\ud800"'), "changed on its way"),
    ],
    ids=["short", "newer", "long", "bomb", "deep", "surrogate"],
)
def test_a_bad_code_is_refused_with_its_cause(message, cause):
    with pytest.raises(UserError, match=cause):
        share_code.read(message)


@given(st.integers(1, 7), JSON)
def test_any_field_of_a_strangers_code_gives_a_round_or_a_refusal(field, value):
    fields, arcade = ["bomber", [], 1, [], None, None, 1, ""], load_arcade()
    fields[field] = value
    try:
        challenge = share_code.read(packed(json.dumps(fields).encode()))
        played = round_from_challenge(
            game_of(arcade.registry, challenge), challenge, arcade.settings
        )
    except UserError as refusal:
        assert str(refusal)
    else:
        assert not played.result and played.challenge.day == ""


def test_a_code_cannot_write_in_the_calendar():
    assert share_code.read(share_code.write(CHALLENGE._replace(day="2026-01-01"))).day == ""


def test_share_prints_only_the_code_and_inspect_reads_it(typein):
    ran = typein("share", "bomber", "--set", "rows=12", "--seed", "5")
    assert (len(ran.out.split()), ran.err) == (1, "") and len(ran.out) < 100
    expected = {"kind": "board", "game": "bomber", "options": {"rows": 12}, "seed": 5}
    assert typein("inspect", f"look: {ran.out}!", "--json").json == expected
    assert "bombs" in typein("share", "bomber", "--set", "bombs=500").refusal


def test_a_variants_game_is_shared_as_its_parents_which_a_friend_has(typein, home):
    write(home / "variants/tiny.toml", VARIANT)
    whole, seeded = typein("share", "tiny").out, typein("share", "tiny", "--seed", "3").out
    (home / "variants/tiny.toml").unlink()
    assert typein("inspect", seeded, "--json").json["options"] == {"rows": 4}
    assert typein("inspect", whole, "--json").json == {
        "kind": "variant",
        "id": "tiny",
        "title": "Tiny",
        "extends": "bomber",
    }
    assert "tiny" not in load_registry().games


def test_inspect_knows_each_file_by_its_content_and_installs_none(typein, tmp_path, home, games):
    files = {
        VARIANT: "variant",
        'extends = "dos"\n[colors]\nink = "red"': "theme",
        "000000\n55aa55\nffffff\n": "theme",
        record.dumps(Round.deal(games["bomber"], {})).decode(): "replay",
        "..*.\n....\n*...\n": "board",
        f"Hello,\n{CODE}\n": "board",
    }
    for content, kind in files.items():
        write(tmp_path / "download", content)
        assert typein("inspect", tmp_path / "download", "--json").json["kind"] == kind
    assert typein("inspect", ROOT / "plugins/examples/snake", "--json").json["kind"] == "plugin"
    assert not list(home.glob("*/*"))


def test_what_is_none_of_these_is_refused_by_name(typein, tmp_path):
    write(tmp_path / "letter.txt", "Dear friend, how are you?")
    assert "letter.txt: is not a kind of file" in typein("inspect", tmp_path / "letter.txt").refusal
    assert (
        "is not a file, an address, a share code or a board"
        in typein("open", "nothing.mbf").refusal
    )


def test_inspect_gives_the_result_to_beat_under_the_keys_that_scripts_read(typein):
    assert typein("inspect", CODE, "--json").json["to_beat"] == {
        "name": "Zoë",
        "merit": 31,
        "seconds": 3.12,
    }
