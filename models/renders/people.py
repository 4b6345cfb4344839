"""Heads, shoulders and bare arms with no hand: what stands behind a hand, and passes for one."""

from collections.abc import Iterator

import cv2
import numpy as np
from numpy.random import Generator
from scipy.spatial.transform import Rotation

from models.renders import looks
from models.renders.mesh import FOLDER, Mesh, build, normals, step
from models.renders.studio import Model, Studio
from models.subjects import Subject

VIEWS_A_PERSON = 4
FEATURES = ("nose", "mouth", "chin", "cheek", "forehead")


def rendered_people(mesh: Mesh, studio: Studio, chance: Generator) -> Iterator[Subject]:
    """Without end. The source is "head" for a close view, and "person" from the waist up."""
    is_eye, is_kept = np.zeros((2, len(mesh.vertices)), bool)
    is_eye[[*mesh.group("helper-l-eye"), *mesh.group("helper-r-eye")]] = True
    is_kept[mesh.group("body")] = True
    is_kept &= (mesh.vertices[:, 1] > -1) & (np.abs(mesh.vertices[:, 0]) < 4)
    is_kept |= is_eye
    triangles, lips = mesh.cut(is_kept), mesh.painted("lips")[is_kept]
    base = mesh.vertices[is_kept]
    features = sorted(
        f"{part}/{it.name.removesuffix('.target.gz')}"
        for part in FEATURES
        for it in (FOLDER / "targets" / part).glob("*.gz")
    )
    while True:
        targets = build(chance, chance.choice(["young", "old"]))
        body = mesh.morphed(targets | {it: chance.random() for it in chance.choice(features, 12)})
        vertices, eyes = body[is_kept], mesh.joint(body, "l-eye") * (0, 1, 0.5)
        colours, thickness, is_cloth = _dressed(base, lips, is_eye[is_kept], chance)
        vertices = vertices + thickness[:, None] * normals(vertices, triangles)
        traits = np.column_stack([0 * lips, 0 * lips, is_cloth, 0 * lips + 1])
        # The eyes lie in shade.
        sockets = np.linalg.norm(np.abs(base) - (0.31, 7.3, 1.35), axis=1)
        exposure = 0.5 + 0.5 * step(sockets, 0.2, 0.25)
        for _ in range(VIEWS_A_PERSON):
            is_close = chance.random() < 0.5
            radius, below = (1.9, 0.3) if is_close else (4.2, 2.4)
            angles = (chance.normal(0, 45 if is_close else 28), chance.normal(180, 13))
            turn = Rotation.from_euler("yx", angles, degrees=True).as_matrix()
            middle = np.array([0, 0, radius * chance.uniform(2.2, 4)])
            placed = (vertices - eyes + (0, below, 0)) @ turn.T + middle
            model = Model(placed, triangles, colours, exposure, base / 3, traits)
            picture, parts = studio.shoot(model, middle, radius, looks.finish(chance), chance)
            mask = cv2.GaussianBlur(parts * 255, (3, 3), 0.7)
            yield Subject.of(picture, mask, "head" if is_close else "person")


def _dressed(
    base: np.ndarray, lips: np.ndarray, is_eye: np.ndarray, chance: Generator
) -> tuple[np.ndarray, ...]:
    """Each vertex's colour, the thickness of what covers it, and whether that is cloth or hair."""
    across, up, ahead = np.abs(base[:, 0]), base[:, 1], base[:, 2]
    tone = looks.skin(chance)[0]
    hair = chance.random() ** 3 * np.array([0.12, 0.22, 0.35]) + 0.008
    colours = looks.mixed(tone, tone * (0.6, 0.5, 0.8), lips)
    on_face = ahead > 1
    brows = on_face * (np.abs(up - 7.52 + 0.5 * (across - 0.35) ** 2) < chance.uniform(0.03, 0.07))
    lashes = on_face * (np.hypot((across - 0.31) / 2.4, up - 7.29) < 0.065)
    beard = step(-up - 0.25 * ahead, -7.15, 0.3) * (up > 5.95) * (ahead > 0.35) * (1 - lips)
    hairy = (brows * (across > 0.1) * (across < 0.58)) + 0.7 * lashes
    hairy += beard * chance.random() * (chance.random() < 0.4)
    if chance.random() < 0.25:  # Spectacles.
        hairy += on_face * (np.abs(np.hypot((across - 0.33) / 1.3, up - 7.27) - 0.2) < 0.03)
    line = up - 0.85 * ahead + chance.uniform(0, 0.5) * across
    scalp = step(line, chance.uniform(6.55, 7.0), 0.2) * (up > 6.3) * (chance.random() < 0.88)
    colours = looks.mixed(colours, hair, np.minimum(hairy + scalp, 1))
    colours[is_eye] = 0.45
    colours[is_eye & (np.hypot(across - 0.31, up - 7.28) < 0.075)] = 0.015
    sleeves = chance.choice([1.3, 2.3, 5])
    shirt = (up + 0.5 * ahead - 0.3 * across < chance.uniform(5.3, 5.8)) & (across < sleeves)
    colours[shirt] = looks.cloth(chance)
    curls = chance.uniform(0.6, 1.2, len(base)) * chance.uniform(0.02, 0.35)
    return colours, scalp * curls + 0.06 * shirt, shirt | (scalp > 0.5)
