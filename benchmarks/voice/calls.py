"""How well spoken calls are heard. The figures are in docs/figures/voice.md."""

import argparse
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import numpy as np

from benchmarks.voice import rooms
from benchmarks.voice.match import HISS, LOUDNESS, Match
from benchmarks.voice.peer import PlainRecogniser
from handmorra.devices.media.sounds import read_sound
from handmorra.referee.setup import LANGUAGES
from handmorra.ui.audio import call_path
from handmorra.voice import NUMBERS, RATE
from handmorra.voice.listener import Listener
from handmorra.voice.recognizer import WordRecognizer, learn_voice
from handmorra.voice.spectrum import Samples
from models.voice.recordings import listed, part_of

Said = list[tuple[int, Samples]]
CONDITIONS = ("as recorded", "10 dB, echo", "shouted", "rival −10 dB", "rival as loud")
# Each Italian take is tried this many times, with other noise and other calls of the rival's.
ITALIAN_TRIES = 5


def score(pairs: Iterable[tuple[int, int | None]]) -> str:
    """Per cent right and wrong, of what was said and what was heard."""
    said, heard = np.array([(a, -1 if b is None else b) for a, b in pairs]).T
    return (
        f"{100 * np.mean(said == heard):.1f} / {100 * np.mean((said != heard) & (heard >= 0)):.1f}"
    )


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


