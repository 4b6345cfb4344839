import shutil
from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest

from handmorra.analysis.record import Entry, Finish, Record
from handmorra.games.custom import custom_game
from handmorra.opponents.adaptive import Memory
from handmorra.recording import DEMO
from handmorra.recording.reader import read_recording
from handmorra.referee.inputs import Pick
from handmorra.storage.profiles import Profile, load_profile, update_profile
from handmorra.storage.recordings import coached_seats, list_recordings
from tests.support.matches import record, setup_for


def click(path, sign, rounds, game="well", **plan):
    setup = setup_for(game, input="mouse", points=99)
    record(path, [Pick(0, sign)] * rounds, setup, **plan)
    return path


def test_all_kept_recordings_are_grouped_by_game(run):
    click(None, "paper", 6)
    click(None, "stone", 2, "rps")
    click(None, "paper", 6)
    well, rps = run("stats", "--json").records
    assert (well["game"], well["matches"], well["rounds"]) == ("well", 2, 12)
    assert (well["mix"], well["best_response"], well["exploitable"]) == (
        [1, 0, 0, 0],
        "scissors",
        1,
    )
    assert well["habit"] == "You showed paper 12 times in 12."
    assert (rps["game"], rps["habit"]) == ("rps", None)
    assert rps["happened"].startswith("You showed stone 2 times in 2.")
    said = run("stats").out
    assert well["habit"] in said and f"Try this: {rps['tip']}" in said


def test_a_bad_file_is_reported_and_the_rest_are_counted_once(run, tmp_path):
    (tmp_path / "matches").mkdir()
    good = click(tmp_path / "matches" / "a.jsonl", "well", 3)
    (tmp_path / "bad.jsonl").write_text("shopping list")
    ran = run("stats", tmp_path / "bad.jsonl", good, good.parent, "--json")
    assert ran.status == 2
    assert "bad.jsonl" in ran.err
    assert [record["rounds"] for record in ran.records] == [3]


@pytest.mark.parametrize("sample", ["mouse-1", "camera-2"])
def test_a_copy_or_another_path_is_the_same_match(run, tmp_path, sample):
    path = Path(__file__).parents[1] / "recording" / "samples" / f"{sample}.jsonl.gz"
    copy = shutil.copy(path, tmp_path)
    ran = run("stats", path, path.parent / ".." / "samples" / path.name, copy, "--json")
    assert ran.records == run("stats", path, "--json").records


def test_a_profile_gets_only_its_own_rounds(run):
    click(None, "paper", 2, profiles=(Profile("Ada"),))
    click(None, "well", 3)
    assert run("stats", "--profile", "ada", "--json").records[0]["mix"] == [1, 0, 0, 0]
    assert run("stats", "--profile", "default", "--json").records[0]["rounds"] == 3
    assert run("stats", "--profile", "nobody").status == 2


def test_a_match_counts_once_for_a_profile_that_several_seats_share(run):
    setup = setup_for("rps", input="mouse", players=2, computers=0)
    record(None, [Pick(0, "paper"), Pick(1, "stone")] * 3, setup)
    (report,) = run("stats", "--profile", "default", "--json").records
    assert (report["matches"], report["mix"]) == (1, [1, 0, 0])


def test_a_game_file_does_not_pass_for_the_game_whose_name_it_has(run):
    own = custom_game("Well", [("paper", "covers", "stone")])
    click(None, "well", 3)
    record(None, [Pick(0, "paper")] * 2, replace(setup_for(input="mouse"), game=own))
    rounds = {report["game"]: report["rounds"] for report in run("stats", "--json").records}
    assert rounds == {"well": 3, own.key: 2}


def test_rungs_stars_and_days_are_the_chosen_players(run):
    won = Entry(id="a", game="rps", rival="rocco", finish=Finish.WON, is_ladder=True)
    daily = replace(won, id="d", rival="daily", is_ladder=False, day=date.max)
    matches = won, replace(won, id="b"), replace(won, id="c", rival="vendetta"), daily
    update_profile("Ada", lambda it: replace(it, record=Record(matches)), pytest.fail)
    (ada,), (menu,) = (run("stats", "--json", *it).records for it in (["--profile", "ada"], []))
    assert (ada["rungs"], ada["daily_streak"], menu["rungs"]) == (1, 1, 0)
    assert (ada["stars"]["rocco"], ada["stars"]["vendetta"]) == (["rung", "unbeaten"], [])
    said = run("stats", "--profile", "ada").out
    assert "Rungs won: 1 of 7. Stars: Rocco 2." in said and "Vendetta is at 1-0" in said
    assert "beaten: 1." in said


