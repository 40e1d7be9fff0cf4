"""Every relic is played through the real flow, and both its gift and its catch must happen."""

import pytest

from game.content.schema.items import Kit
from game.content.schema.rolls import Roll
from game.flow import runner
from game.protocol import commands as do
from game.protocol.events import Attacked, Harmed, Used
from game.protocol.rolls import total
from game.rules.campaign import calendar, travel_routes
from game.rules.characters import stats, wounds
from game.rules.checks import check
from game.rules.combat import sides
from game.rules.effects import actions, statuses, verbs
from game.rules.effects.modifiers import Scope, max_lf
from game.rules.effects.triggers import queue_triggers
from game.rules.items import gear
from game.rules.map import changes
from game.rules.perception import senses
from game.rules.stealth import alertness, noise
from game.view import sheets
from tests import premises
from tests.flow.campaign.test_campaign import give
from tests.flow.campaign.workshop import BLAST_DOOR, LAMP, Workshop
from tests.scene import Scene, duel, every, person, scripted, terms
from tests.story import Story

PLAYED = {}


def relic(play):
    PLAYED[play.__name__] = play
    return play


def wearer(name, *kit, **changes):
    return person(kit=[name, *kit], **{"lf": 30, **changes})


def gunman(**changes):
    return person(kit=["assault_rifle"], **{"lf": 30, **changes})


def bonus(s, actor, *tags):
    """The labelled terms of a plain roll with these tags."""
    return terms(check(Scope(s.ctx, actor), Roll(), tags))


def hurt(s, victim, amount, by=None):
    wounds.wound(s.ctx, victim, amount, None, by)
    verbs.run_triggers(s.ctx)


def covered(s, status, tile):
    return any(layer.status == status and layer.rounds_at(tile) for layer in s.map.layers)


def indoors(content, name):
    shop = Workshop(content)
    gear.issue(shop.ctx, shop.ctx.hero, Kit(item=name))
    runner.run(shop.ctx)
    return shop


def use(ctx, name, **aim):
    deed = next(each for each in actions.available_actions(ctx, ctx.hero) if each.action.name == name)
    return give(ctx, do.Use(deed.key, **aim))


def midnight(s, actor, dice=None):
    own = [source for source in s.ctx.traits(actor).sources if source.kind in ("item", "status")]
    queue_triggers(s.ctx, actor, "day", sources=own)
    with scripted(s.ctx, dice):
        verbs.run_triggers(s.ctx)


@relic
def thin_door(content, name):
    s = Scene(content, "a##.B.#######", a=wearer(name, "sword"), B=person())
    s.use(s.a, "Step through", (1, 0))
    assert s.a.tile == (3, 0)
    assert [(pile.item.kind, pile.tile) for pile in s.map.piles] == [("sword", (0, 0))]
    s.a.tile = (5, 0)
    s.use(s.a, "Step through", (6, 0))
    assert s.a.tile == (5, 0)


@relic
def changeling_glass(content, name):
    s = duel(content, wearer(name), gunman(), 20)
    here, there = s.a.tile, s.B.tile
    s.use(s.a, "Change places", s.B)
    assert (s.a.tile, s.B.tile) == (there, here)
    assert not sides.aware(s.ctx, s.a, s.B)


@relic
def stopped_watch(content, name):
    s = duel(content, wearer(name), gunman(), 20)
    s.map.queue = [s.B.id]
    s.use(s.a, "Stop time")
    assert s.acting(s.a) and s.map.queue == [s.a.id, s.a.id, s.B.id]
    assert (max_lf(s.ctx, s.a), s.item(s.a, name).drained) == (29, 1)


@relic
def homing_nail(content, name):
    s = duel(content, wearer(name), person(), 40)
    start, pace = s.a.tile, stats.walk(s.ctx, s.a)
    s.use(s.a, "Drive the nail")
    assert stats.walk(s.ctx, s.a) == 2 * pace
    s.move(s.a, 4)
    for _ in range(4):
        assert s.a.tile != start
        s.end(s.a)
    assert s.a.tile == start and s.ctx.has(s.a, "prone")


@relic
def plumb_bob(content, name):
    s = Scene(content, "a.....B.......c", a=wearer(name), B=person(), c=person())
    s.use(s.a, "Drop the plumb", (10, 0))
    assert (s.B.tile, s.c.tile) == ((9, 0), (11, 0))


