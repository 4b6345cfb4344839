"""The reasons for a miss, and the rule that two people throw together."""

import math
from collections.abc import Sequence

from handmorra.games import Game
from handmorra.hands.reading import NONE
from handmorra.reasons import Cause, Reason
from handmorra.throws.motion import SettledSign
from handmorra.throws.sample import ROUNDING
from handmorra.throws.trigger import Miss, Throw, Verdict

NO_HAND = Miss(Reason(Cause.NO_HAND))
TOO_LATE = Miss(Reason(Cause.TOO_LATE))
TOO_EARLY = Miss(Reason(Cause.TOO_EARLY))
TOO_BRIEF = Miss(Reason(Cause.TOO_BRIEF))
BEHIND = Miss(Reason(Cause.BEHIND_RIVAL))
TOO_FEW_PUMPS = Miss(Reason(Cause.TOO_FEW_PUMPS))

# Seconds. A person needs longer than this to see a rival's sign and answer it.
LONGEST_LAG = 0.2


def unclear(game: Game, fingers: int | None = None) -> Miss:
    """Why a hand that was there is no throw. `fingers` is its count, if it showed no legal sign."""
    if not game.calling:
        return Miss(Reason(Cause.UNCLEAR_SHAPE, legal=game.signs))
    if fingers is None or str(fingers) in game.signs:
        return Miss(Reason(Cause.UNCLEAR_COUNT))
    return Miss(Reason(Cause.ILLEGAL_COUNT, number=fingers, legal=game.signs))


def judge(game: Game, pose: SettledSign) -> Throw | Miss:
    if pose.is_clear:
        return pose.throw
    return unclear(game, pose.fingers if pose.showing.sign == NONE else None)


def together(
    game: Game, outcomes: Sequence[SettledSign | Miss], since: float, until: float = math.inf
) -> Verdict:
    """Judge everyone's pose. One that formed before `since` was held still, and is in no race.

    But a sign made after `until` could be an answer to it, and is behind.
    """
    racing = [
        o for o in outcomes if isinstance(o, SettledSign) and o.is_clear and o.formed >= since
    ]
    # In morra a hand closes between any two beats, so a fist that only closed sets no pace.
    leaders = [p for p in racing if not (game.calling and p.has_only_closed)]
    is_one_held = any(isinstance(o, SettledSign) and o not in leaders for o in outcomes)
    lead = min((pose.formed + pose.doubt for pose in leaders), default=math.inf)

    def verdict(outcome: SettledSign | Miss) -> Throw | Miss:
        if isinstance(outcome, Miss):
            return outcome
        lag = outcome.formed - outcome.doubt - lead
        is_answer = is_one_held and outcome.showing.made - outcome.doubt > until
        is_behind = outcome in racing and (lag > LONGEST_LAG + ROUNDING or is_answer)
        return BEHIND if is_behind else judge(game, outcome)

    return tuple(map(verdict, outcomes))
