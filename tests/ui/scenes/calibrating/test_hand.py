from dataclasses import replace
from itertools import count

import pytest

from handmorra.errors import HandmorraError
from handmorra.games import GAME_NAMES, load_game
from handmorra.hands.calibrate.calibration import Calibration, SignAccuracy
from handmorra.hands.calibrate.steps import steps_for
from handmorra.hands.classify.fit import HandFit, pack
from handmorra.hands.classify.reader import Reader
from handmorra.storage.games import find_game
from handmorra.storage.profiles import list_profiles, load_profile, update_profile
from handmorra.ui.scenes.calibrating import hand
from handmorra.ui.scenes.calibrating.hand import HandCalibration
from handmorra.ui.scenes.calibrating.hand_lesson import HandLesson
from handmorra.ui.scenes.calibrating.hand_view import lines_of
from tests.support import videos
from tests.support.hand_source import FPS, ScriptedTracker, seen_at
from tests.support.hands import posed
from tests.support.waiting import wait_for_words, wait_until
from tests.support.window import Driver

RPS = load_game("rps")
HORNS = "01001"


class Sitting:
    """A lesson with no window."""

    def __init__(self, game=RPS):
        self.lesson, self._frames = HandLesson(steps_for(game)), count()
        self.lesson.start()

    def go_on(self, until=lambda task: False, **faults):
        """Follow the lesson. Returns the seconds that it took, and each task as it was asked."""
        asked = []
        while (task := self.lesson.task) and not until(task):
            asked.append((task.step.sign, task.throw))
            self.lesson.see(seen_at(next(self._frames), task.step.sign, **faults))
        return len(asked) / FPS, list(dict.fromkeys(asked))


@pytest.fixture
def window():
    """`window.swaps` holds the poses that the player shows in place of those asked for."""

    def showing():
        task = window.scene.lesson.task
        return window.swaps.get(task.step.sign, task.step.sign) if task else "paper"

    with Driver() as window:
        window.swaps, window.hand_source.turning = {}, showing
        yield window


@pytest.fixture
def old_profile(home):
    """Whether the stored profile is still, byte for byte, what it was."""
    fits = {"counts": HandFit({"1": (pack(posed("1")),)})}
    update_profile("Zoë", lambda old: replace(old, fits=fits, delay=0.2), print)
    path = home / "profiles" / "Zoë.json"
    stored = path.read_bytes()
    return lambda: path.read_bytes() == stored


def begin(window, **options):
    window.show(HandCalibration(window.app, RPS, "Zoë", **options))
    window.press("return")


def follow(window, words):
    """Drawing is the slow part, so only every eighth frame is drawn."""
    while window.scene.lesson.task:
        for _ in range(7):
            window.t += 0.25
            window.scene.update()
        window.frames()
    wait_for_words(window, words)


@pytest.mark.parametrize("name", GAME_NAMES)
def test_every_sign_is_taught_then_tested_in_about_a_minute(name):
    game = load_game(name)
    seconds, asked = Sitting(game).go_on()
    assert asked == [(sign, throw) for throw in (0, 1, 2) for sign in game.signs]
    assert 30 < seconds < 90


def test_the_clock_waits_for_a_hand():
    lesson = Sitting().lesson
    for frame in range(200):
        lesson.see(seen_at(frame, None))
    assert (lesson.task.step.sign, lesson.elapsed, lesson.samples) == ("paper", 0, {})


def test_one_pose_is_redone_and_tested_anew():
    sitting = Sitting()
    sitting.go_on(until=lambda task: task.step.sign == "stone")
    sitting.lesson.redo_last()
    assert sitting.go_on()[1][:2] == [("scissors", 0), ("stone", 0)]
    sitting.lesson.redo("paper")
    old = sitting.lesson.samples["paper"]
    sitting.go_on(until=lambda task: task.throw)
    assert sitting.lesson.samples["paper"] is not old and "paper" not in sitting.lesson.tests
    assert sitting.go_on()[1] == [("paper", 1), ("paper", 2)]


