"""Builds the view of the tactical map, limited to what the party perceives."""

from game.base.geometry import Tile, adjacent
from game.protocol.prompts import Acting, Choice
from game.rules import wording
from game.rules.characters import stats
from game.rules.combat import legality, sides
from game.rules.combat import turn_limits as phases
from game.rules.context import GameContext
from game.rules.deeds import disguise
from game.rules.effects.modifiers import max_lf
from game.rules.items import fallen_gear, weapons
from game.rules.map import roofs
from game.rules.people import hostility, routines
from game.rules.perception import charting, recall, senses
from game.rules.substances import knowledge
from game.state.characters.actor import Actor
from game.state.map.local_map import PARTY
from game.state.steps import PhaseStep
from game.view import sheets
from game.view.combat import layers
from game.view.combat.objective import objective_view
from game.view.records import Blip, FieldView, PileView, Token, Turn


def own_phase(ctx: GameContext) -> PhaseStep | None:
    """The current phase, if the game is waiting for the player to act in it."""
    return phases.current(ctx) if isinstance(ctx.prompt, Acting) else None


def viewer(ctx: GameContext) -> Actor:
    """The character from whose position the map is described.

    This is the party member who has the phase, even while a reaction prompt interrupts it, and otherwise the
    hero.
    """
    prompt = ctx.prompt
    reacting = isinstance(prompt, Choice) and prompt.topic == "reaction"
    phase = phases.current(ctx) if reacting else own_phase(ctx)
    actor = ctx.world.actors[phase.actor] if phase else ctx.hero
    return ctx.hero if reacting and sides.side_of(actor) != PARTY else actor


def _attack_tags(ctx: GameContext, observer: Actor) -> frozenset[str]:
    """The tags of an attack with the viewer's main weapon, which decide what armor counts against it."""
    weapon = next(iter(weapons.ready(ctx, observer)), None)
    if weapon is None:
        return frozenset()
    reach = weapon.attack.reach
    return frozenset(("attack", "ranged" if reach == "thrown" else reach, reach, *weapon.attack.tags))


def _signs(ctx: GameContext, actor: Actor) -> tuple[str, ...]:
    kinds = ctx.content.item
    return tuple(kinds[item.kind].art or item.kind for item in actor.items if kinds[item.kind].change)


def _token(ctx: GameContext, actor: Actor, observer: Actor, attack_tags: frozenset[str]) -> Token:
    """Builds a character's token. A foe's AR is the one that applies against the viewer's main weapon."""
    words = ctx.traits(actor).words
    weapon_art, ride_art = sheets.weapon_and_ride_art(ctx, actor)
    hidden = actor.vigil is not None and actor.vigil.hidden
    guise = disguise.worn(ctx, actor)
    studied = actor.side == PARTY or actor.id in ctx.map.sides[PARTY].studied
    return Token(
        id=actor.id,
        name=actor.name,
        page=f"{actor.kind}.{actor.origin}",
        art=guise.art if guise else actor.art,
        face=actor.face,
        weapon_art=weapon_art,
        ride_art=ride_art,
        tile=actor.tile,
        facing=actor.facing,
        side=sides.side_of(actor),
        state="dead"
        if actor.gone
        else "unconscious"
        if not actor.lf or "lying" in words
        else "yielded"
        if "yielded" in words
        else "active",
        height="high" if "high" in words else "low" if "flying" in words else "ground",
        unaware=sides.hostile(actor, observer) and not sides.aware(ctx, actor, observer),
        lf=actor.lf,
        max_lf=max_lf(ctx, actor),
        ar=sheets.figure(
            stats.armor_terms(ctx, actor, attack_tags if sides.hostile(actor, observer) else frozenset())
        ),
        mr=stats.walk(ctx, actor),
        metres=ctx.metres(observer.tile, actor.tile),
        cover="none" if "high" in words else ctx.grid.cover(observer.tile, actor.tile),
        attacks=sheets.attack_lines(ctx, actor),
        statuses=sheets.status_lines(ctx, actor),
        powers=sheets.source_lines(ctx, actor, "power") if studied else (),
        watching=actor.watching,
        asleep="asleep" in words,
        doing="Hidden" if hidden else routines.describe(ctx, actor) if actor.bystander else "",
        alertness=actor.alertness if actor.vigil else None,
        peaceful=(actor.bystander or "yielded" in words) and not hostility.is_hostile(ctx, actor),
        hidden=hidden,
        running_for=actor.vigil.running_for if actor.vigil else None,
        armor_art=None if guise else sheets.armor_art(ctx, actor),
        signs=() if guise else _signs(ctx, actor),
    )


