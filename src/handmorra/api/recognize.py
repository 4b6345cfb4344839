"""What the hands show and the voice calls in files, outside any match."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from handmorra.devices.camera.faults import InfraredDetector, infrared_video_warning
from handmorra.devices.frame import Pixels, light_of
from handmorra.devices.media.files import Kind, kind_of
from handmorra.devices.media.pictures import read_picture
from handmorra.devices.media.sounds import read_sound
from handmorra.devices.media.video import Video
from handmorra.errors import HandmorraError, Warn, cause_of
from handmorra.folders import list_files
from handmorra.games import Game
from handmorra.hands.advice import advise
from handmorra.hands.classify.fit import family_of
from handmorra.hands.classify.reader import CLEAR, Reader
from handmorra.hands.hand import Hand
from handmorra.hands.identity.playing import PlayingHands
from handmorra.hands.reading import NONE, Reading
from handmorra.storage.profiles import Profile
from handmorra.tracking.tracker import Tracker
from handmorra.voice.recognizer import WordRecognizer
from handmorra.wording import worded

# Decimals of a confidence, and of a time in seconds.
DECIMALS = 3


def facts_of(reading: Reading) -> dict[str, Any]:
    """What `--json` and the Python interface say of a hand."""
    return {
        "gesture": reading.gesture if reading.confidence >= CLEAR else NONE,
        "fingers": reading.fingers,
        "confidence": round(reading.confidence, DECIMALS),
    }


@dataclass(frozen=True)
class Shown:
    """The hands in a picture or a frame, the playing hand first."""

    path: str
    t: float | None
    readings: tuple[Reading, ...]
    advice: str | None

    def to_json(self) -> dict[str, object]:
        hands = list(map(facts_of, self.readings))
        t = None if self.t is None else round(self.t, DECIMALS)
        return {"path": self.path, "t": t, "hands": hands}

    def in_words(self) -> str:
        when = "" if self.t is None else f" at {self.t:.2f} s"
        hands = "; also ".join(map(_in_words, self.readings)) or "no hand"
        return f"{self.path}{when}: {hands}" + (f" ({self.advice})" if self.advice else "")


@dataclass(frozen=True)
class Called:
    path: str
    call: int | None

    def to_json(self) -> dict[str, object]:
        return {"path": self.path, "call": self.call}

    def in_words(self) -> str:
        return f"{self.path}: " + ("no clear call" if self.call is None else f"call {self.call}")


def _in_words(reading: Reading) -> str:
    fingers = f"{reading.fingers} finger{'' if reading.fingers == 1 else 's'}"
    if reading.confidence < CLEAR:
        return f"unclear, perhaps {fingers}"
    if reading.sign == NONE:
        return f"no move of this game, {fingers}"
    shape = "" if reading.gesture == NONE else f"{reading.gesture}, "
    return f"{shape}{fingers}, {reading.confidence:.0%} sure"


class VideoHands:
    """Follows one person's hands through one video, from its start."""

    def __init__(self, tracker: Tracker) -> None:
        tracker.forget()
        self._tracker = tracker
        self._playing = PlayingHands(1)

    def hands_in(self, pixels: Pixels, t: float) -> list[Hand]:
        """Those of the next frame, the playing hand first."""
        hands = self._tracker.track(pixels, t)
        (first,) = self._playing.follow(t, hands, False)
        return sorted(hands, key=lambda hand: hand is not first)


class Recognizer(AbstractContextManager["Recognizer"]):
    """The tracker is loaded at the first picture or video: sounds do not need it."""

    def __init__(
        self,
        game: Game,
        profile: Profile,
        load_tracker: Callable[[], Tracker],
        warn: Warn,
        language: str = "en",
    ) -> None:
        self._reader = Reader(game, profile.fits.get(family_of(game)))
        self._profile, self._language = profile, language
        self._words: WordRecognizer | None = None
        self._load_tracker = load_tracker
        self._tracker: Tracker | None = None
        self._warn = warn

    def recognize(
        self, name: str, report: Callable[[HandmorraError], None]
    ) -> Iterator[Shown | Called]:
        """All that is in a file or folder. Bad files go to `report`, but a bad model raises."""
        try:
            files = _files_of(name)
        except HandmorraError as error:
            report(error)
            return
        for file, kind in files:
            if kind in ("picture", "video"):
                self._tracker = self._tracker or self._load_tracker()
            try:
                yield from self._read(file, kind)
            except HandmorraError as error:
                report(error)

    def __exit__(self, *_: object) -> None:
        if self._tracker:
            self._tracker.close()

    def _read(self, name: str, kind: Kind | None) -> Iterator[Shown | Called]:
        if kind == "sound":
            yield self._listen(name)
        elif kind is None or self._tracker is None:
            raise _refusal(name)
        elif kind == "picture":
            pixels = read_picture(Path(name))
            yield self._shown(name, None, self._tracker.find(pixels), light_of(pixels))
        else:
            yield from self._watch(name, self._tracker)

    def _watch(self, name: str, tracker: Tracker) -> Iterator[Shown]:
        follower = VideoHands(tracker)
        with Video(Path(name)) as video:
            infrared, shown = InfraredDetector(), None
            for frame in video:
                if infrared.is_lit(frame.pixels) or shown is None:
                    hands = follower.hands_in(frame.pixels, frame.t)
                    shown = self._shown(name, frame.t, hands, light_of(frame.pixels))
                # Every frame gets its line. An unlit one has that of the last lit one.
                yield replace(shown, t=frame.t)
        if infrared.is_strobing:
            self._warn(infrared_video_warning(name))

    def _listen(self, name: str) -> Called:
        samples = read_sound(Path(name))
        self._words = self._words or WordRecognizer(self._language, self._profile.voice)
        return Called(name, self._words.recognize(samples))

    def _shown(self, name: str, t: float | None, hands: Sequence[Hand], light: float) -> Shown:
        readings = tuple(self._reader.read(hand) for hand in hands)
        if readings and readings[0].confidence >= CLEAR:
            return Shown(name, t, readings, None)
        advice = advise(hands[0] if hands else None, light)
        return Shown(name, t, readings, worded(advice) if advice else None)


def _files_of(name: str) -> list[tuple[str, Kind | None]]:
    """A file keeps its name as it was typed. Of a folder, notes and the like are passed over."""
    if not name:
        raise HandmorraError("A path is empty. Name a picture, video, sound or folder.")
    if not os.path.isdir(name):
        try:
            if not Path(name).is_file():
                Path(name).stat()
                raise _refusal(name)
        except OSError as error:
            raise HandmorraError(
                f"Cannot read {name}: {cause_of(error)}. Check the path."
            ) from None
        return [(name, kind_of(Path(name)))]
    kinds = [(str(file), kind_of(file)) for file in list_files(Path(name))]
    files = [(file, kind) for file, kind in kinds if kind or not os.access(file, os.R_OK)]
    if not files:
        raise HandmorraError(f"{name} holds no picture, video or sound. Name another folder.")
    return files


def _refusal(name: str) -> HandmorraError:
    if not os.access(name, os.R_OK):
        return HandmorraError(f"Cannot read {name}: permission denied. Check its permissions.")
    return HandmorraError(
        f"{name} is not a picture, video or sound of a supported kind. "
        "Save it as JPEG, PNG, MP4 or WAV."
    )
