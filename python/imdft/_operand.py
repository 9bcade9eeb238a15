"""An array and the matrix that describes it."""

import functools
from typing import Any, NamedTuple

import numpy as np

from ._forms import Form, axes_of, form_of, steps_of
from ._kinds import NUMPY, Array, Kind, adopt, kind_of
from ._native import INT_MAX, Mat
from ._options import DTYPES

# Types that imdft lacks, and those that stand in for them.
_WIDENED = {
    "bool": "uint8",
    "int8": "int16",
    "uint32": "float64",
    "int64": "float64",
    "uint64": "float64",
    "float16": "float32",
    "bfloat16": "float32",
    "complex32": "complex64",
}


class _Layout(NamedTuple):
    form: Form
    item_size: int
    template: bytes | None  # the matrix without its address; None if the array must be copied


@functools.lru_cache(maxsize=512)
def _layout(
    kind: Kind, shape: tuple[int, ...], strides: tuple[int, ...], dtype: Any, device: int, axes: str | bool
) -> _Layout:
    shape = tuple(shape)
    name, is_native = kind.describe(dtype)
    form = form_of(shape, _WIDENED.get(name, name), axes if isinstance(axes, str) else axes_of(shape, axes))
    if form.dtype not in DTYPES:
        raise TypeError(f"imdft takes no arrays of {name}")
    if not 0 < min(shape) <= max(shape) <= INT_MAX:
        raise ValueError(f"each axis must have 1 to {INT_MAX} elements, but the shape is {shape}")
    item_size = np.dtype(form.dtype).itemsize
    steps = steps_of(form, kind.in_bytes(strides, dtype), item_size) if is_native and name in DTYPES else None
    if steps is None:
        return _Layout(form, item_size, None)
    mat = Mat(None, *steps, form.rows, form.cols, form.channels, form.planes, 1 + DTYPES.index(form.dtype), device)
    return _Layout(form, item_size, bytes(mat))


class Operand:
    """`axes` names the array's axes, or is the caller's `stack`. `mat` is None if no matrix describes the array."""

    __slots__ = ("array", "device", "form", "item_size", "kind", "mat")

    def __init__(self, kind: Kind, array: Array, axes: str | bool) -> None:
        self.kind = kind
        self.array = array
        address, self.device, strides = kind.locate(array)
        self.form, self.item_size, template = _layout(kind, array.shape, strides, array.dtype, self.device, axes)
        self.mat: Mat | None = None
        if template and address and address % self.item_size == 0:
            self.mat = Mat.from_buffer_copy(template)
            self.mat.data = address

    def on_host(self) -> "Operand":
        return readable(self.kind.to_numpy(self.array), self.form.axes)


def allocate(kind: Kind, form: Form, shape: tuple[int, ...], device: int) -> Operand:
    return Operand(kind, kind.empty(shape, form.dtype, device), form.axes)


def readable(array: Array, axes: str | bool) -> Operand:
    """The array itself if a matrix describes it, else a dense copy of the same kind on the same device."""
    kind = kind_of(array.__class__)
    if kind is None:
        array = adopt(array)
        kind = kind_of(array.__class__) or NUMPY
    operand = Operand(kind, array, axes)
    if operand.mat is not None:
        return operand
    dense = allocate(kind, operand.form, array.shape, operand.device)
    kind.assign(dense.array, array)
    return dense


def writable(out: Array, form: Form, shape: tuple[int, ...]) -> Operand:
    kind = kind_of(out.__class__)
    if kind is None:
        raise TypeError(f"out must be a NumPy, CuPy or PyTorch array, not {type(out).__name__}")
    dtype, _ = kind.describe(out.dtype)
    if out.shape != shape or dtype != form.dtype:
        raise ValueError(f"out is {dtype} of shape {tuple(out.shape)}, but the result is {form.dtype} of shape {shape}")
    if not kind.is_writable(out):
        raise ValueError("out is read-only")
    return Operand(kind, out, form.axes)
