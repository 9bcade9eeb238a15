"""Between an array's shape and strides, and a matrix's."""

from typing import NamedTuple

from ._options import DTYPES

_AXES = {1: "x", 2: "yx", 3: "yxc", 4: "zyxc"}


class Form(NamedTuple):
    """A matrix's size and type, and which of its axes the array has: z planes, y rows, x cols, c channels."""

    planes: int
    rows: int
    cols: int
    channels: int
    dtype: str
    axes: str

    def size(self, axis: str) -> int:
        return self[:4]["zyxc".index(axis)]

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(map(self.size, self.axes))

    @property
    def is_complex(self) -> bool:
        return self.dtype.startswith("complex")

    def real_dtype(self, chosen: int = 0) -> str:
        """The type that an option chose, or else the floating type of this one's precision."""
        if chosen:
            return DTYPES[chosen - 1]
        return "float64" if self.dtype in ("float64", "complex128") else "float32"

    def complex_dtype(self) -> str:
        return "complex128" if self.real_dtype() == "float64" else "complex64"

    def with_axes_needed(self, stack: bool, other: "Form | None" = None) -> "Form":
        """A result keeps its first source's axes, and gains the planes of another or any that it has grown."""
        if "z" in self.axes or self.planes > 1 or (other is not None and "z" in other.axes):
            return self._replace(axes="zyx" if stack and "c" not in self.axes else "zyxc")
        return self._replace(axes="yx") if self.axes == "x" and self.rows > 1 else self


def axes_of(shape: tuple[int, ...], stack: bool) -> str:
    if len(shape) not in _AXES:
        raise ValueError(f"an array must have 1 to 4 axes, but its shape is {shape}")
    return "zyx" if stack and len(shape) == 3 else _AXES[len(shape)]


def form_of(shape: tuple[int, ...], dtype: str, axes: str) -> Form:
    sizes = dict(zip(axes, shape, strict=True))
    return Form(sizes.get("z", 1), sizes.get("y", 1), sizes.get("x", 1), sizes.get("c", 1), dtype, axes)


def steps_of(form: Form, strides: tuple[int, ...], item_size: int) -> tuple[int, int] | None:
    """The step and the plane step, or None for strides (in bytes) that no matrix describes."""
    given = {axis: stride for axis, stride, size in zip(form.axes, strides, form.shape, strict=True) if size > 1}
    pixel = form.channels * item_size
    row = form.cols * pixel
    step = given.get("y", row)
    plane_step = given.get("z", form.rows * step)
    rows_are_dense = given.get("c", item_size) == item_size and given.get("x", pixel) == pixel
    rows_are_apart = step >= row and plane_step >= (form.rows - 1) * step + row
    aligned = step % item_size == 0 and plane_step % item_size == 0
    return (step, plane_step) if rows_are_dense and rows_are_apart and aligned else None
