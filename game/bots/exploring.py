"""Walking a town's counters, and a site down to its heart."""

from game.base.geometry import adjacent
from game.base.streams import Stream
from game.bots import planning, shopping, upkeep
from game.bots.situation import Situation, Wishes, health, open_offers, times
from game.protocol import commands as do
from game.view.campaign.records import FixtureView, LevelView

# A barrier, a stair or a heart is tried this often before the site is given up for now.
TRIES = 8
LONGEST_VISIT = 500
# Percent of visits on which it stops to talk to somebody, or pries at locks and traps.
CURIOSITY = 20


def on_level(now: Situation, level: LevelView) -> Wishes:
    field, place = now.view.field, now.campaign.here
    assert field is not None and place is not None
    if field.actor != now.hero.id:
        yield do.EndPhase()
    tile = next(token.tile for token in field.tokens if token.id == field.actor)
    for pile in sorted(field.piles, key=lambda pile: -pile.item.price):
        take = do.Take(pile.item.id)
        if adjacent(pile.tile, tile) and not now.here[take] and upkeep.wanted(now, now.hero, pile.item):
            yield take
    yield from (do.Reload(item.id) for item in now.hero.items if not item.loaded and item.place != "pack")
    if upkeep.needs_halt(now):
        yield do.Halt()
    yield from planning.pursue(now)
    yield from _site(now, level) if place.kind == "site" else _town(now, level)
    yield do.Leave()


def _calls(now: Situation) -> list[str]:
    """The services that the party has some use for, in the order that its money should go."""
    party, rich = now.view.party, now.hero.credits
    uses = {
        "buys": now.style.shops and any(upkeep.spare(now, member) for member in party),
        "robomancer": now.style.shops
        and any(
            m.healing.value <= 0 and (health(m) < 0.9 or (m.xp >= 5 and rich >= shopping.RICH)) for m in party
        ),
        "hires": now.style.shops and len(party) <= now.content.road.max_companions and rich >= 600,
        "teacher": now.style.shops and any(member.xp >= 4 for member in party),
        "reloads": now.style.shops and (rich >= 600 or any(shopping.low_on_reloads(now, m) for m in party)),
        "surgeon": now.style.shops and rich >= 2 * shopping.RICH,
        "contracts": now.style.quests and planning.green(now),
    }
    return [service for service, useful in uses.items() if useful]


def _town(now: Situation, level: LevelView) -> Wishes:
    for service in _calls(now):
        for fixture in level.fixtures:
            visit = do.Interact(fixture.id)
            shop = service == "reloads" and "buys" in fixture.offers and now.hero.credits >= 600
            if (service in fixture.offers or shop) and not now.here[visit]:
                yield visit
    locals_ = [fixture for fixture in level.fixtures if fixture.role == "thing"]
    if (
        locals_
        and now.dice.chance(CURIOSITY)
        and not now.here[call := do.Interact(now.dice.pick(locals_).id)]
    ):
        yield call


def _site(now: Situation, level: LevelView) -> Wishes:
    done = now.since(do.Go, do.Enter)
    wanted = any(q.cell == now.campaign.cell and q.inside and q.ready for q in planning.under_way(now))
    failing = now.style.wary and health(now.hero) < 0.4
    if (
        not wanted
        or failing
        or done.total() > LONGEST_VISIT
        or (planning.worn_out(now) and done.total() > 20)
    ):
        return

    def tries(fixture: FixtureView) -> int:
        return done[do.Interact(fixture.id)]

    if health(now.hero) > 0.7:
        prying = Stream(now.game.seed, f"prying at {now.campaign.cell}").chance(CURIOSITY)
        roles = ("thing", "barrier", "trap") if prying else ("thing",)
        yield from (do.Interact(f.id) for f in level.fixtures[:4] if f.role in roles and not tries(f))
    yield from (do.Interact(f.id) for f in level.fixtures if f.goal and tries(f) < TRIES * (level.depth + 1))
    yield from (offer.command for offer in open_offers(now.campaign.offers, "explore"))
    barriers = sorted((f for f in level.fixtures if f.role == "barrier"), key=tries)
    yield from (do.Interact(f.id) for f in barriers if tries(f) < TRIES and times(done, do.Interact) < 120)