@relic
def thistledown(content, name):
    s = duel(content, wearer(name), gunman(), 20)
    x, y = s.a.tile
    s.use(s.a, "Drift up")
    assert s.ctx.has(s.a, "flying")
    hurt(s, s.a, 1, s.B)
    assert s.a.tile == (x - 3, y)


@relic
def amber_tear(content, name):
    s = duel(content, wearer(name), gunman(), 10)
    s.B.lf = 10
    s.use(s.a, "Set in amber", s.B)
    assert s.ctx.has(s.B, "inert") and wounds.immune(s.ctx, s.B, ["ranged", "fire"])
    for _ in range(3):
        s.begin(s.B)
    assert s.B.lf > 10 and not s.ctx.has(s.B, "inert")


@relic
def early_bell(content, name):
    s = duel(content, wearer(name, dx=-3), gunman(dx=5), 20)
    s.play(dice=[1, 20, ...], ai=False)
    assert s.acting(s.a)
    assert noise.of_walking(s.ctx, s.a) >= 40 > noise.of_walking(s.ctx, s.B)


@relic
def treacle_halo(content, name):
    s = duel(content, wearer(name, "assault_rifle"), gunman(), 20)
    assert terms(s.aim(s.B, s.a).check)["Treacle Halo"] == -8
    assert terms(s.aim(s.a, s.B).check)["Treacle Halo"] == -8


@relic
def salamander_skin(content, name):
    s = Scene(content, "ba.......B", a=wearer(name), b=person(), B=person())
    s.move(s.a, 2)
    assert [covered(s, "flames", (x, 0)) for x in (1, 2, 3)] == [True, True, False]
    assert not every(s.move(s.a, -1), Harmed) and s.a.lf == 30
    s.b.commanded = True
    assert every(s.move(s.b, 1), Harmed)


@relic
def listening_shell(content, name):
    s = Scene(content, "a..#..B" + "." * 20, a=wearer(name), B=person(), aware=False)
    s.map.sides[0].sightings.clear()
    senses.refresh(s.ctx)
    s.play(ai=False)
    assert s.B.id in s.map.sides[0].sightings and not s.sees(s.a, s.B)
    assert senses.sight_limit(s.ctx, s.a, (20, 0)) == 24


@relic
def straight_edge(content, name):
    s = Scene(content, "a........=B", a=wearer(name, "assault_rifle"), B=gunman())
    assert "Hard cover" in terms(s.aim(s.a, s.B).check)
    s.use(s.a, "Rule a line")
    assert "Hard cover" not in terms(s.aim(s.a, s.B).check)
    assert terms(s.aim(s.B, s.a).check)["On the line"] == 3
    shop = indoors(content, name)
    shop.partition("bulkhead")
    guard = premises.settle(shop.ctx, "skavenger_raider", (28, 10))
    alertness.post_watch(shop.ctx)
    use(shop.ctx, "Rule a line")
    assert guard.alertness == "searching"


@relic
def live_hand(content, name):
    shop = indoors(content, name)
    shop.circuit("breaker_panel")
    changes.damage_tiles(shop.ctx, [shop.source.tile], 100, ())
    assert shop.terrain(LAMP) == "dead_lamp"
    shop.ctx.hero.lf = 2
    use(shop.ctx, "Lay on the hand")
    assert (shop.terrain(LAMP), shop.ctx.hero.lf) == ("lamp", 1)
    s = duel(content, wearer(name), person())
    s.use(s.a, "Earth the hand", s.B.tile)
    assert covered(s, "live_ground", s.B.tile) and s.a.lf == 29


@relic
def janitors_chime(content, name):
    shop = indoors(content, name)
    near, other, far = (shop.put("blast_door", tile) for tile in [(9, 3), (9, 9), BLAST_DOOR])
    guard = premises.settle(shop.ctx, "skavenger_raider", (20, 6))
    alertness.post_watch(shop.ctx)
    use(shop.ctx, "Sound the chime")
    assert (near.spent, other.spent, far.spent) == (True, True, False)
    assert guard.alertness != "unwary"


@relic
def masons_fork(content, name):
    s = Scene(content, "...#... a..#..B ...#...", a=wearer(name, "lamellar"), B=person())
    s.use(s.a, "Strike the fork", (3, 1))
    assert all(s.ctx.grid.walkable((3, y)) for y in range(3))
    assert s.item(s.a, "lamellar").wear == 1


