import copy
import tracemalloc

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from handmorra import load_game, make_opponent
from handmorra.games import GAME_NAMES
from handmorra.opponents.adaptive import REMEMBERED_ROUNDS, Bank, Memory
from handmorra.opponents.history import WINDOW
from handmorra.schema import from_json, to_json
from handmorra.theory.mixes import equilibrium_mix

RPS = load_game("rps")
BEATS = {"paper": "scissors", "scissors": "stone", "stone": "paper"}
# As the first release stored it.
MEMORY_1 = {"version": 1, "game": "rps", "own": "paper stone " * 6, "other": "stone " * 12}


def mean_gain(opponent, rival, rounds, counted):
    """`rival` is given the rounds so far, as (the opponent's move, its own)."""
    game, played, gains = opponent.game, [], []
    for _ in range(rounds):
        move = rival(played)
        gains.append(opponent.mix() @ game.payoffs[:, game.moves.index(move)])
        played.append((opponent.choose(), move))
        opponent.observe(*played[-1])
    return np.mean(gains[-counted:])


@pytest.mark.parametrize("name", GAME_NAMES)
def test_a_rival_who_sees_its_mix_takes_at_most_three_points(name):
    game = load_game(name)
    opponent, totals = make_opponent("adaptive", game, 0), [0.0]
    for number in range(80):
        gains = opponent.mix() @ game.payoffs
        # It first feigns a favourite, to draw the opponent out.
        move = game.payoffs.max(axis=1).argmax() if 40 <= number < 46 else gains.argmin()
        totals.append(totals[-1] + gains[move])
        opponent.observe(opponent.choose(), game.moves[move])
    assert -3 <= min(totals) < -1


@settings(max_examples=25)
@given(st.sampled_from(GAME_NAMES), st.lists(st.tuples(st.integers(0, 65), st.booleans())))
def test_the_bank_holds_whatever_is_wished(name, rounds):
    game = load_game(name)
    bank, total = Bank(game), 0.0
    for wanted, is_kind in rounds + [(0, False)] * 30:
        wish = np.eye(len(game.moves))[wanted % len(game.moves)]
        mix = bank.restrain(wish)
        gains = mix @ game.payoffs
        move = gains.argmax() if is_kind else gains.argmin()
        bank.settle(wish, mix, move)
        total += gains[move]
        assert total >= -3


@pytest.mark.parametrize("period", [1, 3])
@pytest.mark.parametrize("name", ["well", "morra", "murra", "morra3"])
def test_it_takes_most_of_what_a_noisy_cycle_gives_away(name, period):
    game, chance = load_game(name), np.random.default_rng(0)
    sound = [game.moves[move] for move in np.flatnonzero(equilibrium_mix(game))]
    cycle = chance.permutation(sound)[:period]
    opponent, gained, best = make_opponent("adaptive", game, 0), 0.0, 0.0
    for number in range(60):
        due = cycle[number % period]
        if number >= 20:
            gains = game.payoffs[:, game.moves.index(due)]
            gained, best = gained + opponent.mix() @ gains, best + gains.max()
        opponent.observe(opponent.choose(), due if chance.random() < 0.85 else chance.choice(sound))
    assert gained >= 0.7 * best


@pytest.mark.parametrize("name", GAME_NAMES)
def test_its_opening_move_cannot_be_learnt_by_heart(name):
    assert make_opponent("adaptive", load_game(name)).mix().max() < 0.75


def test_it_learns_a_long_sequence():
    sequence = np.random.default_rng(0).choice(RPS.moves, 17)
    opponent = make_opponent("adaptive", RPS, 0)
    assert mean_gain(opponent, lambda played: sequence[len(played) % 17], 100, 34) > 0.9


def test_it_outguesses_a_rival_who_counts_its_moves():
    def counter(played):
        seen = [own for own, _ in played]
        return BEATS[max(RPS.moves, key=seen.count)]

    assert mean_gain(make_opponent("adaptive", RPS, 0), counter, 120, 60) > 0.4


def test_it_follows_a_change_of_habit():
    def changer(played):
        return "stone" if len(played) < 60 else BEATS[played[-1][0]]

    assert mean_gain(make_opponent("adaptive", RPS, 0), changer, 100, 20) > 0.8


def test_it_stops_growing():
    opponent = make_opponent("adaptive", RPS, 0)
    sizes = []
    for rounds in (WINDOW, 200):
        mean_gain(opponent, lambda played: RPS.moves[len(played) ** 2 % 7 % 3], rounds, 1)
        tracemalloc.start()
        opponent = copy.deepcopy(opponent)
        sizes.append(tracemalloc.get_traced_memory()[0])
        tracemalloc.stop()
    assert sizes[1] <= sizes[0] * 1.03


def test_it_names_the_habit_only_when_that_won_the_round():
    opponent = make_opponent("adaptive", RPS, 0)
    for _ in range(8):
        opponent.observe(opponent.choose(), "stone")
    assert opponent.explain("paper", "stone") == "You showed stone 9 times in 9."
    assert opponent.explain("paper", "scissors") is None
    assert opponent.explain("scissors", "paper") is None, "a lucky win is no insight"


def test_it_names_the_part_that_it_foresaw_in_morra():
    game = load_game("morra")
    opponent = make_opponent("adaptive", game, 0)
    for guess in (0, 4, 2, 5, 1, 1, 3, 0):
        opponent.observe(opponent.choose(), f"3:{3 + guess}")
    own = game.moves[opponent.mix().argmax()]
    missed = f"3:{3 + (int(own[0]) + 1) % 6}"
    assert opponent.explain(own, missed) == "You showed 3 fingers 9 times in 9."


def test_with_no_past_it_credits_people_in_general():
    opponent = make_opponent("adaptive", RPS, 0)
    sentences = [opponent.explain(BEATS[move], move) for move in RPS.moves]
    assert ["People often do" in sentence for sentence in sentences if sentence] == [True]


def test_a_remembered_player_is_known_at_once_and_the_budget_starts_anew():
    rematch = make_opponent("adaptive", RPS, 1)
    rematch.recall([("stone", "scissors")] * 40)
    assert mean_gain(copy.deepcopy(rematch), lambda _: "scissors", 1, 1) > 0.95

    def peek(_):
        return RPS.moves[(rematch.mix() @ RPS.payoffs).argmin()]

    assert 40 * mean_gain(rematch, peek, 40, 40) >= -3


def test_a_version_1_memory_is_still_understood():
    opponent = make_opponent("adaptive", RPS, 0)
    opponent.recall([*from_json(Memory, MEMORY_1).rounds(), ("paper", "papr")])
    assert opponent.mix()[RPS.moves.index("paper")] > 0.9


def test_a_memory_keeps_its_last_rounds_through_json_whatever_their_names():
    rounds = [("big dog", "it's"), *[("paper", "1:3")] * (REMEMBERED_ROUNDS - 1)]
    memory = Memory(game="own").changed([], [("stone", "stone"), *rounds])
    assert from_json(Memory, to_json(memory)).rounds() == rounds


@pytest.mark.parametrize(
    "flaw", [{"version": 2}, {"own": ["paper"]}, {"own": "paper"}, {"own": "'"}]
)
def test_a_damaged_memory_is_refused(flaw):
    with pytest.raises(ValueError):
        from_json(Memory, MEMORY_1 | flaw)
