from dataclasses import replace

import pytest

from handmorra.analysis.record import Count, Entry, Finish, Record
from handmorra.live.feed import Feed
from handmorra.live.hand_source import TrackedFrame
from handmorra.live.plan import Plan
from handmorra.live.session import Session
from handmorra.opponents.rivals import LADDER
from handmorra.referee.auto_pause import IDLE
from handmorra.referee.observation import Pick, Strike
from handmorra.storage import home
from handmorra.storage.profiles import Profile, chosen_profile, list_profiles, update_profile
from tests.support.matches import on_the_beat, setup_for
from tests.support.rigged import play_rounds


def stored(name=None):
    return chosen_profile(name, pytest.fail).record


def session_of(rival="rocco", **plan):
    setup = setup_for("rps", input="mouse", opponent=rival, points=2)
    plan = {"is_ladder": True, "profiles": (chosen_profile(None, print),)} | plan
    return Session(Plan(setup=setup, **plan), pytest.fail)


def finished(session, rounds):
    play_rounds(session, rounds)
    session.close()
    return session.standing


def test_a_win_is_stored_before_the_window_closes_and_opens_the_next_rival():
    session = session_of()
    play_rounds(session, "WL")
    assert session.standing is None
    play_rounds(session, "W")
    standing = session.standing
    assert (standing.finish, standing.next_rival, standing.streak) == (Finish.WON, LADDER[1], 1)
    assert "paper" in standing.lesson and stored().ladder_rival("rps") is LADDER[1]
    session.close()
    assert stored().count == Count(won=1)
    plan = session.rematch(standing.next_rival)
    assert (plan.setup.rival, plan.series, plan.is_ladder) == (LADDER[1], Count(), True)


def test_rematches_make_a_series_and_the_second_loss_brings_the_hint():
    session, standings = session_of(), []
    for rounds in ("LL", "LL", "WW", "WW"):
        standings.append(finished(session, rounds))
        session = Session(session.rematch(), pytest.fail)
    session.close()
    assert [bool(it.hint) for it in standings] == [False, True, False, False]
    assert [bool(it.next_rival) for it in standings] == [False, False, True, False]
    assert standings[-1].series == standings[-1].total == Count(won=2, lost=2)


@pytest.mark.parametrize(
    ("rounds", "is_ladder", "lost"),
    [("L", True, 1), ("WL", True, 0), ("W", True, 0), ("", True, 0), ("L", False, 0)],
)
def test_leaving_is_a_loss_only_on_the_ladder_and_while_behind(rounds, is_ladder, lost):
    session = session_of(is_ladder=is_ladder)
    play_rounds(session, rounds)
    assert session.would_forfeit == bool(lost)
    session.close()
    assert stored().count == Count(lost=lost)


@pytest.mark.parametrize(
    ("is_idle", "is_back", "lost"),
    [(True, False, 0), (True, True, 1), (False, False, 1), (False, True, 1)],
)
def test_a_failed_camera_excuses_an_idle_match_but_not_leaving(is_idle, is_back, lost):
    setup = setup_for("rps", opponent="rocco", points=50, live=True)
    plan = Plan(setup=setup, is_ladder=True, profiles=(chosen_profile(None, print),))
    feed = Feed(plan, None, pytest.fail)
    feed.start()
    for seen in on_the_beat(*["scissors"] * 12):
        feed.frame(TrackedFrame(seen.t, seen.hands, seen.light))
    assert feed.scorekeeper.would_forfeit
    feed.tick(15, trouble="Camera 0 has stopped.")
    if is_back:
        feed.frame(TrackedFrame(16, (), 0.5))
    if is_idle:
        feed.tick(16 + IDLE, trouble=None if is_back else "Camera 0 has stopped.")
        assert feed.match.end
    feed.close()
    assert stored().count == Count(lost=lost)


def test_two_windows_both_count_and_each_sees_the_other():
    one, two = session_of(), session_of()
    finished(one, "WW")
    standing = finished(two, "WW")
    assert stored().count == standing.total == Count(won=2)
    assert (standing.streak, standing.next_rival) == (2, None)


def test_the_last_rival_tops_the_ladder_once():
    below = tuple(
        Entry(id=it.id, game="rps", rival=it.id, finish=Finish.WON, is_ladder=True)
        for it in LADDER[:-1]
    )
    update_profile("default", lambda it: replace(it, record=Record(below)), print)
    first, second = (finished(session_of("adaptive"), "WW") for _ in range(2))
    assert (first.is_ladder_done, first.next_rival, second.is_ladder_done) == (True, None, False)


def test_striking_a_sure_last_round_takes_the_match_out_of_the_record():
    setup = setup_for("rps", opponent="rocco", points=1)
    feed = Feed(Plan(setup=setup, profiles=(Profile("default"),), is_ladder=True), None, print)
    feed.start()
    frames = iter(on_the_beat(*["scissors"] * 30))

    def play_out():
        while not feed.match.end:
            frame = next(frames)
            feed.frame(TrackedFrame(frame.t, frame.hands, frame.light))

    play_out()
    assert stored().count.played == 1
    feed.tick(feed.match.t, Strike(0, "paper"))
    assert stored().count.played == 0
    play_out()
    feed.close()
    assert stored().count.played == 0 and feed.scorekeeper.standings[0].finish is None


def test_two_people_each_keep_their_side_of_the_score():
    setup = setup_for("rps", input="mouse", players=2, computers=0, points=1)
    plan = Plan(setup=setup, profiles=(Profile("Ada"), Profile("Bea")), series=Count(won=2))
    session = Session(plan, pytest.fail)
    session.send(Pick(0, "stone"))
    session.send(Pick(1, "paper"))
    session.close()
    assert stored("Ada").by(lambda it: it.friend)["Bea"].count == Count(lost=1)
    assert stored("Bea").by(lambda it: it.friend)["Ada"].count == Count(won=1)
    assert session.standings[1].series == Count(won=1, lost=2)


def test_a_match_with_no_record_leaves_nothing_behind():
    assert finished(session_of(is_recorded=False), "WW").finish is Finish.WON
    assert list_profiles() == []


def test_a_profile_that_cannot_be_saved_is_told_and_the_match_still_ends():
    home().mkdir(parents=True, exist_ok=True)
    (home() / "profiles").write_text("in the way")
    warnings = []
    plan = Plan(setup=setup_for("rps", input="mouse", points=1), profiles=(Profile("default"),))
    assert finished(Session(plan, warnings.append), "W").total == Count(won=1)
    assert len(warnings) == 1 and "cannot be saved" in warnings[0]
