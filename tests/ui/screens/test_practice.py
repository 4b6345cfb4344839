import pytest

from handmorra.hands.calibrate.delay import usual_lateness
from handmorra.live.plan import Plan
from handmorra.storage.profiles import Profile, chosen_profile, list_profiles
from handmorra.ui.screens.practice import PracticeEnd, practise
from tests.support.matches import setup_for
from tests.support.slow_beat import throw_to_the_count
from tests.support.window import Driver


@pytest.fixture
def window():
    with Driver() as window:
        yield window


def begin(window, game="well", **changes):
    plan = Plan(setup=setup_for(game, **changes), profiles=(Profile("default"),))
    window.show(practise(window.app, plan))


def show(window, *signs):
    for sign in signs:
        window.hand_source.signs = sign
        window.wait(1.5, 0.125)


def test_the_practice_learns_the_delay_in_twenty_seconds_and_leaves_no_toast(window):
    began = window.t
    begin(window)
    show(window, "paper", "paper", "scissors", "stone", "well")
    assert window.shows("Now the beat")
    throw_to_the_count(window, "paper", late=0.25)
    assert window.result is PracticeEnd.PASSED and window.t - began < 20
    assert chosen_profile(None, print).delay == pytest.approx(0.3, abs=0.06)
    assert not window.app.toasts.waiting


def test_a_step_waits_for_the_player_and_may_be_skipped(window):
    begin(window)
    window.hand_source.signs = "paper"
    window.wait(20, 0.25)
    assert window.shows("Show scissors") and window.shows("Scissors cut paper")
    for _ in range(3):
        window.click("skip-step")
    window.wait(4.6)
    assert window.shows("No throw")
    window.click("skip-step")
    assert window.result is PracticeEnd.PARTLY_PASSED


@pytest.mark.parametrize(("control", "end"), [("skip", PracticeEnd.SKIPPED), ("back", None)])
def test_a_finger_can_skip_it_or_go_back(window, control, end):
    begin(window, players=2, computers=0)
    window.point(control)
    assert window.result is end


def test_friends_pass_each_step_together_and_no_delay_is_stored(window):
    begin(window, "rps", players=2, computers=0)
    assert window.hand_source.wanted == 2
    show(window, ("paper", None))
    assert window.shows("Show one hand each")
    show(window, ("paper", "stone"), ("paper", "stone"))
    assert window.shows("Show paper")
    show(window, *((sign, sign) for sign in ("paper", "scissors", "stone")))
    throw_to_the_count(window, "paper", "stone", seconds=8, step=0.25)
    assert window.result is window.PENDING
    throw_to_the_count(window, "paper", "paper", seconds=8)
    assert window.result is PracticeEnd.PASSED and list_profiles() == []
    assert window.hand_source.wanted == 1


def test_friends_at_morra_count_and_throw_with_no_lesson(window):
    begin(window, "morra", players=2, computers=0)
    show(window, ("5", "5"), ("0", "0"), ("2", "2"))
    throw_to_the_count(window, "5", "5")
    assert window.result is PracticeEnd.PASSED


@pytest.mark.parametrize(
    ("latenesses", "delay"),
    [((0.3, 0.4, 0.35), 0.35), ((0.1, -0.6, 0.15, 0.1), 0.1), ((0.5, -0.5, 0.0), None), ((), None)],
)
def test_the_delay_is_what_three_throws_agree_on(latenesses, delay):
    assert usual_lateness(latenesses) == delay
