"""Strides, types, `out` and devices, for every array library."""

import tracemalloc

import numpy as np
import pytest
from references import assert_close, convolved, noise

import imdft
from imdft._operand import readable

IMAGE = noise(37, 50)
KERNEL = noise(4, 7)
EXPECTED = convolved(IMAGE, KERNEL)

DESCRIBED = {
    "pitched and offset": lambda a: a[3:30, 1:42],
    "every other row": lambda a: a[::2],
    "one column": lambda a: a[:, 5:6],
}
COPIED = {
    "every other column": lambda a: a[:, ::2],
    "transposed": lambda a: a.T,
}
VIEWS = DESCRIBED | COPIED


@pytest.mark.parametrize("view", VIEWS.values(), ids=VIEWS)
def test_views_are_read_and_written_exactly(place, view):
    whole = place.put(np.full_like(IMAGE, -1))
    out = view(whole)
    assert imdft.convolve(view(place.put(IMAGE)), KERNEL, out=out) is out
    written = place.get(whole).copy()
    assert_close(view(written), convolved(view(IMAGE), KERNEL))
    view(written)[...] = -1
    assert np.all(written == -1)


@pytest.mark.parametrize("view", DESCRIBED.values(), ids=DESCRIBED)
def test_pitched_views_are_not_copied(place, view):
    array = view(place.put(IMAGE))
    assert readable(array, False).array is array


def test_a_call_with_out_allocates_no_array():
    image, out = noise(1000, 1000)[:, 1:], np.empty((1000, 1000), np.float32)[:, :-1]
    tracemalloc.start()
    imdft.convolve(image, KERNEL, out=out)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < image.nbytes / 10


def test_flipped_rows_and_a_subset_of_channels(place):
    colour = noise(9, 11, 4)
    result = imdft.convolve(place.flip(place.put(colour))[..., :3], KERNEL)
    assert_close(place.get(result), convolved(colour[::-1, :, :3], KERNEL[..., None]))


@pytest.mark.parametrize(
    "image",
    [
        IMAGE.astype(IMAGE.dtype.newbyteorder()),
        np.frombuffer(b"-" + IMAGE.tobytes(), np.float32, offset=1).reshape(IMAGE.shape),
        np.lib.stride_tricks.as_strided(np.zeros(400, np.float32) + np.pi, (9, 9), (42, 4)),
        np.broadcast_to(IMAGE[0], IMAGE.shape),
        np.lib.stride_tricks.sliding_window_view(IMAGE[0], 20),
        IMAGE[:, ::-1],
    ],
    ids=["swapped bytes", "misaligned", "misaligned rows", "broadcast", "overlapping rows", "mirrored"],
)
def test_awkward_numpy_arrays(image):
    assert_close(imdft.convolve(image, KERNEL), convolved(image, KERNEL))


def test_planes_that_interleave_are_copied():
    planes = noise(9, 3, 11).transpose(1, 0, 2)
    assert_close(imdft.convolve(planes, KERNEL, stack=True), convolved(planes, KERNEL[None]))


@pytest.mark.parametrize(
    ("dtype", "result"),
    [(name, "float32") for name in ("bool", "int8", "uint8", "int16", "uint16", "int32", "float16")]
    + [(name, "float64") for name in ("uint32", "int64", "uint64")],
)
def test_every_real_type_keeps_its_values(dtype, result):
    image = (noise(6, 8) - (50 if np.dtype(dtype).kind in "if" else 0)).astype(dtype)
    actual = imdft.convolve(image, [[1]], method="direct")
    assert actual.dtype == result
    assert np.array_equal(actual, image)


def test_types_are_widened_where_they_lie(place):
    image = IMAGE.astype(np.float16)
    assert_close(place.get(imdft.convolve(place.put(image), KERNEL)), convolved(image, KERNEL))


def test_out_may_be_the_source(place):
    image = place.put(IMAGE)
    assert_close(place.get(imdft.convolve(image, KERNEL, out=image)), EXPECTED)


