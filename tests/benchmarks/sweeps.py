"""The tests that try many seeds, at full size: python tests/benchmarks/sweeps.py [OPTION...]

The options go to pytest.
"""

import os
import sys
from pathlib import Path

import pytest

if __name__ == "__main__":
    os.environ["FULL_SWEEPS"] = "1"
    tests = sorted(Path(__file__).parents[1].rglob("test_*.py"))
    sweeps = [str(each) for each in tests if "support.sweeps" in each.read_text("utf-8")]
    sys.exit(pytest.main([*sweeps, *sys.argv[1:]]))
