from hypothesis import given
from hypothesis import strategies as st

from handmorra.hands.classify.fit import HandFit, pack
from handmorra.recording import DEMO
from handmorra.recording.lines import line_to_json
from handmorra.recording.rerun import TimedMove, differences
from handmorra.referee.inputs import Strike
from handmorra.storage.profiles import Profile
from tests.support.hands import posed
from tests.support.matches import on_the_beat, record, setup_for, thrown


def differs(ran):
    found = [line for line in ran.records if line["event"] == "differs"]
    return [(round(line["t"]), line["expected"], line["actual"]) for line in found]


def repose(lines, shape, beat):
    hands = line_to_json(on_the_beat(shape)[0])["hands"]
    for line in lines:
        if "hands" in line and beat - 0.5 <= line["t"] < beat + 0.5:
            line["hands"] = hands


def test_the_demo_passes_its_check_and_reads_as_expected(run):
    ran = run("replay", DEMO, "--rerun", "--json")
    assert (differs(ran), ran.err, ran.status) == ([], "", 0)


def test_changed_lost_and_new_throws_each_differ_once(run, lines, save):
    repose(lines, "well", beat=1)
    repose(lines, "stone", beat=2)
    repose(lines, None, beat=4)
    ran = run("replay", save(lines), "--rerun", "--json")
    assert differs(ran) == [(1, "paper", "well"), (2, None, "stone"), (4, "stone", None)]
    assert ran.status == 1


def test_accepting_changes_the_expectations_and_nothing_else(run, lines, save):
    repose(lines, "well", beat=1)
    repose(lines, "stone", beat=2)
    repose(lines, None, beat=4)
    path = save([*lines, {"expect": "paper", "t": 5.0}])
    before = run("replay", path, "--headless", "--json")
    assert run("replay", path, "--rerun", "--accept").status == 0
    assert run("replay", path, "--rerun").status == 0
    assert run("replay", path, "--headless", "--json") == before
    assert list(path.parent.glob(".accept*")) == []


def test_a_person_can_edit_the_expected_throws(run, lines, save):
    edits = [{"expect": "Rock", "t": 1}, {"expect": None, "t": 3}, {"expect": "well", "t": 2}]
    ran = run("replay", save(lines + edits), "--rerun", "--json")
    assert differs(ran) == [(1, "stone", "paper"), (2, "well", None), (3, None, "scissors")]


def test_a_correction_is_what_a_rerun_expects(run, tmp_path):
    path = tmp_path / "match.jsonl.gz"
    record(path, [*on_the_beat("stone"), Strike(0, "well"), *on_the_beat("paper", first=2)])
    assert differs(run("replay", path, "--rerun", "--json")) == [(1, "well", "stone")]
    assert run("replay", path, "--rerun", "--accept").status == 0
    assert run("replay", path, "--rerun").status == 0


def test_an_early_win_in_a_rerun_does_not_lose_the_later_throws(run, lines, save):
    lines[0]["settings"]["points"] = 1
    assert differs(run("replay", save(lines), "--rerun", "--json")) == []


@given(st.lists(st.booleans(), max_size=20), st.floats(-0.25, 0.25))
def test_throws_pair_by_time_even_at_the_fastest_tempo(kept, shift):
    expected = [TimedMove(str(beat), beat * 0.6) for beat in range(len(kept))]
    actual = [TimedMove(it.move, it.t + shift) for it, k in zip(expected, kept, strict=True) if k]
    lost = [(str(beat), None) for beat, k in enumerate(kept) if not k]
    assert [(it.expected, it.actual) for it in differences(expected, actual)] == lost


def horns_for_scissors():
    horns = tuple(pack(posed("01001", seed=seed)) for seed in range(5))
    return HandFit({"scissors": horns}, frozenset({"scissors"}))


def test_a_rerun_reads_with_the_recorded_profile(run, tmp_path):
    profile = Profile("ada", fits={"shapes": horns_for_scissors()})
    path = tmp_path / "match.jsonl"
    record(path, on_the_beat("01001"), setup_for(), profiles=(profile,))
    ran = run("replay", path, "--rerun", "--json")
    assert [line["moves"][0] for line in ran.records if "moves" in line] == ["scissors"]
    assert ran.status == 0


def test_a_sign_that_is_taught_in_a_match_is_read_from_then_on_and_in_its_rerun(run, tmp_path):
    path = tmp_path / "match.jsonl"
    script = [*on_the_beat("01001"), horns_for_scissors(), *on_the_beat("01001", first=2)]
    assert thrown(record(path, script)) == ["scissors"]
    ran = run("replay", path, "--rerun", "--json")
    assert [line["moves"][0] for line in ran.records if "moves" in line] == ["scissors"]
    assert (ran.status, ran.err) == (0, "")