def _order(ctx: GameContext) -> tuple[Turn, ...]:
    """The initiative order, of those who are visible and still in the fight."""
    local_map, phase = ctx.map, phases.current(ctx)
    if local_map.fight is None:
        return ()
    actors = [ctx.world.actors[actor_id] for actor_id in ctx.fight.initiative]
    return tuple(
        Turn(
            actor.id,
            actor.name,
            sides.side_of(actor) == PARTY,
            ctx.fight.initiative[actor.id],
            "acting"
            if phase and phase.actor == actor.id
            else "to_act"
            if actor.id in local_map.queue
            else "acted",
        )
        for actor in actors
        if ctx.shown(actor) and sides.standing(ctx, actor)
    )


def _blips(ctx: GameContext, observer: Actor) -> tuple[Blip, ...]:
    """Markers for the known foes who are out of sight, nearest first."""
    local_map, blips = ctx.map, []
    for actor, tile in sides.known_foes(ctx, PARTY):
        sighting = local_map.sides[PARTY].sightings[actor.id]
        if not sighting.seen:
            name = (
                actor.name
                if recall.identifies(sighting)
                else wording.text(ctx.content, sighting.impression) or "Something"
            )
            ago = local_map.round - sighting.round
            blips.append(Blip(actor.id, name, tile, sighting.sense, ago, ctx.metres(observer.tile, tile)))
    return tuple(sorted(blips, key=lambda blip: blip.metres))


def _light_name(ctx: GameContext, indoors: bool) -> str:
    light = ctx.content.light[ctx.map.light]
    if not indoors or "dark" in light.tags:
        return light.name
    return f"{'Dim' if light.tags else 'Bright'} as {light.name.lower()}"


def _in_sight(ctx: GameContext, observer: Actor, tile: Tile) -> bool:
    near = ctx.metres(observer.tile, tile) <= senses.sight_limit(ctx, observer, tile) or adjacent(
        observer.tile, tile
    )
    return near and charting.is_explored(ctx, tile) and ctx.grid.clear(observer.tile, tile)


def field_view(ctx: GameContext) -> FieldView:
    local_map, fight, content = ctx.map, ctx.map.fight, ctx.content
    phase, observer = own_phase(ctx), viewer(ctx)
    shown = [
        a for a in ctx.world.actors.values() if ctx.shown(a) and a.gone != "fled" and not ctx.has(a, "absent")
    ]
    attack_tags = _attack_tags(ctx, observer)
    tokens = sorted(
        (_token(ctx, a, observer, attack_tags) for a in shown),
        key=lambda t: (t.side != PARTY, t.state != "active", t.metres),
    )
    walk = (
        max(0, stats.walk(ctx, observer) - phase.moved)
        if phase and not phase.drew and not phase.powers
        else 0
    )
    run = phases.metres_left(ctx, phase) if phase and not phase.powers else 0
    piles = [p for p in local_map.piles if p.item.host is None and _in_sight(ctx, observer, p.tile)]
    piles += [pile for pile in fallen_gear.lying(ctx) if pile.item.host is None]
    known, lying = charting.known_grid(ctx), knowledge.known_layers(ctx)
    indoors = content.biome[local_map.ground.biome].indoors
    return FieldView(
        ground=known.ground,
        tile_metres=ctx.rules.scale.tile,
        place=content.biome[local_map.ground.biome].name,
        light=_light_name(ctx, indoors),
        light_id=ctx.map.light,
        brightness=content.light[local_map.light].brightness,
        weather="Indoors" if roofs.sheltered(ctx, observer.tile) else content.weather[local_map.weather].name,
        weather_tags=tuple(roofs.weather_tags(ctx, None)),
        lamps=tuple(known.lamps),
        range_dice=fight.range_dice if fight else (),
        range_metres=fight.range_metres if fight else 0,
        round=local_map.fight_round,
        hunted=sides.party_detected(ctx),
        order=_order(ctx),
        actor=observer.id,
        moved=phase.moved if phase else 0,
        walk=walk,
        run=walk if phase and legality.moves_freely(ctx, phase) else run,
        powers_left=stats.powers_per_round(ctx, observer) - phase.powers if phase and observer.powers else 0,
        overwatch_arc=ctx.rules.combat.overwatch_arc,
        eye=next((status.tile for status in observer.statuses if status.tile), None),
        tokens=tuple(tokens),
        blips=_blips(ctx, observer),
        piles=tuple(
            PileView(
                p.tile,
                sheets.item_view(ctx, p.item, among=[each.item for each in ctx.map.piles]),
                content.item[p.item.kind].slot == "ride",
            )
            for p in piles
        ),
        clouds=layers.cloud_views(ctx, lying),
        layers=layers.layer_views(ctx, observer, lying),
        threatened=layers.threatened(ctx, observer, lying),
        wind=layers.wind(ctx),
        outcome=fight.outcome if fight else None,
        objective=objective_view(ctx, observer),
    )
