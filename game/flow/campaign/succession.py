"""Starting a campaign, and what follows a death: a checkpoint or a successor."""

from copy import deepcopy

from msgspec.structs import replace

from game.base.errors import Refusal
from game.base.streams import Stream, derive_seed
from game.flow.campaign import narrator, shops
from game.mapgen.overworld import generate_atlas
from game.protocol.events import Noted
from game.rules import clock, timetable, wording
from game.rules.campaign import calendar, facts, world_map
from game.rules.campaign.story import persons, quests
from game.rules.companions import alone, pasts, roster
from game.rules.context import GameContext
from game.rules.items import gear
from game.rules.journey import journey_of
from game.state.campaign.records import CampaignState, Grave
from game.state.modes.journey import Journey
from game.state.steps import CreationStep, OverStep, RoamStep


def begin(ctx: GameContext, pregen: str | None) -> None:
    """Starts a new hero's campaign. The overworld is generated only for the first hero."""
    world, rules = ctx.world, facts.campaign_rules(ctx)
    first = world.campaign is None
    if first:
        atlas = generate_atlas(ctx.content, derive_seed(world.setup.seed, "atlas"))
        world.minutes = rules.start_hour * clock.HOUR
        world.campaign = CampaignState(
            atlas, (atlas.size[0] // 2, atlas.size[1] // 2), calendar.weather_on(ctx, 1)
        )
    campaign = facts.campaign_state(ctx)
    wording.fill_in_names(world, ctx.content)
    campaign.cell = world_map.find(ctx, rules.start, Stream(world.setup.seed, "start")).cell
    world.journey = Journey(facts.land_at(ctx, campaign.cell).ground)
    world_map.see_around(ctx, campaign.cell, 2 * rules.sight_cells)
    shops.save_checkpoint(ctx)
    campaign.played += [pregen] if pregen else []
    ctx.push(RoamStep())
    if pregen in rules.threads:
        quests.start(ctx, rules.threads[pregen])
    alone.end(ctx)
    pasts.place_people(ctx, ctx.hero)
    narrator.play(ctx, rules.opening if first else rules.succession)


def _disband(ctx: GameContext) -> None:
    """The companions outlive the hero, and those who can walk may be met in a bar again."""
    for actor in ctx.party[1:]:
        persons.leave_party(ctx, actor)


def restore_checkpoint(ctx: GameContext) -> bool:
    """Restores the party from the checkpoint, if there is one. The rest of the world is not rewound."""
    world, campaign = ctx.world, facts.campaign_state(ctx)
    if campaign.checkpoint is None:
        return False
    party, place = deepcopy(campaign.checkpoint.party), campaign.atlas.places[campaign.checkpoint.place]
    ctx.tell(Noted(f"{ctx.hero.name} falls. The story picks up again at {place.name}.", warning=True))
    _disband(ctx)
    for actor in party:
        # Someone who has died or been paid off since comes back as they were.
        persons.take_out(ctx, persons.find(ctx, actor.id) or actor)
    world.actors, world.party = {actor.id: actor for actor in party}, [actor.id for actor in party]
    wording.fill_in_names(world, ctx.content)
    for actor in party:
        # Items get new ids, because anything dropped or sold since still exists under its old one.
        ids = {item.id: world.new_id() for item in actor.items}
        actor.items = [replace(item, id=ids[item.id], host=ids.get(item.host or 0)) for item in actor.items]
    journey = journey_of(ctx)
    campaign.cell, campaign.dry_days, campaign.heading = place.cell, 0, None
    journey.spoils, journey.trackers, journey.camp = [], [], None
    clock.pass_time(ctx, facts.campaign_rules(ctx).recovery_hours * clock.HOUR)
    return True


def start_successor(ctx: GameContext, step: OverStep) -> None:
    """Leaves a grave and starts a new hero in the same world. The story and map carry over, not debts."""
    world, campaign = ctx.world, ctx.world.campaign
    if campaign is None or campaign.ending:
        raise Refusal("This game is over.")
    hero = ctx.hero
    loose = [item for item in hero.items if item.host is None and not ctx.content.item[item.kind].implant]
    gear_left = [lifted for item in loose for lifted in gear.remove_with_fittings(hero, item)]
    campaign.graves.append(Grave(hero.called, campaign.cell, hero.credits, gear_left, hero.reloads))
    for task in quests.under_way(ctx):
        if task.kind == "contract" or task.origin in roster.personal_quests(ctx.content):
            task.result = "failed"
    _disband(ctx)
    # Forget the scenes that disadvantages triggered, so that the next hero can meet them too.
    events = ctx.content.event
    campaign.dealt = {
        name: day
        for name, day in campaign.dealt.items()
        if name in events and not any(c.disadvantage for c in events[name].when)
    }
    campaign.standing, campaign.people, campaign.agenda = {}, {}, []
    timetable.cancel(world, timetable.scenes_to_come(world))
    campaign.bank, campaign.arrears, campaign.dry_days, campaign.heading = 0, 0, 0, None
    world.actors, world.party, world.journey = {}, [], None
    ctx.finish(step)
    ctx.push(CreationStep())
