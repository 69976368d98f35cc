"""The examples, installed for real."""

import pytest

from internals import Camera, Championship, Leg, Logic, Player, Round, load_registry, play_out
from samples import EXAMPLES, install_sample, link, same_everywhere, write


def install(typein, name):
    game = name.removesuffix(".toml")
    assert typein("plugin", "install", EXAMPLES / name, "--yes").status == 0
    checked = typein("plugin", "check", game)
    assert "passes" in checked.out, checked.err
    return load_registry().game(game)


@pytest.mark.parametrize(
    ("name", "most"),
    [
        ("knight-bomber", 15),
        ("wraparound-explosion", 20),
        ("snake", 100),
        ("rebound", 135),
        ("soft-landing", 125),
        ("draughts", 170),
        ("dockyard", 110),
        ("hoarder", 35),
        ("afterglow", 125),
        ("hive-bomber", 40),
        ("crowded-explosion", 30),
        ("star-maze", 50),
        ("broadside", 280),
        ("grumble", 220),
        ("medals", 120),
    ],
)
def test_each_is_short_and_uses_no_private_name(name, most):
    code = "".join(path.read_text(encoding="utf-8") for path in (EXAMPLES / name).rglob("*.py"))
    assert len(code.splitlines()) <= most
    assert "._" not in code.replace(".__", "").replace("._replace(", "")


@pytest.mark.slow
def test_the_arena_is_the_same_every_time_and_counts_for_records(typein):
    game = install(typein, "colosseum.toml")
    first, second = Round.deal(game, {}, seed=1), Round.deal(game, {}, seed=2)
    assert first.state.walls == second.state.walls and len(first.state.mines) == 4
    assert not first.assisted


@pytest.mark.slow
def test_knight_clues_count_knights_moves_and_the_solver_follows(typein):
    played = Round.deal(install(typein, "knight-bomber"), {"layout": ".*./..*/.*."})
    played.play("player", "reveal 1 1")
    assert played.state.board[0] == "2"
    assert typein("match", "knight-bomber", "solver", "--games", 4, "--json").json["wins"] == {
        "player": 4
    }


@pytest.mark.slow
def test_explosions_wrap_round_and_master_does_not_use_the_tables(typein):
    played = Round.deal(install(typein, "wraparound-explosion"), {"position": "3,0,0/0,0,0/0,0,0"})
    played.play("one", "place 1 1")
    played.settle()
    assert played.state.cells == (0, 1, 1, 1, 0, 0, 1, 0, 0)
    position = "position=3,3,3/3,3,3/3,3,-3"
    assert (
        '"over": true'
        in typein("run", played.game.id, "--set", position, stdin="one bot master").out
    )


def test_snake_gets_themes_keys_settings_and_pause_for_nothing(typein, window):
    install(typein, "snake")
    for key, value in (("keys.up", "i"), ("options.speed", 2), ("theme", "amber")):
        assert typein("config", "set", f"games.snake.{key}", value).status == 0
    window.play("snake").until_running()
    window.keys("i")
    assert (window.moves, window.round.delay) == (["player up"], 500)
    assert "#0d0700" in window.colors()
    window.keys("p")
    window.expect("Paused")
    assert not window.is_running


@pytest.mark.parametrize(
    "name", ["rebound", "soft-landing", "draughts", "dockyard", "afterglow", "broadside", "grumble"]
)
@pytest.mark.slow
@same_everywhere
def test_each_whole_game_keeps_the_contract(typein, name):
    assert typein("plugin", "check", EXAMPLES / name).out.startswith(f"{name} passes")


def fewest_steps(played):
    engine, reached = played.engine, {(played.state.docker, played.state.crates)}
    for state in (waiting := [played.state]):
        if engine.result(state):
            return state.steps
        for after in (engine.play(state, "player", way) for way in engine.moves(state, "player")):
            if (after.docker, after.crates) not in reached:
                reached.add((after.docker, after.crates))
                waiting.append(after)
    return None


def test_dockyard_s_twelve_levels_can_be_solved_and_grow_longer(home):
    game = example(home, "dockyard")
    steps = [fewest_steps(Round.deal(game, {"level": level})) for level in range(1, 13)]
    assert steps == [4, 9, 14, 20, 25, 25, 26, 38, 43, 45, 52, 76]
    assert "12 levels" in game.option_error({"level": 13}).reason


def test_draughts_has_the_known_number_of_openings_at_each_depth(home):
    played = Round.deal(example(home, "draughts"), {})
    states, counts = [played.state], []
    for seat in ("light", "dark") * 2 + ("light",):
        engine = played.engine
        states = [
            engine.play(one, seat, move) for one in states for move in engine.moves(one, seat)
        ]
        counts.append(len(states))
    assert counts == [7, 49, 302, 1469, 7361]


def test_soft_landing_can_be_won_from_every_start(home):
    game = example(home, "soft-landing")
    pilot = {"player": Player("", "demo")}
    assert all(play_out(Round.deal(game, {}, pilot, seed)).winner for seed in range(40))


def test_an_opponent_joins_a_game_and_its_variants_with_no_card_of_its_own(typein, home):
    write(home / "variants/big.toml", 'id = "big"\nextends = "explosion"')
    assert typein("plugin", "install", EXAMPLES / "hoarder", "--yes").status == 0
    assert len(typein("list", "--json").json) == 4
    wins = typein("match", "big", "hoarder", "random", "--games", 20, "--seed", 1, "--json").json
    assert wins["wins"]["one"] >= 15


