"""Fitting the network to examples whose labels are often partial."""

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise, product
from typing import Self

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn.functional import logsigmoid

from handmorra.hands.classify.features import Floats, features
from handmorra.hands.classify.network import Network
from handmorra.hands.hand import POSES, Points
from models.reader.examples import GRAFTED, PHOTO, POSED, RENDERED, SPOILED, TURNED, Examples
from models.reader.grafting import straightness

MEMBERS = 4
HIDDEN = (96, 64)
STEPS = 4000
BATCH = 256
LEARNING_RATE = 3e-3
WEIGHT_DECAY = 0.1
# In standard deviations of each feature, so that no single measure is leant on.
FEATURE_NOISE = 0.65
# How often a label, or MediaPipe, is taken to be simply wrong. It caps one example's pull.
MISLABELLED = 0.01
# Palms. A finger that reaches this much further than another is not the closed one of the two.
PLAINLY_FURTHER = 0.25
# The share of each batch.
SHARES = {PHOTO: 0.2, SPOILED: 0.22, TURNED: 0.1, GRAFTED: 0.08, RENDERED: 0.15, POSED: 0.25}

_SETS = ["".join(flags) for flags in product("01", repeat=5)]
_FLAGS = torch.tensor([[float(flag) for flag in flags] for flags in _SETS])


@dataclass(frozen=True)
class Lessons:
    """Examples, with their features and the answers that their labels allow."""

    examples: Examples
    features: Floats
    poses: NDArray[np.bool_]
    finger_sets: NDArray[np.bool_]

    @classmethod
    def from_examples(cls, examples: Examples) -> Self:
        labels = list(zip(examples.gesture.tolist(), examples.fingers.tolist(), strict=True))
        poses = {
            it: [not it[0] or pose in it[0].split("/") for pose in POSES] for it in set(labels)
        }
        sets = {label: _allowed_sets(*label) for label in set(labels)}
        pieces = np.array_split(examples.landmarks, len(examples) // BATCH + 1)
        return cls(
            examples,
            np.concatenate([features(piece) for piece in pieces]),
            np.array([poses[label] for label in labels]),
            np.array([sets[label] for label in labels]) & _plausible_sets(examples.landmarks),
        )


def fit_network(lessons: Lessons) -> Network:
    chances = _chances(lessons.examples)
    drawn = np.random.default_rng(0).choice(len(chances), (STEPS, MEMBERS, BATCH), p=chances)
    sample = lessons.features[drawn[:20].ravel()]
    centre, scale = sample.mean(axis=0), sample.std(axis=0) + 0.05
    sizes = list(pairwise((len(centre), *HIDDEN, len(POSES) + 5)))
    weights = [(torch.randn(MEMBERS, *size) / size[0] ** 0.5).requires_grad_() for size in sizes]
    biases = [torch.zeros(MEMBERS, 1, outputs, requires_grad=True) for _, outputs in sizes]
    optimiser = torch.optim.AdamW(weights + biases, weight_decay=WEIGHT_DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, LEARNING_RATE, STEPS, pct_start=0.1)
    # Drawing fresh noise would take as long as the rest of a step.
    noise = torch.randn(8 * BATCH, len(centre)) * FEATURE_NOISE - torch.from_numpy(centre / scale)
    inputs, inverse = torch.from_numpy(lessons.features), torch.from_numpy(1 / scale)
    for step, batch in enumerate(drawn):
        start = step * 37 % (7 * BATCH)
        values = inputs.index_select(0, torch.from_numpy(batch.ravel())).view(MEMBERS, BATCH, -1)
        values = torch.addcmul(noise[start : start + BATCH], values, inverse)
        for layer, (matrix, bias) in enumerate(zip(weights, biases, strict=True)):
            values = torch.baddbmm(bias, values.relu() if layer else values, matrix)
        optimiser.zero_grad()
        _loss(values, lessons.poses[batch], lessons.finger_sets[batch]).backward()
        optimiser.step()
        schedule.step()
    arrays = (tuple(each.detach().numpy() for each in group) for group in (weights, biases))
    return Network(centre, scale, *arrays)


def _loss(
    scores: torch.Tensor, poses: NDArray[np.bool_], finger_sets: NDArray[np.bool_]
) -> torch.Tensor:
    """The surprise at the labels, summing over every answer that a label allows."""
    pose_scores, out = scores.split([len(POSES), 5], dim=-1)
    set_chances = (logsigmoid(out) @ _FLAGS.T + logsigmoid(-out) @ (1 - _FLAGS.T)).clamp(-40).exp()
    pose_fit = (pose_scores.softmax(dim=-1) * torch.from_numpy(poses)).sum(dim=-1)
    set_fit = (set_chances * torch.from_numpy(finger_sets)).sum(dim=-1)
    return -((pose_fit + MISLABELLED).log() + (set_fit + MISLABELLED).log()).mean()


def _allowed_sets(gesture: str, fingers: str) -> list[bool]:
    allowed = [flags for flags in _SETS if fingers in ("", flags, str(flags.count("1")))]
    if gesture == "scissors":
        allowed = [flags for flags in allowed if flags[1:] == "1100"]
    return [flags in allowed for flags in _SETS]


def _plausible_sets(landmarks: Points) -> NDArray[np.bool_]:
    """Hands by sets: whether no finger that the set closes is plainly straighter than one it opens.

    A count does not say which fingers are out. Left to guess, a network can settle on the middle
    finger for every raised index, and then disagree with the networks that it is averaged with.
    """
    straight = straightness(landmarks)[:, None]
    is_out = _FLAGS[:, 1:].bool().numpy()
    least_out = np.where(is_out, straight, np.inf).min(axis=2)
    most_closed = np.where(is_out, -np.inf, straight).max(axis=2)
    return most_closed < least_out + PLAINLY_FURTHER


def _chances(examples: Examples) -> NDArray[np.float64]:
    """How often each example is drawn. A source counts by the square root of its size."""
    chances = np.zeros(len(examples))
    for origin, share in SHARES.items():
        chosen = examples.origin == origin
        sizes = Counter(examples.source[chosen].tolist())
        weights = np.array([sizes[source] ** -0.5 for source in examples.source[chosen].tolist()])
        chances[chosen] = share * weights / weights.sum()
    return chances / chances.sum()
