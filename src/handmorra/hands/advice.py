"""What the player can change so that the hand is read."""

import numpy as np

from handmorra.hands.hand import WRIST, Hand
from handmorra.reasons import Advice

# Mean brightness, 0 to 1, below which a missing hand is put down to the light.
DIM = 0.2
# Below this even a hand that is found is mostly sensor noise.
DARK = 0.08
# Wrist to knuckles, in frame heights. At 480 lines this leaves a finger about 7 pixels wide.
FAR_PALM = 0.07
# A hand longer than this, in frame heights, has no room in the picture wherever it moves.
NEAR_SPAN = 0.95
# Landmarks beyond the frame. The wrist or one fingertip may be out at no cost.
MOST_OUTSIDE = 2
# The cosine between the palm's normal and the line of sight: within 17° of edge-on.
EDGE_ON = 0.3


def advise(hand: Hand | None, light: float | None) -> Advice | None:
    """The one change that would help most, or None if all is well."""
    if light is not None and light < (DIM if hand is None else DARK):
        return Advice.MORE_LIGHT
    if hand is None:
        return None
    outside = ((hand.image[:, :2] < 0) | (hand.image[:, :2] > 1)).any(axis=1)
    if outside.sum() > MOST_OUTSIDE:
        return Advice.MOVE_BACK if hand.span > NEAR_SPAN else Advice.MOVE_IN
    index, little = hand.points[[5, 17]] - hand.points[WRIST]
    if max(np.linalg.norm(index), np.linalg.norm(little)) < FAR_PALM:
        return Advice.COME_CLOSER
    normal = np.cross(index, little)
    if abs(normal[2]) < EDGE_ON * np.linalg.norm(normal):
        return Advice.TURN
    return None
