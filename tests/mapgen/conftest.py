import pytest
import tomli

from game.base.folders import CONTENT
from game.content.schema.combat.ground import Biome, Terrain


def _tables(file, kind, model):
    tables = tomli.loads((CONTENT / "core" / file).read_text("utf-8"))[kind]
    return {name: model(**table) for name, table in tables.items()}


BIOMES = _tables("biomes.toml", "biome", Biome)


@pytest.fixture(scope="session")
def terrains():
    return _tables("terrain.toml", "terrain", Terrain)


@pytest.fixture(scope="session")
def biomes():
    return BIOMES


@pytest.fixture(params=BIOMES)
def biome_id(request):
    return request.param
