"""A replay's pace, and the pointer that goes between the squares played."""

import io
from pathlib import Path

import pytest
from PIL import Image, ImageSequence

from internals import Animation, Round, load_arcade, record

COMPAT = Path(__file__).parent.parent / "compat"
FIELD = {"layout": "*......./.......*"}


def marks(games, options, *timed_squares):
    """Return a game of Mad Bomber in which each square is marked at its millisecond."""
    played = Round.deal(games["bomber"], options)
    played.play("player", "reveal 1 2")
    for ms, square in timed_squares:
        played.ms = ms
        played.play("player", f"mark {square}")
    return played


def watch_from_first_move(window, played):
    window.launch().launcher.routes.watch(played)
    window.keys("Right", "space")


def arrow_tip(window):
    """Return where the arrow is, which is the last thing that is drawn on the board."""
    board = window.find_all("picture")[0]
    x, y, *_, texture = board.patches[-1]
    assert texture.image.getpixel((0, 0)) == (0, 0, 0, 255)
    return x, y


def test_the_pointer_glides_and_arrives_as_the_move_is_made(window, games):
    watch_from_first_move(window, marks(games, FIELD, (2000, "2 8"), (9000, "1 1")))
    start = arrow_tip(window)
    window.wait(1.45)
    assert arrow_tip(window) == start
    way = []
    for _ in range(11):
        window.wait(0.0499)
        way.append(arrow_tip(window)[0])
    assert way == sorted(way) and len(set(way)) >= 10
    assert window.top.playback.round.step == 1
    window.wait(0.01)
    assert window.top.playback.round.step == 2 and abs(arrow_tip(window)[0] - way[-1]) <= 3
    pressed = len(window.find_all("picture")[0].patches)
    window.wait(0.3)
    assert len(window.find_all("picture")[0].patches) == pressed - 4  # an outline's four sides


def test_with_reduced_motion_the_pointer_is_only_ever_on_a_square_played(window, games, typein):
    typein("config", "set", "reduce_motion", True)
    watch_from_first_move(window, marks(games, FIELD, (600, "2 8")))
    places = set()
    for _ in range(20):
        window.wait(0.05)
        places.add(arrow_tip(window))
    assert len(places) == 2


def test_a_large_board_scrolls_to_the_pointer_after_a_seek(window, games):
    layout = "/".join(["*" + "." * 59, *["*" * 60] * 59])
    watch_from_first_move(window, marks(games, {"layout": layout}, (9000, "60 60")))
    for keys in (["End"], ["Left"]):
        window.keys(*keys)
        room = window.find_all("picture")[0].box.scaled(window.view.scale)
        assert room.contains(*arrow_tip(window))


def test_a_pause_and_a_change_of_speed_lose_no_time(window, games):
    watch_from_first_move(window, marks(games, FIELD, (1000, "2 8")))
    window.wait(0.4)
    window.keys("space")
    window.wait(5)
    window.keys("space", "Up")
    window.wait(0.28)
    assert window.top.playback.round.step == 1
    window.wait(0.04)
    assert window.top.playback.round.step == 2


@pytest.mark.parametrize("release", ["1.0", "1.1"])
@pytest.mark.parametrize("name", ["bomber", "explosion"])
def test_replays_of_earlier_releases_have_a_pointer(window, games, release, name):
    (path,) = (COMPAT / release / "replays").glob(f"{name}.*")
    window.launch().launcher.routes.watch(record.load(path, games))
    places = set()
    for _ in range(12):
        window.keys("Right")
        places.add(arrow_tip(window))
    assert len(places) > 1


def test_the_pointer_glides_in_a_gif(games):
    played = marks(games, FIELD, (2000, "2 8"))
    animation = Animation.of(played, load_arcade().painter(played.game))
    while animation.add_frame() < 1:
        pass
    frames = ImageSequence.Iterator(Image.open(io.BytesIO(animation.gif())))
    assert len({frame.convert("RGB").tobytes() for frame in frames}) >= 9
