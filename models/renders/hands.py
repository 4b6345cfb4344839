"""Hands making signs, seen mostly as a webcam sees a player who faces it."""

from collections.abc import Iterator

import cv2
import numpy as np
from numpy.random import Generator
from scipy.spatial.transform import Rotation

from models.renders import looks
from models.renders.arm import FINGER_RADIUS, ROOTS, Arm, X, Y, Z
from models.renders.mesh import Mesh, normals, step, unit
from models.renders.signs import SIGNS, Sign, any_sign, form
from models.renders.studio import SIZE, Model, Studio, projected
from models.subjects import Subject

POSES_AN_ARM, VIEWS_A_POSE = 24, 4
# Shares of the views: thrown at the camera, held up to it, and from anywhere.
VIEWS = {"thrown": 0.55, "shown": 0.2, "any": 0.25}
# Degrees about the forearm in a throw, and how often each is used: palm down, thumb up, palm up.
ROLLS = (0, 90, 180)
ROLL_SHARES = {"tube": (0.15, 0.8, 0.05), "ring": (0.3, 0.6, 0.1), "scissors": (0.3, 0.5, 0.2)}
USUAL_ROLL_SHARES = (0.42, 0.33, 0.25)
# Decimetres around the hand's middle that a picture shows.
RADIUS = 1.6
# The share of the picture that a finger must cover to be seen: about its nail's worth and more.
SEEN = 0.0011
# A finger that shows less than this share of another is taken for a part of that one.
COVERED = 0.25
# The cosine from the line of sight to a well's axis from which its hole shows: from the thumb's
# side, and from the little finger's.
HOLE_SHOWS, HOLE_SHOWS_FROM_BELOW = 0.15, 0.7
# Parts in a picture: the five fingers' outer bones, and all else.
REST = 6


def rendered_hands(
    mesh: Mesh,
    studio: Studio,
    chance: Generator,
    views: dict[str, float] = VIEWS,
    signs: tuple[Sign, ...] = SIGNS,
) -> Iterator[Subject]:
    """Without end. Each has the kind of its view as its source."""
    while True:
        arm = Arm(mesh, chance)
        traits = _traits(arm)
        for _ in range(POSES_AN_ARM):
            sign = any_sign(signs, chance)
            if pose := next(filter(None, (form(sign, arm, chance) for _ in range(8))), None):
                rest, colours, is_cloth = _dressed(arm, traits[:, 1], chance)
                vertices, joints = arm.posed(pose, rest, chance.uniform(-70, 70))
                traits[:, 2] = is_cloth
                exposure = _exposure(vertices, normals(vertices, arm.triangles), joints)
                for view in chance.choice(list(views), VIEWS_A_POSE, p=list(views.values())):
                    turn = _view(view, sign, chance)
                    middle = Z * np.exp(chance.uniform(np.log(2.4), np.log(10)))
                    shift = middle - turn @ (joints.min(axis=0) + joints.max(axis=0)) / 2
                    placed = vertices @ turn.T + shift
                    model = Model(placed, arm.triangles, colours, exposure, arm.rest, traits)
                    look = looks.finish(chance, is_inked=chance.random() < 0.05)
                    picture, parts = studio.shoot(model, middle, RADIUS, look, chance)
                    if labels := _told(sign, parts, joints @ turn.T):
                        points = projected(joints @ turn.T + shift, middle, RADIUS)
                        mask = cv2.GaussianBlur(np.sign(parts) * 255, (3, 3), 0.7)
                        yield Subject.of(picture, mask, str(view), points, *labels)


def _view(kind: str, sign: Sign, chance: Generator) -> np.ndarray:
    """The rotation from the hand's axes to the camera's."""
    if kind == "any":
        return Rotation.random(rng=chance).as_matrix()
    if kind == "shown":
        roll = chance.normal(180 * (chance.random() < 0.3), 35)
        pitch, yaw, above = chance.normal(70, 22), chance.normal(0, 25), 0
    else:
        shares = ROLL_SHARES.get(sign.pose, USUAL_ROLL_SHARES)
        roll = chance.choice(ROLLS, p=shares) + chance.normal(0, 17)
        pitch, yaw = chance.normal(8, 15), chance.normal(0, 42)
        above = chance.uniform(5, 40) if chance.random() < 0.8 else chance.uniform(-25, 5)
    # Palm down with the fingers at the lens, and from there as said.
    turn = Rotation.from_euler("yxy", (roll, -90 - pitch, yaw), degrees=True)
    return (Rotation.from_euler("x", above, degrees=True) * turn).as_matrix()


