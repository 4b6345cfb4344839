"""Keeping in a profile what the reader has learnt of its hand during a match."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from handmorra.errors import HandmorraError
from handmorra.hands.calibrate.learning import with_changes
from handmorra.hands.classify.fit import HandFit, family_of
from handmorra.referee.events import End, Event
from handmorra.referee.match import Match
from handmorra.storage.profiles import Profile, update_profile


class HandKeeper:
    """Stores only this match's changes, so what was taught or forgotten meanwhile stays so."""

    def __init__(
        self, match: Match, profiles: Sequence[Profile], warn: Callable[[str], None]
    ) -> None:
        self._family, self._warn = family_of(match.setup.game), warn
        names = [profile.name for profile in profiles]
        learners = match.seat_reader.learners if match.seat_reader else ()
        # A profile that two people share keeps neither's hand.
        self._learners = {
            name: learner
            for name, learner in zip(names, learners, strict=False)
            if names.count(name) == 1
        }
        self._stored = {name: learner.fit for name, learner in self._learners.items()}

    def take(self, events: Sequence[Event]) -> None:
        if not any(isinstance(event, End) for event in events):
            return
        for name, learner in self._learners.items():
            before, self._stored[name] = self._stored[name], learner.fit
            if learner.fit != before:
                try:
                    update_profile(name, partial(self._changed, before, learner.fit), self._warn)
                except HandmorraError as error:
                    self._warn(str(error))

    def _changed(self, before: HandFit, after: HandFit, profile: Profile) -> Profile:
        fit = with_changes(profile.fits.get(self._family, HandFit()), before, after)
        return replace(profile, fits={**profile.fits, self._family: fit})
