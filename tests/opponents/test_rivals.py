from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from handmorra import HandmorraError, load_game, make_opponent
from handmorra.games import GAME_NAMES
from handmorra.games.custom import custom_game
from handmorra.opponents.rivals import LADDER, RIVALS, Mood, rival_named
from handmorra.opponents.tells import cycle_signs
from handmorra.referee.setup import Setup
from handmorra.referee.state import Table


@st.composite
def shape_games(draw):
    """Any table of wins, also with signs that never win, never lose or mostly tie."""
    signs = draw(st.permutations(["stone", "ant", "great auk", "well", "虫"]))
    pairs = draw(st.lists(st.sampled_from(list(combinations(signs, 2))), min_size=1, unique=True))
    wins = [pair[:: draw(st.sampled_from([1, -1]))] for pair in pairs]
    return custom_game("Mine", [[winner, "beats", loser] for winner, loser in wins])


def mix_after(rival, game, *rounds):
    opponent = make_opponent(rival, load_game(game), 0)
    for own, other in rounds:
        opponent.observe(own, other)
    return opponent.game, opponent.mix()


@pytest.mark.parametrize(
    ("rival", "game", "last", "expected"),
    [
        ("rocco", "well", ("paper", "paper"), "stone"),
        ("mimi", "well", ("paper", "well"), "well"),
        ("vendetta", "rps", ("stone", "scissors"), "stone"),
        ("vendetta", "well", ("stone", "scissors"), "well"),
        ("rondo", "rps", ("scissors", "paper"), "stone"),
        ("rondo", "well", ("well", "paper"), "paper"),
        ("lucky", "rps", ("scissors", "paper"), "scissors"),
        ("lucky", "rps", ("scissors", "stone"), "paper"),
        ("rocco", "murra", ("1:2", "1:2"), "5:"),
        ("mimi", "morra", ("1:2", "0:9"), "0:"),
        ("rondo", "morra", ("2:2", "4:5"), "3:"),
        ("lucky", "morra3", ("2:3", "3:1"), "2:"),
        ("lucky", "morra3", ("1:1", "3:2"), "3:"),
    ],
)
def test_each_tell_shows_in_the_next_throw(rival, game, last, expected):
    game, mix = mix_after(rival, game, last)
    assert mix @ [move.startswith(expected) for move in game.moves] >= 0.7


def test_in_morra_vendetta_guesses_the_fingers_that_she_has_just_seen():
    game, mix = mix_after("vendetta", "murra", ("1:2", "4:6"))
    assert mix @ [game.calling.is_right(move, "4:5") for move in game.moves] >= 0.7


@pytest.mark.parametrize("game", [*map(load_game, GAME_NAMES)], ids=GAME_NAMES)
@pytest.mark.parametrize("rival", [rival.id for rival in LADDER[:-1]])
def test_the_tell_alone_is_enough_to_win(rival, game):
    """The player foresees the tell with a twin of the rival, which has none of its lapses."""
    wins = []
    for seed in range(5):
        opponent, chance = make_opponent(rival, game, seed), np.random.default_rng(seed)
        twin = RIVALS[rival].strategy
        twin = twin(game, 0) if rival == "adapted" else twin(game, 0, faithfulness=1)
        table = Table.from_setup(Setup(game=game, points=game.default_points, tempo=60))
        while table.result is None:
            gains = game.payoffs @ twin.mix()
            mine = game.moves[chance.choice(np.flatnonzero(gains > gains.max() - 1e-9))]
            theirs = opponent.choose()
            table = table.after(game.points(mine, theirs))
            for side in (opponent, twin):
                side.observe(theirs, mine)
        wins.append(table.result.winner == 0)
    assert sum(wins) >= 4


@settings(max_examples=25, deadline=None)
@given(shape_games())
def test_every_rival_plays_and_speaks_in_any_shape_game(game):
    for rival in RIVALS.values():
        opponent = make_opponent(rival.id, game, 0)
        for own, other in np.random.default_rng(0).choice(game.moves, (4, 2)).tolist():
            assert opponent.mix().min() >= 0 and opponent.mix().sum() == approx(1)
            opponent.explain(own, other)
            opponent.observe(own, other)
        assert rival.hint(game).endswith(".") and rival.lesson(game).endswith(".")


def test_a_hint_gives_the_order_that_a_match_really_plays():
    game = custom_game("Mine", [["man", "x", "ant"], ["ant", "x", "elk"], ["elk", "x", "man"]])
    assert cycle_signs(game) != cycle_signs(game.canonical) == ("ant", "elk", "man")
    assert "ant, elk, man" in RIVALS["rondo"].hint(game)


@pytest.mark.parametrize(
    ("rival", "game", "words"),
    [
        ("rocco", "well", "whoever sticks to stone loses to"),
        ("rocco", "rps", "whoever sticks to stone loses to paper"),
        ("adapted", "well", "paper, scissors and well, mixed 1:1:1"),
        ("adapted", "morra3", "1, 2 and 3 fingers with the guesses 3, 2 and 1, mixed 5:4:3"),
        ("adapted", "murra", "every count and every guess"),
    ],
)
def test_a_lesson_is_true_of_the_game_that_was_played(rival, game, words):
    assert words in RIVALS[rival].lesson(load_game(game))


def test_lines_are_short_and_come_round_again():
    lines = [it.line(mood, turn) for it in RIVALS.values() for mood in Mood for turn in range(3)]
    assert max(map(len, lines)) <= 36
    said = [LADDER[0].line(Mood.GREETING, turn) for turn in range(3)]
    assert said[0] == said[2] != said[1]


@pytest.mark.parametrize(
    ("name", "id"),
    [("HARD", "adaptive"), ("Easy", "novice"), ("fair", "equilibrium"), (" Tally", "adapted")]
    + [(rival.name.upper(), rival.id) for rival in RIVALS.values()],
)
def test_a_rival_is_found_by_any_of_its_names(name, id):
    assert rival_named(name).id == id


def test_an_unknown_name_lists_the_rivals():
    with pytest.raises(HandmorraError, match=r"rocco.*adaptive \(Sibyl\)"):
        rival_named("medium")


def test_a_computers_seat_has_its_rivals_name():
    setup = Setup(game=load_game("rps"), points=5, tempo=20, opponent="adaptive")
    assert [seat.name for seat in setup.seats] == ["You", "Sibyl"]
