"""`handmorra recognize`."""

import argparse
import glob
import os
from collections.abc import Iterator
from functools import partial

from handmorra.cli.main import BAD_INPUT
from handmorra.cli.options import add_game, add_json, add_model, untaught_message
from handmorra.cli.output import complain, print_json, print_plain
from handmorra.errors import HandmorraError
from handmorra.referee.setup import LANGUAGES


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths", nargs="+", metavar="PATH", help="a picture, video or sound, or a folder of them"
    )
    add_game(parser)
    parser.add_argument("--profile", metavar="NAME", help="whose hand and voice to expect")
    parser.add_argument(
        "--language", type=str.lower, choices=LANGUAGES, default="en", help="of calls; default: en"
    )
    add_model(parser)
    add_json(parser)


def run(args: argparse.Namespace) -> int:
    from handmorra.api.recognize import Recognizer
    from handmorra.hands.classify.fit import family_of, untaught_signs
    from handmorra.live.equipment import Equipment
    from handmorra.storage.profiles import chosen_profile

    status = 0

    def report(error: HandmorraError) -> None:
        nonlocal status
        complain(str(error))
        status = BAD_INPUT

    profile = chosen_profile(args.profile, complain)
    if signs := untaught_signs(args.game, profile.fits.get(family_of(args.game))):
        complain(untaught_message(profile.name, signs))
    load_tracker = partial((args.equipment or Equipment()).load_tracker, args.model)
    with Recognizer(args.game, profile, load_tracker, complain, args.language) as reader:
        for word in (match for given in args.paths for match in _matches(given)):
            for found in reader.recognize(word, report):
                if args.json:
                    print_json(found.to_json())
                else:
                    print_plain(found.in_words())
    return status


def _matches(word: str) -> Iterator[str]:
    """The paths that a word names. Windows leaves `*.jpg` for the program to expand."""
    is_pattern = ("*" in word or "?" in word) and not os.path.lexists(word)
    yield from (sorted(glob.glob(word)) if is_pattern else None) or [word]  # noqa: PTH207
