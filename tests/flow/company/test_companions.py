"""Named companions: the bar's choice, their lines, their knacks, their wants, and what hiring costs."""

from copy import deepcopy

import pytest

from game.base.errors import Refusal
from game.content.loading import load_content
from game.content.schema.campaign.verb_trees import walk
from game.flow import runner
from game.flow.campaign import enter_leave, narrator, succession
from game.protocol import commands as do
from game.protocol.prompts import Choice
from game.rules import clock
from game.rules.campaign import facts, wages
from game.rules.campaign.story import quests, scenes
from game.rules.characters import create
from game.rules.companions import hiring, limits, roster
from game.rules.items import weapons
from game.rules.towns import townsfolk
from game.session.game import Game
from game.state.campaign.records import Checkpoint
from game.state.modes.journey import CharacterDraft
from game.view.combat.odds import previews
from tests.story import Story, with_scenes
from tests.town import Visit

NAMES = sorted(load_content().companion)


def on_the_road(content, *names):
    story = Story(content, "magda_stern", ())
    while story.asked:
        story.send(do.Choose(story.asked.options[0].id))
    enter_leave.close(story.ctx)
    story.ctx.hero.disadvantages, story.ctx.hero.credits = [], 5000
    for name in names:
        hiring.take_on(story.ctx, name)
    runner.run(story.ctx)
    return story


def play(story, event, cast=None):
    narrator.play(story.ctx, event, cast)
    runner.run(story.ctx)
    return {option.id: option for option in story.asked.options}


def at_the_bar(content):
    visit = Visit(content, hour=20)
    visit.ctx.hero.credits = 5000
    visit.use("bar")
    return visit


def test_there_are_twelve_and_each_is_built_by_the_book(content):
    assert len({entry.trick for entry in content.companion.values()}) == len(NAMES) >= 12
    story = on_the_road(content)
    for name, entry in content.companion.items():
        actor, template = hiring.meet(story.ctx, name), content.template[entry.template]
        most = template.points.value(lambda _: 0, lambda sides: sides)
        assert create.points_left(story.ctx, actor, CharacterDraft(name, False, points=most)) >= 0, name
        fixed = {skill for group in template.skills for skill in group}
        chosen = (set(entry.skills) - fixed) | set(entry.disadvantages)
        assert fixed <= set(entry.skills) and len(chosen) == len(template.choices), name
        assert all(len({entry.skills[skill] for skill in group}) == 1 for group in template.skills), name
        assert set(entry.skills.values()) <= {1, 2, 3}, name


def test_three_sit_in_the_bar_and_the_one_who_is_picked_joins(content):
    visit = Visit(content, hour=20)
    room = townsfolk.room_of(visit.level, visit.fixture("bar"))
    seated = [actor for actor in visit.ctx.world.actors.values() if roster.id_of(visit.ctx, actor)]
    assert len(seated) == 3 and all(actor.tile in room.tiles and actor.peaceful for actor in seated)
    visit.ctx.hero.credits = 5000
    visit.use("bar")
    name = roster.id_of(visit.ctx, seated[2])
    visit.send(do.Hire(name))
    assert visit.ctx.party[1] is seated[2] and name in visit.campaign.people
    assert [actor for actor, _ in hiring.for_hire(visit.ctx)] == seated[:2]
    for wrong in (name, "nobody"):
        with pytest.raises(Refusal, match="not for hire here"):
            visit.send(do.Hire(wrong))
    visit.send(do.Leave())
    assert visit.ctx.party[1].side == 0 and visit.ctx.map.fight is None


def test_towns_are_dealt_different_people(content):
    story, seen = on_the_road(content), set()
    for place in story.campaign.atlas.places.values():
        if place.kind == "city":
            story.campaign.cell = place.cell
            seen.add(frozenset(hiring.dealt(story.ctx)))
    assert len(seen) >= 4


