"""The triggers, the playing hand and the reader together, on landmarks of real hands."""

import random
import statistics

import pytest

from handmorra.games import load_game
from handmorra.referee.events import Round, Void
from handmorra.referee.inputs import Stop
from handmorra.referee.setup import TRIGGER_NAMES
from handmorra.throws.reader import Match, Observation, make_trigger
from handmorra.tracking.ids import IdAssigner
from tests.support import openings, throwing
from tests.support.matches import feed, only, send, setup_for, thrown
from tests.support.throwing import REAL_THROWS, trace, trace_labels, words

WELL, MORRA = load_game("well"), load_game("morra")

# Each gives the changed frames, and how many times slower they are.
CHANGES = {
    "as filmed": lambda frames: (frames, 1),
    "mirrored": lambda frames: (throwing.turned(frames, 0, mirrored=True), 1),
    "on its side": lambda frames: (throwing.turned(frames, 90), 1),
    "slowed": lambda frames: (throwing.retimed(frames, 1.5), 1.5),
    "thinned": lambda frames: (frames[::3], 1),
}


def play(name, frames, game=WELL, due=3.0, period=3.0, people=1):
    trigger = make_trigger(name, game)
    seen = throwing.watched(game, trigger, frames, people)
    return throwing.referee(trigger, seen, due, period, people)


@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.parametrize(
    ("name", "offset"), [("pump", 0.0), ("beat", -0.3), ("beat", 0.0), ("beat", 0.3)]
)
def test_the_five_real_throws(shared_data, name, offset, change):
    delays = []
    for throw in REAL_THROWS:
        (label,) = trace_labels(shared_data, throw)["throws"]
        frames, slower = CHANGES[change](trace(shared_data, throw))
        formed = label["t_s"] * slower
        calls = play(name, frames, due=formed - offset, period=5.0)
        assert words(calls) == [label["gesture"]], throw
        delays.append(calls[0].t - formed)
    assert statistics.median(delays) <= 0.2 + (0.1 if change == "thinned" else 0)


@pytest.mark.parametrize("throw", REAL_THROWS)
def test_a_beat_during_the_pumps_is_void(shared_data, throw):
    first, second, _ = trace_labels(shared_data, throw)["beats_s"]
    for due in (first, (first + second) / 2, second - 0.05):
        assert words(play("beat", trace(shared_data, throw), due=due)) == ["too late"]


@pytest.mark.parametrize("tempo", [60, 85])
def test_a_hundred_morra_throws(shared_data, tempo):
    chance, period = random.Random(tempo), 60 / tempo
    counts = [chance.randint(0, 5) for _ in range(100)]
    frames = throwing.counted(shared_data, counts, period, chance)
    read = list(zip(words(play("beat", frames, MORRA, period, period)), counts, strict=True))
    assert sum(word == str(count) for word, count in read) >= 96
    assert sum(word.isdigit() and word != str(count) for word, count in read) <= 1


@pytest.mark.parametrize(
    ("name", "counts"), [("fist_number_fist", "12345"), ("enter_and_leave", "3421")]
)
def test_held_counts(shared_data, name, counts):
    assert "".join(words(play("hold", trace(shared_data, name), MORRA))) == counts


@pytest.mark.parametrize("name", ["fist_number_fist", "enter_and_leave", "dark_7fps", "two_hands"])
def test_hands_that_do_not_pump_throw_nothing(shared_data, name):
    assert set(words(play("pump", trace(shared_data, name), MORRA))) <= {"too early"}


@pytest.mark.parametrize("name", TRIGGER_NAMES)
def test_a_bare_arm_plays_nothing(shared_data, name):
    calls = play(name, trace(shared_data, "no_hand_bare_arm"), MORRA, due=219 / 30)
    assert set(words(calls)) <= {"no hand in view"}


def test_two_real_hands_hold_together(shared_data):
    calls = play("hold", trace(shared_data, "two_hands"), MORRA, people=2)
    assert [call.words for call in calls] == [("4", "5")]


@pytest.mark.parametrize("name", ["beat", "pump"])
@pytest.mark.parametrize(("behind", "expected"), [(2, "paper"), (10, "too late")])
def test_two_real_throws_side_by_side(shared_data, name, behind, expected):
    left = throwing.placed(trace(shared_data, "throw_c_stone"), 0.75)
    right = throwing.placed(trace(shared_data, "throw_c_paper_2"), 0.25)
    delayed = [()] * behind + [hands for _, hands in right]
    frames = [(t, hands + other) for (t, hands), other in zip(left, delayed, strict=False)]
    assert [call.words for call in play(name, frames, due=1.8, people=2)] == [("stone", expected)]


@pytest.mark.parametrize("fps", [15, 30])
def test_a_real_fist_that_opens_late_is_never_a_stone(shared_data, fps):
    throws = [(2, 0.7), (5, 0.55), (2, -0.3), (5, 0.35), (2, 0.0)]
    rounds = openings.played(shared_data, setup_for(tempo=20, points=99), throws, fps)
    assert thrown(rounds) == [openings.SHAPES[count] for count, _ in throws]
    lates = [late for _, late in throws]
    assert [played.timing[0] for played in rounds] == pytest.approx(lates, abs=0.15)


def test_two_real_hands_throw_and_guess_at_sixty_a_minute(shared_data):
    chance = random.Random(5)
    shown, guessed = (chance.choices(range(lowest, 6), k=50) for lowest in (1, 0))
    right, left = (
        throwing.placed(throwing.counted(shared_data, counts, 1.0, chance), x)
        for counts, x in ((shown, 0.3), (guessed, 0.7))
    )
    match, ids = Match(setup_for("morra", calls="hand", points=99)), IdAssigner()
    match.start()
    both = zip(right, left, strict=False)
    seen = [Observation(t, ids.assign(t, hands + others)) for (t, hands), (_, others) in both]
    events = feed(match, seen) + send(match, Stop())
    read = [thrown([event]) for event in only(Round | Void, events)]
    meant = [[f"{own}:{own + guess}"] for own, guess in zip(shown, guessed, strict=True)]
    assert [(one, move) for one, move in zip(read, meant, strict=True) if one != move] == []
