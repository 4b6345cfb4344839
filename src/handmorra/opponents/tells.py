"""Opponents with one tell that can be spotted, and the hints and lessons that go with them.

The daily rival's is drawn from the date by SHA-256, so it is the same on every machine.
"""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from enum import Enum, auto

import numpy as np

from handmorra.games import Calling, Game, shape_of
from handmorra.locale import N_, _, all_of
from handmorra.opponents.clues import value_name, value_noun
from handmorra.opponents.forecaster import MoveForecaster
from handmorra.opponents.opponent import Opponent
from handmorra.opponents.prior import Prior, shipped_prior
from handmorra.theory import mixes
from handmorra.theory.mixes import ROUNDING, Floats
from handmorra.theory.solution import solve

# A longer cycle would hardly come round twice in a match.
CYCLE_LENGTH = 3
# Moves within about 1/50 of a point of the best, or of the worst, share a lapse.
_SHARPNESS = 50

# The share of rounds in which the novice follows its habit: enough to show within five rounds.
NOVICE_FAITHFULNESS = 0.85

# A mix of more moves than this is no sentence that anyone would remember.
MAX_LISTED = 5

# Each place is one of the day's three signs.
_RHYTHMS = ((0, 1), (0, 0, 1), (0, 0, 1, 1), (0, 1, 0, 2), (0, 1, 2, 1), (0, 0, 1, 2))


class Tell(Enum):
    FAVOURITE = auto()
    COPY = auto()
    # Best response to the last round. In morra, it guesses the fingers that it has just seen.
    ANSWER = auto()
    CYCLE = auto()
    # Win-stay, lose-shift.
    STAY_AFTER_WIN = auto()


class Lapse(Enum):
    """What is played in the rounds in which the tell is not followed."""

    RANDOM = auto()
    # The worst answer, or the best, to the move that `adaptive` would forecast.
    BLUNDER = auto()
    FORESIGHT = auto()


def shown_signs(game: Game) -> tuple[str, ...]:
    """The shapes, or the numbers of fingers, in order."""
    return tuple(dict.fromkeys(game.split(move)[0] for move in game.moves))


def favourite_sign(game: Game) -> str:
    """People's own favourites, stone and an open hand, or else the sign most often beaten."""
    signs = shown_signs(game)
    if game.calling:
        return signs[-1]
    defeats = (game.payoffs < 0).sum(axis=1)
    beaten = (sign for sign, count in zip(signs, defeats, strict=True) if count)
    return next((sign for sign in beaten if shape_of(sign) == "stone"), signs[defeats.argmax()])


def cycle_signs(game: Game) -> tuple[str, ...]:
    return tuple(sign for sign in shown_signs(game) if sign != "0")[:CYCLE_LENGTH]


def answer_to(game: Game, shape: str) -> str:
    """The shape that does best against this one and, of several, against all others."""
    gains = game.payoffs[:, game.moves.index(shape)]
    return game.moves[np.lexsort((game.payoffs.sum(axis=1), gains))[-1]]


def habit_mixes(game: Game) -> Floats:
    """For each of the shown signs, the mix of a novice who intends it."""
    scoring = mixes.scoring_moves(game)
    habitual = mixes.parts_of(game)[0].members.T * scoring
    intended = NOVICE_FAITHFULNESS * habitual / habitual.sum(axis=1, keepdims=True)
    return intended + (1 - NOVICE_FAITHFULNESS) * scoring / scoring.sum()


