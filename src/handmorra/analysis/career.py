"""A player's past in each game, joined from recordings and from profiles' records."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from handmorra.analysis.coach import pupils_of
from handmorra.analysis.record import Count, Finish, Record, finish_of
from handmorra.games import Game
from handmorra.recording.reader import Recording


@dataclass
class GameCareer:
    """One game's matches. `game` is None if neither a recording nor a file holds its rules."""

    name: str = ""
    game: Game | None = None
    # For each recorded match: the player's move and the rival's, a round at a time.
    matches: list[Sequence[tuple[str, str]]] = field(default_factory=list)
    # What a rival read in the player, if there is only the one match.
    read: str | None = None
    # By the match's id, since one may be both recorded and in a record.
    finishes: dict[str, Finish] = field(default_factory=dict)
    # Ladder matches that were lost by leaving, and so were not played to their end.
    forfeited: int = 0

    @property
    def count(self) -> Count:
        return Count.of(self.finishes.values())


class Career:
    def __init__(self) -> None:
        # By the game's key.
        self.games: dict[str, GameCareer] = defaultdict(GameCareer)
        self._recorded: set[str] = set()

    def add_recording(self, recording: Recording, seat: int) -> None:
        """A copy is passed over: a match counted twice would turn chance into a habit."""
        match_id = recording.header.id
        pupils = pupils_of(recording.setup, recording.rounds)
        pupil = next((it for it in pupils if it.seat.number == seat), None)
        if pupil is None or match_id in self._recorded:
            return
        self._recorded.add(match_id)
        game = recording.setup.game
        career = self.games[game.key]
        career.name, career.game = game.name, game
        career.read = None if career.matches else pupil.read
        career.matches.append(pupil.played)
        if recording.end and (finish := finish_of(recording.setup, recording.end, seat)):
            career.finishes[match_id] = finish

    def add_record(self, record: Record) -> None:
        for entry in record.matches:
            career = self.games[entry.game]
            career.name = career.name or entry.game_name or entry.game
            if entry.is_forfeit:
                career.forfeited += 1
            else:
                career.finishes[entry.id] = entry.finish
