from dataclasses import replace

import pytest

from handmorra.hands.classify.fit import HandFit
from handmorra.recording.reader import read_recording
from handmorra.recording.rerun import rerun
from handmorra.referee.observation import Strike
from handmorra.storage.profiles import Profile, chosen_profile, list_profiles, update_profile
from tests.hands.calibrate.test_learning import LOOSE_FIST
from tests.support.hands import looking, posed
from tests.support.matches import on_the_beat, record, thrown

PAPER = looking(posed("paper"), 2)


def throwing(*hands, first=1):
    return [
        replace(frame, hands=(replace(hand, id=0),))
        for beat, hand in enumerate(hands, first)
        for frame in on_the_beat("paper", first=beat)
    ]


CORRECTED = [
    *throwing(PAPER, LOOSE_FIST),
    Strike(0, "stone"),
    *throwing(PAPER, LOOSE_FIST, first=3),
]


def stored():
    return chosen_profile(None, pytest.fail).fits.get("shapes", HandFit())


def test_a_correction_mends_the_same_match_and_a_rerun_does_as_it_did(tmp_path):
    events = record(tmp_path / "match.jsonl.gz", CORRECTED, profiles=(Profile("default"),))
    assert thrown(events) == ["paper", "well", "paper", "stone"]
    assert thrown(rerun(read_recording(tmp_path / "match.jsonl.gz"))) == thrown(events)
    assert list_profiles() == []


def test_a_match_from_the_menu_teaches_the_next_until_it_is_forgotten(tmp_path, run):
    record(tmp_path / "1.jsonl", CORRECTED, profiles=(Profile("default"),), remembers=True)
    assert (set(stored().corrected), set(stored().familiar)) == ({"stone"}, {"paper"})
    profile = chosen_profile(None, pytest.fail)
    events = record(tmp_path / "2.jsonl", throwing(LOOSE_FIST), profiles=(profile,))
    assert thrown(events) == thrown(rerun(read_recording(tmp_path / "2.jsonl"))) == ["stone"]
    taught = replace(stored(), examples=stored().familiar)
    update_profile("default", lambda it: replace(it, fits={"shapes": taught}), pytest.fail)
    assert run("calibrate", "--forget").status == 0
    assert stored() == HandFit(taught.examples)
