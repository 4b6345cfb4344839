from dataclasses import replace

import numpy as np

from handmorra.referee.events import Correction, End, Sealed
from handmorra.referee.inputs import Guess, Pause, Pick, Stop, Strike
from handmorra.throws.reader import Match
from tests.support.matches import feed, on_the_beat, only, send, setup_for, thrown


def started(*game, **changes):
    match = Match(setup_for(*game, **changes))
    match.start()
    return match


def play_until_a_point(match, beat=1):
    while not any(match.table.score):
        feed(match, on_the_beat("paper", first=beat))
        beat += 1
    return beat


def test_a_strike_takes_back_the_points_and_leaves_the_open_seal():
    match = started()
    play_until_a_point(match)
    seals, number = dict(match.seals), match.round
    events = send(match, Pause(), Strike(0, "well"))
    assert only(Correction, events) == [Correction(number - 1, match.t, 0, "well", was_sure=True)]
    assert only(Sealed, events) == []
    assert (match.table.score, match.seals, match.round) == ((0, 0), seals, number)
    assert match.pause is None


def test_striking_the_winning_round_opens_the_match_again():
    match = started(points=1)
    beat = play_until_a_point(match)
    assert match.end.reason == "points"
    events = send(match, Strike(0, None))
    assert [type(event) for event in events] == [Correction, Sealed]
    play_until_a_point(match, beat)
    assert (match.end.reason, match.end.strikes) == ("points", 1)


def test_a_round_is_struck_once_and_a_match_has_two_strikes():
    match = started()
    struck = []
    for beat in (1, 2, 3):
        feed(match, on_the_beat("paper", first=beat))
        struck += only(Correction, send(match, Strike(0, "stone"), Strike(0, "stone")))
    assert [correction.round for correction in struck] == [1, 2]
    assert only(End, send(match, Stop()))[0].strikes == 2


def test_chance_is_not_rewound():
    plain, corrected = started(points=99), started(points=99)
    for match in (plain, corrected):
        feed(match, on_the_beat("paper"))
    send(corrected, Strike(0, "well"))
    rest = on_the_beat(*["paper"] * 6, first=2)
    assert thrown(feed(plain, rest), 1) == thrown(feed(corrected, rest), 1)


def test_the_opponent_unlearns_a_struck_round():
    match = started(opponent="adapted")
    before = match.computers.opponent(1, 0).mix()
    feed(match, on_the_beat("stone"))
    assert not np.allclose(match.computers.opponent(1, 0).mix(), before)
    send(match, Strike(0, "well"))
    assert np.allclose(match.computers.opponent(1, 0).mix(), before)


def test_in_morra_the_meant_fingers_keep_the_guess():
    match = started("morra")
    send(match, Guess(0, 2))
    feed(match, on_the_beat("3"))
    assert only(Correction, send(match, Strike(0, "4")))[0].meant == "4:6"


def test_a_click_cannot_be_misread():
    match = started(input="mouse")
    send(match, Pick(0, "paper"))
    assert send(match, Strike(0, "well")) == []


def test_meaning_what_was_read_is_refused():
    match = started()
    feed(match, on_the_beat("paper"))
    assert send(match, Strike(0, "paper")) == []
    assert (len(match.rounds), match.strikes) == (1, 0)


def test_striking_a_sure_reading_makes_a_friendly_and_a_doubtful_one_does_not():
    for confidence, is_friendly in ((0.95, True), (0.65, False)):
        match = started()
        feed(match, on_the_beat("paper"))
        match.last_throws[0] = replace(match.last_throws[0], confidence=confidence)
        (end,) = only(End, send(match, Strike(0, None), Stop()))
        assert end.friendly is match.is_friendly is is_friendly
