"""What the counters of towns can stock."""


def counters(content):
    return [feature.counter for feature in content.feature.values() if feature.counter]


def test_some_town_sells_everything_that_has_a_tier(content):
    def sold(name, item):
        return any(
            name in counter.staples or item.slot in counter.slots or set(item.tags) & set(counter.tags)
            for counter in counters(content)
        )

    unsold = [name for name, item in content.item.items() if item.tier and not sold(name, item)]
    # These are rubbish that is only ever found.
    assert unsold == ["stone", "spent_cell"]


def test_every_tag_that_a_counter_stocks_is_on_some_item(content):
    tags = {tag for item in content.item.values() for tag in item.tags}
    assert {tag for counter in counters(content) for tag in counter.tags} <= tags
