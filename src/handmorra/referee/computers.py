"""The computer seats. They are told of finished rounds only, so they have nothing to peek at."""

import copy
import hashlib
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import permutations

from handmorra.games import Game
from handmorra.opponents.bots import BotError
from handmorra.opponents.clues import Clue
from handmorra.opponents.opponent import Opponent
from handmorra.referee.events import Round
from handmorra.referee.setup import Setup

NONCE_BITS = 128

# Makes an opponent for a game, from a seed.
Strategy = Callable[[Game, int], Opponent]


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

    def __init__(self, setup: Setup, strategies: Sequence[Strategy] = ()) -> None:
        """`strategies`, one for each computer, take the place of the setup's rival."""
        # A bot's fault. From then on nothing is sealed, and whoever runs the match must stop it.
        self.failure: BotError | None = None
        self._can_unlearn = setup.has_camera
        self._chance = random.SystemRandom() if setup.seed is None else random.Random(setup.seed)

        def make(seat: int, seed: int) -> Opponent:
            if strategies:
                return strategies[seat - setup.players](setup.game, seed)
            return setup.rival.strategy(setup.game.canonical, seed)

        # A computer keeps one opponent for each rival, since habits are personal.
        self._opponents = {
            (seat.number, rival.number): make(seat.number, self._chance.getrandbits(63))
            for seat, rival in permutations(setup.seats, 2)
            if not seat.is_person
        }
        self._before_last_round: dict[tuple[int, int], Opponent] = {}
        self._sealed: dict[int, SealedMove] = {}

    def opponent(self, seat: int, rival: int) -> Opponent:
        return self._opponents[seat, rival]

    def seal(self, number: int, seat: int, rival: int) -> str | None:
        """Pick a seat's move for a round and give its seal, or None once a bot has failed."""
        if self.failure:
            return None
        try:
            self._sealed[seat] = self._choose(number, seat, rival)
        except BotError as error:
            self.failure = error
            return None
        return self._sealed[seat].seal

    def reveal(self, seat: int) -> SealedMove:
        return self._sealed.pop(seat)

    def clue(self, seat: int, rival: int, own: str, other: str) -> Clue | None:
        """The rival's habit that this seat played on."""
        opponent = self._opponents.get((seat, rival))
        return opponent.clue(own, other) if opponent else None

    def learn(self, played: Round) -> None:
        self._before_last_round = {}
        for side in (1, -1):
            (seat, rival), (own, other) = played.seats[::side], played.moves[::side]
            if opponent := self._opponents.get((seat, rival)):
                if self._can_unlearn:
                    self._before_last_round[seat, rival] = copy.deepcopy(opponent)
                try:
                    opponent.observe(own=own, other=other)
                except BotError as error:
                    self.failure = self.failure or error

    def unlearn(self) -> None:
        """Forget the last round. Chance is not rewound, and open seals stand."""
        self._opponents.update(self._before_last_round)

    def _choose(self, number: int, seat: int, rival: int) -> SealedMove:
        move = self.opponent(seat, rival).choose(self._chance)
        return SealedMove(number, move, f"{self._chance.getrandbits(NONCE_BITS):032x}")
