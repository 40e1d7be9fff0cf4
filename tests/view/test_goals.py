"""Which quest leads, and so is followed when a saved game is opened."""

from game.rules.campaign import quests
from game.view.chronicle import campaign_view
from tests.flow.test_campaign import calm, job, start

__all__ = ["calm"]


def test_the_contract_taken_last_leads_until_it_is_over(calm):
    table = start(calm)
    first, second = job(table), job(table)
    assert campaign_view(table).quests[0].id == second.id
    quests.finish(table, second, "dropped")
    assert campaign_view(table).quests[0].id == first.id
