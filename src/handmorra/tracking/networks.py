"""The palm detector, the landmark network and the sign network. Nothing else calls MediaPipe.

HandLandmarker cannot be told where to look, and keeps its confidences to itself. So each network is
loaded alone through ImageEmbedder, which hands back any network's raw outputs.
"""

import io
import math
import struct
import sys
import zipfile
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from handmorra.devices.frame import Pixels, load_opencv
from handmorra.devices.libraries import refuse_later_mediapipe
from handmorra.errors import HandmorraError, cause_of
from handmorra.hands.classify.weights import load_arrays
from handmorra.hands.hand import LANDMARKS, Points
from handmorra.resources import data_path
from handmorra.tracking.regions import Detection, Region

# Places in their flatbuffer vtables: of a subgraph's outputs, and of its metadata's.
OUTPUTS_FIELD = 8
DESCRIBED_OUTPUTS_FIELD = 10

# The palm detector's input, in pixels a side.
DETECTOR_SIZE = 192
# Each layer's stride in pixels, and its anchors a cell.
LAYERS = ((8, 2), (16, 6))
# Of an anchor's numbers: the middle and the sides of the palm's box, the wrist, the middle knuckle.
ANCHOR_NUMBERS = 18
MIDDLE, SIDES, WRIST, KNUCKLE = slice(0, 2), slice(2, 4), slice(4, 6), slice(8, 10)
# MediaPipe's rule for a hand's square: its side, and its shift towards the fingers, in palm boxes.
SQUARE_SCALE, SQUARE_SHIFT = 2.6, 0.5
# Anchors with a lower score are not decoded.
LEAST_SCORE = 0.28
# Boxes whose middles lie this near, in sides of the likelier, are of one palm.
SAME_PALM = 0.45


def with_weights(tflite: bytes, weights: Mapping[str, NDArray[np.float32]]) -> bytes:
    """Replace constant tensors, each named by its number, with arrays of the same shape."""
    edited = bytearray(tflite)
    model = _model(edited)
    for number, values in weights.items():
        stored = model.Buffers(model.Subgraphs(0).Tensors(int(number)).Buffer()).DataAsNumpy()
        stored.view("<f2")[:] = values.ravel()
    return bytes(edited)


def with_input_size(tflite: bytes, size: int) -> bytes:
    """For square pictures of another size. The interpreter works out the other tensors' shapes."""
    edited = bytearray(tflite)
    graph = _model(edited).Subgraphs(0)
    graph.Tensors(graph.Inputs(0)).ShapeAsNumpy()[1:3] = size
    return bytes(edited)


def with_pooled_output(tflite: bytes) -> bytes:
    """Add to the outputs the result of the global average pooling, from which the heads read."""
    from mediapipe.tasks.metadata.schema_py_generated import BuiltinOperator

    edited = bytearray(tflite + bytes(-len(tflite) % 4))
    model = _model(edited)
    _drop_output_descriptions(model)
    graph = model.Subgraphs(0)
    pooled = [
        operator.Outputs(0)
        for operator in map(graph.Operators, range(graph.OperatorsLength()))
        if model.OperatorCodes(operator.OpcodeIndex()).DeprecatedBuiltinCode()
        == BuiltinOperator.MEAN
    ]
    outputs = [*graph.OutputsAsNumpy(), *pooled[-1:]]
    # A flatbuffer's lists cannot grow, but its offsets may point anywhere ahead.
    field = graph._tab.Pos + graph._tab.Offset(OUTPUTS_FIELD)
    struct.pack_into("<I", edited, field, len(edited) - field)
    return bytes(edited) + struct.pack(f"<I{len(outputs)}i", len(outputs), *outputs)


def _drop_output_descriptions(model: Any) -> None:
    """MediaPipe wants every output described in the metadata, or none."""
    from mediapipe.tasks.metadata.metadata_schema_py_generated import ModelMetadata

    for entry in map(model.Metadata, range(model.MetadataLength())):
        if entry.Name() == b"TFLITE_METADATA":
            metadata = model.Buffers(entry.Buffer()).DataAsNumpy()
            table = ModelMetadata.GetRootAs(metadata).SubgraphMetadata(0)._tab.Pos
            vtable = table - struct.unpack_from("<i", metadata, table)[0]
            struct.pack_into("<H", metadata, vtable + DESCRIBED_OUTPUTS_FIELD, 0)


