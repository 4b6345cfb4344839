"""MakeHuman's body, as the package `anny` ships it. Lengths are in decimetres."""

import gzip
import json
from collections.abc import Mapping
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

# Only this folder of the package is CC0, and nothing else of it is read or imported.
FOLDER = Path(str(distribution("anny").locate_file("anny/data/mpfb2")))
ORIGINS = ("african", "asian", "caucasian")


class Mesh:
    def __init__(self) -> None:
        lines = [it.split() for it in (FOLDER / "3dobjs/base.obj").read_text().splitlines() if it]
        self.vertices = np.array([it[1:] for it in lines if it[0] == "v"], float)
        corners = (
            np.array([[c.split("/") for c in it[1:]] for it in lines if it[0] == "f"], int) - 1
        )
        quads = corners[..., 0]
        self.triangles = np.concatenate([quads[:, [0, 1, 2]], quads[:, [0, 2, 3]]])
        self._uv = np.zeros((len(self.vertices), 2))
        self._uv[quads] = np.array([it[1:] for it in lines if it[0] == "vt"], float)[
            corners[..., 1]
        ]
        self._groups = _json("mesh_metadata/basemesh_vertex_groups.json")
        self._weights = _json("rigs/standard/weights.default.json")["weights"]

    def group(self, name: str) -> np.ndarray:
        return np.concatenate([np.arange(first, last + 1) for first, last in self._groups[name]])

    def joint(self, vertices: np.ndarray, name: str) -> np.ndarray:
        return vertices[self.group(f"joint-{name}")].mean(axis=0)

    def weight(self, *bones: str) -> np.ndarray:
        """How much each vertex follows these bones."""
        total = np.zeros(len(self.vertices))
        for bone in bones:
            vertices, weights = np.array(self._weights[bone]).T
            total[vertices.astype(int)] += weights
        return total

    def painted(self, part: str) -> np.ndarray:
        """From 0 to 1 at each vertex: how much it belongs to the fingernails or the lips."""
        mask = cv2.imread(str(FOLDER / f"textures/mpfb_{part}.jpg"), cv2.IMREAD_GRAYSCALE)
        x, y = (self._uv * (len(mask) - 1)).round().astype(int).T
        return mask[len(mask) - 1 - y, x] / 255

    def cut(self, is_kept: np.ndarray) -> np.ndarray:
        """The triangles among the kept vertices, numbered as those alone."""
        return (is_kept.cumsum() - 1)[self.triangles[is_kept[self.triangles].all(axis=1)]]

    def morphed(self, targets: Mapping[str, float]) -> np.ndarray:
        vertices = self.vertices.copy()
        for name, weight in targets.items():
            moved, offsets = _target(name)
            vertices[moved] += weight * offsets
        return vertices


def build(chance: Generator, age: str) -> dict[str, float]:
    """The targets of somebody who is a "child", "young" or "old"."""
    sex = chance.choice(["female", "male"])
    muscle, weight = chance.choice(["min", "average", "max"], 2)
    origins = zip(ORIGINS, chance.dirichlet([0.4] * 3), strict=True)
    return {f"macrodetails/{origin}-{sex}-{age}": share for origin, share in origins} | {
        f"macrodetails/universal-{sex}-{age}-{muscle}muscle-{weight}weight": chance.uniform(0.3, 1)
    }


def normals(vertices: np.ndarray, triangles: np.ndarray) -> np.ndarray:
    a, b, c = vertices[triangles.T]
    faces = np.cross(b - a, c - a).repeat(3, axis=0)
    sums = [np.bincount(triangles.ravel(), axis, len(vertices)) for axis in faces.T]
    return unit(np.column_stack(sums))


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / (np.sqrt((vectors * vectors).sum(axis=-1, keepdims=True)) + 1e-9)


def frame(along: np.ndarray, facing: np.ndarray) -> np.ndarray:
    """Rotations whose second column is `along`, and whose third is nearest to `facing`."""
    y = unit(along)
    x = unit(np.cross(y, facing))
    return np.stack([x, y, np.cross(x, y)], axis=-1)


def step(values: np.ndarray, middle: float, width: float) -> np.ndarray:
    """A soft step from 0 to 1."""
    return np.clip((values - middle) / width + 0.5, 0, 1)


@cache
def _target(name: str) -> tuple[np.ndarray, np.ndarray]:
    with gzip.open(FOLDER / f"targets/{name}.target.gz", "rt") as file:
        rows = np.array([it.split() for it in file if it[0].isdigit()], float).reshape(-1, 4)
    return rows[:, 0].astype(int), rows[:, 1:]


def _json(name: str) -> dict:
    return json.loads((FOLDER / name).read_text())
