"""The training loop: AdamW on a cosine schedule."""

import math
import time
from collections.abc import Callable

import numpy as np
import torch
from torch import Tensor

from models.palm.graph import Graph

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
BATCH = 32
RATE = 1.5e-3
# Pictures a pass. On a CPU, few at a time stay in its cache, and their gradients are summed.
PASS = BATCH // 2 if DEVICE.type == "cuda" else 4
# The share of the schedule over which the rate rises from nothing.
WARM_UP = 0.03
STEPS_A_REPORT = 100
# Weight-space ensembling: the result goes this share of the way back to Google's weights, which
# know far more rooms. On held-out pictures it halves the false proposals and loses no hand.
KEPT = 0.2


def as_input(pictures: list[np.ndarray]) -> Tensor:
    rgb = np.stack(pictures)[..., ::-1] * np.float32(1 / 255)
    return torch.from_numpy(np.ascontiguousarray(rgb)).to(DEVICE).permute(0, 3, 1, 2)


def fit(
    graph: Graph,
    losses: Callable[[int], Tensor],
    samples: int,
    minutes: float,
) -> None:
    """Minimise the sum of `losses(pass number)`, for that many samples or minutes, if fewer.

    The batch norms are folded into the weights, whose scales therefore differ a hundredfold. So
    each tensor's rate is RATE times its own root mean square.
    """
    trained = [it for it in graph.parameters() if it.requires_grad]
    starts = [it.detach().clone() for it in trained]
    rates = [RATE * max(float(it.detach().square().mean().sqrt()), 0.01) for it in trained]
    optimiser = torch.optim.AdamW([{"params": [it]} for it in trained], betas=(0.9, 0.99))
    started, step, recent = time.monotonic(), 0, []
    while (done := max(step * BATCH / samples, (time.monotonic() - started) / 60 / minutes)) < 1:
        for group, full in zip(optimiser.param_groups, rates, strict=True):
            group["lr"] = full * min(done / WARM_UP, 1) * (1 + math.cos(math.pi * done)) / 2
        optimiser.zero_grad()
        for number in range(BATCH // PASS):
            parts = losses(number)
            parts.sum().backward()
            recent.append(parts.detach().cpu().numpy())
        torch.nn.utils.clip_grad_norm_(trained, 1.0)
        optimiser.step()
        step += 1
        if step % STEPS_A_REPORT == 0:
            print(f"{done:4.0%}, {step * BATCH} samples:", np.mean(recent, axis=0), flush=True)
            recent.clear()
    print(f"{step * BATCH} samples in all.")
    with torch.no_grad():
        for weight, start in zip(trained, starts, strict=True):
            weight.lerp_(start, KEPT)
