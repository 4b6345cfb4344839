import copy
import gzip
import json
import random
from dataclasses import replace
from pathlib import Path

import pytest

from handmorra.reasons import Cause, Reason
from handmorra.recording.check import check
from handmorra.recording.reader import read_recording
from handmorra.referee.events import Correction
from handmorra.referee.inputs import (
    Call,
    Guess,
    Pause,
    Pick,
    Resume,
    Speaking,
    Spoken,
    Strike,
    Tempo,
)
from tests.support.matches import frames, on_the_beat, only, record, setup_for


def sample(name):
    path = Path(__file__).with_name("samples") / f"{name}-1.jsonl.gz"
    return list(map(json.loads, gzip.decompress(path.read_bytes()).splitlines()))


def event(lines, name):
    return next(line for line in lines if line.get("event") == name)


def given(lines, name):
    return next(it for line in lines for it in line.get("inputs", ()) if it["input"] == name)


def add_event(lines, name, **keys):
    """After the first round and its seal, at their time."""
    played = event(lines, "round")
    lines.insert(lines.index(played) + 2, {"event": name, "t": played["t"], **keys})


def lose_frames(lines):
    for line in lines:
        line.pop("hands", None)


def settings(lines):
    return lines[0]["settings"]


@pytest.mark.parametrize(
    ("name", "forge", "cause"),
    [
        ("mouse", lambda it: given(it, "pick").update(sign="4"), 'give ["4:7"'),
        ("mouse", lambda it: given(it, "call").update(number=6), 'give ["3:6"'),
        ("mouse", lambda it: given(it, "guess").update(fingers=3), 'give ["1:4"'),
        ("mouse", lambda it: given(it, "pick").update(seat=1), "about its reveal"),
        ("mouse", lambda it: settings(it).update(input="camera"), "faster than"),
        ("mouse", lambda it: add_event(it, "void", round=2, reason="too late"), "its void"),
        ("mouse", lambda it: add_event(it, "correction", round=1, seat=0, meant="1:1"), "brought"),
        ("mouse", lambda it: add_event(it, "tempo", tempo=9000), "about its tempo"),
        ("mouse", lambda it: add_event(it, "pause", reason="paused"), "about its pause"),
        ("mouse", lambda it: add_event(it, "resume"), "about its resume"),
        ("mouse", lambda it: add_event(it, "seal", round=2, seat=0, seal="0" * 64), "its seal"),
        ("mouse", lambda it: add_event(it, "seal", round=2, seat=5, seal="0" * 64), "its seal"),
        ("mouse", lambda it: it[0].update(profiles=["a", "b"]), "more profiles"),
        ("mouse", lambda it: event(it, "round").update(timing=[0.1, None]), "“timing”"),
        ("mouse", lambda it: it[-1].update(tempo_reached=100), "“tempo_reached”"),
        ("teams", lambda it: event(it, "round").update(nonces=[None, "ab"]), "lacks the round"),
        ("voice", lambda it: given(it, "spoken").update(number=6), 'give ["2:6"'),
        ("voice", lambda it: given(it, "spoken").update(began=60.0), "about its reveal"),
        ("camera", lambda it: event(it, "correction").update(seat=1), "“seat”"),
        ("camera", lambda it: event(it, "correction").update(meant="fig"), "“meant”"),
        ("camera", lambda it: given(it, "strike").update(meant="fig"), "about its correction"),
        ("camera", lambda it: event(it, "tempo").update(tempo=51), "give 50"),
        ("camera", lambda it: event(it, "void").update(seat=1), "no throw to void"),
        ("camera", lambda it: event(it, "void").update(round=1), "“round”"),
        ("camera", lambda it: settings(it).update(input="mouse"), "about its reveal"),
        ("camera", lambda it: settings(it).update(trigger="hold"), "hold trigger waits"),
        ("camera", lambda it: it.remove(event(it, "void")), "neither a round nor a void"),
        ("camera", lambda it: event(it, "round")["moves"].__setitem__(0, "scissors"), "“reason”"),
        ("camera", lambda it: it.remove([s for s in it if "seal" in s][-1]), "not sealed"),
        ("camera", lose_frames, "gave no frame"),
        ("stalemate", lambda it: it[-1].update(winner=None), "“winner”"),
        ("stalemate", lambda it: it.append({"t": 9.0}), "after the end"),
    ],
)
def test_a_recording_that_contradicts_itself_fails(save, name, forge, cause):
    lines = sample(name)
    forge(lines)
    assert cause in " | ".join(problem.text for problem in check(read_recording(save(lines))))


