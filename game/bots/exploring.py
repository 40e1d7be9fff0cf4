"""What a bot does on a level outside a fight: it visits a town's shops, or explores a site to its goal."""

from game.base.geometry import adjacent
from game.base.streams import Stream
from game.bots import planning
from game.bots.combat import ambush
from game.bots.party import body_changes, shopping, upkeep
from game.bots.situation import Candidates, Situation, count_of, health, open_offers
from game.protocol import commands as do
from game.view.campaign.records import FixtureView, LevelView
from game.view.records import FieldView

# How many times a bot tries a barrier, a stair or the site's heart (its goal) before it leaves.
TRIES = 8
LONGEST_VISIT = 500  # commands
# The percent chance that a bot stops to talk to somebody, or tampers with locks and traps.
CURIOSITY = 20
# A bot opens fire on someone who has not noticed it if it is this likely to drop them.
GOOD_AMBUSH = 0.4


def on_level(situation: Situation, level: LevelView) -> Candidates:
    """Candidates while exploring: loot, reload, rest, pursue quests, do the place's business, then leave."""
    field, place = situation.view.field, situation.campaign.here
    assert field is not None and place is not None
    if field.actor != situation.hero.id:
        yield do.EndPhase()
    tile = next(token.tile for token in field.tokens if token.id == field.actor)
    for pile in sorted(field.piles, key=lambda pile: -pile.item.price):
        take = do.Take(pile.item.id)
        if (
            adjacent(pile.tile, tile)
            and not situation.here[take]
            and upkeep.wanted(situation, situation.hero, pile.item)
        ):
            yield take
    yield from (
        do.Reload(item.id) for item in situation.hero.items if not item.loaded and item.place != "pack"
    )
    if place.kind == "site":
        yield from _strike_first(situation, field)
    if upkeep.needs_halt(situation):
        yield do.Halt()
    yield from planning.pursue(situation)
    yield from _explore_site(situation, level) if place.kind == "site" else _visit_town(situation, level)
    yield do.Leave()


def _strike_first(situation: Situation, field: FieldView) -> Candidates:
    """Attacks the nearest foe while it cannot defend itself, if the shot is good or it is in the way."""
    foe = next((t for t in field.tokens if t.side and t.state == "active" and not t.peaceful), None)
    offer = situation.look.best_attack(foe.id) if foe else None
    if foe is None or offer is None or offer.reason:
        return
    forecasts = situation.look.preview(offer.command).forecasts
    good = bool(forecasts) and forecasts[0].down >= GOOD_AMBUSH
    if foe.metres <= 2 * field.tile_metres or ((good or foe.alertness != "unwary") and not foe.asleep):
        yield from ambush.better_opening(situation, foe, forecasts[0].down if forecasts else 0)
        yield offer.command


def _wanted_services(situation: Situation) -> list[str]:
    """The services that the party has a use for, in order of spending priority."""
    party, credits_held = situation.view.party, situation.hero.credits
    uses = {
        "buys": situation.policy.shops and any(upkeep.items_to_sell(situation, member) for member in party),
        "robomancer": situation.policy.shops
        and any(
            m.healing.value <= 0 and (health(m) < 0.9 or (m.xp >= 5 and credits_held >= shopping.RICH))
            for m in party
        ),
        "hires": situation.policy.shops
        and situation.policy.hires
        and len(party) <= situation.content.road.max_companions
        and credits_held >= 600,
        "changes": body_changes.wants_more(situation),
        "teacher": situation.policy.shops and any(member.xp >= 4 for member in party),
        "reloads": situation.policy.shops
        and (credits_held >= 600 or any(shopping.low_on_reloads(situation, m) for m in party)),
        "surgeon": situation.policy.shops and credits_held >= 2 * shopping.RICH,
        "contracts": situation.policy.quests and planning.wants_contracts(situation),
    }
    return [service for service, useful in uses.items() if useful]


def _visit_town(situation: Situation, level: LevelView) -> Candidates:
    for service in _wanted_services(situation):
        for fixture in level.fixtures:
            visit = do.Interact(fixture.id)
            shop = service == "reloads" and "buys" in fixture.offers and situation.hero.credits >= 600
            if (service in fixture.offers or shop) and not situation.here[visit]:
                yield visit
    bystanders = [fixture for fixture in level.fixtures if fixture.role == "thing" and not fixture.in_shop]
    if (
        bystanders
        and situation.rng.chance(CURIOSITY)
        and not situation.here[call := do.Interact(situation.rng.pick(bystanders).id)]
    ):
        yield call


def _explore_site(situation: Situation, level: LevelView) -> Candidates:
    """Heads for the site's goal. Yields nothing if no quest needs it or the party should withdraw."""
    done = situation.since(do.Go, do.Enter)
    wanted = any(
        q.cell == situation.campaign.cell and q.inside and q.ready for q in planning.active_quests(situation)
    )
    failing = situation.policy.wary and health(situation.hero) < 0.4
    if (
        not wanted
        or failing
        or done.total() > LONGEST_VISIT
        or (planning.urgent_service(situation) and done.total() > 20)
    ):
        return

    def tries(fixture: FixtureView) -> int:
        return done[do.Interact(fixture.id)]

    if health(situation.hero) > 0.7:
        prying = Stream(situation.game.seed, f"prying at {situation.campaign.cell}").chance(CURIOSITY)
        roles = ("thing", "barrier", "trap") if prying else ("thing",)
        yield from (do.Interact(f.id) for f in level.fixtures[:4] if f.role in roles and not tries(f))
    yield from (do.Interact(f.id) for f in level.fixtures if f.goal and tries(f) < TRIES * (level.depth + 1))
    yield from (offer.command for offer in open_offers(situation.campaign.offers, "explore"))
    barriers = sorted((f for f in level.fixtures if f.role == "barrier"), key=tries)
    yield from (do.Interact(f.id) for f in barriers if tries(f) < TRIES and count_of(done, do.Interact) < 120)
