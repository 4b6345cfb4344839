"""The daily rival's habit, which is drawn from the date.

The draws are SHA-256 digests, so they are the same on every machine and in every Python.
"""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date

import numpy as np

from handmorra.games import Game
from handmorra.locale import N_, _
from handmorra.opponents.clues import value_name
from handmorra.opponents.opponent import Opponent
from handmorra.opponents.tells import habit_mixes, shown_signs
from handmorra.theory.mixes import Floats

# Each place is one of the day's three signs.
_RHYTHMS = ((0, 1), (0, 0, 1), (0, 0, 1, 1), (0, 1, 0, 2), (0, 1, 2, 1), (0, 0, 1, 2))


@dataclass(frozen=True)
class _Past:
    """All that a habit may depend on, from the rival's side."""

    rounds: int = 0
    losses: int = 0
    # In points: over the match, and in the last round.
    lead: float = 0.0
    gain: float = 0.0
    # The player's last sign, and whether it was the one before it too.
    seen: str | None = None
    is_repeat: bool = False


@dataclass(frozen=True)
class _Rule:
    # Which of the day's three signs comes next.
    place: Callable[["DailyHabit", _Past], int]
    hint: str
    told: str


_RULES = (
    _Rule(
        lambda habit, past: habit.rhythm[past.rounds % len(habit.rhythm)],
        N_("{name} pays you no attention today. Count the rounds, and listen for a rhythm."),
        # Translators: {order} is a list of signs. {a}, {b} and {c} are each a sign's name with no
        # article, or a count such as "3 fingers".
        N_("Today {name} repeats this order: {order}."),
    ),
    _Rule(
        lambda habit, past: int(np.sign(past.lead)) + 1,
        N_("Today {name} keeps an eye on the score."),
        N_("Today {name} shows {a} when behind, {b} when level and {c} when ahead."),
    ),
    _Rule(
        lambda habit, past: int(np.sign(past.gain)) + 1,
        N_("Today it matters to {name} who won the last round."),
        N_("Today {name} shows {a} after losing a round, {c} after winning one, and else {b}."),
    ),
    _Rule(
        lambda habit, past: 1 if past.seen == habit.signs[0] else 2,
        N_("Today one of your throws sets {name} off."),
        N_("Today {name} shows {b} after you have shown {a}, and else {c}."),
    ),
    _Rule(
        lambda habit, past: past.is_repeat,
        N_("Today {name} notices when you repeat yourself."),
        N_("Today {name} shows {b} after you have shown the same twice running, and else {a}."),
    ),
    _Rule(
        lambda habit, past: past.losses % 3,
        N_("Today {name} changes only when it hurts."),
        N_("Today {name} moves on only after losing a round: {a}, then {b}, then {c}."),
    ),
)


class DailyHabit:
    """A rule for choosing among three signs. The rule is the same in every game of that day."""

    def __init__(self, game: Game, day: date) -> None:
        def drawn(what: str) -> int:
            return int.from_bytes(hashlib.sha256(f"{day}|{what}".encode()).digest())

        self._game = game
        # Odd and even days draw from different rules, so that no day is like the one before.
        rules = _RULES[day.toordinal() % 2 :: 2]
        self._rule = rules[drawn("rule") % len(rules)]
        self.rhythm: tuple[int, ...] = _RHYTHMS[drawn("rhythm") % len(_RHYTHMS)]
        # A user's game may have only two signs.
        self.signs: list[str] = (2 * sorted(shown_signs(game), key=drawn))[:3]

    def sign_after(self, past: _Past) -> str:
        return self.signs[self._rule.place(self, past)]

    def hint(self, name: str) -> str:
        """Where to look, without giving the habit away."""
        return _(self._rule.hint).format(name=name)

    def told(self, name: str) -> str:
        a, b, c = (value_name(self._game, sign) for sign in self.signs)
        order = ", ".join(self._game.sign_name(self.signs[place]) for place in self.rhythm)
        return _(self._rule.told).format(name=name, order=order, a=a, b=b, c=c)


class Daily(Opponent):
    """Follows the day's habit as faithfully as the novice does its own."""

    def __init__(self, game: Game, seed: int | None, day: date) -> None:
        super().__init__(game, seed)
        self._habit, self._past = DailyHabit(game, day), _Past()
        self._mixes = dict(zip(shown_signs(game), habit_mixes(game), strict=True))

    def mix(self) -> Floats:
        return self._mixes[self._habit.sign_after(self._past)].copy()

    def _learn(self, own: int, other: int) -> None:
        past, gain = self._past, float(self.game.payoffs[own, other])
        seen = self.game.split(self.game.moves[other])[0]
        self._past = _Past(
            past.rounds + 1,
            past.losses + (gain < 0),
            past.lead + gain,
            gain,
            seen,
            seen == past.seen,
        )
