"""A player's past: results in the default profile, and recordings."""

import os
from dataclasses import replace

from handmorra.analysis.record import Entry, Finish, Record
from handmorra.referee.inputs import Pick
from handmorra.storage.profiles import Profile, update_profile
from handmorra.storage.recordings import list_recordings, new_recording_path
from tests.support.matches import record, setup_for


def results(rival, letters, **entry):
    """A letter a match: W for a win, L for a loss."""
    entry = {"game": "well", "rival": rival, "is_ladder": True} | entry
    finishes = [Finish.WON if it == "W" else Finish.LOST for it in letters]
    new = [Entry(id=f"{rival}{n}", finish=it, **entry) for n, it in enumerate(finishes)]
    update_profile(
        "default", lambda it: replace(it, record=Record((*it.record.matches, *new))), print
    )


def recorded(*signs, game="well", profile="default", **setup):
    """A match by mouse, newer than any before it. Friends throw in turn."""
    setup = setup_for(game, **{"input": "mouse", "points": 99} | setup)
    path, seconds = new_recording_path("any"), 10**9 + 86_400 * len(list_recordings())
    picks = [Pick(turn % setup.players, sign) for turn, sign in enumerate(signs)]
    record(path, picks, setup, profiles=(Profile(profile),))
    os.utime(path, (seconds, seconds))
    return path
