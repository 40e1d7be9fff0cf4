"""Rewording the content or the engine changes no state hash, and nothing that a bot decides."""

import copy
import re
from functools import cache
from itertools import product, takewhile

import pytest
from msgspec import Struct

from game import Arena, Game, commands, load_content, prompts
from game.content.library import SINGLETONS
from game.content.loading import build
from game.content.mods import gather_mods
from game.content.reading.files import TomlFile
from game.flow import questions
from game.rules import wording
from game.rules.campaign.story import naming
from game.rules.items import item_words, weapons
from game.state.words import Verbatim
from tests.scene import Scene, person
from tests.story import staged

PROSE = {
    "name", "text", "label", "reason", "because", "note", "goal", "ruling", "warning", "victory_text",
    "prompt",
}  # fmt: skip
RUNS = {
    "campaign": ("khia", "reckless", 500, {"seed": 3, "campaign": True, "options": ["ask_defence"]}),
    "deaths": ("lara", "random", 300, {"seed": 2, "campaign": True}),
    "rerolls": ("magda_stern", "reckless", 300, {"seed": 1, "campaign": True}),
    "road": ("karina", "careful", 250, {"seed": 4}),
}
# A run goes on to later seeds, up to this many in all, until it has reached the moments that a test needs.
SEEDS = 8
ID = re.compile(r"([a-z0-9_]+([ .:#/][a-z0-9_]+)*)?")


def reword(text):
    """Other letters in another order, so that no match, length or sort order survives."""
    return "".join(
        part if part.startswith("{") else part[::-1].swapcase().replace("E", "")
        for part in re.split(r"(\{[^}]*\})", text)
    ) + "!"  # fmt: skip


def reword_all(table, places):
    for key, value in table.items() if isinstance(table, dict) else enumerate(table):
        if key == "names" and places:
            table[key] = list(map(reword, value))
        elif isinstance(value, dict | list):
            reword_all(value, places)
        # A flag's name is its id.
        elif key in PROSE and isinstance(value, str) and value and table.get("verb") != "flag":
            table[key] = reword(value)


def rebuilt(content, change):
    tables = {}
    for key, draft in content.written.items():
        table = copy.deepcopy(draft.table)
        change(key[0], table)
        if key[0] in SINGLETONS:
            tables[key[0]] = table
        else:
            tables.setdefault(key[0], {})[key[1]] = table
    (core,) = gather_mods([], [])
    return build({core: [TomlFile("changed.toml", "", tables)]}, []).checked()


@cache
def reworded(content):
    return rebuilt(content, lambda kind, table: reword_all(table, kind in ("site", "town")))


def play(run, *contents, later=0):
    """Yields one game for each content, after each command that the first one's bot gives."""
    hero, policy, length, setup = RUNS[run]
    setup = {**setup, "seed": setup["seed"] + later}
    games = [Game.new(content=each, **setup) for each in contents]
    for number in range(length):
        first = games[0]
        if number == 0:
            command = commands.PickCharacter(hero)
        elif not isinstance(first.prompt, prompts.Over):
            command = first.suggest(policy)
            assert [game.suggest(policy) for game in games[1:]] == [command] * len(games[1:])
        elif first.legal():
            command = commands.StartSuccessor()
        else:
            return
        for game in games:
            game.submit(command)
        yield games


def strings(value):
    if isinstance(value, str | Verbatim):
        yield value
    elif isinstance(value, Struct):
        for field in value.__struct_fields__:
            yield from strings(getattr(value, field))
    elif isinstance(value, dict):
        yield from strings(list(value.items()))
    elif isinstance(value, list | tuple):
        for each in value:
            yield from strings(each)


