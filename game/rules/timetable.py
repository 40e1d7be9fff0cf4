"""Putting things on the world's timetable. `clock.pass_time` makes them happen."""

from bisect import insort

from game.state.timetable import Appointment, Occurrence
from game.state.world import World

HOUR = 60
DAY = 24 * HOUR


def schedule(world: World, minute: int, what: Occurrence) -> None:
    """Has something happen at that minute. Things that are due together happen in the order of booking."""
    insort(world.timetable, Appointment(minute, what), key=lambda appointment: appointment.minute)


def end_of_day(day: int) -> int:
    """The minute of the midnight that ends a day."""
    return day * DAY


def next_minute(world: World) -> int | None:
    """The first minute still to come at which anything is due."""
    return next((each.minute for each in world.timetable if each.minute > world.minutes), None)
