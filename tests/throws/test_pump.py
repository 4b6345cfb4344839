import math
import random
from dataclasses import replace

import pytest

from handmorra.games import load_game
from handmorra.reasons import worded
from handmorra.throws.reader import make_trigger
from handmorra.throws.window import RELAXED
from tests.support.arm import Lens, State, Style, film, pumped, shown, spliced
from tests.support.throwing import referee, words

WELL = load_game("well")


def play(*scripts, until=5.0, **lens):
    frames = film(WELL, *scripts, until=until, lens=Lens(**{"fps": 20, **lens}))
    return referee(make_trigger("pump", WELL), frames, people=len(scripts))


@pytest.mark.parametrize("sign", ["stone", "scissors"])
@pytest.mark.parametrize(
    ("style", "lens"),
    [
        (Style(pace=0.35), {}),
        (Style(pace=1.1, holds=1.2), {}),
        (Style(starts_high=True), {"fps": 7}),
        (Style(height=0.7, holds=1.2), {}),
        (Style(rebound=0.35, holds=1.0), {}),
        (Style(roundness=1.0), {"turn": math.pi}),
        (Style(), {"turn": math.pi / 2}),
        (Style(height=3.5, holds=1.2), {"is_head_on": True}),
        (Style(), {"ceiling": 0.8}),
        (Style(starts_high=True), {"ceiling": 0.8, "fps": 10}),
        (Style(), {"gap": (2.75, 3.15)}),
        (Style(starts_high=True), {"gap": (2.4, 2.8)}),
    ],
)
def test_the_third_downstroke_is_the_throw(sign, style, lens):
    (call,) = play(pumped(sign, 3.5, style), **lens)
    assert call.words == (sign,)
    assert call.t > 3.45


def test_a_sign_is_called_soon_after_it_lands():
    (paper,), (stone,) = play(pumped("paper", 3.0), fps=30), play(pumped("stone", 3.0), fps=30)
    assert paper.t - 3.0 <= 0.15
    assert stone.t - 3.0 <= 0.2


def test_a_fourth_pump_is_waited_for():
    assert words(play(pumped("paper", 3.5, pumps=4))) == ["paper"]


@pytest.mark.parametrize("starts_high", [False, True])
def test_two_pumps_are_not_enough(starts_high):
    style = Style(starts_high=starts_high)
    (call,) = play(pumped("paper", 3.0, style, pumps=2))
    assert worded(call.verdict[0]) == "too early: throw on the third downstroke"


def test_a_fist_that_stops_after_two_pumps_is_told_so():
    assert words(play(pumped("stone", 3.0, Style(holds=9), pumps=2))) == ["too early"]


def test_pumps_that_end_in_the_air_are_not_passed_over_in_silence():
    throw = pumped("paper", 3.0)
    assert words(play(lambda t: throw(min(t, 2.72)))) == ["unclear shape"]


def test_an_open_hand_that_waves_throws_nothing():
    assert play(pumped("paper", 3.0, pumps=5, fist="paper")) == []


def test_a_fist_that_pauses_at_the_top_has_not_landed():
    throw = pumped("paper", 3.0)
    assert words(play(lambda t: throw(min(t, max(2.72, t - 0.6))))) == ["paper"]


def test_strokes_with_long_pauses_do_not_add_up():
    strokes = [(1.8 * k, pumped("stone", 1.8 * k + 0.6, Style(holds=9), pumps=1)) for k in range(4)]
    assert play(spliced(*strokes), until=7) == []


@pytest.mark.parametrize("fps", [7, 30])
def test_a_still_fist_that_the_tracker_keeps_losing_is_not_pumping(fps):
    chance = random.Random(fps)
    is_seen = [chance.random() < 0.6 for _ in range(100)]
    assert play(lambda t: State("stone") if is_seen[int(t * 5)] else None, until=19, fps=fps) == []


def test_throws_follow_one_another():
    signs = ["paper", "paper", "stone", "stone", "well", "scissors"]
    style = replace(Style(), holds=9.0)
    parts = [(2.2 * k, pumped(sign, 2.2 * k + 1.7, style)) for k, sign in enumerate(signs)]
    assert words(play(spliced(*parts), until=14)) == signs


def test_what_lands_must_be_clear_and_in_view():
    assert words(play(pumped("none", 3.0))) == ["unclear shape"]
    assert words(play(pumped("paper", 3.0), gap=(2.9, 9.0))) == ["no hand in view"]


@pytest.mark.parametrize(("sign", "until"), [("paper", 3.05), ("stone", 3.1)])
def test_a_source_that_ends_just_after_the_landing_gives_its_throw(sign, until):
    assert words(play(pumped(sign, 3.0), until=until)) == [sign]


@pytest.mark.parametrize(
    ("rival", "expected"),
    [
        (pumped("stone", 3.12), "stone"),
        (pumped("scissors", 3.35), "too late"),
        (shown((0, "stone")), "too late"),
        (shown(), "no hand in view"),
    ],
)
def test_two_people_land_together(rival, expected):
    assert play(pumped("paper", 3.0), rival)[0].words == ("paper", expected)


@pytest.mark.parametrize("name", ["beat", "pump"])
@pytest.mark.parametrize("first", WELL.signs)
@pytest.mark.parametrize("second", WELL.signs)
def test_hands_that_land_a_moment_apart_are_together_whatever_they_show(name, first, second):
    chance = random.Random(first + second)
    pace = chance.uniform(0.4, 0.8)
    styles = (replace(Style.drawn(chance), pace=pace, holds=9) for _ in range(2))
    scripts = map(pumped, (first, second), (3.0, 3.15), styles)
    frames = film(WELL, *scripts, until=4.5, lens=Lens(fps=chance.choice([15, 30])))
    calls = referee(make_trigger(name, WELL), frames, people=2)
    assert [call.words for call in calls] == [(first, second)]


def test_a_rivals_throw_ends_the_wait_for_a_gently_pumped_stone():
    gentle = pumped("stone", 3.1, Style(pace=0.9, height=0.7, holds=9), pumps=2)
    assert play(pumped("paper", 3.0), gentle)[0].words == ("paper", "stone")


@pytest.mark.parametrize(("lag", "expected"), [(0.55, "scissors"), (0.9, "too late")])
def test_relaxed_friends_may_be_further_apart(lag, expected):
    scripts = pumped("paper", 3.0, Style(holds=9)), pumped("scissors", 3.0 + lag)
    calls = referee(make_trigger("pump", WELL, RELAXED), film(WELL, *scripts, until=5), people=2)
    assert [call.words for call in calls] == [("paper", expected)]


def test_a_hand_that_pumps_with_its_last_sign_still_open_throws_what_lands():
    style = Style(pace=0.7, roundness=1.0, holds=9.0)
    first, second = pumped("paper", 2.2, style), pumped("scissors", 5.0, style, fist="paper")
    assert words(play(spliced((0, first), (2.5, second)), until=6)) == ["paper", "scissors"]
