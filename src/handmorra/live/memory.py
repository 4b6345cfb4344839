"""What an opponent remembers of a profile from match to match."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from handmorra.engine.match import Match
from handmorra.errors import HandmorraError
from handmorra.opponents import Opponent
from handmorra.storage.profiles import Profile, update_profile


def recall(match: Match, profiles: Sequence[Profile], warn: Callable[[str], None]) -> None:
    """Do this before the first seal."""
    for profile, opponent in _pairs(match, profiles):
        memory = profile.memories.get(match.setup.game.name)
        if memory is None:
            continue
        try:
            opponent.recall(memory)
        except ValueError:
            warn(f"The opponent's memory of {profile.name} cannot be read, so it starts afresh.")


def remember(match: Match, profiles: Sequence[Profile], warn: Callable[[str], None]) -> None:
    for profile, opponent in _pairs(match, profiles):
        memory = opponent.memory()
        if memory is None or not match.rounds:
            continue
        try:
            update_profile(profile.name, partial(_with, match.setup.game.name, memory), warn)
        except HandmorraError as error:
            warn(str(error))


def _with(game: str, memory: dict[str, Any], profile: Profile) -> Profile:
    return replace(profile, memories={**profile.memories, game: memory})


def _pairs(match: Match, profiles: Sequence[Profile]) -> Iterator[tuple[Profile, Opponent]]:
    """Each person with the first computer that is not their partner."""
    setup = match.setup
    names = [profile.name for profile in profiles]
    for seat, profile in zip(setup.people, profiles, strict=False):
        rivals = [it for it in setup.seats if not it.is_person and it.team != seat.team]
        # Of two people on one profile, only the first is remembered: their habits would blur.
        if rivals and names.index(profile.name) == seat.number:
            yield profile, match.computers.opponent(rivals[0].number, seat.number)
