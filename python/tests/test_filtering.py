import numpy as np
import pytest
from references import assert_close, convolved, noise
from scipy import ndimage

import imdft

IMAGE = noise(32, 40)
FREQUENCY = np.hypot(*np.meshgrid(np.fft.fftfreq(32), np.fft.fftfreq(40), indexing="ij"))
SCENE = ndimage.gaussian_filter(noise(160, 160), 2)


def filtered(gain):
    return np.fft.ifft2(np.fft.fft2(IMAGE.astype(float)) * gain).real


def test_a_low_pass_on_every_library(place):
    result = imdft.filter(place.put(IMAGE), lowpass=0.1, border="wrap")
    assert_close(place.get(result), filtered(2 ** -((FREQUENCY / 0.1) ** 2)))


def test_shapes_and_bands():
    butterworth = imdft.filter(IMAGE, highpass=0.1, shape="butterworth", order=3, keep_mean=True, border="wrap")
    assert_close(butterworth, filtered(1 - 1 / (1 + (FREQUENCY / 0.1) ** 6)) + IMAGE.mean())
    band = imdft.filter(IMAGE, bandpass=(0.11, 0.31), shape="ideal", border="wrap", type="f64")
    assert_close(band, filtered((FREQUENCY > 0.11) & (FREQUENCY <= 0.31)), 1e-12)


@pytest.mark.parametrize("notch", [(0.25, 0.1, 0.01), [(0.4, 0.4, 0.01), (0.25, 0.1, 0.01)]])
def test_a_notch_removes_stripes(notch):
    y, x = np.mgrid[:32, :40]
    striped = 5 + np.cos(2 * np.pi * (0.25 * y + 0.1 * x))
    assert_close(imdft.filter(striped, notch=notch, shape="ideal", border="wrap"), np.full((32, 40), 5.0))


@pytest.mark.parametrize("method", [{}, {"noise": 1e-3}, {"iterations": 40}])
def test_deconvolution_undoes_most_of_a_blur(method):
    kernel = np.full((1, 9), 1 / 9)
    blurred = convolved(SCENE, kernel).astype(np.float32)
    restored = imdft.deconvolve(blurred, kernel, **method)
    assert np.std(restored - SCENE) < 0.7 * np.std(blurred - SCENE)


def test_scores_are_correlation_coefficients(place):
    image = noise(12, 14, 3)
    template = image[4:9, 6:12]
    expected = [
        [
            np.corrcoef(*[(a - a.mean((0, 1))).ravel() for a in (image[y : y + 5, x : x + 6], template)])[0, 1]
            for x in range(9)
        ]
        for y in range(8)
    ]
    assert_close(place.get(imdft.match_template(place.put(image), place.put(template))), np.array(expected))


def test_registration_finds_the_shift(place):
    a, b = SCENE[10:138, 10:138], SCENE[7:135, 15:143]
    shift = place.get(imdft.register(place.put(a), place.put(b)))
    assert shift.shape == (3,)
    assert shift[:2] == pytest.approx([3, -5], abs=0.05)
    shifts = imdft.register(a, np.stack([a, b]), stack=True)
    assert shifts[:, :2] == pytest.approx(np.array([[0, 0], [3, -5]]), abs=0.05)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: imdft.filter(IMAGE), "^filter"),
        (lambda: imdft.filter(IMAGE, lowpass=0, highpass=0.1), "lowpass must be above 0"),
        (lambda: imdft.filter(IMAGE, lowpass=0.2, bandpass=(0.1, 0.3)), "bandpass sets both"),
        (lambda: imdft.filter(IMAGE, notch=(0.1, 0.2)), "notch must be"),
        (lambda: imdft.deconvolve(IMAGE, "box:3", noise=0.1, iterations=3), "give one of them"),
        (lambda: imdft.match_template(IMAGE, SCENE), "^match_template.*160x160"),
    ],
)
def test_refusals_name_their_cause(call, message):
    with pytest.raises(ValueError, match=message):
        call()