def _told(sign: Sign, parts: np.ndarray, joints: np.ndarray) -> tuple | None:
    """The poses, count and fingers that a person could tell from this view, if any."""
    areas, out = np.bincount(parts.ravel(), minlength=REST)[1:REST] / SIZE**2, np.array(sign.out)
    is_seen = areas > SEEN
    is_hidden = out & ~is_seen
    is_hidden[1:] |= out[1:] & (areas[1:] < COVERED * (areas * out)[1:].max())
    if sign.thumb in ("ring", "apart"):
        rim = joints[[2, 3, 4, 8, 7, 6, 5]]
        axis = unit(np.cross(rim, np.roll(rim, 1, axis=0)).sum(axis=0))
        facing = -axis[2] * np.sign(axis @ (joints[5] - joints[17]))
        is_open = facing > HOLE_SHOWS or facing < -HOLE_SHOWS_FROM_BELOW
        if is_open and is_seen[:2].all():
            return (sign.pose,), None, None
        # With its ring edge-on, an OK sign may be three fingers, but it is no paper.
        is_edge_on = sign.pose == "ring" and is_seen[:2].any() and is_seen[2:].all()
        return (("ring", "other"), None, None) if is_edge_on else None
    if sign.fingers.startswith("r") and not is_seen[:2].all():
        return None  # Only the gap between these two tells a relaxed hand from a well.
    if not sign.is_count:
        return (sign.pose,), None, None
    if sign.pose in ("paper", "four") and not is_seen[0]:
        return ("paper", "four"), None, None
    if not is_hidden.any():
        return (sign.pose,), sum(sign.out), sign.out
    # Edge-on, a rival still takes a flat hand for paper, and one blade over the other for scissors.
    if sign.pose == "paper" or (sign.pose == "scissors" and is_seen[1:3].any()):
        return (sign.pose,), None, None
    return None


def _traits(arm: Arm) -> np.ndarray:
    """As the studio wants them, with no cloth."""
    bones = arm.joints[ROOTS + 1] - arm.joints[ROOTS]
    within = ((arm.rest[:, None] - arm.joints[ROOTS]) * bones).sum(axis=2) / arm.lengths**2
    along = (arm.weights[:, :15] * (within + np.arange(15) % 3)).sum(axis=1)
    thumb = arm.weights[:, 1:3].sum(axis=1)
    pads = unit(Z + thumb[:, None] * -1.5 * X)
    palm = step((arm.normals * pads).sum(axis=1), 0.05, 0.7) * step(arm.rest[:, 1], -0.15, 0.4)
    outer = arm.weights[:, :15].reshape(-1, 5, 3)[..., 1:].sum(axis=2)
    parts = np.where(outer.max(axis=1) > 0.5, outer.argmax(axis=1) + 1, REST)
    return np.column_stack([along, palm, 0 * palm, parts])


def _dressed(arm: Arm, palm: np.ndarray, chance: Generator) -> tuple[np.ndarray, ...]:
    """The vertices at rest, their colours, and which are cloth: sleeves, straps and gloves."""
    back, inner = looks.skin(chance)
    nails = looks.cloth(chance) if chance.random() < 0.1 else 0.7 * inner + (0.1, 0.09, 0.14)
    colours = looks.mixed(looks.mixed(back, inner, palm), nails, arm.nails)
    thickness = np.full(len(palm), chance.uniform(-0.004, 0.012))
    if chance.random() < 0.03:
        colours[:], thickness = looks.cloth(chance), thickness + 0.01
    up_arm = arm.rest @ unit(arm.elbow)
    # Where the sleeve begins: over the palm, at the wrist, or pushed up.
    cuff = chance.choice([-0.5, -0.05, 0.3, 1, 2.5], p=[0.08, 0.2, 0.17, 0.15, 0.4])
    is_cloth = (up_arm > cuff + chance.normal(0, 0.1)) & (arm.weights[:, 1:15].sum(axis=1) < 0.3)
    colours[is_cloth] = looks.cloth(chance)
    thickness += is_cloth * chance.uniform(0.02, 0.1 + 0.04 * up_arm.clip(0, 2))
    if chance.random() < 0.15:
        strap = ~is_cloth & (np.abs(up_arm - 0.25) < chance.uniform(0.06, 0.16))
        colours[strap], thickness[strap] = looks.cloth(chance), 0.035
    return arm.rest + thickness[:, None] * arm.normals, colours, is_cloth


def _exposure(vertices: np.ndarray, facing: np.ndarray, joints: np.ndarray) -> np.ndarray:
    """Ambient occlusion, with the hand as a few dozen spheres."""
    middles = (joints[ROOTS] + joints[ROOTS + 1]) / 2
    palm = np.concatenate([joints[5::4] * share + 0.1 * Y for share in (0.25, 0.55)])
    spheres = np.concatenate([joints[ROOTS], middles, palm]).astype(np.float32)
    radii = np.repeat([FINGER_RADIUS, 1.5 * FINGER_RADIUS], [2 * len(ROOTS), len(palm)])
    squares = (
        (vertices**2).sum(axis=1)[:, None] + (spheres**2).sum(axis=1) - 2 * vertices @ spheres.T
    )
    squares = np.maximum(squares, radii**2)
    towards = facing @ spheres.T - (facing * vertices).sum(axis=1)[:, None]
    hidden = (towards.clip(0) * radii**2 / (squares * np.sqrt(squares))).sum(axis=1)
    return np.exp(-1.3 * hidden)
