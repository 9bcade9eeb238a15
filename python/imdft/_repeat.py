"""The short way through a Convolver call whose arrays differ from the last call's only in their addresses."""

from ctypes import c_void_p

from ._context import Context, context_for
from ._kinds import Array
from ._native import HOST, Mat, check, library
from ._operand import Operand

_apply = library.imdft_convolver_apply


class _Slot:
    """The matrix of an earlier array, which it does not keep alive."""

    def __init__(self, operand: Operand, mat: Mat) -> None:
        array = operand.array
        self.mat = mat
        self._class = array.__class__
        self._locate = operand.kind.locate
        self._layout = (operand.device, self._locate(array)[2], array.shape, array.dtype)
        self._item_size = operand.item_size

    def take(self, array: Array) -> bool:
        if array.__class__ is not self._class:
            return False
        address, device, strides = self._locate(array)
        if (device, strides, array.shape, array.dtype) != self._layout or not address or address % self._item_size:
            return False
        self.mat.data = address
        return True


class Repeat:
    def __init__(
        self, context: Context, device: str | None, convolver: c_void_p, source: Operand, result: Operand
    ) -> None:
        assert source.mat is not None
        assert result.mat is not None
        self._context = context
        self._device = device
        self._home = source.device
        self._convolver = convolver
        self._kind = source.kind
        self._source, self._result = _Slot(source, source.mat), _Slot(result, result.mat)
        self._shape, self._dtype = result.form.shape, result.form.dtype

    @staticmethod
    def is_possible(context: Context, source: Operand, result: Operand) -> bool:
        together = source.kind is result.kind and source.device == result.device
        return together and source.device in (HOST, context.device) and result.mat is not None

    def is_for(self, device: str | None) -> bool:
        """The same keyword gives another context after a fork."""
        return device == self._device and context_for(device, self._home) is self._context

    def run(self, image: Array, out: Array | None) -> Array | None:
        """None if the call is not a repeat after all."""
        kind, context = self._kind, self._context
        if not self._source.take(image):
            return None
        result = kind.empty(self._shape, self._dtype, self._home) if out is None else out
        if not self._result.take(result) or not (out is None or kind.is_writable(out)):
            return None
        handle, stream = (0, None) if self._home == HOST else kind.stream(self._home)
        with context.lock:
            context.use_stream(handle, stream)
            check(_apply(self._convolver, self._source.mat, self._result.mat))
        return result
