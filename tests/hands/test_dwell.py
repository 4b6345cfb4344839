import pytest

from handmorra.hands.dwell import Dwell


def done_at(frames, dwell=None):
    """The first tenth of a second at which a second's hold is done. `#` is held, `.` is not."""
    dwell = dwell or Dwell(1.0)
    return next((at for at, it in enumerate(frames) if dwell.update(at / 10, it == "#")), None)


@pytest.mark.parametrize(
    ("frames", "done"),
    [("#" * 10, None), ("#" * 11, 10), (".." + "#" * 12, 12), ("####.######", 10)],
)
def test_a_hold_takes_its_time_and_a_blink_is_forgiven(frames, done):
    assert done_at(frames) == done


def test_letting_go_starts_it_again():
    assert done_at("#####....." + "#" * 11) == 20


def test_what_was_already_held_must_first_be_let_go():
    dwell = Dwell(1.0)
    dwell.update(0, True)
    dwell.await_release()
    assert done_at("#" * 15 + "....." + "#" * 11, dwell) == 30
