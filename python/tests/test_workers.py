"""Threads, processes and the settings that they share."""

import multiprocessing
import sys
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest
from references import assert_close, convolved, noise

import imdft

KERNEL = noise(9, 9)
IMAGES = [noise(300, 200 + i) for i in range(8)]


def assert_all_convolved(results):
    for result, image in zip(results, IMAGES, strict=True):
        assert_close(result, convolved(image, KERNEL))


def in_workers(start_method, function):
    with ProcessPoolExecutor(2, multiprocessing.get_context(start_method)) as pool:
        return list(pool.map(function, IMAGES, timeout=120))


def test_threads_share_a_convolver(place):
    convolver = imdft.Convolver(KERNEL)

    def work(image):
        imdft.trim()
        return place.get(convolver(place.put(image)))

    with ThreadPoolExecutor(4) as pool:
        assert_all_convolved(pool.map(work, IMAGES))


def test_the_gil_is_released():
    """With switching turned off, this thread runs before the other has finished only if that lets the GIL go."""
    convolver, image = imdft.Convolver(KERNEL), noise(300, 300)
    out = convolver(image)
    began, seen, ended = threading.Event(), [], []

    def work():
        convolver(image, out=out)
        began.set()
        for _ in range(5000):
            if not seen:
                convolver(image, out=out)
        ended.append(True)

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        thread = threading.Thread(target=work)
        thread.start()
        began.wait()
        seen.append(not ended)
        thread.join()
    finally:
        sys.setswitchinterval(interval)
    assert seen == [True]


@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.parametrize("start_method", ["fork", "spawn"])
def test_cpu_workers_after_use_in_the_parent(start_method):
    convolver = imdft.Convolver(KERNEL)
    convolver(IMAGES[0])
    assert_all_convolved(in_workers(start_method, convolver))


@pytest.mark.filterwarnings("ignore:.*fork")
def test_cuda_workers_are_spawned_and_forked_ones_say_so(gpu):
    convolver = imdft.Convolver(KERNEL, device="cuda")
    convolver(IMAGES[0])
    assert_all_convolved(in_workers("spawn", convolver))
    with pytest.raises(RuntimeError, match="must be spawned"):
        in_workers("fork", convolver)


def test_settings_reach_old_and_new_threads():
    imdft.dft(IMAGES[0])
    imdft.set_threads(1)
    imdft.set_memory_limit(16)
    try:
        with pytest.raises(RuntimeError, match="limit"):
            imdft.dft(IMAGES[0])
        with ThreadPoolExecutor(1) as pool, pytest.raises(RuntimeError, match="limit"):
            pool.submit(imdft.dft, IMAGES[0]).result()
    finally:
        imdft.set_threads(0)
        imdft.set_memory_limit(0)
    assert_all_convolved([imdft.convolve(image, KERNEL) for image in IMAGES])
    with pytest.raises(ValueError, match="negative"):
        imdft.set_memory_limit(-1)
