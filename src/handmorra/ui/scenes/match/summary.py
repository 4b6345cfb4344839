"""What the end card says about a match."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from handmorra.analysis.coach import Pupil, coach, pupils_of
from handmorra.analysis.record import Count, Standing
from handmorra.opponents.rivals import Mood
from handmorra.reasons import EndReason
from handmorra.referee.events import End, Void
from handmorra.referee.setup import Setup
from handmorra.ui.kit import theme
from handmorra.ui.kit.portraits import Expression
from handmorra.ui.kit.theme import Color
from handmorra.ui.scenes.match.drama import reads_in
from handmorra.ui.scenes.match.view import MatchView
from handmorra.ui.words import sentence, side_name
from handmorra.wording import worded


class Note(NamedTuple):
    label: str
    words: str
    color: Color


@dataclass(frozen=True)
class Summary:
    view: MatchView
    end: End
    # By seat.
    standings: Mapping[int, Standing]
    # Why it was stopped, unless the player did that.
    trouble: str | None

    @property
    def setup(self) -> Setup:
        return self.view.setup

    @cached_property
    def pupils(self) -> list[Pupil]:
        return pupils_of(self.setup, self.view.rounds)

    @property
    def is_new_best(self) -> bool:
        return (self.end.tempo_reached or 0) > (self.view.best_tempo or 0)

    @property
    def is_cheered(self) -> bool:
        if self.setup.endurance:
            return self.is_new_best and self.view.best_tempo is not None
        winner = self.end.winner
        return winner is not None and any(seat.is_person for seat in self.setup.team_of(winner))

    @property
    def headline(self) -> str:
        setup, winner = self.setup, self.end.winner
        if self.end.reason is EndReason.MISSED_BEATS:
            return "A new best!" if self.is_cheered else "Out of step"
        if winner is None:
            return "A draw" if self.end.reason is EndReason.STALEMATE else "Match stopped"
        if setup.seat(winner).is_you and len(setup.seats) == 2:
            return f"You beat {setup.seat(1).name}!"
        verb = "win" if setup.teams or setup.seat(winner).is_you else "wins"
        return f"{side_name(setup, winner)} {verb}!"

    @property
    def reaction(self) -> tuple[Expression, str | None]:
        """The rival's face, and last word."""
        if self.end.winner is None:
            return Expression.DISMAYED if self.is_cheered else Expression.CALM, None
        mood = Mood.LOST if self.is_cheered else Mood.WON
        expression = Expression.DISMAYED if self.is_cheered else Expression.JOYFUL
        return expression, self.setup.rival.line(mood, len(self.view.rounds))

    def tags(self) -> Iterator[str]:
        standing, setup = self.standings.get(0), self.setup
        if self.end.friendly:
            yield "Friendly"
        if setup.endurance or standing is None or setup.players > 2:
            return
        if standing.series.played > 1:
            yield series_words(standing.series)
        if standing.total.played > max(standing.series.played, 1):
            name = "Head to head" if setup.players > 1 else "All time"
            yield f"{name} {standing.total.won}–{standing.total.lost}"
        if standing.streak > 1 and setup.players == 1:
            yield f"{standing.streak} wins in a row"

    def notes(self) -> Iterator[Note]:
        view, end, standing = self.view, self.end, self.standings.get(0)
        if end.reason is EndReason.STALEMATE:
            words = f"{self.setup.stalemate_rounds} rounds in a row with no point end the match."
            yield Note("Stalemate", words, theme.MIST)
        elif self.trouble and end.reason is EndReason.STOPPED:
            yield Note("Stopped", self.trouble, theme.MIST)
        if standing and standing.is_ladder_done:
            yield Note("Champion", "You have beaten every rival on the ladder.", theme.GOLD)
        if standing and standing.lesson:
            yield Note("Lesson", standing.lesson, theme.GREEN)
        if standing and standing.hint:
            yield Note("Hint", standing.hint, theme.GOLD)
        if (reads := reads_in(view.rounds)) and self.setup.players == 1:
            name, throws = self.setup.rival.name, len(self.pupils[0].played)
            words = f"{name} foresaw {reads} of your {throws} throws, and scored on each."
            yield Note("Read", words, theme.VIOLET)
        if end.reason is EndReason.MISSED_BEATS and isinstance(view.verdict, Void):
            yield Note("Last miss", sentence(worded(view.verdict.reason)), theme.GOLD)
        else:
            yield from self._coach_notes(has_hint=bool(standing and standing.hint))
        if end.strikes:
            were = "round was" if end.strikes == 1 else "rounds were"
            why = " The camera had been sure, so this match is not counted." * end.friendly
            yield Note("Struck", f"{end.strikes} misread {were} struck.{why}", theme.MIST)

    def _coach_notes(self, has_hint: bool) -> Iterator[Note]:
        """The card has room for two people. A rival's hint takes the place of the tip."""
        for pupil in self.pupils[:2]:
            seat = pupil.seat
            if word := coach(self.setup.game, [pupil.played], pupil.read).debrief:
                whose = "" if seat.is_you else f"{seat.name}: "
                words = f"{whose}{word.happened}" + f"\nTry this: {word.tip}" * (not has_hint)
                yield Note("Coach", words, theme.SEAT_COLORS[seat.number])


def series_words(series: Count) -> str:
    """The first seat's wins come first, as that seat stands on the left."""
    return f"Series {series.won}–{series.lost}"
