"""A player's progress, worked out from their record: rungs, stars, and days in a row."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date, timedelta
from enum import StrEnum
from itertools import pairwise, takewhile
from statistics import median

from handmorra.analysis.record import Count, Entry, Finish, Record
from handmorra.games import Game
from handmorra.locale import _
from handmorra.opponents.rivals import LADDER, Rival
from handmorra.referee.setup import Setup
from handmorra.referee.state import MatchState

# Two matches of three. A drawn match counts for neither side.
WINS_FOR_RUNG = 2
# Throws a minute above the game's usual tempo, for the third star.
BRISK_STEP = 15
_DAY = timedelta(days=1)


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
        earned = {
            Star.RUNG: is_over,
            Star.UNBEATEN: series.won >= WINS_FOR_RUNG and not series.lost,
            Star.BRISK: entry.is_brisk,
        }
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
    days = days_won(record)
    ahead = [day for day in days[-1:] if day > today]
    anchor = next((day for day in (today, today - _DAY, *ahead) if day in days), None)
    return next((len(run) for run in _runs(days) if anchor and anchor.toordinal() in run), 0)


def most_days_in_a_row(record: Record) -> int:
    return max(map(len, _runs(days_won(record))), default=0)


def _runs(days: Iterable[date]) -> list[range]:
    numbers = {day.toordinal() for day in days}
    firsts = sorted(number for number in numbers if number - 1 not in numbers)
    ends = sorted(number + 1 for number in numbers if number + 1 not in numbers)
    return list(map(range, firsts, ends))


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
    new_stars: tuple[Star, ...] = ()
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
        """The one thing that is most worth saying."""
        if self.is_ladder_done:
            return _("You have beaten every rival on the ladder.")
        if self.lesson or self.hint or not (self.is_ladder and self.finish):
            return self.lesson or self.hint
        if self.is_series_over:
            return _("This rung is lost for now. Try again!")
        if self.new_stars:
            return _("A star for your tempo! Win one more match to take the rung.")
        if self.series.won:
            return _("Win one more match to take the rung.")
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
        new_stars=tuple(it for it in Star if rival and it in new.stars(rival) - old.stars(rival)),
        next_rival=new.next_rival if has_climbed and new.climbed < len(LADDER) else None,
        is_ladder_done=has_climbed and new.climbed == len(LADDER),
        days=days_in_a_row(record, entry.day) if entry.day and is_won else 0,
    )
