"""Fourier transforms and products of spectra."""

from ._call import run, with_arguments
from ._forms import Form
from ._kinds import Array
from ._native import DftOptions, MulOptions, library
from ._operand import readable
from ._options import Axes, Layout, Scale, choice, integer


def _options(
    axes: Axes, layout: Layout, scale: Scale, rows: int | None, cols: int | None, planes: int | None
) -> DftOptions:
    return DftOptions(
        axes=choice("axes", axes, Axes),
        layout=choice("layout", layout, Layout),
        scale=choice("scale", scale, Scale),
        rows=integer("rows", rows),
        cols=integer("cols", cols),
        planes=integer("planes", planes),
    )


def _resized(source: Form, options: DftOptions, dtype: str, stack: bool) -> Form:
    return source._replace(
        planes=options.planes or source.planes,
        rows=options.rows or source.rows,
        cols=options.cols or source.cols,
        dtype=dtype,
    ).with_axes_needed(stack)


def _spectrum_of_real(full: Form, axes: Axes, layout: Layout) -> Form:
    if layout == "full":
        return full
    if layout == "ccs":
        return full._replace(dtype=full.real_dtype())
    if axes == "cols" or (axes == "2d" and full.cols == 1):
        return full._replace(rows=full.rows // 2 + 1)
    return full._replace(cols=full.cols // 2 + 1)


def dft(
    x: Array,
    *,
    axes: Axes = "2d",
    layout: Layout = "half",
    scale: Scale = "none",
    rows: int | None = None,
    cols: int | None = None,
    planes: int | None = None,
    stack: bool = False,
    out: Array | None = None,
    device: str | None = None,
) -> Array:
    """The forward transform: numpy.fft.rfft2 of real data, and fft2 of complex.

    `layout` is how the spectrum of real data is stored. `rows`, `cols` and `planes` pad with zeros or crop.
    axes="3d" implies `stack`.
    """
    options = _options(axes, layout, scale, rows, cols, planes)
    stack = stack or axes == "3d"
    source = readable(x, stack)
    form = _resized(source.form, options, source.form.complex_dtype(), stack)
    if not source.form.is_complex:
        form = _spectrum_of_real(form, axes, layout)
    return run(with_arguments(library.imdft_dft, options), [source], form, out, device)


def idft(
    x: Array,
    *,
    real: bool = False,
    axes: Axes = "2d",
    layout: Layout = "half",
    scale: Scale = "none",
    rows: int | None = None,
    cols: int | None = None,
    planes: int | None = None,
    stack: bool = False,
    out: Array | None = None,
    device: str | None = None,
) -> Array:
    """The inverse transform. Nothing is scaled by default: scale="n" gives numpy.fft.ifft2.

    With `real`, x is the spectrum of real data in `layout`. A half spectrum cannot tell an odd size from an even
    one, so it needs `cols` (or `rows`, where the rows were halved).
    """
    options = _options(axes, layout, scale, rows, cols, planes)
    stack = stack or axes == "3d"
    source = readable(x, stack)
    form = _resized(source.form, options, source.form.real_dtype() if real else source.form.complex_dtype(), stack)
    function = library.imdft_idft_real if real else library.imdft_idft
    return run(with_arguments(function, options), [source], form, out, device)


def mul_spectrums(
    a: Array,
    b: Array,
    *,
    conj: bool = False,
    scale: float = 1.0,
    layout: Layout = "half",
    axes: Axes = "2d",
    stack: bool = False,
    out: Array | None = None,
    device: str | None = None,
) -> Array:
    """scale * a * b, or with `conj` scale * a * conj(b).

    A real b is a gain, and a real a needs layout="ccs". A b of one channel or one plane serves all of a's.
    """
    options = MulOptions(conj_b=bool(conj), layout=choice("layout", layout, Layout), axes=choice("axes", axes, Axes))
    sources = [readable(array, stack or axes == "3d") for array in (a, b)]
    call = with_arguments(library.imdft_mul_and_scale_spectrums, float(scale), options)
    return run(call, sources, sources[0].form, out, device)
