"""Starting a match in a driven window, and waiting for what happens in it."""

from handmorra.live.plan import Plan
from handmorra.ui.match.flow import MatchScreen, play_match
from tests.support.matches import setup_for


def begin(window, game="well", events=None, **setup):
    return start(window, Plan(setup=setup_for(game, **setup)), events)


def start(window, plan, events=None):
    window.show(play_match(window.app, plan, None if events is None else events.append))
    return match_in(window)


def match_in(window):
    """The match's screen, whatever lies over it."""
    return next(it for it in window.app.screens if isinstance(it, MatchScreen))


def next_round(window):
    match = match_in(window).session.match
    number = match.round
    window.until(lambda: match.round > number)
    return match.rounds[-1]


def play_out(window, *keys):
    """Press these keys again and again, until the end card is up."""
    while not match_in(window).session.match.end:
        window.press(*keys)
    window.wait(2, 1)
