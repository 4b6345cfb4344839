"""The synthetic words to train on, each with its class: "en 7", or "it ciao"."""

# Long lists of words read better as text.
# ruff: noqa: SIM905

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from handmorra.voice.spectrum import Samples
from models.voice import engines
from models.voice.vocabulary import (
    ACCENTS,
    COMMANDS,
    NUMBERS,
    OTHER_WORDS,
    PHONEMES,
    TONGUES,
    made_up_words,
)

Said = Iterator[tuple[str, Samples]]

# Kokoro's voices that speak for the rival, and so never for a player.
RIVALS = {"en": "am_fenrir", "it": "im_nicola"}
ESPEAK_VOICES = {
    "en": ("en-us", "en-us", "en-gb", "en-gb-x-rp", "en-gb-scotland", "en-029", "en-gb-x-gbclan"),
    "it": ("it",),
}
ESPEAK_VARIANTS = """m1 m2 m3 m4 m5 m6 m7 m8 f1 f2 f3 f4 f5 klatt klatt2 klatt3 klatt4 Andy Annie
Denis Gene Lee Mario Michael adam anika aunty belinda benjamin david ed edward grandma grandpa iven
john linda max michel paul quincy rob robert steph travis victor zac""".split()
FESTIVAL_VOICES = {"en": ("ked_diphone",), "it": ("lp_diphone", "pc_diphone")}


def _words(language: str, numbers: int, others: int) -> list[tuple[str, str]]:
    """Classes with their spellings: each number and each other word, that many times."""
    calls = [(f"{language} {number}", word) for number, word in enumerate(NUMBERS[language])]
    return numbers * calls + others * [(f"{language} {it}", it) for it in OTHER_WORDS[language]]


def _stop(rng: np.random.Generator) -> str:
    return str(rng.choice(list("!!..?,")))


def by_rule(rng: np.random.Generator) -> Said:
    """The quick engines: formants, diphones and statistical models."""

    def espeak(word: str, voice: str) -> Samples:
        voice = f"{voice}+{rng.choice(ESPEAK_VARIANTS)}"
        return engines.espeak(word + _stop(rng), voice, *rng.integers((130, 25), (220, 85)))

    for language in NUMBERS:
        for name, word in _words(language, 40, 5):
            yield name, espeak(word, rng.choice(ESPEAK_VOICES[language]))
        for voice in FESTIVAL_VOICES[language]:
            words = _words(language, 3, 1)
            sounds = engines.festival([word + _stop(rng) for _, word in words], voice)
            yield from zip((name for name, _ in words), sounds, strict=True)
    for voice, words in ACCENTS.items():
        for number, word in 6 * list(enumerate(words)):
            yield f"en {number}", espeak(word, voice)
    for voice in ("awb", "rms", "slt", "kal16"):
        for name, word in _words("en", 4, 1):
            yield name, engines.flite(word + _stop(rng), voice, rng.uniform(0.8, 1.2))
    for word in made_up_words(150, rng):
        tongue = rng.choice(TONGUES)
        for _ in range(5):
            yield f"{tongue} {word}", espeak(word, tongue)


def by_piper(rng: np.random.Generator) -> Said:
    for voice in map(engines.Piper, ("john", "ljspeech")):
        for language in NUMBERS:
            for name, word in _words(language, 6, 1):
                phonemes = engines.phonemes_of(word, language) + _stop(rng)
                yield name, voice.say(phonemes, rng.uniform(0.8, 1.2))


def by_kokoro(rng: np.random.Generator, voices: Path) -> Said:
    """The most natural engine and the slowest. It goes mostly to what no real person says here."""
    kokoro = engines.Kokoro(voices)
    styles = {name: it for name, it in kokoro.styles.items() if name not in RIVALS.values()}
    english = [name for name in styles if name[0] in "ab"]
    # Spanish, French, Hindi, Italian, Japanese and Portuguese: these have Italian's pure vowels.
    latin = [name for name in styles if name[0] in "efhijp"]

    def say(phonemes: str, language: str) -> Samples:
        style = styles[rng.choice(english if rng.random() < 0.7 else list(styles))]
        if language == "it":
            share = rng.uniform(0.4, 1)
            style = share * styles[rng.choice([*latin, *4 * ["if_sara"]])] + (1 - share) * style
        return kokoro.say(phonemes + rng.choice(list("!!.")), style, rng.uniform(0.95, 1.3))

    for language, counts in (("it", [24] * 11), ("en", [8] * 10 + [32])):
        for number, count in enumerate(counts):
            for _ in range(count):
                yield f"{language} {number}", say(rng.choice(PHONEMES[language][number]), language)
    # The first Italian words are those that sound most like numbers.
    for language, words in (("it", OTHER_WORDS["it"][:55]), ("en", COMMANDS)):
        for word in words:
            yield f"{language} {word}", say(engines.phonemes_of(word, language), language)
