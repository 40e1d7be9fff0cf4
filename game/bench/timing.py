"""Helpers that time a call and summarise the samples."""

import math
import time
from collections.abc import Callable, Sequence
from statistics import median


def milliseconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return (time.perf_counter() - start) * 1000


def median_ms(work: Callable[[], object], times: int = 9) -> float:
    """The median time of several calls, in milliseconds."""
    return median(milliseconds(work) for _ in range(times))


def percentile(samples: Sequence[float], percent: int) -> float:
    return sorted(samples)[math.ceil(len(samples) * percent / 100) - 1]