def test_with_no_recordings_it_says_so(run):
    assert "no recorded rounds" in run("stats").out
    ran = run("stats", "--json")
    assert (ran.status, ran.out) == (0, "")


def test_a_forged_file_alone_does_not_bring_the_advice_to_play(run, tmp_path):
    path = click(tmp_path / "forged.jsonl", "well", 2)
    path.write_text(path.read_text().replace('"round": 2', '"round": 3'))
    ran = run("stats", path)
    assert "fails its check" in ran.err and "holds no rounds that count" in ran.out


def test_forget_clears_one_profiles_memories_and_nothing_else(run):
    memories = {"well": Memory(game="well")}
    for name in ("Ada", "Bea"):
        update_profile(name, lambda old: replace(old, memories=memories, delay=0.1), print)
    assert run("stats", "--forget", "--profile", "Ada").status == 0
    assert load_profile("Ada", print) == Profile("Ada", delay=0.1)
    assert load_profile("Bea", print).memories == memories
    assert run("stats", "--forget", "--profile", "nobody").status == 2


def duel(winner, points=1, names=("Ada", "Bea"), path=None):
    setup = setup_for("rps", input="mouse", players=2, computers=0, points=points)
    script = [Pick(winner, "paper"), Pick(1 - winner, "stone")]
    record(path, script, setup, profiles=tuple(map(Profile, names)))


def counts(ran):
    return [(it["won"], it["lost"], it["drawn"]) for it in ran.records]


def test_finished_matches_count_once_and_outlive_their_recordings(run):
    for winner in (0, 0, 1):
        duel(winner)
    duel(0, points=2)
    for matches in (4, 0):
        assert run("stats", "--json").records[0]["matches"] == matches
        assert counts(run("stats", "--json")) == [(2, 1, 0)]
        assert counts(run("stats", "--json", "--profile", "bea")) == [(1, 2, 0)]
        assert "Won 2, lost 1, drawn 0." in run("stats").out
        for stored in list_recordings():
            stored.path.unlink()


def test_named_files_are_counted_alone_and_so_is_one_from_elsewhere(run, tmp_path):
    duel(0)
    duel(1, path=tmp_path / "one.jsonl")
    assert counts(run("stats", tmp_path / "one.jsonl", "--json")) == [(0, 1, 0)]
    shutil.copy(DEMO, list_recordings()[0].path.parent)
    assert sum(map(sum, counts(run("stats", "--json")))) == 3


def test_a_stalemate_is_drawn(run):
    setup = setup_for("morra3", input="mouse", players=2, computers=0, call=1)
    record(None, [Pick(0, "2"), Pick(1, "2")] * 15, setup)
    assert counts(run("stats", "--json")) == [(0, 0, 1)]


def test_a_forfeit_is_told_apart_and_a_vanished_game_keeps_its_name(run):
    left = Entry(id="1", game="elk-01", game_name="Elk", finish=Finish.LOST, is_forfeit=True)
    update_profile("Ada", lambda old: replace(old, record=Record((left,))), print)
    (line,) = run("stats", "--json").records
    assert (line["game"], line["lost"], line["forfeited"], line["moves"]) == ("Elk", 0, 1, [])


@pytest.mark.parametrize(
    ("profiles", "names", "coached"),
    [
        (("default", "Player 2"), ("Player 1", "Player 2"), {}),
        (("default", "Bea"), ("Player 1", "Bea"), {"Bea": 1}),
        (("Ada",), (), {"Ada": 0}),
    ],
)
def test_an_unnamed_guests_rounds_are_nobodys(run, profiles, names, coached):
    setup = setup_for(input="mouse", players=2, computers=0, names=names)
    record(None, [Pick(0, "paper"), Pick(1, "well")], setup, profiles=tuple(map(Profile, profiles)))
    (stored,) = list_recordings()
    assert coached_seats(read_recording(stored.path)) == coached
    assert run("stats", "--profile", "default", "--json").records == []
    assert run("stats", stored.path, "--json").records[0]["rounds"] == 1
