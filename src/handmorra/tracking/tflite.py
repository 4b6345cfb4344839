"""Edits to a TensorFlow Lite file, made in memory before MediaPipe loads it."""

import struct
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

# Places in their flatbuffer vtables: of a subgraph's outputs, and of its metadata's.
OUTPUTS_FIELD = 8
DESCRIBED_OUTPUTS_FIELD = 10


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
