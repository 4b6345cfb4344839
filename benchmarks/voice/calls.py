"""Spoken calls through the live listener, beside a textbook recogniser.

python -m benchmarks.voice.calls [--data DIR] [--speakers NAME...] [--only PART...]
"""

import argparse
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from benchmarks.voice.data import (
    Takes,
    Voices,
    cough,
    elsewhere,
    load_voices,
    noise_under,
    word_in,
)
from benchmarks.voice.match import play_match
from benchmarks.voice.peer import PlainRecogniser
from handmorra.devices.microphone import CHUNK
from handmorra.voice import RATE
from handmorra.voice.listener import Listener
from handmorra.voice.spectrum import Samples
from handmorra.voice.words import TAKES_A_WORD, Voice, learn_voice, recognize_sound

# Samples of the room before and after a take.
BEFORE, AFTER = RATE // 2, RATE // 2
# Decibels of the word over the noise: in a quiet room, and in a loud one.
QUIET, NOISY = 50, 10
# Every fifth beat of a match, the player stays silent.
SILENT_EVERY = 5


@dataclass
class Tally:
    right: int = 0
    wrong: int = 0
    unclear: int = 0
    waits: list[float] = field(default_factory=list)

    def add(self, said: int, heard: int | None) -> None:
        self.right += heard == said
        self.unclear += heard is None
        self.wrong += heard not in (said, None)

    def __str__(self) -> str:
        count = self.right + self.wrong + self.unclear
        text = f"{self.right / count:6.1%} right {self.wrong / count:5.1%} wrong of {count:4}"
        if self.waits:
            median, slow = np.percentile(self.waits, (50, 95))
            text += f", known in {median:.2f} s (p95 {slow:.2f})"
        return text


@dataclass(frozen=True)
class Lesson:
    """Three takes of each digit to teach, and the speaker's others to test."""

    taught: Takes
    tests: list[tuple[int, Samples]]


def lessons(takes: Takes) -> Iterator[Lesson]:
    """The first three takes teach, then the next three, and so on."""
    for first in range(0, len(takes[0]), TAKES_A_WORD):
        last = first + TAKES_A_WORD
        yield Lesson(
            {digit: said[first:last] for digit, said in takes.items()},
            [(digit, it) for digit, said in takes.items() for it in said[:first] + said[last:]],
        )


