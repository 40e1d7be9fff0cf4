"""What a save needs in order to be played: its mods, and every content id that it names."""

from pathlib import Path

from game.base.errors import UnknownId
from game.base.folders import display_path
from game.content.library import Content
from game.content.loading import load_content
from game.content.mods import find_mod, open_mod, user_mods_folder
from game.content.problems import ContentError
from game.saves.archive import Header, SaveError
from game.saves.ids import id_fields, records_in
from game.saves.mod_places import path_of
from game.state.campaign.records import CampaignState, QuestState
from game.state.characters.actor import Actor
from game.state.world import World

SHOWN = 5
MAX_MODS = 1000


def _sources(mods: dict[str, str], name: str) -> list[str]:
    """Finds each mod where it was last, or else by its id in the mod folders. Raises SaveError."""
    # A save may come from anywhere, and merely looking at a network path makes Windows sign in to it.
    if len(mods) > MAX_MODS or any(
        text.replace("\\", "/").startswith("//") for text in (*mods, *mods.values())
    ):
        raise SaveError(f"{name} names a mod on a network path, or more than {MAX_MODS} mods.")
    found = []
    for mod, source in mods.items():
        last = path_of(source) or mod
        if not (place := next(filter(_exists, (last, mod)), None)):
            where = "" if last == mod else f" It was last at {display_path(Path(last))}."
            advice = f"Put it in {display_path(user_mods_folder())}."
            raise SaveError(f"{name} needs the mod '{mod}', which is missing.{where} {advice}")
        found.append(place)
    return found


def _exists(source: str) -> bool:
    try:
        return bool(find_mod(source))
    except UnknownId:
        return False


def check_mods(header: Header, name: str) -> None:
    """Raises SaveError if any of the save's mods cannot be found."""
    _sources(header.mods, name)


def mod_versions(header: Header, name: str) -> dict[str, str]:
    """The version that each of a save's mods has today. Raises SaveError."""
    sources = zip(header.mods, _sources(header.mods, name), strict=True)
    try:
        return {mod: open_mod(find_mod(source)).manifest.version for mod, source in sources}
    except ContentError:
        raise SaveError(f"{name} needs a mod whose mod.toml cannot be read.") from None


def content_of(mods: dict[str, str], name: str, loaded: Content | None) -> Content:
    """Loads the content for these mods, or returns `loaded` if it has the same mods in the same order."""
    if loaded is not None and list(loaded.mods) == list(mods):
        return loaded
    return load_content(_sources(mods, name))


def _all_quests(campaign: CampaignState) -> list[QuestState]:
    """Every quest and contract in the campaign, including contracts that are only on offer."""
    on_offer = [task for stall in campaign.stalls.values() for task in stall.contracts]
    return [*campaign.tasks.values(), *on_offer]


def check_ids(world: World, content: Content, name: str) -> None:
    """Raises SaveError if the world needs a content id or a quest stage that no longer exists."""
    named = dict.fromkeys(
        (each.kind, entry) for each in id_fields(world) if each.needed for entry in each.ids
    )
    lost = [f"{kind} '{entry}'" for kind, entry in named if entry not in content.entries(kind)]
    lost += [
        f"stage '{task.stage}' of the {task.kind} '{task.origin}'"
        for task in (_all_quests(world.campaign) if world.campaign else ())
        if (quest := (content.quest if task.kind == "quest" else content.contract).get(task.origin))
        and task.stage not in quest.stages
    ]
    if lost:
        more = f" and {len(lost) - SHOWN} more" if len(lost) > SHOWN else ""
        raise SaveError(f"{name} needs content that no longer exists: {', '.join(lost[:SHOWN])}{more}.")


def follow_renames(world: World, content: Content) -> None:
    """Replaces, in place, each id in the world that the content declares as renamed."""
    if not content.renamed:
        return
    new: dict[str, dict[str, str]] = {}
    for (kind, old), new_id in content.renamed.items():
        if old not in content.entries(kind):
            new.setdefault(kind, {})[old] = new_id
    for mention in id_fields(world):
        if mention.ids and mention.kind in new:
            mention.rename(new[mention.kind])
    if world.campaign and (features := new.get("feature")):
        _rename_stalls(world.campaign, features)
    practised = {f"{kind}.{old}": f"{kind}.{new_id}" for kind in new for old, new_id in new[kind].items()}
    for record in records_in(world):
        if isinstance(record, Actor):
            record.practised = [practised.get(name, name) for name in record.practised]


def _rename_stalls(campaign: CampaignState, features: dict[str, str]) -> None:
    """Renames the features in the stalls' keys, which have the form "place/feature"."""

    def renamed(key: str) -> str:
        place, _, feature = key.partition("/")
        return f"{place}/{features.get(feature, feature)}"

    campaign.stalls = {renamed(key): stall for key, stall in campaign.stalls.items()}
    campaign.stall = campaign.stall and renamed(campaign.stall)
