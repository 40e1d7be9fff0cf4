import pytest

from game.content.loading import load_content


@pytest.fixture(scope="session")
def enclave():
    return load_content(["enclave"])