@pytest.mark.parametrize("give_up", [HandLesson.skip, HandLesson.stop])
def test_a_redo_that_is_given_up_keeps_the_old_capture(give_up):
    sitting = Sitting()
    sitting.go_on()
    lesson = sitting.lesson
    before = lesson.samples, lesson.tests
    lesson.redo("paper")
    give_up(lesson)
    assert lesson.task is None and (lesson.samples, lesson.tests) == before


def test_a_pose_that_is_kept_is_still_tested_as_it_was_taught():
    sitting = Sitting()
    sitting.go_on(until=lambda task: task.step.sign == "stone")
    sitting.lesson.own_poses.add("paper")
    sitting.lesson.redo("paper")
    sitting.lesson.skip()
    assert ("paper", 2) in sitting.go_on()[1] and not sitting.lesson.own_poses


@pytest.mark.parametrize("fps", [8, 15, 29.97])
def test_a_video_cut_to_the_documented_times_stays_in_step(fps):
    lesson, start, frame = HandLesson(steps_for(RPS), waits=False), 0, 0
    lesson.start()
    shown = {sign: seen_at(0, sign) for sign in (*RPS.signs, None)}
    for seconds in (11, 2.6, 2.6):
        for sign in RPS.signs:
            while (t := frame / fps) < start + seconds - 1e-9:
                # The hand is away for a moment between two signs.
                lesson.see(replace(shown[sign if t > start + 0.5 else None], t=t))
                frame += 1
            start += seconds
    lesson.stop()
    assert lesson.throws == (6, 0)
    for sign in RPS.signs:
        assert {*lesson.samples[sign], *lesson.tests[sign]} == {*shown[sign].hands}


def test_advice_that_warnings_share_is_given_once():
    warnings = ["A is B. Part them.", "It was dark. Add light.", "B is C. Part them.", "Few hands."]
    assert lines_of(warnings) == [
        "A is B.",
        "B is C. In each case, part them.",
        "It was dark. Add light.",
        "Few hands.",
    ]


def test_a_skipped_pose_is_not_tested():
    sitting = Sitting()
    sitting.lesson.skip()
    sitting.go_on()
    assert list(sitting.lesson.samples) == list(sitting.lesson.tests) == ["scissors", "stone"]


@pytest.mark.parametrize(
    ("faults", "words"), [({}, None), ({"light": 0.02}, "dark"), ({"size": 0.05}, "far away")]
)
def test_poor_light_or_distance_only_warns(faults, words):
    sitting = Sitting()
    sitting.go_on(**faults)
    assert len(sitting.lesson.samples) == 3
    assert [words in warning for warning in sitting.lesson.warnings] == [True] * bool(words)


def test_a_substitute_is_refused_by_name_and_another_is_saved(window, old_profile):
    window.swaps["scissors"] = "stone"
    begin(window)
    follow(window, "This cannot be saved")
    assert window.shows("scissors cannot be told from stone")
    assert window.shows("Leave it as it was") and old_profile()
    window.swaps["scissors"] = HORNS
    window.click("own-pose-scissors")
    assert window.shows("Any pose of your own for scissors")
    follow(window, "Your hand is learnt")
    assert window.shows("your own pose") and window.shows("0%") and old_profile()
    window.press("return")
    profile = load_profile("Zoë", print)
    window.hand_source.turning = lambda: HORNS
    window.wait(0.3)
    assert window.shows("Try it") and window.words.count("Scissors") == 2
    assert not window.shows("Show your hand")
    window.hand_source.turning = lambda: None
    window.wait(1)
    assert window.shows("Show your hand")
    window.press("escape")
    assert not window.app.scenes
    assert (set(profile.fits), profile.delay) == ({"shapes", "counts"}, 0.2)
    reader = Reader(RPS, profile.fits["shapes"])
    assert {reader.read(posed(HORNS, left=left)).sign for left in (False, True)} == {"scissors"}


