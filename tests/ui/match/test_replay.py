import json
import random
import tracemalloc

import pytest

from handmorra.errors import HandmorraError
from handmorra.recording import DEMO
from handmorra.recording.reader import read_recording
from handmorra.referee.inputs import Pause, Pick, Strike
from handmorra.ui.screens.replay import LINGER, Reel, Timeline, outcome_of, watch
from tests.support.matches import hands_showing, on_the_beat, record, setup_for

THROWS = ("paper", "well", "scissors", "paper")
EDITS = 12


@pytest.fixture(scope="module")
def lines(tmp_path_factory):
    """Four rounds, of which the second was struck."""
    path = tmp_path_factory.mktemp("replay") / "match.jsonl"
    script = [*on_the_beat(*THROWS[:2]), Pause(), Strike(0, "stone")]
    record(path, [*script, *on_the_beat(*THROWS[2:], first=3)], setup_for(trigger="hold"))
    return tuple(path.read_text(encoding="utf-8").splitlines(keepends=True))


@pytest.fixture
def saved(tmp_path):
    def saved(lines):
        path = tmp_path / "match.jsonl"
        path.write_text("".join(lines), encoding="utf-8")
        return path

    return saved


def opened(window, path):
    window.app.quit()
    window.show(watch(window.app, path))
    window.until(lambda: window.app.screens, step=0, most=5000)
    return window.screen.timeline


def with_round(lines, number, **changes):
    def changed(line):
        event = json.loads(line)
        is_it = event.get("event") == "round" and event["round"] == number
        return json.dumps(event | changes) + "\n" if is_it else line

    return [changed(line) for line in lines]


def test_steps_visit_every_round_both_ways_and_undo_a_correction(lines, saved):
    timeline = Timeline(read_recording(saved(lines)))
    visits = []
    for way in (1, 1, 1, 1, -1, -1, -1):
        timeline.step(way)
        visits.append((timeline.last_round.moves[0], timeline.view.table.score))
    assert [move for move, _ in visits[:4]] == list(THROWS)
    assert visits[4:] == visits[2::-1]
    assert visits[3][1] == timeline.recording.end.score
    timeline.step(-1)
    assert (timeline.t, timeline.last_round, list(timeline.view.seals)) == (0, None, [1])


def test_rounds_that_share_an_instant_are_stepped_one_by_one(tmp_path, window):
    record(tmp_path / "m.jsonl", [Pick(0, sign) for sign in THROWS], setup_for(input="mouse"))
    timeline = opened(window, tmp_path / "m.jsonl")
    window.press("left", "left")
    assert timeline.last_round.round == 2 and window.shows("Round 2 was sealed")


def test_it_plays_at_its_speed_stops_at_the_end_and_starts_again(lines, saved):
    timeline = Timeline(read_recording(saved(lines)))
    timeline.speed = 2.0
    timeline.advance(0.75)
    assert (timeline.t, timeline.last_round.round) == (1.5, 1)
    timeline.advance(99)
    assert timeline.is_over and not timeline.is_playing and timeline.view.end
    timeline.toggle()
    assert timeline.is_playing and timeline.t == 0 and timeline.view.end is None


def test_the_reel_finds_the_frame_of_any_instant_in_any_order(lines, saved, monkeypatch):
    monkeypatch.setattr("handmorra.ui.screens.replay.LINES_A_FRAME", 30)
    hands = Reel(saved(lines), setup_for())
    assert not hands.wind(4)
    for beat in (4, 1, 3, 2):
        while not hands.wind(beat):
            pass
        assert (hands.playing[0].image == hands_showing(THROWS[beat - 1])[0].image).all()


def test_the_reel_holds_no_more_for_a_longer_recording(lines, saved):
    frame = next(line for line in lines if '"hands"' in line).partition(",")[2]

    def peak(frames):
        hands = Reel(
            saved([lines[0], *(f'{{"t":{at / 30},{frame}' for at in range(frames))]), setup_for()
        )
        tracemalloc.start()
        while not hands.wind(frames / 30):
            pass
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert hands.hands
        return most

    assert peak(10_000) < 1.5 * peak(1000)


def test_keys_and_mouse_work_the_viewer(lines, saved, window):
    timeline = opened(window, saved(lines))
    window.press("space", "up", "up", "down", "right")
    assert (timeline.is_playing, timeline.speed) == (False, 2)
    assert window.shows("Round 1 was sealed")
    window.click("next")
    assert window.shows("Round 2 was sealed")
    window.click("seek", across=0.99)
    assert timeline.is_over and window.shows("Stopped at")
    window.press("home")
    assert timeline.t == 0 and window.shows("has been checked")


@pytest.mark.parametrize(
    "changes",
    [
        {"nonces": [None, "00"]},
        {"points": [7, 0]},
        {"moves": ["lizard", "paper"]},
        {"seats": [0, 9]},
    ],
)
def test_an_edited_round_is_shown_to_fail(lines, saved, window, changes):
    opened(window, saved(with_round(lines, 1, **changes)))
    window.press("right")
    assert window.shows("round 1 breaks the rules") and not window.shows("holds")
    window.press("end")
    assert window.shows("damaged or changed") and not window.shows("Stopped at")


def test_a_cut_off_recording_plays_and_says_so(lines, saved, window):
    path = saved([*lines[:50], lines[50][:40]])
    assert outcome_of(read_recording(path)).startswith("Interrupted at")
    opened(window, path)
    window.press("end")
    assert window.shows("Interrupted at") and not window.shows("damaged")


def test_a_damaged_frame_is_a_warning_and_a_damaged_file_a_message(lines, saved, window):
    broken = [line.replace('"image"', '"gone"') for line in lines]
    timeline = opened(window, saved(broken))
    window.wait(1.5)
    assert window.shows("frames are damaged") and timeline.last_round
    with pytest.raises(HandmorraError, match="is not a handmorra recording"):
        window.show(watch(window.app, saved(["{}\n"])))
        window.until("never shown")


@pytest.mark.parametrize("is_touched", [False, True])
def test_left_alone_it_closes_after_the_end(window, is_touched):
    timeline = opened(window, DEMO)
    timeline.seek(timeline.duration - 0.5)
    if is_touched:
        window.press("x")
    window.wait(LINGER - 0.5, step=0.5)
    assert window.app.screens
    window.wait(2 + timeline.duration / 30, step=0.5)
    assert bool(window.app.screens) == is_touched


def test_no_edit_to_an_event_crashes_the_viewer(lines, saved, window):
    chance = random.Random(1)
    odd = (-1, 0, 7, 10**30, -1e300, 1e300, None, "", "lizard", [5, -3], [1, 1], ["a", "b"], [])
    events = [json.loads(line) for line in lines[1:] if '"event"' in line]
    shown = 0
    while shown < EDITS:
        edited = [dict(event) for event in events]
        victim = chance.choice(edited)
        victim[chance.choice(list(victim)[1:])] = chance.choice(odd)
        path = saved([lines[0], *(json.dumps(event) + "\n" for event in edited)])
        try:
            read_recording(path)
        except HandmorraError:
            continue
        timeline = opened(window, path)
        for t in sorted({event["t"] for event in edited}):
            timeline.seek(t)
            window.frames(step=0)
        window.press("end")
        assert timeline.is_over
        shown += 1


def test_the_demo_says_that_it_is_one(window):
    opened(window, DEMO)
    assert window.shows("Demo") and not window.shows("Replay")