class Habitual(Opponent):
    """A memory-one strategy, followed in a share `faithfulness` of rounds."""

    def __init__(
        self,
        game: Game,
        seed: int | None,
        tell: Tell,
        faithfulness: float,
        lapse: Lapse,
        prior: Prior | None = None,
    ) -> None:
        super().__init__(game, seed)
        self._tell, self._faithfulness, self._lapse = tell, faithfulness, lapse
        self._sensible = mixes.scoring_moves(game)
        self._forecaster = None
        if lapse is not Lapse.RANDOM:
            self._forecaster = MoveForecaster(game, prior or shipped_prior())
        openings = {Tell.FAVOURITE: favourite_sign(game), Tell.CYCLE: cycle_signs(game)[0]}
        self._plan(self._showing(openings[tell]) if tell in openings else self._sensible)

    def mix(self) -> Floats:
        return self._mix.copy()

    def _learn(self, own: int, other: int) -> None:
        if self._forecaster:
            self._forecaster.learn(own, other)
        self._plan(self._habit_after(own, other))

    def _habit_after(self, own: int, other: int) -> Floats:
        """The moves that the tell asks for, given what was really shown in the last round."""
        game = self.game
        mine, theirs = (game.split(game.moves[move])[0] for move in (own, other))
        match self._tell:
            case Tell.FAVOURITE:
                return self._showing(favourite_sign(game))
            case Tell.COPY:
                return self._showing(theirs)
            case Tell.ANSWER if game.calling:
                return self._sensible * [guess == theirs for guess in game.parts["guess"]]
            case Tell.ANSWER:
                return self._showing(answer_to(game, theirs))
            case Tell.CYCLE:
                cycle = cycle_signs(game)
                step = cycle.index(mine) + 1 if mine in cycle else 0
                return self._showing(cycle[step % len(cycle)])
            case Tell.STAY_AFTER_WIN:
                signs = shown_signs(game)
                has_won = game.payoffs[own, other] > 0
                return self._showing(mine if has_won else signs[signs.index(mine) - 1])

    def _showing(self, sign: str) -> Floats:
        shown = next(iter(self.game.parts.values()))
        return self._sensible * [value == sign for value in shown]

    def _plan(self, habit: Floats) -> None:
        lapse = self._sensible
        if self._forecaster:
            sharpness = _SHARPNESS if self._lapse is Lapse.FORESIGHT else -_SHARPNESS
            lapse = lapse * mixes.softmax(sharpness * self._forecaster.gains())
        share = self._faithfulness
        self._mix = share * habit / habit.sum() + (1 - share) * lapse / lapse.sum()


class Novice(Opponent):
    """A child can beat it: it has a favourite sign, goes round three, or copies the player."""

    def __init__(self, game: Game, seed: int | None = None) -> None:
        super().__init__(game, seed)
        self._shown = mixes.parts_of(game)[0]
        self._mixes = habit_mixes(game)
        self._tell = (Tell.FAVOURITE, Tell.CYCLE, Tell.COPY)[self._chance.integers(3)]
        self._cycle: list[int] = self._chance.permutation(len(self._mixes)).tolist()[:CYCLE_LENGTH]
        self._intent = self._cycle[0]

    def mix(self) -> Floats:
        return self._mixes[self._intent].copy()

    def expected_mix(self, player: Floats, rounds: int) -> Floats:
        """Its mean mix, in expectation, over a match's first `rounds` against a fixed mix."""
        size = len(self._mixes)
        # From each intent to the next, beside a running sum of the intents so far.
        chain = np.kron([[0.0, 1.0], [0.0, 1.0]], np.eye(size))
        for intent, own, other in np.ndindex(size, len(player), len(player)):
            chain[intent, self._next(own, other)] += self._mixes[intent, own] * player[other]
        return np.linalg.matrix_power(chain, rounds)[self._cycle[0], size:] @ self._mixes / rounds

    def _learn(self, own: int, other: int) -> None:
        self._intent = self._next(own, other)

    def _next(self, own: int, other: int) -> int:
        if self._tell is Tell.COPY:
            return int(self._shown.of_move[other])
        # A cycle goes on from what was really shown, since that is all the player can see.
        shown = int(self._shown.of_move[own])
        if self._tell is Tell.CYCLE and shown in self._cycle:
            return self._cycle[(self._cycle.index(shown) + 1) % len(self._cycle)]
        return self._cycle[0]


def tell_hint(name: str, tell: Tell, game: Game) -> str:
    """The tell, and what to do about it."""
    favourite = favourite_sign(game)
    order = shown_signs(game)[::-1] if tell is Tell.STAY_AFTER_WIN else cycle_signs(game)
    listed = ", ".join(map(game.sign_name, order))
    fields = {"name": name, "sign": value_name(game, favourite), "order": listed}
    if game.calling:
        return _morra_hint(tell, game.calling).format(count=favourite, **fields)
    hints = {
        # Translators: {sign} and {answer} are signs, such as "paper" or "the well".
        Tell.FAVOURITE: _("{name} keeps throwing {sign}. Throw {answer}."),
        Tell.COPY: _("{name} throws what you just threw. Beat your own last throw."),
        Tell.ANSWER: _("{name} throws what beats your last throw. Throw what beats that."),
        Tell.CYCLE: _("{name} goes round: {order}. Beat the one that is next."),
        Tell.STAY_AFTER_WIN: _("{name} repeats a throw that won, and otherwise moves on: {order}."),
    }
    return hints[tell].format(answer=value_noun(game, answer_to(game, favourite)), **fields)


def _morra_hint(tell: Tell, calling: Calling) -> str:
    return {
        # Translators: {sign} is a count such as "5 fingers", and {count} its number alone.
        Tell.FAVOURITE: _("{name} keeps showing {sign}. Call your own fingers plus {count}.")
        if calling.is_total
        else _("{name} keeps showing {sign}. Guess {count}."),
        Tell.COPY: _("{name} shows the fingers that you just showed. Count on that."),
        Tell.ANSWER: _(
            "{name} expects your last fingers again. Never show the same twice running."
        ),
        Tell.CYCLE: _("{name}'s fingers go round: {order}. Count on the next."),
        Tell.STAY_AFTER_WIN: _("{name} keeps the fingers that scored, or else moves on: {order}."),
    }[tell]


