"""From a snapshot of a running match to the moment that the board draws."""

from dataclasses import replace

from handmorra.live.snapshot import Seen, Snapshot
from handmorra.reasons import Advice, Cause
from handmorra.ui.kit import theme
from handmorra.ui.kit.camera_view import Marked
from handmorra.ui.scenes.match.count import counted_beat
from handmorra.ui.scenes.match.view import MatchView, Moment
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


def beat_of(snapshot: Snapshot, view: MatchView) -> float | None:
    """When the beat that is being counted sounds."""
    if snapshot.beat is None or not view.setup.is_on_beat:
        return snapshot.beat
    return counted_beat(snapshot.beat, snapshot.now, view.period)


def pointable_in_play(snapshot: Snapshot, control: str) -> tuple[str, ...]:
    """A guess of 1 is a raised finger too, so whoever calls by hand lowers one hand to point."""
    seen = snapshot.seen
    return () if seen and seen.calling and seen.sights else (control,)


def moment_of(snapshot: Snapshot, view: MatchView, now: float, advice: Steady) -> Moment:
    seen, beat = snapshot.seen, beat_of(snapshot, view)
    until = None if beat is None else beat - snapshot.now
    moment = Moment(now, until_beat=until, locked=snapshot.locked, asking=snapshot.asking)
    if seen is None:
        return moment
    is_waiting = view.pause and view.pause.reason.cause is Cause.AWAITING_HAND and not seen.sights
    return replace(
        moment,
        pixels=seen.picture,
        hands=() if seen.trouble else _marked(seen, view.setup.calls == "hand"),
        progress=seen.progress,
        advice=advice.of(seen.advice or (Advice.SHOW_HAND if is_waiting else None), now),
        notice=seen.trouble or ("Getting ready…" if seen.picture is None else None),
        invitation=sentence(seen.invitation),
    )


def _marked(seen: Seen, is_two_handed: bool) -> list[Marked]:
    """Every hand in view. Those that play have their colour and their label."""
    playing = []
    for seat, sight in seen.sights.items():
        reading = sight.reading
        label = f"{THROW}: {count_of(reading)}" if is_two_handed else label_of(reading)
        playing.append(Marked(sight.hand, theme.SEAT_COLORS[seat], label))
    if seen.calling:
        guess = "?" if seen.guess is None else seen.guess
        playing.append(Marked(seen.calling.hand, theme.GOLD, f"{GUESS}: {guess}"))
    known = [it.hand for it in playing]
    return [*(Marked(hand) for hand in seen.hands if hand not in known), *playing]
