"""The offers that act on terrain: the best use of an object, ready aimed, and the ways to pick another."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.base.errors import Refusal
from game.base.geometry import Tile, neighbours
from game.base.words import mid_sentence
from game.protocol.commands import AttackTile, Hurl, Work
from game.rules.combat import objects, sides, tile_attacks
from game.rules.context import GameContext
from game.rules.items import weapons
from game.state.characters.actor import Actor
from game.state.map.local_map import PARTY
from game.state.steps import PhaseStep
from game.view.combat.odds import terrain_previews
from game.view.records import Offer

# The best of the openings are offered ready aimed. The cursor reaches the rest.
MOST_OFFERED = 2
# The target's cover is offered as a target if one attack has at least this chance to break it.
WORTH_BREAKING = 0.25


def _offer(ctx: GameContext, actor: Actor, command: AttackTile | Work | Hurl, reason: str = "") -> Offer:
    source = objects.source_at(ctx, command.source if isinstance(command, Hurl) else command.tile)
    name, text = mid_sentence(source.effect.name), source.effect.text
    if isinstance(command, Hurl):
        label = f"Throw {name}"
    elif isinstance(command, AttackTile):
        weapon = weapons.find(ctx, actor, command.weapon)
        label = f"{'Smash' if weapon and weapon.close else 'Shoot'} {name}"
    else:
        working = ctx.grid.kind(command.tile).worked
        assert working is not None
        label, text = working.name, working.hint or text
    return Offer(label, command, "terrain", reason, text, source.page)


def _reason(ctx: GameContext, phase: PhaseStep, command: AttackTile | Work | Hurl) -> str:
    try:
        objects.check(ctx, phase, command)
    except Refusal as error:
        return str(error)
    return ""


def _best_attack(ctx: GameContext, phase: PhaseStep, tile: Tile) -> tuple[float, AttackTile] | None:
    """The allowed attack that is likeliest to break a tile, with that chance."""
    found = []
    for command in objects.attacks_on(ctx, ctx.world.actors[phase.actor], tile):
        try:
            found.append((tile_attacks.plan(ctx, phase, command).break_chance(ctx), command))
        except Refusal:
            continue
    return max(found, key=lambda each: each[0], default=None)


def _aimed_attacks(ctx: GameContext, phase: PhaseStep, actor: Actor, target: Actor | None) -> Iterator[Offer]:
    """The offers to shoot or smash a tile of one's choosing."""
    gun = next((each for each in weapons.ready(ctx, actor) if each.attack.reach == "ranged"), None)
    if gun and not gun.empty and not sides.engaged_with(ctx, actor):
        near = objects.near(ctx, [target.tile]) if target else []
        near = [tile for tile in near if _best_attack(ctx, phase, tile)]
        start = near[0] if near else target.tile if target else actor.tile
        command = AttackTile(start, gun.key, weapons.can_burst(ctx, gun))
        text = "Fire at an object, a wall or a piece of cover."
        yield Offer("Shoot terrain", command, "terrain", text=text, page=gun.source.page, aim="tile")
    around = (
        tile for tile in neighbours(actor.tile) if ctx.map.ground.holds(tile) and ctx.grid.kind(tile).height
    )
    blows = [
        (plan.break_chance(ctx), command)
        for tile in around
        for command in objects.attacks_on(ctx, actor, tile)
        if (blade := weapons.find(ctx, actor, command.weapon))
        and blade.close
        and not _reason(ctx, phase, command)
        if (plan := tile_attacks.plan(ctx, phase, command)).can_damage(ctx)
    ]
    if blows:
        text = "Strike an object, a wall or a door beside you."
        yield Offer(
            "Smash terrain", max(blows, key=lambda each: each[0])[1], "terrain", text=text, aim="tile"
        )


def terrain_offers(ctx: GameContext, phase: PhaseStep, target: Actor | None) -> Iterator[Offer]:
    """Yields the worthwhile uses of objects, the best first, and then the offers that need aiming."""
    actor = ctx.world.actors[phase.actor]
    target = target if target and ctx.shown(target) else None
    best: dict[tuple[type, Tile], AttackTile | Work | Hurl] = {}
    for opening in objects.openings(ctx, phase, sides.seen_foes(ctx, PARTY)):
        command = opening.command
        best.setdefault(
            (type(command), command.source if isinstance(command, Hurl) else command.tile), command
        )
    ready = list(best.values())[:MOST_OFFERED]
    if target and ctx.grid.cover(actor.tile, target.tile) != "none":
        cover = ctx.grid.sheltering_tile(actor.tile, target.tile)
        attack = _best_attack(ctx, phase, cover) if cover and not ctx.grid.bursts[cover] else None
        if attack and attack[0] >= WORTH_BREAKING:
            ready.append(attack[1])
    for command in ready:
        offer, (_, result) = _offer(ctx, actor, command), objects.outcome(ctx, phase, command)
        offer = replace(offer, text=f"{offer.text} {terrain_previews.summary(ctx, actor, result)}")
        if command is ready[0]:
            yield replace(offer, role="object")  # the best has a key and a button of its own
        else:
            yield replace(offer, label=f"{offer.label}, {ctx.metres(actor.tile, command.tile)} m off")
    for tile in objects.beside(ctx, actor):
        if ctx.grid.kind(tile).worked and Work(tile) not in ready:
            yield _offer(ctx, actor, Work(tile), _reason(ctx, phase, Work(tile)))
        if reach := objects.throw_range(ctx, actor, tile):
            throw = _offer(ctx, actor, Hurl(tile, tile), _reason(ctx, phase, Hurl(tile, tile)))
            yield replace(throw, aim="tile", reach=reach)
    yield from _aimed_attacks(ctx, phase, actor, target)