class Bench:
    def __init__(self, data: Path, italian: Path | None, part: str) -> None:
        self.rng = np.random.default_rng(0)
        self.noises: list[Samples] = []
        self.others: dict[str, list[Samples]] = {"en": [], "it": []}
        self.sets: dict[tuple[str, str], Said] = defaultdict(list)
        # Free Spoken Digit Dataset's speakers, who say each digit 15 times.
        self.regulars: dict[str, Said] = defaultdict(list)
        for it in listed(data):
            if it.word is None:
                self.noises.append(read_sound(it.path))
            elif part_of(it.speaker) != part:
                continue
            elif isinstance(it.word, str):
                self.others["en"].append(read_sound(it.path))
            elif it.path.parent.name == "fsdd":
                self.regulars[it.speaker].append((it.word, read_sound(it.path)))
                self.sets["FSDD", "en"].append(self.regulars[it.speaker][-1])
            else:
                self.sets["Speech Commands", "en"].append((it.word, read_sound(it.path)))
        for path in sorted(italian.glob("it_IT_*/digits/*.wav")) if italian else ():
            if path.stem.isdecimal() and int(path.stem) in NUMBERS:
                self.sets["Italian", "it"] += [(int(path.stem), read_sound(path))] * ITALIAN_TRIES
            else:
                self.others["it"].append(read_sound(path))
        self.rivals = {it: [read_sound(call_path(n, it)) for n in NUMBERS] for it in LANGUAGES}

    def under(self, condition: str, take: Samples, language: str) -> Samples:
        rng = self.rng
        if condition == "as recorded":
            return take
        take = rooms.shouted(take, rng) if condition == "shouted" else take
        start = RATE // 3 + rooms.span_of(take).start
        sound = np.pad(rooms.scaled(take, LOUDNESS), (RATE // 3, RATE))
        if condition == "10 dB, echo":
            sound = rooms.echoed(sound, rng)
            noise = self.noises[rng.integers(len(self.noises))]
            return sound + np.resize(noise, len(sound)) * (LOUDNESS / noise.std() / 10**0.5)
        if condition.startswith("rival"):
            clip = rooms.through_speaker(self.rivals[language][rng.integers(len(NUMBERS))], rng)
            clip = rooms.scaled(clip, LOUDNESS, -10 if "10" in condition else 0)
            sound[start + RATE // 5 :][: len(clip)] += clip
        return sound + rng.normal(0, HISS, len(sound)).astype(np.float32)

    def files(self) -> None:
        row("Speakers", "Takes", *CONDITIONS)
        for (name, language), said in self.sets.items():
            hear = WordRecognizer(language).recognize
            cells = (
                score((number, hear(self.under(it, take, language))) for number, take in said)
                for it in CONDITIONS
            )
            row(name, len(said), *cells)

    def matches(self) -> None:
        plays = ((60, None), (60, -10), (60, 0), (85, -10), (85, 0))
        row("Speakers", *(f"{tempo}, rival {rival} dB" for tempo, rival in plays), "Noticed after")
        for (name, language), said in self.sets.items():
            numbers, takes = zip(*(said[at] for at in self.rng.permutation(len(said))), strict=True)
            played = [
                list(Match(WordRecognizer(language), language, *it).play(takes)) for it in plays
            ]
            cells = (
                score(zip(numbers, (it.call for it in beats), strict=True)) for beats in played
            )
            noticed = np.median([it.noticed for it in played[0] if it.noticed is not None])
            row(name, *cells, f"{noticed:.2f} s")

    def strangers(self) -> None:
        for language, others in self.others.items():
            recognizer = WordRecognizer(language)
            coughs = [rooms.cough(self.rng) for _ in range(100)]
            for name, sounds in (("other words", others), ("coughs", coughs)):
                calls = sum(recognizer.recognize(sound) is not None for sound in sounds)
                row(language, name, f"{calls} of {len(sounds)}")
            beats = Match(recognizer, language, 60, 0).play([None] * 500)
            row(language, "the rival alone", f"{sum(it.call is not None for it in beats)} of 500")

    def taught(self) -> None:
        """Digits played backwards stand for a language that the network has never heard."""
        row("Taught", *CONDITIONS, "Peer, as recorded", "Other words")
        lessons = {
            "every word, backwards": (range(10), -1),
            "1, 2 and 3, backwards": ((1, 2, 3), -1),
            "1, 2 and 3, in English": ((1, 2, 3), 1),
        }
        for name, (numbers, way) in lessons.items():
            pairs: dict[str, list[tuple[int, int | None]]] = defaultdict(list)
            taken: list[bool] = []
            for said in self.regulars.values():
                said = [(n, take[::way] if n in numbers else take) for n, take in said]
                for turn in range(3):
                    takes = {n: [[it for m, it in said if m == n][turn]] for n in numbers}
                    hear = WordRecognizer("en", learn_voice(takes)[0]).recognize
                    peer = PlainRecogniser(takes)
                    taken += [hear(it) is not None for it in self.others["en"][turn::3]]
                    for number in range(10):
                        for take in [it for m, it in said if m == number][3 + turn :: 6]:
                            for it in CONDITIONS:
                                pairs[it].append((number, hear(self.under(it, take, "en"))))
                            pairs["peer"].append((number, peer.recognise(take)))
            row(name, *map(score, pairs.values()), f"{np.mean(taken):.0%}")

    def speed(self) -> None:
        said = next(iter(self.regulars.values()))
        takes = {n: [next(it for m, it in said if m == n)] for n in range(10)}
        sounds = [take for _, take in said]
        peers = seconds_each(PlainRecogniser(takes).recognise, sounds)
        for name, voice in (("Untaught", None), ("Taught", learn_voice(takes)[0])):
            ours = seconds_each(WordRecognizer("en", voice).recognize, sounds)
            row(name, f"{ours * 1e3:.1f} ms a call", f"{ours / peers:.1f} times the peer's")
        stream = np.concatenate([np.pad(it, (0, RATE))[:RATE] for it in sounds[:60]])
        seconds = seconds_each(lambda it: Listener(WordRecognizer()).feed(it, 0), [stream])
        row("Listening to a call a second", f"{seconds / 60:.1%} of a core")


def seconds_each(work: Callable[[Samples], object], sounds: Sequence[Samples]) -> float:
    started = time.process_time()
    for sound in sounds:
        work(sound)
    return (time.process_time() - started) / len(sounds)


def main() -> None:
    tables = ("files", "matches", "strangers", "taught", "speed")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    parser.add_argument("--italian", type=Path, metavar="DIR", help="Asterisk's sounds folder")
    parser.add_argument("--speakers", choices=("tuning", "test"), default="test")
    parser.add_argument("--only", nargs="+", choices=tables, default=tables)
    args = parser.parse_args()
    bench = Bench(args.data, args.italian, args.speakers)
    for table in args.only:
        getattr(bench, table)()


if __name__ == "__main__":
    main()
