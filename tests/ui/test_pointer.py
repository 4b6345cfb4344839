from functools import partial

import pytest
from pygame import FRect

from handmorra.ui.screen import Screen
from tests.support.hand_source import pointing_at
from tests.support.hands import posed
from tests.support.window import Driver


class Panel(Screen):
    pointable = None

    def __init__(self, app):
        super().__init__(app)
        app.hand_source()
        self.pressed, self.value = [], 0

    def draw(self):
        for row, name in enumerate(("pause", "leave")):
            place = FRect(100, 100 + 200 * row, 300, 80)
            self.ui.button(name, place, name, partial(self.pressed.append, name))
        change = partial(setattr, self, "value")
        self.ui.stepper("value", FRect(500, 100, 400, 60), "Value", self.value, range(10), change)


@pytest.fixture
def window():
    with Driver() as window:
        window.show(Panel(window.app))
        window.wait(0.5)
        yield window


def finger_on(window, name):
    (x, y), whole = window.screen.ui.places[name].center, window.app.canvas.whole
    window.hand_source.hands = (pointing_at(x / whole.w, y / whole.h),)


def test_a_held_finger_presses_a_button_once(window):
    window.point("leave", hold=6)
    assert window.screen.pressed == ["leave"]


def test_a_finger_that_passes_over_a_button_presses_nothing(window):
    window.point("leave", hold=0.9)
    assert window.screen.pressed == []


def test_a_held_finger_goes_on_stepping_a_value(window):
    window.point("value", across=0.9, hold=4.4)
    assert window.screen.value == 3


def test_a_finger_that_was_never_steered_is_shown_but_presses_nothing(window):
    finger_on(window, "leave")
    window.wait(5)
    assert window.app.pointer.place == pytest.approx(window.screen.ui.places["leave"].center)
    assert window.screen.pressed == []


@pytest.mark.parametrize("sign", ["paper", "scissors", "stone", "well", "3", "none"])
def test_no_other_sign_is_a_cursor(window, sign):
    window.hand_source.hands = (posed(sign),)
    window.wait(1)
    assert window.app.pointer.place is None


def test_during_play_only_the_named_controls_answer(window):
    window.screen.pointable = ("pause",)
    window.point("leave")
    window.point("pause")
    assert window.screen.pressed == ["pause"]


def test_a_finger_left_up_from_play_presses_nothing_until_it_is_lowered(window):
    window.screen.pointable = ()
    window.wait(0.5)
    finger_on(window, "pause")
    window.wait(1)
    window.screen.pointable = None
    window.wait(0.5)
    finger_on(window, "leave")
    window.wait(3)
    assert window.screen.pressed == []
    window.hand_source.hands = None
    window.point("leave")
    assert window.screen.pressed == ["leave"]
