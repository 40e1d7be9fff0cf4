import json
import shlex
from dataclasses import dataclass
from importlib import import_module

import pytest

from game.cli.main import main
from game.content import loading


@dataclass
class Ran:
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def wasteworld(capsys, monkeypatch, content):
    """Runs a command line in this process. Without mods, it reuses the content that is loaded already."""
    # A busy machine must not add progress reports to what a test reads.
    monkeypatch.setattr("game.cli.progress.QUIET_SECONDS", 600)
    for name in ("odds", "show", "map", "arena", "simulate"):
        monkeypatch.setattr(
            import_module(f"game.cli.commands.{name}"),
            "load_content",
            lambda mods: loading.load_content(mods) if mods else content,
        )

    def run(line, *more):
        status = main([*shlex.split(line), *map(str, more)])
        return Ran(status, *capsys.readouterr())

    return run
