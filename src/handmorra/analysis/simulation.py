"""A fixed mix of moves: its weights as typed, its play against an opponent, and the plot."""

import io
import logging
import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from numpy.random import Generator

from handmorra.errors import HandmorraError
from handmorra.games import Game
from handmorra.opponents.bots import BotFile
from handmorra.opponents.opponent import Adapted, Equilibrium, Opponent
from handmorra.opponents.rivals import make_opponent
from handmorra.opponents.tells import Novice
from handmorra.theory.mixes import Floats, Indices
from handmorra.theory.numbers import MAX_DENOMINATOR, simple_fraction
from handmorra.theory.sheet import readings_of

# The running gain of this many takes 80 MB.
MAX_ROUNDS = 10_000_000
# Those whose mix never changes against given weights.
FIXED_OPPONENTS = ("equilibrium", "adapted")
# Rounds between reports of progress: some hundredths of a second's work.
_FIXED_BATCH = 100_000
_LEARNING_BATCH = 50
# A gain a round under this is rounding.
_NO_GAIN = 1e-15

# For each batch of rounds: the player's moves, the computer's, and the computer's mean mix.
_Batches = Iterator[tuple[Indices, Indices, Floats]]

PLOT_SUFFIXES = (".png", ".svg", ".pdf", ".jpg", ".jpeg")
# More points than a picture has pixels across would only slow the drawing.
_MAX_POINTS = 4000


@dataclass(frozen=True)
class Simulation:
    """The result of a run. Gains are the player's, in points over all its rounds."""

    player_mix: Floats
    # For an opponent whose mix changes, its mean.
    computer_mix: Floats
    gain: int
    # None against `adaptive` and the rivals with a tell, whose play has no closed form.
    expected_gain: float | None
    # The gain's standard deviation. Where the mix changes, that of the luck in the rounds played.
    spread: float
    # The gain so far, after each round.
    running: Floats


def simulate(
    game: Game,
    weights: Sequence[float] | Floats,
    rival: str | BotFile,
    rounds: int,
    seed: int | None,
    progress: Callable[[int], None] | None = None,
) -> Simulation:
    """Play `weights`, one a move. `progress` hears how many rounds are done, and may raise."""
    player = mix_from(game, weights)
    if isinstance(rival, str) and (canonical := game.canonical).moves != game.moves:
        order = [game.moves.index(move) for move in canonical.moves]
        run = simulate(canonical, np.array(weights)[order], rival, rounds, seed, progress)
        return replace(run, player_mix=player, computer_mix=run.computer_mix[np.argsort(order)])
    if not 1 <= rounds <= MAX_ROUNDS:
        raise HandmorraError(f"The number of rounds must be from 1 to {MAX_ROUNDS:,}.")
    chance = np.random.default_rng(seed)
    own_seed = int(chance.integers(2**63))
    opponent = make_opponent(rival, game, own_seed) if isinstance(rival, str) else rival(game)
    if rival in FIXED_OPPONENTS:
        # Tally is told the weights, so she has nothing to learn, and nor has Nash.
        informed = Adapted(game, known=player) if rival == "adapted" else opponent
        batches = _fixed_batches(player, informed.mix(), rounds, chance)
    else:
        batches = _learning_batches(player, opponent, rounds, chance)
    gains, mixes = np.empty(rounds), np.zeros(len(player))
    done, variance = 0, 0.0
    for own, other, mix in batches:
        gains[done : done + len(own)] = game.payoffs[own, other]
        done += len(own)
        mixes += mix * len(own)
        mean, square = (float(player @ game.payoffs**power @ mix) for power in (1, 2))
        variance += len(own) * (square - mean**2)
        if progress:
            progress(done)
    computer = mixes / rounds
    expected = _expectation(opponent, player, computer, rounds)
    running = np.cumsum(gains, out=gains)
    spread = math.sqrt(max(variance, 0))
    return Simulation(player, computer, int(running[-1]), expected, spread, running)


def mix_from(game: Game, weights: Sequence[float] | Floats) -> Floats:
    """The weights as probabilities, or a HandmorraError that says what is wrong with them."""
    if len(weights) != len(game.moves):
        names = ", ".join(game.moves) if len(game.moves) < 10 else "in the order that solve shows"
        raise HandmorraError(
            f"{game.name} needs {len(game.moves)} weights ({names}), and got {len(weights)}. "
            f"Or name the moves, as in {game.moves[0]}=3."
        )
    for move, weight in zip(game.moves, weights, strict=True):
        if not math.isfinite(weight) or weight < 0:
            fault = "negative" if math.isfinite(weight) else "not finite"
            raise HandmorraError(f"The weight of {move} is {fault}. Give a number from 0 up.")
    if not any(weights):
        raise HandmorraError("Every weight is zero. Give at least one move a weight above zero.")
    # Scaling by a power of two loses nothing, and huge weights no longer overflow in the sum.
    scaled = np.ldexp(np.array(weights, dtype=np.float64), -math.frexp(max(weights))[1])
    return scaled / scaled.sum()


def whole_weights(mix: Floats) -> list[int] | None:
    """The mix as its smallest whole weights, if those are small."""
    fractions = [simple_fraction(float(share)) for share in mix]
    simple = [fraction for fraction in fractions if fraction is not None]
    total = math.lcm(*(fraction.denominator for fraction in simple))
    is_whole = len(simple) == len(mix) and total <= MAX_DENOMINATOR
    return [int(fraction * total) for fraction in simple] if is_whole else None


