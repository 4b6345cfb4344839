"""A player's past: the log of matches, its counts and streaks, joined to the recordings."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from enum import StrEnum
from itertools import groupby, takewhile
from typing import Self

from handmorra.analysis.coach import pupils_of
from handmorra.games import Game
from handmorra.opponents.rivals import Rival
from handmorra.reasons import EndReason
from handmorra.recording.reader import Recording
from handmorra.referee.events import End
from handmorra.referee.setup import Setup

# Losses to a rival, with no win since, after which its hint is given.
LOSSES_FOR_HINT = 2


class Finish(StrEnum):
    """How a match ended for one player."""

    WON = "won"
    LOST = "lost"
    DRAWN = "drawn"


@dataclass(frozen=True)
class Count:
    """Matches won, lost and drawn."""

    won: int = 0
    lost: int = 0
    drawn: int = 0

    @classmethod
    def of(cls, finishes: Iterable[Finish | None]) -> Self:
        counts = Counter(finishes)
        return cls(counts[Finish.WON], counts[Finish.LOST], counts[Finish.DRAWN])

    @property
    def played(self) -> int:
        return self.won + self.lost + self.drawn

    def __add__(self, other: Self) -> Self:
        return type(self)(self.won + other.won, self.lost + other.lost, self.drawn + other.drawn)


@dataclass(frozen=True, kw_only=True)
class Entry:
    """One match in one player's record."""

    # The `id` in its recording's header, by which a match is never counted twice.
    id: str
    # The game's key and, for a user's own game, whose file may go, its name too.
    game: str
    game_name: str | None = None
    finish: Finish
    # The computer's id or, in a match of two people alone, the other's profile.
    rival: str | None = None
    friend: str | None = None
    seat: int = 0
    is_ladder: bool = False
    # Whether it was lost by leaving.
    is_forfeit: bool = False
    # Whether a ladder match decided its rung alone, as all did up to version 2 of the profile.
    is_single: bool = False
    # Whether a ladder match was played at the tempo that earns a star.
    is_brisk: bool = False
    # The daily rival's day, if the match counts for the streak of days.
    day: date | None = None


@dataclass(frozen=True)
class Record:
    """A player's matches, oldest first. Totals are worked out, so none can fall out of step."""

    matches: tuple[Entry, ...] = ()

    def amended(self, match_id: str, entry: Entry | None) -> Self:
        """With `entry` in place of whatever it held of that match."""
        others = tuple(it for it in self.matches if it.id != match_id)
        return replace(self, matches=(*others, entry) if entry else others)

    def where(self, holds: Callable[[Entry], bool]) -> Self:
        return replace(self, matches=tuple(filter(holds, self.matches)))

    @property
    def count(self) -> Count:
        return Count.of(it.finish for it in self.matches)

    @property
    def streak(self) -> int:
        """The wins in a row up to now."""
        return len(list(takewhile(lambda it: it.finish is Finish.WON, reversed(self.matches))))

    @property
    def best_streak(self) -> int:
        runs = groupby(it.finish for it in self.matches)
        return max((len(list(run)) for finish, run in runs if finish is Finish.WON), default=0)

    def hint(self, game: Game, rival: Rival) -> str | None:
        """The rival's hint, once it has been earned."""
        met = self.where(lambda it: it.game == game.key and it.rival == rival.id)
        since_win = Count.of(takewhile(Finish.WON.__ne__, (it.finish for it in met.matches[::-1])))
        return rival.hint(game) if since_win.lost >= LOSSES_FOR_HINT else None


def finish_of(setup: Setup, end: End, seat: int) -> Finish | None:
    """How a match ended for a seat. None if it was left, a friendly, or a run of endurance."""
    if end.friendly or end.reason not in (EndReason.POINTS, EndReason.STALEMATE):
        return None
    if end.winner is None:
        return Finish.DRAWN
    return Finish.WON if setup.seat(end.winner).team == setup.seat(seat).team else Finish.LOST


@dataclass
class GameCareer:
    """One game's matches. `game` is None if neither a recording nor a file holds its rules."""

    key: str
    name: str = ""
    game: Game | None = None
    # For each recorded match: the player's move and the rival's, a round at a time.
    matches: list[Sequence[tuple[str, str]]] = field(default_factory=list)
    # What a rival read in the player, if there is only the one match.
    read: str | None = None
    # By the match's id, since one may be both recorded and in a record.
    finishes: dict[str, Finish] = field(default_factory=dict)
    # Ladder matches that were lost by leaving, and so were not played to their end.
    forfeited: int = 0

    @property
    def count(self) -> Count:
        return Count.of(self.finishes.values())


class Career:
    def __init__(self) -> None:
        # By the game's key.
        self.games: dict[str, GameCareer] = {}
        self._recorded: set[str] = set()

    def add_recording(self, recording: Recording, seat: int) -> None:
        """Add a seat's match, unless it is a copy: counted twice, chance would look like habit."""
        match_id = recording.header.id
        pupils = pupils_of(recording.setup, recording.rounds)
        pupil = next((it for it in pupils if it.seat.number == seat), None)
        if pupil is None or match_id in self._recorded:
            return
        self._recorded.add(match_id)
        game = recording.setup.game
        career = self.games.setdefault(game.key, GameCareer(game.key))
        career.name, career.game = game.name, game
        career.read = None if career.matches else pupil.read
        career.matches.append(pupil.played)
        if recording.end and (finish := finish_of(recording.setup, recording.end, seat)):
            career.finishes[match_id] = finish

    def add_record(self, record: Record) -> None:
        for entry in record.matches:
            career = self.games.setdefault(entry.game, GameCareer(entry.game))
            career.name = career.name or entry.game_name or entry.game
            if entry.is_forfeit:
                career.forfeited += 1
            else:
                career.finishes[entry.id] = entry.finish
