"""Fitting and stripping parts. Each is an `Equip` command, with a roll at the bench that is at hand."""

from dataclasses import dataclass
from math import fsum

from game.base.errors import Refusal
from game.base.words import mid_sentence
from game.content.schema.workbench import Bench
from game.protocol.commands import Equip
from game.protocol.events import Noted
from game.rules import clock, d20
from game.rules.campaign import rooms
from game.rules.checks import Contest, best_party_roll
from game.rules.context import GameContext
from game.rules.effects.modifiers import max_lf
from game.rules.items import figures, gear, market
from game.state.characters.actor import Actor, ItemInstance


@dataclass(frozen=True, slots=True)
class Job:
    part: ItemInstance
    host: ItemInstance
    strips: bool


def job_for(ctx: GameContext, actor: Actor, command: Equip) -> Job | None:
    """The work that a command asks for, or None if it is not about a part."""
    item = actor.item(command.item)
    if item is None or ctx.content.item[item.kind].part is None:
        return None
    strips = command.place != "fitted"
    host = actor.item(item.host if strips else command.host)
    return Job(item, host, strips) if host else None


def bench_here(ctx: GameContext) -> Bench | None:
    room = rooms.at(ctx, ctx.hero.tile) if ctx.world.campaign else None
    for bench in ctx.content.road.benches.values():
        at_trader = any(market.offers_service(ctx, service) for service in bench.services)
        if at_trader or (room and room.purpose in bench.rooms) or not (bench.services or bench.rooms):
            return bench
    return None


def contest(ctx: GameContext, bench: Bench, job: Job) -> Contest | None:
    """The roll for a job, or None if nobody can make it."""
    best, kind = best_party_roll(ctx, bench.roll), ctx.content.item[job.part.kind]
    if best is None or kind.part is None or not kind.part.difficulty:
        return best
    return Contest(best.check.plus(kind.name, -kind.part.difficulty, f"item.{job.part.kind}"))


def _breaks(bench: Bench, successes: int) -> bool:
    return bench.breaks_at is not None and -successes >= bench.breaks_at


def break_chance(ctx: GameContext, bench: Bench, roll: Contest) -> float:
    spread = d20.spread(d20.d20(ctx), roll.check.bonus)
    return fsum(chance for successes, chance in spread.items() if _breaks(bench, successes))


def fee(ctx: GameContext, bench: Bench, job: Job) -> int | None:
    """What the bench's keeper asks to finish a failed job. None if there is no keeper, or no money."""
    if bench.fee_percent is None:
        return None
    asked = figures.of(ctx.content, job.part).cost * bench.fee_percent // 100
    return asked if asked <= ctx.hero.credits else None


def check(ctx: GameContext, job: Job) -> tuple[Bench, Contest]:
    bench = bench_here(ctx)
    roll = contest(ctx, bench, job) if bench else None
    if bench is None or roll is None:
        raise Refusal("That takes a workbench, and someone who can use it.")
    return bench, roll


def needs_bench(ctx: GameContext, job: Job) -> bool:
    return ctx.content.item[job.part.kind].needs_bench


def finish(ctx: GameContext, actor: Actor, job: Job) -> None:
    if job.strips:
        gear.put(ctx, actor, job.part, "pack")
    else:
        gear.put_on(ctx, actor, job.part, job.host)
    actor.lf = min(actor.lf, max_lf(ctx, actor))


def work(ctx: GameContext, actor: Actor, job: Job) -> None:
    """Rolls for a job, and does it, has it done, breaks the part, or only loses the time."""
    bench, roll = check(ctx, job)
    page = f"item.{job.part.kind}"
    part, host = (mid_sentence(ctx.content.item[item.kind].name) for item in (job.part, job.host))
    successes = roll.resolve(ctx, f"{'Stripping' if job.strips else 'Fitting'} the {part}", page)
    done = f"You strip the {part} from the {host}" if job.strips else f"You fit the {part} to the {host}"
    if successes > 0:
        finish(ctx, actor, job)
        ctx.tell(Noted(f"{done}.", page))
    elif _breaks(bench, successes):
        gear.remove_with_fittings(actor, job.part)
        actor.lf = min(actor.lf, max_lf(ctx, actor))
        ctx.tell(Noted(f"The work ruins the {part}.", page, loss=True))
    elif (paid := fee(ctx, bench, job)) is not None:
        ctx.hero.credits -= paid
        finish(ctx, actor, job)
        ctx.tell(Noted(f"{done}, with help that costs {paid}C.", page))
    else:
        ctx.tell(Noted("The time is lost, but you can try again.", page, loss=True))
    clock.pass_time(ctx, bench.minutes)
