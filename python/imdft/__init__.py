"""Fourier transforms and convolution of images, on CUDA and on the CPU.

Every call takes NumPy, CuPy or PyTorch arrays where they lie, and returns the first array's kind on its device.
Shapes are (cols), (rows, cols), (rows, cols, channels) and (planes, rows, cols, channels). Every call also takes:

out
    An array of the result's shape and type, which is written and returned. It may overlap a source.
device
    Where the work is done: "cpu", "cuda", "cuda:N" or "auto". None means where the first array lives.
stack
    Reads three axes as (planes, rows, cols).
"""

from . import _native
from ._context import set_memory_limit, set_threads, trim
from ._convolve import Convolver, convolve
from ._filtering import deconvolve, filter, match_template, register
from ._transforms import dft, idft, mul_spectrums

__version__: str = _native.library.imdft_version().decode()

__all__ = [
    "Convolver",
    "convolve",
    "deconvolve",
    "dft",
    "filter",
    "idft",
    "match_template",
    "mul_spectrums",
    "register",
    "set_memory_limit",
    "set_threads",
    "trim",
]
