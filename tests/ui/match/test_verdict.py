from handmorra.reasons import Cause, Reason
from handmorra.referee.events import Void
from tests.support.match_scene import begin


def test_a_resting_fist_is_told_to_pump_and_then_to_move(window, hand_source):
    view = begin(window).view
    hand_source.signs = "stone"
    window.until(lambda: view.missed_beats)
    assert window.shows("pump your fist")
    window.until(lambda: view.pause)
    assert window.shows("Move your hand to go on")


def test_slow_tracking_is_blamed_on_neither_friend(window, hand_source):
    view = begin(window, players=2, computers=0).view
    hand_source.signs = ("paper", "paper")
    window.until(lambda: not view.pause)
    view.apply(Void(1, 0, Reason(Cause.SLOW_TRACKING), seat=1))
    window.frames()
    assert window.shows("Turn on a light") and not window.shows("Player 2, again")
