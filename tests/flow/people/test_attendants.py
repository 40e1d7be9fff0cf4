"""The beggar, the guard at the post, the prisoner and the keepers are people, and people have names."""

from game.flow.campaign import enter_leave
from game.rules.campaign import levels
from game.rules.people import attendants, hostility, remains
from game.rules.towns import townsfolk
from game.view.look import Look
from tests import premises
from tests.flow.campaign.workshop import BESIDE, Workshop
from tests.town import Visit


def test_the_people_of_the_street_are_actors_whom_their_scenes_name(content):
    visit = Visit(content)
    ctx = visit.ctx
    beggar, guard, passer = (
        attendants.person_of(ctx, visit.fixture(kind).id) for kind in ("beggar", "guard_post", "townsfolk")
    )
    assert {beggar, guard, passer} <= set(townsfolk.everyone(ctx)) and guard in townsfolk.guards(ctx)
    assert beggar.name == "Beggar"
    visit.use("beggar")
    assert beggar.name.split()[0] in content.campaign.names
    pictured = Look(ctx).campaign().pictured
    assert (pictured.name, pictured.face) == (beggar.name, beggar.face)


def test_a_dead_beggar_has_no_scenes_and_in_time_another_comes(content):
    visit = Visit(content)
    pitch = visit.fixture("beggar")
    beggar = attendants.person_of(visit.ctx, pitch.id)
    beggar.lf, beggar.gone = 0, "dead"
    visit.wait(1)
    assert pitch not in levels.known(visit.level)
    visit.arrive("janus", 10)
    assert pitch in levels.known(visit.level) and attendants.person_of(visit.ctx, pitch.id).id != beggar.id


def test_a_keeper_is_pictured_from_the_street_and_named_at_the_counter(content):
    visit = Visit(content)
    keeper = visit.person("gunsmith")
    (counter,) = (f for f in Look(visit.ctx).campaign().level.fixtures if f.id == visit.fixture("armorer").id)
    assert (counter.person.face, counter.person_at) == (keeper.face, keeper.tile)
    visit.use("armorer")
    assert Look(visit.ctx).campaign().counter.keeper.name.split()[0] in content.campaign.names


def chained(content):
    shop = Workshop(content)
    chain = shop.put("prisoner")
    attendants.post(shop.ctx, shop.level)
    shop.wait(1)
    return shop, chain, attendants.person_of(shop.ctx, chain.id)


def test_a_freed_prisoner_leaves_the_level_and_is_the_one_remembered(content):
    shop, chain, prisoner = chained(content)
    assert prisoner.tile == BESIDE and shop.ctx.has(prisoner, "yielded")
    shop.work(chain, "strike_off")
    assert prisoner.id not in shop.ctx.world.actors
    assert shop.ctx.world.campaign.people["feat_freed"].person == prisoner.id


def test_a_prisoner_who_joins_is_the_same_person(content):
    shop, chain, prisoner = chained(content)
    shop.work(chain, "strike_off_chain")
    assert (shop.ctx.party[1].id, shop.ctx.party[1].face) == (prisoner.id, prisoner.face)


def test_searching_someone_gives_their_name(content):
    ctx = Workshop(content).ctx
    raider = premises.settle(ctx, "skavenger_raider", BESIDE)
    raider.lf = 0
    remains.search_beside_hero(ctx)
    assert raider.name.split()[0] in content.campaign.names and raider.name.endswith("(skavenger raider)")


def test_someone_with_a_grudge_has_a_name_when_the_party_returns(content):
    ctx = premises.inside(content, "bunker")
    raider = premises.settle(ctx, "skavenger_raider", premises.far_tiles(ctx)[0])
    hostility.hold_grudge(ctx, raider, "assault")
    enter_leave.close(ctx)
    ctx.world.minutes += 30
    enter_leave.ensure_open(ctx)
    assert raider.name.endswith("(skavenger raider)")
