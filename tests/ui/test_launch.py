import pygame
import pytest

from handmorra.ui import display_problem
from handmorra.ui.match import ending, flow


def test_a_video_plays_at_once_and_the_window_closes_by_itself(run, shared_data, monkeypatch):
    monkeypatch.setattr(flow, "LAST_LOOK", 0)
    monkeypatch.setattr(ending, "LINGER", 0.1)
    monkeypatch.setattr("handmorra.ui.app.FRAME_RATE", 10)
    video = shared_data / "clips" / "count_coderenko.mp4"
    words = ("play", "--source", video, "--trigger", "hold", "--json", "--seed", 1, "--no-record")
    shown, headless = run(*words, "--points", 1), run(*words, "--points", 1, "--headless")
    assert (shown.status, shown.err) == (0, "")
    assert shown.records == headless.records and shown.records[-1]["reason"] == "points"


@pytest.mark.parametrize("platform", ["linux", "darwin"])
def test_a_screen_that_nobody_sees_is_no_display(monkeypatch, platform):
    for name in ("SDL_VIDEODRIVER", "DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr("sys.platform", platform)
    monkeypatch.setattr(pygame.display, "init", lambda: None)
    monkeypatch.setattr(pygame.display, "get_driver", lambda: "offscreen")
    assert "no display" in display_problem()
