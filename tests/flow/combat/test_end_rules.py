"""A mod can replace what ends a fight, for every fight, for one encounter or for one scene."""

import pytest

from game import load_content
from game.content.loading import load
from game.flow import runner
from game.flow.campaign import narrator
from game.flow.modes import meetings
from game.flow.new_game import open_context
from game.protocol import commands as do
from game.protocol.events import FightEnded, RoundBegan
from game.protocol.prompts import Choice
from game.protocol.setup import Setup
from game.rules.characters import wounds
from game.rules.combat import end_rules
from game.state.campaign.records import SceneCast
from game.state.modes.journey import Meeting
from tests.premises import inside
from tests.scene import Scene, every, person, who

RULES = """
[end_rule.hold_out]
copy_from = "last_side_standing"
extend.cases = [{ outcome = "won", test = "rounds >= 3" }]

[end_rule.first_blood]
copy_from = "last_side_standing"
extend.cases = [{ outcome = "parleyed", test = "foes_down >= 1" }]

[end_rule.behead]
copy_from = "last_side_standing"
extend.cases = [{ outcome = "won", when = [{ is = "armed" }], foe = [{ has = "human", is = "unconscious" }] }]

[encounter.rat_foragers]
patch = true
end_rule = "hold_out"

[event.siege]
name = "Siege"
text = "Hold the door."
do = [{ verb = "fight", foes = [{ creature = "king_rat" }], end_rule = "hold_out", won = "relieved" }]

[event.relieved]
name = "Relieved"
text = "Help has come."
"""


def modded(folder, text):
    folder.joinpath("mod.toml").write_text('id = "endings"')
    folder.joinpath("rules.toml").write_text(text)
    return [str(folder)]


@pytest.fixture(scope="module")
def ruled(tmp_path_factory):
    return load_content(modded(tmp_path_factory.mktemp("endings", numbered=False), RULES))


def stand_until_it_ends(ctx):
    """The hero, who cannot be worn down, does nothing. Returns the rounds that began, and the outcome."""
    ctx.hero.printed_lf = ctx.hero.lf = 900
    runner.run(ctx)
    prompt = ctx.prompt
    for _ in range(40):
        if ended := every(ctx.events, FightEnded):
            return [event.number for event in every(ctx.events, RoundBegan)], ended[0].outcome
        runner.answer(ctx, do.Choose(prompt.options[0].id) if isinstance(prompt, Choice) else do.EndPhase())
        runner.run(ctx)
        prompt = ctx.prompt
    raise AssertionError("The fight did not end.")


def test_a_scene_can_end_its_fight_after_three_rounds(ruled):
    ctx = inside(ruled, "mine")
    ctx.map.round = 500  # rounds count from the start of the fight, however long the party has been there
    narrator.play(ctx, "siege", SceneCast())
    assert stand_until_it_ends(ctx) == ([1, 2, 3], "won")
    assert any(foe.conscious for foe in end_rules.foes(ctx))
    runner.answer(ctx, do.Choose("go_on"))
    runner.run(ctx)
    assert ctx.prompt.title == "Relieved"


def test_an_encounter_can_name_its_rule(ruled):
    ctx = open_context(Setup("1"), ruled)
    for command in (do.PickCharacter("lara"), do.Begin()):
        runner.answer(ctx, command)
        runner.run(ctx)
    groups = ruled.encounter["rat_foragers"].groups
    meetings.start_encounter(ctx, Meeting("ruins", "rat_foragers", (1,) * len(groups), "clear"))
    assert stand_until_it_ends(ctx)[1] == "won"
    assert ctx.fight.rounds_finished == 3 and all(foe.conscious for foe in end_rules.foes(ctx))


def test_the_ruleset_can_end_every_fight_when_one_foe_drops(tmp_path):
    text = f'{RULES}\n[ruleset]\npatch = true\ncombat.end_rule = "first_blood"\n'
    s = Scene(load_content(modded(tmp_path, text)), "a..BC", a=person(), B="king_rat", C="king_rat")
    assert end_rules.outcome(s.ctx) is None
    wounds.wound(s.ctx, s.B, 99, "")
    s.play()
    assert (s.fight.outcome, s.C.conscious) == ("parleyed", True)


@pytest.mark.parametrize(
    ("falls", "kit", "outcome"), [("B", ["greatsword"], None), ("C", [], None), ("C", ["greatsword"], "won")]
)
def test_a_case_can_ask_about_the_hero_and_about_one_foe(ruled, falls, kit, outcome):
    s = Scene(ruled, "a..BC", a=person(kit=kit), B="king_rat", C=who("skavenger_raider"))
    s.fight.end_rule = "behead"
    wounds.wound(s.ctx, getattr(s, falls), 99, "")
    assert end_rules.outcome(s.ctx) == outcome


def test_a_mistyped_figure_is_named(tmp_path):
    text = '[end_rule.short]\nname = "Short"\ncases = [{ outcome = "won", test = "round > 3" }]\n'
    assert any("cannot use 'round'" in problem.message for problem in load(modded(tmp_path, text)).problems)
