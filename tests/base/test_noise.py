import numpy as np
import pytest

from game.base.noise import smooth_noise, tiling_noise, white_noise


@pytest.mark.parametrize("left", [21, 23])
def test_a_strip_of_noise_matches_the_whole(left):
    whole = smooth_noise(5, (90, 40), 28, step=7)
    assert (smooth_noise(5, (30, 40), 28, step=7, left=left) == whole[left : left + 30]).all()


@pytest.mark.parametrize("across", [6, 12, 48])
def test_tiling_noise_has_no_seam_and_the_same_contrast_at_any_scale(across):
    noise = tiling_noise(5, 256, across, step=across // 3)
    for square in (noise, noise.T):
        assert np.abs(square[0] - square[-1]).max() <= np.abs(np.diff(square, axis=0)).max()
    assert 0.4 < noise.std() < 0.6


def test_white_noise_is_even_and_depends_on_the_seed():
    noise = white_noise(1, (100, 100))
    counts, _ = np.histogram(noise, 10, (0, 1))
    assert counts.min() > 900 and counts.sum() == noise.size
    assert abs(np.corrcoef(noise.ravel(), white_noise(2, (100, 100)).ravel())[0, 1]) < 0.05
