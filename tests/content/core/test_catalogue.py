"""The core content as a whole: enough of it, all of it reachable, and all of it drawn."""

import pytest

from game.ui.render.ground.looks import load_looks
from game.ui.render.sprites.library import Sprites

LEGS = range(1, 41)


def met(content):
    meetings = content.encounter.values()
    return {group.creature for meeting in meetings for group in [*meeting.groups, *meeting.rivals]}


def on_offer(content, leg, biome=None):
    return [
        meeting
        for meeting in content.encounter.values()
        if meeting.first_leg <= leg <= (meeting.last_leg or leg)
        and (biome is None or biome in (meeting.biomes or [biome]))
    ]


def objectives_met(content):
    return [content.objective[each.objective] for each in content.encounter.values() if each.objective]


def issued(kit):
    for entry in kit:
        yield entry.item
        yield from issued(entry.fittings)


def test_there_is_enough_of_everything(content):
    assert len(content.creature) >= 54
    assert len(content.item) >= 125
    assert len(content.encounter) >= 55
    assert sum(bool(meeting.rivals) for meeting in content.encounter.values()) >= 5


def met_in_towns(content):
    keepers = {feature.premises.keeper for feature in content.feature.values() if feature.premises}
    towns = [site.populace for site in content.site.values() if site.populace]
    landmarks = [e for e in content.event.values() if e.feature and e.feature in {t.landmark for t in towns}]
    verbs = [verb for event in landmarks for choice in event.choices for verb in choice.success.do]
    trials = {foe.creature for verb in verbs if verb.verb == "fight" for foe in verb.foes}
    return keepers | trials | {crowd.creature for town in towns for crowd in town.crowds}


def test_every_creature_is_met_on_the_road_or_in_a_town(content):
    wards = {each.mark.creature for each in objectives_met(content) if each.mark}
    wards |= {
        content.campaign.stranger,
        *(each.ward.creature for each in content.contract.values() if each.ward),
    }
    assert set(content.creature) - met(content) - met_in_towns(content) - wards == set()


def test_every_creature_says_how_to_spot_it_and_beat_it(content):
    assert [name for name, c in content.creature.items() if not (c.text and c.warning and c.counter)] == []


def test_every_item_with_a_price_can_be_found_or_taken(content):
    carried = {
        item
        for creature in map(content.creature.get, met(content))
        for kit in [creature.kit, *creature.loadouts]
        for item in issued(kit)
        if not content.item[item].implant
    }
    carried |= {each.prize.item for each in objectives_met(content) if each.prize}
    carried |= {name for name, item in content.item.items() if item.find in content.road.finds}
    carried |= {name for name, item in content.item.items() if item.look}
    counters = [feature.counter for feature in content.feature.values() if feature.counter]
    carried |= {name for counter in counters for name in counter.staples}
    carried |= {feature.key for feature in content.feature.values()}
    outcomes = [choice.success for event in content.event.values() for choice in event.choices]
    carried |= {verb.item for outcome in outcomes for verb in outcome.do if verb.verb == "give"}
    top = content.road.tier.given(leg=LEGS[-1])
    lost = [n for n, i in content.item.items() if i.cost and not 0 < i.tier <= top and n not in carried]
    assert lost == []


def test_every_gun_can_be_reloaded_and_every_fitting_has_a_host(content):
    for name, item in content.item.items():
        assert item.reload_cost or not (item.attack and item.attack.fire), name
        assert any(map(item.goes_on, content.item.values())) or not (item.fits or item.slot == "fitting"), (
            name
        )


def test_everything_is_drawn(content):
    sprites = Sprites()
    wanted = {("figure", creature.art or name) for name, creature in content.creature.items()}
    for name, item in content.item.items():
        kinds = ["icon", *{"hand": ["held"], "ride": ["ride"]}.get(item.slot, [])]
        wanted |= {(kind, item.art or name) for kind in kinds}
    assert [pair for pair in sorted(wanted) if not sprites.has(*pair)] == []
    looks = load_looks()
    assert {status.art for status in content.status.values()} <= {"", *looks.cloud, *looks.pool, *looks.mote}


def test_every_machine_is_mindless_and_yields_parts(content):
    machines = [c for c in content.creature.values() if "machine_body" in c.grants]
    assert len(machines) >= 6
    for machine in machines:
        assert "inert_mind" in machine.marks and "living" not in machine.marks, machine.name
        assert {"mind", "poison"} <= set(machine.immune), machine.name
        assert "spare_parts" in issued(machine.kit), machine.name


def test_whatever_holds_a_victim_offers_a_way_out(content):
    holds = [status for status in content.status.values() if "hold" in status.tags]
    assert len(holds) >= 8
    assert [s.name for s in holds if all(action.intent != "escape" for action in s.actions)] == []


@pytest.mark.parametrize("leg", [1, 2, 3, 5, 8, 12, 16, 25, 40])
def test_every_leg_has_a_choice_on_every_ground_and_something_to_raid_a_camp(content, leg):
    for biome in content.road.biomes:
        meetings = on_offer(content, leg, biome)
        assert len(meetings) >= 2 * content.road.routes, biome
        assert any(meeting.raids for meeting in meetings), biome


def test_the_road_starts_gently_and_grows_worse(content):
    def mean(leg):
        meetings = on_offer(content, leg)
        return sum(m.danger * m.weight for m in meetings) / sum(m.weight for m in meetings)

    assert {meeting.danger for leg in (1, 2) for meeting in on_offer(content, leg)} == {1}
    assert max(meeting.danger for meeting in on_offer(content, 3)) == 2
    means = [mean(leg) for leg in (1, 4, 7, 10, 13, 18)]
    assert means == sorted(set(means)) and means[-1] > 4


def tables(value):
    if isinstance(value, dict):
        yield value
    for inner in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from tables(inner)


def test_every_flag_is_both_set_and_read(content):
    entries = [
        entry for kind in ("event", "quest", "contract", "ending") for entry in content.entries(kind).values()
    ]
    found = list(tables([entry.model_dump(exclude_none=True, warnings=False) for entry in entries]))
    read = {table[key] for table in found for key in ("flag", "no_flag") if key in table}
    read |= {companion.content_flag for companion in content.companion.values()}
    assert len(read) > 30
    assert {table["name"] for table in found if table.get("verb") == "flag"} == read
