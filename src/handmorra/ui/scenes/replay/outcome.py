"""How a recorded match ended, in a few words."""

from handmorra.engine.table import Table
from handmorra.recording.reader import Recording
from handmorra.ui.words import side_name


def outcome_of(recording: Recording) -> str:
    setup, end = recording.setup, recording.end
    if end is None:
        return f"Cut off at {_score_of(recording)}"
    if end.winner is None:
        return f"{'Stopped' if end.reason == 'stopped' else 'Drawn'} at {_score_of(recording)}"
    return f"{side_name(setup, end.winner)} won {_score_of(recording, is_ranked=True)}"


def _score_of(recording: Recording, is_ranked: bool = False) -> str:
    score = [0] * recording.setup.seats
    for played in recording.rounds:
        for seat, points in zip(played.seats, played.points, strict=True):
            if 0 <= seat < len(score):
                score[seat] += points
    totals = Table(recording.setup, (0, 1), (), tuple(score)).totals
    return "–".join(map(str, sorted(totals, reverse=True) if is_ranked else totals))
