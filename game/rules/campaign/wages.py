"""What companions cost to keep."""

from game.protocol.events import Noted
from game.rules.campaign import facts
from game.rules.campaign.story import persons
from game.rules.companions import alone, roster
from game.rules.context import GameContext
from game.state.characters.actor import Actor


def wage(ctx: GameContext) -> int:
    """The daily wage of one companion."""
    return facts.campaign_rules(ctx).wage.given(act=facts.campaign_state(ctx).act)


def wage_of(ctx: GameContext, companion: Actor) -> int:
    return 0 if roster.works_for_nothing(ctx, companion) else wage(ctx)


def _paid(ctx: GameContext) -> list[Actor]:
    return [companion for companion in ctx.party[1:] if not companion.gone and wage_of(ctx, companion)]


def _payroll(ctx: GameContext) -> int:
    return wage(ctx) * len(_paid(ctx))


def _pay_arrears(ctx: GameContext) -> None:
    """Pays what is owed from the hero's credits, and then from the bank."""
    campaign, hero = facts.campaign_state(ctx), ctx.hero
    cash = min(campaign.arrears, hero.credits)
    draft = min(campaign.arrears - cash, campaign.bank)
    hero.credits, campaign.bank, campaign.arrears = (
        hero.credits - cash,
        campaign.bank - draft,
        campaign.arrears - cash - draft,
    )
    if cash + draft:
        ctx.tell(Noted(f"You pay {cash + draft}C in wages."))


def pay_day(ctx: GameContext) -> None:
    campaign, due = facts.campaign_state(ctx), _payroll(ctx)
    alone.count_day(ctx)
    campaign.arrears = campaign.arrears + due if due else 0
    _pay_arrears(ctx)
    if campaign.arrears:
        ending = " Someone will stay behind in the next town." if _mutinous(ctx) else ""
        ctx.tell(Noted(f"You owe {campaign.arrears}C in wages.{ending}", warning=True))


def _mutinous(ctx: GameContext) -> bool:
    return 0 < _payroll(ctx) * facts.campaign_rules(ctx).unpaid_days <= facts.campaign_state(ctx).arrears


def settle_on_leaving(ctx: GameContext) -> None:
    """Pays arrears on leaving a town. If too much is still owed, the newest who is paid quits.

    This waits for a town because the player could have raised the money there.
    """
    campaign = facts.campaign_state(ctx)
    if not campaign.arrears:
        return
    _pay_arrears(ctx)
    if _mutinous(ctx):
        campaign.arrears -= campaign.arrears // len(_paid(ctx))
        quitter = _paid(ctx)[-1]
        persons.leave_party(ctx, quitter)
        ctx.tell(
            Noted(f"{quitter.name} has had enough of working for nothing, and stays here.", warning=True)
        )
