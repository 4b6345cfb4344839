"""The check and the rerun, where a void has followed a reveal."""

import gzip
import json
from pathlib import Path

import pytest

from handmorra.recording.check import check
from handmorra.recording.reader import read_recording
from handmorra.recording.rerun import rerun
from handmorra.referee.events import Revealed, Sealed
from tests.support.matches import only

# Round 2 is revealed and void, and then revealed again under a fresh seal.
SAMPLE = Path(__file__).with_name("samples") / "voice-3.jsonl.gz"


@pytest.fixture
def lines():
    return list(map(json.loads, gzip.decompress(SAMPLE.read_bytes()).splitlines()))


def of_round_2(lines, name):
    return [line for line in lines if line.get("event") == name and line["round"] == 2]


def use_the_seal_again(lines):
    (first, second), (shown, again) = of_round_2(lines, "seal"), of_round_2(lines, "reveal")
    second["seal"] = first["seal"]
    again.update(move=shown["move"], nonce=shown["nonce"])


def inputs(lines, name):
    return [it for line in lines for it in line.get("inputs", ()) if it["input"] == name]


@pytest.mark.parametrize(
    ("forge", "cause"),
    [
        (use_the_seal_again, "used again"),
        (lambda it: it.remove(of_round_2(it, "seal")[1]), "not sealed"),
        (lambda it: it.remove(of_round_2(it, "reveal")[0]), "about its seal"),
        (lambda it: it.remove(of_round_2(it, "reveal")[1]), "lacks the reveal"),
        (lambda it: of_round_2(it, "reveal")[0].update(move="1:1"), "does not match its seal"),
        (lambda it: inputs(it, "speaking")[0].update(began=1.29), "about its reveal"),
        (lambda it: inputs(it, "spoken")[0].update(ended=1.9), "about its round"),
        (lambda it: inputs(it, "spoken")[1].update(number=5), "lacks the round"),
    ],
)
def test_a_forged_reveal_fails(lines, save, forge, cause):
    forge(lines)
    assert cause in check(read_recording(save(lines)))[0].text


def test_a_recording_cut_between_a_reveal_and_its_verdict_passes(lines, save):
    for at, line in enumerate(lines):
        if line.get("event") in ("reveal", "void"):
            assert check(read_recording(save(lines[: at + 1]))) == []


def test_a_rerun_plays_each_revealed_move_once_and_in_order(lines, save):
    lines[0]["settings"]["seed"] = None
    recording = read_recording(save(lines))
    again, before = (only(Revealed, it) for it in (list(rerun(recording)), recording.events))
    assert [(it.move, it.nonce) for it in again] == [(it.move, it.nonce) for it in before]


def test_a_rerun_with_one_more_void_uses_no_seal_twice(lines, save):
    inputs(lines, "spoken")[0]["number"] = None
    seals = [it.seal for it in only(Sealed, rerun(read_recording(save(lines))))]
    assert len(seals) == len(set(seals)) == 4
