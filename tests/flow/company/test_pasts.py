"""A rolled hero's past and face, and the people in it."""

from game.flow import runner
from game.flow.campaign import enter_leave, narrator
from game.protocol import commands as do
from game.rules.campaign.story import persons, quests
from game.rules.companions import pasts
from game.session.game import Game
from game.state.characters.actor import PastLine
from tests.story import Story


def rolled(content, seed, template):
    game = Game.new(seed, content=content, campaign=True)
    game.submit(do.PickCharacter(template))
    return game


def test_every_template_gets_four_sentences_that_fit_and_differ_by_seed(content):
    for template in content.template:
        heroes = [rolled(content, seed, template)._ctx.hero for seed in range(3)]
        assert len({hero.past for hero in heroes}) == len({hero.face for hero in heroes}) == 3
        for hero in heroes:
            entries = [content.past[line.kind] for line in hero.past]
            assert len(entries) == 4 and template in entries[0].templates
            assert all(each.disadvantage in (None, *hero.disadvantages) for each in entries)


def test_the_people_named_at_creation_are_in_the_world_and_the_story_stays_the_goal(content):
    game = rolled(content, 5, "ronin")
    shown = game.view().party[0].story[0].text
    game.submit(do.Begin())
    game.submit(do.Choose(game.prompt.options[0].id))
    ctx = game._ctx
    ties = [task for task in quests.under_way(ctx) if task.origin.startswith("past_")]
    assert len(ties) == 3 and quests.by_urgency(ctx)[0] not in ties
    for task in ties:
        assert persons.in_role(ctx, task, "patron").name in shown
        assert ctx.world.campaign.atlas.places[quests.spot_of(ctx, task).place].known


def test_a_ready_made_hero_keeps_their_own_story_and_portrait(content):
    hero = rolled(content, 1, "khia")._ctx.hero
    assert (hero.past, hero.face) == ((), 0)


def test_each_person_has_a_scene_that_settles_it_or_comes_to_blows(content):
    for name, past in content.past.items():
        if past.quest:
            story = Story(content, "magda_stern", ())
            story.say(story.asked.options[0].id)
            ctx = story.ctx
            enter_leave.close(ctx)
            ctx.hero.past, ctx.hero.credits = (PastLine(name, "Una Test"),), 1000
            pasts.place_people(ctx, ctx.hero)
            task = quests.under_way(ctx)[-1]
            narrator.play_stage(ctx, task)
            runner.run(ctx)
            assert "Una Test" in story.asked.text
            story.say(story.asked.options[0].id)
            assert task.result == "done" or (ctx.map.fight and task.roles["target"] in ctx.world.actors), name
