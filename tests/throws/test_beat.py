import math
import random
from dataclasses import replace

import pytest

from handmorra.games import load_game
from handmorra.reasons import Cause, worded
from handmorra.throws.reader import make_trigger
from handmorra.throws.trigger import Sight
from handmorra.throws.window import RELAXED, STRICT
from tests.support.arm import Lens, State, Style, bobbed, film, pumped, reading_of, shown, spliced
from tests.support.throwing import referee, words

WELL, MORRA, MORRA3 = map(load_game, ("well", "morra", "morra3"))


def play(*scripts, game=WELL, period=3.0, until=4.0, **lens):
    frames = film(game, *scripts, until=until, lens=Lens(**lens))
    return referee(make_trigger("beat", game), frames, period, period, len(scripts))


@pytest.mark.parametrize("fps", [7, 15, 60])
@pytest.mark.parametrize("offset", [-0.3, 0.0, 0.3])
@pytest.mark.parametrize("sign", WELL.signs)
def test_a_throw_may_be_early_or_late_at_any_frame_rate(sign, offset, fps):
    assert words(play(pumped(sign, 3 + offset), fps=fps)) == [sign]


@pytest.mark.parametrize("offset", [-0.25, 0.0, 0.25])
def test_a_sign_that_opens_is_called_at_once(offset):
    (call,) = play(pumped("scissors", 3 + offset))
    assert 0 < call.t - (3 + offset) <= 0.15


@pytest.mark.parametrize("sign", ["stone", "paper"])
@pytest.mark.parametrize("offset", [0.5, 0.55, 0.6, 0.8, 1.1])
@pytest.mark.parametrize("lens", [{}, {"turn": math.pi}, {"ceiling": 1.0}], ids=str)
def test_a_fist_that_is_still_pumping_is_not_a_stone(sign, offset, lens):
    assert words(play(pumped(sign, 3 + offset), until=5, **lens)) == ["too late"]


@pytest.mark.parametrize("forming", [0.0, 0.15, 0.3])
@pytest.mark.parametrize("sign", ["paper", "well"])
def test_a_waiting_fist_that_opens_in_time_is_the_later_sign(sign, forming):
    assert words(play(shown((0, "stone"), (3.25, sign), forming=forming))) == [sign]


@pytest.mark.parametrize("fps", [15, 30])
@pytest.mark.parametrize("late", [-0.3, 0.0, 0.35, 0.45, 0.55, 0.7])
@pytest.mark.parametrize(
    ("game", "fist", "sign"),
    [(WELL, "stone", "well"), (MORRA, "0", "4"), (load_game("lizard-spock"), "rock", "paper")],
)
def test_a_still_fist_that_opens_late_is_its_sign_and_is_timed(game, fist, sign, late, fps):
    (call,) = play(shown((0, fist), (3 + late, sign), forming=0.15), game=game, fps=fps, until=4.5)
    assert call.words == (sign,)
    assert call.verdict[0].timing == pytest.approx(late, abs=0.15)


def test_a_fist_that_is_still_opening_when_its_time_is_up_is_too_late():
    script = shown((0, "stone"), (4.0, "paper"), forming=0.5)
    assert words(play(script, until=4.5)) == ["too late"]


def test_a_source_that_ends_as_a_fist_opens_gives_no_stone():
    script = shown((0, "stone"), (3.55, "paper"), forming=0.15)
    assert words(play(script, until=3.47)) == ["too late"]


@pytest.mark.parametrize("fps", [10, 15, 30])
@pytest.mark.parametrize("forming", [0.0, 0.15])
@pytest.mark.parametrize("late", [0.2, 0.35, 0.45, 0.55])
@pytest.mark.parametrize("kept", [0.3, 0.7])
def test_a_count_that_opens_late_is_no_zero_and_leaves_the_next_beat_alone(
    late, forming, kept, fps
):
    formed = 2 + late + forming
    steps = [(0, "0"), (1, "4"), (1.35, "0"), (formed, "2"), (formed + kept, "0"), (3.15, "5")]
    script = shown(*steps[:4], *steps[4 + (formed + kept > 3) :], forming=forming)
    calls = play(script, game=MORRA, period=1.0, until=3.5, fps=fps)
    assert words(calls) in (["4", "2", "5"], ["4", "too late", "5"])
    assert late > 0.3 or words(calls)[1] == "2"


@pytest.mark.parametrize("tolerance", [STRICT, RELAXED])
def test_the_fist_that_closes_after_a_late_count_is_no_zero(tolerance):
    script = shown((0, "0"), (1.55, "2"), (1.9, "0"), forming=0.1)
    frames = film(MORRA, script, until=2.9, lens=Lens())
    calls = referee(make_trigger("beat", MORRA, tolerance), frames, 1.0, 1.0, 1)
    assert words(calls)[:2] == ["too late", "no throw"]