def test_libraries_and_devices_mix(place, other_place):
    image, out = place.put(IMAGE), other_place.put(np.zeros_like(IMAGE))
    assert_close(place.get(imdft.convolve(image, other_place.put(KERNEL))), EXPECTED)
    assert_close(other_place.get(imdft.convolve(image, KERNEL, out=out)), EXPECTED)


@pytest.mark.parametrize("device", ["cpu", "auto", "cuda", "cuda:0"])
def test_the_result_lives_with_the_source_wherever_it_was_made(place, device, request):
    if device.startswith("cuda"):
        request.getfixturevalue("gpu")
    assert_close(place.get(imdft.convolve(place.put(IMAGE), KERNEL, device=device)), EXPECTED)


def test_a_missing_gpu_is_an_error():
    with pytest.raises(RuntimeError, match=r"^ctx_create: .*(CUDA|GPU|driver)"):
        imdft.convolve(IMAGE, KERNEL, device="cuda:60")


class OnlyDLPack:
    def __init__(self, array):
        self.__dlpack__ = array.__dlpack__
        self.__dlpack_device__ = array.__dlpack_device__


class OnlyCudaInterface:
    def __init__(self, array):
        self.array = array
        self.__cuda_array_interface__ = array.__cuda_array_interface__


@pytest.mark.parametrize("wrap", [OnlyDLPack, memoryview])
def test_other_host_arrays_are_viewed_through_numpy(wrap):
    assert readable(wrap(IMAGE), False).mat.data == IMAGE.ctypes.data
    assert_close(imdft.convolve(wrap(IMAGE), KERNEL), EXPECTED)


@pytest.mark.parametrize("wrap", [OnlyDLPack, OnlyCudaInterface])
def test_other_gpu_arrays_are_viewed_through_cupy(gpu_place, wrap):
    assert_close(imdft.convolve(wrap(gpu_place.put(IMAGE)), KERNEL).get(), EXPECTED)


def test_lazily_conjugated_and_negated_tensors(torch_place):
    values = noise(1, 1, dtype=np.complex64)
    lazy = torch_place.put(values).conj()
    assert_close(torch_place.get(imdft.mul_spectrums(lazy, np.ones_like(values))), values.conj())
    assert_close(torch_place.get(imdft.convolve(lazy.imag, [[1]])), -values.imag)
    imdft.mul_spectrums(values, np.ones_like(values), out=lazy)
    assert_close(torch_place.get(lazy), values)


def test_gradients_are_never_dropped_in_silence(torch_place):
    image = torch_place.put(IMAGE).requires_grad_()
    with pytest.raises(ValueError, match="no gradients"):
        imdft.convolve(image, KERNEL)
    with torch_place.torch.no_grad():
        assert_close(torch_place.get(imdft.convolve(image, KERNEL)), EXPECTED)


@pytest.mark.parametrize(
    ("image", "out", "error", "message"),
    [
        (np.zeros((4, 5, 0)), None, ValueError, r"shape is \(4, 5, 0\)"),
        (np.broadcast_to(np.uint8(0), (1, 2**32 + 1)), None, ValueError, "4294967297"),
        (np.zeros((1,) * 5), None, ValueError, "1 to 4 axes"),
        (3.0, None, ValueError, "1 to 4 axes"),
        (np.array([["a"]]), None, TypeError, "no arrays of str"),
        (IMAGE.astype(np.complex64), None, ValueError, "^convolve.*(real|complex)"),
        (IMAGE, np.zeros((50, 37), np.float32), ValueError, r"\(50, 37\), but the result is float32 of shape \(37, 50"),
        (IMAGE, np.zeros((37, 50), np.uint8), ValueError, "out is uint8"),
        (IMAGE, np.broadcast_to(IMAGE, IMAGE.shape), ValueError, "read-only"),
        (IMAGE, IMAGE.tolist(), TypeError, "not list"),
    ],
)
def test_refusals_name_their_cause(image, out, error, message):
    with pytest.raises(error, match=message):
        imdft.convolve(image, KERNEL, out=out)