def test_the_hand_is_labelled_as_it_is_read_while_it_is_captured(window):
    window.swaps["paper"] = "stone"
    begin(window)
    window.wait(3, step=0.25)
    assert window.shows("Capturing") and window.shows("Stone?")


def test_the_new_signs_of_a_game_are_taught_alone(window):
    game = find_game("lizard-spock")
    window.swaps = dict(zip(game.taught_signs, (HORNS, "10001"), strict=True))
    steps = [step for step in steps_for(game) if not step.is_built_in]
    window.show(HandCalibration(window.app, game, "Zoë", steps=steps))
    window.press("return")
    assert window.shows("Your sign for lizard") and not window.shows("a pose of my own")
    follow(window, "Your hand is learnt")
    window.press("return")
    assert (
        Reader(game, load_profile("Zoë", print).fits["shapes"]).read(posed(HORNS)).sign == "lizard"
    )


def test_a_worse_result_cannot_be_saved(window, old_profile):
    worse = Calibration(HandFit(), (SignAccuracy("paper", 0.9, 0.4),), (), ())
    begin(window, learn=lambda *_: worse)
    follow(window, "worse than before")
    assert window.shows("90%") and window.shows("40%")
    window.press("return")
    assert not window.app.scenes and old_profile()


def test_leaving_halfway_is_confirmed_and_changes_nothing(window, old_profile):
    begin(window)
    window.wait(12, step=0.25)
    window.press("escape")
    window.click("confirm")
    assert not window.app.scenes and old_profile()


def test_camera_trouble_is_said_and_the_lesson_goes_on_after_it(window):
    window.hand_source.trouble = "The camera is unplugged."
    scene = window.show(HandCalibration(window.app, RPS, "Zoë"))
    assert window.shows("No camera") and window.shows("unplugged")
    window.hand_source.trouble, window.hand_source.size = None, 0.05
    window.wait(0.3)
    assert window.shows("Come closer") and window.shows("Enough light")
    window.press("return")
    window.wait(3, step=0.25)
    window.hand_source.trouble, elapsed = "The camera is busy.", scene.lesson.elapsed
    window.wait(3, step=1)
    assert window.shows("busy") and scene.lesson.elapsed == elapsed > 2


def test_a_video_that_will_not_play_ends_the_command(tmp_path):
    (tmp_path / "a.mp4").write_text("no video")
    with Driver() as window, pytest.raises(HandmorraError, match=r"a\.mp4"):
        window.show(HandCalibration(window.app, RPS, "Zoë", tmp_path / "a.mp4"))


def test_a_real_video_teaches_what_it_shows_and_closes_by_itself(
    shared_data, tmp_path, monkeypatch
):
    quick = [replace(step, seconds=0.8) for step in steps_for(RPS)]
    monkeypatch.setattr("handmorra.ui.scenes.calibrating.hand_lesson.POSE_READY", 0.5)
    pictures = [it for sign in RPS.signs[:2] for it in videos.held(shared_data, sign, 1.6)]
    with Driver() as window:
        video = videos.save(tmp_path / "me.avi", pictures)
        scene = window.show(HandCalibration(window.app, RPS, "Zoë", video, steps=quick))
        wait_until(lambda: scene.lesson.samples and not scene.lesson.task, scene.update)
        wait_for_words(window, "Left out")
        assert list_profiles() == []
        window.wait(hand.LINGER + 1, step=1)
        assert not window.app.scenes
    fit = load_profile("Zoë", print).fits["shapes"]
    assert (set(fit.examples), fit.substitutes) == ({"paper", "scissors"}, frozenset())


def test_a_video_with_no_hand_ends_the_command_and_stores_nothing(tmp_path):
    video = videos.empty_room(tmp_path / "room.avi", seconds=0.2)
    with Driver(load_tracker=lambda model: ScriptedTracker()) as window:
        window.show(HandCalibration(window.app, RPS, "Zoë", video))
        wait_for_words(window, "The video has ended")
        with pytest.raises(HandmorraError, match="No sign was shown"):
            window.wait(hand.LINGER + 1, step=1)
    assert list_profiles() == []
