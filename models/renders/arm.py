"""One person's arm and hand, which can be posed by linear blend skinning.

The wrist is the origin. The fingers point along y, the palm faces z, and the thumb lies towards x.
Joints are numbered as MediaPipe's landmarks, and angles are in degrees.
"""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from scipy.spatial.transform import Rotation

from models.renders.mesh import Mesh, build, frame, normals, step, unit

X, Y, Z = np.eye(3)
# The joint at which each bone of the thumb and the fingers begins.
ROOTS = np.array([joint for joint in range(1, 21) if joint % 4])
# Decimetres from the wrist to the middle knuckle. Every hand is scaled to it.
PALM = 0.95
# The rig bends its fingers at the web. A real knuckle lies this much of the first bone further in.
KNUCKLE_BACK = 0.5
FINGER_RADIUS = 0.085
# Each thumb is tried in this many poses, of which the best for a sign is taken.
THUMB_POSES = 8000
# The thumb's limits: away from the fingers, out of the palm's plane, and bent at its two joints.
THUMB_LIMITS = np.array([(-8, 62), (0, 55), (-15, 60), (-25, 80)])


@dataclass(frozen=True)
class Pose:
    # Index to little finger: its spread towards the thumb, and the bends of its three joints.
    fingers: np.ndarray
    # One of the arm's thumb poses.
    thumb: int
    # The hand against the forearm: bent towards the palm, and towards the thumb.
    wrist: tuple[float, float]


