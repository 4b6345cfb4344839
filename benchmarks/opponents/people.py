"""The adaptive opponent's gain a round on recorded people whom its prior never saw."""

import argparse
from collections import defaultdict
from pathlib import Path

import numpy as np

from handmorra.opponents.adaptive import Adaptive
from handmorra.opponents.prior import Prior
from handmorra.theory.mixes import Floats
from models.prior.fit import FIXED_BOT_WEIGHT, GAME, fit_prior, lesson_from
from models.prior.people import Match, read_people

# Person k is in fold k mod 4.
FOLDS = 4
OPENING_ROUNDS = 20


def adaptive_gains(prior: Prior, match: Match) -> Floats:
    """The expected gain of each round's mix. It learns from the round as it was recorded."""
    opponent = Adaptive(GAME, prior=prior)
    gains = []
    for person, bot in match:
        gains.append(opponent.mix() @ GAME.payoffs[:, GAME.moves.index(person)])
        opponent.observe(bot, person)
    return np.array(gains)


def markov_gains(match: Match) -> Floats:
    """The peer: the best answer to what has followed the person's last two moves."""
    counts: dict[tuple[int, ...], Floats] = defaultdict(lambda: np.zeros(len(GAME.moves)))
    moves = [GAME.moves.index(person) for person, _ in match]
    gains = []
    for index, move in enumerate(moves):
        followers = counts[tuple(moves[max(index - 2, 0) : index])]
        answers = GAME.payoffs @ followers
        gains.append(GAME.payoffs[answers == answers.max(), move].mean())
        followers[move] += 1
    return np.array(gains)


def report(label: str, people: list[Floats]) -> None:
    means = np.array([(gains[:OPENING_ROUNDS].mean(), gains.mean()) for gains in people])
    errors = means.std(axis=0, ddof=1) / np.sqrt(len(people))
    first, whole = (f"{m:.3f} ± {e:.3f}" for m, e in zip(means.mean(axis=0), errors, strict=True))
    print(f"{label:15} {len(people):3} people  first {OPENING_ROUNDS}: {first}  all: {whole}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    data = parser.parse_args().data
    people = read_people(data, "adaptive")
    lessons = [lesson_from(match) for match in people]
    extra = [lesson_from(match, FIXED_BOT_WEIGHT) for match in read_people(data, "fixed")]
    gains = []
    for fold in range(FOLDS):
        prior = fit_prior([x for k, x in enumerate(lessons) if k % FOLDS != fold] + extra)
        gains += [adaptive_gains(prior, match) for match in people[fold::FOLDS]]
    report("adaptive", gains)
    report("order-2 Markov", [markov_gains(match) for match in people])


if __name__ == "__main__":
    main()
