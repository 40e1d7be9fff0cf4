import os

import pytest

from game.content.loading import load_content

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"


@pytest.fixture(scope="session")
def content():
    return load_content()


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real saves folder."""
    folder = tmp_path / "home"
    monkeypatch.setenv("WASTEWORLD_HOME", str(folder))
    return folder
