"""What each effect verb, such as `damage`, would do if a scene ran it."""

from typing import assert_never

from msgspec.structs import replace as changed

from game.content.schema import verbs
from game.content.schema.campaign.verb_trees import branches
from game.protocol.prompts import Consequence
from game.protocol.rolls import total
from game.rules.campaign import facts
from game.rules.campaign.story.forecast.dry_run import DryRun
from game.rules.campaign.story.forecast.sums import Found, change_in, one_of, uncertain
from game.rules.characters import wounds
from game.rules.characters.stats import armor_terms
from game.rules.checks import contest
from game.rules.effects import statuses
from game.rules.effects.modifiers import Scope, max_lf
from game.rules.items import wear
from game.rules.machines import operating


def of_verb(run: DryRun, verb: verbs.EffectVerb, scope: Scope) -> Found:
    ctx, actor = run.ctx, scope.actor
    match verb:
        case verbs.Hurt():
            return _hurt(run, verb, scope)
        case verbs.Heal():
            wounded = max_lf(ctx, actor) - actor.lf
            least, most = run.count(verb.amount, scope)
            return change_in("healing", min(least, wounded), min(most, wounded))
        case verbs.Apply():
            status = ctx.content.status[verb.status]
            if status.stacks and run.range_of(verb.level, scope)[1] <= 0:
                return change_in("status", -1, -1, verb.status) if actor.status(verb.status) else []
            if statuses.resists(ctx, actor, verb.status):
                return []
            run.unsettled |= {*status.tags, *status.grants}
            return change_in("status", 1, 1, verb.status)
        case verbs.Remove():
            borne = [(each.kind, ctx.content.status[each.kind]) for each in actor.statuses]
            gone = {kind: status for kind, status in borne if kind == verb.status or verb.tag in status.tags}
            run.unsettled.update(word for status in gone.values() for word in (*status.tags, *status.grants))
            return [Consequence("status", kind, -1, -1) for kind in gone]
        case verbs.CheckVerb():
            margins, best = run.margins, max(contest(scope, verb.roll).margins(ctx), default=1)
            run.margins = range(1, best + 1)
            run.unsettled.add("successes")
            passed = run.script(verb.success, scope)
            run.margins = range(1)
            failed = run.script(verb.failure, scope)
            run.margins = margins
            return one_of([passed, failed])
        case verbs.Lookup():
            return one_of([run.script(row, scope) for row in branches(verb)])
        case verbs.Blast() if ctx.world.map:
            return _blast(run, verb, scope)
        case verbs.Wear() if pieces := wear.pieces(verb, scope, actor):
            least, most = run.range_of(verb.amount, scope)
            mendable = sum(piece.wear for piece in pieces)
            return change_in("wear", max(least, -mendable), max(most, -mendable), verb.gear)
        case verbs.Spend():
            carried = sum(item.count for item in actor.items if item.kind == verb.item)
            if verb.item not in run.unsettled and carried <= run.spent.count(verb.item):
                return []
            run.spent.append(verb.item)
            return change_in("item", -1, -1, verb.item)
        case verbs.Pursue():
            return change_in("pursuer", 1, 1, verb.creature)
        case verbs.CallCaravan():
            return change_in("caravan", 1, 1)
        case verbs.Operate():
            return operating.foresee(ctx, verb)
        case verbs.Noise() if ctx.world.map:
            # On a level, no noise carries further than the loudest.
            metres = min(verb.metres, ctx.rules.stealth.loudest) if facts.level_inside(ctx) else verb.metres
            return change_in("noise", metres, metres)
        case verbs.Spill() if ctx.world.map:
            return change_in("spill", 1, 1, verb.substance)
        case verbs.Reveal() if ctx.world.map:
            return change_in("people", 1, 1)
        case verbs.Energise():
            return operating.foresee(ctx, verbs.Operate(verb="operate", act="switch_on"))
        case verbs.Sustain():
            return change_in("air", verb.days, verb.days)
        case verbs.Note() | verbs.Wear() | verbs.Identify():
            return []
        case (
            verbs.Strike()
            | verbs.Shove()
            | verbs.Disarm()
            | verbs.Dismount()
            | verbs.Reveal()
            | verbs.Study()
            | verbs.Vanish()
            | verbs.CloudVerb()
            | verbs.Spill()
            | verbs.Blast()
            | verbs.Travel()
            | verbs.Swap()
            | verbs.ExtraPhase()
            | verbs.Alarm()
            | verbs.Unlock()
            | verbs.Shatter()
            | verbs.Noise()
            | verbs.Summon()
        ):
            # These act on a map, where what comes of them depends on who is standing near.
            return change_in("surprise", 1, 1) if ctx.world.map else []
        case _:
            assert_never(verb)


def _hurt(run: DryRun, verb: verbs.Hurt, scope: Scope) -> Found:
    ctx, victim = run.ctx, scope.actor
    if wounds.immune(ctx, victim, verb.tags):
        return []
    armor = total(armor_terms(ctx, victim, frozenset(verb.tags))) if verb.armor else 0
    least, most = (max(0, amount - armor) for amount in run.range_of(verb.amount, scope))
    run.unsettled |= {"lf", "max_lf", "wounds"}
    return change_in("lasting_harm" if verb.lasting else "harm", -most, 0 if verb.dodged else -least)


def _blast(run: DryRun, verb: verbs.Blast, scope: Scope) -> Found:
    """A blast spares the actor at its centre, and may or may not reach each companion."""
    found = run.script([each for each in verb.do if each.to == "self"], scope)
    for companion in run.ctx.party[1:] if verb.affects != "foes" else ():
        others = [each for each in verb.do if each.to != "self"]
        caught = run.script(others, Scope(run.ctx, companion, companion))
        found += [changed(each, whom=companion.name) for each in caught]
    return uncertain(found) + change_in("surprise", 1, 1)
