"""Repeated, interleaved measurement."""

import statistics
import time
from collections.abc import Callable, Mapping

MILLISECONDS_PER_SECOND = 1000

# Runs an operation once and returns the measured value, usually a duration in seconds.
type Sampler = Callable[[], float]


def expand_placeholder(template: str) -> str:
    """Replace `{unique}` in `template` with a value that differs in each call, so that no write is a duplicate."""
    return template.replace("{unique}", str(time.time_ns()))


def measure_interleaved(samplers: Mapping[str, Sampler], round_count: int) -> dict[str, float]:
    """Return the median of each sampler over `round_count` rounds, after one warm-up round.

    Each round calls every sampler once, so that changes in machine load affect all of them equally.
    """
    for sampler in samplers.values():
        sampler()
    samples_by_name: dict[str, list[float]] = {name: [] for name in samplers}
    for _ in range(round_count):
        for name, sampler in samplers.items():
            samples_by_name[name].append(sampler())
    return {name: statistics.median(samples) for name, samples in samples_by_name.items()}


def measure_median(sampler: Sampler, round_count: int) -> float:
    """Return the median of `sampler` over `round_count` rounds, after one warm-up round."""
    medians = measure_interleaved({"sampler": sampler}, round_count)
    return medians["sampler"]


def measure_ratio(sampler: Sampler, baseline_sampler: Sampler, round_count: int) -> float:
    """Return the median ratio of a sample to the baseline sample that is taken directly after it."""
    return measure_median(lambda: sampler() / baseline_sampler(), round_count)
