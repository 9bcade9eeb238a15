"""The command's spellings of option values, and their numbers in the C headers."""

import operator
from typing import Any, Literal, get_args

import numpy as np

from ._native import INT_MAX

# Each is in the order of its C enumeration.
Mode = Literal["same", "valid", "full"]
Border = Literal["constant", "replicate", "reflect", "reflect101", "wrap"]
Method = Literal["auto", "direct", "fft"]
Axes = Literal["2d", "rows", "cols", "3d"]
Layout = Literal["half", "full", "ccs"]
Scale = Literal["none", "n", "sqrt"]
FilterShape = Literal["gaussian", "butterworth", "ideal"]
TypeName = Literal["u8", "u16", "s16", "s32", "f32", "f64", "cf32", "cf64"]
DTYPES = ("uint8", "uint16", "int16", "int32", "float32", "float64", "complex64", "complex128")

Type = TypeName | np.dtype[Any] | type[np.generic]


def choice(keyword: str, value: object, choices: object) -> int:
    names = get_args(choices)
    if value not in names:
        raise ValueError(f"{keyword} must be one of {', '.join(names)}, not {value!r}")
    return names.index(value)


def border_number(border: Border | None) -> int:
    return 0 if border is None else 1 + choice("border", border, Border)


def type_number(element: Type | None) -> int:
    if element is None:
        return 0
    # NumPy reads "u8" as 8 bytes, so strings are never left to it.
    if not isinstance(element, str) and (name := np.dtype(element).name) in DTYPES:
        return 1 + DTYPES.index(name)
    return 1 + choice("type", element, TypeName)


def integer(keyword: str, value: int | None) -> int:
    """None is C's 0. ctypes would wrap a number that does not fit."""
    number = 0 if value is None else operator.index(value)
    if abs(number) > INT_MAX:
        raise ValueError(f"{keyword} is {number}, but the most that imdft takes is {INT_MAX}")
    return number
