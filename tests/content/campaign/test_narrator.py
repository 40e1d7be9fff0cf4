"""The campaign's content as a whole: there is enough, it all joins up, and every choice can be played."""

import re
from collections import defaultdict

import pytest
from pydantic import BaseModel

from game.content.library import KINDS, SINGLETONS
from game.content.loading import load_content
from game.content.schema.campaign import story_verbs
from game.content.schema.conditions import Condition
from game.content.validation.references import references
from game.flow import runner
from game.flow.campaign import narrator
from game.protocol.commands import Begin, Choose, Leave, PickCharacter
from game.protocol.events import Noted
from game.protocol.prompts import Choice
from game.protocol.rolls import Result
from game.rules.campaign.story import naming, quests, scenes
from game.rules.checks import Check
from game.rules.context import GameContext
from game.saves.codec import WorldCodec, decode_world
from game.session.game import Game
from game.state.campaign.records import SceneCast
from game.state.characters.actor import ItemInstance
from game.ui.render.sprites.library import Sprites

CONTENT = load_content()
SELF_DEALT = {
    name: event for name, event in CONTENT.event.items() if event.on in ("travel", "camp", "arrive")
}
STORY_KINDS = ("event", "quest", "ending")
ENTRIES = {(kind, name): entry for kind in KINDS for name, entry in getattr(CONTENT, kind).items()}
ENTRIES |= {(kind, kind): getattr(CONTENT, kind) for kind in SINGLETONS}
TASK_BLANK = re.compile(r"\{(patron|target|reward|home|lead|goal|other)\}")


def parts(value, kind):
    """Everything of a kind that is inside a value, however deep."""
    if isinstance(value, kind):
        yield value
    if isinstance(value, BaseModel):
        value = [getattr(value, name) for name in value.model_fields_set]
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list):
        for element in value:
            yield from parts(element, kind)


def everywhere(kind):
    return list(parts(list(ENTRIES.values()), kind))


def reached_from(roots, kinds):
    found, waiting = set(), list(roots)
    while waiting:
        if (key := waiting.pop()) not in found:
            found.add(key)
            # A condition that asks about a quest does not start it, and nor does moving it on.
            waiting += [
                (ref.kind, ref.id)
                for ref in references(ENTRIES[key])
                if ref.kind in kinds and not (ref.kind == "quest" and ref.path[-1] in ("on_quest", "quest"))
            ]
            if "quest" in kinds:
                waiting += [("quest", verb.quest) for verb in parts(ENTRIES[key], story_verbs.Start)]
                if key[0] in ("companion", "past") and ENTRIES[key].quest:
                    waiting.append(("quest", ENTRIES[key].quest))
    return found


def is_root(key):
    return key[0] not in STORY_KINDS or (key[0] == "event" and ENTRIES[key].on != "called")


REACHABLE = reached_from(filter(is_root, ENTRIES), STORY_KINDS)
# The quest or contract in hand when each of its scenes is played.
OWNERS = {
    name: key
    for key in ENTRIES
    if key[0] in ("quest", "contract")
    for kind, name in reached_from([key], ["event"])
    if kind == "event"
}


def flags_set(value):
    return {verb.name for verb in parts(value, story_verbs.SetFlag) if verb.set != 0}


def test_the_narrator_has_plenty_to_deal():
    assert len(SELF_DEALT) >= 120


def test_many_scenes_come_back_on_another_day():
    awaited = {c.flag for event in SELF_DEALT.values() for c in event.when}
    awaited |= {c.knows for event in SELF_DEALT.values() for c in event.when}
    awaited |= {event.person for event in SELF_DEALT.values()}

    def begins_a_chain(event):
        left = flags_set(event) | {verb.role for verb in parts(event, story_verbs.Remember)}
        return any(parts(event, story_verbs.Later | story_verbs.Start)) or bool(left & awaited)

    assert sum(map(begins_a_chain, SELF_DEALT.values())) >= 20


@pytest.mark.parametrize("land", CONTENT.land)
def test_every_land_has_scenes_of_its_own(land):
    others = {tag for name, other in CONTENT.land.items() if name != land for tag in other.tags}
    own = set(CONTENT.land[land].tags) - others
    assert sum(any(c.at in own for c in event.when) for event in SELF_DEALT.values()) >= 3


