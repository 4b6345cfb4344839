"""Judging the throw and not the frame: one hand's readings, pooled while its fingers stay put."""

from collections import deque
from typing import NamedTuple

from handmorra.hands.hand import Hand
from handmorra.hands.posture import Posture
from handmorra.hands.reading import NONE, Reading

# Seconds of frames that are pooled, and that are kept to learn a throw from.
POOLED = 0.5
KEPT = 1.5
# Palms within which every fingertip stays while a pose is held.
HELD = 0.25
# Two frames in a row with this belief in a sign show a new pose, even if no fingertip went far, as
# when a fist opens to a well. The frames that read otherwise are then dropped.
CHANGED = 0.9
# What NONE weighs where a move is due, once the pose has been held for MEANT seconds. A hand on
# its way to a sign gets no such benefit, or it would be taken for the signs that it passes.
NO_MOVE = 0.15
MEANT = 0.12


class _Frame(NamedTuple):
    t: float
    hand: Hand
    posture: Posture
    reading: Reading
    # The likeliest sign once it was pooled.
    sign: str


class Evidence:
    def __init__(self, expects_move: bool) -> None:
        """`expects_move` is whether a pose that is held is nearly always meant as a shape."""
        self._no_move = NO_MOVE if expects_move else 1.0
        self._frames: deque[_Frame] = deque()

    def pool(self, t: float, hand: Hand, reading: Reading) -> Reading:
        """The mean belief of the recent frames that show the same pose as this one."""
        while self._frames and t - self._frames[0].t > KEPT:
            self._frames.popleft()
        posture = Posture.from_hand(hand)
        same = [
            it
            for it in self._frames
            if t - it.t <= POOLED and it.hand.id == hand.id and posture.flexing(it.posture) < HELD
        ]
        if hand.answer:  # Landmarks alone say too little to outvote the sign network.
            same = [it for it in same if it.hand.answer]
        if same and min(reading.confidence, same[-1].reading.belief[reading.sign]) >= CHANGED:
            same = [it for it in same if it.reading.sign == reading.sign]
        sums = {
            sign: chance + sum(it.reading.belief[sign] for it in same)
            for sign, chance in reading.belief.items()
        }
        if same and t - same[0].t >= MEANT:
            sums[NONE] *= self._no_move
        total, sign = sum(sums.values()), max(sums, key=sums.__getitem__)
        self._frames.append(_Frame(t, hand, posture, reading, sign))
        belief = {name: chance / total for name, chance in sums.items()}
        if sign.isdigit():
            return Reading(NONE, int(sign), belief)
        return Reading(sign, reading.fingers, belief)

    def showing(self, sign: str, since: float) -> list[Hand]:
        """The hands that were last taken for `sign`, from the time at which it formed."""
        return [it.hand for it in self._frames if it.t >= since and it.sign == sign]
