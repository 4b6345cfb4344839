"""Real hands with one finger opened or closed, by giving it the bones of its neighbour.

Photos show few sets of fingers, and some sets from one side only. A network can then tell the set
by the view: from the back, every raised index belonged to scissors. A graft keeps the view and the
tracker's faults, and changes the set alone.
"""

from dataclasses import replace

import numpy as np

from handmorra.hands.hand import FINGERS, Points
from models.reader.examples import GRAFTED, Examples
from models.reader.posing import BONES
from models.reader.synthetic import gesture_of_set

# In palms: how far past its middle joint a plainly open finger's tip is, and a closed one's.
OPEN, CLOSED = 0.2, -0.05
NEIGHBOURS = ((0, 1), (1, 0), (1, 2), (2, 1), (2, 3), (3, 2))


def straightness(landmarks: Points) -> Points:
    """Hands by four fingers: how many palms further from the wrist tip is than middle joint."""
    reach = np.linalg.norm(landmarks[:, 0] - landmarks[:, 0, :1], axis=2)
    return (reach[:, 8::4] - reach[:, 6::4]) / (reach[:, 9:10] + 1e-9)


def grafted_examples(real: Examples) -> Examples:
    """Every graft of each hand whose fingers are plain to see and agree with its count."""
    real = real[real.fingers != ""]
    straight = straightness(real.landmarks)
    is_open = straight > OPEN
    thumb = real.fingers.astype(int) - is_open.sum(axis=1)
    is_plain = (is_open | (straight < CLOSED)).all(axis=1) & np.isin(thumb, (0, 1))
    parts = []
    for donor, host in NEIGHBOURS:
        chosen = is_plain & (is_open[:, donor] != is_open[:, host])
        out = np.column_stack([thumb, is_open])[chosen]
        out[:, 1 + host] = out[:, 1 + donor]
        sets = ["".join(map(str, flags)) for flags in out.tolist()]
        hands = real[chosen].remade(_grafted(real.landmarks[chosen], donor, host), GRAFTED)
        gestures = np.array([gesture_of_set(flags) for flags in sets], dtype=str)
        parts.append(replace(hands, gesture=gestures, fingers=np.array(sets, dtype=str)))
    return Examples.joined(parts)


def _grafted(landmarks: Points, donor: int, host: int) -> Points:
    given, taken = (list(FINGERS[1 + finger]) for finger in (donor, host))
    shape = landmarks[:, :, given] - landmarks[:, :, given[:1]]
    grafted = landmarks.copy()
    scale = BONES[host].sum() / BONES[donor].sum()
    grafted[:, :, taken] = landmarks[:, :, taken[:1]] + scale * shape
    return grafted
