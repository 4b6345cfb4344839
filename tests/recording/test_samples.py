"""Recordings written in each version of the format, which ends their names."""

import gzip
import json
import re
from pathlib import Path
from typing import get_args

import pytest

from handmorra.recording.check import check
from handmorra.recording.lines import VERSION, header_to_json, line_to_json
from handmorra.recording.reader import read_recording
from handmorra.recording.rerun import rerun
from handmorra.recording.writer import GZIP_LEVEL
from handmorra.referee.events import Event
from handmorra.referee.inputs import Input
from tests.support.matches import thrown

FOLDER = Path(__file__).with_name("samples")
NAMES = ["camera-1", "mouse-1", "stalemate-1", "teams-1", "voice-1"]
NAMES += ["mouse-2", "camera-2", "bots-2", "voice-3", "camera-3"]


def holds(now, stored):
    """Whether all that was stored is still there. Later versions may add keys."""
    if isinstance(stored, dict):
        # These now follow from a pause's cause, and from the file's version.
        keys = stored.keys() - {"until_hand", "rules_version"}
        return all(key in now and holds(now[key], stored[key]) for key in keys)
    if isinstance(stored, list):
        return len(now) == len(stored) and all(map(holds, now, stored))
    return now == stored


@pytest.mark.parametrize("name", NAMES)
def test_a_sample_opens_whole_and_passes_its_check(name):
    path = FOLDER / f"{name}.jsonl.gz"
    header, *lines = map(json.loads, gzip.decompress(path.read_bytes()).splitlines())
    recording = read_recording(path)
    assert recording.header.version == header.pop("version")
    assert holds(header_to_json(recording.header), header)
    events = [line for line in lines if "event" in line]
    assert holds(list(map(line_to_json, recording.events)), events)
    observations = [line for line in lines if "event" not in line]
    assert holds(list(map(line_to_json, recording.observations())), observations)
    assert check(recording) == []


def test_every_version_has_a_sample():
    assert {int(name.rpartition("-")[2]) for name in NAMES} == set(range(1, VERSION + 1))


def test_the_samples_hold_every_kind_of_line():
    text = b"".join(gzip.decompress(path.read_bytes()) for path in FOLDER.glob("*.jsonl.gz"))
    lines = list(map(json.loads, text.splitlines()))
    assert {line["event"] for line in lines if "event" in line} == {
        kind.__struct_config__.tag for kind in get_args(Event)
    }
    inputs = {given["input"] for line in lines for given in line.get("inputs", ())}
    assert inputs == {kind.__name__.lower() for kind in get_args(Input)}
    assert any(fit and fit["examples"] for line in lines for fit in line.get("fits", ()))


def test_real_hands_with_appearances_rerun_the_same_and_add_less_than_half():
    """The hands are from a video by CoderEnko007 (Apache-2.0)."""
    path = FOLDER / "camera-2.jsonl.gz"
    recording = read_recording(path)
    assert thrown(rerun(recording)) == thrown(recording.events) != []
    text = gzip.decompress(path.read_bytes())
    whole, bare = (
        len(gzip.compress(it, GZIP_LEVEL))
        for it in (text, re.sub(rb',"appearance":"\w+"', b"", text))
    )
    assert 1 < whole / bare <= 1.5
