"""The computer seats. They are told of finished rounds only, so they have nothing to peek at."""

import copy
import hashlib
import random
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import permutations

from handmorra.engine.events import Round
from handmorra.engine.setup import Setup
from handmorra.opponents import Opponent, make_opponent

NONCE_BITS = 128


@dataclass(frozen=True)
class SealedMove:
    """A hash commitment: the seal is shown before the throw, and the move and nonce after it."""

    round: int
    move: str
    nonce: str

    @property
    def seal(self) -> str:
        text = f"{self.round}|{self.move}|{self.nonce}"
        return hashlib.sha256(text.encode(errors="replace")).hexdigest()


class Computers:
    """Chooses, seals and reveals the computers' moves."""

    def __init__(self, setup: Setup, script: Mapping[tuple[int, int], SealedMove]) -> None:
        """`script` holds moves that are already known, by round and seat, for a rerun."""
        self._script = script
        self._chance = random.SystemRandom() if setup.seed is None else random.Random(setup.seed)
        # A computer keeps one opponent for each rival, since habits are personal.
        self._opponents = {
            (seat.number, rival.number): make_opponent(
                setup.opponent, setup.game.canonical, self._chance.getrandbits(63)
            )
            for seat, rival in permutations(setup.seats, 2)
            if not seat.is_person
        }
        self._before_last_round: dict[tuple[int, int], Opponent] = {}
        self._sealed: dict[int, SealedMove] = {}

    def opponent(self, seat: int, rival: int) -> Opponent:
        return self._opponents[seat, rival]

    def seal(self, number: int, seat: int, rival: int) -> str | None:
        """Pick a seat's move for a round and give its seal, or None if one stands already."""
        if seat in self._sealed and self._sealed[seat].round == number:
            return None
        move = self.opponent(seat, rival).choose(self._chance)
        nonce = f"{self._chance.getrandbits(NONCE_BITS):032x}"
        self._sealed[seat] = self._script.get((number, seat), SealedMove(number, move, nonce))
        return self._sealed[seat].seal

    def reveal(self, seat: int) -> SealedMove:
        return self._sealed.pop(seat)

    def learn(self, played: Round) -> None:
        self._before_last_round = {}
        for side in (1, -1):
            (seat, rival), (own, other) = played.seats[::side], played.moves[::side]
            if opponent := self._opponents.get((seat, rival)):
                self._before_last_round[seat, rival] = copy.deepcopy(opponent)
                opponent.observe(own=own, other=other)

    def unlearn(self) -> None:
        """Forget the last round. Chance is not rewound, and open seals stand."""
        self._opponents.update(self._before_last_round)
