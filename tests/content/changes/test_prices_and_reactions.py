"""Getting a change in its city: what it costs, what it excludes, and how people treat you afterwards."""

import pytest

from game.base.errors import Refusal
from game.bots import policies
from game.content.schema.items import Kit
from game.flow import runner
from game.flow.campaign import narrator
from game.protocol import commands as do
from game.rules import clock
from game.rules.effects.modifiers import max_lf
from game.rules.items import body_changes, gear, market
from game.rules.towns import law
from game.ui.render.sprites.library import Sprites
from game.view import fine_print
from game.view.trade.trials import odds_if
from tests.content.relics.test_gifts_and_catches import gunman, hurt, wearer
from tests.scene import duel
from tests.town import Visit, move_to_town

SHOPS = {
    "prometheus": "implant_works",
    "hydra": "graft_house",
    "shogunate": "sword_school",
    "ikarus": "perfumery",
    "janus": "oddity_broker",
}
DAY = 24 * 60


class Customer(Visit):
    def __init__(self, content, city):
        super().__init__(content, city)
        self.hero = self.ctx.hero
        self.hero.credits, self.hero.xp = 5000, 40
        self.use(SHOPS[city])

    def ware(self, name):
        return next(item for item in market.caravan(self.ctx).stock if item.kind == name)

    def buy(self, name):
        self.send(do.Buy(self.ware(name).id, self.hero.id))

    def enter(self, town):
        """Walks in at another town's gate, and meets whatever waits there."""
        if self.campaign.stall:
            self.send(do.Leave())
        move_to_town(self.ctx, town, 10)
        self.ctx.world.stack[-1].arriving = True
        runner.run(self.ctx)


def level(actor, status):
    return found.level if (found := actor.status(status)) else 0


def test_each_city_alone_sells_at_least_five(content):
    for city, shop in SHOPS.items():
        assert [name for name, town in content.town.items() if shop in town.services] == [city]
        goods = [content.item[name] for name in content.feature[shop].counter.staples]
        changes = [item for item in goods if item.change]
        assert len(changes) >= 5 and len({item.change.way for item in changes}) == 1
        assert not any(item.tier or item.find for item in changes)


def test_the_books_grafts_cost_the_books_points(content):
    grafts = [item for item in content.item.values() if item.change and item.abilities]
    points = [sum(content.ability[a].points.given(n=n) for a, n in item.abilities.items()) for item in grafts]
    assert [item.change.xp for item in grafts] == points == [6, 10, 15]


def test_a_graft_takes_xp_and_days_and_its_seat_for_good(content):
    visit = Customer(content, "hydra")
    ctx, hero, ware = visit.ctx, visit.hero, visit.ware("plated_hide")
    assert visit.fixture("graft_house").behind
    terms = fine_print.purchase(ctx, hero, ware)
    assert "6 XP and 3 days" in terms and "Prometheus: prices +25%" in terms
    assert {"AR", "MR"} <= {row.label for row in odds_if(ctx, do.Buy(ware.id, hero.id))}
    assert "Cast silk" in {row.label for row in odds_if(ctx, do.Buy(visit.ware("spinneret").id, hero.id))}
    start = ctx.world.minutes
    visit.buy("plated_hide")
    assert (hero.xp, ctx.world.minutes - start) == (34, 3 * DAY) and ctx.has(hero, "grafted")
    with pytest.raises(Refusal, match="needs your skin"):
        visit.buy("cuttle_skin")
    for command in (do.Equip(ware.id, "pack"), do.Drop(ware.id)):
        with pytest.raises(Refusal, match=r"part of you|implanted"):
            visit.send(command)
    hero.xp = 9
    with pytest.raises(Refusal, match="10 XP"):
        visit.buy("grafted_fangs")


def test_surgery_hurts_and_hydra_minds_the_wire(content):
    visit = Customer(content, "prometheus")
    ctx, hero = visit.ctx, visit.hero
    visit.buy("sonar_crown")
    assert hero.status("stitched") and body_changes.markup(ctx) == -10
    visit.enter("hydra")
    assert visit.asked.title == content.event["gate_wired"].name and visit.standing == -1
    assert law.markups(ctx, visit.book, "trader")["changed"] == 25


