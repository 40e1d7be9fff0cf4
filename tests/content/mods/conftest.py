import pytest


@pytest.fixture
def mod(tmp_path):
    """Writes a mod with one file of content, and returns its path."""

    def write(text="", name="one", head="", files=None):
        folder = tmp_path / name
        for file, data in {"mod.toml": f'id = "{name}"\n{head}', "a.toml": text, **(files or {})}.items():
            (folder / file).parent.mkdir(parents=True, exist_ok=True)
            (folder / file).write_bytes(data if isinstance(data, bytes) else data.encode())
        return str(folder)

    return write
