"""Seeded inputs, and right answers from SciPy."""

import numpy as np
from scipy import ndimage

SCIPY_MODES = {
    "constant": "constant",
    "replicate": "nearest",
    "reflect": "reflect",
    "reflect101": "mirror",
    "wrap": "wrap",
}


def noise(*shape, dtype=np.float32):
    values = np.random.default_rng(shape).uniform(0, 100, (2, *shape))
    return (values[0] + 1j * values[1] if np.dtype(dtype).kind == "c" else values[0]).astype(dtype)


def convolved(image, kernel, border="reflect101", correlate=False, **options):
    operation = ndimage.correlate if correlate else ndimage.convolve
    return operation(np.asarray(image, float), np.asarray(kernel, float), mode=SCIPY_MODES[border], **options)


def assert_close(actual, expected, tolerance=5e-6):
    """Relative to the largest expected value. NaN fails."""
    assert actual.shape == expected.shape
    assert np.abs(actual - expected).max() <= tolerance * np.abs(expected).max()
