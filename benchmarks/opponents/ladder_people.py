"""How often recorded people beat each rival in rps, with a prior that was fitted without them."""

import argparse
from collections.abc import Iterable
from pathlib import Path
from statistics import mean

from benchmarks.opponents.tells import beats
from handmorra.opponents.opponent import Opponent
from handmorra.opponents.prior import Prior
from handmorra.opponents.rivals import LADDER, SPARRING_PARTNER, Rival
from models.prior.fit import FIXED_BOT_WEIGHT, GAME, fit_prior, lesson_from
from models.prior.people import Match, read_people

# Person k is in fold k mod 2.
FOLDS = 2
# Recorded rounds between the starts of one person's matches. A match to 5 takes about 12.
STRIDE = 40
WITHOUT_PRIOR = ("adapted", "equilibrium")


class RecordedPlayer:
    """Repeats a person's recorded moves, so it cannot spot a tell as they might have."""

    def __init__(self, moves: Iterable[str]) -> None:
        self._moves = iter(moves)

    def choose(self) -> str:
        return next(self._moves)

    def observe(self, own: str, other: str) -> None:
        """The moves were made long ago."""


def opponent_for(rival: Rival, seed: int, prior: Prior) -> Opponent:
    extra = {} if rival.id in WITHOUT_PRIOR else {"prior": prior}
    return rival.strategy(GAME, seed, **extra)


def is_won(rival: Rival, people: list[Match], priors: list[Prior], number: int) -> bool:
    """Everyone's opening is played first, and then later stretches of their rounds."""
    stretch, person = divmod(number, len(people))
    player = RecordedPlayer(move for move, _ in people[person][stretch * STRIDE :])
    return beats(player, opponent_for(rival, number, priors[person % FOLDS]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    parser.add_argument("--matches", type=int, default=1000)
    args = parser.parse_args()
    adaptive, fixed = (read_people(args.data, bots) for bots in ("adaptive", "fixed"))
    lessons = [*map(lesson_from, adaptive), *(lesson_from(it, FIXED_BOT_WEIGHT) for it in fixed)]
    priors = [
        fit_prior([it for person, it in enumerate(lessons) if person % FOLDS != fold])
        for fold in range(FOLDS)
    ]
    for rival in (*LADDER, SPARRING_PARTNER):
        wins = mean(is_won(rival, adaptive + fixed, priors, n) for n in range(args.matches))
        print(f"{rival.name:9} {wins:6.1%}", flush=True)


if __name__ == "__main__":
    main()
