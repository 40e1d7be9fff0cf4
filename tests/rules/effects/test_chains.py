"""Content that sets itself off is cut short, and named."""

from dataclasses import replace

import pytest

from game.content.schema.traits import Status
from game.protocol.events import Noted
from game.rules.effects import statuses, verbs
from tests.scene import duel, every, person

AGAIN = {"verb": "apply", "status": "echo"}
BLOW = {"verb": "strike", "attack": {"damage": "1M", "add": 60}}


def nested(depth):
    return {"verb": "blast", "radius": 9, "do": [nested(depth - 1)] * 2} if depth else {"verb": "study"}


def echoing(content, **fields):
    echo = Status.model_validate({"name": "Echo", **fields})
    return replace(content, status={**content.status, "echo": echo})


@pytest.mark.parametrize(
    "trigger",
    [
        {"on": "gained", "do": [AGAIN, AGAIN]},
        {"on": "gained", "do": [nested(9)]},
        {"on": "wounded", "do": [{"verb": "heal", "amount": 999}, BLOW, BLOW]},
    ],
    ids=["status", "blast", "strike"],
)
def test_a_runaway_chain_ends_with_a_warning(content, monkeypatch, trigger):
    monkeypatch.setattr(verbs, "MAX_CHAIN", 60)
    s = duel(echoing(content, triggers=[trigger]), person(lf=999), person(lf=999))
    for actor in (s.a, s.B):
        statuses.apply(s.ctx, actor, "echo")
    events = s.attack(s.a, s.B, dice=[19, 2, ...])
    assert "cut off after 60 steps, at Echo (status.echo)" in every(events, Noted, warning=True)[0].text


def test_a_status_that_is_its_own_holder_is_given_once_to_each(content):
    s = duel(echoing(content, holder="echo"), person(), person())
    statuses.apply(s.ctx, s.a, "echo", by=s.B)
    assert (s.a.status("echo").source, s.B.status("echo").source) == (s.B.id, s.a.id)
