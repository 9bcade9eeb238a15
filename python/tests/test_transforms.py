import numpy as np
import pytest
from references import assert_close, noise
from scipy import fftpack, signal

import imdft

IMAGE = noise(6, 9, dtype=np.float64)
AXES = {"2d": (0, 1), "rows": (1,), "cols": (0,)}


@pytest.mark.parametrize("axes", AXES)
@pytest.mark.parametrize("shape", [(6, 9), (7, 8, 3)])
@pytest.mark.parametrize(("dtype", "tolerance"), [(np.uint8, 5e-6), (np.float32, 5e-6), (np.float64, 1e-13)])
def test_real_transforms_are_numpys(axes, shape, dtype, tolerance):
    image = noise(*shape, dtype=dtype)
    half = imdft.dft(image, axes=axes)
    assert half.dtype == (np.complex128 if dtype == np.float64 else np.complex64)
    assert_close(half, np.fft.rfftn(image.astype(float), axes=AXES[axes]), tolerance)
    assert_close(
        imdft.dft(image, axes=axes, layout="full"), np.fft.fftn(image.astype(float), axes=AXES[axes]), tolerance
    )
    assert_close(imdft.idft(half, real=True, axes=axes, rows=shape[0], cols=shape[1], scale="n"), image, tolerance)


@pytest.mark.parametrize(("scale", "forward", "inverse"), [("none", "backward", "forward"), ("sqrt", "ortho", "ortho")])
def test_complex_transforms_are_numpys(scale, forward, inverse):
    values = noise(5, 12, dtype=np.complex64)
    assert_close(imdft.dft(values, scale=scale), np.fft.fft2(values, norm=forward))
    assert_close(imdft.idft(values, scale=scale), np.fft.ifft2(values, norm=inverse))


def test_sizes_pad_and_crop():
    assert_close(imdft.dft(IMAGE, rows=4, cols=13), np.fft.rfft2(IMAGE, (4, 13)))
    assert_close(imdft.idft(IMAGE, rows=8, scale="n"), np.fft.ifft2(IMAGE, (8, 9)))


def test_a_row_and_a_column():
    assert_close(imdft.dft(IMAGE[0]), np.fft.rfft(IMAGE[0]))
    column = imdft.dft(IMAGE[:, :1])
    assert_close(column, np.fft.rfft(IMAGE[:, :1], axis=0))
    assert_close(imdft.idft(column, real=True, rows=6, scale="n"), IMAGE[:, :1])


def test_stacks_and_volumes():
    volume = noise(4, 5, 7)
    assert_close(imdft.dft(volume, stack=True), np.fft.rfft2(volume))
    assert_close(imdft.dft(volume, axes="3d", planes=6), np.fft.rfftn(volume, (6, 5, 7), (0, 1, 2)))
    assert_close(imdft.idft(np.fft.rfftn(volume), real=True, axes="3d", cols=7, scale="n"), volume)


def test_ccs_rows_are_fftpacks():
    packed = imdft.dft(IMAGE, axes="rows", layout="ccs")
    assert_close(packed, fftpack.rfft(IMAGE))
    assert_close(imdft.idft(packed, real=True, axes="rows", layout="ccs", scale="n"), IMAGE)


def test_products():
    a, b = noise(5, 4, 3, dtype=np.complex64), noise(5, 4, dtype=np.complex64)
    assert_close(imdft.mul_spectrums(a, b, conj=True, scale=0.5), 0.5 * a * b.conj()[..., None])
    assert_close(imdft.mul_spectrums(b, b.real), b * b.real)


@pytest.mark.parametrize("layout", ["half", "ccs"])
def test_convolution_by_hand(place, layout):
    image, kernel = noise(6, 9), noise(3, 3)
    size = {"rows": 8, "cols": 11, "layout": layout}
    spectrum = imdft.dft(place.put(image), **size)
    imdft.mul_spectrums(spectrum, imdft.dft(place.put(kernel), **size), layout=layout, out=spectrum)
    assert_close(place.get(imdft.idft(spectrum, real=True, scale="n", **size)), signal.convolve2d(image, kernel))


def test_the_librarys_messages_are_raised():
    half = imdft.dft(IMAGE)
    with pytest.raises(ValueError, match=r"^idft_real.*8.*9"):
        imdft.idft(half, real=True)
    with pytest.raises(ValueError, match=r"^dft.*-3"):
        imdft.dft(IMAGE, rows=-3)
    with pytest.raises(ValueError, match=r"^mul.*6x5.*6x4"):
        imdft.mul_spectrums(half, half[:, 1:])
