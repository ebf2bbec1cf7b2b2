"""Measures of pictures, worked out here so that they owe nothing to the package."""

import numpy as np


def premultiplied(pixels):
    pixels = np.asarray(pixels).astype(float)
    return np.concatenate([pixels[..., :3] * pixels[..., 3:] / 255, pixels[..., 3:]], axis=-1)


def difference(a, b):
    """PSNR in dB, and the largest difference in any premultiplied channel."""
    error = premultiplied(a) - premultiplied(b)
    # An alpha channel that is the same everywhere would only flatter the average.
    counted = error if error[..., 3].any() else error[..., :3]
    return 10 * np.log10(255**2 / max(np.mean(counted**2), 1e-12)), np.abs(error).max()


def agree(a, b):
    if np.shape(a) != np.shape(b):
        return False
    psnr, largest = difference(a, b)
    return psnr >= 50 and largest <= 10


def lit(pixels):
    """Which pixels are not black."""
    return premultiplied(pixels)[..., :3].any(axis=-1)
