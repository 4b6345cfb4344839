"""The morra games: show fingers, and at the same instant call a number."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from handmorra.games.game import Calling, Game
from handmorra.locale import N_, _

# By whether the call is the total, and then by how many were right.
_VERDICTS = {
    True: (
        N_("{first} and {second} make {total}, and neither called it"),
        N_("{first} and {second} make {total}, and only one called it"),
        N_("{first} and {second} make {total}, and both called it"),
    ),
    False: (
        N_("{first} and {second} make {total}, and neither guessed right"),
        N_("{first} and {second} make {total}, and only one guessed right"),
        N_("{first} and {second} make {total}, and both guessed right"),
    ),
}


@dataclass(frozen=True, kw_only=True)
class MorraGame(Game):
    """A move is the fingers shown and the number called, written `"3:7"`."""

    calling: Calling
    default_tempo: int = 30
    voice_tempo: int = 60

    @cached_property
    def moves(self) -> tuple[str, ...]:
        calling = self.calling
        return tuple(f"{shown}:{call}" for shown in calling.fingers for call in calling.calls)

    @property
    def signs(self) -> tuple[str, ...]:
        counts = {*self.calling.fingers} | ({0} if self.calling.fist is not None else set())
        return tuple(str(count) for count in sorted(counts))

    @cached_property
    def parts(self) -> Mapping[str, tuple[str, ...]]:
        shown, guessed = zip(*map(self.calling.shown_and_guessed, self.moves), strict=True)
        return {"fingers": tuple(map(str, shown)), "guess": tuple(map(str, guessed))}

    @property
    def rules(self) -> tuple[str, ...]:
        calling = self.calling
        show = _("Show {fewest} to {most} fingers.")
        if calling.fist is not None:
            show = _("Show {fewest} to {most} fingers. A fist counts {fist}.")
        call = _("At the same instant, call your rival's fingers, {lowest} to {highest}.")
        if calling.is_total:
            call = _("At the same instant, call the total of both hands, {lowest} to {highest}.")
        return (
            show.format(fewest=calling.fingers[0], most=calling.fingers[-1], fist=calling.fist),
            call.format(lowest=calling.calls[0], highest=calling.calls[-1]),
            _("If you alone are right, you take as many points as both hands show.")
            if calling.wins_sum
            else _("If you alone are right, you take one point."),
            _("Both right or both wrong: no point, and play goes on."),
        )

    def points(self, first: str, second: str) -> tuple[int, int]:
        total = sum(int(self.split(move)[0]) for move in (first, second))
        lead = self.calling.is_right(first, second) - self.calling.is_right(second, first)
        gain = lead * (total if self.calling.wins_sum else 1)
        return max(gain, 0), max(-gain, 0)

    def verdict(self, first: str, second: str) -> str:
        shown = [int(self.split(move)[0]) for move in (first, second)]
        right = self.calling.is_right(first, second) + self.calling.is_right(second, first)
        sentence = _(_VERDICTS[self.calling.is_total][right])
        return sentence.format(first=shown[0], second=shown[1], total=sum(shown))

    def move_from(self, sign: str, *, call: int | None = None, guess: int | None = None) -> str:
        shown = self.calling.count_of(sign)
        if guess is not None:
            call = shown + guess if self.calling.is_total else guess
        return self.parse_move(f"{shown}:{call}")

    def split(self, move: str) -> tuple[str, int]:
        sign, call = move.split(":")
        return sign, int(call)

    def _spelled(self, text: str) -> str:
        return ":".join(text) if not self.calling.is_total and len(text) == 2 else text
