"""Shape games such as paper, scissors, stone: a list of signs, and who beats whom."""

from dataclasses import dataclass
from typing import NamedTuple

from handmorra.games.game import Game, folded
from handmorra.locale import N_, _

# The shapes that the reader knows without being taught.
# Translators: the last is a water well, made as a ring with the fingers.
SHAPES = (N_("paper"), N_("scissors"), N_("stone"), N_("well"))


def identity_of(sign: str) -> str:
    """Equal for all spellings of one sign. Rock and stone are one."""
    return "stone" if folded(sign) == "rock" else folded(sign)


def shape_of(sign: str) -> str | None:
    """The one of SHAPES that a game's sign is, or None for a sign that must be taught."""
    shape = "stone" if sign == "rock" else sign
    return shape if shape in SHAPES else None


class Win(NamedTuple):
    """One rule of a shape game, as in "scissors cut paper"."""

    winner: str
    verb: str
    loser: str
    # A built-in game's wording, which is translated whole.
    saying: str | None = None

    @property
    def sentence(self) -> str:
        return self.saying or _capitalised(f"{self.winner} {self.verb} {self.loser}")


@dataclass(frozen=True, kw_only=True)
class ShapeGame(Game):
    """A win takes one point. A pair of shapes that `wins` does not list is a tie."""

    shapes: tuple[str, ...]
    wins: tuple[Win, ...]
    default_points: int = 5
    default_tempo: int = 20
    voice_tempo: int = 20

    @property
    def moves(self) -> tuple[str, ...]:
        return self.shapes

    @property
    def taught_signs(self) -> tuple[str, ...]:
        return tuple(sign for sign in self.shapes if shape_of(sign) is None)

    @property
    def rules(self) -> tuple[str, ...]:
        return tuple(f"{self.saying(win)}." for win in self.wins)

    def win_between(self, first: str, second: str) -> Win | None:
        """The rule that decides between two shapes, in either order, or None if they tie."""
        return next((it for it in self.wins if {it.winner, it.loser} == {first, second}), None)

    def saying(self, win: Win) -> str:
        """A rule in the window's language."""
        return self._translated(win.sentence)

    def points(self, first: str, second: str) -> tuple[int, int]:
        win = self.win_between(first, second)
        return (int(win.winner == first), int(win.winner == second)) if win else (0, 0)

    def verdict(self, first: str, second: str) -> str:
        if win := self.win_between(first, second):
            return self.saying(win)
        if first == second:
            return _("Both show {sign}").format(sign=self.noun(first))
        # Translators: two signs from a player's own game file, of which neither beats the other.
        tie = _("{first} and {second} tie")
        return _capitalised(tie.format(first=self.noun(first), second=self.noun(second)))

    def noun(self, shape: str) -> str:
        """A shape as a sentence has it: "paper", "the well"."""
        return self._translated(N_("the well") if shape == "well" else shape)

    def _spelled(self, text: str) -> str:
        return next((it for it in self.shapes if identity_of(it) == identity_of(text)), text)


def _capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]
