"""No field of any command accepts a value that is out of range, or wraps it round."""

from pathlib import Path
from typing import get_args

import pytest
from msgspec import structs

from game import Game, Refusal
from game import commands as do
from tests.rules.substances.ground import pave
from tests.scene import Scene, person
from tests.session.script import on_the_road

SAVES = Path(__file__).parents[1] / "frozen" / "format-1"
NUMBERS = (-1, -(10**20), 10**20, 2**32, 2**63 - 1)
# A level may well be -1, and a name is any text.
FINE = {(do.SetLevel, "level", -1), (do.Describe, "name", "no such thing"), (do.Describe, "name", "-1")}


def wild_values(kind):
    """Wrong values of the right type."""
    inner = get_args(kind)
    if kind is int:
        return NUMBERS
    if kind is str:
        return ("", "-1", "no such thing")
    if inner == (int, int):
        return [tile for number in NUMBERS for tile in ((number, 1), (1, number))]
    if inner == (int, ...):
        return [(), *((number,) for number in NUMBERS)]
    return [value for each in inner for value in wild_values(each)]


def accepted(game, sample):
    """The first wild variant of a legal command that the game takes."""
    before = game.state_hash
    for field in structs.fields(sample):
        for value in wild_values(field.type):
            if (type(sample), field.name, value) in FINE:
                continue
            command = structs.replace(sample, **{field.name: value})
            try:
                game.submit(command)
            except Refusal:
                assert game.state_hash == before
            else:
                return command
    return None


def situations(content):
    """Games, each with commands that are allowed in it though `legal` does not list them."""
    creating = Game.new(1, content=content)
    creating.submit(do.PickCharacter("psycher"))
    yield creating, [do.Describe("Nim")]
    yield on_the_road(content), []
    for name in ("contact", "crashed", "town", "site", "journey"):
        yield Game.load(SAVES / f"{name}.wwsave", content=content), []
    outside = Game.load(SAVES / "site.wwsave", content=content)
    outside.submit(do.Leave())
    yield outside, []
    for name in ("fight", "cloud"):
        game = Game.load(SAVES / f"{name}.wwsave", content=content)
        yield game, [do.Move((5, 5)), do.Overwatch((5, 5))]
    s = Scene(content, "........ .a.....B ........", a=person(st=5, kit=["autopistol"]), B=person())
    pave(s, "fuel_drum", [(2, 1)])
    s.begin(s.a)
    game, uses = Game(s.ctx), [do.Work((2, 1)), do.Hurl((2, 1), (6, 1))]
    assert not any(game.preview(command).reason for command in uses)
    yield game, uses


def test_every_field_of_every_command_refuses_what_is_out_of_range(content):
    tried = set()
    for game, more in situations(content):
        # What is not on offer in any of these games is still tried, with numbers that are in use.
        hero = game.view().party[0]
        item = hero.items[0].id
        more += [do.Reload(item), do.Take(item), do.Repair(), do.Buy(item), do.Sell(item), do.BuyReload("x")]
        more += [do.Pursue(1), do.Accept(1), do.Abandon(1), do.Track(1), do.CallFavour("x")]
        more += [do.Go((1, 1)), do.Enter(), do.Improve("skill", "tracking"), do.TakeReload("x", hero.id)]
        more += [do.Hire("x"), do.Dismiss(hero.id), do.Handle((1, 1)), do.Approach(hero.id), do.Sneak("x")]
        more += [do.Investigate(1, "x"), do.LieInWait(1, "lair")]
        shapes = {(type(each), getattr(each, "action", "")): each for each in (*more, *game.legal())}
        for sample in shapes.values():
            assert accepted(game, sample) is None
            tried.add(type(sample))
    assert {kind for kind in get_args(do.Command) if structs.fields(kind)} <= tried


@pytest.mark.parametrize("way", [-1, 2, 10**20])
def test_a_place_has_two_ways_in_and_no_more(content, way):
    game = Game.load(SAVES / "site.wwsave", content=content)
    game.submit(do.Leave())
    assert do.Enter(1) in game.legal()
    with pytest.raises(Refusal, match="no such way in"):
        game.submit(do.Enter(way))
    assert game.preview(do.Enter(way)).reason
