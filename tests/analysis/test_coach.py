import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from handmorra import load_game
from handmorra.analysis.coach import coach, pupils_of
from handmorra.games import GAME_NAMES
from handmorra.opponents.adaptive import Adaptive
from handmorra.referee.events import Round
from handmorra.theory.mixes import equilibrium_mix
from tests.support.matches import setup_for

WELL, RPS, MORRA = map(load_game, ("well", "rps", "morra"))
# The sign that a habit asks for, from the player's signs so far, the rival's last, and the result.
HABITS = {
    "a favourite": lambda own, rival, gain: own[0],
    "repeats": lambda own, rival, gain: own[-1],
    "copies the rival": lambda own, rival, gain: rival,
    "cycle of three": lambda own, rival, gain: "123"[len(own) % 3],
    "stays after a win": lambda own, rival, gain: own[-1] if gain > 0 else None,
    "stays after a tie": lambda own, rival, gain: own[-1] if gain == 0 else None,
    "copies after a loss": lambda own, rival, gain: rival if gain < 0 else None,
    "after own last move": lambda own, rival, gain: "4" if own[-1] == "1" else None,
    "after the rival's move": lambda own, rival, gain: "scissors" if rival == "paper" else None,
}


def play(game, habit, seed, rounds=120):
    """Two equilibrium players, of whom the first follows `habit` on 70% of its occasions."""
    chance, optimal = np.random.default_rng(seed), equilibrium_mix(game)
    signs = np.array([game.split(move)[0] for move in game.moves])
    shown, played, wanted = [], [], None
    for _ in range(rounds):
        odds = optimal * ((signs == wanted) == (chance.random() < 0.7)) if wanted else optimal
        own, other = (chance.choice(len(mix), p=mix / mix.sum()) for mix in (odds, optimal))
        shown.append(signs[own])
        played.append((game.moves[own], game.moves[other]))
        wanted = habit and HABITS[habit](shown, signs[other], game.payoffs[own, other])
    return played


def accused(name, habit, seeds, rounds=120):
    game = load_game(name)
    return np.mean([bool(coach(game, [play(game, habit, seed, rounds)]).habit) for seed in seeds])


def test_the_mix_and_what_a_best_response_takes():
    own = np.repeat(WELL.moves, [18, 26, 15, 1])
    report = coach(WELL, [[(move, "paper") for move in half] for half in (own[:9], own[9:])])
    assert report.rounds == 60
    assert report.mix * 60 == approx([18, 26, 15, 1])
    assert (report.best_response, report.exploitable) == ("well", approx(23 / 60))


@pytest.mark.parametrize("matches", [[], [[]], [[("stone", "paper")]]])
def test_little_or_no_play_gives_no_habit(matches):
    assert coach(WELL, matches).habit is None


@pytest.mark.parametrize(("name", "players"), [("well", 200), ("morra", 60), ("morra3", 60)])
def test_equilibrium_players_are_seldom_accused(name, players):
    # The benchmark holds the 5%. So few players can only show a gross excess.
    assert accused(name, None, range(players)) <= 0.1
    assert accused(name, None, range(players), rounds=7) <= 0.1


@pytest.mark.parametrize("game", [WELL, RPS])
@pytest.mark.parametrize("rounds", [5, 6])
def test_paper_in_every_round_is_named_whatever_the_rival_did(game, rounds):
    for seed in range(20):
        rival = np.random.default_rng(seed).choice(game.moves, rounds)
        report = coach(game, [[("paper", move) for move in rival]])
        assert report.habit == f"You showed paper {rounds} times in {rounds}."
        assert report.debrief.happened == report.habit and "paper" not in report.debrief.tip


@given(st.data())
def test_any_match_gets_plain_words_and_one_tip(data):
    game = load_game(data.draw(st.sampled_from(GAME_NAMES)))
    move = st.sampled_from(game.moves)
    word = coach(game, [data.draw(st.lists(st.tuples(move, move), min_size=1))]).debrief
    assert word.happened.endswith(".") and word.tip.count(".") == 1
    assert not re.search("equilibrium|best response|optimal", word.happened + word.tip)


@pytest.mark.parametrize("name", ["well", "morra"])
def test_what_the_adaptive_opponent_said_is_never_denied(name):
    game, quoted = load_game(name), 0
    for seed in range(12):
        rival, rounds = Adaptive(game, seed), []
        for number, (own, _) in enumerate(play(game, "a favourite", seed, rounds=8)):
            other = rival.choose()
            habit = rival.explain(other, own)
            rival.observe(other, own)
            rounds.append(Round(number, 0, (0, 1), (own, other), (0, 0), (None, None), "", habit))
        said = [it.habit for it in rounds if it.habit]
        (pupil,) = pupils_of(setup_for(name), rounds)
        report = coach(game, [pupil.played], pupil.read)
        if said and not report.habit:
            quoted += 1
            assert said[-1] in report.debrief.happened
    assert quoted


