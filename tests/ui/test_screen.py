"""Screens, cards and flows, on screens made for the purpose."""

import threading

import pygame
import pytest
from pygame import FRect

from handmorra import locale
from handmorra.errors import HandmorraError
from handmorra.ui.screen import Job, Screen
from handmorra.ui.screens.cards import Question
from tests.support.window import Driver
from tests.ui.tour import faults


class Page(Screen):
    def __init__(self, app, name="page", log=None, action=None):
        super().__init__(app)
        self.name, self.log, self.action = name, [] if log is None else log, action
        self.covered_frames = 0

    def draw(self):
        body = self.ui.header(self.name)
        self.ui.button("go", FRect(body.topleft, (200, 60)), "Go", self.action or self.gives(7))

    def update_covered(self):
        self.covered_frames += 1

    def close(self):
        self.log.append(self.name)


@pytest.fixture
def window():
    with Driver() as window:
        yield window


@pytest.mark.parametrize(("key", "result"), [("return", 7), ("escape", None)])
def test_a_screen_hands_back_its_result_and_is_closed(window, key, result):
    page = window.show(Page(window.app))
    assert window.result == Driver.PENDING
    window.press(key)
    assert (window.result, page.log, window.app.is_running) == (result, ["page"], False)


def test_a_kept_screen_stays_in_view_under_a_card_and_takes_no_input(window):
    page = Page(window.app)

    async def flow():
        with page:
            return [await page, await Question(window.app, "Sure?", "", "Yes"), await page]

    window.show(flow())
    window.click("go")
    assert window.shows("page") and window.shows("Sure?") and page.covered_frames
    window.press("right", "return")
    assert window.screen is page and page.log == []
    window.press("escape")
    assert (window.result, page.log) == ([7, True, None], ["page"])


def test_presses_in_one_frame_reach_the_screens_that_they_lead_to(window):
    async def flow():
        return [await Page(window.app), await Page(window.app)]

    window.show(flow())
    for key in (pygame.K_RETURN, pygame.K_ESCAPE):
        pygame.event.post(pygame.Event(pygame.KEYDOWN, key=key, mod=0))
    window.frames(3)
    assert window.result == [7, None]


@pytest.mark.parametrize("is_interrupted", [False, True])
def test_however_the_game_ends_every_flow_is_unwound_from_the_inside(is_interrupted):
    log = []

    async def inner():
        try:
            await Page(window.app, "top", log)
        finally:
            log.append("inner flow")

    with Driver() as window:
        window.show(Page(window.app, "bottom", log, inner))
        window.click("go")
        if not is_interrupted:
            pygame.event.post(pygame.Event(pygame.QUIT))
            window.frames()
            assert not window.app.is_running
    assert log == ["top", "inner flow", "bottom"]


def test_a_flow_over_a_screen_ends_with_that_screen(window):
    log = []
    page = window.show(Page(window.app, "bottom", log, lambda: Page(window.app, "top", log)))
    window.click("go")
    page.finish(None)
    window.frames()
    assert log == ["top", "bottom"] and not window.app.is_running


def refuse(progress):
    raise HandmorraError("No.")


def test_an_error_over_a_screen_is_a_toast_and_in_the_first_flow_ends_the_game(window):
    async def work():
        await Job(refuse)

    page = window.show(Page(window.app, action=work))
    window.click("go")
    window.until("No.")
    assert window.screen is page
    with pytest.raises(HandmorraError, match="No"):
        window.show(work())
        window.until(lambda: False)


def test_a_job_gives_its_result_or_is_cancelled_with_its_flow(window):
    window.show(Job(lambda progress: 5))
    window.until(lambda: window.result == 5)
    is_let_go = threading.Event()
    job = window.show(Job(lambda progress: (is_let_go.wait(), progress(0.5))))
    window.app.quit()
    is_let_go.set()
    window.until(lambda: job.is_done)
    assert (job.result, job.share) == (None, 0)


@pytest.mark.parametrize("mod", [pygame.KMOD_LGUI, pygame.KMOD_RCTRL, pygame.KMOD_LALT])
def test_keys_with_modifiers_are_the_systems(window, mod):
    window.show(Page(window.app))
    window.press("m", "return", mod=mod)
    assert not window.app.settings.muted and window.result == Driver.PENDING
    window.press("m", mod=pygame.KMOD_NUM | pygame.KMOD_CAPS)
    assert window.app.settings.muted


def test_a_key_does_not_wait_behind_a_flick_of_the_wheel(window):
    window.show(Page(window.app))
    for _ in range(200):
        pygame.event.post(pygame.Event(pygame.MOUSEWHEEL, y=-1))
    window.press("return")
    assert window.result == 7


def test_the_window_speaks_the_systems_language_unless_told_and_then_english_again():
    with Driver(language="de"):
        assert locale.spoken().language == "en"
    with Driver(language="it") as window:
        assert locale.spoken().language == "it"
        window.app.remember(screen_language="en")
        assert locale.spoken().language == "en"
    with Driver(language="fr") as window:
        assert locale.spoken().language == "en"
        window.app.remember(screen_language=None)
        assert locale.spoken().language == "fr"
    assert locale.spoken().language == "en"


@pytest.mark.parametrize(
    ("words", "place", "fault"),
    [
        ("word " * 50, (300, 400, 100, 30), "is cut"),
        ("Fairly long words", (300, 400, 100, 16), "has shrunk"),
        ("Beyond", (930, 400, 100, 30), "is off the screen"),
        ("Over", (430, 30, 100, 40), "overlaps"),
        ("Astride", (174, 110, 100, 30), "crosses the edge of 'go'"),
    ],
)
def test_the_tour_finds_a_text_that_cannot_be_read(window, words, place, fault):
    window.show(Page(window.app))
    assert list(faults(window.app)) == []
    window.app.canvas.text(words, FRect(place))
    assert any(fault in found for found in faults(window.app))
