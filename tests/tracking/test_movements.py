import numpy as np
import pytest

from handmorra.tracking.movements import MovementFinder
from tests.support.room import HEIGHT, exposed, room


def found(scene, frames=6, fps=10):
    finder = MovementFinder()
    return [finder.find(exposed(scene, n / fps, 1 / fps, n), n / fps) for n in range(frames)][1:]


@pytest.mark.parametrize("speed", [-1.0, 1.0])
def test_a_blurred_arm_is_found_with_its_way(speed):
    for (movement,) in found(lambda t: room((0.4, 0.5 + speed * (t - 0.25)))):
        assert movement.is_stroke
        assert movement.fall * speed > 0
        assert movement.right < 0.75


def test_two_arms_are_two_movements():
    for movements in found(lambda t: room((0.25, 0.2 + t), (0.75, 0.8 - t))):
        left, right = sorted(movements, key=lambda it: it.left)
        assert left.fall > 0 > right.fall


@pytest.mark.parametrize("bands", [0, 3])
def test_flickering_light_is_no_movement(bands):
    rows = np.linspace(0, bands * 2 * np.pi, HEIGHT)[:, None, None]
    assert not any(found(lambda t: room((0.4, 0.5)) * (0.7 + 0.3 * np.sin(rows + 17 * t))))


@pytest.mark.parametrize("shape", [(8, 8), (8, 2000), (2000, 8)])
def test_any_shape_of_picture_will_do(shape):
    finder, chance = MovementFinder(), np.random.default_rng(0)
    for t in (0.0, 0.1, 0.2):
        movements = finder.find(chance.integers(0, 256, (*shape, 3), np.uint8), t)
        assert all(0 <= it.top < it.bottom <= 1 for it in movements)
