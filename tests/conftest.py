import gc

import pytest
from hypothesis import settings

gc.set_threshold(200_000)  # as the program does
settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real data folder."""
    monkeypatch.setenv("SOLO_GM_HOME", str(tmp_path / "home"))
    return tmp_path / "home"
