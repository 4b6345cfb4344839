from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from handmorra import HandmorraError, load_game
from handmorra.games import GAME_NAMES
from handmorra.games.shapes import Win

games = st.sampled_from(GAME_NAMES).map(load_game)


@st.composite
def rounds(draw, games=games):
    game = draw(games)
    return game, draw(st.sampled_from(game.moves)), draw(st.sampled_from(game.moves))


def test_the_well_matrix():
    game = load_game("well")
    assert game.moves == ("paper", "scissors", "stone", "well")
    assert game.payoffs.tolist() == [[0, -1, 1, 1], [1, 0, -1, -1], [-1, 1, 0, -1], [-1, 1, 1, 0]]
    assert (load_game("rps").payoffs == game.payoffs[:3, :3]).all()


@pytest.mark.parametrize(
    ("name", "count", "first", "second", "last", "points", "tempos"),
    [
        ("well", 4, "paper", "scissors", "well", 5, (20, 20)),
        ("rps", 3, "paper", "scissors", "stone", 5, (20, 20)),
        ("morra", 66, "0:0", "0:1", "5:10", 10, (30, 60)),
        ("murra", 45, "1:2", "1:3", "5:10", 16, (30, 60)),
        ("morra3", 9, "1:1", "1:2", "3:3", 15, (30, 60)),
    ],
)
def test_moves_and_defaults(name, count, first, second, last, points, tempos):
    game = load_game(name)
    assert len(set(game.moves)) == count
    assert (*game.moves[:2], game.moves[-1]) == (first, second, last)
    assert (game.default_points, (game.default_tempo, game.voice_tempo)) == (points, tempos)
    assert game.stalemate_rounds == (15 if name == "morra3" else None)


@given(rounds())
def test_neither_seat_is_favoured_and_at_most_one_scores(played):
    game, first, second = played
    points = game.points(first, second)
    assert points == game.points(second, first)[::-1]
    assert min(points) == 0
    assert game.payoffs[game.moves.index(first), game.moves.index(second)] == points[0] - points[1]


@given(rounds(st.sampled_from(["morra", "murra"]).map(load_game)))
def test_a_sole_correct_total_takes_one_point(played):
    game, first, second = played
    (a, call_a), (b, call_b) = (map(int, move.split(":")) for move in (first, second))
    gain = (call_a == a + b) - (call_b == a + b)
    assert game.points(first, second) == (max(gain, 0), max(-gain, 0))


@given(rounds(st.just(load_game("morra3"))))
def test_a_sole_correct_guess_takes_the_sum(played):
    game, first, second = played
    (a, guess_a), (b, guess_b) = (map(int, move.split(":")) for move in (first, second))
    gain = (a + b) * ((guess_a == b) - (guess_b == a))
    assert game.points(first, second) == (max(gain, 0), max(-gain, 0))


@given(rounds())
def test_a_move_survives_being_split_or_retyped(played):
    game, move, _ = played
    sign, call = game.split(move)
    assert game.move_from(sign, call=call) == move
    assert game.parse_move(f" {move.upper()} ") == move


@given(games, st.text(max_size=8))
def test_any_text_is_a_move_or_refused_plainly(game, text):
    try:
        assert game.parse_move(text) in game.moves
    except HandmorraError as error:
        assert "is not a move" in str(error)


@pytest.mark.parametrize("name", GAME_NAMES)
def test_the_parts_tell_every_move_apart(name):
    game = load_game(name)
    assert len(set(zip(*game.parts.values(), strict=True))) == len(game.moves)


@given(st.integers(2, 15), st.randoms())
def test_a_shape_game_follows_its_wins_and_other_pairs_tie(size, chance):
    shapes = tuple(f"sign{n}" for n in range(size))
    above = np.triu([[chance.choice((-1, 0, 1)) for _ in shapes] for _ in shapes], 1)
    table = above - above.T
    wins = tuple(Win(shapes[a], "beats", shapes[b]) for a, b in np.argwhere(table > 0))
    game = replace(load_game("rps"), shapes=shapes, wins=wins)
    assert (game.payoffs == table).all()
    assert len(game.rules) == len(wins)


def test_a_round_is_told_with_the_games_own_verb():
    wins = (Win("rock", "crushes", "ant"),)
    game = replace(load_game("rps"), shapes=("rock", "ant", "man"), wins=wins)
    assert game.verdict("ant", game.parse_move("Rock")) == "Rock crushes ant"
    assert game.verdict("ant", "man") == "Ant and man tie"


def test_other_spellings_and_the_fist():
    assert load_game("well").parse_move("rock") == "stone"
    assert load_game("morra3").parse_move("13") == "1:3"
    assert load_game("morra").move_from("0", call=4) == "0:4"
    assert load_game("murra").move_from("0", call=4) == "1:4"


def test_an_impossible_call_is_legal_and_cannot_score():
    game = load_game("morra")
    assert game.payoffs[game.moves.index("5:2")].max() == 0


def test_the_shared_payoffs_cannot_be_changed():
    with pytest.raises(ValueError, match="read-only"):
        np.negative(load_game("rps").payoffs, out=load_game("rps").payoffs)


def test_an_unknown_game_lists_the_known():
    with pytest.raises(HandmorraError, match="well, rps, morra, murra, morra3"):
        load_game("chess")
