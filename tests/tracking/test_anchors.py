import math

import numpy as np
import pytest

from handmorra.tracking.networks import ANCHOR_NUMBERS, CENTRES, DETECTOR_SIZE, decode


def outputs(*palms):
    """Each palm, of 40 pixels and pointing right, is (x, y, logit). Anchors near it all fire."""
    numbers, logits = np.zeros((len(CENTRES), ANCHOR_NUMBERS)), np.full(len(CENTRES), -9.0)
    for x, y, logit in palms:
        near = np.linalg.norm(CENTRES - (x, y), axis=1) < 15
        numbers[near, :2], numbers[near, 2:4], numbers[near, 8] = (x, y) - CENTRES[near], 40, 30
        logits[near] = logit
    return numbers.ravel(), logits


def test_each_palm_is_proposed_once_with_its_square_towards_the_fingers():
    likelier, other = decode(*outputs((50, 60, 0), (130, 100, 2)))
    assert (likelier.score, other.score) == pytest.approx((0.88, 0.5), abs=0.01)
    square = likelier.region
    assert np.array([square.x, square.y, square.side]) * DETECTOR_SIZE == pytest.approx(
        (150, 100, 104)
    )
    assert square.turn == pytest.approx(math.pi / 2)


def test_no_palm_no_proposal():
    assert decode(*outputs()) == []
