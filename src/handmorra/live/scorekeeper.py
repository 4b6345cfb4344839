"""Enters a match in its players' records the moment that it ends."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from handmorra.analysis.record import Count, Entry, Finish, Record, Standing, finish_of
from handmorra.errors import HandmorraError
from handmorra.live.plan import Plan
from handmorra.opponents.rivals import LADDER
from handmorra.reasons import EndReason
from handmorra.referee.state import MatchState
from handmorra.storage.names import name_key
from handmorra.storage.profiles import Profile, update_profile


class Scorekeeper:
    """A strike can open a finished match again, so an entry is amended rather than appended."""

    def __init__(
        self, plan: Plan, match_id: str, match: MatchState, warn: Callable[[str], None]
    ) -> None:
        self._plan, self._id, self._match, self._warn = plan, match_id, match, warn
        # By seat, for each person, while the match stands ended.
        self.standings: dict[int, Standing] = {}
        # It stood idle with a failed camera. Leaving is never excused: anyone can cover a lens.
        self.is_ended_by_camera = False
        self._entries: dict[int, Entry | None] = {}
        # By seat. Of two people on one profile, only the first has a record.
        profiles = plan.profiles[: plan.setup.players]
        names = [name_key(profile.name) for profile in profiles]
        self._profiles = {names.index(name): profiles[names.index(name)] for name in names}

    @property
    def would_forfeit(self) -> bool:
        """Whether leaving now would lose the match: it is on the ladder, and the rival leads."""
        match = self._match
        own, *others = match.table.totals
        is_open = match.result is None and not (match.is_friendly or self.is_ended_by_camera)
        return self._plan.is_ladder and is_open and own < max(others)

    def update(self) -> None:
        """Bring the records in line with the match, after an end or a strike."""
        for seat, profile in self._profiles.items():
            entry = self._entry(seat)
            if entry != self._entries.get(seat):
                self._entries[seat] = entry
                self._profiles[seat] = self._amend(profile, partial(_with, self._id, entry))
        people = self._plan.setup.people if self._match.end else ()
        self.standings = {seat.number: self._standing(seat.number) for seat in people}

    def _standing(self, seat: int) -> Standing:
        setup, game = self._plan.setup, self._plan.setup.game
        entry = self._entry(seat)
        finish = entry.finish if entry else None
        stored = self._profiles[seat].record if seat in self._profiles else Record()
        record = stored.amended(self._id, entry)
        climbed = record.rungs_climbed(game.key)
        has_climbed = climbed > record.amended(self._id, None).rungs_climbed(game.key)
        rival = setup.rival if setup.computers else None
        pairing = game.key, *self._other_side(seat)
        before = self._plan.series
        if setup.seat(seat).team != 0:
            before = replace(before, won=before.lost, lost=before.won)
        return Standing(
            finish=finish,
            series=before + Count.of([finish]),
            total=record.where(lambda it: (it.game, it.rival, it.friend) == pairing).count,
            streak=record.streak,
            lesson=rival.lesson(game) if rival and finish is Finish.WON else None,
            hint=record.hint(game, rival) if rival and finish is Finish.LOST else None,
            next_rival=LADDER[climbed] if has_climbed and climbed < len(LADDER) else None,
            is_ladder_done=has_climbed and climbed == len(LADDER),
        )

    def _entry(self, seat: int) -> Entry | None:
        setup, end = self._plan.setup, self._match.end
        if end is None:
            return None
        is_forfeit = end.reason is EndReason.STOPPED and self.would_forfeit
        finish = Finish.LOST if is_forfeit else finish_of(setup, end, seat)
        if finish is None:
            return None
        rival, friend = self._other_side(seat)
        return Entry(
            id=self._id,
            game=setup.game.key,
            game_name=None if setup.game.key == setup.game.name else setup.game.name,
            finish=finish,
            rival=rival,
            friend=friend,
            seat=seat,
            is_ladder=self._plan.is_ladder,
            is_forfeit=is_forfeit,
        )

    def _other_side(self, seat: int) -> tuple[str | None, str | None]:
        """An entry's `rival` and `friend`."""
        setup = self._plan.setup
        if setup.computers:
            return setup.opponent, None
        other = self._profiles.get(1 - seat) if setup.players == 2 else None
        return None, other.name if other else None

    def _amend(self, profile: Profile, change: Callable[[Profile], Profile]) -> Profile:
        """It changes the file as it is now, since another window may have added to it."""
        if self._plan.is_recorded or self._plan.remembers:
            try:
                return update_profile(profile.name, change, self._warn)
            except HandmorraError as error:
                self._warn(str(error))
        return change(profile)


def _with(match_id: str, entry: Entry | None, profile: Profile) -> Profile:
    return replace(profile, record=profile.record.amended(match_id, entry))
