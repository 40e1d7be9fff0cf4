"""The engine knows no content by its id."""

import copy

import pytest
from msgspec import to_builtins

from game.bots.results import runs
from game.content.library import KINDS, SINGLETONS
from game.content.loading import build
from game.content.mods import gather_mods
from game.content.reading.files import TomlFile
from game.content.validation.references import references
from game.flow.new_game import open_context
from game.mapgen.terrain import battlefield
from game.mapgen.terrain.ground import generate
from game.protocol.setup import Arena, Setup
from tests.bots.soundness import Checked


def alias(name):
    """Reversed, so that neither an id nor the order of ids survives."""
    return f"x_{name[::-1]}"


def rename_at(table, path, name):
    *parents, last = path
    for depth, key in enumerate(parents):
        if isinstance(table[key], str):
            # A bare id that stands for a kit's table.
            return rename_at(table, parents[depth : depth + 1], name)
        table = table[key]
    if table[last] == name:
        table[last] = alias(name)
    else:
        renamed = {alias(key) if key == name else key: value for key, value in table.items()}
        table.clear()
        table.update(renamed)
    return None


@pytest.fixture(scope="module")
def renamed(content):
    tables = {}
    for key, draft in content.written.items():
        table = copy.deepcopy(draft.table)
        entry = getattr(content, key[0]) if key[0] in SINGLETONS else content.entries(key[0])[key[1]]
        # Backwards, so that a value is renamed while its key still leads to it.
        for path, _, name in reversed(list(references(entry))):
            rename_at(table, path, name)
        if key[0] in SINGLETONS:
            tables[key[0]] = table
        else:
            tables.setdefault(key[0], {})[alias(key[1])] = table
    (core,) = gather_mods([], [])
    return build({core: [TomlFile("renamed.toml", "", tables)]}, []).checked()


def story(value):
    """Events without their codex pages and terrain, which are made of ids."""
    if isinstance(value, dict):
        return {key: story(each) for key, each in value.items() if key not in ("source", "was", "now")}
    return [story(each) for each in value] if isinstance(value, list | tuple) else value


def test_every_id_has_changed(content, renamed):
    for kind in KINDS:
        assert list(renamed.entries(kind)) == [alias(name) for name in content.entries(kind)]


@pytest.mark.parametrize(
    ("party", "foes", "biome", "light"),
    [
        ("magda_stern khia", "skavenger_raider skavenger_raider wastehound", "ruins", "day"),
        ("psycher lara", "demon king_rat", "ruins", "night"),
        ("karina shantach", "skavenger_kondor demon_kat", "dunes", "dim"),
        ("dv_108 skavenger", "devil_scorpion waste_worm", "salt_flats", "day"),
        ("wastelander ikarean panzer", "krok ronin cyborg hydran", "badlands", "day"),
    ],
)
def test_fights_run_the_same(content, renamed, monkeypatch, party, foes, biome, light):
    def same_ground(name, *rest):
        """A biome's id is part of its maps' seed, so both games are given the original's."""
        ground = generate(biome, *rest)
        ground.biome = name
        return ground

    monkeypatch.setattr(battlefield, "generate", same_ground)

    def fight(library, name):
        sides = [tuple(map(name, side.split())) for side in (party, foes)]
        arena = Arena(*sides, name(biome), name(light), metres=40, automatic=True)
        return story(to_builtins(open_context(Setup("7", arena=arena), library).events))

    events = fight(content, str)
    assert any(event["is"] == "attacked" for event in events)
    assert fight(renamed, alias) == events


@pytest.mark.parametrize(
    ("policy", "length"),
    [("careful", 40), *(pytest.param(each, 700, marks=pytest.mark.soak) for each in ("thorough", "quiet"))],
)
def test_a_campaign_plays_under_other_ids(renamed, policy, length):
    """Ids are part of many seeds, so this is another world, and only its soundness can be compared."""
    run = runs.play(Checked.new(1, campaign=True, content=renamed), policy, alias("ronin"), length)
    assert run.outcome not in ("error", "stuck"), run.cause