def test_a_count_that_opens_early_leaves_the_zero_before_it_alone():
    script = shown((0, "4"), (0.45, "0"), (1.87, "3"), forming=0.15)
    assert words(play(script, game=MORRA, period=1.0, until=2.4)) == ["0", "3"]


def test_a_pumped_zero_is_not_kept_waiting_at_speed():
    (call,) = play(bobbed(shown((0, "0")), 1.0), game=MORRA, period=1.0, until=1.8)
    assert call.words == ("0",)
    assert call.t <= 1.45


def test_a_punctual_player_who_opens_late_once_gets_no_zero():
    steps = [step for beat in range(1, 13) for step in ((beat, "3"), (beat + 0.35, "0"))]
    script = shown((0, "0"), *steps, (13.4, "2"), forming=0.1)
    assert words(play(script, game=MORRA, period=1.0, until=13.65, fps=15))[-1] == "2"


@pytest.mark.parametrize(("game", "fist"), [(WELL, "stone"), (MORRA, "0")])
def test_a_resting_fist_is_no_throw_and_is_told_to_pump(game, fist):
    calls = play(shown((0, fist)), game=game, until=16, fps=15, noise=0.04, misreads=0.3, loss=0.3)
    assert [call.verdict[0].cause for call in calls] == [Cause.NOT_THROWN] * 5
    assert "pump" in worded(calls[0].verdict[0])


@pytest.mark.parametrize(
    "script",
    [shown((2.5, "stone")), shown((0, "paper"), (2, "stone")), bobbed(shown((0, "stone")), 3.0)],
    ids=["arrived", "closed", "pumped"],
)
def test_a_fist_that_has_moved_is_a_stone_once(script):
    assert words(play(script, until=7)) == ["stone", "no throw"]


def series(*lates, period=3.0, held=0.6, pumps=()):
    """A throw a beat, from a fist: paper so many seconds late, or a pumped stone for None."""
    steps = [(0, "stone")]
    for beat, late in enumerate(lates, 1):
        if late is not None:
            steps += [(beat * period + late, "paper"), (beat * period + late + held, "stone")]
    stones = [beat * period for beat, late in enumerate(lates, 1) if late is None]
    return play(
        bobbed(shown(*steps, forming=0.1), *stones, *pumps),
        period=period,
        until=(len(lates) + 0.6) * period,
        fps=20,
    )


def waits(calls):
    return [round(call.t - 3 * beat, 2) for beat, call in enumerate(calls, 1)]


def test_ten_punctual_throws_with_stones_among_them_earn_quick_stones():
    calls = series(*[0.1, None, -0.1] * 3, None, None)
    assert words(calls)[-2:] == ["stone", "stone"]
    assert waits(calls)[-2:] == [0.7, 0.3]


def test_one_late_throw_ends_the_quick_stones():
    assert waits(series(*[0.0] * 10, None, 0.33, None))[-3::2] == [0.3, 0.7]


def test_a_quick_stone_that_opens_after_all_is_the_last():
    assert words(series(*[0.0] * 10, 0.55, 0.55, pumps=(33, 36)))[-2:] == ["stone", "paper"]


def test_the_window_follows_a_player_who_falls_further_behind():
    assert words(series(0.95)) == ["no throw"]
    assert words(series(0.5, 0.55, 0.6, 0.95, 0.0, -0.3)) == ["paper"] * 6


def test_the_window_follows_a_player_who_is_always_early():
    assert words(series(*[-0.55] * 5, held=0.3)) == ["too early"] * 3 + ["paper"] * 2


def test_pumps_that_are_always_too_late_come_to_count():
    parts = [(3 * beat - 1.5, pumped("paper", 3 * beat + 0.5)) for beat in range(1, 6)]
    assert words(play(spliced(*parts), until=16.5)) == ["too late"] * 3 + ["paper"] * 2


def test_a_sign_that_was_only_held_up_has_no_timing():
    calls = play(shown((0, "paper")), until=7) + play(shown((1, "stone")))
    assert [call.verdict[0].timing for call in calls] == [None] * 3


def test_a_fist_cannot_wait_to_see_that_its_rival_holds_a_stone():
    late = shown((0, "stone"), (3.55, "paper"), forming=0.1)
    assert play(shown((1, "stone")), late, until=4.5)[0].words == ("stone", "too late")
    assert play(late, late, until=4.5)[0].words == ("paper", "paper")


