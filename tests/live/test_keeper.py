import json
import subprocess
import sys
import threading
from dataclasses import replace
from datetime import date

import pytest

from handmorra import load_recording
from handmorra.analysis.record import Count, Entry, Finish, Ladder, Record, Star, days_in_a_row
from handmorra.games import load_game
from handmorra.games.custom import custom_game
from handmorra.hands.classify.fit import HandFit
from handmorra.live import keeper
from handmorra.live.equipment import TrackedFrame
from handmorra.live.keeper import Played, after
from handmorra.live.plan import Plan
from handmorra.live.session import Session
from handmorra.opponents.rivals import LADDER, daily_rival
from handmorra.recording.reader import read_recording
from handmorra.recording.rerun import rerun
from handmorra.referee.auto_pause import IDLE
from handmorra.referee.events import Round
from handmorra.referee.inputs import Pick, Strike, Tempo
from handmorra.storage import home
from handmorra.storage.profiles import Profile, chosen_profile, list_profiles, update_profile
from handmorra.storage.recordings import list_recordings
from tests.hands.calibrate.test_learning import LOOSE_FIST
from tests.support.hands import looking, posed
from tests.support.matches import frames, on_the_beat, record, setup_for, thrown
from tests.support.rigged import play_rounds


def window(warn=pytest.fail, **changes):
    setup = setup_for(**{"input": "mouse", "opponent": "adaptive", "points": 999, **changes})
    profiles = (chosen_profile(None, warn),)
    session = Session(Plan(setup=setup, profiles=profiles, remembers=True, is_recorded=False), warn)
    session.start()
    return session


def click(session, *signs):
    for sign in signs:
        session.tick(session.match.t, Pick(0, sign))
    session.keeper.wait()


def remembered():
    memory = chosen_profile(None, pytest.fail).memories.get("well")
    return memory.other.split() if memory else []


def test_two_windows_add_to_one_memory_and_need_not_close():
    one, two = window(), window()
    click(one, *["paper"] * 6)
    click(two, "well", "stone")
    click(one, *["paper"] * 4)
    expected = [*["paper"] * 6, "well", "stone", *["paper"] * 4]
    assert remembered() == expected
    one.close()
    two.close()
    assert remembered() == expected


def test_an_open_match_does_not_undo_forgetting(run):
    session = window()
    click(session, "paper", "paper")
    assert run("stats", "--forget").status == 0
    click(session, "well")
    session.close()
    assert remembered() == ["well"]


def test_a_struck_round_is_forgotten_and_another_windows_is_not():
    session = window(input="camera")
    for frame in on_the_beat("paper", "stone"):
        session.frame(TrackedFrame(frame.t, frame.hands, frame.light))
    session.keeper.wait()
    click(window(), "scissors")
    assert remembered() == ["paper", "stone", "scissors"]
    session.tick(session.match.t, Strike(0, "well"))
    session.keeper.wait()
    assert remembered() == ["paper", "scissors"]


def test_an_opponent_that_learns_nothing_stores_nothing(home):
    click(window(opponent="novice"), "paper")
    assert not home.exists()


@pytest.mark.parametrize(
    "damaged", [{"version": 1, "game": "well", "own": "paper", "other": ""}, "words", None]
)
def test_a_damaged_memory_is_set_aside_and_the_rest_is_kept(home, damaged):
    (home / "profiles").mkdir(parents=True)
    stored = {"version": 1, "delay": 0.1, "memories": {"well": damaged}}
    (home / "profiles/default.json").write_text(json.dumps(stored))
    warnings = []
    click(window(warnings.append), "stone")
    (warning,) = warnings
    assert "'memories.well'" in warning and "set aside as default.json.damaged-1" in warning
    assert json.loads((home / "profiles/default.json.damaged-1").read_text()) == stored
    assert (remembered(), chosen_profile(None, pytest.fail).delay) == (["stone"], 0.1)


def test_rounds_that_cannot_be_saved_warn_once_and_are_tried_again_at_the_end(home):
    warnings = []
    session = window(warnings.append)
    home.touch()
    click(session, "paper", "well")
    home.unlink()
    session.close()
    assert (len(warnings), remembered()) == (1, ["paper", "well"])


