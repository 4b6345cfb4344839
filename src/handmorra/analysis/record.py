"""A player's past: the log of matches, and the counts, streaks, rungs and stars that it gives."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from enum import StrEnum
from itertools import count, groupby, pairwise, takewhile
from statistics import median
from typing import Self

from handmorra.analysis.coach import pupils_of
from handmorra.games import Game
from handmorra.locale import _
from handmorra.opponents.rivals import LADDER, Rival
from handmorra.reasons import EndReason
from handmorra.recording.reader import Recording
from handmorra.referee import End, MatchState, Setup

# Losses to a rival, with no win since, after which its hint is given.
LOSSES_FOR_HINT = 2

# Two matches of three. A drawn match counts for neither side.
WINS_FOR_RUNG = 2
# Throws a minute above the game's usual tempo, for the third star.
BRISK_STEP = 15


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
    """How a match ended for a seat. None if it was left, or a run of endurance.

    Of a friendly only a lone player's loss counts, or a strike would erase any loss.
    """
    if end.reason not in (EndReason.POINTS, EndReason.STALEMATE):
        return None
    if end.winner is not None and setup.seat(end.winner).team != setup.seat(seat).team:
        return None if end.friendly and setup.players > 1 else Finish.LOST
    return None if end.friendly else Finish.DRAWN if end.winner is None else Finish.WON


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


class Star(StrEnum):
    RUNG = "rung"
    UNBEATEN = "unbeaten"
    BRISK = "brisk"

    def task(self, setup: Setup) -> str:
        """What to do for it."""
        return {
            Star.RUNG: _("Win two matches of three"),
            Star.UNBEATEN: _("Win the rung 2–0"),
            # Translators: {tempo} is 35 or more.
            Star.BRISK: _("Win at {tempo} throws a minute").format(tempo=brisk_tempo(setup)),
        }[self]


def brisk_tempo(setup: Setup) -> int:
    usual = setup.game.voice_tempo if setup.calls == "voice" else setup.game.default_tempo
    return usual + BRISK_STEP


def is_brisk(state: MatchState) -> bool:
    """On the beat, every round must have been at that tempo. With no beat, half must keep pace."""
    if state.setup.is_on_beat:
        return (state.slowest_tempo or 0) >= brisk_tempo(state.setup)
    gaps = [later.t - earlier.t for earlier, later in pairwise(state.rounds)]
    return bool(gaps) and median(gaps) <= 60 / brisk_tempo(state.setup)


@dataclass(frozen=True)
class Rung:
    stars: frozenset[Star] = frozenset()
    # The best of three that is under way.
    series: Count = field(default_factory=Count)

    def after(self, entry: Entry) -> "Rung":
        series, is_won = self.series + Count.of([entry.finish]), entry.finish is Finish.WON
        is_over = entry.is_single or max(series.won, series.lost) >= WINS_FOR_RUNG
        is_unbeaten = series.won >= WINS_FOR_RUNG and not series.lost
        earned = {Star.RUNG: is_over, Star.UNBEATEN: is_unbeaten, Star.BRISK: entry.is_brisk}
        stars = self.stars | {star for star in Star if is_won and earned[star]}
        return Rung(stars, Count() if is_over else series)


class Ladder:
    """One game's ladder. `game` is its key."""

    def __init__(self, record: Record, game: str) -> None:
        # By the rival's id.
        self.rungs = {rival.id: Rung() for rival in LADDER}
        for entry in record.matches:
            if entry.is_ladder and entry.game == game and entry.rival in self.rungs:
                self.rungs[entry.rival] = self.rungs[entry.rival].after(entry)
        self.climbed = len(list(takewhile(lambda it: Star.RUNG in it.stars, self.rungs.values())))

    @property
    def next_rival(self) -> Rival:
        """At the top, the last rival stays."""
        return LADDER[min(self.climbed, len(LADDER) - 1)]

    @property
    def star_count(self) -> int:
        return sum(len(rung.stars) for rung in self.rungs.values())

    def series(self, rival: Rival) -> Count:
        return self.rungs.get(rival.id, Rung()).series

    def stars(self, rival: Rival) -> frozenset[Star]:
        return self.rungs.get(rival.id, Rung()).stars


