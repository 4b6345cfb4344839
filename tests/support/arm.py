"""A simulated arm, camera and reader, for testing when a hand counts as thrown.

A script gives the hand's state at any time, or None while it is out of view. `film` turns scripts
into frames. The readings are simulated too, so that nothing here depends on the trained reader.
"""

import math
import random
from dataclasses import dataclass, replace

import numpy as np

from handmorra.hands.hand import Hand
from handmorra.hands.reading import NONE, Reading
from handmorra.throws.trigger import Sight

ASPECT = 16 / 9
# How far out each finger is, thumb first.
OUT = {
    "stone": (0, 0, 0, 0, 0),
    "rock": (0, 0, 0, 0, 0),
    "paper": (1, 1, 1, 1, 1),
    "scissors": (0, 1, 1, 0, 0),
    "well": (0.4, 0.45, 0.45, 0.45, 0.45),
    NONE: (0, 1, 0, 0, 1),
    "0": (0, 0, 0, 0, 0),
    "1": (0, 1, 0, 0, 0),
    "2": (0, 1, 1, 0, 0),
    "3": (0, 1, 1, 1, 0),
    "4": (0, 1, 1, 1, 1),
    "5": (1, 1, 1, 1, 1),
}
# In palms from the wrist, held out sideways with the thumb on top.
KNUCKLES = np.array(
    [[0.35, -0.4, 0], [0.98, -0.28, 0], [1, -0.05, 0], [0.95, 0.17, 0], [0.86, 0.36, 0]]
)
FOLDED = np.array([[0.85, -0.15, -0.3], *(KNUCKLES[1:] * 0.65 + [0, 0, -0.25])])
STRAIGHT = np.array([[0.7, -1.05, 0], *(KNUCKLES[1:] * 1.75)])
JOINTS = np.linspace(0, 1, 4)[:, None]


@dataclass(frozen=True)
class State:
    sign: str
    # Palms above the place where throws land.
    lift: float = 0.0
    # The sign that the fingers are coming from, and how far they have come.
    before: str = "stone"
    made: float = 1.0
    # In frame widths and heights.
    at: tuple[float, float] = (0.5, 0.7)
    palm: float = 0.15


@dataclass(frozen=True)
class Style:
    """How one person pumps. Lengths are in palms and times in seconds."""

    pace: float = 0.55
    height: float = 2.5
    # 1 is a sharp bottom and a lingering top, like a bouncing ball; 2 is a sine wave.
    roundness: float = 1.3
    rebound: float = 0.15
    forming: float = 0.15
    starts_high: bool = False
    holds: float = 0.7

    @classmethod
    def drawn(cls, chance):
        pace = chance.uniform(0.35, 0.9)
        return cls(
            pace=pace,
            height=chance.uniform(0.8, 4.0),
            roundness=chance.uniform(1.0, 2.0),
            rebound=chance.uniform(0.0, 0.28),
            forming=chance.uniform(0.08, 0.22),
            starts_high=chance.random() < 0.5,
            holds=pace * chance.uniform(1.0, 1.4) + 0.3,
        )


@dataclass(frozen=True)
class Lens:
    """How the camera, tracker and reader see it."""

    fps: float = 30.0
    # The share of a frame's time before the first frame.
    phase: float = 0.0
    # Radians by which the whole picture is turned, and by which the pump leans from the hand.
    turn: float = 0.0
    lean: float = 0.0
    # Whether the pump goes toward the camera and back instead.
    is_head_on: bool = False
    # Palms by which landmarks shake. Speed adds to it.
    noise: float = 0.01
    # The shares of frames that are lost or misread at speed. At rest it is a tenth as many.
    loss: float = 0.0
    misreads: float = 0.0
    # Palms of lift above which the hand is out of the picture.
    ceiling: float = math.inf
    # Seconds between which the tracker sees nothing.
    gap: tuple[float, float] = (0.0, 0.0)

    @classmethod
    def drawn(cls, chance, **fixed):
        lens = cls(
            fps=chance.choice([7, 10, 15, 24, 30, 30, 60]),
            phase=chance.random(),
            turn=chance.choice([0, 0, chance.uniform(-math.pi, math.pi)]),
            lean=chance.uniform(-0.8, 0.8),
            noise=chance.uniform(0.005, 0.03),
            loss=chance.uniform(0, 0.5),
            misreads=chance.uniform(0, 0.3),
        )
        return replace(lens, **fixed)


STEADY = Style()
PLAIN = Lens()


