import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from handmorra.recording.check import EARLY_SHARE, LONGEST_WAIT, MOST_EARLY, check
from handmorra.recording.reader import read_recording
from handmorra.referee.attempt import call_window
from handmorra.referee.events import Void
from handmorra.referee.inputs import Pause, Resume, Tempo
from handmorra.referee.setup import HIGHEST_TEMPO, MIN_TEMPO
from handmorra.throws.window import RELAXED, STRICT, Window
from tests.support.matches import frames, only, record, setup_for


def faults(path):
    return [problem.text for problem in check(read_recording(path))]


@given(st.floats(MIN_TEMPO, HIGHEST_TEMPO), st.floats(-3, 3), st.sampled_from([STRICT, RELAXED]))
def test_todays_windows_lie_within_the_checks_bounds(tempo, delay, tolerance):
    period = 60 / tempo
    window = Window(0.0, period, delay, tolerance.slack)
    assert window.opens > -min(MOST_EARLY, EARLY_SHARE * period)
    assert max(window.last_deadline, call_window(0.0, period).deadline) < min(LONGEST_WAIT, period)


@pytest.mark.parametrize(
    "changes",
    [{}, {"tempo": 30}, {"delay": 0.75}, {"live": True}, {"delay": -0.3}],
    ids=str,
)
def test_a_deleted_void_leaves_a_beat_without_a_verdict(tmp_path, save, changes):
    path = tmp_path / "match.jsonl"
    script = [*frames(None, 0, 4.5), Tempo(50), *frames("paper", 4.5, 9), Pause(), Resume()]
    events = record(path, script, setup_for(points=99, **changes))
    assert faults(path) == [] and only(Void, events)
    lines = list(map(json.loads, path.read_text().splitlines()))
    for void in (line for line in lines if line.get("event") == "void"):
        (fault,) = faults(save([line for line in lines if line is not void]))
        assert "neither a round nor a void" in fault


def test_beats_that_pass_while_the_camera_stalls_need_no_verdict(tmp_path):
    path = tmp_path / "match.jsonl"
    record(path, [*frames("paper", 0, 1.5), *frames("paper", 9.2, 12)], setup_for(points=99))
    assert faults(path) == []


def test_a_void_cannot_be_added_before_its_beat(tmp_path, save):
    record(path := tmp_path / "match.jsonl", frames("paper", 0, 0.5))
    lines = list(map(json.loads, path.read_text().splitlines()))
    at = next(at for at, line in enumerate(lines) if line.get("t") == 0.2)
    void = {"event": "void", "round": 1, "t": 0.2, "reason": "too late", "cause": "too_late"}
    lines.insert(at + 1, void)
    assert faults(save(lines)) == ["the throws come faster than the tempo of 60"]


def test_a_sign_is_not_made_after_it_was_read(lines, save):
    next(line for line in lines if line.get("event") == "round")["timing"][0] = 0.9
    assert faults(save(lines)) == ["by its timing, a sign was read before it was made"]
