from handmorra.live.equipment import TrackedFrame
from handmorra.live.plan import Plan
from handmorra.live.session import Session
from handmorra.reasons import Cause, Reason
from handmorra.referee.events import End, Paused, Resumed, Void
from handmorra.referee.inputs import Pause
from tests.support.matches import frames, only, setup_for, thrown


def started(live=True):
    session = Session(Plan(setup=setup_for(live=live, points=99), is_recorded=False), print)
    session.start()
    return session


def show(session, sign, start, end):
    return [
        e
        for f in frames(sign, start, end)
        for e in session.frame(TrackedFrame(f.t, f.hands, f.light))
    ]


def test_three_voids_pause_the_match_until_a_hand_is_back():
    session = started()
    assert [type(event) for event in show(session, None, 0, 20)] == [Void, Void, Void, Paused]
    assert show(session, "paper", 20, 20.2) + show(session, None, 20.2, 22) == []
    events = show(session, "paper", 22, 26.2)
    assert isinstance(events[0], Resumed)
    assert thrown(events) == ["paper"]


def test_three_resting_fists_pause_the_match_until_the_hand_moves():
    session = started()
    events = show(session, "stone", 0, 30)
    assert [type(event) for event in events] == [Void, Void, Void, Paused]
    assert {event.reason.cause for event in events} == {Cause.NOT_THROWN}
    assert only(Resumed, show(session, "paper", 30, 31))


def test_a_very_slow_camera_still_ends_a_pause():
    session = started()
    show(session, None, 0, 10)
    seen = frames("paper", 10, 12)[::10]
    events = [e for f in seen for e in session.frame(TrackedFrame(f.t, f.hands, f.light))]
    assert only(Resumed, events)


def test_a_file_never_pauses():
    assert {type(event) for event in show(started(live=False), None, 0, 10)} == {Void}


def test_a_lost_camera_pauses_once_with_its_reason_and_the_score_is_kept():
    session = started()
    show(session, "paper", 0, 8.5)
    score = session.match.table.score
    events = [e for t in (8.6, 9, 12) for e in session.tick(t, trouble="Camera 0 is unplugged.")]
    assert events == [Paused(8.6, Reason(Cause.TROUBLE, message="Camera 0 is unplugged."))]
    assert only(Resumed, show(session, "paper", 13, 14))
    assert session.match.table.score == score != (0, 0)


def test_the_players_own_pause_is_not_ended_by_a_hand():
    session = started()
    session.tick(0, Pause())
    assert show(session, "paper", 0, 5) == []


def test_two_idle_minutes_end_the_match():
    session = started()
    show(session, None, 0, 7)
    assert session.tick(119.9) == []
    assert session.tick(120) == [End(120, (0, 0), None, "stopped")]
    assert session.snapshot().is_idle
