"""Times OpenCV and SciPy for the CPU benchmark, and prints milliseconds: nan for a peer that is not there.

peers.py THREADS "correlate ROWS COLS SIDE"                      filter2D, fftconvolve, oaconvolve
peers.py THREADS "real|inverse|complex F32|F64 PLANESxROWSxCOLS"  cv2.dft, scipy.fft
"""

import importlib
import math
import sys
import time
from collections.abc import Callable
from typing import Any

LEAST_REPEATS = 3
LEAST_SECONDS = 0.3


def optional(name: str) -> Any:
    try:
        return importlib.import_module(name)
    except ImportError:
        return None


np, cv2, fft, signal = map(optional, ["numpy", "cv2", "scipy.fft", "scipy.signal"])


def best_time(is_there: object, run: Callable[[], object]) -> float:
    if not is_there:
        return math.nan
    times: list[float] = []
    while len(times) < LEAST_REPEATS or sum(times) < LEAST_SECONDS:
        start = time.perf_counter()
        run()
        times.append(time.perf_counter() - start)
    return min(times) * 1e3


def time_correlation(rows: int, cols: int, side: int) -> list[float]:
    random = np.random.default_rng(1)
    image, kernel = random.random((rows, cols), np.float32), random.random((side, side), np.float32)
    result = np.empty_like(image)
    return [
        best_time(cv2, lambda: cv2.filter2D(image, -1, kernel, result, borderType=cv2.BORDER_CONSTANT)),
        best_time(signal, lambda: signal.fftconvolve(image, kernel, "same")),
        best_time(signal, lambda: signal.oaconvolve(image, kernel, "same")),
    ]


def time_opencv_transform(kind: str, data: Any) -> float:
    """With its packed spectrum, which is its fastest. It has no 3D transform."""
    if not cv2 or data.ndim > 2:
        return math.nan
    source = np.atleast_2d(data)
    if kind == "complex":
        source = np.stack([source, source], axis=-1)
    flags = cv2.DFT_INVERSE | cv2.DFT_REAL_OUTPUT if kind == "inverse" else 0
    result = np.empty_like(source)
    return best_time(cv2, lambda: cv2.dft(source, result, flags))


def time_scipy_transform(kind: str, data: Any) -> float:
    if not fft:
        return math.nan
    if kind == "real":
        return best_time(fft, lambda: fft.rfftn(data))
    source = fft.rfftn(data) if kind == "inverse" else data + 1j * data
    return best_time(fft, lambda: fft.irfftn(source, data.shape) if kind == "inverse" else fft.fftn(source))


def time_case(kind: str, *words: str) -> list[float]:
    if kind == "correlate":
        return time_correlation(*map(int, words))
    shape = [int(size) for size in words[1].split("x") if size != "1"]
    data = np.random.default_rng(1).random(shape, np.float32 if words[0] == "F32" else np.float64)
    return [time_opencv_transform(kind, data), time_scipy_transform(kind, data)]


def main() -> None:
    threads, words = int(sys.argv[1]), sys.argv[2].split()
    if cv2:
        cv2.setNumThreads(threads)
    if fft:
        with fft.set_workers(threads):
            print(*time_case(*words))
    elif np:
        print(*time_case(*words))


if __name__ == "__main__":
    main()
