"""A small convolutional network, read from an ONNX file and run on numpy."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Settings = dict[str, list[int]]
_Message = dict[int, list[Any]]
"""By field number, the values of a protobuf message."""
_TYPES = {1: "<f4", 7: "<i8"}


def _varints(data: bytes, at: int = 0) -> Iterator[tuple[int, int]]:
    """Each number, with where the next starts."""
    number = shift = 0
    for index in range(at, len(data)):
        number, shift = number | (data[index] & 127) << shift, shift + 7
        if shift > 70:
            raise ValueError("not a number")
        if data[index] < 128:
            yield number - (number >> 63 << 64), index + 1
            number = shift = 0


def _message(data: bytes) -> _Message:
    fields: _Message = defaultdict(list)
    at = 0
    while at < len(data):
        key, at = next(_varints(data, at))
        value: int | bytes
        if key & 7 == 0:
            value, at = next(_varints(data, at))
        else:
            length, at = next(_varints(data, at)) if key & 7 == 2 else ({1: 8, 5: 4}[key & 7], at)
            if not 0 <= length <= len(data) - at:
                raise ValueError("cut short")
            value, at = data[at : at + length], at + length
        fields[key >> 3].append(value)
    return fields


def _whole_numbers(values: list[int | bytes]) -> list[int]:
    packed = (
        [each] if isinstance(each, int) else [n for n, _ in _varints(each)] for each in values
    )
    return [number for numbers in packed for number in numbers]


def _tensor(data: bytes) -> tuple[str, Array]:
    fields = _message(data)
    shape, name = _whole_numbers(fields[1]), fields[8][0].decode()
    if fields[7]:
        return name, np.array(_whole_numbers(fields[7])).reshape(shape)
    return name, np.frombuffer(b"".join(fields[9] or fields[4]), _TYPES[fields[2][0]]).reshape(
        shape
    )


def _windows(x: Array, kernel: list[int], settings: Settings) -> Iterator[tuple[int, int, Array]]:
    """For each place in the kernel, the samples that fall on it."""
    top, left, bottom, right = settings.get("pads", [0] * 4)
    down, across = settings.get("strides", [1, 1])
    x = np.pad(x, ((0, 0), (0, 0), (top, bottom), (left, right))) if top or bottom else x
    height, width = x.shape[2] - kernel[0] + 1, x.shape[3] - kernel[1] + 1
    for y, z in np.ndindex(kernel[0], kernel[1]):
        yield y, z, x[0, :, y : y + height : down, z : z + width : across]


def _convolve(settings: Settings, x: Array, weights: Array, bias: Array) -> Array:
    windows = list(_windows(x, list(weights.shape[2:]), settings))
    if settings.get("group", [1]) == [1]:
        samples = np.stack([each for *_, each in windows], 1).reshape(weights[0].size, -1)
        result = (weights.reshape(len(weights), -1) @ samples).reshape(-1, *windows[0][2].shape[1:])
    else:
        # Each channel has a kernel of its own. One at a time, its samples stay in the cache.
        result = np.zeros(windows[0][2].shape, np.float32)
        for channel, (kernel,) in enumerate(weights):
            for y, z, samples in windows:
                result[channel] += kernel[y, z] * samples[channel]
    result += bias[:, None, None]
    return np.asarray(result[None])


def _pool(settings: Settings, x: Array) -> Array:
    windows = _windows(x, settings["kernel_shape"], settings)
    return np.asarray(np.maximum.reduce([each for *_, each in windows])[None])


def _enlarge(settings: Settings, x: Array, region: Array | None, scales: Array) -> Array:
    return x.repeat(int(scales[2]), 2).repeat(int(scales[3]), 3)


_OPERATIONS: dict[str, Callable[..., Array]] = {
    "Add": lambda _, x, y: x + y,
    "Conv": _convolve,
    "MaxPool": _pool,
    "Relu": lambda _, x: np.maximum(x, 0),
    "Reshape": lambda _, x, shape: x.reshape(shape),
    "Resize": _enlarge,
    "Sigmoid": lambda _, x: (1 + np.tanh(x / 2)) / 2,
    "Transpose": lambda settings, x: x.transpose(settings["perm"]),
}


@dataclass(frozen=True, slots=True)
class _Step:
    operation: Callable[..., Array]
    settings: Settings
    inputs: list[str]
    output: str


class Network:
    """A file that is no such network raises LookupError, ValueError, TypeError or StopIteration."""

    def __init__(self, data: bytes) -> None:
        graph = _message(_message(data)[7][0])
        self._weights = dict(map(_tensor, graph[5]))
        self._input = _message(graph[11][0])[1][0].decode()
        self._steps = []
        for node in map(_message, graph[1]):
            settings = {
                each[1][0].decode(): _whole_numbers(each[3] + each[8])
                for each in map(_message, node[5])
            }
            inputs, output = [name.decode() for name in node[1]], node[2][0].decode()
            self._steps.append(_Step(_OPERATIONS[node[4][0].decode()], settings, inputs, output))

    def run(self, picture: Array) -> dict[str, Array]:
        """The results by name, for samples in the order picture, channel, row, column."""
        values = {**self._weights, self._input: picture}
        last_use = {name: step for step in self._steps for name in step.inputs}
        for step in self._steps:
            values[step.output] = step.operation(step.settings, *map(values.get, step.inputs))
            for name in step.inputs:
                if last_use[name] is step:
                    values.pop(name, None)
        return values
