"""The morra games: show fingers, and at the same instant call a number."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from handmorra.games.game import Game, Outcome


@dataclass(frozen=True, kw_only=True)
class MorraGame(Game):
    """A move is the fingers shown and the number called, written `"3:7"`."""

    fingers: tuple[int, ...]
    # Whether the call is the total of both hands, or the rival's fingers alone.
    calls_total: bool
    # Whether a sole correct caller takes the sum of the fingers, or one point.
    wins_sum: bool = False
    # What a fist counts as, or None where it is no legal throw.
    fist: int | None

    @cached_property
    def moves(self) -> tuple[str, ...]:
        return tuple(f"{shown}:{call}" for shown in self.fingers for call in self.calls)

    @property
    def signs(self) -> tuple[str, ...]:
        counts = set(self.fingers) if self.fist is None else {0, *self.fingers}
        return tuple(str(count) for count in sorted(counts))

    @property
    def calls(self) -> tuple[int, ...]:
        """The numbers that may be called."""
        if self.calls_total:
            return tuple(range(2 * self.fingers[0], 2 * self.fingers[-1] + 1))
        return self.fingers

    @property
    def guesses(self) -> tuple[int, ...]:
        """The numbers of fingers that the rival may be expected to show."""
        return self.fingers

    @cached_property
    def parts(self) -> Mapping[str, tuple[str, ...]]:
        shown, guessed = zip(*map(self._shown_and_guessed, self.moves), strict=True)
        return {"fingers": tuple(map(str, shown)), "guess": tuple(map(str, guessed))}

    @property
    def rules(self) -> tuple[str, ...]:
        fist = "" if self.fist is None else f" A fist counts {self.fist}."
        aim = "the total of both hands" if self.calls_total else "your rival's fingers"
        prize = "as many points as both hands show" if self.wins_sum else "one point"
        return (
            f"Show {self.fingers[0]} to {self.fingers[-1]} fingers.{fist}",
            f"At the same instant, call {aim}, {self.calls[0]} to {self.calls[-1]}.",
            f"If you alone are right, you take {prize}.",
            "Both right or both wrong: no point, and play goes on.",
        )

    def judge(self, first: str, second: str) -> Outcome:
        shown_a, shown_b = (int(self.split(move)[0]) for move in (first, second))
        right_a, right_b = self.is_right(first, second), self.is_right(second, first)
        total = shown_a + shown_b
        fact = f"{shown_a} and {shown_b} make {total}"
        verb = "called it" if self.calls_total else "guessed right"
        if right_a == right_b:
            return Outcome((0, 0), f"{fact}, and {'both' if right_a else 'neither'} {verb}")
        prize = total if self.wins_sum else 1
        return Outcome((prize, 0) if right_a else (0, prize), f"{fact}, and only one {verb}")

    def move_from(self, sign: str, *, call: int | None = None, guess: int | None = None) -> str:
        shown = int(sign) or self.fist or 0
        if guess is not None:
            call = shown + guess if self.calls_total else guess
        return self.parse_move(f"{shown}:{call}")

    def split(self, move: str) -> tuple[str, int]:
        sign, call = move.split(":")
        return sign, int(call)

    def is_right(self, move: str, rival: str) -> bool:
        """Whether the call in `move` comes true against the rival's move."""
        return self._shown_and_guessed(move)[1] == self._shown_and_guessed(rival)[0]

    def _shown_and_guessed(self, move: str) -> tuple[int, int]:
        sign, call = self.split(move)
        return int(sign), call - int(sign) if self.calls_total else call

    def _spelled(self, text: str) -> str:
        if not self.calls_total and len(text) == 2:
            return f"{text[0]}:{text[1]}"
        return text
