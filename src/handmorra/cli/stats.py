"""`handmorra stats`: a player's wins and losses, and the coach over their recordings."""

import argparse
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, replace
from datetime import date
from pathlib import Path

from handmorra.analysis.coach import Report, coach
from handmorra.analysis.record import Career, Count, GameCareer, Ladder, Record, Star, days_in_a_row
from handmorra.cli import output
from handmorra.cli.options import add_shared
from handmorra.cli.output import complain, print_plain, print_table, print_wrapped
from handmorra.errors import HandmorraError
from handmorra.games import GAME_NAMES, folded, in_menu_order
from handmorra.opponents.rivals import LADDER
from handmorra.recording import recordings_among
from handmorra.recording.check import check
from handmorra.recording.reader import EmptyRecordingError, Recording, read_recording
from handmorra.storage import profiles
from handmorra.storage.games import game_by_key
from handmorra.storage.profiles import chosen_profile, name_key
from handmorra.storage.recordings import coached_seats, list_recordings
from handmorra.storage.settings import load_settings
from handmorra.theory.mixes import parts_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("files", nargs="*", type=Path, metavar="FILE", help="recordings or folders; default: all")
    add("--profile", metavar="NAME", help="whose matches; default: the first seat's")
    add("--forget", action="store_true", help="only clear Sibyl's memory of the profile")
    add_shared(parser, "--json")


def run(args: argparse.Namespace) -> int:
    if args.forget:
        _forget(args)
        return 0
    career, faults = Career(), output.Faults()
    given = args.files or [it.path for it in list_recordings()]
    for path in recordings_among(given, faults.report):
        try:
            recording = read_recording(path)
        except HandmorraError as error:
            if path in args.files or not isinstance(error, EmptyRecordingError):
                faults.report(error)
            continue
        if problems := check(recording):
            complain(f"{path} fails its check in round {problems[0].round}, and is left out.")
            continue
        for seat in _seats(recording, args):
            career.add_recording(recording, seat)
    if not args.files:
        for record in _records(args.profile):
            career.add_record(record)
    # A ladder and a streak are one player's, and no file holds them.
    own = Record() if args.files else _own_record(args.profile)
    for place, past in enumerate(_in_order(career)):
        if place and not args.json:
            print_plain("")
        (_show_json if args.json else _show)(past, own)
    if (days := days_in_a_row(own, date.today())) and not args.json:
        print_plain(f"\nDays in a row that the daily rival was beaten: {days:,}.")
    if not career.games and not faults.status:
        _report_nothing(args)
    return faults.status


def _records(profile: str | None) -> Iterator[Record]:
    """As in the recordings: this profile's matches, or else those of every first seat."""
    for name in profiles.list_profiles():
        if profile is None or name_key(name) == name_key(profile):
            try:
                record = profiles.load_profile(name, complain).record
            except HandmorraError as error:
                complain(str(error))
            else:
                yield record if profile else record.where(lambda it: it.seat == 0)


def _own_record(profile: str | None) -> Record:
    """That of the profile, or else of the one that the menu shows."""
    name = profile or next(iter(load_settings(complain).profiles), profiles.DEFAULT_NAME)
    # `_records` has reported a profile that cannot be read.
    with suppress(HandmorraError):
        return profiles.stored_profile(name, lambda warning: None).record
    return Record()


def _in_order(career: Career) -> list[GameCareer]:
    """The menu's order. A game whose recordings are all gone gets its rules from the menu."""
    own = [past.name for key, past in career.games.items() if key not in GAME_NAMES]
    names = [folded(name) for name in (*GAME_NAMES, *own)]
    for key, past in career.games.items():
        if past.game is None and (game := game_by_key(key)).key == key:
            past.game = game
        # A game from a file goes by its key where its name is another game's.
        if key not in GAME_NAMES and names.count(folded(past.name)) > 1:
            past.name = key
    known = in_menu_order(past.game for past in career.games.values() if past.game)
    unknown = [past for past in career.games.values() if past.game is None]
    return [*(career.games[game.key] for game in known), *unknown]


def _seats(recording: Recording, args: argparse.Namespace) -> list[int]:
    """The seat to coach, if any. A named file with no profile is read even if guests played."""
    if args.files and args.profile is None:
        return [0]
    seats = coached_seats(recording)
    if args.profile is None:
        return [0] if 0 in seats.values() else []
    return [seat for name, seat in seats.items() if name_key(name) == name_key(args.profile)]


