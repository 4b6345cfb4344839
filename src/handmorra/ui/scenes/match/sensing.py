"""From a running session to the moment that the board draws."""

from handmorra.live.session import Session
from handmorra.reasons import Advice, Cause
from handmorra.ui.kit import theme
from handmorra.ui.kit.camera_view import Marked
from handmorra.ui.scenes.match.count import counted_beat
from handmorra.ui.scenes.match.view import Moment
from handmorra.ui.words import GUESS, THROW, count_of, label_of, sentence

# Seconds for which advice must hold before it is shown, so that a pumping fist sets off none.
ADVICE_AFTER = 0.7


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


def beat_of(session: Session) -> float | None:
    """When the beat that is being counted sounds. Two computers keep a beat of their own."""
    match = session.match
    if match.due is None:
        return match.attempt.due if match.attempt and not match.attempt.people else None
    return counted_beat(match.due, session.now, match.beat.period)


def pointable_in_play(session: Session, control: str) -> tuple[str, ...]:
    """A guess of 1 is a raised finger too, so whoever calls by hand lowers one hand to point."""
    match = session.match
    return () if match.calling_hand and all(match.sights) else (control,)


def moment_of(session: Session, now: float, advice: Steady) -> Moment:
    match, hand_source, due = session.match, session.hand_source, beat_of(session)
    until = None if due is None else due - session.now
    locked = tuple(match.attempt.locked) if match.attempt else ()
    if hand_source is None or match.seat_reader is None:
        return Moment(now, until_beat=until, locked=locked, asking=match.asking)
    sights = match.seat_reader.sights
    calling, playing = match.calling_hand, []
    for seat, sight in sights.items():
        label = f"{THROW}: {count_of(sight.reading)}" if calling else label_of(sight.reading)
        playing.append(Marked(sight.hand, theme.SEAT_COLORS[seat], label))
    if calling and calling.sight:
        guess = "?" if calling.guess is None else calling.guess
        playing.append(Marked(calling.sight.hand, theme.GOLD, f"{GUESS}: {guess}"))
    known = [it.hand for it in playing]
    seen = hand_source.latest.hands if hand_source.latest else ()
    hands = [*(Marked(hand) for hand in seen if hand not in known), *playing]
    wanted = next(filter(None, map(match.seat_reader.advice, match.table.people_up)), None)
    is_waiting = match.pause and match.pause.reason.cause is Cause.AWAITING_HAND and not sights
    return Moment(
        now,
        hand_source.picture,
        () if hand_source.trouble else hands,
        until,
        match.trigger.progress if match.attempt else 0.0,
        advice.of(wanted or (Advice.SHOW_HAND if is_waiting else None), now),
        hand_source.trouble or ("Getting ready…" if hand_source.picture is None else None),
        locked,
        match.asking,
        sentence(match.invitation),
    )
