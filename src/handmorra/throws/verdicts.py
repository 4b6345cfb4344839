"""The reasons for a miss, and the rule that two people throw together."""

import math
from collections.abc import Sequence

from handmorra.games import Game
from handmorra.hands import NONE
from handmorra.reasons import Cause, Reason
from handmorra.throws.motion import Motion, SettledSign
from handmorra.throws.sample import ROUNDING
from handmorra.throws.trigger import Throw, Verdict
from handmorra.throws.window import BLUR

NO_HAND = Reason(Cause.NO_HAND)
TOO_LATE = Reason(Cause.TOO_LATE)
TOO_EARLY = Reason(Cause.TOO_EARLY)
TOO_BRIEF = Reason(Cause.TOO_BRIEF)
BEHIND = Reason(Cause.BEHIND_RIVAL)
TOO_FEW_PUMPS = Reason(Cause.TOO_FEW_PUMPS)
NOT_THROWN = Reason(Cause.NOT_THROWN)


def unclear(game: Game, fingers: int | None = None) -> Reason:
    """Why a hand that was there is no throw. `fingers` is its count, if it showed no legal sign."""
    if not game.calling:
        return Reason(Cause.UNCLEAR_SHAPE, legal=game.signs)
    if fingers is None or str(fingers) in game.signs:
        return Reason(Cause.UNCLEAR_COUNT)
    return Reason(Cause.ILLEGAL_COUNT, number=fingers, legal=game.signs)


def together(
    game: Game,
    outcomes: Sequence[SettledSign | Reason],
    motions: Sequence[Motion],
    longest_lag: float,
    since: float = -math.inf,
    until: float = math.inf,
) -> Verdict:
    """Judge everyone's pose. It is behind if it formed too long after another hand had landed.

    One that formed before `since` was held still, and is in no race. But a sign made after `until`
    could be an answer to it, and is behind.
    """
    racing = [
        (pose, motion.landing_of(pose))
        for pose, motion in zip(outcomes, motions, strict=True)
        if isinstance(pose, SettledSign) and pose.is_clear and pose.formed >= since
    ]
    # In morra a hand closes between any two beats, so a fist that only closed sets no pace.
    leaders = [(p, landed) for p, landed in racing if not (game.calling and p.has_only_closed)]
    is_one_held = len(leaders) < sum(isinstance(it, SettledSign) for it in outcomes)
    lead = min((landed + pose.doubt for pose, landed in leaders), default=math.inf)
    # A slow camera times a throw less well.
    lead += max(it.sample.watched if it.sample else 0.0 for it in motions) / 2
    # A fist has no opening to time it by, only the gradual end of its stroke.
    lead += BLUR * any(pose.is_fist for pose, _ in racing)

    def verdict(outcome: SettledSign | Reason) -> Throw | Reason:
        if isinstance(outcome, Reason):
            return outcome
        is_lagging = outcome.formed - outcome.doubt - lead > longest_lag + ROUNDING
        is_answer = is_one_held and outcome.showing.made - outcome.doubt > until
        is_behind = any(pose is outcome for pose, _ in racing) and (is_lagging or is_answer)
        if is_behind:
            return BEHIND
        fingers = outcome.fingers if outcome.showing.sign == NONE else None
        return outcome.throw if outcome.is_clear else unclear(game, fingers)

    return tuple(map(verdict, outcomes))
