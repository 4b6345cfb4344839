"""A place in a recorded match: its events up to then, its hands, and how the match ended."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Generator
from itertools import accumulate
from pathlib import Path

from handmorra.errors import HandmorraError
from handmorra.hands.hand import Hand
from handmorra.hands.identity.playing import PlayingHands
from handmorra.locale import _, ngettext
from handmorra.reasons import EndReason
from handmorra.recording.check import check
from handmorra.recording.lines import parse_line, skimmed
from handmorra.recording.reader import Recording, text_lines
from handmorra.referee.events import Round, Sealed
from handmorra.referee.setup import Setup
from handmorra.textfile import parse_json
from handmorra.throws.reader import Observation
from handmorra.ui.match.view import MatchView
from handmorra.ui.words import side_name

SPEEDS = (0.25, 0.5, 1.0, 2.0, 4.0, 8.0)
# Seconds after a verdict by which its hands have landed, so a still of it can be read.
SETTLED = 0.4
# Seconds for which the last verdict is shown before the replay counts as over.
TAIL = 1.0
# Lines passed over in one drawn frame: a minute of play, in about a sixtieth of a second.
LINES_A_FRAME = 1800
# Seconds of frames that are parsed before the wanted one, to tell which hand is playing.
LEAD_IN = 0.6


class Timeline:
    def __init__(self, recording: Recording) -> None:
        self.recording = recording
        self.problems = check(recording)
        events = recording.events
        # An edited file's times may fall. Its check says so, and the replay still moves forward.
        self._times = list(accumulate((max(0.0, event.t) for event in events), max))
        self._rounds = [place for place, event in enumerate(events) if isinstance(event, Round)]
        # Every round with its time, struck ones too.
        self.rounds = [
            (t, it) for t, it in zip(self._times, events, strict=True) if type(it) is Round
        ]
        self.duration = max(self._times, default=0.0) + TAIL
        self.is_playing = True
        self.speed = 1.0
        self.t = 0.0
        self.view = MatchView(self.recording.setup)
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
    def last_round(self) -> Round | None:
        return self.rounds[self._played - 1][1] if self._played else None

    @property
    def until_round(self) -> float | None:
        return self.rounds[self._played][0] - self.t if self._played < len(self.rounds) else None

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
        is_on_round = self._played and self.t <= self.rounds[self._played - 1][0] + TAIL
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

    def _past_seals(self, place: int) -> int:
        events = self.recording.events
        while place < len(events) and isinstance(events[place], Sealed):
            if self._times[place] > self.t:
                break
            place += 1
        return place

    def _apply(self, count: int) -> None:
        if count < self._applied:
            self.view, self._applied = MatchView(self.recording.setup), 0
        for place in range(self._applied, count):
            self.view.apply(self.recording.events[place], self._times[place])
        self._applied = count


class Reel:
    """The hands at any instant. It streams the file, so a long one takes no more memory."""

    def __init__(self, path: Path, setup: Setup) -> None:
        self._path, self._setup = path, setup
        # Why the hands cannot be shown, if they cannot.
        self.trouble: str | None = None
        self._rewind()

    def _rewind(self) -> None:
        self.hands: tuple[Hand, ...] = ()
        # The hands that play, the screen's left first.
        self.playing: tuple[Hand | None, ...] = ()
        self._follower = PlayingHands(max(self._setup.hands_in_view, 1))
        self._frames = _frames_of(self._path)
        self._next: tuple[float, str] | None = None
        self._reached = -math.inf

    def wind(self, t: float) -> bool:
        """Move toward `t`, and say whether it was reached. A long way takes several calls."""
        if t < self._reached:
            self._rewind()
        if t > self._reached + LEAD_IN:
            self.hands = self.playing = ()
        try:
            for _line in range(LINES_A_FRAME):
                self._next = self._next or next(self._frames, (math.inf, ""))
                at, text = self._next
                if at > t:
                    return True
                self._reached, self._next = at, None
                if at >= t - LEAD_IN:
                    self._show(text)
        except HandmorraError as error:
            self.trouble = str(error)
        return False

    def close(self) -> None:
        self._frames.close()

    def _show(self, text: str) -> None:
        try:
            frame = parse_line(parse_json(text))
        except ValueError:
            self.trouble = _("Some of this replay’s frames are damaged, and are left out.")
            return
        if isinstance(frame, Observation) and frame.hands is not None:
            self.hands = frame.hands
            self.playing = self._follower.follow(self._reached, frame.hands, locked=False)


def _frames_of(path: Path) -> Generator[tuple[float, str], None, None]:
    latest = 0.0
    for text in text_lines(path):
        if '"hands"' in text:
            latest = max(latest, line.t if (line := skimmed(text)) else 0.0)
            yield latest, text


def outcome_of(recording: Recording) -> str:
    setup, end, totals = recording.setup, recording.end, recording.table.totals
    score = "–".join(map(str, totals))
    if end is None:
        return _("Interrupted at {score}").format(score=score)
    if end.tempo_reached is not None:
        return _("Reached {tempo} a minute").format(tempo=f"{end.tempo_reached:.0f}")
    if end.winner is None:
        is_stopped = end.reason is EndReason.STOPPED
        words = _("Stopped at {score}") if is_stopped else _("Drawn at {score}")
        return words.format(score=score)
    winners, score = setup.team_of(end.winner), "–".join(map(str, sorted(totals, reverse=True)))
    if any(seat.is_you for seat in winners):
        return _("You won {score}").format(score=score)
    words = ngettext("{names} won {score}", "{names} won {score}", len(winners))
    return words.format(names=side_name(setup, end.winner), score=score)


def clock(seconds: float) -> str:
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"