def pumped(sign, lands, style=STEADY, pumps=3, fist="stone"):
    """A fist waits, pumps, lands as `sign`, is held and is taken away."""
    starts = lands - (pumps - style.starts_high / 2) * style.pace

    def script(t):
        since = t - lands
        if since > style.holds:
            return None
        if since < 0:
            swing = abs(math.sin(math.pi * (max(t, starts) - lands) / style.pace))
            lift = swing**style.roundness
        else:
            lift = style.rebound * (1 - math.exp(-((since / 0.2) ** 2)))
        return State(sign, lift * style.height, fist, _eased(1 + since / style.forming))

    return script


def shown(*steps, forming=0.0, **place):
    """Each (time, sign) is fully formed at its time and stays until the next. None is no hand."""

    def script(t):
        begun = [(when, sign) for when, sign in steps if t + 1e-6 >= when - forming]
        if not begun or begun[-1][1] is None:
            return None
        when, sign = begun[-1]
        before = begun[-2][1] if len(begun) > 1 else None
        made = _eased(1 + (t - when) / forming) if forming and before else 1.0
        return State(sign, before=before or sign, made=made, **place)

    return script


def bobbed(script, *lands, seconds=0.36, height=1.5):
    """The same hand, which also makes one pump before each of these times."""

    def bobbing(t):
        state = script(t)
        before = next((when - t for when in lands if 0 <= when - t <= seconds), 0.0)
        return state and replace(state, lift=height * math.sin(math.pi * before / seconds))

    return bobbing


def spliced(*parts):
    """Hard cuts: each (time, script) runs from its time on."""

    def script(t):
        begun = [part for when, part in parts if t + 1e-6 >= when]
        return begun[-1](t) if begun else None

    return script


def film(game, *scripts, until, lens=PLAIN, seed=0):
    """Frames of (t, sights), with a sight or None for each script."""
    chance, shake = random.Random(seed), np.random.default_rng(seed)
    frames = []
    for index in range(math.floor(until * lens.fps - lens.phase + 1e-6) + 1):
        t = round((index + lens.phase) / lens.fps, 3)
        frames.append((t, [_sight(game, script, t, lens, chance, shake) for script in scripts]))
    return frames


def hand_in(state, lens=PLAIN, shake=0.0):
    tips = FOLDED + _out(state)[:, None] * (STRAIGHT - FOLDED)
    fingers = KNUCKLES[:, None] + JOINTS * (tips - KNUCKLES)[:, None]
    points = np.vstack([np.zeros(3), fingers.reshape(-1, 3)]) - [0.76, 0.04, 0] + shake
    palm = state.palm
    if lens.is_head_on:
        # A webcam is about seven palms away.
        palm *= 7 / (7 + state.lift)
    else:
        points += state.lift * np.array([math.sin(lens.lean), -math.cos(lens.lean), 0])
    cos, sin = math.cos(lens.turn), math.sin(lens.turn)
    points = points @ np.array([[cos, sin, 0], [-sin, cos, 0], [0, 0, 1]])
    image = points * palm / [ASPECT, 1, ASPECT] + [*state.at, 0]
    return Hand.from_landmarks(image, points * 0.09, 1.0, ASPECT)


def reading_of(game, sign, confidence=0.97):
    legal = sign if sign in game.signs else NONE
    others = [other for other in (*game.signs, NONE) if other != legal]
    belief = {legal: confidence} | dict.fromkeys(others, (1 - confidence) / len(others))
    return Reading(NONE if game.calling else legal, round(sum(OUT[sign])), belief)


def _sight(game, script, t, lens, chance, shake):
    state = script(t)
    if state is None or state.lift > lens.ceiling or lens.gap[0] <= t < lens.gap[1]:
        return None
    # From 0 at rest to 1 at ten palms a second.
    haste = min(abs(state.lift - (script(t - 0.01) or state).lift) * 10, 1.0)
    if chance.random() < lens.loss * (0.1 + 0.9 * haste):
        return None
    hand = hand_in(state, lens, shake.normal(0, lens.noise * (1 + 2 * haste), (21, 3)))
    if chance.random() < lens.misreads * (0.1 + 0.9 * haste):
        return Sight(hand, reading_of(game, chance.choice([*game.signs, NONE]), 0.9))
    if 0.3 < state.made < 0.75 and OUT[state.sign] != OUT[state.before]:
        # Half-open fingers are read, and firmly, as some sign on the way.
        passing = "1" if game.calling else "well" if "well" in game.signs else NONE
        return Sight(hand, reading_of(game, passing, 0.9))
    return Sight(hand, reading_of(game, state.sign if state.made > 0.3 else state.before))


def _out(state):
    before, after = np.array(OUT[state.before]), np.array(OUT[state.sign])
    return before + state.made * (after - before)


def _eased(share):
    share = min(max(share, 0.0), 1.0)
    return share * share * (3 - 2 * share)
