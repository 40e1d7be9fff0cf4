"""Works out the cues that tutorial lessons and tips wait for, such as "missed" or "low_water"."""

from collections.abc import Iterable, Iterator, Sequence
from typing import cast

from game.ai.actions.manoeuvres import is_under
from game.content.schema.modes.teaching import Cue
from game.protocol import commands as do
from game.protocol import events as ev
from game.protocol.commands import Command
from game.protocol.prompts import Acting, Choice, Creating
from game.rules.campaign import facts, levels
from game.rules.combat import doubt, sides
from game.rules.context import GameContext
from game.rules.deeds import disguise, plans, spying
from game.rules.legwork import clues, inquiries, rivals
from game.state.characters.actor import Actor
from game.state.map.local_map import PARTY
from game.state.steps import PhaseStep
from game.view.campaign.records import CampaignView
from game.view.combat.field import own_phase, viewer
from game.view.combat.odds import previews, ranking
from game.view.combat.terrain_offers import terrain_offers
from game.view.records import FieldView, View

_PARTY_ATTACK_CUES: dict[ev.Landing, Cue] = {
    "miss": "missed",
    "defended": "foe_defended",
    "stopped": "foe_armor_held",
    "wound": "foe_wounded",
}
_FOE_ATTACK_CUES: dict[ev.Landing, Cue] = {
    "miss": "foe_missed",
    "defended": "foe_missed",
    "stopped": "armor_held",
    "wound": "wounded",
}


def _true_cues(**cues: object) -> Iterator[Cue]:
    """Yields the name of each keyword argument whose value is truthy."""
    return (cast(Cue, name) for name, holds in cues.items() if holds)


def _of_event(event: ev.Event) -> Iterator[Cue]:
    match event:
        case ev.Attacked() if event.who.friend:
            shot = event.reach == "ranged"
            yield from _true_cues(shot=shot, burst=event.burst, struck=event.reach == "close")
            yield from _true_cues(fumble=event.roll.fumble, megasuccess=event.roll.extra_die is not None)
            yield from [_PARTY_ATTACK_CUES[event.outcome]] if event.outcome in _PARTY_ATTACK_CUES else []
        case ev.Attacked() if event.target.friend and event.outcome in _FOE_ATTACK_CUES:
            yield _FOE_ATTACK_CUES[event.outcome]
        case ev.Moved() if event.who.friend:
            yield from _true_cues(walked=event.gait == "walk", ran=event.gait == "run")
        case ev.Moved():
            yield from _true_cues(shoved=event.gait == "shoved")
        case ev.TileChanged():
            yield from _true_cues(broke_terrain=event.how == "broken")
        case ev.Fell():
            yield from _true_cues(foe_down=not event.who.friend and event.how in ("unconscious", "dead"))
        case ev.Handled() if event.who.friend:
            yield from _true_cues(drew=event.deed in ("draws", "equips"), reloaded=event.deed == "reloads")
        case ev.RoundBegan():
            yield "new_round"


def command_cues(command: Command, events: Sequence[ev.Event]) -> set[Cue]:
    """The cues for a command that was just run, and for its events."""
    ended = any(isinstance(event, ev.FightEnded) for event in events)
    own = _true_cues(
        took_back=isinstance(command, do.TakeBack),
        spread=isinstance(command, do.Attack) and len(command.targets) > 1,
        failed_to_break_off=isinstance(command, do.BreakOff) and not ended,
    )
    return {*own, *(cue for event in events for cue in _of_event(event))}


def rules_at_work(events: Iterable[ev.Event]) -> set[str]:
    """The codex page keys of everything that modified a roll in these events."""
    rolls = [event.roll for event in events if isinstance(event, ev.Attacked | ev.Checked | ev.Thrown)]
    return {term.source for roll in rolls for term in roll.terms if term.value}


def _of_tactics(ctx: GameContext, phase: PhaseStep, field: FieldView, foe: Actor) -> Iterator[Cue]:
    """The cues about manoeuvres and the ground, with the nearest foe as the target."""
    me = viewer(ctx)
    best = ranking.best_action(ctx, foe.id)
    return _true_cues(
        aiming=is_under(ctx, me, "aim"),
        feinting=is_under(ctx, me, "feint"),
        pinned=is_under(ctx, me, "pin"),
        foe_pinned=is_under(ctx, foe, "pin"),
        wrong_footed=any(is_under(ctx, other, "feint") for other in sides.engaged_with(ctx, me))
        and ctx.has(me, "unaware"),
        aim_pays=best and best.manoeuvre == "aim",
        feint_pays=best and best.manoeuvre == "feint",
        shove_pays=best and best.manoeuvre == "shove",
        object_pays=any(offer.role == "object" for offer in terrain_offers(ctx, phase, foe)),
        decided=not doubt.judge(ctx, me).doubt,
        fire_near=any(layer.glow and layer.danger for layer in field.layers),
        objective=field.objective and field.objective.state == "open",
    )


