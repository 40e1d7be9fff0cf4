"""The story's people after their deaths: in the journal, and where they fell."""

import pytest

from game.flow.campaign import enter_leave
from game.flow.modes import camp
from game.rules.campaign import company
from game.rules.campaign.story import persons
from game.state.campaign.records import Acquaintance
from game.state.words import Verbatim
from game.view.look import Look
from tests import premises


@pytest.fixture
def ctx(content):
    return premises.inside(content, "bunker")


def remember(ctx, actor):
    ctx.world.campaign.people = {"friend": Acquaintance(actor.id, Verbatim("Owes you."), "feat_freed_favour")}


def kill_a_friend(ctx):
    friend = persons.make(ctx, ctx.stream("story"))
    remember(ctx, friend)
    persons.bring_on(ctx, friend, premises.far_tiles(ctx)[-3])
    friend.lf, friend.gone = 0, "dead"
    enter_leave.close(ctx)
    return friend


def test_the_journal_says_who_is_dead_and_no_scene_can_call_on_them(ctx):
    friend = kill_a_friend(ctx)
    (entry,) = Look(ctx).campaign().people
    assert (entry.name, entry.note, entry.favour) == (friend.name, "Dead. Owes you.", None)
    assert "friend" not in ctx.world.campaign.people


def test_the_body_of_someone_in_the_story_stays_where_it_fell(ctx):
    friend = kill_a_friend(ctx)
    later = premises.copy_of(ctx)
    enter_leave.ensure_open(later)
    body = later.world.actors[friend.id]
    assert (body.gone, body.tile, body.name) == ("dead", premises.far_tiles(later)[-3], friend.name)


def test_a_recruit_who_dies_keeps_their_name_in_the_story(ctx):
    enter_leave.close(ctx)
    recruit = company.make_recruit(ctx, "skavenger")
    company.enlist(ctx, recruit)
    remember(ctx, recruit)
    recruit.lf, recruit.gone = 0, "dead"
    camp.resolve_deaths(ctx)
    persons.drop_forgotten(ctx)
    assert recruit not in ctx.party and persons.name_of(ctx, recruit.id) == recruit.name
