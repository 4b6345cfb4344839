from handmorra.reasons import Cause, Reason
from handmorra.referee.events import Void
from tests.support.match_scene import begin, until


def test_a_resting_fist_is_told_to_pump_and_then_to_move(window, hand_source):
    view = begin(window).view
    hand_source.signs = "stone"
    until(window, lambda: view.missed_beats)
    assert window.shows("Pump your fist")
    until(window, lambda: view.pause)
    assert window.shows("Move your hand to go on")


def test_slow_tracking_is_blamed_on_neither_friend(window, hand_source):
    view = begin(window, players=2, computers=0).view
    hand_source.signs = ("paper", "paper")
    until(window, lambda: not view.pause)
    view.apply(Void(1, 0, Reason(Cause.SLOW_TRACKING), seat=1))
    window.frames()
    assert window.shows("Turn on a light") and not window.shows("Player 2:")
