"""Kernels, given as arrays or in the command's words."""

import ctypes
from collections.abc import Callable
from typing import Any

import numpy as np

from ._kinds import Array
from ._native import Mat, check, library
from ._operand import Operand, readable
from ._options import integer

_PARAMETERS: dict[str, tuple[Callable[[str], Any], ...]] = {
    "gaussian": (float,),
    "disk": (float,),
    "box": (lambda text: integer("size", int(text)),),
    "motion": (float, float),
}


def _make(specification: str) -> Array:
    name, _, numbers = specification.partition(":")
    try:
        arguments = [parse(text) for parse, text in zip(_PARAMETERS[name], numbers.split(","), strict=True)]
    except (KeyError, ValueError):
        raise ValueError(
            f"a kernel is an array, gaussian:SIGMA, disk:RADIUS, box:SIZE or motion:LENGTH,DEGREES, "
            f"not {specification!r}"
        ) from None
    mat = Mat()
    check(getattr(library, f"imdft_kernel_{name}")(mat, *arguments))
    try:
        weights = ctypes.cast(mat.data, ctypes.POINTER(ctypes.c_double))
        return np.ctypeslib.as_array(weights, (mat.rows, mat.cols)).copy()
    finally:
        library.imdft_mat_release(mat)


def _normalized(kernel: Operand) -> Operand:
    weights = kernel.on_host().array
    axes = tuple(kernel.form.axes.index(axis) for axis in "yx" if axis in kernel.form.axes)
    sums = weights.sum(axes, np.result_type(weights, np.float64), keepdims=True)
    # Weights that cancel leave rounding error, not always 0.
    if not np.all(np.abs(sums) > 1e-6 * np.abs(weights / 1).sum(axes, keepdims=True)):
        raise ValueError("normalize_kernel needs a kernel whose sum is finite and not 0")
    return readable(weights / sums, kernel.form.axes)


def kernel_operand(kernel: Array | str, stack: bool, normalize: bool = False) -> Operand:
    operand = readable(_make(kernel) if isinstance(kernel, str) else kernel, stack)
    return _normalized(operand) if normalize else operand
