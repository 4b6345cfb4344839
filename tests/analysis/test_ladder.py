import json
from dataclasses import replace
from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from handmorra.analysis.record import (
    Count,
    Entry,
    Finish,
    Ladder,
    Record,
    Star,
    days_in_a_row,
    is_brisk,
)
from handmorra.opponents.rivals import LADDER
from handmorra.referee.events import Round
from handmorra.referee.state import MatchState
from handmorra.storage.profiles import load_profile, update_profile
from tests.analysis.test_record import record_of
from tests.support.matches import setup_for

ROCCO = LADDER[0]
DAY = date(2026, 12, 31)


@pytest.mark.parametrize(
    ("letters", "stars", "series"),
    [
        ("W", "", Count(won=1)),
        ("WW", "rung unbeaten", Count()),
        ("WDW", "rung unbeaten", Count()),
        ("WLW", "rung", Count()),
        ("LWWW", "rung", Count(won=1)),
        ("WLLW", "", Count(won=1)),
        ("LLWW", "rung unbeaten", Count()),
        ("WWLL", "rung unbeaten", Count()),
    ],
)
def test_a_rung_is_won_by_two_matches_of_three(letters, stars, series):
    ladder = Ladder(record_of(letters, is_ladder=True), "well")
    assert (ladder.stars(ROCCO), ladder.series(ROCCO)) == (set(stars.split()), series)
    assert ladder.climbed == bool(stars)


@given(st.text("WLD"), st.booleans())
def test_no_match_takes_a_star_away_and_only_a_win_gives_one(letters, brisk):
    before, won, lost = (
        Ladder(record_of(letters + last, is_ladder=True, is_brisk=brisk), "well").stars(ROCCO)
        for last in ("", "W", "L")
    )
    assert lost == before <= won and (Star.BRISK in won) == brisk


def test_only_ladder_wins_in_this_game_climb_it_and_no_rung_is_skipped():
    first, second, third = (rival.id for rival in LADDER[:3])
    record = Record(
        record_of("LWW", rival=first, is_ladder=True).matches
        + record_of("WW", rival=second).matches
        + record_of("WW", rival=third, is_ladder=True).matches
    )
    assert (Ladder(record, "well").next_rival.id, Ladder(record, "rps").climbed) == (second, 0)


@pytest.mark.parametrize(("gap", "expected"), [(1.7, True), (1.8, False)])
def test_with_no_beat_the_star_for_tempo_goes_by_the_pace_of_play(gap, expected):
    state = MatchState(setup_for("rps", input="mouse"))
    for number, t in enumerate([0, gap, 2 * gap, 60]):
        state.apply(Round(number, t, (0, 1), ("paper", "stone"), (1, 0), (None, None)))
    assert is_brisk(state) == expected


def write_profile(home, version, matches):
    (home / "profiles").mkdir(parents=True)
    stored = {"version": version, "record": {"matches": matches}}
    (home / "profiles" / "ann.json").write_text(json.dumps(stored))


def test_a_rung_that_version_2_won_by_one_match_stays_won_and_no_old_loss_counts(home):
    played = [("rocco", "lost"), ("rocco", "won"), ("vendetta", "won"), ("mimi", "lost")]
    old = {"game": "well", "game_name": None, "seat": 0, "is_ladder": True, "is_forfeit": False}
    matches = [old | {"id": "".join(it), "rival": it[0], "finish": it[1]} for it in played]
    write_profile(home, 2, matches)
    won = Entry(id="new", game="well", rival="mimi", finish=Finish.WON, is_ladder=True)
    update_profile("ann", lambda it: replace(it, record=it.record.amended("new", won)), pytest.fail)
    record = load_profile("ann", pytest.fail).record
    ladder = Ladder(record, "well")
    assert (ladder.climbed, ladder.series(LADDER[2])) == (2, Count(won=1))
    assert (ladder.stars(ROCCO), record.count) == ({Star.RUNG}, Count(won=3, lost=2))


@pytest.mark.parametrize("wrong", [{"day": "Monday"}, {"is_brisk": 7}, {"day": [1]}])
def test_a_wrong_value_in_a_match_resets_only_itself(home, wrong):
    won = {"game": "well", "rival": "rocco", "finish": "won", "is_ladder": True}
    write_profile(home, 3, [won | {"id": "a"} | wrong, won | {"id": "b"}])
    warnings = []
    assert Ladder(load_profile("ann", warnings.append).record, "well").climbed == len(warnings) == 1


@pytest.mark.parametrize(
    ("won", "streak"),
    [
        ([], 0),
        ([-1, 0, 0], 2),
        ([-3, -2, -1], 3),
        ([-3, -2], 0),
        ([-4, -3, -2, 0], 1),
        # The clock was set back, by a day or by a year, and once it was a year ahead.
        ([-1, 0, 1], 3),
        ([364, 365], 2),
        ([-2, -1, 365], 2),
    ],
)
def test_the_streak_of_days_lasts_through_the_next_day_and_a_clock_set_back(won, streak):
    days = [(DAY + timedelta(it), Finish.WON) for it in won] + [(DAY, Finish.LOST)]
    record = Record(tuple(Entry(id="", game="rps", day=day, finish=it) for day, it in days))
    assert days_in_a_row(record, DAY) == streak
