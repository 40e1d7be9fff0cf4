"""Words for each mechanism that the engine offers. Predicates are written to follow "you"."""

from game.content.schema.vocabulary import Capability, Moment, Occasion, Query, State

# The first predicate names the capability in a condition; all of them together explain it.
CAPABILITIES: dict[Capability, tuple[str, ...]] = {
    "unaware": ("cannot defend",),
    "inert": ("cannot act",),
    "asleep": ("are asleep", "wake to a wound or a loud noise"),
    "light_sleeper": ("keep your senses while asleep",),
    "rooted": ("cannot move",),
    "held": ("are held", "can take no action but those given here"),
    "concentrating": ("are concentrating", "can take no action but those given here"),
    "controlled": ("are controlled", "fight for the controller's side"),
    "routed": ("are fleeing", "can do nothing but run"),
    "yielded": ("are out of the fight",),
    "prone": ("are down",),
    "flying": ("are flying", "cross any ground"),
    "high": ("are high in the air", "are out of reach", "have no cover", "cannot throw"),
    "underground": ("are underground", "cannot be seen or reached", "pass under anything"),
    "absent": ("are inside another's body",),
    "carried": ("are carried along",),
    "phasing": ("pass through walls",),
    "never_lost": ("cannot get lost",),
    "keeps_contracts": ("cannot abandon a contract",),
    "sure_footed": ("cross rough ground at full speed",),
    "mounted": ("are mounted",),
    "vibrating": ("shake the ground with every move",),
    "invisible": ("are invisible",),
    "sees_invisible": ("can see the invisible",),
    "sees_possession": ("can tell who is possessed",),
    "sees_screens": ("can tell who is screened against psi",),
    "remote_eye": ("see from a distant point",),
    "psyker": ("are a psyker", "can use psi powers"),
    "psi_barrier": ("keep out remote eyes",),
    "bars_demons": ("are warded against demons", "keep them at arm's length"),
    "strong_arms": ("can hold any weapon in one hand",),
    "handless": ("have no hands", "cannot use weapons or gear"),
    "speechless": ("cannot parley",),
    "fearless": ("are fearless", "never test morale"),
    "tracker": ("follow escaped prey to its camp",),
    "leader": ("are a leader, whose fall tests the whole side's morale",),
    "machine_body": ("are a machine", "need repair rather than healing"),
}

STATES: dict[State, str] = {
    "conscious": "are conscious",
    "unconscious": "are unconscious",
    "another": "are someone else",
    "alert": "are able to defend",
    "off_guard": "are off guard",
    "wary": "have noticed the foe",
    "unwilling": "are unwilling",
    "engaged": "are in close combat",
    "disengaged": "are not in close combat",
    "unseen": "are unseen",
    "armed": "hold a weapon",
    "slower": "act later in the round than the foe",
    "fighting": "are in a fight",
    "in_the_party": "are one of the party",
    "in_worn_gear": "have worn gear",
    "on_powered_legs": "have two powered legs",
    "on_soft_ground": "are in soft ground",
    "at_prey": "have reached the prey",
    "under_open_sky": "are outdoors in flying weather",
    "leaving_a_friend": "have a companion who would be left behind",
    "on_the_road": "are on the Long Road",
    "in_the_wild": "are camped with no caravan",
}

# For each trigger: its opening words, a predicate about the bearer, and the other party's name.
# The last two are empty where they are not needed.
MOMENTS: dict[Moment, tuple[str, str, str]] = {
    "fight_start": ("when a fight starts", "", ""),
    "met": ("on meeting foes face to face", "", "their leader"),
    "phase_start": ("each phase", "", ""),
    "entered": ("whenever", "come into it", ""),
    "ran": ("whenever", "run", ""),
    "ran_over_rough": ("whenever", "run over rough ground", ""),
    "wounded": ("whenever", "are wounded in a fight", "the attacker"),
    "downed": ("when", "drop to 0 LF", "the attacker"),
    "attacked_in_close": ("whenever", "are attacked in close combat", "the attacker"),
    "slammed": ("whenever", "are caught in a collision", "whoever caused it"),
    "fell": ("whenever", "are shoved over a ledge", "whoever did it"),
    "fumbled": ("whenever", "fumble an attack", ""),
    "gained": ("when it is gained", "", ""),
    "expired": ("when it runs out", "", ""),
    "ended": ("when it ends", "", ""),
    "hour": ("each hour", "", ""),
    "day": ("each day", "", ""),
    "parched": ("each day with no water", "", ""),
    "arrived": ("on arriving in a town", "", ""),
}

# For each reaction: its opening words, and the other party's name.
OCCASIONS: dict[Occasion, tuple[str, str]] = {
    "hit": ("after a hit", "the target"),
    "defended": ("after stopping an attack", "the attacker"),
    "failed": ("after a failed roll", "the target"),
}

# What the number is called, and its unit.
QUERIES: dict[Query, tuple[str, str]] = {
    "check": ("rolls", ""),
    "check_against": ("rolls", ""),
    "skill": ("skill levels", ""),
    "strength": ("limb ST", ""),
    "damage": ("damage", ""),
    "armor": ("AR", ""),
    "initiative": ("initiative", ""),
    "max_lf": ("full LF", ""),
    "mr": ("MR", "m"),
    "healing": ("natural healing", "LF an hour"),
    "carry": ("carrying capacity", "kg"),
    "throw": ("throwing range", "m"),
    "sight": ("range of sight", "m"),
    "scent": ("range of scent", "m"),
    "life_sense": ("range at which the living are sensed", "m"),
    "psi_sense": ("range at which psi in use is sensed", "m"),
    "tremor_sense": ("range at which running, engines and gunfire are felt", "m"),
    "din": ("range at which every move is heard", "m"),
    "powers_per_round": ("psi uses in a round", ""),
    "defences": ("defences in a round", ""),
    "endurance": ("time between drinks", "days"),
    "travel_time": ("travel time", "percent of a walker's"),
    "shoulder_mounts": ("shoulder mounts", ""),
    "skill_limit": ("highest skill level that can be learned", ""),
}

# These ranges are 0 by default, so an `at_least` modifier is worded as granting the range.
RANGES: dict[Query, str] = {
    "scent": "can scent others within {}",
    "life_sense": "sense the living within {}",
    "psi_sense": "sense psi in use within {}",
    "tremor_sense": "feel running, engines and gunfire within {}",
    "din": "are heard {} away with every move",
}
