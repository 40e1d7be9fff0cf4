"""What a choice is shown to gain and cost, against what playing it really does to the world."""

from collections import Counter, defaultdict

import pytest

from game.content.loading import load_content
from game.content.validation.references import references
from game.flow import runner
from game.flow.campaign import battles, narrator, overworld
from game.protocol import commands as do
from game.protocol.prompts import Choice
from game.protocol.rolls import Result
from game.rules import clock
from game.rules.campaign.story import quests, scenes
from game.rules.context import GameContext
from game.saves.codec import WorldCodec, decode_world
from game.session.game import Game
from game.state.campaign.records import SceneCast
from game.state.characters.actor import ItemInstance
from game.state.steps import SceneStep
from tests.story import staged

MODS = ("enclave", "frontier", "low_water")


def owners(content):
    """For each scene that is part of a quest or contract, which one."""
    found = {}
    for kind in ("quest", "contract"):
        for name, quest in content.entries(kind).items():
            waiting = [stage.event for stage in quest.stages.values()]
            for event in waiting:
                if event not in found:
                    found[event] = kind, name
                    waiting += [ref.id for ref in references(content.event[event]) if ref.kind == "event"]
    return found


def holdings(ctx, fights):
    """All that a choice can cost, read straight from the world. A cost makes a figure fall."""
    hero, campaign = ctx.hero, ctx.world.campaign
    held = Counter(
        credits=hero.credits, bank=campaign.bank, xp=hero.xp, water=-campaign.dry_days, fight=-len(fights)
    )
    held.update(hours=-ctx.world.minutes // 60, lasting_harm=-hero.burnt_lf, harm=hero.lf + hero.burnt_lf)
    held.update(wear=-sum(item.wear for item in hero.items), pursuer=-len(ctx.world.journey.trackers))
    held.update(quest=-sum(task.result in ("failed", "dropped") for task in campaign.tasks.values()))
    held.update(contact=sum(bool(person.favour) for person in campaign.people.values()))
    held.update({f"standing {faction}": amount for faction, amount in campaign.standing.items()})
    held.update({f"disadvantage {name}": -1 for name in hero.disadvantages})
    held.update({f"status {s.kind}": -1 for s in hero.statuses if ctx.content.status[s.kind].harmful})
    for item in hero.items:
        held[f"item {item.kind}"] += item.count
    return held


def admitted(option, result):
    """The least and the most of each thing that an option's notes say that the hero will lose."""
    losses = defaultdict(lambda: [0, 0])
    # What a companion costs to keep falls due on later days.
    for each in (each for each in option.consequences if each.kind != "burden"):
        if each.after in ("always", result) and each.whom in ("", "everyone") and not each.proviso:
            name = {"price": "credits"}.get(each.kind, each.kind)
            if each.kind in ("standing", "item", "status", "disadvantage"):
                name += f" {each.subject}"
            if each.tone == "loss":
                least, most = sorted((abs(each.least), abs(each.most)))
                assert str(most) in each.text or most == 1 or each.kind == "quest", each
                losses[name][0] += least if each.certain else 0
                losses[name][1] += most
            elif each.tone == "gain":
                losses[name][0] -= max(abs(each.least), abs(each.most))
    return losses


class Stage:
    """Plays one scene at a time. Fights are only counted, and passing time only moves the clock."""

    def __init__(self, content, monkeypatch):
        self.content, self.owners, self.fights, self.result = content, owners(content), [], "success"
        game = Game.new(1, content=content, campaign=True)
        game.submit(do.PickCharacter("magda_stern"))
        game.submit(do.Begin())
        while isinstance(game.prompt, Choice):
            game.submit(do.Choose(next(option.id for option in game.prompt.options if not option.reason)))
        if game.look.campaign().level:
            game.submit(do.Leave())
        world, hero = game._ctx.world, game._ctx.hero
        world.campaign.tasks.clear()
        world.campaign.agenda.clear()
        world.campaign.bank, world.campaign.dry_days = 5000, 1
        hero.credits, hero.xp, hero.disadvantages = 100_000, 500, []
        hero.printed_lf = hero.lf = 200
        hero.skills |= {name: 0 for name, skill in content.skill.items() if skill.unskilled == "barred"}
        self.packed = WorldCodec().encode(world)

        offered, roll = scenes.offered, scenes.ChoiceRoll.roll

        def every_choice(ctx, event, **more):
            picks = [pick.model_copy(update={"when": [], "needs": []}) for pick in event.choices]
            return offered(ctx, event.model_copy(update={"choices": picks}), **more)

        def dictated(attempt, ctx, label):
            roll(attempt, ctx, label)
            passed = self.result == "success"
            return Result(11 if passed else 1, (), int(passed), fumble=not passed), int(passed)

        def fight(ctx, step):
            self.fights.append(step)
            ctx.finish(step)

        def pass_time(ctx, minutes):
            ctx.world.minutes += minutes

        monkeypatch.setattr(scenes, "offered", every_choice)
        monkeypatch.setattr(scenes.ChoiceRoll, "roll", dictated)
        monkeypatch.setattr(battles, "advance", fight)
        monkeypatch.setattr(clock, "pass_time", pass_time)
        monkeypatch.setattr(overworld, "relocate", lambda ctx, step: ctx.finish(step))
        monkeypatch.setattr(narrator, "play_due_scene", lambda *_, **__: False)

    def open(self, name):
        ctx, cast = GameContext(decode_world(*self.packed), self.content), SceneCast()
        if name in self.owners:
            task = quests.generate_quest(ctx, *self.owners[name], ctx.stream("story"))
            quests.take_on(ctx, task)
            task.prompted, cast = True, quests.cast_of(task)
        named = {ref.id for ref in references(self.content.event[name]) if ref.path[-1] == "carries"}
        ctx.hero.items += [ItemInstance(ctx.world.new_id(), kind) for kind in sorted(named)]
        narrator.play(ctx, name, cast)
        runner.run(ctx)
        # What the scene's own opening has set going is no cost of any choice.
        ctx.world.stack[-1].then.clear()
        return ctx

    def play(self, ctx, option, result):
        """Takes the option, reads on to the next decision, and gives how far each holding fell."""
        self.result = result
        before = holdings(ctx, self.fights)
        runner.answer(ctx, do.Choose(option.id))
        runner.run(ctx)
        while isinstance(ctx.world.stack[-1], SceneStep) and ctx.world.stack[-1].stage == "told":
            runner.answer(ctx, do.Choose(narrator.GO_ON))
            runner.run(ctx)
        after = holdings(ctx, self.fights)
        return {name: before[name] - after[name] for name in {*before, *after}}


@pytest.mark.parametrize("mod", ["core", *MODS])
def test_every_choice_shows_what_it_really_costs(content, monkeypatch, mod):
    played = content if mod == "core" else load_content([mod])
    stage, wrong, charged = Stage(played, monkeypatch), [], Counter()
    for name, event in played.event.items():
        if not event.choices or (mod != "core" and event == content.event.get(name)):
            continue
        opened = stage.open(name)
        packed = WorldCodec().encode(opened.world)
        for option in (option for option in opened.prompt.options if not option.reason):
            for result in ("success", "failure") if option.chance is not None else ("success",):
                lost = stage.play(GameContext(decode_world(*packed), played), option, result)
                shown = admitted(option, result)
                charged.update(what.split()[0] for what, amount in lost.items() if amount > 0)
                for what in {*lost, *shown}:
                    least, most = shown[what]
                    hidden, invented = lost.get(what, 0) > most, least > max(0, lost.get(what, 0))
                    if hidden or invented:
                        wrong.append(
                            f"{name}: {option.label}, {result}: {what} {lost.get(what)} {shown[what]}"
                        )
    assert wrong == []
    assert charged
    if mod == "core":
        assert {"credits", "standing", "hours", "harm", "lasting_harm", "item", "quest", "fight"} <= {
            *charged
        }


def notes(story, choice="try"):
    return [(each.after, each.text) for each in story.option(choice).consequences]


def trying(content, *verbs, scenes=None, **outcome):
    story = staged(
        content, [{"id": "try", "label": "Try", "success": {"do": list(verbs), **outcome}}], scenes
    )
    return [text for _, text in notes(story)]


def hurt(amount, **fields):
    return {"verb": "damage", "amount": amount, "armor": False, **fields}


def hours(amount, **fields):
    return {"verb": "time", "hours": amount, **fields}


def test_success_and_failure_are_told_apart_and_what_they_share_is_said_once(content):
    bet = {
        "id": "try",
        "label": "Try",
        "cost": 5,
        "roll": {"characteristic": "in"},
        "success": {"do": [hours(2), {"verb": "credits", "amount": "2d6 * 10"}]},
        "failure": {"do": [hours(2), {"verb": "standing", "faction": "janus", "amount": -2}]},
    }
    assert notes(staged(content, [bet, {"label": "Leave"}])) == [
        ("always", "−5C"),
        ("always", "takes 2 hours"),
        ("success", "+20 to +120C"),
        ("failure", "−2 standing (Janus)"),
    ]


def test_a_gain_does_not_hide_a_loss(content):
    paid, fined = ({"verb": "credits", "amount": amount} for amount in (800, -400))
    assert trying(content, paid, fined) == ["+800C", "−400C"]


def test_a_crossing_names_where_it_leads(content, monkeypatch):
    ctx = Stage(content, monkeypatch).open("arc_worm")
    assert any(each.text.startswith("brings you to") for each in ctx.prompt.options[0].consequences)


def test_a_choice_that_leads_to_a_smaller_fee_says_how_much_is_lost(content, monkeypatch):
    ctx = Stage(content, monkeypatch).open("job_ransom_camp")
    (task,) = ctx.world.campaign.tasks.values()
    haggle = ctx.prompt.options[0]
    lost = task.reward - task.reward // 2
    assert [(each.after, each.text) for each in haggle.consequences] == [("failure", f"−{lost}C later")]


def test_a_fee_that_can_still_be_argued_over_shows_its_range(content, monkeypatch):
    stage = Stage(content, monkeypatch)
    scenes = [name for name, (kind, _) in stage.owners.items() if kind == "contract"]
    options = [option for name in scenes for option in stage.open(name).prompt.options]
    cuts = [each for option in options for each in option.consequences if each.proviso == "later"]
    assert any(each.kind == "credits" and each.least < each.most < 0 for each in cuts)


def test_lasting_harm_is_not_mere_harm(content):
    assert trying(content, hurt("1d3"), hurt("1d3 + 1", lasting=True)) == [
        "−1 to −3 LF",
        "−2 to −4 LF for good",
    ]
    assert trying(content, hurt(99)) == ["−99 LF (could drop you)"]


def test_a_cost_in_every_row_of_a_table_is_certain_and_any_other_is_not(content):
    rows = [{"do": [hurt(1)]}, {"do": [hurt(3), {"verb": "apply", "status": "prone"}]}]
    assert trying(content, {"verb": "table", "rows": rows}) == ["−1 to −3 LF", "maybe suffer Knocked down"]


def test_the_words_for_programs_see_into_tables_and_blasts(content):
    table = {"verb": "table", "rows": [{}, {"do": [{"verb": "blast", "radius": 2, "do": [hurt(1)]}]}]}
    assert staged(content, [{"id": "try", "label": "Try", "success": {"do": [table]}}]).option(
        "try"
    ).stakes == ("harm",)


def test_conditions_are_read_as_the_earlier_verbs_will_leave_them(content):
    toll = {"do": [hours(5, when=[{"flag": "seen"}]), hours(9, when=[{"no_flag": "seen"}])]}
    shown = trying(content, {"verb": "flag", "name": "seen"}, next="toll", scenes={"toll": toll})
    assert shown == ["takes 5 hours"]


def test_a_surprise_is_marked_unknown_but_its_certain_cost_is_shown(content):
    visit = {"do": [hours(5), {"verb": "xp", "amount": 3}]}
    shown = trying(content, {"verb": "later", "event": "visit"}, {"verb": "loot"}, scenes={"visit": visit})
    assert shown == ["? something later", "takes 5 hours later", "+1 unknown item"]


def test_a_delay_that_would_lose_a_contract_says_so(content):
    story = staged(content, [{"id": "try", "label": "Try", "success": {"do": [hours(48)]}}])
    task = quests.generate_quest(
        story.ctx, "contract", next(iter(content.contract)), story.ctx.stream("story")
    )
    quests.take_on(story.ctx, task)
    task.due = story.ctx.world.day + 1
    runner.run(story.ctx)
    assert ("always", f"lose the job “{quests.title(story.ctx, task)}”") in notes(story)


def test_a_companion_comes_with_what_they_cost_to_keep(content):
    joins, wages, *_ = trying(content, {"verb": "recruit", "template": "cyborg"})
    assert joins.startswith("+1 companion") and wages.startswith("wages are 30C a day")


def test_working_out_consequences_changes_nothing(content):
    verbs = [
        {"verb": "flag", "name": "seen"},
        {"verb": "credits", "amount": "1d6"},
        {"verb": "credits", "amount": 5, "account": "bank"},
        {"verb": "xp", "amount": 5},
        {"verb": "standing", "faction": "janus", "amount": 1},
        {"verb": "act", "number": 3},
        {"verb": "recruit", "template": "cyborg"},
        {"verb": "relocate", "place": {"kind": "site"}},
    ]
    ctx = staged(content, [{"id": "try", "label": "Try", "success": {"do": verbs}}]).ctx
    before = WorldCodec().encode(ctx.world)[0]
    runner.run(ctx)
    assert WorldCodec().encode(ctx.world)[0] == before


def test_the_opening_gifts_say_what_they_are(content):
    game = Game.new(1, content=content, campaign=True)
    game.submit(do.PickCharacter("magda_stern"))
    game.submit(do.Begin())
    assert [[each.text for each in option.consequences] for option in game.prompt.options] == [
        ["+250C"],
        ["+3 reloads for each gun", "+2 × HEA grenade", "+1 smoke grenade"],
        ["+2 × medgel"],
        ["+1 standing (Janus)"],
    ]
