"""`handmorra replay`, and `handmorra demo`, which replays the match that ships with the game."""

import argparse
import os
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from pathlib import Path

from msgspec.structs import replace

from handmorra.cli.narration import narrator
from handmorra.cli.options import add_shared
from handmorra.cli.output import BAD_INPUT, Faults, complain, print_json, print_plain
from handmorra.errors import HandmorraError
from handmorra.recording import DEMO, recordings_among, rerun
from handmorra.recording.check import Problem, check
from handmorra.recording.reader import EmptyRecordingError, Recording, read_recording
from handmorra.recording.writer import accept
from handmorra.referee import End, Event

FAILED = 1


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    if parser.prog.endswith("demo"):
        parser.set_defaults(paths=[DEMO], rerun=False, accept=False)
    else:
        about = "a recording; with --rerun, any number of recordings and folders"
        add("paths", nargs="+", type=Path, metavar="PATH", help=about)
        add("--rerun", action="store_true", help="read its hands anew, and compare the throws")
        add("--accept", action="store_true", help="with --rerun: expect today's throws from now on")
    add("--headless", action="store_true", help="open no window")
    add_shared(parser, "--json")


def run(args: argparse.Namespace) -> int:
    if args.accept and not args.rerun:
        raise HandmorraError("--accept takes the throws of a rerun, so it needs --rerun.")
    first, *others = args.paths
    if not args.rerun:
        if others:
            raise HandmorraError("Only one recording can be shown. Add --rerun to test several.")
        return _replay(first, args.headless, args.json)
    if others or os.path.isdir(first):
        return _rerun_all(args.paths, args.accept, args.json)
    return _rerun(first, args.accept, args.json)


def _replay(path: Path, is_headless: bool, as_json: bool) -> int:
    recording = read_recording(path)
    if is_headless:
        _read_frames(recording)
    problems = check(recording)
    _tell(recording, recording.events, not problems, as_json)
    is_sound = _passes(recording, problems)
    if is_sound and not as_json:
        cut = "" if recording.end else " It was cut off before the match ended."
        print_plain(f"Checked: every seal, its place and every point hold.{cut}")
    if not is_headless:
        from handmorra.ui import App, display_problem
        from handmorra.ui.screens.replay import watch

        if problem := display_problem():
            complain(f"{problem.rstrip('.')}, so the match was shown as text.")
        else:
            with App() as app:
                app.run(watch(app, path))
        _read_frames(recording)
    return 0 if is_sound else FAILED


def _read_frames(recording: Recording) -> None:
    """Raises at a damaged frame. It takes seconds for a long match, so no window waits for it."""
    for _ in recording.observations():
        pass


def _tell(recording: Recording, events: Iterable[Event], is_sound: bool, as_json: bool) -> None:
    """A recording that fails its check has no result, so its end is left out."""
    tell = narrator(recording.setup, as_json)
    for event in events:
        if not isinstance(event, End):
            tell(event)
        elif is_sound:
            # Earlier releases stored the file's path, which only JSON prints: it may have moved.
            tell(event if as_json else replace(event, recording=None))


def _passes(recording: Recording, problems: Sequence[Problem]) -> bool:
    for problem in problems:
        complain(f"{recording.path} fails its check in round {problem.round}: {problem.text}.")
    return not problems


def _rerun_all(given: Sequence[Path], is_accepted: bool, as_json: bool) -> int:
    """Rerun each file once. One that cannot be read is named, and stops none of the others."""
    faults, statuses = Faults(), []
    for path in given:
        if os.access(path, os.R_OK) and not recordings_among([path], lambda _: None):
            faults.report(f"{path} holds no .jsonl or .jsonl.gz file.")
    for path in recordings_among(given, faults.report):
        if as_json:
            print_json({"event": "file", "path": str(path)})
        try:
            statuses.append(_rerun(path, is_accepted, as_json, is_one_of_many=True))
        except EmptyRecordingError:
            (faults.report if path in given else complain)(f"{path} is empty, and was passed over.")
        except HandmorraError as error:
            complain(str(error))
            statuses.append(BAD_INPUT)
    if statuses and not as_json:
        print_plain(f"{statuses.count(0)} of {len(statuses)} recordings passed.")
    return max([faults.status, *statuses])


def _rerun(path: Path, is_accepted: bool, as_json: bool, is_one_of_many: bool = False) -> int:
    """One of many is not narrated in words, and each of its findings names its file."""
    recording = read_recording(path)
    events = list(rerun.rerun(recording))
    problems = check(recording)
    if as_json or not is_one_of_many:
        _tell(recording, events, not problems, as_json)
    label, keys = (f"{path}: ", {"path": str(path)}) if is_one_of_many else ("", {})
    actual = rerun.throws_in(events, recording.setup)
    differences = rerun.differences(rerun.expected_throws(recording), actual)
    for it in differences:
        if as_json:
            print_json({"event": "differs", **asdict(it), **keys})
        else:
            print_plain(f"{label}{it}")
    if differences and is_accepted:
        accept(path, rerun.expectations_for(recording, actual))
    is_expected = is_accepted or not differences
    if is_expected and (differences or not problems) and not as_json:
        state = "are now the expected ones" if differences else "read as expected"
        print_plain(f"{label}The throws ({len(actual)}) {state}.")
    return 0 if _passes(recording, problems) and is_expected else FAILED
