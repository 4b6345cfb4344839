"""What an opponent remembers of a profile from match to match.

Each round is added to the memory that is stored at that moment. So two windows add to one memory,
a memory that was forgotten meanwhile stays forgotten, and a killed game loses no finished round.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from handmorra.errors import HandmorraError
from handmorra.live.hand_memory import HandKeeper
from handmorra.opponents.memory import RoundChange, changed_memory, rounds_from_json
from handmorra.referee.events import Correction, Event, Round
from handmorra.referee.match import Match
from handmorra.storage.profiles import Profile, set_memory_aside, update_profile


class MemoryKeeper:
    """Make it before the first seal: it has the opponents recall the profiles."""

    def __init__(
        self, match: Match, profiles: Sequence[Profile], warn: Callable[[str], None]
    ) -> None:
        self._game = match.setup.game
        self._warn = warn
        self._hands = HandKeeper(match, profiles, warn)
        self._last_round: Round | None = None
        # By profile: its computer's seat and its own, and the changes that are not yet saved.
        self._seats: dict[str, tuple[int, int]] = {}
        self._unsaved: dict[str, list[RoundChange]] = {}
        # After a failure it waits for the match's end, since a try can take seconds.
        self._has_failed = False
        for profile, seats in _pairs(match, profiles):
            opponent = match.computers.opponent(*seats)
            if opponent.memory() is None:
                continue
            self._seats[profile.name] = seats
            if self._game.key in profile.memories:
                try:
                    opponent.recall(profile.memories[self._game.key])
                except ValueError:
                    self._unsaved[profile.name] = []  # Saving sets the damaged memory aside.
        self.save()

    def take(self, events: Sequence[Event]) -> None:
        self._hands.take(events)
        for event in events:
            if isinstance(event, Round):
                self._last_round = event
            if isinstance(event, Round | Correction) and (played := self._last_round):
                moves = dict(zip(played.seats, played.moves, strict=True))
                for name, (computer, person) in self._seats.items():
                    if moves.keys() == {computer, person}:
                        is_struck = isinstance(event, Correction)
                        change = RoundChange(moves[computer], moves[person], is_struck)
                        self._unsaved.setdefault(name, []).append(change)
        if not self._has_failed:
            self.save()

    def save(self) -> None:
        for name in list(self._unsaved):
            try:
                update_profile(name, partial(self._changed, self._unsaved[name]), self._warn)
            except HandmorraError as error:
                if not self._has_failed:
                    self._warn(str(error))
                self._has_failed = True
            else:
                del self._unsaved[name]

    def _changed(self, changes: Sequence[RoundChange], profile: Profile) -> Profile:
        game, memories = self._game, dict(profile.memories)
        rounds = []
        if game.key in memories:
            try:
                rounds = rounds_from_json(game, memories.pop(game.key))
            except ValueError as error:
                aside = set_memory_aside(profile, game.key)
                self._warn(
                    f"The opponent's memory of {profile.name} is damaged, so it starts afresh: "
                    f"{error}. It was set aside as {aside.name}."
                )
        if memory := changed_memory(game, rounds, changes):
            memories[game.key] = memory
        return replace(profile, memories=memories)


def _pairs(match: Match, profiles: Sequence[Profile]) -> Iterator[tuple[Profile, tuple[int, int]]]:
    """Each profile, with the seat of the first computer that is not its partner, and its own."""
    setup = match.setup
    names = [profile.name for profile in profiles]
    for seat, profile in zip(setup.people, profiles, strict=False):
        rivals = [it for it in setup.seats if not it.is_person and it.team != seat.team]
        # Of two people on one profile, only the first is remembered: their habits would blur.
        if rivals and names.index(profile.name) == seat.number:
            yield profile, (rivals[0].number, seat.number)