def test_a_file_that_takes_the_wells_name_shares_nothing_with_it():
    namesake = custom_game("well", [("big dog", "bites", "paper"), ("paper", "covers", "well")])
    session = window(game=namesake, points=1)
    click(session, *["paper", "big dog"] * 9)
    session.close()
    profile = chosen_profile(None, pytest.fail)
    assert list(profile.memories) == [entry.game for entry in profile.record.matches] != ["well"]
    assert {other for _, other in profile.memories[namesake.key].rounds()} <= set(namesake.moves)


def stored(name=None):
    return chosen_profile(name, pytest.fail).record


def session_of(rival="rocco", **plan):
    setup = setup_for("rps", input="mouse", opponent=rival, points=2)
    plan = {"is_ladder": True, "profiles": (chosen_profile(None, print),)} | plan
    return Session.open(Plan(setup=setup, **plan), pytest.fail)


def finished(session, rounds):
    play_rounds(session, rounds)
    session.close()
    return session.keeper.standings().get(0)


def test_a_second_win_is_stored_before_the_window_closes_and_opens_the_next_rival():
    first = finished(session_of(), "WW")
    assert (first.next_rival, first.lesson, first.is_series_over) == (None, None, False)
    session = session_of()
    assert session.keeper.series == Count(won=1)
    play_rounds(session, "WL")
    assert session.keeper.standings().get(0) is None
    play_rounds(session, "W")
    session.keeper.wait()
    standing = session.keeper.standings().get(0)
    assert (standing.finish, standing.next_rival) == (Finish.WON, LADDER[1])
    assert "paper" in standing.lesson and Ladder(stored(), "rps").next_rival is LADDER[1]
    session.close()
    assert stored().count == Count(won=2)
    assert standing.stars == set(Star)
    assert standing.news == f"The rung is yours!\n{standing.lesson}"
    plan = session.rematch(standing.next_rival)
    assert (plan.setup.rival, plan.series, plan.is_ladder) == (LADDER[1], Count(), True)


def test_rematches_make_a_series_and_the_second_loss_brings_the_hint():
    session, standings = session_of(), []
    for rounds in ("LL", "LL", "WW", "WW"):
        standings.append(finished(session, rounds))
        session = Session.open(session.rematch(), pytest.fail)
    session.close()
    assert [bool(it.hint) for it in standings] == [False, True, False, False]
    assert [bool(it.next_rival) for it in standings] == [False, False, False, True]
    assert [it.is_series_over for it in standings] == [False, True, False, True]
    assert (standings[-1].series, stored().count) == (Count(won=2), Count(won=2, lost=2))


@pytest.mark.parametrize(
    ("rounds", "is_ladder", "lost"),
    [("L", True, 1), ("WL", True, 0), ("W", True, 0), ("", True, 0), ("L", False, 0)],
)
def test_leaving_is_a_loss_only_on_the_ladder_and_while_behind(rounds, is_ladder, lost):
    session = session_of(is_ladder=is_ladder)
    play_rounds(session, rounds)
    assert session.keeper.would_forfeit == bool(lost)
    session.close()
    assert stored().count == Count(lost=lost)


@pytest.mark.parametrize(
    ("is_idle", "is_back", "lost"),
    [(True, False, 0), (True, True, 1), (False, False, 1), (False, True, 1)],
)
def test_a_failed_camera_excuses_an_idle_match_but_not_leaving(is_idle, is_back, lost):
    setup = setup_for("rps", opponent="rocco", points=50, live=True)
    plan = Plan(setup=setup, is_ladder=True, profiles=(chosen_profile(None, print),))
    session = Session(plan, pytest.fail)
    session.start()
    for seen in on_the_beat(*["scissors"] * 12):
        session.frame(TrackedFrame(seen.t, seen.hands, seen.light))
    assert session.keeper.would_forfeit
    session.tick(15, trouble="Camera 0 has stopped.")
    if is_back:
        session.frame(TrackedFrame(16, (), 0.5))
    if is_idle:
        session.tick(16 + IDLE, trouble=None if is_back else "Camera 0 has stopped.")
        assert session.match.end
    session.close()
    assert stored().count == Count(lost=lost)


def test_two_windows_both_count_and_each_sees_the_other():
    one, two = session_of(), session_of()
    finished(one, "WW")
    standing = finished(two, "WW")
    assert stored().count == Count(won=2)
    assert standing.next_rival is LADDER[1]


