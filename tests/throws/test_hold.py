import pytest

from handmorra.games import load_game
from handmorra.throws.reader import make_trigger
from handmorra.throws.trigger import Sight
from tests.support.arm import Lens, bobbed, film, reading_of, shown, spliced
from tests.support.throwing import referee, words

WELL, MORRA = load_game("well"), load_game("morra")


def play(*scripts, until=3.0, **lens):
    frames = film(WELL, *scripts, until=until, lens=Lens(**lens))
    return referee(make_trigger("hold", WELL), frames, people=len(scripts))


@pytest.mark.parametrize("fps", [7, 30, 60])
@pytest.mark.parametrize("sign", ["stone", "paper"])
def test_a_sign_is_thrown_once_after_four_tenths(sign, fps):
    (call,) = play(shown((1, sign)), fps=fps)
    assert call.words == (sign,)
    assert 1.4 <= call.t < 1.4 + 1 / fps


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ([(0, "paper"), (0.35, "scissors"), (0.7, None)], []),
        ([(0, "paper"), (1, "scissors"), (2, "paper")], ["paper", "scissors", "paper"]),
        ([(0, "paper"), (1, "none"), (1.2, "paper")], ["paper", "paper"]),
        ([(0, "paper"), (1, "stone"), (1.2, "paper")], ["paper", "paper"]),
        ([(0, "paper"), (1, None), (1.5, "paper")], ["paper", "paper"]),
        ([(0, "paper"), (1, None), (1.4, "paper")], ["paper"]),
        ([(0, "paper"), (0.1, None), (0.45, "paper"), (0.55, None)], []),
    ],
)
@pytest.mark.parametrize("fps", [10, 30])
def test_what_arms_the_next_throw(steps, expected, fps):
    assert words(play(shown(*steps), fps=fps)) == expected


@pytest.mark.parametrize("fps", [7, 30])
@pytest.mark.parametrize("flicker", ["none", "scissors", None])
@pytest.mark.parametrize("sign", ["stone", "paper"])
def test_one_flickering_frame_neither_resets_nor_arms(sign, flicker, fps):
    def flickering(at):
        return shown((0, sign), (at, flicker), (at + 1 / fps, sign))

    (call,) = play(flickering(0.2), fps=fps)
    assert call.t <= 0.43 + (2 / fps if flicker is None else 0)
    assert words(play(flickering(1.0), fps=fps)) == [sign]


@pytest.mark.parametrize(("belief", "seconds"), [(0.45, 0.4), (0.0, 0.25)])
def test_a_reading_that_wavers_is_not_thrown_again(belief, seconds):
    doubt = reading_of(WELL, "none", 1.0)
    doubt.belief.update(paper=belief, none=1 - belief)
    frames = [
        (t, [Sight(sight.hand, doubt) if t % 1 > 1 - seconds else sight])
        for t, (sight,) in film(WELL, shown((0, "paper")), until=3)
    ]
    assert words(referee(make_trigger("hold", WELL), frames)) == ["paper"]


def test_a_stone_is_thrown_again_only_by_pumping_it():
    assert words(play(shown((0, "stone")), until=20, fps=15, noise=0.04, misreads=1)) == ["stone"]
    assert words(play(bobbed(shown((0, "stone")), 2.0))) == ["stone"] * 2


@pytest.mark.parametrize(("pumps", "expected"), [((), "23"), ((3.0,), "203"), ((3.0, 4.0), "2003")])
def test_the_fist_between_counts_is_a_zero_only_if_it_is_pumped(pumps, expected):
    script = bobbed(shown((0, "0"), (1, "2"), (2, "0"), (5, "3"), (6, "0"), forming=0.15), *pumps)
    calls = referee(make_trigger("hold", MORRA), film(MORRA, script, until=7.5, lens=Lens(fps=15)))
    assert "".join(words(calls)) == expected


def test_a_stalled_camera_neither_completes_a_hold_nor_arms_one():
    frames = film(WELL, shown((0, "paper")), until=6)
    stalled = [(t, None if 0.05 < t < 2 or 3 < t < 5 else sights) for t, sights in frames]
    (call,) = referee(make_trigger("hold", WELL), stalled)
    assert 2.1 < call.t < 2.4


def test_stills_spliced_with_hard_cuts():
    stills = [("stone", 0.2, 0.1), ("paper", 0.8, 0.4), ("stone", 0.3, 0.3), ("well", 0.6, 0.1)]
    parts = [
        (0.5 * index, shown((0, sign), at=(x, x), palm=palm))
        for index, (sign, x, palm) in enumerate(stills)
    ]
    assert words(play(spliced(*parts))) == [sign for sign, _, _ in stills]


def test_two_people_hold_for_the_same_moment_and_either_arms_the_next():
    left = shown((0, "paper"), (0.5, "stone"))
    right = shown((0.3, "well"), (1.5, "scissors"), (2.2, None))
    calls = play(left, right)
    assert [call.words for call in calls] == [("stone", "well"), ("stone", "scissors")]
    assert [call.t for call in calls] == pytest.approx([0.9, 1.9], abs=0.04)


def test_whoever_stays_at_the_table_must_still_change():
    trigger = make_trigger("hold", WELL)
    pair = film(WELL, shown((0, "paper")), shown((0, "stone")), until=1)
    assert len(referee(trigger, pair, people=2)) == 1
    alone = film(WELL, shown((0, "paper"), (2, "well")), until=3)[31:]
    assert words(referee(trigger, alone)) == ["well"]
