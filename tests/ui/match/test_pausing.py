"""What can be done with a match halted: its tempo, another camera, a strike, teaching a sign."""

from dataclasses import dataclass, replace

import numpy as np
import pytest

from handmorra.devices.camera.listing import ListedCamera
from handmorra.live.equipment import Equipment
from handmorra.live.plan import Plan
from handmorra.opponents.opponent import Opponent
from handmorra.recording.check import check
from handmorra.recording.reader import read_recording
from handmorra.recording.rerun import rerun, throws_in
from handmorra.referee.events import Correction, Round
from handmorra.storage.profiles import Profile, load_profile
from handmorra.storage.settings import load_settings
from handmorra.ui.screens.replay import outcome_of
from tests.support import videos
from tests.support.hand_source import ScriptedHandSource, ScriptedTracker
from tests.support.match_scene import begin, match_in, next_round, start
from tests.support.matches import only, setup_for
from tests.support.slow_beat import throw_to_the_count


@dataclass(frozen=True, kw_only=True)
class Desk(Equipment):
    cameras: list

    def open_hands(self, source, model, wanted=1):
        self.cameras[source or 0].is_closed = False
        return self.cameras[source or 0]


@pytest.fixture
def cameras(window):
    """The second one's clock is an hour ahead, and the third does not open."""
    cameras = [ScriptedHandSource(lambda at=at: window.t + at) for at in (0, 3600, 0)]
    cameras[0].signs, cameras[1].signs, cameras[2].trouble = "paper", "well", "It did not open."
    listed = [*map(ListedCamera, range(3), ("Lid", "Desk", "Broken"))]
    window.app.equipment = Desk(cameras=cameras, list_cameras=lambda: listed)
    return cameras


def leave_and_rerun(window):
    session = match_in(window).session
    window.press("p")
    window.click("leave")
    recording = read_recording(session.recording)
    played = throws_in(recording.events, recording.setup)
    again = throws_in(list(rerun(recording)), recording.setup)
    assert check(recording) == [] and again == played != []


def test_a_pause_stops_the_beat_and_leaving_stops_the_match(window, hand_source):
    events = []
    begin(window, events=events)
    hand_source.signs = "paper"
    next_round(window)
    window.press("escape")
    window.wait(5, 0.5)
    assert len(only(Round, events)) == 1
    window.press("return")
    next_round(window)
    window.press("p")
    window.click("leave")
    assert events[-1].reason == "stopped" and not window.app.screens


def test_the_seal_and_the_tempo_are_on_the_pause_card_and_a_rematch_keeps_that(window, hand_source):
    match = begin(window, points=1).session.match
    assert not window.shows(match.seals[1][:4]) and not window.shows("a minute")
    window.press("up", "p")
    assert window.shows(match.seals[1][:4])
    window.click("tempo", across=0.95)
    window.click("resume")
    hand_source.signs = "paper"
    window.until("Rematch")
    window.press("r")
    assert match_in(window).view.tempo == 70


def test_a_match_left_under_the_rules_ends_plainly_and_frees_the_camera(window, hand_source):
    begin(window)
    window.press("p")
    window.click("rules")
    window.wait(130, 10)
    assert hand_source.is_closed
    window.press("escape")
    window.until("Nobody played for two minutes")


@pytest.mark.parametrize("trouble", [None, "It has stopped."])
def test_the_match_goes_on_at_another_camera_which_is_remembered(window, cameras, trouble):
    match = begin(window, points=50).session.match
    next_round(window)
    cameras[0].trouble = trouble
    window.wait(0.5)
    assert window.shows("switch camera") == bool(trouble)
    window.press("p")
    before = match.table.score, dict(match.seals), match.round
    window.click("camera")
    window.click("camera-2")
    assert window.shows("It did not open.") and "use" not in window.screen.ui.places
    window.click("camera-1")
    window.wait(200, 10)
    window.click("use")
    assert (match.table.score, match.seals, match.round) == before and not match.end
    assert cameras[0].is_closed and load_settings(print).camera_name == "Desk"
    window.click("resume")
    assert next_round(window).moves[0] == "well" and match.t < 300
    leave_and_rerun(window)


def test_the_camera_in_use_has_the_focus(window, cameras):
    cameras[0].listing = ListedCamera(1, "Desk")
    begin(window, points=50)
    window.press("p")
    window.click("camera")
    assert window.screen.ui.focus == "camera-1"


def test_giving_up_on_a_camera_that_does_not_open_goes_back_to_the_old_one(window, cameras):
    begin(window, points=50)
    window.press("p")
    window.click("camera")
    window.click("camera-2")
    window.press("escape", "escape")
    assert next_round(window).moves[0] == "paper" and not load_settings(print).camera_name


