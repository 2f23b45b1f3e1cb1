import gc
import os

import pytest
from hypothesis import HealthCheck, settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
if "WINDIR" in os.environ:  # Offscreen, Qt does not know where Windows keeps its fonts, and warns of it.
    os.environ.setdefault("QT_QPA_FONTDIR", f"{os.environ['WINDIR']}/Fonts")

# Loading tables makes very many small objects, and looking them over every 700 is slow.
gc.set_threshold(20_000)

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real player's folders."""
    folder = tmp_path / "home"
    monkeypatch.setenv("BOMBER_CAMPAIGN_HOME", str(folder))
    return folder
