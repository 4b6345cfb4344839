"""What the referee may count on from every trigger."""

import gc
import random
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from handmorra.games import GAME_NAMES, load_game
from handmorra.hands.classify.reader import CLEAR
from handmorra.hands.hand import Hand
from handmorra.reasons import worded
from handmorra.referee.setup import TRIGGER_NAMES
from handmorra.throws.reader import make_trigger
from handmorra.throws.sample import FISTS
from handmorra.throws.trigger import Sight, Throw
from tests.support.arm import Lens, State, Style, film, hand_in, pumped, reading_of, shown
from tests.support.throwing import referee, words

WELL = load_game("well")
pytestmark = pytest.mark.parametrize("name", TRIGGER_NAMES)


def throw_of(sign, fist="stone"):
    """Pumps, with no waiting fist before them that `hold` would take for a stone."""
    script = pumped(sign, 3.0, fist=fist)
    return lambda t: script(t) if t >= 1.4 else None


def throws(calls):
    return [one.sign for call in calls for one in call.verdict if isinstance(one, Throw)]


@pytest.mark.parametrize("game", [load_game(name) for name in GAME_NAMES], ids=GAME_NAMES)
def test_each_sign_is_thrown_once(name, game):
    for sign in game.signs:
        script = throw_of(sign, "0" if game.calling else "stone")
        (call,) = referee(make_trigger(name, game), film(game, script, until=4, lens=Lens(fps=20)))
        (throw,) = call.verdict
        assert throw.sign == sign
        assert throw.confidence >= CLEAR
        assert throw.formed == pytest.approx(3.0, abs=0.15)
        assert throw.formed < call.t <= throw.formed + (0.8 if sign in FISTS else 0.5)


def test_two_people_get_a_throw_each_in_order(name):
    frames = film(WELL, throw_of("well"), throw_of("stone"), until=4)
    calls = referee(make_trigger(name, WELL), frames, people=2)
    assert [call.words for call in calls] == [("well", "stone")]


@pytest.mark.parametrize(("sign", "confidence"), [("none", 0.97), ("paper", CLEAR - 0.02)])
def test_an_unclear_hand_is_never_played(name, sign, confidence):
    frames = [
        (t, [sight and Sight(sight.hand, reading_of(WELL, sign, confidence))])
        for t, (sight,) in film(WELL, throw_of("paper"), until=4)
    ]
    assert throws(referee(make_trigger(name, WELL), frames)) == []


@pytest.mark.parametrize("fps", [12, 30, 60])
def test_a_phantom_of_two_frames_is_no_throw(name, fps):
    phantom = shown((3.0, "paper"), (3.0 + 1.5 / fps, None))
    frames = film(WELL, phantom, until=4, lens=Lens(fps=fps))
    assert words(referee(make_trigger(name, WELL), frames)) in ([], ["no hand in view"])


def test_nothing_happens_unless_a_try_is_open(name):
    trigger, frames = make_trigger(name, WELL), film(WELL, throw_of("paper"), until=4)
    assert [trigger.step(t - 4, sights) for t, sights in frames] == [None] * len(frames)
    assert (trigger.close(0.0), trigger.is_throwing, trigger.progress) == (None, False, 0.0)
    trigger.open(0.0, [0], 3.0, 3.0)
    again = [(t + 4, sights) for t, sights in film(WELL, throw_of("scissors"), until=4)]
    assert sum(trigger.step(*frame) is not None for frame in frames + again) == 1
    assert (trigger.close(8.0), trigger.is_throwing, trigger.progress) == (None, False, 0.0)


def test_no_frame_from_before_the_opening_counts(name):
    trigger = make_trigger(name, WELL)
    trigger.open(0.0, [0], 30.0, 3.0)
    verdicts = []
    for t, sights in film(WELL, throw_of("paper"), until=4):
        if t <= 3.2:
            trigger.open(t + 0.001, [0], 3.0, 3.0)
        verdicts += trigger.step(t + 0.002, sights if t < 3.25 else [None]) or ()
    assert not any(isinstance(one, Throw) for one in verdicts)


def test_progress_rises_and_the_hand_is_locked_before_the_verdict(name):
    trigger = make_trigger(name, WELL)
    trigger.open(0.0, [0], 3.0, 3.0)
    states = []
    for frame in film(WELL, throw_of("paper"), until=4):
        if trigger.step(*frame):
            break
        states.append((trigger.is_throwing, trigger.progress))
    assert states[0] == (False, 0.0)
    assert states[-1][0]
    assert states[-1][1] > 0.8 or name == "beat"
    assert all(0 <= progress <= 1 for _, progress in states)


def test_a_source_that_ends_early_gives_nothing(name):
    assert referee(make_trigger(name, WELL), film(WELL, throw_of("paper"), until=2.3)) == []


@settings(max_examples=15)
@given(seed=st.integers(0, 10**6))
def test_ticks_between_frames_change_no_verdict(name, seed):
    chance = random.Random(seed)
    script = pumped(chance.choice(WELL.signs), chance.uniform(2.4, 3.7), Style.drawn(chance))
    lens = Lens.drawn(chance, fps=chance.choice([5, 7, 15]))
    frames = film(WELL, script, until=5, lens=lens, seed=seed)
    ticks = [(chance.uniform(0, frames[-1][0]), None) for _ in range(200)]
    mixed = sorted(frames + ticks, key=lambda frame: frame[0])
    plain, ticked = (referee(make_trigger(name, WELL), some) for some in (frames, mixed))
    assert [call.verdict for call in ticked] == [call.verdict for call in plain]


SIGHTS = [
    None,
    Sight(Hand.from_landmarks([[0] * 3] * 21, [[0] * 3] * 21, 0.5, 1), reading_of(WELL, "stone")),
    *(
        Sight(hand_in(State(sign, lift, palm=palm)), reading_of(WELL, sign))
        for sign in ("stone", "paper", "none")
        for lift, palm in ((0, 0.15), (3, 0.15), (0, 5.0))
    ),
]
STEPS = st.tuples(
    st.sampled_from([0.0, 0.001, 0.03, 0.14, 0.5, 100.0]),
    st.none() | st.tuples(*[st.sampled_from(SIGHTS)] * 2),
    st.integers(1, 6),
)


@given(steps=st.lists(STEPS, max_size=25), people=st.integers(1, 2))
def test_any_frames_give_whole_and_legal_verdicts(name, steps, people):
    frames, t = [], 0.0
    for wait, sights, repeats in steps:
        for _ in range(repeats):
            t += wait
            frames.append((t, sights and sights[:people]))
    for call in referee(make_trigger(name, WELL), frames, 0.6, 0.6, people):
        assert len(call.verdict) == people
        for one in call.verdict:
            if isinstance(one, Throw):
                assert one.sign in WELL.signs
                assert 0 <= one.formed <= call.t
            else:
                assert worded(one).islower()


def test_memory_stays_bounded(name):
    trigger = make_trigger(name, WELL)
    trigger.open(0.0, [0], 1e6, 3.0)
    lifts = [Sight(hand_in(State("none", lift)), reading_of(WELL, "none")) for lift in (0, 1, 2, 1)]
    tracemalloc.start()
    used = []
    for frame in range(601):
        trigger.step(frame / 10, [lifts[frame % 4]])
        if frame % 300 == 0:
            gc.collect()  # This also empties the free lists, which count as memory in use.
            used.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    assert used[2] - used[1] < 10_000