@relic
def shy_veil(content, name):
    s = duel(content, wearer(name), gunman(), 20)
    s.use(s.a, "Draw the veil")
    assert not s.sees(s.B, s.a)
    assert not s.sees(s.a, s.B)


@relic
def ash_lung(content, name):
    s = duel(content, wearer(name), gunman(), 30)
    s.use(s.a, "Breathe smoke")
    assert s.acting(s.a) and senses.can_see(s.ctx, s.a, s.B) and not senses.can_see(s.ctx, s.B, s.a)
    s.move(s.a, stats.walk(s.ctx, s.a) // 2 + 1)
    s.end(s.a)
    s.begin(s.a)
    assert not s.acting(s.a)


@relic
def dandelion_clock(content, name):
    s = Scene(content, "aBC.....D", a=wearer(name), B=person(), C=gunman(), D=gunman())
    hurt(s, s.B, 99, s.a)
    assert s.C.lf < 30 and s.D.lf == 30
    assert s.a.lf < 30 and s.B.gone == "dead"


@relic
def thiefs_lodestone(content, name):
    s = duel(content, wearer(name), gunman(), 16)
    assert terms(s.aim(s.B, s.a).check)["Thief's Lodestone"] == 2
    s.use(s.a, "Call the weapon", s.B, dice=[15, 5])
    assert [(pile.item.kind, pile.tile) for pile in s.map.piles] == [("assault_rifle", s.a.tile)]


@relic
def second_heart(content, name):
    s = Scene(content, "ba........B", a=wearer(name), b=person(lf=60), B=gunman())
    for rises in (True, True, False):
        hurt(s, s.a, 99, s.B)
        assert s.a.conscious == rises
    assert s.b.lf < 60


@relic
def red_tithe(content, name):
    s = duel(content, wearer(name), gunman())
    s.a.lf = 5
    hurt(s, s.B, 1, s.a)
    assert s.a.lf == 7
    gear.put(s.ctx, s.a, s.item(s.a, name), "pack")
    assert total(stats.healing_terms(s.ctx, s.a)) == 0
    midnight(s, s.a)
    assert total(stats.healing_terms(s.ctx, s.a)) > 0


@relic
def grudge_plate(content, name):
    s = duel(content, wearer(name), gunman(), 40)
    hurt(s, s.a, 1, s.B)
    assert s.B.lf < 30
    assert bonus(s, s.a, "dodge") == {"Grudge Plate": -4}


@relic
def reapers_tally(content, name):
    s = Scene(content, "aB" + "." * 30 + "C", a=wearer(name), B="skavenger_raider", C="skavenger_raider")
    hurt(s, s.B, 99, s.a)
    assert (s.map.queue, s.a.lf) == ([s.a.id], 29)
    s.do(s.a, do.Surrender(), dice=[10])
    assert not s.fight.outcome


@relic
def martyrs_cord(content, name):
    s = Scene(content, "a....b.....B", a=wearer(name), b=person(), B=person())
    hurt(s, s.b, 99)
    s.use(s.a, "Throw the cord", s.b, dice=[2, 2, 2, 4])
    assert (s.b.lf, s.a.lf) == (6, 26) and s.a.status("bleeding")


@relic
def puppet_bar(content, name):
    s = Scene(content, "a..B......C", a=wearer(name), B=gunman(), C=person(lf=900))
    hurt(s, s.B, 99)
    s.use(s.a, "Raise the fallen", s.B)
    assert every(s.ai(s.B), Attacked) and s.a.lf == 29
    for _ in range(4):
        s.ai(s.B)
    assert not s.B.conscious and s.a.lf == 25


@relic
def porters_yoke(content, name):
    s = duel(content, wearer(name, "assault_rifle", dx=5), gunman(dx=-3), 20)
    assert total(stats.carry_terms(s.ctx, s.a)) == 3 * total(stats.carry_terms(s.ctx, s.B))
    assert len(gear.places(s.ctx, s.a, s.item(s.a, "assault_rifle"))) == 2
    s.play(dice=[20, 1, ...], ai=False)
    assert s.acting(s.B)


@relic
def foremans_whistle(content, name):
    s = Scene(content, "a.....B.....C", a=wearer(name), B="hunter_drone", C=person(lf=900))
    assert "machine" in s.refused(s.a, s.deed(s.a, "Blow the whistle", s.C))
    s.use(s.a, "Blow the whistle", s.B)
    assert not sides.hostile(s.a, s.B)
    for _ in range(4):
        s.ai(s.B)
    assert sides.hostile(s.a, s.B) and s.map.queue == [s.B.id]
    assert bonus(s, s.B, "attack")["Aggrieved"] == 2


@relic
def nursery_box(content, name):
    s = Scene(content, "ba..B" + "." * 9 + "C", a=wearer(name), b=person(), B=person(), C=person())
    s.use(s.a, "Wind the box", dice=[10, 10, 3])
    assert [s.ctx.has(each, "asleep") for each in (s.B, s.C, s.b, s.a)] == [True, False, True, True]


@relic
def last_kings_face(content, name):
    s = Scene(content, "ba..B" + "." * 9 + "C", a=wearer(name), b=person(), B=person(), C=person())
    s.use(s.a, "Show the face", dice=[10])
    assert [s.ctx.has(each, "routed") for each in (s.B, s.C, s.b)] == [True, False, False]
    assert bonus(s, s.a, "reaction") == {"Last King's Face": -4}


@relic
def dead_air(content, name):
    s = duel(content, wearer(name), gunman(), 10)
    for status in ("dominated", "possessed"):
        assert statuses.resists(s.ctx, s.a, status) and not statuses.resists(s.ctx, s.B, status)
    assert s.refused(s.a, do.Parley())
    assert bonus(s, s.a, "psi") == {"Dead Air": -8}


@relic
def borrowed_die(content, name):
    shop = indoors(content, name)
    hero = shop.ctx.hero
    hero.skills = hero.skills | {"mek": 1}
    generator = shop.circuit("generator")
    shop.work(generator, "foul", die=3)
    again = next(option for option in shop.ctx.prompt.options if option.label == "Borrow some luck")
    with scripted(shop.ctx, [19, ...]):
        give(shop.ctx, do.Choose(again.id))
    assert generator.setting == "cut"
    assert bonus(shop, hero, "attack")["Owing luck"] == -1
    midnight(shop, hero)
    assert not hero.status("owing_luck")


@relic
def kennel_box(content, name):
    s = duel(content, wearer(name), gunman(), 20, road=True)
    s.use(s.a, "Open the box")
    assert [each.side for each in s.world.actors.values() if each.origin == "wastehound"] == [0, 0]
    assert s.world.journey.trackers == ["wastehound"]


def on_the_road(content, name):
    """A campaign's hero, with their pace and their days of water before and after putting the relic on."""
    ctx = Story(content, "magda_stern", ()).ctx
    before = travel_routes.pace(ctx, [ctx.hero], False), calendar.endurance(ctx, ctx.hero)
    gear.issue(ctx, ctx.hero, Kit(item=name))
    return before, (travel_routes.pace(ctx, [ctx.hero], False), calendar.endurance(ctx, ctx.hero))


@relic
def road_eater(content, name):
    (pace, days), after = on_the_road(content, name)
    assert after == (pace // 2, 2) and days > 2


@relic
def weeping_cup(content, name):
    assert on_the_road(content, name)[1][1] == 99
    s = duel(content, wearer(name, "lamellar"), person(), 10)
    s.use(s.a, "Pour the cup", s.B.tile)
    assert covered(s, "wading", s.B.tile)
    midnight(s, s.a, dice=[3])
    assert s.item(s.a, "lamellar").wear == 1


@pytest.mark.parametrize("name", PLAYED)
def test_its_gift_and_its_catch_both_happen(content, name):
    PLAYED[name](content, name)


def test_every_relic_is_played(content):
    assert {name for name, item in content.item.items() if item.relic} == set(PLAYED)
    assert len(PLAYED) >= 32


@pytest.mark.parametrize(
    ("name", "deed"), [("stopped_watch", "Stop time"), ("last_kings_face", "Show the face")]
)
def test_a_foe_uses_the_relic_that_it_wears(content, name, deed):
    s = duel(content, gunman(), wearer(name), 12)
    assert [line.page for line in sheets.status_lines(s.ctx, s.B)] == [f"item.{name}"]
    assert every(s.ai(s.B), Used, name=deed)