def tell_lesson(tell: Tell, game: Game) -> str:
    is_morra = game.calling is not None
    match tell:
        case Tell.FAVOURITE if is_morra:
            return _("People favour an open hand, and a favourite tells your rival what to expect.")
        case Tell.FAVOURITE:
            favourite = favourite_sign(game)
            words = _("Any favourite can be beaten: whoever sticks to {sign} loses to {answer}.")
            answer = value_noun(game, answer_to(game, favourite))
            return words.format(sign=game.sign_name(favourite), answer=answer)
        case Tell.COPY:
            return _("Whoever copies you lets you choose their next throw for them.")
        case Tell.ANSWER if is_morra:
            return _(
                "People often expect the fingers they have just seen, and stay a throw behind."
            )
        case Tell.ANSWER:
            return _("Answering the last throw only works on someone who repeats it.")
        case Tell.CYCLE:
            return _("Changing every time is not the same as surprising: an order can be learnt.")
        case Tell.STAY_AFTER_WIN:
            return _("A throw that has just won is no luckier, and staying with it gives you away.")


def tally_hint(game: Game) -> str:
    if game.calling:
        return _(
            "Tally expects the fingers that you show most, and shows those that you expect least. "
            "Turn to your rarest fingers and your rarest guess."
        )
    return _("Tally throws what beats your most frequent throw so far. Throw what beats that.")


def mix_lesson(game: Game) -> str:
    """The equilibrium, which no tally can gain on, as a recipe."""
    if game.calling and game.calling.is_total:
        return _("Tally gains nothing if every count and every guess comes equally often.")
    corners = solve(game.payoffs).rows.corners
    shares = corners[0] if corners else mixes.equilibrium_mix(game)
    played = {move: it for move, it in zip(game.moves, shares, strict=True) if it > ROUNDING}
    if len(played) == len(game.moves) and max(shares) - min(shares) < 1e-6:
        return _("Tally gains nothing if every sign comes equally often, in a random order.")
    if len(played) > MAX_LISTED or not corners:
        return _("Tally gains nothing against the optimal mix, which the lab shows.")
    ratio = ":".join(map(str, played.values()))
    if game.calling:
        words = _("Tally cannot beat {fingers} fingers with the guesses {guesses}, mixed {ratio}.")
        shown, guessed = zip(*(move.split(":") for move in played), strict=True)
        return words.format(fingers=all_of(shown), guesses=all_of(guessed), ratio=ratio)
    signs = all_of([game.sign_name(move) for move in played])
    if len(played) == 1:
        return _("Tally gains nothing if you throw nothing but {sign}.").format(sign=signs)
    words = _("Tally gains nothing against {signs}, mixed {ratio} in a random order.")
    return words.format(signs=signs, ratio=ratio)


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
        self.rule = rules[drawn("rule") % len(rules)]
        self.rhythm: tuple[int, ...] = _RHYTHMS[drawn("rhythm") % len(_RHYTHMS)]
        # A user's game may have only two signs.
        self.signs: list[str] = (2 * sorted(shown_signs(game), key=drawn))[:3]

    def hint(self, name: str) -> str:
        """Where to look, without giving the habit away."""
        return _(self.rule.hint).format(name=name)

    def told(self, name: str) -> str:
        a, b, c = (value_name(self._game, sign) for sign in self.signs)
        order = ", ".join(self._game.sign_name(self.signs[place]) for place in self.rhythm)
        return _(self.rule.told).format(name=name, order=order, a=a, b=b, c=c)


class Daily(Opponent):
    """Follows the day's habit as faithfully as the novice does its own."""

    def __init__(self, game: Game, seed: int | None, day: date) -> None:
        super().__init__(game, seed)
        self._habit, self._past = DailyHabit(game, day), _Past()
        self._mixes = dict(zip(shown_signs(game), habit_mixes(game), strict=True))

    def mix(self) -> Floats:
        habit = self._habit
        return self._mixes[habit.signs[habit.rule.place(habit, self._past)]].copy()

    def _learn(self, own: int, other: int) -> None:
        past, gain = self._past, float(self.game.payoffs[own, other])
        seen = self.game.split(self.game.moves[other])[0]
        losses, lead = past.losses + (gain < 0), past.lead + gain
        self._past = _Past(past.rounds + 1, losses, lead, gain, seen, seen == past.seen)
