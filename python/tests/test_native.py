"""The package declares the library's structs and constants again, so they are held to the library's own list."""

import ctypes
import re
from pathlib import Path
from typing import get_args

import pytest

from imdft import _native, _options

ABI = (Path(__file__).parents[2] / "tests/abi/abi.txt").read_text()
STRUCTS = [kind for kind in ctypes.Structure.__subclasses__() if kind.__module__ == _native.__name__]


@pytest.mark.parametrize("struct", STRUCTS)
def test_layouts(struct):
    name = "imdft" + re.sub("[A-Z]", r"_\g<0>", struct.__name__).lower()
    assert f"struct {name} size {ctypes.sizeof(struct)} " in ABI
    listed = {field: int(offset) for field, offset in re.findall(rf"field {name}\.(\w+) at (\d+)", ABI)}
    assert {field: getattr(struct, field).offset for field, _ in struct._fields_ if field != "reserved"} == listed


@pytest.mark.parametrize(
    ("choices", "prefix", "first"),
    [
        (_options.Mode, "MODE_", 0),
        (_options.Border, "BORDER_", 1),
        (_options.Method, "METHOD_", 0),
        (_options.Axes, "AXES_", 0),
        (_options.Layout, "LAYOUT_", 0),
        (_options.Scale, "SCALE_", 0),
        (_options.FilterShape, "FILTER_", 0),
        (_options.TypeName, "", 1),
    ],
)
def test_constants(choices, prefix, first):
    for number, name in enumerate(get_args(choices), first):
        c_name = {"reflect101": "REFLECT_101", "sqrt": "SQRT_N"}.get(name, name.upper())
        assert f"constant IMDFT_{prefix}{c_name} = {number}\n" in ABI