@pytest.mark.parametrize("sign", ["paper", "scissors", "well"])
def test_any_other_still_sign_is_a_throw_on_every_beat(sign):
    calls = play(shown((0, sign)), period=1.2, until=4.2)
    assert words(calls) == [sign] * 3
    assert [call.t - 0.3 for call in calls] == pytest.approx([1.2, 2.4, 3.6], abs=0.04)


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ([], "no hand in view"),
        ([(0, "stone"), (1.5, None)], "no hand in view"),
        ([(2.1, "paper"), (2.6, None)], "too early"),
        ([(0, "none")], "unclear shape"),
        ([(0, "stone"), (2.9, "none"), (3.2, "stone")], "unclear shape"),
        ([(0, "stone"), (3.0, "paper"), (3.09, "stone")], "unclear shape"),
        ([(0, "stone"), (3.0, "paper"), (3.15, "stone")], "paper"),
        ([(0, "stone"), (2.3, "paper"), (3.1, "stone")], "paper"),
        ([(0, "stone"), (2.3, "paper"), (3.2, "scissors")], "scissors"),
        ([(0, "paper"), (2.8, "stone")], "stone"),
        ([(0, "none"), (3.2, "stone")], "stone"),
        ([(1, "stone"), (3.1, None)], "stone"),
    ],
)
def test_what_a_hand_around_the_beat_comes_to(steps, expected):
    assert words(play(shown(*steps))) == [expected]


def test_a_missing_hand_is_told_from_an_unclear_one():
    (absent,), (unclear,) = play(shown()), play(shown((0, "none")))
    assert (absent.t, absent.verdict[0].cause) == (3.3, Cause.NO_HAND)
    assert worded(unclear.verdict[0]) == "unclear shape: show paper, scissors, stone or well"


@pytest.mark.parametrize("count", "045")
def test_an_illegal_count_is_named(count):
    (call,) = play(pumped(count, 3.0, fist="0"), game=MORRA3)
    assert worded(call.verdict[0]) == f"illegal count: show 1, 2 or 3 fingers, not {count}"


@pytest.mark.parametrize("start", [2.3, 2.5, 2.7, 2.85, 3.0])
@pytest.mark.parametrize("sign", ["stone", "scissors"])
def test_a_throw_is_found_through_a_gap(sign, start):
    assert words(play(pumped(sign, 3.0), gap=(start, start + 0.4))) == [sign]


@pytest.mark.parametrize("frame", range(86, 101, 2))
def test_one_misread_frame_changes_nothing(frame):
    frames = film(WELL, shown((1, "stone")), until=4)
    frames[frame] = frames[frame][0], film(WELL, shown((0, "paper")), until=0)[0][1]
    assert words(referee(make_trigger("beat", WELL), frames)) == ["stone"]


def test_a_waiting_fist_that_is_misread_for_a_while_does_not_spend_the_beat():
    frames = [
        (t, [Sight(sight.hand, reading_of(WELL, "well")) if 2.65 < t < 2.98 else sight])
        for t, (sight,) in film(WELL, shown((0, "stone"), (3.1, "paper")), until=4)
    ]
    assert words(referee(make_trigger("beat", WELL), frames)) == ["paper"]


@pytest.mark.parametrize("tempo", [20, 60, 85, 100])
@pytest.mark.parametrize("fps", [15, 30])
def test_morra_reads_each_number_and_never_the_way_back(tempo, fps):
    chance, period = random.Random(tempo), 60 / tempo
    counts, steps = "5503301120044", [(0, "0")]
    for beat, count in enumerate(counts, 1):
        formed = beat * period + chance.uniform(-0.1, 0.1)
        steps += [(formed, count), (formed + max(0.35, 0.4 * period), "0")]
    script, until = shown(*steps, forming=0.12), (len(counts) + 0.6) * period
    zeros = [beat * period for beat, count in enumerate(counts, 1) if count == "0"]
    calls = play(bobbed(script, *zeros), game=MORRA, period=period, until=until, fps=fps)
    assert "".join(words(calls)) == counts


@pytest.mark.parametrize("offset", [-0.1, 0.15])
def test_a_lingering_number_gives_way_to_a_new_one(offset):
    period, counts = 60 / 85, "52403315"
    steps = [(beat * period + offset, count) for beat, count in enumerate(counts, 1)]
    calls = play(shown(*steps, forming=0.12), game=MORRA, period=period, until=8.6 * period)
    assert "".join(words(calls)) == counts


