from dataclasses import replace
from types import SimpleNamespace

import pytest

from handmorra.live.plan import Plan
from handmorra.reasons import Cause, Reason
from handmorra.referee.events import Revealed, Round, Sealed, Void
from handmorra.ui.match.board import Board
from handmorra.ui.match.table import Announcer
from handmorra.ui.match.view import MatchView, Moment
from handmorra.ui.screen import Screen
from tests.support.hands_alone import throw_until
from tests.support.match_scene import start
from tests.support.matches import setup_for
from tests.support.speaker import Speaker
from tests.support.words import called

REVEAL = Revealed(1, 0.15, 1, "3:7", "")
ROUND = Round(1, 0.45, (0, 1), ("2:5", "3:7"), (1, 0), (None, ""))
VOID = Void(1, 0.45, Reason(Cause.UNCLEAR_CALL))


class Table(Screen):
    """The board at a time of the test's choosing. The first beat is at 0."""

    def __init__(self, app, tempo):
        super().__init__(app)
        self.view = MatchView(setup_for("murra", calls="voice", language="it", tempo=tempo))
        self.view.apply(Sealed(1, -1, 1, "0" * 64))
        self.board, self.now = Board(), 0.0

    def draw(self):
        moment = Moment(self.now, until_beat=self.view.period - self.now)
        self.board.draw(self.ui, self.canvas.area, self.view, moment)


@pytest.mark.parametrize("tempo", [30, 60, 85])
@pytest.mark.parametrize("verdict", [ROUND, VOID], ids=["round", "void"])
def test_the_hand_opens_on_the_reveal_and_closes_before_the_next_beat(window, tempo, verdict):
    table = window.show(Table(window.app, tempo))

    def is_open_at(now, *events):
        table.now = now
        for event in events:
            table.view.apply(event)
            table.view.close_hands_before(table.view.period)
        window.frames()
        assert window.shows("7 · SETTE!") == window.shows("3 fingers") != window.shows("Sealed")
        return window.shows("3 fingers")

    assert not is_open_at(0.1)
    assert is_open_at(0.3, REVEAL)
    assert window.shows("Listening to your call") and not window.shows("Ready?")
    assert is_open_at(0.47, verdict, Sealed(2, 0.45, 1, "1" * 64))
    assert not is_open_at(60 / tempo - 0.05)


def test_the_rival_shouts_once_at_the_reveal():
    said = []
    sounds = SimpleNamespace(say=lambda *call: said.append(call), play=lambda *_: None)
    view = MatchView(setup_for("murra", calls="voice", language="it"))
    announcer = Announcer(sounds, view)
    for event in (REVEAL, ROUND):
        view.apply(event)
        announcer.announce(event)
        assert said == [(7, "it")]


def test_misread_during_the_rivals_shout_is_asked_after_the_verdict(window):
    def due():
        return next((it.table.snapshot.beat for it in window.app.screens), None)

    def open_microphone(clock, is_held):
        return Speaker(clock, due, lambda: 5, lambda n, _: called(n))

    window.app.equipment = replace(window.app.equipment, open_microphone=open_microphone)
    screen = start(window, Plan(setup=setup_for("morra", calls="voice")))
    throw_until(window, lambda: screen.view.rounds and screen.view.revealed, "2")
    window.press("backspace")
    assert not window.shows("What did you mean?")
    window.wait(1)
    assert window.shows("What did you mean?") and len(screen.view.rounds) == 2
