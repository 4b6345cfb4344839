"""Every match in the recordings, sorted by who played it and which game it was."""

from dataclasses import dataclass, field

from handmorra.errors import HandmorraError
from handmorra.games import Game
from handmorra.recording.check import check
from handmorra.recording.reader import EmptyRecordingError, read_recording
from handmorra.storage.recordings import coached_seats, list_recordings
from handmorra.ui.job import Progress

# One match from one seat: that seat's move and its rival's, round by round.
Played = list[tuple[str, str]]


@dataclass
class Archive:
    # By profile, then by the game's key, oldest first.
    matches: dict[str, dict[str, list[Played]]] = field(default_factory=dict)
    games: dict[str, Game] = field(default_factory=dict)
    unreadable: int = 0


def read_archive(progress: Progress) -> Archive:
    archive, stored = Archive(), list_recordings()
    for done, it in enumerate(reversed(stored)):
        progress(done / len(stored))
        try:
            recording = read_recording(it.path)
        except HandmorraError as error:
            archive.unreadable += not isinstance(error, EmptyRecordingError)
            continue
        if check(recording):
            archive.unreadable += 1
            continue
        for name, seat in coached_seats(recording).items():
            if played := recording.played(seat):
                game = archive.games.setdefault(recording.setup.game.key, recording.setup.game)
                archive.matches.setdefault(name, {}).setdefault(game.key, []).append(played)
    return archive