def test_hiring_and_paying_off_never_gains_money_or_goods(content):
    visit = at_the_bar(content)
    ctx, purse = visit.ctx, 5000
    for _ in range(2):
        visit.send(do.Hire())
        companion = ctx.party[1]
        assert companion.credits == 0 and ctx.hero.credits < purse
        for item in companion.items:
            for command in (do.Sell(item.id, companion.id), do.Take(item.id, ctx.hero.id)):
                with pytest.raises(Refusal):
                    visit.send(command)
        purse = ctx.hero.credits
        visit.send(do.Dismiss(companion.id))
        assert (ctx.hero.credits, ctx.world.journey.spoils, len(ctx.party)) == (purse, [], 1)
    assert hiring.for_hire(ctx)[0][0] is companion


def test_the_dead_leave_nothing_and_are_not_dealt_again(content):
    visit = at_the_bar(content)
    visit.send(do.Hire())
    ctx, purse = visit.ctx, visit.ctx.hero.credits
    name = roster.id_of(ctx, ctx.party[1])
    ctx.party[1].lf, ctx.party[1].gone = 0, "dead"
    runner.run(ctx)
    runner.run(ctx)
    assert (ctx.hero.credits, ctx.world.journey.spoils) == (purse, [])
    assert name not in hiring.dealt(ctx) and name not in visit.campaign.people
    assert hiring.quest_of(ctx, name).result == "dropped"


def test_a_checkpoint_does_not_double_someone_who_was_paid_off(content):
    story = on_the_road(content, "tansy")
    ctx = story.ctx
    story.campaign.checkpoint = Checkpoint(facts.here(ctx).id, deepcopy(ctx.party))
    hiring.let_go(ctx, ctx.party[1])
    runner.run(ctx)
    succession.restore_checkpoint(ctx)
    runner.run(ctx)
    assert ctx.party[1].id not in story.campaign.offstage and hiring.find(ctx, "tansy") is ctx.party[1]


def test_no_story_pays_back_the_fee(content):
    cheapest = content.campaign.hire_cost.value(lambda _: 1, lambda _: 1)
    for name, entry in content.companion.items():
        told = [stage.event for stage in content.quest[entry.quest].stages.values()]
        best = [
            max(
                sum(verb.amount.value(int) for verb in walk(pick.success.do) if verb.verb == "credits")
                for pick in content.event[event].choices
            )
            for event in told
        ]
        assert sum(best) < cheapest, name


@pytest.mark.parametrize("name", NAMES)
def test_a_want_can_be_met_and_ends_the_wages(content, name):
    story, entry = on_the_road(content, name), content.companion[name]
    ctx, task = story.ctx, hiring.quest_of(story.ctx, name)
    clock.pass_time(ctx, 24 * 60)
    runner.run(ctx)
    assert story.campaign.cast.event == entry.confides and story.campaign.cast.shown == ctx.party[1].id
    story.say(story.asked.options[0].id)
    assert wages.wage_of(ctx, ctx.party[1]) > 0
    story.followed = (entry.quest,)
    ends = [story.option(pick.id) for pick in content.event[quests.stage_of(ctx, task).event].choices]
    assert not any("offends" in end.stakes for end in ends)
    assert ends[0].consequences[-1].text == f"{entry.name} asks no more wages"
    story.say(ends[0].id)
    assert task.result == "done" and wages.wage_of(ctx, ctx.party[1]) == 0


def test_a_story_is_told_on_an_early_arrival_and_not_again_after_a_rehiring(content):
    story = on_the_road(content, "vesper")
    ctx, story.followed = story.ctx, ("vesper_want",)
    story.say("checkup")
    assert story.campaign.cast.event == "vesper_wish"
    narrator.close(ctx, ctx.world.stack[-1])
    hiring.let_go(ctx, ctx.party[1])
    runner.run(ctx)
    hiring.take_on(ctx, "vesper")
    assert hiring.quest_of(ctx, "vesper").stage == "go"


def test_every_line_and_knack_comes_up_in_the_story(content):
    ctx = on_the_road(content).ctx
    picks = [(event, pick) for event in content.event.values() for pick in event.choices]
    staked = [(event, pick, scenes.stakes(ctx, pick)) for event, pick in picks]
    for name, entry in content.companion.items():
        assert sum(limits.crosses(entry.line, p, stakes, e.faction) for e, p, stakes in staked) >= 8, name
        assert sum(bool(p.roll and p.roll.skill in entry.knack.skills) for _, p in picks) >= 8, name


