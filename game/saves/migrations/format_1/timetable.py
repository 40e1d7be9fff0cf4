"""Format 1 looked at each scene, contract and shop for its own date. They go on the one timetable."""

from game.rules.timetable import DAY, end_of_day
from game.saves.migrations.documents import OldSave


def migrate(save: OldSave) -> None:
    world, campaign = save.world, save.world["campaign"]
    if not campaign:
        return
    now = world["minutes"]
    due = [(end_of_day(now // DAY + 1), {"occurrence": "midnight"})]
    for scene in campaign["agenda"]:
        if scene["minute"] > now:
            due.append(
                (scene["minute"], {"occurrence": "scene", "event": scene["event"], "cast": scene["cast"]})
            )
    campaign["agenda"] = [scene for scene in campaign["agenda"] if scene["minute"] <= now]
    for task in campaign["tasks"].values():
        if task["due"] is not None and task["result"] is None:
            due.append((end_of_day(task["due"]), {"occurrence": "deadline", "task": task["id"]}))
    for key, stall in campaign["stalls"].items():
        last_day = stall["day"] + save.content.campaign.restock_days - 1
        due.append((end_of_day(last_day), {"occurrence": "restock", "stall": key}))
    due.sort(key=lambda pair: pair[0])
    world["timetable"] = [{"minute": minute, "what": what} for minute, what in due]