def _report_nothing(args: argparse.Namespace) -> None:
    if args.profile is not None:
        chosen_profile(args.profile, complain)  # A misspelt name is an error, not an empty past.
    whose = "" if args.profile is None else f" of {args.profile}"
    say = complain if args.json else print_plain
    if args.files:
        say(f"What you gave holds no rounds{whose} that count.")
    else:
        say(f"There are no recorded rounds{whose} yet. Play a match first.")


def _forget(args: argparse.Namespace) -> None:
    if args.files:
        raise HandmorraError("--forget takes no files. It clears a profile's memory, by --profile.")
    profile = chosen_profile(args.profile, complain)
    if profile.name in profiles.list_profiles():
        profiles.update_profile(profile.name, lambda stored: replace(stored, memories={}), complain)
    if not args.json:
        print_plain(f"Sibyl now remembers nothing of {profile.name}.")


def _show_json(past: GameCareer, own: Record) -> None:
    report = coach(past.game, past.matches, past.read) if past.game else None
    word = report.debrief if report else None
    ladder = Ladder(own, past.key)
    facts = {
        "game": past.name,
        "matches": len(past.matches),
        **asdict(Count.of(past.finishes.values())),
        "forfeited": past.forfeited,
        "rounds": report.rounds if report else 0,
        "moves": past.game.moves if past.game else (),
        "mix": report.mix.tolist() if report else (),
        "equilibrium": report.equilibrium.tolist() if report else (),
        "best_response": report.best_response if report else None,
        "exploitable": report.exploitable if report else 0.0,
        "habit": report.habit if report else None,
        "happened": word.happened if word else None,
        "tip": word.tip if word else None,
        "rungs": ladder.climbed,
        "stars": {id: [s for s in Star if s in it.stars] for id, it in ladder.rungs.items()},
        "daily_streak": days_in_a_row(own, date.today()),
    }
    output.print_json(facts)


def _show(past: GameCareer, own: Record) -> None:
    matches, played = len(past.matches), sum(map(len, past.matches))
    count = Count.of(past.finishes.values())
    rounds = f"{played:,} round{'s' * (played > 1)} in {matches:,} match{'es' * (matches > 1)}"
    print_plain(f"{past.name}: {rounds if matches else 'no recordings'}")
    left = f" Left on the ladder while behind: {past.forfeited:,}." if past.forfeited else ""
    print_plain(f"Won {count.won:,}, lost {count.lost:,}, drawn {count.drawn:,}.{left}")
    if own.where(lambda it: it.is_ladder and it.game == past.key).matches:
        _show_ladder(Ladder(own, past.key))
    if past.game and matches:
        _show_report(coach(past.game, past.matches, past.read))


def _show_ladder(ladder: Ladder) -> None:
    stars = [f"{it.name} {len(ladder.stars(it))}" for it in LADDER if ladder.stars(it)]
    print_plain(f"Rungs won: {ladder.climbed} of {len(LADDER)}. Stars: {', '.join(stars) or 0}.")
    if (series := ladder.series(ladder.next_rival)).played:
        print_plain(f"The series with {ladder.next_rival.name} is at {series.won}-{series.lost}.")


def _show_report(report: Report) -> None:
    for part in parts_of(report.game):
        mix = report.mix @ part.members
        lines = zip(part.values, mix, report.equilibrium @ part.members, strict=True)
        body = [[value, f"{yours:.0%}", f"{optimal:.0%}"] for value, yours, optimal in lines]
        if impossible := round(1 - mix.sum(), 9):
            body.append(["impossible", f"{impossible:.0%}", "0%"])
        print_table([[part.name.capitalize(), "you", "safest"], *body], is_apart=True)
    print_plain("")
    if report.best_response is None:
        print_plain("No move gains against this mix.")
    else:
        gain = f"{report.exploitable:.2f} points a round"
        print_plain(f"A rival who always played {report.best_response} would take {gain}.")
    if word := report.debrief:
        print_wrapped("A habit: " * bool(report.habit) + word.happened)
        print_wrapped(f"Try this: {word.tip}")
