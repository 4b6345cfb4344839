"""`handmorra stats`: the coach, over a player's recordings."""

import argparse
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from handmorra.analysis.coach import Report, coach
from handmorra.cli.options import add_json
from handmorra.cli.output import complain, print_json, print_plain
from handmorra.cli.tables import print_table, print_wrapped
from handmorra.errors import HandmorraError
from handmorra.games import Game
from handmorra.games.catalogue import in_menu_order
from handmorra.recording.reader import Recording, read_recording
from handmorra.storage.names import name_key
from handmorra.storage.profiles import chosen_profile, list_profiles, update_profile
from handmorra.storage.recordings import list_recordings, seats_by_profile

_SUFFIXES = (".jsonl", ".jsonl.gz")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="*",
        type=Path,
        metavar="FILE",
        help="recordings, or folders of them (default: all that the game has kept)",
    )
    parser.add_argument(
        "--profile",
        metavar="NAME",
        help="the first seat with this profile (default: the first seat)",
    )
    parser.add_argument(
        "--forget",
        action="store_true",
        help="clear the adaptive opponent's memory of the profile, and show nothing else",
    )
    add_json(parser)


def run(args: argparse.Namespace) -> int:
    if args.forget:
        _forget(args)
        return 0
    matches: dict[str, list[list[tuple[str, str]]]] = defaultdict(list)
    by_key: dict[str, Game] = {}
    status = 0
    for path in _paths(args.files):
        try:
            recording = read_recording(path)
        except HandmorraError as error:
            complain(str(error))
            status = 2
            continue
        played = (recording.played(seat) for seat in _seats(recording, args.profile))
        game = by_key.setdefault(recording.setup.game.key, recording.setup.game)
        matches[game.key] += filter(None, played)
    games = in_menu_order(game for game in by_key.values() if matches[game.key])
    for game in games:
        if game is not games[0] and not args.json:
            print_plain("")
        show = _show_json if args.json else _show
        show(game, len(matches[game.key]), coach(game, matches[game.key]))
    if not games and not status:
        _report_nothing(args)
    return status


def _paths(given: Sequence[Path]) -> list[Path]:
    """Each file once: a match counted twice would turn chance into a habit."""
    if not given:
        return [stored.path for stored in list_recordings()]
    found = (file for path in given for file in (_within(path) if path.is_dir() else [path]))
    return list({file.absolute(): file for file in found}.values())


def _within(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.rglob("*")):
        if path.name.lower().endswith(_SUFFIXES) and not path.name.startswith("."):
            yield path


def _seats(recording: Recording, profile: str | None) -> list[int]:
    """One seat at most: any further seat with the same profile is another person."""
    return [
        seats[0]
        for name, seats in seats_by_profile(recording).items()
        if profile is None or name_key(name) == name_key(profile)
    ][:1]


def _report_nothing(args: argparse.Namespace) -> None:
    if args.profile is not None:
        chosen_profile(args.profile, complain)  # A misspelt name is an error, not an empty past.
    whose = "" if args.profile is None else f" of {args.profile}"
    say = complain if args.json else print_plain
    say(f"There are no recorded rounds{whose} yet. Play a match first.")


def _forget(args: argparse.Namespace) -> None:
    if args.files:
        raise HandmorraError("--forget takes no files. It clears a profile's memory, by --profile.")
    profile = chosen_profile(args.profile, complain)
    if profile.name in list_profiles():
        update_profile(profile.name, lambda stored: replace(stored, memories={}), complain)
    if not args.json:
        print_plain(f"The adaptive opponent now remembers nothing of {profile.name}.")


def _show_json(game: Game, matches: int, report: Report) -> None:
    print_json(
        {
            "game": game.name,
            "matches": matches,
            "rounds": report.rounds,
            "moves": game.moves,
            "mix": report.mix.tolist(),
            "equilibrium": report.equilibrium.tolist(),
            "best_response": report.best_response,
            "exploitable": report.exploitable,
            "habit": report.habit,
        }
    )


def _show(game: Game, matches: int, report: Report) -> None:
    rounds = f"{report.rounds:,} round{'s' * (report.rounds > 1)}"
    print_plain(f"{game.name}: {rounds} in {matches:,} match{'es' * (matches > 1)}")
    for part in report.parts:
        lines = zip(part.values, part.mix, part.equilibrium, strict=True)
        body = [[value, f"{yours:.0%}", f"{optimal:.0%}"] for value, yours, optimal in lines]
        if impossible := round(1 - part.mix.sum(), 9):
            body.append(["impossible", f"{impossible:.0%}", "0%"])
        print_plain("")
        print_table([[part.name.capitalize(), "you", "equilibrium"], *body])
    print_plain("")
    if report.best_response is None:
        print_plain("No move gains against this mix.")
    else:
        print_plain(
            f"The best response to this mix, {report.best_response}, would take "
            f"{report.exploitable:.2f} points a round."
        )
    print_wrapped(report.habit or "No habit stands out from chance.")
