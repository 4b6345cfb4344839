"""Events as lines for a person at a terminal, or as JSON."""

from collections.abc import Callable

from handmorra.cli.output import print_json, print_plain
from handmorra.reasons import Cause, EndReason, Punctuality, worded
from handmorra.referee import events
from handmorra.referee.setup import MISSES_ALLOWED, Setup

# Enough of a seal to recognise it by. The recording and the JSON have it whole.
SEAL_DIGITS = 12


def narrator(setup: Setup, as_json: bool) -> Callable[[events.Event], None]:
    def tell(event: events.Event) -> None:
        if as_json:
            print_json(events.event_to_json(event))
        else:
            for line in _lines(event, setup):
                print_plain(line)

    return tell


def _lines(event: events.Event, setup: Setup) -> list[str]:
    match event:
        case events.Sealed():
            name, seal = setup.seat(event.seat).name, event.seal[:SEAL_DIGITS]
            return [f"Round {event.round}: {name} has sealed a move ({seal})."]
        case events.Revealed():
            return []  # Its round names the move.
        case events.Void():
            who = f" for {setup.seat(event.seat).name}" if setup.players > 1 else ""
            return [f"  Void{who} at {event.t:.1f} s: {worded(event.reason)}."]
        case events.Round():
            return _round_lines(event, setup)
        case events.Correction():
            why = f"the throw was {event.meant}" if event.meant else "it was not a throw"
            return [f"  Round {event.round} is struck: {why}."]
        case events.Paused() if event.reason.cause is Cause.PLAYER_PAUSED:
            return ["  Paused."]
        case events.Paused():
            return [f"  Paused: {worded(event.reason).rstrip('.')}."]
        case events.Resumed():
            return ["  Play goes on."]
        case events.TempoChanged():
            return [f"  The tempo is now {event.tempo:g} throws a minute."]
        case events.End():
            return _end_lines(event, setup)


def _round_lines(played: events.Round, setup: Setup) -> list[str]:
    names = [setup.seat(seat).name for seat in played.seats]
    throws = zip(names, played.moves, played.timing, strict=True)
    shown = ", ".join(f"{name}: {move}{_timing(timing)}" for name, move, timing in throws)
    gains = [f"{name} +{won}" for name, won in zip(names, played.points, strict=True) if won]
    number = f"Round {played.round}: " if played.nonces == (None, None) else "  "
    lines = [f"{number}{shown}. {played.reason}. {', '.join(gains) or 'No point'}."]
    return [*lines, f"  {played.habit}"] if played.habit else lines


def _timing(timing: float | None) -> str:
    if timing is None:
        return ""
    how = Punctuality.of(timing)
    return f" ({how})" if how is Punctuality.ON_THE_BEAT else f" ({abs(timing):.2f} s {how})"


def _end_lines(end: events.End, setup: Setup) -> list[str]:
    if end.reason is EndReason.MISSED_BEATS:
        verdict = f"You missed {MISSES_ALLOWED} beats"
    elif end.winner is None:
        verdict = "The match was stopped" if end.reason is EndReason.STOPPED else "It is a draw"
    else:
        names = " and ".join(seat.name for seat in setup.team_of(end.winner))
        verdict = f"{names} {'win' if setup.teams or setup.seat(end.winner).is_you else 'wins'}"
    if end.reason is EndReason.STALEMATE:
        verdict += f" after {setup.stalemate_rounds} scoreless rounds in a row"
    if end.tempo_reached:
        verdict += f". You kept up with {end.tempo_reached:g} throws a minute"
    score = ", ".join(f"{setup.seat(seat).name} {points}" for seat, points in enumerate(end.score))
    struck = f" Rounds struck: {end.strikes}." if end.strikes else ""
    friendly = " A sure reading was struck, so this was a friendly." if end.friendly else ""
    lines = [f"{verdict}. {score}.{struck}{friendly}"]
    return [*lines, f"Recorded in {end.recording}"] if end.recording else lines
