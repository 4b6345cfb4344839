"""All that the board draws: what the events have said, what is at stake, and this instant."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from pygame import FRect

from handmorra.devices.frame import Pixels
from handmorra.locale import _
from handmorra.opponents.rivals import Mood
from handmorra.reasons import Advice, Cause, Reason
from handmorra.referee import MatchState, Setup
from handmorra.referee.events import Correction, End, Event, Paused, Revealed, Round, Void
from handmorra.ui.kit import Expression, Marked
from handmorra.ui.kit.layout import Size, clamp, columns
from handmorra.ui.match.count import STROKE, Countdown

# Points in a row that are worth a mention. Two come by chance in every match.
STREAK = 3
# The share of the match's points by which a side must lead before the rival's face shows it.
CLEAR_LEAD = 0.3

# Throws a minute from which the screen shows only what a glance can take.
BRISK = 60

# Seconds for which advice must hold before it is shown, so that a pumping fist sets off none.
ADVICE_AFTER = 0.7

# Seconds for which the hands of a round stay open if no beat calls them back sooner.
SHOWN = 1.8
# Seconds that they stay open even after a throw that came just before the next beat.
BRIEFEST = 0.35
# Seconds before a fast beat at which they close: any sooner, and they could not be read.
LAST_MOMENT = 0.2


@dataclass(frozen=True)
class Stakes:
    # The team that has scored the last `streak` times, if that is STREAK or more. Ties break none.
    streaker: int | None = None
    streak: int = 0
    # The teams that can win with the coming throw.
    at_match_point: tuple[int, ...] = ()

    @classmethod
    def of(cls, state: MatchState) -> Self:
        setup, streaker, streak = state.setup, None, 0
        for played in reversed(state.rounds):
            if played.scorer is not None:
                team = setup.seat(played.scorer).team
                if streak and team != streaker:
                    break
                streaker, streak = team, streak + 1
        needed = setup.points - int(setup.game.payoffs.max())
        teams = (setup.seat(seat).team for seat in state.table.up)
        totals = state.table.totals
        near = tuple(team for team in teams if totals[team] >= max(needed, 1))
        is_open = not (setup.endurance or state.result or state.end)
        return cls(streaker if streak >= STREAK else None, streak, near if is_open else ())


def expression_of(state: "MatchView", seat: int, shown: Round | None) -> Expression:
    """A computer reacts to the round that is shown, and between rounds to the score."""
    setup, stakes = state.setup, state.stakes
    team, totals = setup.seat(seat).team, state.table.totals
    if state.revealed:
        return Expression.KEEN
    if shown and shown.habit:
        return Expression.SMUG
    if shown and shown.scorer is not None:
        return Expression.JOYFUL if shown.scorer == seat else Expression.DISMAYED
    if stakes.at_match_point:
        return Expression.KEEN if team in stakes.at_match_point else Expression.WORRIED
    lead = totals[team] - max(total for other, total in enumerate(totals) if other != team)
    if setup.endurance or abs(lead) < CLEAR_LEAD * setup.points:
        return Expression.CALM
    return Expression.SMUG if lead > 0 else Expression.WORRIED


def line_of(state: "MatchView", seat: int, last: Round | None) -> str | None:
    """A computer greets, and remarks on each point."""
    setup = state.setup
    if not state.rounds:
        return setup.rival.line(Mood.GREETING)
    if last is None or last.scorer is None:
        return None
    if setup.seat(last.scorer).team in state.stakes.at_match_point:
        mood = Mood.AHEAD_POINT if last.scorer == seat else Mood.BEHIND_POINT
    else:
        mood = Mood.SCORED if last.scorer == seat else Mood.CONCEDED
    return setup.rival.line(mood, sum(played.scorer == last.scorer for played in state.rounds) - 1)


@dataclass(frozen=True)
class Moment:
    # Seconds, on the clock by which the view was told of its events.
    now: float
    pixels: Pixels | None = None
    hands: Sequence[Marked] = ()
    # Seconds to the coming beat, and below zero just after it. None if no beat is counting.
    until_beat: float | None = None
    # How near a throw by `hold` or `pump` is, 0 to 1.
    progress: float = 0.0
    advice: Advice | None = None
    # Words in place of a picture that has not come.
    notice: str | None = None
    # The people who have chosen by mouse or key, and wait for the other.
    locked: Sequence[int] = ()
    # The people who must choose a call before play goes on.
    asking: Sequence[int] = ()
    # Whose hand to ask for while the match waits for one. A replay asks for none.
    invitation: str | None = None
    reduce_motion: bool = False
    # Whether time stands, as in a paused replay.
    is_still: bool = False

    def motion_since(self, t: float) -> float:
        """The age of a movement that began at `t`. With reduced motion, each is long over."""
        return math.inf if self.reduce_motion else abs(self.now - t)


class MatchView(MatchState):
    """A match's state, with the verdict that is on the screen."""

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.verdict: Round | Void | Correction | None = None
        self.verdict_at = 0.0
        # By seat, the moves of the latest throw that are known, and when the first was shown. A
        # computer's comes before the verdict, and stays after a void.
        self.thrown: dict[int, str] = {}
        self.thrown_at = 0.0
        # When those hands close. It is settled at the verdict, so that they never reopen.
        self.closes_at = -math.inf
        # Whether no throw has been judged since the start, a pause, or a change of people.
        self.is_counting_in = True
        self.stakes = Stakes()
        # What events do not tell: a few words such as the series, and the best in endurance.
        self.occasion = ""
        self.goal = _("First to {points}").format(points=setup.points)
        self.best_tempo: float | None = None

    @property
    def is_brisk(self) -> bool:
        """Whether play is fast. Endurance always counts, so its screen never changes midway."""
        return self.setup.is_on_beat and (self.tempo >= BRISK or self.setup.endurance)

    @property
    def period(self) -> float:
        return 60 / self.tempo

    @property
    def countdown(self) -> Countdown:
        return Countdown.of(self.period, self.is_counting_in)

    def shown_at(self, now: float) -> Round | None:
        """The round whose hands are still open."""
        is_open = not self.revealed and (self.end or now < self.closes_at)
        return self.verdict if isinstance(self.verdict, Round) and is_open else None

    def close_hands_before(self, beat: float) -> None:
        """After a verdict: the hands must be fists again when the count to this beat begins."""
        if self.thrown and not self.revealed:
            warning = max(LAST_MOMENT, self.countdown.counts * self.countdown.step - STROKE / 2)
            self.closes_at = clamp(beat - warning, self.thrown_at + BRIEFEST, self.closes_at)

    def apply(self, event: Event, at: float | None = None) -> None:
        """`at` is when it happened, if the screen keeps another clock than the events'."""
        is_illegal = isinstance(event, Round) and not self.is_legal(event)
        at = event.t if at is None else at
        if isinstance(event, Revealed | Round | Void | Correction) and not self.revealed:
            self.thrown, self.thrown_at = {}, at
        super().apply(event)
        if isinstance(event, Revealed) and event.move in self.setup.game.moves:
            self.thrown[event.seat], self.closes_at = event.move, math.inf
        elif isinstance(event, Round) and not is_illegal:
            self.thrown = dict(zip(event.seats, event.moves, strict=True))
        if isinstance(event, Round | Void | Correction):
            illegal = Void(event.round, event.t, Reason(Cause.ILLEGAL_ROUND))
            self.verdict = illegal if is_illegal else event
            self.verdict_at = at
            self.closes_at = at + SHOWN if self.thrown else self.closes_at
        if isinstance(event, Round | Correction | End):
            self.stakes = Stakes.of(self)
        match event:
            case Round():
                self.is_counting_in = self.has_newcomer and self.setup.live
            case Void():
                self.is_counting_in = False
            case Correction() | Paused():
                self.is_counting_in = True


class Steady:
    """Debounces advice: it changes only once the new advice has lasted."""

    def __init__(self) -> None:
        self._shown: Advice | None = None
        self._latest: Advice | None = None
        self._since = 0.0

    def of(self, advice: Advice | None, now: float) -> Advice | None:
        if advice != self._latest:
            self._latest, self._since = advice, now
        if now - self._since >= ADVICE_AFTER:
            self._shown = advice
        return self._shown


def inward(rect: FRect, hints: Sequence[float | Size], side: int, gap: float = 0) -> list[FRect]:
    """Columns from the window's edge to its middle, on the left (0) or the right side."""
    way = -1 if side else 1
    return columns(rect, hints[::way], gap)[::way]


def short_seal(seal: str) -> str:
    return f"{seal[:4]} {seal[4:8]}…"
