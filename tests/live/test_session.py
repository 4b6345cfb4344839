import gzip
import threading
import time
from dataclasses import replace
from types import SimpleNamespace

import pytest

from handmorra import locale
from handmorra.devices.camera.webcam import Camera
from handmorra.devices.media.video import Playback
from handmorra.errors import HandmorraError
from handmorra.live.equipment import BACKLOG, Equipment
from handmorra.live.plan import Plan
from handmorra.live.session import Session
from handmorra.reasons import worded
from handmorra.recording.check import check
from handmorra.recording.reader import read_recording
from handmorra.referee.events import End, Paused, Resumed, Round, Void
from handmorra.referee.inputs import Guess, Pause, Pick, Resume
from handmorra.storage.profiles import Profile, load_profile
from tests.support import videos
from tests.support.camera import ScriptedDevice, Webcams
from tests.support.hand_source import ScriptedTracker
from tests.support.matches import hands_showing, only, setup_for
from tests.support.speaker import Speaker
from tests.support.waiting import wait_until
from tests.support.words import taught_voice

# Real seconds after which a thread is taken to be stuck.
DEADLOCK = 20


PAPER = Equipment(load_tracker=lambda model: ScriptedTracker(*hands_showing("paper")))


def pump_until(session, is_done):
    events, deadline = list(session.pump().events), time.monotonic() + DEADLOCK
    while not is_done(events):
        assert time.monotonic() < deadline
        time.sleep(0.001)
        events += list(session.pump().events)
    return events


class Booth:
    """A live match in front of a scripted camera, on the camera's clock."""

    def __init__(self, fps):
        self._open(ScriptedDevice(fps=fps))
        self.session = Session.open(
            Plan(setup=setup_for(points=99)), pytest.fail, lent=self.hand_source
        )

    def _open(self, device):
        self.device, self.camera = device, Camera(0, device.open, device.clock)
        equipment = replace(PAPER, open_camera=lambda number: self.camera.start())
        self.hand_source = equipment.open_hands(0, None)

    def switch(self, state, now):
        """To another camera, whose clock stands at `now`."""
        self._free()
        device = ScriptedDevice(fps=self.device.fps, state=state)
        device.now = now
        self._open(device)
        self.session.use_camera(self.hand_source)

    def play(self, seconds):
        events = []
        for _ in range(round(seconds * self.device.fps)):
            self.device.tick()
            events += pump_until(self.session, self._has_caught_up)
        return events

    def _has_caught_up(self, _):
        if self.device.state != "live" or self.hand_source.trouble or not self.camera.is_moving:
            return True
        return self.hand_source.latest is not None and self.hand_source.latest.t >= self.device.now

    def close(self):
        events = self.session.close()
        self._free()
        return events

    def _free(self):
        self.device.end()
        self.hand_source.close()
        self.hand_source.join()
        self.camera.join()


@pytest.mark.parametrize("fault", ["unplugged", "frozen", "busy", "blocked"])
def test_a_camera_fault_pauses_the_match_and_it_resumes_with_its_score(run, fault):
    booth = Booth(fps=5)
    try:
        assert only(Round, booth.play(9))
        booth.device.state = fault
        (paused,) = only(Paused, booth.play(4))
        assert "amera 0" in worded(paused.reason)
        score, rounds = booth.session.match.table.score, len(booth.session.match.rounds)
        assert score != (0, 0)
        booth.device.state = "live"
        events = []
        while not only(Resumed, events):
            assert booth.device.now < 40
            events += booth.play(0.2)
        assert booth.session.match.table.score == score
        assert only(Round, booth.play(4))[0].round == rounds + 1
    finally:
        (end,) = booth.close()
    assert booth.device.held == 0
    assert run("replay", end.recording, "--rerun").status == 0


@pytest.mark.parametrize("old", ["live", "unplugged"])
def test_the_match_goes_on_at_another_camera_even_after_one_that_does_not_open(run, old):
    booth = Booth(fps=5)
    match = booth.session.match
    try:
        booth.play(9)
        booth.device.state = old
        booth.play(3)
        booth.session.send(Pause())
        before = match.table.score, dict(match.seals), match.round
        booth.switch("missing", now=500)
        booth.session.send(Resume())
        assert "did not open" in worded(only(Paused, booth.play(1))[-1].reason)
        booth.switch("live", now=0)
        booth.play(1)
        assert (match.table.score, match.seals, match.round) == before and any(before[0])
        booth.session.send(Resume())
        assert only(Round, booth.play(5))[0].round == before[2]
    finally:
        (end,) = booth.close()
    assert check(read_recording(booth.session.recording)) == []
    assert run("replay", end.recording, "--rerun").status == 0


def test_a_cameras_trouble_is_recorded_in_english_and_shown_translated(monkeypatch):
    real, italian = locale._catalogue, SimpleNamespace(gettext="«{}»".format)
    monkeypatch.setattr(locale, "_catalogue", lambda it: italian if it == "it" else real(it))
    monkeypatch.setattr(locale, "_spoken", "it")
    booth = Booth(fps=5)
    try:
        booth.play(1)
        booth.device.state = "unplugged"
        booth.play(4)
        assert "«" in booth.session.snapshot().seen.trouble
    finally:
        booth.close()
    recorded = gzip.decompress(booth.session.recording.read_bytes()).decode()
    assert "Camera 0 has stopped" in recorded and "\\u00ab" not in recorded


