"""Everything that stands on a map answers when it is used, and the services keep honest books."""

import pytest

from game.content.loading import load_content
from game.flow import runner
from game.flow.campaign import narrator
from game.protocol import commands as do
from game.protocol.prompts import Choice
from game.rules.campaign import facts
from game.session.game import Game

CONTENT = load_content()
USED = ("barrier", "trap", "thing", "heart", "service")
SCENIC = [name for name, feature in CONTENT.feature.items() if feature.role in USED and not feature.counter]
PEOPLE = ("townsfolk", "beggar", "guard_post")
LANDMARKS = [site.populace.landmark for site in CONTENT.site.values() if site.populace]
GAINS = ("give", "loot", "reloads", "xp", "recruit")


def with_role(*roles):
    return [name for name, feature in CONTENT.feature.items() if feature.role in roles]


def scenes(feature, on="feature"):
    return [event for event in CONTENT.event.values() if (event.on, event.feature) == (on, feature)]


def always(events):
    return [event for event in events if event.again == 0 and not event.when and not event.person]


def verbs(outcome):
    return {verb.verb for verb in outcome.do}


def gains(outcome):
    paid = any(v.verb == "credits" and not v.amount.text.startswith("-") for v in outcome.do)
    return paid or not verbs(outcome).isdisjoint(GAINS)


@pytest.mark.parametrize("feature", SCENIC)
def test_a_feature_always_has_a_scene(feature):
    # A thing that a contract puts on the level plays the scene of the stage that put it there.
    stages = [stage for contract in CONTENT.contract.values() for stage in contract.stages.values()]
    assert always(scenes(feature)) or any(stage.thing == feature and stage.event for stage in stages)


@pytest.mark.parametrize("feature", [name for name in with_role("service") if name not in SCENIC])
def test_a_counter_has_something_to_look_at_and_nothing_to_farm(feature):
    assert scenes(feature) or "contracts" in CONTENT.feature[feature].counter.offers
    for event in scenes(feature):
        assert event.again != 0 or not any(gains(pick.success) for pick in event.choices), event.name


@pytest.mark.parametrize("feature", with_role("trap"))
def test_a_trap_goes_off_once(feature):
    assert always(scenes(feature, "sprung"))
    assert all("clear" in verbs(event) for event in scenes(feature, "sprung"))


# A site's special ways in, such as a crawlway, are not for everyone. It always has another.
@pytest.mark.parametrize("feature", ["locked_door", "blast_door", "mag_door", "cave_in"])
def test_anyone_can_pass_a_barrier_or_walk_away(feature):
    for event in scenes(feature):
        sure = [p for p in event.choices if not (p.roll or p.when or p.needs) and p.cost.text == "0"]
        assert any(pick.rounds and verbs(pick.success) == {"clear"} for pick in sure)
        assert any(not pick.success.do for pick in sure)


@pytest.mark.parametrize("feature", with_role("barrier", "trap", "thing", "heart"))
def test_nothing_gives_twice(feature):
    for event in scenes(feature):
        for pick in event.choices:
            for outcome in filter(None, (pick.success, pick.failure)):
                # A landmark gives again only after its lull, or once its flag is earned again.
                if gains(outcome) and feature in LANDMARKS:
                    assert (pick.needs and "street" in verbs(outcome)) or (
                        pick.when and "flag" in verbs(outcome)
                    )
                elif gains(outcome):
                    assert event.again != 0 if feature in PEOPLE else "clear" in verbs(outcome), pick.label


def test_a_bet_that_can_be_repeated_favours_the_house():
    bets = [pick for event in always(scenes("gambling_den")) for pick in event.choices if pick.roll]
    assert bets
    for bet in bets:
        assert bet.roll.skill is None and bet.roll.characteristic is None
        chance = (10 + bet.roll.add.given()) / 20
        assert chance * sum(verb.amount.given() for verb in bet.success.do) < bet.cost.given()


def read_on(game):
    while isinstance(game.prompt, Choice):
        game.submit(do.Choose([option for option in game.prompt.options if not option.reason][-1].id))


def in_janus(character="magda_stern"):
    game = Game.new(1, content=CONTENT, campaign=True)
    game.submit(do.PickCharacter(character))
    game.submit(do.Begin())
    read_on(game)
    if game.look.campaign().level is None:
        game.submit(do.Enter())
        read_on(game)
    return game


def visit(game, feature):
    name = CONTENT.feature[feature].name
    game.submit(do.Interact(next(f.id for f in game.look.campaign().level.fixtures if f.name == name)))


def option(game, choice):
    (found,) = [option for option in game.prompt.options if option.id == choice]
    return found


def choose(game, choice):
    game.submit(do.Choose(option(game, choice).id))


def test_the_bank_neither_makes_nor_loses_money():
    game = in_janus()
    hero, campaign = game._ctx.hero, game._ctx.world.campaign
    hero.credits = 530
    visit(game, "bank")
    for choice, purse in [
        ("deposit_c", 330),
        ("deposit_everything", 0),
        ("withdraw_c", 200),
        ("withdraw_everything", 530),
    ]:
        choose(game, choice)
        assert (hero.credits, campaign.bank) == (purse, 530 - purse)
    assert option(game, "withdraw_c").reason


@pytest.mark.parametrize(("purse", "bank", "left"), [(300, 900, 400), (1000, 50, 250), (100, 0, 0)])
def test_collectors_take_no_more_than_the_debt(purse, bank, left):
    game = in_janus()
    ctx = game._ctx
    ctx.hero.credits, ctx.world.campaign.bank = purse, bank
    narrator.play(ctx, "svc_collectors")
    runner.run(ctx)
    choose(game, "let_take")
    assert ctx.hero.credits + ctx.world.campaign.bank == left


@pytest.mark.parametrize("town", [name for name, town in CONTENT.town.items() if "clinic" in town.services])
def test_a_clinic_heals_at_its_own_town_s_price(town):
    game = in_janus()
    ctx = game._ctx
    whole = ctx.hero.lf
    ctx.hero.lf, ctx.hero.credits = whole - 4, 500
    facts.here(ctx).origin = town
    narrator.play_random_scene(ctx, "feature", feature="clinic")
    runner.run(ctx)
    choose(game, "have_every_wound")
    assert ctx.hero.lf == whole
    assert 500 - ctx.hero.credits == 60 * (100 + CONTENT.town[town].markup.get("clinic", 0)) // 100


def test_a_clinic_turns_a_robot_away():
    game = in_janus("dv_108")
    game._ctx.hero.lf -= 4
    visit(game, "clinic")
    assert "robomancer" in option(game, "have_every_wound").reason
