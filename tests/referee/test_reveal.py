"""The computer's move is shown once the player is committed, and seeing it gains them nothing."""

import random
import statistics

import pytest

from handmorra.reasons import Cause
from handmorra.referee.attempt import REACTION
from handmorra.referee.events import Paused, Revealed, Round, Sealed, Void
from handmorra.referee.inputs import Pause, Resume, Speaking, Spoken, Strike, Thrown
from handmorra.referee.referee import Referee
from tests.support.matches import only, setup_for

FRAME = 1 / 30


def started(**changes):
    referee = Referee(setup_for("morra", calls="voice", points=10_000, **changes))
    referee.start()
    return referee


def at(referee, t, *inputs, sign=None):
    return referee.take(t, inputs) + referee.judge([Thrown(0, sign)] if sign else ())


def committed():
    referee = started()
    at(referee, 1.0, Speaking(0.95))
    (shown,) = at(referee, 1.1, sign="3")
    return referee, shown


def kinds(events):
    return [type(event) for event in events]


def test_the_reveal_comes_while_the_word_is_still_being_spoken():
    referee, shown = committed()
    played, _ = at(referee, 1.3, Spoken(7, 0.95, 1.3))
    assert shown == Revealed(1, 1.1, 1, played.moves[1], played.nonces[1])
    assert played.moves[0] == "3:7"


@pytest.mark.parametrize(
    ("words", "sign"),
    [
        ([], "3"),
        ([Speaking(1.0)], None),
        ([Speaking(1.25)], "3"),
        ([Speaking(0.2)], "3"),
        ([Speaking(0.9), Spoken(None, 0.9, 1.0)], "3"),
    ],
    ids=["no call", "no sign", "a click so far", "off the beat", "a cough that is over"],
)
def test_nothing_is_shown_to_a_player_who_is_not_committed(words, sign):
    assert at(started(), 1.3, *words, sign=sign) == []


def test_a_void_after_a_reveal_brings_a_fresh_seal_and_one_before_it_does_not():
    referee, shown = committed()
    first = referee.seals[1]
    void, sealed = at(referee, 1.9, Spoken(None, 0.95, 1.35))
    assert (void.reason.cause, sealed.round) == (Cause.UNCLEAR_CALL, 1)
    assert referee.seals[1] == sealed.seal != first
    assert kinds(at(referee, 2.9, sign="3")) == [Void]
    again, played, _ = at(referee, 3.3, Spoken(7, 3.0, 3.3), sign="3")
    assert again.nonce == played.nonces[1] != shown.nonce


@pytest.mark.parametrize(("late", "verdict"), [(0.0, Round), (0.01, Void)])
def test_sound_from_after_the_player_could_react_is_no_call(late, verdict):
    referee, shown = committed()
    assert referee.attempt.hears_until == shown.t + REACTION
    events = at(referee, 1.9, Spoken(7, 0.95, referee.attempt.hears_until + late))
    assert kinds(events) == [verdict, Sealed]


def test_a_pause_after_the_reveal_waits_for_the_verdict():
    referee, _ = committed()
    assert at(referee, 1.2, Pause()) == []
    assert kinds(at(referee, 1.3, Spoken(7, 0.95, 1.3))) == [Round, Sealed, Paused]
    referee, _ = committed()
    assert kinds(at(referee, 1.3, Pause(), Resume(), Spoken(7, 0.95, 1.3))) == [Round, Sealed]


@pytest.mark.parametrize("tempo", [60, 85])
@pytest.mark.parametrize("late", [-0.25, 0.0, 0.25])
def test_every_beat_has_its_round_up_to_85_a_minute(tempo, late):
    referee, period = started(tempo=tempo), 60 / tempo
    for beat in range(1, 31):
        began = beat * period + late
        at(referee, began + 0.05, Speaking(began))
        (shown,) = at(referee, max(began, beat * period) + 0.125, sign="2")
        ended = min(began + 0.5, shown.t + REACTION)
        assert kinds(at(referee, ended, Spoken(4, began, ended))) == [Round, Sealed]


def gain_a_beat(cheat, reaction, is_cut, beats=1000):
    """Against Nash, by a player who drags out each word, and acts on what they then see.

    A listener that `is_cut` judges the word as it stood at `hears_until`. Any other hears it out.
    """
    referee, chance = started(), random.Random(1)
    game, gains = referee.setup.game, []
    for _ in range(beats):
        due, fingers = referee.attempt.due, chance.randrange(6)
        call = fingers + chance.randrange(6)
        at(referee, due + FRAME, Speaking(due))
        (shown,) = at(referee, due + 4 * FRAME, sign=str(fingers))
        acts_at, cut = shown.t + reaction + 0.001, referee.attempt.hears_until
        rivals = int(game.split(shown.move)[0])
        is_losing = game.points(f"{fingers}:{call}", shown.move)[1] > 0
        keys = {"pause": [Pause()], "strike": [Strike(0, None)]}.get(cheat, [])
        other = str(min(max(call - rivals, 0), 5)) if cheat == "change the sign" else None
        events = at(referee, acts_at, *keys * is_losing, sign=other)
        if acts_at <= cut or not is_cut:
            answers = {"mumble": None if is_losing else call, "answer": fingers + rivals}
            call = answers.get(cheat, call)
        ended = cut if is_cut or acts_at <= cut else acts_at
        word = (
            []
            if cheat == "fall silent" and is_losing and not is_cut
            else [Spoken(call, due, ended)]
        )
        events += at(referee, due + 0.5, *word) + at(referee, due + 0.9 + 1e-6)
        events += at(referee, referee.t, Resume())
        assert len(only(Round | Void, events)) == 1
        gains.append(sum(it.points[0] - it.points[1] for it in only(Round, events)))
    assert sum(gains) == referee.table.score[0] - referee.table.score[1]
    return statistics.mean(gains), statistics.stdev(gains) / beats**0.5


@pytest.mark.parametrize("is_cut", [True, False], ids=["word cut off", "word heard out"])
@pytest.mark.parametrize(
    "cheat", ["mumble", "fall silent", "answer", "change the sign", "pause", "strike"]
)
def test_a_player_who_reacts_in_a_quarter_of_a_second_gains_nothing(cheat, is_cut):
    gain, error = gain_a_beat(cheat, 0.25, is_cut)
    assert abs(gain) <= 3 * error < 0.06


@pytest.mark.parametrize("cheat", ["mumble", "answer"])
def test_one_who_reacted_faster_than_people_can_would_gain(cheat):
    assert gain_a_beat(cheat, 0.1, is_cut=True)[0] > 0.1
