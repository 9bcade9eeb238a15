"""Frequency filters, deconvolution, template matching and registration."""

from collections.abc import Sequence

import numpy as np

from ._call import run, with_arguments
from ._forms import Form
from ._kernels import kernel_operand
from ._kinds import Array
from ._native import DeconvolveOptions, FilterOptions, MatchOptions, Notch, library
from ._operand import readable
from ._options import Border, FilterShape, Type, border_number, choice, integer, type_number


def _cut_off(keyword: str, frequency: float | None) -> float:
    if frequency == 0:  # which C reads as none
        raise ValueError(f"{keyword} must be above 0 cycles per pixel")
    return 0.0 if frequency is None else frequency


def _notches(notch: Sequence[float] | Sequence[Sequence[float]]) -> list[Notch]:
    triples = np.asarray(notch, np.float64)
    if triples.size and (triples.ndim not in (1, 2) or triples.shape[-1] != 3):
        raise ValueError(f"notch must be (fy, fx, radius) or a list of those, not {notch!r}")
    return [Notch(*triple) for triple in triples.reshape(-1, 3)]


def filter(
    image: Array,
    *,
    lowpass: float | None = None,
    highpass: float | None = None,
    bandpass: tuple[float, float] | None = None,
    notch: Sequence[float] | Sequence[Sequence[float]] = (),
    shape: FilterShape = "gaussian",
    order: int | None = None,
    keep_mean: bool = False,
    border: Border | None = None,
    border_value: float = 0.0,
    type: Type | None = None,
    stack: bool = False,
    out: Array | None = None,
    device: str | None = None,
) -> Array:
    """Applies every filter that is asked for. Frequencies are in cycles per pixel.

    `notch` is (fy, fx, radius) or a list of those; each one's mirror is implied. `order` is Butterworth's, by
    default 2. `keep_mean` adds back the image's mean. border="wrap" pads nothing.
    """
    if bandpass is not None:
        if lowpass is not None or highpass is not None:
            raise ValueError("bandpass sets both lowpass and highpass: give it or them")
        highpass, lowpass = bandpass
    notches = _notches(notch)
    options = FilterOptions(
        lowpass=_cut_off("lowpass", lowpass),
        highpass=_cut_off("highpass", highpass),
        border_value=border_value,
        notches=(Notch * len(notches))(*notches),
        notch_count=len(notches),
        shape=choice("shape", shape, FilterShape),
        order=integer("order", order),
        border=border_number(border),
        keep_mean=bool(keep_mean),
        type=type_number(type),
    )
    source = readable(image, stack)
    form = source.form._replace(dtype=source.form.real_dtype(options.type))
    return run(with_arguments(library.imdft_filter, options), [source], form, out, device)


def deconvolve(
    image: Array,
    kernel: Array | str,
    *,
    noise: float | None = None,
    iterations: int | None = None,
    border: Border | None = None,
    border_value: float = 0.0,
    type: Type | None = None,
    stack: bool = False,
    out: Array | None = None,
    device: str | None = None,
) -> Array:
    """Undoes a blur by a Wiener filter, or with `iterations` by Richardson-Lucy.

    `noise` is the power of the noise over that of the signal, by default 0.01. Without a `border`, what lies
    outside the image is estimated too.
    """
    options = DeconvolveOptions(border_value=border_value, border=border_number(border), type=type_number(type))
    if iterations is None:
        call = with_arguments(library.imdft_wiener, 0.01 if noise is None else float(noise), options)
    elif noise is None:
        call = with_arguments(library.imdft_richardson_lucy, integer("iterations", iterations), options)
    else:
        raise ValueError("noise is for a Wiener filter and iterations for Richardson-Lucy: give one of them")
    source = readable(image, stack)
    form = source.form._replace(dtype=source.form.real_dtype(options.type))
    return run(call, [source, kernel_operand(kernel, stack)], form, out, device)


def match_template(
    image: Array,
    template: Array,
    *,
    type: Type | None = None,
    stack: bool = False,
    out: Array | None = None,
    device: str | None = None,
) -> Array:
    """The correlation coefficient, within -1..1, of the template and the window at each top-left corner."""
    options = MatchOptions(type=type_number(type))
    sources = [readable(image, stack), readable(template, stack)]
    whole, pattern = (source.form for source in sources)
    form = Form(
        planes=max(whole.planes, pattern.planes),
        rows=whole.rows - pattern.rows + 1,
        cols=whole.cols - pattern.cols + 1,
        channels=1,
        dtype=whole.real_dtype(options.type),
        axes=whole.axes.removesuffix("c"),
    ).with_axes_needed(stack, pattern)
    return run(with_arguments(library.imdft_match_template, options), sources, form, out, device)


def register(a: Array, b: Array, *, stack: bool = False, out: Array | None = None, device: str | None = None) -> Array:
    """(rows, cols, peak) in float64: how far b's content lies below and right of a's, and the match from 0 to 1.

    Planes give one such row each.
    """
    sources = [readable(a, stack), readable(b, stack)]
    first, second = (source.form for source in sources)
    axes = "zx" if "z" in first.axes + second.axes else "x"
    form = Form(max(first.planes, second.planes), 1, 3, 1, "float64", axes)
    return run(with_arguments(library.imdft_register, None), sources, form, out, device)
