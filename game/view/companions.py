"""Builds the passages of story on a sheet: a hero's past, and a companion's trick, want and line."""

from game.base.words import counted
from game.rules.companions import knacks, limits, pasts, roster
from game.rules.context import GameContext
from game.state.characters.actor import Actor
from game.view.records import Line


def story(ctx: GameContext, actor: Actor) -> tuple[Line, ...]:
    name = roster.id_of(ctx, actor)
    if name is None or ctx.world.campaign is None:
        return (Line("Past", "", text=pasts.told(ctx, actor)),) if actor.past else ()
    entry, page = ctx.content.companion[name], f"companion.{name}"
    trick = ctx.content.ability[entry.trick]
    found = [Line("Trick", f"ability.{entry.trick}", trick.name, trick.text)]
    if knack := entry.knack:
        skills = " or ".join(ctx.content.skill[skill].name for skill in knack.skills)
        wait = knacks.days_to_wait(ctx, name)
        text = f"Passes a scene's {skills} roll for you, once in {counted(knack.days, 'day')}."
        found.append(Line("In scenes", page, f"again in {counted(wait, 'day')}" if wait else "", text))
    met = "met: asks no wages" if roster.works_for_nothing(ctx, actor) else ""
    crossed = "crossed" if limits.times_crossed(ctx, name) else ""
    return (*found, Line("Wants", page, met, entry.want), Line("Line", page, crossed, entry.line.text, True))
