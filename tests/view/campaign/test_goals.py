"""Which quest leads, and so is followed when a saved game is opened."""

from game.rules.campaign.story import quests
from game.view.campaign.builders import campaign_view
from tests.flow.campaign.test_campaign import calm, job, start

__all__ = ["calm"]


def test_the_contract_taken_last_leads_until_it_is_over(calm):
    ctx = start(calm)
    first, second = job(ctx), job(ctx)
    assert campaign_view(ctx).quests[0].id == second.id
    quests.finish(ctx, second, "dropped")
    assert campaign_view(ctx).quests[0].id == first.id
