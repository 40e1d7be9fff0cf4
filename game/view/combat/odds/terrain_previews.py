"""Previews of what a command would do to terrain: what will break, and who will be caught."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from math import fsum
from typing import NamedTuple

from msgspec.structs import replace

from game.base.geometry import Tile
from game.base.words import mid_sentence
from game.content.schema.effects import Action
from game.content.schema.verbs import Verb
from game.protocol.commands import AttackTile, Hurl, Work
from game.rules.combat import bursts, objects, tile_attacks
from game.rules.combat.odds import Odds, combine_odds
from game.rules.combat.targeting import AttackPlan
from game.rules.context import GameContext
from game.rules.effects.modifiers import Scope
from game.rules.items import weapons
from game.rules.map import breakage, materials, positioning
from game.rules.map.breakage import Breakage
from game.rules.perception import charting
from game.rules.substances import harm
from game.rules.substances.forecasts import violence
from game.rules.substances.mixture import Reacting
from game.state.characters.actor import Actor
from game.state.steps import PhaseStep
from game.view.combat.odds import knocks
from game.view.records import Forecast, Preview
from game.view.wording.phrases import listed


def with_breakage(ctx: GameContext, preview: Preview, result: Breakage, chance: float) -> Preview:
    """Adds what would break, and the ground that bursting objects would reach, as far as it is explored."""
    reached = (
        tile
        for burst in result.bursts
        for tile in breakage.tiles_within(ctx, burst.tile, burst.outburst.radius)
        if ctx.grid.clear_between_feet(burst.tile, tile)
    )
    breaks, blast = (
        tuple(tile for tile in dict.fromkeys(tiles) if charting.is_explored(ctx, tile))
        for tiles in (result.broken, reached)
    )
    return replace(preview, breaks=breaks, blast=blast, break_chance=chance if breaks or blast else 0.0)


class _Case(NamedTuple):
    """One way that a command can turn out."""

    chance: float
    result: Breakage
    knocked: knocks.Knocks
    struck: Sequence[Actor] = ()  # those whom a grenade itself reaches
    reactions: Sequence[Reacting] = ()  # those that its spills set off, and that hurt people


def _forecasts(scope: Scope, cases: list[_Case], direct: Sequence[Verb] = ()) -> list[Forecast]:
    """Exact odds for everyone in sight whom an object, a reaction or a knock may catch, over the cases."""
    found = []
    victims = (each for case in cases for each in objects.known_victims(scope.ctx, scope.actor, case.result))
    reached = [harm.victims(scope.ctx, case.reactions) for case in cases]
    knocked = (each for case in cases for each in case.knocked if each.conscious)
    for victim in dict.fromkeys(chain(victims, *reached, knocked)):
        damage: dict[int, float] = defaultdict(float)
        caught = [
            case
            for case, there in zip(cases, reached, strict=True)
            if victim in (*case.struck, *case.result.caught, *there, *case.knocked)
        ]
        for case in caught:
            own = direct if victim in case.struck else ()
            blasts = Odds(1, objects.harm(scope, case.result, victim, own))
            reactions = harm.of_reactions(scope.ctx, case.reactions, victim, scope.actor)
            odds = combine_odds([blasts, reactions])
            odds = knocks.with_knocks(scope.ctx, odds, victim, case.knocked.get(victim, ()))
            for amount, share in odds.damage.items():
                damage[amount] += case.chance * share
        hit = min(1.0, fsum(case.chance for case in caught))
        damage[0] += 1 - hit
        odds = Odds(hit, dict(sorted(damage.items())))
        down = odds.at_least(max(1, victim.lf))
        found.append(Forecast(victim.id, victim.name, victim.lf, hit, odds.mean, down, odds.damage))
    return sorted(found, key=lambda forecast: -forecast.hit)


def _name(ctx: GameContext, tile: Tile) -> str:
    return mid_sentence(ctx.grid.kind(tile).name)


def _counted_names(names: Iterable[str]) -> str:
    return listed(name if count == 1 else f"{name} ×{count}" for name, count in Counter(names).items())


def summary(ctx: GameContext, actor: Actor, result: Breakage) -> str:
    """Says whom a breakage would catch and what it would break, as far as the party knows."""
    caught = _counted_names(each.name for each in objects.known_victims(ctx, actor, result))
    broken = _counted_names(_name(ctx, tile) for tile in result.broken if charting.is_explored(ctx, tile))
    return " ".join(
        f"{label}: {names}." for label, names in (("Catches", caught), ("Breaks", broken)) if names
    )


def _attack_preview(ctx: GameContext, plan: tile_attacks.TileAttack, chance: float) -> Preview:
    fire, left = weapons.fire_type(ctx, plan.weapon), materials.strength_left(ctx, plan.tile)
    fumble = ctx.rules.d20.fumble / ctx.rules.d20.sides
    title = f"{plan.weapon.name} at the {_name(ctx, plan.tile)}"
    dry = bursts.dry_chance(fire, plan.burst, fumble) if fire and plan.weapon.item else 0.0
    if plan.blow.harmless or not plan.blow.rating:
        return Preview(title, terms=plan.check.terms, chance=plan.hit_chance(ctx), dry=dry)
    useless = "" if plan.can_damage(ctx) else f"No hit can get through the {_name(ctx, plan.tile)}."
    note = f"{left} damage breaks it"
    return Preview(title, terms=plan.check.terms, chance=chance, note=note, dry=dry, useless=useless)


def preview(ctx: GameContext, phase: PhaseStep, command: AttackTile | Work | Hurl) -> Preview:
    """Previews an allowed command. For a throw, `breaks` and `blast` are those of one that is on target."""
    actor, (chance, result) = ctx.world.actors[phase.actor], objects.outcome(ctx, phase, command)
    result = result if chance else Breakage()
    scope = Scope(ctx, actor)

    def outcome(share: float, broken: Breakage, spills: Sequence[Verb] = ()) -> _Case:
        broken, knocked = knocks.after_breakage(ctx, actor, broken)
        return _Case(share, broken, knocked, reactions=violence(scope, command.tile, broken, last=spills))

    match command:
        case AttackTile():
            plan = tile_attacks.plan(ctx, phase, command)
            basics, spills = _attack_preview(ctx, plan, chance), tile_attacks.ground_effects(plan.weapon)
            holds = max(0.0, plan.hit_chance(ctx) - chance)
            cases = [outcome(chance, result, spills), outcome(holds, Breakage(), spills)]
        case Work():
            basics = Preview(objects.check_work(ctx, phase, command).name)
            cases = [outcome(chance, result)]
        case Hurl():
            throw = objects.check_hurl(ctx, phase, command)
            basics = Preview(f"Throw the {_name(ctx, command.source)}", terms=throw.terms, chance=chance)
            cases = [
                outcome(share, breakage.as_known(ctx, actor, breakage.of_throwing(ctx, command.source, tile)))
                for tile, share in objects.landings(ctx, throw, command.tile).items()
            ]
    metres, forecasts = ctx.metres(actor.tile, command.tile), tuple(_forecasts(scope, cases))
    return with_breakage(ctx, replace(basics, metres=metres, forecasts=forecasts), result, chance)


def with_blast(scope: Scope, action: Action, preview: Preview, landings: Mapping[Tile, float]) -> Preview:
    """Adds what an area action breaks if it is on target, and the harm done by objects that it sets off."""
    ctx, cases = scope.ctx, {}
    for tile, share in landings.items():
        struck = positioning.within(ctx, tile, action.radius)
        result, knocked = knocks.after_blast(scope, action, tile, struck)
        cases[tile] = _Case(share, result, knocked, struck, violence(scope, tile, result, first=action.do))
    chained = {each.target: each for each in _forecasts(scope, list(cases.values()), action.do)}
    forecasts = [chained.pop(each.target, each) for each in preview.forecasts]
    preview = replace(preview, forecasts=(*forecasts, *chained.values()))
    aimed = cases.get(scope.tile) if scope.tile else None
    return with_breakage(ctx, preview, aimed.result, aimed.chance) if aimed else preview


def _with_stray_blast(forecast: Forecast, blast: Mapping[int, float], chance: float) -> Forecast:
    """Gives the blast's damage to the share of the misses that set the cover off."""
    damage = defaultdict(float, forecast.damage)
    damage[0] -= chance
    for amount, share in blast.items():
        damage[amount] += chance * share
    odds = Odds(forecast.hit, dict(sorted(damage.items())))
    return replace(forecast, mean=odds.mean, down=odds.at_least(max(1, forecast.lf)), damage=odds.damage)


