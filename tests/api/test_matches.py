import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import handmorra
from handmorra import HandmorraError, load_game, load_recording, play_match
from handmorra.analysis.coach import coach
from handmorra.analysis.simulation import simulate
from handmorra.cli.main import main
from handmorra.games.custom import MAX_SIGNS
from handmorra.games.shapes import identity_of
from handmorra.opponents.rivals import RIVALS
from handmorra.theory.solution import solve

WELL = [[win.winner, win.verb, win.loser] for win in load_game("well").wins]
WORDS = st.one_of(
    st.sampled_from(["paper", "rock", "well", "big dog", "it's", '"a"', "[red]", "../x", "a=b"]),
    st.text(st.characters(categories=["Ll", "Lo", "So"]), min_size=1, max_size=6),
).filter(lambda word: identity_of(word) != "none")


class Steady:
    def __init__(self, move):
        self.move, self.seen = move, []

    def choose(self):
        return self.move

    def observe(self, mine, theirs):
        self.seen.append((mine, theirs))


def game_file(folder, wins):
    path = folder / "game.toml"
    path.write_text(f'name = "well"\nwins = {json.dumps(wins, ensure_ascii=False)}', "utf-8")
    return path


@st.composite
def tables(draw):
    """Any consistent table of wins: each pair of signs has one winner, or ties."""
    signs = draw(st.lists(WORDS, min_size=2, max_size=MAX_SIGNS, unique_by=identity_of))
    pairs = st.permutations(signs).map(lambda order: order[:2])
    chosen = draw(st.lists(pairs, min_size=1, max_size=40, unique_by=frozenset))
    return [[winner, draw(WORDS), loser] for winner, loser in chosen]


def test_an_object_is_seated_and_told_of_each_round():
    mine = Steady("scissors")
    match = play_match("rps", mine, Steady("Rock"), points=3)
    assert (match.game, match.score, match.winner) == (load_game("rps"), (0, 3), 1)
    assert mine.seen == [it.moves for it in match.rounds] == [("scissors", "stone")] * 3
    assert (match.rounds[0].points, match.check(), match.rerun()) == ((0, 1), [], [])


def test_a_seed_gives_the_match_that_the_command_plays(run):
    ran = run("play", "--players", 0, "--opponent", "hard", "--seed", 5, "--headless", "--json")
    played = load_recording(ran.records[-1]["recording"])
    assert play_match("well", "adaptive", "Hard", seed=5).rounds == played.rounds


def test_an_opponent_from_make_opponent_is_a_player():
    game = load_game("morra")
    assert max(play_match(game, handmorra.make_opponent("novice", game), "novice").score) == 10


def test_players_who_always_tie_are_stopped():
    match = play_match("well", Steady("paper"), Steady("paper"))
    assert (match.score, match.winner, match.check()) == ((0, 0), None, [])


def test_an_illegal_move_names_the_method_that_chose_it():
    line = Steady.choose.__code__.co_firstlineno
    with pytest.raises(HandmorraError, match=rf"test_matches.py, line {line}: the bot chose 7"):
        play_match("well", "novice", Steady(7))


@pytest.mark.parametrize(
    "wrong",
    [
        *({"game": it} for it in ("chess", None, 3, "absent.toml", "a\0.toml")),
        *({"first": it} for it in ("nobody", "bot", "examples/bot.py", None, Steady)),
        *({"points": it} for it in (0, 2.5, "3", True, 10**9)),
        *({"seed": it} for it in (-1, 1.5, "a")),
    ],
    ids=repr,
)
def test_a_bad_argument_raises_our_error(wrong):
    with pytest.raises(HandmorraError):
        play_match(**{"game": "well", "first": "novice", "second": "novice"} | wrong)


@pytest.mark.parametrize("wrong", [None, 3, "", "absent.jsonl", __file__, "a\0"])
def test_what_is_no_recording_raises_our_error(wrong):
    with pytest.raises(HandmorraError):
        load_recording(wrong)


@settings(max_examples=20)
@given(st.permutations(WELL), st.sampled_from([*RIVALS]), st.integers(0, 2**32))
def test_the_well_as_a_file_plays_the_same_in_any_order(tmp_path_factory, wins, rival, seed):
    game = load_game(game_file(tmp_path_factory.mktemp("well"), wins))
    ours, theirs = (play_match(it, rival, "adaptive", seed=seed) for it in (game, "well"))
    assert ours.rounds == theirs.rounds
    ours, theirs = (handmorra.make_opponent(rival, it, seed) for it in (game, load_game("well")))
    for _ in range(5):
        assert ours.mix()[game.moves.index("well")] == theirs.mix()[3]
        move = ours.choose()
        assert theirs.choose() == move
        ours.observe(move, "well")
        theirs.observe(move, "well")
    weights = {"paper": 1, "scissors": 2, "stone": 3, "well": 4}
    ours, theirs = (
        simulate(it, [weights[move] for move in it.moves], rival, 20, seed)
        for it in (game, load_game("well"))
    )
    assert ours.running.tolist() == theirs.running.tolist()
    assert dict(zip(game.moves, ours.computer_mix, strict=True)) == dict(
        zip(weights, theirs.computer_mix, strict=True)
    )


@settings(max_examples=40)
@given(tables(), st.sampled_from([*RIVALS]), st.integers(0, 2**32))
def test_any_consistent_table_loads_solves_plays_and_replays(tmp_path_factory, wins, rival, seed):
    folder = tmp_path_factory.mktemp("table")
    path, record = game_file(folder, wins), str(folder / "match.jsonl.gz")
    game = load_game(path)
    for winner, _, loser in wins:
        assert game.points(game.parse_move(winner), game.parse_move(loser)) == (1, 0)
    assert abs(game.payoffs).sum() == 2 * len(wins)

    solution = solve(game.payoffs)
    assert solution.value == pytest.approx(0, abs=1e-9)
    assert (solution.rows.mix @ game.payoffs).min() > -1e-9

    words = f"play --players 0 --headless --points 2 --opponent {rival} --seed {seed}".split()
    assert main([*words, "--game", str(path), "--record", record]) == 0
    path.unlink()
    match = load_recording(record)
    assert (match.game, match.check(), match.rerun()) == (game, [], [])
    assert match.rounds == play_match(game, rival, rival, points=2, seed=seed).rounds
    assert coach(game, [[it.moves for it in match.rounds]]).rounds == len(match.rounds)
    assert RIVALS[rival].hint(game) and RIVALS[rival].lesson(game)


def test_a_rival_goes_by_its_name_or_its_id():
    named, known = (handmorra.make_opponent(it, load_game("well"), 1) for it in ("Pip", "novice"))
    assert [named.choose() for _ in range(20)] == [known.choose() for _ in range(20)]
