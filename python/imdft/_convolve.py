"""Convolution and correlation."""

import functools
import sys
import threading
from collections.abc import Callable
from ctypes import c_void_p

from ._call import run, run_in, with_arguments
from ._context import Context, context_for
from ._forms import Form
from ._kernels import kernel_operand
from ._kinds import Array
from ._native import ConvolveOptions, Mat, check, library
from ._operand import readable
from ._options import Border, Method, Mode, Type, border_number, choice, integer, type_number
from ._repeat import Repeat


def _options(
    mode: Mode,
    border: Border | None,
    border_value: float,
    correlate: bool,
    origin: tuple[int, int],
    method: Method,
    type: Type | None,
) -> ConvolveOptions:
    origin_row, origin_col = origin
    return ConvolveOptions(
        border_value=border_value,
        correlate=bool(correlate),
        mode=choice("mode", mode, Mode),
        border=border_number(border),
        origin_row=integer("origin", origin_row),
        origin_col=integer("origin", origin_col),
        type=type_number(type),
        method=choice("method", method, Method),
    )


@functools.lru_cache(maxsize=512)
def result_form(image: Form, kernel: Form, mode: Mode, type: int, stack: bool) -> Form:
    growth = {"same": 0, "valid": -1, "full": 1}[mode]
    return image._replace(
        planes=max(image.planes, kernel.planes),
        rows=image.rows + growth * (kernel.rows - 1),
        cols=image.cols + growth * (kernel.cols - 1),
        dtype=image.real_dtype(type),
    ).with_axes_needed(stack, kernel)


def convolve(
    image: Array,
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
    out: Array | None = None,
    device: str | None = None,
) -> Array:
    """Convolves each channel of each plane, or with `correlate` slides the kernel unflipped.

    Mode "same" and `origin` are scipy.ndimage's; "valid" and "full" are scipy.signal's. The default border is
    "reflect101", or "constant" for "full". `kernel` may be "gaussian:SIGMA", "disk:RADIUS", "box:SIZE" or
    "motion:LENGTH,DEGREES". The result is of `type`: by default float64 for a float64 image, else float32.
    """
    options = _options(mode, border, border_value, correlate, origin, method, type)
    source, weights = readable(image, stack), kernel_operand(kernel, stack, normalize_kernel)
    form = result_form(source.form, weights.form, mode, options.type, stack)
    return run(with_arguments(library.imdft_convolve, options), [source, weights], form, out, device)


class _NativeConvolver:
    def __init__(self, context: Context, kernel: Mat | None, options: ConvolveOptions) -> None:
        self.context = context
        self.handle = c_void_p()
        with context.lock:
            check(library.imdft_convolver_create(context.handle, kernel, options, self.handle))

    def __del__(self, is_exiting: Callable[[], bool] = sys.is_finalizing) -> None:
        if not is_exiting():
            self.context.destroy(library.imdft_convolver_destroy, self.handle)


class _ThreadConvolvers(threading.local):
    def __init__(self) -> None:
        self.found: dict[Context, _NativeConvolver] = {}
        self.repeat: Repeat | None = None


class Convolver:
    """`convolve` for many images: keeps a copy of the kernel and its spectrum.

    Threads may share one, and it can be pickled. Images may differ in kind, device, size and type.
    """

    def __init__(
        self,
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
    ) -> None:
        weights = kernel_operand(kernel, stack, normalize_kernel).on_host().array.copy()
        options = _options(mode, border, border_value, correlate, origin, method, type)
        self.__setstate__((weights, options, mode, stack, device))
        # Checks the options now, without starting CUDA in a process that may only hand the convolver on.
        _NativeConvolver(context_for("cpu"), self._kernel.mat, self._options)

    def __call__(self, image: Array, *, out: Array | None = None, device: str | None = None) -> Array:
        device = self._device if device is None else device
        kept = self._of_thread
        repeat = kept.repeat
        if repeat is not None and repeat.is_for(device) and (array := repeat.run(image, out)) is not None:
            return array

        source = readable(image, self._stack)
        form = result_form(source.form, self._kernel.form, self._mode, self._options.type, self._stack)
        context = context_for(device, source.device)
        if context not in kept.found:
            kept.found[context] = _NativeConvolver(context, self._kernel.mat, self._options)
        handle = kept.found[context].handle
        result = run_in(context, lambda _, *mats: library.imdft_convolver_apply(handle, *mats), [source], form, out)
        if Repeat.is_possible(context, source, result):
            kept.repeat = Repeat(context, device, handle, source, result)
        return result.array

    def __getstate__(self) -> tuple[Array, ConvolveOptions, Mode, bool, str | None]:
        return self._kernel.array, self._options, self._mode, self._stack, self._device

    def __setstate__(self, state: tuple[Array, ConvolveOptions, Mode, bool, str | None]) -> None:
        weights, self._options, self._mode, self._stack, self._device = state
        self._kernel = readable(weights, self._stack)
        self._of_thread = _ThreadConvolvers()