def with_stray_shots(ctx: GameContext, preview: Preview, plan: AttackPlan) -> Preview:
    """Adds the chance that the first attack is stopped by the target's cover, and breaks it."""
    weapon, burst = plan.routine[0]
    if weapon.close or len(plan.targets) > 1:
        return preview
    aim = plan.aims(ctx)[0][0]
    stray = tile_attacks.stray_shot(ctx, aim)
    if stray is None or not (chance := stray.break_chance(ctx, aim, burst)):
        return preview
    result = breakage.as_known(ctx, plan.actor, breakage.of_breaking(ctx, stray.tile))
    if result.bursts:
        warning = f"{chance:.0%} to set off the {_name(ctx, stray.tile)}"
        preview = replace(preview, note=", ".join(filter(None, (preview.note, warning))))
    if aim.target in result.caught and len(plan.routine) == 1:
        whole, knocked = knocks.after_breakage(ctx, plan.actor, result)
        burst_harm = Odds(1, objects.harm(Scope(ctx, plan.actor), whole, aim.target))
        blast = knocks.with_knocks(ctx, burst_harm, aim.target, knocked.get(aim.target, ())).damage
        preview = replace(preview, forecasts=(_with_stray_blast(preview.forecasts[0], blast, chance),))
    return with_breakage(ctx, preview, result, chance)


def terrain_text(ctx: GameContext, tile: Tile) -> str:
    """What an explored tile's terrain is, and how much more it will take if it is damaged."""
    text = ctx.grid.kind(tile).text
    if not ctx.map.ground.damage_at(tile):
        return text
    return f"{text} It is damaged: {materials.strength_left(ctx, tile)} more breaks it."