def test_the_habit_takes_a_dose_a_night_and_craves_without_one(content):
    visit = Customer(content, "ikarus")
    ctx, hero = visit.ctx, visit.hero
    visit.buy("poppy_heart")
    visit.buy("nectar")
    nights = []
    for _ in range(5):
        clock.pass_time(ctx, DAY)
        nights.append(level(hero, "craving"))
    assert nights == [0, 1, 2, 3, 3]
    gear.issue(ctx, hero, Kit(item="nectar"))
    clock.pass_time(ctx, DAY)
    assert not hero.status("craving")


def test_the_bank_collects_and_forecloses(content):
    visit = Customer(content, "janus")
    visit.buy("palm_cannon")
    assert level(visit.hero, "in_debt") == 5
    with pytest.raises(Refusal, match="one loan"):
        visit.buy("bailiffs_eye")
    visit.enter("outpost")
    visit.choose("default")
    assert visit.hero.status("foreclosed")
    visit.campaign.dealt["gate_debt"] -= 5
    visit.enter("outpost")
    assert next(policies.candidates(visit.game, "careful")) == do.Choose("pay")
    visit.choose("pay")
    assert level(visit.hero, "in_debt") == 4 and not visit.hero.status("foreclosed")


@pytest.mark.parametrize(("metres", "kept"), [(10, True), (12, False)])
def test_a_wound_from_afar_breaks_the_vow(content, metres, kept):
    s = duel(content, wearer("reed_in_the_rain"), gunman(), metres)
    hurt(s, s.B, 1, s.a)
    if kept:
        s.use(s.a, "Sway")
    else:
        assert "vow" in s.refused(s.a, s.deed(s.a, "Sway"))
    assert bool(s.a.status("swaying")) == kept


def signed(content, pact):
    visit = Customer(content, "janus")
    visit.send(do.Leave())
    narrator.play(visit.ctx, pact)
    runner.run(visit.ctx)
    visit.choose("accept")
    assert visit.ctx.has(visit.hero, "pact_marked") and body_changes.markup(visit.ctx) == 10
    return visit


def test_the_pact_of_ash_breaks_at_an_oasis(content):
    visit = signed(content, "pact_of_ash")
    visit.enter("oasis")
    assert visit.hero.status("kiln_dry") and not visit.ctx.has(visit.hero, "pact_marked")


def test_the_pact_of_the_bowl_is_kept_by_staying_poor(content):
    visit = signed(content, "pact_of_the_bowl")
    visit.hero.credits = 500
    clock.pass_time(visit.ctx, DAY)
    assert visit.ctx.has(visit.hero, "pact_marked")
    visit.campaign.bank = 1
    clock.pass_time(visit.ctx, DAY)
    assert visit.hero.status("luckless") and not visit.ctx.has(visit.hero, "pact_marked")


def test_the_pact_of_the_empty_chair_is_kept_by_going_alone(content):
    visit = signed(content, "pact_of_the_empty_chair")
    ctx = visit.ctx
    clock.pass_time(ctx, DAY)
    assert not ctx.world.journey.trackers
    ctx.world.party.append(visit.person("xenogen_porter").id)
    clock.pass_time(ctx, DAY)
    assert ctx.world.journey.trackers == ["demon"] and not ctx.has(visit.hero, "pact_marked")


def test_the_careful_bot_buys_what_suits_a_gunman(content):
    visit = Customer(content, "prometheus")
    visit.hero.lf = max_lf(visit.ctx, visit.hero)
    stock = {item.id: content.item[item.kind] for item in market.caravan(visit.ctx).stock}
    bought = [stock[c.item] for c in policies.candidates(visit.game, "careful") if isinstance(c, do.Buy)]
    assert "gun" in bought[0].change.suits


def test_every_change_shows_on_figure_and_portrait_and_they_combine(content):
    sprites = Sprites(content)
    names = [name for name, item in content.item.items() if item.change]
    sets = [(), *((name,) for name in names), ("pinions", "sonar_crown")]
    assert len({bytes(sprites.figure("magda_stern", signs=each).get_buffer()) for each in sets}) == len(sets)
    assert len({bytes(sprites.portrait("magda_stern", 0, each).get_buffer()) for each in sets}) == len(sets)


def test_a_citys_guards_let_one_of_its_own_off_once(content):
    visit = Customer(content, "hydra")
    visit.buy("spinneret")
    visit.send(do.Leave())
    offered = []
    for _ in range(2):
        visit.book.fine = 100
        narrator.play(visit.ctx, "street_challenge")
        runner.run(visit.ctx)
        offered.append("cite_house" in {option.id for option in visit.asked.options})
        visit.choose("cite_house" if offered[-1] else "pay")
        assert visit.book.fine == 0
    assert offered == [True, False]
