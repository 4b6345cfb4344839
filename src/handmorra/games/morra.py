"""The morra games: show fingers, and at the same instant call a number."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from handmorra.games.game import Calling, Game, Outcome


@dataclass(frozen=True, kw_only=True)
class MorraGame(Game):
    """A move is the fingers shown and the number called, written `"3:7"`."""

    calling: Calling

    @cached_property
    def moves(self) -> tuple[str, ...]:
        return tuple(
            f"{shown}:{call}" for shown in self.calling.fingers for call in self.calling.calls
        )

    @property
    def signs(self) -> tuple[str, ...]:
        counts = (
            set(self.calling.fingers) if self.calling.fist is None else {0, *self.calling.fingers}
        )
        return tuple(str(count) for count in sorted(counts))

    @cached_property
    def parts(self) -> Mapping[str, tuple[str, ...]]:
        shown, guessed = zip(*map(self.calling.shown_and_guessed, self.moves), strict=True)
        return {"fingers": tuple(map(str, shown)), "guess": tuple(map(str, guessed))}

    @property
    def rules(self) -> tuple[str, ...]:
        calling = self.calling
        fist = "" if calling.fist is None else f" A fist counts {calling.fist}."
        aim = "the total of both hands" if calling.is_total else "your rival's fingers"
        prize = "as many points as both hands show" if calling.wins_sum else "one point"
        return (
            f"Show {calling.fingers[0]} to {calling.fingers[-1]} fingers.{fist}",
            f"At the same instant, call {aim}, {calling.calls[0]} to {calling.calls[-1]}.",
            f"If you alone are right, you take {prize}.",
            "Both right or both wrong: no point, and play goes on.",
        )

    def judge(self, first: str, second: str) -> Outcome:
        shown_a, shown_b = (int(self.split(move)[0]) for move in (first, second))
        right_a, right_b = (
            self.calling.is_right(first, second),
            self.calling.is_right(second, first),
        )
        total = shown_a + shown_b
        fact = f"{shown_a} and {shown_b} make {total}"
        verb = "called it" if self.calling.is_total else "guessed right"
        if right_a == right_b:
            return Outcome((0, 0), f"{fact}, and {'both' if right_a else 'neither'} {verb}")
        prize = total if self.calling.wins_sum else 1
        return Outcome((prize, 0) if right_a else (0, prize), f"{fact}, and only one {verb}")

    def move_from(self, sign: str, *, call: int | None = None, guess: int | None = None) -> str:
        shown = int(sign) or self.calling.fist or 0
        if guess is not None:
            call = shown + guess if self.calling.is_total else guess
        return self.parse_move(f"{shown}:{call}")

    def split(self, move: str) -> tuple[str, int]:
        sign, call = move.split(":")
        return sign, int(call)

    def _spelled(self, text: str) -> str:
        if not self.calling.is_total and len(text) == 2:
            return f"{text[0]}:{text[1]}"
        return text
