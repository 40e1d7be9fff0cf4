"""The tactical screen's help pages: for a fight, for its spoils, and for walking a town or a site."""

from game.ui import kit

_STEPS: kit.HelpRows = (
    ("Click, arrows, number pad", "Move. {y} {u} {b} {n} step diagonally."),
    ("{examine}, right click", "Examine anything. {tab} goes from one thing to the next."),
    ("{+} {-}, wheel, drag", "Zoom and pan. Shift with an arrow pans too, and {z} centres the map."),
)
FIGHT = kit.HelpPage(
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
        ("{pin} {take_aim} {feint} {shove}", "Pin, take aim, feint, shove. {manoeuvres} shows their odds."),
        ("{orders}", "Give your companions an order. It takes no time."),
        ("{more}", "Every action that is not on the bar. Their keys work without it."),
        ("{a} {h} {w}", "Advance, hold and fire, or withdraw, round after round until something changes."),
        ("{h} in close combat", "Fight on: attack with your best weapon until something changes."),
        ("{play_out}", "Play out a fight that is no longer in doubt. It stops if the odds turn."),
        ("{cover} {threat}", "Show cover from the target; show what known foes see and reach."),
        ("{[} {]}", "Go along the bar, showing each action's odds. {enter} takes it."),
        ("{view}", "Overlays, zoom and, in the arena, reloading the mods."),
        ("{log} {sheet} {pack}", "The whole log, with filters; your sheet; your pack."),
        ("Filled area, broken line", "Your reach at a walk (a shot is then at −2), and at a run (−4)."),
        ("Ring, diamond", "A friend, a foe. White corners mark your target."),
        ("?   …   zZ", "Where a foe was last sensed; one that is unaware of you; one asleep."),
    ),
)
SPOILS = kit.HelpPage(
    "the spoils",
    "Everything that the fallen left can be taken from here, and it takes no time. What you leave stays "
    "where it fell in a site or a town. In the open it lies in your camp until you move on.",
    (
        ("{a}", "Take all, the dearest first, and go on. What is too heavy goes to a companion."),
        ("Up, down, click", "Compare a thing with your own, and see where it lies."),
        ("{g} {e}", "Take it; take it and hold or wear it."),
        ("{tab}", "Compare and take for another member of the party."),
        ("{enter}", "Go on, and leave the rest."),
    ),
)
EXPLORING = kit.HelpPage(
    "a town or a site",
    "While no foe knows of you, you walk freely, and the people here move as you do. The list on the right "
    "has whatever can be used here.",
    (
        ("Click on a thing, or its key", "Walk up to it and use it."),
        ("{e}", "Use the door, crate or machine beside you. Pointing at a machine shows its cables."),
        (
            "{e} beside someone",
            "Take them down or hold them up; bind, question, drag, hide or wear their colours.",
        ),
        ("{advance}", "Creep up behind the nearest foe."),
        ("{sneak} {lure}", "Peek or listen at a door or a corner, or knock; throw a stone."),
        ("{goal} {explore}", "Go to your goal, once it has been seen; explore until something turns up."),
        ("{halt} {camp}", "Halt to rest and change gear; leave."),
        ("Shaded cone", "Where a watcher looks. Each step in it has the chance shown of being noticed."),
        ("?   ?!   !", "Suspicious (triangle), searching (hexagon), fighting (burst)."),
        ("Blue broken line", "How far the action that you are pointing at would be heard."),
        *_STEPS,
        ("{journal} {sheet} {pack}", "The journal, your sheet and your pack."),
    ),
)
