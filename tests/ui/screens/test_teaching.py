from dataclasses import replace

import pytest

from handmorra.errors import HandmorraError
from handmorra.games import load_game
from handmorra.hands.classify.fit import HandFit, pack
from handmorra.hands.classify.reader import Reader
from handmorra.live.plan import Plan
from handmorra.referee.auto_pause import IDLE
from handmorra.storage.games import find_game
from handmorra.storage.profiles import Profile, list_profiles, load_profile, update_profile
from handmorra.ui.screens import teaching
from handmorra.ui.screens.teaching import calibrate, teach_new_signs, teach_sign
from tests.support import videos
from tests.support.hand_source import ScriptedTracker
from tests.support.hands import posed
from tests.support.matches import setup_for
from tests.support.slow_beat import throw_to_the_count
from tests.support.waiting import wait_until
from tests.support.window import Driver

RPS, MORRA = load_game("rps"), load_game("morra")
HORNS = "01001"
PAPER = HandFit({"paper": (pack(posed("paper")),)})


@pytest.fixture
def window():
    with Driver() as window:
        yield window


@pytest.fixture
def is_untouched(home):
    """Whether Zoë's profile is still, byte for byte, what it was."""
    update_profile("Zoë", lambda old: replace(old, fits={"shapes": PAPER}, delay=0.2), print)
    path = home / "profiles" / "Zoë.json"
    stored = path.read_bytes()
    return lambda: path.read_bytes() == stored


def stored(family="shapes", name="Zoë"):
    return load_profile(name, pytest.fail).fits.get(family)


def test_a_sign_is_taught_in_about_ten_seconds_and_the_others_stay(window, is_untouched):
    began = window.t
    window.show(teach_sign(window.app, RPS, PAPER, sign="stone", profile="Zoë"))
    throw_to_the_count(window, "stone")
    assert window.t - began < 12
    assert window.result == stored() and set(stored().examples) == {"paper", "stone"}
    assert stored().examples["paper"] == PAPER.examples["paper"]


def test_only_the_taught_sign_is_stored_of_all_that_the_match_has_learnt(window, is_untouched):
    in_match = HandFit(familiar={"scissors": (pack(posed("scissors")),)})
    window.show(teach_sign(window.app, RPS, in_match, sign="stone", profile="Zoë"))
    throw_to_the_count(window, "stone")
    assert window.result.familiar and not stored().familiar
    assert set(stored().examples) == {"paper", "stone"}


def test_a_guest_picks_a_count_by_pointing_and_nothing_is_stored(window):
    window.hand_source.wanted = 2
    window.show(teach_sign(window.app, MORRA, HandFit()))
    window.point("sign-3")
    throw_to_the_count(window, "3")
    assert list(window.result.examples) == ["3"] and list_profiles() == []
    assert window.hand_source.wanted == 2 and not window.hand_source.is_closed


def test_another_legal_sign_is_refused_and_may_be_tried_again(window, is_untouched):
    window.show(teach_sign(window.app, RPS, PAPER, sign="scissors", profile="Zoë"))
    throw_to_the_count(window, "paper")
    assert window.shows("this other sign") and window.shows("Paper") and is_untouched()
    window.point("go")
    throw_to_the_count(window, "scissors")
    assert "scissors" in stored().examples


@pytest.mark.parametrize("answer", ["go", "cancel"])
def test_a_pose_of_ones_own_counts_only_if_the_player_says_so(window, is_untouched, answer):
    window.show(teach_sign(window.app, RPS, PAPER, sign="scissors", profile="Zoë"))
    throw_to_the_count(window, HORNS)
    assert window.shows("not the usual pose") and is_untouched()
    window.click(answer)
    is_scissors = Reader(RPS, stored()).read(posed(HORNS, left=True)).sign == "scissors"
    assert is_scissors == (answer == "go") == (window.result is not None)


def test_leaving_halfway_changes_nothing(window, is_untouched):
    window.show(teach_sign(window.app, RPS, PAPER, sign="paper", profile="Zoë"))
    throw_to_the_count(window, "paper", seconds=7)
    assert window.shows("Throw 3 of 4")
    window.point("back")
    assert window.result is None and is_untouched()


