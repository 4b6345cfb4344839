import pytest

from handmorra.storage.profiles import chosen_profile
from handmorra.storage.settings import load_settings
from handmorra.ui.match.scene import MatchScene
from handmorra.ui.scenes.menu.home import MenuScene
from handmorra.ui.scenes.practice import PERIOD, Timing
from tests.support.window import Driver


@pytest.fixture
def window():
    with Driver() as window:
        window.show(MenuScene(window.app))
        yield window


@pytest.fixture
def hand_source(window):
    return window.hand_source


def test_the_practice_learns_the_delay_and_comes_only_once(window, hand_source):
    window.press("return")
    for sign in ("paper", "paper", "scissors", "stone", "well"):
        hand_source.signs = sign
        window.wait(1.5)
    assert window.shows("Now the beat")
    go_at = None
    while not isinstance(window.scene, MatchScene):
        go_at = (
            (go_at or window.t) if "Go!" in window.words or hand_source.signs == "paper" else go_at
        )
        late = window.t - go_at if go_at else 0
        hand_source.signs, go_at = (
            ("paper" if 0.19 < late < 0.7 else "stone"),
            go_at if late < 0.7 else None,
        )
        window.frames(1, 0.05)
    assert chosen_profile(None, print).delay == pytest.approx(0.28, abs=0.05)
    assert window.scene.session.match.setup.delay == chosen_profile(None, print).delay
    assert load_settings(print).practised == ("well",)


def test_a_step_waits_for_the_player_and_a_skipped_one_leaves_the_practice_undone(window):
    window.click("play")
    window.hand_source.signs = "paper"
    window.wait(60, 0.25)
    assert window.shows("Show scissors")
    for _ in range(4):
        window.click("skip-step")
    assert isinstance(window.scene, MatchScene)
    assert load_settings(print).practised == ()
    window.press("escape")
    window.click("leave")
    window.click("play")
    assert isinstance(window.scene, MatchScene)


@pytest.mark.parametrize(
    ("latenesses", "delay"),
    [((0.3, 0.4, 0.35), 0.35), ((0.1, -0.6, 0.15, 0.1), 0.1), ((None,) * 6, None)],
)
def test_the_delay_is_what_three_throws_agree_on(latenesses, delay):
    timing = Timing("paper", 0)
    throws = [beat * PERIOD + it for beat, it in enumerate(latenesses, 1) if it is not None]
    for frame in range(1700):
        t = frame / 100
        timing.see(t, "paper" if any(-0.001 < t - at < 0.5 for at in throws) else "stone")
    assert timing.delay == (delay and pytest.approx(delay)) and (timing.progress == 1) == bool(
        delay
    )
