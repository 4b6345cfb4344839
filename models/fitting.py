"""Fine-tuning one of Google's networks: AdamW on a cosine schedule."""

import math
import time
from collections.abc import Callable, Iterator, Sequence

import numpy as np
import torch
from torch import Tensor

from models.graph import Graph

BATCH = 32
# The share of the schedule over which the rate rises from nothing.
WARM_UP = 0.04
STEPS_A_REPORT = 100
# The rate of layers that start from nothing.
HEAD_RATE = 2e-3


def as_input(pictures: Sequence[np.ndarray]) -> Tensor:
    rgb = np.stack(pictures)[..., ::-1] * np.float32(1 / 255)
    return torch.from_numpy(np.ascontiguousarray(rgb)).permute(0, 3, 1, 2)


def fit(
    graph: Graph,
    losses: Callable[[], Iterator[Tensor]],
    samples: int,
    rate: float,
    head: Sequence[Tensor] = (),
) -> Iterator[None]:
    """Minimise the sum of the `losses` of each batch, pausing at each report and at the end.

    A batch comes in several parts: on a CPU, few pictures at a time stay in its cache. The batch
    norms are folded into the weights, whose scales therefore differ a hundredfold. So each
    tensor's rate is `rate` times its own root mean square.
    """
    trained = [it for it in graph.parameters() if it.requires_grad]
    rates = [rate * max(float(it.detach().square().mean().sqrt()), 0.01) for it in trained]
    trained, rates = [*trained, *head], rates + [HEAD_RATE] * len(head)
    groups = [{"params": [it]} for it in trained]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.99), fused=True)
    steps, recent = samples // BATCH, []
    for step in range(1, steps + 1):
        done = step / steps
        for group, full in zip(optimiser.param_groups, rates, strict=True):
            group["lr"] = full * min(done / WARM_UP, 1) * (1 + math.cos(math.pi * done)) / 2
        optimiser.zero_grad()
        for parts in losses():
            parts.sum().backward()
            recent.append(parts.detach().numpy())
        torch.nn.utils.clip_grad_norm_(trained, 1.0)
        optimiser.step()
        if step % STEPS_A_REPORT == 0 or step == steps:
            mean = np.mean(recent, axis=0).round(3)
            print(f"{done:4.0%}, {time.process_time():.0f} s of CPU: {mean}", flush=True)
            recent.clear()
            yield
