import gc
from functools import lru_cache

import pytest
from hypothesis import settings

from solo_gm.journal import documents

gc.set_threshold(200_000)  # as the program does
settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def packed_once():
    """Hundreds of new campaigns each compress the same megabytes of adventures and pieces."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(documents, "pack", lru_cache(maxsize=256)(documents.pack))
        yield


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real data folder."""
    monkeypatch.setenv("SOLO_GM_HOME", str(tmp_path / "home"))
    return tmp_path / "home"