class Bench:
    def __init__(self, voices: Voices, speakers: Sequence[str]) -> None:
        self.voices = voices
        self.speakers = speakers
        self.rng = np.random.default_rng(0)

    def in_room(self, take: Samples, decibels: float) -> Samples:
        noise = self.voices.noises[self.rng.integers(len(self.voices.noises))]
        sound = np.pad(take, (BEFORE, AFTER))
        return (sound + noise_under(take, noise, decibels, len(sound))).astype(np.float32)

    def calls(self) -> None:
        rooms: dict[str, Callable[[Samples], Samples]] = {
            "quiet": lambda take: self.in_room(take, QUIET),
            "noise at 10 dB": lambda take: self.in_room(take, NOISY),
            "other microphone, echo": lambda take: self.in_room(elsewhere(take, self.rng), 30),
        }
        for speaker in self.speakers:
            taught = [
                (learn_voice(it.taught)[0], PlainRecogniser(it.taught), it.tests)
                for it in lessons(self.voices.regulars[speaker])
            ]
            for name, room in rooms.items():
                ours, peers = Tally(), Tally()
                for voice, peer, tests in taught:
                    for digit, take in tests:
                        sound = room(take)
                        number, known = listen(voice, sound)
                        ours.add(digit, number)
                        if number is not None:
                            ours.waits.append(known - BEFORE / RATE - word_in(take)[1])
                        peers.add(digit, peer.recognise(sound[BEFORE : BEFORE + len(take)]))
                print(f"{speaker:8} {name:23} {ours} | peer {peers}", flush=True)

    def teaching(self) -> None:
        for speaker in self.speakers:
            files, noisy, warnings = Tally(), Tally(), 0
            for it in lessons(self.voices.regulars[speaker]):
                voice, warned = learn_voice(it.taught)
                warnings += len(warned)
                loud = {n: [self.in_room(x, NOISY) for x in said] for n, said in it.taught.items()}
                taught_loud = learn_voice(loud)[0]
                for digit, take in it.tests:
                    files.add(digit, recognize_sound(voice, take))
                    noisy.add(digit, listen(taught_loud, self.in_room(take, QUIET))[0])
            print(f"{speaker:8} trimmed files {files} | taught at 10 dB {noisy} | {warnings=}")

    def strangers(self) -> None:
        for speaker in self.speakers:
            lesson = next(lessons(self.voices.regulars[speaker]))
            voice = learn_voice(lesson.taught)[0]
            without = {
                d: Voice({n: voice.takes[n] for n in range(10) if n != d}) for d in range(10)
            }
            sounds = {
                "own untaught digit": [(without[digit], take) for digit, take in lesson.tests],
                "others' words": [(voice, word) for word in self.voices.other_words],
                "coughs": [(voice, cough(self.rng)) for _ in range(100)],
                "bursts of noise": [(voice, noise[: RATE // 2]) for noise in self.voices.noises],
            }
            for name, tries in sounds.items():
                taken = sum(listen(v, self.in_room(x, QUIET))[0] is not None for v, x in tries)
                print(f"{speaker:8} {name:23} taken for a call: {taken} of {len(tries)}")

    def passers(self) -> None:
        """One take a word teaches, for each speaker who said a digit twice and two others."""
        tallies = {QUIET: Tally(), NOISY: Tally()}
        for takes in self.voices.passers.values():
            for digit in [n for n, said in takes.items() if len(said) > 1 and len(takes) >= 3]:
                for held, take in enumerate(takes[digit]):
                    rest = takes[digit][:held] + takes[digit][held + 1 :]
                    voice = learn_voice({**takes, digit: rest})[0]
                    for decibels, tally in tallies.items():
                        tally.add(digit, listen(voice, self.in_room(take, decibels))[0])
        print(f"Speech Commands: quiet {tallies[QUIET]} | noise at 10 dB {tallies[NOISY]}")

    def matches(self) -> None:
        for speaker in self.speakers:
            lesson = next(lessons(self.voices.regulars[speaker]))
            voice = learn_voice(lesson.taught)[0]
            for tempo, beats in ((60, 500), (40, 100), (20, 50)):
                picks = [lesson.tests[i] for i in self.rng.integers(len(lesson.tests), size=beats)]
                takes = [None if k % SILENT_EVERY == 0 else it[1] for k, it in enumerate(picks)]
                played = play_match(voice, takes, tempo, picks[0][1].std() / 300, seed=tempo)
                calls, false_calls, stirs = Tally(), 0, 0
                for beat, take in enumerate(takes):
                    if take is None:
                        false_calls += played.calls[beat] is not None
                        stirs += played.stirred[beat]
                    else:
                        calls.add(picks[beat][0], played.calls[beat])
                print(
                    f"{speaker:8} {beats} beats at {tempo}: {calls} | silent beats: "
                    f"{false_calls} calls, {stirs} sounds | computer spoke {played.computer_words}"
                )

    def silence(self) -> None:
        voice = learn_voice(next(lessons(self.voices.regulars[self.speakers[0]])).taught)[0]
        played = play_match(voice, [None] * 500, 60, hiss=1e-5, seed=1)
        print(f"500 beats at 60 with a silent player: {sum(played.stirred)} with any sound heard")

    def speed(self) -> None:
        lesson = next(lessons(self.voices.regulars[self.speakers[0]]))
        voice, peer = learn_voice(lesson.taught)[0], PlainRecogniser(lesson.taught)
        takes = [take for _, take in lesson.tests]
        ours = seconds_each(lambda take: recognize_sound(voice, take), takes)
        peers = seconds_each(peer.recognise, takes)
        stream = np.concatenate([self.in_room(take, QUIET) for take in takes])
        share = (
            seconds_each(lambda it: listen(voice, it, to_end=True), [stream]) * RATE / len(stream)
        )
        print(
            f"A call takes {ours * 1e3:.1f} ms of CPU, {ours / peers:.2f} times the peer's. "
            f"Listening takes {share:.1%} of a core."
        )


def listen(voice: Voice, sound: Samples, to_end: bool = False) -> tuple[int | None, float]:
    """The first number heard, as the engine takes it, and the second at which it was known."""
    listener = Listener(voice)
    for at in range(0, len(sound), CHUNK):
        for heard in listener.feed(sound[at : at + CHUNK], at / RATE):
            if heard.number is not None and not to_end:
                return heard.number, (at + CHUNK) / RATE
    return None, len(sound) / RATE


def seconds_each(work: Callable[[Samples], object], sounds: Sequence[Samples]) -> float:
    started = time.process_time()
    for sound in sounds:
        work(sound)
    return (time.process_time() - started) / len(sounds)


def main() -> None:
    parts = ("calls", "teaching", "strangers", "passers", "matches", "silence", "speed")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    parser.add_argument("--speakers", nargs="+", metavar="NAME", help="default: all")
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    args = parser.parse_args()
    voices = load_voices(args.data)
    for part in args.only:
        getattr(Bench(voices, args.speakers or sorted(voices.regulars)), part)()


if __name__ == "__main__":
    main()
