from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from handmorra.errors import HandmorraError
from handmorra.games import load_game
from handmorra.hands.calibrate.calibration import calibrate
from handmorra.hands.classify.fit import typical_landmarks, untaught_signs
from handmorra.hands.classify.reader import Reader, played
from handmorra.hands.hand import Hand
from handmorra.hands.reading import NONE
from tests.support.hands import posed

HORNS = "01001"


def game_of(*signs):
    return replace(load_game("rps"), shapes=signs, wins=())


LIZARD_SPOCK = game_of("rock", "paper", "scissors", "lizard", "Spock")


def parted(hand):
    """An open hand whose fingers are joined in two pairs."""
    spaces = np.array([hand.points, hand.world])
    for points in spaces:
        way = (points[12] - points[9] + points[16] - points[13]) / 2
        across = (points[5] - points[17]) * 0.3
        for root, side in ((5, 0.8), (9, 1), (13, -1), (17, -0.8)):
            length = np.linalg.norm(points[root + 3] - points[root]) / np.linalg.norm(way)
            points[root + 1 : root + 4] = points[root] + np.outer(
                (0.45, 0.75, 1), length * (way + side * across)
            )
    return Hand.from_landmarks(spaces[0] / (hand.aspect, 1, hand.aspect), spaces[1], 1, hand.aspect)


def shown(pose, count=5, first=0, **how):
    if pose == "Spock":
        return list(map(parted, shown("paper", count, first, **how)))
    return [posed(pose, yaw=80 * i / count - 40, seed=first + i, **how) for i in range(count)]


def read(game, fit, pose):
    """What at least nine in ten other views of the pose, by the other hand, are played as."""
    readings = map(Reader(game, fit).read, shown(pose, 20, 50, left=True, pitch=20))
    return {sign for sign, count in Counter(map(played, readings)).items() if count >= 18}


def test_new_signs_beside_usual_ones_are_read_though_only_they_were_taught():
    fit = calibrate(LIZARD_SPOCK, {"lizard": shown("tube"), "Spock": shown("Spock")}).fit
    poses = {"tube": "lizard", "Spock": "Spock", "stone": "rock", "flat": "paper", HORNS: NONE}
    for pose, sign in (poses | {"paper": "paper", "scissors": "scissors"}).items():
        assert read(LIZARD_SPOCK, fit, pose) == {sign}, pose
    assert read(load_game("well"), fit, "tube") == {"well"}


def test_a_sign_is_never_read_until_it_is_taught():
    fit = calibrate(LIZARD_SPOCK, {"Spock": shown("Spock")}).fit
    assert untaught_signs(LIZARD_SPOCK, None) == ("lizard", "Spock")
    assert untaught_signs(LIZARD_SPOCK, fit) == ("lizard",)
    assert Reader(LIZARD_SPOCK, fit).read(posed("tube")).belief["lizard"] == 0
    assert typical_landmarks(fit, "lizard") is None
    assert np.abs(typical_landmarks(fit, "Spock")).max() == 1


def test_fifteen_signs_of_which_none_is_usual_may_take_the_usual_poses():
    flags = "00000 11111 01100 01001 10001 01000 00001 10000 11000 01110 01111 00111 11001 00100"
    poses = {f"знак {number}": pose for number, pose in enumerate([*flags.split(), "well"])}
    game = game_of(*poses)
    fit = calibrate(game, {sign: shown(pose) for sign, pose in poses.items()}).fit
    assert {sign: read(game, fit, pose) for sign, pose in poses.items()} == {s: {s} for s in poses}


@pytest.mark.parametrize(
    ("poses", "names"),
    [
        ({"lizard": HORNS, "Spock": HORNS}, "lizard cannot be told from Spock"),
        ({"lizard": "stone"}, "lizard cannot be told from rock"),
        ({"Spock": "paper", "paper": "paper"}, "Spock cannot be told from paper"),
    ],
)
def test_a_new_sign_that_looks_like_another_is_refused(poses, names):
    samples = {sign: shown(pose, first=9 * i) for i, (sign, pose) in enumerate(poses.items())}
    with pytest.raises(HandmorraError, match=names):
        calibrate(LIZARD_SPOCK, samples)


def test_games_share_a_fit_whatever_they_call_its_signs():
    old = calibrate(LIZARD_SPOCK, {"Spock": shown("Spock"), "rock": shown("stone")}).fit
    fit = calibrate(load_game("well"), {"well": shown("well")}, old).fit
    assert set(fit.examples) == {"spock", "stone", "well"}
    assert read(game_of("SPOCK", "paper"), fit, "Spock") == {"SPOCK"}
