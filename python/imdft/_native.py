"""The C library, as its headers declare it. ctypes releases the GIL round each call."""

import ctypes
from ctypes import POINTER, Structure, c_char_p, c_double, c_int, c_size_t, c_uint32, c_void_p
from pathlib import Path
from typing import Any

HOST = 0
INT_MAX = 2**31 - 1


def _fields(kind: Any, names: str) -> list[tuple[str, Any]]:
    return [(name, kind) for name in names.split()]


def _reserved(count: int) -> list[tuple[str, Any]]:
    return [("reserved", c_int * count)]


class Mat(Structure):
    _fields_ = (
        _fields(c_void_p, "data")
        + _fields(c_size_t, "step plane_step")
        + _fields(c_int, "rows cols channels planes type device")
        + _fields(c_void_p, "owner")
        + _fields(c_uint32, "flags")
        + _reserved(5)
    )


class ConvolveOptions(Structure):
    _fields_ = (
        _fields(c_double, "border_value")
        + _fields(c_int, "correlate mode border origin_row origin_col type method")
        + _reserved(9)
    )


class DftOptions(Structure):
    _fields_ = _fields(c_int, "axes layout scale rows cols planes nonzero_rows overwrite_src") + _reserved(8)


class MulOptions(Structure):
    _fields_ = _fields(c_int, "conj_b layout axes") + _reserved(9)


class Notch(Structure):
    _fields_ = _fields(c_double, "fy fx radius")


class FilterOptions(Structure):
    _fields_ = (
        _fields(c_double, "lowpass highpass border_value")
        + _fields(POINTER(Notch), "notches")
        + _fields(c_int, "notch_count shape order border keep_mean type")
        + _reserved(10)
    )


class DeconvolveOptions(Structure):
    _fields_ = _fields(c_double, "border_value") + _fields(c_int, "border type") + _reserved(12)


class MatchOptions(Structure):
    _fields_ = _fields(c_int, "type") + _reserved(15)


library = ctypes.CDLL(str(Path(__file__).with_name("libimdft.so")))


def _declare(names: str, *arguments: Any, result: Any = c_int) -> None:
    for name in names.split():
        function = getattr(library, f"imdft_{name}")
        function.argtypes = arguments
        function.restype = result


_handle = c_void_p
_mat = POINTER(Mat)

_declare("version last_error", result=c_char_p)
_declare("ctx_create", c_char_p, POINTER(_handle))
_declare("ctx_destroy convolver_destroy", _handle, result=None)
_declare("ctx_device ctx_sync ctx_trim", _handle)
_declare("ctx_set_stream", _handle, c_void_p)
_declare("ctx_set_threads", _handle, c_int)
_declare("ctx_set_memory_limit", _handle, c_size_t)
_declare("mat_release", _mat, result=None)
_declare("kernel_gaussian kernel_disk", _mat, c_double)
_declare("kernel_box", _mat, c_int)
_declare("kernel_motion", _mat, c_double, c_double)
_declare("convolve", _handle, _mat, _mat, _mat, POINTER(ConvolveOptions))
_declare("convolver_create", _handle, _mat, POINTER(ConvolveOptions), POINTER(_handle))
_declare("convolver_apply", _handle, _mat, _mat)
_declare("dft idft idft_real", _handle, _mat, _mat, POINTER(DftOptions))
_declare("mul_and_scale_spectrums", _handle, _mat, _mat, _mat, c_double, POINTER(MulOptions))
_declare("filter", _handle, _mat, _mat, POINTER(FilterOptions))
_declare("wiener", _handle, _mat, _mat, _mat, c_double, POINTER(DeconvolveOptions))
_declare("richardson_lucy", _handle, _mat, _mat, _mat, c_int, POINTER(DeconvolveOptions))
_declare("match_template", _handle, _mat, _mat, _mat, POINTER(MatchOptions))
_declare("register", _handle, _mat, _mat, _mat, c_void_p)

_EXCEPTIONS = {1: ValueError, 2: MemoryError}


def check(status: int) -> None:
    if status:
        raise _EXCEPTIONS.get(status, RuntimeError)(library.imdft_last_error().decode(errors="replace"))
