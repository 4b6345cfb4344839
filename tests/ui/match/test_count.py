import pytest

from handmorra.ui.match.count import Countdown, counted_beat
from handmorra.ui.match.table import CountSounds


class Ear:
    def __init__(self):
        self.now, self.heard = 0, []

    def play(self, name, listening):
        self.heard.append((name, round(self.now, 1)))


def listen(period, verdict_lag, seconds):
    """A beat every `period`, whose verdict comes `verdict_lag` after it."""
    ear, due = Ear(), period
    metronome = CountSounds(ear)
    for frame in range(seconds * 60):
        ear.now = frame / 60 + 0.001
        due += period * (ear.now >= due + verdict_lag)
        metronome.follow(ear.now, counted_beat(due, ear.now, period), Countdown.of(period, False))
    return ear.heard


@pytest.mark.parametrize("verdict_lag", [-0.2, 0.1, 0.8])
def test_a_fast_beat_is_steady_whenever_the_verdict_comes(verdict_lag):
    assert listen(1, verdict_lag, 5) == [("beat", t) for t in (1, 2, 3, 4)]


def test_a_slow_beat_is_counted_down():
    assert listen(3, 0.1, 4) == [("tick", 1.5), ("tick", 2), ("tick", 2.5), ("beat", 3)]


def test_a_fast_beat_is_counted_in_at_its_own_pace():
    assert [Countdown.of(0.75, True).number(until) for until in (3, 2.2, 1.4, 0.1, 0)] == [
        None,
        3,
        2,
        1,
        0,
    ]
