"""The sign network: a copy of the landmark network with a head on its pooled features."""

from collections.abc import Iterator

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from handmorra.hands.hand import LANDMARKS, POSES
from handmorra.tracking.networks import (
    DEPTH_SCALE,
    FEATURES,
    LOOK_SIZE,
    SIGN_SIZE,
    with_pooled_output,
)
from handmorra.tracking.search import levelled
from models.crops import empty_crop, hand_crop
from models.fitting import BATCH, as_input
from models.graph import Graph
from models.scenes import Scenes
from models.subjects import Subject

HIDDEN = 256
# The operators before the stride of 16. They would double the cost of a step.
FROZEN_STEPS = 19
# Pictures a pass, and the share of them with no hand.
PASS, EMPTY = 16, 0.16
# How often a label is taken to be simply wrong. It caps one example's pull.
MISLABELLED = 0.005
# The exact joints and fingers teach far more for each picture than its sign does.
JOINT_WEIGHT, FINGER_WEIGHT = 12.0, 0.15
# The head's outputs: poses, counts, and each finger, which only the training uses.
OUTPUTS = [len(POSES), 6, 5]


class SignNetwork(nn.Module):
    def __init__(self, landmark_network: bytes, scenes: Scenes) -> None:
        super().__init__()
        self.graph = Graph(with_pooled_output(landmark_network), FROZEN_STEPS)
        self.head = nn.Sequential(
            nn.Linear(FEATURES, HIDDEN), nn.ReLU(), nn.Linear(HIDDEN, sum(OUTPUTS))
        )
        pictures = [
            levelled(hand_crop(scenes, SIGN_SIZE, *scenes.hand())[0]) for _ in range(2 * BATCH)
        ]
        with torch.no_grad():
            pooled = self.graph(as_input(pictures))[-1]
        self.register_buffer("centre", pooled.mean(dim=0))
        self.register_buffer("scale", pooled.std(dim=0) + 0.3 * pooled.std(dim=0).mean())

    def losses(self, scenes: Scenes, mined: list[np.ndarray]) -> Iterator[Tensor]:
        for _ in range(BATCH // PASS):
            count = max(scenes.chance.binomial(PASS, 1 - EMPTY), 1)
            pictures, hands = zip(
                *(hand_crop(scenes, SIGN_SIZE, *scenes.hand()) for _ in range(count)), strict=True
            )
            pictures += tuple(empty_crop(scenes, SIGN_SIZE, mined) for _ in range(PASS - count))
            joints, presence, *_, pooled = self.graph(as_input(list(map(levelled, pictures))))
            is_hand = (torch.arange(PASS) < count).float() * 0.998 + 0.001
            logits = self.head((pooled[:count] - self.centre) / self.scale)
            units = torch.tensor([1, 1, DEPTH_SCALE]) * LOOK_SIZE
            wanted = torch.from_numpy(np.array([it.points for it in hands], np.float32))
            off = (joints[:count].view(-1, LANDMARKS, 3) / units - wanted).abs()
            parts = [
                functional.binary_cross_entropy_with_logits(
                    presence[:, 0], is_hand, reduction="sum"
                ),
                *label_losses(logits, Labels(hands)),
                JOINT_WEIGHT * (off * torch.tensor([1, 1, 0.4])).mean(dim=(1, 2)).sum(),
            ]
            yield torch.stack(parts) / PASS

    def head_arrays(self) -> dict[str, np.ndarray]:
        """With the standardising of its input folded in."""
        first, first_bias, last, last_bias = (it.detach() for it in self.head.parameters())
        first, used = first / self.scale, sum(OUTPUTS[:2])
        return {
            "hidden_weights": first.T.numpy(),
            "hidden_biases": (first_bias - first @ self.centre).numpy(),
            "weights": last[:used].T.numpy(),
            "biases": last_bias[:used].numpy(),
        }


class Labels:
    """The answers that each hand's labels allow. A finger that is not known is NaN."""

    def __init__(self, hands: list[Subject]) -> None:
        self.poses = torch.tensor([[p in (it.poses or POSES) for p in POSES] for it in hands])
        self.counts = torch.tensor([[it.count in (n, None) for n in range(6)] for it in hands])
        self.out = torch.tensor([it.out or [np.nan] * 5 for it in hands], dtype=torch.float32)


def label_losses(logits: Tensor, labels: Labels) -> list[Tensor]:
    """The surprise at the poses, counts and fingers, summing over all that a label allows."""
    poses, counts, out = logits.split(OUTPUTS, dim=1)
    known = ~labels.out.isnan()
    fingers = functional.binary_cross_entropy_with_logits(
        out[known], labels.out[known], reduction="sum"
    )
    surprises = (
        -((scores.softmax(dim=1) * allowed).sum(dim=1) + MISLABELLED).log().sum()
        for scores, allowed in ((poses, labels.poses), (counts, labels.counts))
    )
    return [*surprises, FINGER_WEIGHT * fingers]
