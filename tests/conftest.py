import gc
import os

import pytest

from game.content.loading import load_content

# Before numpy loads: its threads only get in the way of parallel tests.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"


@pytest.fixture(scope="session")
def content():
    loaded = load_content()
    # The window's driver collects before each test, and need not look through all this each time.
    gc.freeze()
    return loaded


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real saves folder."""
    folder = tmp_path / "home"
    monkeypatch.setenv("WASTEWORLD_HOME", str(folder))
    return folder
