"""MediaPipe's two hand networks. Nothing else calls MediaPipe.

HandLandmarker searches a picture: its palm detector, then its landmark network. It cannot be told
where to look, and keeps its confidence to itself. So the landmark network is also loaded alone,
through ImageEmbedder, which hands back any network's raw outputs.
"""

import io
import zipfile
from contextlib import nullcontext
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import numpy as np

from handmorra.devices.frame import Pixels
from handmorra.devices.native_log import hushed
from handmorra.errors import HandmorraError, cause_of
from handmorra.hands.hand import LANDMARKS
from handmorra.resources import data_path
from handmorra.tracking.loading import load_mediapipe
from handmorra.tracking.regions import Detection
from handmorra.tracking.tflite import with_pooled_output

SHIPPED_MODEL = "models/hand_landmarker.task"
PALM_NETWORK = "hand_detector.tflite"
LANDMARK_NETWORK = "hand_landmarks_detector.tflite"
# The published model is 8 MB. A file many times that is something else, and is not read.
MAX_MODEL_BYTES = 64 * 10**6
# The landmark network's input, in pixels a side, and the scale of its depths.
LOOK_SIZE = 224
DEPTH_SCALE = 0.4
# Sizes of its outputs: image landmarks, presence, handedness, world landmarks.
OUTPUT_SIZES = [3 * LANDMARKS, 1, 1, 3 * LANDMARKS]
# Then come its pooled features. Those of a network with another number of them mean nothing to us.
FEATURES = 1152


class DetectorThresholds(NamedTuple):
    """How many leads a search passes on, and the least scores of their palms and landmarks."""

    most: int
    least_palm: float
    least_presence: float


class Networks(Protocol):
    """Both take a square BGR picture, and give landmarks in units of its side."""

    def detect(self, square: Pixels, thresholds: DetectorThresholds) -> list[Detection]:
        """What may be hands, anywhere in the square. Their presence is not known, and is 0."""

    def landmarks(self, square: Pixels) -> Detection:
        """The hand that fills the middle of a square of LOOK_SIZE, if there is one."""

    def close(self) -> None: ...


class MediaPipeNetworks:
    def __init__(self, model: Path | None = None) -> None:
        self._path = model or data_path(SHIPPED_MODEL)
        self._remedy = (
            "Give MediaPipe's full hand_landmarker.task, or leave --model out."
            if model
            else "Install handmorra again."
        )
        self._bundle, landmark_network = self._read_model()
        self._landmarkers: dict[DetectorThresholds, Any] = {}
        self._has_found = False
        load_mediapipe()
        with hushed():
            from mediapipe.tasks.python import BaseOptions, vision

            try:
                options = BaseOptions(model_asset_buffer=with_pooled_output(landmark_network))
            except ValueError:
                raise self._refusal() from None
            self._embedder = self._create(
                vision.ImageEmbedder, vision.ImageEmbedderOptions(options)
            )
            # The networks are built on other threads, which have logged once a result is back.
            outputs = self._outputs(np.zeros((LOOK_SIZE, LOOK_SIZE, 3), np.uint8))
        if [output.size for output in outputs[:4]] != OUTPUT_SIZES:
            self.close()
            raise self._refusal()

    def detect(self, square: Pixels, thresholds: DetectorThresholds) -> list[Detection]:
        # MediaPipe logs as a landmarker starts, and once more at the first hand it ever finds.
        with nullcontext() if self._has_found and thresholds in self._landmarkers else hushed():
            if thresholds not in self._landmarkers:
                self._landmarkers[thresholds] = self._landmarker(thresholds)
            result = self._landmarkers[thresholds].detect(_image(square))
        self._has_found |= bool(result.hand_landmarks)
        return [
            Detection(_points(image), _points(world), _rightness(sides[0]), 0.0)
            for image, world, sides in zip(
                result.hand_landmarks, result.hand_world_landmarks, result.handedness, strict=True
            )
        ]

    def landmarks(self, square: Pixels) -> Detection:
        image, presence, right, world, *pooled = self._outputs(square)
        points = image.reshape(LANDMARKS, 3) / (LOOK_SIZE, LOOK_SIZE, LOOK_SIZE * DEPTH_SCALE)
        features = pooled[0].astype(np.float32) if pooled and pooled[0].size == FEATURES else None
        return Detection(
            points, world.reshape(LANDMARKS, 3), float(right[0]), float(presence[0]), features
        )

    def close(self) -> None:
        # Left to the garbage collector, MediaPipe's tasks can hang or raise at exit.
        for task in (self._embedder, *self._landmarkers.values()):
            task.close()

    def _outputs(self, square: Pixels) -> list[Any]:
        return [head.embedding for head in self._embedder.embed(_image(square)).embeddings]

    def _landmarker(self, thresholds: DetectorThresholds) -> Any:
        from mediapipe.tasks.python import BaseOptions, vision

        options = vision.HandLandmarkerOptions(
            # As bytes, because MediaPipe mangles Windows paths.
            BaseOptions(model_asset_buffer=self._bundle),
            num_hands=thresholds.most,
            min_hand_detection_confidence=thresholds.least_palm,
            min_hand_presence_confidence=thresholds.least_presence,
        )
        return self._create(vision.HandLandmarker, options)

    def _create(self, task: Any, options: Any) -> Any:
        try:
            return task.create_from_options(options)
        except (ValueError, RuntimeError, NotImplementedError):
            raise self._refusal() from None
        except OSError as error:  # The native library, or one that it needs, did not load.
            raise ImportError(str(error)) from error

    def _read_model(self) -> tuple[bytes, bytes]:
        try:
            with self._path.open("rb") as file:
                bundle = file.read(MAX_MODEL_BYTES)
        except OSError as error:
            message = f"Cannot read the hand model {self._path}: {cause_of(error)}. {self._remedy}"
            raise HandmorraError(message) from None
        try:
            with zipfile.ZipFile(io.BytesIO(bundle)) as members:
                # MediaPipe takes only stored members, so nothing here can inflate.
                entries = [members.getinfo(name) for name in (PALM_NETWORK, LANDMARK_NETWORK)]
                if any(entry.compress_type != zipfile.ZIP_STORED for entry in entries):
                    raise self._refusal()
                # Reading checks each member's CRC.
                _, landmark_network = (members.read(entry) for entry in entries)
        except (zipfile.BadZipFile, KeyError, ValueError, RuntimeError, EOFError):
            raise self._refusal() from None
        return bundle, landmark_network

    def _refusal(self) -> HandmorraError:
        return HandmorraError(f"{self._path} is not a hand model, or is damaged. {self._remedy}")


def _image(square: Pixels) -> Any:
    import cv2
    import mediapipe

    # The conversion also makes the array contiguous: mediapipe.Image ignores strides.
    return mediapipe.Image(mediapipe.ImageFormat.SRGB, cv2.cvtColor(square, cv2.COLOR_BGR2RGB))


def _points(landmarks: Any) -> Any:
    return np.array([(point.x, point.y, point.z) for point in landmarks])


def _rightness(side: Any) -> float:
    return float(side.score if side.category_name == "Right" else 1 - side.score)
