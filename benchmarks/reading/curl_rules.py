"""The baseline for the reader: plain finger-curl rules on the picture's landmarks."""

import numpy as np

from handmorra.hands.hand import Points
from handmorra.hands.reading import NONE

# In palms: the most between thumb and index tip in a well, and the least from that tip to the
# wrist, which is less in a fist.
RING_GAP = 0.35
RING_REACH = 1.0
SHAPE_OF = {(1, 1, 1, 1): "paper", (1, 1, 0, 0): "scissors", (0, 0, 0, 0): "stone"}


def curl_rules(landmarks: Points, has_well: bool) -> tuple[str, int]:
    """A hand's shape and count. A finger is out if its tip is past its middle joint."""
    points = landmarks[0]
    palm = np.linalg.norm(points[9] - points[0])
    reach, across = (np.linalg.norm(points - points[root], axis=1) / palm for root in (0, 17))
    out = tuple(int(flag) for flag in reach[8::4] > reach[6::4])
    count = sum(out) + int(across[4] > across[2])
    gap = np.linalg.norm(points[4] - points[8]) / palm
    if has_well and gap < RING_GAP and reach[8] > RING_REACH:
        return "well", count
    return SHAPE_OF.get(out, NONE), count
