"""How a bot values weapons, which of them a seed's shops sell, and what `simulate` says of their variety."""

from dataclasses import replace

import pytest

from game import Game, commands
from game.bots import policies
from game.bots.party import gear_scores, upkeep, weapon_scores
from game.bots.results import runs
from game.bots.results.summary import summarise
from game.bots.results.tally import Tally
from game.bots.situation import Situation
from game.content.schema.items import Kit
from game.flow.campaign import shops
from game.rules.companions import hiring
from game.rules.items import finds, gear
from game.state.words import ContentText


def begin(content, template="hydran", seed=1):
    game = Game.new(seed, campaign=True, content=content)
    for command in (commands.PickCharacter(template), commands.AutoSpend(), commands.Begin()):
        game.submit(command)
    return game


def outlook(content, *kit, felled=None):
    game = begin(content)
    ctx = game._ctx
    for each in kit:
        gear.issue(ctx, ctx.hero, Kit.model_validate(each) if isinstance(each, dict) else Kit(item=each))
    ctx.world.journey.felled = [(ContentText("creature", name), n) for name, n in (felled or {}).items()]
    return Situation(game, policies.POLICIES["careful"])


def best_gun(situation):
    return gear_scores.best(situation, situation.hero, "gun").page


def test_the_foes_met_decide_which_gun_is_best(content):
    assert best_gun(outlook(content, "ringer", felled={"skavenger_raider": 40})) == "item.assault_rifle"
    assert best_gun(outlook(content, "ringer", felled={"promethean_juggernaut": 40})) == "item.ringer"


def test_a_second_gun_is_kept_only_for_what_the_first_cannot_do(content):
    met = {"skavenger_raider": 40, "promethean_juggernaut": 1}
    situation = outlook(content, "ringer", "autopistol", felled=met)
    assert gear_scores.second_gun(situation, situation.hero).page == "item.ringer"
    spare = [item.page for item in upkeep.items_to_sell(situation, situation.hero)]
    assert "item.autopistol" in spare
    assert "item.ringer" not in spare


def test_parts_and_skill_count(content):
    situation = outlook(content)
    far = (weapon_scores.Target(3, 10, False, 100, 1),)

    def score(name, *parts):
        return weapon_scores.score(situation, situation.hero, name, list(parts), far)

    assert score("assault_rifle", "guncam") > score("assault_rifle") > score("shotgun") == 0
    assert score("heavy_machine_gun") < score("dune_rifle"), "a Hydran has no Heavy Weapon"


def test_each_seed_sells_its_own_weapons(content):
    contexts = [begin(content, seed=seed)._ctx for seed in (1, 2)]
    first, second = map(finds.unsold_weapons, contexts)
    assert first != second
    ctx = contexts[0]
    towns = [place for place in ctx.world.campaign.atlas.places.values() if place.origin in content.town]
    counter = content.feature["armorer"].counter
    assert towns
    for town in towns:
        sold = {item.kind for item in shops.stall_of(ctx, town, "armorer").counter.stock}
        assert not (sold - set(counter.staples)) & first
        assert any(gear_scores.is_gun(content.item[name]) for name in sold)


def test_companions_bring_their_own_weapons(content):
    ctx = begin(content)._ctx
    for name, entry in content.companion.items():
        if entry.weapons:
            actor = hiring.meet(ctx, name)
            held = [item.kind for item in actor.items if content.item[item.kind].slot == "hand"]
            assert held == [kit.item for kit in entry.weapons]
            assert all(actor.reloads.get(gun) for gun in held if content.item[gun].attack.fire)


def test_the_summary_measures_variety(content):
    run = runs.play(begin(content), "careful", stop_after=0)
    assert run.main_weapon == "assault_rifle"
    played = [
        replace(run, seed="1", outcome="won", damage={"item.axe": 30}, found=["a", "b"]),
        replace(
            run, seed="1", outcome="dead", damage={"item.club": 10}, found=["a", "b"], main_weapon="club"
        ),
        replace(run, seed="2", outcome="won", damage={}, found=["b", "c", "d", "e"], main_weapon="axe"),
    ]
    summary = summarise(content, played, [Tally()] * 3)
    assert summary.damage_shares == {"item.axe": 0.75, "item.club": 0.25}
    assert summary.main_weapons == {"assault_rifle": 0.5, "axe": 0.5}
    assert summary.shared_finds == pytest.approx((1 / 2 + 1 / 4) / 2)
