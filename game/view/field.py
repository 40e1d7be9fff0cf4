"""The tactical map, limited to what the party perceives."""

import numpy as np

from game.base.geometry import Tile, adjacent
from game.protocol.prompts import Acting, Choice
from game.rules import charting, figures, legality, recall, roofs, senses, sides, weapons
from game.rules import phase as phases
from game.rules.modifiers import max_lf
from game.rules.table import Table
from game.rules.viewshed import add_disc
from game.state.actor import Actor
from game.state.fight import PARTY, Cloud
from game.state.steps import PhaseStep
from game.view import sheets
from game.view.records import Blip, CloudView, FieldView, PileView, Token, Turn


def own_phase(table: Table) -> PhaseStep | None:
    return phases.current(table) if isinstance(table.world.prompt, Acting) else None


def viewer(table: Table) -> Actor:
    """Whoever of the party has the phase, through any question that it raises. Otherwise the hero."""
    prompt = table.world.prompt
    reacting = isinstance(prompt, Choice) and prompt.topic == "reaction"
    phase = phases.current(table) if reacting else own_phase(table)
    actor = table.world.actors[phase.actor] if phase else table.hero
    return table.hero if reacting and sides.side_of(actor) != PARTY else actor


def _attack_tags(table: Table, eyes: Actor) -> frozenset[str]:
    """What the viewer's main weapon is, as far as armor cares."""
    weapon = next(iter(weapons.ready(table, eyes)), None)
    if weapon is None:
        return frozenset()
    reach = weapon.attack.reach
    return frozenset(("attack", "ranged" if reach == "thrown" else reach, reach, *weapon.attack.tags))


def _token(table: Table, actor: Actor, eyes: Actor, attack_tags: frozenset[str]) -> Token:
    """A foe's AR is what would be taken off a hit with the viewer's main weapon."""
    words = table.traits(actor).words
    weapon_art, ride_art = sheets.arts(table, actor)
    studied = actor.side == PARTY or actor.id in table.fight.sides[PARTY].studied
    return Token(
        id=actor.id,
        name=actor.name,
        page=f"{actor.kind}.{actor.origin}",
        art=actor.art,
        weapon_art=weapon_art,
        ride_art=ride_art,
        tile=actor.tile,
        facing=actor.facing,
        side=sides.side_of(actor),
        state="dead"
        if actor.gone
        else "unconscious"
        if not actor.lf
        else "yielded"
        if "yielded" in words
        else "active",
        height="high" if "high" in words else "low" if "flying" in words else "ground",
        unaware=sides.hostile(actor, eyes) and not sides.aware(table, actor, eyes),
        lf=actor.lf,
        max_lf=max_lf(table, actor),
        ar=sheets.figure(
            figures.armor_terms(table, actor, attack_tags if sides.hostile(actor, eyes) else frozenset())
        ),
        mr=figures.walk(table, actor),
        metres=table.metres(eyes.tile, actor.tile),
        cover="none" if "high" in words else table.relief.cover(eyes.tile, actor.tile),
        attacks=sheets.attack_lines(table, actor),
        statuses=sheets.status_lines(table, actor),
        powers=sheets.source_lines(table, actor, "power") if studied else (),
        watching=actor.watching,
        asleep="asleep" in words,
        armor_art=sheets.armor_art(table, actor),
    )


def _order(table: Table) -> tuple[Turn, ...]:
    fight, phase = table.fight, phases.current(table)
    actors = [table.world.actors[actor_id] for actor_id in fight.initiative]
    return tuple(
        Turn(
            actor.id,
            actor.name,
            sides.side_of(actor) == PARTY,
            fight.initiative[actor.id],
            "acting"
            if phase and phase.actor == actor.id
            else "to_act"
            if actor.id in fight.queue
            else "acted",
        )
        for actor in actors
        if table.shown(actor) and sides.standing(table, actor)
    )


