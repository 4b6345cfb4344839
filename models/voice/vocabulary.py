"""What the network learns to tell apart: the numbers, and many words that are no call."""

# Long lists of words read better as text.
# ruff: noqa: SIM905

import numpy as np

NUMBERS = {
    "en": "zero one two three four five six seven eight nine ten".split(),
    "it": "zero uno due tre quattro cinque sei sette otto nove dieci".split(),
}
# By the espeak-ng voice that reads them: English digits as people of other tongues say them.
ACCENTS = {
    "it": "ziro uan tu fri for faiv siks seven eit nain ten".split(),
    "de": "sierou uann tuh ßrie for faif ßix ßewen äjt nein tenn".split(),
    "fr-fr": "ziro ouanne tou sri fore faïve sixe sévenne éïte naïne tenne".split(),
}
# Kokoro's phonemes, with the regional vowels and consonants that espeak-ng lacks.
PHONEMES = {
    "en": [
        ("zˈɪɹO", "zˈiɹO", "zˈɪəɹQ"), ("wˈʌn", "wˈɒn"), ("tˈu", "tˈuː"), ("θɹˈi", "θɹˈiː"),
        ("fˈɔɹ", "fˈɔː"), ("fˈIv",), ("sˈɪks",), ("sˈɛvən", "sˈɛvᵊn"), ("ˈAt",), ("nˈIn",),
        ("tˈɛn",),
    ],
    "it": [
        ("ʣˈɛro", "ʣˈero", "ʦˈɛro"), ("ˈuno", "ˈuːno"), ("dˈue", "dˈuːe"), ("trˈe", "trˈɛ"),
        ("kwˈatːro", "kwˈattro"), ("ʧˈinkwe", "ʧˈiŋkwe"), ("sˈɛi", "sˈɛj", "sˈei"),
        ("sˈɛtːe", "sˈɛtte"), ("ˈɔtːo", "ˈɔtto"), ("nˈɔve", "nˈɔːve"), ("djˈɛʧi", "djˈeʧi"),
    ],
}  # fmt: skip
# Those of Speech Commands, which real people say too.
COMMANDS = """backward bed bird cat dog down follow forward go happy house learn left marvin no off
on right sheila stop tree up visual wow yes""".split()
OTHER_WORDS = {
    "en": COMMANDS
    + """hero zebra sorry arrow run when what gun fun want done wine win wait who you do shoe
    tea true toe cool through throw see me please door more far fall floor fire
    fight fine life drive hive sit sick mix fix sex kiss sticks heaven eleven seventy second
    send said eat it hate late ache take game night mine line name nice none time then pen tell
    tent turn town twelve twenty thirty fifty hundred okay yeah hey hello oh ah um hmm well why
    how again ready come damn good great got ha look lost missed not now oops play pause quick
    really rock paper scissors shoot sure thanks that this there water which wrong
    morra music funny people maybe never little finger hand point score start next""".split(),
    "it": """vero nero sera zio uomo fumo luna buono muro duro dove bue tuo suo te re treno
    tra quanto quadro quando gatto fatto cinta dunque lingua cibo lei sai sì se sede sempre
    sente latte fretta notte sotto occhio orto oggi alto nome nave piove nuovo dice dietro
    piedi invece undici dodici venti cento mille allora ancora aspetta basta bene bravo ciao
    come cosa dai ecco forza grazie io mamma mano morra niente perché prego pronto scusa tutta
    vai via vinto perso punto carta sasso forbice casa acqua giorno lunedì marzo aprile ora
    meno più tanto subito adesso piano gioco dita""".split(),
}
# The espeak-ng voices that read made-up words. They widen the sounds that taught words may have.
TONGUES = ("es", "fr-fr", "de", "pt", "pl", "tr", "fi", "ro", "hu", "id", "nl", "sw")


def made_up_words(count: int, rng: np.random.Generator) -> list[str]:
    onsets = "b ch d f g h j k l m n p r s sh t v y z br kl pr sk st".split()
    vowels, codas = "a e i o u ai au ia".split(), ["", "", "", *"k l m n r s t sh".split()]
    return [
        "".join(rng.choice(onsets) + rng.choice(vowels) for _ in range(rng.integers(1, 3)))
        + rng.choice(codas[3:] if index % 2 else codas)
        for index in range(count)
    ]
