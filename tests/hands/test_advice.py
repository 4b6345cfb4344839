import pytest

from handmorra.hands.advice import advise
from handmorra.reasons import Advice
from tests.support.hands import posed


@pytest.mark.parametrize(
    ("pose", "light", "advice"),
    [
        (None, None, None),
        (None, 0.5, None),
        (None, 0.15, Advice.MORE_LIGHT),
        ({}, 0.5, None),
        ({}, 0.15, None),
        ({"yaw": 180}, None, None),
        ({"yaw": 90}, 0.03, Advice.MORE_LIGHT),
        ({"yaw": 90}, 0.5, Advice.TURN),
        ({"size": 0.04}, 0.5, Advice.COME_CLOSER),
        ({"size": 0.8}, 0.5, Advice.MOVE_BACK),
        ({"at": (0.5, 0.05)}, 0.5, Advice.MOVE_IN),
    ],
)
def test_advice(pose, light, advice):
    assert advise(None if pose is None else posed("paper", **pose), light) == advice
