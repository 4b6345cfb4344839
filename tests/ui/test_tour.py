import copy

import pytest

from handmorra.locale import LANGUAGES
from tests.support.window import Driver
from tests.ui.tour import SIZES, faults, looks, painted, stops

STOPS = stops()


def state_of(app):
    """Each open screen's attributes, with the contents of those that are plain collections."""
    return app.settings, tuple(app.toasts.waiting), [
        {
            name: copy.copy(it) if isinstance(it, list | dict | set) else id(it)
            for name, it in vars(screen).items()
        }
        for screen in app.screens
    ]  # fmt: skip


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", STOPS)
def test_a_screen_can_be_read_and_drawing_it_changes_nothing(name, language):
    found = []
    with Driver(language=language) as window:
        for state in looks(STOPS[name], window):
            before = state_of(window.app)
            for size in SIZES:
                with painted(window.app, size) as canvas:
                    found += [f"{state} at {size}: {fault}" for fault in faults(window.app)]
                    first = canvas.texts, canvas.surface.get_buffer().raw
                    window.app.paint()
                    is_same = (canvas.texts, canvas.surface.get_buffer().raw) == first
                    assert is_same, f"{state} looks different when it is drawn again"
            assert state_of(window.app) == before
    assert found == []
