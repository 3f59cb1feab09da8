import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real data folder."""
    monkeypatch.setenv("SOLO_GM_HOME", str(tmp_path / "home"))
    return tmp_path / "home"
