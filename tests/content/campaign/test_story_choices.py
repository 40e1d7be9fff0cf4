"""The main story's choices do what they say, and its endings do not contradict themselves."""

import pytest

from game.flow import runner
from game.flow.campaign import battles, narrator
from game.protocol import commands as do
from game.rules.campaign.story import naming, quests
from game.state.characters.actor import ItemInstance
from tests.content.campaign.test_story import CITIES, ENDINGS, ours
from tests.story import Story

PLEDGES = {
    "janus": ("arc_deed", "pledge_reserve_janus"),
    "prometheus": ("arc_ordinal_paid", "feed_core"),
    "hydra": ("arc_houses", "pledge_reserve_hydra"),
    "shogunate": ("arc_watchword", "give_shoguns_household"),
    "ikarus": ("arc_duchess", "pledge_reserve_ikarus"),
    "wastelanders": ("arc_last_well", "promise_tribes_will"),
}


@pytest.fixture
def story(content):
    story = Story(content, "magda_stern", ())
    story.say("money")
    return story


def play(story, scene, *choices):
    narrator.play(story.ctx, scene)
    runner.run(story.ctx)
    story.say(*choices)


@pytest.mark.parametrize("first", PLEDGES)
def test_a_second_pledge_turns_the_first_party_against_you(content, first):
    for second in PLEDGES.keys() - {first}:
        story = Story(content, "magda_stern", ())
        story.say("money")
        play(story, *PLEDGES[first])
        assert min(story.campaign.standing.values()) < 0, "even one pledge offends somebody"
        play(story, *PLEDGES[second])
        assert story.campaign.standing[first] < 0


def test_someone_who_pledged_to_every_city_is_not_believed_at_the_end(story):
    for city in CITIES:
        play(story, *PLEDGES[city])
    story.campaign.flags["arc_leads"] = 5
    play(story, "arc_reserve")
    assert story.option("call_all_five").reason
    story.say("call_city")
    assert all(story.option(f"call_{city}").reason for city in ("prometheus", "hydra", "shogunate"))


def test_breaking_the_oath_to_the_tenants_has_a_price(story):
    story.campaign.flags["arc_oath"] = 1
    play(story, "arc_duchess", "describe_splash")
    assert story.campaign.standing["wastelanders"] == -1


@pytest.mark.parametrize("burn", [False, True])
def test_burning_the_cards_gives_up_the_leads_and_keeps_a_foe_from_the_last_fight(story, monkeypatch, burn):
    foes = []

    def muster(ctx, step):
        foes.extend(step.foes)
        ctx.finish(step)

    monkeypatch.setattr(battles, "advance", muster)
    quests.start(story.ctx, "arc_to_hydra")
    play(story, "arc_third_bearing", "mark_vault_burn" if burn else "mark_vault")
    play(story, "arc_stand", "fight_them")
    assert "receiver" in foes
    assert ("witch_hunter" in foes) is not burn
    assert any(task.origin == "arc_to_hydra" for task in quests.under_way(story.ctx)) is not burn


def test_swapping_a_grenade_for_the_egg_takes_a_grenade(story):
    hero = story.ctx.hero
    hero.items = [item for item in hero.items if item.kind != "hea_grenade"]
    play(story, "thread_shantach_rats")
    assert story.option("swap_grenade").reason
    hero.items = [*hero.items, ItemInstance(story.ctx.world.new_id(), "hea_grenade")]
    runner.run(story.ctx)
    story.say("swap_grenade")
    assert "hea_grenade" not in [item.kind for item in hero.items]


def test_demon_lore_knows_that_the_demons_broke_out(content):
    (lore,) = [p for p in content.event["arc_warden_war"].choices if p.roll and p.roll.skill == "lore_demons"]
    assert "broken out of the prisons at the poles" in lore.success.text


def test_a_story_roll_is_made_easier_or_harder_only_for_a_named_cause(content):
    rolls = [pick.roll for event in ours(content.event).values() for pick in event.choices if pick.roll]
    assert [roll for roll in rolls if bool(roll.add) != bool(roll.because)] == []
    changes = [roll.add.value() for roll in rolls if roll.add]
    assert sum(change > 0 for change in changes) < len(rolls) / 4
    assert any(change < 0 for change in changes)


def test_every_scene_of_the_arc_has_a_free_choice_that_needs_no_roll(content):
    def free(pick):
        return not (pick.roll or pick.when or pick.needs or pick.cost.text != "0")

    arc = {name: event for name, event in content.event.items() if name.startswith("arc_") and event.choices}
    assert [name for name, event in arc.items() if not any(map(free, event.choices))] == []


@pytest.mark.parametrize("rule", ["ablest", "gives a cause"])
def test_the_rulings_on_scene_rolls_are_listed(content, rule):
    assert rule in content.rule["scenes"].ruling


RELIEF = ("It came in time", "It came late", "It came very late")
# Words that cannot follow each ending, beside those on whether the fuel reached the settlements.
UNTRUE = {
    "arc_ikarus": ("Under Ikarus", "still following you", "never to bring it up"),
    "arc_burned": ("climbs the stair", "lies where it fell", "dropped cake", "regiment", "ninety", "benches"),
    "arc_sealed": ("climbs the stair", "sold the story", "betrayed", "when the news came"),
    "arc_janus": ("side with the prices",),
    "arc_tribes": ("dropped cake",),
    "arc_settlements": ("Each got a share",),
}
SHARED = ("arc_prometheus", "arc_shogunate", "arc_settlements", "arc_concord")


@pytest.mark.parametrize("day", [10, 40, 70])
@pytest.mark.parametrize("ending", ENDINGS)
def test_no_coda_contradicts_its_ending(content, story, ending, day):
    # Every deed that a coda remembers has been done, but for those that the last choice itself settles.
    last = [
        pick.success for name in ("arc_reserve", "arc_transmitter") for pick in content.event[name].choices
    ]
    settled = {verb.name for outcome in last for verb in outcome.do if verb.verb == "flag"}
    read = {condition.flag for coda in content.ending[ending].codas for condition in coda.when}
    story.campaign.flags = dict.fromkeys(sorted({*read, "arc_mercy", "arc_leads"} - settled - {None}), 9)
    story.campaign.standing = dict.fromkeys(content.faction, 3)
    if ending == "arc_janus":
        story.campaign.standing["janus"], story.campaign.flags["arc_pledged_janus"] = -5, 0
    story.ctx.world.minutes = day * 24 * 60
    play(story, "arc_reserve")
    for words in ENDINGS[ending]:
        chosen = next(o for o in story.asked.options if o.label.lower().startswith(words.lower()))
        story.send(do.Choose(chosen.id))
    told = naming.told(story.ctx, story.campaign.epilogue)
    assert story.campaign.ending == ending
    assert [words for words in UNTRUE.get(ending, ()) if words in told] == []
    assert sum(words in told for words in RELIEF) == (ending in SHARED)