def test_frames_that_were_not_polled_do_not_pile_up():
    booth = Booth(fps=60)
    try:
        for _ in range(3 * BACKLOG):
            booth.device.tick()
        assert len(booth.hand_source.poll()) <= BACKLOG
        booth.play(1 / 60)
        assert booth.hand_source.latest.t == pytest.approx(booth.device.now)
    finally:
        booth.close()


def test_a_video_waits_for_the_call_and_for_a_pause_and_then_plays_every_frame(tmp_path):
    video = videos.empty_room(tmp_path / "room.avi", seconds=0.8)
    skipped = [0.0]
    equipment = replace(
        PAPER, open_video=lambda path: Playback(path, lambda: time.monotonic() + skipped[0])
    )
    session = Session.open(
        Plan(setup=setup_for("morra", tempo=100), source=video), pytest.fail, equipment
    )
    events = pump_until(session, lambda _: session.hand_source.latest)
    for release in (Guess(0, 1), Resume()):
        skipped[0] += 60
        assert (list(session.pump().events), session.now) == ([], 0)
        session.send(Pause())
        session.send(release)
        events += list(session.pump().events)
    events += pump_until(session, lambda new: only(End, new))
    session.close()
    assert [played.moves[0] for played in only(Round, events)] == ["5:6"]
    assert only(Void, events) == []
    recording = read_recording(session.recording)
    assert sum(it.hands is not None for it in recording.observations()) == 12
    assert check(recording) == []


def test_a_model_that_does_not_load_is_reported_by_the_pump(tmp_path):
    def refuse(*_):
        raise HandmorraError("no model")

    video = videos.empty_room(tmp_path / "room.avi", seconds=0.2)
    session = Session.open(
        Plan(setup=setup_for(), source=video), pytest.fail, Equipment(load_tracker=refuse)
    )
    with pytest.raises(HandmorraError, match="no model"):
        pump_until(session, lambda _: False)
    assert session.close()[-1].recording is None


@pytest.mark.parametrize("remembers", [False, True])
def test_the_opponent_remembers_a_profile_only_when_asked_to(remembers):
    plan = Plan(
        setup=setup_for(input="mouse", opponent="adaptive", points=99),
        profiles=(Profile("ada"),),
        remembers=remembers,
    )
    first = Session.open(plan, pytest.fail)
    fresh = first.match.computers.opponent(1, 0).mix()
    for _ in range(30):
        first.send(Pick(0, "paper"))
    first.close()
    if not remembers:
        with pytest.raises(HandmorraError, match="ada"):
            load_profile("ada", pytest.fail)
        return
    second = Session.open(replace(plan, profiles=(load_profile("ada", pytest.fail),)), pytest.fail)
    scissors = plan.setup.game.moves.index("scissors")
    assert second.match.computers.opponent(1, 0).mix()[scissors] > fresh[scissors] + 0.1
    second.close()


def test_closing_does_not_wait_for_a_model_that_is_loading(monkeypatch):
    loaded, freed = threading.Event(), threading.Event()

    def load(model):
        assert loaded.wait(DEADLOCK)
        return SimpleNamespace(close=freed.set)

    webcams = Webcams(Front="colour")
    equipment = Equipment(open_camera=webcams.open, load_tracker=load)
    hand_source = equipment.open_hands(0, None)
    with monkeypatch.context() as patch:
        patch.setattr(threading.Thread, "join", lambda *_: pytest.fail("closing waits"))
        hand_source.close()
    assert not freed.is_set()
    loaded.set()
    equipment.join()
    assert freed.is_set() and webcams.held == set()


def test_the_microphone_is_closed_if_the_match_cannot_start(tmp_path):
    microphone = Speaker(lambda: 0.0, None, None)
    plan = Plan(
        setup=setup_for("morra", calls="voice"),
        source=videos.empty_room(tmp_path / "room.avi", seconds=0.2),
        profiles=(Profile("ada", voice=taught_voice()),),
        record=tmp_path / "room.avi" / "match.jsonl",
    )

    def fail(message):
        if "taught" not in message:
            raise HandmorraError(message)

    with pytest.raises(HandmorraError, match="jsonl"):
        Session.open(plan, fail, replace(PAPER, open_microphone=lambda *_, **__: microphone))
    assert microphone.is_closed


@pytest.mark.parametrize("is_model_slow", [False, True])
def test_a_placeholder_ends_a_headless_match_with_an_offer(run, is_model_slow):
    webcams, opened = Webcams(Studio="placeholder", Desk="colour"), []

    def load(model):
        wait_until(lambda: not is_model_slow or opened[0].trouble)
        return ScriptedTracker()

    equipment = Equipment(
        open_camera=lambda number: opened.append(webcams.open(number)) or opened[0],
        load_tracker=load,
    )
    ran = run("play", "--source", 0, "--headless", equipment=equipment)
    assert (ran.status, ran.out) == (2, "")
    assert "0 (Studio) shows only a still picture" in ran.err and "camera 1 (Desk)" in ran.err
