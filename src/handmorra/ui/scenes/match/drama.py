"""What is at stake in a match, and how the rival takes it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from handmorra.opponents.rivals import Mood
from handmorra.referee.events import Round
from handmorra.referee.state import MatchState
from handmorra.ui.kit.portraits import Expression

# Points in a row that are worth a mention. Two come by chance in every match.
STREAK = 3
# The share of the match's points by which a side must lead before the rival's face shows it.
CLEAR_LEAD = 0.3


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


def reads_in(rounds: Sequence[Round]) -> int:
    """The rounds that the computer won by betting on a forecast that came true."""
    return sum(played.habit is not None for played in rounds)


def expression_of(state: MatchState, stakes: Stakes, seat: int, shown: Round | None) -> Expression:
    """A computer reacts to the round that is shown, and between rounds to the score."""
    setup = state.setup
    team, totals = setup.seat(seat).team, state.table.totals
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


def line_of(state: MatchState, stakes: Stakes, seat: int, last: Round | None) -> str | None:
    """A computer greets, and remarks on each point."""
    setup = state.setup
    if not state.rounds:
        return setup.rival.line(Mood.GREETING)
    if last is None or last.scorer is None:
        return None
    if setup.seat(last.scorer).team in stakes.at_match_point:
        mood = Mood.AHEAD_POINT if last.scorer == seat else Mood.BEHIND_POINT
    else:
        mood = Mood.SCORED if last.scorer == seat else Mood.CONCEDED
    return setup.rival.line(mood, sum(played.scorer == last.scorer for played in state.rounds) - 1)
