"""`handmorra calibrate --voice --from DIR`: learn a player's words from sound files."""

import argparse
from dataclasses import replace
from pathlib import Path

from handmorra.cli.main import BAD_INPUT
from handmorra.cli.output import complain, print_plain
from handmorra.devices.media.files import kind_of
from handmorra.devices.media.sounds import read_sound
from handmorra.errors import HandmorraError
from handmorra.folders import list_files
from handmorra.games import Game
from handmorra.storage.profiles import Profile, update_profile
from handmorra.voice import NUMBERS
from handmorra.voice.detector import word_in
from handmorra.voice.spectrum import Samples
from handmorra.voice.words import Voice, learn_voice

# What phones record in. These are tried too, so that one that cannot be read is reported.
_OTHER_SOUNDS = frozenset({".m4a", ".aac", ".mp3", ".ogg", ".opus", ".aif", ".aiff", ".wma"})
_LAYOUT = f"Give it a folder for each call, named 0 to {NUMBERS[-1]}, with WAV or FLAC files in it."


def run(args: argparse.Namespace) -> int:
    """A bad file is reported and the rest are learnt, with status 2."""
    files = _files_by_call(args.folder)
    takes = {number: _takes_in(paths) for number, paths in files.items()}
    has_failures = any(len(takes[number]) < len(files[number]) for number in files)
    takes = {number: sounds for number, sounds in takes.items() if sounds}
    if not takes:
        raise HandmorraError(f"No word could be learnt from {args.folder}. Nothing was changed.")
    warnings: list[str] = []

    def teach(profile: Profile) -> Profile:
        voice, warnings[:] = learn_voice(takes, profile.voice)
        return replace(profile, voice=voice)

    profile = update_profile(args.profile, teach, complain)
    assert profile.voice is not None
    _report(profile.name, profile.voice, sorted(takes), warnings, args.game)
    return BAD_INPUT if has_failures else 0


def _files_by_call(folder: Path) -> dict[int, list[Path]]:
    if not folder.is_dir():
        raise HandmorraError(f"{folder} is not a folder. {_LAYOUT}")
    files: dict[int, list[Path]] = {}
    strays = set()
    for path in list_files(folder):
        top, *below = path.relative_to(folder).parts
        name = top.strip()
        if below and name.isdecimal() and int(name) in NUMBERS:
            if kind_of(path) == "sound" or path.suffix.lower() in _OTHER_SOUNDS:
                files.setdefault(int(name), []).append(path)
        elif kind_of(path) == "sound":
            strays.add(top)
    if not files:
        raise HandmorraError(f"{folder} holds no calls. {_LAYOUT}")
    if strays:
        complain(f"Left out, as not a folder named for a call: {', '.join(sorted(strays))}.")
    return files


def _takes_in(paths: list[Path]) -> list[Samples]:
    takes = []
    for path in paths:
        try:
            sound = read_sound(path)
        except HandmorraError as error:
            complain(str(error))
            continue
        if word_in(sound) is None:
            complain(f"{path} holds no single short word. Record it again, well above the noise.")
        else:
            takes.append(sound)
    return takes


def _report(name: str, voice: Voice, taught: list[int], warnings: list[str], game: Game) -> None:
    print_plain("Call  Takes")
    for number in voice.numbers:
        kept = "" if number in taught else "  (kept)"
        print_plain(f"{number:4}  {len(voice.takes[number]):5}{kept}")
    for warning in warnings:
        print_plain(f"Warning: {warning}")
    calls = game.calling.calls if game.calling else NUMBERS
    if missing := [str(number) for number in calls if number not in voice.numbers]:
        print_plain(f"Not taught, so heard in English or Italian: {', '.join(missing)}.")
    print_plain(f"Saved in the profile {name}.")