@pytest.mark.parametrize("resting", ["stone", None])
def test_a_hand_that_only_rests_or_is_away_teaches_nothing(window, resting):
    window.hand_source.signs = resting
    window.frames()
    window.show(teach_sign(window.app, RPS, HandFit(), sign="stone"))
    window.wait(12, 0.25)
    assert window.shows("Throw 1 of 4")
    assert window.shows("Pump your fist" if resting else "Show your hand")
    window.hand_source.signs = None
    window.wait(IDLE + 10, 10)
    assert window.result is None


def test_calibration_ends_on_trying_it_and_can_forget_one_sign(window, is_untouched):
    window.show(calibrate(window.app, RPS, "Zoë"))
    window.click("sign-stone")
    throw_to_the_count(window, "stone")
    window.frames()
    assert window.shows("Try it") and not window.shows("%")
    for control in ("forget", "sign-paper"):
        window.click(control)
    assert "paper" in stored().examples
    window.click("confirm")
    assert list(stored().examples) == ["stone"]
    for control in ("forget", "sign-stone", "confirm"):
        window.click(control)
    assert stored() is None and load_profile("Zoë", print).delay == 0.2
    window.click("done")
    assert not window.app.screens


def test_each_player_teaches_the_new_signs_of_a_game(window):
    game, names = find_game("lizard-spock"), ("Ada", "Zoë")
    plan = Plan(
        setup=replace(setup_for(players=2, computers=0), game=game),
        profiles=tuple(map(Profile, names)),
    )
    window.show(teach_new_signs(window.app, plan))
    for name in names:
        for pose in (HORNS, "10001"):
            window.frames()
            assert window.shows(name)
            window.click("go")
            throw_to_the_count(window, pose, step=0.25)
        assert Reader(game, stored(name=name)).read(posed(HORNS)).sign == "lizard"
    assert window.result is True


def test_camera_trouble_is_said(window):
    window.hand_source.trouble = "The camera is unplugged."
    window.show(calibrate(window.app, RPS, "Zoë"))
    assert window.shows("unplugged")


def test_a_video_that_will_not_play_ends_the_command(window, tmp_path):
    (tmp_path / "a.mp4").write_text("no video")
    with pytest.raises(HandmorraError, match=r"a\.mp4"):
        window.show(calibrate(window.app, RPS, "Zoë", tmp_path / "a.mp4"))


def watch(window, video):
    window.show(calibrate(window.app, RPS, "Zoë", video))
    wait_until(lambda: not window.app.screens, window.frames)


def test_a_real_video_teaches_the_signs_that_it_shows_whole(shared_data, tmp_path, monkeypatch):
    monkeypatch.setitem(teaching.VIDEO_SECONDS, "shapes", 1.2)
    monkeypatch.setattr(teaching, "CHANGING", 0.5)
    held = zip(RPS.signs, (1.2, 1.2, 0.7), strict=True)
    pictures = [it for sign, seconds in held for it in videos.held(shared_data, sign, seconds)]
    with Driver() as window:
        watch(window, videos.save(tmp_path / "me.avi", pictures))
    assert (set(stored().examples), stored().substitutes) == ({"paper", "scissors"}, frozenset())


def test_a_video_with_no_hand_ends_the_command_and_stores_nothing(tmp_path):
    video = videos.empty_room(tmp_path / "room.avi", seconds=0.2)
    driver = Driver(load_tracker=lambda model: ScriptedTracker())
    with driver as window, pytest.raises(HandmorraError, match="No sign was shown"):
        watch(window, video)
    assert list_profiles() == []


def test_a_tracker_that_will_not_load_ends_the_flow_with_its_message(tmp_path):
    def broken(model):
        raise HandmorraError("That is no model.")

    video = videos.empty_room(tmp_path / "room.avi", seconds=0.2)
    with Driver(load_tracker=broken) as window, pytest.raises(HandmorraError, match="no model"):
        watch(window, video)
