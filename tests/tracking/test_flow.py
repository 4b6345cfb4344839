import cv2
import numpy as np
import pytest

from handmorra.hands.hand import FINGERS
from handmorra.tracking.regions import Detection
from handmorra.tracking.track import Keyframe
from tests.support.hands import posed

PAPER = posed("paper", size=0.4)
POINTS = PAPER.points * 480


def drawn(points):
    pixels = np.full((480, 640, 3), 40, np.uint8)
    for finger in FINGERS:
        joints = points[[0, *finger], :2].round().astype(np.int32)
        cv2.polylines(pixels, [joints], False, (160, 160, 160), 22)
        for joint in joints.tolist():
            cv2.circle(pixels, joint, 9, (220, 220, 220), -1)
    return cv2.GaussianBlur(pixels, (0, 0), 3)


def carried_to(points):
    return Keyframe(drawn(POINTS), Detection(POINTS, PAPER.world, 1, 1)).carry(drawn(points))


def test_a_trembling_hand_is_carried_along():
    moved = np.add(POINTS, (5, -3, 0))
    assert carried_to(moved).points == pytest.approx(moved, abs=1)


def test_a_hand_that_goes_far_or_bends_a_finger_is_not():
    bent = POINTS.copy()
    bent[7:9] = bent[6]
    assert carried_to(bent) is None
    assert carried_to(np.add(POINTS, (0, 60, 0))) is None
