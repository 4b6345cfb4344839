import codecs
import copy
import gzip
import json
import random
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from handmorra.analysis.coach import pupils_of
from handmorra.errors import HandmorraError
from handmorra.reasons import Advice, Cause, Reason
from handmorra.recording import reader
from handmorra.recording.check import check
from handmorra.recording.lines import line_to_json, parse_line
from handmorra.recording.reader import read_recording
from handmorra.recording.rerun import rerun
from handmorra.referee.inputs import Call, Pause, Speaking, Spoken, Strike
from handmorra.throws.reader import Observation
from tests.support.matches import frames

numbers = st.integers(-5, 20)
causes = st.sampled_from(sorted(set(Cause) - {Cause.TROUBLE}))
inputs = st.one_of(
    st.builds(Call, numbers, numbers),
    st.builds(Spoken, st.none() | numbers, st.floats(0, 1e4)),
    st.builds(Speaking, st.floats(0, 1e4)),
    st.builds(Pause, st.builds(Reason, st.just(Cause.TROUBLE), message=st.text())),
    st.builds(Pause, st.builds(Reason, causes, st.none() | st.sampled_from(Advice), numbers)),
    st.builds(Strike, numbers, st.none() | st.text()),
)


@given(st.floats(0, 1e6), st.sampled_from([None, ()]), st.lists(inputs, max_size=3))
def test_an_observation_survives_its_line(t, hands, given_inputs):
    observation = Observation(t, hands, tuple(given_inputs))
    assert parse_line(json.loads(json.dumps(line_to_json(observation)))) == observation


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("utf-16-be"),
        lambda text: text.replace("{", '{"by": "山田太郎と山田花子の試合", ', 1).encode(),
        lambda text: ("\n" + text.replace("\n", "  \n\n")).encode(),
        lambda text: text.rstrip().encode(),
        lambda text: gzip.compress(text.encode()),
    ],
    ids=[
        "BOM and CRLF",
        "CR",
        "UTF-16",
        "no mark",
        "a note first",
        "blank lines",
        "no last newline",
        "gzip by any name",
    ],
)
def test_a_resaved_recording_reads_the_same(run, tmp_path, honest_text, resave):
    clean, resaved = tmp_path / "clean.jsonl", tmp_path / "partita è 石.JSONL"
    clean.write_text(honest_text)
    resaved.write_bytes(resave(honest_text))
    assert run("replay", resaved, "--rerun", "--json") == run("replay", clean, "--rerun", "--json")


@pytest.mark.parametrize("name", ["cut.jsonl", "cut.jsonl.gz"])
def test_a_recording_cut_anywhere_keeps_its_finished_rounds(tmp_path, honest_text, name):
    path = tmp_path / name
    whole = gzip.compress(honest_text.encode()) if name.endswith("gz") else honest_text.encode()
    for length in range(len(whole) // 4, len(whole) - 200, len(whole) // 23):
        path.write_bytes(whole[:length])
        kept = zlib.decompressobj(31).decompress(whole[:length]) if "gz" in name else whole[:length]
        recording = read_recording(path)
        assert len(recording.rounds) == kept.rpartition(b"\n")[0].count(b'"event": "round"')
        assert check(recording) == []
        assert list(recording.observations())


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b'{"format": "handmorra-recording", "vers', "is empty"),
        (b"name,score\n", "not a handmorra recording"),
        (b"\xff\xd8\xff\xe0" + bytes(range(256)), "not a handmorra recording"),
        (b"\x1f\x8b" + b"rubbish" * 9, "damaged gzip"),
        (b'{"format": "handmorra-recording", "version": 99}\n', "Upgrade"),
        (b'{"format": "handmorra-recording", "version": 1, "game": "go"}\n', "line 1"),
        (b'{"format": "handmorra-recording", "a": ' + b"[" * 99999 + b"\n", "32 levels"),
        (gzip.compress(b"\n" * 3_000_000), "2,000,000 lines"),
        (gzip.compress(b"0" * 5 * 2**20), "4 MB in one line"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wrong_file_gets_one_message(run, tmp_path, content, cause):
    path = tmp_path / "wrong.jsonl"
    path.write_bytes(content)
    ran = run("replay", path, "--headless")
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert cause in ran.err


def test_a_gzip_bomb_is_refused_before_it_is_parsed(tmp_path, honest_text, monkeypatch):
    monkeypatch.setattr(reader, "MAX_BYTES", 2**20)
    path = tmp_path / "bomb.jsonl.gz"
    path.write_bytes(gzip.compress(honest_text.encode()) * 100)
    with pytest.raises(HandmorraError, match="1 MB unpacked"):
        read_recording(path)


def test_a_damaged_frame_is_named_by_its_line(run, lines, save):
    lines[4]["hands"][0]["image"].pop()
    ran = run("replay", save(lines), "--headless")
    assert (ran.status, ran.out) == (2, "")
    assert "line 5" in ran.err


ODD_VALUES = [None, True, -1, 7, 0.5, 1e300, 10**30, "", "paper", "\ud800", [], [0], [[]], {}]


def spoil(value, chance):
    """Replace or drop one value, somewhere inside."""
    key = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if isinstance(value[key], dict | list) and value[key] and chance.random() < 0.7:
        spoil(value[key], chance)
    elif chance.random() < 0.2:
        del value[key]
    else:
        value[key] = chance.choice(ODD_VALUES)


def test_fuzzed_recordings_are_read_or_refused_but_never_crash(lines, save):
    chance = random.Random(7)
    short = [
        line
        for at, line in enumerate(lines)
        if "hands" not in line or at % 12 == 0 or "event" in lines[at + 1]
    ]
    outcomes = set()
    for _ in range(250):
        spoiled = copy.deepcopy(short)
        spoil(spoiled[chance.choice([0, chance.randrange(len(short))])], chance)
        try:
            recording = read_recording(save(spoiled))
            outcomes.add("failed" if check(recording) else "passed")
            pupils_of(recording.setup, recording.rounds)
            list(rerun(recording))
        except HandmorraError:
            outcomes.add("refused")
    assert outcomes == {"passed", "failed", "refused"}


def test_a_frame_survives_its_line():
    (frame,) = frames(("paper", "well"), 1.0, 1.05)
    again = parse_line(json.loads(json.dumps(line_to_json(frame))))
    assert (again.t, again.light, len(again.hands)) == (1.0, 0.5, 2)
    for hand, read in zip(frame.hands, again.hands, strict=True):
        assert (read.image == hand.image).all()
        assert (read.world == hand.world).all()
        assert (read.right, read.aspect, read.id) == (hand.right, hand.aspect, hand.id)
