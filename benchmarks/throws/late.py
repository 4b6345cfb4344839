"""What becomes of a still fist that opens late, and how soon a true stone is called.

The peer is the same engine under the rules of release 1.0.0.
"""

import argparse
from collections import Counter
from itertools import product
from pathlib import Path
from statistics import median

from handmorra.games import load_game
from handmorra.referee.events import Round
from handmorra.referee.setup import RULES_VERSION, Setup
from tests.support.openings import SHAPES, played

# Seconds after the beat at which the sign has formed. The last began to open at 0.55 s.
LATES = (-0.3, -0.15, 0.0, 0.2, 0.35, 0.45, 0.55, 0.7)
RULES = {"now": RULES_VERSION, "1.0.0": 1}
CAMERAS = tuple(product((15, 30), (0.0, 0.5)))


def setup_of(game: str, tempo: float, rules: int) -> Setup:
    call = None if game == "well" else 5
    return Setup(
        game=load_game(game), points=99, tempo=tempo, call=call, seed=1, rules_version=rules
    )


def openings(data: Path, setup: Setup, late: float) -> str:
    """Each is the first throw of a match."""
    signs = SHAPES if setup.call is None else {count: str(count) for count in range(1, 6)}
    tally, errors = Counter[str](), []
    for (count, sign), (fps, phase) in product(signs.items(), CAMERAS):
        first, *_ = played(data, setup, [(count, late)], fps, phase)
        read = setup.game.split(first.moves[0])[0] if isinstance(first, Round) else None
        tally[
            "right"
            if read == sign
            else "fist"
            if read in ("stone", "0")
            else "wrong"
            if read
            else "void"
        ] += 1
        if read == sign:
            errors.append(abs(first.timing[0] - late))
    counts = " / ".join(str(tally[kind]) for kind in ("right", "void", "fist", "wrong"))
    return f"{counts}, {max(errors):.2f} s" if errors else counts


def stone_wait(data: Path, setup: Setup, before: int) -> str:
    """From the beat to a true stone's verdict, after so many punctual throws."""
    throws = [(2, 0.1), (5, None), (5, -0.1), (2, 0.0), (2, None)] * 2
    waits = []
    for fps, phase in CAMERAS:
        stone = played(data, setup, [*throws[:before], (5, None)], fps, phase)[before]
        assert stone.moves[0] == "stone"
        waits.append(stone.t - (before + 1) * 60 / setup.tempo)
    return f"{median(waits):.2f} s"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    data = parser.parse_args().data
    print("Each cell: right / void / a fist / another sign, and the worst error in `timing`.\n")
    columns = {
        "`well` at 20": setup_of("well", 20, RULES_VERSION),
        "The same in 1.0.0": setup_of("well", 20, 1),
        "`morra` at 30": setup_of("morra", 30, RULES_VERSION),
        "`morra` at 60": setup_of("morra", 60, RULES_VERSION),
    }
    print(f"| Formed | {' | '.join(columns)} |\n{'|---' * (len(columns) + 1)}|")
    for late in LATES:
        cells = (openings(data, setup, late) for setup in columns.values())
        print(f"| {late:+.2f} s | {' | '.join(cells)} |")
    print(f"\n| A true stone is called after | {' | '.join(RULES)} |\n|---|---|---|")
    for before in (0, 10):
        cells = (stone_wait(data, setup_of("well", 20, rules), before) for rules in RULES.values())
        print(f"| {before} punctual throws | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
