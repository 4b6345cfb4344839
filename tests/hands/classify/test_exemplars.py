import numpy as np
import pytest

from handmorra.hands.classify.exemplars import ENOUGH, Descriptors, ExemplarPrior
from handmorra.hands.reading import NONE

NAMES = ("well", "stone", NONE)


def at(cosine, count=1):
    """Hands that have this cosine to those at 1."""
    return Descriptors(np.tile([cosine, (1 - cosine**2) ** 0.5], (count, 1)), np.zeros((count, 1)))


@pytest.mark.parametrize(
    ("cosine", "chances", "read"),
    [
        (0.85, (0.05, 0.95, 0), "well"),
        (0.85, (0.2, 0, 0.8), "well"),
        (0.85, (0.001, 0.999, 0), "stone"),
        (0.5, (0.2, 0, 0.8), NONE),
    ],
    ids=["a misread well", "an unclear well", "a plain fist", "a relaxed hand"],
)
def test_the_examples_of_one_sign_take_its_own_hands_and_no_others(cosine, chances, read):
    prior = ExemplarPrior(NAMES, {"well": at(1, ENOUGH)}, {}, {})
    swayed = prior.swayed(np.array([chances]), at(cosine), np.zeros((1, 5)))
    assert NAMES[swayed.argmax()] == read
