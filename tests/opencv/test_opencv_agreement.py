"""Agreement with OpenCV itself: run `pytest tests/opencv` with imdft and opencv-python-headless installed."""

import itertools
import os

import numpy as np
import pytest

import imdft

cv2 = pytest.importorskip("cv2")

SMALL_SHAPES = list(itertools.product(range(1, 10), repeat=2))
BORDERS = {
    "constant": cv2.BORDER_CONSTANT,
    "replicate": cv2.BORDER_REPLICATE,
    "reflect": cv2.BORDER_REFLECT,
    "reflect101": cv2.BORDER_REFLECT_101,
}
AXES = {"2d": 0, "rows": cv2.DFT_ROWS}


@pytest.fixture(params=["cpu", "cuda"])
def device(request):
    try:
        imdft.convolve([[1]], [[1]], device=request.param)
    except RuntimeError as error:
        if request.param == "cpu" or os.environ.get("IMDFT_REQUIRE_CUDA") == "1":
            raise
        pytest.skip(f"there is no GPU to use ({error})")
    return request.param


def noise(shape, dtype=np.float32, seed=1):
    generator = np.random.default_rng(seed)
    if np.issubdtype(dtype, np.integer):
        return generator.integers(0, np.iinfo(dtype).max, shape, dtype, endpoint=True)
    return generator.uniform(-1, 1, shape).astype(dtype)


def assert_agrees(ours, theirs):
    """OpenCV works in float64 here, so the whole of imdft's documented error is allowed, and no more."""
    assert ours.shape == theirs.shape
    bound = 1e-13 if np.finfo(ours.dtype).bits == 64 else 2e-6
    assert np.linalg.norm(ours - theirs) <= bound * np.linalg.norm(theirs), ours.shape


def as_complex(pairs):
    return pairs[..., 0] + 1j * pairs[..., 1]


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("axes", AXES)
def test_ccs_is_cv_dfts_both_ways(device, axes, dtype):
    for shape in [*SMALL_SHAPES, (113, 128)]:
        image = noise(shape, dtype)
        exact = image.astype(np.float64)
        assert_agrees(imdft.dft(image, axes=axes, layout="ccs", device=device), cv2.dft(exact, flags=AXES[axes]))
        assert_agrees(
            imdft.idft(image, real=True, axes=axes, layout="ccs", scale="n", device=device),
            cv2.idft(exact, flags=AXES[axes] | cv2.DFT_SCALE),
        )


@pytest.mark.parametrize("axes", AXES)
def test_the_full_layout_is_complex_output_and_real_output(device, axes):
    for shape in [(4, 6), (5, 7), (6, 5), (1, 8), (113, 128)]:
        image = noise(shape, np.float64)
        theirs = cv2.dft(image, flags=AXES[axes] | cv2.DFT_COMPLEX_OUTPUT)
        assert_agrees(imdft.dft(image, axes=axes, layout="full", device=device), as_complex(theirs))
        lopsided = noise((*shape, 2), np.float64)
        assert_agrees(
            imdft.idft(as_complex(lopsided), real=True, axes=axes, layout="full", device=device),
            cv2.idft(lopsided, flags=AXES[axes] | cv2.DFT_REAL_OUTPUT),
        )


@pytest.mark.parametrize("conj", [False, True])
@pytest.mark.parametrize("axes", AXES)
def test_ccs_products_are_mul_spectrums(device, axes, conj):
    for shape in SMALL_SHAPES:
        a, b = noise(shape, np.float64, 1), noise(shape, np.float64, 2)
        assert_agrees(
            imdft.mul_spectrums(a, b, conj=conj, layout="ccs", axes=axes, device=device),
            cv2.mulSpectrums(a, b, AXES[axes], conjB=conj),
        )


@pytest.mark.parametrize("method", ["direct", "fft"])
@pytest.mark.parametrize("border", BORDERS)
def test_correlation_is_filter2d_with_any_anchor(device, border, method):
    image = noise((67, 90))
    for rows, cols in [(1, 1), (3, 3), (2, 4), (5, 8), (13, 13), (20, 31)]:
        kernel = noise((rows, cols), seed=2)
        for row, col in [(rows // 2, cols // 2), (0, cols - 1), (rows - 1, 0)]:
            origin = (row - rows // 2, col - cols // 2)
            ours = imdft.convolve(
                image, kernel, correlate=True, border=border, origin=origin, method=method, device=device
            )
            exact = image.astype(np.float64), kernel.astype(np.float64)
            assert_agrees(ours, cv2.filter2D(exact[0], -1, exact[1], anchor=(col, row), borderType=BORDERS[border]))


@pytest.mark.parametrize("size", [3, 15])
def test_wrap_is_filter2d_of_a_wrapped_copy(device, size):
    """filter2D itself refuses WRAP for small kernels."""
    image, kernel, radius = noise((40, 50), np.float64), noise((size, size), np.float64, 2), size // 2
    wrapped = cv2.copyMakeBorder(image, radius, radius, radius, radius, cv2.BORDER_WRAP)
    theirs = cv2.filter2D(wrapped, -1, kernel)[radius:-radius, radius:-radius]
    assert_agrees(imdft.convolve(image, kernel, correlate=True, border="wrap", device=device), theirs)


@pytest.mark.parametrize("size", [3, 21])
@pytest.mark.parametrize("channels", [(), (3,), (4,)])
@pytest.mark.parametrize(("dtype", "name"), [(np.uint8, "u8"), (np.uint16, "u16")])
def test_integer_pixels_are_within_one_level_with_every_default(device, dtype, name, channels, size):
    image, kernel = noise((70, 81, *channels), dtype), noise((size, size), seed=2) / size
    kernel[size // 2, size // 2] += 1
    ours, theirs = (
        imdft.convolve(image, kernel, correlate=True, type=name, device=device),
        cv2.filter2D(image, -1, kernel),
    )
    assert ours.dtype == theirs.dtype
    difference = np.abs(ours.astype(int) - theirs)
    assert difference.max() <= 1
    assert difference.mean() < 0.02
