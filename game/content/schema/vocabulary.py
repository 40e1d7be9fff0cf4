"""The fixed words that content uses to hook into the engine.

A Query is a number that a modifier can change, and a Capability is a flag that an effect grants. A Moment
fires triggers, a State is tested by a condition's `is`, an Occasion offers reactions, and a Layer is a kind
of armor.

`content/manual.py` reads this file as text, and copies each word's comment into the modding reference. Keep
one word to a line.
"""

from typing import Literal

Query = Literal[
    "check",  # a d20 roll that the bearer makes
    "check_against",  # a d20 roll made against the bearer
    "skill",  # the level of a skill, as used in a roll
    "strength",  # the ST that a limb exerts
    "damage",  # added to each hit
    "armor",
    "initiative",
    "max_lf",
    "mr",
    "healing",  # LF an hour
    "carry",  # kg
    "throw",  # metres
    "sight",  # metres
    "scent",  # metres at which a scent roll is allowed
    "life_sense",  # metres at which the living show as blips
    "psi_sense",  # metres at which psi in use gives its user away
    "tremor_sense",  # metres at which running, engines and gunfire are felt
    "din",  # metres at which its every move is heard
    "endurance",  # days between drinks
    "travel_time",  # percent of a walker's
    "powers_per_round",
    "defences",  # dodges and parries in a round, where the ruleset limits them
    "shoulder_mounts",
    "skill_limit",  # the highest level that can be learned
]

Capability = Literal[
    "unaware",  # gets no defence
    "inert",  # loses its phases
    "asleep",  # perceives nothing unless a light sleeper; a wound or a loud noise wakes it
    "light_sleeper",
    "rooted",  # cannot move
    "held",  # can take only the actions of the status that holds it
    "concentrating",  # the same, by choice
    "controlled",  # a status's bearer fights for whoever applied it
    "routed",  # can only run away
    "yielded",  # out of the fight
    "prone",
    "flying",  # crosses anything; low unless also `high`
    "high",  # out of reach, seen by all, no cover, no throwing
    "underground",  # unseen, out of reach, passes under anything
    "absent",  # inside another: off the map
    "carried",  # moves with whoever applied the status
    "phasing",  # passes through walls
    "never_lost",
    "sure_footed",  # rough ground costs no more than smooth
    "mounted",
    "vibrating",  # felt by tremor sense whenever it moves
    "invisible",
    "sees_invisible",
    "sees_possession",
    "sees_screens",
    "remote_eye",  # sees from the status's tile
    "psyker",
    "psi_barrier",  # stops remote eyes
    "bars_demons",  # a phasing foe cannot enter the tiles around it
    "strong_arms",  # holds any weapon in one hand
    "handless",  # cannot use weapons or gear
    "speechless",  # cannot parley
    "fearless",  # never tests morale
    "tracker",  # if it gives up a chase, it follows the party to its camp
    "leader",  # its side tests morale when it falls
    "machine_body",  # mended, not healed; ST and DX are bought at a shop
    "keeps_contracts",  # cannot abandon a contract
]

Moment = Literal[
    "fight_start",
    "met",  # the foes' leader, who is the other, first sees the bearer from near by
    "phase_start",
    "entered",  # walked, leapt or was shoved into the substance or cloud that gives this status
    "ran",
    "ran_over_rough",
    "wounded",  # in a fight
    "downed",
    "drew_blood",  # wounded the other, a foe, in a fight
    "felled",  # dropped the other, a foe, in a fight
    "left_tile",  # moved on from a tile, which is where its verbs take place
    "attacked_in_close",
    "slammed",  # was shoved into a wall, an object or someone else, or had someone shoved into it
    "fell",  # was shoved over a ledge
    "fumbled",  # an attack
    "gained",  # a status was applied, or its level rose
    "expired",  # a status ran out of rounds
    "ended",  # a status ended, however it did
    "hour",
    "day",
    "parched",  # a midnight with no water left
    "arrived",  # in a town
]

State = Literal[
    "conscious",
    "unconscious",
    "another",  # not oneself
    "alert",  # able to defend against the other party
    "off_guard",
    "wary",  # its side has noticed the other party
    "unwilling",  # on another side than the other party, when left to itself
    "engaged",
    "disengaged",
    "unseen",
    "armed",
    "slower",  # comes after the other party in the order of initiative
    "fighting",  # a foe is still standing
    "in_the_party",
    "the_hero",
    "in_worn_gear",  # carries something that has wear
    "on_powered_legs",
    "on_soft_ground",
    # These ask about the feature that a scene is about.
    "machine_on",
    "machine_off",
    "machine_cut",
    "machine_fed",  # power reaches it, or it makes its own
    "at_prey",  # beside where a foe was last known to be
    "under_open_sky",
    "leaving_a_friend",  # a companion could not come along if the party ran
    "on_the_road",  # the Long Road, not the campaign
    "with_a_trader",  # in a shop, or in a camp with a caravan
    "beside_dead_machine",
    "in_failing_settlement",  # one that is soon to go dark
    "in_the_wild",  # in a camp with no caravan
]

Occasion = Literal[
    "hit",  # one's attack beat the defence, and will not drop its target
    "defended",  # one's dodge or parry stopped an attack
    "failed",  # one's attack or roll in a scene failed, short of a fumble
]

Layer = Literal["worn", "natural", "psionic"]
