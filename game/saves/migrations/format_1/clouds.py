"""Format 1 stored each cloud as a circle. Format 2 stores the tiles that each status covers."""

from collections import defaultdict

import numpy as np

from game.saves.migrations.documents import OldSave

_STRIDE = 8192
_MOST_ROUNDS = 60_000


def migrate(save: OldSave) -> None:
    local_map = save.world["map"]
    if local_map is None:
        return
    width, height = save.grids[local_map["ground"]["terrain"]].shape
    xs, ys = np.ogrid[:width, :height]
    by_status = defaultdict(list)
    for cloud in local_map.pop("clouds", []):
        by_status[cloud["status"]].append(cloud)
    local_map["layers"] = []
    for number, (status, clouds) in enumerate(by_status.items()):
        rounds = np.zeros((width, height), np.uint16)
        for cloud in clouds:
            (x, y), radius = cloud["tile"], cloud["radius"] / save.content.ruleset.scale.tile
            inside = (xs - x) ** 2 + (ys - y) ** 2 <= radius**2
            rounds[inside] = np.maximum(rounds[inside], min(max(cloud["rounds"], 1), _MOST_ROUNDS))
        across, down = np.nonzero(rounds)
        keys, left = f"layer-{number}-keys", f"layer-{number}-rounds"
        save.grids[keys], save.grids[left] = (across * _STRIDE + down).astype(np.int32), rounds[across, down]
        centres = [{"tile": cloud["tile"], "radius": cloud["radius"]} for cloud in clouds]
        local_map["layers"].append({"status": status, "keys": keys, "rounds": left, "clouds": centres})