@pytest.mark.parametrize(
    ("game", "own", "tip"),
    [
        (WELL, ["stone", "paper", "scissors"], "Show the well instead"),
        (WELL, ["scissors", "paper"] * 2 + ["scissors"], "Show the well more often"),
        (RPS, ["paper", "scissors", "stone"] * 9, "Do the same twice now and then"),
        (RPS, ["paper"] * 9 + ["stone"] * 9 + ["scissors"] * 9, "Change more often"),
        (MORRA, ["2:5", "4:1", "0:0"], "Call your own fingers plus 0 to 5"),
    ],
)
def test_the_tip_answers_what_happened(game, own, tip):
    assert coach(game, [list(zip(own, own, strict=True))]).debrief.tip.startswith(tip)


@pytest.mark.parametrize("name", GAME_NAMES)
def test_a_favourite_is_found_in_every_game(name):
    assert accused(name, "a favourite", range(5)) == 1


@pytest.mark.parametrize(
    ("name", "habit", "words"),
    [
        ("rps", "copies after a loss", "copied your rival's last shape. After losing"),
        ("rps", "stays after a win", "kept the same shape. After winning"),
        ("well", "stays after a tie", "kept the same shape. After a tie"),
        ("well", "repeats", "You kept the same shape. You did"),
        ("well", "after the rival's move", "After your rival showed"),
        ("morra", "copies the rival", "You copied your rival's last fingers"),
        ("morra", "after own last move", "After showing"),
        ("murra", "cycle of three", "You went back to your fingers of three rounds before"),
    ],
)
def test_the_habit_that_is_named_is_the_one_planted(name, habit, words):
    game = load_game(name)
    named = [coach(game, [play(game, habit, seed)]).habit or "" for seed in range(10)]
    assert sum(words in sentence for sentence in named) >= 6


def test_the_counts_in_the_sentence_are_right_and_stay_within_matches():
    lost = [("stone", "paper"), ("paper", "scissors"), ("scissors", "stone")]
    matches = [[lost[k % 3], (lost[k % 3][1], "stone")] for k in range(15)]
    assert (
        coach(RPS, matches).habit
        == "You copied your rival's last shape. You did so 15 times in 15."
    )


def test_never_repeating_is_a_habit():
    moves = np.random.default_rng(0).integers(1, 3, 60).cumsum() % 3
    rival = np.random.default_rng(1).choice(RPS.moves, 60)
    match = [(RPS.moves[own], other) for own, other in zip(moves, rival, strict=True)]
    assert coach(RPS, [match]).habit == "You changed your shape. You did so 59 times in 59."


@pytest.mark.parametrize(
    ("game", "words"),
    [(WELL, "In the long run that loses"), (MORRA, "call that could not come true")],
)
def test_moves_that_no_optimal_player_makes_are_pointed_out(game, words):
    match = np.random.default_rng(0).choice(game.moves, (120, 2)).tolist()
    assert words in coach(game, [match]).habit


@pytest.mark.parametrize(
    ("matches", "is_kept"),
    [
        ([[("paper", "stone")] * 5], True),
        ([[("paper", "stone")] * 2], True),
        ([[("paper", "stone")] * 5] * 2, True),
        ([[("stone", "scissors")] * 5], True),
        ([[("paper", "stone")] * 4 + [("paper", "scissors")] * 5], False),
        ([[("stone", "paper")] * 5], False),
    ],
)
def test_a_pattern_that_won_is_not_advised_against(matches, is_kept):
    assert coach(WELL, matches).debrief.tip.startswith("Keep it up") == is_kept


@given(st.lists(st.tuples(*[st.sampled_from(WELL.moves)] * 2), max_size=14))
def test_the_stone_that_helped_to_win_a_match_is_never_scolded(rounds):
    rounds.append(("stone", "scissors"))
    lead = sum(WELL.payoffs[WELL.moves.index(a), WELL.moves.index(b)] for a, b in rounds)
    rounds += [("well", "stone")] * int(max(1 - lead, 0))
    word = coach(WELL, [rounds]).debrief
    assert "loses." not in word.happened and "instead" not in word.tip
    if word.happened.startswith("You showed stone") and "After" not in word.happened:
        assert word.tip.startswith("Keep it up")


@pytest.mark.parametrize(("answer", "is_scolded"), [("1:2", False), ("3:1", True)])
def test_a_poor_guess_is_scolded_only_if_it_did_not_score(answer, is_scolded):
    word = coach(load_game("morra3"), [[("1:1", answer), ("2:2", "2:2")]]).debrief
    assert (word.tip == "When you show 1 finger, guess 3.") == is_scolded
