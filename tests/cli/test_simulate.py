import errno
import os

import pytest
from PIL import Image
from pytest import approx

CLASSIC = ("simulate", 18, 26, 15, 1, "--opponent", "adapted", "--seed", 1)


def test_json_has_the_promised_keys(run):
    (record,) = run(*CLASSIC, "--json").records
    assert record == {
        "moves": ["paper", "scissors", "stone", "well"],
        "player_mix": approx([18 / 60, 26 / 60, 15 / 60, 1 / 60]),
        "computer_mix": approx([0, 2 / 32, 7 / 32, 23 / 32]),
        "rounds": 10_000,
        "gain": approx(-3031, abs=360),
        "expected_gain": -3031.25,
    }


def test_both_mixes_are_shown_in_whole_numbers(run):
    out = run(*CLASSIC).out
    assert "18 26 15 1 against 0 2 7 23" in out
    assert "-97/320" in out


def test_named_weights_leave_the_rest_at_zero(run):
    (record,) = run("simulate", "13=1/2", "3:1=1,5", "--game", "morra3", "--json").records
    assert record["player_mix"] == [0, 0, 0.25, 0, 0, 0, 0.75, 0, 0]
    assert record["expected_gain"] == 0


def test_a_long_run_reports_progress_beside_the_json(run, monkeypatch):
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    ran = run("simulate", "rock=1", "--opponent", "adaptive", "--rounds", 100, "--json")
    assert ran.records[0]["expected_gain"] is None
    assert "50 rounds" in ran.err


def test_the_plot_is_a_picture(run, tmp_path):
    assert run(*CLASSIC, "--plot", tmp_path / "gain $é$.PNG").status == 0
    with Image.open(tmp_path / "gain $é$.PNG") as picture:
        assert picture.size == (1080, 600)


def test_a_plot_that_replaces_a_file_says_so(run, tmp_path):
    words = ("simulate", "well=1", "--rounds", 5, "--json", "--plot", tmp_path / "gain.svg")
    assert run(*words).err == ""
    again = run(*words)
    assert (again.status, len(again.records)) == (0, 1)
    assert "gain.svg already existed, and was replaced" in again.err


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("1 -2 3 4", "scissors is negative"),
        ("1 2 -1/3 4", "stone is negative"),
        ("0 0 0 0", "Every weight is zero"),
        ("1 nan 3 4", "not finite"),
        ("-inf 2 3 4", "not finite"),
        ("1 2 3", "needs 4 weights"),
        ("1 2 3 x", "not a number"),
        ("1,000 2 3 4", "two ways"),
        ("paper=1 2", "names no move"),
        ("rock=1 stone=2", "two weights"),
        ("well=1 --game rps", "not a move of rps"),
        ("well=1 --rounds 0", "whole number"),
        ("well=1 --plot gain.txt", ".png"),
        ("well=1 --plot no/such/gain.png", "folder that exists"),
    ],
)
def test_bad_input_is_refused(run, words, cause):
    ran = run("simulate", *words.split())
    assert (ran.status, ran.out) == (2, "")
    assert cause in ran.err


@pytest.mark.parametrize(
    ("shown", "id"), [("HARD", "adaptive"), ("Tally", "adapted"), ("Mimi", "mimi")]
)
def test_the_menus_names_work_as_flags(run, shown, id):
    common = ("simulate", 1, 2, 3, "--rounds", 30, "--seed", 1, "--json")
    by_name = run(*common, "--game", "Classic", "--opponent", shown).records
    assert by_name == run(*common, "--game", "rps", "--opponent", id).records != []


def test_a_plot_on_a_full_disk_leaves_the_old_picture(run, tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    (tmp_path / "old.jpg").write_bytes(b"the old picture")
    monkeypatch.setattr(os, "fsync", full)
    ran = run("simulate", "well=1", "--rounds", 5, "--plot", tmp_path / "old.jpg")
    assert ran.status == 2 and "space" in ran.err
    assert (tmp_path / "old.jpg").read_bytes() == b"the old picture"


@pytest.mark.filterwarnings("error:Glyph")
def test_a_plot_draws_no_letter_as_a_box(run, tmp_path):
    game = tmp_path / "game.toml"
    game.write_text('name = "じゃんけん 가위"\nwins = [["a", "beats", "b"]]', encoding="utf-8")
    assert run("simulate", 1, 2, "--game", game, "--plot", tmp_path / "gain.png").status == 0
