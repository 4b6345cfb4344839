"""A TensorFlow Lite graph as a PyTorch module, for the operators of MediaPipe's hand networks.

Pictures flow through it with their channels last in memory, which is the fastest on a CPU.
"""

from typing import Any

import numpy as np
import torch
from mediapipe.tasks.metadata import schema_py_generated as schema
from torch import Tensor, nn
from torch.nn import functional

Op = schema.BuiltinOperator
# How each operator's second input is turned from the file's order of axes into PyTorch's.
AXES = {Op.CONV_2D: (0, 3, 1, 2), Op.DEPTHWISE_CONV_2D: (3, 0, 1, 2)}
# These hold a tenth of the weights, and on a CPU their gradients would take two thirds of the time.
FROZEN = (Op.DEPTHWISE_CONV_2D, Op.PRELU)


class Graph(nn.Module):
    """Takes RGB from 0 to 1. Its weights are named by the number of their tensor in the file."""

    def __init__(self, tflite: bytes, frozen_steps: int = 0) -> None:
        """The weights of the first `frozen_steps` operators are not trained."""
        super().__init__()
        model = schema.ModelT.InitFromPackedBuf(tflite)
        graph = model.subgraphs[0]
        self._outputs = graph.outputs.tolist()
        self.weights = nn.ParameterDict()
        self._input = int(graph.inputs[0])
        self._shapes = [tensor.shape for tensor in graph.tensors]
        self._steps: list[tuple[int, Any, list[int], int]] = []
        self._stored: dict[int, str] = {}
        self._axes: dict[str, tuple[int, ...]] = {}
        for operator in graph.operators:
            code = model.operatorCodes[operator.opcodeIndex].deprecatedBuiltinCode
            inputs, output = operator.inputs.tolist(), int(operator.outputs[0])
            if code == Op.DEQUANTIZE:
                tensor = graph.tensors[inputs[0]]
                values = model.buffers[tensor.buffer].data.view(np.float16).reshape(tensor.shape)
                self._stored[output] = str(inputs[0])
                self.weights[str(inputs[0])] = torch.from_numpy(values.astype(np.float32))
            else:
                self._steps.append((code, operator.builtinOptions, inputs, output))
        for number, (code, _, inputs, _) in enumerate(self._steps):
            if code in AXES:
                name = self._stored[inputs[1]]
                self._axes[name] = AXES[code]
                turned = self.weights[name].detach().permute(AXES[code])
                self.weights[name] = turned.clone(memory_format=torch.channels_last)
            if code in FROZEN or number < frozen_steps:
                for stored in self._stored.keys() & inputs:
                    self.weights[self._stored[stored]].requires_grad_(False)

    def forward(self, pictures: Tensor) -> list[Tensor]:
        values = {number: self.weights[name] for number, name in self._stored.items()}
        values[self._input] = pictures
        for code, options, inputs, output in self._steps:
            given = [values[number] for number in inputs if number in values]
            values[output] = _apply(code, options, given, self._shapes[output])
        return [values[number] for number in self._outputs]

    def arrays(self) -> dict[str, np.ndarray]:
        """The weights that are trained, as the file stores them."""
        return {
            name: np.ascontiguousarray(
                weight.detach().cpu().numpy().transpose(self._file_axes(name)), np.float16
            )
            for name, weight in self.weights.items()
            if weight.requires_grad
        }

    def _file_axes(self, name: str) -> Any:
        return np.argsort(self._axes.get(name, range(self.weights[name].ndim)))


def _apply(code: int, options: Any, given: list[Tensor], shape: Any) -> Tensor:
    x = given[0]
    match code:
        case Op.CONV_2D | Op.DEPTHWISE_CONV_2D:
            x = _convolve(*given, options.strideH, is_depthwise=code != Op.CONV_2D)
            return _Relu6.apply(x) if options.fusedActivationFunction else x
        case Op.MEAN:
            return x.mean(dim=(2, 3))
        case Op.FULLY_CONNECTED:
            return functional.linear(*given)
        case Op.LOGISTIC:  # Losses want the log odds.
            return x
        case Op.PRELU:
            return _FixedPrelu.apply(x, given[1].flatten())
        case Op.ADD:
            return x + given[1]
        case Op.MAX_POOL_2D:
            return functional.max_pool2d(x, 2)
        case Op.PAD:
            return functional.pad(x.movedim(1, 3), (0, int(shape[3]) - x.shape[1])).movedim(3, 1)
        case Op.RESIZE_BILINEAR:
            return functional.interpolate(x, scale_factor=2, mode="bilinear")
        case Op.RESHAPE:
            return x.movedim(1, 3).reshape(len(x), -1, int(shape[2]))
        case Op.CONCATENATION:
            return torch.cat(given, dim=1)
    raise ValueError(f"The graph has operator {code}, which is not ported.")


def _convolve(x: Tensor, weight: Tensor, bias: Tensor, stride: int, is_depthwise: bool) -> Tensor:
    """With TensorFlow's SAME padding, which at a stride of two is more after than before."""
    if weight.shape[2] == 1:  # As a matrix product it is up to three times as fast.
        return functional.linear(x.movedim(1, 3), weight.flatten(1), bias).movedim(3, 1)
    if is_depthwise and stride == 1:
        return _FixedDepthwise.apply(x, weight, bias)
    before = max(weight.shape[2] - stride, 0) // 2
    after = max(weight.shape[2] - stride, 0) - before
    if after > before:
        x, before = functional.pad(x, (before, after, before, after)), 0
    return functional.conv2d(
        x, weight, bias, stride, before, groups=len(weight) if is_depthwise else 1
    )


class _FixedDepthwise(torch.autograd.Function):
    """Its gradient as a convolution with the flipped kernel, which is several times as fast."""

    @staticmethod
    def forward(context: Any, x: Tensor, weight: Tensor, bias: Tensor) -> Tensor:
        context.save_for_backward(weight)
        return functional.conv2d(x, weight, bias, 1, weight.shape[2] // 2, groups=len(weight))

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None, None]:
        flipped = context.saved_tensors[0].flip(2, 3)
        gradient = gradient.contiguous(memory_format=torch.channels_last)
        padding = flipped.shape[2] // 2
        return (
            functional.conv2d(gradient, flipped, None, 1, padding, groups=len(flipped)),
            None,
            None,
        )


class _Relu6(torch.autograd.Function):
    """In place, and with no copy of its input, which PyTorch's own keeps."""

    @staticmethod
    def forward(context: Any, x: Tensor) -> Tensor:
        clamped = x.detach().clamp_(0, 6)
        context.save_for_backward(clamped)
        return clamped

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> Tensor:
        return torch.ops.aten.hardtanh_backward(gradient, context.saved_tensors[0], 0, 6)


class _FixedPrelu(torch.autograd.Function):
    """PReLU with no gradient for its slopes, which PyTorch's own always computes."""

    @staticmethod
    def forward(context: Any, x: Tensor, slopes: Tensor) -> Tensor:
        context.save_for_backward(x, slopes)
        return functional.prelu(x, slopes)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None]:
        x, slopes = context.saved_tensors
        above = torch.ops.aten.threshold_backward(gradient, x, 0)
        return above.lerp_(gradient, slopes[:, None, None]), None
