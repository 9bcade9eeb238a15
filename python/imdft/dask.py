"""Convolution of Dask arrays, for images larger than a machine. Needs the "dask" extra."""

from typing import Any

import dask.array as da
import numpy as np
from dask.array.overlap import ensure_minimum_chunksize
from dask.delayed import delayed

from ._convolve import Convolver, result_form
from ._forms import Form, axes_of, form_of
from ._kernels import kernel_operand
from ._kinds import Array
from ._options import Border, Method, Mode, Type

__all__ = ["convolve"]


def convolve(
    array: da.Array,
    kernel: Array | str,
    *,
    mode: Mode = "same",
    border: Border | None = None,
    border_value: float = 0.0,
    correlate: bool = False,
    origin: tuple[int, int] = (0, 0),
    method: Method = "auto",
    type: Type | None = None,
    normalize_kernel: bool = False,
    stack: bool = False,
    device: str | None = None,
) -> da.Array:
    """`imdft.convolve`, lazily and chunk by chunk. In mode "same" the result has the array's chunks.

    `device` is read on each worker; None means where the chunks live.
    """
    array = da.asarray(array)
    if np.isnan(array.size):
        raise ValueError("the array's chunk sizes are unknown: call its compute_chunk_sizes() first")
    weights = kernel_operand(kernel, stack, normalize_kernel).on_host()
    image = form_of(array.shape, array.dtype.name, axes_of(array.shape, stack))
    settings: dict[str, Any] = {"correlate": correlate, "method": method, "type": type, "stack": stack}
    whole = Convolver(weights.array, mode=mode, border=border, origin=origin, **settings)
    dtype = _try_out(whole, image, weights.form, mode)
    result = result_form(image, weights.form, mode, 0, stack)
    if (result.axes, result.planes) != (image.axes, image.planes):
        raise ValueError(f"a kernel of shape {weights.form.shape} would add planes or rows to {array.shape}")

    # Dask's own boundaries lack reflect101 and cannot repeat, so the border becomes a rim of extra chunks. Each
    # inner chunk, with its overlap, then holds just what a "valid" convolution needs.
    border = border or ("constant" if mode == "full" else "reflect101")
    padded = _able_to_hold(array, border_value, dtype) if border == "constant" else array
    depth, chunks, inner = {}, [], []
    for axis, name in enumerate(image.axes):
        reach = weights.form.size(name) - 1
        if name in "yx" and reach:
            before = _reach_before(reach, mode, correlate, origin["yx".index(name)])
            depth[axis] = (before, reach - before)
            padded = _with_rim(padded, axis, max(depth[axis]), result.shape[axis], border, border_value)
        elif reach:  # each plane or channel has its own kernel
            padded = padded.rechunk({axis: -1})
        chunks.append(padded.chunks[axis])
        inner.append(slice(1, -1) if axis in depth else slice(None))

    # One task makes the convolver, so each worker receives it once and keeps it for all its chunks.
    convolver = delayed(Convolver, pure=True)(weights.array, mode="valid", device=device, **settings | {"type": dtype})
    meta = np.empty_like(array._meta, dtype)
    blocks = da.map_overlap(
        _apply, padded, depth=depth, boundary="none", trim=False, chunks=tuple(chunks), meta=meta, convolver=convolver
    )
    convolved: da.Array = blocks.blocks[tuple(inner)][tuple(slice(size) for size in result.shape)]
    return convolved.rechunk(array.chunks) if mode == "same" else convolved


def _apply(block: Array, convolver: Convolver) -> Array:
    return convolver(block)


def _try_out(convolver: Convolver, image: Form, kernel: Form, mode: Mode) -> np.dtype[Any]:
    """Gives the result's type, or raises now what would otherwise be raised on a worker."""
    rows, cols = (kernel.rows, kernel.cols) if mode == "valid" else (1, 1)
    corner = image._replace(
        planes=image.planes if kernel.planes > 1 else 1, rows=min(image.rows, rows), cols=min(image.cols, cols)
    )
    dtype: np.dtype[Any] = convolver(np.zeros(corner.shape, image.dtype)).dtype
    return dtype


def _able_to_hold(array: da.Array, value: float, result: np.dtype[Any]) -> da.Array:
    with np.errstate(invalid="ignore", over="ignore"):
        fits = float(np.array(value, np.float64).astype(array.dtype)) == value
    widened: da.Array = array.astype(np.result_type(array.dtype, result, np.float32))
    return array if fits else widened


def _reach_before(reach: int, mode: Mode, correlate: bool, origin: int) -> int:
    """How many pixels before its own place a result reads, for a kernel of reach + 1 on this axis."""
    if mode != "same":
        return reach if mode == "full" else 0
    anchor = (reach + 1) // 2 + origin
    return anchor if correlate else reach - anchor


def _with_rim(array: da.Array, axis: int, width: int, length: int, border: Border, value: float) -> da.Array:
    """Chunks that cover at least `length` pixels, none under `width`, between two chunks of just that width."""
    length = max(length, width)
    size = array.shape[axis]
    before = _outside(array, axis, np.arange(-width, 0), border, value)
    after = _outside(array, axis, np.arange(size, max(size, length) + width), border, value)
    joined = da.concatenate([before, array, after], axis)[(slice(None),) * axis + (slice(length + 2 * width),)]

    ends = [end for end in np.cumsum(array.chunks[axis][:-1]).tolist() if end < length]
    body = ensure_minimum_chunksize(width, tuple(np.diff([0, *ends, length]).tolist()))
    rimmed: da.Array = joined.rechunk({axis: (width, *body, width)})
    return rimmed


def _outside(array: da.Array, axis: int, places: Array, border: Border, value: float) -> Any:
    size = array.shape[axis]
    if border == "wrap":
        sources = places % size
    elif border == "reflect":
        sources = np.minimum(places % (2 * size), (-1 - places) % (2 * size))
    elif border == "reflect101" and size > 1:
        sources = np.minimum(places % (2 * size - 2), -places % (2 * size - 2))
    else:
        sources = places.clip(0, size - 1)
    taken = da.take(array, sources, axis)
    return taken.map_blocks(np.full_like, value, meta=taken._meta) if border == "constant" else taken
