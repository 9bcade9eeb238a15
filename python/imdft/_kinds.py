"""What imdft asks of each array library. Devices are numbered as in C: 0 is the host, n + 1 is GPU n.

Attributes are read directly: building a DLPack capsule or an interface dictionary costs more than a small call.
"""

import functools
import importlib
import sys
from abc import ABC, abstractmethod
from typing import Any, TypeAlias

import numpy as np

from ._native import HOST

Array: TypeAlias = Any
"""A NumPy, CuPy or PyTorch array. Only the first of these libraries is sure to be installed."""


class Kind(ABC):
    def __init__(self, module: Any) -> None:
        self.module = module

    @abstractmethod
    def locate(self, array: Array) -> tuple[int | None, int, tuple[int, ...]]:
        """The address (None if the memory does not hold the array's values), the device and the strides."""

    def in_bytes(self, strides: tuple[int, ...], dtype: Any) -> tuple[int, ...]:
        return strides

    def describe(self, dtype: Any) -> tuple[str, bool]:
        """NumPy's name for the type, and whether it is in the machine's byte order."""
        return dtype.name, dtype.isnative

    def is_writable(self, array: Array) -> bool:
        return True

    @abstractmethod
    def empty(self, shape: tuple[int, ...], dtype: str, device: int) -> Array: ...

    @abstractmethod
    def assign(self, target: Array, source: Array) -> None:
        """Copies and converts from an array of the same kind and device, or from a NumPy array."""

    @abstractmethod
    def to_numpy(self, array: Array) -> Array: ...

    def stream(self, device: int) -> tuple[int, Any]:
        """The current stream's handle, and an object that keeps it alive and has `synchronize`."""
        return 0, None


class NumPy(Kind):
    def locate(self, array: Array) -> tuple[int | None, int, tuple[int, ...]]:
        return array.ctypes.data, HOST, array.strides

    def is_writable(self, array: Array) -> bool:
        return bool(array.flags.writeable)

    def empty(self, shape: tuple[int, ...], dtype: str, device: int) -> Array:
        return np.empty(shape, dtype)

    def assign(self, target: Array, source: Array) -> None:
        np.asarray(target)[...] = source

    def to_numpy(self, array: Array) -> Array:
        return np.asarray(array)


class CuPy(Kind):
    def __init__(self, module: Any) -> None:
        super().__init__(module)
        self._current_gpu = module.cuda.runtime.getDevice
        self._current_stream = module.cuda.get_current_stream

    def locate(self, array: Array) -> tuple[int | None, int, tuple[int, ...]]:
        memory = array.data
        return memory.ptr, memory.device_id + 1, array.strides

    def empty(self, shape: tuple[int, ...], dtype: str, device: int) -> Array:
        if self._current_gpu() == device - 1:
            return self.module.ndarray(shape, dtype)
        with self.module.cuda.Device(device - 1):
            return self.module.ndarray(shape, dtype)

    def assign(self, target: Array, source: Array) -> None:
        with target.device:
            target[...] = self.module.asarray(source)

    def to_numpy(self, array: Array) -> Array:
        with array.device:
            return array.get()

    def stream(self, device: int) -> tuple[int, Any]:
        stream = self._current_stream(device - 1)
        return stream.ptr, stream


class Torch(Kind):
    def locate(self, array: Array) -> tuple[int | None, int, tuple[int, ...]]:
        if not (array.is_cuda or array.is_cpu) or array.layout != self.module.strided:
            raise TypeError(f"imdft takes dense tensors on the CPU or CUDA, not {array.layout} on {array.device}")
        if array.requires_grad and self.module.is_grad_enabled():
            raise ValueError("imdft computes no gradients: pass tensor.detach(), or call it under torch.no_grad()")
        is_lazy = array.is_conj() or array.is_neg()
        return None if is_lazy else array.data_ptr(), array.get_device() + 1, array.stride()

    def in_bytes(self, strides: tuple[int, ...], dtype: Any) -> tuple[int, ...]:
        return tuple(stride * dtype.itemsize for stride in strides)

    def describe(self, dtype: Any) -> tuple[str, bool]:
        return str(dtype).removeprefix("torch."), True

    def empty(self, shape: tuple[int, ...], dtype: str, device: int) -> Array:
        place = self.module.device("cpu") if device == HOST else self.module.device("cuda", device - 1)
        return self.module.empty(shape, dtype=getattr(self.module, dtype), device=place)

    def assign(self, target: Array, source: Array) -> None:
        target.copy_(self.module.from_numpy(source) if isinstance(source, np.ndarray) else source)

    def to_numpy(self, array: Array) -> Array:
        return array.numpy(force=True)

    def stream(self, device: int) -> tuple[int, Any]:
        stream = self.module.cuda.current_stream(device - 1)
        return stream.cuda_stream, stream


NUMPY = NumPy(np)
_DLPACK_GPU_MEMORY = (2, 13)  # kDLCUDA and kDLCUDAManaged


@functools.lru_cache(maxsize=64)
def kind_of(array_type: type) -> Kind | None:
    if issubclass(array_type, np.ndarray):
        return NUMPY
    # A library that has not been imported has made no array.
    for kind, name, base in ((CuPy, "cupy", "ndarray"), (Torch, "torch", "Tensor")):
        module = sys.modules.get(name)
        if module is not None and issubclass(array_type, getattr(module, base, ())):
            return kind(module)
    return None


def adopt(foreign: object) -> Array:
    """Anything else as a NumPy array, or as a CuPy one if it lives on a GPU; a view where it offers one."""
    if hasattr(foreign, "__dlpack_device__") and foreign.__dlpack_device__()[0] in _DLPACK_GPU_MEMORY:
        return importlib.import_module("cupy").from_dlpack(foreign)
    if hasattr(foreign, "__dlpack__"):
        return np.from_dlpack(foreign)
    if hasattr(foreign, "__cuda_array_interface__"):
        return importlib.import_module("cupy").asarray(foreign)
    return np.asarray(foreign)
