"""Chunked convolution against the single-process result."""

import importlib

import numpy as np
import pytest
from references import SCIPY_MODES, assert_close, noise

import imdft
from imdft._convolve import _NativeConvolver

da = pytest.importorskip("dask.array")
importlib.import_module("imdft.dask")

IMAGE = noise(23, 31)
UNEVEN = ((9, 1, 2, 11), (3, 20, 8))


def check(image, chunks, kernel, scheduler="sync", **options):
    array = da.from_array(image, chunks)
    lazy = imdft.dask.convolve(array, kernel, **options)
    expected = imdft.convolve(image, kernel, **options)
    assert (lazy.shape, lazy.dtype) == (expected.shape, expected.dtype)
    if "mode" not in options:
        assert lazy.chunks == array.chunks
    result = lazy.compute(scheduler=scheduler)
    assert result.dtype == expected.dtype
    assert_close(result, expected, 1e-13 if result.dtype == np.float64 else 5e-6)


@pytest.mark.parametrize("border", SCIPY_MODES)
@pytest.mark.parametrize("kernel_shape", [(1, 1), (1, 4), (6, 5), (60, 70)])
@pytest.mark.parametrize("mode", [{}, {"mode": "full"}])
def test_every_border_with_kernels_larger_than_chunks_and_the_array(border, kernel_shape, mode):
    check(IMAGE, UNEVEN, noise(*kernel_shape), border=border, border_value=40, **mode)


@pytest.mark.parametrize("origin", [(0, 0), (-2, 2), (1, -2)])
@pytest.mark.parametrize("correlate", [False, True])
def test_origins_of_even_and_odd_kernels(origin, correlate):
    check(IMAGE, (8, 9), noise(4, 5), origin=origin, correlate=correlate)


@pytest.mark.parametrize("kernel_shape", [(4, 5), (23, 30)])
def test_valid(kernel_shape):
    check(IMAGE, UNEVEN, noise(*kernel_shape), mode="valid")


@pytest.mark.parametrize("border", SCIPY_MODES)
def test_a_single_row(border):
    check(IMAGE[:1], 1, noise(3, 4), border=border)
    check(IMAGE[0], 7, noise(4), border=border)


@pytest.mark.parametrize("value", [3, -0.1, 300])
@pytest.mark.parametrize("type", [None, "f64"])
def test_a_border_value_that_the_pixels_cannot_hold(value, type):
    check(noise(9, 9, dtype=np.uint8), 4, "box:3", border="constant", border_value=value, type=type)


def test_channels_and_planes():
    check(noise(12, 13, 3), (5, 5, 1), noise(3, 4))
    check(noise(12, 13, 3), (5, 5, 1), noise(3, 4, 3), normalize_kernel=True)
    check(noise(4, 12, 13), (1, 5, 5), noise(3, 4), stack=True)
    check(noise(4, 12, 13), (1, 5, 5), noise(4, 3, 4), stack=True)


@pytest.mark.parametrize(
    ("kernel", "options", "message"),
    [
        (noise(24, 3), {"mode": "valid"}, "24x3"),
        (noise(3, 3), {"origin": (5, 0)}, "origin"),
        (noise(3, 3), {"border": "mirror"}, "border must be"),
        (noise(3, 3), {"method": "fast"}, "method must be"),
        (noise(2, 3, 3), {"stack": True}, "would add planes"),
    ],
)
def test_refusals_come_before_any_work(kernel, options, message):
    with pytest.raises(ValueError, match=message):
        imdft.dask.convolve(da.from_array(IMAGE, 8), kernel, **options)


def count_native_convolvers():
    """From now on, in this process."""
    create = _NativeConvolver.__init__
    _NativeConvolver.made = 0

    def counted(self, context, kernel, options):
        _NativeConvolver.made += 1
        create(self, context, kernel, options)

    _NativeConvolver.__init__ = counted


@pytest.fixture(scope="module")
def client():
    distributed = pytest.importorskip("distributed")
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with (
        distributed.LocalCluster(n_workers=2, threads_per_worker=1, processes=True, **local) as cluster,
        distributed.Client(cluster) as client,
    ):
        yield client


@pytest.mark.parametrize("border", SCIPY_MODES)
def test_on_two_worker_processes(client, border):
    check(noise(200, 300), ((90, 3, 107), 64), noise(16, 9), client, border=border, origin=(3, -1))


def test_each_worker_keeps_one_convolver(client):
    client.run(count_native_convolvers)
    check(noise(400, 400), 40, noise(5, 5), client)
    made = client.run(lambda: _NativeConvolver.made)
    assert len(made) == 2
    assert 0 < max(made.values()) <= 2  # for 100 chunks; one is the check of the options


def test_workers_may_use_their_gpu(gpu, client):
    check(noise(200, 300), 64, noise(16, 9), client, device="cuda")


@pytest.mark.parametrize("border", ["constant", "reflect101"])
def test_cupy_chunks_stay_on_the_gpu(cupy_place, border):
    lazy = imdft.dask.convolve(da.from_array(cupy_place.put(IMAGE), UNEVEN, asarray=False), noise(6, 5), border=border)
    assert_close(cupy_place.get(lazy.compute(scheduler="threads")), imdft.convolve(IMAGE, noise(6, 5), border=border))


def test_zarr_in_and_out(client, tmp_path):
    pytest.importorskip("zarr")
    image = noise(100, 130, dtype=np.uint8)
    da.from_array(image, 32).to_zarr(tmp_path / "in.zarr")
    imdft.dask.convolve(da.from_zarr(tmp_path / "in.zarr"), "disk:40").to_zarr(tmp_path / "out.zarr")
    assert_close(da.from_zarr(tmp_path / "out.zarr").compute(), imdft.convolve(image, "disk:40"))