@pytest.mark.parametrize(
    ("run", "reaches"),
    [
        ("campaign", {"SceneStep", "CounterStep", "AftermathStep", "DefenceStep"}),
        ("rerolls", {"RerollStep", "StuntStep", "setback"}),
        ("deaths", {"OverStep", "grave"}),
        ("road", {"CampStep", "ContactStep", "AftermathStep"}),
    ],
)
@pytest.mark.parametrize("to_the_end", [False, pytest.param(True, marks=pytest.mark.soak)])
def test_rewording_changes_no_hash_and_no_sentence_is_stored(content, run, reaches, to_the_end):
    if run == "rerolls":
        content = load_content(["enclave"])
    people = {" ".join(pair) for pair in product(content.campaign.names, content.campaign.bynames)}
    people |= {name for template in content.template.values() for name in template.names}
    reached, stored = set(), set()
    seeds = takewhile(lambda _: not reached >= reaches, range(SEEDS))
    for game, twin in (games for n in seeds for games in play(run, content, reworded(content), later=n)):
        before, world = game.state_hash, twin._ctx.world
        assert twin.state_hash == before
        assert questions.current(game._ctx) == game.prompt
        assert game.state_hash == before
        if isinstance(game.prompt, prompts.Choice) and game.prompt.topic == "scene":
            assert twin.prompt.title != game.prompt.title
        reached.add(type(world.stack[-1]).__name__)
        if world.campaign and world.campaign.graves:
            reached.add("grave")
        if getattr(world.stack[-1], "setback", None):
            reached.add("setback")
        stored.update(strings(world))
        if reached >= reaches and not to_the_end:
            break
    assert reached >= reaches
    assert {each.text for each in stored if isinstance(each, Verbatim)} <= people
    assert {each for each in stored if isinstance(each, str) and not ID.fullmatch(each)} <= people


def test_mending_the_name_lists_changes_nothing_but_names(content):
    def respell(kind, table):
        if kind in ("campaign", "template"):
            table["names"] = list(map(reword, table["names"]))

    respelt = rebuilt(content, respell)
    for later in range(SEEDS):
        for game, twin in play("deaths", content, respelt, later=later):
            assert game._ctx.world.streams == twin._ctx.world.streams
        # Only a successor's name comes from the lists.
        if game._ctx.world.party and game.view().party[0].name != twin.view().party[0].name:
            break
    assert game.view().party[0].name != twin.view().party[0].name


def test_a_loaded_game_words_everything_as_the_running_one_did(content, tmp_path):
    kinds = set()
    for (game,) in play("campaign", content):
        if (kind := (type(game._ctx.world.stack[-1]), game.day)) not in kinds:
            kinds.add(kind)
            game.save(tmp_path / "save")
            loaded = Game.load(tmp_path / "save", content=content)
            for part in ("prompt", "party", "record", "camp"):
                assert getattr(loaded.view(), part) == getattr(game.view(), part)
            if game.campaign():
                assert loaded.campaign().places == game.campaign().places


def test_every_weapon_is_remembered_by_its_own_name(content):
    for creature in content.creature:
        scene = Scene(content, "aB", a=person(), B=creature)
        ctx, foe = scene.ctx, scene.B
        special = [each for source in ctx.traits(foe).sources for each in weapons.special_attacks(source)]
        for weapon in (*weapons.ready(ctx, foe), *special):
            assert naming.told(ctx, item_words.weapon_name(ctx, weapon)) == weapon.name


def test_a_name_whose_content_is_gone_is_shown_by_its_id(content):
    assert wording.text(content, wording.ContentText("creature", "glass_moth")) == "Glass moth"


def test_rewording_changes_no_hash_in_a_lesson(content):
    for lesson in content.lesson:
        games = [
            Game.new(1, arena=Arena((), (), lesson=lesson), content=c) for c in (content, reworded(content))
        ]
        assert games[0].state_hash == games[1].state_hash


def test_rewording_changes_no_hash_at_an_ending(content):
    end = {
        "id": "end",
        "label": "End",
        "success": {"do": [{"verb": "end", "ending": next(iter(content.ending))}]},
    }
    stories = [staged(each, [end]) for each in (content, reworded(content))]
    for story in stories:
        story.say("end")
    game, twin = (Game(story.ctx) for story in stories)
    assert game.state_hash == twin.state_hash
    assert game.campaign().epilogue != twin.campaign().epilogue
