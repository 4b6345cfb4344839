import gzip
import json
from pathlib import Path

import pytest

from handmorra import load_recording

GOOD = Path(__file__).parents[1] / "recordings" / "poses-hold.jsonl.gz"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "all" / "deep").mkdir(parents=True)
    (tmp_path / "all" / "good.jsonl.gz").write_bytes(GOOD.read_bytes())
    wrong = json.dumps({"expect": "scissors", "t": load_recording(GOOD).rounds[0].t}).encode()
    (tmp_path / "all/deep/wrong.jsonl").write_bytes(gzip.decompress(GOOD.read_bytes()) + wrong)
    (tmp_path / "all" / "notes.txt").write_text("no recording")
    return tmp_path / "all"


def test_a_folder_is_rerun_and_each_finding_names_its_file(run, folder):
    ran = run("replay", "--rerun", folder, folder / "good.jsonl.gz")
    assert ran.status == 1 and ran.out.endswith("1 of 2 recordings passed.\n")
    assert "wrong.jsonl: Differs at" in ran.out
    records = run("replay", "--rerun", "--json", folder).records
    named = [(it["event"], Path(it["path"]).name) for it in records if "path" in it]
    assert named == [("file", "wrong.jsonl"), ("differs", "wrong.jsonl"), ("file", "good.jsonl.gz")]


def test_a_bad_file_stops_none_of_the_others(run, folder):
    ran = run("replay", "--rerun", "--accept", folder / "notes.txt", folder / "deep")
    assert ran.status == 2 and "notes.txt is not a handmorra recording" in ran.err
    assert load_recording(folder / "deep" / "wrong.jsonl").rerun() == []


def test_an_empty_folder_passes_nothing(run, tmp_path):
    ran = run("replay", "--rerun", tmp_path)
    assert ran.status == 2 and "holds no .jsonl" in ran.err


def test_only_a_rerun_takes_several(run):
    assert "Add --rerun" in run("replay", GOOD, GOOD, "--headless").err


def test_a_path_that_cannot_be_opened_stops_no_other(run, tmp_path):
    ran = run("replay", "--rerun", tmp_path / ("long" * 99), GOOD)
    assert ran.status == 2 and "1 of 2 recordings passed" in ran.out


def test_a_rerun_that_fails_its_check_says_nothing_is_as_expected(run, tmp_path):
    lines = [*map(json.loads, gzip.decompress(GOOD.read_bytes()).splitlines())]
    next(it for it in lines if it.get("event") == "seal")["seal"] = "0" * 64
    (path := tmp_path / "forged.jsonl").write_text("".join(f"{json.dumps(it)}\n" for it in lines))
    ran = run("replay", "--rerun", path)
    assert ran.status == 1 and "fails its check" in ran.err and "as expected" not in ran.out
