"""Each image is written behind a long kernel on a non-blocking stream, so work on any other stream reads zeros."""

import numpy as np
from references import assert_close, convolved, noise

import imdft

IMAGE = noise(37, 50)
KERNEL = noise(4, 7)
EXPECTED = convolved(IMAGE, KERNEL)


def test_calls_follow_the_current_stream(gpu_place):
    convolver = imdft.Convolver(KERNEL)
    values, image, out = (gpu_place.put(array) for array in (IMAGE, IMAGE * 0, IMAGE * 0))
    gpu_place.get(convolver(image, out=out))  # planning may wait
    with gpu_place.busy_stream() as hold_up:
        hold_up()
        image[...] = values
        convolver(image, out=out)
        assert_close(gpu_place.get(out), EXPECTED)
    assert_close(gpu_place.get(convolver(image)), EXPECTED)


def test_a_second_library_is_waited_for(gpu_place, other_gpu_place):
    image = gpu_place.put(IMAGE)
    values, kernel = other_gpu_place.put(KERNEL), other_gpu_place.put(np.zeros_like(KERNEL))
    gpu_place.get(imdft.convolve(image, kernel))
    with other_gpu_place.busy_stream() as hold_up:
        hold_up()
        kernel[...] = values
        assert_close(gpu_place.get(imdft.convolve(image, kernel)), EXPECTED)
