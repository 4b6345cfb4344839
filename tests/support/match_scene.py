"""Starting a match in a driven window, and waiting for what happens in it."""

from handmorra.live.plan import Plan
from handmorra.ui.kit.canvas import Canvas
from handmorra.ui.match.scene import MatchScene
from tests.support.matches import setup_for


def begin(window, game="well", events=None, **setup):
    plan = Plan(setup=setup_for(game, **setup))
    return window.show(MatchScene(window.app, plan, None if events is None else events.append))


def until(window, has_happened):
    for _ in range(600):
        if has_happened():
            return
        window.frames(1, 0.08)
    raise AssertionError("it never happened")


def next_round(window):
    match = window.scene.session.match
    number = match.round
    until(window, lambda: match.round > number)
    return match.rounds[-1]


def redraw(window):
    """A frame on a new canvas, so that no part is copied from the last and all words are noted."""
    window.app.display.canvas = Canvas(window.app.canvas.surface)
    window.frames(1, 0)