def _fixed_batches(player: Floats, computer: Floats, rounds: int, chance: Generator) -> _Batches:
    for start in range(0, rounds, _FIXED_BATCH):
        size = min(_FIXED_BATCH, rounds - start)
        own, other = (chance.choice(len(mix), size, p=mix) for mix in (player, computer))
        yield own, other, computer


def _learning_batches(player: Floats, rival: Opponent, rounds: int, chance: Generator) -> _Batches:
    moves = rival.game.moves
    for start in range(0, rounds, _LEARNING_BATCH):
        own = chance.choice(len(player), min(_LEARNING_BATCH, rounds - start), p=player)
        other, mixes = [], []
        for move in own:
            mixes.append(rival.mix())
            answer = rival.choose()
            rival.observe(answer, moves[move])
            other.append(moves.index(answer))
        yield own, np.array(other), np.mean(mixes, axis=0)


def _expectation(opponent: Opponent, player: Floats, computer: Floats, rounds: int) -> float | None:
    if not isinstance(opponent, Novice | Equilibrium | Adapted):
        return None
    if isinstance(opponent, Novice):
        computer = opponent.expected_mix(player, rounds)
    gain = float(player @ opponent.game.payoffs @ computer)
    # Twelve digits: the rest is rounding, which would print 3031.25 as 3031.2499999999995.
    return float(f"{gain * rounds:.12g}") if abs(gain) > _NO_GAIN else 0.0


def parse_weights(game: Game, words: Sequence[str]) -> list[float]:
    """Weights as typed: one a move, or `move=weight`. `mix_from` checks their values."""
    named = ["=" in word for word in words]
    if not any(named):
        return [_weight(word) for word in words]
    if not all(named):
        word = words[named.index(False)]
        raise HandmorraError(f"{word!r} names no move. Write every weight as move=weight, or none.")
    weights: dict[str, float] = {}
    for word in words:
        name, _, weight = word.rpartition("=")
        move = game.parse_move(name)
        if move in weights:
            raise HandmorraError(f"{move} is given two weights. Name each move once.")
        weights[move] = _weight(weight)
    return [weights.get(move, 0.0) for move in game.moves]


def _weight(word: str) -> float:
    # "18, 26, 15, 1" is a natural way to type a list.
    readings = readings_of(word.rstrip(",;"))
    if not readings:
        raise HandmorraError(f"The weight {word!r} is not a number. Write it like 18, 0.5 or 1/3.")
    if len(readings) > 1 and "," in word:
        raise HandmorraError(f"The weight {word!r} can be read two ways. Write it with no comma.")
    return readings.get(".", readings.get(",", math.nan))


def plot_format(path: Path) -> str:
    """The picture format that `path` asks for. With no suffix, PNG."""
    suffix = path.suffix.lower() or ".png"
    if suffix not in PLOT_SUFFIXES:
        raise HandmorraError(f"Cannot plot to {path}. End its name in {', '.join(PLOT_SUFFIXES)}.")
    return suffix[1:]


def draw_plot(simulation: Simulation, title: str, picture_format: str) -> bytes:
    # It logs as it builds its font cache, or finds no folder for one.
    logging.getLogger("matplotlib").setLevel(logging.CRITICAL)
    from matplotlib.figure import Figure

    total = len(simulation.running)
    rounds = np.unique(np.linspace(0, total, _MAX_POINTS).round().astype(int))
    figure = Figure(figsize=(9, 5), dpi=120, layout="constrained")
    axes = figure.subplots()
    axes.axhline(0, color="0.7", linewidth=0.8)
    if simulation.expected_gain is not None:
        expected = simulation.expected_gain * rounds / total
        band = 2 * simulation.spread * np.sqrt(rounds / total)
        axes.plot(rounds, expected, "--", color="0.3", linewidth=1, label="expected")
        label = "within two standard deviations"
        axes.fill_between(rounds, expected - band, expected + band, color="0.9", label=label)
    axes.plot(rounds, np.where(rounds > 0, simulation.running[rounds - 1], 0), label="your gain")
    title, families = _lettered(title)
    axes.set_title(title, parse_math=False, family=families)
    axes.set(xlabel="rounds", ylabel="points", xlim=(0, total))
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False)
    picture = io.BytesIO()
    figure.savefig(picture, format=picture_format)
    return picture.getvalue()


def _lettered(text: str) -> tuple[str, list[str]]:
    """Installed font families that together have the text's letters. Others become escapes."""
    from matplotlib import font_manager

    families, missing = [], set(text)
    upright = (it for it in font_manager.fontManager.ttflist if it.style == "normal")
    # The last resort has a box for every letter.
    names = {it.name for it in upright if not it.name.startswith("Last Resort")}
    for name in sorted(names, key=lambda it: (it != "DejaVu Sans", "Sans" not in it, it)):
        with suppress(OSError, RuntimeError):  # A font that is damaged, or only bitmaps.
            path = font_manager.findfont(font_manager.FontProperties(family=[name]))
            letters = font_manager.get_font(path).get_charmap()
            if found := {letter for letter in missing if ord(letter) in letters}:
                families.append(name)
                missing -= found
        if not missing:
            break
    return "".join(ascii(it)[1:-1] if it in missing else it for it in text), families