def _blips(table: Table, eyes: Actor) -> tuple[Blip, ...]:
    fight, blips = table.fight, []
    for actor, tile in sides.known_foes(table, PARTY):
        sighting = fight.sides[PARTY].sightings[actor.id]
        if not sighting.seen:
            name = actor.name if recall.identifies(sighting) else sighting.impression or "Something"
            ago = fight.round - sighting.round
            blips.append(Blip(actor.id, name, tile, sighting.sense, ago, table.metres(eyes.tile, tile)))
    return tuple(sorted(blips, key=lambda blip: blip.metres))


def _light_name(table: Table, indoors: bool) -> str:
    light = table.content.light[table.fight.light]
    if not indoors or "dark" in light.tags:
        return light.name
    return f"{'Dim' if light.tags else 'Bright'} as {light.name.lower()}"


def _in_sight(table: Table, eyes: Actor, tile: Tile) -> bool:
    near = table.metres(eyes.tile, tile) <= senses.sight_limit(table, eyes, tile) or adjacent(eyes.tile, tile)
    return near and charting.is_explored(table, tile) and table.relief.clear(eyes.tile, tile)


def _on_explored_ground(table: Table, cloud: Cloud) -> bool:
    hidden = charting.unexplored(table)
    if hidden is None:
        return True
    covered = add_disc(np.zeros_like(hidden), cloud.tile, cloud.radius / table.rules.scale.tile)
    return bool((covered & ~hidden).any())


def field_view(table: Table) -> FieldView:
    fight, content = table.fight, table.content
    phase, eyes = own_phase(table), viewer(table)
    shown = [
        a
        for a in table.world.actors.values()
        if table.shown(a) and a.gone != "fled" and not table.has(a, "absent")
    ]
    attack_tags = _attack_tags(table, eyes)
    tokens = sorted(
        (_token(table, a, eyes, attack_tags) for a in shown),
        key=lambda t: (t.side != PARTY, t.state != "active", t.metres),
    )
    walk = (
        max(0, figures.walk(table, eyes) - phase.moved)
        if phase and not phase.drew and not phase.powers
        else 0
    )
    run = phases.metres_left(table, phase) if phase and not phase.powers else 0
    piles = [p for p in fight.piles if p.item.host is None and _in_sight(table, eyes, p.tile)]
    known = charting.known_relief(table)
    indoors = content.biome[fight.ground.biome].indoors
    return FieldView(
        ground=known.ground,
        tile_metres=table.rules.scale.tile,
        place=content.biome[fight.ground.biome].name,
        light=_light_name(table, indoors),
        brightness=content.light[fight.light].brightness,
        weather="Indoors" if roofs.sheltered(table, eyes.tile) else content.weather[fight.weather].name,
        weather_tags=tuple(roofs.weather_tags(table, None)),
        lamps=tuple(known.lamps),
        range_dice=fight.range_dice,
        range_metres=fight.range_metres,
        round=fight.round,
        hunted=sides.hunted(table),
        order=_order(table),
        actor=eyes.id,
        moved=phase.moved if phase else 0,
        walk=walk,
        run=walk if phase and legality.stroll(table, phase) else run,
        powers_left=figures.powers_per_round(table, eyes) - phase.powers if phase and eyes.powers else 0,
        overwatch_arc=table.rules.combat.overwatch_arc,
        eye=next((status.tile for status in eyes.statuses if status.tile), None),
        tokens=tuple(tokens),
        blips=_blips(table, eyes),
        piles=tuple(
            PileView(p.tile, sheets.item_view(table, p.item), content.item[p.item.kind].slot == "ride")
            for p in piles
        ),
        clouds=tuple(
            CloudView(
                content.status[c.status].name,
                f"status.{c.status}",
                content.status[c.status].art,
                c.tile,
                c.radius,
                c.rounds,
            )
            for c in fight.clouds
            if _on_explored_ground(table, c)
        ),
        outcome=fight.outcome,
    )