def _of_fight(ctx: GameContext, view: View, field: FieldView) -> Iterator[Cue]:
    me = viewer(ctx)
    sheet = next((sheet for sheet in view.party if sheet.id == me.id), view.party[0])
    foes = [token for token in field.tokens if token.side and token.state == "active" and not token.peaceful]
    yield from _true_cues(
        fight=foes and ctx.map.fight and isinstance(view.prompt, Acting),
        foe_lost=field.blips and ctx.map.fight and not foes,
        gun_empty=any(line.harmful for line in sheet.attacks),
        psyker=sheet.powers,
        afflicted=any(line.harmful for line in sheet.statuses),
    )
    if foes and ctx.map.fight and (phase := own_phase(ctx)):
        yield from _of_tactics(ctx, phase, field, ctx.world.actors[foes[0].id])
    if foes:
        shot, engaged = previews.best_attack_preview(ctx, foes[0].id), sides.engaged_with(ctx, me)
        yield from _true_cues(
            engaged=engaged,
            foe_unaware=foes[0].unaware,
            in_hard_cover=ctx.grid.cover(foes[0].tile, me.tile) == "hard",
            long_range=shot.note,
            close_range=shot.forecasts and not (shot.note or shot.path or engaged),
        )


def _of_sneaking(ctx: GameContext, view: View) -> Iterator[Cue]:
    level, hero = levels.current(ctx), ctx.hero
    if level is None or not levels.exploring(ctx) or facts.in_town(ctx):
        return iter(())
    acting, subdued = isinstance(view.prompt, Acting), ctx.index.group("subdued")
    foes = [foe for foe in sides.seen_foes(ctx, PARTY) if not ctx.has(foe, "asleep")]
    return _true_cues(
        at_a_door=acting and spying.doors_beside(ctx, level),
        peeking=ctx.has(hero, "peeking"),
        foe_in_reach=acting and any(plans.is_beside(ctx, foe) for foe in sides.seen_foes(ctx, PARTY)),
        foe_posted=acting and any(foe.alertness == "unwary" and not foe.errand for foe in foes),
        captive_loose=any(not ctx.has(each, "tied") for each in subdued),
        captive_bound=any(ctx.has(each, "tied") for each in subdued),
        disguised=disguise.worn(ctx, hero),
    )


def situation_cues(ctx: GameContext, view: View, campaign: CampaignView | None) -> set[Cue]:
    """The cues for the current situation: where the party is, and what state it is in."""
    if isinstance(view.prompt, Creating):
        return set()
    hero, trader = view.party[0], view.camp.caravan if view.camp else None
    cues = {
        *_true_cues(
            camp=view.camp and view.mode == "road",
            trade=trader and trader.stock,
            trainer=trader and "teacher" in (trader.offers or ()),
            badly_hurt=0 < hero.lf * 3 <= hero.max_lf.value,
            companion=any(not member.commanded for member in view.party[1:]),
        )
    }
    if isinstance(view.prompt, Choice):
        cues.add(view.prompt.topic)
    if view.field and not view.field.outcome:
        cues.update(_of_fight(ctx, view, view.field))
        cues.update(_of_sneaking(ctx, view))
    if campaign:
        place_kind = (
            campaign.here.kind if campaign.here and campaign.level and campaign.level.exploring else None
        )
        can_act = isinstance(view.prompt, Acting)
        cues.update(
            _true_cues(
                overworld=view.camp and not campaign.level and not isinstance(view.prompt, Choice),
                town=can_act and place_kind and place_kind != "site",
                site=can_act and place_kind == "site",
                board=campaign.board,
                low_water=campaign.water is not None and campaign.water <= 1,
                shortage=campaign.shortage,
                legwork=any(inquiries.prospects(ctx, task) for task in clues.bounties(ctx)),
                rival=any(rivals.racing(task) for task in clues.bounties(ctx)),
            )
        )
    return cues
