"""The real listener and the referee together: what is said in answer to the reveal is not heard."""

import numpy as np
import pytest

from handmorra.live.equipment import TrackedFrame
from handmorra.live.plan import Plan
from handmorra.live.session import Session
from handmorra.live.voice_source import PIECE, VoiceSource
from handmorra.referee.events import Revealed, Round, Void
from handmorra.voice import RATE
from handmorra.voice.recognizer import WordRecognizer
from tests.support.matches import frames, on_the_beat, only, setup_for
from tests.support.words import called


def room_with(sound, t, before=None):
    """Two seconds that hold `sound` from `t` on, in place of whatever was there."""
    room = np.random.default_rng(0).normal(0, 0.001, 2 * RATE).astype(np.float32)
    start = round(t * RATE)
    if before is not None:
        room[:start] = before[:start]
    room[start : start + len(sound)] += sound[: len(room) - start]
    return room


def played(sound):
    """When the rival's move was shown, and the player's move if it counted."""
    session = Session(Plan(setup=setup_for("morra", calls="voice"), is_recorded=False), print)
    pieces = ((at / RATE, sound[at : at + PIECE]) for at in range(0, len(sound), PIECE))
    session.voice_source = VoiceSource(WordRecognizer("en", None), pieces)
    events = session.start()
    for frame in on_the_beat("3") + frames("3", 1.5, 2):
        events += session.frame(TrackedFrame(frame.t, frame.hands, frame.light))
    session.close()
    (shown,), (verdict,) = only(Revealed, events), only(Round | Void, events)
    return shown.t, verdict.moves[0] if isinstance(verdict, Round) else None


@pytest.mark.parametrize("number", [0, 5, 6, 7])
def test_no_sound_from_a_quarter_of_a_second_after_the_reveal_changes_the_call(number):
    honest = room_with(called(number), 1.2)
    shown, move = played(honest)
    assert move == f"3:{number}"
    roar = np.random.default_rng(1).normal(0, 0.3, RATE // 2)
    for answer in (roar, called(8), np.zeros(1)):
        assert played(room_with(answer, shown + 0.25, before=honest)) == (shown, move)


def test_a_number_that_waits_for_the_reveal_behind_a_hum_is_no_call():
    hum = 0.2 * np.sin(np.arange(RATE) * 2 * np.pi * np.array([[130], [260], [390]]) / RATE)
    humming = room_with(hum.mean(axis=0), 1.1)
    shown, _ = played(humming)
    assert played(room_with(called(8), shown + 0.25, before=humming)) == (shown, None)
