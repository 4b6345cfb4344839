"""A match as it was asked for: its setup, and where its input and its record go."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self

from handmorra.analysis.record import Count
from handmorra.hands.classify.fit import HandFit, family_of, untaught_signs
from handmorra.opponents.bots import BotFile
from handmorra.referee import Setup, Strategy
from handmorra.storage.profiles import Profile


@dataclass(frozen=True, kw_only=True)
class Plan:
    # Its `live` is worked out from the source.
    setup: Setup
    # A camera's number, a video, or None if no camera was asked for.
    source: int | Path | None = None
    # A sound file that stands in for the microphone.
    audio: Path | None = None
    model: Path | None = None
    # The code that plays every computer's seat, if --opponent named a file.
    bot: BotFile | None = None
    # The game's own code in the same place, as in a lesson.
    strategy: Strategy | None = None
    # By seat. A person past the last one plays uncalibrated.
    profiles: tuple[Profile, ...] = ()
    is_recorded: bool = True
    # None for a new file in the user's folder.
    record: Path | None = None
    # Whether the opponent recalls these profiles and remembers this match, as from the menu.
    remembers: bool = False
    # Whether a win opens the next rival, and leaving while behind is a loss.
    is_ladder: bool = False
    # The first seat's earlier matches in this run of rematches.
    series: Count = field(default_factory=Count)

    @property
    def fits(self) -> tuple[HandFit | None, ...]:
        """For each person who has a profile: what it knows of their hand in this game."""
        family = family_of(self.setup.game)
        return tuple(profile.fits.get(family) for profile in self.profiles[: self.setup.players])

    @property
    def untaught(self) -> tuple[str, tuple[str, ...]] | None:
        """The first profile that must teach the camera some signs before play, and those signs."""
        for profile, fit in zip(self.profiles, self.fits, strict=False):
            if self.setup.has_camera and (signs := untaught_signs(self.setup.game, fit)):
                return profile.name, signs
        return None

    def with_fit(self, seat: int, fit: HandFit) -> Self:
        profiles, family = list(self.profiles), family_of(self.setup.game)
        if seat < len(profiles):
            profiles[seat] = replace(profiles[seat], fits={**profiles[seat].fits, family: fit})
        return replace(self, profiles=tuple(profiles))