def example(home, name):
    link(home, EXAMPLES / name)
    return load_registry().game(name)


def test_hexagons_have_six_neighbours_no_guess_boards_and_arrows_that_skip_no_row(typein, home):
    played = Round.deal(example(home, "hive-bomber"), {"layout": "***/*.*/***"})
    played.play("player", "reveal 2 2")
    assert played.state.board[4] == "6"
    frame = Camera.of(played).frame()
    assert (
        frame.target_beside(frame.cell_by_move["mark 1 1"], 0, 1) == frame.cell_by_move["mark 2 1"]
    )
    ran = typein("match", "hive-bomber", "solver", "--games", 10, "--json")
    assert ran.json["wins"] == {"player": 10}


@pytest.mark.parametrize("rules", ["classic", "modern"])
def test_four_bots_play_explosion_round_a_hole_to_its_end(home, rules):
    bots = zip(("one", "two", "three", "four"), ("easy", "1984", "hard", "1984"), strict=True)
    options = {"players": 4, "rules": rules}
    played = Round.deal(
        example(home, "crowded-explosion"),
        options,
        {seat: Player(seat, bot) for seat, bot in bots},
        seed=1,
    )
    assert play_out(played, 3000).winner
    assert [move.seat for move in played.log[:5]] == ["one", "two", "three", "four", "one"]
    assert played.engine.summary(played.state)["board"][2][2] is None


def test_a_third_seat_takes_cells_from_both_others(home):
    played = Round.deal(example(home, "crowded-explosion"), {})
    for seat, move in zip(
        ["one", "two", "three"] * 2, ["1 2", "2 1", "1 1", "5 5", "5 1", "1 1"], strict=True
    ):
        played.play(seat, f"place {move}")
    played.settle()
    owners = played.engine.summary(played.state)["owners"]
    assert (owners[0][:2], owners[1][0], played.active) == ([None, "three"], "three", ["one"])


@pytest.mark.parametrize(
    "code",
    [
        "def neighbours(self, at): return [n for n in super().neighbours(at) if (2, 2) not in (n, at)]",
        "def moves(self, *given): return [m for m in super().moves(*given) if m != 'place 2 2']",
    ],
)
def test_a_hole_made_with_neighbours_or_moves_works(typein, home, code):
    folder = install_sample(
        home,
        "holed",
        f"from typein_explosion import Explosion\nclass Rules(Explosion):\n    {code}\nPicture = None",
    )
    write(folder / "config.toml", 'id = "holed"\nextends = "explosion"')
    for bots in (["hard", "1984"], ["easy", "hard"]):
        assert typein("match", "holed", *bots, "--games", 3, "--json").json["draws"] == 0


def test_the_star_gives_a_life_and_is_drawn_over_the_parent_s_field(home):
    options = {"layout": "######/#B.*C#/######", "ball_heading": "E"}
    played = Round.deal(example(home, "star-maze"), options)
    assert {"wall", "★"} <= {stamp[2] for stamp in Camera.of(played).frame().stamps}
    played.tick()
    assert played.state.lives == 4


def test_light_cycles_seat_two_to_four_and_hold_a_championship(typein, home):
    game = example(home, "afterglow")
    ran = typein("match", "afterglow", *["wary"] * 4, "--set", "players=4", "--games", 1, "--json")
    assert len(ran.json["wins"]) == 4
    contest = Championship([Leg.of(game, {"players": 4})], [Player(name) for name in "ABCD"])
    assert list(contest.next_round().players) == ["player1", "player2"]


def drawn(typein, name):
    assert typein("plugin", "install", f"catalogue:{name}").status == 0
    return load_registry().game(name)


@pytest.mark.parametrize("name", ["sweetheart", "lighthouse"])
@same_everywhere
def test_a_drawn_board_is_cleared_from_its_corner_with_no_guess(typein, name):
    played = Round.deal(drawn(typein, name), {})
    grid = played.engine._grid
    played.play("player", "reveal 1 1")
    while not played.result:
        safe = [one for found in Logic(grid, played.state.board).findings() for one in found.safe]
        assert safe, played.state.board
        played.play("player", grid.move("reveal", safe[0]))
    assert played.winner == "player"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "bot"),
    [
        *((arena, "normal") for arena in ("crossroads", "whirlpool", "diamond-mine")),
        *((position, "1984") for position in ("powder-keg", "four-forts")),
    ],
)
@same_everywhere
def test_a_drawn_arena_or_position_gives_each_side_a_fair_share_of_wins(typein, name, bot):
    drawn(typein, name)
    ran = typein("match", name, bot, bot, "--games", 30, "--seed", 1, "--json").json
    assert min(ran["wins"].values()) >= 8 and ran["draws"] <= 2


def test_a_pack_of_levels_needs_no_code(home):
    link(home, EXAMPLES / "dockyard")
    pack = 'id = "pier"\nextends = "dockyard"\noptions.pack.default = "#@$o#, #o$.@#"'
    write(home / "variants/pier.toml", pack)
    game = load_registry().game("pier")
    assert [fewest_steps(Round.deal(game, {"level": level})) for level in (1, 2)] == [1, 2]
    assert not Round.deal(game, {}).assisted and game.option_error({"level": 3})
