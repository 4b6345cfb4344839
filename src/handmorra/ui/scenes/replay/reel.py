"""The recorded hands at any instant, streamed from the file, so that memory stays flat."""

import math
import re
from collections.abc import Generator
from pathlib import Path

from handmorra.errors import HandmorraError
from handmorra.hands.hand import Hand
from handmorra.hands.identity.playing import PlayingHands
from handmorra.hands.identity.roles import HandPair
from handmorra.recording.lines import parse_line
from handmorra.recording.stream import text_lines
from handmorra.referee.setup import Setup
from handmorra.textfile import parse_json
from handmorra.throws.reader import Observation

# Lines passed over in one drawn frame: a minute of play, in about a sixtieth of a second.
LINES_A_FRAME = 1800
# Seconds of frames that are parsed before the wanted one, to tell which hand is playing.
LEAD_IN = 0.6
# A frame's time is found without parsing its landmarks, which costs twenty times as much.
_TIME = re.compile(r'"t"\s*:\s*(-?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?)')


class Reel:
    def __init__(self, path: Path, setup: Setup) -> None:
        self._path, self._setup = path, setup
        # Why the hands cannot be shown, if they cannot.
        self.trouble: str | None = None
        self._rewind()

    def _rewind(self) -> None:
        self.hands: tuple[Hand, ...] = ()
        # Each person's playing hand, the screen's left first.
        self.playing: tuple[Hand | None, ...] = ()
        # With calls by hand, the one that shows the guess.
        self.calling: Hand | None = None
        self._follower = PlayingHands(max(self._setup.people_in_view, 1))
        self._pair = HandPair()
        self._frames = _frames_of(self._path)
        self._next: tuple[float, str] | None = None
        self._reached = -math.inf

    def wind(self, t: float) -> bool:
        """Move toward `t`, and say whether it was reached. A long way takes several calls."""
        if t < self._reached:
            self._rewind()
        if t > self._reached + LEAD_IN:
            self.hands, self.playing, self.calling = (), (), None
        try:
            for _ in range(LINES_A_FRAME):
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
            self.trouble = "Some of this recording's frames are damaged, and are left out."
            return
        if not isinstance(frame, Observation) or frame.hands is None:
            return
        self.hands, setup = frame.hands, self._setup
        if setup.calls == "hand":
            sides = self._pair.follow(self._reached, frame.hands)
            self.playing = (sides.get(setup.throwing_side),)
            self.calling = sides.get(setup.calling_side)
        else:
            self.playing = self._follower.follow(self._reached, frame.hands, locked=False)


def _frames_of(path: Path) -> Generator[tuple[float, str], None, None]:
    latest = 0.0
    for text in text_lines(path):
        if '"hands"' in text and (found := _TIME.search(text)):
            latest = max(latest, float(found[1]))
            yield latest, text