def test_the_last_rival_tops_the_ladder_once():
    below = tuple(
        Entry(id=it.id, game="rps", rival=it.id, finish=Finish.WON, is_ladder=True, is_single=True)
        for it in LADDER[:-1]
    )
    update_profile("default", lambda it: replace(it, record=Record(below)), print)
    _, first, _, second = (finished(session_of("adaptive"), "WW") for _ in range(4))
    assert (first.is_ladder_done, first.next_rival, second.is_ladder_done) == (True, None, False)


@pytest.mark.parametrize(
    ("tempo", "slowed", "is_brisk"), [(35, 35, True), (35, 30, False), (30, 60, False)]
)
def test_the_star_for_tempo_needs_it_in_every_round(tempo, slowed, is_brisk):
    setup = setup_for("rps", opponent="rocco", points=3, tempo=tempo)
    session = Session(Plan(setup=setup, profiles=(Profile("default"),), is_ladder=True), print)
    session.start()
    while not (match := session.match).end:
        due = match.attempt.due
        for seen in (*frames(None, match.t + 0.05, due - 0.2), *frames("paper", due, due + 0.5)):
            session.frame(TrackedFrame(seen.t, seen.hands, seen.light))
        session.tick(match.t, Tempo(slowed))
    session.close()
    assert (Star.BRISK in Ladder(stored(), "rps").stars(LADDER[0])) == is_brisk


@pytest.mark.parametrize(("points", "days"), [(5, 1), (2, 0)])
def test_the_daily_rival_counts_for_its_own_day_and_tells_its_habit_once_beaten(points, days):
    rival = daily_rival(date(2024, 2, 29))
    setup = setup_for("rps", input="mouse", opponent=rival.id, points=points)
    plan = Plan(setup=setup, profiles=(Profile("default"),))
    lost, won = (finished(Session.open(plan, pytest.fail), it * points) for it in "LW")
    assert (lost.news, won.news) == (None, rival.lesson(setup.game))
    assert (lost.days, won.days, days_in_a_row(stored(), date(2024, 3, 1))) == (0, days, days)
    for kept in list_recordings():
        recording = load_recording(kept.path)
        assert (recording.check(), recording.rerun(), len(recording.rounds)) == ([], [], points)
    assert len(list_recordings()) == 2


def test_striking_a_sure_last_round_opens_the_match_until_it_is_lost_again():
    setup = setup_for("rps", opponent="rocco", points=1)
    session = Session(Plan(setup=setup, profiles=(Profile("default"),), is_ladder=True), print)
    session.start()
    frames = iter(on_the_beat(*["scissors"] * 30))

    def play_out():
        while not session.match.end:
            frame = next(frames)
            session.frame(TrackedFrame(frame.t, frame.hands, frame.light))

    play_out()
    session.keeper.wait()
    assert stored().count.played == 1
    session.tick(session.match.t, Strike(0, "paper"))
    session.keeper.wait()
    assert stored().count.played == 0
    play_out()
    session.close()
    assert stored().count.played == 1 and session.keeper.standings()[0].finish is Finish.LOST


def test_two_people_each_keep_their_side_of_the_score():
    setup = setup_for("rps", input="mouse", players=2, computers=0, points=1)
    plan = Plan(setup=setup, profiles=(Profile("Ada"), Profile("Bea")), series=Count(won=2))
    session = Session.open(plan, pytest.fail)
    session.send(Pick(0, "stone"))
    session.send(Pick(1, "paper"))
    session.close()
    assert stored("Ada").where(lambda it: it.friend == "Bea").count == Count(lost=1)
    assert stored("Bea").where(lambda it: it.friend == "Ada").count == Count(won=1)
    assert session.keeper.standings()[1].series == Count(won=1, lost=2)


def test_a_match_with_no_record_leaves_nothing_behind():
    assert finished(session_of(is_recorded=False), "WW").finish is Finish.WON
    assert list_profiles() == []


def test_a_profile_that_cannot_be_saved_is_told_and_the_match_still_ends():
    home().mkdir(parents=True, exist_ok=True)
    (home() / "profiles").write_text("in the way")
    warnings = []
    plan = Plan(setup=setup_for("rps", input="mouse", points=1), profiles=(Profile("default"),))
    assert finished(Session.open(plan, warnings.append), "W").series == Count(won=1)
    assert len(warnings) == 1 and "cannot be saved" in warnings[0]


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


