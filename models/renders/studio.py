"""A perspective camera and random lights, drawn by OpenGL with no screen.

The camera is at the origin and looks along z. As in a picture, x is to the right and y is down.
"""

from dataclasses import dataclass
from pathlib import Path

import cv2
import moderngl
import numpy as np
from numpy.random import Generator

from models.renders.mesh import frame, normals, unit

SIZE = 256
SHADOW_SIZE = 192
# Lengths before and behind the subject, in its own radii, that are drawn.
DEPTH = 6


@dataclass(frozen=True)
class Model:
    """What is drawn. All but `triangles` have a row for each vertex."""

    vertices: np.ndarray
    triangles: np.ndarray
    # Linear blue, green and red.
    colours: np.ndarray
    # The share of the room's light that reaches it.
    exposure: np.ndarray
    # Its place at rest, by which patterns stay on the skin.
    rest: np.ndarray
    # How far along its finger it is, in bones; whether on the palm's side; whether cloth; its part.
    traits: np.ndarray


class Studio:
    def __init__(self) -> None:
        gl = self._gl = moderngl.create_standalone_context(backend="egl")
        gl.enable(moderngl.DEPTH_TEST)
        folder = Path(__file__).parent
        self._program = gl.program(
            *((folder / f"skin.{it}").read_text() for it in ("vert", "frag"))
        )
        self._caster = gl.program(
            "#version 330\nuniform mat4 lamp; in vec3 place;"
            "void main() { gl_Position = lamp * vec4(place, 1); }",
            "#version 330\nvoid main() {}",
        )
        shadow = gl.depth_texture((SHADOW_SIZE, SHADOW_SIZE))
        shadow.use(0)
        noise = np.random.default_rng(0).integers(256, size=(64, 64, 4), dtype=np.uint8)
        gl.texture((64, 64), 4, noise.tobytes()).use(1)
        self._program["noise"] = 1
        self._shadow = gl.framebuffer(depth_attachment=shadow)
        self._film = gl.simple_framebuffer((SIZE, SIZE))

    def shoot(
        self, model: Model, middle: np.ndarray, radius: float, look: dict, chance: Generator
    ) -> tuple[np.ndarray, np.ndarray]:
        """The picture of what lies within `radius` of `middle`, and the part that each pixel shows.

        `middle` is on the camera's axis. `look` holds values for the shader.
        """
        gl = self._gl
        columns = (model.vertices, normals(model.vertices, model.triangles), model.colours)
        rows = np.column_stack([*columns, model.exposure, model.rest, model.traits])
        buffer, index = gl.buffer(rows.astype("f4")), gl.buffer(model.triangles.astype("i4"))
        lights = _lights(chance)
        towards = frame(lights["key"], np.array([0.1, 0.2, 1]))[:, [0, 2, 1]].T
        lamp = np.eye(4)
        lamp[:3, :3] = towards / (radius * np.array([[1.1], [1.1], [-DEPTH]]))
        lamp[:3, 3] = -lamp[:3, :3] @ middle
        near, far, zoom = 0.3, middle[2] + DEPTH * radius, middle[2] / radius
        lens = np.diag([zoom, zoom, (far + near) / (far - near), 0])
        lens[2, 3], lens[3, 2] = -2 * far * near / (far - near), 1
        for name, value in {**lights, **look, "lamp": lamp.T, "lens": lens.T}.items():
            self._program[name].write(np.array(value, "f4", order="C"))
        self._caster["lamp"].write(np.array(lamp.T, "f4", order="C"))
        names = ("place", "normal", "colour", "exposure", "rest", "traits")
        for target, program, layout in (
            (self._shadow, self._caster, ("3f 56x", "place")),
            (self._film, self._program, ("3f 3f 3f 1f 3f 4f", *names)),
        ):
            target.use()
            target.clear()
            array = gl.vertex_array(program, [(buffer, *layout)], index)
            array.render()
            array.release()
        buffer.release()
        index.release()
        film = np.frombuffer(self._film.read(components=4), np.uint8).reshape(SIZE, SIZE, 4)
        picture, parts = cv2.cvtColor(film, cv2.COLOR_BGRA2BGR), film[..., 3].copy()
        # The rim takes the subject's colour, or a soft mask would draw a dark line around it.
        return cv2.copyTo(picture, parts, cv2.dilate(picture, np.ones((5, 5)))), parts


def projected(points: np.ndarray, middle: np.ndarray, radius: float) -> np.ndarray:
    """Where `shoot` shows these points, in pixels on all three axes."""
    flat = points[:, :2] / points[:, 2:] * middle[2] / radius + 1
    return np.column_stack([flat, (points[:, 2] - points[0, 2]) / radius]) * SIZE / 2


def _lights(chance: Generator) -> dict[str, np.ndarray]:
    """A lamp that casts shadows, a second one, and the room. A fifth of the lamps are behind."""
    is_behind = chance.random() < 0.2
    key = unit(chance.normal((0, -0.6, 0.9 if is_behind else -0.7), 0.6))
    strengths = chance.dirichlet([2.5, 1, 2]) * chance.uniform(1.2, 2.4)
    tints = np.exp(chance.normal(0, chance.choice([0.03, 0.1, 0.25], p=[0.5, 0.35, 0.15]), (3, 3)))
    return {
        "key": key,
        "fill": unit(chance.normal((0, 0, -0.6), 0.7)),
        "lights": strengths[:, None] * tints,
        "softness": np.array(chance.uniform(0.004, 0.025)),
    }
