"""How a recorded match ended, in a few words."""

from handmorra.reasons import EndReason
from handmorra.recording.reader import Recording
from handmorra.referee.state import MatchState
from handmorra.ui.words import side_name


def outcome_of(recording: Recording) -> str:
    setup, end = recording.setup, recording.end
    if end is None:
        return f"Cut off at {_score_of(recording)}"
    if end.tempo_reached is not None:
        return f"Reached {end.tempo_reached:g} a minute"
    if end.winner is None:
        return (
            f"{'Stopped' if end.reason is EndReason.STOPPED else 'Drawn'} at {_score_of(recording)}"
        )
    return f"{side_name(setup, end.winner)} won {_score_of(recording, is_ranked=True)}"


def _score_of(recording: Recording, is_ranked: bool = False) -> str:
    state = MatchState(recording.setup)
    for event in recording.events:
        state.apply(event)
    totals = state.table.totals
    return "–".join(map(str, sorted(totals, reverse=True) if is_ranked else totals))