class Arm:
    def __init__(self, mesh: Mesh, chance: Generator) -> None:
        targets = build(chance, chance.choice(["child", "young", "old"], p=[0.2, 0.6, 0.2]))
        for part, middle in (("diameter", 0.3), ("length", 0.1), ("distance", 0)):
            amount = chance.normal(middle, 0.4)
            targets[f"hands/l-hand-fingers-{part}-{'incr' if amount > 0 else 'decr'}"] = abs(amount)
        body = mesh.morphed(targets)
        names = ["hand", *(f"finger-{f}-{j}" for f in range(1, 6) for j in range(1, 5))]
        joints = np.array([mesh.joint(body, f"l-{name}") for name in (*names, "elbow")])
        shift = KNUCKLE_BACK * (joints[6:21:4] - joints[5:21:4])
        joints[5:21:4] -= shift
        wrist, up = joints[0], joints[9] - joints[0]
        axes = frame(up, np.cross(up, joints[5] - joints[17]))
        # The body's left hand is mirrored, so that the axes are as they are said to be.
        axes *= PALM / np.linalg.norm(up) * np.array([-1, 1, 1])

        bones = [f"finger{f}-{j}.L" for f in range(1, 6) for j in range(1, 4)]
        palm = ["wrist.L", *(f"metacarpal{it}.L" for it in range(1, 5))]
        limbs = (palm, ["lowerarm01.L", "lowerarm02.L"], ["upperarm01.L", "upperarm02.L"])
        weights = np.array([*map(mesh.weight, bones), *(mesh.weight(*it) for it in limbs)]).T
        is_kept = weights.sum(axis=1) > 0.6
        is_kept[len(mesh.group("body")) :] = False
        self.triangles = mesh.cut(is_kept)[:, ::-1].copy()
        self.rest = (body[is_kept] - wrist) @ axes
        *self.joints, self.elbow = (joints - wrist) @ axes
        self.joints = np.array(self.joints)
        self.normals = normals(self.rest, self.triangles)
        self.nails = mesh.painted("fingernails")[is_kept]
        # Vertices by bones: the thumb's and fingers' 15, the palm, the forearm and the upper arm.
        self.weights = weights[is_kept] / weights[is_kept].sum(axis=1, keepdims=True)
        self._move_knuckles()
        self._rest_frames = self._frames_at_rest()
        self.lengths = np.linalg.norm(self.joints[ROOTS + 1] - self.joints[ROOTS], axis=1)
        self.thumb_angles = chance.uniform(*THUMB_LIMITS.T, (THUMB_POSES, 4))
        self._thumb_frames = _thumb_frames(self.thumb_angles, chance)
        # Poses by the thumb's three outer joints.
        bones = self._thumb_frames[..., 1] * self.lengths[:3, None]
        self.thumbs = self.joints[1] + bones.cumsum(axis=1)

    def finger_joints(self, fingers: np.ndarray) -> np.ndarray:
        """Four fingers by four joints."""
        bones = _finger_frames(fingers)[..., 1] * self.lengths[3:].reshape(4, 3, 1)
        return np.concatenate([self.joints[5::4, None], bones], axis=1).cumsum(axis=1)

    def posed(self, pose: Pose, rest: np.ndarray, twist: float) -> tuple[np.ndarray, np.ndarray]:
        """The vertices `rest` and the joints in a pose. `twist` turns the upper arm."""
        thumb = [self.joints[0], self.joints[1], *self.thumbs[pose.thumb]]
        joints = np.vstack([thumb, *self.finger_joints(pose.fingers)])
        frames = np.concatenate([self._thumb_frames[pose.thumb], *_finger_frames(pose.fingers)])
        turns = frames @ self._rest_frames.swapaxes(1, 2)
        shifts = joints[ROOTS] - np.einsum("bij,bj->bi", turns, self.joints[ROOTS])
        straight = Rotation.align_vectors([-Y], [unit(self.elbow)])[0]
        forearm = (
            Rotation.from_euler("xz", [-pose.wrist[0], pose.wrist[1]], degrees=True) * straight
        )
        upper = forearm * Rotation.from_rotvec(twist * unit(self.elbow), degrees=True)
        turns = np.concatenate([turns, [np.eye(3), forearm.as_matrix(), upper.as_matrix()]])
        moves = np.concatenate([turns, np.vstack([shifts, np.zeros((3, 3))])[..., None]], axis=2)
        blend = (self.weights @ moves.reshape(-1, 12)).reshape(-1, 3, 4)
        return np.einsum("vij,vj->vi", blend[..., :3], rest) + blend[..., 3], joints

    def _move_knuckles(self) -> None:
        """Let the skin of the palm that lies beyond a knuckle follow that finger."""
        knuckles = self.joints[5::4]
        nearest = np.exp(-((self.rest[:, :1] - knuckles[:, 0]) ** 2) / 0.012) + 1e-9
        nearest /= nearest.sum(axis=1, keepdims=True)
        beyond = step(self.rest[:, 1:2] - knuckles[:, 1], 0.02, 0.2)
        moved = self.weights[:, 15:16] * nearest * beyond
        self.weights[:, 3:15:3] += moved
        self.weights[:, 15] -= moved.sum(axis=1)

    def _frames_at_rest(self) -> np.ndarray:
        """Each bone bends away from its finger's nail."""
        along = self.joints[ROOTS + 1] - self.joints[ROOTS]
        nails = (self.nails[:, None] * self.weights[:, 2:15:3]).T @ self.normals
        hinges = np.cross(along[2::3], -nails).repeat(3, axis=0)
        hinges[3:] = unit(hinges[3:]) + X
        return frame(along, np.cross(hinges, along))


def _finger_frames(fingers: np.ndarray) -> np.ndarray:
    """Four fingers by three bones. A spread fades as the knuckle bends."""
    bends = fingers[:, 1:].cumsum(axis=1)
    spreads = np.broadcast_to(-fingers[:, :1], bends.shape)
    angles = np.stack([bends, spreads], axis=2).reshape(-1, 2)
    return Rotation.from_euler("xz", angles, degrees=True).as_matrix().reshape(4, 3, 3, 3)


def _thumb_frames(angles: np.ndarray, chance: Generator) -> np.ndarray:
    """Poses by three bones. As a thumb leaves the palm's plane, its pad turns to the fingers."""
    away, out, *bends = np.radians(angles).T
    along = np.column_stack([np.sin(away) * np.cos(out), np.cos(away) * np.cos(out), np.sin(out)])
    turn = np.radians(45 + chance.normal(0, 12, len(out))) - 1.2 * out
    base = frame(along, np.column_stack([-np.cos(turn), 0 * turn, np.sin(turn)]))
    bent = np.column_stack([0 * out, bends[0], bends[0] + bends[1]]).reshape(-1, 1)
    return base[:, None] @ Rotation.from_rotvec(bent * X).as_matrix().reshape(-1, 3, 3, 3)
