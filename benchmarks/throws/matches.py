"""Matches played from observations, and the tables that their verdicts make."""

import statistics
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from handmorra.games import load_game
from handmorra.referee.events import Round, Void
from handmorra.referee.inputs import Stop
from handmorra.referee.setup import Setup
from handmorra.throws.reader import Match, Observation


class Verdict(NamedTuple):
    t: float
    # Each person's sign, or none if the throw was void.
    signs: tuple[str, ...]
    cause: str = ""


def play(seen: Iterable[Observation], game: str = "well", **settings: Any) -> list[Verdict]:
    rules = load_game(game)
    settings = {"tempo": 20, "computers": 2 - settings.get("players", 1), **settings}
    setup = Setup(game=rules, points=999, seed=1, call=5 if rules.calling else None, **settings)
    match = Match(setup)
    events = match.start()
    for observation in seen:
        events += match.step(observation)
    events += match.step(Observation(match.t, inputs=(Stop(),)))
    verdicts = []
    for event in events:
        if isinstance(event, Round):
            moves = event.moves[: setup.people_in_view]
            verdicts.append(Verdict(event.t, tuple(rules.split(move)[0] for move in moves)))
        elif isinstance(event, Void):
            verdicts.append(Verdict(event.t, (), event.reason.cause.name.lower()))
    return verdicts


@dataclass
class Tally:
    tries: int = 0
    wrong: int = 0
    # Of the right throws: seconds from forming to the verdict.
    delays: list[float] = field(default_factory=list)

    def add(self, verdicts: Sequence[Verdict], signs: tuple[str, ...], formed: float) -> None:
        """Right is one round, of these signs. Any other round is wrong, and none is a void."""
        rounds = [verdict for verdict in verdicts if verdict.signs]
        self.tries += 1
        if [it.signs for it in rounds] == [signs]:
            self.delays.append(rounds[0].t - formed)
        elif rounds:
            self.wrong += 1

    def __str__(self) -> str:
        delay = f", {statistics.median(self.delays):.2f} s" if self.delays else ""
        return f"{len(self.delays)} / {self.wrong} of {self.tries}{delay}"


def show(title: str, rows: Mapping[str, Mapping[str, object]]) -> None:
    columns = list(next(iter(rows.values())))
    print(f"\n| {title} | {' | '.join(columns)} |\n{'|---' * (len(columns) + 1)}|")
    for row, cells in rows.items():
        print(f"| {row} | {' | '.join(map(str, cells.values()))} |", flush=True)