def stored_fit():
    return chosen_profile(None, pytest.fail).fits.get("shapes", HandFit())


def test_a_correction_mends_the_same_match_and_a_rerun_does_as_it_did(tmp_path):
    events = record(tmp_path / "match.jsonl.gz", CORRECTED, profiles=(Profile("default"),))
    assert thrown(events) == ["paper", "well", "paper", "stone"]
    assert thrown(rerun(read_recording(tmp_path / "match.jsonl.gz"))) == thrown(events)
    assert list_profiles() == []


def test_a_match_from_the_menu_teaches_the_next_until_it_is_forgotten(tmp_path, run):
    record(tmp_path / "1.jsonl", CORRECTED, profiles=(Profile("default"),), remembers=True)
    assert (set(stored_fit().corrected), set(stored_fit().familiar)) == ({"stone"}, {"paper"})
    profile = chosen_profile(None, pytest.fail)
    events = record(tmp_path / "2.jsonl", throwing(LOOSE_FIST), profiles=(profile,))
    assert thrown(events) == thrown(rerun(read_recording(tmp_path / "2.jsonl"))) == ["stone"]
    taught = replace(stored_fit(), examples=stored_fit().familiar)
    update_profile("default", lambda it: replace(it, fits={"shapes": taught}), pytest.fail)
    assert run("calibrate", "--forget").status == 0
    assert stored_fit() == HandFit(taught.examples)


def endure(throws, live):
    """A fist opens to 2, each time 0.2 s after it is due."""
    setup = setup_for("morra", endurance=True, call=4, live=live, delay=0.1)
    plan = Plan(setup=setup, profiles=(Profile("ann"),), remembers=True, is_recorded=False)
    session = Session(plan, pytest.fail)
    session.start()
    for _ in range(throws):
        t, opens = session.match.t + 0.05, session.match.attempt.due + 0.2
        for seen in (*frames("0", t, opens), *frames("2", opens, opens + 0.35)):
            session.frame(TrackedFrame(seen.t, seen.hands, seen.light))
    session.close()
    assert len(session.match.rounds) == throws
    return session.match.tempo_reached


def test_the_profile_follows_the_delay_and_keeps_the_best_tempo():
    best, worse = endure(9, live=True), endure(5, live=True)
    kept = chosen_profile("ann", pytest.fail)
    assert kept.delay == pytest.approx(0.3, abs=0.05)
    assert kept.best_tempos == {"morra": best} and best > worse


def test_a_video_says_nothing_of_the_players_timing():
    endure(6, live=False)
    assert list_profiles() == []


def test_saving_in_steps_gives_the_profile_that_saving_once_does():
    pairs = [("paper", "well"), ("stone", "paper"), ("well", "well")]
    one, two, three = (Round(n, n, (0, 1), it, (0, 0), (None, None)) for n, it in enumerate(pairs))
    start = Played(id="a", game=load_game("well"), seat=0)
    won = Entry(id="a", game="well", finish=Finish.WON)
    ended = replace(start, rounds=(one, two), entry=won)
    struck = replace(start, rounds=(one, three), delay=0.1)
    stepwise = after(after(Profile("ann"), ended, start), struck, ended)
    assert stepwise == after(Profile("ann"), struck, start)
    assert (stepwise.memories["well"].other, stepwise.record) == ("paper well", Record())


def test_play_goes_on_while_a_save_is_stuck(monkeypatch):
    may_save, threads = threading.Event(), set()

    def stuck(*arguments):
        threads.add(threading.current_thread())
        assert may_save.wait(20)
        return update_profile(*arguments)

    monkeypatch.setattr(keeper, "update_profile", stuck)
    session = window()
    for sign in ("paper", "stone"):
        session.send(Pick(0, sign))
    assert (len(session.match.rounds), remembered()) == (2, [])
    may_save.set()
    session.close()
    assert remembered() == ["paper", "stone"] and threading.current_thread() not in threads


def test_a_killed_game_keeps_its_finished_rounds():
    program = f"import os, {__name__} as t; t.click(t.window(), 'well', 'stone'); os._exit(9)"
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 9
    assert remembered() == ["well", "stone"]