def test_a_video_is_offered_no_camera_and_no_teaching(window, tmp_path):
    window.app.equipment = replace(window.app.equipment, load_tracker=lambda _: ScriptedTracker())
    start(window, Plan(setup=setup_for(), source=videos.empty_room(tmp_path / "a.avi", seconds=9)))
    window.press("p")
    assert window.shows("Resume") and not {"camera", "teach-0"} & set(window.screen.ui.places)


def test_the_winning_round_can_be_struck(window, hand_source):
    events = []
    match = begin(window, events=events, points=1).session.match
    hand_source.signs = "paper"
    window.until("Rematch")
    window.press("backspace", "1")
    assert (
        window.shows("It was right: Paper")
        and window.shows("no longer count")
        and not match.strikes
    )
    window.press("4")
    assert [it.meant for it in only(Correction, events)] == ["well"]
    window.click("resume")
    assert match.end is None and match.table.score == (0, 0) and window.shows("Friendly")
    window.until("Rematch")
    assert match.end.friendly and match.end.winner == 1 and not window.shows("is a friendly")


@pytest.mark.parametrize("game", ["morra", "morra3"])
def test_a_misread_guess_is_mended_as_the_hand_made_it(window, hand_source, game):
    events = []
    screen = begin(window, game, events, calls="hand", points=50)
    hand_source.signs = ("2", "3")
    next_round(window)
    window.press("backspace")
    assert window.shows("It was right: 3 fingers") and window.shows("I guessed")
    window.click("call", across=0.95)
    window.press("3")
    assert only(Correction, events)[0].meant == screen.view.setup.game.move_from("3", guess=3)
    assert window.screen is screen


@pytest.mark.parametrize("is_misread", [True, False])
def test_a_taught_sign_is_read_in_the_same_match_and_in_its_rerun(window, hand_source, is_misread):
    """The player makes the well with three fingers."""
    screen = start(window, Plan(setup=setup_for(points=50), profiles=(Profile("ada"),)))
    hand_source.signs = "paper"
    next_round(window), next_round(window)
    for control in (
        ("misread", "seat-0-shows-well", "teach")
        if is_misread
        else ("pause", "teach-0", "sign-well")
    ):
        window.click(control)
    rounds = list(screen.view.rounds)
    throw_to_the_count(window, "3")
    window.press("return")
    assert window.screen is screen and not window.shows("to begin")
    window.until("learnt your sign")
    assert screen.ui.toast_room.top > window.app.canvas.area.top + 62
    assert (
        screen.view.rounds == rounds
        and "well" in load_profile("ada", print).fits["shapes"].examples
    )
    hand_source.signs = "3"
    assert next_round(window).moves[0] == "well"
    assert "well" in screen.next_plan().fits[0].examples
    leave_and_rerun(window)


class Stone(Opponent):
    def mix(self):
        return np.array([float(move == "stone") for move in self.game.moves])

    def _learn(self, own, other):
        pass


@pytest.mark.parametrize("seat", [0, 1])
def test_a_friend_teaches_with_their_own_hand_whatever_the_other_throws(window, hand_source, seat):
    setup = setup_for(players=2, computers=0, points=50)
    start(window, Plan(setup=setup, profiles=(Profile("ada"), Profile("lea"))))
    window.press("p")
    window.click(f"teach-{seat}")
    window.click("sign-scissors")
    throw_to_the_count(window, *("scissors", "paper")[:: -1 if seat else 1])
    assert list(load_profile(("ada", "lea")[seat], print).fits["shapes"].examples) == ["scissors"]


@pytest.mark.parametrize(
    ("then", "finishes"), [("leave", ["lost"]), ("lose", ["lost"]), ("win", [])]
)
def test_a_strike_forfeits_a_win_and_erases_no_loss(window, hand_source, then, finishes):
    setup, profiles = setup_for("rps", points=2, opponent="rocco"), (Profile("ada"),)
    plan = Plan(setup=setup, profiles=profiles, is_ladder=True, strategy=Stone)
    match = start(window, plan).session.match
    hand_source.signs = "scissors"
    window.until("Next match")
    window.press("backspace", "n")
    assert match.is_friendly and match.table.score == (0, 1)
    if then == "leave":
        window.press("p")
        window.click("leave")
    else:
        hand_source.signs = "scissors" if then == "lose" else "paper"
        window.until("Next match" if then == "lose" else "is a friendly")
        outcome = outcome_of(read_recording(match_in(window).session.recording))
        assert ("friendly" in outcome) == (then == "win")
        window.press("escape")
    assert [it.finish for it in load_profile("ada", print).record.matches] == finishes
