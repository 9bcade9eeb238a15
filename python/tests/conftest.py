"""Fixtures that run a test on each array library and device. The rest of a test speaks NumPy."""

import importlib
import os
from collections import Counter
from contextlib import contextmanager

import numpy as np
import pytest

import imdft


def pytest_terminal_summary(terminalreporter):
    reasons = Counter(report.longrepr[2] for report in terminalreporter.stats.get("skipped", []))
    for reason, count in reasons.items():
        terminalreporter.line(f"{reason} [{count} tests]")


def unavailable(reason):
    if os.environ.get("IMDFT_REQUIRE_CUDA") == "1":
        pytest.fail(f"IMDFT_REQUIRE_CUDA=1, but {reason}")
    pytest.skip(reason)


def need_gpu():
    try:
        imdft.convolve([[1]], [[1]], device="cuda")
    except RuntimeError as error:
        unavailable(f"there is no GPU to use ({error})")


def need_module(name):
    try:
        return importlib.import_module(name)
    except ImportError:
        return unavailable(f"{name} is not installed")


class NumPyPlace:
    def put(self, values):
        return np.array(values)

    def get(self, array):
        assert type(array) is np.ndarray
        return array

    def flip(self, array):
        return array[::-1]


class CuPyPlace(NumPyPlace):
    def __init__(self):
        need_gpu()
        self.cupy = need_module("cupy")

    def put(self, values):
        return self.cupy.array(np.ascontiguousarray(values), blocking=True)

    def get(self, array):
        assert isinstance(array, self.cupy.ndarray)
        return array.get()

    @contextmanager
    def busy_stream(self):
        """Makes a new stream current, and gives a function that holds it up for a moment."""
        spin = self.cupy.RawKernel(
            'extern "C" __global__ void spin() { for (long long t = clock64(); clock64() - t < 100000000;); }', "spin"
        )
        spin.compile()
        with self.cupy.cuda.Stream(non_blocking=True) as stream:
            yield lambda: spin((1,), (1,), ())
            stream.synchronize()


class TorchPlace:
    def __init__(self, device):
        if device == "cuda":
            need_gpu()
        self.torch = need_module("torch")
        self.device = device

    def put(self, values):
        return self.torch.from_numpy(np.array(values)).to(self.device)

    def get(self, array):
        assert isinstance(array, self.torch.Tensor)
        assert array.device.type == self.device
        return array.numpy(force=True)

    def flip(self, array):
        return array.flip(0)

    @contextmanager
    def busy_stream(self):
        stream = self.torch.cuda.Stream()
        with self.torch.cuda.stream(stream):
            yield lambda: self.torch.cuda._sleep(100_000_000)
            stream.synchronize()


PLACES = {
    "numpy": NumPyPlace,
    "torch_cpu": lambda: TorchPlace("cpu"),
    "cupy": CuPyPlace,
    "torch_cuda": lambda: TorchPlace("cuda"),
}


def place_fixture(*names):
    return pytest.fixture(params=names)(lambda request: PLACES[request.param]())


place = place_fixture(*PLACES)
other_place = place_fixture(*PLACES)
gpu_place = place_fixture("cupy", "torch_cuda")
other_gpu_place = place_fixture("cupy", "torch_cuda")
cupy_place = place_fixture("cupy")
torch_place = place_fixture("torch_cpu", "torch_cuda")


@pytest.fixture
def gpu():
    need_gpu()
