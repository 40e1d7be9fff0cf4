"""The records that make up a codex page. Their text may hold links, which `wording.phrases.spans` parses."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from game.view.wording.phrases import spans

Rows = Sequence[tuple[str, str]]


class Category(NamedTuple):
    kind: str
    title: str
    singular: str
    blurb: str


CATEGORIES = (
    Category("rule", "Rules", "Rule", "Rolls, fights, wounds and the road."),
    Category("option", "Options", "Rules option", "Other readings, chosen at the start."),
    Category("template", "Templates", "Template", "The kinds of people you can be."),
    Category("pregen", "Characters", "Character", "Ready to walk out of the gate."),
    Category("companion", "Companions", "Companion", "Who drinks in the bars, and why."),
    Category("skill", "Skills", "Skill", "What you add to the d20."),
    Category("ability", "Abilities", "Special ability", "Gifts of birth and mutation."),
    Category("disadvantage", "Disadvantages", "Disadvantage", "What follows you around."),
    Category("power", "Psi powers", "Psi power", "What a psyker can do."),
    Category("status", "Statuses", "Status", "Passing states, good and bad."),
    Category("item", "Items", "Item", "Weapons, armor, implants and rides."),
    Category("fire_type", "Fire types", "Fire type", "How guns hit and run dry."),
    Category("creature", "Creatures", "Creature", "Their warnings, and their counters."),
    Category("habit", "Habits", "Habit", "What foes always do, and how to use it."),
    Category("deed", "Sneaking", "Quiet deed", "Takedowns, lures and disguise."),
    Category("routine", "Routines", "Routine", "Who is where, at what hour."),
    Category("survivor_plan", "Survivors", "Survivors' plan", "What they do once you have gone."),
    Category("mark_trait", "Marks", "Mark's trait", "What there is to learn about the wanted."),
    Category("verdict", "Verdicts", "Verdict", "What patrons make of your work."),
    Category("faction", "Factions", "Faction", "Who talks, who robs and who feeds."),
    Category("objective", "Objectives", "Objective", "What a fight is about."),
    Category("legwork", "Legwork", "Legwork", "Ways to find out about a mark."),
    Category("rival", "Rivals", "Rival hunter", "Who else holds the paper."),
    Category("town", "Towns", "Town", "Cities, and the holes between them."),
    Category("site", "Sites", "Site", "Places to go down into."),
    Category("room", "Rooms", "Room", "What each is for, and what is in it."),
    Category("feature", "Features", "Feature", "Doors, traps and counters."),
    Category("land", "Lands", "Land", "The country you will cross."),
    Category("biome", "Battlegrounds", "Battleground", "The ground you will fight on."),
    Category("terrain", "Terrain", "Terrain", "Cover, footing and hazards."),
    Category("material", "Materials", "Material", "What breaks, and what breaks it."),
    Category("substance", "Substances", "Substance", "Fire, gas, oil and how they mix."),
    Category("light", "Light", "Light", "From noon to total dark."),
    Category("weather", "Weather", "Weather", "What the sky does to a shot."),
)
CATEGORY = {category.kind: category for category in CATEGORIES}


@dataclass(frozen=True)
class Section:
    heading: str
    text: str = ""
    rows: Rows = ()
    lines: Sequence[str] = ()


@dataclass(frozen=True)
class Facts:
    """What an entry's kind adds to its page. `stats` are its few headline figures, and hold no links."""

    group: str = ""
    stats: Rows = ()
    figures: Rows = ()  # the other labelled rows
    sections: Sequence[Section] = ()
    art: str = ""
    related: Sequence[str] = ()  # keys of pages to list under "see also"


@dataclass(frozen=True)
class Page:
    key: str  # "kind.id"
    name: str
    text: str
    ruling: str = ""  # what this game decided where the tabletop rules are silent or unclear
    facts: Facts = field(default_factory=Facts)
    sections: Sequence[Section] = ()

    @property
    def kind(self) -> str:
        return self.key.partition(".")[0]

    @property
    def id(self) -> str:
        return self.key.partition(".")[2]

    def passages(self) -> Iterator[str]:
        """Yields every piece of text on the page except its name."""
        yield from (self.text, self.ruling, self.facts.group)
        for row in (*self.facts.stats, *self.facts.figures):
            yield from row
        for section in self.sections:
            yield from (section.heading, section.text, *section.lines)
            for row in section.rows:
                yield from row

    def links(self) -> list[str]:
        return [span.page for words in self.passages() for span in spans(words) if span.page]


def nonempty_rows(*rows: tuple[str, object]) -> Rows:
    """Keeps the rows whose value is truthy, and turns each value into a string."""
    return tuple((label, str(words)) for label, words in rows if words)
