"""A place in a recorded match, how it moves, and how the match ended. It knows only the events."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from itertools import accumulate

from handmorra.reasons import EndReason
from handmorra.recording.check import check, opens
from handmorra.recording.reader import Recording
from handmorra.referee.events import Correction, Round, Sealed
from handmorra.ui.match.view import MatchView
from handmorra.ui.words import side_name

SPEEDS = (0.25, 0.5, 1.0, 2.0, 4.0, 8.0)
# Seconds after a verdict by which its hands have landed, so a still of it can be read.
SETTLED = 0.4
# Seconds for which the last verdict is shown before the replay counts as over.
TAIL = 1.0


@dataclass(frozen=True)
class Opening:
    """A computer's seal, tried against the move and nonce that it revealed."""

    seat: int
    # None if the recording has none.
    seal: str | None
    move: str
    holds: bool


class Timeline:
    def __init__(self, recording: Recording) -> None:
        self.recording = recording
        self.problems = check(recording)
        events = recording.events
        # An edited file's times may fall. Its check says so, and the replay still moves forward.
        self._times = list(accumulate((max(0.0, event.t) for event in events), max))
        self._rounds = [place for place, event in enumerate(events) if isinstance(event, Round)]
        self.struck = {event.round for event in events if isinstance(event, Correction)}
        self.duration = max(self._times, default=0.0) + TAIL
        self.is_playing = True
        self.speed = 1.0
        self.t = 0.0
        self.view = self._first_view()
        self._applied = 0
        self.seek(0.0)

    @property
    def is_over(self) -> bool:
        return self.t >= self.duration

    @property
    def now(self) -> float:
        """The time to draw the board at."""
        return self.t if self.is_playing else max(self.t, self.view.verdict_at + SETTLED)

    @property
    def t_of_hands(self) -> float:
        """No frame is recorded after the end, so the last one stays."""
        return min(self.t, self.duration - TAIL)

    @property
    def rounds(self) -> list[tuple[float, Round]]:
        """Every round with its time, struck ones too."""
        return [(self._times[place], self._round_at(place)) for place in self._rounds]

    @property
    def last_round(self) -> Round | None:
        return self._round_at(self._rounds[self._played - 1]) if self._played else None

    @property
    def until_round(self) -> float | None:
        is_last = self._played == len(self._rounds)
        return None if is_last else self._times[self._rounds[self._played]] - self.t

    @property
    def openings(self) -> list[Opening]:
        """The seals of the last round played."""
        played, seals = self.last_round, self.view.opened
        if played is None:
            return []
        return [
            Opening(seat, seals.get(seat), move, seat in seals and opens(seals[seat], played, seat))
            for seat, move in zip(played.seats, played.moves, strict=True)
            if not self.view.setup.seat(seat).is_person
        ]

    def advance(self, seconds: float) -> None:
        if self.is_playing:
            self.seek(self.t + seconds * self.speed)
            self.is_playing = not self.is_over

    def toggle(self) -> None:
        """Pause, or play: from the start, if it is over."""
        if self.is_over:
            self.seek(0.0)
        self.is_playing = not self.is_playing

    def seek(self, t: float) -> None:
        self.t = min(max(t, 0.0), self.duration)
        self._apply(bisect_right(self._times, self.t))

    def step(self, way: int) -> None:
        """Pause on the next round's verdict, or on the one before."""
        self.is_playing = False
        is_on_round = self._played and self.t <= self._times[self._rounds[self._played - 1]] + TAIL
        wanted = self._played + (1 if way > 0 else -1 if is_on_round else 0)
        if wanted > len(self._rounds):
            self.seek(self.duration)
        elif wanted < 1:
            self.t = 0.0
            self._apply(self._past_seals(0))
        else:
            # By place and not by time, since rounds may share an instant.
            place = self._rounds[wanted - 1]
            self.t = self._times[place]
            self._apply(self._past_seals(place + 1))

    @property
    def _played(self) -> int:
        return bisect_left(self._rounds, self._applied)

    def _round_at(self, place: int) -> Round:
        played = self.recording.events[place]
        assert isinstance(played, Round)
        return played

    def _past_seals(self, place: int) -> int:
        events = self.recording.events
        while place < len(events) and isinstance(events[place], Sealed):
            if self._times[place] > self.t:
                break
            place += 1
        return place

    def _first_view(self) -> MatchView:
        view = MatchView(self.recording.setup)
        view.has_timings = any(played.timing != (None, None) for played in self.recording.rounds)
        return view

    def _apply(self, count: int) -> None:
        if count < self._applied:
            self.view, self._applied = self._first_view(), 0
        for place in range(self._applied, count):
            self.view.apply(self.recording.events[place], self._times[place])
        self._applied = count


def outcome_of(recording: Recording) -> str:
    setup, end = recording.setup, recording.end
    if end is None:
        return f"Cut off at {_score_of(recording)}"
    if end.tempo_reached is not None:
        return f"Reached {end.tempo_reached:g} a minute"
    if end.winner is None:
        how = "Stopped" if end.reason is EndReason.STOPPED else "Drawn"
        return f"{how} at {_score_of(recording)}"
    return f"{side_name(setup, end.winner)} won {_score_of(recording, is_ranked=True)}"


def _score_of(recording: Recording, is_ranked: bool = False) -> str:
    totals = recording.table.totals
    return "–".join(map(str, sorted(totals, reverse=True) if is_ranked else totals))