def days_won(record: Record) -> list[date]:
    """The day of each daily rival that was beaten, in any game, in the order of play."""
    return [it.day for it in record.matches if it.day and it.finish is Finish.WON]


def days_in_a_row(record: Record, today: date) -> int:
    """The streak that is still alive: it lasts until a whole day has gone by with no win.

    If the latest win lies ahead, the clock has been set back, and that win's streak stands.
    """
    days, now = [day.toordinal() for day in days_won(record)], today.toordinal()
    anchor = next((day for day in (now, now - 1, *days[-1:]) if day in days and day >= now - 1), -1)
    earlier, later = count(anchor, -1), count(anchor + 1)
    return sum(len(list(takewhile(days.__contains__, way))) for way in (earlier, later))


@dataclass(frozen=True, kw_only=True)
class Standing:
    """Where a match that has just ended leaves a player."""

    # None if it counts for nothing.
    finish: Finish | None
    # On the ladder, the rung's best of three. Else this run of rematches.
    series: Count
    lesson: str | None = None
    hint: str | None = None
    is_ladder: bool = False
    # All of the rung's, if this match has added one.
    stars: frozenset[Star] = frozenset()
    # The rival whom this win has opened, and whether it was the win that topped the ladder.
    next_rival: Rival | None = None
    is_ladder_done: bool = False
    # Days in a row, if this match beat the daily rival.
    days: int = 0

    @property
    def is_series_over(self) -> bool:
        return self.is_ladder and max(self.series.won, self.series.lost) >= WINS_FOR_RUNG

    @property
    def news(self) -> str | None:
        """How the rung stands, and under it the rival's lesson or hint."""
        if self.is_ladder_done:
            return _("You have beaten every rival on the ladder.")
        rung = self._rung_news() if self.is_ladder and self.finish else None
        return "\n".join(filter(None, (rung, self.lesson or self.hint))) or None

    def _rung_news(self) -> str:
        if self.series.won >= WINS_FOR_RUNG:
            return _("The rung is yours!")
        if self.is_series_over:
            return _("This rung is lost for now. Try again!")
        if self.stars:
            return _("A star for your tempo! Win one more match to take the rung.")
        if self.series.won:
            return _("Win one more match to take the rung.")
        if self.series.lost:
            return _("One more loss ends the series.")
        return _("Win two matches to take the rung.")


def standing_after(
    before: Record, entry: Entry | None, game: Game, rival: Rival | None, series: Count
) -> Standing:
    """`before` and `series` are without this match. With no `entry`, it counts for nothing."""
    if entry is None:
        return Standing(finish=None, series=series)
    record, is_won = before.amended(entry.id, entry), entry.finish is Finish.WON
    old, new = Ladder(before, game.key), Ladder(record, game.key)
    has_climbed = new.climbed > old.climbed
    series += Count.of([entry.finish])
    # A lesson gives the tell away, so on the ladder it waits for the end of the series.
    is_taught = is_won and (series.won >= WINS_FOR_RUNG or not entry.is_ladder)
    return Standing(
        finish=entry.finish,
        series=series,
        lesson=rival.lesson(game) if rival and is_taught else None,
        hint=record.hint(game, rival) if rival and entry.finish is Finish.LOST else None,
        is_ladder=entry.is_ladder,
        stars=new.stars(rival) if rival and new.stars(rival) > old.stars(rival) else frozenset(),
        next_rival=new.next_rival if has_climbed and new.climbed < len(LADDER) else None,
        is_ladder_done=has_climbed and new.climbed == len(LADDER),
        days=days_in_a_row(record, entry.day) if entry.day and is_won else 0,
    )
