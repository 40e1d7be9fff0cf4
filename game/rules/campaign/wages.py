"""What companions cost to keep."""

from game.protocol.events import Noted
from game.rules.campaign import facts
from game.rules.table import Table


def wage(table: Table) -> int:
    """For one companion and one day."""
    return facts.figures_of(table).wage.given(act=facts.saga_of(table).act)


def _payroll(table: Table) -> int:
    return wage(table) * sum(not companion.gone for companion in table.party[1:])


def _settle(table: Table) -> None:
    """From the purse, and then by a draft on the bank."""
    saga, hero = facts.saga_of(table), table.hero
    cash = min(saga.arrears, hero.credits)
    draft = min(saga.arrears - cash, saga.bank)
    hero.credits, saga.bank, saga.arrears = (
        hero.credits - cash,
        saga.bank - draft,
        saga.arrears - cash - draft,
    )
    if cash + draft:
        table.tell(Noted(f"You pay {cash + draft}C in wages."))


def pay_day(table: Table) -> None:
    saga, due = facts.saga_of(table), _payroll(table)
    saga.arrears = saga.arrears + due if due else 0
    _settle(table)
    if saga.arrears:
        ending = " Someone will stay behind in the next town." if _mutinous(table) else ""
        table.tell(Noted(f"You owe {saga.arrears}C in wages.{ending}", warning=True))


def _mutinous(table: Table) -> bool:
    return 0 < _payroll(table) * facts.figures_of(table).unpaid_days <= facts.saga_of(table).arrears


def reckon(table: Table) -> None:
    """On leaving a town, where the money could have been raised. The last to join is the first to quit."""
    saga, world = facts.saga_of(table), table.world
    if not saga.arrears:
        return
    _settle(table)
    if _mutinous(table):
        saga.arrears -= saga.arrears // (len(world.party) - 1)
        quitter = world.actors.pop(world.party.pop())
        table.tell(
            Noted(f"{quitter.name} has had enough of working for nothing, and stays here.", warning=True)
        )