@pytest.mark.parametrize("mood", ["tension", "relief", "neutral"])
def test_no_mood_is_scarce_in_the_wastes(mood):
    moods = [event.mood for event in SELF_DEALT.values() if event.on != "arrive"]
    assert moods.count(mood) >= len(moods) / 5


def test_every_event_quest_and_ending_can_be_reached():
    assert sorted(set(ENTRIES) - REACHABLE) == []


def test_every_flag_is_both_set_and_read():
    written = flags_set(list(ENTRIES.values()))
    read = {flag for c in everywhere(Condition) for flag in (c.flag, c.no_flag) if flag}
    read |= {companion.content_flag for companion in CONTENT.companion.values()}
    assert {"never set": sorted(read - written), "never read": sorted(written - read)} == {
        "never set": [],
        "never read": [],
    }


def test_everyone_remembered_comes_back():
    remembered = everywhere(story_verbs.Remember)
    written = {verb.role for verb in remembered} | {
        CONTENT.campaign.spared_role,
        CONTENT.campaign.escaped_role,
        *CONTENT.companion,
    }
    read = {c.knows for c in everywhere(Condition)} | {event.person for event in CONTENT.event.values()}
    read = (read | {verb.role for verb in remembered if verb.favour}) - {None, "patron", "target"}
    assert {"never met": sorted(read - written), "never back": sorted(written - read)} == {
        "never met": [],
        "never back": [],
    }


def test_a_favour_can_be_used_up():
    favours = {verb.favour for verb in everywhere(story_verbs.Remember) if verb.favour}
    assert len(favours) >= 5
    for favour in favours:
        scenes_of_it = [ENTRIES[key] for key in reached_from([("event", favour)], ["event"])]
        assert any(parts(scenes_of_it, story_verbs.Forget | story_verbs.Remember)), favour


def test_every_tag_of_a_place_exists():
    def tags(*kinds):
        return {tag for kind in kinds for entry in getattr(CONTENT, kind).values() for tag in entry.tags}

    given = {"town", "city", "settlement", "site", "dark", "wild", "road", "off_road"}
    asked = {tag for c in everywhere(Condition) for tag in (c.at, c.not_at) if tag}
    assert sorted(asked - given - tags("land", "town", "site", "weather", "light")) == []
    kinds = {"site": "site", "wild": "land"}
    sought = {(where.kind, where.tag) for where in everywhere(story_verbs.Where) if where.tag}
    assert (
        sorted((kind, tag) for kind, tag in sought if tag not in given | tags(kinds.get(kind, "town"))) == []
    )


def test_every_scene_shows_a_figure_that_is_drawn():
    sprites = Sprites()
    assert sorted({e.art for e in CONTENT.event.values() if e.art and not sprites.has("figure", e.art)}) == []


def test_only_the_scenes_of_a_quest_name_its_people_and_places():
    strays = [
        n for n, e in CONTENT.event.items() if n not in OWNERS and any(map(TASK_BLANK.search, parts(e, str)))
    ]
    assert strays == []


def uses(kind, fields):
    """The places in reachable content that put each id to work, not those that hand it out."""
    found = defaultdict(set)
    for key in REACHABLE:
        for ref in references(ENTRIES[key]):
            field = next(part for part in reversed(ref.path) if isinstance(part, str))
            if ref.kind == kind and field in fields:
                found[ref.id].add((key, ref.path))
    return found


def test_every_skill_matters_in_two_places():
    places = uses("skill", ("skill", "quick_draw"))
    families = {skill.family for skill in CONTENT.skill.values()}
    # A skill for one particular weapon or suit has done its job if that item calls for it.
    for_an_item = {
        name
        for name, skill in CONTENT.skill.items()
        if skill.family and any(key[0] == "item" for key, _ in places[name])
    }
    assert [
        name for name in CONTENT.skill if name not in families | for_an_item and len(places[name]) < 2
    ] == []


def test_every_disadvantage_matters_in_two_places():
    places = uses("disadvantage", ("disadvantage", "urged_by", "breaches"))
    conditions = [c for key in REACHABLE if key[0] == "event" for c in parts(ENTRIES[key], Condition)]

    def count(name):
        flaw = CONTENT.disadvantage[name]
        own_rules = flaw.modifiers or flaw.triggers or flaw.compulsions or flaw.immune
        asked = sum(c.has in (*flaw.grants, *flaw.marks) for c in conditions)
        return len(places[name]) + asked + bool(own_rules)

    assert [name for name in CONTENT.disadvantage if count(name) < 2] == []


