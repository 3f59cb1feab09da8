"""The size of a test that tries many seeds. tests/benchmarks/sweeps.py runs them at full size."""

import os


def sized(sample, full):
    return full if os.environ.get("FULL_SWEEPS") else sample
