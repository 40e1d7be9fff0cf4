"""Putting things on the world's timetable. `clock.pass_time` makes them happen."""

from bisect import insort
from collections.abc import Container

from game.state.campaign.records import SceneCast, ScheduledScene
from game.state.timetable import Appointment, Occurrence, SceneFallsDue
from game.state.world import World

HOUR = 60
DAY = 24 * HOUR


def schedule(world: World, minute: int, what: Occurrence) -> None:
    """Has something happen at that minute. Things that are due together happen in the order of booking."""
    insort(world.timetable, Appointment(minute, what), key=lambda appointment: appointment.minute)


def schedule_scene(world: World, days: int, event: str, cast: SceneCast) -> None:
    """Has a scene fall due after that many days. With none, it is due at once."""
    assert world.campaign is not None
    if days > 0:
        schedule(world, world.minutes + days * DAY, SceneFallsDue(event, cast))
    else:
        world.campaign.agenda.append(ScheduledScene(event, world.minutes, cast))


def scenes_to_come(world: World) -> list[SceneFallsDue]:
    return [each.what for each in world.timetable if isinstance(each.what, SceneFallsDue)]


def cancel(world: World, unwanted: Container[Occurrence]) -> None:
    world.timetable = [each for each in world.timetable if each.what not in unwanted]


def end_of_day(day: int) -> int:
    """The minute of the midnight that ends a day."""
    return day * DAY


def next_minute(world: World) -> int | None:
    """The first minute still to come at which anything is due."""
    return next((each.minute for each in world.timetable if each.minute > world.minutes), None)