def go_on(ctx, heard):
    """Reads to the end of a run of scenes, as far as the next real decision."""
    for _ in range(20):
        runner.run(ctx)
        prompt = ctx.prompt
        if not (isinstance(prompt, Choice) and prompt.topic == "scene"):
            return
        heard += [prompt.title, prompt.text, *(option.label for option in prompt.options)]
        if prompt.options[0].id != narrator.GO_ON:
            return
        runner.answer(ctx, Choose(narrator.GO_ON))
    pytest.fail("the scenes never end")


@pytest.fixture(scope="module")
def fresh_table():
    """Makes copies of one campaign, with the party outside the gates and nothing under way."""
    game = Game.new(1, content=CONTENT, campaign=True, checkpoints=False)
    game.submit(PickCharacter("magda_stern"))
    game.submit(Begin())
    while isinstance(game.prompt, Choice):
        game.submit(Choose(next(option.id for option in game.prompt.options if not option.reason)))
    if game.look.campaign().level:
        game.submit(Leave())
    world = game._ctx.world
    world.campaign.tasks.clear()
    world.campaign.agenda.clear()
    packed = WorldCodec().encode(world)
    return lambda: GameContext(decode_world(*packed), CONTENT)


def open_scene(ctx, name):
    cast = SceneCast()
    if name in OWNERS:
        task = quests.generate_quest(ctx, *OWNERS[name], ctx.stream("story"))
        quests.take_on(ctx, task)
        task.prompted, cast = True, quests.cast_of(task)
    narrator.play(ctx, name, cast)
    return ctx.world.stack[-1]


@pytest.mark.parametrize("name", CONTENT.event)
def test_every_choice_can_be_played_to_both_results(name, fresh_table, monkeypatch):
    event = CONTENT.event[name]
    plays = [
        (choice, won) for choice, pick in event.choices_by_id.items() for won in (1, 0)[: 1 + bool(pick.roll)]
    ]
    for choice, won in plays or [(None, 1)]:
        ctx, heard = fresh_table(), []
        ctx.hero.credits, ctx.hero.xp = 100_000, 500
        step = open_scene(ctx, name)
        go_on(ctx, heard)
        assert heard, "the scene never opened"
        if choice is not None:
            assert ctx.world.stack[-1] is step, "the choices were never offered"
            pick = event.choices_by_id[choice]
            forced = scenes.OfferedChoice(choice, pick, 0, Loaded(ctx.hero, won) if pick.roll else None, "")
            with monkeypatch.context() as patch:
                patch.setattr(scenes, "offered", lambda *_, forced=forced, **__: [forced])
                patch.setattr(scenes, "scruple", lambda *_: None)
                narrator.choose(ctx, step, choice)
            outcome = pick.success if won else pick.failure
            said = naming.told(ctx, step.text) or " ".join(
                told.text for told in ctx.events if isinstance(told, Noted)
            )
            assert max(re.split(r"\{\w+\}", outcome.text), key=len).strip().lower() in said.lower()
            go_on(ctx, heard)
        heard += [told.text for told in ctx.events if isinstance(told, Noted)]
        heard += [naming.told(ctx, person.note) for person in ctx.world.campaign.people.values()]
        assert [text for text in heard if re.search("[{}]", text)] == []


def test_a_scene_that_takes_an_item_says_so(fresh_table):
    ctx = fresh_table()
    ctx.hero.items = [*ctx.hero.items, ItemInstance(ctx.world.new_id(), "drakonium_cell")]
    open_scene(ctx, "arc_first_dark")
    go_on(ctx, [])
    runner.answer(ctx, Choose("fit_cell_fan"))
    runner.run(ctx)
    assert Noted("You part with the drakonium cell.", "item.drakonium_cell", loss=True) in ctx.events
    assert "drakonium_cell" not in [item.kind for item in ctx.hero.items]


class Loaded:
    """A roll whose result is settled."""

    def __init__(self, roller, successes):
        self.check, self.successes = Check(roller, (), frozenset()), successes

    def roll(self, *_):
        return Result(10 + self.successes, (), self.successes), self.successes
