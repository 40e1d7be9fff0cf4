"""A few lines on a life, from what the view records."""

from game.view.records import View


def _counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def obituary(view: View) -> str:
    if not view.party:
        return f"Nobody set out.\n\nSeed {view.seed}\n"
    hero, record = view.party[0], view.record
    when = f"day {view.day} at {view.clock}"
    scores = ", ".join(f"{name.upper()} {level:+d}" for name, level in hero.scores.items())
    felled = sorted(record.felled.items(), key=lambda pair: -pair[1])
    lists = {
        "Felled": [f"{name} ×{number}" if number > 1 else name for name, number in felled],
        "Travelled with": [member.name for member in view.party[1:]],
        "Skills": [f"{line.name} {line.detail}".strip() for line in (*hero.skills, *hero.powers)],
        "Left behind": [*(item.name for item in hero.items), _counted(hero.credits, "credit")],
    }
    lines = [
        hero.name if hero.name == hero.title else f"{hero.name}, {hero.title}",
        f"Killed by {record.cause} on {when}." if record.cause else f"Last seen on {when}.",
        f"{record.km} km in {_counted(record.legs, 'leg')}, and {_counted(record.fights, 'fight')}.",
        "",
        f"{scores}, LF {hero.max_lf.value}",
        *(f"{label}: {', '.join(names)}." for label, names in lists.items() if names),
        "",
        f"Seed {view.seed}",
    ]
    return "\n".join(lines) + "\n"
