"""`handmorra calibrate`: fit the game to a player's hand or voice, in the window or from files."""

import argparse
import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from handmorra.api.hands import views_in
from handmorra.cli import options
from handmorra.cli.output import Faults, complain, print_plain, print_table
from handmorra.devices.media import Kind, kind_of
from handmorra.devices.media.sounds import read_sound
from handmorra.errors import HandmorraError
from handmorra.folders import list_files
from handmorra.games import identity_of
from handmorra.hands import Hand
from handmorra.hands.calibrate.calibration import calibrate
from handmorra.hands.classify.fit import as_taught, family_of, untaught_signs
from handmorra.live.equipment import OWN
from handmorra.storage import profiles
from handmorra.storage.profiles import Profile, update_profile
from handmorra.tracking.tracker import Tracker
from handmorra.voice import NUMBERS
from handmorra.voice.detector import word_in
from handmorra.voice.recognizer import learn_voice
from handmorra.voice.spectrum import Samples

# Seconds between the frames that are learnt from. Closer ones show the same view again.
FRAME_GAP = 0.06


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    options.add_shared(parser, "--game", "--source", "--model")
    add("--profile", default="default", metavar="NAME", help="the profile to make or improve")
    add("--voice", action="store_true", help="teach your calls, not your hand")
    layout = "learn from files, in a folder for each shape (stone/), count (3/) or call (7/)"
    add("--from", dest="folder", metavar="DIR", help=layout)
    add("--forget", action="store_true", help="drop what was learnt of your hand in play")


def run(args: argparse.Namespace) -> int:
    args.profile = profiles.checked_name(args.profile)
    if args.forget:
        return _forget(args)
    if args.source is not None and (args.folder or args.voice):
        raise HandmorraError("--source is for showing your hand in the window. Leave it out.")
    if args.folder is not None:
        faults = Faults()
        (_learn_voice if args.voice else _learn_hand)(args, faults)
        return faults.status
    from handmorra.ui import App, display_problem
    from handmorra.ui.screens import teaching, voice_teaching

    if problem := display_problem():
        raise HandmorraError(f"{problem} Give --from DIR to calibrate from files.")
    with App(args.model, equipment=args.equipment) as app:
        if args.voice:
            app.run(voice_teaching.teach_voice(app, args.game, args.profile))
        else:
            app.run(teaching.calibrate(app, args.game, args.profile, args.source))
    return 0


def _forget(args: argparse.Namespace) -> int:
    if args.folder or args.voice or args.source is not None:
        raise HandmorraError("--forget teaches nothing. Give it alone, or with --profile.")
    profile = profiles.chosen_profile(args.profile, complain)
    if any(fit.throws_learnt for fit in profile.fits.values()):
        update_profile(profile.name, lambda it: replace(it, fits=as_taught(it.fits)), complain)
    print_plain(f"The profile '{profile.name}' now reads your hand only as it was taught.")
    return 0


def _files_by_label(folder: str, labels: Sequence[str], *kinds: Kind) -> Mapping[str, list[Path]]:
    """The files of these kinds in each inner folder that is named for a sign or a call."""
    layout = f"Give a folder with a folder inside for any of {', '.join(labels)}."
    if not os.path.isdir(folder):
        raise HandmorraError(f"{folder!r} is not a folder. {layout}")
    spellings = {identity_of(label): label for label in labels}
    spellings |= {label.zfill(2): label for label in labels if label.isdigit()}
    files: dict[str, list[Path]] = {}
    strays = set()
    for file in list_files(Path(folder)):
        # One that cannot be read is tried too, so that it is reported.
        if kind_of(file) in kinds or not os.access(file, os.R_OK):
            name = next(iter(file.relative_to(folder).parts), folder)
            if label := spellings.get(identity_of(name)):
                files.setdefault(label, []).append(file)
            else:
                strays.add(name)
    if not files:
        raise HandmorraError(f"{folder} has no {' or '.join(kinds)} to learn from. {layout}")
    if strays:
        more = f" and {len(strays) - 1} more" if len(strays) > 1 else ""
        complain(f"Left out {Path(folder, min(strays))}{more}. {layout}")
    return files


def _learn_hand(args: argparse.Namespace, faults: Faults) -> None:
    game, name, family = args.game, args.profile, family_of(args.game)
    files = _files_by_label(args.folder, game.signs, "picture", "video")
    is_stored = profiles.name_key(name) in map(profiles.name_key, profiles.list_profiles())
    old = profiles.stored_profile(name, complain).fits.get(family)
    with (args.equipment or OWN).load_tracker(args.model) as tracker:
        hands = {sign: _hands_in(paths, tracker, faults) for sign, paths in files.items()}
    calibration = calibrate(game, hands, old)
    table = [["Sign", "Hands", "Before", "After", ""]]
    for sign, before, after in calibration.rows:
        note = "your own pose" if sign in calibration.substitutes else ""
        table.append([sign, str(len(hands[sign])), f"{before:.0%}", f"{after:.0%}", note])
    print_table(table)
    print_plain("Each hand was read by a fit that had not learnt from it.")
    for warning in calibration.warnings:
        complain(warning)
    if left := untaught_signs(game, old if calibration.is_worse else calibration.fit):
        complain(f"Still to be taught before {game.name} can be played: {', '.join(left)}.")
    if calibration.is_worse and is_stored:
        print_plain(f"That reads worse than before, so the profile '{name}' is unchanged.")
    elif calibration.is_worse:
        update_profile(name, lambda it: it, complain)
        print_plain(f"That reads worse than before, so '{name}' is made without it.")
    else:
        fit = {family: calibration.fit}
        update_profile(name, lambda it: replace(it, fits={**it.fits, **fit}), complain)
        print_plain(f"Saved to the profile '{name}'.")


def _hands_in(paths: Sequence[Path], tracker: Tracker, faults: Faults) -> list[Hand]:
    hands = []
    for path in paths:
        with faults.caught():
            views = dict.fromkeys(view for _, view in views_in(path, tracker, complain, FRAME_GAP))
            if not (seen := [view.playing for view in views if view.playing]):
                complain(f"No hand was found in {path}, so it was left out.")
            hands += seen
    return hands


def _learn_voice(args: argparse.Namespace, faults: Faults) -> None:
    takes: dict[int, list[Samples]] = {}
    for label, paths in _files_by_label(args.folder, list(map(str, NUMBERS)), "sound").items():
        for path in paths:
            with faults.caught():
                if word_in(sound := read_sound(path)):
                    takes.setdefault(int(label), []).append(sound)
                else:
                    faults.report(f"{path} holds no single short word. Say it again, louder.")
    if not takes:
        raise HandmorraError(f"No word could be learnt from {args.folder}. Nothing was changed.")
    warnings: list[str] = []

    def teach(profile: Profile) -> Profile:
        voice, warnings[:] = learn_voice(takes, profile.voice)
        return replace(profile, voice=voice)

    profile = update_profile(args.profile, teach, complain)
    taught = profile.voice.takes if profile.voice else {}
    rows = [[str(n), str(len(taught[n])), "" if n in takes else "(kept)"] for n in sorted(taught)]
    print_table([["Call", "Takes", ""], *rows])
    for warning in warnings:
        print_plain(f"Warning: {warning}")
    calls = args.game.calling.calls if args.game.calling else NUMBERS
    if missing := [str(number) for number in calls if number not in taught]:
        print_plain(f"Not taught, so heard in English or Italian: {', '.join(missing)}.")
    print_plain(f"Saved in the profile {profile.name}.")
