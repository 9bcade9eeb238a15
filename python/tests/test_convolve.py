import numpy as np
import pytest
from references import SCIPY_MODES, assert_close, convolved, noise
from scipy import ndimage, signal

import imdft

IMAGE = noise(37, 50)
KERNEL = noise(4, 7)


@pytest.mark.parametrize("border", SCIPY_MODES)
@pytest.mark.parametrize("correlate", [False, True])
def test_same_is_scipy_ndimage(border, correlate):
    result = imdft.convolve(IMAGE, KERNEL, border=border, border_value=7, correlate=correlate, origin=(-1, 2))
    assert result.dtype == np.float32
    assert_close(result, convolved(IMAGE, KERNEL, border, correlate, cval=7, origin=(-1, 2)))


@pytest.mark.parametrize("mode", ["valid", "full"])
@pytest.mark.parametrize("method", ["auto", "direct", "fft"])
def test_valid_and_full_are_scipy_signal(mode, method):
    expected = signal.convolve2d(IMAGE.astype(float), KERNEL, mode)
    assert_close(imdft.convolve(IMAGE, KERNEL, mode=mode, method=method), expected)


def test_every_library_gets_its_own_kind_back(place):
    assert_close(place.get(imdft.convolve(place.put(IMAGE), place.put(KERNEL))), convolved(IMAGE, KERNEL))


@pytest.mark.parametrize("type", ["u8", np.uint8, np.dtype("uint8")])
def test_integer_results_round_and_saturate(type):
    result = imdft.convolve(np.array([[1, 3, 250]], np.uint8), [[1.5]], type=type, method="direct")
    assert result.dtype == np.uint8
    assert result.tolist() == [[2, 4, 255]]


def test_float64_stays_float64():
    image = noise(20, 30, dtype=np.float64)
    assert_close(imdft.convolve(image, KERNEL), convolved(image, KERNEL), 1e-13)


@pytest.mark.parametrize(
    ("shape", "stack", "kernel_axes"),
    [((9, 11, 3), False, (4, 7, 1)), ((3, 9, 11), True, (1, 4, 7)), ((2, 9, 11, 3), False, (1, 4, 7, 1))],
)
def test_channels_and_planes_are_separate_images(shape, stack, kernel_axes):
    image = noise(*shape)
    assert_close(imdft.convolve(image, KERNEL, stack=stack), convolved(image, KERNEL.reshape(kernel_axes)))


def test_one_axis_is_a_row():
    assert imdft.convolve([1, 2, 3], [1, 10], mode="full", method="direct").tolist() == [1, 12, 23, 30]
    assert imdft.convolve([1, 2], [[1], [10]], mode="full", method="direct").tolist() == [[1, 2], [10, 20]]


@pytest.mark.parametrize("count", [1, 3])
def test_a_filter_bank_adds_planes(count):
    bank = noise(count, 3, 3)
    expected = np.stack([convolved(IMAGE, kernel) for kernel in bank])
    assert_close(imdft.convolve(IMAGE, bank, stack=True), expected)
    assert_close(imdft.convolve(IMAGE, bank[..., None]), expected[..., None])


def test_kernels_in_the_commands_words():
    y, x = np.mgrid[-3:4, -3:4]
    disk = x**2 + y**2 <= 9
    assert_close(imdft.convolve(IMAGE, "gaussian:1.5"), ndimage.gaussian_filter(IMAGE, 1.5, mode="mirror"))
    assert_close(imdft.convolve(IMAGE, "box:3"), ndimage.uniform_filter(IMAGE, 3, mode="mirror"))
    assert_close(imdft.convolve(IMAGE, "disk:3"), convolved(IMAGE, disk / disk.sum()))
    assert_close(imdft.convolve(IMAGE, "motion:5,0"), convolved(IMAGE, np.full((1, 5), 0.2)))


def test_each_channel_of_a_kernel_is_normalised():
    image, kernel = noise(9, 11, 2), noise(3, 3, 2)
    expected = np.dstack([convolved(image[..., c], kernel[..., c] / kernel[..., c].sum()) for c in range(2)])
    assert_close(imdft.convolve(image, kernel, normalize_kernel=True), expected)


def test_a_convolver_keeps_its_own_kernel_and_serves_any_image(place):
    kernel = place.put(KERNEL)
    convolver = imdft.Convolver(kernel, border="wrap")
    kernel[...] = 0
    for image in (IMAGE, noise(5, 6, dtype=np.uint8), IMAGE):
        assert_close(place.get(convolver(place.put(image))), convolved(image, KERNEL, "wrap"))
    assert_close(convolver(IMAGE), convolved(IMAGE, KERNEL, "wrap"))


def test_a_convolver_notices_what_changed_since_its_last_call(place):
    convolver, values = imdft.Convolver(KERNEL), noise(60, 60)
    whole, canvas = place.put(values), place.put(np.zeros_like(values))
    views = [lambda a: a[:30, :30], lambda a: a[5:35, 1:31], lambda a: a[::2, :30], lambda a: a[:30, :30].T]
    for view in views + views:
        expected = convolved(view(values), KERNEL)
        first, second = convolver(view(whole)), convolver(view(whole * 2))
        assert_close(place.get(first), expected)
        assert_close(place.get(second), 2 * expected)
        for out_view in views:
            canvas[...] = 0
            convolver(view(whole), out=out_view(canvas))
            assert_close(out_view(place.get(canvas)), expected)
    integers = noise(60, 60, dtype=np.int32)
    convolver(whole)
    assert_close(place.get(convolver(place.put(integers))), convolved(integers, KERNEL))


def test_a_repeated_call_is_still_checked():
    convolver = imdft.Convolver(KERNEL)
    out = convolver(IMAGE)
    out.flags.writeable = False
    with pytest.raises(ValueError, match="read-only"):
        convolver(IMAGE, out=out)
    with pytest.raises(RuntimeError, match=r"^ctx_create: .*(CUDA|GPU|driver)"):
        convolver(IMAGE, device="cuda:60")


@pytest.mark.parametrize(
    ("kernel", "options", "message"),
    [
        (KERNEL, {"mode": "circular"}, "mode must be one of same, valid, full, not 'circular'"),
        (KERNEL, {"type": "uint8"}, "type must be one of u8,"),
        (KERNEL, {"origin": (2**32, 0)}, "origin is 4294967296"),
        (KERNEL, {"origin": (9, 0)}, "^convolve.*origin"),
        (KERNEL, {"device": "tpu"}, "tpu"),
        (noise(40, 3), {"mode": "valid"}, "^convolve.*40x3"),
        ([[0.1, 0.2, -0.3]], {"normalize_kernel": True}, "sum is finite and not 0"),
        ("disc:3", {}, "disk:RADIUS.*not 'disc:3'"),
        ("motion:3", {}, "not 'motion:3'"),
        ("gaussian:-1", {}, "sigma"),
    ],
)
def test_refusals_name_their_cause(kernel, options, message):
    with pytest.raises(ValueError, match=message):
        imdft.convolve(IMAGE, kernel, **options)
    with pytest.raises(ValueError, match=message):
        imdft.Convolver(kernel, **options)(IMAGE)
