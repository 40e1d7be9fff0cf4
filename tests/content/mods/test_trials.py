"""`check` makes the maps that a mod has changed."""

import pytest

from game.cli.main import main

STALLS = ", ".join(['"trader"'] * 90)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"[town.janus]\npatch = true\nservices = [{STALLS}]", "no room for 90 services"),
        ("".join(f'[land.more_{n}]\ncopy_from = "deep_desert"\n' for n in range(256)), "kinds of land"),
        (
            '[biome.dunes]\npatch = true\npatches = [{ terrain = "wall", share = 1.0, across = 50 }]',
            "almost nowhere to stand",
        ),
    ],
    ids=["town", "world", "biome"],
)
def test_a_map_that_cannot_be_made_is_an_error_at_its_entry(mod, capsys, text, cause):
    assert main(["check", mod(text)]) == 1
    assert any("a.toml:" in line and cause in line for line in capsys.readouterr().out.splitlines())