def trial(content, skill):
    roll = {"roll": {"skill": skill}, "success": {"do": [{"verb": "xp", "amount": 1}]}, "failure": {}}
    return with_scenes(content, trial={"choices": [{"id": "try", "label": "Try", **roll}, {"label": "No"}]})


def test_a_line_is_shown_then_objected_to_then_ends_it(content):
    story = on_the_road(trial(content, "fast_talk"), "gorrum")
    for warning in ("Gorrum objects", "Gorrum will be done with you"):
        assert len(story.ctx.party) == 2
        options = play(story, "trial")
        assert options["try"].consequences[0].text.startswith(warning) and not options["0"].consequences
        assert content.companion["gorrum"].line.objects in story.asked.text
        story.send(do.Choose("try"))
    assert len(story.ctx.party) == 1 and story.campaign.cast.event == "gorrum_parting"
    assert "gorrum" not in hiring.dealt(story.ctx)


def test_one_who_turns_is_fought_as_herself(content):
    story = on_the_road(content, "ishi")
    ishi = story.ctx.party[1]
    limits.cross(story.ctx, ["ishi", "ishi"])
    runner.run(story.ctx)
    story.say("draw")
    assert story.ctx.world.actors[ishi.id] is ishi and ishi.side != 0 and story.ctx.map.fight
    assert all(item.belongs_to == ishi.id for item in ishi.items)


def test_an_attack_that_would_cross_a_line_says_so_and_counts_once(content):
    visit = Visit(content)
    ctx = visit.ctx
    enter_leave.close(ctx)
    hiring.take_on(ctx, "moth")
    runner.run(ctx)
    victim = townsfolk.guards(ctx)[0]
    visit.go_up_to(victim)
    visit.send(do.EndPhase())
    visit.go_up_to(victim)
    attack = do.Attack((victim.id,), weapons.ready(ctx, ctx.hero)[0].key)
    assert previews.preview(ctx, attack).objection.startswith("Moth objects")
    visit.send(attack)
    assert limits.times_crossed(ctx, "moth") == 1
    assert limits.against_attack(ctx, townsfolk.everyone(ctx)) == []


def test_a_knack_passes_a_roll_and_must_then_be_waited_for(content):
    story = on_the_road(trial(content, "mek"), "tansy")
    assert play(story, "trial")["try:tansy"].chance is None
    xp = story.ctx.hero.xp
    story.send(do.Choose("try:tansy"))
    assert story.ctx.hero.xp == xp + 1
    assert "try:tansy" not in play(story, "trial")


def test_going_alone_is_earned_pays_and_ends_with_a_hire(content):
    story = on_the_road(content)
    ctx, rules = story.ctx, content.campaign.alone
    earned = []
    for _ in range(rules.days + 1):
        before = ctx.hero.xp
        quests.award(ctx, 5)
        earned.append(ctx.hero.xp - before)
        clock.pass_time(ctx, 24 * 60)
    assert earned == [5, 5, 9] and ctx.hero.status(rules.status)
    hiring.take_on(ctx, "nine")
    assert not ctx.hero.status(rules.status)


def test_a_mod_with_its_own_story_keeps_its_nameless_hires():
    mod = load_content(["low_water"])
    assert not mod.companion and not mod.past and roster.nameless_templates(mod) == mod.road.companions


def test_a_game_with_a_past_and_people_in_the_bar_is_saved_whole(content, tmp_path):
    game = Game.new(7, content=content, campaign=True)
    for command in (do.PickCharacter("skavenger"), do.Begin()):
        game.submit(command)
    while isinstance(game.prompt, Choice):
        game.submit(do.Choose(game.prompt.options[-1].id))
    if game._ctx.world.map is None:
        game.submit(do.Enter())
    game.save(tmp_path / "bar.wwsave")
    loaded = Game.load(tmp_path / "bar.wwsave", content=content)
    seated = [
        [hiring.find(each._ctx, name).name for name in hiring.dealt(each._ctx)] for each in (game, loaded)
    ]
    assert len(seated[0]) == 3 and seated[0] == seated[1]
    assert loaded.view().party[0].story == game.view().party[0].story != ()