def test_an_event_has_the_time_of_its_frame(lines, save):
    event(lines, "void")["t"] += 0.01
    assert "“t”" in check(read_recording(save(lines)))[0].text


def test_a_throw_needs_a_hand(lines, save):
    for line in lines:
        line.update({"hands": []} if "hands" in line else {})
    assert "no frame with a hand" in check(read_recording(save(lines)))[0].text


def test_a_pause_for_a_new_reason_is_announced(tmp_path, save):
    path = tmp_path / "pauses.jsonl"
    pauses = Pause(Reason(Cause.AWAITING_HAND)), Pause(), Pause()
    record(path, [*frames(None, 0, 0.2), *pauses, Resume()])
    assert check(read_recording(path)) == []
    lines = list(map(json.loads, path.read_text().splitlines()))
    _, second = (line for line in lines if line.get("event") == "pause")
    lines.remove(second)
    assert "lacks the pause" in check(read_recording(save(lines)))[0].text


def is_bare_frame(line):
    return "hands" in line and "inputs" not in line


def thinned(lines):
    return [line for at, line in enumerate(lines) if at % 3 == 0 or not is_bare_frame(line)]


def trimmed(lines):
    first = event(lines, "round")["t"]
    return [line for line in lines if not (is_bare_frame(line) and line["t"] <= first)]


def shifted(lines):
    return [line | {"t": line["t"] + 0.01} if "hands" in line else line for line in lines]


def without_the_stop(lines):
    return [line for line in lines if {"input": "stop"} not in line.get("inputs", ())]


def prolonged(lines):
    return [*lines, {"t": 99.0, "light": 0.5, "hands": []}]


@pytest.mark.parametrize("edit", [thinned, trimmed, shifted, without_the_stop, prolonged])
def test_the_frames_of_version_1_may_be_edited_but_not_its_moves(save, edit):
    lines = edit(sample("camera"))
    assert lines != sample("camera")
    assert check(read_recording(save(lines))) == []
    event(lines, "round")["nonces"][1] = "00"
    assert "does not match its seal" in check(read_recording(save(lines)))[0].text


@pytest.mark.parametrize("name", ["camera", "mouse", "voice"])
@pytest.mark.parametrize("version", [1, 2])
def test_a_script_need_write_no_events(save, name, version):
    lines = [line for line in sample(name) if "event" not in line]
    lines[0]["version"] = version
    assert check(read_recording(save(lines))) == []


def test_clicks_do_not_go_on_after_the_events_have_stopped(save):
    lines = sample("mouse")
    kept = lines.index(event(lines, "round")) + 2
    lines[kept:] = [line for line in lines[kept:] if "event" not in line]
    assert "lacks the pause" in check(read_recording(save(lines)))[0].text


def test_throws_cannot_come_faster_than_the_tempo(lines, save):
    settings(lines).update(tempo=20)
    assert "faster than the tempo of 20" in check(read_recording(save(lines)))[0].text


def test_a_pause_for_three_voids_needs_all_three(save):
    lines = sample("camera")
    lines.remove([line for line in lines if line.get("event") == "void"][2])
    assert "3 voids in a row, but has 2" in check(read_recording(save(lines)))[0].text


def test_endurance_raises_the_tempo_by_its_own_rule(tmp_path, save):
    path = tmp_path / "endurance.jsonl"
    script = [Tempo(99), *on_the_beat(*"12345", None, None, None, None)]
    record(path, script, setup_for("morra", call=5, endurance=True))
    assert check(read_recording(path)) == []
    lines = list(map(json.loads, path.read_text().splitlines()))
    event(lines, "tempo").update(tempo=90)
    assert "90.0 for “tempo”, but the rules give 65" in check(read_recording(save(lines)))[0].text


def test_a_camera_round_must_hold_the_call_by_key(tmp_path, save):
    path = tmp_path / "morra.jsonl"
    record(path, [Call(0, 6), *frames("2", 0.5, 1.5)], setup_for("morra"))
    lines = list(map(json.loads, path.read_text().splitlines()))
    assert check(read_recording(path)) == []
    given(lines, "call").update(number=5)
    (problem,) = check(read_recording(save(lines)))
    assert 'the rules give ["2:5"' in problem.text


