"""`handmorra recognize`: what the hands show and the voice calls in files."""

import argparse
import glob
import os
from collections.abc import Iterator
from contextlib import ExitStack, closing
from functools import cache
from pathlib import Path

from handmorra.api.hands import View, facts_of, views_in
from handmorra.cli import options
from handmorra.cli.output import Faults, complain, print_json, print_plain
from handmorra.devices.media import Kind, kind_of
from handmorra.devices.media.sounds import read_sound
from handmorra.errors import HandmorraError
from handmorra.folders import list_files
from handmorra.hands import NONE, Reading, advise
from handmorra.hands.classify.fit import family_of, untaught_signs
from handmorra.hands.classify.reader import CLEAR, Reader
from handmorra.live.equipment import OWN
from handmorra.reasons import worded
from handmorra.storage.profiles import chosen_profile
from handmorra.textfile import unreadable
from handmorra.voice.recognizer import WordRecognizer


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="+", metavar="PATH", help="a picture, video or sound, or a folder of them")
    add("--profile", metavar="NAME", help="whose hand and voice to expect")
    options.add_shared(parser, "--game", "--language", "--model", "--json")


def run(args: argparse.Namespace) -> int:
    profile = chosen_profile(args.profile, complain)
    fit = profile.fits.get(family_of(args.game))
    if signs := untaught_signs(args.game, fit):
        complain(options.untaught_message(profile.name, signs))
    reader, faults = Reader(args.game, fit), Faults()
    listener = cache(lambda: WordRecognizer(args.language, profile.voice))
    files = [file for word in args.paths for file in _files_of(word, faults)]
    with ExitStack() as stack:
        # Sounds need no tracker. A bad model is no file's fault, and ends the batch.
        if any(kind != "sound" for _, kind in files):
            tracker = (args.equipment or OWN).load_tracker(args.model)
            stack.enter_context(closing(tracker))
        for name, kind in files:
            with faults.caught():
                if kind == "sound":
                    _print_call(name, listener().recognize(read_sound(Path(name))), args.json)
                    continue
                for t, view in views_in(Path(name), tracker, complain):
                    _print_hands(name, t, view, reader, args.json)
    return faults.status


def _files_of(word: str, faults: Faults) -> Iterator[tuple[str, Kind]]:
    """A file keeps its name as it was typed. Of a folder, notes and the like are passed over."""
    # Windows leaves `*.jpg` for the program to expand.
    is_pattern = ("*" in word or "?" in word) and not os.path.lexists(word)
    for name in (sorted(glob.glob(word)) if is_pattern else None) or [word]:  # noqa: PTH207
        if not name:
            faults.report("A path is empty. Name a picture, video, sound or folder.")
            continue
        is_folder = os.path.isdir(name)
        files = [str(it) for it in list_files(Path(name))] if is_folder else [name]
        kinds = {file: kind_of(Path(file)) for file in files}
        for file, kind in kinds.items():
            if kind and os.path.isfile(file):
                yield file, kind
            elif not (is_folder and os.access(file, os.R_OK)):
                faults.report(_refusal(Path(file)))
        if is_folder and not any(kinds.values()) and os.access(name, os.R_OK):
            faults.report(f"{name} holds no picture, video or sound. Name another folder.")


def _refusal(path: Path) -> HandmorraError:
    try:
        # Opening a named pipe would otherwise wait for ever.
        os.close(os.open(path, os.O_RDONLY | getattr(os, "O_NONBLOCK", 0)))
    except OSError as error:
        return unreadable(path, error)
    remedy = "Save it as JPEG, PNG, MP4 or WAV."
    return HandmorraError(f"{path} is not a picture, video or sound of a supported kind. {remedy}")


def _print_call(name: str, call: int | None, as_json: bool) -> None:
    if as_json:
        print_json({"path": name, "call": call})
    else:
        print_plain(f"{name}: no clear call" if call is None else f"{name}: call {call}")


def _print_hands(name: str, t: float | None, view: View, reader: Reader, as_json: bool) -> None:
    readings = list(map(reader.read, view.hands))
    if as_json:
        print_json({"path": name, "t": t, "hands": list(map(facts_of, readings))})
        return
    when = "" if t is None else f" at {t:.2f} s"
    hands = "; also ".join(map(_in_words, readings)) or "no hand"
    is_clear = readings and readings[0].confidence >= CLEAR
    advice = None if is_clear else advise(view.hands[0] if view.hands else None, view.light)
    print_plain(f"{name}{when}: {hands}" + (f" ({worded(advice)})" if advice else ""))


def _in_words(reading: Reading) -> str:
    fingers = f"{reading.fingers} finger{'' if reading.fingers == 1 else 's'}"
    if reading.confidence < CLEAR:
        return f"unclear, perhaps {fingers}"
    if reading.sign == NONE:
        return f"no move of this game, {fingers}"
    shape = "" if reading.gesture == NONE else f"{reading.gesture}, "
    return f"{shape}{fingers}, {reading.confidence:.0%} sure"
