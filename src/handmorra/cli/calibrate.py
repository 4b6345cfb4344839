"""`handmorra calibrate`: fit the game to a player's hand or voice."""

import argparse
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from handmorra.cli.main import BAD_INPUT
from handmorra.cli.options import add_game, add_model
from handmorra.cli.output import complain, print_plain
from handmorra.cli.play import source
from handmorra.errors import HandmorraError
from handmorra.hands.classify.fit import as_taught, family_of, untaught_signs
from handmorra.storage import profiles
from handmorra.storage.profiles import checked_name, chosen_profile, name_key, update_profile

if TYPE_CHECKING:
    from handmorra.hands.calibrate.calibration import Calibration


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_game(parser)
    parser.add_argument(
        "--profile", default="default", metavar="NAME", help="the profile to make or improve"
    )
    parser.add_argument("--voice", action="store_true", help="teach your calls, not your hand")
    parser.add_argument(
        "--from",
        dest="folder",
        type=_folder,
        metavar="DIR",
        help="learn from files, in a folder for each shape (stone/), count (3/) or call (7/)",
    )
    parser.add_argument(
        "--source", type=source, metavar="CAMERA_NUMBER|VIDEO", help="what the window looks at"
    )
    parser.add_argument(
        "--forget",
        action="store_true",
        help="drop what the profile has learnt of your hand in play",
    )
    add_model(parser)


def run(args: argparse.Namespace) -> int:
    args.profile = checked_name(args.profile)
    if args.forget:
        return _forget(args)
    if args.source is not None and (args.folder or args.voice):
        raise HandmorraError("--source is for showing your hand in the window. Leave it out.")
    if args.folder is None:
        from handmorra.ui.launch import display_problem, open_calibration

        if problem := display_problem():
            raise HandmorraError(f"{problem} Give --from DIR to calibrate from files.")
        return open_calibration(
            args.game, args.profile, args.voice, args.source, args.model, args.equipment
        )
    if args.voice:
        from handmorra.cli import calibrate_voice

        return calibrate_voice.run(args)
    return _from_files(args)


def _folder(text: str) -> Path:
    if not text:
        raise argparse.ArgumentTypeError("give a folder")
    return Path(text)


def _forget(args: argparse.Namespace) -> int:
    if args.folder or args.voice or args.source is not None:
        raise HandmorraError("--forget teaches nothing. Give it alone, or with --profile.")
    profile = chosen_profile(args.profile, complain)
    if any(fit.throws_learnt for fit in profile.fits.values()):
        update_profile(profile.name, lambda it: replace(it, fits=as_taught(it.fits)), complain)
    print_plain(f"The profile '{profile.name}' now reads your hand only as it was taught.")
    return 0


def _from_files(args: argparse.Namespace) -> int:
    from handmorra.api.calibrate import files_by_sign, gather_hands
    from handmorra.hands.calibrate.calibration import calibrate
    from handmorra.live.equipment import Equipment

    game = args.game
    family = family_of(game)
    files = files_by_sign(game, args.folder, complain)
    is_stored = name_key(args.profile) in map(name_key, profiles.list_profiles())
    old = profiles.stored_profile(args.profile, complain).fits.get(family)
    bad_files: list[str] = []
    with (args.equipment or Equipment()).load_tracker(args.model) as tracker:
        samples = gather_hands(files, tracker, complain, bad_files.append)
    for message in bad_files:
        complain(message)
    calibration = calibrate(game, samples, None, old)
    _print_table(calibration, {sign: len(hands) for sign, hands in samples.items()})
    for warning in calibration.warnings:
        complain(warning)
    if left := untaught_signs(game, old if calibration.is_worse else calibration.fit):
        complain(f"Still to be taught before {game.name} can be played: {', '.join(left)}.")
    if calibration.is_worse and is_stored:
        print_plain(f"That reads worse than before, so the profile '{args.profile}' is unchanged.")
    elif calibration.is_worse:
        update_profile(args.profile, lambda it: it, complain)
        print_plain(f"That reads worse than before, so '{args.profile}' is made without it.")
    else:
        fit = {family: calibration.fit}
        update_profile(args.profile, lambda it: replace(it, fits={**it.fits, **fit}), complain)
        print_plain(f"Saved to the profile '{args.profile}'.")
    return BAD_INPUT if bad_files else 0


def _print_table(calibration: "Calibration", hands: dict[str, int]) -> None:
    width = max(8, *(len(row.sign) for row in calibration.rows)) + 1
    print_plain(f"{'Sign':<{width}}{'Hands':>6}{'Before':>8}{'After':>7}")
    for sign, before, after in calibration.rows:
        note = "  your own pose" if sign in calibration.substitutes else ""
        print_plain(f"{sign:<{width}}{hands[sign]:>6}{before:>8.0%}{after:>7.0%}{note}")
    print_plain("Each hand was read by a fit that had not learnt from it.")
