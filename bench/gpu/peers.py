"""Times CuPy and PyTorch on the work of imdft_bench_gpu: F32, a zero border, a result of the image's size.

python3 bench/gpu/peers.py [2160x3840 [3,7,15]]
"""

import statistics
import sys
from collections.abc import Callable
from typing import Any

import cupy
import cupyx.scipy.ndimage
import cupyx.scipy.signal
import scipy.fft
import torch

Call = Callable[[Any], Any]

ROTATED_BYTES = 200 << 20
RUNS = 7
CALLS_A_RUN = 10
LARGEST_DIRECT_KERNEL = 31


def microseconds(call: Call, images: list[Any]) -> float:
    """The median, over the runs, of the mean of calls queued back to back; the first run warms up."""
    marks = [cupy.cuda.Event() for _ in range(RUNS + 1)]
    for run, mark in enumerate(marks):
        for i in range(CALLS_A_RUN):
            call(images[(run * CALLS_A_RUN + i) % len(images)])
        mark.record()
    marks[-1].synchronize()
    milliseconds = [float(cupy.cuda.get_elapsed_time(marks[run], marks[run + 1])) for run in range(RUNS)]
    return statistics.median(milliseconds) * 1000 / CALLS_A_RUN


def cupy_calls(kernel: Any) -> dict[str, Call]:
    calls: dict[str, Call] = {
        "fftconvolve": lambda image: cupyx.scipy.signal.fftconvolve(image, kernel, "same"),
        "oaconvolve": lambda image: cupyx.scipy.signal.oaconvolve(image, kernel, "same"),
    }
    if len(kernel) <= LARGEST_DIRECT_KERNEL:
        calls["ndimage"] = lambda image: cupyx.scipy.ndimage.convolve(image, kernel, mode="constant")
    return calls


def torch_calls(kernel: Any, rows: int, cols: int) -> dict[str, Call]:
    """The kernel's spectrum is made beforehand, and the crop is a view."""
    side = len(kernel)
    padded = [scipy.fft.next_fast_len(length + side - 1, real=True) for length in (rows, cols)]
    gains = torch.fft.rfft2(kernel, padded)
    flipped = kernel.flip(0, 1)[None, None]

    def by_fft(image: Any) -> Any:
        full = torch.fft.irfft2(torch.fft.rfft2(image, padded) * gains, padded)
        return full[side // 2 : side // 2 + rows, side // 2 : side // 2 + cols]

    calls: dict[str, Call] = {"fft": by_fft}
    if side <= LARGEST_DIRECT_KERNEL:
        calls["conv2d"] = lambda image: torch.nn.functional.conv2d(image[None, None], flipped, padding="same")[0, 0]
    return calls


def fastest(calls: dict[str, Call], images: list[Any]) -> tuple[float, str]:
    return min((microseconds(call, images), name) for name, call in calls.items())


def main(size: str = "2160x3840", kernels: str = "3,7,15,31,63,127,255") -> None:
    torch.backends.cudnn.benchmark = True
    torch.backends.cudnn.allow_tf32 = False  # TF32 is a thousand times less accurate
    rows, cols = map(int, size.split("x"))
    arrays = [cupy.random.rand(rows, cols, dtype=cupy.float32) for _ in range(ROTATED_BYTES // (4 * rows * cols) + 2)]
    tensors = [torch.from_dlpack(array) for array in arrays]
    print(f"{size} f32, microseconds; CuPy {cupy.__version__}, PyTorch {torch.__version__}")
    print(" kernel      CuPy  its best call   PyTorch  its best call  difference")
    for side in map(int, kernels.split(",")):
        kernel = cupy.random.rand(side, side, dtype=cupy.float32)
        by_cupy, by_torch = cupy_calls(kernel), torch_calls(torch.from_dlpack(kernel), rows, cols)
        (cupy_time, cupy_name), (torch_time, torch_name) = fastest(by_cupy, arrays), fastest(by_torch, tensors)
        first, second = torch.from_dlpack(by_cupy[cupy_name](arrays[0])), by_torch[torch_name](tensors[0])
        difference = float((first - second).norm() / first.norm())
        print(f"{side:7} {cupy_time:9.1f}  {cupy_name:13} {torch_time:9.1f}  {torch_name:13} {difference:11.0e}")


if __name__ == "__main__":
    main(*sys.argv[1:])
