"""The states that a condition can ask about with `is`."""

from typing import assert_never

from game.base.geometry import adjacent
from game.content.schema.items import HANDS, LEGS
from game.content.schema.vocabulary import State
from game.rules.campaign import facts, shortage
from game.rules.combat import sides
from game.rules.context import GameContext
from game.rules.machines import power
from game.state.characters.actor import Actor


def in_state(ctx: GameContext, actor: Actor, state: State, other: Actor | None) -> bool:
    """Whether the actor is in the named state. Some states, such as "slower", are relative to `other`."""
    local_map, journey = ctx.world.map, ctx.world.journey
    match state:
        case "conscious" | "unconscious":
            return actor.conscious == (state == "conscious")
        case "another":
            return actor is not other
        case "alert" | "off_guard":
            return sides.aware(ctx, actor, other or actor) == (state == "alert")
        case "wary":
            return bool(local_map and other and sides.knows_of(ctx, actor, other))
        case "unwilling":
            return other is not None and actor.side != other.side
        case "engaged" | "disengaged":
            return bool(sides.engaged_with(ctx, actor)) == (state == "engaged")
        case "unseen":
            sightings = [side.sightings.get(actor.id) for side in local_map.sides] if local_map else []
            return not any(sighting and sighting.seen for sighting in sightings)
        case "armed":
            return any(item.place in HANDS for item in actor.items)
        case "slower":
            order = list(local_map.fight.initiative) if local_map and local_map.fight else []
            return other is not None and other.id in order and actor.id in order[order.index(other.id) + 1 :]
        case "fighting":
            return bool(local_map and local_map.fight and not local_map.fight.outcome) and bool(
                ctx.index.foes_of(sides.side_of(actor))
            )
        case "in_the_party":
            return actor.id in ctx.world.party
        case "the_hero":
            return actor.id in ctx.world.party[:1]
        case "in_worn_gear":
            return any(item.wear for item in actor.items)
        case "on_powered_legs":
            suited = any(item.place == "body" and ctx.content.item[item.kind].skill for item in actor.items)
            return suited or sum(item.place in LEGS for item in actor.items) == len(LEGS)
        case "on_soft_ground":
            return bool(local_map) and ctx.grid.walkable(actor.tile) and not ctx.grid.kind(actor.tile).solid
        case "machine_on" | "machine_off" | "machine_cut":
            machine = power.scene_fixture(ctx)
            return machine is not None and state == f"machine_{machine.setting}"
        case "machine_fed":
            machine, level = power.scene_fixture(ctx), facts.level_inside(ctx)
            return bool(machine and level and power.is_fed(ctx.content, level, machine))
        case "at_prey":
            known = sides.nearest_known_foes(ctx, sides.side_of(actor), actor.tile, 1) if local_map else []
            return any(adjacent(actor.tile, tile) for _, tile in known)
        case "under_open_sky":
            content = ctx.content
            return local_map is not None and not (
                content.biome[local_map.ground.biome].indoors
                or content.weather[local_map.weather].grounds_fliers
            )
        case "leaving_a_friend":
            return bool(local_map and sides.stranded(ctx) and sides.party_detected(ctx))
        case "on_the_road":
            return ctx.world.campaign is None
        case "with_a_trader":
            campaign = ctx.world.campaign
            return bool(journey and journey.camp and (journey.camp.caravan or (campaign and campaign.stall)))
        case "beside_dead_machine":
            return power.dead_beside(ctx, actor) is not None
        case "in_failing_settlement":
            return shortage.is_failing(ctx)
        case "in_the_wild":
            return not (journey and journey.camp and journey.camp.caravan) and not facts.in_town(ctx)
        case _:
            assert_never(state)