@pytest.mark.parametrize("tempo", [20, 60, 100])
@pytest.mark.parametrize("lead", [0.5, 0.1, 0.0, -0.05])
def test_stills_spliced_with_hard_cuts(tempo, lead):
    chance, period = random.Random(tempo), 60 / tempo
    signs = ["paper", "stone", "stone", "well", "scissors", "scissors", "stone", "paper", "well"]

    def still(sign):
        at = chance.uniform(0.2, 0.8), chance.uniform(0.2, 0.8)
        return shown((0, sign), at=at, palm=chance.uniform(0.08, 0.4))

    parts = [((beat - lead) * period, still(sign)) for beat, sign in enumerate(signs, 1)]
    assert words(play(spliced(*parts), period=period, until=9.5 * period, fps=15)) == signs


@pytest.mark.parametrize("until", [2.97, 3.0, 3.1, 3.25])
@pytest.mark.parametrize("sign", WELL.signs)
def test_a_source_that_ends_on_the_beat_gives_its_throw(sign, until):
    assert words(play(shown((1, sign)), until=until)) == [sign]
    assert words(play(pumped(sign, 2.92), until=until)) == [sign]


def test_a_source_that_ends_short_of_the_beat_gives_nothing():
    assert play(shown((1, "paper")), until=2.75) == []


def test_a_source_that_ends_in_mid_pump_gives_no_stone():
    assert words(play(pumped("paper", 3.3), until=3.05)) == ["too late"]


def test_ticks_alone_end_a_try():
    ticks = [(step / 20, None) for step in range(80)]
    (call,) = referee(make_trigger("beat", WELL), ticks)
    assert call.words == ("no hand in view",)
    assert 3.3 < call.t <= 3.75


@pytest.mark.parametrize(
    ("left", "right", "expected"),
    [
        (("paper", 2.9), ("scissors", 3.05), ("paper", "scissors")),
        (("paper", 2.9), ("stone", 3.05), ("paper", "stone")),
        (("paper", 2.9), ("scissors", 3.15), ("paper", "too late")),
        (("stone", 3.2), ("well", 2.9), ("too late", "well")),
        (("paper", 2.0), ("scissors", 3.25), ("paper", "scissors")),
        (("stone", 2.8), ("well", 0.0), ("stone", "well")),
        (("paper", 3.0), (None, 0.0), ("paper", "no hand in view")),
    ],
)
def test_two_people_must_throw_together_unless_one_holds_still(left, right, expected):
    style = replace(Style(), holds=9.0)
    scripts = [pumped(sign, lands, style) if sign else shown() for sign, lands in (left, right)]
    assert [call.words for call in play(*scripts)] == [expected]


def test_a_stone_that_blurs_as_it_is_taken_away_is_still_a_stone():
    def leaving(t):
        return State("paper" if t > 3.55 else "stone", lift=25 * (t - 3.45)) if t < 3.66 else None

    assert words(play(spliced((0, pumped("stone", 3.0)), (3.45, leaving)), until=4.5)) == ["stone"]


def test_a_relaxed_beat_is_wider():
    frames = film(WELL, pumped("paper", 3.55), until=5)
    assert words(referee(make_trigger("beat", WELL, RELAXED), frames)) == ["paper"]


def test_a_still_hand_that_answers_its_rival_is_behind():
    answer = shown((0, "stone"), (3.2, "scissors"))
    (call,) = play(answer, pumped("paper", 2.9))
    assert worded(call.verdict[0]) == "too late: throw together with your rival"


def test_a_hand_that_the_tracker_lost_is_not_behind():
    lost = spliced((0, pumped("well", 3.0)), (2.85, shown()), (3.25, pumped("well", 3.0)))
    assert [call.words for call in play(pumped("paper", 2.9), lost)] == [("paper", "well")]


def test_a_fist_that_only_closed_makes_no_rival_late_in_morra():
    closing = shown((0, "5"), (0.75, "0"), forming=0.1)
    opening = shown((0, "0"), (1.1, "3"), forming=0.1)
    assert play(closing, opening, game=MORRA, period=1.0, until=1.5)[0].words == ("0", "3")


def test_the_last_throw_taken_away_on_the_next_beat_is_not_thrown_again():
    calls = play(shown((0.9, "paper"), (2.1, None)), period=1.0, until=2.7)
    assert words(calls) == ["paper", "no hand in view"]


def test_a_fist_that_is_in_view_only_around_each_beat_is_a_stone():
    def script(t):
        beat = round(t / 2)
        return State("stone", lift=beat % 2) if beat and abs(t - 2 * beat) < 0.6 else None

    assert words(play(script, period=2.0, until=11, fps=15)) == ["stone"] * 5
