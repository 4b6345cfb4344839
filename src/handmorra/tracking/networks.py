"""MediaPipe's two hand networks, with our weights in the detector. Nothing else calls MediaPipe.

HandLandmarker cannot be told where to look, and keeps its confidences to itself. So each network is
loaded alone through ImageEmbedder, which hands back any network's raw outputs.
"""

import io
import struct
import zipfile
from pathlib import Path
from typing import Any, Protocol

import numpy as np

from handmorra.devices.frame import Pixels
from handmorra.errors import HandmorraError, cause_of
from handmorra.hands.hand import LANDMARKS
from handmorra.resources import data_path
from handmorra.tracking.anchors import ANCHOR_NUMBERS, CENTRES, DETECTOR_SIZE, Proposal, decode
from handmorra.tracking.loading import load_mediapipe
from handmorra.tracking.regions import Detection
from handmorra.tracking.tflite import with_pooled_output, with_weights

# Google's networks as they come, and the detector's weights that we use unless a model is named.
SHIPPED_MODEL = "models/hand_landmarker.task"
PALM_NETWORK, PALM_WEIGHTS = "hand_detector.tflite", "models/palm_detector.npz"
LANDMARK_NETWORK = "hand_landmarks_detector.tflite"
# The published model is 8 MB. A file many times that is something else, and is not read.
MAX_MODEL_BYTES = 64 * 10**6
# The landmark network's input, in pixels a side, and the scale of its depths.
LOOK_SIZE = 224
DEPTH_SCALE = 0.4
# Sizes of the detector's outputs: each anchor's box, and its score.
PALM_OUTPUTS = [len(CENTRES) * ANCHOR_NUMBERS, len(CENTRES)]
# Sizes of the landmark network's: image landmarks, presence, handedness, world landmarks.
LANDMARK_OUTPUTS = [3 * LANDMARKS, 1, 1, 3 * LANDMARKS]
# Then come its pooled features. Those of a network with another number of them mean nothing to us.
FEATURES = 1152
# What reading a damaged zip, array file or flatbuffer raises, and MediaPipe for a graph it refuses.
DAMAGE = (
    zipfile.BadZipFile,
    struct.error,
    AttributeError,
    EOFError,
    LookupError,
    RuntimeError,
    TypeError,
    ValueError,
)


class Networks(Protocol):
    """Both take a square BGR picture, and answer in units of its side."""

    def detect(self, square: Pixels) -> list[Proposal]:
        """What may be hands, anywhere in a square of DETECTOR_SIZE, the likeliest first."""

    def landmarks(self, square: Pixels) -> Detection:
        """The hand that fills the middle of a square of LOOK_SIZE, if there is one."""

    def close(self) -> None: ...


class MediaPipeNetworks:
    def __init__(self, model: Path | None = None) -> None:
        """`model` is a hand_landmarker.task, run as it is. A bad one raises HandmorraError."""
        path = model or data_path(SHIPPED_MODEL)
        remedy = (
            "Give MediaPipe's full hand_landmarker.task, or leave --model out."
            if model
            else "Install handmorra again."
        )
        load_mediapipe()
        self._embedders: list[Any] = []
        try:
            palm, landmarks = read_networks(path)
            if model is None:
                with np.load(data_path(PALM_WEIGHTS), allow_pickle=False) as weights:
                    palm = with_weights(palm, weights)
            self._palm = self._load(palm, DETECTOR_SIZE, PALM_OUTPUTS)
            self._landmarks = self._load(with_pooled_output(landmarks), LOOK_SIZE, LANDMARK_OUTPUTS)
        except OSError as error:
            message = f"Cannot read the hand model {error.filename or path}: {cause_of(error)}."
            raise HandmorraError(f"{message} {remedy}") from None
        except DAMAGE:
            self.close()
            raise HandmorraError(f"{path} is not a hand model, or is damaged. {remedy}") from None

    def detect(self, square: Pixels) -> list[Proposal]:
        return decode(*_run(self._palm, square))

    def landmarks(self, square: Pixels) -> Detection:
        image, presence, right, world, *pooled = _run(self._landmarks, square)
        points = image.reshape(LANDMARKS, 3) / (LOOK_SIZE, LOOK_SIZE, LOOK_SIZE * DEPTH_SCALE)
        features = pooled[0].astype(np.float32) if pooled and pooled[0].size == FEATURES else None
        return Detection(
            points, world.reshape(LANDMARKS, 3), float(right[0]), float(presence[0]), features
        )

    def close(self) -> None:
        # Left to the garbage collector, MediaPipe's tasks can hang or raise at exit.
        while self._embedders:
            self._embedders.pop().close()

    def _load(self, tflite: bytes, size: int, outputs: list[int]) -> Any:
        from mediapipe.tasks.python import BaseOptions, vision

        # As bytes, because MediaPipe mangles Windows paths.
        options = vision.ImageEmbedderOptions(BaseOptions(model_asset_buffer=tflite))
        try:
            embedder = vision.ImageEmbedder.create_from_options(options)
        except OSError as error:  # The native library, or one that it needs, did not load.
            raise ImportError(str(error)) from error
        self._embedders.append(embedder)
        given = _run(embedder, np.zeros((size, size, 3), np.uint8))
        if [output.size for output in given[: len(outputs)]] != outputs:
            raise ValueError("the network has other outputs")
        return embedder


def read_networks(model: Path) -> tuple[bytes, bytes]:
    """The palm detector and the landmark network of a .task file."""
    with model.open("rb") as file:
        bundle = file.read(MAX_MODEL_BYTES)
    with zipfile.ZipFile(io.BytesIO(bundle)) as members:
        entries = [members.getinfo(name) for name in (PALM_NETWORK, LANDMARK_NETWORK)]
        # MediaPipe takes only stored members, so nothing here need inflate.
        if any(entry.compress_type != zipfile.ZIP_STORED for entry in entries):
            raise ValueError("the networks are compressed")
        # Reading checks each member's CRC.
        return members.read(entries[0]), members.read(entries[1])


def _run(embedder: Any, square: Pixels) -> list[Any]:
    import cv2
    import mediapipe

    # The conversion also makes the array contiguous: mediapipe.Image ignores strides.
    image = mediapipe.Image(mediapipe.ImageFormat.SRGB, cv2.cvtColor(square, cv2.COLOR_BGR2RGB))
    return [head.embedding for head in embedder.embed(image).embeddings]