def test_a_call_by_key_has_no_part_in_a_strike_with_calls_by_hand(tmp_path):
    path = tmp_path / "hands.jsonl"
    script = [Call(0, 9), *frames(("2", "2"), 0, 1.5), Strike(0, "4")]
    events = record(path, script, setup_for("morra", calls="hand", trigger="hold"))
    assert [it.meant for it in only(Correction, events)] == ["4:6"]
    assert check(read_recording(path)) == []


@pytest.mark.parametrize("name", ["camera", "mouse", "teams"])
def test_no_event_can_be_left_out_or_repeated(save, name):
    lines = sample(name)
    lines[0]["version"] = 2
    for at, line in enumerate(lines[:-1]):
        if "event" in line:
            without, twice = lines[:at] + lines[at + 1 :], lines[: at + 1] + lines[at:]
            assert check(read_recording(save(without))), line
            assert check(read_recording(save(twice))), line


@pytest.mark.parametrize("name", ["mouse", "stalemate", "voice"])
def test_a_recording_cut_after_any_line_passes(save, name):
    lines = sample(name)
    for length in range(1, len(lines)):
        assert check(read_recording(save(lines[:length]))) == []


def test_the_wording_of_another_release_passes(save):
    lines = copy.deepcopy(sample("camera"))
    for line in lines:
        for worded in (line, *line.get("inputs", ())):
            if "reason" in worded and worded.get("event") != "end":
                worded["reason"] = "other words"
    assert check(read_recording(save(lines))) == []


def random_match(chance):
    """A setup, and a script of whatever people might do, sensible or not."""
    players = chance.choice([0, 1, 1, 1, 2, 2, 3])
    computers = chance.randint(max(0, 2 - players), 4 - players)
    setup = setup_for(
        chance.choice(["well", "well", "morra", "murra", "morra3"]),
        players=players,
        computers=computers,
        teams=players + computers == 4 and chance.random() < 0.5,
        input=chance.choice(["camera", "camera", "mouse"]),
        trigger=chance.choice(["beat", "beat", "hold"]),
        tempo=chance.choice([30, 60, 100]),
        delay=chance.choice([0.0, 0.0, -0.3, 0.75]),
        points=chance.choice([1, 3, 9]),
        live=chance.random() < 0.5,
    )
    if setup.is_on_beat and players == computers == 1 and setup.game.calling:
        setup = replace(setup, endurance=chance.random() < 0.5)
        if setup.tempo <= 60 and chance.random() < 0.7:
            setup = replace(setup, calls="voice")
    signs, script, t = setup.game.signs, [], 0.0
    for _ in range(40):
        seat, sign = chance.randrange(max(players, 1)), chance.choice(signs)
        t += chance.choice([0] * 9 + [4])  # The camera stalls.
        if chance.random() < 0.5:
            shown = tuple(chance.choice([*signs, None]) for _ in range(max(min(players, 2), 1)))
            for frame in frames(shown, t, t := t + chance.choice([0.3, 1.0])):
                words = Speaking(frame.t), Spoken(chance.choice([None, 3]), frame.t - 0.2)
                is_heard = setup.calls == "voice" and chance.random() < 0.2
                script += [frame, chance.choice(words)] if is_heard else [frame]
        elif setup.input == "mouse" and chance.random() < 0.6:
            script.append(Pick(seat, sign))
        else:
            meant = chance.choice([None, sign, chance.choice(setup.game.moves), "fig"])
            calls = Call(seat, chance.randrange(12)), Guess(seat, chance.randrange(5))
            others = Pause(), Resume(), Resume(), Tempo(chance.choice([5, 45, 100, 900]))
            script.append(chance.choice([*calls, *others, *[Strike(seat, meant)] * 2]))
    return setup, script


@pytest.mark.parametrize("seed", range(20))
def test_any_honest_match_passes(tmp_path, seed):
    setup, script = random_match(random.Random(seed))
    record(tmp_path / "match.jsonl", script, setup)
    assert check(read_recording(tmp_path / "match.jsonl")) == []
