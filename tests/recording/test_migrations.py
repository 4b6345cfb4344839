import gzip
import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from handmorra.reasons import Advice, Cause, Reason, worded
from handmorra.recording.check import check
from handmorra.recording.lines import parse_line
from handmorra.recording.migrations import migrated_line
from handmorra.recording.reader import read_recording
from handmorra.recording.rerun import rerun

SAMPLES = Path(__file__).with_name("samples")


def reason_of(sentence):
    return parse_line(migrated_line({"event": "pause", "t": 0, "reason": sentence}, 2)).reason


@pytest.mark.parametrize(
    ("sentence", "reason"),
    [
        ("paused", Reason(Cause.PLAYER_PAUSED)),
        ("no hand in view: more light", Reason(Cause.NO_HAND, Advice.MORE_LIGHT)),
        ("too late (left hand)", Reason(Cause.TOO_LATE, side="left")),
        (
            "unclear shape: show it a moment longer; come closer",
            Reason(Cause.TOO_BRIEF, Advice.COME_CLOSER),
        ),
        (
            "unclear shape: show paper, scissors or stone; show your hand",
            Reason(Cause.UNCLEAR_SHAPE, Advice.SHOW_HAND, legal=("paper", "scissors", "stone")),
        ),
        ("heard 0: call 2 to 10", Reason(Cause.ILLEGAL_CALL, number=0, legal=("2", "10"))),
        (
            "illegal guess: show 1, 2 or 3 with your left hand, not 5",
            Reason(Cause.ILLEGAL_GUESS, number=5, legal=("1", "2", "3"), side="left"),
        ),
        ("Camera 0 has stopped.", Reason(Cause.TROUBLE)),
    ],
)
def test_an_old_sentence_gains_its_cause_and_details(sentence, reason):
    assert vars(reason_of(sentence)) | {"message": ""} == vars(reason)


@given(st.sampled_from(["", "too late", "unclear shape: show ", "heard 07: call "]), st.text())
def test_any_recorded_sentence_is_shown_as_it_was(start, rest):
    assert worded(reason_of(start + rest)) == start + rest


def test_the_leader_still_wins_a_stalemate_of_version_1():
    recording = read_recording(SAMPLES / "stalemate-1.jsonl.gz")
    assert recording.end.winner == list(rerun(recording))[-1].winner == 0


def test_a_strike_could_mean_the_move_that_was_read_only_in_version_1(save):
    text = gzip.decompress((SAMPLES / "camera-1.jsonl.gz").read_bytes())
    lines = list(
        map(json.loads, text.replace(b'"meant": "well"', b'"meant": "paper"').splitlines())
    )
    assert check(read_recording(save(lines))) == []
    lines[0]["version"] = 2
    assert "about its correction" in check(read_recording(save(lines)))[0].text


def test_a_match_of_version_1_has_an_id_that_its_copies_share(tmp_path):
    path, copy = SAMPLES / "mouse-1.jsonl.gz", tmp_path / "copy.jsonl"
    copy.write_bytes(gzip.decompress(path.read_bytes()))
    one, same, other = map(read_recording, (path, copy, SAMPLES / "teams-1.jsonl.gz"))
    assert one.header.id == same.header.id != other.header.id
