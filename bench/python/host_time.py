"""Prints the host time of a repeated Convolver call for each array library that is installed.

On the GPU a call only queues its work, so a batch of them is timed before the wait. NumPy's figure includes the work.
"""

import importlib
import statistics
import time
from collections.abc import Callable
from typing import Any

import numpy as np

import imdft

CALLS = 200  # few enough for the GPU's queue to take without blocking
BATCHES = 50


def microseconds(call: Callable[[], object], wait: Callable[[], object]) -> float:
    times = []
    for _ in range(BATCHES):
        wait()
        start = time.perf_counter()
        for _ in range(CALLS):
            call()
        times.append((time.perf_counter() - start) / CALLS * 1e6)
    wait()
    return statistics.median(times)


def report(name: str, image: Any, kernel_size: int, wait: Callable[[], object]) -> None:
    convolver = imdft.Convolver(np.random.default_rng(1).random((kernel_size, kernel_size)))
    out = convolver(image)
    fresh = microseconds(lambda: convolver(image), wait)
    reused = microseconds(lambda: convolver(image, out=out), wait)
    case = f"{image.shape[0]}x{image.shape[1]}, kernel {kernel_size}"
    print(f"{name:8} {case:24} {fresh:6.1f} us a call, {reused:6.1f} us with out=")


def report_gpu(name: str, upload: Callable[[Any, Any], Any], wait: Callable[[Any], object]) -> None:
    try:
        imdft.convolve([[1]], [[1]], device="cuda")
        module = importlib.import_module(name)
    except (ImportError, RuntimeError) as error:
        print(f"{name:8} skipped: {error}")
        return
    for shape, kernel_size in (((512, 512), 3), ((512, 512), 15), ((2160, 3840), 31)):
        report(name, upload(module, np.ones(shape, np.float32)), kernel_size, lambda: wait(module))


if __name__ == "__main__":
    report("numpy", np.ones((4, 4), np.float32), 3, lambda: None)
    report_gpu("cupy", lambda cupy, image: cupy.asarray(image), lambda cupy: cupy.cuda.Device().synchronize())
    report_gpu("torch", lambda torch, image: torch.from_numpy(image).cuda(), lambda torch: torch.cuda.synchronize())
