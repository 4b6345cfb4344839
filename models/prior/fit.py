"""Fit the adaptive opponent's prior on recorded people: `python -m models.prior.fit`."""

import argparse
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch

from handmorra.games import load_game
from handmorra.opponents.duel import duels_of
from handmorra.opponents.history import History, Singles
from handmorra.opponents.prior import Prior, PriorFeatures
from handmorra.theory.mixes import Floats, Indices
from models.prior.people import Match, read_people

HIDDEN_UNITS = 32
STEPS = 2000
BATCH = 256
PEAK_RATE = 0.01
WEIGHT_DECAY = 0.1
# People who met fixed bots are unusually predictable, so their rounds count for less.
FIXED_BOT_WEIGHT = 0.5
# Real matches are short, so the opening rounds count for more.
OPENING_ROUNDS = 30
OPENING_WEIGHT = 3.0

GAME = load_game("rps")


@dataclass(frozen=True)
class Lesson:
    """One person's rounds: what the network would see, what came, and how much each counts."""

    features: Singles
    came: Indices
    weights: Floats


def lesson_from(match: Match, weight: float = 1.0) -> Lesson:
    (duel,) = duels_of(GAME)
    history, impression = History(duel), PriorFeatures(duel)
    features, came = [], []
    for person, bot in match:
        throw = duel.throw(GAME.moves.index(bot), GAME.moves.index(person))
        assert throw is not None
        features.append(impression.features(history, history.forecasts()))
        came.append(throw.theirs)
        history.add(throw)
        impression.add(throw)
    weights = np.where(np.arange(len(match)) < OPENING_ROUNDS, OPENING_WEIGHT, 1.0)
    return Lesson(np.array(features), np.array(came), weight * weights)


def fit_prior(lessons: Sequence[Lesson]) -> Prior:
    torch.manual_seed(0)
    torch.set_num_threads(1)
    features = torch.from_numpy(np.concatenate([lesson.features for lesson in lessons]))
    came = torch.from_numpy(np.concatenate([lesson.came for lesson in lessons]))
    weights = torch.from_numpy(np.concatenate([lesson.weights for lesson in lessons]))
    sizes = (features.shape[-1], HIDDEN_UNITS, HIDDEN_UNITS, 1)
    layers = [torch.nn.Linear(sizes[depth], sizes[depth + 1]) for depth in range(3)]
    network = torch.nn.Sequential(layers[0], torch.nn.ReLU(), layers[1], torch.nn.ReLU(), layers[2])
    openings = torch.zeros(len(GAME.moves), requires_grad=True)
    optimiser = torch.optim.AdamW([*network.parameters(), openings], weight_decay=WEIGHT_DECAY)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, PEAK_RATE, total_steps=STEPS)
    for batch in torch.multinomial(weights, STEPS * BATCH, replacement=True).view(STEPS, BATCH):
        seen = features[batch]
        scores = network(seen)[..., 0] + openings * seen[..., -1]
        optimiser.zero_grad()
        torch.nn.functional.cross_entropy(scores, came[batch]).backward()
        optimiser.step()
        schedule.step()
    return Prior(
        tuple((layer.weight.detach().numpy().T, layer.bias.detach().numpy()) for layer in layers),
        dict(zip(GAME.moves, openings.tolist(), strict=True)),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    parser.add_argument("--out", type=Path, default=Path(__file__).parents[1] / "prior.npz")
    args = parser.parse_args()
    lessons = [lesson_from(match) for match in read_people(args.data, "adaptive")]
    lessons += [lesson_from(match, FIXED_BOT_WEIGHT) for match in read_people(args.data, "fixed")]
    prior = fit_prior(lessons)
    arrays = {"values": list(prior.openings), "openings": list(prior.openings.values())}
    for depth, (weights, biases) in enumerate(prior.layers):
        arrays |= {f"weights{depth}": weights, f"biases{depth}": biases}
    np.savez_compressed(args.out, **arrays)
    print(f"Fitted on {len(lessons)} people, and saved as {args.out}")


if __name__ == "__main__":
    main()
