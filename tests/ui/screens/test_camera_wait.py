import pytest

from handmorra.devices.camera.listing import ListedCamera
from handmorra.live.plan import Plan
from handmorra.storage.settings import load_settings
from handmorra.ui.screens.camera_wait import CameraWait
from handmorra.ui.screens.settings import SettingsScreen
from tests.support.matches import setup_for
from tests.support.window import Driver

LID, DESK = ListedCamera(0, "Lid"), ListedCamera(2, "Desk")


@pytest.fixture
def window():
    with Driver(list_cameras=lambda: [LID, DESK]) as window:
        window.hand_source.trouble, window.hand_source.alternatives = "It is blank.", [DESK]
        yield window


@pytest.mark.parametrize(("asked", "remembered"), [(None, "Desk"), (0, "")])
def test_another_camera_is_offered_by_name(window, asked, remembered):
    window.show(CameraWait(window.app, Plan(setup=setup_for(), source=asked)))
    assert window.shows("Use Desk") and window.hand_source.number == asked
    window.click("camera-2")
    window.hand_source.trouble = None
    window.frames()
    window.app.hand_source(window.result.source)
    assert window.hand_source.number == 2
    assert load_settings(pytest.fail).camera_name == remembered


def test_the_settings_go_through_the_cameras_by_name(window):
    window.show(SettingsScreen(window.app))
    for shown, chosen in (("0: Lid", LID), ("2: Desk", DESK), ("Automatic", None)):
        window.click("camera", 0.95)
        assert window.shows(shown) and window.app.chosen_camera == chosen


def test_a_camera_in_trouble_is_freed_only_under_a_screen_that_does_not_look(window):
    window.show(CameraWait(window.app, Plan(setup=setup_for())))
    window.wait(130, 10)
    assert not window.hand_source.is_closed
    window.show(SettingsScreen(window.app))
    window.wait(110, 10)
    assert not window.hand_source.is_closed
    window.wait(20, 10)
    assert window.hand_source.is_closed


def test_endurance_is_not_offered_with_the_mouse(window):
    plan = Plan(setup=setup_for("morra", endurance=True))
    places = window.show(CameraWait(window.app, plan)).ui.places
    assert "camera-2" in places and "mouse" not in places
    assert window.shows("Endurance needs a camera")