def _model(tflite: bytearray) -> Any:
    from mediapipe.tasks.metadata.schema_py_generated import Model

    if not Model.ModelBufferHasIdentifier(tflite, 0):
        raise ValueError("not a TensorFlow Lite file")
    return Model.GetRootAs(tflite)


class Proposal(NamedTuple):
    """A square that may hold a hand, and the palm detector's belief that it does."""

    region: Region
    score: float


def _centres(stride: int, each: int) -> Points:
    cells = np.indices((DETECTOR_SIZE // stride,) * 2)[::-1].reshape(2, -1).T
    return (cells + 0.5).repeat(each, 0) * stride


CENTRES = np.concatenate([_centres(*layer) for layer in LAYERS])


def decode(numbers: Points, logits: Points) -> list[Proposal]:
    """The likeliest first, in units of the input's side."""
    likely = logits > math.log(LEAST_SCORE / (1 - LEAST_SCORE))
    scores = 1 / (1 + np.exp(-logits[likely]))
    boxes = numbers.reshape(-1, ANCHOR_NUMBERS)[likely]
    boxes[:, MIDDLE] += CENTRES[likely]
    proposals = []
    while len(scores):
        best = boxes[scores.argmax()]
        apart = np.linalg.norm(boxes[:, MIDDLE] - best[MIDDLE], axis=1)
        same = apart <= SAME_PALM * np.abs(best[SIDES]).max()
        box = np.average(boxes[same], axis=0, weights=scores[same] ** 2)
        proposals.append(Proposal(_square(box / DETECTOR_SIZE), float(scores.max())))
        boxes, scores = boxes[~same], scores[~same]
    return proposals


def _square(box: Points) -> Region:
    across, down = box[KNUCKLE] - box[WRIST]
    turn, side = math.atan2(across, -down), max(float(box[SIDES].max()), 1 / DETECTOR_SIZE)
    x, y = box[MIDDLE] + SQUARE_SHIFT * side * np.array([math.sin(turn), -math.cos(turn)])
    return Region(float(x), float(y), SQUARE_SCALE * side, turn)


def load_mediapipe() -> None:
    """Raises HandmorraError for a release that may not be used, or for a broken OpenCV."""
    refuse_later_mediapipe()
    load_opencv()  # MediaPipe imports it too, but would not name the remedy.
    # MediaPipe's audio tasks import sounddevice if they can. That starts PortAudio, which raises
    # on a machine whose sound service is off. None in this table makes the import fail quietly.
    is_kept_out = sys.modules.setdefault("sounddevice", None) is None  # type: ignore[arg-type]
    try:
        import mediapipe  # noqa: F401
    finally:
        if is_kept_out:
            del sys.modules["sounddevice"]


# Google's networks as they come, and the detector's weights that we use unless a model is named.
SHIPPED_MODEL = "models/hand_landmarker.task"
PALM_NETWORK, PALM_WEIGHTS = "hand_detector.tflite", "models/palm_detector.npz"
LANDMARK_NETWORK = "hand_landmarks_detector.tflite"
# The sign network is a copy of the landmark network with these weights, and a head.
SIGN_WEIGHTS, SIGN_HEAD = "models/sign_network.npz", "models/sign_head.npz"
# The published model is 8 MB. A file many times that is something else, and is not read.
MAX_MODEL_BYTES = 64 * 10**6
# The landmark network's input and the sign network's, in pixels a side. Both give joints in pixels
# of the first, and depths on this scale.
LOOK_SIZE, SIGN_SIZE = 224, 160
DEPTH_SCALE = 0.4
# Sizes of the detector's outputs: each anchor's box, and its score.
PALM_OUTPUTS = [len(CENTRES) * ANCHOR_NUMBERS, len(CENTRES)]
# Sizes of the landmark network's: image landmarks, presence, handedness, world landmarks.
LANDMARK_OUTPUTS = [3 * LANDMARKS, 1, 1, 3 * LANDMARKS]
# The sign network's pooled features.
FEATURES = 1152
# Metres that a hand's square is across, by which the sign network's joints become world landmarks.
SQUARE_METRES = 0.25


class Networks(Protocol):
    """Each takes a square BGR picture, and answer in units of its side."""

    def detect(self, square: Pixels) -> list[Proposal]:
        """What may be hands, anywhere in a square of DETECTOR_SIZE, the likeliest first."""

    def landmarks(self, square: Pixels) -> Detection:
        """The hand that fills the middle of a square of LOOK_SIZE, if there is one."""

    def sign(self, square: Pixels) -> Detection:
        """The same in a levelled square of SIGN_SIZE, with rougher joints and with its sign."""

    def close(self) -> None: ...


class MediaPipeNetworks:
    def __init__(self, model: Path | None = None) -> None:
        """`model` is a hand_landmarker.task to find hands with. A bad one raises HandmorraError."""
        path = model or data_path(SHIPPED_MODEL)
        other = "Give MediaPipe's full hand_landmarker.task, or leave --model out."
        remedy = other if model else "Install handmorra again."
        load_mediapipe()
        self._embedders: list[Any] = []
        try:
            palm, landmarks = read_networks(path)
            if model is None:
                palm = with_weights(palm, load_arrays(PALM_WEIGHTS))
            self._palm = self._load(palm, DETECTOR_SIZE, PALM_OUTPUTS)
            self._landmarks = self._load(landmarks, LOOK_SIZE, LANDMARK_OUTPUTS)
            self._sign = self._load(_sign_network(), SIGN_SIZE, [*LANDMARK_OUTPUTS, FEATURES])
            self._head = load_arrays(SIGN_HEAD)
        except OSError as error:
            message = f"Cannot read the hand model {error.filename or path}: {cause_of(error)}."
            raise HandmorraError(f"{message} {remedy}") from None
        except ImportError:
            raise
        except Exception:  # A damaged zip, array, flatbuffer or graph raises a dozen kinds.
            self.close()
            raise HandmorraError(f"{path} is not a hand model, or is damaged. {remedy}") from None

    def detect(self, square: Pixels) -> list[Proposal]:
        return decode(*_run(self._palm, square))

    def landmarks(self, square: Pixels) -> Detection:
        return _detection(*_run(self._landmarks, square))

    def sign(self, square: Pixels) -> Detection:
        *outputs, pooled = _run(self._sign, square)
        hand, head, features = _detection(*outputs), self._head, pooled.astype(np.float32)
        hidden = np.maximum(features @ head["hidden_weights"] + head["hidden_biases"], 0)
        logits = hidden @ head["weights"] + head["biases"]
        # Its outputs of side and world landmarks were not trained.
        world = (hand.points - hand.points.mean(axis=0)) * SQUARE_METRES
        return replace(hand, world=world, right=0.5, logits=logits, features=features)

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
        if [output.size for output in given] != outputs:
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


def _sign_network() -> bytes:
    network = with_weights(read_networks(data_path(SHIPPED_MODEL))[1], load_arrays(SIGN_WEIGHTS))
    return with_pooled_output(with_input_size(network, SIGN_SIZE))


def _detection(image: Any, presence: Any, right: Any, world: Any) -> Detection:
    points = image.reshape(LANDMARKS, 3) / (LOOK_SIZE, LOOK_SIZE, LOOK_SIZE * DEPTH_SCALE)
    return Detection(points, world.reshape(LANDMARKS, 3), float(right[0]), float(presence[0]))


def _run(embedder: Any, square: Pixels) -> list[Any]:
    import cv2
    import mediapipe

    # The conversion also makes the array contiguous: mediapipe.Image ignores strides.
    image = mediapipe.Image(mediapipe.ImageFormat.SRGB, cv2.cvtColor(square, cv2.COLOR_BGR2RGB))
    return [head.embedding for head in embedder.embed(image).embeddings]
