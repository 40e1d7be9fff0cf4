"""The help text for each screen. A name in braces is a key, and is shown as the player has bound it."""

from typing import NamedTuple

from game.ui import kit

Rows = tuple[tuple[str, str], ...]


class Topic(NamedTuple):
    """One help page. Each row is a control or a symbol, and what it means."""

    title: str
    about: str
    rows: Rows = ()


EVERYWHERE: Rows = (
    ("Pointing", "Point at a number to see how it is made up. Underlined words lead to the codex."),
    ("{f6}", "Walks through every button and number, for play without a mouse."),
)
_STEPS: Rows = (
    ("Click, arrows, number pad", "Move. {y} {u} {b} {n} step diagonally."),
    ("{examine}, right click", "Examine anything. {tab} goes from one thing to the next."),
    ("{+} {-}, wheel, drag", "Zoom and pan. Shift with an arrow pans too, and {z} centres the map."),
)
_LIST: Rows = (
    ("Arrows, click", "Pick a row. Its buttons show their keys, and a grey one says why it is refused."),
)
_FIGHT = Topic(
    "a fight",
    "In your phase you may move and then attack. The card on the right gives your exact odds, and the "
    "target's odds against you. Take cover first: one good burst can drop you.",
    (
        *_STEPS,
        (
            "{fire} {single_shot} {strike}",
            "Fire, fire one shot, strike. A click targets a foe, and a second attacks.",
        ),
        ("{tab} {shift+f}", "The next target; attack the nearest."),
        ("{more}", "Every action that is not on the bar. Their keys work without it."),
        ("{a} {h} {w}", "Advance, hold and fire, or withdraw, round after round until something changes."),
        ("{h} in close combat", "Fight on: attack with your best weapon until something changes."),
        ("{cover} {threat}", "Show cover from the target; show what known foes see and reach."),
        ("{[} {]}", "Go along the bar, showing each action's odds. {enter} takes it."),
        ("{view}", "Overlays, zoom and, in the arena, reloading the mods."),
        ("{log} {sheet} {pack}", "The whole log, with filters; your sheet; your pack."),
        ("Filled area, broken line", "Your reach at a walk (a shot is then at −2), and at a run (−4)."),
        ("Ring, diamond", "A friend, a foe. White corners mark your target."),
        ("?   …   zZ", "Where a foe was last sensed; one that is unaware of you; one asleep."),
    ),
)
_EXPLORING = Topic(
    "a town or a site",
    "While no foe knows of you, you walk freely and no rounds pass. The list on the right has whatever "
    "can be used here.",
    (
        ("Click on a thing, or its key", "Walk up to it and use it."),
        ("{goal} {explore}", "Go to your goal, once it has been seen; explore until something turns up."),
        ("{halt} {camp}", "Halt to rest and change gear; leave."),
        *_STEPS,
        ("{journal} {sheet} {pack}", "The journal, your sheet and your pack."),
    ),
)
_TRADE = (
    *_LIST,
    ("{enter}, digits", "Take the first action, or a numbered one. Enter never sells or drops."),
)
TOPICS = {
    "FightScreen": _FIGHT,
    "TitleScreen": Topic(
        "Waste World",
        "A tactical roguelike that runs tabletop rules exactly, and shows you every die. If you are new, the "
        "tutorial takes about ten minutes.",
        (
            ("Campaign", "The full game: an overworld, towns, contracts and a story."),
            ("The Long Road", "One life, and an encounter on every leg."),
            ("Daily run", "The Long Road with today's date for its seed."),
            ("Arena", "Any fighters on any ground, with nothing at stake."),
        ),
    ),
    "CourseScreen": Topic("the tutorial", "Start from any lesson. Each leads on to the next.", _LIST),
    "RosterScreen": Topic(
        "picking a character",
        "A named character is ready to play, and is the best start. A template is rolled, and you spend its "
        "points. DX hits and dodges, ST gives life force and speed, IN notices and talks, and PW drives psi.",
        _LIST,
    ),
    "DraftScreen": Topic(
        "spending points",
        "Level n of a characteristic costs n points, and unspent points are lost. Each point of ST is 2 life "
        "force; each point of DX is +1 to hit, to dodge and to initiative.",
    ),
    "OverworldScreen": Topic(
        "the overworld",
        "The goal card says what comes next and where. Travel takes days and water, and stops when anything "
        "happens. A town that is still lit refills your water.",
        (
            ("Point, then click", "See a route's time and danger, then take it."),
            ("Arrows or {tab}, then {enter}", "The same by keyboard."),
            ("{goal}", "Head for your goal, or carry on a broken journey."),
            ("{e} {camp} {r}", "Enter the place that you are at; make camp; rest an hour."),
            ("{n}", "March by night instead of camping."),
            ("{journal}", "Quests, people and standing."),
        ),
    ),
    "CounterScreen": Topic(
        "trade and rest",
        "Each tab is one thing that can be done here. A weapon or armor is shown beside what the chosen "
        "member has of its kind. Damage is also given for a hit of five net successes on light armor.",
        _TRADE,
    ),
    "CampScreen": Topic(
        "camp",
        "Rest, take the spoils and spend experience, then pick a route. Each has one encounter on it, and "
        "every third camp has a caravan.",
        _TRADE,
    ),
    "PartyMemberScreen": Topic(
        "the sheet and the pack",
        "A weapon reads as damage, fire type, and close and long range: 2M+1 is twice your successes, "
        "plus 1. One in the pack is shown beside another of its kind. "
        "In a fight, changing gear takes your phase.",
        (("{sheet} {pack}", "Turn to the sheet or the pack."), *_TRADE),
    ),
    "PickUpScreen": Topic(
        "picking up",
        "Each thing within reach is shown with its figures. In a fight, taking one takes your phase.",
        _LIST,
    ),
    "RecruitScreen": Topic("a recruit", "The sheet of someone who could join you."),
    "JournalScreen": Topic(
        "the journal", "Your quests, the people who remember you, and your standing.", _LIST
    ),
    "LogScreen": Topic(
        "the log",
        "Each row has its die and its working. Successes are the die plus the terms, less 10.",
        (("{left} {right}", "Show only one kind of row."), ("{up} {down}, wheel", "Scroll.")),
    ),
    "CodexScreen": Topic(
        "the codex", "Every rule, creature and item, written from what the game runs.", _LIST
    ),
    "ArenaScreen": Topic(
        "the arena", "Pick both sides, the ground, the light and the range. Nothing is saved."
    ),
    "SavesScreen": Topic(
        "saved games", "A run is saved after every command, and resumes where it stopped.", _LIST
    ),
    "HallScreen": Topic("the hall of runs", "Every finished run, and how it ended.", _LIST),
    "EndingScreen": Topic("the end", "The story is over, and the run goes into the hall."),
    "ObituaryScreen": Topic(
        "death", "Death is final. In a campaign, a successor can take up the story and find the body."
    ),
    "OptionsScreen": Topic(
        "seed and rules", "One seed gives one world. The options are other readings of the rules."
    ),
    "PauseScreen": Topic(
        "the menu", "Nothing happens while you are away. A run is saved after every command."
    ),
    "SettingsScreen": Topic(
        "settings", "A change takes effect at once, and is kept. Every key can be changed here."
    ),
    "RebindScreen": Topic("changing a key", "If another command has the key that you press, the two swap."),
    "ModsScreen": Topic("mods", "Mods that are on apply to new games. A saved game keeps its own.", _LIST),
    "ReloadFailed": Topic(
        "reloading", "The content on disk has an error. Mend the line that is named, and reload."
    ),
    "ReplayScreen": Topic(
        "a replay", "A saved run, played back command by command. Watching changes nothing."
    ),
    "FaultScreen": Topic(
        "an error", "This is the game's fault. The report that is named has what is needed to mend it."
    ),
    "WarningScreen": Topic(
        "a warning", "The figure is worked out from the real odds. At 0 life force you drop, and may die."
    ),
}
_FALLBACK = Topic(
    "this screen", "Everything that can be done here is on a button, with its key. {cancel} goes back."
)


def topic_for(screen: kit.Screen) -> Topic:
    """Returns a screen's help page.

    Pages are found by class name, so that help need not import every screen.
    """
    if getattr(screen, "exploring", False):
        return _EXPLORING
    names = [kind.__name__ for kind in type(screen).__mro__]
    return next((TOPICS[name] for name in names if name in TOPICS), _FALLBACK)
